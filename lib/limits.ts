// The manual lists each limit under the comment above it.

/** A participant's request. */
export const PARTICIPANT_REQUEST_LIMIT_BYTES = 256 * 1024;
/** Changes of continuous feedback in one viewing of a clip. */
export const CONTINUOUS_CHANGES_LIMIT = 2000;
/** Changes of steering and pedals in one driven trial. */
export const DRIVING_INPUTS_LIMIT = 9000; // With these, the largest answer still fits in a request.
/** Times that the car is put back on the road in one driven trial. */
export const PUT_BACKS_LIMIT = 100;
/** A comment, or a typed answer. */
export const COMMENT_LIMIT_CHARACTERS = 2000;
/** An upload other than a video, a table in JSON, and a workbook or a zip once it is unpacked. */
export const UPLOAD_LIMIT_BYTES = 100 * 1024 * 1024;
/** A video. */
export const VIDEO_LIMIT_BYTES = 250 * 1024 * 1024;
/** Pixels in a video's frame, which is 4096 × 2160. */
export const VIDEO_LIMIT_PIXELS = 4096 * 2160;
/** A video's frames a second. */
export const VIDEO_LIMIT_FRAME_RATE = 240;
/** The length of a clip or a video. */
export const CLIP_LIMIT_SECONDS = 300;
/** Cars in a clip or a log. */
export const CLIP_LIMIT_CARS = 16;
/** Conditions in a protocol. */
export const CONDITIONS_LIMIT = 500;
/** Test trials in a session. */
export const TRIALS_LIMIT = 1000;
/** Interrupted viewings that are stored with a trial. */
export const EARLIER_VIEWINGS_LIMIT = 10;
/** A researcher's request in JSON. */
export const RESEARCHER_REQUEST_LIMIT_BYTES = 16 * 1024 * 1024;
/** A protocol, a recipe or another JSON file, less any uploads that a server imports with it. */
export const PROTOCOL_FILE_LIMIT_BYTES = 150 * 1024 * 1024;
/** A protocol file with its uploads, when a server imports it. */
export const PROTOCOL_WITH_UPLOADS_LIMIT_BYTES = 8 * 1024 * 1024 * 1024;
/** A table that is not uploaded, but read at the command line or in the researcher's browser. */
export const LOCAL_FILE_LIMIT_BYTES = 1024 * 1024 * 1024;
/** One row of a table in text. */
export const ROW_LIMIT_CHARACTERS = 1024 * 1024;
/** Rows or ratings in a table. */
export const TABLE_LIMIT_ROWS = 10_000_000;
/** Columns in a table that is put together from several files or from JSON. */
export const TABLE_LIMIT_COLUMNS = 16_384;
/** Answers that a table of counts stands for. */
export const COUNTED_ANSWERS_LIMIT = 200_000;
/** Values in a protocol, a recipe or another JSON file. */
export const JSON_LIMIT_VALUES = 1_000_000;

export const DEFAULT_JOINS_PER_MINUTE = 600;

export function megabytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toLocaleString("en")} MB`;
}
