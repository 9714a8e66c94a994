import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { ghostlapVersion } from "@/lib/version";
import { addCheckOptions } from "./check/options";
import { addInferenceFlags } from "./inference-flags";
import { addTraceOptions } from "./trace-options";

// Each action imports its subcommand when it runs, so that no command loads another's libraries.
export const program = new Command("ghostlap")
  .description("Find out how few packets a remote car needs before people notice.")
  .version(ghostlapVersion(), "--version", "print Ghostlap's version")
  .exitOverride();

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError("A port is a number from 0 to 65535.");
  return Number(text);
}

const repeatable = (value: string, earlier: string[] = []) => [...earlier, value];

function commandWithPlugins(name: string): Command {
  return program
    .command(name)
    .option("--plugin <file>", "an ES module that declares a receiver; can be repeated", repeatable)
    .option("--program <kind=command>", "a receiver that is another program; can be repeated", repeatable);
}

const dataOption = new Option(
  "--data <dir>",
  "the embedded database's folder; unused while DATABASE_URL is set",
).default("ghostlap-data");

commandWithPlugins("serve")
  .description("run the app")
  .option("--port <number>", "the port to listen on; 0 picks a free one", parsePort, 3000)
  .option("--host <address>", "the address to listen on; 0.0.0.0 serves the local network", "127.0.0.1")
  .addOption(dataOption)
  .option("--no-jobs", "leave baking to `ghostlap worker` or to another server")
  .addOption(new Option("--dev", "compile pages as they change").hideHelp())
  .action(async (options) => (await import("./serve")).serveCommand(options));

commandWithPlugins("worker")
  .description("bake clips for the servers that share DATABASE_URL")
  .action(async (options) => (await import("./worker")).workerCommand(options));

program
  .command("backup")
  .description("write everything that is stored to one file, also while a server runs")
  .argument("<file>", "a file that does not exist yet")
  .addOption(dataOption)
  .action(async (file, options) => (await import("./backup")).backupCommand(file, options));

program
  .command("restore")
  .description("load a backup into a new data folder, or into the empty database at DATABASE_URL")
  .argument("<file>", "a file that `backup` wrote")
  .addOption(dataOption)
  .action(async (file, options) => (await import("./restore")).restoreCommand(file, options));

program
  .command("reset-password")
  .description("print a one-time link that sets a researcher's password")
  .argument("<email>", "the account's email address")
  .addOption(dataOption)
  .action(async (email, options) => (await import("./reset-password")).resetPasswordCommand(email, options));

commandWithPlugins("simulate")
  .description("run a recipe, or an array of recipes, and print the measures")
  .argument("<file>", "a JSON file")
  .option("--json", "print JSON")
  .option("--frames <out.csv>", "write both cars' poses at every step")
  .action(async (file, options) => (await import("./simulate")).simulateCommand(file, options));

addCheckOptions(commandWithPlugins("check"))
  .description("measure what players would see go wrong, and fail if it got worse")
  .argument("<file>", "a log, a recipe or a folder of them")
  .action(async (file, options) => (await import("./check/command")).checkCommand(file, options));

const analyse = program
  .command("analyse")
  .alias("analyze")
  .description("analyse a table of ratings: scores, screening, agreement and equivalent levels")
  .argument("<files...>", "CSV, xlsx or JSON, long or wide; or a folder or a zip archive of such files")
  .option("--json", "print JSON")
  .option("--scale <column>", "the column of ratings (default: rating, or else accuracy)")
  .option(
    "--direction <falling|rising>",
    "how ratings move as the level grows (default: falling, or rising for detection); FAMILY=rising sets one family; can be repeated",
    repeatable,
  )
  .option("--seed <n>", "seeds the bootstrap (default: 1)")
  .option("--range <low..high>", "the scale's ends, such as 1..5; its middle gives the acceptability thresholds")
  .option("--labels <words>", "the scale's words from worst to best, parted by commas")
  .option("--exclude-flagged [rules]", "leave out flagged raters: bt500, correlation, inconsistency (default: all)")
  .option("--resample-clips", "let intervals cover the choice of clips (default: if the clips were rotated)")
  .option("--no-resample-clips", "let intervals cover the choice of participants only")
  .option(
    "--intervals <curved|straight>",
    "whether intervals allow for a bend between two levels (default: curved, or the method that an export names)",
  )
  .option(
    "--benchmark <stimulus>",
    "the hidden benchmark, which gives relative scores, or detection thresholds with --pairs",
  )
  .option("--differences", "compare every pair of stimuli")
  .option("--target <rating>", "what the cheapest setting must reach (default: the scale's middle)")
  .option("--pairs", "the file holds choices: participant, first, second, chosen")
  .option(
    "--column <field=name>",
    "which column holds a field, such as participant=ID or stimulus=video+screen; can be repeated",
    repeatable,
  )
  .option(
    "--where <column=value>",
    "keep only matching rows; COLUMN!=VALUE leaves them out; can be repeated",
    repeatable,
  )
  .option("--layout <layout>", "the table's layout: long, participant-rows, stimulus-rows, slots or counts")
  .option("--header <line|none>", "the header's line; with none, the columns are called 1, 2, 3 and so on")
  .option(
    "--ignore <column>",
    "skip a column of a wide table, or one that would mark rows as practice; can be repeated",
    repeatable,
  )
  .option("--only <column>", "a column of ratings in a wide table; * stands for any text; can be repeated", repeatable)
  .option("--missing <codes>", "what stands for no answer, such as -1,99")
  .option("--namesakes", "in a wide table, a participant's name that comes again is another person's")
  .option("--choice-codes <first,second[,tie]>", "with --pairs, the codes that stand for each answer, such as f,j")
  .option("--levels-from-names", 'take family and level from names such as "spatial 7.5"')
  .option("--sheet <name>", "the sheet of a workbook")
  .option("--decimal <point|comma>", "the decimal mark, where the file leaves it in doubt")
  .option("--tables <folder>", "write every table to a file")
  .option("--format <csv|xlsx|tex>", "the format of --tables (default: csv); LaTeX tables need booktabs")
  .option("--figures <folder>", "write every figure as PDF, SVG and PNG, for one column and for two, with its caption")
  .action(async (file, options) => (await import("./analyse")).analyseCommand(file, options));
addInferenceFlags(analyse);

commandWithPlugins("rehearse")
  .description("have simulated raters take a protocol many times, to see how many participants it needs")
  .argument("<protocol>", "a protocol's JSON file, or a preset's name such as thresholds")
  .option("--json", "print JSON")
  .option("--precision <percent>", "the wanted half-width of a level's interval (default: 20)")
  .option("--score-precision <n>", "the wanted half-width of a score's interval (default: a twentieth of the scale)")
  .option("--difference <n>", "give the power to find a true difference of this size between two conditions")
  .option("--margin <n>", "give the power to show that two conditions are equivalent within this margin")
  .option("--contrast <a vs b>", "the two conditions for the power (default: a pair of typical precision)")
  .option("--scale <id>", "the scale to rehearse (default: accuracy, or else the first)")
  .option("--largest <n>", "the most participants to try (default: 100)")
  .option("--studies <n>", "simulated studies of each size (default: 50)")
  .option("--seed <n>", "seeds the simulated raters (default: 1)")
  .option(
    "--model <name=value>",
    "a parameter of the raters' model, such as noisePercent=15; can be repeated",
    repeatable,
  )
  .option("--pilot <file>", "start from the noise and curves of these ratings (CSV or xlsx)")
  .option("--column <field=name>", "the pilot's name for a column, such as participant=ID; can be repeated", repeatable)
  .option("--where <column=value>", "keep only matching rows of the pilot; can be repeated", repeatable)
  .option("--layout <layout>", "the pilot's layout: long, participant-rows or stimulus-rows")
  .option("--ignore <column>", "a column of a wide pilot that holds no ratings; can be repeated", repeatable)
  .option("--only <column>", "a column of ratings in a wide pilot; can be repeated", repeatable)
  .option("--header <line|none>", "the line of the pilot's header, or that there is none")
  .option("--missing <codes>", "what stands for no answer in the pilot, such as -1,99")
  .option("--namesakes", "in a wide pilot, a participant's name that comes again is another person's")
  .option("--choice-codes <first,second[,tie]>", "the codes that stand for each of the pilot's choices, such as f,j")
  .option("--sheet <name>", "the sheet of the pilot's workbook")
  .option("--decimal <point|comma>", "the pilot's decimal mark, where it is in doubt")
  .action(async (protocol, options) => (await import("./rehearse")).rehearseCommand(protocol, options));

commandWithPlugins("sweep")
  .description("vary one or two parameters of a recipe, and compare error with bandwidth")
  .argument("<file>", "a JSON file")
  .option("--json", "print JSON")
  .option("--csv <out.csv>", "write a row for each point")
  .option("--equivalence <out.csv>", "write the levels of equal error")
  .action(async (file, options) => (await import("./sweep")).sweepCommand(file, options));

commandWithPlugins("search")
  .description("find the cheapest settings that keep a rating, stay under limits, or look no worse than yours")
  .argument("<file>", "a recipe, to try the usual senders and receivers on; or a sweep, to try its points")
  .option("--json", "print JSON")
  .option("--limits <file>", "a limits file, as for `check`")
  .option("--model <file>", "a model.json from a study's results")
  .option("--min-rating <n>", "the rating to keep, by that model")
  .option("--finalists <n>", "how many finalists to list, and to put in the study (default: 5)")
  .option("--study <out.json>", "write a protocol in which people rate the finalists")
  .option("--plan <out.json>", "write the sweep that is searched, to edit and search again")
  .action(async (file, options) => (await import("./search")).searchCommand(file, options));

program
  .command("tune")
  .description("search for the path-tracking gains that suit a recipe")
  .argument("<file>", "a JSON file")
  .option("--json", "print JSON")
  .action(async (file, options) => (await import("./tune")).tuneCommand(file, options));

program
  .command("train")
  .description("train a model for a learned scheme, and report its error on separate drives")
  .addArgument(new Argument("<kind>", "the sort of model").choices(["predictor", "collision", "blender"]))
  .requiredOption("--out <file>", "the model file to write")
  .option("--mass <kg>", "the car's mass, for a predictor or a collision (default: 1200)", Number)
  .option("--power <kW>", "the car's power, for a predictor or a collision (default: 110)", Number)
  .option("--grip <g>", "the grip of the car's tyres (default: 1)", Number)
  .option(
    "--drives <n>",
    "how many examples to generate, of which a fifth are kept for the report (default: 60 drives of 120 s, 1,000 collisions or 2,500 blends)",
    Number,
  )
  .option(
    "--recorded <file>",
    "train a predictor on two or more traces or recordings, of which the last fifth are kept for the report; can be repeated",
    repeatable,
  )
  .option("--form <residual|direct>", "the form of a predictor (default: residual)")
  .option("--horizon-ms <ms>", "how far ahead a predictor learns to see (default: 1000)", Number)
  .option("--steps <n>", "training steps for each network, in batches of 128 (default: 8000)", Number)
  .option("--seed <n>", "fixes the drives and the training (default: 1)", Number)
  .action(async (kind, options) => (await import("./train")).trainCommand(kind, options));

addTraceOptions(program.command("trace"))
  .description("read a recorded drive or a game's log, and print its duration, length and columns")
  .argument("<file>", "CSV, xlsx, GPX, NMEA, VBO, TUM poses, or text parted by spaces")
  .action(async (file, options) => (await import("./trace")).traceCommand(file, options));
