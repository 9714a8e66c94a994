import type { User } from "../generated/client";
import { databaseDown } from "../http/errors";
import { bearerToken } from "../http/route";
import { database, runtime } from "../runtime";
import { sha256 } from "../secrets";
import { auth } from "./auth";

export interface Researcher {
  /** Null for GHOSTLAP_ADMIN_TOKEN, which belongs to no account. */
  userId: string | null;
  /** Who the audit log says acted. */
  label: string;
  isOwner: boolean;
}

function asResearcher(user: User, label = user.email): Researcher {
  return { userId: user.id, label, isOwner: user.role === "owner" };
}

async function findByToken(token: string): Promise<Researcher | null> {
  const { GHOSTLAP_ADMIN_TOKEN } = runtime().settings;
  // Hashes are compared, so that the time taken says nothing about the token.
  const hash = sha256(token);
  if (GHOSTLAP_ADMIN_TOKEN && hash === sha256(GHOSTLAP_ADMIN_TOKEN)) {
    return { userId: null, label: "GHOSTLAP_ADMIN_TOKEN", isOwner: true };
  }
  const found = await database().apiToken.findUnique({ where: { hash }, include: { user: true } });
  return found && asResearcher(found.user, `${found.user.email} (token "${found.name}")`);
}

export async function findResearcher(headers: Headers): Promise<Researcher | null> {
  const token = bearerToken(headers);
  if (token) return findByToken(token);
  // better-auth fails here only if its query does, and then hides the cause.
  const signIn = await auth()
    .api.getSession({ headers })
    .catch(() => Promise.reject(databaseDown()));
  const user = signIn && (await database().user.findUnique({ where: { id: signIn.user.id } }));
  return user && asResearcher(user);
}
