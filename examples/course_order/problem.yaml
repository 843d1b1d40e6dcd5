# There are n courses (1 ≤ n ≤ 1,000) and m rules (0 ≤ m ≤ 5,000). The input is `n m`, and then a
# line `a b` for each rule: course a must come before course b, and a ≠ b. Rules may repeat.
# Print any order of all the courses that obeys the rules, or -1 if there is none.
format: 1
name: Course order
time_limit: 1
memory_limit: 256

references:
  - solutions/kahn.py
  - solutions/depth_first.py
generators:
  - course_plans:FAMILIES
validator: course_rules:validate
checker: checker.py
