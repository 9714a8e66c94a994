import type { ReactNode } from "react";
import { SignOutButton } from "@/components/admin/account-forms";
import { SignInAgain } from "@/components/admin/sign-in-again";
import { HelpLink } from "@/components/manual/help-link";
import { WithServerPlugins } from "@/components/recipe/server-plugins";
import { Logo } from "@/components/ui/logo";
import { Tabs } from "@/components/ui/tabs";
import { MANUAL_PATH } from "@/lib/manual/addresses";
import { requireResearcher } from "@/lib/server/accounts/page-access";
import { loadedRecords } from "@/lib/server/plugins/loaded";

const TABS = [
  { href: "/admin", label: "Studies" },
  { href: "/admin/workbench", label: "Workbench" },
  { href: "/admin/library", label: "Library" },
  { href: "/admin/analyse", label: "Analyse a file" },
  { href: MANUAL_PATH, label: "Manual" },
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
        <div className="mx-auto flex max-w-7xl flex-wrap items-center justify-between gap-x-6 px-4 sm:px-6">
          <Logo />
          <div className="order-last w-full min-w-0 md:order-none md:flex-1">
            <Tabs label="Main" tabs={isOwner ? [...TABS, ...OWNER_TABS] : TABS} />
          </div>
          <div className="flex py-1.5">
            <HelpLink />
            <SignOutButton />
          </div>
        </div>
      </header>
      <main className="mx-auto max-w-7xl space-y-5 px-4 py-5 sm:px-6 sm:py-7">
        <WithServerPlugins records={loadedRecords()}>{children}</WithServerPlugins>
      </main>
      <SignInAgain email={label} />
    </>
  );
}
