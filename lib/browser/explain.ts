import { isInputError } from "@/lib/input-error";
import { describeFaults, type Fault } from "@/lib/plain-words";
import { ApiError, UnreachableError } from "./api";

/** The fields that a failure blames, if any. */
export function faultsOf(failure: unknown): readonly Fault[] {
  return failure instanceof ApiError || isInputError(failure) ? failure.faults : [];
}

/** Any failure, in words for a page. `labelOf` gives a field's own label, where it knows it. */
export function explain(failure: unknown, labelOf?: (path: string) => string | undefined): string {
  if (failure instanceof ApiError || isInputError(failure)) {
    return failure.faults.length > 0 ? describeFaults(failure, labelOf) : failure.message;
  }
  const { name, message } = failure instanceof Error ? failure : { name: "", message: "" };
  if (name === "ChunkLoadError") return "Part of this page could not be loaded. Check the connection, and try again.";
  if (name === "NotReadableError" || name === "NotFoundError") {
    return "The file could not be read. If it has been changed or moved, choose it again.";
  }
  // A bare Error is one that Ghostlap threw, with words for the user. The browser's own have other names.
  if (name === "Error" || failure instanceof UnreachableError) return message;
  console.error(failure);
  return "Something went wrong in this page. If it happens again, the browser's console says what.";
}
