import type { ReactNode } from "react";
import { Markdown } from "@/components/participant/markdown";
import { type PageName, usualPages } from "@/lib/design/usual-pages";
import { EditButton, EditCard, TextSetting, useSetting } from "../controls";
import { useDesign } from "../design-context";

interface PageProps {
  name: PageName;
  title: string;
  description: string;
}

function Page({ name, title, description }: PageProps): ReactNode {
  const { draft } = useDesign();
  const at = `pages.${name}`;
  const usual = usualPages(draft)[name];
  const { value, onChange } = useSetting<string>(at);
  const restore = value !== usual && <EditButton onClick={() => onChange(usual)}>Restore the usual text</EditButton>;
  return (
    <EditCard title={title} description={description} actions={restore}>
      <div className="grid gap-4 md:grid-cols-2">
        <TextSetting
          at={at}
          title={`${title}, in Markdown`}
          rows={14}
          description="**bold**, *italic*, # Heading, - list, [link](https://…). HTML shows as text."
        />
        <section aria-label={`${title}: preview`} className="min-w-0 space-y-1">
          <p className="font-medium text-xs">Preview</p>
          <div lang={draft.language} className="wrap-anywhere rounded-md bg-paper p-3 text-sm">
            <Markdown text={value} />
          </div>
        </section>
      </div>
    </EditCard>
  );
}

export function Pages(): ReactNode {
  return (
    <>
      <Page
        name="consent"
        title="Consent"
        description="Read before joining. Add who you are, how to reach you, and your ethics approval."
      />
      <Page
        name="instructions"
        title="Instructions"
        description="Read before the first clip. Until you rewrite them, they follow the method."
      />
      <Page name="debrief" title="Debrief" description="Read at the end, with the completion code." />
    </>
  );
}
