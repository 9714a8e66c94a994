import type { Protocol } from "@/lib/protocol/schema";
import { notFound } from "../http/errors";
import { database } from "../runtime";
import type { Study } from "../studies/study";
import { readVersionProtocol } from "./stored";

export async function protocolOfVersion({ id }: Pick<Study, "id">, number: number): Promise<Protocol> {
  const version = await database().version.findUnique({
    where: { studyId_number: { studyId: id, number } },
    select: { id: true },
  });
  if (!version) throw notFound("version");
  return readVersionProtocol(version.id);
}
