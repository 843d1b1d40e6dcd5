S T

S matches [A-Za-z]{1,10}
T matches [A-Za-z]{1,10}
