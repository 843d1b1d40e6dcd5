# `ojstress corpus regen` makes the files beside this one.
format: 1
cases:
  - name: sample-1
    why: The statement's first sample.
    input: |
      3 7
      32 62
      42 68
      12 98
      95 13
      97 25
      93 37
      79 27
      75 19
      49 47
      67 17
    answer: |
      3
  - name: sample-2
    why: The statement's second sample.
    input: |
      4 9
      8 52
      6 80
      26 42
      2 72
      51 19
      39 11
      37 29
      81 3
      59 5
      79 23
      53 7
      43 33
      77 21
    answer: |
      5
  - name: shortest-answer
    why: The longest ladder, and the least answer.
    input: |
      1 1
      2 99
      4 3
    answer: |
      2
  - name: snake-helps
    why: Takes 7 rolls without the snake.
    input: |
      2 1
      2 60
      35 98
      65 30
    answer: |
      4
  - name: ladder-on-the-way
    why: Takes 3 rolls if ladders may be declined.
    input: |
      2 1
      7 20
      13 99
      3 2
    answer: |
      4
  - name: ladder-and-snakes-on-the-way
    why: Takes 8 rolls if ladders may be declined.
    input: |
      2 2
      31 52
      43 97
      40 18
      46 42
    answer: |
      9
  - name: snake-on-the-way
    why: Takes 10 rolls if snakes may be declined.
    input: |
      1 1
      5 46
      88 43
    answer: |
      11
  - name: snake-to-a-visited-cell
    why: Takes 16 rolls if a jump to a visited cell is not taken.
    input: |
      1 1
      43 46
      13 11
    answer: |
      17
  - name: six-onto-a-ladder
    why: The first roll must be a six, and so must the last.
    input: |
      1 1
      7 94
      3 2
    answer: |
      2
  - name: snake-saves-twelve
    why: Takes 16 rolls without the snake.
    input: |
      7 1
      7 15
      8 17
      9 16
      10 19
      11 18
      12 21
      14 94
      20 13
    answer: |
      4
  - name: snake-from-8
    why: Takes 4 rolls without the head on cell 8, which seldom decides a generated board.
    input: |
      2 5
      13 15
      14 99
      8 3
      9 4
      10 5
      11 6
      12 7
    answer: |
      17
  - name: uniform
    why: An ordinary board.
    family: uniform
    seed: 1
  - name: smallest
    why: One ladder and one snake.
    family: smallest
    seed: 1
  - name: largest
    why: Fifteen of each kind.
    family: largest
    seed: 1
  - name: short-jumps
    why: Many jumps, none of them long.
    family: short_jumps
    seed: 5
  - name: crowded-start
    why: A tangle on the first cells.
    family: crowded_start
    seed: 2
  - name: crowded-middle
    why: A tangle in which one cell decides the answer.
    family: crowded_middle
    seed: 17
  - name: crowded-finish
    why: A tangle on the last cells, with a head on 99.
    family: crowded_finish
    seed: 277
  - name: six-ladders
    why: The best route needs 6 ladders.
    family: ladder_chain
    seed: 10
  - name: thirteen-ladders
    why: The best route needs 13 ladders.
    family: ladder_chain
    seed: 2
  - name: ladder-every-roll
    why: Each die value must land on a ladder.
    family: ladder_hops
    seed: 70
  - name: ladder-of-one
    why: A ladder of one cell saves a roll.
    family: decisive_ladder
    seed: 67
  - name: ladder-from-2
    why: A needed ladder starts on cell 2.
    family: edge_ladder
    seed: 3
  - name: ladder-to-99
    why: A needed ladder ends on cell 99.
    family: edge_ladder
    seed: 1
  - name: one-snake-needed
    why: The best route needs a snake, among noise.
    family: snake_beneficial
    seed: 16
  - name: three-snakes-needed
    why: The best route needs 3 snakes, with no wall.
    family: snake_beneficial
    seed: 6
  - name: long-snake-needed
    why: The best route goes back over 70 cells.
    family: snake_staircase
    seed: 3
  - name: six-snakes-needed
    why: The best route needs 6 snakes.
    family: snake_staircase
    seed: 35
  - name: ten-snakes-needed
    why: The best route needs 10 snakes.
    family: snake_staircase
    seed: 104
  - name: answer-21
    why: More rolls than a table of 20 holds.
    family: long_detour
    seed: 1529
  - name: answer-25
    why: The longest answer that we can build.
    family: long_detour
    seed: 500
  - name: snake-of-one
    why: A snake of one cell costs a roll.
    family: blocking_snake
    seed: 139
  - name: snake-98-to-2
    why: The longest snake that can cost a roll.
    family: blocking_snake
    seed: 153
  - name: gate-1
    why: Only a 1 gets past five heads.
    family: narrow_gate
    seed: 1
  - name: gate-2
    why: Only a 2 gets past five heads.
    family: narrow_gate
    seed: 4
  - name: gate-3
    why: Only a 3 gets past five heads.
    family: narrow_gate
    seed: 12
  - name: gate-4
    why: Only a 4 gets past five heads.
    family: narrow_gate
    seed: 27
  - name: gate-5
    why: Only a 5 gets past five heads.
    family: narrow_gate
    seed: 6
  - name: gate-6
    why: Only a 6 gets past five heads.
    family: narrow_gate
    seed: 1
  - name: snake-wall
    why: Six heads, and a ladder that strands the token before them.
    family: snake_wall
    seed: 3
  - name: ladder-wall
    why: Six feet hide a better ladder.
    family: ladder_wall
    seed: 1
  - name: mixed-wall
    why: Heads and feet hide a better ladder.
    family: mixed_wall
    seed: 1
  - name: tempting-ladder
    why: The nearest ladder loses.
    family: tempting_ladder
    seed: 1
  - name: more-jumps-win
    why: Counting jumps as moves picks the slower route.
    family: more_jumps_win
    seed: 2
  - name: more-jumps-win-again
    why: The same race, among noise.
    family: more_jumps_win
    seed: 2
  - name: fewer-jumps-win
    why: One ladder beats several.
    family: fewer_jumps_win
    seed: 1
  - name: ladder-in-the-way
    why: Declining a ladder would save a roll.
    family: ladder_in_the_way
    seed: 1
  - name: row-in-the-way
    why: A head on cell 3 costs a roll.
    family: row_in_the_way
    seed: 57
  - name: ladder-fan
    why: Fifteen ladders widen the search, and the walker wins.
    family: ladder_fan
    seed: 20
  - name: first-of-15-ladders
    why: The first pair decides.
    family: first_pair_decides
    seed: 2
  - name: first-of-15-snakes
    why: The first snake decides.
    family: first_pair_decides
    seed: 9
  - name: last-of-15-ladders
    why: The last ladder decides, and there are more ladders than snakes.
    family: last_pair_decides
    seed: 1
  - name: last-of-15-snakes
    why: The last snake decides, and there are more snakes than ladders.
    family: last_pair_decides
    seed: 8
  - name: last-of-30-pairs
    why: The last line of the largest input decides.
    family: last_pair_decides
    seed: 9
  - name: wide-frontier-early
    why: Over 64 cells wait in the queue, and a ring that is too small overwrites the needed one.
    family: wide_frontier
    seed: 2
  - name: wide-frontier-late
    why: Over 64 cells wait in the queue, and a capped queue drops the needed one.
    family: wide_frontier
    seed: 38
  - name: queue-snake-knot
    why: Five short snakes multiply a queue that admits any jump's end.
    family: queue_snake_knots
    seed: 10
  - name: queue-round-trip
    why: A knot of ladders and snakes, which multiplies even if it is entered only every other roll.
    family: queue_round_trip
    seed: 47
  - name: queue-mesh
    why: Thirty short jumps do so too, at every stage of the walk.
    family: queue_mesh
    seed: 395
  - name: queue-hurdles
    why: Heads multiply the best routes, and a queue that admits ties.
    family: queue_hurdles
    seed: 19290
  - name: queue-tied-routes
    why: Short ladders do the same.
    family: queue_tied_routes
    seed: 45
