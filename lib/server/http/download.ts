import { BYTES_TYPE } from "@/lib/api/declaration";

type Content = string | Uint8Array;

/** Sends a file. An iterator is read only as fast as the client receives, so memory stays flat. */
export function download(fileName: string, mediaType: string, content: Content | AsyncIterator<Content>): Response {
  const headers = {
    "content-type": mediaType,
    "content-disposition": `attachment; filename="${fileName.replace(/[^\w.-]/g, "_")}"`,
  };
  if (typeof content === "string" || content instanceof Uint8Array)
    return new Response(Buffer.from(content), { headers });
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await content.next();
      if (done) controller.close();
      else controller.enqueue(typeof value === "string" ? Buffer.from(value) : value);
    },
    cancel: async () => void (await content.return?.()),
  });
  return new Response(body, { headers });
}

export function bytesResponse(bytes: Uint8Array, mediaType = BYTES_TYPE): Response {
  return new Response(Buffer.from(bytes), { headers: { "content-type": mediaType } });
}
