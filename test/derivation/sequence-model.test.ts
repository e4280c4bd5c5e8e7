import { expect, test } from "vitest";
import { SequenceModel } from "../../src/derivation/sequence-model.ts";
import { Inventory } from "../../src/phonology/inventory.ts";
import { segment } from "../../src/phonology/segmentation.ts";

function modelOf(words: string, sounds = "") {
  const inventory = new Inventory();
  const coded = (text: string) => inventory.encode(segment(text));
  const model = new SequenceModel(inventory, words.split(" ").filter(Boolean).map(coded), {
    sounds: segment(sounds).map((sound) => inventory.id(sound)),
  });
  return { model, coded, bits: (text: string) => model.bits(coded(text)) };
}

test.each(["", "mata tapu ˈpata"])(
  "after any beginning the probabilities sum to 1, given the words '%s'",
  (words) => {
    const { model, coded } = modelOf(words, "mtpkauˈa55");
    let history = model.start;
    for (const unit of coded("ktˈaa55mu")) {
      const sum = model.sounds.reduce(
        (total, code) => total + 2 ** -history.bits(code),
        2 ** -history.endBits,
      );
      expect(sum).toBeCloseTo(1, 3);
      history = history.after(unit.charCodeAt(0));
    }
  },
);

test("with no words it prefers plain syllables, and one main stress", () => {
  const { bits } = modelOf("", "ptaˈa");
  expect(bits("pˈata")).toBeLessThan(bits("ptˈaa"));
  expect(bits("pˈata")).toBeLessThan(bits("pˈatˈa"));
  expect(bits("pˈata")).toBeLessThan(bits("pata"));
});

test("the language's words overrule that", () => {
  const { bits } = modelOf("stak stik spat spik stap spit skat skip");
  expect(bits("stat")).toBeLessThan(bits("tata"));
  expect(bits("stat")).toBeLessThan(bits("tsat"));
});

test("a sound that it was not given has a price", () => {
  const { bits } = modelOf("mata tapu");
  expect(bits("mafa")).toBeGreaterThan(bits("mata"));
  expect(bits("mafa")).toBeLessThan(30);
});

test("the order of the words changes neither a price nor the invented examples", () => {
  const [one, other] = [modelOf("mata tapu lima"), modelOf("lima tapu mata")];
  const invented = ({ model }: typeof one) =>
    model
      .examples()
      .slice(3)
      .map((word) => model.inventory.decode(word).join(""));
  expect(one.bits("tali")).toBe(other.bits("tali"));
  expect(invented(one)).toEqual(invented(other));
});
