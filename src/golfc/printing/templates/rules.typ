// The rules sheet: how to play, the dice key, the ground, and a chart for each lie.
#import "style.typ": *

#let pips = "⚀⚁⚂⚃⚄⚅".clusters()

#let die-face(number, size: 1em, fill: white) = box(
  width: size, height: size, radius: 18%, baseline: 17%, fill: fill, stroke: 0.45pt + ink, {
    let corners = ((), ((1, -1),), ((1, -1),), ((1, -1), (1, 1)), ((1, -1), (1, 1)), ((1, -1), (1, 1), (1, 0)))
    let spots = corners.at(number - 1).map(((x, y)) => ((x, y), (-x, -y))).sum(default: ())
    if calc.odd(number) { spots.push((0, 0)) }
    for (x, y) in spots {
      place(center + horizon, dx: x * size * 0.25, dy: y * size * 0.25, circle(radius: size * 0.105, fill: ink))
    }
  },
)

#let head-cell(body, ..options) = grid.cell(fill: club, ..options, text(fill: white, weight: "bold", body))
#let aside(words) = if words != "" { " " + text(0.85em, weight: "regular", style: "italic", words) }

#let hint(words) = block(sticky: true, below: 2mm, emph(words))

// A chart's cell is narrow, so its words break sooner than prose does.
#let narrow(words) = layout(room => wrapped(words, room.width))

#let dice-key(dice) = {
  let charted = dice.any(die => die.rows != ())
  let row(die) = {
    let swatch = if die.colour != none {
      box(width: 3mm, height: 3mm, radius: 0.6mm, baseline: 15%, fill: rgb(die.colour), stroke: 0.45pt + ink) + h(1.5mm)
    }
    let name = swatch + text(weight: "bold", wrapped(die.name, 24mm)) + aside(die.where)
    (grid.cell(rowspan: die.rows.len() + int(die.how != ""), align: left + horizon, name),)
    if die.how != "" { (grid.cell(colspan: 7, align: left + horizon, die.how),) }
    for (first, faces) in die.rows {
      (grid.cell(stroke: (left: none, right: none), inset: (x: if first == "" { 0mm } else { 1.5mm }), first), ..faces.map(narrow))
    }
  }
  grid(
    columns: (32mm, auto, ..(1fr,) * 6), align: center + horizon, inset: (x: 1.5mm, y: 1.5mm),
    stroke: (x, y) => (y: hairline, left: if x != 1 { hairline }, right: if x > 0 { hairline }),
    ..if charted {
      (grid.header(head-cell(align: left + horizon, colspan: 2, "Die"), ..range(1, 7).map(n => head-cell(inset: 1mm, die-face(n, size: 4.6mm)))),)
    },
    ..dice.map(row).flatten(),
  )
}

#let effects(all) = all.map(effect => {
  let then = if effect.when == "" { upper(effect.then.first()) + effect.then.slice(1) } else { effect.then }
  if effect.when != "" { emph(effect.when + ": ") }
  if effect.then == "play on" { text(fill: faded, then) } else { then }
}).join(linebreak())

#let ground(terrains) = grid(
  columns: (1fr, 1fr, 1fr), align: left + horizon, inset: 1.6mm, stroke: hairline,
  grid.header(..("Square", "Flying over it", "Landing on it").map(head-cell)),
  ..terrains.map(row => (text(weight: "bold", row.name) + aside(row.where), effects(row.over), effects(row.onto))).flatten(),
)

#let chart-head(chart, columns) = grid.header(grid.cell(colspan: columns, fill: club, inset: 1.7mm, {
  let title = text(fill: white, weight: "bold", chart.title)
  let holes = text(fill: rgb("#f3e2ae"), weight: "bold", chart.where)
  let widths = if chart.where.len() < chart.title.len() { (1fr, auto) } else if chart.title.len() < 30 { (auto, 1fr) } else { (1fr, 1fr) }
  grid(columns: widths, column-gutter: 3mm, align: (left, right), title, holes)
}))

#let answers(line) = line.answers.map(answer => block(spacing: 1.6mm, {
  if answer.where != "" { text(fill: rgb("#8a3b12"), style: "italic", answer.where + ": ") }
  text(weight: "semibold", answer.then)
  text(fill: faded, aside(answer.rule))
})).join()

#let line-chart(chart) = {
  show regex("\w{18,}"): word => breakable(word.text)
  if chart.lines.len() == 1 and chart.lines.first().when == "Always" {
    grid(columns: (1fr,), inset: 1.7mm, stroke: hairline, chart-head(chart, 1), answers(chart.lines.first()))
  } else {
    grid(
      columns: (auto, 1fr, 1.1fr), align: left + horizon, inset: (x: 1.3mm, y: 1.35mm),
      stroke: (x, y) => (y: hairline, left: if x == 0 { hairline }, right: if x == 2 { hairline }),
      fill: (_, y) => if y > 0 and not chart.lines.at(y - 1).closes { cream },
      chart-head(chart, 3),
      ..chart.lines.enumerate().map(((i, line)) => (
        text(0.8em, fill: faded, str(i + 1)),
        line.when,
        answers(line),
      )).flatten(),
    )
  }
}

#let grid-chart(chart) = {
  let (down, across) = chart.faces
  let label(body, ..options) = grid.cell(fill: mist, ..options, text(weight: "bold", body))
  grid(
    columns: (10mm, ..(1fr,) * across.len()), align: center + horizon, inset: (x: 0.5mm, y: 1.35mm), stroke: hairline,
    chart-head(chart, across.len() + 1),
    label(rowspan: 2, align: center + bottom, squeezed(chart.dice.first(), 9mm)),
    label(colspan: across.len(), chart.dice.last()),
    ..across.map(face => label(narrow(face))),
    ..down.zip(chart.grid).map(((face, row)) => (label(narrow(face)), ..row.map(((lie, strokes, tint)) => grid.cell(
      fill: rgb(tint), text(7.5pt, layout(room => squeezed(lie + " " + strong(strokes), room.width))),
    )))).flatten(),
  )
}

#let gap = 4mm

// Pages of two columns. Each chart stays whole, and goes under the shorter column.
// It also gives the room that is left on the last page.
#let packed(charts, heights, first-room, later-room) = {
  let (pages, columns, used, room) = ((), ((), ()), (0mm, 0mm), first-room)
  for (chart, height) in charts.zip(heights) {
    if calc.min(..used) + height > room and columns != ((), ()) {
      pages.push(columns)
      (columns, used, room) = (((), ()), (0mm, 0mm), later-room)
    }
    let side = if used.last() < used.first() { 1 } else { 0 }
    columns.at(side).push(chart)
    used.at(side) += height + gap
  }
  (pages + (columns,), room - calc.max(..used))
}

#let opening(sheet) = {
  grid(
    columns: (15mm, 1fr), column-gutter: 4mm, align: horizon, emblem(15mm),
    stack(
      spacing: 2.6mm,
      text(if data.title.len() > 60 { 13pt } else { 20pt }, weight: "bold", fill: club, data.title),
      text(10.5pt, style: "italic", fill: faded, data.card.game),
    ),
  )
  section("How to play")
  text(9.5pt, block(spacing: 0.75em, sheet.needs) + sheet.steps.map(note).join())
  if sheet.dice.any(die => not die.ordinary) {
    section("Dice key")
    hint("Throw ordinary dice, and read here what each one shows in this game.")
    dice-key(sheet.dice)
  }
  if sheet.terrains != () {
    section("The ground")
    ground(sheet.terrains)
    v(1mm)
    sheet.terms.map(note).join()
  }
}

#let charts-head(sheet) = {
  section("Charts")
  let hints = (
    if sheet.has_rules { "The house rules are already worked into these." },
    if sheet.barred { "You may choose a club only where it has a chart." },
    if sheet.charts.any(chart => "grid" in chart) { "A grid gives where the ball goes, and the strokes to add." },
  ).filter(words => words != none)
  if hints != () { hint(hints.join(" ")) }
}

#let rules-sheet(sheet) = {
  let (width, height) = (short-side - 2 * margin, long-side - 2 * margin - 3mm)
  set page(width: short-side, height: long-side, margin: (rest: margin, bottom: margin + 3mm), footer: context {
    align(right, text(8pt, fill: faded, data.short_title + "  ·  Rules, page " + counter(page).display()))
  })
  counter(page).update(1)
  set text(9pt)
  set par(leading: 0.42em)
  show regex("[" + pips.join() + "]+"): found => box(
    found.text.clusters().map(pip => die-face(pips.position(p => p == pip) + 1)).join(h(0.35mm)),
  )
  context {
    let half = (width - gap) / 2
    let charts = sheet.charts.map(chart => if "grid" in chart { grid-chart(chart) } else { line-chart(chart) })
    let heights = charts.map(chart => measure(block(width: half, chart)).height)
    let under(body) = height - measure(block(width: width, body)).height - gap
    let room = under(opening(sheet) + charts-head(sheet))
    opening(sheet)
    if room < heights.first() and heights.first() < under(charts-head(sheet)) {
      pagebreak(weak: true)
      room = under(charts-head(sheet))
    }
    charts-head(sheet)
    let (pages, spare) = packed(charts, heights, room, height)
    for (i, columns) in pages.enumerate() {
      if i > 0 { pagebreak(weak: true) }
      grid(columns: (half, half), column-gutter: gap, ..columns.map(column => stack(spacing: gap, ..column)))
    }
    // The card has these too, so they are not worth a sheet of their own.
    let reminder = section("House rules") + sheet.rules.map(note).join()
    if sheet.rules != () and measure(block(width: width, reminder)).height + gap < spare { reminder }
  }
}
