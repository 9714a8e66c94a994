import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "./server";

test("a server that is starting gives a person a page that reloads itself, and a program an error", async () => {
  const { server, drain } = await listen("127.0.0.1", 0, false);
  onTestFinished(drain);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/s/demo`;
  const page = await fetch(url, { headers: { accept: "text/html,*/*" } });
  expect([page.status, page.headers.get("content-type")]).toEqual([503, "text/html; charset=utf-8"]);
  expect(await page.text()).toMatch(/http-equiv="refresh".*The server is starting/s);
  expect(await (await fetch(url)).json()).toMatchObject({ error: { code: "starting" } });
});
