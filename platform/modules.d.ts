// Imports that the bundler resolves: see scripts/build.mjs and scripts/for-browser.mjs.

/** The text of a file. */
declare module "*?raw" {
  const text: string;
  export default text;
}

/** A file as a data: address. */
declare module "*?inline" {
  const address: string;
  export default address;
}

/** A module and all that it imports, as the text of one script. */
declare module "*?worker" {
  const source: string;
  export default source;
}

declare module "@jitl/quickjs-wasmfile-release-sync/wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
