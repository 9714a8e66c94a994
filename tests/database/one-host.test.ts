import { expect, onTestFinished, test } from "vitest";
import { newResearcher, PASSWORD } from "../support/accounts";
import { client } from "../support/client";
import { startServer } from "../support/server";

test("two installations on one host have a cookie each, even if one is a copy, and search engines are kept out", async () => {
  const servers = await Promise.all([1, 2].map(() => startServer({ args: ["--no-jobs"] })));
  onTestFinished(() => Promise.all(servers.map((server) => server.stop())).then(() => {}));
  const people = await Promise.all(servers.map((server) => newResearcher(server)));
  const jar = new Map(people.map(({ cookie }) => [cookie.split("=")[0], cookie]));
  const cookie = [...jar.values()].join("; ");
  for (const { url } of servers)
    expect((await client(url, undefined, { cookie }).call("GET", "/studies")).status).toBe(200);

  const [{ url }] = servers;
  const signIn = await client(url).call("POST", "/sign-in", { email: people[0].email, password: PASSWORD });
  expect(signIn.headers.get("set-cookie")).toContain("; Path=/;");
  expect(await (await fetch(`${url}/robots.txt`)).text()).toMatch(/^User-agent: \*\nDisallow: \/$/m);
  expect((await fetch(`${url}/s/demo`)).headers.get("x-robots-tag")).toBe("noindex");
  expect((await fetch(`${url}/favicon.ico`)).headers.get("content-type")).toBe("image/x-icon");
});
