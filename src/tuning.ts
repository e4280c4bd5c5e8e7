// Every number that was chosen by measuring. docs/benchmarks.md says how.

/** The code for what the laws leave unexplained. */
export const RESIDUAL = {
  sporadic: 12,
  affix: 4,
  accident: 0.5,
  cleanPlaces: 100,
  fault: 0,
  word: 0,
  origins: 1,
  flags: 1,
  within: 1,
  missed: 2,
  majority: 3,
  slip: 0.1,
  expansion: 2,
  /** A pair is set aside if it is less likely than this to be inherited. */
  doubt: 0.1,
};

export const PRICES = {
  unattested: 4,
  unchanged: 1.5,
  classes: 100,
};

/** How a prior is fitted. */
export const PRIOR_FIT = {
  rounds: 100,
  step: 0.5,
  lasso: 1,
  ridge: 1,
  /** A change that one handbook reports of one language weighs as much as this share of a law. */
  report: 0.5,
  /** n related languages weigh no more than this many times √n. */
  group: 3,
};

/** How laws are drafted. Drafts are then scored exactly, so these change what is found, and not what it costs. */
export const DRAFTING = {
  loss: 6,
  lenientLoss: 2,
  wrongEitherWay: 0.4,
  sites: 600,
  witnesses: 12,
  positions: 3,
  beam: 2,
  batch: 6,
  leastStake: 8,
  shared: 0.5,
  nearly: 0.9,
  afterFailure: 0.25,
  strict: { precision: 0.85, loss: 12, price: 2, longest: 40 },
};

export const STACKING = { least: 0.1, kept: 0.8, leastPrice: 4 };

export const REBUILDING = { laws: 6, rounds: 3, budget: 40, perStep: 6, margin: 5 };

/** How many goals are drafted for in refitting a model's edits, by the number of laws that they bring. */
export const REFITTING = { least: 40, perLaw: 12, most: 600 };

/** The searches that check the first. */
export const CHAINS = {
  count: 4,
  /** Each sees this share of the words, and in a long list no more than about so many segments of protoforms. */
  share: 0.9,
  segments: 3200,
  /** The share of them that must find a law. With the first search, that is a majority. */
  agreeing: 0.5,
  /** A law is unsettled if a cascade without it costs fewer than this many bits more. */
  margin: 12,
};

/** How the rules of a living language differ from sound laws: weights that are added to those of the prior. */
export const LIVING_WEIGHTS = {
  form: { "": { "0 to 1": 2, "2 to 1": 1 } },
  target: { "": { class: 2, "all C": -1, "all V": -0.5 } },
  result: { "": { agreement: 3.5, place: 4.5, copy: 1.5 } },
  gain: { "": { copy: 2 } },
  conditioned: { "": { anywhere: -2 } },
  reach: {
    V: { repeat: 4 },
    left: { neighbour: 1 },
    "further right": { neighbour: 1.5 },
  },
  place: {
    "": { boundary: -6, cause: 1.5, "all C": 1.5, "all V": 1.5, "named -high": -1 },
    left: { edge: -1.5 },
    place: { V: -4 },
    "C +labial": { "+round": 3 },
    far: { "all mixed": 3 },
  },
  listing: { "": { sound: -4 }, "all C": { edge: 1.5 } },
};

/** What the lexicon takes to write down, in bits. */
export const LEXICON_BITS = {
  segment: 2,
  /** Each segment in which a form departs from its underlying form, so that the plainer analysis wins a tie. */
  departure: 0.4,
  /** A row that the rules do not derive is marked as irregular, and each wrong segment in it is corrected. */
  irregular: 18,
  correction: 14,
};

/** How evidence is graded. */
export const GRADES = {
  /** The share of new sites at which a law must be expected to hold. */
  strong: 5 / 6,
  fair: 2 / 3,
  /** A rival condition is named if it costs no more than this many bits above the law's own. */
  rivalBits: 2,
  /** A neighbour is named for an unexplained change if luck would give any such change one less often than this. */
  byChance: 0.01,
  /** A word is said to fit a loan only if it missed this many laws. To miss one is to be an exception. */
  missedByLoan: 2,
};

/** The comparative method. Costs are in nats. */
export const FAMILY = {
  /** A change costs this, and more for its distance in features and for each step of strength that it gains. */
  change: 2.5,
  distance: 7,
  strengthening: 1,
  /** A sound that comes from nothing, at the edge of a word and inside it. */
  gainAtEdge: 7,
  gainInside: 7,
  /** Only glides and glottals come to part two vowels. Without this, a regular loss there could pass for an insertion. */
  gainInHiatus: 20,
  /**
   * Where a change and its reverse are both regular, only phonetics tells which happened. So each place of a change
   * pays this share of what it costs more than its reverse.
   */
  uphill: 0.15,

  /**
   * Sounds do not split without a cause. So each place that departs from its environment's usual outcome pays this,
   * times the surprise of an irregular correspondence in the family at hand.
   */
  irregular: 0.65,
  /** What the shared changes of one sound must save, and then all those of a subgroup, to be more than luck. */
  byChance: 1,
  subgroup: 1,
  /** The weight of two groups' nearness, beside the changes that they share, in the choice of which to join. */
  nearness: 0.2,
  /** How many renamings of a proto-sound are tried at a time. */
  shifts: 40,
  /** What an environment must save to be believed. */
  condition: 6,
  /** For each place of a protoform, times how unusual its sound is in the world's languages. */
  rarity: 1,
  /** How many sightings weigh as much as a sound's plain frequency, after any one other sound. */
  sequence: 20,
  /** The weight of the words that two languages have lost together, beside their sounds. */
  vocabulary: 1,

  /** A form is no cognate of its row if its mean log odds against the others are below this. */
  stranger: -2,
  /** Words of one meaning are cognate if their mean log odds are above this. */
  cognate: 1,
};

/** The learner that predicts one language's sounds from its sisters'. */
export const PREDICTION = { epochs: 8, rate: 0.15, decay: 0.02, dropout: 0.2, beam: 4 };

/** How much search a word list gets by default. */
export const EFFORT = {
  goalsPerStep: 12,
  /** A beam has no detours to spend, so it ends after this many steps without a new best. */
  beamPatience: 4,
  /** A detour's time goes by the segments of the protoforms, so their number is this over that, within bounds. */
  segmentDetours: 240_000,
  detours: [24, 240],
  /** Rebuilding ends sooner if this many for each law have found nothing better. */
  detoursPerLaw: 4,
};

/** The search for reflexes in a dictionary. */
export const ETYMOLOGIES = {
  /** How many words are aligned with a protoform, and how many of those are weighed in full. */
  aligned: 150,
  weighed: 8,
  /** In the index, what a word's own pairs of sounds count against it, beside those that it shares. */
  unshared: 0.2,
  /** Before any word is seen, a wrong word has one fault in this many places. */
  placesPerFault: 6,
  /** How many places of a sound weigh as much as the rate of the whole list. */
  priorPlaces: 12,
  /** The odds that a protoform with a reflex has another. */
  second: 0.02,
  /** How far another protoform of a word tells against this one. Lists often hold two variants of one etymon. */
  rival: 0.3,
  /** The sample from which the chance of luck is estimated. */
  draws: 300,
  /** The share of a dictionary's words that do not follow its usual sequences of sounds. */
  odd: 0.1,
  /** How many decoys check that estimate, and how many of their hits weigh as much as the estimate itself. */
  decoys: 3000,
  decoyHits: 5,
  /** Decoys that are less likely than this to be met weigh about alike. */
  unlikely: 0.05,
  /** How many protoforms of a daughter's word are tried on its sisters. */
  shapes: 8,
};
