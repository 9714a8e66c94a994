// Loaded with --require, this makes Node on Linux refuse what Node on Windows refuses, in every thread.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const net = require("node:net");

Object.defineProperty(process, "platform", { value: "win32" });

const refusal = (code, call) => Object.assign(new Error(`${code}: ${call}`), { code });

// Only what is open for writing can be synced, and so never a folder.
const { fsyncSync } = fs;
fs.fsyncSync = (descriptor) => {
  const [, flags] = /flags:\s+(\d+)/.exec(fs.readFileSync(`/proc/self/fdinfo/${descriptor}`, "utf8"));
  if ((Number.parseInt(flags, 8) & 3) === fs.constants.O_RDONLY) throw refusal("EPERM", "fsync");
  fsyncSync(descriptor);
};

// A virus scanner holds on to new files for a moment.
const { rename } = fs.promises;
const scanned = new Set();
fs.promises.rename = async (from, to) => {
  if (scanned.size !== scanned.add(from).size) throw refusal("EPERM", "rename");
  return rename(from, to);
};
syncBuiltinESMExports();

// There are named pipes in place of Unix sockets. Like Linux's abstract sockets, they are no files.
function asPipe(path) {
  if (!path.startsWith("\\\\.\\pipe\\")) throw refusal("EACCES", `no pipe is named ${path}`);
  return `\0${path.slice(-90)}`;
}
const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (where, ...rest) {
  const path = typeof where === "string" ? where : where?.path;
  return listen.call(this, path ? { path: asPipe(path) } : where, ...rest);
};
const { connect, _final } = net.Socket.prototype;
const pipes = new WeakSet();
net.Socket.prototype.connect = function (...given) {
  const [options, callback] = Array.isArray(given[0]) ? given[0] : given;
  if (!options?.path) return connect.apply(this, given);
  pipes.add(this);
  return connect.call(this, { ...options, path: asPipe(options.path) }, callback);
};

// A pipe cannot be closed in one direction only.
net.Socket.prototype._final = function (done) {
  _final.call(this, (error) => {
    done(error);
    if (pipes.has(this)) this.destroy();
  });
};
