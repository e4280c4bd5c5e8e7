import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

/** What a written viewer or workbench opens with. */
export function dataOfPage(path: string) {
  const [, packed] = /<script id="data"[^>]*>([^<]*)/.exec(readFileSync(path, "utf8"))!;
  return JSON.parse(gunzipSync(Buffer.from(packed!, "base64")).toString());
}
