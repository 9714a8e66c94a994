import { z } from "zod";
import { isInputError } from "@/lib/input-error";
import type { Loader } from "../declaration";

/** `upload` is the kind of library entry that a form offers. */
export function sourceParameters(upload: string) {
  return {
    asset: z
      .string()
      .regex(/^[0-9a-f]{64}$/, "an upload's hash is 64 small hexadecimal digits")
      .optional()
      .meta({ title: "Upload", description: "On a server: the hash of a file in the library.", upload }),
    file: z
      .string()
      .min(1)
      .optional()
      .meta({ title: "File", description: "At the command line: a path, relative to the recipe's file." }),
  };
}

export interface SourceSettings {
  asset?: string;
  file?: string;
}

/** Makes a part's schema ask for exactly one of the two. */
export function needingSource<Part extends { schema: z.ZodType<SourceSettings> }>(part: Part): Part {
  const schema = part.schema.refine(({ asset, file }) => (asset === undefined) !== (file === undefined), {
    path: ["asset"],
    error: 'choose one file, as "asset" (an upload) or as "file" (a path)',
  });
  return { ...part, schema: schema.meta({ ...part.schema.meta() }) };
}

/** `name` is for messages. */
export async function loadSource({ asset = "", file }: SourceSettings, loader: Loader) {
  const bytes = await loader(file === undefined ? { asset } : { file });
  return { bytes, name: file ?? `upload ${asset.slice(0, 8)}` };
}

/** Without corrections a file is read as it is written, unless it cannot be read that way at all. */
export async function correctedIfNeedBe<Settings extends { corrections?: boolean }, Result>(
  settings: Settings,
  read: (settings: Settings) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(settings);
  } catch (error) {
    if (settings.corrections !== false || !isInputError(error)) throw error;
    return read({ ...settings, corrections: true });
  }
}

/**
 * Studies pool their conditions by recipe, so a recipe that names an upload has only the corrections that it asks for.
 * The library writes them into the settings of an entry that needs them.
 */
export function withCorrections<Settings extends SourceSettings & { corrections?: boolean }>(
  settings: Settings,
): Settings {
  return { ...settings, corrections: settings.corrections ?? settings.asset === undefined };
}
