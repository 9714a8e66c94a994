import { ACCOUNT_ROUTES } from "@/lib/api/accounts";
import { signOut } from "@/lib/server/accounts/sign-in";
import { researcherRoute } from "@/lib/server/http/researcher-route";

export const POST = researcherRoute(ACCOUNT_ROUTES["POST /sign-out"], ({ request }) => signOut(request.headers));
