import type { Coded } from "../../phonology/inventory.ts";
import { LONGEST, type Program } from "./program.ts";

/** `table[i * (b.length + 1) + k]` is the edit distance between the first i of `a` and the first k of `b`. */
function prefixDistances(a: Coded, b: Coded): Uint16Array {
  const width = b.length + 1;
  const table = new Uint16Array((a.length + 1) * width);
  for (let i = 0, cell = 0; i <= a.length; i++)
    for (let k = 0; k < width; k++, cell++)
      table[cell] =
        i === 0 || k === 0
          ? i + k
          : Math.min(
              table[cell - 1]! + 1,
              table[cell - width]! + 1,
              table[cell - width - 1]! + (a[i - 1] === b[k - 1] ? 0 : 1),
            );
  return table;
}

const reversed = (text: Coded) => text.split("").reverse().join("");

/** Text that is too long for one program is written by a chain of them, up to this length. */
const LONGEST_CHAINED = 7;

/** The stretches of `form` and `wanted` that face each other in some best alignment, and differ. */
export function facingSpans(form: Coded, wanted: Coded): Program[] {
  const width = wanted.length + 1;
  const before = prefixDistances(form, wanted);
  const after = prefixDistances(reversed(form), reversed(wanted)).reverse();
  const whole = after[0]!;
  const aligned = (cell: number) => before[cell]! + after[cell]! === whole;
  const spans: Program[] = [];
  for (let i = 0; i < form.length; i++)
    for (let k = 0; k < width; k++) {
      const start = i * width + k;
      if (!aligned(start)) continue;
      for (let j = i + 1; j <= Math.min(i + LONGEST, form.length); j++)
        for (let l = k; l <= Math.min(k + LONGEST_CHAINED, wanted.length); l++) {
          const end = j * width + l;
          if (!aligned(end) || before[start]! + after[end]! >= whole) continue;
          // A chain is dear, so it must cover a whole difference.
          if (l - k > LONGEST && (form[i - 1] !== wanted[k - 1] || form[j] !== wanted[l])) continue;
          spans.push([form.slice(i, j), wanted.slice(k, l)]);
        }
    }
  return spans;
}

/** The stretches in which two forms differ, in one best alignment. */
export function differences(form: Coded, wanted: Coded): Program[] {
  const width = wanted.length + 1;
  const table = prefixDistances(form, wanted);
  const found: Program[] = [];
  let [i, k] = [form.length, wanted.length];
  let [j, l] = [i, k];
  const close = () => {
    if (i < j || k < l) found.unshift([form.slice(i, j), wanted.slice(k, l)]);
  };
  while (i > 0 || k > 0) {
    const cell = i * width + k;
    if (i > 0 && k > 0 && form[i - 1] === wanted[k - 1]) {
      close();
      [j, l] = [--i, --k];
    } else if (k > 0 && table[cell] === table[cell - 1]! + 1) k--;
    else if (i > 0 && table[cell] === table[cell - width]! + 1) i--;
    else [i, k] = [i - 1, k - 1];
  }
  close();
  return found;
}
