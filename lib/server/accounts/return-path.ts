/** Set by the launcher on every request, because Next does not tell a page its own address. */
export const REQUESTED_URL_HEADER = "x-ghostlap-url";

const HOME_PATH = "/admin";

const ANY_ORIGIN = "http://localhost";

/** Where to go after signing in: the given page if it is one of the panel's own, and never another site. */
export function returnPath(given: unknown): string {
  const url = typeof given === "string" && URL.canParse(given, ANY_ORIGIN) ? new URL(given, ANY_ORIGIN) : null;
  if (url?.origin !== ANY_ORIGIN || !/^\/(admin|preview)(\/|$)/.test(url.pathname)) return HOME_PATH;
  // Next adds this parameter to the requests that its own router makes.
  if (url.searchParams.has("_rsc")) url.searchParams.delete("_rsc");
  return url.pathname + url.search;
}

/** The sign-in page that leads on to the page that was asked for. The browser carries any fragment there by itself. */
export function signInPath(requestedUrl: string, basePath: string): string {
  const next = returnPath(requestedUrl.slice(basePath.length));
  return next === HOME_PATH ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}
