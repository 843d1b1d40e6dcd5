format: 1
judge: atcoder
include: [.]
python: python
cflags:
  cpp: -DLOCAL -Wshadow
