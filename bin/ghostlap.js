#!/usr/bin/env node
import { requireSupportedNode } from "./check-node.js";

// The commands that only compute run on more releases of Node than the server does, so they are let try.
if (process.argv[2] === "serve" || process.argv[2] === "worker") requireSupportedNode();
import("../dist/main.js").catch((error) => {
  requireSupportedNode();
  throw error;
});
