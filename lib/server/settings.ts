import { z } from "zod";
import { parseInput } from "@/lib/input-error";
import { DEFAULT_JOINS_PER_MINUTE } from "@/lib/limits";

const settingsSchema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgresql://")
    .optional(),
  PUBLIC_URL: z.url({ protocol: /^https?$/, error: "must be an address such as https://study.example.org" }).optional(),
  GHOSTLAP_ADMIN_TOKEN: z.string().min(32, "must have 32 characters or more").optional(),
  GHOSTLAP_JOINS_PER_MINUTE: z.coerce.number().int().min(1).default(DEFAULT_JOINS_PER_MINUTE),
  GHOSTLAP_TRUSTED_PROXIES: z.coerce.number().int().min(0).default(0),
  GHOSTLAP_DATABASE_CONNECTIONS: z.coerce.number().int().min(2).default(10),
  GHOSTLAP_LOG_LEVEL: z.enum(["debug", "info", "warn", "error"]).default("info"),
});

export type ServerSettings = z.output<typeof settingsSchema>;

/** An empty variable counts as unset. */
export function readSettings(environment: NodeJS.ProcessEnv): ServerSettings {
  return parseInput(settingsSchema, Object.fromEntries(Object.entries(environment).filter(([, value]) => value)));
}
