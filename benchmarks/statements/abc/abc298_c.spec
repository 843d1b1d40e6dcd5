N
Q
repeat Q:
  one of:
    1 card box
    2 box
    3 card

1 <= N, Q <= 2*10^5
1 <= card <= 2*10^5
1 <= box <= N
# Left out: no answer is empty, and the answers' total length is limited.
