import type { ReactNode } from "react";
import { Preview } from "@/components/participant/preview";
import { wishedLanguage } from "@/lib/api/participants";
import { placeSchema } from "@/lib/api/studies";
import { linkLanguages } from "@/lib/protocol/arrival";
import { requireStudy } from "@/lib/server/accounts/page-access";

interface PreviewPageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export default async function PreviewPage({ params, searchParams }: PreviewPageProps): Promise<ReactNode> {
  const { study } = await requireStudy((await params).id, "viewer");
  const query = await searchParams;
  const language = wishedLanguage.catch(undefined).parse(linkLanguages(query)[0]);
  return <Preview studyId={study.id} place={placeSchema.catch(0).parse(query.place)} language={language} />;
}
