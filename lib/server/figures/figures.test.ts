import { createCanvas, loadImage } from "@napi-rs/canvas";
import fc from "fast-check";
import { Parser } from "saxen";
import { expect, test } from "vitest";
import { analyse } from "@/lib/analysis/analyse";
import { readAndAnalyse } from "@/lib/analysis/analyse-file";
import { simulatedStudy } from "@/lib/analysis/testing/studies";
import { rowsAxis } from "@/lib/figures/chart";
import { chartSchema } from "@/lib/figures/chart-schema";
import { isText } from "@/lib/figures/drawing";
import { layOut } from "@/lib/figures/layout";
import { greyOf, orderedColours, seriesLook } from "@/lib/figures/palette";
import { wordedAxis } from "@/lib/results/figures/axes";
import { ratingCurvesChart } from "@/lib/results/figures/curves";
import { distributionChart } from "@/lib/results/figures/distribution";
import { fileCharts } from "@/lib/results/figures/every-chart";
import { FEEDBACK_LOOKS } from "@/lib/results/figures/feedback";
import { interactionChart } from "@/lib/results/figures/interaction";
import { savedCharts } from "@/lib/results/figures/saved";
import { textWidths } from "./fonts";
import { printFigure } from "./paint";

const viewOf = (ratings, options) => ({
  id: "accuracy",
  name: "Accuracy",
  families: [],
  results: analyse(ratings, options),
});
const view = viewOf(simulatedStudy({ participants: 8 }));
const curves = ratingCurvesChart(view, view.results.equivalence[0]);
const widthOf = textWidths();

function boxOf({ text, x, y, anchor, turned, ...type }) {
  const length = widthOf(text, type);
  const before = { start: 0, middle: length / 2, end: length }[anchor];
  const [above, below] = [0.85 * type.size, 0.2 * type.size];
  return turned
    ? { text, left: x - above, right: x + below, top: y + before - length, bottom: y + before }
    : { text, left: x - before, right: x - before + length, top: y - above, bottom: y + below };
}

/** What would spoil it on paper. */
function faultsOf(chart, columns) {
  const { marks, width, height } = layOut(chart, columns, ["Simulated ratings"], widthOf);
  const boxes = marks.filter(isText).map(boxOf);
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return [
    ...marks.filter(({ size }) => size < 7).map(({ text }) => `small: ${text}`),
    ...boxes.flatMap((box, at) => [
      ...(box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height ? [] : [`outside: ${box.text}`]),
      ...boxes.slice(at + 1).flatMap((other) => (overlap(box, other) ? `${box.text} on ${other.text}` : [])),
    ]),
  ];
}

const WORDS = [
  "spatial",
  "7.5",
  "time-space",
  "Verzögerungsausgleichsverfahren",
  "空間しきい値の方式",
  "العتبة",
  "Очень",
  "WWWW",
];
const label = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 7 }).map((words) => words.join(" "));
const labels = (least, most) => fc.uniqueArray(label, { minLength: least, maxLength: most, size: "max" });

test("whatever the labels, none overlaps another, leaves the figure or is under 7 points", () => {
  const words = fc.record({
    name: label,
    scale: labels(2, 11),
    rows: labels(1, 24),
    lines: labels(1, 4),
    panels: labels(1, 3),
  });
  fc.assert(
    fc.property(words, fc.constantFrom(1, 2), ({ name, scale, rows, lines, panels }, columns) => {
      const means = rows.flatMap((row) =>
        lines.flatMap((line) => panels.map((panel) => ({ levels: [row, line, panel], mean: 2, low: 1, high: 2.5 }))),
      );
      const y = wordedAxis(name, { min: 1, max: scale.length, labels: scale });
      const interaction = interactionChart(
        { id: "a", name },
        { marginalMeans: [{ factors: [name, "b", "c"], means }] },
        y,
      );
      const ticks = [1, 1.01, 1.02, 50, 999999];
      const series = lines.map((each, at) => ({ label: each, ...seriesLook(at), points: [{ x: 1, y: 0 }] }));
      const forest = { title: name, panels: [{ x: { label: name, ticks }, y: rowsAxis(rows), series }] };
      expect([interaction, forest].flatMap((chart) => faultsOf(chart, columns))).toEqual([]);
    }),
    { numRuns: 25, seed: 1, endOnFailure: true },
  );
  for (const chart of [curves, distributionChart(view)])
    expect([1, 2].flatMap((columns) => faultsOf(chart, columns))).toEqual([]);
});

test("every row keeps its label, and long names that differ only in the middle stay different", () => {
  const padding = "with projective velocity blending and latency compensation";
  const names = Array.from({ length: 70 }, (_, at) => `${padding} n${at}n ${padding}`);
  const chart = { title: "", panels: [{ x: { label: "" }, y: rowsAxis(names), series: [] }] };
  const text = layOut(chart, 1, [], widthOf)
    .marks.map((mark) => mark.text)
    .join(" ");
  expect(names.filter((_, at) => !text.includes(`n${at}n`))).toEqual([]);
});

test("areas that lie side by side print as different greys, and ordered ones in order", () => {
  const steps = (greys) => greys.slice(1).map((grey, at) => grey - greys[at]);
  for (let count = 2; count <= 11; count++)
    expect(Math.min(...steps(orderedColours(count).map(greyOf)))).toBeGreaterThan(0.7 / count);
  expect(Math.min(...steps(FEEDBACK_LOOKS.map(({ colour }) => greyOf(colour)).sort()))).toBeGreaterThan(0.15);
});

test("each format has the printed size, and a chart sent by a page gives the same bytes", async () => {
  const { file } = printFigure(curves, 1, []);
  const [pdf, svg, png] = ["pdf", "svg", "png"].map((format) => Buffer.from(file(format)));
  expect(pdf.toString("latin1")).toMatch(/\/MediaBox \[0 0 240 \d+\].*\/FontFile2/s);
  expect(String(svg)).toContain('width="240pt"');
  expect(png.readUInt32BE(png.indexOf("pHYs") + 4) * 0.0254).toBeCloseTo(300, 1);
  const picture = await loadImage(png);
  expect(picture.width).toBe(1000);
  const canvas = createCanvas(picture.width, picture.height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  // The middle of the legend's first marker.
  expect([...canvas.getImageData(46, 21, 1, 1).data]).toEqual([0x00, 0x72, 0xb2, 255]);

  const sent = printFigure(chartSchema.parse(JSON.parse(JSON.stringify(curves))), 1, []);
  expect(["pdf", "svg", "png"].map((format, at) => [pdf, svg, png][at].equals(sent.file(format)))).toEqual([
    true,
    true,
    true,
  ]);
});

test("a user's text stays text, and a letter that no font has is reported", () => {
  const name = '</text><script>"&\u0000\ud800 \u{10FFF0}';
  const chart = { title: name, panels: [{ x: { label: name }, y: { label: "Очень η²" }, series: [] }] };
  const { file, missing } = printFigure(chart, 2, []);
  const [parser, elements] = [new Parser(), new Set()];
  parser.on("openTag", (element) => elements.add(element));
  parser.parse(Buffer.from(file("svg")).toString());
  expect([...elements].sort()).toEqual(["path", "rect", "svg", "text", "title"]);
  expect(file("svg")).not.toContain(0);
  expect(missing).toEqual(["\u{10FFF0}"]);
});

test("figures get files of their own, with names that any file system takes", () => {
  const charts = ["a/b", "A b", "空".repeat(200)].map((name) => ({ name }));
  const [first, second, long] = savedCharts(charts, "pilot").map(({ stem }) => stem);
  expect([first, second]).toEqual(["pilot-a-b", "pilot-A-b-2"]);
  expect(Buffer.byteLength(`${long}-one-column.pdf`)).toBeLessThan(255);
});

test("the distribution has a bar for each point of a scale, and for each fifth of a slider", () => {
  const barsOf = (values, scale) => {
    const ratings = values.map((rating, at) => ({ participant: `p${at}`, stimulus: "a", rating }));
    const { series } = distributionChart(viewOf(ratings, { scale })).panels[0];
    return series.map(({ label, bars }) => [label, ...bars.flatMap(({ from, to }) => [from, to])]);
  };
  expect(barsOf([1, 3, 3, 3], { min: 1, max: 3, labels: ["Bad", "Fair", "Good"] })).toEqual([
    ["1 Bad", 0, 0.25],
    ["2 Fair"],
    ["3 Good", 0.25, 1],
  ]);
  expect(barsOf([0, 19, 20, 100], { min: 0, max: 100 })).toEqual([
    ["0 to under 20", 0, 0.5],
    ["20 to under 40", 0.5, 0.75],
    ["40 to under 60"],
    ["60 to under 80"],
    ["80 to 100", 0.75, 1],
  ]);
  expect(barsOf([2.5, 2.5], null)).toEqual([["2.5", 0, 1]]);
});

test("a file that is tested by its factors has an interaction plot of the cells' means", async () => {
  const cells = [
    ["snap", 50, 5],
    ["snap", 100, 3],
    ["snap", 200, 2],
    ["blend", 50, 6],
    ["blend", 100, 5],
    ["blend", 200, 4],
  ];
  const rows = [-1, 0, 1].flatMap((offset) =>
    cells.map(([scheme, lag, mean]) => [
      `p${offset}`,
      scheme + lag,
      scheme,
      lag,
      mean + (lag === 100 ? -offset : offset),
    ]),
  );
  const bytes = Buffer.from(["participant,stimulus,scheme,lag,rating", ...rows].join("\n"));
  const plotOf = async (options) =>
    fileCharts(await readAndAnalyse(bytes, "a.csv", options)).find(({ name }) => name.endsWith("interaction"));
  expect(await plotOf({})).toBeUndefined();
  const [{ x, series }] = (await plotOf({ within: ["scheme", "lag"] })).panels;
  expect(x.tickLabels).toEqual(["50", "100", "200"]);
  expect(Object.fromEntries(series.map(({ label, points }) => [label, points.map(({ y }) => y)]))).toEqual({
    "scheme: snap": [5, 3, 2].map((mean) => expect.closeTo(mean)),
    "scheme: blend": [6, 5, 4].map((mean) => expect.closeTo(mean)),
  });
});
