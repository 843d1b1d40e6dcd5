S

S matches [A-Za-z]{1,100}
