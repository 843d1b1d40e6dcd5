// The guest's side of ../supervisor.md.
'use strict';

const { readSync, writeSync } = require('fs');
const { reallyExit } = require('process');

const ORDERS = 3;
const REPORTS = 4;

function receive(size) {
  const data = Buffer.allocUnsafe(size);
  for (let filled = 0; filled < size; ) {
    const count = readSync(ORDERS, data, filled, size - filled, null);
    if (count === 0) reallyExit(0);
    filled += count;
  }
  return data;
}

/** Blocks until the next case is due, and returns its arguments. */
function readOrder() {
  return receive(receive(4).readUInt32LE()).toString().split('\0').slice(0, -1);
}

function report(text) {
  writeSync(REPORTS, text);
}

/** Never returns, so that the program cannot catch it. */
function refuse(reason) {
  report(`refused ${reason}`);
  reallyExit(1);
}

module.exports = { readOrder, refuse, report };
