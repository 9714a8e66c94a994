import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "./button";

/** For a later page that is empty, as after its last row was removed. The list itself need not be. */
export const NO_OLDER = "There is nothing older.";

/** Each is the query of that page, or nothing if there is none. */
export function Pager({ newest, older }: { newest: string | false; older: string | false }): ReactNode {
  if (!newest && !older) return null;
  return (
    <nav aria-label="Pages" className="flex gap-2">
      {newest && (
        <Link href={newest} className={buttonClass()}>
          Newest
        </Link>
      )}
      {older && (
        <Link href={older} className={buttonClass()}>
          Older
        </Link>
      )}
    </nav>
  );
}
