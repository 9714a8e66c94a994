import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";
import { InputError, parseInput } from "@/lib/input-error";
import { type Bench, type BenchInput, benchSchema } from "./bench";

const CHECKSUM_BYTES = 4;

/** The fragment of an address, with its "#". A fragment never reaches the server, which limits an address's length. */
export function fragmentOf(bench: BenchInput): string {
  const base64 = btoa(strFromU8(zlibSync(strToU8(JSON.stringify(bench))), true));
  // Mail and chat programs take a final "-" or "_" for punctuation, so it ends in a letter.
  return `#${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}z`;
}

/** For a link from another page. */
export function workbenchHref(bench: BenchInput): string {
  return `/admin/workbench${fragmentOf(bench)}`;
}

const checksum = (packed: Uint8Array): string => packed.slice(-CHECKSUM_BYTES).join();

function unpack(fragment: string): unknown {
  try {
    const packed = strToU8(atob(fragment.slice(1, -1).replaceAll("-", "+").replaceAll("_", "/")), true);
    const bytes = unzlibSync(packed);
    // fflate does not check this, and one wrong character could otherwise change a number unnoticed.
    return checksum(zlibSync(bytes)) === checksum(packed) ? JSON.parse(strFromU8(bytes)) : undefined;
  } catch {
    return undefined;
  }
}

export function readFragment(fragment: string): Bench {
  const value = unpack(fragment);
  if (value === undefined)
    throw new InputError("This address is damaged: it was probably cut short when it was copied.");
  return parseInput(benchSchema, value, "This address holds settings that this release of Ghostlap does not accept");
}
