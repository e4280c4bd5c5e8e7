export { z } from "zod";
export type { Assignment, Coder, Draft, Plan, Planner, Situation, Team } from "./agents/contracts.ts";
export { symbolicCoder } from "./agents/symbolic/coder.ts";
export { symbolicPlanner } from "./agents/symbolic/planner.ts";
export type { ModelOptions } from "./agents/teams.ts";
export { allophones } from "./api/allophones.ts";
export { type AncestorsOptions, type AncestorsResult, ancestors } from "./api/ancestors.ts";
export { applyRules } from "./api/apply.ts";
export { compareRuns } from "./api/compare.ts";
export { compareReconstructions, compareTrees } from "./api/compare-families.ts";
export {
  type CognateSetsResult,
  cognateSets,
  type DaughterDictionary,
} from "./api/etymologies/cognate-sets.ts";
export type { DictionarySearchOptions } from "./api/etymologies/dictionary-search.ts";
export {
  type EtymologiesOptions,
  type EtymologiesResult,
  etymologies,
} from "./api/etymologies/etymologies.ts";
export { type Experiment, type ExperimentOptions, experiment } from "./api/experiments/experiment.ts";
export { type GenerateOptions, generate } from "./api/experiments/generate.ts";
export { examplesOfRun } from "./api/experiments/run-examples.ts";
export type { Suite } from "./api/experiments/suites.ts";
export type { TrainingExample } from "./api/experiments/training-example.ts";
export { exportRules } from "./api/export.ts";
export { type ForkOptions, fork } from "./api/fork.ts";
export { type GrammarOptions, type GrammarSource, learnGrammar } from "./api/grammar/learn-grammar.ts";
export { type CurveOptions, type LearningCurves, learningCurves } from "./api/grammar/learning-curves.ts";
export { type ImportOptions, importRules, readDiaSim } from "./api/import.ts";
export { type EvaluateOptions, type Evaluation, evaluate } from "./api/induction/evaluate.ts";
export { type InduceOptions, type Induction, induce } from "./api/induction/induce.ts";
export { inducePrograms } from "./api/induction/induce-programs.ts";
export { paradigm } from "./api/paradigm.ts";
export { type Predictions, predict } from "./api/predict.ts";
export { learnPrior, type PriorOptions, type PriorResult } from "./api/prior/learn-prior.ts";
export { readWords as readWordList } from "./api/read.ts";
export { type Reconstructed, type ReconstructOptions, reconstruct } from "./api/reconstruct.ts";
export { type ReplayOptions, replay } from "./api/replay.ts";
export { type ResumeOptions, resume } from "./api/resume.ts";
export { type CheckOptions, type CheckResult, check } from "./api/review/check.ts";
export { type ExplainOptions, type ExplainResult, explain } from "./api/review/explain.ts";
export { type FamilyOptions, type FamilyResult, family } from "./api/review/family.ts";
export type { WordSource } from "./api/review/materials.ts";
export { type ReportOptions, type ReportResult, report } from "./api/review/report.ts";
export type { RuleSource } from "./api/rule-source.ts";
export { searchTask as runSearch } from "./api/search.ts";
export { inductionSubgraph } from "./api/subgraph.ts";
export { callTool, listTools } from "./api/tools-by-hand.ts";
export { workbenchHtml } from "./api/workbench.ts";
export { type BatchLine, type BatchOptions, batch } from "./host/batch/batch.ts";
export { fetchRuns } from "./host/batch/queue/fetch.ts";
export { serveQueue } from "./host/batch/queue/serve.ts";
export { type BatchControls, type Outcome, runSearches, type Search } from "./host/batch/searches.ts";
export { readPrior } from "./host/read-prior.ts";
export { readRuleFile } from "./host/rule-files.ts";
export type { RunOptions, RunResult } from "./host/run.ts";
export { followTrace } from "./host/traces/follow-trace.ts";
export { traceOtlp } from "./host/traces/otlp.ts";
export { readTrace } from "./host/traces/read-trace.ts";
export { traceHtml } from "./host/traces/viewer-html.ts";
export type { WordListOptions } from "./host/word-files.ts";
export type { Evidence } from "./src/evidence/evidence.ts";
export { evidenceFor } from "./src/evidence/full-evidence.ts";
export type { StratumEvidence } from "./src/evidence/strata.ts";
export type { Pair } from "./src/formats/pair.ts";
export type { Reading } from "./src/formats/reading.ts";
export { type WordList, wordListOf } from "./src/formats/word-list.ts";
export { InputError } from "./src/input-error.ts";
export { LIMITS } from "./src/limits.ts";
export { align } from "./src/phonology/alignment.ts";
export { naturalClasses } from "./src/phonology/classes.ts";
export { changeFeatures } from "./src/phonology/feature-change.ts";
export { type FeatureSpec, featuresOf } from "./src/phonology/features.ts";
export { segment } from "./src/phonology/segmentation.ts";
export type { Segment, Word } from "./src/phonology/word.ts";
export type { Prior } from "./src/prior/prior.ts";
export type { AllophoneFindings } from "./src/problems/allophones/task.ts";
export type { Reconstruction } from "./src/problems/family/reconstruction.ts";
export type { GrammarFindings } from "./src/problems/grammar/findings.ts";
export type { ParadigmFindings } from "./src/problems/paradigm/findings.ts";
export type { Applied, ApplyOptions } from "./src/rules/apply.ts";
export { basicActionSource } from "./src/rules/basic-action.ts";
export { applyCascade, type Cascade, compileCascade } from "./src/rules/cascade.ts";
export {
  type Exported,
  type ExportFormat,
  type ExportOptions,
  exportCascade,
} from "./src/rules/exports/export.ts";
export { parseRule } from "./src/rules/parse.ts";
export { printRule } from "./src/rules/print.ts";
export type { Rule } from "./src/rules/rule.ts";
export { parseRuleFile, printRuleFile, type RuleFile } from "./src/rules/rule-file.ts";
export type { Stratum } from "./src/rules/stratum.ts";
export type { Goal } from "./src/search/goal.ts";
export type { Edit, Hypothesis, Law } from "./src/search/hypothesis.ts";
export type { Move } from "./src/search/move.ts";
export { descend, descendAndBacktrack, type SelectionPolicy } from "./src/search/policy.ts";
export { defineTool, type Tool } from "./tools/define-tool.ts";
export type { TraceEvent } from "./traces/events.ts";
export type { Trace, TraceNode, TraceProposal } from "./traces/reading/trace.ts";
export { callsReport } from "./traces/reports/calls-report.ts";
export { nodeReport } from "./traces/reports/node-report.ts";
export { searchReport } from "./traces/reports/search-report.ts";
