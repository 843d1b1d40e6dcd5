S

S matches [a-z]{1,1000}
