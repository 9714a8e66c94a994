import { listLinks } from "@/lib/server/accounts/links";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const GET = researcherRoute(
  { summary: "List the invitations and reset links that still work", access: "owner" },
  async () => ({ links: await listLinks() }),
);
