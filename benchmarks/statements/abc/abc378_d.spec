H W K
repeat H: S

1 <= H, W <= 10
1 <= K <= 11
S matches [.#]{W}
count(S, ".") >= 1
