import { distance } from "fastest-levenshtein";
import { InputError } from "./input-error.ts";

/** The name of which this one is a slip, if there is one. A short name must have the same letters. */
export function meantBy(typed: string, names: readonly string[]): string | undefined {
  const plain = (name: string) => name.toLowerCase().replace(/[-_]/g, "");
  const letters = (name: string) => [...plain(name)].sort().join("");
  return names.find(
    (name) =>
      letters(name) === letters(typed) ||
      distance(plain(name), plain(typed)) <= Math.floor((Math.max(name.length, typed.length) - 1) / 4),
  );
}

/** Asks the type checker for any key that a list of names lacks. */
type Complete<Options, Name> = [Exclude<keyof Options, Name>] extends [never]
  ? unknown
  : { readonly lacks: Exclude<keyof Options, Name> };

/** Refuses an option that a library call does not have, which would otherwise be ignored. */
export function checkOptions<Options extends object, Name extends keyof Options & string>(
  options: Options,
  names: readonly Name[] & Complete<Options, Name>,
): void {
  if (typeof options !== "object" || options === null) throw new InputError("The options must be an object.");
  const unknown = Object.entries(options).find(
    ([name, value]) => value !== undefined && !names.includes(name as Name),
  )?.[0];
  if (unknown === undefined) return;
  const meant = meantBy(unknown, names);
  throw new InputError(
    `There is no option "${unknown}". ${meant ? `Did you mean "${meant}"?` : `The options are ${names.toSorted().join(", ")}.`}`,
  );
}

/** Those of some options that have these names. */
export const picked = <Options extends object, Name extends string>(
  options: Options,
  names: readonly Name[],
) =>
  Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name as Name))) as Pick<
    Options,
    Name & keyof Options
  >;
