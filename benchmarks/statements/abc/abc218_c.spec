N
repeat N: S
repeat N: T

1 <= N <= 200
S matches [.#]{N}
T matches [.#]{N}
count(S, "#") >= 1
count(T, "#") >= 1
