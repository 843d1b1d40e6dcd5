# expect: WA
"""Takes a jump only if its end is unvisited, and otherwise leaves the token on its start."""

from collections import deque

link = [0] * 101
for _ in range(sum(map(int, input().split()))):
    start, end = map(int, input().split())
    link[start] = end

depth = {1: 0}
queue = deque([1])
while 100 not in depth:
    cell = queue.popleft()
    for target in range(cell + 1, min(cell + 7, 101)):
        if link[target] and link[target] not in depth:
            target = link[target]
        if target not in depth:
            depth[target] = depth[cell] + 1
            queue.append(target)
print(depth[100])
