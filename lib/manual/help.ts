/** For each page under /admin, the manual's page and heading. A page that is not listed has that of the page above it. */
export const HELP = {
  "": "",
  "/account": "/accounts",
  "/analyse": "/ratings-files",
  "/library": "/drives#the-library",
  "/library/drive": "/drives#drive-it-yourself",
  "/log": "/accounts#the-audit-log",
  "/people": "/accounts#who-may-do-what",
  "/studies/new": "/designing#presets",
  "/studies/[id]": "/recruiting#the-overview",
  "/studies/[id]/design": "/designing",
  "/studies/[id]/recruit": "/recruiting#links",
  "/studies/[id]/rehearse": "/rehearsal",
  "/studies/[id]/results": "/results",
  "/studies/[id]/results/bandwidth": "/statistics#beside-the-objective-measures",
  "/studies/[id]/results/driving": "/driving#results",
  "/studies/[id]/results/feedback": "/statistics#continuous-feedback",
  "/studies/[id]/results/groups": "/groups#in-the-results",
  "/studies/[id]/results/measures": "/statistics#beside-the-objective-measures",
  "/studies/[id]/results/model": "/rating-model",
  "/studies/[id]/results/plan": "/analysis-plan",
  "/studies/[id]/results/publish": "/exports",
  "/studies/[id]/results/raters": "/results#who-counts",
  "/studies/[id]/results/scores": "/statistics#scores",
  "/studies/[id]/results/tests": "/inference",
  "/studies/[id]/sessions": "/recruiting#sessions",
  "/studies/[id]/settings": "/accounts",
  "/workbench": "/workbench",
  "/workbench/search": "/search",
  "/workbench/sweep": "/workbench#sweep",
};

/** Parts of the manual that a page's text links to. */
export const TOPICS = {
  check: "/engineer",
  labNetwork: "/deploying#on-a-lab-network",
  internet: "/deploying#on-the-internet",
};

/** What follows the manual's own path, for the page at `pathname`. */
export function helpFor(pathname: string): string {
  const page = `${pathname.replace(/^\/admin/, "").replace(/^\/studies\/(?!new$)[^/]+/, "/studies/[id]")}/`;
  const above = Object.entries(HELP).filter(([path]) => page.startsWith(`${path}/`));
  return above.sort(([first], [second]) => second.length - first.length)[0]?.[1] ?? "";
}
