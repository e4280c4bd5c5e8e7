import { groupBy } from "../../grouping.ts";
import { withoutStress } from "../../phonology/stress.ts";
import type { Role } from "../../phonology/syllables.ts";
import type { Segment } from "../../phonology/word.ts";
import type { Environment, Position } from "../rule.ts";
import { contextsOf, environmentsOf, soundsOfTarget, syllableTestsOf } from "../rule.ts";
import { type Case, type Group, MOST_NEIGHBOURS, membersOf } from "./cases.ts";
import { type Alphabet, holding, type Instance, outwardIndex, sidesOf } from "./direct-step.ts";
import { anyOf, Marking, type Test } from "./marking.ts";
import { isPossible, signsPlace } from "./places.ts";
import { asCoda, SITE, SYLLABLE_EDGE } from "./signs.ts";
import {
  EVERYWHERE,
  type ListedPlace,
  type Mapping,
  type Rewrite,
  type Sides,
  type Step,
  sitesCanOverlap,
  TooManyCases,
  targetOf,
} from "./step.ts";
import { isConsonant, SyllableMarks } from "./syllable-marks.ts";

const keyOf = ({ rewrites, inserted }: Case) => JSON.stringify([rewrites, inserted]);
const kept = (symbols: readonly string[]): Mapping => symbols.map((symbol) => [symbol, [symbol]]);
const deleted = (symbols: readonly string[]): Mapping => symbols.map((symbol) => [symbol, []]);

/** The consonants of which a law asks whether they are in an onset or a coda. */
function withRoles(instances: readonly Instance[], { sounds, raw }: Alphabet): Segment[] {
  const tests = instances.flatMap(({ rule, environments }) => [
    ...rule.target.flatMap((place) =>
      !place.role
        ? []
        : place.kind === "same"
          ? { kind: "class" as const, features: {} }
          : soundsOfTarget(place),
    ),
    ...contextsOf({ ...rule, or: environments }).flatMap(({ role, anyOf }) => (role ? anyOf : [])),
  ]);
  return membersOf(tests, sounds.filter(isConsonant), raw);
}

/** How many places of one side can stand at the same edge of a syllable. Each needs a mark of its own there. */
const edgesNamed = (instances: readonly Instance[]) =>
  Math.max(
    ...instances
      .flatMap(({ rule, environments }) => environmentsOf({ ...rule, or: environments }))
      .flatMap(({ left, right }) => [left, right])
      .map((side) => side.filter(({ anyOf }) => anyOf.some(({ kind }) => kind === "syllableEdge")).length),
    1,
  );

/**
 * Any law, as steps. A mark is put before each place where a site could begin, and becomes that of a change if
 * the conditions hold there. Of sites that overlap the leftmost is kept, and the last step rewrites them all.
 */
class MarkedLaw {
  private readonly marking: Marking;
  private readonly syllables: SyllableMarks;
  private readonly codas: readonly Segment[];
  private readonly rewrites: readonly Rewrite[];
  private readonly inserts: boolean;
  private readonly overlaps: boolean;
  /** The sounds that have a mark before them. */
  private readonly marked: readonly Segment[];

  constructor(
    private readonly instances: readonly Instance[],
    private readonly alphabet: Alphabet,
    private readonly syllabified: boolean,
    oneSided: boolean,
  ) {
    this.marking = new Marking(alphabet.dividers, oneSided, syllabified ? [SYLLABLE_EDGE] : []);
    this.codas = withRoles(instances, alphabet);
    this.syllables = new SyllableMarks(this.marking, alphabet.sounds, this.codas);
    this.rewrites = instances.flatMap(({ cases }) => cases.flatMap(({ rewrites }) => rewrites));
    this.inserts = this.rewrites.length === 0;
    this.overlaps = sitesCanOverlap(this.rewrites);
    const target = targetOf(this.rewrites);
    this.marked = this.overlaps ? [...new Set(target.flat())] : (target[0] ?? alphabet.sounds);
  }

  steps(): Step[] {
    const { marking, instances } = this;
    const candidate = this.putCandidates();
    const changes = groupBy(
      instances.flatMap(({ cases }) => cases),
      keyOf,
    );
    const siteMarks = new Map([...changes.keys()].map((key) => [key, marking.newMark(SITE)]));
    for (const instance of instances) {
      const { rule, environments, cases } = instance;
      const exceptions = rule.except?.map((exception) => this.conditions(instance, exception)) ?? [];
      for (const change of cases) {
        const where = environments.map((environment) => this.conditions(instance, environment, change));
        marking.allOf([anyOf(where)], exceptions)(candidate, siteMarks.get(keyOf(change))!);
      }
    }

    const sites = [...siteMarks.values()];
    if (this.syllabified) marking.clear([SYLLABLE_EDGE]);
    marking.change(this.codas.map((consonant) => [asCoda(consonant), [consonant]]));
    const rewriting = [...changes].flatMap(([key, [change]]): Rewrite[] => {
      const site = siteMarks.get(key)!;
      const { inserted, rewrites } = change!;
      return inserted ? [[[[site, inserted]]]] : rewrites.map((rewrite) => [deleted([site]), ...rewrite]);
    });
    if (this.overlaps) marking.steps.push(this.leftmost(sites, candidate));
    marking.clear([candidate]);
    // The two sides of a divider are one gap, which takes one insertion.
    if (this.inserts && this.alphabet.dividers.length > 0)
      marking.change(deleted(sites), { left: [signsPlace(...sites)], right: [] });
    const rewrites = this.inserts ? [[rewriting.flat(2)]] : rewriting;
    return [...marking.steps, [{ rewrites, environments: [EVERYWHERE] }]];
  }

  private putCandidates(): string {
    const { marking, inserts } = this;
    const candidate = marking.newMark();
    const next = { sounds: this.marked, ...(inserts && { signs: this.alphabet.dividers, edge: true }) };
    marking.put([candidate], [{ left: [], right: [next] }]);
    if (!this.syllabified) return candidate;
    const edges = new Array<string>(edgesNamed(this.instances)).fill(SYLLABLE_EDGE);
    marking.change([[SYLLABLE_EDGE, edges]]);
    // An insertion at the edge of a syllable has that edge on both sides.
    const atEdge = { left: [signsPlace(candidate), signsPlace(SYLLABLE_EDGE)], right: [] };
    if (inserts) marking.put(edges, [atEdge], [...this.alphabet.dividers, SYLLABLE_EDGE, candidate]);
    this.syllables.tagCodas();
    return candidate;
  }

  /** Each site, from the left, swallows the marks inside it. */
  private leftmost(sites: readonly string[], candidate: string): Step {
    const sound = kept(this.marked);
    const inner = this.rewrites[0]!.slice(1).flatMap(() => [deleted([candidate, ...sites]), sound]);
    return [{ rewrites: [[kept(sites), sound, ...inner]], environments: [EVERYWHERE] }];
  }

  /** The symbols of those sounds that have the role, where codas are tagged. */
  private inRole(sounds: Group, role: Role | undefined): Segment[] {
    const codas = sounds.filter((sound) => this.codas.includes(sound));
    return role === "onset" ? codas : [...(role ? [] : sounds), ...codas.map(asCoda)];
  }

  /** An environment as it is seen from the mark, with the target as the start of its right side. */
  private seenFromMark(
    { rule, cases }: Instance,
    environment: Environment,
    held: (readonly [Position, Group])[],
  ) {
    const target = targetOf(cases.flatMap(({ rewrites }) => rewrites)).map((sounds) => ({ sounds }));
    const { left, right } = sidesOf(environment, this.alphabet);
    let sides: Sides = { left, right: [...target, ...right] };
    for (const [position, group] of held) {
      const index = outwardIndex(environment, position) + (position.part === "right" ? target.length : 0);
      sides = holding(sides, position.part === "left" ? "left" : "right", index, group);
    }
    const inRoles = (places: readonly ListedPlace[], written: readonly { role?: Role }[]) =>
      this.codas.length === 0 && !written.some(({ role }) => role)
        ? places
        : places.map(({ held: narrow, ...place }, at) => ({
            ...place,
            name: undefined,
            sounds: this.inRole(place.sounds, written[at]!.role),
            held: narrow && { ...narrow, sounds: this.inRole(narrow.sounds, written[at]!.role) },
          }));
    const seen = {
      left: inRoles(sides.left, environment.left.toReversed()),
      right: inRoles(sides.right, [...rule.target, ...environment.right]),
    };
    const markSaysAll =
      seen.right.length === 1 &&
      target[0]?.sounds.length === this.marked.length &&
      !rule.target[0]!.role &&
      !seen.right[0]!.held;
    return markSaysAll ? { ...seen, right: [] } : seen;
  }

  /** Holds at a mark if the target follows in this environment, with the neighbours that the case is for. */
  private conditions(instance: Instance, environment: Environment, change?: Case): Test {
    const { marking, alphabet } = this;
    const around = (held: (readonly [Position, Group])[]) => this.seenFromMark(instance, environment, held);
    const twins = [
      ...instance.rule.target.flatMap((place, at): Position[][] =>
        place.kind === "same" ? [[at, place.place].map((each) => ({ part: "target", place: each }))] : [],
      ),
      ...(["left", "right"] as const).flatMap((part) =>
        environment[part].flatMap(({ same }, place) => (same ? [[{ part, place }, same]] : [])),
      ),
    ];
    const alike = groupBy(alphabet.sounds, (sound) => (alphabet.raw ? sound : withoutStress(sound)));
    const agreeing = (pair: readonly Position[]) => {
      const ways = [...alike.values()]
        .map((group) => around(pair.map((position) => [position, group])))
        .filter(isPossible);
      if (ways.length > MOST_NEIGHBOURS) throw new TooManyCases();
      return marking.matching(ways);
    };
    return marking.allOf([
      marking.matching([around([...(change?.neighbours ?? [])])]),
      ...twins.map(agreeing),
      ...syllableTestsOf(environment).map(([relation, test]) =>
        this.syllables.test(relation, test, this.inserts),
      ),
    ]);
  }
}

export const markedSteps = (...law: ConstructorParameters<typeof MarkedLaw>): Step[] =>
  new MarkedLaw(...law).steps();
