import random
import sys

random.seed(int(sys.argv[1]))
print(int(random.random() * 1000))
