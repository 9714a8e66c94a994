import { expect, onTestFinished, test } from "vitest";
import { startNginx } from "../support/nginx";
import { freePort } from "../support/ports";

test("the manual's nginx logs no address and no recruitment id while the app is down", async () => {
  const nginx = await startNginx(await freePort(), [await freePort()]);
  onTestFinished(nginx.stop);
  expect((await fetch(`${nginx.url}/s/demo?PROLIFIC_PID=someone`)).status).toBe(502);
  expect(nginx.logs()).not.toMatch(/someone|127\.0\.0\.1/);
});
