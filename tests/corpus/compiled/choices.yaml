format: 1
title: Choices
games:
- name: wager
  dice:
  - {name: swing, faces: [1, 2, 3, 4]}
  - {name: sky, faces: [fair, fair, foul], per_round: true}
  - {name: forecast, faces: [fair, foul]}
  counters:
  - {name: tokens, start: 1, per_round: true}
  - {name: nerve, start: 1, per_hole: true}
  - {name: left, start: {op: '/', of: [yards, 100]}, per_hole: true}
  - {name: carry, start: 0}
  hazards: [water]
  pick_up: {op: '+', of: [par, 3]}
  clubs: [wood, iron]
  blocks:
  - trigger: from
    places: [fairway, green]
    when:
      test: and
      of:
      - {test: is, left: club, right: wood}
      - {test: '<=', left: left, right: 1}
    lines: [{actions: [{do: forbidden}]}]
  - trigger: from
    places: [green]
    lines:
    - {actions: [{do: throw, dice: [swing, forecast]}]}
    - when: {test: is, left: swing, right: 1}
      may: true
      label: Again
      actions: [{do: spend, counters: [tokens, nerve]}, {do: retake}]
    - when: {test: is not, left: forecast, right: sky}
      actions: [{do: hole out, strokes: 2}]
    - actions:
      - do: hole out
        strokes: {op: '+', of: [1, {op: '/', of: [1, swing]}]}
  - trigger: from
    places: [any]
    lines:
    - may: true
      label: Second swing
      actions:
      - {do: spend, counters: [tokens]}
      - {do: rethrow, dice: [swing]}
    - when:
        test: and
        of:
        - {test: is, left: club, right: wood}
        - {test: is, left: swing, right: 1}
        - {test: has hazard, name: water}
      actions: [{do: reach, lie: fairway, strokes: 2, via: [water]}]
    - when: {test: is, left: club, right: wood}
      actions: [{do: count as, die: carry, value: swing}]
    - otherwise: true
      actions:
      - do: count as
        die: carry
        value: {op: '+', of: [1, {op: '/', of: [swing, 4]}]}
    - when:
        test: and
        of:
        - {test: is, left: sky, right: foul}
        - {test: is, left: swing, right: 2}
      actions: [{do: add, strokes: 1}]
    - actions:
      - do: count as
        die: left
        value: {op: max, of: [0, {op: '-', of: [left, carry]}]}
    - when: {test: is, left: left, right: 0}
      actions: [{do: reach, lie: green, strokes: 1}]
    - {actions: [{do: reach, lie: fairway, strokes: 1}]}
  - trigger: after
    places: [hole]
    lines:
    - when: {test: '<', left: score, right: par}
      actions:
      - do: count as
        die: tokens
        value: {op: min, of: [2, {op: '+', of: [tokens, 1]}]}
house_rules:
- name: steady
  blocks:
  - trigger: from
    places: [green]
    when: {test: is, left: club, right: iron}
    lines:
    - may: true
      actions: [{do: spend, counters: [nerve]}, {do: hole out, strokes: 2}]
- name: bold
  dice: [{name: swing, faces: [1, 1, 4, 4], replace: true}]
tees: [white, red]
hazards: [{name: water, holes: [1]}]
golfers: [steady, bold]
holes:
- {number: 1, par: [4], yards: [340, 260]}
- {number: 2, par: [3], yards: [150]}
