import type { Command } from "commander";

const repeatable = (value: string, earlier: string[] = []) => [...earlier, value];

export function addInferenceFlags(command: Command): Command {
  return command
    .optionsGroup("Tests:")
    .option("--within <columns>", "up to three within-subject factors, parted by commas")
    .option("--between <columns>", "up to two between-subject factors, parted by commas")
    .option("--main-effects", "leave the interactions out of the mixed model")
    .option(
      "--reference <factor=level>",
      "the level that a factor's coefficients are compared with; can be repeated",
      repeatable,
    )
    .option(
      "--contrast <a vs b>",
      'compare two stimuli, or levels as "sender=spatial vs sender=time"; can be repeated',
      repeatable,
    )
    .option("--pairwise <columns>", "compare every pair of these factors' levels")
    .option(
      "--equivalent <a vs b>",
      "test whether two sides differ by less than the margin; can be repeated",
      repeatable,
    )
    .option(
      "--margin <n>",
      "for --equivalent: the largest difference that does not matter; give one for all, or one for each",
      repeatable,
    );
}
