import { BYTES_TYPE } from "@/lib/api/declaration";

type Content = string | Uint8Array;

/** It is read only as fast as the client receives, so memory stays flat. */
export function streamOf(content: AsyncIterator<Content>): ReadableStream<Uint8Array> {
  return new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await content.next();
      if (done) controller.close();
      else controller.enqueue(typeof value === "string" ? Buffer.from(value) : value);
    },
    cancel: async () => void (await content.return?.()),
  });
}

/** Sends a file. */
export function download(fileName: string, mediaType: string, content: Content | AsyncIterator<Content>): Response {
  const headers = {
    "content-type": mediaType,
    "content-disposition": `attachment; filename="${fileName.replace(/[^\w.-]/g, "_")}"`,
  };
  const isWhole = typeof content === "string" || content instanceof Uint8Array;
  return new Response(isWhole ? Buffer.from(content) : streamOf(content), { headers });
}

export function bytesResponse(bytes: Uint8Array, mediaType = BYTES_TYPE): Response {
  return new Response(Buffer.from(bytes), { headers: { "content-type": mediaType } });
}
