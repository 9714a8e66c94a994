import Papa from "papaparse";
import { checkDeclared } from "./declared-answers";

/** Calls the HTTP API. `call` gives any answer; the others throw unless it is 2xx, and give its body. */
export function client(url, token = undefined, extraHeaders = {}) {
  const call = async (method, path, body = undefined) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...extraHeaders },
      body: body === undefined || typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get("content-type")?.includes("json");
    const answer = {
      status: response.status,
      headers: response.headers,
      bytes,
      body: isJson ? JSON.parse(String(bytes)) : String(bytes),
    };
    // Benchmarks share this client, and should time the server alone.
    if (process.env.VITEST && method !== "HEAD") checkDeclared(method, path, answer);
    return answer;
  };
  const succeed =
    (method) =>
    async (path, body = undefined) => {
      const answer = await call(method, path, body);
      if (answer.status >= 300) throw new Error(`${method} ${path}: ${answer.status} ${answer.bytes}`);
      return answer.body;
    };
  const get = succeed("GET");
  return {
    call,
    get,
    post: succeed("POST"),
    put: succeed("PUT"),
    patch: succeed("PATCH"),
    delete: succeed("DELETE"),
    csv: async (path) =>
      Papa.parse<Record<string, string>>(await get(path), { header: true, skipEmptyLines: true }).data,
  };
}
