# expect: WA
"""Treats a jump as a free move, but sends it to the back of the queue, behind dearer ones."""

from collections import deque

jumps = {}
for _ in range(sum(map(int, input().split()))):
    start, end = input().split()
    jumps[int(start)] = int(end)

cost = {1: 0}
waiting = deque([1])
while waiting:
    cell = waiting.popleft()
    moves = [(jumps[cell], 0)] if cell in jumps else [(cell + roll, 1) for roll in range(1, 7)]
    for target, price in moves:
        if target <= 100 and target not in cost:
            cost[target] = cost[cell] + price
            waiting.append(target)
print(cost[100])
