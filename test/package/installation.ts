import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { scratch } from "../cli/verner.ts";

export const ROOT = join(import.meta.dirname, "..", "..");

const LOCAL = /^(node_modules|dist|runs|\.git)(\/|$)/;

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** Packing builds anew, which must not disturb the dist/ that other tests are running. */
function copyOfCheckout() {
  const copy = scratch();
  cpSync(ROOT, copy, { recursive: true, filter: (path) => !LOCAL.test(path.slice(ROOT.length + 1)) });
  return copy;
}

function tarball() {
  const copy = copyOfCheckout();
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
  return join(copy, run(copy, "npm", "pack", "--silent").trim().split("\n").at(-1)!);
}

function gitUrl() {
  const copy = copyOfCheckout();
  run(copy, "git", "init");
  run(copy, "git", "add", ".");
  run(copy, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Copy");
  return `git+${pathToFileURL(copy)}`;
}

function emptyProject() {
  const project = scratch();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  return project;
}

function installed(source: string) {
  const project = emptyProject();
  run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source);
  return project;
}

/** What npm would install, but with no registry: the tarball's files, and links to its declared dependencies. */
function unpacked() {
  const project = emptyProject();
  const modules = join(project, "node_modules");
  const home = join(modules, "verner");
  mkdirSync(home, { recursive: true });
  run(home, "tar", "--extract", "--gzip", "--strip-components=1", "--file", tarball());
  const { bin, dependencies } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  const links = Object.keys(dependencies).map((name) => [
    join(ROOT, "node_modules", name),
    join(modules, name),
  ]);
  for (const [target, link] of [...links, [join(home, bin.verner), join(modules, ".bin", "verner")]]) {
    mkdirSync(dirname(link!), { recursive: true });
    symlinkSync(target!, link!);
  }
  return project;
}

/** Each makes a new project that has Verner. Those that need a registry run in CI only. */
export const INSTALLATIONS = {
  tarball: () => (process.env.CI ? installed(tarball()) : unpacked()),
  git: () => installed(gitUrl()),
};
