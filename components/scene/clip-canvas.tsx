"use client";

import { createRoot, type ReconcilerRoot } from "@react-three/fiber";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { ASPECT_RATIO } from "@/lib/clip/clip";
import { CanvasContents, type StageProps } from "./stage";

const QUALITIES = {
  low: { antialias: false, mostPixelRatio: 1, mostPixelsAcross: 1280 },
  high: { antialias: true, mostPixelRatio: 2, mostPixelsAcross: 2560 },
};

export type Quality = keyof typeof QUALITIES;

export interface ClipCanvasProps extends StageProps {
  quality?: Quality;
  /** WebGL is missing or its context is lost. The canvas stays blank: mount another to try again. */
  onContextLost?: () => void;
}

type Root = ReconcilerRoot<HTMLCanvasElement>;

/** The clip sets the projection, so a resize must leave it alone. */
const CAMERA = { manual: true };

/**
 * Fills its parent's width, at 16:9. It makes its own root, since fiber's `<Canvas>` would put all of three.js in the
 * participant's download.
 */
export function ClipCanvas({ quality = "high", onContextLost, ...stage }: ClipCanvasProps): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const [made, setMade] = useState<{ root: Root; quality: Quality } | null>(null);
  const reportLoss = useEffectEvent(() => onContextLost?.());

  useEffect(() => {
    const box = holder.current;
    if (!box) return;
    // A canvas keeps its first context for life, so each quality needs a new one.
    const canvas = box.appendChild(document.createElement("canvas"));
    canvas.style.position = "absolute";
    const created = createRoot(canvas);
    const { antialias, mostPixelRatio, mostPixelsAcross } = QUALITIES[quality];
    const mounted = new AbortController();
    const lose = (): void => {
      if (mounted.signal.aborted) return;
      observer.disconnect();
      setMade(null);
      reportLoss();
    };
    const observer = new ResizeObserver(() => {
      const width = Math.max(2, box.clientWidth);
      created
        .configure({
          gl: { antialias, alpha: false, preserveDrawingBuffer: true, powerPreference: "high-performance" },
          frameloop: "never",
          flat: true,
          camera: CAMERA,
          size: { width, height: width / ASPECT_RATIO, top: 0, left: 0 },
          dpr: Math.min(devicePixelRatio, mostPixelRatio, mostPixelsAcross / width),
        })
        .then(() => mounted.signal.aborted || setMade({ root: created, quality }), lose);
    });
    observer.observe(box);
    canvas.addEventListener("webglcontextlost", lose, { signal: mounted.signal });
    return () => {
      mounted.abort();
      observer.disconnect();
      setMade(null);
      created.unmount();
      canvas.remove();
    };
  }, [quality]);

  useEffect(() => {
    // Rendering into the root of the last quality would bring it back to life.
    if (made?.quality === quality) made.root.render(<CanvasContents {...stage} />);
  });

  return (
    <div
      ref={holder}
      role="img"
      aria-label="Driving scene"
      className="relative aspect-video w-full overflow-hidden bg-ink"
    />
  );
}
