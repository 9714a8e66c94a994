import { advance, useStore } from "@react-three/fiber";
import {
  createContext,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useMemo,
  useRef,
} from "react";
import type { Object3D, PerspectiveCamera, WebGLRenderer } from "three";
import type { Clip } from "@/lib/clip/clip";
import { createClipScene, type Moment } from "./clip-scene";
import { ChangedPatch } from "./drawing/changed-patch";
import { sightOf } from "./drawing/culler";
import { HAZE_CSS } from "./drawing/look";
import { createMaterials, type Materials } from "./drawing/materials";
import { disposeMeshes } from "./drawing/meshes";

export interface CanvasHandle {
  /** Asks for one frame while the canvas is not running. */
  redraw(): void;
}

export interface StageProps {
  /** A new object is a new scene, so keep it stable between renders. */
  clip: Clip;
  /** Gives the clip time in seconds, once a frame, for the frame's timestamp. */
  timeAt: (nowMs: number) => number;
  /** Draws every frame. Otherwise a frame is drawn only after a render, a resize or `redraw`. */
  running?: boolean;
  colours?: string[];
  /** Gives each frame's poses in place of the clip's, which then supplies only the world, car sizes and field of view. */
  live?: (seconds: number) => Moment;
  /** This clip is built, its shaders are warm and a frame is on the screen. */
  onReady?: () => void;
  /**
   * react-three-fiber elements: `<primitive>`, or classes given to its `extend`. In their `useFrame`,
   * `clock.elapsedTime` is the clip time.
   */
  children?: ReactNode;
  ref?: Ref<CanvasHandle>;
}

export const MaterialsContext = createContext<Materials | null>(null);

/** Draws even what is out of view, and waits for it, so that no upload or compilation is left for the clip. */
function warmUp(renderer: WebGLRenderer, scene: Object3D, draw: () => void): void {
  const culled: Object3D[] = [];
  scene.traverse((object) => object.frustumCulled && culled.push(object));
  for (const object of culled) object.frustumCulled = false;
  draw();
  for (const object of culled) object.frustumCulled = true;
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

/** The inside of a ClipCanvas. It runs the frame loop itself, because a clip's time needs each frame's own timestamp. */
export function CanvasContents({
  clip,
  timeAt,
  running = false,
  colours,
  live,
  onReady,
  children,
  ref,
}: StageProps): ReactNode {
  const store = useStore();
  const materials = useMemo(createMaterials, []);
  useEffect(() => materials.dispose, [materials]);

  const paints = colours?.join(";");
  const freeCamera = live !== undefined;
  const scene = useMemo(
    () => createClipScene(clip, materials, { colours: paints?.split(";"), freeCamera }),
    [clip, materials, paints, freeCamera],
  );

  const patch = useMemo(() => new ChangedPatch(clip.cars), [clip]);

  const draw = useEffectEvent((nowMs: number, culled = true): boolean => {
    const state = store.getState();
    // A clip must not run to its end on a blank canvas.
    if (state.gl.getContext().isContextLost()) return false;
    const seconds = timeAt(nowMs);
    const moment = live ? live(seconds) : scene.momentAt(seconds);
    const camera = state.camera as PerspectiveCamera;
    scene.show(moment, seconds, camera);
    if (live || children || clip.camera.poses.length > 1) patch.forget(state.gl);
    else patch.limit(state.gl, camera, moment.cars, state.size.width, state.size.height);
    const sight = sightOf(state.gl, camera, patch.zoom);
    scene.layGround(camera, sight);
    if (culled) scene.cull(sight);
    advance(seconds, false, state);
    return running;
  });
  const reportReady = useEffectEvent(() => onReady?.());
  const redraw = useRef(() => {});

  useEffect(() => {
    const { gl, scene: root } = store.getState();
    gl.setClearColor(HAZE_CSS);
    let request = 0;
    const schedule = (callback: FrameRequestCallback): void => {
      request ||= requestAnimationFrame((nowMs) => {
        request = 0;
        callback(nowMs);
      });
    };
    const frame = (nowMs: number): void => {
      if (draw(nowMs)) schedule(frame);
    };
    schedule((nowMs) => {
      warmUp(gl, root, () => draw(nowMs, false));
      schedule((nextMs) => {
        frame(nextMs);
        if (!gl.getContext().isContextLost()) reportReady();
      });
    });
    redraw.current = () => schedule(frame);
    patch.forget(gl);
    // The store changes when the canvas is resized, which clears it.
    const unsubscribe = store.subscribe(() => {
      patch.forget(gl);
      schedule(frame);
    });
    return () => {
      unsubscribe();
      cancelAnimationFrame(request);
      redraw.current = () => {};
      disposeMeshes(scene.group);
    };
  }, [store, scene, patch]);

  useEffect(() => redraw.current());
  useImperativeHandle(ref, () => ({ redraw: () => redraw.current() }), []);

  return (
    <MaterialsContext value={materials}>
      <primitive object={scene.group} />
      {children}
    </MaterialsContext>
  );
}
