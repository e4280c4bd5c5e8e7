/** A segment as the guest's helpers need to know it. */
export interface GuestSound {
  readonly segment: string;
  /** Without its stress mark. */
  readonly plain: string;
  readonly features: Readonly<Record<string, unknown>>;
}

/**
 * Runs inside QuickJS, where it arrives as text: it may name nothing outside itself. It defines BasicAction
 * and the helpers as globals, and returns the function that runs programs and describes what each built.
 */
export function guest(sounds: readonly GuestSound[]) {
  type Features = Record<string, unknown>;
  type Fn = ((token: string) => unknown) & { tag?: object };
  type Syllables = Record<string, Record<string, boolean | (Fn | string)[]>>;
  type Environment = { left?: Fn[]; right?: Fn[]; syllables?: Syllables };
  type Action = { predicates: Fn[]; changePos: number[]; mappingFn: Fn[] } & {
    name?: string;
    syllables?: Syllables;
    or?: Environment[];
    except?: Environment[];
  };

  const { stringify } = JSON;
  // biome-ignore lint/security/noGlobalEval: this is the sandbox's own eval, and running code is its job.
  const evaluate = globalThis.eval;
  const known = new Map(sounds.map((sound) => [sound.segment, sound]));
  const tokens = [...new Set(["@", "#", "+", ...known.keys()])];
  let built: Action[] = [];

  /** A helper is a function, for plain code to call, with the data that stands for it in a rule. */
  function tagged(tag: object, fn?: Fn): Fn {
    const helper: Fn = fn ?? (() => helper);
    helper.tag = tag;
    return helper;
  }

  const bears = (token: string, features: Features = {}) =>
    known.has(token) &&
    Object.entries(features).every(([name, value]) => known.get(token)!.features[name] === value);

  const is = (segment: string, features?: Features) =>
    tagged(
      { kind: "segment", segment, features },
      (x) => (x === segment || known.get(x)?.plain === segment) && bears(x, features),
    );
  const has = (features: Features) => tagged({ kind: "class", features }, (x) => bears(x, features));
  const predicateOf = (test: Fn | string) => (typeof test === "string" ? is(test) : test);
  const repeated = (repeat: string) => (test: Fn | string) =>
    tagged({ kind: "repeat", repeat, of: testOf(predicateOf(test)) }, (x) => predicateOf(test)(x));

  /** Calls a function on each token, twice, since a table can stand only for a pure function. */
  function tabulate<T>(fn: Fn, over: string[], read: (value: unknown) => T): [string, T][] {
    if (typeof fn !== "function") throw new TypeError(`${stringify(fn)} is not a function`);
    const row = (token: string): [string, T] => [token, read(fn(token))];
    const rows = over.map(row);
    if (stringify(over.toReversed().map(row).reverse()) !== stringify(rows))
      throw new TypeError("a function gave two answers for one token");
    return rows;
  }

  function truthOf(value: unknown): boolean {
    if (typeof value === "function") throw new TypeError("a predicate returned a function: call it on x");
    return Boolean(value);
  }

  function testOf(fn: Fn): object {
    if (fn?.tag) return fn.tag;
    const accepted = tabulate(fn, tokens, truthOf).filter((row) => row[1]);
    // A test that also accepts a symbol from nowhere says what a segment is not, and so names no boundary.
    return { kind: "table", tokens: accepted.map((row) => row[0]), open: truthOf(fn("\ufffd")) };
  }

  function mappingOf(fn: Fn, predicate: Fn | undefined): object {
    if (fn?.tag) return fn.tag;
    const over = tokens.filter((token) => predicate?.(token));
    const rows = tabulate(fn, over, (value) => [value].flat().map((item) => (item as Fn)?.tag ?? item));
    return { kind: "table", rows };
  }

  Object.assign(globalThis, {
    BasicAction: class {
      constructor(action: Action) {
        const { predicates, changePos, mappingFn } = action ?? {};
        if (!Array.isArray(predicates) || !Array.isArray(changePos) || !Array.isArray(mappingFn))
          throw new TypeError("BasicAction takes { predicates, changePos, mappingFn }, each an array");
        built.push(action);
      }
    },
    isNothing: tagged({ kind: "separator" }, (x) => x === "@"),
    isWordEdge: tagged({ kind: "edge" }, (x) => x === "#"),
    isMorphemeBoundary: tagged({ kind: "boundary" }, (x) => x === "+"),
    isSyllableEdge: tagged({ kind: "syllableEdge" }, () => false),
    where: (part: Fn | string, qualifiers: object) =>
      tagged({ ...testOf(predicateOf(part)), qualifiers }, (x) => predicateOf(part)(x)),
    isAnything: has({}),
    isVowel: has({ syl: true }),
    isConsonant: has({ syl: false }),
    is,
    has,
    anyOf: (...tests: (Fn | string)[]) => {
      const members = tests.flat().map(predicateOf);
      return tagged({ kind: "set", members: members.map(testOf) }, (x) => members.some((test) => test(x)));
    },
    optional: repeated("optional"),
    zeroOrMore: repeated("star"),
    sameAs: (position: number) => tagged({ kind: "same", position }, (x) => known.has(x)),
    erase: tagged({ kind: "nothing" }),
    to: (...outputs: (Fn | string)[]) =>
      tagged({
        kind: "outputs",
        outputs: outputs
          .flat()
          .map((output) => (typeof output === "string" ? { kind: "segment", segment: output } : output?.tag)),
      }),
    eachTo: (...members: (string | string[])[]) =>
      tagged({ kind: "mapping", members: members.map((member) => [member].flat()) }),
    withFeatures: (features: Features, segment?: string) =>
      tagged({ kind: segment === undefined ? "features" : "segment", segment, features }),
    copyOf: (position: number, features?: Features) => tagged({ kind: "copy", position, features }),
    atPlaceOf: (position: number) => tagged({ kind: "place", position }),
  });
  Reflect.deleteProperty(globalThis, "Date");
  Reflect.deleteProperty(Math, "random");

  const mapValues = <From, To>(record: Record<string, From>, change: (value: From) => To) =>
    Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
  const testsOf = (tests: (Fn | string)[] = []) => [tests].flat().map(predicateOf).map(testOf);
  const syllablesOf = (syllables?: Syllables) =>
    syllables &&
    mapValues(syllables, (test) =>
      mapValues(test, (value) => (typeof value === "boolean" ? value : testsOf(value))),
    );
  const environmentOf = ({ left, right, syllables }: Environment) => ({
    left: testsOf(left),
    right: testsOf(right),
    syllables: syllablesOf(syllables),
  });

  function describe(code: string): object {
    built = [];
    evaluate(code);
    if (built.length !== 1) return { error: `builds ${built.length} BasicActions, and one is wanted` };
    const { name, predicates, changePos, mappingFn, syllables, or, except } = built[0]!;
    return {
      name,
      syllables: syllablesOf(syllables),
      or: or?.map(environmentOf),
      except: except?.map(environmentOf),
      predicates: predicates.map(testOf),
      changePos,
      mappingFn: mappingFn.map((fn, i) => mappingOf(fn, predicates[changePos[i]!])),
    };
  }

  /** A line of JSON for each program. */
  return (programs: string[]): string =>
    programs
      .map((code) => {
        try {
          return stringify(describe(code));
        } catch (error) {
          const reason = error instanceof Error || typeof error === "string" ? `${error}` : "threw a value";
          return stringify({ error: reason.slice(0, 300) });
        }
      })
      .join("\n");
}
