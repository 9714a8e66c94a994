import { CommanderError } from "commander";
import { isInputError } from "@/lib/input-error";
import { program } from "./program";

const BAD_INPUT_EXIT_CODE = 2;

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT_EXIT_CODE;
  } else if (isInputError(error)) {
    console.error(`ghostlap: ${error.message}`);
    process.exitCode = BAD_INPUT_EXIT_CODE;
  } else {
    // Not thrown: once Next has loaded, it would only log this, and leave a server that never answers.
    console.error(error);
    process.exit(1);
  }
}
