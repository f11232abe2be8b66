// The full-size scorecard, and the parts that the pocket card shares with it.
#import "style.typ": *
#import "table.typ": *

#let edge = 12mm

#let course-title(width, sizes) = {
  set text(..display)
  set par(leading: 0.35em)
  context {
    let size = sizes.slice(0, 3).find(size => width-of(data.title, size: size) <= width)
    if size == none { size = size-to-fit(data.title, width, sizes.first() * 1.3, sizes) }
    text(if size == none { sizes.last() } else { size }, wrapped(data.title, width))
  }
}

#let facts(card) = card.facts.map(fact => if fact.len() < 30 { box(fact) } else { fact }).join(text(fill: gold, "  ·  "))

// Labelled lines to write on.
#let fields(..pairs, gap: 4mm) = grid(
  columns: (auto, 1fr), column-gutter: 2mm, row-gutter: gap, align: left + bottom,
  ..pairs.pos().map(((label, value)) => (
    pad(bottom: 1mm, caps(label, fill: faded, size: 9pt)),
    block(width: 100%, inset: (x: 1mm, bottom: 1mm), stroke: (bottom: hairline), text(fill: pencil, value)),
  )).flatten(),
)

#let masthead(card, width) = grid(
  columns: (19mm, 1fr, 66mm), column-gutter: 4mm, align: left + horizon,
  emblem(19mm),
  stack(
    spacing: 2.6mm,
    course-title(width - 93mm, (27pt, 23pt, 19pt, 16pt, 13pt)),
    text(10.5pt, style: "italic", fill: faded, card.game),
    context {
      let line = text(10pt, weight: if low-ink { "regular" } else { "semibold" }, facts(card))
      if measure(line).width < 1.25 * (width - 93mm) { squeezed(line, width - 93mm) } else { line }
    },
  ),
  fields(("Event", card.event), ("Date", card.date), gap: 5mm),
)

#let key(card) = {
  let entries = card.hazards.map(hazard => (hazard-symbol(hazard), hazard.name))
  if card.receives { entries.push((dot(true), "Stroke received")) }
  if card.gives { entries.push((dot(false), "Stroke given back")) }
  if card.filled {
    let marks = ((-2, "Eagle or better"), (-1, "Birdie"), (1, "Bogey"), (2, "Double bogey or worse"))
    entries += marks.map(((to-par, name)) => (ringed(none, to-par, size: 3mm), name))
  }
  set text(8.5pt)
  entries.map(((symbol, name)) => box(grid(columns: 2, column-gutter: 1.3mm, align: horizon, box(height: 3.7mm, symbol), name))).join(h(4mm, weak: true) + " ")
}

#let signatures(card) = fields(
  ("Result", card.result), ("Marker’s signature", ""), ("Player’s signature", ""), gap: 5.5mm,
)

#let tick-box = box(width: 3.2mm, height: 3.2mm, radius: 0.5mm, baseline: 20%, stroke: firm(0.5pt))
#let ticked(choices, chosen: "") = choices.map(choice => box({
  if choice == chosen { place(dx: 0.35mm, dy: -0.2mm, text(fill: pencil, "✓")) }
  tick-box + h(1mm) + choice
})).join(h(2.5mm, weak: true) + " ")
#let blank(start) = box(width: 24mm, height: 3.6mm, stroke: (bottom: hairline), align(left + horizon, text(fill: faded, start)))

// Boxes for what lasts the round: the day's dice, and each ball's golfer and counters.
#let lasting(all) = {
  for die in all.dice { note((die.name, "", if die.faces == () { blank("") } else { ticked(die.faces) })) }
  let columns = all.counters.map(counter => (
    counter.name, _ => if counter.ticks > 0 { ((tick-box,) * counter.ticks).join(h(0.8mm, weak: true) + sym.zws) } else { blank(counter.start) },
  ))
  if all.golfers != () { columns.insert(0, ("Golfer", ball => ticked(all.golfers, chosen: ball.golfer))) }
  for some in columns.chunks(3) {
    grid(
      columns: some.len() + 1, column-gutter: 4mm, row-gutter: 1.5mm, align: left + horizon,
      none, ..some.map(((name, _)) => text(weight: "bold", fill: club, name)),
      ..all.balls.map(ball => (
        text(fill: if ball.faint { luma(165) } else { ink }, squeezed(ball.name, 24mm)), ..some.map(((_, boxes)) => boxes(ball)),
      )).flatten(),
    )
  }
}

#let small-print(card) = {
  let boxes = lasting(card.lasting)
  let parts = (("For the round", boxes), ("House rules", card.rules.map(note).join()), ("Notes", card.notes.map(note).join()))
  parts.filter(((_, body)) => body != none).map(((title, body)) => text(9pt, section(title) + body))
}

#let foot(card) = {
  block(above: 2.5mm, below: 0mm, key(card))
  let parts = small-print(card)
  let widths = (1.6fr,) * (parts.len() - 1) + (1fr,)
  block(above: 3.5mm, grid(columns: (..widths, if parts.len() > 2 { 62mm } else { 78mm }), column-gutter: 7mm, ..parts, pad(top: 2.5mm, signatures(card))))
}

#let whole(card, writing, width) = {
  masthead(card, width)
  for band in card.bands { block(above: 4mm, below: 0mm, band-table(card, band, width, writing: writing)) }
  foot(card)
}

// How many rows' worth of height there is to write in.
#let writing-rows(bands) = bands.map(band => band.rows.map(row => (score: 1, tally: 0.82).at(row.kind, default: 0))).flatten().sum()

// A card too tall for a page: each band whole if it can be, and otherwise with its head repeated.
#let over-pages(card, width, height) = {
  let head = masthead(card, width)
  let room = height - measure(block(width: width, head)).height - 5mm
  head
  let band-at(band) = across => band-table(card, band, across)
  let zoom = (1, 0.9, 0.8, 0.7, 0.62).find(zoom => card.bands.all(band => height-at(band-at(band), width, zoom) <= room))
  for band in card.bands {
    block(above: 4mm, below: 0mm, if zoom == none { band-at(band)(width) } else { zoomed(band-at(band), width, zoom) })
  }
  if measure(block(width: width, foot(card))).height < height / 2 { block(breakable: false, foot(card)) } else {
    block(above: 2.5mm, key(card))
    block(above: 5mm, width: 110mm, breakable: false, signatures(card))
    columns(2, gutter: 7mm, small-print(card).join())
  }
}

#let border = pad(6mm, rect(
  width: 100%, height: 100%, stroke: 1.2pt + club, inset: 1mm, rect(width: 100%, height: 100%, stroke: 0.5pt + gold),
))

#let full-card(card) = {
  let (width, height) = (long-side - 2 * edge, short-side - 2 * edge)
  if data.paper == none {
    return page(width: long-side, height: auto, margin: 7mm, whole(card, 8mm, long-side - 14mm))
  }
  let page-number = context if counter(page).get().first() > 1 {
    align(right, text(8pt, fill: faded, "Scorecard, page " + counter(page).display()))
  }
  page(width: long-side, height: short-side, margin: edge, footer: page-number, footer-descent: 1mm, background: if not low-ink { border }, context {
    let zooms = (1.25, 1.12).filter(zoom => (width / zoom - label-width) / most-shares(card) > 13mm) + (1, 0.93, 0.86, 0.79, 0.72)
    let tight = whole.with(card, least-writing)
    let zoom = if card.bands.len() <= 2 { zoom-to-fit(tight, width, height, zooms) }
    if zoom == none { over-pages(card, width, height) } else {
      let spare = (height - height-at(tight, width, zoom) - 1mm) / zoom / writing-rows(card.bands)
      let writing = calc.min(least-writing + calc.max(spare, 0mm), 14mm / zoom)
      align(horizon, zoomed(across => align(top, whole(card, writing, across)), width, zoom))
    }
  })
}
