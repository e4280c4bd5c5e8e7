// An invented language whose learned words missed its first two laws.

export const LAYERED_LAWS = `p > b / V _ V
i > e
@stratum learned
@adapt u > o / _ #
k > h / # _
s > ʃ
`;

/** A protoform, its reflex, and perhaps its stratum. The last five are learned. */
export const LAYERED_WORDS = `lupa luba, kapa haba, sipu ʃebu, tina tena, mipa meba, kilu helu, sapun ʃabun, kana hana,
  kapitu hapito, sipan ʃipan, kupula hupula, tisu tiʃo, sopa ʃopa`;

export const rowsOf = (words: string) =>
  words.split(/,\s*/).map((row) => {
    const [protoform, reflex, stratum] = row.split(" ");
    return { protoform: protoform!, reflex: reflex!, stratum };
  });

export const tableOf = (words: string): string =>
  [["protoform", "reflex", "stratum"], ...rowsOf(words).map(Object.values)]
    .map((cells) => `${cells.join("\t")}\n`)
    .join("");
