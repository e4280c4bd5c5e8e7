import { matchesSound } from "../rules/sound.ts";
import type { DraftRequest } from "../tasks/task.ts";
import { evenSample, weightedOrder } from "./chance.ts";
import type { Difference } from "./differences.ts";
import { withCondition } from "./environment.ts";
import { bestFirst, type Clues, type Family, type Fit, familiesOf, fit, widen } from "./fit.ts";
import type { Ground } from "./ground.ts";
import type { Edit } from "./hypothesis.ts";
import { isAt, PLACES, type SoundDetail, testFor } from "./sound-goals.ts";
import { blame, type Footprint, spanBefore, trailOf } from "./trail.ts";

const SAMPLE = 12;
const POSITIONS = Number(process.env.POSITIONS ?? 2);

interface Witness {
  readonly difference: Difference;
  readonly trail: readonly Footprint[];
}

const EDGE = "\uffff";

/** The trails of places that look like those that must change, but stand in these words and must not. */
function counterTrails(examples: readonly number[], witnesses: readonly Witness[], { derivation }: Ground) {
  const looks = witnesses.flatMap(({ difference: { word, start, end } }) => {
    const [padded, length] = [EDGE + word + EDGE, end - start];
    const look = (before: number, after: number) => ({
      text: padded.slice(start + 1 - before, end + 1 + after),
      before,
      length,
    });
    return length === 0 ? [look(1, 1)] : [look(0, 1), look(1, 0)];
  });
  const distinct = [...new Map(looks.map((look) => [look.before + look.text, look])).values()];
  const spans = evenSample(examples, 400).flatMap((example) => {
    const word = derivation.outputs[example]!;
    const padded = EDGE + word + EDGE;
    const look = distinct.find(({ text }) => padded.includes(text));
    const start = look ? padded.indexOf(look.text) + look.before - 1 : -1;
    return look ? { example, span: { word, start, end: start + look.length } } : [];
  });
  return evenSample(spans, SAMPLE).map(({ example, span }) => trailOf(derivation, example, span));
}

/** The operations that the witnesses call for before a law, where their sounds may not yet be what they are now. */
function familiesBefore(law: number, witnesses: readonly Witness[], ground: Ground): Family[] {
  const { targets } = ground.derivation;
  const changes = witnesses.flatMap(({ difference, trail }) => {
    const span = spanBefore(law, trail, difference);
    const from = targets.inventory.decode(targets.shown(span.word.slice(span.start, span.end)));
    return from.length > 2 || from.join() === difference.to.join()
      ? []
      : { ...span, from, to: difference.to };
  });
  return familiesOf(changes, ground);
}

/** The laws before which a new one might stand: those that changed its sounds or their neighbours. */
function suspects(votes: ReadonlyMap<number, number>, seed: number): number[] {
  const laws = [...votes].filter(([, share]) => share >= 0.1);
  return weightedOrder(laws, ([, share]) => share ** 3, seed).map(([law]) => law);
}

/** In a chain shift, the law that makes new `from` must wait until a later law has cleared `to` away. */
function blocksChain(law: number, { to }: Difference, { laws }: Ground): boolean {
  const clears = laws
    .slice(law + 1)
    .some(({ rule: { target } }) =>
      target
        .flatMap((place) => (place.kind === "set" ? place.members : place.kind === "same" ? [] : place))
        .some((sound) => to.length === 1 && matchesSound(sound, to[0]!)),
    );
  return clears && !laws[law]!.fixed;
}

/** Drafts a law for an outcome: its operation, its sounds, its environment and its place in the cascade. */
export function draftNewLaw(
  detail: SoundDetail,
  request: DraftRequest,
  ground: Ground,
): { edits: Edit[]; worth: number }[] {
  const { derivation, catalogue, laws } = ground;
  const { place } = detail;
  const all = detail.names.flatMap((name) => ground.differences.get(name) ?? []);
  const differences = all.filter((difference) => !place || isAt(place, difference, catalogue));
  if (differences.length === 0) return [];
  const sample = detail.names.flatMap((name) =>
    evenSample(
      differences.filter((difference) => difference.name === name),
      Math.ceil(SAMPLE / detail.names.length),
    ),
  );
  const witnesses = sample.map((difference) => ({
    difference,
    trail: trailOf(derivation, difference.example, difference),
  }));
  const broken = request.counterexample?.broken ?? [];
  const clues: Clues = {
    focus: new Set(all.map(({ example }) => example)),
    broken,
    caution: ground.caution,
    hints: place && [withCondition([], PLACES[place].slot, [testFor(place, catalogue)])],
  };

  const wanting = new Set(all.map(({ example }) => example));
  const others = [...derivation.outputs.keys()].filter((example) => !wanting.has(example));
  const against = blame(counterTrails(others, witnesses, ground));
  const votes = blame(
    witnesses.map(({ trail }) => trail),
    new Map(against),
  );
  // At the start a law sees the protoforms themselves.
  if (votes.size > 0) votes.set(0, Math.max(votes.get(0) ?? 0, Number(process.env.START ?? 0.4)));
  let positions = request.appendOnly
    ? [laws.length]
    : [laws.length, ...suspects(votes, request.seed).slice(0, POSITIONS)];
  if (request.counterexample) {
    const fresh = suspects(blame(counterTrails(broken, witnesses, ground)), request.seed).concat(
      suspects(votes, request.seed),
    );
    positions = request.appendOnly
      ? []
      : [...new Set(fresh)].filter((law) => !positions.includes(law)).slice(0, POSITIONS);
  }

  const families = new Map<number, Family[]>();
  const postponed = new Map<Fit["position"], number>();
  let fits = positions.flatMap((at) => {
    const [first, ...rest] = familiesBefore(at, witnesses, ground);
    if (!first) return [];
    families.set(at, [first, ...rest]);
    const assimilation = rest.find(
      ({ operation, support }) => operation.reads !== undefined && support >= 0.9 * first.support,
    );
    const tried = assimilation && detail.names.length > 1 ? [first, assimilation] : [first];
    const found = tried.flatMap((family) => fit({ derivation, at }, family, clues, ground));
    if ((against.get(at) ?? 0) < 0.3 || !blocksChain(at, differences[0]!, ground)) return found;
    const rules = [...derivation.rules.toSpliced(at, 1), derivation.rules[at]!];
    const position = { derivation: derivation.under(rules), at: laws.length - 1 };
    postponed.set(position, at);
    return [...found, ...fit(position, first, clues, ground)];
  });

  const shift = ({ position }: Fit) => derivation.error - position.derivation.error;
  const priced = (each: Fit) => ({ ...each, worth: each.worth + shift(each) });
  fits = bestFirst(fits.map(priced));
  const [best] = fits;
  if (best && best.worth > -6 * ground.bit) {
    const kin = families.get(postponed.get(best.position) ?? best.position.at)!;
    const operations = kin
      .filter(({ support }) => support >= best.family.support)
      .map(({ operation }) => operation);
    fits = bestFirst([
      ...fits,
      ...operations.flatMap((operation) => widen(best, operation, clues, ground)).map(priced),
    ]);
  }
  return fits.map(({ rule, position, worth }) => {
    const moved = postponed.get(position);
    const edits: Edit[] =
      moved === undefined
        ? [{ kind: "insert", at: position.at, rule }]
        : [
            { kind: "insert", at: laws.length, rule },
            { kind: "move", at: moved, to: laws.length },
          ];
    return { edits, worth };
  });
}
