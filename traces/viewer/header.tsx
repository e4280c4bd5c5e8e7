import { useRef } from "preact/hooks";
import { duration } from "../inspection/calls.ts";
import { rewardText } from "../inspection/fate.ts";
import { Figures } from "../ui/figures.tsx";
import { useKeys } from "../ui/keys.ts";
import { isDark, setDark } from "../ui/theme.ts";
import { useViewer } from "./viewer.ts";

const KEYS = [
  ["↑ ↓ or k j", "The row above or below; Home, End, Page Up and Page Down go further"],
  ["→ ←", "Show or hide what else was tried on a node"],
  ["[ ]", "The parent of the node, or the next node of its branch"],
  ["b", "The best node"],
  ["w g c", "Why it was made, its goal tree, its cascade"],
  ["1 2 3", "Search, words, timeline"],
  ["/", "Search; Enter leaves the field"],
  ["Esc", "Close the derivation, then clear the filters"],
  ["t", "Light or dark"],
  ["?", "These keys"],
];

export function Header() {
  const { summary, words } = useViewer();
  const help = useRef<HTMLDialogElement>(null);
  const showHelp = () => help.current?.showModal();
  const switchTheme = () => setDark(!isDark.value);
  useKeys({ "?": showHelp, t: switchTheme });
  const total = words.value ? ` of ${words.value.given.length}` : "";
  const tokens = summary.inputTokens + summary.outputTokens;
  return (
    <header>
      <div class="run">
        <h1>{summary.run}</h1>
        <span class="quiet">
          {summary.kind} · {summary.stopReason?.replaceAll("-", " ") ?? "unfinished"}
          {summary.cutOff && " · last line cut off"}
        </span>
      </div>
      <Figures
        figures={{
          laws: summary.laws,
          derived: `${summary.derived}${total}`,
          reward: rewardText(summary.reward),
          steps: summary.steps,
          nodes: summary.nodes,
          proposals: summary.proposals,
          backtracks: summary.backtracks,
          time: duration(summary.ms),
          tokens: tokens || undefined,
        }}
      />
      <button type="button" onClick={switchTheme}>
        {isDark.value ? "Light" : "Dark"}
      </button>
      <button type="button" onClick={showHelp}>
        Keys
      </button>
      <dialog ref={help} aria-label="Keys">
        <table>
          {KEYS.map(([keys, action]) => (
            <tr key={keys}>
              <th>
                <kbd>{keys}</kbd>
              </th>
              <td>{action}</td>
            </tr>
          ))}
        </table>
        <form method="dialog">
          <button type="submit">Close</button>
        </form>
      </dialog>
    </header>
  );
}
