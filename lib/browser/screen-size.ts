interface Size {
  width: number;
  height: number;
}

export interface Shortfall extends Size {
  /** The phrase whose advice can work on this device. */
  advice: "windowTooSmall" | "turnDevice" | "screenTooSmall";
}

/** A phone or a tablet can neither enlarge its window nor zoom out, so only turning it can help. */
export function shortfallOf(
  { minWidth, minHeight }: { minWidth: number; minHeight: number },
  device: { window: Size; screen: Size; handheld: boolean },
): Shortfall | null {
  const holds = (width: number, height: number): boolean => width >= minWidth && height >= minHeight;
  if (holds(device.window.width, device.window.height)) return null;
  if (!device.handheld) return { advice: "windowTooSmall", ...device.window };
  const { width, height } = device.screen;
  if (holds(width, height) || holds(height, width)) return { advice: "turnDevice", ...device.window };
  return { advice: "screenTooSmall", width, height };
}

export function isHandheld(): boolean {
  return matchMedia("(pointer: coarse) and (hover: none)").matches;
}
