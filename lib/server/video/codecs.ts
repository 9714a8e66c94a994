import type { VideoCodec } from "@/lib/clip/video";

/** What can be told of a codec's frames without decoding them. */
export interface CodecRules {
  name: VideoCodec;
  /** From the codec's parameter string: whether it is 8-bit 4:2:0, which is all that every browser plays. */
  isPlain(parameters: string): boolean;
  /** `description` is the decoder's. */
  isWhole(frame: Uint8Array, description: Uint8Array): boolean;
  /** False for a frame that is only there for others to refer to. */
  isShown(frame: Uint8Array): boolean;
}

const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

/** By mediabunny's names. */
export const CODEC_RULES: Record<string, CodecRules | undefined> = {
  avc: {
    name: "H.264",
    // The Baseline, Main and High profiles.
    isPlain: (parameters) => /^avc[13]\.(42|4d|64)/i.test(parameters),
    isWhole(frame, description) {
      const [units, width] = [asBuffer(frame), ((description[4] ?? 3) & 3) + 1];
      // A browser's recorder gives no description, and begins each unit with a start code instead of its length.
      if (description.length === 0) return /^0000(00)?01/.test(units.toString("hex", 0, 4));
      let at = 0;
      while (at + width <= units.length) at += width + units.readUIntBE(at, width);
      return at === units.length && at > width && units.readUIntBE(0, width) > 0;
    },
    isShown: () => true,
  },
  vp8: {
    name: "VP8",
    isPlain: () => true,
    isWhole(frame) {
      if (frame.length < 3) return frame.length === 0;
      const firstPartition = asBuffer(frame).readUIntLE(0, 3) >> 5;
      return firstPartition > 0 && firstPartition < frame.length;
    },
    isShown: ([tag = 0]) => (tag & 0x10) !== 0,
  },
  vp9: {
    name: "VP9",
    isPlain: (parameters) => /^vp09\.00\./.test(parameters),
    isWhole: ([marker = 0]) => marker >> 6 === 2,
    isShown: () => true,
  },
};
