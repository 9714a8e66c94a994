import { z } from "zod";
import { chartSchema } from "@/lib/figures/chart-schema";
import { FIGURE_FORMATS, type FigureFormat } from "@/lib/figures/print";
import { stageSchema } from "@/lib/protocol/stage";
import { type Disclosure, disclosureFields, EVERY_DETAIL, NOTHING_PERSONAL } from "@/lib/results/disclosure";
import type { ExportName } from "@/lib/results/export-tables";
import type { StudyTests } from "@/lib/results/inference/types";
import type { LookupFile } from "@/lib/results/lookup";
import type { RatingModelFile } from "@/lib/results/rating-model";
import type { StudyResults } from "@/lib/results/types";
import type { TableFormat } from "@/lib/tables/write-table";
import { CSV_TYPE, fileAnswer, jsonAnswer, type RouteTable, type StudyRole } from "./declaration";

export const selectionSchema = z.object({
  stage: stageSchema.default("live"),
  version: z.coerce.number().int().min(1).max(1_000_000).optional().describe("Left out, every version."),
});

export const resultsQuerySchema = selectionSchema.extend({
  question: z
    .string()
    .max(60)
    .optional()
    .describe("With `answer`, a filter: a column of participants.csv, such as before_games."),
  answer: z.string().max(200).optional().describe("Only those who gave this answer to `question` count."),
  split: z
    .string()
    .max(60)
    .optional()
    .describe("A question, `group`, `language` or `version`, for results in each group."),
});

const scaleQuerySchema = resultsQuerySchema.extend({
  scale: z.string().max(60).optional().describe("Left out, accuracy, or else the first."),
});

export const USUAL_DETAIL: Disclosure = { ...NOTHING_PERSONAL, rareAnswers: true };

export const bundleQuerySchema = selectionSchema.extend({
  ...disclosureFields(USUAL_DETAIL),
  recruitmentIds: z.stringbool().default(false).describe("Include the payments table. For editors."),
  figures: z.stringbool().default(true).describe("Include the figures, which take a few seconds to draw."),
});

const MOST_FIGURES = 500;

export const figuresSchema = z.strictObject({
  figures: z
    .array(z.strictObject({ name: z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,199}$/u), svg: z.string() }))
    .max(MOST_FIGURES)
    .describe("The caller's own, which are added to Ghostlap's, or take the place of those of the same name."),
  drawnFrom: z.string().max(64).optional().describe("The data's key when they were drawn. Stale figures are refused."),
});

const exportQuerySchema = selectionSchema.extend(disclosureFields(EVERY_DETAIL));

function csvExport(name: ExportName, access: StudyRole) {
  return {
    summary: `Export ${name}.csv`,
    access,
    query: exportQuerySchema,
    answer: fileAnswer("text/csv"),
    audit: true,
  };
}

export const TABLE_MEDIA_TYPES: Record<TableFormat, string> = {
  csv: CSV_TYPE,
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  tex: "application/x-tex; charset=utf-8",
};

export const FIGURE_MEDIA_TYPES: Record<FigureFormat, string> = {
  pdf: "application/pdf",
  svg: "image/svg+xml",
  png: "image/png",
};

const wantedFigureSchema = z.strictObject({
  chart: chartSchema,
  columns: z.literal([1, 2]).default(2),
  format: z.enum(FIGURE_FORMATS),
  notices: z.array(z.string().max(1000)).max(3).default([]).describe("Lines to head it, such as “Simulated ratings”."),
});

export const RESULT_ROUTES = {
  "POST /figures": {
    summary: "Draw a chart for print",
    access: "researcher",
    body: wantedFigureSchema,
    answer: fileAnswer(...Object.values(FIGURE_MEDIA_TYPES)),
    audit: false,
  },
  "GET /studies/{id}/bundle.zip": {
    summary: "Export the data set",
    access: "viewer",
    query: bundleQuerySchema,
    answer: fileAnswer("application/zip"),
    audit: true,
  },
  "POST /studies/{id}/bundle.zip": {
    summary: "Export the data set with figures",
    access: "viewer",
    query: bundleQuerySchema,
    body: figuresSchema,
    answer: fileAnswer("application/zip"),
    audit: true,
  },
  "GET /studies/{id}/equivalence.csv": {
    summary: "Export equivalence.csv",
    access: "viewer",
    query: resultsQuerySchema,
    answer: fileAnswer("text/csv"),
    audit: true,
  },
  "GET /studies/{id}/thresholds.csv": {
    summary: "Export each person's adaptive thresholds",
    access: "viewer",
    query: resultsQuerySchema,
    answer: fileAnswer("text/csv"),
    audit: true,
  },
  "GET /studies/{id}/lookup.json": {
    summary: "Export the lookup table for a game",
    access: "viewer",
    query: scaleQuerySchema,
    answer: jsonAnswer<LookupFile>(),
    audit: true,
  },
  "GET /studies/{id}/model.json": {
    summary: "Export the rating model",
    access: "viewer",
    query: scaleQuerySchema,
    answer: jsonAnswer<RatingModelFile>(),
    audit: true,
  },
  "GET /studies/{id}/results": {
    summary: "Read a study's results",
    access: "viewer",
    query: resultsQuerySchema,
    answer: jsonAnswer<StudyResults>(),
  },
  "GET /studies/{id}/tests": {
    summary: "Read a study's statistical tests",
    access: "viewer",
    query: resultsQuerySchema.omit({ split: true }),
    answer: jsonAnswer<StudyTests>(),
  },
  "GET /studies/{id}/tables": {
    summary: "List the tables of results",
    access: "viewer",
    query: resultsQuerySchema,
    answer: jsonAnswer<{ tables: { name: string; title: string }[] }>(),
  },
  "GET /studies/{id}/tables/{file}": {
    summary: "Export a table of results as NAME.csv, NAME.xlsx or NAME.tex",
    access: "viewer",
    query: resultsQuerySchema,
    answer: fileAnswer(...Object.values(TABLE_MEDIA_TYPES)),
    audit: true,
  },
  "GET /studies/{id}/ratings.csv": csvExport("ratings", "viewer"),
  "GET /studies/{id}/continuous.csv": csvExport("continuous", "viewer"),
  "GET /studies/{id}/participants.csv": csvExport("participants", "viewer"),
  "GET /studies/{id}/payments.csv": csvExport("payments", "editor"),
} satisfies RouteTable;
