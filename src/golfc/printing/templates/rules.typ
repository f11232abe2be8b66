// The rules sheet. It flows in two columns, or in one on a booklet's narrow page.
#import "style.typ": *
#import "dice.typ": dice-key, label-cell, with-pips
#import "charts.typ": across, banner, chart, framed, ground, house-rule, parts

#let gap = 2.8mm
#let gutter = 6mm

#let hint(words) = if words not in (none, "") { block(sticky: true, below: 1.8mm, emph(words)) }

#let steps(all) = {
  let topics = all.map(step => step.first()).dedup()
  grid(columns: (5mm, 1fr), row-gutter: 2mm, ..all.map(step => (
    text(weight: "bold", fill: if low-ink { ink } else { gold.darken(15%) }, str(topics.position(topic => topic == step.first()) + 1)), note(step),
  )).flatten())
}

#let diagram(shapes, cell: if "booklet" in data { 4.4mm } else { 5.6mm }) = {
  let at((x, y)) = (x * cell, y * cell)
  let arrow(((x0, y0), (x1, y1)), stroke, head) = {
    let length = calc.norm(x1 - x0, y1 - y0)
    let (dx, dy) = ((x1 - x0) / length, (y1 - y0) / length)
    let back(by, side: 0) = at((x1 - by * dx - side * dy, y1 - by * dy + side * dx))
    place(line(start: at((x0, y0)), end: back(head), stroke: stroke))
    place(polygon(fill: stroke.paint, back(0), back(head, side: head / 2.2), back(head, side: -head / 2.2)))
  }
  let (width, height) = at(shapes.size)
  let picture = box(width: width, height: height, {
    for each in shapes.cells { place(polygon(stroke: hairline, fill: if each.lands { tint(gold.lighten(55%)) }, ..each.corners.map(at))) }
    for each in shapes.arrows {
      let (stroke, head) = (
        move: (if low-ink { 0.7pt } else { 1.3pt } + club, 0.36), way: (0.5pt + faded, 0.22),
        drift: (stroke((thickness: 0.9pt, paint: club, dash: (1.6pt, 1pt))), 0.3),
      ).at(each.kind)
      arrow(each.ends, stroke, head)
    }
    let (x, y) = at(shapes.ball)
    place(dx: x - 1.3mm, dy: y - 1.3mm, circle(radius: 1.3mm, fill: white, stroke: 0.8pt + ink))
    for label in shapes.labels {
      let (x, y) = at(label.at)
      let beside = if "words" in shapes { (-1mm, -2.5mm) } else { (0.6mm, -1.6mm) }
      place(dx: x + beside.first(), dy: y + beside.last(), box(width: 2mm, align(center, text(7pt, weight: "bold", label.text))))
    }
  })
  grid(columns: (auto, 1fr), column-gutter: 4mm, align: horizon, picture, {
    if "words" in shapes { note(("Drift", "", shapes.words)) }
    emph(shapes.caption)
  })
}

#let worked(hole) = grid(
  columns: (auto, 1fr, auto), align: (left + horizon, left + horizon, center + horizon), inset: (x: 1.3mm, y: 1.25mm),
  stroke: (_, y) => (y: hairline), fill: (_, y) => if y > 0 { cream },
  grid.header(label-cell(colspan: 2, hole.title), label-cell("Strokes")),
  ..hole.turns.map(((place, what, strokes)) => (text(weight: heavy, wrapped(place, 20mm)), what, text(fill: pencil, weight: heavy, strokes))).flatten(),
  grid.cell(colspan: 3, hole.ending),
)

#let golfer-card(golfer) = framed(
  banner(golfer.name, "Golfer"),
  ..if golfer.about != "" { (across(emph(golfer.about)),) },
  ..golfer.settings.map(across),
  ..if golfer.dice != () { (across(inset: 0mm, dice-key(golfer.dice)),) },
  ..parts(golfer),
)

// Each piece is kept whole if a column can hold it.
#let pieces-of(sheet) = {
  let under(title, all, hint-words: none) = all.enumerate().map(((i, piece)) => {
    if i == 0 { section(title) + hint(hint-words) }
    piece
  })
  let numbered = sheet.charts.len() > 1
  let only-some = sheet.terrains.any(row => (row.over + row.onto).any(layer => layer.only != ""))
  under("How to play", (sheet.needs + block(above: 2.4mm, steps(sheet.steps)),))
  ("stroke", "drift").filter(key => key in sheet).map(key => diagram(sheet.at(key)))
  under("Keeping count", sheet.counters.map(note))
  under("An example", (worked(sheet.worked),))
  if sheet.dice.any(die => not die.ordinary) {
    under("Dice key", (dice-key(sheet.dice),))
  }
  if sheet.bag != () {
    under("Clubs", (grid(
      columns: (auto, 1fr), inset: (x: 1.3mm, y: 1.25mm), stroke: hairline, align: horizon,
      ..sheet.bag.map(((clubs, where)) => (label-cell(if clubs.len() > 24 { block(width: 36mm, clubs) } else { clubs }), where)).flatten(),
    ),))
  }
  under("Golfers", sheet.golfers.map(golfer-card), hint-words: "What your golfer’s box says comes before all else.")
  under(if numbered { "Charts" } else { "The chart" }, sheet.charts.map(each => chart(each, numbered)), hint-words: sheet.reading)
  if sheet.terrains != () {
    under("The ground", (ground(sheet.terrains, sheet.cell),), hint-words: if only-some {
      "A line with a letter is only for that house rule’s holes" + if sheet.golfers != () { ", and one with a name for that golfer" } + "."
    })
  }
  under("House rules", sheet.rules.map(house-rule), hint-words: if sheet.rules.any(rule => rule.parts != ()) {
    "Before the chart, do each line that fits. If you do one in bold, stop there and skip the chart."
  })
  under("Finer points", sheet.points.map(note))
}

#let masthead = grid(
  columns: (auto, 1fr), column-gutter: 4mm, align: horizon, emblem(14mm),
  stack(
    spacing: 2.4mm,
    text(if data.title.len() > 60 { 13pt } else { 20pt }, ..display, data.title),
    text(10.5pt, style: "italic", fill: faded, data.card.game),
  ),
)

#let heights-of(pieces, width, size) = pieces.map(piece => measure(block(width: width, text(size, piece))).height + gap)

// Where to go on to the second column so that a page's two come out most even, and the taller's height.
#let even-break(heights) = range(1, heights.len()).map(i => (
  i, calc.max(heights.slice(0, i).sum(), heights.slice(i).sum()),
)).sorted(key: array.last).first()

#let columns-filled(heights, room) = heights.fold((1, 0mm), ((count, used), height) => (
  if used + height > room { (count + 1, height) } else { (count, used + height) }
)).first()

#let flowed(pieces, heights, room, break-at: none) = for (i, piece) in pieces.enumerate() {
  if i == break-at { colbreak() }
  block(width: 100%, spacing: gap, breakable: heights.at(i) > room * 0.8, piece)
}

#let (width, height) = (short-side - 2 * margin, long-side - 2 * margin - 3mm)

#let in-booklet(sheet) = {
  set text(8.5pt)
  pagebreak(weak: true)
  let pieces = pieces-of(sheet)
  // A page that is to be shrunk a long way is wide enough for two columns.
  let count = if zoom < 0.8 { 2 } else { 1 }
  set page(columns: count)
  set columns(gutter: gutter)
  context {
    let (column, room) = ((width / zoom - gutter * (count - 1)) / count, height / zoom)
    let heights = heights-of(pieces, column, 1em)
    // Rules that only just run on to a third page or more are set smaller.
    let fewer = columns-filled(heights, room) - 1
    let fits(size) = columns-filled(heights-of(pieces, column, size), room) == fewer
    let smaller = if zoom == 1 and fewer > 1 and heights.sum() < 1.1 * fewer * room { (8pt, 7.5pt).find(fits) }
    set text(smaller) if smaller != none
    flowed(pieces, heights, room)
  }
}

#let on-sheets(sheet) = {
  set page(width: short-side, height: long-side, margin: (rest: margin, bottom: margin + 3mm), columns: 2, footer: context {
    align(right, text(8pt, fill: faded, data.short_title + "  ·  Rules, page " + counter(page).display()))
  })
  set columns(gutter: gutter)
  counter(page).update(1)
  place(top, float: true, scope: "parent", clearance: 5mm, masthead)
  context {
    let (pieces, column) = (pieces-of(sheet), (width - gutter) / 2)
    let room = height - measure(block(width: width, masthead)).height - 5mm
    let heights = heights-of(pieces, column, 9pt)
    let (break-at, taller) = even-break(heights)
    // Short rules are set larger. Height grows at most as the square of the size.
    let size = calc.clamp(calc.floor(18 * calc.sqrt(0.98 * room / taller)), 18, 22) * 0.5pt
    // Rules that only just run over one page are set smaller.
    if taller >= room and taller < 1.12 * room {
      let smaller = even-break(heights-of(pieces, column, 8.5pt))
      if smaller.last() < room { (size, (break-at, taller)) = (8.5pt, smaller) }
    }
    set text(size)
    flowed(pieces, heights, room, break-at: if taller < room { break-at })
  }
}

#let rules-sheet(sheet) = {
  set par(leading: 0.42em)
  show regex("\w{18,}"): word => breakable(word.text)
  with-pips(if "booklet" in data { in-booklet(sheet) } else { on-sheets(sheet) })
}
