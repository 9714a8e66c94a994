// Loaded with --require. A sync fails while the file "fail" is in FAILING_DISK, and one does if "fail-once" is.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const { fsyncSync } = fs;
fs.fsyncSync = (descriptor) => {
  const [always, once] = ["fail", "fail-once"].map((name) => `${process.env.FAILING_DISK}/${name}`);
  if (!fs.existsSync(always) && !fs.existsSync(once)) return fsyncSync(descriptor);
  fs.rmSync(once, { force: true });
  throw Object.assign(new Error("EIO: i/o error, fsync"), { code: "EIO" });
};
syncBuiltinESMExports();
