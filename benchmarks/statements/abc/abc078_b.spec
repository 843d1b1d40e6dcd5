X Y Z

1 <= X, Y, Z <= 10^5
Y + 2*Z <= X
