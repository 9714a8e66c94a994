// The manual is the package's own Markdown. A "file" here is a path from the package's folder, such as docs/check.md.

export const MANUAL_PATH = "/admin/manual";
export const MANUAL_INDEX = "docs/README.md";

const PAGES_OUTSIDE_DOCS = new Map([
  ["about", "README.md"],
  ["contributing", "CONTRIBUTING.md"],
]);

const PAGE_NAME = /^[a-z][a-z0-9-]*$/;

/** No part of it can be `..`, so nothing else in the package's folder, which may hold the data, can be asked for. */
const ATTACHMENT = /^((docs\/images|examples)(\/[\w-]+)+(\.\w+)+|LICENSE|CITATION\.cff)$/;

/** The Markdown that the page of this name would show. */
export function fileOfPage(name: string): string | null {
  return PAGES_OUTSIDE_DOCS.get(name) ?? (PAGE_NAME.test(name) ? `docs/${name}.md` : null);
}

/** Pictures, and the other files that the manual links to. They are served as they are. */
export function isAttachment(file: string): boolean {
  return ATTACHMENT.test(file);
}

function pathOfFile(file: string): string | null {
  if (file === MANUAL_INDEX) return MANUAL_PATH;
  if (isAttachment(file)) return `${MANUAL_PATH}/files/${file}`;
  const names = [...PAGES_OUTSIDE_DOCS.keys(), file.slice("docs/".length, -".md".length)];
  const name = names.find((each) => fileOfPage(each) === file);
  return name === undefined ? null : `${MANUAL_PATH}/${name}`;
}

/** Where a link that is written in `file` leads in the app. Null for a file that is not served, such as source code. */
export function addressOfLink(link: string, file: string, basePath: string): string | null {
  if (/^(#|https?:|mailto:)/.test(link)) return link;
  const { pathname, hash } = new URL(link, `file:///${file}`);
  const path = pathOfFile(pathname.slice(1));
  return path && basePath + path + hash;
}
