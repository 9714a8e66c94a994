import type { Command } from "commander";

const repeatable = (value: string, earlier: string[] = []) => [...earlier, value];

export function addInferenceFlags(command: Command): Command {
  return command
    .optionsGroup("Tests:")
    .option("--within <columns>", "up to three factors of which each participant meets every level, as a,b")
    .option("--between <columns>", "up to two factors of which each participant meets one level")
    .option("--main-effects", "leave the interactions out of the mixed model")
    .option("--reference <factor=level>", "the level that a factor's coefficients are against", repeatable)
    .option("--contrast <a vs b>", 'compare two stimuli, or levels as "sender=spatial vs sender=time"', repeatable)
    .option("--pairwise <columns>", "compare every pair of these factors' levels")
    .option("--equivalent <a vs b>", "test whether two sides differ by less than the margin", repeatable)
    .option("--margin <n>", "for --equivalent: the largest difference that does not matter");
}
