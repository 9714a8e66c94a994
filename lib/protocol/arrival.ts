import { LANGUAGE_PARAMETERS } from "./languages/tags";

import { fillReturnUrl, isUnfilledPlaceholder } from "./recruitment";
import type { Landing } from "./session-state";

/** What a participant's link says about them. */
export interface LinkVisit {
  /** Null where the link has no id, or only a placeholder for one. */
  id: string | null;
  lab: boolean;
  /** The link's part of the request to join. */
  join: { externalId?: string; recruitment?: Record<string, string>; invitation?: string };
  /** The way back for anyone who leaves without finishing. */
  noConsentUrl: string | null;
  unsuitableDeviceUrl: string | null;
  /** The way back for a finisher who is given no return address. */
  serviceHome: string | null;
}

const SERVICE_PARAMETERS = ["STUDY_ID", "SESSION_ID"];
const MOST_PARAMETER_CHARACTERS = 500;

type Query = Record<string, string | string[] | undefined>;

/** Most wanted first. */
export function linkLanguages(query: Query): string[] {
  return [LANGUAGE_PARAMETERS.chosen, LANGUAGE_PARAMETERS.proposed].flatMap((name) => query[name] ?? []);
}

export function arrivalOf(landing: Landing, query: Query): LinkVisit {
  // A service may append its parameters to a link that already holds their placeholders.
  const read = (name: string): string | undefined => {
    const values = [Object.hasOwn(query, name) ? query[name] : []].flat().flatMap((value) => value?.trim() || []);
    return values.find((value) => !isUnfilledPlaceholder(value)) ?? values[0];
  };
  const externalId = read(landing.idParameter);
  const id = externalId === undefined || isUnfilledPlaceholder(externalId) ? null : externalId;
  const others = SERVICE_PARAMETERS.flatMap((name) => {
    const value = read(name);
    return value ? [[name, value.slice(0, MOST_PARAMETER_CHARACTERS)]] : [];
  });
  const lab = read("lab") === "1";
  // A lab's browser stays on the study, for the next person.
  const wayBack = (...choices: (string | null)[]): string | null => {
    const url =
      choices.find((each) => each && (id !== null || !each.includes("{id}"))) ?? landing.serviceHome ?? choices[0];
    return url && !lab ? fillReturnUrl(url, { id, code: null }) : null;
  };
  return {
    id,
    lab,
    join: {
      externalId,
      recruitment: others.length > 0 ? Object.fromEntries(others) : undefined,
      invitation: read("invite"),
    },
    noConsentUrl: wayBack(landing.noConsentUrl),
    unsuitableDeviceUrl: wayBack(landing.unsuitableDeviceUrl, landing.noConsentUrl),
    serviceHome: wayBack(),
  };
}
