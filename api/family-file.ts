import { readText } from "../host/files.ts";
import { type AffixPath, openWords, type ProfilePaths, withProfiles } from "../host/word-files.ts";
import { parseLexicon } from "../src/formats/parse-lexicon.ts";
import { projectIn, type TableOptions } from "../src/formats/table.ts";
import { withProjectOptions } from "../src/formats/word-list.ts";
import { type BranchFile, withPins } from "../src/problems/family/pins.ts";
import { type FamilyReadOptions, familyTableIn } from "../src/problems/family/read.ts";
import { asDecidedIn } from "../src/problems/project-family.ts";
import { type RuleSource, ruleFileFrom } from "./rule-source.ts";

export interface FamilyFileOptions
  extends Omit<FamilyReadOptions, "newick">,
    TableOptions,
    Pick<ProfilePaths, "profile">,
    AffixPath {
  /** A tree of all the daughters or of some: Newick, or the path of a file of Newick or NEXUS. */
  readonly tree?: string;
  /** Proto-sounds for correspondences, each like `r=Tongan:∅,Samoan:l`. */
  readonly pins?: readonly string[];
  /** Laws by their branch, which is a daughter or several with + between them. The search may revise those of `start`. */
  readonly start?: Readonly<Record<string, RuleSource>>;
  readonly keep?: Readonly<Record<string, RuleSource>>;
}

/** A file of related languages as the data of the task, with all that the user has laid down. */
export async function readFamilyFile(path: string, options: FamilyFileOptions) {
  const { tree, pins = [], start = {}, keep = {} } = options;
  const newick = tree === undefined || tree.trimStart().startsWith("(") ? tree : await readText(tree);
  const files: BranchFile[] = [];
  for (const laws of [start, keep])
    for (const [branch, source] of Object.entries(laws))
      files.push({ branch, file: await ruleFileFrom(source), fixed: laws === keep });
  const source = await openWords(path);
  const reading = await withProjectOptions(source, await withProfiles(options));
  const read = familyTableIn(await parseLexicon(source, reading, "languages"), { ...reading, newick });
  const project = await projectIn(source);
  const { table, notices } = project ? asDecidedIn(project, read) : read;
  return { table: withPins(table, pins, files), notices };
}
