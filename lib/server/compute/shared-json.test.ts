import { serialize } from "node:v8";
import { expect, test } from "vitest";
import { inSharedMemory, withoutStandIns, withSharedJson, withStandIns } from "./shared-json";

const large = { rows: Array.from({ length: 1000 }, (_, index) => ({ index, text: "é😀" })) };
const json = inSharedMemory(Buffer.from(JSON.stringify(large)));
const protocol = withSharedJson(structuredClone(large), json);

test("a kept object reaches a thread equal, without being copied, and is parsed there once", () => {
  const input = { versions: [{ number: 1, protocol }], byRule: new Map([["a", "b"]]), page: "12345", none: null };
  const { sent, bytes } = withStandIns(input);
  expect(bytes).toBe(json.length + 5);
  expect(sent.versions[0].protocol).not.toHaveProperty("rows");
  const received = withoutStandIns(structuredClone(sent));
  expect(received).toEqual(input);
  expect(withoutStandIns(structuredClone(withStandIns(protocol).sent))).toBe(received.versions[0].protocol);
});

test("a changed copy of it is sent as it is", () => {
  const changed = { ...protocol, rows: [] };
  expect(serialize(withStandIns({ changed }).sent)).toEqual(serialize({ changed }));
});
