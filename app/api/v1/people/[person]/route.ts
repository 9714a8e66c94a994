import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { getPerson, removePerson, setRole } from "@/lib/server/accounts/people";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const PATCH = researcherRoute(ACCOUNT_ROUTES["PATCH /people/{person}"], async ({ param, body, note }) => {
  const { id, email } = await getPerson(param("person"));
  note(`${email}: ${body.role}`);
  await setRole(id, body.role);
});

export const DELETE = researcherRoute(ACCOUNT_ROUTES["DELETE /people/{person}"], async ({ param, note }) => {
  const { id, email } = await getPerson(param("person"));
  note(email);
  await removePerson(id);
});
