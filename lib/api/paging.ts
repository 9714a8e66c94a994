import { z } from "zod";

export const pageSchema = z.coerce
  .number()
  .int()
  .min(1)
  .max(1_000_000)
  .default(1)
  .describe("Of a long list, counted from the newest.");

export const beforeSchema = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1)
  .optional()
  .describe("For an older page: the `next` of the last answer.");
