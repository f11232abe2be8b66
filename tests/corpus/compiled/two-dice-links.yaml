format: 1
title: Two Dice Links
games:
- name: two-dice
  description: Two-dice chart golf
  dice:
  - {name: a, faces: [1, 2, 3, 4, 5, 6]}
  - {name: b, faces: [1, 2, 3, 4, 5, 6]}
  hazards: [water, bunker]
  greens: [tiered]
  pars: [3, 4, 5]
  pick_up: 10
  blocks:
  - trigger: from
    places: [tee]
    lines:
    - when:
        test: and
        of:
        - {test: is, left: {op: '+', of: [a, b]}, right: 2}
        - {test: has hazard, name: water}
      actions: [{do: reach, lie: tee, strokes: 2}]
    - when:
        test: and
        of:
        - {test: is, left: par, right: 3}
        - {test: is, left: {op: '+', of: [a, b]}, right: 12}
        - {test: is not, left: hole, right: 1}
      actions: [{do: hole out, strokes: 1}]
    - when:
        test: and
        of:
        - {test: is, left: par, right: 3}
        - {test: '>=', left: {op: '+', of: [a, b]}, right: 6}
      actions: [{do: reach, lie: green, strokes: 1}]
    - when:
        test: and
        of:
        - test: in
          left: {op: '+', of: [a, b]}
          values: [{low: 3, high: 4}]
        - {test: has hazard, name: bunker}
      actions:
      - do: reach
        lie: bunker
        strokes: {op: '-', of: [par, 2]}
    - when: {test: is, left: a, right: b}
      actions:
      - do: reach
        lie: fairway
        strokes: {op: max, of: [1, {op: '-', of: [par, 4]}]}
    - when: {test: '>=', left: {op: '+', of: [a, b]}, right: 7}
      actions:
      - do: reach
        lie: fairway
        strokes: {op: max, of: [1, {op: '-', of: [par, 3]}]}
    - otherwise: true
      actions:
      - do: reach
        lie: rough
        strokes: {op: max, of: [1, {op: '-', of: [par, 3]}]}
  - trigger: from
    places: [fairway, rough]
    lines:
    - when:
        test: and
        of:
        - {test: is, left: lie, right: rough}
        - {test: is, left: {op: min, of: [a, b]}, right: 1}
      actions: [{do: reach, lie: rough, strokes: 1}]
    - when: {test: is, left: {op: '+', of: [a, b]}, right: 3}
      actions: [{do: reach, lie: green, strokes: 3, via: [water]}]
    - when:
        test: and
        of:
        - {test: is, left: {op: '+', of: [a, b]}, right: 4}
        - {test: has hazard, name: bunker}
      actions: [{do: reach, lie: bunker, strokes: 1}]
    - otherwise: true
      actions: [{do: reach, lie: green, strokes: 1}]
  - trigger: from
    places: [bunker]
    lines:
    - when: {test: '<=', left: a, right: 2}
      actions: [{do: reach, lie: bunker, strokes: 1}]
    - when: {test: is, left: {op: '+', of: [a, b]}, right: 12}
      actions: [{do: hole out, strokes: 1}]
    - otherwise: true
      actions: [{do: reach, lie: green, strokes: 1}]
  - trigger: from
    places: [green]
    lines:
    - when:
        test: and
        of:
        - {test: has green, name: tiered}
        - test: '>='
          left: {op: abs, of: [{op: '-', of: [a, b]}]}
          right: 4
      actions: [{do: add, strokes: 1}]
    - when: {test: '>=', left: {op: '+', of: [a, b]}, right: 9}
      actions: [{do: hole out, strokes: 1}]
    - when: {test: '>=', left: {op: '+', of: [a, b]}, right: 4}
      actions: [{do: hole out, strokes: 2}]
    - {otherwise: true, actions: [{do: hole out, strokes: 3}]}
holes:
- {number: 1, par: [3], metres: [141], hazards: [water]}
- {number: 2, par: [4], metres: [350], green: tiered, hazards: [bunker]}
- {number: 3, par: [5], metres: [472], hazards: [water, bunker]}
- {number: 4, par: [3], metres: [170], hazards: [bunker]}
