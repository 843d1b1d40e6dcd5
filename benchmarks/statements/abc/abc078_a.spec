X Y

X matches [A-F]
Y matches [A-F]
