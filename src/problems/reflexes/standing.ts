import murmur from "imurmurhash";
import type { Derivation } from "../../derivation/derivation.ts";

/** A derivation, with the paper's measure of it. */
export interface Standing {
  readonly derivation: Derivation;
  readonly distances: Uint16Array;
  readonly distance: number;
  /** A sum of hashes of the outputs, so that it can be kept up word by word. */
  readonly key: number;
}

/** `base` is the standing of the derivation that this one was made from. */
export function standingOf(derivation: Derivation, base?: Standing): Standing {
  const { targets, outputs, changed } = derivation;
  const hash = (example: number, form: string) =>
    murmur(targets.inventory.decode(form).join(" "), example).result();
  const distances = base?.distances.slice() ?? new Uint16Array(outputs.length);
  let [distance, key] = [base?.distance ?? 0, base?.key ?? 0];
  for (const example of changed) {
    distance -= distances[example]!;
    distances[example] = targets.distance(example, outputs[example]!);
    distance += distances[example]!;
    if (base) key += hash(example, outputs[example]!) - hash(example, base.derivation.outputs[example]!);
  }
  return { derivation, distances, distance, key };
}
