import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { CompiledStateGraph } from "@langchain/langgraph";

/** With these LangChain uploads every call to LangSmith, or prints it on standard output. */
const REPORTING = /^LANG(CHAIN|SMITH)_(TRACING(_V2)?|VERBOSE)$/;

const hidden: NodeJS.ProcessEnv = {};
let holders = 0;

/**
 * Hides the variables until every holder has let go. LangChain reads them afresh at each call, in every
 * copy of it that a tool brings along, and has no setting that overrides them throughout a graph.
 */
function suspendTracing(): () => void {
  holders++;
  for (const name of Object.keys(process.env).filter((name) => REPORTING.test(name))) {
    hidden[name] = process.env[name];
    delete process.env[name];
  }
  return () => {
    if (--holders > 0) return;
    Object.assign(process.env, hidden);
    for (const name of Object.keys(hidden)) delete hidden[name];
  };
}

/** Runs `work` untraced and, unless `nested`, apart from any LangChain run that called it, and from its tracer. */
export async function untraced<T>(work: () => Promise<T>, nested = false): Promise<T> {
  const restore = suspendTracing();
  try {
    return await (nested ? work() : AsyncLocalStorageProviderSingleton.getInstance().run(undefined, work));
  } finally {
    restore();
  }
}

type Graph = CompiledStateGraph<unknown, unknown>;

/** For a graph that the user runs. It is a class, so that the copies that `withConfig` makes are untraced too. */
export class UntracedGraph extends CompiledStateGraph<unknown, unknown> {
  /** Every way of running a graph passes through here, and here LangChain looks for its variables. */
  override async *_streamIterator(...call: Parameters<Graph["_streamIterator"]>) {
    const restore = suspendTracing();
    try {
      yield* super._streamIterator(...call);
    } finally {
      restore();
    }
  }
}
