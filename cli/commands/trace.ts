import { type Command, Option } from "commander";
import { VERDICTS } from "../../traces/events.ts";
import { forceOption } from "../force-option.ts";

const FILTERS = ["word", "law", "agent", "verdict", "search"];

const filter = (flags: string, description: string) => new Option(flags, description).helpGroup("Filters:");

export function register(program: Command) {
  const whole = [...FILTERS, "node", "calls", "follow", "path", "all", "json"];
  program
    .command("trace")
    .summary("show what a search tried, and why it chose as it did")
    .description(
      "Print the search tree of a run, finished or not, or write it as one page that works offline.",
    )
    .argument("<run>", "a run folder, or a trace.jsonl")
    .addOption(new Option("--html <file>", "write the viewer").conflicts(whole))
    .addOption(new Option("--otlp <file>", "write the calls as OpenTelemetry JSON").conflicts(whole))
    .addOption(forceOption())
    .addOption(
      new Option("--node <id>", "all about a node (12, best) or a proposal (3.2)").conflicts([
        ...FILTERS.filter((name) => name !== "word"),
        ...["calls", "follow", "path", "all"],
      ]),
    )
    .addOption(
      new Option("--calls", "the timeline of agents, tools and models").conflicts(["follow", "path", "all"]),
    )
    .addOption(new Option("-f, --follow", "print each step as the run takes it").conflicts("path"))
    .option("--json", "print JSON; with --follow, a line a step")
    .addOption(filter("--path", "only the winning path"))
    .addOption(filter("--all", "also the proposals that became no node"))
    .addOption(filter("--word <form>", "what mends or breaks a word, by form or gloss, and its derivation"))
    .addOption(filter("--law <text>", "what writes, moves or removes a law that contains this"))
    .addOption(filter("--agent <name>", "what this coder, tool or model proposed"))
    .addOption(filter("--verdict <verdict>", "proposals with this verdict").choices(VERDICTS))
    .addOption(filter("--search <text>", "this text anywhere: laws, words, goals, reasons, code, prompts"))
    .addHelpText(
      "after",
      `
Examples:
  verner trace runs/hawaiian --html hawaiian.html
  verner trace runs/hawaiian --path
  verner trace runs/hawaiian --law "t > k"
  verner trace runs/hawaiian --node 3 --word eye
  verner trace runs/french --follow`,
    )
    .action(async (run, flags) => (await import("../trace/show.ts")).show(run, flags));
}
