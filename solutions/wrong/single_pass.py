# expect: WA
"""One pass from left to right that ignores snakes, and takes cell 7 to be two rolls away."""

ladder_count, _ = map(int, input().split())
foot_of = {}
for _ in range(ladder_count):
    foot, top = map(int, input().split())
    foot_of[top] = foot

rolls = [0, 0]
for cell in range(2, 101):
    walked = 1 if cell <= 6 else 1 + min(rolls[max(2, cell - 6) : cell])
    rolls.append(min(walked, rolls[foot_of[cell]]) if cell in foot_of else walked)
print(rolls[100])
