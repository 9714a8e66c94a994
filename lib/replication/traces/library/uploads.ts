import { z } from "zod";
import type { VideoFacts } from "@/lib/clip/video";
import { readModel } from "../../learned/model";
import { readRecordedNetwork } from "../../stepping/recorded-network";
import { DESCRIBE_DRIVE, type DriveSummary, driveSummarySchema } from "./describe";

/** Checks a file, and gives the settings to keep with it. Only a drive has a summary. */
export type Checker = (
  bytes: Uint8Array,
  name: string,
  settings: unknown,
) => Promise<{ settings: Record<string, unknown>; summary: DriveSummary | null }>;

/** The kinds of file that the library holds, but for video, which is never read whole. */
export const CHECKERS = {
  ...DESCRIBE_DRIVE,
  async model(bytes: Uint8Array, name: string) {
    readModel(bytes, name);
    return { settings: {}, summary: null };
  },
  async network(bytes: Uint8Array, name: string) {
    await readRecordedNetwork(bytes, name);
    return { settings: {}, summary: null };
  },
} satisfies Record<string, Checker>;

export type UploadKind = keyof typeof CHECKERS | "video";
export const uploadKindSchema = z.enum([...Object.keys(CHECKERS), "video"] as UploadKind[]);

export const uploadSchema = z.object({
  id: z.string(),
  kind: uploadKindSchema,
  name: z.string(),
  asset: z.string().describe("The SHA-256 of the file, by which a recipe names it. A video's is without its tags."),
  settings: z.record(z.string(), z.unknown()).describe("The other parameters of the recipe's part."),
  summary: driveSummarySchema.nullable(),
  owner: z.string().nullable(),
  createdAt: z.iso.datetime(),
});

export interface Upload extends z.output<typeof uploadSchema> {
  video?: VideoFacts;
  /** What its researcher should know of a video. */
  notes?: string[];
}

export interface UploadPage {
  uploads: Upload[];
  hasMore: boolean;
}
