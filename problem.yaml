format: 1
name: Baekjoon 16928 (snakes and ladders)
time_limit: 1
memory_limit: 512
compare: tokens

references:
  - solutions/naive_bfs.py
  - solutions/step_bfs.py
  - solutions/relaxation.py
generators:
  - generators.families:FAMILIES
validator: snakes_and_ladders.validator:validate
oracle: snakes_and_ladders.oracle:answer

shrinker: snakes_and_ladders.shrinking:simpler
mutator: generators.mutation:mutate
mistakes: snakes_and_ladders.mistakes:MISTAKES
explainer: snakes_and_ladders.explanation:explain
drawing: snakes_and_ladders.drawing:draw
picture: snakes_and_ladders.picture:svg
size: snakes_and_ladders.size:in_jumps
