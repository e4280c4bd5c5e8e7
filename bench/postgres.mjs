// A Postgres server of one's own, in a temporary folder and on a free port of this machine, for tests and benchmarks.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const DEBIAN = "/usr/lib/postgresql";

/** The folder with the server's programs, if they are installed. Debian keeps them off the PATH. */
export const POSTGRES = [
  ...process.env.PATH.split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : []),
].find((folder) => existsSync(join(folder, "pg_ctl")));

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function startPostgres(password) {
  if (!POSTGRES) throw new Error("Postgres is not installed.");
  const folder = mkdtempSync(join(tmpdir(), "verner-postgres-"));
  // Postgres refuses to run as root.
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  const owner = process.getuid() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
  writeFileSync(join(folder, "password"), password);
  if (owner) for (const path of [folder, join(folder, "password")]) chownSync(path, owner.uid, owner.gid);
  const run = (program, ...args) =>
    execFileSync(join(POSTGRES, program), ["-D", "data", ...args], { ...owner, cwd: folder, stdio: "pipe" });

  run(
    "initdb",
    "-U",
    "verner",
    "-A",
    "scram-sha-256",
    "--pwfile",
    "password",
    "-E",
    "UTF8",
    "--no-locale",
    "-N",
  );
  const port = await freePort();
  const start = () => run("pg_ctl", "start", "-l", "log", "-o", `-p ${port} -h 127.0.0.1 -k ${folder}`);
  /** With no shutdown checkpoint, as in a power cut. */
  const crash = () => run("pg_ctl", "stop", "-m", "immediate");
  start();
  return {
    urlOf: (database) => `postgres://verner:${encodeURIComponent(password)}@127.0.0.1:${port}/${database}`,
    pid: () => Number.parseInt(readFileSync(join(folder, "data", "postmaster.pid"), "utf8"), 10),
    start,
    crash,
    remove() {
      try {
        crash();
      } finally {
        rmSync(folder, { recursive: true, force: true });
      }
    },
  };
}
