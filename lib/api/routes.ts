import { ACCOUNT_ROUTES } from "./accounts";
import { LIBRARY_ROUTES } from "./library";
import { PARTICIPANT_ROUTES } from "./participants";
import { PLUGIN_ROUTES } from "./plugins";
import { RESULT_ROUTES } from "./results";
import { SERVICE_ROUTES } from "./service";
import { SESSION_ROUTES } from "./sessions";
import { STUDY_ROUTES } from "./studies";

/** The whole HTTP API. A browser imports only its type. */
export const ROUTES = {
  ...ACCOUNT_ROUTES,
  ...PARTICIPANT_ROUTES,
  ...STUDY_ROUTES,
  ...SESSION_ROUTES,
  ...RESULT_ROUTES,
  ...LIBRARY_ROUTES,
  ...PLUGIN_ROUTES,
  ...SERVICE_ROUTES,
};
