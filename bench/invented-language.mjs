// Languages whose true laws are known, so that a perfect score exists.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";
import { compileCascade, parseRule } from "verner";

const ONSETS = "p t k q b d ɡ m n s x v l r j".split(" ");
const VOWELS = "a a e i o u".split(" ");
const CODAS = "t k d m n s l r".split(" ");

/** Each entry keeps its own order. The entries are dealt at random. */
const CHANGES = [
  ["x > h", "k > x", "q > k"],
  ["r > ʁ", "l > r"],
  ["o > u", "a > o / _ [+nasal]"],
  ["{p, t, k} > {f, θ, x} / V _ V"],
  ["{t, d} > {t͡ʃ, d͡ʒ} / _ i", "i > e / _ #"],
  ["o > ø / _ C* {e, i}", "V > ə / V C* _ #"],
  ["V > [+nasal] / _ [+nasal] {C, #}", "[+nasal] > ∅ / [+nasal] _ {C, #}"],
  ["V > [+long] / _ s C", "s > ∅ / _ C"],
  ["{t, k, d} > ʔ / _ #"],
  ["s > z / V _ V"],
  ["v > b / # _"],
  ["∅ > a / # _ l"],
  ["j > ∅ / _ {e, i}"],
  ["d > r / V _ V"],
  ["ɡ > ŋ / # _"],
  ["e > a / _ r"],
];

/** One reflex in twenty of `seen` is a loan. `unseen` is regular throughout. */
export function inventedLanguage(seed, words, { changes = 7, unseen = 200 } = {}) {
  const generator = mersenne(seed);
  const below = (count) => uniformInt(generator, 0, count - 1);
  const pick = (items) => items[below(items.length)];
  const syllable = () => [pick(ONSETS), pick(VOWELS), ...(below(4) === 0 ? [pick(CODAS)] : [])];
  const word = () => Array.from({ length: 2 + below(2) }, syllable).flat();

  const pool = [...CHANGES];
  const laws = Array.from({ length: changes }, () => pool.splice(below(pool.length), 1)[0]).flat();
  const cascade = compileCascade(laws.map((law) => parseRule(law)));
  const pairs = new Map();
  while (pairs.size < words + unseen) {
    const protoform = word();
    pairs.set(protoform.join(" "), cascade.apply(protoform).join(" "));
  }
  const rows = [...pairs].map(([protoform, reflex]) => ({ protoform, reflex }));
  const seen = rows
    .slice(unseen)
    .map((row) => (below(20) === 0 ? { ...row, reflex: word().join(" ") } : row));
  return { laws, seen, unseen: rows.slice(0, unseen) };
}
