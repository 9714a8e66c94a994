import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { listOperations } from "../support/operations";
import { startServer } from "../support/server";
import { answer, finish, join, openStudy, shortProtocol } from "../support/studies";

const RUNS = Number(process.env.FUZZ_RUNS ?? 12);

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer({ env: { GHOSTLAP_LOG_LEVEL: "debug" } });
});
afterAll(() => server.stop());

const oddText = fc.constantFrom(
  "",
  " ",
  "\0",
  "\ud800",
  "__proto__",
  "constructor",
  "'; --",
  "%",
  "-1",
  "1e99",
  "1.5",
  "4294967296",
  "é😀".repeat(1500),
);
const oddValue = fc.oneof(
  oddText,
  fc.constantFrom(null, true, -1, 0, 0.5, 2 ** 31, 1e308, -1e-320, [], {}),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Values of the shape that a JSON Schema asks for, with their bounds, and now and then anything at all. */
function nearlyValid(schema, depth = 0) {
  const options = schema.oneOf ?? schema.anyOf;
  let valid = oddValue;
  if ("const" in schema || schema.enum) valid = fc.constantFrom(...(schema.enum ?? [schema.const]));
  else if (options) valid = fc.oneof(...options.map((option) => nearlyValid(option, depth)));
  else if (schema.type === "string") valid = fc.oneof(oddText, fc.constantFrom("plain", "someone@example.org"));
  else if (schema.type === "boolean") valid = fc.boolean();
  else if (schema.type === "number" || schema.type === "integer")
    valid = fc.constantFrom(schema.minimum ?? 0, schema.default ?? 1, (schema.maximum ?? 1e9) + 1);
  else if (schema.prefixItems) valid = fc.tuple(...schema.prefixItems.map((item) => nearlyValid(item, depth + 1)));
  else if (schema.type === "array" && depth < 6)
    valid = fc.array(nearlyValid(schema.items ?? {}, depth + 1), { minLength: 1, maxLength: 2 });
  else if (schema.properties && depth < 6) {
    const fields = Object.entries(schema.properties).map(([name, field]) => [name, nearlyValid(field, depth + 1)]);
    valid = fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] });
  }
  return fc.oneof({ weight: 12, arbitrary: valid }, { weight: 1, arbitrary: oddValue });
}

const inAddress = (value) =>
  encodeURIComponent(
    (typeof value === "string" ? value : JSON.stringify(value)).toWellFormed().slice(0, 600).toWellFormed(),
  );

test("no route answers seeded odd input with a 500, or with an error in another shape", async () => {
  const faults = [];
  const lasting = await populate();
  for (const { method, path, access, parameters, requestBody } of await listOperations(server)) {
    // A fresh study for each route that may change one, so that the next route meets a sound one.
    const { study, session } = method === "GET" || !path.includes("{id}") ? lasting : await populate();
    const known = { id: study.id, slug: study.slug, participant: session.participant, index: "0", when: "before" };
    const bodySchema = requestBody?.content["application/json"]?.schema;
    const input = fc.record({
      values: fc.tuple(
        ...parameters.map(({ name, schema }) =>
          name in known
            ? fc.oneof({ weight: 5, arbitrary: fc.constant(known[name]) }, { weight: 1, arbitrary: oddText })
            : nearlyValid(schema),
        ),
      ),
      asked: fc.infiniteStream(fc.boolean()),
      body:
        method === "GET"
          ? fc.constant(undefined)
          : fc.oneof(
              { weight: 5, arbitrary: nearlyValid(bodySchema ?? {}).map((value) => JSON.stringify(value)) },
              { weight: 1, arbitrary: fc.uint8Array() },
            ),
    });
    for (const { values, asked, body } of fc.sample(input, { seed: 1, numRuns: RUNS })) {
      let address = `${path}?`;
      for (const [index, { name, in: place }] of parameters.entries()) {
        if (place === "path") address = address.replace(`{${name}}`, inAddress(values[index]) || "x");
        else if (asked.next().value) address += `${name}=${inAddress(values[index])}&`;
      }
      const reply = await (access === "participant" ? session.api : server.admin).call(method, address, body);
      if (reply.status >= 500 || (reply.status >= 400 && typeof reply.body.error?.message !== "string")) {
        faults.push(`${reply.status} ${method} ${address.slice(0, 200)} ${String(body).slice(0, 200)}`);
      }
    }
  }
  expect(
    faults,
    server
      .log()
      .match(/"message":.{0,400}/g)
      ?.join("\n"),
  ).toEqual([]);
});

async function populate() {
  const questionnaires = { before: [{ kind: "text", id: "job", label: "Your job" }] };
  const study = await openStudy(server, { protocol: shortProtocol({ questionnaires }) });
  const session = await join(server, study);
  await finish(session, ({ index }) => answer(index + 2));
  return { study, session };
}
