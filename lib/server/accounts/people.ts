import type { Person } from "@/lib/api/accounts";
import type { Transaction } from "../database/json";
import type { UserRole } from "../generated/client";
import { conflict, notFound } from "../http/errors";
import { database } from "../runtime";
import { endLinksMadeBy } from "./links";

const PERSON = { id: true, name: true, email: true, role: true };

export function listPeople(): Promise<Person[]> {
  return database().user.findMany({ select: PERSON, orderBy: { name: "asc" } });
}

export async function getPerson(id: string): Promise<Person> {
  const person = await database().user.findUnique({ where: { id }, select: PERSON });
  if (!person) throw notFound("account");
  return person;
}

/** Makes a change after which the account is no owner. If it was one, the links that it made end. */
async function endOwnership(id: string, change: (transaction: Transaction) => Promise<unknown>): Promise<void> {
  await database().$transaction(async (transaction) => {
    await transaction.$queryRaw`SELECT 1 FROM "User" WHERE role = 'owner' OR id = ${id} ORDER BY id FOR UPDATE`;
    if (await transaction.user.count({ where: { id, role: "owner" } })) await endLinksMadeBy(transaction, id);
    await change(transaction);
    if ((await transaction.user.count({ where: { role: "owner" } })) === 0) {
      throw conflict("last-owner", "There must be at least one owner. Make someone else an owner first.");
    }
  });
}

export async function setRole(id: string, role: UserRole): Promise<void> {
  const change = (transaction: Transaction) => transaction.user.updateMany({ where: { id }, data: { role } });
  await (role === "owner" ? change(database()) : endOwnership(id, change));
}

/** Their studies, uploads and entries in the audit log stay. */
export function removePerson(id: string): Promise<void> {
  return endOwnership(id, (transaction) => transaction.user.deleteMany({ where: { id } }));
}
