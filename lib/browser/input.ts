import { withAsciiDigits } from "./digits";

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text");

/** A fresh key press that is neither a shortcut nor meant for a dialog or an input method. */
function isPlainPress(event: KeyboardEvent): boolean {
  const { repeat, isComposing, ctrlKey, metaKey, altKey } = event;
  return !(repeat || isComposing || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]"));
}

/**
 * The digit, minus or point that a key stands for. A key that types no digit counts by its place, so that layouts and
 * Num Lock change nothing.
 */
export function numberCharacter({ key, code }: Pick<KeyboardEvent, "key" | "code">): string | null {
  const typed = withAsciiDigits(key).replace(",", ".");
  if (/^\d$/.test(typed)) return typed;
  return /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? (/^[-.]$/.test(typed) ? typed : null);
}

/** Whether a key press is free to answer a question, rather than to write text. */
export function isAnswerPress(event: KeyboardEvent): boolean {
  return isPlainPress(event) && !isTyping(event.target);
}

/** An Enter that the focused element has no use of its own for. */
export function isOnwardPress(event: KeyboardEvent): boolean {
  const usesEnter = event.target instanceof Element && event.target.matches("button, a, textarea");
  return event.key === "Enter" && isPlainPress(event) && !usesEnter;
}

/** What systems allow for a double click. */
const DOUBLE_PRESS_MS = 500;

const activates = ({ key, target }: KeyboardEvent): boolean =>
  key === "Enter" ? !(target instanceof HTMLTextAreaElement) : key === " " && target instanceof HTMLButtonElement;

/**
 * Stops a held key, or the second half of a double press or a double click, from acting on the next screen. Returns
 * its undoing.
 */
export function ignoreCarriedInput(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let pressed: KeyboardEvent | null = null;
  let clicked: Node | null = null;
  const ignore = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const onKey = (event: KeyboardEvent): void => {
    const doubled = event.key === pressed?.key && event.timeStamp - pressed.timeStamp < DOUBLE_PRESS_MS;
    if (activates(event) && (event.repeat || doubled)) ignore(event);
    else if (!event.repeat) pressed = event;
    else if (event.key !== "Tab" && event.target !== pressed?.target) ignore(event);
  };
  const onClick = (event: MouseEvent): void => {
    if (event.detail > 1 && clicked?.isConnected === false) ignore(event);
    else clicked = event.target as Node;
  };
  addEventListener("keydown", onKey, options);
  addEventListener("click", onClick, options);
  return () => listening.abort();
}
