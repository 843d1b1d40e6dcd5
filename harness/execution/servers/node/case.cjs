// One run of the program, from its first line to where a cold process would exit.
'use strict';

const { Console } = require('console');
const { dirname } = require('path');
const nodeProcess = require('process');
const { outputBytes } = require('./descriptors.cjs');
const { Process } = require('./process.cjs');
const { Timers } = require('./timers.cjs');

const UNCAUGHT_STATUS = 1;
const HANDLER_FAILED_STATUS = 7;
const EXIT = Symbol('process.exit');

class Case {
  /** The status and the size of the output, once they are final. Code may still run after that. */
  ending = null;
  timers = new Timers();
  #filename;
  #console;
  #exiting = false;

  constructor(filename, words) {
    this.#filename = filename;
    this.process = new Process([nodeProcess.execPath, filename, ...words], () => {
      this.end();
      throw EXIT;
    });
  }

  get console() {
    return (this.#console ??= new Console(this.process.stdout, this.process.stderr));
  }

  start(main, require) {
    const filename = this.#filename;
    const path = dirname(filename);
    const module = { id: '.', filename, path, exports: {}, parent: null, require };
    require.main = module;
    main.call(module.exports, module.exports, require, module, filename, path);
    this.timers.letShortestFallDue();
  }

  end() {
    if (!this.#exiting) {
      this.#exiting = true;
      try {
        this.process.emit('exit', this.process.exitCode ?? 0);
      } catch {
        this.#seal(UNCAUGHT_STATUS);
      }
    }
    this.#seal(this.process.exitCode);
  }

  onUncaught(error, origin) {
    if (!this.#isHandled('uncaughtException', error, origin)) {
      this.process.exitCode = UNCAUGHT_STATUS;
      this.end();
    }
  }

  onRejection(reason, promise) {
    if (!this.#isHandled('unhandledRejection', reason, promise)) {
      this.onUncaught(reason, 'unhandledRejection');
    }
  }

  #isHandled(event, ...details) {
    try {
      return this.ending !== null || this.process.emit(event, ...details);
    } catch {
      this.#seal(HANDLER_FAILED_STATUS);
      return true;
    }
  }

  #seal(status) {
    if (this.ending) return;
    this.ending = { status: status & 0xff, outputBytes: outputBytes() };
    this.timers.cancel();
    Process.stopReading(this.process);
  }
}

module.exports = { Case };
