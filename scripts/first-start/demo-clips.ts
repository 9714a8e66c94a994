import { isVideo } from "@/lib/protocol/video-clip";
import type { Measures } from "@/lib/replication/measures/measures";
import { typicalMeasures } from "@/lib/replication/typical";
import { bake } from "@/lib/server/compute/bake";
import { clipsToBake } from "@/lib/server/compute/baking-plan";
import { newPace } from "@/lib/server/compute/pace";
import { demoProtocol, packDemoClips } from "@/lib/server/first-start/demo-clips";
import type { WholeClip } from "@/lib/server/jobs/bake-clip";

const typicals = new Map<string | null, Measures>();
const clips: WholeClip[] = [];
for (const { recipe, view, typicalKey: key } of clipsToBake(demoProtocol())) {
  if (isVideo(recipe)) throw new Error("The demo cannot have video, which the build does not store.");
  if (key !== null && !recipe.scenario && !typicals.has(key)) typicals.set(key, await typicalMeasures(recipe));
  const baked = await bake({ recipe, view, plugins: [], assets: new Map(), pace: newPace() });
  clips.push({ ...baked, typical: typicals.get(key) ?? null });
}
process.stdout.write(packDemoClips(clips));
