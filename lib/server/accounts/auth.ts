import { betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { PASSWORD_LENGTH } from "@/lib/api/accounts";
import { database, runtime } from "../runtime";

const SIGN_IN_SECONDS = 14 * 24 * 3600;

// better-auth's own HTTP handler is never mounted: there is no open sign-up, and our routes apply the limits.
function createAuth() {
  const { settings, secret, installation } = runtime();
  return betterAuth({
    secret,
    baseURL: new URL(settings.PUBLIC_URL ?? "http://localhost").origin,
    database: prismaAdapter(database(), { provider: "postgresql" }),
    emailAndPassword: { enabled: true, minPasswordLength: PASSWORD_LENGTH.min, maxPasswordLength: PASSWORD_LENGTH.max },
    session: { modelName: "signIn", expiresIn: SIGN_IN_SECONDS, disableSessionRefresh: true },
    advanced: {
      // A browser keeps one cookie of a name for a host, whatever the port.
      cookiePrefix: `ghostlap-${installation}`,
      defaultCookieAttributes: { path: process.env.GHOSTLAP_BASE_PATH || "/" },
      // A lab network on plain HTTP would never send a secure cookie back.
      useSecureCookies: settings.PUBLIC_URL?.startsWith("https:") ?? false,
      ipAddress: { disableIpTracking: true },
    },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
}

let instance: ReturnType<typeof createAuth> | undefined;

export function auth(): ReturnType<typeof createAuth> {
  instance ??= createAuth();
  return instance;
}
