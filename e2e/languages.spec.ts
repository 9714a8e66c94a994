import { inLanguage } from "../lib/protocol/languages/in-language";
import { openStudy, shortProtocol } from "../tests/support/studies";
import { click, field, goToSection, goToTab, save } from "./design-actions";
import { expect, expectAccessible } from "./fixtures";
import { exported, test } from "./participant-fixtures";
import { participant } from "./take-study";

const drives = { kind: "choice", id: "drives", label: "Do you drive?", options: ["Yes", "No"], required: true };
const protocolWith = (changes) => shortProtocol({ questionnaires: { before: [drives] }, ...changes }, [1]);

test.describe("a Japanese browser", () => {
  test.use({ locale: "ja-JP" });

  test("is proposed Japanese, unless the link says otherwise, and takes the study in Arabic", async ({
    person: { page },
    server,
  }) => {
    const study = await openStudy(server, { protocol: protocolWith({ languages: ["en", "de", "ja", "ar"] }) });
    await page.goto(study.joinUrl);
    await expect(page.getByRole("button", { name: "同意します" })).toBeVisible();
    expect(await page.content()).not.toMatch(/Abspielen|I consent|أوافق/);
    await page.goto(`${study.joinUrl}?lang=de`);
    await expect(page.getByRole("button", { name: "Ich willige ein" })).toBeVisible();
    await click(page, "العربية");

    const person = participant(page, inLanguage((await server.admin.get(study.path)).protocol, "ar").words);
    await expect(person.button("consent")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
    await expectAccessible(page);
    await person.button("consent").click();
    await page.getByRole("radio", { name: "نعم" }).check();
    await person.prepare();
    await page.goto(`${study.joinUrl}?lang=de`);
    await person.finish(() => ({ ratings: [7, 1] }));
    expect(await exported(server, study, "participants")).toMatchObject([{ language: "ar", before_drives: "Yes" }]);
    expect(await exported(server, study, "ratings")).toMatchObject([
      { language: "ar", smoothness: "7", accuracy: "1" },
    ]);
  });
});

test.describe("a researcher", () => {
  test.use({ viewport: { width: 1360, height: 900 } });

  test("adds German, translates what is missing, and is told when a page goes stale", async ({
    admin: page,
    server,
  }) => {
    const study = await openStudy(server, { protocol: protocolWith({}) });
    await page.goto(`/admin/studies/${study.id}/design`);
    await goToSection(page, "Words");
    await page.getByText("Offer other languages").click();
    await page.getByRole("checkbox", { name: "German" }).check();
    const warnings = page.getByRole("list", { name: "Warnings" });
    await expect(warnings).toContainText(
      "In German, the translation is missing for the wording of the question “drives”",
    );
    await page.getByRole("checkbox", { name: "Only what is missing or stale" }).check();
    await field(page, "The study's title, in German").fill("Eine kurze Studie");
    await field(page, "The wording of the question “drives”, in German").fill("Fahren Sie Auto?");
    await expect(warnings).not.toContainText("German");

    await goToSection(page, "Pages");
    await field(page, "Consent, in Markdown").fill("Write to Ada with any question.");
    await save(page);
    await goToTab(page, "Overview");
    await expect(page.getByText("In German, the translation is stale for the consent page")).toBeVisible();

    await goToTab(page, "Design");
    await goToSection(page, "Words");
    const consent = page.getByRole("region", { name: "The consent page" });
    await consent.getByRole("textbox").fill("Schreiben Sie Ada bei Fragen.");
    await expect(consent.getByText("stale", { exact: true })).toBeVisible();
    await expectAccessible(page);
    await click(consent, "It is up to date now");
    await expect(warnings).not.toContainText("German");
    await save(page);

    await page.goto(`/preview/${study.id}`);
    await click(page, "Deutsch");
    await expect(page.getByRole("heading", { name: "Eine kurze Studie" })).toBeVisible();
    await expect(page.getByText("Schreiben Sie Ada bei Fragen.")).toBeVisible();
  });
});
