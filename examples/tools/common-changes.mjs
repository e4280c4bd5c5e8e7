// A catalogue of changes that many languages have had. For each goal it proposes those that help its words.
import { applyCascade, defineTool, parseRule, z } from "verner";

const CATALOGUE = {
  "final devoicing": "[-son] > [-voice] / _ #",
  "intervocalic voicing": "[-son, -cont] > [+voice] / V _ V",
  "voicing after a nasal": "[-son, -cont] > [+voice] / [+nasal] _",
  palatalisation: "{k, ɡ} > {t͡ʃ, d͡ʒ} / _ [+syl, -back]",
  rhotacism: "s > r / V _ V",
  "place assimilation": "[+nasal] > [αplace] / _ [-son, αplace]",
  "dissimilation of aspirates": "[+aspirated] > [-aspirated] / _ []* [+aspirated]",
  "dissimilation of liquids": "l > r / l []* _",
  degemination: "Cᵢ Cᵢ > Cᵢ",
  "contraction of like vowels": "Vᵢ Vᵢ > Vᵢ[+long]",
  "compensatory lengthening": "Vᵢ h > Vᵢ[+long] / _ {C, #}",
  nasalisation: "V [+nasal] > [+nasal] ∅ / _ {C, #}",
  umlaut: "V > [-back] / _ C* {i, j}",
  "metathesis of r": "Vᵢ rⱼ > rⱼ Vᵢ / C _ C",
  "echo vowel": "∅ > Vᵢ / Vᵢ C _ #",
};

const laws = Object.values(CATALOGUE).map((text) => ({ text, rule: parseRule(text) }));
const Word = z.object({ output: z.string(), target: z.string() });

export default defineTool({
  name: "common_changes",
  description: "Proposes those common sound changes that would mend some of the given words.",
  provides: "proposals",
  schema: z.object({ goal: z.object({ words: z.array(Word) }) }),
  run({ goal }) {
    const mends = (rule, { output, target }) =>
      output !== target && applyCascade([rule], output.split(" ")).join(" ") === target;
    return laws.filter(({ rule }) => goal.words.some((word) => mends(rule, word))).map(({ text }) => text);
  },
});
