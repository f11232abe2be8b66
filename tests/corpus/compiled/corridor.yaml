format: 1
title: Corridor
games:
- name: living-room-golf
  description: 'Living Room Golf: two dice on a grid'
  built_in: true
  dice:
  - {name: a, faces: [1, 2, 3, 4, 5, 6]}
  - {name: b, faces: [1, 2, 3, 4, 5, 6]}
  - {name: trap, faces: [1, 2, 3, 4, 5, 6]}
  terrains:
  - {name: fairway, character: '.'}
  - {name: rough, character: ','}
  - {name: sand, character: s}
  - {name: water, character: '~'}
  - {name: trees, character: T}
  clubs: [driver, putter]
  choose_club_once: true
  blocks:
  - trigger: from
    places: [sand]
    lines:
    - when: {test: in, left: trap, values: [{low: 2, high: 4}]}
      actions: [{do: add, strokes: 1}]
    - when: {test: in, left: trap, values: [{low: 5, high: 6}]}
      actions: [{do: add, strokes: 2}]
  - trigger: from
    places: [any]
    lines:
    - when: {test: is, left: club, right: putter}
      actions: [{do: move, distances: [1]}]
    - otherwise: true
      actions:
      - do: move
        distances:
        - {op: '+', of: [a, b]}
        - a
        - b
        - {op: abs, of: [{op: '-', of: [a, b]}]}
  - trigger: onto
    places: [water]
    lines: [{actions: [{do: add, strokes: 2}, {do: drop back}]}]
  - trigger: onto
    places: [trees, other-green, ball]
    lines: [{actions: [{do: forbidden}]}]
  - trigger: over
    places: [trees, ball]
    lines: [{actions: [{do: forbidden}]}]
boards:
- title: 'Only a 1 moves the ball: 36/19 strokes'
  rows:
  - '1A'
  tees: [{name: one, character: '1'}]
  greens: [{name: one, character: A}]
- title: A carry over water, with sand behind the green
  rows:
  - '2.~~~ggBs~'
  tees: [{name: two, character: '2'}]
  greens: [{name: two, character: B}]
holes:
- {number: 1, par: [2], tee: [one], green: one}
- {number: 2, par: [3], tee: [two], green: two}
