// Never run. Type-checking fails here if routes or their callers stop being held to the declarations in lib/api.
import { STUDY_ROUTES } from "@/lib/api/studies";
import { api, apiUrl } from "@/lib/browser/api";
import { studyRoute } from "@/lib/server/http/researcher-route";

const members = STUDY_ROUTES["GET /studies/{id}/members"];
studyRoute(members, async () => ({ members: [] }));
// @ts-expect-error A field is of another type.
studyRoute(members, async () => ({ members: ["someone"] }));
// @ts-expect-error Nothing says what this response holds.
studyRoute(members, async () => Response.json({ members: [] }));
// @ts-expect-error It declares no answer.
studyRoute(STUDY_ROUTES["POST /studies/{id}/close"], async () => ({ closed: true }));
// @ts-expect-error It declares a file.
studyRoute(STUDY_ROUTES["GET /studies/{id}/invitations.csv"], async () => "link");
// @ts-expect-error It is not about one study.
studyRoute(STUDY_ROUTES["GET /studies"], async () => ({ studies: [], hasMore: false }));

const params = { id: "" };
// @ts-expect-error There is no such route.
api("PUT /studies/{id}", { params });
// @ts-expect-error The id is missing.
api("GET /studies/{id}");
// @ts-expect-error The body is missing.
api("POST /studies/{id}/open", { params });
// @ts-expect-error There is no such stage.
api("POST /studies/{id}/open", { params, body: { stage: "final" } });
// @ts-expect-error There is no such parameter.
apiUrl("GET /studies/{id}/ratings.csv", { params, query: { page: 2 } });
// @ts-expect-error A time arrives as text.
api("GET /tokens").then(({ tokens }) => tokens[0]?.createdAt.getTime());
