import type { Inventory } from "../phonology/inventory.ts";
import { isMark } from "../phonology/word.ts";
import type { Sound } from "./rule.ts";
import { matchesSound } from "./sound.ts";

const UNKNOWN = -1;

/** A natural number for each segment of an inventory, found when first asked for, so the inventory may grow. */
export class SegmentTable {
  private readonly values: number[] = [];

  constructor(private readonly compute: (code: number) => number) {}

  at(code: number): number {
    const value = code < this.values.length ? this.values[code]! : UNKNOWN;
    return value === UNKNOWN ? this.learn(code) : value;
  }

  private learn(code: number): number {
    while (this.values.length <= code) this.values.push(UNKNOWN);
    const value = this.compute(code);
    this.values[code] = value;
    return value;
  }
}

function keyOf(sound: Sound): string {
  let key = sound.kind === "segment" ? `=${sound.segment}` : "";
  for (const [feature, value] of Object.entries(sound.features ?? {})) key = `${feature} ${value} ${key}`;
  return key;
}

/** Which segments of one inventory pass each test: 1 or 0. All the rules compiled for it share these. */
export class SoundTables {
  private static readonly shared = new WeakMap<Inventory, SoundTables>();
  private readonly tables = new Map<string, SegmentTable>();
  /** Morpheme boundaries and the dots between syllables. */
  readonly mark: SegmentTable;

  private constructor(private readonly inventory: Inventory) {
    this.mark = new SegmentTable((code) => Number(!inventory.raw && isMark(inventory.segments[code]!)));
  }

  static of(inventory: Inventory): SoundTables {
    let tables = SoundTables.shared.get(inventory);
    if (!tables) {
      tables = new SoundTables(inventory);
      SoundTables.shared.set(inventory, tables);
    }
    return tables;
  }

  anyOf(sounds: readonly Sound[]): SegmentTable {
    if (sounds.length === 1) return this.sound(sounds[0]!);
    const tables = sounds.map((sound) => this.sound(sound));
    return new SegmentTable((code) => Number(tables.some((table) => table.at(code))));
  }

  private sound(sound: Sound): SegmentTable {
    const key = keyOf(sound);
    let table = this.tables.get(key);
    if (!table) {
      const { segments, raw } = this.inventory;
      table = new SegmentTable((code) => Number(matchesSound(sound, segments[code]!, raw)));
      this.tables.set(key, table);
    }
    return table;
  }
}
