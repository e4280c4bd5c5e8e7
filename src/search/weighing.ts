import type { Coded } from "../phonology/inventory.ts";
import type { CompiledRule } from "../rules/engine.ts";
import type { Derivation } from "./derivation.ts";
import type { Site } from "./environment.ts";

/** Where a new law would stand. */
export interface Position {
  readonly derivation: Derivation;
  /** Before this law. */
  readonly at: number;
}

/** Past about this many sites, the words that nothing points to are sampled. */
const SITES_AT_MOST = Number(process.env.SITES ?? 1500);
/** A sound whose first few sites all lose is taken to lose at the rest. */
const TRIALS = 3;

/** What rewriting one site would gain, judged through the laws after it. */
function siteAt({ derivation, at }: Position, law: CompiledRule, example: number, start: number) {
  const word = derivation.formsBefore(at)[example]!;
  const end = law.endAt(word, start);
  if (end === undefined) return undefined;
  const rewritten = law.rewriteAt(word, start)!;
  const output: Coded = rewritten === word ? derivation.outputs[example]! : derivation.finish(rewritten, at);
  const gain =
    output === derivation.outputs[example]
      ? 0
      : derivation.errors[example]! - derivation.targets.error(example, output);
  return { word, start, end, gain };
}

/** Weighs the sites of a law that begin with one of the `codes`, or every gap if it inserts. */
export function weighSites(
  position: Position,
  law: CompiledRule,
  codes: ReadonlySet<number> | undefined,
  focus: ReadonlySet<number>,
): Site[] {
  const forms = position.derivation.formsBefore(position.at);
  const places: number[] = [];
  const wanted = new Uint8Array(position.derivation.targets.inventory.segments.length);
  for (const code of codes ?? []) wanted[code] = 1;
  for (let example = 0; example < forms.length; example++) {
    const word = forms[example]!;
    for (let start = 0; start <= word.length; start++)
      if (!codes || (start < word.length && wanted[word.charCodeAt(start)])) places.push(example, start);
  }
  const stride = Math.ceil(places.length / 2 / SITES_AT_MOST);
  const sites: Site[] = [];
  for (let i = 0; i < places.length; i += 2) {
    const example = places[i]!;
    const weight = stride === 1 || focus.has(example) ? 1 : example % stride === 0 ? stride : 0;
    const site = weight > 0 && siteAt(position, law, example, places[i + 1]!);
    if (site) sites.push(weight === 1 ? site : { ...site, gain: site.gain * weight });
  }
  return sites;
}

/** Weighs the sites of every sound under a law whose target is open, giving up early on hopeless sounds. */
export function weighEverySound(position: Position, law: CompiledRule): Site[] {
  const sites: Site[] = [];
  const record = new Map<number, { losses: number; gained: boolean }>();
  for (const [example, word] of position.derivation.formsBefore(position.at).entries())
    for (let start = 0; start < word.length; start++) {
      const code = word.charCodeAt(start);
      const past = record.get(code) ?? { losses: 0, gained: false };
      record.set(code, past);
      if (past.losses >= TRIALS && !past.gained) {
        const end = law.endAt(word, start);
        if (end !== undefined) sites.push({ word, start, end, gain: -1 });
        continue;
      }
      const site = siteAt(position, law, example, start);
      if (!site) continue;
      sites.push(site);
      if (site.gain < 0) past.losses++;
      else if (site.gain > 0) past.gained = true;
    }
  return sites;
}
