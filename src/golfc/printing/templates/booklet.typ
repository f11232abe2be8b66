// The booklet's pages, in the order of reading. Each is half a sheet; imposed.typ pairs them up.
#import "style.typ": *
#import "table.typ": band-table, least-writing, written
#import "card.typ": course-title, facts, fields, key, signatures, small-print
#import "board.typ": board-key
#import "rules.typ": rules-sheet

// booklet.py goes by these too, in choosing how much of a board there is room for.
#let (width, height) = (short-side - 2 * margin, long-side - 2 * margin - 2mm)
#let printing = "Print on both sides, turning on the short edge. Keep the sheets in order, fold them in half together, and staple the fold."

#let filling(svg, fit: "contain") = picture(svg, width: 100%, height: 100%, fit: fit)

// A page's worth, to be read with the book upright or turned on its side.
#let leaf(body, sideways: false) = {
  pagebreak(weak: true)
  if sideways {
    rotate(-90deg, reflow: true, block(width: height, height: width, body))
  } else { block(width: width, height: height, body) }
}

#let cover(book, card) = page(margin: 7mm, footer: none, block(
  width: 100%, height: 100%, stroke: firm(1.4pt), inset: 1.2mm,
  block(width: 100%, height: 100%, stroke: if not low-ink { 0.5pt + gold }, inset: (x: 7mm, top: 8mm, bottom: 5mm), {
    set align(center)
    shrunk(across => align(center, stack(
      spacing: 4.4mm,
      emblem(20mm, width: 60mm),
      course-title(across, (32pt, 27pt, 22pt, 17pt, 13pt)),
      text(11pt, style: "italic", fill: faded, card.game),
      text(9.5pt, weight: if low-ink { "regular" } else { "semibold" }, facts(card)),
    )), width - 13mm, 75mm, (1, 0.85, 0.7))
    let window = block.with(height: 1fr, width: 100%, above: 6mm, below: 7mm)
    if "key" in book.holes.first() {
      window(radius: 2mm, clip: true, stroke: firm(0.8pt), filling(book.cover, fit: "cover"))
    } else { window(filling(book.cover)) }
    pad(x: 14mm, fields(("Event", card.event), ("Date", card.date)))
    block(above: 4mm, text(8.5pt, fill: faded, data.imprint.join(linebreak())))
  }),
))

#let card-pages(card, width, height) = {
  pagebreak(weak: true)
  text(17pt, ..display, "Scorecard")
  for band in card.bands {
    let writing = if card.bands.len() == 1 { 10mm } else { least-writing }
    let table = across => band-table(card, band, across, writing: writing)
    block(above: 3mm, breakable: false, shrunk(table, width, height - 12mm, (0.85, 0.75, 0.65)))
  }
  block(above: 2.5mm, key(card))
  small-print(card).join()
  block(above: 7mm, width: 90mm, breakable: false, signatures(card))
}

#let hole-head(hole, across) = grid(
  columns: (auto, 1fr, auto), column-gutter: 3mm, align: horizon,
  box(
    width: 11mm, height: 11mm, radius: 2mm, fill: head-fill, stroke: firm(0.8pt),
    align(center + horizon, squeezed(text(20pt, weight: "bold", fill: head-ink, str(hole.number)), 9mm)),
  ),
  stack(
    spacing: 2.2mm,
    squeezed(text(17pt, ..display, hole.name), across - 37mm),
    text(8.5pt, fill: faded, (hole.facts + if "squares" in hole { (hole.squares,) }).join("  ·  ")),
  ),
  squeezed(caps("Par ", fill: faded, size: 11pt) + text(24pt, ..display, str(hole.par)), 20mm),
)

#let tick-boxes(count) = par(leading: 0.7mm, (
  (box(width: 3mm, height: 3mm, radius: 0.5mm, stroke: firm(0.5pt)),) * count
).join(h(0.7mm, weak: true) + sym.zws))

#let tally-detail(tally) = if tally.ticks > 0 { tally.start + if tally.carried { " a round" } else { " a hole" } } else if tally.start == "" or tally.carried { "" } else {
  "from " + tally.start
}

#let score-boxes(players, hole, across) = {
  let column = (across - 29mm) / players.len()
  let label(name, detail) = grid.cell(align: left + horizon, fill: cream, inset: (x: 1.5mm), squeezed(
    text(weight: heavy, name) + if detail != "" { text(7pt, style: "italic", " " + detail) }, 26mm,
  ))
  set text(8.5pt)
  grid(
    columns: (29mm, ..(1fr,) * players.len()), align: center + horizon, stroke: hairline,
    rows: (5mm, ..(auto,) * hole.tallies.len(), 9mm), inset: (x: 0.6mm, y: 1.3mm),
    label("Player", ""),
    ..players.map(player => grid.cell(fill: cream, if not player.faint {
      squeezed(text(weight: "semibold", player.name), column - 2mm)
    })),
    ..hole.tallies.map(tally => (
      label(tally.name, tally-detail(tally)),
      ..(if tally.ticks > 0 { tick-boxes(tally.ticks) } else { box(height: if "key" in hole or tally.carried { 5mm } else { 18mm }) },) * players.len(),
    )).flatten(),
    label("Score", ""),
    ..hole.scores.map(cell => written((kind: "score"), cell, column, false)),
    ..(0, hole.tallies.len() + 2).map(y => grid.hline(y: y, stroke: firm(0.8pt))),
  )
}

#let hole-page(book, hole) = {
  let sideways = hole.at("sideways", default: false)
  let across = if sideways { height } else { width }
  let hints = (
    if "key" in hole and hole == book.holes.first() { "Pencil dots will do for pawns." },
    if hole.at("cut", default: false) { "The course goes on past a dashed edge: see its plan at the back." },
    if hole.tallies.any(tally => tally.carried) { "Copy forward what lasts the round." },
  ).filter(hint => hint != none)
  leaf(sideways: sideways, {
    set block(spacing: 2mm)
    hole-head(hole, across)
    block(height: 1fr, width: 100%, filling(hole.svg))
    if "key" in hole {
      let key = _ => text(7.5pt, board-key(hole.key, 4.4mm))
      context shrunk(key, across, if height-at(key, across, 0.84) < 5mm { 5mm } else { 16mm }, (1, 0.92, 0.84))
    }
    if hole.rules != () { shrunk(_ => text(9pt, hole.rules.map(note).join()), across, 40mm, (1, 0.85, 0.7)) }
    shrunk(score-boxes.with(book.players, hole), across, 60mm, (1, 0.8))
    if hints != () { block(above: 1.5mm, text(7pt, style: "italic", fill: faded, hints.join(" "))) }
  })
}

#let plan-page(plans) = leaf(sideways: plans.len() == 1 and plans.first().wide, for plan in plans {
  block(below: 2mm, squeezed(text(17pt, ..display, plan.title), width))
  block(height: 1fr, width: 100%, filling(plan.svg))
})

#let notes-page = leaf({
  text(17pt, ..display, "Notes")
  for _ in range(if low-ink { 0 } else { 20 }) { block(above: 8mm, below: 0mm, line(length: 100%, stroke: hairline)) }
})

#let booklet(book) = {
  let folio = context {
    let number = here().page()
    let parts = (text(8pt, fill: faded, str(number)), squeezed(imprint, width - 10mm))
    (if calc.odd(number) { parts.rev() } else { parts }).join(h(1fr))
  }
  set page(width: short-side, height: long-side, margin: (rest: margin, bottom: margin + 2mm), footer: folio, footer-descent: 2.5mm)
  cover(book, data.card)
  {
    // Long rules go on larger pages, which are shrunk when they are imposed.
    set page(
      width: short-side / zoom, height: long-side / zoom,
      margin: (rest: margin / zoom, bottom: (margin + 2mm) / zoom),
    )
    rules-sheet(data.rules)
    card-pages(data.card, width / zoom, height / zoom)
  }
  for hole in book.holes { hole-page(book, hole) }
  book.plans.chunks(2).map(plan-page).join()
  [#metadata(none) <last-needed>]
  context {
    let spare = calc.rem-euclid(-locate(<last-needed>).page(), 4)
    if spare > 0 {
      notes-page * (spare - 1)
      page(footer: none, {
        if not low-ink { place(center + horizon, emblem(24mm, width: 70mm)) }
        place(center + bottom, pad(x: 15mm, text(8pt, style: "italic", fill: faded, printing) + parbreak() + imprint))
      })
    }
  }
}
