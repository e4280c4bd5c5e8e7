import { expect, test } from "vitest";
import { openLexicon } from "../../../host/word-files.ts";
import { familyTableIn } from "../../../src/problems/family/read.ts";
import { descended, PROTOFORMS, tableOf } from "./invented.ts";

/** Model-compiled: a meaning, its English word and its German word. */
const WORDS = `all ɔːl alə, ash æʃ aʃə, belly bɛli baux, big bɪɡ ɡroːs, bird bɜːd foːɡəl, bite bait baisən,
  black blæk ʃvart͡s, blood blʌd bluːt, bone boun knɔxən, breast brɛst brʊst, burn bɜːn brɛnən,
  cloud klaud vɔlkə, cold kould kalt, come kʌm kɔmən, die dai ʃtɛrbən, dog dɔɡ hʊnt,
  drink drɪŋk trɪŋkən, dry drai trɔkən, ear iːr oːr, earth ɜːθ eːrdə, eat iːt ɛsən, egg ɛɡ ai,
  eye ai auɡə, feather fɛðər feːdər, fire faiər fɔyər, fish fɪʃ fɪʃ, fly flai fliːɡən, foot fʊt fuːs,
  full fʊl fɔl, give ɡɪv ɡeːbən, good ɡʊd ɡuːt, green ɡriːn ɡryːn, hair hɛːr haːr, hand hænd hant,
  head hɛd kɔp͡f, hear hiːr høːrən, heart hɑːrt hɛrt͡s, horn hɔːrn hɔrn, kill kɪl tøːtən,
  knee niː kniː, know nou vɪsən, leaf liːf blat, liver lɪvər leːbər, long lɔŋ laŋ, louse laus laus,
  man mæn man, meat miːt flaiʃ, moon muːn moːnt, mountain mauntən bɛrk, mouth mauθ mʊnt,
  name neim naːmə, neck nɛk hals, new njuː nɔy, night nait naxt, nose nouz naːzə, one wʌn ains,
  path pɑːθ p͡faːt, rain rein reːɡən, red rɛd roːt, root ruːt vʊrt͡səl, salt sɔːlt zalt͡s,
  sand sænd zant, say sei zaːɡən, see siː zeːən, sit sɪt zɪt͡sən, skin skɪn haut, sleep sliːp ʃlaːfən,
  small smɔːl klain, smoke smouk raux, stand stænd ʃteːən, star stɑːr ʃtɛrn, stone stoun ʃtain,
  sun sʌn zɔnə, swim swɪm ʃvɪmən, tail teil ʃvant͡s, tame teim t͡saːm, ten tɛn t͡seːn, thick θɪk dɪk,
  thin θɪn dʏn, thorn θɔːrn dɔrn, three θriː drai, toe tou t͡seːə, tongue tʌŋ t͡sʊŋə,
  tooth tuːθ t͡saːn, tree triː baum, twig twɪɡ t͡svaik, two tuː t͡svai, walk wɔːk ɡeːən,
  warm wɔːrm varm, water wɔːtər vasər, white wait vais, woman wʊmən frau, yellow jɛlou ɡɛlp`
  .split(/,\s+/)
  .map((entry) => entry.split(" "));

const read = async (columns: Record<string, string[]>, options = {}) =>
  familyTableIn(await openLexicon(tableOf(columns), {}, "languages"), options).table;

test("words of one meaning are joined by the laws that the other words show", async () => {
  const [Gloss, English, German] = [0, 1, 2].map((at) => WORDS.map((row) => row[at]!));
  const { sets } = await read({ Gloss: Gloss!, English: English!, German: German! }, { byMeaning: true });
  const areCognate = (meaning: string) => sets.filter(({ gloss }) => gloss === meaning).length === 1;
  expect(["tooth", "eat", "earth", "burn"].filter((meaning) => !areCognate(meaning))).toEqual([]);
  expect(["dog", "tail", "black", "neck", "woman", "cloud"].filter(areCognate)).toEqual([]);
});

test("languages that share too few rows with the others to be tested are not left out as unrelated", async () => {
  const columns = Object.entries(
    descended({ Ash: ["p > f"], Birch: ["s > h"], Cedar: ["r > l"], Deal: ["e > i"] }),
  ).map(([name, words], at) => [
    name,
    words.map((word, row) => (row < 5 || row < PROTOFORMS.length / 2 === at < 2 ? word : "")),
  ]);
  expect((await read(Object.fromEntries(columns))).daughters).toHaveLength(4);
});
