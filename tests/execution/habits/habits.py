import sys


def depth(n):
    return depth(n - 1) + 1 if n else 0


habit = input()
if habit == "recurse":
    sys.setrecursionlimit(2 * 10**6)
    print(depth(10**6))
elif habit == "hog":
    blocks = [b"x" * (1 << 20) + bytes([n % 256]) for n in range(600)]
elif habit == "flood":
    for _ in range(200):
        sys.stdout.write("x" * (1 << 20))
elif habit == "crash":
    raise ValueError("gave up")
else:
    print(habit)
