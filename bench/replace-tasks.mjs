// Invented replace tasks whose programs are known, for benchmarks and tests.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";

export const runPrograms = (programs, input) =>
  programs.reduce((word, [from, to]) => word.split(from).join(to), input);

/** Each program is drawn from the words as the earlier ones leave them, so programs feed one another. */
export function replaceTask(id, { words = 5, programs = 3, alphabet = "abcdefghijklmnop" } = {}) {
  const generator = mersenne(id);
  const between = (least, most) => uniformInt(generator, least, most);
  const pick = (items) => items[between(0, items.length - 1)];
  const text = (least, most) => Array.from({ length: between(least, most) }, () => pick(alphabet)).join("");
  const inputs = Array.from({ length: words }, () => text(2, 6));
  let outputs = inputs;
  for (let made = 0; made < programs; made++) {
    const word = pick(outputs);
    const start = between(0, word.length - 1);
    const program = [word.slice(start, start + between(1, 3)), text(1, 3)];
    outputs = outputs.map((output) => runPrograms([program], output));
  }
  return { id, inputs, outputs };
}

export const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
