import { writeFileSync } from "node:fs";
import { generateDtsBundle } from "dts-bundle-generator";
import { LIBRARIES } from "./bundle.js";

const output = { noBanner: true, exportReferencedTypes: false };
const bundles = generateDtsBundle(
  Object.values(LIBRARIES).map((filePath) => ({ filePath, output })),
  { preferredConfigPath: "scripts/library/tsconfig.json" },
);
for (const [index, name] of Object.keys(LIBRARIES).entries()) {
  writeFileSync(`dist/library/${name}.d.ts`, bundles[index] ?? "");
}
