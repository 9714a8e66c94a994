import { z } from "zod";
import { parseInput } from "@/lib/input-error";
import { DEFAULT_JOINS_PER_MINUTE } from "@/lib/limits";

export const settingsSchema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgresql://")
    .optional()
    .describe(
      "A PostgreSQL server, such as `postgresql://user:password@host/name`. Left out, the embedded database is used.",
    ),
  PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: "must be an address such as https://study.example.org" })
    .optional()
    .describe(
      "The address that goes into links. With `https`, cookies are secure. Left out, each request's own address is used.",
    ),
  GHOSTLAP_ADMIN_TOKEN: z
    .string()
    .min(32, "must have 32 characters or more")
    .optional()
    .describe("A bearer token for scripts, with an owner's rights. It must have 32 characters or more."),
  GHOSTLAP_JOINS_PER_MINUTE: z.coerce
    .number()
    .int()
    .min(1)
    .default(DEFAULT_JOINS_PER_MINUTE)
    .describe(
      "How many people may join from one IP address in a minute. All the computers of a lab may share one address.",
    ),
  GHOSTLAP_TRUSTED_PROXIES: z.coerce
    .number()
    .int()
    .min(0)
    .default(0)
    .describe("How many proxies in front of Ghostlap add to the header `X-Forwarded-For`. At 0 the header is ignored."),
  GHOSTLAP_DATABASE_CONNECTIONS: z.coerce
    .number()
    .int()
    .min(2)
    .default(10)
    .describe("How many connections each process may open to PostgreSQL."),
  GHOSTLAP_LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error"])
    .default("info")
    .describe("`debug` adds every request, and the messages of errors, which can quote stored values."),
});

export type ServerSettings = z.output<typeof settingsSchema>;

/** An empty variable counts as unset. */
export function readSettings(environment: NodeJS.ProcessEnv): ServerSettings {
  return parseInput(settingsSchema, Object.fromEntries(Object.entries(environment).filter(([, value]) => value)));
}
