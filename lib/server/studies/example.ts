import { EXAMPLE_SLUG_START, EXAMPLE_TITLES, type ExampleKind, isExample } from "@/lib/design/example";
import type { Stage } from "@/lib/protocol/stage";
import type { Researcher } from "../accounts/researcher";
import { database } from "../runtime";
import type { Study } from "./study";

/** The id of the newest example of a kind that someone can see, if there is one. */
export async function findExample({ isOwner, userId }: Researcher, kind: ExampleKind): Promise<string | null> {
  const found = await database().study.findFirst({
    where: {
      title: EXAMPLE_TITLES[kind],
      slug: { startsWith: EXAMPLE_SLUG_START },
      status: "draft",
      archivedAt: null,
      ...(!isOwner && { members: { some: { userId: userId ?? "" } } }),
    },
    select: { id: true },
    orderBy: { createdAt: "desc" },
  });
  return found?.id ?? null;
}

/** The stage that a study's pages show unless another is asked for. */
export function usualStage(study: Study): Stage {
  return study.stage ?? (isExample(study) ? "simulated" : "live");
}
