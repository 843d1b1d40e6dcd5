// The file descriptors that a case starts with.
'use strict';

const { closeSync, fstatSync, openSync, readdirSync } = require('fs');

const INPUT = 5;
const OUTPUT = 6;
const CASES_BETWEEN_SWEEPS = 64;

let cases = 0;

/** Node can neither seek nor dup, but an open takes the lowest number that is free. */
function reopen(descriptor, original, mode) {
  closeIf(descriptor, () => true);
  openSync(`/dev/fd/${original}`, mode);
}

function closeIf(descriptor, test) {
  try {
    if (test()) closeSync(descriptor);
  } catch (error) {
    if (error.code !== 'EBADF') throw error;
  }
}

/** Node's own descriptors are pipes and the like, so any file is one that a case left open. */
function sweep() {
  for (const descriptor of readdirSync('/dev/fd').map(Number)) {
    if (descriptor > OUTPUT) closeIf(descriptor, () => fstatSync(descriptor).isFile());
  }
}

function resetDescriptors() {
  reopen(0, INPUT, 'r');
  reopen(1, OUTPUT, 'r+');
  if (++cases % CASES_BETWEEN_SWEEPS === 0) sweep();
}

function outputBytes() {
  return fstatSync(OUTPUT).size;
}

module.exports = { outputBytes, resetDescriptors };
