import { type Baked, bake } from "@/lib/server/compute/bake";
import { demoProtocol, packDemoClips } from "@/lib/server/first-start/demo-clips";
import { clipsToBake } from "@/lib/server/jobs/clips-to-bake";

const clips = new Map<string, Baked>();
for (const { slot, recipe, view, withTypical } of clipsToBake(demoProtocol())) {
  clips.set(slot, await bake({ recipe, view, withTypical, assets: new Map() }));
}
process.stdout.write(packDemoClips(clips));
