import type { ReactNode, SubmitEvent } from "react";
import { Button } from "@/components/ui/button";
import { Actions, Page, ReturnLink } from "./page";
import { useSay } from "./words";

/** Puts the id into the link, after which all goes as if the service had sent it. */
export function IdForm({ idParameter, returnUrl }: { idParameter: string; returnUrl: string | null }): ReactNode {
  const say = useSay();
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const link = new URL(location.href);
    link.searchParams.set(idParameter, String(new FormData(event.currentTarget).get("typedId")).trim());
    location.replace(link);
  }
  return (
    <Page title={say("idTitle")}>
      <p>{say("idMissing")}</p>
      <form onSubmit={submit} className="space-y-4">
        <label className="block space-y-1">
          <span className="block font-medium">{say("idLabel")}</span>
          <input
            name="typedId"
            required
            pattern=".*\S.*"
            maxLength={500}
            dir="ltr"
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            className="control max-w-sm"
          />
        </label>
        <Actions>
          <Button type="submit" variant="primary" size="large">
            {say("continue")}
          </Button>
          <ReturnLink url={returnUrl} primary={false} />
        </Actions>
      </form>
    </Page>
  );
}
