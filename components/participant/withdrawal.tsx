import type { ReactNode } from "react";
import { useSay } from "./words";

/** Sets the pseudonym apart, unbroken, since it is to be copied. It follows a phrase that has no place for it. */
export function withReference(phrase: string, participant: string): ReactNode {
  const [before, after] = phrase.split("{participant}");
  return (
    <>
      {before} <bdi className="select-all whitespace-nowrap font-mono font-semibold">{participant}</bdi>
      {after}
    </>
  );
}

/** What a withdrawal will do or, given the reference, what it has done. */
export function WithdrawalText({ hasId, participant }: { hasId: boolean; participant?: string }): ReactNode {
  const say = useSay();
  return (
    <>
      <p>{participant ? withReference(say("withdrawn"), participant) : say("withdrawNote")}</p>
      {hasId && <p>{say("idKept")}</p>}
    </>
  );
}
