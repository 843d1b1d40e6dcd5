// Node's timers, tracked so that none outlives its case.
'use strict';

const timers = require('timers');

const SHORTEST_DELAY_MS = 1;
const NEVER_NOTIFIED = new Int32Array(new SharedArrayBuffer(4));
const { wait } = Atomics;

class Timers {
  #timeouts = new Set();
  #immediates = new Set();
  #cancelled = false;

  setTimeout(callback, ...rest) {
    return this.#track(this.#timeouts, timers.setTimeout(callback, ...rest));
  }

  setInterval(callback, ...rest) {
    return this.#track(this.#timeouts, timers.setInterval(callback, ...rest));
  }

  setImmediate(callback, ...rest) {
    return this.#track(this.#immediates, timers.setImmediate(callback, ...rest));
  }

  /** A cold start is so slow that `setTimeout(f, 0)` fires before any input has arrived. */
  letShortestFallDue() {
    if (this.#timeouts.size > 0) wait(NEVER_NOTIFIED, 0, 0, SHORTEST_DELAY_MS);
  }

  /** Also cancels all that are set from now on. */
  cancel() {
    this.#cancelled = true;
    this.#timeouts.forEach(timers.clearTimeout);
    this.#immediates.forEach(timers.clearImmediate);
  }

  #track(handles, handle) {
    handles.add(handle);
    if (this.#cancelled) this.cancel();
    return handle;
  }
}

module.exports = { Timers };
