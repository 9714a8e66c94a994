import { createContext, useContext } from "react";
import type { Remark } from "@/lib/design/problems";
import type { Protocol } from "@/lib/protocol/schema";

export interface Design {
  /** It has a protocol's shape, but is valid only if there are no problems. */
  draft: Protocol;
  edit: (next: Protocol) => void;
  chooseMethod: (method: string) => void;
  /** The design as it was on leaving each earlier method. */
  left: Protocol[];
  problems: Remark[];
  readOnly: boolean;
  studyTitle: string;
}

export const DesignContext = createContext<Design | null>(null);

export function useDesign(): Design {
  const design = useContext(DesignContext);
  if (!design) throw new Error("This component belongs inside the protocol editor.");
  return design;
}
