import { BASE_PATH } from "@/lib/browser/api";

/**
 * A whole page load, for when someone's account or rights have changed, so that nothing cached is shown again. It
 * never resolves: the action that awaits it would go on to refresh a page that they may no longer see.
 */
export function loadPage(page: string): Promise<never> {
  location.replace(BASE_PATH + page);
  return new Promise(() => {});
}
