import type { Segment } from "../phonology/word.ts";
import type { Rule } from "../rules/rule.ts";
import { soundsOfTarget } from "../rules/rule.ts";
import type { Edit, Law } from "../search/hypothesis.ts";

/** What each named segment becomes, for a law that says no more than that. */
function tableOf({ target, change }: Rule): Map<Segment, readonly Segment[]> | undefined {
  const [output] = change;
  const written = change.flatMap((each) => (each.kind === "segment" && !each.features ? each.segment : []));
  const sounds = target[0] ? soundsOfTarget(target[0]) : [];
  const named = sounds.flatMap((sound) => (sound.kind === "segment" && !sound.features ? sound.segment : []));
  if (target.length !== 1 || named.length < sounds.length) return undefined;
  if (output?.kind === "mapping" && change.length === 1)
    return new Map(named.map((from, i) => [from, output.members[i]!]));
  return written.length === change.length ? new Map(named.map((from) => [from, written])) : undefined;
}

const environmentOf = ({ left, right, syllables, except, or, target }: Rule) =>
  JSON.stringify([left, right, syllables, except, or, target[0]?.role]);

/** Writes a new law into each that has its environment: `{e, o} > {i, u} / _ #`. Laws with none share nothing. */
export function joinings(rule: Rule, laws: readonly Law[]): Edit[] {
  const added = rule.left.length + rule.right.length > 0 && tableOf(rule);
  if (!added) return [];
  return laws.flatMap((law, at): Edit | [] => {
    const standing = !law.fixed && environmentOf(law.rule) === environmentOf(rule) && tableOf(law.rule);
    if (!standing) return [];
    const table = [...new Map([...standing, ...added])];
    if (table.length < 2) return [];
    const members = table.map(([segment]) => ({ kind: "segment", segment }) as const);
    const change = [{ kind: "mapping", members: table.map(([, to]) => to) }] as const;
    return {
      kind: "replace",
      at,
      rule: {
        ...rule,
        target: [{ kind: "set", members, ...(rule.target[0]!.role && { role: rule.target[0]!.role }) }],
        change,
      },
    };
  });
}
