import { expect, test } from "vitest";
import { acceptedLanguages, chooseLanguage, languageLabel, languageName } from "./tags";

const study = { language: "en", languages: ["fr", "en", "zh", "zh-Hant", "pt-BR"] };

test.each([
  ["it,en-GB;q=0.5,pt;q=0.8", "pt-BR"],
  ["zh-TW,zh;q=0.9", "zh-Hant"],
  ["ZH-cn", "zh"],
  ["en;q=0, *", "fr"],
  [";;q=,en-;q=x,,", "fr"],
  [null, "fr"],
])("a browser that accepts %s gets %s", (header, language) => {
  expect(chooseLanguage(study, acceptedLanguages(header))).toBe(language);
});

test("a language is named in itself, or by its tag if it has no name", () => {
  expect(["fr", "ja", "en-12"].map((tag) => languageName(tag, tag))).toEqual(["Français", "日本語", "en-12"]);
  expect(["de", "qqq"].map(languageLabel)).toEqual(["German (de)", "qqq"]);
});
