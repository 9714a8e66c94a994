import type { Deflated } from "../compute/deflated";

// PKWARE's APPNOTE.TXT, with its 64-bit forms where a number needs them. Libraries insist on compressing and
// checksumming a file themselves, which would pass gigabytes through the requests' thread.

/** The function is called only when its file's turn comes. */
export type ZipEntry = [path: string, pieces: () => AsyncIterable<Deflated>];

type Field = [bytes: 2 | 4 | 8, value: number];

const SIGNATURES = {
  file: 0x04034b50,
  sizes: 0x08074b50,
  listed: 0x02014b50,
  longEnd: 0x06064b50,
  longEndLocator: 0x07064b50,
  end: 0x06054b50,
};
const VERSIONS = { plain: 20, long: 45 };
const MADE_ON_UNIX = 3 << 8;
const READABLE_FILE = 0o100644 * 2 ** 16;
const SIZES_FOLLOW = 1 << 3;
const NAME_IN_UTF8 = 1 << 11;
const DEFLATE = 8;
const LONG_NUMBERS_TAG = 1;
/** In a field of four bytes, it says that the number stands in a longer one. */
const TOO_LONG = 0xffffffff;
const LAST_BLOCK = Uint8Array.of(3, 0);
const CRC_POLYNOMIAL = 0xedb88320;

function record(...fields: Field[]): Buffer {
  return Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(8);
      field.writeBigUInt64LE(BigInt(value));
      return field.subarray(0, bytes);
    }),
  );
}

/** The product of two polynomials as CRC-32 writes them, whose highest bit is the constant term. */
function product(first: number, second: number): number {
  let result = 0;
  for (let bit = 31, shifted = second; bit >= 0; bit--) {
    if ((first >>> bit) & 1) result ^= shifted;
    shifted = (shifted >>> 1) ^ (shifted & 1 ? CRC_POLYNOMIAL : 0);
  }
  return result;
}

/** The CRC-32 of what came before and this piece together: zlib's crc32_combine, which Node does not offer. */
function joinedChecksum(before: number, { checksum, size }: Deflated): number {
  let shifted = before;
  for (let left = size, power = 1 << (31 - 8); left > 0; left = Math.floor(left / 2), power = product(power, power))
    if (left % 2) shifted = product(power, shifted);
  return (shifted ^ checksum) >>> 0;
}

function timeFields(at: Date): Field[] {
  return [
    [2, (at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1)],
    [2, ((at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate()],
  ];
}

function ending(files: number, start: number, size: number): Buffer {
  const end = record(
    [4, SIGNATURES.end],
    [4, 0],
    [2, files],
    [2, files],
    [4, size],
    [4, Math.min(start, TOO_LONG)],
    [2, 0],
  );
  if (start < TOO_LONG) return end;
  const rest = record(
    [2, MADE_ON_UNIX | VERSIONS.long],
    [2, VERSIONS.long],
    [8, 0],
    [8, files],
    [8, files],
    [8, size],
    [8, start],
  );
  const locator = record([4, SIGNATURES.longEndLocator], [4, 0], [8, start + size], [4, 1]);
  return Buffer.concat([record([4, SIGNATURES.longEnd], [8, rest.length]), rest, locator, end]);
}

/** Of fewer than 65,535 files. A failure breaks the stream, so a short file cannot pass for a whole one. */
export async function* zipStream(entries: readonly ZipEntry[]): AsyncGenerator<Uint8Array> {
  const format: Field[] = [[2, SIZES_FOLLOW | NAME_IN_UTF8], [2, DEFLATE], ...timeFields(new Date())];
  const listing: Buffer[] = [];
  let start = 0;
  for (const [path, pieces] of entries) {
    const name = Buffer.from(path);
    const head = Buffer.concat([
      record([4, SIGNATURES.file], [2, VERSIONS.plain], ...format, [4, 0], [4, 0], [4, 0], [2, name.length], [2, 0]),
      name,
    ]);
    yield head;
    let [checksum, size, packed] = [0, 0, LAST_BLOCK.length];
    for await (const piece of pieces()) {
      checksum = joinedChecksum(checksum, piece);
      size += piece.size;
      packed += piece.bytes.length;
      yield piece.bytes;
    }
    const width = Math.max(size, packed) < TOO_LONG ? 4 : 8;
    const sizes = record([4, SIGNATURES.sizes], [4, checksum], [width, packed], [width, size]);
    yield Buffer.concat([LAST_BLOCK, sizes]);

    const isLong = Math.max(size, packed, start) >= TOO_LONG;
    const short = (value: number): Field => [4, isLong ? TOO_LONG : value];
    const extra = isLong ? record([2, LONG_NUMBERS_TAG], [2, 24], [8, size], [8, packed], [8, start]) : record();
    listing.push(
      record([4, SIGNATURES.listed], [2, MADE_ON_UNIX | VERSIONS.long], [2, isLong ? VERSIONS.long : VERSIONS.plain]),
      record(...format, [4, checksum], short(packed), short(size), [2, name.length], [2, extra.length]),
      record([2, 0], [2, 0], [2, 0], [4, READABLE_FILE], short(start)),
      name,
      extra,
    );
    start += head.length + packed + sizes.length;
  }
  const listed = Buffer.concat(listing);
  yield Buffer.concat([listed, ending(entries.length, start, listed.length)]);
}
