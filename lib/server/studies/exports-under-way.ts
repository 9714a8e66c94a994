import { LRUCache } from "lru-cache";
import { notFound } from "../http/errors";
import { processWide } from "../process-wide";
import { studyExists } from "./study";

// An export is read in pages, so one whose study is deleted halfway would end early and look whole. The process that
// sends it refuses the deletion. If another process deletes the study, the download fails.

// A download that nobody reads any more must not block a deletion for good.
const STALLED_MS = 5 * 60_000;

const underWay = processWide("exports", () => new LRUCache<Request, string>({ ttl: STALLED_MS, ttlAutopurge: true }));

export function isBeingExported(studyId: string): boolean {
  return [...underWay.values()].includes(studyId);
}

/** Counts the study as being exported from now until the answer has been sent or given up. */
export async function whileExporting<Answer>(
  studyId: string,
  request: Request,
  make: () => Promise<Answer>,
): Promise<Answer> {
  const renew = (): void => void (request.signal.aborted || underWay.set(request, studyId));
  const end = (): void => void underWay.delete(request);
  renew();
  request.signal.addEventListener("abort", end);
  const answer = await make().catch((error: unknown) => {
    end();
    throw error;
  });
  if (!(answer instanceof Response) || !answer.body || request.method === "HEAD") {
    end();
    return answer;
  }
  const watched = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      renew();
      controller.enqueue(chunk);
    },
    async flush() {
      end();
      if (!(await studyExists(studyId))) throw notFound("study");
    },
  });
  void answer.body.pipeTo(watched.writable).catch(end);
  // Only the stream differs, so it is still the answer that its route declares.
  return new Response(watched.readable, answer) as Answer;
}
