import { significant } from "@/lib/maths/numbers";
import { settingAt, withSetting } from "@/lib/setting-paths";
import { shownInstead } from "../benchmark";
import type { PluginDeclaration } from "../plugins/plugin";
import { recipeSchemaWith } from "../plugins/schemas";
import type { DriveRecipe } from "../recipe";
import { numericPaths, type Sweep, type SweepAxis, type SweepFamily } from "../sweep-plan";

const RUNS = 8;
const OWN_SCHEME = "your scheme";

// Without a heartbeat, a packet lost before a straight would stay uncorrected.
const HEARTBEAT = { heartbeatMs: 1000 };

const PERIODIC = {
  sender: { kind: "periodic" },
  axis: { path: "sender.intervalMs", values: [1000, 700, 500, 400, 300, 240, 200, 140, 100, 60, 40, 20] },
};

const SENDERS = [
  PERIODIC,
  {
    sender: { kind: "spatial", ...HEARTBEAT },
    axis: { path: "sender.threshold", values: [2, 1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.003] },
  },
  {
    sender: { kind: "time-space", ...HEARTBEAT },
    axis: { path: "sender.threshold", values: [0.5, 0.2, 0.1, 0.03, 0.01, 0.003, 0.001, 0.0003] },
  },
];

const STRAIGHT_ON = { kind: "first-order", predictHeading: true };
const PREDICTORS = [STRAIGHT_ON, { kind: "turn-accel" }];

const BLENDERS = [
  { kind: "offset-decay", axis: { path: "blender.decayMs", values: [100, 200, 400] } },
  { kind: "pvb", axis: { path: "blender.blendMs", values: [150, 300, 600] } },
  { kind: "linear", axis: { path: "blender.lagMs", values: [60, 120, 240] } },
];

/** It waits for the next packet, so it needs them at a steady rate. */
const INTERPOLATED: SweepFamily = {
  name: "periodic + interpolation",
  change: { sender: PERIODIC.sender, predictor: STRAIGHT_ON, blender: { kind: "interpolation" } },
  vary: [PERIODIC.axis, { path: "blender.delayMs", values: [50, 100, 200, 400] }],
};

/** Multiples of a part's first number, within its bounds. None if it has no number above 0. */
function around(recipe: DriveRecipe, part: string, multiples: number[], plugins: readonly PluginDeclaration[]) {
  const schema = recipeSchemaWith(plugins);
  const path = numericPaths(recipe).find((each) => each.startsWith(`${part}.`) && Number(settingAt(recipe, each)) > 0);
  if (!path) return [];
  const values = multiples
    .map((multiple) => significant(multiple * Number(settingAt(recipe, path)), 6))
    .filter((value) => schema.safeParse(withSetting(recipe, path, value)).success);
  return [{ path, values }] satisfies SweepAxis[];
}

function pluginFamilies({ drive }: DriveRecipe, plugins: readonly PluginDeclaration[]): SweepFamily[] {
  return plugins.flatMap(({ kind }) => {
    const asDeclared = recipeSchemaWith(plugins).parse({ drive, receiver: { kind } }) as DriveRecipe;
    const own = around(asDeclared, "receiver", [0.5, 1, 2], plugins);
    return SENDERS.map(({ sender, axis }) => ({
      name: `${sender.kind} + ${kind}`,
      change: { sender, predictor: STRAIGHT_ON, receiver: { kind } },
      vary: [axis, ...own],
    }));
  });
}

function ownFamily(recipe: DriveRecipe, plugins: readonly PluginDeclaration[]): SweepFamily[] {
  const multiples = [16, 8, 6, 4, 3, 2, 1.5, 1, 0.5, 0.25];
  const vary = shownInstead(recipe) ? [] : around(recipe, "sender", multiples, plugins);
  return vary.length > 0 ? [{ name: OWN_SCHEME, change: {}, vary }] : [];
}

/** On a recipe's drive and network: its own scheme, and each usual sender with each usual receiver and each plug-in. */
export function usualSweep(recipe: DriveRecipe, plugins: readonly PluginDeclaration[]): Sweep {
  const builtIn = SENDERS.flatMap(({ sender, axis }) =>
    PREDICTORS.flatMap((predictor) =>
      BLENDERS.map(({ kind, axis: blending }) => ({
        name: `${sender.kind} + ${predictor.kind} + ${kind}`,
        change: { sender, predictor, blender: { kind } },
        vary: [axis, blending],
      })),
    ),
  );
  const families = [...ownFamily(recipe, plugins), ...builtIn, INTERPOLATED, ...pluginFamilies(recipe, plugins)];
  return { recipe, seeds: RUNS, spreadStarts: true, families };
}
