# expect: WA
"""Numbers the snakes from 1 in room for 15, so the search never looks at the fifteenth."""

ladder_count, snake_count = map(int, input().split())
ladders = [input().split() for _ in range(ladder_count)]
snakes = [["0", "0"]] + [input().split() for _ in range(snake_count)]
ends = {int(start): int(end) for start, end in ladders + snakes[:15]}

layers = [{1}]
while 100 not in layers[-1]:
    landings = (cell + roll for cell in layers[-1] for roll in range(1, 7))
    layers.append({ends.get(landing, landing) for landing in landings})
print(len(layers) - 1)
