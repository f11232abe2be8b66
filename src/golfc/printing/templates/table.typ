// One band of the scorecard's table.
#import "style.typ": *

#let label-width = 29mm
#let least-writing = 7mm

#let hazard-symbol(hazard) = box(width: 3.7mm, height: 3.7mm, if "svg" in hazard {
  let outlined = hazard.svg.replace(regex("fill=\"#\\w+"), "fill=\"none")
  picture(if low-ink { outlined } else { hazard.svg }, width: 100%)
} else {
  place(center + horizon, circle(radius: 1.65mm, fill: white, stroke: 0.6pt + ink))
  place(center + horizon, text(if hazard.letters.clusters().len() > 1 { 5pt } else { 7pt }, weight: "bold", hazard.letters))
})

#let dot(received) = box(circle(
  radius: 0.52mm, fill: if received { ink } else { white }, stroke: 0.4pt + ink,
))

// Past three, strokes are easier to read as a number.
#let dots(count) = text(6pt, top-edge: "bounds", if calc.abs(count) <= 3 {
  ((dot(count > 0),) * calc.abs(count)).join(h(0.4mm))
} else { str(calc.abs(count)) + "×" + dot(count > 0) })

// Under par is circled and over par is boxed, twice for two or more.
#let ringed(body, to-par, size: 5mm) = box(width: size, height: size, {
  let shape = if to-par < 0 { circle } else { square }
  let colour = if to-par < 0 { rgb("#b9302a") } else { ink }
  let inner = if to-par < 0 { size } else { size * 0.92 }
  for ring in range(calc.min(calc.abs(to-par), 2)) {
    place(center + horizon, shape(width: inner + ring * size * 0.18, stroke: 0.5pt + colour))
  }
  place(center + horizon, box(width: size * 2, align(center, body)))
})

// Names lie flat if their column is wide enough, and otherwise stand on end. `names` are those of
// every band and `narrowest` the least width, so that all bands choose alike.
#let name-cells(cells, width, names, narrowest) = {
  let (room, least) = (width - 1.6mm, narrowest - 1.6mm)
  let flat = (9pt, 8pt, 7pt).find(size => names.all(name => size-to-fit(name, least, 9mm, (size,)) != none))
  let tall = calc.min(20mm, calc.max(4mm, ..names.map(name => measure(text(8.5pt, name)).width + 0.5mm)))
  cells.map(cell => {
    if cell.text == "" { return none }
    set par(leading: 0.3em, spacing: 0.4em)
    if flat != none { block(width: room, text(flat, cell.text)) } else if least > 15mm {
      let size = if size-to-fit(cell.text, room, 9mm, (8pt,)) == none { 6.5pt } else { 8pt }
      block(width: room, text(size, wrapped(cell.text, room)))
    } else {
      let size = size-to-fit(cell.text, tall, room, (8.5pt, 7.5pt, 6.5pt))
      let words = if size != none { text(size, cell.text) } else { text(6pt, wrapped(cell.text, tall)) }
      squeezed(rotate(-90deg, reflow: true, block(width: tall, words)), room)
    }
    if cell.detail != "" { block(above: 1.1mm, squeezed(text(7pt, style: "normal", cell.detail), room)) }
  })
}

#let written(row, cell, width, total) = {
  let pen = text.with(fill: pencil, weight: if total { "bold" } else { "semibold" })
  if cell.dots != 0 { place(top + right, dx: -0.6mm, dy: -0.4mm, dots(cell.dots)) }
  if row.kind == "tally" { squeezed(pen(9.5pt, cell.text), width - 1mm) } else if total {
    squeezed(pen(11pt, cell.text), width - 1mm)
  } else if cell.text != "" {
    let size = if cell.text.len() > 2 { 7.5pt } else { 10.5pt }
    move(dy: 0.35mm, dx: -0.2mm, ringed(pen(size, cell.text), cell.to_par, size: 4.6mm))
  }
}

#let printed(cell, width, hazards) = if cell.symbols.len() > 0 {
  set par(leading: 0.3mm)
  let symbols = cell.symbols.map(i => hazard-symbol(hazards.at(i)))
  let across = calc.max(2, calc.floor(width / 3.3mm))
  let lines = symbols.chunks(across).map(line => stack(dir: ltr, spacing: 0.1mm, ..line))
  pad(y: -0.7mm, squeezed(stack(spacing: 0.3mm, ..lines), width - 0.8mm))
} else if cell.text.len() > 2 { squeezed(cell.text, width - 1.2mm) } else { cell.text }

// The letters of a hole's house rules, three to a line.
#let rule-marks(letters, width) = if letters != "" {
  let lines = letters.split(" ").chunks(3).map(line => line.join(" "))
  pad(y: -0.3mm, squeezed(text(8pt, weight: "semibold", stack(spacing: 0.8mm, ..lines)), width - 1mm))
}

#let row-label(row, height) = {
  set par(leading: 0.35em)
  let room = label-width - 3mm
  let long = row.label.clusters().len() > 16
  let name = text(if long { 0.8em } else { 1em }, wrapped(row.label, room))
  if row.faint { name = text(fill: luma(165), weight: "regular", name) }
  let detail = text(7pt, weight: "regular", style: "italic", wrapped(row.detail, room))
  let words = if row.detail == "" { name } else {
    let beside = row.kind != "score" and measure(text(weight: "bold", row.label) + " " + text(7pt, row.detail)).width < room
    name + if beside { " " } else { linebreak() } + detail
  }
  grid(columns: (0pt, room), align: left + horizon, box(height: height), words)
}

#let row-colours(row) = if row.kind == "hole" { (head-fill, head-ink) } else if low-ink { (none, ink) } else if row.colour != none and row.kind in ("tee", "name") {
  (rgb(row.colour), if is-dark(row.colour) { white } else { ink })
} else if row.colour not in (none, "#ffffff") {
  (rgb(row.colour).lighten(78%), ink)
} else if row.kind == "par" { (mist, ink) } else if row.kind == "tally" { (cream.lighten(40%), ink) } else { (none, ink) }

// A total's column is this many times as wide as a hole's.
#let total-share = 1.15
#let shares(band) = band.totals.map(total => if total { total-share } else { 1 }) + (total-share,) * if band.ends { 2 } else { 0 }
#let most-shares(card) = calc.max(..card.bands.map(band => shares(band).sum()))

#let row-cells(card, band, i, width, writing) = {
  let row = band.rows.at(i)
  let hole-width = (width - label-width) / shares(band).sum()
  let total-width = hole-width * total-share
  let (fill, colour) = row-colours(row)
  let height = if row.kind == "score" { writing } else if row.kind == "tally" { writing * 0.82 } else if row.kind == "hole" { 6.4mm } else { 5.3mm }
  let heavy = row.kind in ("hole", "par")
  let cell(body, total: false, ..options) = grid.cell(
    fill: if total and fill == none { cream } else { fill }, ..options,
    text(fill: colour, weight: if (total or heavy) and not low-ink { "bold" } else { "regular" }, body),
  )
  let bodies = if row.kind == "name" {
    let names = card.bands.map(other => other.rows.at(i).cells.map(cell => cell.text)).flatten().dedup()
    name-cells(row.cells, hole-width, names, (width - label-width) / most-shares(card))
  } else {
    row.cells.zip(band.totals).map(((given, total)) => {
      let width = if total { total-width } else { hole-width }
      if row.kind in ("score", "tally") { written(row, given, width, total) } else if row.kind == "marks" {
        rule-marks(given.text, width)
      } else {
        text(style: if row.kind == "aside" { "italic" } else { "normal" }, printed(given, width, card.hazards))
      }
    })
  }
  (cell(inset: (x: 1.5mm), text(weight: if low-ink { "regular" } else if heavy { "bold" } else { "semibold" }, row-label(row, height - 2.4mm))),)
  bodies.zip(band.totals).map(((body, total)) => cell(body, total: total))
  row.ends.map(end => cell(total: true, colspan: 3 - row.ends.len(), if row.kind == "score" {
    squeezed(text(11pt, fill: pencil, end), total-width - 1mm)
  } else if row.ends.len() == 1 { squeezed(text(8.5pt, end), total-width * 2 - 2mm) } else { end }))
}

// `writing` is the height of a row that a player writes in.
#let band-table(card, band, width, writing: least-writing) = context {
  let rows = range(band.rows.len()).map(i => row-cells(card, band, i, width, writing))
  let first-player = band.rows.position(row => row.kind == "score")
  let edges = range(band.totals.len()).filter(i => band.totals.at(i)).map(i => (i + 1, i + 2)).flatten()
  set text(9.5pt, number-type: "lining")
  grid(
    columns: (label-width, ..shares(band).map(share => share * 1fr)),
    align: center + horizon,
    inset: (y: 1.2mm),
    stroke: hairline,
    grid.header(..rows.first()),
    ..rows.slice(1).flatten(),
    ..(0, first-player, rows.len()).map(y => grid.hline(y: y, stroke: firm(0.9pt))),
    ..(0, 1, shares(band).len() + 1, ..edges).dedup().map(x => grid.vline(x: x, stroke: firm(0.9pt))),
  )
}
