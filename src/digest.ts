import murmur from "imurmurhash";

/** A short name for a long text, the same in every process. Two seeds make 64 bits. */
export const digest = (text: string): string =>
  [1, 2].map((seed) => murmur(text, seed).result().toString(36)).join(".");
