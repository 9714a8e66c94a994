import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { runtime } from "../runtime";

/** The build writes all of it but the server's address: see scripts/openapi. */
export async function openApiJson(serverUrl: string): Promise<Uint8Array> {
  const built = await readFile(join(/* turbopackIgnore: true */ runtime().packageRoot, "dist", "openapi.json"));
  return Buffer.concat([Buffer.from(`{"servers":${JSON.stringify([{ url: serverUrl }])},`), built.subarray(1)]);
}
