import createSolver from "scs-solver/dist/scs.js";
// @ts-expect-error: esbuild gives the file's bytes.
import wasmBinary from "scs-solver/dist/scs.wasm";

/** SCS names Node's modules and fetches its wasm, and a user's bundler should have to know of neither. */
export default function createBrowserSolver() {
  return createSolver({ wasmBinary });
}
