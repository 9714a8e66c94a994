import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { FormView } from "@/components/forms/faulty-fields";
import { RecipeForm } from "@/components/recipe/recipe-form";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import { StoredVideo } from "@/components/video/video-viewer";
import { itemAt } from "@/lib/arrays";
import type { View } from "@/lib/clip/view";
import { anotherClip, sameChange } from "@/lib/design/bulk-edits";
import { type ClipSource, isRecipe, isVideo } from "@/lib/protocol/video-clip";
import type { Recipe } from "@/lib/replication/recipe";
import { Editable, EditButton } from "./controls";
import { VideoClipForm } from "./video-clip-form";

/** The 3D scene is loaded only when a clip is first shown. */
export const ClipPreview = dynamic(async () => (await import("@/components/recipe/recipe-preview")).RecipePreview);

export const MOST_CLIPS = 50;

const sortOf = (clip?: ClipSource) => clip && (isVideo(clip) ? "video" : clip.scenario);

interface ClipsEditorProps {
  clips: ClipSource[];
  onChange: (clips: ClipSource[]) => void;
  view: View;
  /** How many clips there may be. */
  most: number;
  /** Shown under the picture. */
  children?: ReactNode;
}

/** One clip's settings, beside that clip and the true car, or beside its video. */
export function ClipsEditor({ clips, onChange, view, most, children }: ClipsEditorProps): ReactNode {
  const [wanted, setWanted] = useState(0);
  const [together, setTogether] = useState(true);
  const chosen = Math.min(wanted, clips.length - 1);
  const clip = itemAt(clips, chosen);
  // The clips as they were under each scenario that has been left, so that a look at another loses nothing.
  const [setAside] = useState(() => new Map<Recipe["scenario"], ClipSource[]>());
  const change = (before: Recipe, next: Recipe): void => {
    const alike = sameChange(before, next);
    const changed = clips.map((each) => (together && isRecipe(each) ? alike(each) : each)).with(chosen, next);
    const former = setAside.get(next.scenario);
    if (next.scenario !== before.scenario) setAside.set(before.scenario, clips);
    const comesBack = (each: ClipSource, index: number): boolean =>
      sortOf(each) !== sortOf(clips[index]) &&
      former?.length === clips.length &&
      sortOf(each) === sortOf(former[index]);
    onChange(changed.map((each, index) => (former && comesBack(each, index) ? itemAt(former, index) : each)));
  };
  const add = (): void => {
    onChange([...clips, anotherClip(clips, itemAt(clips, clips.length - 1))]);
    setWanted(clips.length);
  };
  return (
    <div className="grid items-start gap-5 md:grid-cols-[1fr_21rem]">
      <div className="min-w-0 space-y-3 md:sticky md:top-0">
        {most > 1 && (
          <div className="flex flex-wrap gap-1.5">
            {[...clips.keys()].map((index) => (
              <Button
                key={index}
                size="small"
                variant={index === chosen ? "primary" : "secondary"}
                aria-pressed={index === chosen}
                onClick={() => setWanted(index)}
              >
                Clip {index + 1}
              </Button>
            ))}
            <EditButton variant="quiet" disabled={clips.length >= most} onClick={add}>
              Add a clip
            </EditButton>
            <EditButton
              variant="quiet"
              disabled={clips.length === 1}
              onClick={() => onChange(clips.toSpliced(chosen, 1))}
            >
              Remove this clip
            </EditButton>
          </div>
        )}
        {isRecipe(clip) ? (
          <ClipPreview recipe={clip} view={view} />
        ) : clip.video.asset ? (
          <StoredVideo key={clip.video.asset} file={clip.video} />
        ) : (
          <p className="aspect-video content-center rounded-md bg-paper text-center text-muted text-sm">
            No video is chosen yet.
          </p>
        )}
        {children}
      </div>
      <Editable>
        {clips.length > 1 && isRecipe(clip) && (
          <CheckboxField
            label={`Make each change in all ${clips.length} clips`}
            hint="Each keeps its own seed and start point."
            checked={together}
            onChange={() => setTogether(!together)}
          />
        )}
        <FormView key={chosen} name={`clip ${chosen + 1}`}>
          {isRecipe(clip) ? (
            <RecipeForm value={clip} onChange={(next) => change(clip, next)} />
          ) : (
            <VideoClipForm clip={clip} onChange={(next) => onChange(clips.with(chosen, next))} />
          )}
        </FormView>
      </Editable>
    </div>
  );
}

/** Ends a dialog whose edits have gone straight into the draft. */
export function DoneButton(): ReactNode {
  return (
    <form method="dialog" className="text-right">
      <Button type="submit" variant="primary">
        Done
      </Button>
    </form>
  );
}
