a
b
c

a matches [a-z]{1,100}
b matches [a-z]{1,100}
c matches [a-z]{1,100}
