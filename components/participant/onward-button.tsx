import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { isOnwardPress } from "@/lib/browser/input";
import { useKeyPresses } from "./hooks";

/** A screen's one way on, which Enter takes wherever the focus is. */
export function OnwardButton({ onClick, ...look }: ComponentProps<typeof Button> & { onClick: () => void }): ReactNode {
  useKeyPresses((event) => {
    if (!isOnwardPress(event)) return;
    // Otherwise the same press would go on to click whatever takes the focus next.
    event.preventDefault();
    onClick();
  });
  return <Button size="large" onClick={() => onClick()} {...look} />;
}
