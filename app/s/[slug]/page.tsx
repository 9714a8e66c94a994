import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { StudyScreens } from "@/components/participant/study";
import { arrivalOf, linkLanguages } from "@/lib/protocol/arrival";
import { acceptedLanguages } from "@/lib/protocol/languages/tags";
import { orNotFound } from "@/lib/server/accounts/page-access";
import { mendText } from "@/lib/server/http/body";
import { landingOf } from "@/lib/server/sessions/landing";

interface StudyPageProps {
  params: Promise<{ slug: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export const metadata: Metadata = { robots: { index: false } };

export default async function StudyPage({ params, searchParams }: StudyPageProps): Promise<ReactNode> {
  const query = await searchParams;
  const wishes = [...linkLanguages(query), ...acceptedLanguages((await headers()).get("accept-language"))];
  const landing = await orNotFound(landingOf(mendText((await params).slug), wishes));
  return <StudyScreens landing={landing} arrival={arrivalOf(landing, query)} />;
}
