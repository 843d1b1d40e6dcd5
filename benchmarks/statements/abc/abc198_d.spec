a
b
c

a matches [a-z]{1,10}
b matches [a-z]{1,10}
c matches [a-z]{1,10}
