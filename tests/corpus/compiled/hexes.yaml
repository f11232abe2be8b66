format: 1
title: Hexes
games:
- name: comb
  dice: [{name: length, faces: [2, 3]}, {name: line, faces: [-1, 0, 0, 1]}]
  terrains:
  - {name: grass, character: '.'}
  - {name: sand, character: s}
  - {name: water, character: '~'}
  directions: 6
  clubs: [iron, putter]
  blocks:
  - trigger: from
    places: [sand]
    when: {test: is, left: club, right: putter}
    lines: [{actions: [{do: forbidden}]}]
  - trigger: from
    places: [any]
    lines:
    - when: {test: is, left: club, right: putter}
      actions: [{do: move, distances: [1]}]
    - {actions: [{do: aim}]}
    - actions:
      - do: drift
        squares: {op: abs, of: [line]}
        turning: line
    - {actions: [{do: move, distances: [length]}]}
  - trigger: onto
    places: [sand]
    lines: [{actions: [{do: slide, direction: south-west}]}]
  - trigger: onto
    places: [water, outside]
    lines: [{actions: [{do: add, strokes: 1}, {do: drop back}]}]
house_rules:
- name: straight
  dice: [{name: line, faces: [0, 0, 0, 1], replace: true}]
- name: long
  dice: [{name: length, faces: [2, 3, 4], replace: true}]
golfers: [straight, long]
boards:
- rows:
  - '.s..g'
  - '1.~.A'
  - '....g'
  tees: [{name: hole 1, character: '1'}]
  greens: [{name: hole 1, character: A}]
- rows:
  - 'A.s'
  - 'g~.'
  - '..1'
  tees: [{name: hole 2, character: '1'}]
  greens: [{name: hole 2, character: A}]
holes:
- {number: 1, tee: [hole 1], green: hole 1}
- {number: 2, tee: [hole 2], green: hole 2}
