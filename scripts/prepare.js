import { writeFileSync } from "node:fs";
import { bundledPackages } from "./licences.js";
import { ensureBuilt, run } from "./project.js";

// A package needs two things more than a server does.
ensureBuilt();
run(process.execPath, ["scripts/library/declarations.js"]);
const notices = (await bundledPackages()).map(
  ({ name, version, licence, text }) => `${name} ${version} (${licence})\n\n${text}\n`,
);
writeFileSync("dist/third-party-licences.txt", notices.join(`\n${"-".repeat(80)}\n\n`));
