import { type ReactNode, useMemo, useState } from "react";
import { FaultyFieldList, FormView, TypedForm, useFaultyFields } from "@/components/forms/faulty-fields";
import { NumberInput, TypedInput } from "@/components/forms/typed-input";
import { listAll } from "@/components/library/asset-picker";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { stemOf, VideoUploader } from "@/components/video/video-uploader";
import { itemAt } from "@/lib/arrays";
import { explain } from "@/lib/browser/explain";
import { designOfVideos, type PlacedVideo, withVideoDesign } from "@/lib/design/video-conditions";
import { type Placement, proposePlacements } from "@/lib/design/video-names";
import { InputError } from "@/lib/input-error";
import { conditionSchema } from "@/lib/protocol/schema";
import { videoClipSchema } from "@/lib/protocol/video-clip";
import { hasVideo } from "@/lib/protocol/videos";
import type { Upload } from "@/lib/replication/traces/library/uploads";
import { ROLE_TITLES } from "./condition-dialog";
import { Choice } from "./controls";
import { useDesign } from "./design-context";
import { MakeConditions } from "./make-conditions";
import { Paged } from "./paged";

const USES = { ...ROLE_TITLES, practice: "Practice", unused: "Leave out" };
const REPLACING = { label: "Replace all the study's clips", hint: "Its conditions, its practice and its benchmark." };
type Use = keyof typeof USES;
type Change = Partial<Pick<Placement, "name" | "level"> & { role: Use }>;
type Row = Omit<PlacedVideo, "role"> & { role: Use; path: string; proposed: Placement };

function rowsOf(uploads: readonly Upload[], changes: Record<string, Change>): Row[] {
  const videos = uploads
    .filter(({ video }) => video)
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const logs = new Map(uploads.flatMap((each) => (each.kind === "log" ? [[stemOf(each.name), each] as const] : [])));
  const placements = proposePlacements(videos.map(({ name }) => name));
  return videos.map(({ name: path, asset, video }, at) => {
    const log = logs.get(stemOf(path));
    const clip = videoClipSchema.parse({
      video: { asset, ...video },
      ...(log && { log: { ...log.settings, asset: log.asset } }),
    });
    const proposed = itemAt(placements, at);
    return { ...proposed, ...changes[path], path, clip, proposed };
  });
}

function readName(text: string): string {
  if (text.trim() === "") throw new InputError("Give a name");
  return text.trim();
}

function VideoRow({ row, onChange }: { row: Row; onChange: (change: Change) => void }): ReactNode {
  const { path, clip, role, name, level, unit, proposed } = row;
  const changeUse = (use: Use): void => {
    const isSpecial = use !== "test" && use !== proposed.role;
    onChange({
      role: use,
      ...(isSpecial ? { name: USES[use].toLowerCase(), level: null } : { name: proposed.name, level: proposed.level }),
    });
  };
  return (
    <fieldset
      aria-label={path}
      className="grid min-w-0 grid-cols-2 items-start gap-x-3 gap-y-1 py-2 md:grid-cols-[3fr_2fr_2fr_1fr]"
    >
      <div className="col-span-2 min-w-0 self-center text-sm md:col-span-1">
        <p className="wrap-anywhere font-medium">{path}</p>
        <p className="text-muted text-xs">
          {clip.video.seconds?.toFixed(1)} s{clip.log && ", with its log"}
        </p>
      </div>
      <div className="col-span-2 md:col-span-1">
        <Choice title="Use" options={USES} value={role} onChange={changeUse} />
      </div>
      {role === "test" && (
        <>
          <TypedInput
            path="name"
            title={level === null ? "Condition" : "Family"}
            value={name}
            read={readName}
            write={String}
            onChange={(next) => onChange({ name: next })}
          />
          <NumberInput
            title="Level"
            unit={unit}
            schema={conditionSchema.shape.level}
            value={level}
            onChange={(next) => onChange({ level: next })}
          />
        </>
      )}
    </fieldset>
  );
}

/** Proposes conditions from the names of videos, and lets the researcher correct each. */
export function VideosDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { draft, edit } = useDesign();
  const [uploads, setUploads] = useState<Upload[]>([]);
  const [changes, setChanges] = useState<Record<string, Change>>({});
  const [replace, setReplace] = useState(!hasVideo(draft));
  const [isBusy, setIsBusy] = useState(false);
  const [trouble, setTrouble] = useState<string | null>(null);
  const [typed, faulty] = useFaultyFields();
  // A later file of the same name takes the earlier one's place.
  const add = (more: readonly Upload[]): void =>
    setUploads((now) => [...new Map([...now, ...more].map((each) => [each.name, each])).values()]);
  const takeLibrary = async (): Promise<void> => {
    const [videos, logs] = await Promise.all([listAll("video"), listAll("log")]);
    setTrouble(videos.length === 0 ? "Your library has no videos yet." : null);
    add([...videos, ...logs].reverse());
  };

  const rows = useMemo(() => rowsOf(uploads, changes), [uploads, changes]);
  const design = useMemo(
    () => designOfVideos(rows.flatMap(({ role, ...row }) => (role === "unused" ? [] : { ...row, role }))),
    [rows],
  );
  const isEmpty = design.conditions.length === 0 && (replace || design.practice.length === 0);
  const made =
    isEmpty || isBusy || faulty.length > 0 ? null : { design, next: withVideoDesign(draft, design, replace) };

  return (
    <Dialog wide title="Conditions from videos" onClose={onClose}>
      <p className="text-muted text-sm">
        Names such as <code>lerp_100ms_take1.mp4</code> give each video a family, a level and a place among its
        condition's clips. One named <code>benchmark</code> or <code>practice</code> gets that use. Participants never
        see a name.
      </p>
      <VideoUploader onUploaded={(upload) => add([upload])} onBusy={setIsBusy}>
        <Button onClick={() => takeLibrary().catch((failure) => setTrouble(explain(failure)))}>
          Use my library's videos
        </Button>
      </VideoUploader>
      {trouble && rows.length === 0 && <Notice tone="warning">{trouble}</Notice>}
      {rows.length > 0 && (
        <TypedForm fields={typed}>
          <Paged noun="videos" items={rows} perPage={10} textOf={({ path }) => path}>
            {(shown) => (
              <div className="divide-y divide-line/70 border-line/70 border-y">
                {shown.map(({ item: row }) => (
                  <FormView key={row.path} name={row.path}>
                    <VideoRow
                      row={row}
                      onChange={(change) =>
                        setChanges((now) => ({ ...now, [row.path]: { ...now[row.path], ...change } }))
                      }
                    />
                  </FormView>
                ))}
              </div>
            )}
          </Paged>
          <form method="dialog" className="space-y-4" onSubmit={() => made && edit(made.next)}>
            <FaultyFieldList fields={typed} />
            <MakeConditions
              made={made}
              kept={replace ? 0 : draft.conditions.length}
              replace={
                draft.conditions.length > 0
                  ? { ...REPLACING, checked: replace, onChange: () => setReplace(!replace) }
                  : null
              }
            />
          </form>
        </TypedForm>
      )}
    </Dialog>
  );
}
