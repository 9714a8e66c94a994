import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { AT_REST } from "../../lib/replication/state";
import { GHOSTLAP } from "./server";
import { shortProtocol, shortRecipe } from "./studies";

export const SMOOTHER = resolve("examples/plugin/my-smoother.js");

export const hashOfFile = (path) => createHash("sha256").update(readFileSync(path)).digest("hex");

/** A folder for a user's files, with a space in its name. */
export function userFolder() {
  const path = mkdtempSync(join(tmpdir(), "ghostlap plug-ins "));
  const write = (name, content) => {
    writeFileSync(join(path, name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
    return join(path, name);
  };
  return { path, write };
}

export function ghostlap(...args) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((done) => {
    execFile(process.execPath, [GHOSTLAP, ...args], (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** A module that runs `fault` at half a second. */
export const faultyModule = (kind, fault) => `export default {
  kind: "${kind}",
  create: () => ({ receive() {}, step(time) {
    if (time >= 0.5) { ${fault} }
    return { x: time, y: 0, heading: 0 };
  } }),
};`;

/** The same as a program for Node. */
export const faultyProgram = (fault) => `const { writeSync, writeFileSync } = require("node:fs");
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [command, time] = line.split(" ");
  if (command === "describe") writeSync(1, '{"memoryless": true}\\r\\n');
  if (command !== "step") return;
  if (Number(time) >= 0.5) { ${fault} }
  writeSync(1, time + " 0 0\\r\\n");
});`;

export const programFlag = (kind, script) => ["--program", `${kind}="${process.execPath}" "${script}"`];

export const recipeFor = (receiver) => ({ ...shortRecipe(2), receiver });

/** One condition for the receiver, beside the usual built-in ones. */
export function protocolFor(receiver) {
  const protocol = shortProtocol({}, [1]);
  return { ...protocol, conditions: [...protocol.conditions, { name: "mine", clips: [recipeFor(receiver)] }] };
}

export const ONE_STEP = {
  settings: {},
  stepSeconds: 0.02,
  steps: [{ time: 0, arrivals: [{ sentAt: 0, arrivedAt: 0, state: AT_REST }] }],
};
