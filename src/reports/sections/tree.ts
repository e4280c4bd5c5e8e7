import type { TreeNode } from "../../problems/family/ancestry.ts";
import type { BranchLaws } from "../../problems/family/reconstruction.ts";
import type { Block } from "../document.ts";
import { paragraph, section, subheading, table } from "../document.ts";
import { listed, percent, written } from "../wording.ts";

/** Daughters by their names, and the subgroups by letters, from the root down. */
export function labelsOf(nodes: readonly TreeNode[]): string[] {
  let groups = 0;
  return nodes.map(({ name, languages }, at) =>
    at === 0 || languages.length === 1 ? name : `Group ${++groups}`,
  );
}

const CHANGES_SHOWN = 6;

/** The tree, and what the languages of each subgroup share. */
export function treeSection(nodes: readonly TreeNode[], branches?: readonly BranchLaws[]): Block[] {
  const labels = labelsOf(nodes);
  const groups = [...nodes.keys()].filter((at) => at > 0 && nodes[at]!.languages.length > 1);
  const changesOf = (at: number) => {
    const laws = branches?.[at]?.changes ?? [];
    const others = nodes[at]!.innovations.filter(
      ({ from, to }) => !laws.some((law) => law.from === from && law.to === to),
    );
    return listed(
      others.map(
        ({ from, to, places, outOf }) =>
          `${written(from)} > ${written(to)} (${places}${from ? ` of ${outOf}` : ""})`,
      ),
      CHANGES_SHOWN,
    );
  };
  return [
    {
      kind: "tree",
      nodes: nodes.map(({ parent, support }, at) => ({
        label: support === undefined ? labels[at]! : `${labels[at]} (${percent(support)})`,
        parent,
      })),
    },
    ...(groups.length === 0 && nodes.length > 3
      ? [paragraph("No shared innovation supports any subgroup.")]
      : []),
    ...(nodes.some(({ support }) => support !== undefined)
      ? [paragraph("A subgroup’s figure is how often it holds when the proto-sounds are resampled.")]
      : []),
    ...section(
      subheading("What each subgroup shares"),
      table(groups, {
        Subgroup: (at) => labels[at],
        Laws: (at) => branches?.[at]?.laws.map(({ rule }) => rule).join(";  "),
        [branches ? "Other changes (places)" : "Changes (places)"]: changesOf,
        "Words that all lack": (at) => nodes[at]!.lost || undefined,
      }),
    ),
  ];
}
