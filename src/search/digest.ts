import { createHash } from "node:crypto";

/** A short name for a long text, the same in every process. */
export const digest = (text: string): string => createHash("md5").update(text).digest("base64").slice(0, 12);
