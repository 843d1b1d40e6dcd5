"""A quadratic brute force for examples/specs/queries.spec."""

_, queries = map(int, input().split())
values = list(map(int, input().split()))
for _ in range(queries):
    kind, first, second = map(int, input().split())
    if kind == 1:
        values[first - 1] = second
    else:
        print(sum(values[place] for place in range(first - 1, second)))
