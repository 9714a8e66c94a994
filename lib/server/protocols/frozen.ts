import stringify from "safe-stable-stringify";
import type { Protocol } from "@/lib/protocol/schema";
import { frozenWords } from "@/lib/protocol/words";
import { sha256 } from "../secrets";

/** As a version stores it. */
export function asFrozen(protocol: Protocol): object {
  return { ...protocol, words: frozenWords(protocol.words) };
}

export function hashOf(protocol: Protocol): string {
  return sha256(stringify(asFrozen(protocol)));
}
