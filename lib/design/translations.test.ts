import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test } from "vitest";
import { settingLabel } from "@/components/design/setting-label";
import { Markdown } from "@/components/participant/markdown";
import { METHOD_NAMES, METHODS } from "@/lib/methods";
import { blindProtocol, planSession } from "@/lib/methods/plan";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { blindTrials } from "@/lib/protocol/blind";
import { protocolForPlace } from "@/lib/protocol/groups";
import { toTranslate, translationGaps } from "@/lib/protocol/languages/coverage";
import { inLanguage } from "@/lib/protocol/languages/in-language";
import { SHIPPED_TEXTS, shippedTranslation } from "@/lib/protocol/languages/shipped";
import { SHIPPED_LANGUAGES } from "@/lib/protocol/languages/shipped/shipped-text";
import { listWordings } from "@/lib/protocol/languages/texts";
import { placeholders } from "@/lib/protocol/words";
import { withSetting } from "@/lib/setting-paths";
import { mergeEdits } from "./merge";
import { withMethod } from "./method";
import { PRESET_NAMES, presetProtocol } from "./presets";
import { carriedOver, unusedTranslations, withTranslations, withTranslationsInStep } from "./translations";
import { findWarnings } from "./warnings";

const paper = presetProtocol("thresholds");
const offered = (languages, protocol = paper) => withTranslationsInStep({ ...protocol, languages });
const edited = (protocol, path, value) => withTranslationsInStep(withSetting(protocol, path, value));
const bilingual = offered(["en", "de"]);

function translated(protocol, key, text, language = "de") {
  const { original } = listWordings(protocol).find((wording) => wording.key === key);
  return withTranslationsInStep(withTranslations(protocol, language, { [key]: { original, text } }));
}

describe("Ghostlap's own translations", () => {
  test.each(PRESET_NAMES)("leave nothing to type in the preset %s, under any method", (name) => {
    for (const method of METHOD_NAMES)
      expect(translationGaps(offered([...SHIPPED_LANGUAGES], withMethod(presetProtocol(name), method)))).toEqual([]);
  });

  test("cover every ready scale", () => {
    const scales = METHODS.flatMap((method) => Object.values(method.scales.ready));
    for (const scale of scales) expect(translationGaps(offered(["ja"], { ...paper, scales: [scale] }))).toEqual([]);
  });

  test.each(SHIPPED_LANGUAGES)("in %s keep the placeholders, the labels and the bold of the English", (language) => {
    const bold = (text) => renderToStaticMarkup(createElement(Markdown, { text })).split("<strong>").length;
    for (const { en, [language]: text } of SHIPPED_TEXTS) {
      expect(placeholders(text), en).toBe(placeholders(en));
      expect(new Set(text.split(" | ")).size, en).toBe(en.split(" | ").length);
      if (en.includes("**")) expect(bold(text), text).toBe(bold(en));
    }
    expect(new Set(SHIPPED_TEXTS.map(({ en }) => en)).size).toBe(SHIPPED_TEXTS.length);
  });

  test("in French break no line at the space before a colon or a question mark", () => {
    expect(SHIPPED_TEXTS.map(({ fr }) => fr).filter((text) => / [:;?!»]|« /.test(text))).toEqual([]);
  });

  test("serve a region's variety, but not another script, and never half a page", () => {
    expect(shippedTranslation("Play", "de-AT")).toBe("Abspielen");
    expect(shippedTranslation("Play", "zh-CN")).toBe("播放");
    expect(shippedTranslation("Play", "zh-TW")).toBeUndefined();
    expect(shippedTranslation(`${paper.pages.consent}\n- Write to us.`, "de")).toBeUndefined();
  });

  test("stay as they were saved, though a later release has others", () => {
    const older = withSetting(bilingual, "translations.de.words/play.text", "Start");
    const saved = withTranslationsInStep(protocolSchema.parse(JSON.parse(JSON.stringify(older))));
    expect(saved).toEqual(older);
    expect(inLanguage(saved, "de").words.play).toBe("Start");
  });

  test("give a stored version only the phrases that it did not have", () => {
    const older = withTranslations(bilingual, "de", { "words/idTitle": undefined, "pages/debrief": undefined });
    expect(protocolSchema.parse(older)).toEqual(older);
    expect(inLanguage(older, "de")).toMatchObject({
      words: { idTitle: "In Ihrem Link fehlt die ID" },
      pages: { debrief: paper.pages.debrief },
    });
  });
});

test("a protocol in one language is left as it is, whichever that is", () => {
  const german = { ...paper, language: "de", words: { ...paper.words, play: "Los" } };
  expect(withTranslationsInStep(german)).toBe(german);
  expect(inLanguage(german, "de")).toBe(german);
  expect(edited(bilingual, "languages", undefined)).toEqual(paper);
});

test("a researcher who writes German gets the usual texts in German, and must give their own in English", () => {
  const protocol = offered(["de", "en"], withSetting({ ...paper, language: "de" }, "pages.debrief", "Danke!"));
  expect(inLanguage(protocol, "de")).toMatchObject({ pages: { debrief: "Danke!" }, words: { play: "Abspielen" } });
  expect(toTranslate(protocol, "en")).toMatchObject([{ key: "pages/debrief", freshness: "missing" }]);
});

test("a stale translation is kept and warned of, but not shown until it is brought up to date", () => {
  const consent = `${paper.pages.consent}\n\nYour camera is recorded.`;
  const changed = edited(edited(bilingual, "pages.consent", consent), "scales.0.labels", ["Bad", "Good"]);
  expect(changed.translations.de["pages/consent"]).toEqual(bilingual.translations.de["pages/consent"]);
  expect(inLanguage(changed, "de")).toMatchObject({
    pages: { consent },
    scales: [{ name: "Flüssigkeit der Bewegung", labels: ["Bad", "Good"] }, {}],
  });
  expect(findWarnings(changed, 10, settingLabel).map(({ message }) => message)).toEqual([
    "In German, the translation is stale for the consent page and the labels of the scale “Player Smoothness”, so participants get the original.",
  ]);
  expect(inLanguage(translated(changed, "pages/consent", "Mit Kamera."), "de").pages.consent).toBe("Mit Kamera.");
  expect(inLanguage(edited(changed, "pages.consent", paper.pages.consent), "de").pages).toEqual(
    inLanguage(bilingual, "de").pages,
  );
});

test("a scale is never shown with some labels translated, and each label stays with its original", () => {
  const short = edited(bilingual, "scales.0.labels", ["Bad", "Good"]);
  const half = translated(short, "scales/smoothness/labels", ["Mies", ""]);
  expect(inLanguage(half, "de").scales[0]).toMatchObject({ labels: ["Bad", "Good"] });
  const whole = { original: ["Bad", "Good"], text: ["Mies", "Gut"] };
  expect(carriedOver(whole, ["Good", "Fair", "Bad"])).toEqual(["Gut", "", "Mies"]);
  const uneven = withSetting(half, "translations.de.scales/smoothness/labels.text", ["Mies"]);
  expect(protocolSchema.safeParse(uneven).error.message).toContain("one label for each");
});

test("a researcher's translation follows a renamed column, and outlasts its question and its language", () => {
  const own = translated(bilingual, "before/gender/label", "Dein Geschlecht");
  const renamed = edited(own, "questionnaires.before.1.id", "sex");
  expect(inLanguage(renamed, "de").questionnaires.before[1].label).toBe("Dein Geschlecht");
  expect(unusedTranslations(renamed, "de")).toEqual([]);
  const without = edited(edited(own, "questionnaires.before", []), "languages", undefined);
  expect(unusedTranslations(without, "de")).toEqual(["before/gender/label"]);
  expect(offered(["en", "de"], { ...without, questionnaires: paper.questionnaires })).toEqual(own);
});

test("usual instructions follow the method in every language, but a researcher's translation of them goes stale", () => {
  const switched = (protocol) => withTranslationsInStep(withMethod(protocol, "pair"));
  expect(inLanguage(switched(bilingual), "de").pages.instructions).toContain("Nach jedem Paar");
  expect(translationGaps(switched(translated(bilingual, "pages/instructions", "Schau zu.")))).toEqual([
    expect.stringContaining("stale for the instructions"),
  ]);
});

test("a participant gets one language, with the options that are stored beside those that are shown", () => {
  const blind = blindProtocol(inLanguage(offered(["en", "de", "ja"]), "ja"));
  expect(blind.questionnaires.before[1]).toMatchObject({
    options: ["Woman", "Man", "Non-binary", "Another gender"],
    optionLabels: ["女性", "男性", "ノンバイナリー", "その他"],
  });
  expect(JSON.stringify(blind)).not.toMatch(/Abspielen|I consent/);
});

test("whatever a protocol can show is translated", () => {
  const choice = { id: "one", label: "Own", options: [{ label: "Own a" }, { label: "Own b" }] };
  const grid = {
    kind: "grid",
    id: "grid",
    label: "Own",
    options: ["Own a", "Own b"],
    items: [{ id: "item", label: "Own" }],
  };
  const own = protocolSchema.parse({
    conditions: paper.conditions.map((condition) => ({ ...condition, factors: { rule: condition.family } })),
    groups: [{ name: "a", instructions: "Own" }],
    blocks: { by: "rule", pages: [{ value: "spatial", text: "Own" }] },
    eligibility: [{ kind: "choice", ...choice }],
    comprehension: { questions: [{ ...choice, options: [{ label: "Own a", correct: true }, { label: "Own b" }] }] },
    questionnaires: { after: [grid] },
    scales: [{ kind: "slider", id: "feel", name: "Own", question: "Own", low: "Own", high: "Own" }],
  });
  const protocol = toTranslate(offered(["de"], own), "de")
    .filter(({ freshness }) => freshness === "missing")
    .reduce(
      (sofar, { key, original }) => translated(sofar, key, Array.isArray(original) ? ["Eigen a", "Eigen b"] : "Eigen"),
      offered(["de"], own),
    );
  const shown = inLanguage(protocolSchema.parse(protocol), "de");
  const sent = [blindProtocol(protocolForPlace(shown, 0)), blindTrials(planSession(shown, 0), () => 1, shown)];
  const read = JSON.stringify(sent, (_, value) => (value?.optionLabels ? { ...value, options: null } : value));
  expect(read).not.toMatch(/Own|correct/);
  expect(read.match(/Eigen/g)).toHaveLength(16);
});

test("two translators' edits are combined text by text", () => {
  const mine = translated(translated(bilingual, "words/play", "Los"), "words/next", "Vor");
  const theirs = translated(translated(bilingual, "words/copy", "Kopie"), "words/next", "Nächstes");
  const { protocol, clashes, theirChanges } = mergeEdits(bilingual, mine, offered(["en", "de", "fr"], theirs));
  expect(inLanguage(protocol, "de").words).toMatchObject({ play: "Los", copy: "Kopie", next: "Vor" });
  expect(inLanguage(protocol, "fr").words.play).toBe("Lancer");
  expect({ clashes, theirChanges }).toEqual({
    clashes: ["translations.de.words/next"],
    theirChanges: ["languages", "translations.de"],
  });
});

test("a translation that loses a placeholder is warned of", () => {
  expect(findWarnings(translated(bilingual, "words/duration", "Kurz."), 10, settingLabel)).toEqual([
    { path: "translations", message: expect.stringContaining("the phrase “duration”") },
  ]);
});
