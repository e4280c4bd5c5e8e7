import type { Derivation } from "../derivation/derivation.ts";
import type { Site } from "../learning/environment.ts";
import type { CompiledRule } from "../rules/engine.ts";

/** Where a new law would stand. */
export interface Position {
  readonly derivation: Derivation;
  /** Before this law. */
  readonly at: number;
}

export interface Scales {
  /** The examples that bear on the goal. They are sampled apart from the rest, and less thinly. */
  readonly focus: ReadonlySet<number>;
  /** The verifier's counterexamples, which are always weighed. */
  readonly broken?: readonly number[];
  /** How many times over a site that goes wrong counts, beside its loss. */
  readonly caution: number;
}

/** Past about this many sites, words are sampled. */
const SITES_AT_MOST = 800;
/** A sound whose first few sites all lose is taken to lose at the rest. */
const TRIALS = 3;
/** A site that gains less than this share of one edit was not put right. */
const MENDED = 0.35;
/** A wrong sound that becomes another wrong sound can still be put right by an earlier law. */
const ASTRAY = 0.15;

/**
 * What rewriting one site would gain, judged through the laws after it. Edit distance hardly minds the loss of a
 * sound that should have changed, yet no later law can bring it back, so caution counts each wrong site in full.
 */
function siteAt(
  { derivation, at }: Position,
  law: CompiledRule,
  example: number,
  start: number,
  caution: number,
) {
  const word = derivation.formsBefore(at)[example]!;
  const rewritten = law.rewriteAt(word, start);
  if (rewritten === undefined) return undefined;
  const site = { word, start, end: law.endAt(word, start)!, gain: 0 };
  const output = rewritten === word ? undefined : derivation.finish(rewritten, at);
  if (output === undefined || output === derivation.outputs[example]) return site;
  const { targets, errors } = derivation;
  const error = targets.error(example, output);
  const edit = targets.worthOfEdit(example, Math.min(error, errors[example]!));
  site.gain = errors[example]! - error;
  if (site.gain < MENDED * edit) {
    const broken = rewritten.length !== word.length || site.gain < -MENDED * edit;
    site.gain -= caution * edit * (broken ? 1 : ASTRAY);
  }
  return site;
}

/** Weighs the sites of a law that begin with one of the `codes`, or every gap if it inserts. */
export function weighSites(
  position: Position,
  law: CompiledRule,
  codes: ReadonlySet<number> | undefined,
  scales: Scales,
): Site[] {
  const forms = position.derivation.formsBefore(position.at);
  const wanted = new Uint8Array(position.derivation.targets.inventory.segments.length);
  for (const code of codes ?? []) wanted[code] = 1;
  const [focused, others]: [number[], number[]] = [[], []];
  for (let example = 0; example < forms.length; example++) {
    const word = forms[example]!;
    const places = scales.focus.has(example) ? focused : others;
    for (let start = 0; start < word.length; start++)
      if (!codes || wanted[word.charCodeAt(start)]) places.push(example, start);
    if (!codes) places.push(example, word.length);
  }
  const broken = new Set(scales.broken?.slice(0, 50));
  const sites: Site[] = [];
  for (const places of [focused, others]) {
    const stride = Math.ceil(places.length / SITES_AT_MOST);
    for (let i = 0; i < places.length; i += 2) {
      const example = places[i]!;
      const weight = stride === 1 || broken.has(example) ? 1 : example % stride === 0 ? stride : 0;
      const site = weight > 0 && siteAt(position, law, example, places[i + 1]!, scales.caution);
      if (!site) continue;
      site.gain *= weight;
      sites.push(site);
    }
  }
  return sites;
}

/** Weighs some sites of every sound under a law whose target is open, giving up early on hopeless sounds. */
export function weighEverySound(position: Position, law: CompiledRule, { caution }: Scales): Site[] {
  const bySound = new Map<number, number[]>();
  for (const [example, word] of position.derivation.formsBefore(position.at).entries())
    for (const { start } of law.sites(word)) {
      const code = word.charCodeAt(start);
      if (!bySound.has(code)) bySound.set(code, []);
      bySound.get(code)!.push(example, start);
    }
  return [...bySound.values()].flatMap((places) => {
    const count = places.length / 2;
    const stride = Math.ceil(count / (SITES_AT_MOST / 32));
    const sites: Site[] = [];
    let [losses, gained] = [0, false];
    for (let i = 0; i < places.length && (gained || losses < TRIALS); i += 2 * stride) {
      const site = siteAt(position, law, places[i]!, places[i + 1]!, caution)!;
      sites.push(site);
      if (site.gain < 0) losses++;
      gained ||= site.gain > 0;
    }
    return sites.map((site) => ({ ...site, gain: (site.gain * count) / sites.length }));
  });
}
