import { csvSources } from "./csv-sources";
import type { GridSource } from "./grid-source";

interface FileFormat {
  recognises(bytes: Uint8Array): boolean;
  /** `name` is for messages. */
  sources(bytes: Uint8Array, name: string): Promise<GridSource[]>;
}

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;

/** What none of these recognises is read as delimited text. */
const FILE_FORMATS: FileFormat[] = [
  {
    recognises: isZip,
    sources: async (bytes, name) => (await import("./xlsx-sources")).xlsxSources(bytes, name),
  },
];

export async function sourcesOf(bytes: Uint8Array, name: string): Promise<GridSource[]> {
  return FILE_FORMATS.find(({ recognises }) => recognises(bytes))?.sources(bytes, name) ?? csvSources(bytes, name);
}
