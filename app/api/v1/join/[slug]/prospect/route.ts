import { joiningRoute } from "@/lib/server/http/joining-route";
import { identitySchema } from "@/lib/server/sessions/earlier";
import { prospectOf } from "@/lib/server/sessions/landing";

// A POST, so that no id or key is in an address.
export const POST = joiningRoute(
  { summary: "See what joining would lead to", body: identitySchema, counts: "visits" },
  prospectOf,
);
