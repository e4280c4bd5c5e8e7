// The search on invented languages: its accuracy, what each part of it is worth, and how it scales.
// Run with `npm run bench [-- LANGUAGES]`.
import { compileCascade, induce, parseRuleFile } from "verner";
import { inventedLanguage } from "./invented-language.mjs";

const LANGUAGES = Number(process.argv[2] ?? 10);
const WORDS = 300;
const SIZES = [300, 3000, 10_000];

async function fit({ laws, seen, unseen }, options) {
  const began = process.cpuUsage();
  const { rules, proposals, ruleFile } = await induce(seen, options);
  const { user, system } = process.cpuUsage(began);
  const cascade = compileCascade(parseRuleFile(ruleFile).rules);
  const right = unseen.filter(
    ({ protoform, reflex }) => cascade.apply(protoform.split(" ")).join(" ") === reflex,
  );
  return {
    accuracy: right.length / unseen.length,
    "rules a law": rules.length / laws.length,
    proposals,
    "CPU seconds": (user + system) / 1e6,
  };
}

const meanOf = (fits) =>
  Object.fromEntries(
    Object.keys(fits[0]).map((key) => [
      key,
      Number((fits.reduce((sum, one) => sum + one[key], 0) / fits.length).toFixed(3)),
    ]),
  );

const RIVALS = {
  "without the goal tree": { without: ["goal-tree"] },
  "without backtracking": { without: ["backtracking"] },
  "without insertion": { without: ["insertion"] },
  "flat beam": { strategy: "beam" },
};

const fits = Object.fromEntries(["planning graph", ...Object.keys(RIVALS)].map((name) => [name, []]));
for (let seed = 1; seed <= LANGUAGES; seed++) {
  const language = inventedLanguage(seed, WORDS);
  const whole = await fit(language, {});
  fits["planning graph"].push(whole);
  for (const [name, options] of Object.entries(RIVALS))
    fits[name].push(await fit(language, { ...options, proposals: whole.proposals }));
}
console.log(
  `Unseen words of ${LANGUAGES} languages. Each rival may verify as many proposals as the planning graph did.`,
);
console.table(Object.fromEntries(Object.entries(fits).map(([name, some]) => [name, meanOf(some)])));

const scaling = {};
for (const words of SIZES) {
  const some = [];
  for (const seed of [1, 2]) some.push(await fit(inventedLanguage(seed, words), {}));
  const mean = meanOf(some);
  const times = mean["CPU seconds"] / (scaling[`${SIZES[0]} words`] ?? mean)["CPU seconds"];
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  scaling[`${words} words`] = {
    ...mean,
    "times the first": Number(times.toFixed(1)),
    "peak MB so far": peak,
  };
}
console.table(scaling);
