import { ARTEFACTS } from "@/lib/replication/artefacts";
import { type CheckedFile, type CheckResult, hasFailed } from "@/lib/replication/check/check";
import { EXCERPT_REACH, type Showing } from "@/lib/replication/check/excerpts";
import { groupedRegressions, levelRow, levelRows, levelTable, verdictSentence } from "@/lib/replication/check/summary";
import { carText } from "@/lib/replication/check/wording";
import { ghostlapVersion } from "@/lib/version";
import { escaped } from "./markup";
import { playShowings } from "./report-player";
import { REPORT_STYLE } from "./report-style";

/** The page can fetch nothing, so it is the same offline and tells nobody that it was opened. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

function page(verdict: "Passed" | "Failed" | "Not checked", sentence: string, body = ""): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>${verdict}: ghostlap check</title>
<style>${REPORT_STYLE}</style>
<main>
<header class="${verdict === "Passed" ? "passed" : "failed"}"><h1>${verdict}</h1><p>${escaped(sentence)}</p></header>
${body}
<p class="muted">Written by <code>ghostlap check</code>, version ${escaped(ghostlapVersion())}.</p>
</main>
</html>
`;
}

const list = (items: readonly string[], kind: string): string =>
  items.length > 0 ? `<ul class="${kind}">${items.map((item) => `<li>${escaped(item)}</li>`).join("")}</ul>` : "";

function table(label: string, [header = [], ...rows]: string[][]): string {
  const cells = (tag: string, row: string[]) => row.map((cell) => `<${tag}>${escaped(cell)}</${tag}>`).join("");
  const body = rows.map((row) => `<tr${row.at(-1) === "failed" ? ' class="failed"' : ""}>${cells("td", row)}</tr>`);
  const whole = `<table><thead><tr>${cells("th", header)}</tr></thead><tbody>${body.join("")}</tbody></table>`;
  return `<div class="scrolls" role="region" tabindex="0" aria-label="${escaped(label)}">${whole}</div>`;
}

const pane = (name: string): string =>
  `<figure><figcaption><strong>${name}</strong> <span></span></figcaption><canvas role="img" aria-label="${name}: the car, and a chart of its error"></canvas></figure>`;

function player(showings: readonly Showing[], hasBaseline: boolean): string {
  if (showings.length === 0) return "";
  const buttons = showings.map(
    ({ title, detail }) => `<button type="button"><strong>${escaped(title)}</strong> ${escaped(detail)}</button>`,
  );
  const data = JSON.stringify(showings).replaceAll("<", "\\u003c");
  return `<h3>The worst moments</h3>
<div class="player">
<script type="application/json">${data}</script>
<div class="moments">${buttons.join("")}</div>
<div class="panes">${hasBaseline ? pane("Old") : ""}${pane("New")}</div>
<div class="controls">
<button type="button" name="play">Play</button>
<input type="range" aria-label="Time" min="${-EXCERPT_REACH}" max="${EXCERPT_REACH}" step="0.005" value="0">
<output aria-live="off"></output>
<label>Speed <select name="speed"><option value="1">full</option><option value="0.25">a quarter</option><option value="0.1">a tenth</option></select></label>
<label${hasBaseline ? "" : " hidden"}>Show the old log at <select name="before"></select></label>
</div>
<p class="muted">The solid car is the replica, with a dot at each of its frames. The outline is the true car, which the camera follows, and grey cars are other replicas. The grid's squares are 5 m wide.</p>
<noscript><p>Playing the moments needs JavaScript. If your CI's viewer blocks it, download this file and open it.</p></noscript>
</div>`;
}

function eachCar(file: CheckedFile): string {
  if (file.cars.length < 2) return "";
  const tables = file.cars.map((car) => {
    const rows = ARTEFACTS.map((artefact) => levelRow(file, artefact, car));
    const messages = file.regressions.filter((each) => each.car === car.car).map(({ message }) => message);
    const name = `Levels of ${carText(car.car)}`;
    const summary = escaped(name + (messages.length > 0 ? " (failed)" : ""));
    return `<details><summary>${summary}</summary>${list(messages, "findings")}${table(`${name} in ${file.file}`, levelTable(rows, false))}</details>`;
  });
  return tables.join("\n");
}

function section(file: CheckedFile, showings: readonly Showing[]): string {
  const against = file.baseline === null ? "" : ` <span class="muted">against ${escaped(file.baseline)}</span>`;
  const findings = groupedRegressions(file).map(({ text }) => text);
  const { rated } = file;
  if (rated?.passed === false) findings.push(rated.message);
  const rating = rated && rated.passed !== false ? `<p><strong>${escaped(rated.message)}</strong></p>` : "";
  return `<section>
<h2>${escaped(file.file)}${against}</h2>
${list(findings, "findings")}
${rating}
${list(file.notes, "notes")}
${player(showings, file.baseline !== null)}
<h3>Levels</h3>
${table(`Levels in ${file.file}`, levelTable(levelRows(file), file.cars.length > 1))}
${eachCar(file)}
</section>`;
}

const GLOSSARY = `<details><summary>What the artefacts are</summary><dl>${ARTEFACTS.map(
  ({ label, unit, description }) => `<dt>${label} (${unit})</dt><dd>${escaped(description)}</dd>`,
).join("")}</dl></details>`;

/** One page that needs no other file. `showings` has a list for each of the result's files. */
export function reportOf(result: CheckResult, showings: readonly Showing[][]): string {
  const sections = result.files.map((file, index) => ({ file, html: section(file, showings[index] ?? []) }));
  const failedFirst = sections.sort(
    (one, other) =>
      Number(hasFailed(other.file)) - Number(hasFailed(one.file)) ||
      other.file.regressions.length - one.file.regressions.length,
  );
  const script = `<script>document.querySelectorAll(".player").forEach(${playShowings});</script>`;
  const ofModel = list(result.model ? [result.model.statement] : [], "notes");
  const body = [ofModel, ...failedFirst.map(({ html }) => html), GLOSSARY, script].join("\n");
  return page(result.passed ? "Passed" : "Failed", verdictSentence(result), body);
}

export function reportOfBadInput(message: string): string {
  return page("Not checked", message);
}
