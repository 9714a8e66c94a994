import manifest from "../package.json";

/** The release of Ghostlap that is running, such as "0.1.0". */
export function ghostlapVersion(): string {
  return manifest.version;
}
