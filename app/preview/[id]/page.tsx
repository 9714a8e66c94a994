import type { ReactNode } from "react";
import { Preview } from "@/components/participant/preview";
import { placeSchema } from "@/lib/api/studies";
import { requireStudy } from "@/lib/server/accounts/page-access";

interface PreviewPageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<{ place?: string }>;
}

export default async function PreviewPage({ params, searchParams }: PreviewPageProps): Promise<ReactNode> {
  const { study } = await requireStudy((await params).id, "viewer");
  return <Preview studyId={study.id} place={placeSchema.catch(0).parse((await searchParams).place)} />;
}
