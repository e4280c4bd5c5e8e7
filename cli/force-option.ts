import { Option } from "commander";

/** Goes with every option that names a file to write. */
export const forceOption = () =>
  new Option("--force", "replace a file that this command did not write, or that was edited since");
