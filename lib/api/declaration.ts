import type { z } from "zod";
import type { Fault } from "@/lib/plain-words";

export type StudyRole = "editor" | "viewer";
export type Access = "public" | "participant" | "researcher" | "owner" | StudyRole;

export const JSON_TYPE = "application/json";
export const CSV_TYPE = "text/csv; charset=utf-8";
export const BYTES_TYPE = "application/octet-stream";

export interface JsonAnswer<Value> {
  kind: "json";
  /** Never set. The compiler holds the handler to its type, and the build writes that type out as a schema. */
  value?: Value;
}

export interface FileAnswer {
  kind: "file";
  mediaTypes: string[];
}

export function jsonAnswer<Value extends object>(): JsonAnswer<Value> {
  return { kind: "json" };
}

export function fileAnswer(...mediaTypes: string[]): FileAnswer {
  return { kind: "file", mediaTypes };
}

/** A baked clip, or a video. */
export const CLIP_ANSWER = fileAnswer(BYTES_TYPE, "video/mp4", "video/webm");

/** Sent as `{}`. */
export const EMPTY_ANSWER = { kind: "empty" } as const;

/** Validation, the handler's type, the types of a page's calls and the OpenAPI document all come from this. */
export interface RouteSpec {
  summary: string;
  access: Access;
  query?: z.ZodType;
  body?: z.ZodType;
  /** The body is a file, which the handler reads as it arrives. */
  takesFile?: true;
  answer: JsonAnswer<object> | FileAnswer | typeof EMPTY_ANSWER;
  /** Default 200. */
  status?: number;
  /** The status where the work goes on after the answer. */
  unfinishedStatus?: number;
  /** Researchers' changes go in the audit log. Set it on a GET that hands out data, or clear it to log nothing. */
  audit?: boolean;
}

/** By method and path, such as "GET /studies/{id}". */
export type RouteTable = Record<`${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`, RouteSpec>;

/** The answer of any route that does not do what was asked. */
export interface RefusalAnswer {
  error: {
    code: string;
    message: string;
    /** For bad input, the first faulty fields by dotted path, in plain words. */
    faults?: readonly Fault[];
    /** What those paths lie in, such as a line of a file. */
    place?: string;
  };
}
