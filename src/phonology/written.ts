import { MORPHEME_BOUNDARY } from "./word.ts";

/** A spaced form as it is written in running text, where a morpheme boundary is a hyphen. */
export const written = (form: string) => form.replaceAll(MORPHEME_BOUNDARY, "-").replaceAll(" ", "") || "∅";
