"""T is in the centre, and the numbers make a path through all other cells."""

import sys
from pathlib import Path

n = int(Path(sys.argv[1]).read_text())
cells = Path(sys.argv[2]).read_text().split()
parts = [str(part) for part in range(1, n * n)]
if sorted(cells) != sorted([*parts, "T"]) or cells[n * n // 2] != "T":
    sys.exit("expected each part once, and T in the centre")
place = {cell: divmod(i, n) for i, cell in enumerate(cells)}
for part in range(2, n * n):
    row, column = place[str(part)]
    last_row, last_column = place[str(part - 1)]
    if abs(row - last_row) + abs(column - last_column) != 1:
        sys.exit(f"part {part} is not next to part {part - 1}")
