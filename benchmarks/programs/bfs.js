// A right solution, written the way most are.
const lines = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
const jump = Array.from({ length: 101 }, (_, cell) => cell);
for (const line of lines.slice(1)) {
  const [from, to] = line.split(" ").map(Number);
  jump[from] = to;
}

const rolls = Array(101).fill(0);
const cells = [1];
while (cells.length) {
  const cell = cells.shift();
  for (let next = cell + 1; next <= cell + 6 && next <= 100; next++) {
    const end = jump[next];
    if (rolls[end]) continue;
    rolls[end] = rolls[cell] + 1;
    cells.push(end);
  }
}
console.log(rolls[100]);
