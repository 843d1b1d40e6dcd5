s

s matches [CP]{3,500}
