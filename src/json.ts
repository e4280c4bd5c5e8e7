/** What survives a checkpoint, a trace and a job queue unchanged. */
export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };
