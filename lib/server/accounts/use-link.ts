import { randomUUID } from "node:crypto";
import type { z } from "zod";
import type { linkBodySchema } from "@/lib/api/accounts";
import { InputError } from "@/lib/input-error";
import { recordEvent } from "../audit";
import { conflict, HttpError, isUniqueViolation } from "../http/errors";
import { database } from "../runtime";
import { findLink } from "./links";
import { hashPassword, storePassword } from "./password";
import { startSignIn } from "./sign-in";

const spent = (): HttpError =>
  new HttpError(404, "link-spent", "This link has been used or revoked, or it has expired. Ask for a new one.");

/** Creates the account or sets its password, spends the link in the same transaction, and signs in. */
export async function redeemLink(
  secret: string,
  { name, password, ...body }: z.output<typeof linkBodySchema>,
): Promise<Response> {
  const link = await findLink(secret);
  if (!link) throw spent();
  const { hash, purpose, role, userId } = link;
  const email = link.user?.email ?? body.email;
  if (!email || (!userId && !name)) throw new InputError("A new account needs a name and an email address.");
  const passwordHash = await hashPassword(password);
  try {
    await database().$transaction(async (transaction) => {
      // Each start without an owner prints a set-up link, and using one spends them all.
      const { count } = await transaction.accountLink.deleteMany({
        where: purpose === "setup" ? { purpose } : { hash },
      });
      if (count === 0) throw spent();
      if (userId) {
        await storePassword(transaction, userId, passwordHash);
        // Whoever had the lost password could have made a token with it.
        await transaction.apiToken.deleteMany({ where: { userId } });
        return;
      }
      const id = randomUUID();
      const account = { id: randomUUID(), accountId: id, providerId: "credential", password: passwordHash };
      await transaction.user.create({
        data: { id, name: name ?? email, email, role: role ?? undefined, accounts: { create: account } },
      });
    });
  } catch (error) {
    throw isUniqueViolation(error) ? conflict("email-taken", "An account already has this email address.") : error;
  }
  await recordEvent(
    { label: email },
    { action: userId ? "Set a new password" : "Create an account", detail: role ?? "" },
  );
  return startSignIn(email, password);
}
