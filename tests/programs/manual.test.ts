import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "vitest";
import { client } from "../support/client";
import { userFolder } from "../support/plugins";
import { GHOSTLAP, startServer } from "../support/server";

// Runs the `sh` blocks of the manual's three worked examples. A command must exit with 0, unless its comment says
// "exits with N". Each line of a `text` block, but for "…", must be among what the block before it printed.

const OWNER = { name: "Owner", email: "owner@example.org", password: "a long enough password" };

/** What each page tells the reader that they now have. */
const FILES_MADE = {
  researcher: ["tables/equivalence.tex", "figures/simulated-ratings-distribution-one-column.pdf"],
  engineer: ["check.html"],
  operator: ["ghostlap-data", "ghostlap-data-old", "restored"],
};

function blocksOf(page) {
  const blocks = readFileSync(`docs/${page}.md`, "utf8").matchAll(/^```(\w+)\n(.*?)\n```$/gms);
  return [...blocks].map(([, language, text]) => ({ language, lines: text.split(/(?<!\\)\n/) }));
}

function folderWithPackage() {
  const { path } = userFolder();
  mkdirSync(join(path, "node_modules"));
  symlinkSync(resolve("."), join(path, "node_modules/ghostlap"));
  return path;
}

function run(command, cwd) {
  // The real npx would ask the registry for a package that it did not find.
  const script = `npx() { [ "$1" = ghostlap ] && shift && "$NODE" "$GHOSTLAP" "$@"; }\n${command}`;
  const env = { ...process.env, NODE: process.execPath, GHOSTLAP, DATABASE_URL: "" };
  return new Promise<{ code: unknown; printed: string }>((done) => {
    execFile("bash", ["-c", script], { cwd, env }, (error, stdout, stderr) =>
      done({ code: error ? error.code : 0, printed: stdout + stderr }),
    );
  });
}

/** On a free port, and with the account that the reader makes in a browser. */
async function serve(folder, onTestFinished) {
  const server = await startServer({ store: { folder: join(folder, "ghostlap-data"), databaseUrl: "" } });
  onTestFinished(() => server.stop());
  await client(server.url).post(`/account-links/${server.setupUrl.split("/").pop()}`, OWNER);
  return server;
}

test.concurrent.for(Object.keys(FILES_MADE))(
  "the commands in docs/%s.md do what it says",
  async (page, { expect, onTestFinished }) => {
    const folder = folderWithPackage();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    let printed = "";
    let server: Awaited<ReturnType<typeof serve>>;
    for (const { language, lines } of blocksOf(page)) {
      if (language === "text") for (const line of lines) if (line !== "…") expect(printed).toContain(line);
      if (language !== "sh") continue;
      printed = "";
      for (const command of lines) {
        // The page has the reader stop the service before this.
        if (command.startsWith("mv ghostlap-data")) await server.stop();
        if (command === "npx ghostlap serve") server = await serve(folder, onTestFinished);
        else {
          const result = await run(command, folder);
          expect(result.code, `${command}\n${result.printed}`).toBe(
            Number(/# exits with (\d)/.exec(command)?.[1] ?? 0),
          );
          printed += result.printed;
        }
      }
    }
    expect(FILES_MADE[page].filter((file) => !existsSync(join(folder, file)))).toEqual([]);
  },
);
