import { createHash } from "node:crypto";
import { writeSync } from "node:fs";
import {
  CustomSource,
  EncodedPacketSink,
  EncodedVideoPacketSource,
  Input,
  type InputVideoTrack,
  MATROSKA,
  MP4,
  Mp4OutputFormat,
  Output,
  QTFF,
  StreamTarget,
  type StreamTargetChunk,
  WEBM,
  WebMOutputFormat,
} from "mediabunny";
import { counted } from "@/lib/analysis/wording";
import { convertCommand, VIDEO_CODECS, type VideoFacts } from "@/lib/clip/video";
import { InputError, isInputError } from "@/lib/input-error";
import { CLIP_LIMIT_SECONDS, VIDEO_LIMIT_FRAME_RATE, VIDEO_LIMIT_PIXELS } from "@/lib/limits";
import { LONGEST_GAP_MS } from "@/lib/protocol/flags";
import { type Extent, type HashedExtent, readExtent } from "../files/scratch";
import { CODEC_RULES } from "./codecs";
import { type ContainerFault, faultOfContainer, isWebm } from "./container";
import { ALL_SHOWN, shownSpanOf } from "./edit-list";
import { type Timing, timingOf } from "./timing";

export interface PreparedVideo {
  /** The same frames in a container that holds nothing else. */
  content: HashedExtent;
  video: VideoFacts;
  notes: string[];
}

/** The end of a scratch file. */
export type Destination = Omit<Extent, "length">;

/** `options` are for ffmpeg. */
type Refusal = (cause: string, options?: string[]) => InputError;

const MP4_TICKS = 57_600;
const WEBM_TICKS = 1000;
const SHORTEST_SECONDS = 0.1;
/** An MP4's stated length can count the decoder's delay. */
const LENGTH_SLACK_SECONDS = 0.5;
/** An edit's end is rounded, usually to a millisecond. */
const END_ROUNDING_SECONDS = 0.001;
const MOST_PACKETS = 2 * CLIP_LIMIT_SECONDS * VIDEO_LIMIT_FRAME_RATE;
const HASHED_AT_ONCE = 2 ** 20;

const AGAIN = "Copy or export it again. If this is all that there is, this saves what it can";
const CAUSES: Record<ContainerFault, string> = {
  unknown: "is neither an MP4 nor a WebM file. If it is a video, this converts it",
  "cut-short": `is cut short. ${AGAIN}`,
  damaged: `is damaged. ${AGAIN}`,
};
const unplayable = (what: string): string => `${what}, which not every browser plays. This converts it`;

async function checkFormat(track: InputVideoTrack, refusal: Refusal) {
  const codec = await track.getCodec();
  const rules = CODEC_RULES[codec ?? ""];
  const [width, height] = [await track.getDisplayWidth(), await track.getDisplayHeight()];
  const evenSize = width % 2 || height % 2 ? ["-vf", "scale=trunc(iw/2)*2:trunc(ih/2)*2"] : [];
  if (!codec || !rules) {
    const name = codec?.toUpperCase() ?? JSON.stringify(String(await track.getInternalCodecId()));
    throw refusal(unplayable(`has the codec ${name}`), evenSize);
  }
  const config = await track.getDecoderConfig();
  if (!config) throw refusal(CAUSES.damaged);
  if (!rules.isPlain(config.codec)) throw refusal(unplayable(`is ${rules.name} that is not 8-bit 4:2:0`), evenSize);
  if (width * height > VIDEO_LIMIT_PIXELS)
    throw refusal(unplayable(`has ${width} × ${height} pixels`), ["-vf", "scale=-2:1080"]);
  const isMp4 = VIDEO_CODECS[rules.name].mediaType === "video/mp4";
  const turn = { rotation: await track.getRotation(), flip: await track.getFlip() };
  if (!isMp4 && (turn.rotation !== 0 || turn.flip))
    throw refusal(unplayable(`is ${rules.name} that is turned as it plays`), evenSize);
  return { codec, rules, config: isMp4 ? config : { ...config, description: undefined }, isMp4, turn, width, height };
}

type Format = Awaited<ReturnType<typeof checkFormat>>;

function bytesOf(description: VideoDecoderConfig["description"] = new Uint8Array()): Uint8Array {
  return ArrayBuffer.isView(description)
    ? new Uint8Array(description.buffer, description.byteOffset, description.byteLength)
    : new Uint8Array(description);
}

const tooLong = (refusal: Refusal): InputError =>
  refusal(`is over the limit of ${CLIP_LIMIT_SECONDS} s. This keeps its start`, ["-t", `${CLIP_LIMIT_SECONDS - 1}`]);

/**
 * Counts the packets to keep: those before the first that is shown at `to` or later. The `lost` ones come after it in the
 * file, and so may refer to it, but are shown before `to`.
 */
async function readEveryFrame(track: InputVideoTrack, { rules, config }: Format, to: number, refusal: Refusal) {
  const description = bytesOf(config.description);
  const timestamps: number[] = [];
  let [read, packets, lost, end] = [0, 0, 0, 0];
  for await (const { data, timestamp, duration } of new EncodedPacketSink(track).packets()) {
    if (!rules.isWhole(data, description)) throw refusal(`is damaged at ${timestamp.toFixed(1)} s. ${AGAIN}`);
    if (++read > MOST_PACKETS) throw tooLong(refusal);
    end = Math.max(end, timestamp + duration);
    if (timestamp >= to - END_ROUNDING_SECONDS) continue;
    if (read > packets + 1) lost++;
    else {
      packets++;
      if (rules.isShown(data)) timestamps.push(timestamp);
    }
  }
  return { timestamps, packets, lost, end };
}

async function writeFrames(
  track: InputVideoTrack,
  { codec, config, isMp4, turn }: Format,
  { timeOf, frameSeconds, packets }: Timing & { packets: number },
  { descriptor, start }: Destination,
): Promise<Extent> {
  let length = 0;
  const write = ({ data, position }: StreamTargetChunk): void => {
    for (let done = 0; done < data.length; )
      done += writeSync(descriptor, data, done, data.length - done, start + position + done);
    length = Math.max(length, position + data.length);
  };
  const output = new Output({
    format: isMp4 ? new Mp4OutputFormat({ fastStart: "reserve" }) : new WebMOutputFormat(),
    target: new StreamTarget(new WritableStream({ write })),
  });
  const source = new EncodedVideoPacketSource(codec);
  output.addVideoTrack(source, isMp4 ? { ...turn, maximumPacketCount: packets } : {});
  // Without the date, the same frames always make the same file.
  output.setMetadataTags({ creationTime: null });
  await output.start();
  let written = 0;
  for await (const packet of new EncodedPacketSink(track).packets()) {
    if (++written > packets) break;
    const timed = packet.clone({ timestamp: timeOf(packet.timestamp), duration: frameSeconds, sideData: {} });
    await source.add(timed, { decoderConfig: config });
  }
  await output.finalize();
  return { descriptor, start, length };
}

function withHash(extent: Extent): HashedExtent {
  const hash = createHash("sha256");
  for (let at = 0; at < extent.length; at += HASHED_AT_ONCE)
    hash.update(
      readExtent({ ...extent, start: extent.start + at, length: Math.min(HASHED_AT_ONCE, extent.length - at) }),
    );
  return { ...extent, hash: hash.digest("hex") };
}

function noteOnHolds({ longestHoldSeconds, isEven }: Timing, name: string): string | false {
  const ms = Math.round(1000 * longestHoldSeconds);
  if (ms > LONGEST_GAP_MS)
    return `One of its frames stays for ${ms} ms, so every trial of it will be flagged as a stutter. This repeats the frame instead: ${convertCommand(name, ["-r", "60"])}`;
  return (
    !isEven &&
    `Its frames are unevenly spaced: one stays for ${ms} ms. Unless the game froze there, participants will rate the recorder's stutter.`
  );
}

async function prepare(input: Input, file: Extent, to: Destination, name: string, refusal: Refusal) {
  const track = await input.getPrimaryVideoTrack();
  if (!track) throw new InputError(`${name} holds no video.`);
  const format = await checkFormat(track, refusal);
  const { rules, isMp4, width, height } = format;
  const span = isWebm(file) ? ALL_SHOWN : shownSpanOf(file, track.id);
  if (!span) throw refusal(unplayable("has cuts or changes of speed that are applied as it plays"));
  const resolution = await track.getTimeResolution();
  const from = Math.round(span.from * resolution) / resolution;
  const { timestamps, packets, lost, end } = await readEveryFrame(track, format, span.to, refusal);
  // A WebM file states only the length of all its tracks together.
  const stated = isWebm(file) ? null : await track.getDurationFromMetadata();
  if (stated !== null && end < stated - LENGTH_SLACK_SECONDS) throw refusal(CAUSES["cut-short"]);
  const timing = timingOf(timestamps, from, isMp4 ? MP4_TICKS : WEBM_TICKS);
  if (!timing || timing.seconds < SHORTEST_SECONDS)
    throw new InputError(`${name} is too short: a video needs two frames and ${SHORTEST_SECONDS} s.`);
  const { frameRate, frames, seconds } = timing;
  if (!isMp4 && frames < timestamps.length) throw refusal(unplayable("begins with frames that are cut off"));
  if (seconds > CLIP_LIMIT_SECONDS) throw tooLong(refusal);
  if (frameRate > VIDEO_LIMIT_FRAME_RATE) throw refusal(unplayable(`has ${frameRate} frames a second`), ["-r", "60"]);
  const content = withHash(await writeFrames(track, format, { ...timing, packets }, to));
  const notes = [
    (await input.getAudioTracks()).length > 0 && "Its sound is left out.",
    lost > 0 &&
      `It ends ${counted(lost, "frame")} before where it was trimmed, since those depend on a frame that was cut off.`,
    noteOnHolds(timing, name),
  ].filter((note) => note !== false);
  const video = { codec: rules.name, width, height, frameRate, frames, seconds, bytes: content.length };
  return { content, video, notes };
}

/** For a compute thread. Checks all of a video, and copies its frames, but no tag or other track, in flat memory. */
export async function prepareVideo(file: Extent, name: string, to: Destination): Promise<PreparedVideo> {
  const refusal: Refusal = (cause, options) => new InputError(`${name} ${cause}: ${convertCommand(name, options)}`);
  if (file.length === 0) throw new InputError(`${name} is empty.`);
  const fault = faultOfContainer(file);
  if (fault) throw refusal(CAUSES[fault]);
  const source = new CustomSource({
    getSize: () => file.length,
    read: (from, upTo) => readExtent({ ...file, start: file.start + from, length: upTo - from }),
  });
  const input = new Input({ formats: [MP4, QTFF, WEBM, MATROSKA], source });
  try {
    return await prepare(input, file, to, name, refusal);
  } catch (error) {
    // A full disk is no fault of the file's.
    throw isInputError(error) || (error as NodeJS.ErrnoException).syscall ? error : refusal(CAUSES.damaged);
  } finally {
    input.dispose();
  }
}
