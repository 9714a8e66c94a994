import { LIBRARY_ROUTES } from "@/lib/api/library";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { changeUpload, removeUpload } from "@/lib/server/uploads";

export const PATCH = researcherRoute(
  LIBRARY_ROUTES["PATCH /uploads/{id}"],
  async ({ researcher, param, body, note }) => {
    const upload = await changeUpload(researcher, param("id"), body);
    note(upload.name);
    return upload;
  },
);

export const DELETE = researcherRoute(LIBRARY_ROUTES["DELETE /uploads/{id}"], async ({ researcher, param, note }) => {
  note((await removeUpload(researcher, param("id"))).name);
});
