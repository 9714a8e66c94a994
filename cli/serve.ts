import { once } from "node:events";
import { existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { InputError } from "@/lib/input-error";
import { createSetupLink } from "@/lib/server/accounts/links";
import { builtBasePath } from "@/lib/server/base-path";
import { onBehalfOf } from "@/lib/server/compute/pool";
import { databaseFolder } from "@/lib/server/database/embedded";
import { listen, type RequestHandler, type WebServer } from "@/lib/server/http/server";
import { startWorkers } from "@/lib/server/jobs/workers";
import { launch } from "@/lib/server/launch";
import { answerMaintenance } from "@/lib/server/maintenance";
import { PACKAGE_ROOT } from "@/lib/server/package-root";
import type { InstalledPlugin } from "@/lib/server/plugins/installed";
import { readSettings, type ServerSettings } from "@/lib/server/settings";
import { createDemoOnce, openDemo } from "@/lib/server/studies/demo";
import { participantPath } from "@/lib/server/studies/study";
import { describePlugins, installPlugins, type PluginFlags } from "./plugins";
import { stopOnSignal } from "./signals";

export interface ServeOptions extends PluginFlags {
  port: number;
  host: string;
  data: string;
  jobs: boolean;
  dev?: boolean;
}

async function prepareApp({ server }: WebServer, { host, dev = false }: ServeOptions): Promise<RequestHandler> {
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  // Imported only now, because React reads NODE_ENV as it loads.
  const { default: next } = await import("next");
  const { port } = server.address() as AddressInfo;
  const app = next({ dir: PACKAGE_ROOT, dev, hostname: host, port, httpServer: server });
  await app.prepare();
  const handle = app.getRequestHandler();
  const studyIn = (url = ""): string => /\/studies\/([^/?]+)/.exec(url)?.[1] ?? "";
  return (request, response) => onBehalfOf(studyIn(request.url), () => handle(request, response));
}

/** The app loads while the embedded database starts in its thread, once that has locked the data folder. */
async function startBoth(
  settings: ServerSettings,
  dataFolder: string,
  plugins: InstalledPlugin[],
  options: ServeOptions,
) {
  const launching = launch(settings, dataFolder, plugins);
  await Promise.race([launching, once(process, "worker")]);
  const web = await listen(options.host, options.port, options.dev ?? false).catch(async (error: unknown) => {
    await (await launching).stop();
    throw error;
  });
  try {
    const [launched, handle] = await Promise.all([launching, prepareApp(web, options)]);
    return { ...launched, web, handle };
  } catch (error) {
    await web.drain();
    throw error;
  }
}

function describeStart({ DATABASE_URL }: ServerSettings, dataFolder: string): string {
  if (DATABASE_URL) return "Connecting to the database at DATABASE_URL, and bringing it up to date…";
  return `${existsSync(databaseFolder(dataFolder)) ? "Opening the" : "First start: creating a"} database in ${dataFolder}…`;
}

function checkBasePath({ PUBLIC_URL }: ServerSettings, basePath: string): void {
  const wanted = PUBLIC_URL && new URL(PUBLIC_URL).pathname.replace(/\/+$/, "");
  if (wanted && wanted !== basePath) {
    throw new InputError(
      `PUBLIC_URL has the path ${wanted}, so the app must be built with GHOSTLAP_BASE_PATH=${wanted}`,
    );
  }
}

function localOrigin(host: string, port: number): string {
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${port}`;
}

export async function serveCommand(options: ServeOptions): Promise<void> {
  const settings = readSettings(process.env);
  const basePath = options.dev ? "" : builtBasePath();
  checkBasePath(settings, basePath);
  process.env.GHOSTLAP_BASE_PATH = basePath;
  const dataFolder = resolve(options.data);
  const plugins = await installPlugins(options);

  console.log(describeStart(settings, dataFolder));
  const { connection, stop, web, handle } = await startBoth(settings, dataFolder, plugins, options);
  connection.lock?.answerWith((socket) => answerMaintenance(socket, connection.pool));
  const { port } = web.server.address() as AddressInfo;

  if (options.jobs) {
    await createDemoOnce();
    await startWorkers();
  }
  const [demo, setupPath] = await Promise.all([options.jobs ? openDemo() : null, createSetupLink()]);
  web.serveWith(handle);
  // A signal before this simply ends the process: nothing has been served, and the next start takes up what is left.
  stopOnSignal(() => web.drain().then(stop));

  const origin = localOrigin(options.host, port);
  const base = (settings.PUBLIC_URL ? new URL(settings.PUBLIC_URL).origin : origin) + basePath;
  const lines = [
    `Ghostlap is serving on ${origin}${basePath}`,
    settings.DATABASE_URL ? "Its data is in the database at DATABASE_URL." : `Its data is in ${dataFolder}`,
    ...describePlugins(plugins),
    "",
    setupPath
      ? `Create the owner's account (this link works once):\n  ${base}${setupPath}`
      : `Sign in:\n  ${base}/admin`,
    ...(demo ? [`Take the demo study:\n  ${base}${participantPath(demo)}`] : []),
  ];
  console.log(lines.join("\n"));
}
