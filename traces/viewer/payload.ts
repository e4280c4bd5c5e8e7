import type { Trace } from "../reading/trace.ts";

/** What a page holds of its trace: as JSON, gzipped, in base64. */
export type Payload = Pick<Trace, "name" | "events" | "cutOff">;

export function unpack<Content = Payload>(base64: string): Promise<Content> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
