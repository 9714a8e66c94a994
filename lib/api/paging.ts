import { z } from "zod";

export const pageSchema = z.coerce.number().int().min(1).max(1_000_000).default(1);

/** The id below which the next page starts. */
export const beforeSchema = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1)
  .optional();
