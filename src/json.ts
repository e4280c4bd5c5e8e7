/** What survives a checkpoint, a trace and a job queue unchanged. */
export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** The JSON object that some text is, if it is one. */
export function objectIn(text: string): Record<string, unknown> | undefined {
  try {
    const json = JSON.parse(text);
    return json?.constructor === Object ? json : undefined;
  } catch {
    return undefined;
  }
}
