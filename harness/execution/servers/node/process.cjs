// The `process` that a case sees.
'use strict';

const EventEmitter = require('events');
const { ReadStream, close, readSync } = require('fs');
const nodeProcess = require('process');
const { setImmediate } = require('timers');
const { refuse } = require('./supervisor.cjs');

// The class that Node uses for an output that is a file. It has no public name.
const SyncWriteStream = nodeProcess.stdout.constructor;
const SHARED = new Set(
  `arch cpuUsage cwd emitWarning execPath hrtime memoryUsage nextTick pid platform ppid title
   version`.split(/\s+/),
);
const COPIED = new Set(['env', 'release', 'versions']);
const KNOWN_EVENT = /^(exit|uncaughtException|unhandledRejection|warning|SIG[A-Z]+)$/;

/** `fs.read` without the trip through the thread pool, which costs as much as a small case. */
function read(descriptor, buffer, offset, length, position, callback) {
  try {
    setImmediate(callback, null, readSync(descriptor, buffer, offset, length, position), buffer);
  } catch (error) {
    setImmediate(callback, error);
  }
}

class Process extends EventEmitter {
  #stdin;
  #stdout;
  #stderr;

  /** `terminate` ends the case, and does not return. */
  constructor(argv, terminate) {
    super();
    this.argv = argv;
    this.exitCode = undefined;
    this.exit = (code) => {
      if (code !== undefined) this.exitCode = code;
      terminate();
    };
    this.on('newListener', (event) => {
      if (!KNOWN_EVENT.test(String(event))) refuse(`it uses process.on('${String(event)}')`);
    });
  }

  static stopReading(process) {
    process.#stdin?.destroy();
  }

  // Kept in the real process, because which values it takes depends on Node's version.
  get exitCode() {
    return nodeProcess.exitCode;
  }

  set exitCode(code) {
    nodeProcess.exitCode = code;
  }

  get stdin() {
    return (this.#stdin ??= new ReadStream(null, { fd: 0, autoClose: false, fs: { read, close } }));
  }

  get stdout() {
    return (this.#stdout ??= new SyncWriteStream(1, { autoClose: false }));
  }

  get stderr() {
    return (this.#stderr ??= new SyncWriteStream(2, { autoClose: false }));
  }

  openStdin() {
    return this.stdin.resume();
  }
}

function own(object, name, value) {
  Object.defineProperty(object, name, { value, configurable: true, writable: true });
  return value;
}

for (const name of Object.getOwnPropertyNames(nodeProcess)) {
  if (name in Process.prototype) continue;
  Object.defineProperty(Process.prototype, name, {
    get() {
      if (SHARED.has(name)) return nodeProcess[name];
      if (COPIED.has(name)) return own(this, name, { ...nodeProcess[name] });
      return refuse(`it uses process.${name}`);
    },
    set(value) {
      own(this, name, value);
    },
  });
}

module.exports = { Process };
