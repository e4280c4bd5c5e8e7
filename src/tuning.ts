// Every number that was chosen by measuring. docs/benchmarks.md says how.

/** The code for what the laws leave unexplained. */
export const CHANNEL = {
  /** Each sound counts as having been seen unchanged this often. */
  unchanged: 3,
  /** Bits for each place by which a change outnumbers the unchanged sound, so that it cannot pass for sporadic. */
  majority: 3,
  /** A change that recurs is more often a law than a run of accidents. Up to this many bits are added to it. */
  recurrence: 20,
  /** About how many places it takes for half of them. */
  recurrenceAt: 4,
  /** Bits for each place of any change, however common it is. */
  fault: 0.7,
  /** The share of changes that take no account of phonetic distance. */
  far: 0.05,
  /** Many lists are wholly regular, so the first kinds of exception cost up to this many bits more than later ones. */
  regularity: 4,
  /** How fast a change grows less likely with the phonetic distance that it covers. */
  steepness: 12,
  /** A pair is set aside if it is less likely than this to be inherited. */
  doubt: 0.1,
};

/** The weights of the parts of a law, in bits. `PriceList` turns them into probabilities that sum to at most 1. */
export const LAW = {
  /** By the number of segments in the target: none, one, two, and each further one. */
  target: [3, 0.4, 3.3, 3],
  /** The first place on a side of the environment, and each further one. */
  place: 1.3,
  furtherPlace: 2.3,
  /** Each member of a set after the first. */
  member: 2.5,
  /** A test of the target's own syllable, and what that of a neighbour adds. */
  syllable: 3.5,
  otherSyllable: 2,
  /** Onset or coda. It is a little dearer than a vowel beside the sound, which is the plainer way to say the same. */
  role: 5,
  exception: 3.5,
  /** Taken off where a neighbour accounts for the change. */
  motive: 2,
};

/** How laws are drafted. Drafts are then scored exactly, so these change what is found, and not what it costs. */
export const DRAFTING = {
  /** The bits that a site loses if the law makes it wrong, where the law is to be strict and where it is not. */
  strictLoss: 7,
  lenientLoss: 2,
  /** The share of that loss for a site that is wrong with the law and without it. */
  astray: 0.4,
  /** An output whose alignment is this many bits less likely is worse, even with fewer faults. */
  strain: 1.2,
  /** A law that saves more bits than this is held to be plainer. */
  plainFrom: 40,
  /** The same, for a law that is being revised. */
  revisedPlainFrom: 300,
  /** A sound on which a law saves this many bits can have a law of its own. */
  standsAlone: 40,
  /** The most members of a set that is no class. */
  mostListed: 3,
  /** A strict law mends this many words for each that goes against it. */
  strictOdds: 3,
  /** Laws with many exceptions hide the true ones, so such a goal waits with this share of its promise. */
  lenientShare: 0.1,
  /** How many positions are tried for a new law, beside the end of the cascade. */
  positions: 2,
  /** Past about this many sites, words are sampled. */
  sites: 800,
  /** The learner's time goes by the number of classes, and the dearest are seldom the true ones. */
  classes: 160,
};

/** What a living rule pays, in bits, on top of the price of a sound law. */
export const SURCHARGE = {
  /** Each member of a list after the first, but for the edge of the word. */
  listing: 10,
  /** A place that any segment may fill. */
  filler: 3,
  boundary: 3,
  /** A class as the target, which claims more than a table of a few rows can show. */
  classTarget: 1,
  /** Taken off every rule, since one that alternations show is expected to exist. */
  rule: -3,
  /** Each feature of a change after the first. */
  furtherChange: 3,
  /** Each place of an environment after the second. */
  furtherPlace: 2,
  /** Two sounds that fuse into a third. */
  fusion: 5,
  /** Taken off where a doubled sound is shortened. */
  degemination: -3,
  insertion: 0,
  /** A new consonant other than a glide or a glottal. */
  insertedConsonant: 6,
  /** Tone or stress that depends on the quality of a sound. */
  crossTier: 4,
  /** Taken off where a sound comes to agree with a neighbour, or loses a tone or stress that clashes with one. */
  assimilation: -1,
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
  strong: 0.9,
  fair: 2 / 3,
  /** A rival condition is named if it costs no more than this many bits above the law's own. */
  rivalBits: 2,
  /** A neighbour is named for an unexplained change if luck would give any such change one less often than this. */
  byChance: 0.01,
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

/** How much search a word list gets by default. `Effort` explains the fields that it shares. */
export const EFFORT = {
  /** A step's time goes by the number of words, so the steps are this over that number, within bounds. */
  wordSteps: 120_000,
  leastSteps: 90,
  mostSteps: 600,
  goalsPerStep: 24,
  forgetsAfter: 0.04,
  patience: 4,
  /** One more step of patience for each so many times that three laws change the same word. */
  triplesPerStep: 2,
};
