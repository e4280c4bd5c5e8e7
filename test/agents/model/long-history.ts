import { DEFAULT_READING } from "../../../src/formats/reading.ts";
import { randomFrom } from "../../../src/random.ts";
import { compileCascade } from "../../../src/rules/cascade.ts";
import { parseRule } from "../../../src/rules/parse.ts";

/** An invented history, whose later laws hide the conditions of earlier ones. Some laws have a slightly wrong version. */
const LAWS: readonly (readonly [right: string, wrong?: string])[] = [
  ["{k, ɡ} > {t͡ʃ, d͡ʒ} / _ {i, e}", "{k, ɡ} > {t͡ʃ, d͡ʒ} / _ i"],
  ["{ˈe, ˈo} > {ˈɛ, ˈɔ} / _ C V"],
  ["{b, d, ɡ} > {v, ð, ɣ} / V _ V"],
  ["{p, t, k} > {b, d, ɡ} / V _ (r) V", "{p, t, k} > {b, d, ɡ} / V _ V"],
  ["{a, o, u} > {e, ø, y} / _ C* i"],
  ["s > z / V _ V"],
  ["{i, u} > {e, o} / _ C* a"],
  ["V[-stress] > ∅ / V C _ C V"],
  ["∅ > j / _ ˈɛ"],
  ["∅ > w / _ ˈɔ"],
  ["{ɛ, ɔ} > {e, a}"],
  ["{i, u} > ∅ / V C _ #"],
  ["{ð, ɣ} > j / _ C"],
  ["{ð, ɣ} > ∅"],
  ["l > w / V _ C", "l > w / a _ C"],
  ["k > j / V _ C"],
  ["a > o / _ w {C, #}"],
  ["a > e / _ j {C, #}"],
  ["{e, o} > {i, u} / _ {m, n} C"],
  ["{j, w} > ∅ / {e, o} _ {C, #}"],
  ["{t, d, s} > {t͡ʃ, d͡ʒ, ʃ} / _ j"],
  ["{l, n} > {ʎ, ɲ} / _ j"],
  ["j > ∅ / {t͡ʃ, d͡ʒ, ʃ, ʎ, ɲ} _"],
  ["z > r"],
  ["[-son] > [-voice] / _ #"],
  ["{ø, y} > {e, i}"],
  ["{e, o} > ə / C _ #", "e > ə / C _ #"],
  ["n > ∅ / V _ C"],
  ["s > ∅ / V _ C"],
  ["ə > ∅ / V C _ #"],
  ["{t͡ʃ, d͡ʒ} > {s, z}"],
  ["p > f / {#, C} _ V", "p > f / # _"],
  ["Cᵢ Cᵢ > Cᵢ"],
  ["m > n / _ #"],
];

/** So many `loans` come last in the list. They were borrowed late, and have undergone only the last few laws. */
export function longHistory(seed: number, words: number, loans = 0) {
  const random = randomFrom(seed);
  const pick = (sounds: string) => [...sounds][Math.floor(random() * [...sounds].length)]!;
  const syllable = (stressed: boolean) => [
    ...(random() < 0.1 ? [pick("ptk"), "r"] : [pick("ptkbdɡsmnlrtks")]),
    (stressed ? "ˈ" : "") + pick("aaeeiioou"),
    ...(random() < 0.25 ? [pick("lnsrk")] : []),
  ];
  const pairsOf = (count: number, since = 0) => {
    const evolve = compileCascade(LAWS.slice(since).map(([law]) => parseRule(law)));
    return Array.from({ length: count }, (_, nth) => {
      const length = 2 + Number(random() < 0.5);
      const stressed = Math.floor(random() * (length - 1));
      const protoform = Array.from({ length }, (_, at) => syllable(at === stressed)).flat();
      return { protoform, reflex: evolve.apply(protoform), gloss: `thing ${nth + 1}` };
    });
  };
  const unseen = pairsOf(400);
  const pairs = [...pairsOf(words - loans), ...pairsOf(loans, LAWS.length - 8)];
  return {
    data: { pairs, reading: DEFAULT_READING, languages: ["Old Tarn", "Tarnish"] as const },
    truth: LAWS.map(([right]) => right),
    nearly: LAWS.map(([right, wrong]) => wrong ?? right),
    /** The share of unseen words that some laws derive. */
    accuracyOf(rules: readonly string[]) {
      const cascade = compileCascade(rules.map((rule) => parseRule(rule)));
      const right = unseen.filter(
        ({ protoform, reflex }) => cascade.apply(protoform).join() === reflex.join(),
      );
      return right.length / unseen.length;
    },
  };
}
