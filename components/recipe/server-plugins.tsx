"use client";

import type { ReactNode } from "react";
import { setServerPlugins } from "@/lib/browser/plugins";
import type { PluginRecord } from "@/lib/replication/plugins/plugin";

/** Makes the server's plug-ins known before anything inside is drawn. */
export function WithServerPlugins({ records, children }: { records: PluginRecord[]; children: ReactNode }): ReactNode {
  setServerPlugins(records);
  return children;
}
