import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";

const isTime = (text) => new Date(text).toJSON() === text;
const ajv = new Ajv2020({ strict: false, validateSchema: false, inlineRefs: false, formats: { "date-time": isTime } });
let document = null;

/** Routes whose success has been checked in this test file, as "GET /studies/{id}". */
export const succeededRoutes = new Set<string>();

function readDocument() {
  const { paths, components } = JSON.parse(readFileSync("dist/openapi.json", "utf8"));
  ajv.addSchema({ paths, components }, "api");
  return paths;
}

/** As the server does, it prefers a name to a parameter. */
function patternOf(address) {
  const fits = (pattern) => new RegExp(`^${pattern.replace(/\{\w+\}/g, "[^/]+")}$`).test(address);
  return address in document ? address : Object.keys(document).find(fits);
}

/** Throws unless the build's OpenAPI document declares this answer: its status, its media type and its every field. */
export function checkDeclared(method, address, { status, headers, body }) {
  document ??= readDocument();
  const pattern = patternOf(new URL(address, "http://localhost").pathname);
  const responses = document[pattern]?.[method.toLowerCase()]?.responses;
  const mediaType = headers.get("content-type")?.split(";")[0];
  const fail = (fault) => {
    throw new Error(`${method} ${address} answered ${status}, but not as the OpenAPI document says: ${fault}`);
  };
  const hold = (pointer) => {
    const validate = ajv.getSchema(`api${pointer}/content/application~1json/schema`);
    if (!validate(body)) fail(JSON.stringify(validate.errors.slice(-3)));
  };
  // A proxy's refusal is not the server's.
  if (status >= 300) return mediaType === "application/json" ? hold("#/components/responses/default") : undefined;
  const declared = responses?.[status]?.content[mediaType] ?? fail(`it has no such answer of the type ${mediaType}`);
  const path = encodeURIComponent(pattern.replaceAll("/", "~1"));
  if (declared.schema) hold(`#/paths/${path}/${method.toLowerCase()}/responses/${status}`);
  succeededRoutes.add(`${method} ${pattern}`);
}
