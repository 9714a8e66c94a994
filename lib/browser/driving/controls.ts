import type { Keys } from "@/lib/replication/car/keys";
import { clamp } from "@/lib/replication/state";

/** By position, so that WASD works on any layout. */
export const KEY_CODES: Record<string, keyof Keys> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
};
const PUT_BACK_CODE = "KeyR";

/** How far each control is pressed, from 0 to 1. */
export type Pressed = Record<keyof Keys | "putBack", number>;
export const RELEASED: Pressed = { up: 0, down: 0, left: 0, right: 0, putBack: 0 };

export interface ControlChange {
  /** On the clock of `performance.now`. */
  atMs: number;
  device: "keyboard" | "gamepad";
  /** On both devices together. */
  pressed: Pressed;
}

/** In the standard layout of the Gamepad API. */
const BUTTONS = { a: 0, leftTrigger: 6, rightTrigger: 7, up: 12, down: 13, left: 14, right: 15 };
/** A stick or a trigger at rest is seldom at 0. */
const DEAD_ZONE = 0.08;
const CONTROLS = Object.keys(RELEASED) as (keyof Pressed)[];

const pastDeadZone = (value = 0): number => Math.round(100 * clamp((value - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1)) / 100;

function pressedOn({ axes, buttons }: Gamepad): Pressed {
  const button = (name: keyof typeof BUTTONS): number => pastDeadZone(buttons[BUTTONS[name]]?.value);
  const stick = axes[0] ?? 0;
  return {
    up: Math.max(button("rightTrigger"), button("up")),
    down: Math.max(button("leftTrigger"), button("down")),
    left: Math.max(pastDeadZone(-stick), button("left")),
    right: Math.max(pastDeadZone(stick), button("right")),
    putBack: button("a"),
  };
}

function together(all: readonly Pressed[]): Pressed {
  return Object.fromEntries(CONTROLS.map((name) => [name, Math.max(0, ...all.map((each) => each[name]))])) as Pressed;
}

/** A page that is not secure may have no gamepads at all. Devices of another layout, such as some mice, are passed over. */
function gamepads(): Gamepad[] {
  return (navigator.getGamepads?.() ?? []).filter((pad): pad is Gamepad => pad?.mapping === "standard");
}

/** The keyboard and any gamepads, as one list of changes. It listens until `signal` aborts. */
export class DriverControls {
  private readonly codes = new Set<string>();
  private onPads = RELEASED;
  private polledMs = performance.now();
  private changes: ControlChange[] = [];

  constructor(signal: AbortSignal) {
    const onKey = (event: KeyboardEvent): void => {
      const { code, type, ctrlKey, metaKey, altKey, timeStamp } = event;
      const isDown = type === "keydown";
      // A Mac reports no key that is let go while Command is held.
      if (event.key === "Meta") this.releaseKeys();
      if (!(code in KEY_CODES || code === PUT_BACK_CODE) || (isDown && (ctrlKey || metaKey || altKey))) return;
      if (document.querySelector("dialog[open]") === null) event.preventDefault();
      if (isDown === this.codes.has(code)) return;
      this.codes[isDown ? "add" : "delete"](code);
      this.note("keyboard", timeStamp);
    };
    addEventListener("keydown", onKey, { signal });
    addEventListener("keyup", onKey, { signal });
    // A key that is let go in another window is never reported.
    addEventListener("blur", () => this.releaseKeys(), { signal });
  }

  /** The changes since it was last asked. A gamepad has no events, so this looks at each. */
  take(nowMs: number): ControlChange[] {
    const pads = gamepads();
    const onPads = together(pads.map(pressedOn));
    if (CONTROLS.some((name) => onPads[name] !== this.onPads[name])) {
      this.onPads = onPads;
      this.note("gamepad", clamp(Math.max(0, ...pads.map(({ timestamp }) => timestamp || 0)), this.polledMs, nowMs));
    }
    this.polledMs = nowMs;
    return this.changes.splice(0);
  }

  private releaseKeys(): void {
    if (this.codes.size === 0) return;
    this.codes.clear();
    this.note("keyboard", performance.now());
  }

  private note(device: ControlChange["device"], atMs: number): void {
    const onKeys = [...this.codes].map((code) => ({ ...RELEASED, [KEY_CODES[code] ?? "putBack"]: 1 }));
    this.changes.push({ atMs, device, pressed: together([this.onPads, ...onKeys]) });
  }
}
