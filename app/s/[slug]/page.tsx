import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StudyScreens } from "@/components/participant/study";
import { arrivalOf } from "@/lib/protocol/arrival";
import { orNotFound } from "@/lib/server/accounts/page-access";
import { mendText } from "@/lib/server/http/body";
import { landingOf } from "@/lib/server/sessions/landing";

interface StudyPageProps {
  params: Promise<{ slug: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export const metadata: Metadata = { robots: { index: false } };

export default async function StudyPage({ params, searchParams }: StudyPageProps): Promise<ReactNode> {
  const landing = await orNotFound(landingOf(mendText((await params).slug)));
  return <StudyScreens landing={landing} arrival={arrivalOf(landing, await searchParams)} />;
}
