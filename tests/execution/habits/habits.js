const habit = require("fs").readFileSync("/dev/stdin", "utf8").trim();
const depth = (n) => (n ? depth(n - 1) + 1 : 0);
if (habit === "recurse") {
  console.log(depth(500000) * 2); // The judge's 64 MB of stack hold no million frames.
} else if (habit === "hog") {
  new Uint8Array(600 << 20).fill(1);
} else if (habit === "flood") {
  for (let i = 0; i < 200; i++) process.stdout.write(Buffer.alloc(1 << 20));
} else if (habit === "crash") {
  throw new Error("gave up");
} else {
  console.log(habit);
}
