export const SHIPPED_LANGUAGES = ["de", "fr", "es", "ja", "zh", "ar"] as const;

/**
 * A language model wrote these translations, and no native speaker has checked them. The English is written out, so
 * that a default text which is reworded loses its translations, and a test says so.
 */
export type ShippedText = Record<"en" | (typeof SHIPPED_LANGUAGES)[number], string>;
