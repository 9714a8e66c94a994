import { capitalised } from "@/lib/plain-words";

/** The keys that do not read well when they are merely parted into words. */
const HEADINGS = new Map(
  Object.entries({
    n: "n",
    p: "p",
    t: "t",
    z: "z",
    df: "df",
    df1: "df₁",
    df2: "df₂",
    mos: "Mean",
    sd: "SD",
    se: "SE",
    ci95: "± 95% CI",
    low: "Lower limit",
    high: "Upper limit",
    tLower: "t, lower margin",
    tUpper: "t, upper margin",
    pHolm: "p (Holm)",
    pCorrected: "p (corrected)",
    epsilon: "ε",
    chiSquare: "χ²",
    generalisedEta2: "Generalised η²",
    participantSd: "SD of participants",
    recoveredSe: "SE of recovered",
    rmse: "RMSE",
  }),
);

/** A column's key as a paper would head it, such as "Odds ratio" for `oddsRatio`. Any other text stays as it is. */
export function headingOf(key: string): string {
  if (!/^[a-z][a-zA-Z\d]*$/.test(key)) return key;
  const words = key
    .replace(/Ci95$/, " ± 95% CI")
    .replace(/(?<=[a-z\d])[A-Z](?![A-Z])/g, (letter) => ` ${letter.toLowerCase()}`);
  return HEADINGS.get(key) ?? capitalised(words);
}
