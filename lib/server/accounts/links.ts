import type { UnusedLink } from "@/lib/api/accounts";
import { InputError } from "@/lib/input-error";
import { recordEvent } from "../audit";
import type { Transaction } from "../database/json";
import type { AccountLink, UserRole } from "../generated/client";
import { forbidden, notFound } from "../http/errors";
import { database } from "../runtime";
import { newSecret, sha256 } from "../secrets";
import type { Researcher } from "./researcher";

export const LINK_DAYS = 7;

type Maker = Pick<Researcher, "userId" | "label">;

const COMMAND_LINE: Maker = { userId: null, label: "The command line" };

/** Returns the link's path. Only its hash is kept, so it cannot be shown again. */
async function createLink(
  link: Pick<AccountLink, "purpose"> & { role?: UserRole; userId?: string },
  { userId: makerId, label: madeBy }: Maker,
): Promise<string> {
  const secret = newSecret();
  const expiresAt = new Date(Date.now() + LINK_DAYS * 24 * 3600 * 1000);
  await database().$transaction(async (transaction) => {
    if (makerId !== null) {
      // Locked, so that a link asked for just as its maker stops being an owner cannot outlive that.
      const owners = await transaction.$queryRaw<unknown[]>`
        SELECT id FROM "User" WHERE id = ${makerId} AND role = 'owner' FOR SHARE`;
      if (owners.length === 0) throw forbidden("Only an owner may do this.");
    }
    if (link.userId) await transaction.accountLink.deleteMany({ where: { userId: link.userId } });
    await transaction.accountLink.create({ data: { hash: sha256(secret), expiresAt, makerId, madeBy, ...link } });
  });
  return `/account/${secret}`;
}

/** Null once there is an owner. */
export async function createSetupLink(): Promise<string | null> {
  const hasOwner = (await database().user.count({ where: { role: "owner" } })) > 0;
  return hasOwner ? null : createLink({ purpose: "setup", role: "owner" }, COMMAND_LINE);
}

export function createInviteLink(role: UserRole, maker = COMMAND_LINE): Promise<string> {
  return createLink({ purpose: "invite", role }, maker);
}

/** It takes the place of the account's earlier reset link. */
export async function createResetLink(email: string, maker = COMMAND_LINE): Promise<string> {
  const user = await database().user.findUnique({ where: { email: email.trim().toLowerCase() } });
  if (!user) throw new InputError(`no account has the email address ${email}`);
  const path = await createLink({ purpose: "reset", userId: user.id }, maker);
  // A route writes its own entry.
  if (maker === COMMAND_LINE) await recordEvent(maker, { action: "Make a password reset link", detail: user.email });
  return path;
}

export function findLink(secret: string): Promise<(AccountLink & { user: { email: string } | null }) | null> {
  return database().accountLink.findFirst({
    where: { hash: sha256(secret), expiresAt: { gt: new Date() } },
    include: { user: { select: { email: true } } },
  });
}

/** The links that still work, newest first. */
export async function listLinks(): Promise<UnusedLink[]> {
  const links = await database().accountLink.findMany({
    where: { expiresAt: { gt: new Date() } },
    include: { user: { select: { email: true } } },
    omit: { userId: true },
    orderBy: { expiresAt: "desc" },
  });
  return links.map(({ hash, user, ...link }) => ({ id: hash, email: user?.email ?? null, ...link }));
}

export async function revokeLink(id: string): Promise<UnusedLink> {
  const link = (await listLinks()).find((each) => each.id === id);
  // Someone may use it between the two queries, and the owner must not then be told that it was revoked.
  const isRevoked = link && (await database().accountLink.deleteMany({ where: { hash: id } })).count > 0;
  if (!isRevoked) throw notFound("link: it has been used or revoked, or it has expired");
  return link;
}

/** For someone who stops being an owner. A link whose maker was not recorded may be theirs, so it ends too. */
export async function endLinksMadeBy(transaction: Transaction, makerId: string): Promise<void> {
  await transaction.accountLink.deleteMany({ where: { OR: [{ makerId }, { madeBy: null }] } });
}
