import fc from "fast-check";
import { expect, test } from "vitest";
import { inChunks } from "@/lib/arrays";
import { readExtent, withScratchFile } from "../files/scratch";
import { sha256 } from "../secrets";
import { liftUploads } from "./lift-uploads";

test("uploads are lifted whole, and the rest is kept, wherever the chunks end", () =>
  fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(fc.uint8Array({ maxLength: 200, size: "max" }), { maxLength: 3, selector: sha256 }),
      fc.integer({ min: 3, max: 300 }),
      (files, chunkBytes) =>
        withScratchFile(async (scratch) => {
          const consent = `Grüße, "${"a".repeat(64)}": "quoted"`;
          const wrapped = (bytes) => Buffer.from(bytes).toString("base64").replace(/.{76}/g, "$&\n");
          const fileWith = (textOf) => ({
            consent,
            assets: Object.fromEntries(files.map((each, at) => [sha256(each), textOf(each, at)])),
          });
          const text = JSON.stringify(fileWith(wrapped), null, 2).replaceAll("/", "\\/");
          async function* chunks() {
            for (const chunk of inChunks([...Buffer.from(text)], chunkBytes)) yield Uint8Array.from(chunk);
          }
          const [lifted, rest] = [[], []];
          for await (const chunk of liftUploads(chunks(), scratch, lifted)) rest.push(chunk);
          expect(JSON.parse(String(Buffer.concat(rest)))).toEqual(fileWith((_, at) => `#${at}`));
          expect(lifted.map((each) => [each.hash, readExtent(each)])).toEqual(
            files.map((each) => [sha256(each), each]),
          );
        }),
    ),
    { seed: 1, numRuns: 25 },
  ));
