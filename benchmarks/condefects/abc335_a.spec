s

s matches [a-z0-9]{0,96}2023
