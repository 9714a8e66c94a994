import { recruitmentSchema } from "@/lib/protocol/recruitment";
import { checkAssets } from "../assets";
import type { ProtocolText } from "../compute/protocols";
import { conflict, isUniqueViolation } from "../http/errors";
import { writeDraft } from "../protocols/stored";
import { database } from "../runtime";
import { withVideosDescribed } from "../video/stored";
import { asStudy, type Study, WITHOUT_PROTOCOL } from "./study";

interface NewStudy {
  title: string;
  slug: string;
  protocol: ProtocolText;
}

export async function createStudy({ title, slug, protocol }: NewStudy, editorId: string | null): Promise<Study> {
  await checkAssets(protocol.assets);
  const described = await withVideosDescribed(protocol);
  const members = { create: editorId === null ? [] : [{ userId: editorId, role: "editor" as const }] };
  const data = { title, slug, protocol: {}, recruitment: recruitmentSchema.parse({}), members };
  try {
    return await database().$transaction(async (transaction) => {
      const study = asStudy(await transaction.study.create({ data, omit: WITHOUT_PROTOCOL }));
      await writeDraft(transaction, study.id, described);
      return study;
    });
  } catch (error) {
    throw isUniqueViolation(error) ? conflict("slug-taken", `Another study's link already ends in "${slug}".`) : error;
  }
}
