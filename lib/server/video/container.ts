import { type Extent, readExtent } from "../files/scratch";

// A demuxer reads what it can of a broken file, in silence. So the container's own lengths are checked first.

export type ContainerFault = "unknown" | "cut-short" | "damaged";

/** Far more than the longest video has. */
const MOST_ELEMENTS = 1_000_000;
const LONGEST_HEADER = 16;

function headerAt({ descriptor, start, length }: Extent, at: number): Buffer {
  return Buffer.from(readExtent({ descriptor, start: start + at, length: Math.min(LONGEST_HEADER, length - at) }));
}

function faultOfMp4(file: Extent): ContainerFault | null {
  const seen = new Set<string>();
  let last = "";
  for (let at = 0, count = 0; at < file.length; count++) {
    const header = headerAt(file, at);
    const type = header.toString("latin1", 4, 8);
    if (!/^[ -~]{4}$/.test(type)) {
      // Some recorders add data of their own after a whole file.
      if (seen.has("moov") && seen.has("mdat") && !seen.has("moof")) return null;
      return header.length < 8 ? "cut-short" : "damaged";
    }
    const stated = header.readUInt32BE(0);
    if (stated === 1 && header.length < LONGEST_HEADER) return "cut-short";
    const length = stated === 1 ? Number(header.readBigUInt64BE(8)) : stated || file.length - at;
    if (length < 8 || count > MOST_ELEMENTS) return "damaged";
    at += length;
    if (at > file.length) return "cut-short";
    seen.add(type);
    last = type;
  }
  return seen.has("moov") && seen.has("mdat") && last !== "moof" ? null : "cut-short";
}

const EBML = "1a45dfa3";
const SEGMENT = "18538067";
const CLUSTER = "1f43b675";

/** Of an EBML number, from its first byte. It is 9 for a byte that begins none. */
const widthOf = (first = 0xff): number => Math.clz32(first) - 23;

function faultOfWebm(file: Extent): ContainerFault | null {
  let segmentEnd: number | null = null;
  for (let at = 0, count = 0; at < (segmentEnd ?? file.length); count++) {
    const header = headerAt(file, at);
    const idWidth = widthOf(header[0]);
    const sizeWidth = widthOf(header[idWidth]);
    if (idWidth > 4 || sizeWidth > 8 || count > MOST_ELEMENTS) return "damaged";
    if (idWidth + sizeWidth > header.length) return "cut-short";
    const id = header.toString("hex", 0, idWidth);
    const marker = 2n ** BigInt(7 * sizeWidth);
    const size = BigInt(`0x${header.toString("hex", idWidth, idWidth + sizeWidth)}`) - marker;
    const content = at + idWidth + sizeWidth;
    // A live recording does not say how long its segment and its clusters are.
    const end = size === marker - 1n ? null : content + Number(size);
    if (end !== null && end > file.length) return segmentEnd === null ? "cut-short" : "damaged";
    if (id === SEGMENT) segmentEnd = end;
    if (id === SEGMENT || id === CLUSTER) at = content;
    else if (end === null) return "damaged";
    else at = end;
  }
  return null;
}

export function isWebm(file: Extent): boolean {
  return headerAt(file, 0).toString("hex", 0, 4) === EBML;
}

export function faultOfContainer(file: Extent): ContainerFault | null {
  if (isWebm(file)) return faultOfWebm(file);
  return /^(ftyp|moov|mdat|free|wide)$/.test(headerAt(file, 0).toString("latin1", 4, 8)) ? faultOfMp4(file) : "unknown";
}
