// Every number that was chosen by measuring. docs/benchmarks.md says how.

/** The code for what the laws leave unexplained. Figures are in bits unless they are shares or counts. */
export const RESIDUAL = {
  /** What it takes to declare a sporadic change with a rate of its own, or an affix. */
  sporadic: 12,
  affix: 4,
  /** The weight of saying which words are wrong. Their changes say it in part, and to pay twice favours any environment. */
  wrongWords: 0.6,
  /** An accident costs this, beside its place and its result. */
  accident: 0.5,
  /** So many places are added to those of the wrong words, so that an accident is not free in a list with few. */
  cleanPlaces: 8,
  /** To name a result that is just the sound of the protoform. */
  missed: 2,
  /** For each place by which a change that no law makes outnumbers the unchanged sound. */
  majority: 6,
  /** The share of faults that have nothing to do with sound. */
  slip: 0.1,
  /** To say that one sound became several. */
  expansion: 2,
  /** A pair is set aside if it is less likely than this to be inherited. */
  doubt: 0.1,
};

/** How often each thing is expected of a sound before any word is seen, and how many words that counts for. */
export const ALIGNMENT = {
  kept: 0.45,
  lost: 0.12,
  lostUnderStress: 0.002,
  changed: 0.43,
  inserted: 0.02,
  affixed: 0.1,
  weight: 4,
  /** Once laws have applied, an unchanged sound is likely, however seldom the protoforms show it. */
  mostKeptBits: 2.5,
  leastChangeBits: 1.5,
};

/** The few prices that the prior does not learn. */
export const PRICES = {
  /** The bits added for a sound that neither language has. */
  unattested: 4,
  /** The bits to say that a place of a longer target stays as it is. */
  unchanged: 1.5,
  /** The most classes that a law may choose from. */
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
  /** The bits that a site loses if the law makes it wrong, by the learner's measure and by a milder one. */
  loss: 6,
  lenientLoss: 2,
  /** The share of that loss for a site that is wrong with the law and without it. */
  wrongEitherWay: 0.4,
  /** A site is not mended if what is left of the word's faults takes this many more bits to name. */
  harderToName: 3,
  /** Past about this many sites, words are sampled. */
  sites: 600,
  /** How many places of a difference are followed back through the cascade. */
  witnesses: 12,
  /** How many positions are tried for a new law, beside the end of the cascade. */
  positions: 3,
  /** Beside the sound of the reflex, this many are tried that later laws would carry on to it. */
  intermediates: 2,
  /** The learner's beam, and the most conditions that it gives a law. */
  beam: 2,
  depth: 4,
  /** Roughly what a further member of a list adds, beside its own price. */
  listingBits: 2,
  /** Sounds further apart than this differ by more than one process. */
  furthestProcess: 0.45,
  /** How many goals a descent drafts for before it takes what pays. */
  batch: 6,
  /** No law costs less than about this many bits, so a smaller goal is not set. */
  leastStake: 8,
  /** The share of its stake that a goal of several changes promises, as they may need a law each. */
  shared: 0.5,
  /** A second operation is fitted too if it gains this share of what the best does. */
  nearly: 0.9,
  /** Each failure leaves a goal this share of its promise. */
  afterFailure: 0.25,
  /** At first a law must be this precise, and the learner's loss and price are higher, for up to so many bits. */
  strict: { precision: 0.85, loss: 12, price: 2, longest: 40 },
  /** So many goals, over the segments of the protoforms. In a long list, more give fragments of the rough laws that wait. */
  strictGoals: 800_000,
};

/** Which proposals of one step are taken together. */
export const STACKING = {
  /** The share of the best one's merit that another must have. */
  least: 0.1,
  /** The share of its gain that it must keep on top of the others. */
  kept: 0.8,
  /** An edit that adds fewer bits of law than this has the merit of one that adds this many. */
  leastPrice: 4,
};

export const REBUILDING = {
  /** The most laws that are taken out at once. */
  laws: 6,
  /** The large rebuild takes out every law that mends less than this share of the words that it changes. */
  rough: 2 / 3,
  /** How often each small one is tried, as it is drawn at random. */
  rounds: 3,
  /** How many goals one may draft for. */
  budget: 40,
  perStep: 6,
  /** One that ends fewer bits than this above the best is followed. */
  margin: 5,
};

/** How many goals are drafted for in refitting a model's edits, by the number of laws that they bring. */
export const REFITTING = { least: 40, perLaw: 12, most: 600 };

/** Layers of loans. */
export const STRATA = {
  /** Fewer places or words than this may be an accident. */
  recurring: 3,
  /** Of the latent class analysis. */
  rounds: 30,
  /** The first laws are learned without this share of the words, whose kind is least sure. */
  unsure: 0.5,
  /** How many goals each revision of the laws may draft for. */
  budget: 200,
};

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
  form: { "": { "0 to 1": 0.5, "2 to 1": 1 } },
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
  /** Each segment in which a form departs from its underlying form. Without it, rules would only serve to shorten stems. */
  departure: 0.75,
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

/** How roots, copies and endings are told from chance. */
export const MORPHOLOGY = {
  /** In about how many places of a word a given stretch could stand. */
  places: 2,
  /** A stretch is a root if chance would put it into its words less often than this. */
  sharedByChance: 0.005,
  /** A copy of so many sounds is no accident. */
  longCopy: 4,
  fewestEndings: 4,
  /** What a greater share of the words in some environment have is the work of a law. */
  mostWithEnding: 0.8,
  /** In a family, a lone sound that no law gives has to beat chance in only this share of the words. */
  loneConsonant: 1 / Math.E,
  loneVowel: 0.1,
};

/** The comparative method. Costs are in bits. */
export const FAMILY = {
  /** To say that there is one more change on a branch, beside what the prior asks for it, and one more gain of a sound. */
  change: 4,
  gain: 6,
  /** A change of stress alone, or of a cover symbol to the sound that it is named for. */
  sameSound: 6,
  /** Each place of a change pays this share of what the change costs more than its reverse, and of a gained consonant the second. */
  uphill: 0.5,
  uphillGain: 0.15,
  /** A place that departs from its law pays the first times the surprise of an irregular correspondence, less the second. */
  irregular: 1,
  tolerance: 2,
  /** An outcome with this share of the places, beside a commoner one and with no environment, pays for the split. */
  recurrent: 0.25,
  split: 10,
  /** One test of an environment. */
  condition: 8,
  /** One more sound for a law that the branch has already. */
  member: 4,

  /**
   * The less regular a family is, the more a majority counts. Times its share of irregular correspondences, a place of a
   * protoform pays the first if all daughters have another sound there, and the second if all have none.
   */
  dissent: 8,
  minority: 25,
  /** In a regular family, the majority still decides between two directions that are about as common. */
  leastDissent: 0.5,
  /** Each place of a proto-sound pays the first, and its first place the second, times how unusual the sound is. */
  rarity: 0.9,
  novelty: 3,
  /** How much more unusual a cover symbol is than the sound that it is named for. */
  cover: 2,
  /** How many sightings weigh as much as the ancestor's syllable shapes, after any one sound. */
  sequence: 20,
  /** How likely a sound is to be of the kind that its place in the word calls for. */
  ofItsKind: 0.7,
  /** What a protoform pays for beginning with a vowel. Many languages have no such word, so a gap there is no sign of a gain. */
  noOnset: 1,

  /** The weight of the words that languages have lost together, in the cost and in their nearness. */
  vocabulary: 0.4,
  lexical: 1,
  /** The weight of two groups' nearness, beside the changes that they share, in the choice of which to join. */
  nearness: 0.2,
  /** A change in less than this share of the places is revised only word by word, so that time grows as the list does. */
  rareChange: 0.001,
  /** What another tree must save to be taken. One that moves the root is looked at again within this share of the cost. */
  interchange: 5,
  nearMiss: 0.005,
  /** What a subgroup must save to be drawn, and in a sample to be supported. The second is about one common change. */
  subgroup: 2,
  support: 10,
  /** A direction rests on the prior alone if without it the other reading costs less than this more. */
  undecided: 4,
  /** A word can be told for a loan only by correspondences that hold in this share of their places. */
  regular: 0.7,

  /** Forms are no cognates of the rest of their row if their mean log odds against it are below this. */
  stranger: -2,
  /** Words of one meaning are cognate if their mean log odds are above this. */
  cognate: 0,
  /** Correspondences are learned from those above this, or one as unlike as t : ts would never be seen. */
  maybeCognate: -1,
  /** Words whose log odds are further from 0 than this are not reconstructed to judge them. */
  beyondDoubt: 5,
  /** What each bit that the sound changes save adds to those log odds, and the bits that one meaning is worth. */
  byLaws: 0.3,
  sameMeaning: 18,
};

/** The log odds that a proto-sound is wrong, fitted to eight real families and eighteen invented ones. */
export const CONFIDENCE = {
  base: -2,
  /** Times the log of the family's share of irregular correspondences, and times its share of changed sounds. */
  noise: 0.85,
  changed: 4.49,
  /** Times the model's belief in other sounds there, and times the share of the daughters that are irregular there. */
  rivals: 3.49,
  irregular: 3.75,
  /** Times the chance of the nearest other reading of the correspondence, whose log odds fall by 1 in `margin` bits. */
  otherReading: 2.61,
  margin: 20,
  /** The most that a sound has where its direction rests on the prior alone. */
  open: 0.8,
  /** A form that follows the user's protoforms has the predictor's chance, to this power. */
  following: 1.6,
};

/** The learner that predicts one language's sounds from its sisters'. */
export const PREDICTION = {
  epochs: 8,
  rate: 0.15,
  decay: 0.02,
  dropout: 0.2,
  beam: 12,
  /** The odds by which it must prefer another sound, to overrule the laws. */
  lawful: 20,
  /** Both learn from the same words, so their joint chances are taken to this power. */
  overlap: 0.65,
};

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
