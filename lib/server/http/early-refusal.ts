import type { IncomingMessage, ServerResponse } from "node:http";

/** A refusal that is given before the app is reached: an error for a program, and a page for a person. */
interface EarlyRefusal {
  status: number;
  error: { code: string; message: string };
  title: string;
  text: string;
  retrySeconds?: number;
}

export const STARTING: EarlyRefusal = {
  status: 503,
  error: { code: "starting", message: "Ghostlap is starting. Try again in a moment." },
  title: "One moment…",
  text: "The server is starting. This page will load by itself, and nothing that you have saved or answered is lost.",
  retrySeconds: 2,
};

export const BROKEN_ADDRESS: EarlyRefusal = {
  status: 400,
  error: { code: "bad-input", message: "The address has a broken % escape." },
  title: "This link is damaged",
  text: "Part of it may have been cut off. Please open it again from where you found it.",
};

function pageOf({ title, text, retrySeconds }: EarlyRefusal): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${retrySeconds ? `<meta http-equiv="refresh" content="${retrySeconds}">` : ""}<title>${title}</title>
<main style="font: 1rem/1.5 system-ui, sans-serif; max-width: 32rem; margin: 30vh auto 0; padding: 1rem">
<h1 style="font-size: 1.5rem">${title}</h1><p>${text}</p></main></html>`;
}

export function refuse(request: IncomingMessage, response: ServerResponse, refusal: EarlyRefusal): void {
  const { status, error, retrySeconds } = refusal;
  const wantsPage = request.headers.accept?.includes("text/html");
  response.writeHead(status, {
    "content-type": wantsPage ? "text/html; charset=utf-8" : "application/json",
    "cache-control": "no-store",
    ...(retrySeconds && { "retry-after": String(retrySeconds) }),
  });
  response.end(wantsPage ? pageOf(refusal) : JSON.stringify({ error }));
}
