/** The page's controls, by the option or command that does the same on the command line. */
export const CONTROLS = {
  "--from": "Ancestor",
  "--to": "Daughter",
  "--transcription": "Transcription",
  "--no-fold": "Keep lookalikes",
  "--sounds": "Also sounds",
  "--by-meaning": "Words of one meaning",
  "--sheet": "Sheet",
  "--encoding": "Encoding",
  "verner induce": "An ancestor and a daughter",
  "verner family": "Related languages",
  "verner reconstruct": "Related languages",
} as const;

const OPTION = /(?<=^|[\s(])(--[a-z]+(?:-[a-z]+)*|verner [a-z]+)/g;
const WITH_VALUE = /(--(?:transcription|encoding|sounds)) (?:"([^"]*)"|([\w-]*\w))/g;

/** A message of the readers with the page's controls for the command line's options. Advice that the page cannot follow is left out. */
export function inPageTerms(message: string): string {
  const nameOf = (option: string) => CONTROLS[option as keyof typeof CONTROLS];
  const canFollow = (sentence: string) => (sentence.match(OPTION) ?? []).every(nameOf);
  const [fault = "", ...advice] = message.split(/(?<=[.;]) /);
  return [fault, ...advice.filter(canFollow)]
    .join(" ")
    .replace(/;$/, ".")
    .replace(WITH_VALUE, (_, option, quoted, word) => `“${nameOf(option)}: ${quoted ?? word}”`)
    .replace(OPTION, (option) => `“${nameOf(option) ?? option.replace("--", "")}”`);
}
