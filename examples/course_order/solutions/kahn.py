"""Takes any course that waits for no other."""

count, rule_count = map(int, input().split())
unlocks: list[list[int]] = [[] for _ in range(count + 1)]
waiting_for = [0] * (count + 1)
for _ in range(rule_count):
    first, second = map(int, input().split())
    unlocks[first].append(second)
    waiting_for[second] += 1

order = [course for course in range(1, count + 1) if not waiting_for[course]]
for course in order:
    for later in unlocks[course]:
        waiting_for[later] -= 1
        if not waiting_for[later]:
            order.append(later)
print(*(order if len(order) == count else [-1]))
