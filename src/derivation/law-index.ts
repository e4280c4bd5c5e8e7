import type { Coded, Inventory } from "../phonology/inventory.ts";
import { isMark } from "../phonology/word.ts";
import type { Context, Neighbour, Rule } from "../rules/rule.ts";
import { isSound, soundsOfTarget } from "../rules/rule.ts";
import { matchesSound } from "../rules/sound.ts";
import { testedVariables } from "../rules/variants.ts";

/** The roles in which a segment could stand at a site of a law. */
const [BEFORE, FIRST, AFTER] = [0, 1, 2];
const ROLES = 3;
const EDGE = -1;

/** What the three places at a site's start must hold, as far as that is plain. Undefined is anything. */
function placesOf(rule: Rule): (readonly Neighbour[] | undefined)[] {
  const { target, left, right } = rule;
  if (testedVariables(rule).length > 0) return [undefined, undefined, undefined];
  const fixed = (context?: Context) =>
    rule.or || context?.repeat || context?.anyOf.some((test) => !isSound(test) && test.kind !== "edge")
      ? undefined
      : context?.anyOf;
  const second = target[1]?.kind === "same" ? undefined : target[1] && soundsOfTarget(target[1]);
  return [
    fixed(left.at(-1)),
    target[0] ? soundsOfTarget(target[0]) : [],
    target.length > 1 ? second : fixed(right[0]),
  ];
}

const known = new WeakMap<Inventory, WeakMap<Rule, number[]>>();

/** For each law its roles by segment, one bit a role, filled in as segments are met. The edge comes first. */
function roleTablesOf(rules: readonly Rule[], inventory: Inventory): number[][] {
  const tables = known.get(inventory) ?? new WeakMap<Rule, number[]>();
  known.set(inventory, tables);
  return rules.map((rule) => tables.get(rule) ?? tables.set(rule, []).get(rule)!);
}

function rolesOf(rule: Rule, segment: string | undefined): number {
  if (segment !== undefined && isMark(segment)) return (1 << BEFORE) | (1 << AFTER);
  const accepts = (sound: Neighbour) =>
    !isSound(sound) || segment === undefined
      ? sound.kind === "edge" && segment === undefined
      : matchesSound(sound, segment);
  return placesOf(rule).reduce(
    (roles, sounds, role) => roles | (Number(sounds?.some(accepts) ?? true) << role),
    0,
  );
}

/** Finds the next law of a long cascade that could apply to a word, 32 laws at a time. */
export class LawIndex {
  private readonly blocks: number;
  private readonly inserting: Int32Array;
  private readonly tables: number[][];
  /** For each segment, block and role, a bit for each law. */
  private readonly rows: (Int32Array | undefined)[] = [];

  constructor(
    private readonly rules: readonly Rule[],
    private readonly inventory: Inventory,
  ) {
    this.blocks = Math.ceil(rules.length / 32);
    this.inserting = new Int32Array(this.blocks);
    this.tables = roleTablesOf(rules, inventory);
    for (const [law, { target }] of rules.entries())
      if (target.length === 0) this.inserting[law >> 5]! |= 1 << law;
  }

  /** The laws of a block that could apply, as bits. */
  candidates(word: Coded, block: number): number {
    const at = block * ROLES;
    const edge = this.rowOf(EDGE);
    let before = edge[at + BEFORE]!;
    /** The laws that fit so far, and wait for the next segment. */
    let open = before & this.inserting[block]!;
    let laws = 0;
    for (let i = 0; i < word.length; i++) {
      const code = word.charCodeAt(i);
      const row = this.rows[code + 1] ?? this.rowOf(code);
      laws |= open & row[at + AFTER]!;
      open = before & row[at + FIRST]!;
      before = row[at + BEFORE]!;
      open |= before & this.inserting[block]!;
    }
    return laws | (open & edge[at + AFTER]!);
  }

  private rowOf(code: number): Int32Array {
    let row = this.rows[code + 1];
    if (!row) {
      row = new Int32Array(this.blocks * ROLES);
      for (let law = 0; law < this.rules.length; law++) {
        const table = this.tables[law]!;
        table[code + 1] ??= rolesOf(this.rules[law]!, this.inventory.segments[code]);
        for (let role = 0; role < ROLES; role++)
          row[(law >> 5) * ROLES + role]! |= ((table[code + 1]! >> role) & 1) << law;
      }
      this.rows[code + 1] = row;
    }
    return row;
  }
}
