// This runs before anything else is loaded, on whatever Node is there, so it uses nothing recent.

/**
 * The releases that Prisma supports, as in package.json's "engines".
 * @param {string} version Such as "22.11.0".
 */
export function isSupportedNode(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major >= 24;
}

export function requireSupportedNode() {
  const version = process.versions.node;
  if (isSupportedNode(version)) return;
  console.error(
    `ghostlap: this is Node ${version}, and Ghostlap needs Node 20 from 20.19, Node 22 from 22.12, or Node 24 or later. ` +
      "Install one from https://nodejs.org, and try again.",
  );
  process.exit(2);
}
