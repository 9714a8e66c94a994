import { PAPER_SCALES } from "../../lib/protocol/scales";
import { DEFAULT_WORDS as WORDS } from "../../lib/protocol/words";
import { drivingProtocol, openStudy, shortProtocol, shortRecipe } from "../../tests/support/studies";
import { videoFile } from "../../tests/support/videos";
import { expect, test } from "../fixtures";
import { exported, flagsOf } from "../participant-fixtures";
import { type Driver, openFirefox, openWebKit } from "./drivers";

/** Long enough for a key to reach it on a busy machine. */
const CLIP_SECONDS = 5;
const SLIDER = { kind: "slider", id: "feel", name: "Feel", question: "How good?", low: "Bad", high: "Fine" };
const OFTEN = { intervals: [100], timeout: 90_000 };

/** Runs in the page: the middle of the first usable element with this text, scrolled into view. */
function middleOf({ selector, text }) {
  const found = [...document.querySelectorAll(selector)].find(
    (each) => each.textContent.includes(text) && !each.disabled && !each.closest("[inert]"),
  );
  // A page from the server ignores input until its script has taken over.
  if (!found || !document.querySelector("next-route-announcer")) return null;
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

/** Runs in the page: the shares of the picture that are grass and that are the car's orange. */
function pictureShares() {
  const picture = document.querySelector("canvas");
  const copy = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
  const context = copy.getContext("2d");
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, 0, copy.width, copy.height);
  const shares = { grass: 0, car: 0 };
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.subarray(at, at + 3);
    if (green > red + 15 && green > blue + 15) shares.grass += 4 / data.length;
    if (red > 180 && red > 1.6 * green && green > 1.6 * blue) shares.car += 4 / data.length;
  }
  return shares;
}

function actionsIn(browser: Driver) {
  async function find(selector: string, text = "") {
    let middle = null;
    await expect
      .poll(async () => (middle = await browser.evaluate(middleOf, { selector, text })), {
        ...OFTEN,
        message: `${selector} ${text}`,
      })
      .not.toBeNull();
    return middle as [number, number];
  }
  return { find, click: async (selector: string, text = "") => browser.clickAt(...(await find(selector, text))) };
}

for (const [name, open] of Object.entries({ Firefox: openFirefox, Safari: openWebKit })) {
  test(`a whole study, by mouse and keys and through a reload, a drive that is replayed exactly, and a video, in ${name === "Safari" ? "WebKit" : name}`, async ({
    server,
  }, info) => {
    const protocol = shortProtocol({
      conditions: [{ name: "spatial 2", clips: [shortRecipe(2, CLIP_SECONDS)] }],
      view: { camera: { kind: "chase" } },
      benchmark: { recipe: shortRecipe(undefined, CLIP_SECONDS), every: 4 },
      scales: [PAPER_SCALES[0], SLIDER],
      device: { minFrameRate: 1, minWidth: 400, minHeight: 300 },
      questionnaires: { after: [{ kind: "number", id: "hours", label: "Hours" }] },
    });
    const study = await openStudy(server, { protocol, recruitment: { completionCode: "DONE42" } });
    const contest = { scenario: "driving", seconds: 9, gap: 3, sender: { kind: "spatial", threshold: 1 } };
    const driven = await openStudy(server, {
      protocol: drivingProtocol({ conditions: [{ name: "close", clips: [contest] }], device: protocol.device }),
    });
    // Debian's WebKit has no decoder for H.264.
    const file = videoFile(name === "Firefox" ? "h264.mp4" : "vp9.webm");
    const { asset, video } = await server.admin.post("/uploads?kind=video&name=lap", file);
    const conditions = [{ name: "ours", clips: [{ video: { asset } }] }];
    const filmed = await openStudy(server, {
      protocol: shortProtocol({ conditions, scales: [PAPER_SCALES[0]], device: protocol.device }),
    });
    const browser = await open();
    const { find, click } = actionsIn(browser);
    try {
      await browser.goto(study.joinUrl);
      await click("button", WORDS.consent);
      await find("h1", WORDS.instructionsTitle);
      await browser.type("\n");

      await click("button", WORDS.play);
      await find("[aria-pressed]");
      await browser.type("3");
      await find("h1", WORDS.ratingTitle);
      const shares = await browser.evaluate(pictureShares);
      expect(shares.grass).toBeGreaterThan(0.1);
      expect(shares.car).toBeGreaterThan(0.001);
      await click("label", "Very Good");
      await browser.type("100\n");
      await find("h1", "2 of 2");

      await browser.goto(study.joinUrl);
      await click("button", WORDS.play);
      await click("[aria-pressed]", WORDS.poor);
      await find("h1", WORDS.ratingTitle);
      await click("[type=range]");
      await browser.type("2");
      await click("textarea");
      await browser.type("It jumped 3 times");
      await click("button", WORDS.next);

      await click("[inputmode=decimal]");
      await browser.type("2,5\n");
      await find("output", "DONE42");

      // Into the car ahead, and then off the road.
      await browser.goto(driven.joinUrl);
      await click("button", WORDS.consent);
      await find("h1", WORDS.instructionsTitle);
      await click("button", WORDS.continue);
      await find("h1", WORDS.controlsTitle);
      await click("button", WORDS.continue);
      await click("button", WORDS.startDriving);
      await browser.hold("wa", 4000);
      await click("label", "Fair");
      await click("button", WORDS.next);
      await find("output");

      await browser.goto(filmed.joinUrl);
      await click("button", WORDS.consent);
      await find("h1", WORDS.instructionsTitle);
      await click("button", WORDS.continue);
      await click("button", WORDS.play);
      await click("label", "Very Good");
      await click("button", WORDS.next);
      await find("output");
    } catch (error) {
      await info.attach("screenshot", { body: await browser.screenshot(), contentType: "image/png" });
      throw error;
    } finally {
      await browser.close();
    }

    const ratings = await exported(server, study, "ratings");
    expect(ratings).toMatchObject([
      { kind: "reference", smoothness: "6", feel: "100" },
      { stimulus: "spatial 2", smoothness: "2", feel: "50", comment: "It jumped 3 times" },
    ]);
    expect(ratings.flatMap(flagsOf)).toEqual([]);
    for (const { frames } of ratings) expect(Number(frames)).toBeGreaterThan(CLIP_SECONDS);
    expect(await exported(server, study, "continuous")).toMatchObject([{ level: "good" }, { level: "poor" }]);
    expect(await exported(server, study, "participants")).toMatchObject([
      { status: "finished", browser: `${name} on Linux`, after_hours: "2.5" },
    ]);
    await expect
      .poll(() => exported(server, driven, "ratings"))
      .toMatchObject([{ replay: "agrees", inputDevice: "keyboard" }]);
    const [{ contacts, offRoadSeconds }] = await exported(server, driven, "ratings");
    expect([contacts > 0, offRoadSeconds > 0]).toEqual([true, true]);
    const [watched] = await exported(server, filmed, "ratings");
    expect(Number(watched.frames)).toBeGreaterThan(1);
    expect(Number(watched.frames) + Number(watched.droppedFrames)).toBe(video.frames);
    expect(Number(watched.pictureWidth)).toBeGreaterThanOrEqual(300);
  });
}
