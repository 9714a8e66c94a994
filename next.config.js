/** @type {import("next").NextConfig} */
export default {
  // Left external, these become symlinks inside .next, which npm drops from the package.
  transpilePackages: ["pg", "@prisma/client"],
  basePath: process.env.GHOSTLAP_BASE_PATH ?? "",
  env: { GHOSTLAP_BASE_PATH: process.env.GHOSTLAP_BASE_PATH ?? "" },
  poweredByHeader: false,
  // Under a sub-path, crawlers never see robots.txt.
  headers: async () => [{ source: "/:path*", headers: [{ key: "x-robots-tag", value: "noindex" }] }],
  images: { unoptimized: true },
  // `npm run typecheck` does this; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Nothing reads them, and the package leaves them out.
  experimental: { turbopackSourceMaps: false },
  turbopack: {
    root: import.meta.dirname,
    resolveAlias: {
      "scs-solver/dist/scs.js": { browser: "./lib/browser/solver.ts" },
      fs: { browser: "./lib/browser/no-module.ts" },
      crypto: { browser: "./lib/browser/no-module.ts" },
    },
  },
};
