import type { EventPage } from "@/lib/api/accounts";
import type { Researcher } from "./accounts/researcher";
import { describeEvent } from "./audit-wording";
import { database } from "./runtime";

export async function recordEvent(
  researcher: Pick<Researcher, "label">,
  event: { action: string; detail: string; studyId?: string },
): Promise<void> {
  await database().auditEvent.create({ data: { actor: researcher.label, ...event }, select: { id: true } });
}

const EVENTS_PER_PAGE = 50;

export async function listEvents(studyId: string | undefined, before: number | undefined): Promise<EventPage> {
  const found = await database().auditEvent.findMany({
    where: { studyId, id: { lt: before } },
    include: { study: { select: { title: true } } },
    orderBy: { id: "desc" },
    take: EVENTS_PER_PAGE + 1,
  });
  const events = found.slice(0, EVENTS_PER_PAGE).map((event) => ({ ...event, description: describeEvent(event) }));
  return { events, next: found.length > events.length ? (events.at(-1)?.id ?? null) : null };
}
