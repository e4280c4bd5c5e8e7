import fc from "fast-check";
import { expect, test } from "vitest";
import { cascadeKeyOf, linesOf, newId, newProject, withLines } from "../../src/formats/project.ts";
import { parseProject, printProject } from "../../src/formats/project-file.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { typedLaws, withLaws } from "../../src/rules/law-text.ts";
import { committed, historyOf, stepped } from "../../workbench/document/history.ts";
import { withLawText, withLineMoved, withToggled } from "../../workbench/document/law-edits.ts";
import * as edits from "../../workbench/document/table-edits.ts";

// Random actions are taken on a project and on a plain model, which is changed in place and copied for undo.
// Every typed text is different, so one that is lost or moved shows.

interface Model {
  columns: { id?: string; name: string }[];
  rows: { id?: string; cells: string[] }[];
  daughter?: string;
  laws: Record<string, { id?: string; text: string; locked?: boolean; off?: boolean }[]>;
}

class Session {
  history = historyOf(
    newProject(
      "test",
      {
        header: ["Proto", "North", "South"],
        rows: [
          ["a", "b", "c"],
          ["d", "e", "f"],
        ],
      },
      { options: { to: "North" } },
    ),
  );
  model: Model = { ...structuredClone(this.history.project.table), daughter: "column-2", laws: {} };
  past: Model[] = [];
  future: Model[] = [];
  run?: string;
  /** Rows that were seen at any time, so that an action can name one that is gone. */
  seen = new Set<string>();
  typings = 0;

  text = () => `t${++this.typings}`;
  law = () =>
    `a > e / _ ${[...(++this.typings).toString(4).padStart(4, "0")].map((digit) => "ptkm"[digit]).join(" ")}`;

  get laws() {
    return this.model.laws[this.model.daughter ?? ""] ?? [];
  }

  set laws(lines) {
    this.model.laws[this.model.daughter ?? ""] = lines;
  }

  get key() {
    return cascadeKeyOf(this.history.project);
  }

  /** `change` is made to the model, and `edit` to the project. */
  act(change: () => unknown, edit: (project) => unknown, run?: string) {
    const before = structuredClone(this.model);
    change();
    this.history = committed(this.history, edit(this.history.project), { label: "it", run });
    if (JSON.stringify(before) === JSON.stringify(this.model)) return;
    if (run === undefined || run !== this.run) this.past.push(before);
    [this.future, this.run] = [[], run];
  }

  typeLaws(change: (lines: Model["laws"][string]) => Model["laws"][string], run?: string) {
    const lines = change(this.laws);
    this.act(
      () => (this.laws = lines),
      (project) => withLawText(project, this.key, lines.map(({ text }) => text).join("\n")),
      run,
    );
  }

  step(direction: "undo" | "redo") {
    const [from, to] = direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    this.history = stepped(this.history, direction);
    if (from.length === 0) return;
    to.push(this.model);
    [this.model, this.run] = [from.pop()!, undefined];
  }

  /** What is new takes the id that the project gave it, and must keep that from then on. */
  check() {
    const { project } = this.history;
    const expectSame = (actual, modelled) => {
      // Nothing tells two empty lines apart.
      for (const [at, item] of modelled.entries()) if (!item.id || item.text === "") item.id = actual[at]?.id;
      expect(actual).toEqual(modelled);
    };
    expectSame(project.table.columns, this.model.columns);
    expectSame(project.table.rows, this.model.rows);
    expect(project.options.to).toBe(this.model.daughter);
    for (const daughter of new Set([
      ...Object.keys(this.model.laws),
      ...project.cascades.map(({ daughters }) => daughters[0] ?? ""),
    ]))
      expectSame(
        linesOf(project, { kind: "reflexes", daughters: daughter ? [daughter] : [] }),
        this.model.laws[daughter] ?? [],
      );
    expect([this.history.past.length, this.history.future.length]).toEqual([
      this.past.length,
      this.future.length,
    ]);
    for (const { id } of this.model.rows) this.seen.add(id!);
  }
}

const pick = <Item>(items: readonly Item[], n: number) => items[n % items.length];

const ACTIONS: Record<string, (session: Session, a: number, b: number) => void> = {
  "type in a cell"(s, a, b) {
    const [row, x, text] = [pick([...s.seen], a), b % s.model.columns.length, s.text()];
    const column = s.model.columns[x].id!;
    s.act(
      () => s.model.rows.find(({ id }) => id === row)?.cells.splice(x, 1, text),
      (project) => edits.withCell(project, row, column, text),
      `${row} ${column}`,
    );
  },
  "insert a row"(s, a) {
    const [at, id] = [a % (s.model.rows.length + 1), newId()];
    const above = s.model.rows[at]?.id;
    s.act(
      () => s.model.rows.splice(at, 0, { id, cells: s.model.columns.map(() => "") }),
      (project) => edits.withRow(project, id, above),
    );
  },
  "delete a row"(s, a) {
    const row = pick([...s.seen], a);
    s.act(
      () => (s.model.rows = s.model.rows.filter(({ id }) => id !== row)),
      (project) => edits.withoutRow(project, row),
    );
  },
  "add a column"(s) {
    const [id, name] = [newId(), s.text()];
    s.act(
      () => [s.model.columns.push({ id, name }), s.model.rows.map(({ cells }) => cells.push(""))],
      (project) => edits.withColumn(project, id, name),
    );
  },
  "delete a column"(s, a) {
    const x = a % s.model.columns.length;
    const { id } = s.model.columns[x];
    if (x === 0) return;
    s.act(
      () => {
        for (const list of [s.model.columns, ...s.model.rows.map(({ cells }) => cells)]) list.splice(x, 1);
        if (s.model.daughter === id) s.model.daughter = undefined;
      },
      (project) => edits.withoutColumn(project, id!),
    );
  },
  "rename a column"(s, a, b) {
    // Sometimes to the name of another, which must not hand its laws over.
    const [column, name] = [pick(s.model.columns, a), b % 2 ? s.text() : pick(s.model.columns, b >> 1).name];
    s.act(
      () => (column.name = name),
      (project) => edits.withHeading(project, column.id!, name),
    );
  },
  "make a row the header"(s, a) {
    const row = pick(s.model.rows, a);
    const names = s.model.columns.map(({ name }) => name);
    if (!row || names.every((name) => /^(Column \d+)?$/.test(name))) return;
    s.act(
      () => {
        for (const [x, column] of s.model.columns.entries()) column.name = row.cells[x];
        s.model.rows[s.model.rows.indexOf(row)] = { cells: names };
      },
      (project) => edits.withRowAsHeader(project, row.id!),
    );
  },
  paste(s, a, b) {
    const { rows, columns } = s.model;
    if (rows.length === 0) return;
    const [top, left] = [a % rows.length, b % columns.length];
    const cells = [[s.text(), s.text()], [s.text()]];
    s.act(
      () => {
        if (left + 1 === columns.length) {
          columns.push({ name: `Column ${columns.length + 1}` });
          for (const row of rows) row.cells.push("");
        }
        rows[top + 1] ??= { cells: columns.map(() => "") };
        for (const [y, own] of cells.entries()) rows[top + y].cells.splice(left, own.length, ...own);
      },
      (project) => edits.withPasted(project, rows[top].id!, columns[left].id!, cells),
    );
  },
  "choose a daughter"(s, a) {
    const to = pick(s.model.columns, a).id;
    if (to === s.model.daughter) return;
    s.act(
      () => (s.model.daughter = to),
      (project) => ({ ...project, options: { ...project.options, to } }),
    );
  },
  "type a new law": (s, a) =>
    s.typeLaws((lines) => lines.toSpliced(a % (lines.length + 1), 0, { text: s.law() })),
  "type a comment": (s, a) =>
    s.typeLaws((lines) => lines.toSpliced(a % (lines.length + 1), 0, { text: `; ${s.text()}` })),
  "retype a law"(s, a) {
    const line = pick(s.laws, a);
    if (line) s.typeLaws((lines) => lines.with(lines.indexOf(line), { ...line, text: s.law() }), line.id);
  },
  "delete a line"(s, a) {
    if (s.laws.length > 1) s.typeLaws((lines) => lines.toSpliced(a % lines.length, 1));
  },
  "move a line as text"(s, a, b) {
    const line = pick(s.laws, a);
    if (line)
      s.typeLaws((lines) => lines.filter((other) => other !== line).toSpliced(b % lines.length, 0, line));
  },
  "move a line up"(s, a) {
    const at = a % s.laws.length;
    if (!(at > 0)) return;
    const { id } = s.laws[at];
    s.act(
      () => s.laws.splice(at - 1, 0, ...s.laws.splice(at, 1)),
      (project) => withLineMoved(project, s.key, id!, -1),
    );
  },
  "lock or switch off"(s, a, b) {
    const [line, flag] = [
      pick(
        s.laws.filter(({ text }) => text.includes(">")),
        a,
      ),
      b % 2 ? "locked" : "off",
    ] as const;
    if (!line) return;
    s.act(
      () => (line[flag] = line[flag] ? undefined : true),
      (project) => withToggled(project, s.key, line.id!, flag),
    );
  },
  /** A search drops some laws that are not locked, adds one, and may reverse them. Where comments then stand is its own choice. */
  search(s, a, b) {
    const isLaw = ({ text, off }) => text.includes(">") && !off;
    const kept = s.laws.filter(isLaw).filter(({ locked }, at) => locked || (a >> at) % 2);
    const found = [...(b % 2 ? kept : kept.toReversed()), { text: s.law() }];
    const before = linesOf(s.history.project, s.key);
    const lines = withLaws(
      before,
      typedLaws(before, DEFAULT_READING),
      found.map(({ text }) => text),
    );
    expect(lines.filter(isLaw)).toEqual(found.map((law) => ({ id: expect.any(String), ...law })));
    const others = (all) => new Set(all.filter((line) => line.text && !isLaw(line)));
    expect(others(lines)).toEqual(others(s.laws));
    s.act(
      () => (s.laws = structuredClone(lines)),
      (project) => withLines(project, s.key, lines),
    );
  },
  undo: (s) => s.step("undo"),
  "undo twice": (s) => [s.step("undo"), s.step("undo")],
  redo: (s) => s.step("redo"),
  "save and open again"(s) {
    s.history = historyOf(parseProject(printProject(s.history.project), "saved"));
    [s.past, s.future, s.run] = [[], [], undefined];
  },
};

test("nothing that was typed is lost or moved, whatever is done and undone", () => {
  const action = fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.nat(255), fc.nat(255));
  fc.assert(
    fc.property(fc.array(action, { maxLength: 60, size: "max" }), (actions) => {
      const session = new Session();
      session.check();
      for (const [name, a, b] of actions) {
        ACTIONS[name](session, a, b);
        session.check();
      }
      while (session.past.length > 0) {
        session.step("undo");
        session.check();
      }
    }),
    { seed: 24, numRuns: 150 },
  );
});
