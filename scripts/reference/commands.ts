import type { Argument, Command, Option } from "commander";
import { program } from "@/cli/program";
import { anyOf } from "@/lib/results/describe-settings";
import { code, fenced, sentence, table } from "./markdown";

/** Markdown would take a star for italics. */
const escaped = (text: string): string => text.replaceAll("*", "\\*");

function meaningOf({ description, argChoices, defaultValue }: Argument | Option): string {
  const choices = argChoices ? `: ${anyOf(argChoices.map(code))}` : "";
  const usual = defaultValue === undefined ? "" : ` (default: ${defaultValue})`;
  return sentence(escaped(description) + choices + usual);
}

function commandSection(command: Command): string[] {
  const options = command.options.filter(({ hidden }) => !hidden);
  const needed = options.filter(({ mandatory }) => mandatory).map(({ flags }) => flags);
  const usage = ["ghostlap", command.name(), command.usage(), ...needed].join(" ");
  return [
    `## ${code(command.name())}`,
    [sentence(command.description()), ...command.aliases().map((alias) => `You can also type ${code(alias)}.`)].join(
      " ",
    ),
    fenced("sh", usage),
    table(
      ["Give", "Meaning"],
      [
        ...command.registeredArguments.map((argument) => [code(`<${argument.name()}>`), meaningOf(argument)]),
        ...options.map((option) => [code(option.flags), meaningOf(option)]),
      ],
    ),
  ];
}

export function commandsPage(): string[] {
  return [
    "# Commands",
    "Each command also prints its flags with `--help`, and `ghostlap --version` prints the release. Bad input ends a command with the exit code 2, and a message that names the cause. With `--json`, standard output is one JSON value, and warnings go to standard error.",

    ...program.commands.flatMap(commandSection),
  ];
}
