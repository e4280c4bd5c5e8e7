/** A fault in what the user gave, with a message that names the cause. The command line exits 2 on it. */
export class InputError extends Error {
  override readonly name = "InputError";
}
