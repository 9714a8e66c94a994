import type { StudyResults } from "./types";

export const RATERS_PER_PAGE = 500;

export interface RaterPaging {
  /** From 1. */
  page: number;
  pages: number;
  /** On all pages together. */
  flagged: number;
}

export interface RatersPage {
  results: StudyResults;
  paging: RaterPaging;
}

export function withTracksOf(choices: StudyResults["choices"], names: ReadonlySet<string>): StudyResults["choices"] {
  const narrowed = Object.entries(choices).map(([id, own]) => {
    const tracks = own.adaptive?.tracks.filter(({ participant }) => names.has(participant));
    return [id, tracks ? { ...own, adaptive: { ...own.adaptive, tracks } } : own];
  });
  return Object.fromEntries(narrowed);
}

/** The same results, with the figures and flags of these raters only. */
export function withRaters(results: StudyResults, names: ReadonlySet<string>): StudyResults {
  const scales = Object.entries(results.scales).map(([id, scale]) => {
    const participants = Object.entries(scale.participants).filter(([name]) => names.has(name));
    return [id, { ...scale, participants: Object.fromEntries(participants) }];
  });
  const flagged = results.screening.flagged.filter(({ participant }) => names.has(participant));
  return {
    ...results,
    scales: Object.fromEntries(scales),
    choices: withTracksOf(results.choices, names),
    screening: { ...results.screening, flagged },
  };
}

/** In the order of pseudonyms, which are random, so that any page is a fair sample. Past the end, the last page. */
export function pageOfRaters(results: StudyResults, wanted: number): RatersPage {
  const flagged = results.screening.flagged.map(({ participant }) => participant);
  const rated = Object.values(results.scales).flatMap(({ participants }) => Object.keys(participants));
  const tracks = Object.values(results.choices).flatMap(({ adaptive }) => adaptive?.tracks ?? []);
  const names = [...new Set([...rated, ...flagged, ...tracks.map(({ participant }) => participant)])].sort();
  const pages = Math.max(1, Math.ceil(names.length / RATERS_PER_PAGE));
  const page = Math.min(wanted, pages);
  return {
    results: withRaters(results, new Set(names.slice((page - 1) * RATERS_PER_PAGE, page * RATERS_PER_PAGE))),
    paging: { page, pages, flagged: flagged.length },
  };
}
