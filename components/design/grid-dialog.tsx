import { type ReactNode, useMemo, useState } from "react";
import { FaultyFieldList, FormView, TypedForm, useFaultyFields } from "@/components/forms/faulty-fields";
import { describeRecipe } from "@/components/recipe/describe-recipe";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { itemAt } from "@/lib/arrays";
import { serverPlugins } from "@/lib/browser/plugins";
import { buildGrid, type ConditionGrid, type Factor, type GridDesign, withGrid } from "@/lib/design/grid";
import { typicalCondition } from "@/lib/design/special-conditions";
import { isInputError } from "@/lib/input-error";
import { methodOf } from "@/lib/methods";
import { isRecipe } from "@/lib/protocol/video-clip";
import { ClipsEditor, MOST_CLIPS } from "./clips-editor";
import { ClipsShown } from "./condition-dialog";
import { Choice } from "./controls";
import { useDesign } from "./design-context";
import { FactorValues, factorOptions } from "./grid-factors";
import { MakeConditions } from "./make-conditions";
import { settingLabel } from "./setting-label";

const USUAL_FACTORS = ["sender.threshold", "network.latencyMs", "sender.kind", "drive.kind"];
const NO_LEVEL = "none";

function tryGrid(grid: ConditionGrid): GridDesign | string {
  try {
    return buildGrid({ ...grid, plugins: serverPlugins() }, settingLabel);
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}

export function GridDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { draft, edit } = useDesign();
  const [base, setBase] = useState<ConditionGrid["base"]>(typicalCondition(draft));
  const clip = itemAt(base.clips, 0);
  const view = base.view ?? draft.view;
  // Drivers have only the chase camera, so it is no factor.
  const variedView = methodOf(draft).drivingIn ? null : view;
  const newFactor = (taken: readonly Factor[], wanted = USUAL_FACTORS): Factor[] => {
    const free = [...factorOptions(clip, taken, variedView)].filter(([path]) =>
      taken.every((factor) => factor.path !== path),
    );
    const [path, option] = wanted.flatMap((usual) => free.filter(([each]) => each === usual))[0] ?? free[0] ?? [];
    return path && option ? [{ path, values: [option.value] }] : [];
  };
  const [factors, setFactors] = useState(() => newFactor([]));
  const [wantedLevel, setWantedLevel] = useState("");
  const [replace, setReplace] = useState(true);
  const [editingBase, setEditingBase] = useState(false);

  const [typed, faulty] = useFaultyFields();
  const options = useMemo(() => factorOptions(clip, factors, variedView), [clip, factors, variedView]);
  const titleOf = (path: string): string => options.get(path)?.title ?? settingLabel(clip, path).title;
  const titles = (paths: string[]): Record<string, string> =>
    Object.fromEntries(paths.map((path) => [path, titleOf(path)]));
  const numeric = factors.filter(({ values }) => typeof values[0] === "number").map(({ path }) => path);
  const level = [...numeric, NO_LEVEL].includes(wantedLevel) ? wantedLevel : (numeric[0] ?? NO_LEVEL);
  const design = useMemo(
    () => tryGrid({ base, factors, levelPath: level === NO_LEVEL ? null : level, study: draft }),
    [base, factors, level, draft],
  );
  const kept = draft.conditions.filter(({ role }) => !replace || role !== "test").length;
  const made =
    typeof design === "string" || faulty.length > 0 ? null : { design, next: withGrid(draft, design, replace) };

  return (
    <Dialog wide title="A grid of factors" onClose={onClose}>
      <TypedForm fields={typed}>
        <form method="dialog" className="space-y-4" onSubmit={() => made && edit(made.next)}>
          <p className="text-muted text-sm">Each combination of the factors' values becomes a condition.</p>
          {factors.map(({ path, values }, index) => {
            const others = factors.toSpliced(index, 1);
            const option = options.get(path);
            const free = [...options.keys()].filter((each) => others.every((other) => other.path !== each));
            return (
              <fieldset
                key={index}
                aria-label={`Factor ${index + 1}`}
                className="grid items-start gap-3 sm:grid-cols-[16rem_1fr_auto]"
              >
                <Choice
                  title="Setting"
                  options={titles([...free, path])}
                  value={path}
                  onChange={(chosen) => setFactors(factors.toSpliced(index, 1, ...newFactor(others, [chosen])))}
                />
                {option ? (
                  <FactorValues
                    key={path}
                    path={path}
                    option={option}
                    values={values}
                    onChange={(changed) => setFactors(factors.with(index, { path, values: changed }))}
                  />
                ) : (
                  <span />
                )}
                <Button
                  variant="quiet"
                  size="small"
                  className="justify-self-start sm:mt-6"
                  onClick={() => setFactors(others)}
                >
                  Remove
                </Button>
              </fieldset>
            );
          })}
          <Button size="small" onClick={() => setFactors([...factors, ...newFactor(factors)])}>
            Add a factor
          </Button>
          <div className="grid gap-3 border-line border-t pt-4 sm:grid-cols-2">
            <Choice
              title="The level of each family"
              description="Results draw ratings against it, with one curve for each combination of the other factors."
              options={{ ...titles(numeric), [NO_LEVEL]: "None: make no families" }}
              value={level}
              onChange={setWantedLevel}
            />
            {base.clips.length > 1 && (
              <ClipsShown
                count={base.clips.length}
                value={base.clipsShown}
                onChange={(clipsShown) => setBase({ ...base, clipsShown })}
              />
            )}
          </div>
          <details onToggle={({ currentTarget }) => setEditingBase(currentTarget.open)} className="space-y-3">
            <summary className="text-sm">
              <span className="font-medium">All other settings: </span>
              <span className="text-muted">{describeRecipe(clip)}</span>
            </summary>
            {editingBase && (
              <FormView name="All other settings">
                <ClipsEditor
                  clips={base.clips}
                  most={MOST_CLIPS}
                  view={view}
                  onChange={(clips) =>
                    setBase({
                      ...base,
                      clips: clips.filter(isRecipe),
                      clipsShown: base.clipsShown && Math.min(base.clipsShown, clips.length),
                    })
                  }
                />
              </FormView>
            )}
          </details>
          <FaultyFieldList fields={typed} />
          {typeof design === "string" && <Notice tone="warning">{design}</Notice>}
          <MakeConditions
            made={made}
            kept={kept}
            replace={{
              label: "Replace the conditions under test",
              hint: "Hidden benchmarks and attention clips stay.",
              checked: replace,
              onChange: () => setReplace(!replace),
            }}
          />
        </form>
      </TypedForm>
    </Dialog>
  );
}
