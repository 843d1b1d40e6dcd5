# Left to pizzaproblems.py: a friend names a topping once, there are at
# most 250 toppings, and some pizza grants two thirds of everyone's wishes.
n
repeat n: w wish[w]

1 <= n <= 10000
1 <= w <= 30
wish matches [+-][a-z]{1,15}
distinct(wish)
