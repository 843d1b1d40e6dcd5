# Programs that are right but too slow. `edit` changes the file before it is tested. The fast twin,
# which is also the reference, is that file with the change in `mend`, or else the example `twin`'s.
unordered_map:
  program: equal_pairs.cpp
  spec: &values "n; a[n]; 1 <= n <= 2*10^5; 1 <= a <= 10^9"
  mend: ["std::unordered_map<", "std::map<"]
dict:
  program: equal_pairs.py
  spec: *values
  mend: ["map(int, input().split())", "input().split()"]
set:
  program: repeats.py
  spec: *values
  mend: ["map(int, input().split())", "input().split()"]
quicksort-first:
  program: quicksort.cpp
  spec: *values
  mend: ["pivot = a[low]", "pivot = a[low + std::rand() % (high - low + 1)]"]
quicksort-middle:
  program: quicksort.cpp
  spec: *values
  edit: ["pivot = a[low]", "pivot = a[(low + high) / 2]"]
  twin: quicksort-first
quicksort-median:
  program: quicksort.cpp
  spec: *values
  edit:
    - "pivot = a[low]"
    - "x = a[low], y = a[(low + high) / 2], z = a[high],
       pivot = std::max(std::min(x, y), std::min(std::max(x, y), z))"
  twin: quicksort-first
dijkstra:
  program: shortest_paths.cpp
  spec: &graph |
    n m
    repeat m: u v w
    2 <= n <= 10^5
    n - 1 <= m <= 2*10^5
    1 <= w <= 10^9
    u != v
    connected(n, u, v)
  mend: ["queue.pop();", "queue.pop(); if (known > distance[u]) continue;"]
spfa:
  program: spfa.cpp
  spec: *graph
  twin: dijkstra
most-tests:
  program: count_primes.cpp
  spec: |
    t
    repeat t:
      n
      a[n]
    1 <= t <= 10^5
    1 <= n <= 2*10^5
    1 <= a <= 10^5
    sum(n) <= 2*10^5
  mend: ["const std::vector<bool> prime =", "static const std::vector<bool> prime ="]
cleared-table:
  program: commonest.c
  spec: |
    t
    repeat t:
      n
      a[n]
    1 <= t <= 10^5
    1 <= n <= 2*10^5
    1 <= a <= 10^6
    sum(n) <= 2*10^5
  mend: ["memset(count, 0, sizeof count);", "while (n) count[a[--n]] = 0;"]
widest-queries:
  program: range_sums.c
  spec: |
    n q
    a[n]
    repeat q: l r
    1 <= n, q <= 2*10^5
    -10^9 <= a <= 10^9
    1 <= l <= r <= n
  mend: ["for (int i = l; i <= r; i++) sum += a[i];", "sum = before[r + 1] - before[l];"]
union-find:
  program: union_find.c
  spec: |
    n q
    repeat q:
      one of:
        1 u v
        2 u v
    1 <= n, q <= 2*10^5
    1 <= u, v <= n
  mend: ["? find(parent[item])", "? parent[item] = find(parent[item])"]
quadratic-scan:
  program: next_greater.py
  spec: *values
  mend: ["j += 1", "j = greater[j]"]
