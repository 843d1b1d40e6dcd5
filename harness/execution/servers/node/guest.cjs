// Runs a program once for each of the supervisor's orders (../supervisor.md).
//
//     node guest.cjs PROGRAM
//
// The program runs in this very realm, on Node's own event loop, streams and modules. A `vm`
// context would cost more than a small case does, make every global slow to reach, and have its
// own Array and Uint8Array. Instead each case gets its own `process`, console and timers, and what
// it changes in shared objects is undone.
'use strict';

const process = require('process');
const { readFileSync } = require('fs');
const { setImmediate } = require('timers');
const { Script } = require('vm');
const { Case } = require('./case.cjs');
const { resetDescriptors } = require('./descriptors.cjs');
const { Realm } = require('./realm.cjs');
const { readOrder, refuse, report } = require('./supervisor.cjs');

function compile(filename) {
  const source = readFileSync(filename, 'utf8').replace(/^#!/, '//');
  const wrapper = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
  try {
    return new Script(wrapper, { filename });
  } catch {
    return refuse('it is not a CommonJS script');
  }
}

const filename = process.argv[2];
const script = compile(filename);
let current;
const realm = new Realm(() => current);

function runCase(dueReport) {
  // Sent just before this thread blocks, which is when the system updates its CPU time.
  report(dueReport);
  current = new Case(filename, readOrder());
  resetDescriptors();
  // Each evaluation shares the bytecode but not the type feedback. With feedback from earlier
  // cases, whose classes were other objects, hot code would run several times slower than cold.
  current.start(script.runInThisContext(), (name) => realm.require(name));
}

function onLoopRunDry() {
  if (!current.ending) {
    current.end();
    setImmediate(() => {}); // One more turn, for whatever the exit listeners have started.
    return;
  }
  realm.restore();
  setImmediate(runCase, `ended ${current.ending.status} ${current.ending.outputBytes}`);
}

process.on('beforeExit', onLoopRunDry);
process.on('uncaughtException', (error, origin) => current.onUncaught(error, origin));
process.on('unhandledRejection', (reason, promise) => current.onRejection(reason, promise));

setImmediate(runCase, `ready ${process.pid}`);
