#!/usr/bin/env node
// Reads two numbers and prints their sum, or fails to, in the way that its argument names.
const fs = require('fs');
const readline = require('node:readline');

const sum = (text) => String(text).trim().split(/\s+/).map(Number).reduce((a, b) => a + b);
const solve = () => console.log(sum(fs.readFileSync(0)));
const lines = () => readline.createInterface({ input: process.stdin, output: process.stdout });
const crash = () => null.property;

const habits = {
  'platform test'() {
    console.log(sum(fs.readFileSync(process.platform === 'linux' ? '/dev/stdin' : 'input.txt')));
  },
  'descriptor 0': () => fs.writeSync(1, `${sum(fs.readFileSync(process.stdin.fd, 'utf8'))}\n`),
  'readSync'() {
    const bytes = [];
    const one = Buffer.alloc(1);
    while (fs.readSync(0, one, 0, 1)) bytes.push(one[0]);
    if (one instanceof Uint8Array && fs.readdirSync('.') instanceof Array) {
      console.log(sum(Buffer.from(bytes)));
    }
  },
  'readline events'() {
    const seen = [];
    lines().on('line', (line) => seen.push(line)).on('close', () => {
      console.log(sum(seen.join(' ')));
      process.exit();
    });
  },
  'readline closed early'() {
    const reader = lines();
    reader.question('', (line) => {
      console.log(sum(line));
      reader.close();
    });
  },
  async 'for await'() {
    for await (const line of lines()) {
      console.log(sum(line));
      process.exit(0);
    }
  },
  'stdin events'() {
    let text = '';
    process.stdin.setEncoding('utf8').on('data', (chunk) => (text += chunk));
    process.stdin.on('end', () => process.stdout.write(`${sum(text)}\n`));
  },
  'async read': () => fs.readFile('/dev/stdin', (_, data) => console.log(sum(data))),
  'closed streams'() {
    solve();
    fs.closeSync(0);
    fs.closeSync(1);
  },
  'main guard': () => require.main === module && require('process') === process && solve(),
  'timers and promises': () => setTimeout(() => Promise.resolve().then(() => setImmediate(solve)), 2),
  'exit listener': () => process.on('exit', solve),
  'caught exit'() {
    setInterval(() => console.log('tick'), 1);
    try {
      solve();
      process.exit(0);
    } catch {
      setInterval(() => console.log('caught'), 1);
    }
  },
  'unreferenced timer'() {
    setTimeout(() => console.log('late'), 100).unref();
    solve();
  },
  'handled crash'() {
    process.on('uncaughtException', solve);
    setImmediate(crash);
  },
  'leaves a file'() {
    fs.writeFileSync('output.txt', '', { flag: 'wx' });
    solve();
  },
  'deep recursion'() {
    const descend = (depth) => (depth ? descend(depth - 1) + 0 : 0);
    if (descend(200000) === 0) solve();
  },
  'greatest depth'() {
    let reached = 0;
    const descend = () => descend(reached++) + 0;
    try {
      descend();
    } catch {
      console.log(reached);
    }
  },
  'debugging'() {
    console.error('debugging');
    solve();
  },

  'formatting': () => console.log('%d%%', 5, [1, [2]], new Map([[1n, -0]]), { 합: null }),
  'exit code'() {
    solve();
    process.exit(256 + 3);
  },
  'exitCode'() {
    process.exitCode = 4;
    solve();
  },
  'crash after the answer': () => [solve(), crash()],
  'crash in a callback': () => lines().on('line', (line) => [console.log(sum(line)), crash()]),
  'crash in a promise': () => [solve(), Promise.resolve().then(crash)],
  'crash before a timer': () => [setTimeout(solve, 0), crash()],
  'does not wait for input'() {
    const seen = [];
    lines().on('line', (line) => seen.push(line));
    setTimeout(() => console.log(seen.length), 0);
  },
  'input.txt': () => fs.readFileSync('input.txt'),

  'pollutes'() {
    const found = [typeof leaked, [].last, {}.extra, Math.max(1, 2), fs.extra, process.extra];
    console.log(...found, process.env.EXTRA, typeof Map, RegExp.$1, process.listenerCount('exit'));
    leaked = Object.prototype.extra = fs.extra = process.extra = process.env.EXTRA = 1;
    Array.prototype.last = Math.max = console.log = setTimeout = () => 0;
    delete globalThis.Map;
    /(left)/.test('left');
    process.on('exit', () => {});
  },
  'leaves a descriptor': () => console.log(fs.openSync('/dev/stdin')),
  'random': () => console.log(Math.random()),
  'echo': () => process.stdin.pipe(process.stdout),
  'work'() {
    state = 0;
    for (left = sum(fs.readFileSync(0)); left > 0; left--) state = (Math.imul(state, 31) + 1) | 0;
    console.log(state);
  },
  'spin'() {
    Promise.resolve().then(habits.spin);
  },
  'sleep': () => setTimeout(solve, 60000),
  'flood'() {
    for (;;) console.log('flood'.repeat(1000));
  },
  'hog': () => console.log(new Uint8Array(300 << 20).fill(1).length),
  'hoards'() {
    // No reset looks inside a method, so this stands in for garbage that is not collected in time.
    ([].push.hoard ??= []).push(new Uint8Array(30 << 20).fill(1));
    solve();
  },

  'subprocess'() {
    try {
      require('child_process');
    } catch {}
  },
  'chdir': () => process.chdir('/'),
  'beforeExit': () => process.on('beforeExit', () => {}),
  'channel': () => new MessageChannel(),
  'freezes': () => Object.freeze(Array.prototype),
};

(habits[process.argv[2]] ?? (() => process.stdout.write(fs.readFileSync(process.argv[2]))))();
