export const PARTICIPANT_REQUEST_LIMIT_BYTES = 256 * 1024;
export const CONTINUOUS_CHANGES_LIMIT = 2000;
/** In one driven trial. With these, the largest answer still fits in a request. */
export const DRIVING_INPUTS_LIMIT = 9000;
export const PUT_BACKS_LIMIT = 100;
export const COMMENT_LIMIT_CHARACTERS = 2000;
export const DEFAULT_JOINS_PER_MINUTE = 600;
export const UPLOAD_LIMIT_BYTES = 100 * 1024 * 1024;
export const VIDEO_LIMIT_BYTES = 250 * 1024 * 1024;
export const VIDEO_LIMIT_PIXELS = 4096 * 2160;
export const VIDEO_LIMIT_FRAME_RATE = 240;
export const CLIP_LIMIT_SECONDS = 300;
export const CLIP_LIMIT_CARS = 16;
export const CONDITIONS_LIMIT = 500;
export const TRIALS_LIMIT = 1000;
export const EARLIER_VIEWINGS_LIMIT = 10;
export const RESEARCHER_REQUEST_LIMIT_BYTES = 16 * 1024 * 1024;
/** Of any JSON file that is parsed whole. A server takes a protocol file's uploads out first. */
export const PROTOCOL_FILE_LIMIT_BYTES = 150 * 1024 * 1024;
export const PROTOCOL_WITH_UPLOADS_LIMIT_BYTES = 8 * 1024 * 1024 * 1024;
/** Of a file that is read where it lies: at the command line, or in the researcher's browser. */
export const LOCAL_FILE_LIMIT_BYTES = 1024 * 1024 * 1024;
export const ROW_LIMIT_CHARACTERS = 1024 * 1024;
export const TABLE_LIMIT_ROWS = 10_000_000;
/** Of a table that is put together from several files or from JSON. */
export const TABLE_LIMIT_COLUMNS = 16_384;
/** Of the answers that a table of counts stands for. */
export const COUNTED_ANSWERS_LIMIT = 200_000;
export const JSON_LIMIT_VALUES = 1_000_000;

export function megabytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toLocaleString("en")} MB`;
}
