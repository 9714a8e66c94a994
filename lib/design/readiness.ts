import { MANUAL_PATH } from "@/lib/manual/addresses";
import { TOPICS } from "@/lib/manual/help";
import { inLanguage } from "@/lib/protocol/languages/in-language";
import { languageName, offeredLanguages } from "@/lib/protocol/languages/tags";
import type { Recruitment } from "@/lib/protocol/recruitment";
import type { Protocol } from "@/lib/protocol/schema";

/** A sentence for the Overview, and the page to act on it, unless that is the Overview itself. */
export interface Advice {
  text: string;
  link?: { label: string; href: string };
}

const EMAIL_ADDRESS = /[^\s@]@[^\s@.]+\.[^\s@.]/;
const RUN_OF_DIGITS = /(?<![\w/.-])[+(]?\d[\d ()./-]{7,20}\d/g;
const LEAST_PHONE_DIGITS = 9;
const LEAST_USEFUL_FRAME_RATE = 10;

/** Dates and the numbers of ethics approvals are runs of digits too. */
function isPhoneNumber(run: string): boolean {
  const isWrittenAsOne = /^([+0]|\(\d{2,5}\)|\d{3}[ .-]\d{3}[ .-]\d{3})/.test(run);
  return isWrittenAsOne && run.replace(/\D/g, "").length >= LEAST_PHONE_DIGITS;
}

export function hasContact(text: string): boolean {
  return EMAIL_ADDRESS.test(text) || (text.match(RUN_OF_DIGITS) ?? []).some(isPhoneNumber);
}

/** From where a link can be opened, as far as its host tells. */
export function reachOf(url: string): "computer" | "network" | "anywhere" {
  const { hostname } = new URL(url);
  if (/^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(hostname)) return "computer";
  const isPrivate = /^(10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$|\.local$|^[\w-]+$/.test(hostname);
  return isPrivate ? "network" : "anywhere";
}

interface BeforeLive {
  /** Of the study's Overview. */
  path: string;
  draft: Protocol;
  recruitment: Recruitment;
  joinUrl: string;
  hasFinishedPilot: boolean;
}

function aboutConsent({ path, draft }: BeforeLive): Advice | false {
  const languages = offeredLanguages(draft);
  const lacking = languages.filter((tag) => !hasContact(inLanguage(draft, tag).pages.consent));
  const isInOriginal = !hasContact(draft.pages.consent);
  const names = new Intl.ListFormat("en-GB").format(lacking.map((tag) => languageName(tag)));
  const which = isInOriginal && lacking.length === languages.length ? "" : ` in ${names}`;
  return (
    lacking.length > 0 && {
      text: `The consent page${which} gives no email address or phone number at which participants can reach you.`,
      link: { label: "Add a contact", href: `${path}/design?section=${isInOriginal ? "Pages" : "Words"}` },
    }
  );
}

function aboutLink({ joinUrl, recruitment: { service } }: BeforeLive): Advice | false {
  const reach = reachOf(joinUrl);
  const link = { label: "How to share it", href: MANUAL_PATH + TOPICS[service === "none" ? "labNetwork" : "internet"] };
  if (reach === "computer")
    return { text: "Only this computer can open the study's link, so everyone would have to take part here.", link };
  return (
    reach === "network" &&
    service !== "none" && {
      text: "The study's link is an address on your own network, which people who are recruited elsewhere cannot open.",
      link,
    }
  );
}

/** The gate is easily lowered for a pilot on a slow computer, and then forgotten. */
function aboutFrameRate({ path, draft: { device } }: BeforeLive): Advice | false {
  return (
    device.minFrameRate < LEAST_USEFUL_FRAME_RATE && {
      text: `The device check accepts computers that draw under ${LEAST_USEFUL_FRAME_RATE} frames a second, on which every clip stutters. The usual least rate is 20.`,
      link: { label: "Raise the frame rate", href: `${path}/design?section=Checks` },
    }
  );
}

/** None of them stops a study from opening: a lab with one computer needs no other link. */
export function faultsBeforeLive(study: BeforeLive): Advice[] {
  return [
    aboutConsent(study),
    !study.hasFinishedPilot && {
      text: "Nobody has finished a pilot session, so faults would first show on real ones.",
    },
    aboutLink(study),
    aboutFrameRate(study),
  ].filter((fault) => fault !== false);
}
