import type { DriveFormat } from "./format";
import { gpx } from "./gpx";
import { nmea } from "./nmea";
import { spaced } from "./spaced";
import { tum } from "./tum";
import { vbo } from "./vbo";

/** The first that recognises a file reads it. What none recognises is delimited text or a workbook. */
export const DRIVE_FORMATS: readonly DriveFormat[] = [gpx, vbo, nmea, tum, spaced];
