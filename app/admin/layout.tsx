import type { ReactNode } from "react";
import { SignOutButton } from "@/components/admin/account-forms";
import { SignInAgain } from "@/components/admin/sign-in-again";
import { WithServerPlugins } from "@/components/recipe/server-plugins";
import { Logo } from "@/components/ui/logo";
import { Tabs } from "@/components/ui/tabs";
import { requireResearcher } from "@/lib/server/accounts/page-access";
import { loadedRecords } from "@/lib/server/plugins/loaded";

const TABS = [
  { href: "/admin", label: "Studies" },
  { href: "/admin/workbench", label: "Workbench" },
  { href: "/admin/library", label: "Library" },
  { href: "/admin/analyse", label: "Analyse a file" },
  { href: "/admin/account", label: "Account" },
];

const OWNER_TABS = [
  { href: "/admin/people", label: "People" },
  { href: "/admin/log", label: "Audit log" },
];

export default async function AdminLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { isOwner, label } = await requireResearcher();
  return (
    <>
      <header className="border-line border-b bg-white">
        <div className="mx-auto flex max-w-7xl items-center gap-6 px-6">
          <Logo />
          <div className="min-w-0 flex-1">
            <Tabs label="Main" tabs={isOwner ? [...TABS, ...OWNER_TABS] : TABS} />
          </div>
          <SignOutButton />
        </div>
      </header>
      <main className="mx-auto max-w-7xl space-y-5 px-6 py-7">
        <WithServerPlugins records={loadedRecords()}>{children}</WithServerPlugins>
      </main>
      <SignInAgain email={label} />
    </>
  );
}
