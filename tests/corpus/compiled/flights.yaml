format: 1
title: Flights
games:
- name: gusts
  dice:
  - {name: d, faces: [1, 2]}
  - {name: branch, faces: [1, 2]}
  - {name: pull, faces: [0, 0, 1]}
  - {name: kick, faces: [north, west], per_hole: true}
  - {name: wind, faces: [south, east], per_round: true}
  counters: [{name: lofts, start: 1, per_round: true}]
  pick_up: 6
  terrains:
  - {name: grass, character: '.'}
  - {name: water, character: '~'}
  - {name: trees, character: T}
  - {name: rock, character: R}
  directions: 4
  cup_catches: 1
  blocks:
  - trigger: from
    places: [any]
    lines:
    - {may: true, label: Putt, actions: [{do: move, distances: [1]}]}
    - {actions: [{do: aim}]}
    - when: {test: is, left: lie, right: tee}
      actions: [{do: drift, squares: pull, die: wind}]
    - otherwise: true
      actions:
      - do: drift
        squares: {op: '*', of: [-1, pull]}
        turning: 1
    - {actions: [{do: move, distances: [{op: '+', of: [d, 1]}]}]}
  - trigger: over
    places: [trees]
    lines:
    - {actions: [{do: rethrow, dice: [branch]}]}
    - when: {test: is, left: branch, right: 1}
      may: true
      actions: [{do: spend, counters: [lofts]}, {do: retake}]
    - when: {test: is, left: branch, right: 1}
      actions: [{do: drop back}]
  - trigger: onto
    places: [trees]
    lines: [{actions: [{do: slide, turning: 2}]}]
  - trigger: onto
    places: [rock]
    lines: [{actions: [{do: slide, die: kick}]}]
  - trigger: onto
    places: [water]
    lines: [{actions: [{do: add, strokes: 1}, {do: drop back}]}]
  - trigger: onto
    places: [outside]
    lines: [{actions: [{do: add, strokes: 1}, {do: replay}]}]
tees: [back, front]
boards:
- rows:
  - 'A.T'
  - '.R1'
  tees: [{name: '1', character: '1'}]
  greens: [{name: a, character: A}]
- rows:
  - '1.T.R'
  - '.2~gA'
  tees:
  - {name: hole 1 tee 1, character: '1'}
  - {name: hole 1 tee 2, character: '2'}
  greens: [{name: hole 1, character: A}]
holes:
- {number: 1, tee: [hole 1 tee 1, hole 1 tee 2], green: hole 1}
- {number: 2, tee: ['1'], green: a}
