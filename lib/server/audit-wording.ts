// An entry is stored as its route's summary and a short detail, which scripts can match. Its sentence is made when it
// is read, so that entries of every age read alike.

type Wording = (detail: string) => string;

const withArticle = (role: string): string => `${/^[aeiou]/.test(role) ? "an" : "a"} ${role}`;

/** For a detail such as "ana@example.org: viewer". */
function about(wording: (who: string, what: string) => string): Wording {
  return (detail) => {
    const colon = detail.lastIndexOf(": ");
    return wording(detail.slice(0, colon), detail.slice(colon + 2));
  };
}

/** What an edit was stored as before it was stored as sentences. It did not tell archiving from restoring. */
const EDITED_PARTS: Record<string, string> = {
  title: "Renamed the study.",
  protocol: "Saved the draft protocol.",
  recruitment: "Saved the recruitment settings.",
  archived: "Archived the study, or restored it.",
  "": "Saved the study with no change.",
};

const MARKS: Record<string, (participant: string) => string> = {
  excluded: (who) => `Excluded ${who} from the results.`,
  "included again": (who) => `Included ${who} in the results again.`,
  withdrawn: (who) => `Withdrew ${who}.`,
  "payment undecided": (who) => `Marked the payment of ${who} as undecided.`,
  "payment approved": (who) => `Marked ${who} as to be paid.`,
  "payment paid": (who) => `Marked ${who} as paid.`,
  "payment refused": (who) => `Refused payment to ${who}.`,
  "": (who) => `Saved the session of ${who} with no change.`,
};

const OPENED_AS: Record<string, string> = { pilot: "as a pilot", live: "live", simulated: "in the simulated stage" };

export const WORDINGS: Record<string, Wording> = {
  "Create a study": (preset) => `Created the study${preset && ` from the preset "${preset}"`}.`,
  "Copy a study": (slug) => `Copied the study to a new one with the link name "${slug}".`,
  "Edit a study": (detail) =>
    detail.endsWith(".")
      ? detail
      : detail
          .split(", ")
          .map((part) => EDITED_PARTS[part] ?? `Changed the ${part}.`)
          .join(" "),
  // The entry is written when opening is asked for, and baking can still fail or be cancelled.
  "Open a study": (stage) => `Set the study to open ${OPENED_AS[stage] ?? stage}.`,
  "Close a study": (detail) => detail || "Closed the study to new participants.",
  "Set a member's role": about((email, role) =>
    role === "removed" ? `Removed ${email} from the study.` : `Made ${email} ${withArticle(role)} of the study.`,
  ),
  "Make single-use links": (count) => `Made ${count} single-use ${count === "1" ? "link" : "links"}.`,
  "Mark a session": about((participant, marks) =>
    marks
      .split(", ")
      .map((mark) => MARKS[mark]?.(participant) ?? `Marked ${participant}: ${mark}.`)
      .join(" "),
  ),
  "Erase a participant": (participant) => `Erased ${participant} and all their answers.`,
  "Fill the simulated stage": (raters) => `Began to fill the simulated stage with ${raters}.`,
  "Clear the simulated stage": (sessions) => `Cleared the simulated stage of ${sessions}.`,
  "Export a table of results as NAME.csv, NAME.xlsx or NAME.tex": (detail) =>
    detail.replace(/^(\S+) (.*)/, 'Exported the table "$2" of the $1 stage.'),
  "Import a protocol file, sent as the body": (name) => `Imported a protocol from "${name}".`,
  "Add a file to the library": (name) => `Added "${name}" to the library.`,
  "Edit a library entry": (name) => `Edited "${name}" in the library.`,
  "Remove a library entry": (name) => `Removed "${name}" from the library.`,
  "Invite a researcher": (role) => `Made an invitation for ${withArticle(role)}.`,
  "Make a password reset link": (email) => `Made a password reset link for ${email}.`,
  "Revoke an unused link": (link) => `Revoked ${link}.`,
  "Create an account": (role) => `Created their account, as ${withArticle(role)}.`,
  "Set a new password": () => "Set a new password with a reset link.",
  "Change your password": () => "Changed their password.",
  "Change an account's role": about((email, role) => `Made ${email} ${withArticle(role)}.`),
  "Remove an account": (email) => `Removed the account of ${email}.`,
  "Make an API token": (name) => `Made the API token "${name}".`,
  "Revoke an API token": (name) => `Revoked the API token "${name}".`,
};

/** What happened, in whole sentences. A route with no wording here notes a sentence of its own. */
export function describeEvent({ action, detail }: { action: string; detail: string }): string {
  const wording = WORDINGS[action];
  if (wording) return wording(detail);
  if (detail.endsWith(".")) return detail;
  if (!action.startsWith("Export ")) return `${action}${detail && `: ${detail}`}.`;
  const selection = detail.replace(/^(live|pilot|simulated)\b/, "of the $1 stage");
  return `${action.replace("Export", "Exported")}${selection && ` ${selection}`}.`;
}
