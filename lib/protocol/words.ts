import { DRIVING_WORDS } from "./driving-words";
import { VIDEO_WORDS } from "./video-words";

/** Every stored protocol holds all of these, so none may be removed or renamed, and none added. */
const FIRST_WORDS = {
  continue: "Continue",
  cancel: "Cancel",
  close: "Close",
  tryAgain: "Try again",
  pleaseWait: "One moment…",
  needsJavaScript: "This study needs JavaScript. Please turn it on, and reload the page.",
  pilotStage: "Pilot run",
  simulatedStage: "Simulated run",
  participantCode: "Your reference: {participant}",

  duration: "This takes about {minutes} min.",
  consentQuestion: "Have you read the above, and do you agree to take part?",
  consent: "I consent",
  noConsent: "I do not consent",
  declinedTitle: "You are not taking part",
  declined: "Thank you for your time. Nothing about you has been stored.",
  backToConsent: "Back to the information",
  returnToService: "Return to the site that sent you",
  closedTitle: "This study is closed",
  closed: "It takes no new participants. Thank you for your interest.",
  fullTitle: "This study is full",
  full: "Every place is taken. One may come free later.",
  notInvitedTitle: "This study is by invitation",
  notInvited: "It needs an invitation link that has not been used. Please ask the researcher for one.",
  alreadyBegun: "I had already begun",
  faultTitle: "The study could not go on",
  fault: "Please check your link and try again. If this keeps happening, tell the researcher.",

  loadingTitle: "Loading the clips",
  loading: "{done} of {total} loaded",
  noConnection: "The server cannot be reached. Trying again…",
  checkingDevice: "Checking that your device can show the clips…",
  unsuitableTitle: "This device cannot show the study",
  noWebgl:
    "Your browser cannot draw 3D pictures (WebGL). Turn on graphics acceleration in its settings, or open your link in another browser.",
  windowTooSmall:
    "Your window is {width} × {height} pixels, and the study needs {minWidth} × {minHeight}. Enlarge it, zoom out, or turn your device.",
  tooSlow:
    "Your device drew {frameRate} frames a second, and the study needs {minFrameRate}. Close other tabs and programs, and turn off battery saving.",

  beforeTitle: "About you",
  afterTitle: "A few last questions",
  optional: "(optional)",
  preferNotToSay: "Prefer not to say",
  answerNeeded: "Please answer this question.",
  numberNeeded: "Please type a plain number, such as 12 or 3.5.",

  instructionsTitle: "What to do",
  howLevels:
    "While a clip plays, answer {poor}, {ok} or {good} with the buttons below it, or with the keys 1, 2 and 3.",
  howSlider: "While a clip plays, drag the slider below it, or move it with the arrow keys or the keys 0 to 9.",

  progress: "Progress",
  trialNumber: "{number} of {total}",
  picture: "A car driving",
  practice: "Practice",
  practiceNote: "This is to get used to the task. It does not count.",
  benchmark: "Benchmark",
  benchmarkNote: "In this clip the car moves perfectly.",
  clipToRate: "Clip to rate",
  firstClip: "First clip",
  secondClip: "Second clip",
  play: "Play",
  hiddenNote: "The picture was out of sight, so this starts again. Please keep this window in front.",
  reloadNote: "This was interrupted, so it starts again.",
  pictureLost: "Your browser stopped drawing the picture. Your answers so far are safe.",
  continuousQuestion: "How does it look right now?",
  poor: "Poor",
  ok: "Ok",
  good: "Good",
  unanswered: "Not answered",

  ratingTitle: "How did that look?",
  ratingKeys: "You can answer with the number keys, then Enter.",
  instructedName: "Attention",
  instructedQuestion: "To show that you are reading, please choose {number}.",
  comment: "Comment",
  watchAgain: "Watch again",
  next: "Next",
  breakTitle: "Time for a break",
  break: "Rest your eyes for a moment, and go on when you are ready.",

  unsent: "Offline: {count} to send",
  answeredElsewhere: "You had already answered that in another window. Your first answer stands.",
  refused: "The server did not accept some answers. Please save them, and send the file to the researcher.",
  saveAnswers: "Save the answers as a file",
  savingTitle: "Saving your answers",
  saving: "Please keep this page open. Your completion code appears once everything is stored.",
  missingTitle: "Some answers are not stored",
  missing: "Try again to send them, or to see those clips once more.",
  finishedTitle: "You have finished",
  finished: "All your answers are stored.",
  completionCode: "Completion code",
  copy: "Copy",
  copied: "Copied",
  quoteCode: "To ask about your answers or to withdraw them later, give the researcher this reference: {participant}",

  withdraw: "Withdraw",
  withdrawTitle: "Withdraw from the study?",
  withdrawNote: "This ends your part in it, and takes all your answers out of the results. It cannot be undone.",
  confirmWithdraw: "Withdraw my answers",
  withdrawing: "Your withdrawal has not been stored yet. Please keep this page open.",
  withdrawnTitle: "You have withdrawn",
  withdrawn: "Your answers will not be used. To have them erased, give the researcher this reference: {participant}",
  nextParticipant: "Next participant",
  handOverTitle: "Hand over to the next participant?",
  handOverNote: "This session is not finished. Its answers so far are kept, but it cannot be continued here.",
};

/** New phrases go here. A frozen protocol holds one only where it replaces it, so that older protocols keep their hash. */
const ADDED_WORDS = {
  idTitle: "Your link has no id",
  idMissing:
    "Without your id you cannot be paid or credited. Type it here, or open the study again from the site that sent you.",
  idLabel: "Your participant id or survey code",
  deviceNeeds: "You need a window of at least {minWidth} × {minHeight} pixels, in a browser that can draw 3D pictures.",
  screenTooSmall:
    "Your screen is {width} × {height} pixels, and the study needs {minWidth} × {minHeight}. Please open your link on a device with a larger screen.",
  turnDevice:
    "Your window is {width} × {height} pixels, and the study needs {minWidth} × {minHeight}. Turn your device, or open your link on one with a larger screen.",
  studyChanged: "The study changed while this page was open. Please read the information again before you answer.",
  welcomeBack: "You have been here before. If you consent, you return to your own session.",
  declinedEarlier: "What you gave when you took part earlier is still stored. You can withdraw it.",
  declinedWithdrawn:
    "You took part earlier and withdrew. Those answers are not used, and the researcher can erase them.",
  idKept:
    "The researcher keeps the id that you came with, to settle any payment or credit, until you ask for it to be erased.",
  blockTitle: "Part {number} of {total}",
  block: "Go on when you are ready.",
  eligibilityTitle: "Before you begin",
  screenedOutTitle: "Thank you for your interest",
  screenedOut:
    "This study needs a particular mix of people, and we cannot offer you a place in it. You have done nothing wrong.",
  comprehensionTitle: "About the instructions",
  comprehensionNote: "These questions check that the instructions were clear. You have two tries.",
  comprehensionRetry: "Not every answer was right. Please read the instructions again. You have one more try.",
  comprehensionLastTry: "This is your second and last try.",
  rereadInstructions: "Read the instructions again",
  comprehensionFailed:
    "Your answers did not match the instructions, so the study ends here. Thank you for the time that you have given it.",
  language: "Language",
  needsConnection:
    "This study fetches each clip when its turn comes, so it needs a connection throughout. If that is lost, your answers are kept and the study waits.",
  erasedTitle: "This session has ended",
  erased:
    "It is no longer on the server, so nothing more is stored. If you did not ask for it to be erased, tell the researcher.",
  ...DRIVING_WORDS,
  ...VIDEO_WORDS,
};

/** Every fixed phrase that a participant can see. A protocol may replace any of them; `{name}` is filled in. */
export const DEFAULT_WORDS = { ...FIRST_WORDS, ...ADDED_WORDS };

export type Words = typeof DEFAULT_WORDS;

/** The words as they are hashed and frozen. */
export function frozenWords(words: Words): Partial<Words> {
  const added: Partial<Record<string, string>> = ADDED_WORDS;
  return Object.fromEntries(Object.entries(words).filter(([key, phrase]) => phrase !== added[key]));
}

/** A placeholder with no value stays as it was typed. */
export function fillWords(phrase: string, values: Record<string, string | number> = {}): string {
  return phrase.replace(/\{(\w+)\}/g, (placeholder, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : placeholder,
  );
}

/** Equal for two phrases that are filled in with the same things. */
export function placeholders(phrase: string): string {
  return [...new Set(phrase.match(/\{\w+\}/g))].sort().join();
}

const RIGHT_TO_LEFT_LANGUAGE = /^(ar|arc|arz|ckb|dv|fa|he|iw|ks|nqo|prs|ps|sd|syr|ug|ur|yi)(-|$)/;
const RIGHT_TO_LEFT_SCRIPT = /^(adlm|arab|hebr|nkoo|rohg|syrc|thaa)$/i;

/** A script in the tag, as in `pa-Arab`, overrules the language's usual one. */
export function writingDirection(languageTag: string): "ltr" | "rtl" {
  const script = /^[a-z]+-([a-z]{4})(-|$)/i.exec(languageTag)?.[1];
  return (script ? RIGHT_TO_LEFT_SCRIPT.test(script) : RIGHT_TO_LEFT_LANGUAGE.test(languageTag)) ? "rtl" : "ltr";
}

const RIGHT_TO_LEFT_LETTER = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}\p{sc=Rohg}]/u;

/**
 * A text that has no translation may run the other way from its page. Unlike a browser, this does not go by the first
 * letter, which may be a name's. Undefined where the letters leave it in doubt.
 */
export function directionOfText(text: string): "ltr" | "rtl" | undefined {
  const letters = text.match(/\p{L}/gu) ?? [];
  const rightToLeft = letters.filter((letter) => RIGHT_TO_LEFT_LETTER.test(letter)).length;
  if (rightToLeft > letters.length / 2) return "rtl";
  return rightToLeft === 0 && letters.length > 0 ? "ltr" : undefined;
}
