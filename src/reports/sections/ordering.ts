import type { FullEvidence } from "../../evidence/full-evidence.ts";
import type { Order } from "../../evidence/ordering.ts";
import { groupBy } from "../../grouping.ts";
import { type Block, type Diagram, paragraph, section, subheading, table } from "../document.ts";
import { etymology, lawNumbers, written } from "../wording.ts";

/** A longer law is cut short in the diagram, which its number identifies anyway. */
const LONGEST = 40;

function shortened(rule: string): string {
  const parts = rule.split(" ");
  const fitting = parts.filter((_, at) => parts.slice(0, at + 1).join(" ").length <= LONGEST);
  return fitting.length === parts.length ? rule : `${fitting.join(" ")} …`;
}

function diagramOf({ rules, orders }: FullEvidence, bound: readonly number[]): Diagram {
  const note = (law: number) => {
    const arriving = orders.filter((order) => order.second === law);
    const kinds = groupBy(arriving, ({ standing, relation }) =>
      standing === "forced" ? relation : standing,
    );
    const parts = [...kinds].map(
      ([kind, group]) => `${lawNumbers(group.map(({ first }) => first))} (${kind})`,
    );
    return parts.length > 0 ? `after ${parts.join(", ")}` : "";
  };
  return {
    kind: "diagram",
    laws: bound.map((law) => ({ number: law + 1, rule: shortened(rules[law]!), note: note(law) })),
    arcs: orders.map(({ first, second, standing }) => ({
      from: bound.indexOf(first),
      to: bound.indexOf(second),
      firm: standing === "forced",
    })),
  };
}

function witnesses({ orders, words }: FullEvidence, standing: Order["standing"], limit: number): Block[] {
  return table(
    orders.filter((order) => order.standing === standing),
    {
      Order: ({ first, second }) => `${first + 1} before ${second + 1}`,
      Relation: (order) => order.relation,
      For: (order) => order.inFavour.length,
      Against: (order) => order.against.length || undefined,
      Witness: (order) => etymology(words[order.witness]!),
      "If reversed": (order) => written(order.reversed),
    },
    limit,
  );
}

/** A line for each layer, since any law that it missed precedes any that it underwent. */
function layerWitnesses(orders: readonly Order[], { words }: FullEvidence): Block[] {
  const lawsIn = (group: readonly Order[], side: "first" | "second") =>
    lawNumbers([...new Set(group.map((order) => order[side]))].sort((a, b) => a - b));
  const firmest = (group: readonly Order[]) =>
    group.toSorted((a, b) => b.inFavour.length - a.inFavour.length)[0]!;
  return table([...groupBy(orders, ({ stratum }) => stratum)], {
    Layer: ([stratum]) => stratum,
    Order: ([, group]) => `${lawsIn(group, "first")} before ${lawsIn(group, "second")}`,
    Witness: ([, group]) => etymology(words[firmest(group).witness]!),
  });
}

/** Which orders the words force, with a witness for each, and which they leave free. */
export function orderingSection(all: FullEvidence, limit: number): Block[] {
  const { laws, orders } = all;
  if (laws.length < 2) return [];
  if (orders.length === 0) return [paragraph("Every order is free: no word tells which law came first.")];
  const evidence = { ...all, orders: orders.filter(({ stratum }) => !stratum) };
  const [linked, drawn] = [orders, evidence.orders].map(
    (some) => new Set(some.flatMap(({ first, second }) => [first, second])),
  ) as [Set<number>, Set<number>];
  const bound = [...laws.keys()].filter((law) => drawn.has(law));
  const free = [...laws.keys()].filter((law) => !linked.has(law));
  const anywhere =
    free.length > 0 ? `${free.length > 1 ? "Laws" : "Law"} ${lawNumbers(free)} can stand anywhere. ` : "";
  return [
    ...(bound.length > 0 && bound.length <= 6 * limit ? [diagramOf(evidence, bound)] : []),
    paragraph(`${anywhere}An order is free unless it is listed here or follows from those that are.`),
    ...section(subheading("Forced orders"), witnesses(evidence, "forced", 2 * limit)),
    ...section(
      subheading(
        "Orders that only a layer of loans shows: it missed the first laws, and underwent the others",
      ),
      layerWitnesses(
        orders.filter(({ stratum }) => stratum),
        all,
      ),
    ),
    ...section(
      subheading("Replaceable orders: needed here, but moving one of the laws further loses no word"),
      witnesses(evidence, "replaceable", limit),
    ),
    ...section(
      subheading("Disputed orders: the reverse fits as many words or more"),
      witnesses(evidence, "disputed", limit),
    ),
  ];
}
