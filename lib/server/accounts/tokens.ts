import type { TokenSummary } from "@/lib/api/accounts";
import { forbidden, notFound } from "../http/errors";
import { database } from "../runtime";
import { newSecret, sha256 } from "../secrets";
import type { Researcher } from "./researcher";

export async function listTokens({ userId }: Researcher): Promise<TokenSummary[]> {
  if (userId === null) return [];
  return database().apiToken.findMany({
    where: { userId },
    select: { id: true, name: true, createdAt: true },
    orderBy: { createdAt: "desc" },
  });
}

export async function createToken({ userId }: Researcher, name: string): Promise<{ id: string; token: string }> {
  if (userId === null) throw forbidden("A token belongs to an account, and GHOSTLAP_ADMIN_TOKEN has none.");
  const token = `ghostlap_${newSecret()}`;
  const { id } = await database().apiToken.create({ data: { hash: sha256(token), name, userId } });
  return { id, token };
}

export async function revokeToken(researcher: Researcher, id: string): Promise<TokenSummary> {
  const token = (await listTokens(researcher)).find((each) => each.id === id);
  if (!token) throw notFound("token");
  await database().apiToken.deleteMany({ where: { id } });
  return token;
}
