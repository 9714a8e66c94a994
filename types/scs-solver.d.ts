declare module "scs-solver/dist/scs.js" {
  interface Settings {
    /** Gives back its wasm memory. */
    delete(): void;
  }

  export interface Solver {
    ScsSettings: new () => Settings;
    setDefaultSettings(settings: Settings): void;
    solve(data: object, cones: object, settings: Settings): { x: number[] };
  }

  export default function createSolver(
    options?: { locateFile: () => string } | { wasmBinary: Uint8Array },
  ): Promise<Solver>;
}

// The same file, under a name that next.config.js does not redirect.
declare module "scs-solver/dist/scs" {
  export { default, type Solver } from "scs-solver/dist/scs.js";
}
