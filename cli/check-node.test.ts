import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { isSupportedNode } from "../bin/check-node.js";

const enginesOf = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8")).engines.node;

test("the releases of Node that are accepted are Prisma's", () => {
  expect([enginesOf("."), enginesOf("node_modules/prisma")]).toEqual(Array(2).fill("^20.19 || ^22.12 || >=24.0"));
  const versions = ["18.20.8", "20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "23.11.1", "24.0.0", "26.1.0"];
  expect(versions.filter(isSupportedNode)).toEqual(["20.19.0", "22.12.0", "24.0.0", "26.1.0"]);
});

test.each(["scripts/start.js", "bin/ghostlap.js serve"])("%s refuses another before it does anything", (command) => {
  const older = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "22.11.0" })';
  const options = { encoding: "utf8", timeout: 60_000 } as const;
  expect(spawnSync(process.execPath, ["--import", older, ...command.split(" ")], options)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^ghostlap: this is Node 22\.11\.0, .*22\.12.*\n$/),
  });
});
