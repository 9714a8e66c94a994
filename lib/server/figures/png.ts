import { crc32, deflateSync } from "node:zlib";

// Skia's own encoder takes several times as long, and cannot state the resolution that gives a picture its printed size.

const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
const EIGHT_BIT_RGB = [8, 2, 0, 0, 0];
const METRES_PER_INCH = 0.0254;
const LEVEL = 3;

function numbers(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [at, value] of values.entries()) bytes.writeUInt32BE(value, 4 * at);
  return bytes;
}

function chunk(type: string, ...data: Uint8Array[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...data]);
  return Buffer.concat([numbers(body.length - type.length), body, numbers(crc32(body))]);
}

/** A row begins with 0, for no filter. Each pixel is copied whole, and the next is written over its alpha. */
function copyRow(pixels: DataView, from: number, rows: DataView, to: number, width: number): void {
  rows.setUint8(to, 0);
  for (let column = 0; column < width; column++)
    rows.setUint32(to + 1 + 3 * column, pixels.getUint32(from + 4 * column, true), true);
}

/** The pixels are opaque, and publishers refuse an alpha channel, so it is dropped. */
export function encodePng(rgba: Uint8Array, width: number, height: number, dotsPerInch: number): Buffer {
  const size = height * (1 + 3 * width);
  const rows = new DataView(new ArrayBuffer(size + 1));
  const pixels = new DataView(rgba.buffer, rgba.byteOffset);
  for (let row = 0; row < height; row++) copyRow(pixels, 4 * width * row, rows, (1 + 3 * width) * row, width);
  const perMetre = Math.round(dotsPerInch / METRES_PER_INCH);
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", numbers(width, height), Uint8Array.from(EIGHT_BIT_RGB)),
    chunk("pHYs", numbers(perMetre, perMetre), Uint8Array.of(1)),
    chunk("IDAT", deflateSync(new Uint8Array(rows.buffer, 0, size), { level: LEVEL })),
    chunk("IEND"),
  ]);
}
