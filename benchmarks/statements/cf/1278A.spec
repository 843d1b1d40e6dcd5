t
repeat t:
  p
  h

1 <= t <= 100
p matches [a-z]{1,100}
h matches [a-z]{1,100}
