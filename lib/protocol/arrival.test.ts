import { expect, test } from "vitest";
import { arrivalOf } from "./arrival";
import { recruitmentSchema, serviceHomeOf } from "./recruitment";
import type { Landing } from "./session-state";

const landing = {
  idParameter: "code",
  noConsentUrl: "https://example.org/?c={id}",
  unsuitableDeviceUrl: null,
  serviceHome: null,
} as Landing;

test("an id fills the return address, unless the browser is a lab's", () => {
  expect(arrivalOf(landing, { code: " a&b " })).toMatchObject({
    id: "a&b",
    noConsentUrl: "https://example.org/?c=a%26b",
  });
  expect(arrivalOf(landing, { code: "a", lab: "1" })).toMatchObject({ id: "a", lab: true, noConsentUrl: null });
});

test("a placeholder is no id, but goes to the server, which tells the researcher", () => {
  expect(arrivalOf(landing, { code: "%CODE%" })).toMatchObject({ id: null, join: { externalId: "%CODE%" } });
  expect(arrivalOf(landing, { code: ["%CODE%", "7"] }).id).toBe("7");
});

test("an empty or absent parameter is no id, whatever its name", () => {
  expect(arrivalOf(landing, { code: "", invite: "" })).toMatchObject({ id: null, join: { invitation: undefined } });
  expect(arrivalOf({ ...landing, idParameter: "constructor" }, {}).id).toBe(null);
});

test("an ending with no address of its own leads back to the service, and never to its credit address", () => {
  const homeOf = (settings: object) => serviceHomeOf(recruitmentSchema.parse(settings));
  const returnUrl = "https://sona.example.org/credit.aspx?token=secret&survey_code={id}";
  const serviceHome = homeOf({ service: "sona", returnUrl });
  expect([serviceHome, homeOf({ service: "prolific" }), homeOf({ returnUrl })]).toEqual([
    "https://sona.example.org/",
    "https://app.prolific.com/",
    null,
  ]);
  const sona = { ...landing, serviceHome };
  expect(arrivalOf(sona, { code: "7" }).unsuitableDeviceUrl).toBe("https://example.org/?c=7");
  expect(arrivalOf(sona, {})).toMatchObject({ noConsentUrl: serviceHome, unsuitableDeviceUrl: serviceHome });
  expect(arrivalOf(sona, { lab: "1" })).toMatchObject({ noConsentUrl: null, serviceHome: null });
});
