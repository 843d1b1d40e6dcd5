# What each judge adds to the commands of languages.yaml. A new judge needs only an entry here.
#
#   hosts            of its problems' URLs; subdomains count
#   python_language  what it runs a .py file with
#   stack_mb         where the stack is not simply bounded by the memory limit
#   java_class       the class, in no package, that it insists on starting
#   languages        for each language:
#     standards        C and C++ are built as the first of these that the compiler knows
#     optional_flags   for C and C++; each is left out if the compiler does not take it
#     build_flags, run_flags, allowance

# For an unknown judge. Nearly all define ONLINE_JUDGE, and programs rely on that.
none:
  title: no judge
  languages: &usual
    c: &c {standards: [gnu11], build_flags: [-DONLINE_JUDGE]}
    cpp: &cpp {standards: [gnu++23, gnu++20, gnu++17], build_flags: [-DONLINE_JUDGE]}
    java: &jvm {run_flags: [-Xss512m, -DONLINE_JUDGE=true]}
    kotlin: *jvm

baekjoon:
  title: Baekjoon
  hosts: [acmicpc.net, boj.kr]
  java_class: Main
  languages:
    c: {<<: *c, build_flags: [-DONLINE_JUDGE, -DBOJ]}
    cpp: {<<: *cpp, build_flags: [-DONLINE_JUDGE, -DBOJ]}
    python: &baekjoon-python
      allowance: {time_factor: 3, extra_seconds: 2, memory_factor: 2, extra_mb: 32}
    python2: *baekjoon-python
    pypy: {allowance: {time_factor: 3, extra_seconds: 2, memory_factor: 2, extra_mb: 128}}
    java: &baekjoon-jvm
      run_flags: [-Xss512m, -DONLINE_JUDGE=1, -DBOJ=1]
      allowance: {time_factor: 2, extra_seconds: 1, memory_factor: 2, extra_mb: 16}
    kotlin: *baekjoon-jvm
    javascript: {allowance: {time_factor: 3, extra_seconds: 2, memory_factor: 2}}
    rust: {allowance: {extra_mb: 16}}
    go: {allowance: {extra_seconds: 2, extra_mb: 512}}

codeforces:
  title: Codeforces
  hosts: [codeforces.com, codeforces.net, codeforces.ru]
  stack_mb: 256
  languages:
    c: *c
    cpp: {<<: *cpp, standards: [c++20, c++17]}
    java: &codeforces-jvm {run_flags: [-Xss64M, -DONLINE_JUDGE=true]}
    kotlin: *codeforces-jvm

atcoder:
  title: AtCoder
  hosts: [atcoder.jp]
  languages:
    <<: *usual
    c: {<<: *c, build_flags: [-DONLINE_JUDGE, -DATCODER], optional_flags: [-march=native]}
    cpp:
      <<: *cpp
      build_flags: [-DONLINE_JUDGE, -DATCODER]
      optional_flags:
        - -march=native
        - -ftrivial-auto-var-init=zero
        - -fconstexpr-depth=2147483647
        - -fconstexpr-loop-limit=2147483647
        - -fconstexpr-ops-limit=2147483647
    python: &atcoder-python {run_flags: [-X, int_max_str_digits=0]}
    pypy: *atcoder-python

kattis:
  title: Kattis
  hosts: [kattis.com]
  python_language: pypy
  languages:
    c: {<<: *c, build_flags: []}
    cpp: {<<: *cpp, build_flags: []}
    java: &kattis-jvm {run_flags: [-Xss64m]}
    kotlin: *kattis-jvm

luogu:
  title: Luogu
  hosts: [luogu.com.cn, luogu.com, luogu.org]
  languages: *usual
