import type { Transaction } from "../database/json";
import { forbidden } from "../http/errors";
import { database } from "../runtime";
import { auth } from "./auth";
import { getPerson } from "./people";
import type { Researcher } from "./researcher";
import { signIn, startSignIn } from "./sign-in";

export async function hashPassword(password: string): Promise<string> {
  return (await auth().$context).password.hash(password);
}

/** Signs the account out everywhere, and ends any link that would reset the password. */
export async function storePassword(transaction: Transaction, userId: string, passwordHash: string): Promise<void> {
  await transaction.account.updateMany({ where: { userId }, data: { password: passwordHash } });
  await transaction.signIn.deleteMany({ where: { userId } });
  await transaction.accountLink.deleteMany({ where: { userId } });
}

export async function changePassword(
  { userId }: Researcher,
  headers: Headers,
  { current, password }: { current: string; password: string },
): Promise<Response> {
  if (userId === null) throw forbidden("GHOSTLAP_ADMIN_TOKEN has no password.");
  const { email } = await getPerson(userId);
  // Checked as a sign-in, so that guesses count against the same limit.
  await signIn(headers, email, current);
  const passwordHash = await hashPassword(password);
  await database().$transaction((transaction) => storePassword(transaction, userId, passwordHash));
  return startSignIn(email, password);
}
