import { readFileSync } from "node:fs";
import stringify from "safe-stable-stringify";
import { expect, test } from "vitest";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { hashOf } from "../protocols/frozen";
import { sha256 } from "../secrets";

const { protocol: stored } = JSON.parse(readFileSync("tests/fixtures/0002_simulated_fill.json", "utf8"));

test("a protocol that an earlier release froze keeps its hash, until an added phrase is replaced", () => {
  const protocol = protocolSchema.parse(stored);
  expect(hashOf(protocol)).toBe(sha256(stringify(stored)));
  expect(hashOf({ ...protocol, words: { ...protocol.words, idTitle: "Deine Kennung fehlt" } })).not.toBe(
    hashOf(protocol),
  );
});
