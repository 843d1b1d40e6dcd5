// The globals and modules that all cases share, and which of them a program may use.
'use strict';

const EventEmitter = require('events');
const timers = require('timers');
const { promisify } = require('util');
const { runInNewContext } = require('vm');
const { Snapshot } = require('./snapshot.cjs');
const { refuse } = require('./supervisor.cjs');

const words = (text) => new Set(text.split(/\s+/));

const LANGUAGE_GLOBALS = new Set(runInNewContext('Object.getOwnPropertyNames(globalThis)'));
// Their callbacks may come after the event loop has run dry, and so in another case.
const UNTRACKABLE_GLOBALS = words('Atomics FinalizationRegistry WebAssembly');
const NODE_GLOBALS = words(
  `Buffer TextDecoder TextEncoder atob btoa clearImmediate clearInterval clearTimeout global
   performance queueMicrotask structuredClone`,
);
const TIMER_SETTERS = words('setImmediate setInterval setTimeout');
const SHARED_MODULES = words(
  `assert assert/strict buffer crypto events fs fs/promises os path perf_hooks readline
   readline/promises stream stream/consumers string_decoder util`,
);

function isShared(name) {
  return (LANGUAGE_GLOBALS.has(name) || NODE_GLOBALS.has(name)) && !UNTRACKABLE_GLOBALS.has(name);
}

function replaceGlobal(name, get) {
  const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
  delete globalThis[name]; // Redefining one of Node's lazy globals would first load it.
  Object.defineProperty(globalThis, name, { get, set, configurable: true });
}

class Realm {
  #snapshot = new Snapshot();
  #timers = { ...timers };
  #currentCase;

  constructor(currentCase) {
    this.#currentCase = currentCase;
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      if (name === 'process' || name === 'console') {
        replaceGlobal(name, () => currentCase()[name]);
      } else if (TIMER_SETTERS.has(name)) {
        const setter = (...details) => currentCase().timers[name](...details);
        Object.defineProperty(setter, promisify.custom, {
          get: () => refuse(`it uses util.promisify(${name})`),
        });
        globalThis[name] = this.#timers[name] = setter;
      } else if (isShared(name)) {
        if (globalThis[name] !== globalThis) this.#snapshot.add(globalThis[name]);
      } else {
        replaceGlobal(name, () => refuse(`it uses ${name}`));
      }
    }
    for (const shared of [globalThis, EventEmitter, Object.getPrototypeOf([].values())]) {
      this.#snapshot.add(shared);
    }
  }

  require(specifier) {
    const name = String(specifier).replace(/^node:/, '');
    if (name === 'process' || name === 'console') return this.#currentCase()[name];
    if (name !== 'timers' && !SHARED_MODULES.has(name)) refuse(`it uses the module ${name}`);
    const module = name === 'timers' ? this.#timers : require(name);
    this.#snapshot.add(module);
    return module;
  }

  restore() {
    if (!this.#snapshot.restore()) refuse('it changes a built-in object for good');
    /(?:)/.test(''); // Forgets the last match, which RegExp.$1 and its like would show.
  }
}

module.exports = { Realm };
