// Makes a checkout ready to run: installs the dependencies when they are missing or stale, and builds.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const installed = modified("node_modules/.package-lock.json") >= modified("package-lock.json");

// `npm ci` builds through the `prepare` script.
execSync(installed ? "npm run --silent build" : "npm ci --include=dev", { stdio: "inherit" });
