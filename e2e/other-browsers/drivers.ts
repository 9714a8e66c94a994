// Playwright drives only its own patched builds of Firefox and WebKit. These are the system's, over WebDriver.
import { type ChildProcess, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { freePort } from "../../tests/support/ports";

/** Each command that a study needs, by its name in Firefox's Marionette and its route in WebDriver over HTTP. */
const ROUTES = {
  Navigate: "POST /url",
  ExecuteScript: "POST /execute/sync",
  PerformActions: "POST /actions",
  TakeScreenshot: "GET /screenshot",
};
const ENTER = "\uE006";
const STARTING = { timeout: 90_000 };

/** Input goes through the browser, as a person's does. */
function driverOver(
  send: (command: keyof typeof ROUTES, body?: object) => Promise<unknown>,
  close: () => Promise<void>,
) {
  const act = (type: string, actions: object[]) => send("PerformActions", { actions: [{ type, id: type, actions }] });
  const keystroke = (value: string) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
  const click = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  return {
    goto: (url: string) => send("Navigate", { url }),
    evaluate: (script, argument = null) =>
      send("ExecuteScript", { script: `return (${script})(arguments[0])`, args: [argument] }),
    clickAt: (x: number, y: number) => act("pointer", [{ type: "pointerMove", x, y }, ...click]),
    /** A line break is Enter. */
    type: (text: string) => act("key", [...text.replaceAll("\n", ENTER)].flatMap(keystroke)),
    /** Presses the keys in turn, a pause apart, and then lets all of them go. */
    hold: (keys: string, pauseMs: number) =>
      act("key", [
        ...[...keys].flatMap((value) => [
          { type: "keyDown", value },
          { type: "pause", duration: pauseMs },
        ]),
        ...[...keys].map((value) => ({ type: "keyUp", value })),
      ]),
    screenshot: async () => Buffer.from(String(await send("TakeScreenshot")), "base64"),
    close,
  };
}

export type Driver = ReturnType<typeof driverOver>;

/** Runs a program for as long as the driver that `open` makes is in use. */
async function withProgram(
  [program, ...args]: string[],
  open: (stop: () => Promise<void>) => Promise<Driver>,
): Promise<Driver> {
  const child: ChildProcess = spawn(program, args, { stdio: "ignore" });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  return open(stop).catch((error) => stop().then(() => Promise.reject(error)));
}

/** Marionette's messages are JSON, each after its length in bytes and a colon. The first is a greeting. */
async function marionette(socket: Socket) {
  const messages = new EventEmitter();
  let unread = Buffer.alloc(0);
  socket.on("error", (error) => messages.listenerCount("error") > 0 && messages.emit("error", error));
  socket.on("data", (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    const start = unread.indexOf(":") + 1;
    if (start === 0 || unread.length < start + Number(String(unread.subarray(0, start - 1)))) return;
    messages.emit("message", JSON.parse(String(unread.subarray(start))));
    unread = Buffer.alloc(0);
  });
  await once(messages, "message");
  return async (command: string, body = {}) => {
    const text = JSON.stringify([0, 1, `WebDriver:${command}`, body]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [[, , error, result]] = await once(messages, "message");
    if (error) throw new Error(`${command}: ${error.error}: ${error.message}`);
    return result?.value;
  };
}

/** Not headless, where it has no WebGL. */
export async function openFirefox(): Promise<Driver> {
  const port = await freePort();
  const profile = mkdtempSync(join(tmpdir(), "ghostlap-firefox-"));
  writeFileSync(join(profile, "user.js"), `user_pref("marionette.port", ${port});`);
  const command = ["firefox-esr", "--marionette", "--no-remote", "--profile", profile, "--width=900", "--height=700"];
  return withProgram(command, async (stop) => {
    let send: Awaited<ReturnType<typeof marionette>>;
    await expect(async () => {
      send = await marionette(connect(port, "127.0.0.1"));
    }).toPass(STARTING);
    await send("NewSession");
    return driverOver(send, () => stop().then(() => rmSync(profile, { recursive: true, maxRetries: 5 })));
  });
}

export async function openWebKit(): Promise<Driver> {
  const port = await freePort();
  const call = async (route: string, prefix: string, body?: object) => {
    const [method, path = ""] = route.split(" ");
    const response = await fetch(`http://127.0.0.1:${port}${prefix}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${value.error}: ${value.message}`);
    return value;
  };
  return withProgram(["WebKitWebDriver", `--port=${port}`, "--host=127.0.0.1"], async (stop) => {
    await expect(() => call("GET", "/status")).toPass(STARTING);
    const session = `/session/${(await call("POST", "/session", { capabilities: {} })).sessionId}`;
    return driverOver(
      (command, body) => call(ROUTES[command], session, body),
      () => call("DELETE", session).finally(stop),
    );
  });
}
