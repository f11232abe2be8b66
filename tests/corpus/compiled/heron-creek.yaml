format: 1
title: Heron Creek
games:
- name: golf-dice
  description: Indoor Golf with par 3, 4 and 5 holes
  built_in: true
  pars: [3, 4, 5]
  blocks:
  - trigger: from
    places: [tee]
    when: {test: is, left: par, right: 3}
    lines:
    - when:
        test: and
        of:
        - {test: is, left: red, right: yards-150}
        - {test: is, left: white, right: on-green}
        - {test: is, left: blue, right: holed}
        - {test: is, left: yellow, right: holed}
      actions: [{do: hole out, strokes: 1}]
    - when: {test: is, left: red, right: yards-150}
      actions: [{do: reach, lie: green, strokes: 2}]
    - when: {test: is, left: red, right: outbound}
      actions: [{do: reach, lie: green, strokes: 2, via: [out-of-bounds]}]
    - otherwise: true
      actions: [{do: reach, lie: green, strokes: 1}]
  - trigger: from
    places: [tee]
    when: {test: is, left: par, right: 4}
    lines:
    - when: {test: is, left: red, right: on-green}
      actions: [{do: count as, die: red, value: yards-300}]
    - when:
        test: and
        of:
        - {test: in, left: red, values: [yards-300, yards-250]}
        - {test: in, left: white, values: [short, over, rough]}
      actions: [{do: reach, lie: green, strokes: 2}]
    - when:
        test: and
        of:
        - {test: is, left: red, right: yards-150}
        - {test: is, left: white, right: short}
      actions: [{do: reach, lie: green, strokes: 2}]
  - trigger: from
    places: [tee]
    when: {test: is, left: par, right: 5}
    lines:
    - when: {test: in, left: red, values: [on-green, yards-300]}
      actions: [{do: reach, lie: green, strokes: 2}]
- name: indoor-golf
  description: 'Indoor Golf, as boxed: five dice, and every hole a par 4'
  built_in: true
  dice:
  - name: red
    faces: [on-green, yards-300, yards-250, yards-150, topped, outbound]
    labels:
    - {face: yards-300, label: '300 yards'}
    - {face: yards-250, label: '250 yards'}
    - {face: yards-150, label: '150 yards'}
    per_hole: true
  - name: white
    faces: [on-green, short, over, rough, bunker, water]
    per_hole: true
  - name: blue
    faces: [holed, on-green, on-green, on-green, short, over]
    per_hole: true
  - name: yellow
    faces: [holed, on-green, on-green, on-green, short, bunker]
    per_hole: true
  - {name: green, faces: [1, 1, 2, 2, 2, 3], per_hole: true}
  hazards: [water, bunker, out-of-bounds]
  pars: [4]
  blocks:
  - trigger: from
    places: [tee]
    lines:
    - when: {test: is, left: red, right: on-green}
      actions: [{do: reach, lie: green, strokes: 1}]
    - when: {test: is, left: red, right: outbound}
      actions: [{do: reach, lie: green, strokes: 4, via: [out-of-bounds]}]
    - when: {test: is, left: white, right: on-green}
      actions: [{do: reach, lie: green, strokes: 2}]
    - when: {test: is, left: white, right: water}
      actions: [{do: reach, lie: green, strokes: 4, via: [water]}]
    - when: {test: is, left: blue, right: holed}
      actions: [{do: hole out, strokes: 3}]
    - when: {test: is, left: blue, right: on-green}
      actions: [{do: reach, lie: green, strokes: 3}]
    - when: {test: is, left: yellow, right: holed}
      actions: [{do: hole out, strokes: 4}]
    - when: {test: is, left: yellow, right: on-green}
      actions: [{do: reach, lie: green, strokes: 4}]
    - when: {test: is, left: yellow, right: short}
      actions: [{do: reach, lie: green, strokes: 5}]
    - otherwise: true
      actions: [{do: reach, lie: green, strokes: 6, via: [bunker]}]
  - trigger: from
    places: [green]
    lines: [{actions: [{do: hole out, strokes: green}]}]
house_rules:
- name: water-only-on-outbound
  description: On a par 3, only an outbound tee shot can find the water
  built_in: true
  blocks:
  - trigger: from
    places: [tee]
    when:
      test: and
      of:
      - {test: is, left: par, right: 3}
      - {test: has hazard, name: water}
    lines:
    - when:
        test: and
        of:
        - {test: is, left: red, right: outbound}
        - {test: is, left: white, right: water}
      actions: [{do: reach, lie: green, strokes: 3}]
- name: fast-greens
  description: On a fast green three putts become four, so a 10 is possible
  built_in: true
  greens: [fast]
  blocks:
  - trigger: from
    places: [green]
    lines:
    - when:
        test: and
        of:
        - {test: has green, name: fast}
        - {test: is, left: green, right: 3}
      actions: [{do: add, strokes: 1}]
- name: long-par-fours
  description: Over 440 yards, a 250-yard drive is only worth 150
  blocks:
  - trigger: from
    places: [tee]
    when:
      test: and
      of:
      - {test: is, left: par, right: 4}
      - {test: '>', left: yards, right: 440}
    lines:
    - when: {test: is, left: red, right: yards-250}
      actions: [{do: count as, die: red, value: yards-150}]
- name: albatross
  description: Five perfect dice hole a par 5 in two, or a par 4 in one
  built_in: true
  blocks:
  - trigger: from
    places: [tee]
    when:
      test: and
      of:
      - {test: is, left: white, right: on-green}
      - {test: is, left: blue, right: holed}
      - {test: is, left: yellow, right: holed}
      - {test: is, left: green, right: 3}
    lines:
    - when:
        test: and
        of:
        - {test: is, left: par, right: 5}
        - {test: is, left: red, right: yards-300}
      actions: [{do: hole out, strokes: 2}]
    - when:
        test: and
        of:
        - {test: is, left: par, right: 4}
        - {test: is, left: red, right: on-green}
      actions: [{do: hole out, strokes: 1}]
- name: gorse-bushes
  description: 'A topped drive finds the gorse: hack until you throw a 3 or better'
  dice: [{name: hack, faces: [1, 2, 3, 4, 5, 6]}]
  hazards: [gorse]
  pick_up: 12
  blocks:
  - trigger: from
    places: [tee]
    lines:
    - when:
        test: and
        of:
        - {test: has hazard, name: gorse}
        - {test: is, left: red, right: topped}
      actions: [{do: reach, lie: gorse, strokes: 1}]
  - trigger: from
    places: [gorse]
    lines:
    - when: {test: '<=', left: hack, right: 2}
      actions: [{do: reach, lie: gorse, strokes: 1}]
    - otherwise: true
      actions: [{do: reach, lie: green, strokes: 2}]
tees: [white, yellow, red]
hazards: [{name: bunker}]
rules:
- {name: water-only-on-outbound}
- {name: fast-greens}
- {name: long-par-fours}
- {name: albatross, holes: [4, 8, 9]}
notes: [Winner buys the tea.]
holes:
- number: 1
  name: Gate
  par: [4]
  yards: [372, 355, 310]
  index: [5]
  hazards: [out-of-bounds]
- number: 2
  name: The Pond
  par: [3]
  yards: [168, 150, 121]
  index: [7]
  hazards: [water, out-of-bounds]
- number: 3
  name: Long Drag
  par: [4, 4, 5]
  yards: [461, 438, 410]
  index: [1, 1, 3]
- number: 4
  name: Heron
  par: [5]
  yards: [531, 505, 447]
  index: [3, 3, 1]
  hazards: [water]
- number: 5
  name: Postage
  par: [3]
  yards: [123, 118, 102]
  index: [9]
  green: fast
- number: 6
  name: Whins
  par: [4]
  yards: [404, 388, 340]
  index: [2]
  green: fast
  hazards: [water, out-of-bounds, gorse]
  rules: [gorse-bushes]
- {number: 7, name: Kirk, par: [4], yards: [390, 371, 322], index: [4]}
- number: 8
  name: Temptation
  par: [4]
  yards: [298, 285, 251]
  index: [8]
  hazards: [out-of-bounds]
- number: 9
  name: Home
  par: [5]
  yards: [512, 490, 431]
  index: [6]
  hazards: [water, out-of-bounds]
