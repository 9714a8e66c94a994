"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { loadPage } from "@/components/admin/load-page";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import { api } from "@/lib/browser/api";
import { randomKey } from "@/lib/browser/random-key";
import { EXAMPLE_SLUG_START, EXAMPLE_TITLE, exampleProtocol, isExample } from "@/lib/design/example";

export function MakeExample(): ReactNode {
  const router = useRouter();
  const make = async (): Promise<void> => {
    // Link names are unique, and each researcher can have an example of their own.
    const slug = EXAMPLE_SLUG_START + randomKey().slice(0, 8);
    const { id } = await api("POST /studies", { body: { title: EXAMPLE_TITLE, slug, protocol: exampleProtocol() } });
    try {
      await api("POST /studies/{id}/simulated-sessions", { params: { id }, body: {} });
    } finally {
      // If that failed, the example's own page offers it again, where a second click here would make a second study.
      router.push(`/admin/studies/${id}`);
    }
  };
  return <ActionButton action={make}>Show me an example</ActionButton>;
}

/** Nobody's ratings are lost with it, so it does not ask for the link name to be typed. */
export function DeleteExample({ id }: { id: string }): ReactNode {
  const remove = async (): Promise<void> => {
    const study = await api("GET /studies/{id}", { params: { id } });
    if (!isExample(study))
      throw new Error("This study has been renamed or opened meanwhile. Delete it under Settings.");
    await api("DELETE /studies/{id}", { params: { id }, body: { confirm: study.slug } });
    await loadPage("/admin");
  };
  return (
    <DialogButton
      label="Delete the example"
      title="Delete the example?"
      submitLabel="Delete for good"
      variant="danger"
      onSubmit={remove}
    >
      <p>Its simulated sessions go with it, and so do any edits of its design. You can make a new one at any time.</p>
    </DialogButton>
  );
}
