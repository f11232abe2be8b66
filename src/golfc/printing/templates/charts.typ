// The rules sheet's charts: lists of lines, tables of throws, and the ground.
#import "style.typ": *
#import "dice.typ": head-cell, label-cell, narrow

// A house rule's letter.
#let mark(letters) = box(
  inset: (x: 0.8mm), outset: (y: 0.7mm), radius: 0.5mm, fill: white, stroke: 0.6pt + ink,
  text(0.9em, fill: ink, weight: "bold", letters),
)

// A sum is not broken at its sign.
#let unbroken(words) = words.replace(regex(" [+−×] "), sign => sign.text.replace(" ", "\u{a0}"))

// What a hazard may add is set apart from the result that it adds to.
#let result(words, bold: true) = {
  show regex("\(\+1 if [^)]+\)"): found => text(0.9em, weight: "regular", style: "italic", found)
  show regex("chart \d+"): box
  show regex("[Yy]ou may( not)?"): found => underline(offset: 0.15em, stroke: 0.4pt, found)
  text(weight: if bold { "bold" } else { "regular" }, unbroken(words))
}

#let cell-lines(lines) = lines.map(((when, then, closes)) => {
  if when != "" { emph(when + ": ") }
  result(then, bold: closes)
}).join(linebreak())

// The cells as patches. In a grid of two dice, neighbours that agree are one patch.
#let patches(table) = {
  let found = ()
  for (y, cells) in table.cells.enumerate() {
    let runs = ()
    for (x, cell) in cells.enumerate() {
      if table.across != "" and runs != () and runs.last().cell == cell { runs.last().width += 1 } else {
        runs.push((cell: cell, x: x, y: y, width: 1, height: 1))
      }
    }
    for run in runs {
      let above = if table.across != "" {
        found.position(other => (other.x, other.width, other.y + other.height, other.cell) == (run.x, run.width, y, run.cell))
      }
      if above == none { found.push(run) } else { found.at(above).height += 1 }
    }
  }
  found
}

// Words as wide as they need to be, up to a width that leaves room for the other columns.
#let capped(words) = context if measure(words).width <= 7.6em.to-absolute() { box(words) } else { box(width: 22mm, wrapped(words.replace("\u{a0}", " "), 22mm)) }

// Faces share a line only if they are bare numbers.
#let faces(labels) = if labels.all(label => label.match(regex("^[−\d to]+$")) != none) { capped(labels.join(", ")) } else {
  labels.map(capped).join(linebreak())
}

#let throw-table(table) = {
  let count = table.cells.first().len()
  let over = (table.caption, table.note, table.across).filter(words => words != "").join(", by ")
  let has-heads = count > 1 or table.across != ""
  let top = int(over != none or not has-heads) + int(has-heads)
  // A grid's cells are too narrow for exceptions, which go beneath it.
  let exceptions(cell) = if count > 1 and cell.lines.last().first() in ("", "Otherwise") { cell.lines.slice(0, -1) } else { () }
  let footnotes = table.cells.flatten().map(exceptions).filter(lines => lines != ()).dedup()
  let sign(lines) = text(weight: "bold", numbering("*", footnotes.position(other => other == lines) + 1))
  let contents(cell) = if exceptions(cell) == () { cell-lines(cell.lines) } else {
    result(cell.lines.last().at(1)) + sym.wj + sign(exceptions(cell))
  }
  let heads = table.columns.zip(table.bases).map(((labels, base)) => label-cell(inset: (x: 0.5mm), text(0.92em, {
    if table.across == "" { narrow(labels.first()) } else { text(weight: "regular", if count > 3 { labels.map(narrow).join() } else { labels.map(label => box(wrapped(label, 20mm))).join(h(1.5mm, weak: true) + " ") }) }
    if base != "" { block(above: 1.2mm, text(0.92em, weight: "regular", style: "italic", "from " + base)) }
  })))
  set par(spacing: 0.45em)
  grid(
    columns: (auto, ..(1fr,) * count), align: center + horizon, inset: (x: 1mm, y: 1.25mm), stroke: hairline,
    grid.header(
      label-cell(rowspan: top, align: center + bottom, inset: (x: 1.5mm), capped(table.down)),
      ..if over != none or not has-heads { (if over == none { label-cell(align: left + horizon, inset: (x: 2mm), "Result") } else { label-cell(colspan: count, over) },) },
      ..if has-heads { heads },
    ),
    ..table.rows.enumerate().map(((y, labels)) => grid.cell(x: 0, y: top + y, fill: mist, inset: (x: 1.5mm), faces(labels))),
    ..patches(table).map(patch => grid.cell(
      x: patch.x + 1, y: top + patch.y, colspan: patch.width, rowspan: patch.height, breakable: false,
      fill: if patch.cell.tint != none { tint(rgb(patch.cell.tint)) },
      ..if not has-heads and table.caption == "" { (align: left + horizon, inset: (x: 2mm)) },
      text(if has-heads and table.caption == "" { 0.92em } else { 1em }, contents(patch.cell)),
    )),
    ..if table.shifts != () {
      let cells = (text(0.92em, weight: "bold", capped("Add to " + table.shifted)), ..table.shifts)
      cells.enumerate().map(((x, body)) => grid.cell(x: x, y: top + table.rows.len(), fill: mist, stroke: (top: firm(0.7pt)), body))
    },
    ..footnotes.enumerate().map(((i, lines)) => grid.cell(
      x: 0, y: top + table.rows.len() + int(table.shifts != ()) + i, colspan: count + 1, align: left, text(0.92em, sign(lines) + " " + cell-lines(lines)),
    )),
  )
}

// Rows as the cells of a grid of three columns: a number, a condition, and what to do.
#let row-cells(rows) = rows.enumerate().map(((i, row)) => {
  let (numbered, i) = (rows.len() > 1, rows.slice(0, i).filter(row => "table" not in row).len())
  let number = grid.cell(inset: (left: if numbered { 1.3mm } else { 0mm }, right: 0mm), if numbered { text(0.8em, fill: faded, str(i + 1)) })
  if "table" in row {
    (grid.cell(colspan: 3, inset: 0mm, throw-table(row.table)),)
  } else if "gate" in row {
    (number, grid.cell(colspan: 2, emph(row.gate)))
  } else {
    let fill = if row.may { cream }
    let set-in = (left: if row.inside { 4.5mm } else { 1.3mm })
    let then = result(row.then, bold: row.closes)
    (grid.cell(fill: fill, inset: number.inset, number.body),)
    if row.when == "" { (grid.cell(colspan: 2, fill: fill, inset: set-in, then),) } else {
      (grid.cell(fill: fill, inset: set-in, unbroken(row.when)), grid.cell(fill: fill, then))
    }
  }
}).flatten()

#let banner(title, where) = grid.header(grid.cell(colspan: 3, fill: head-fill, inset: 1.6mm, {
  set text(fill: head-ink, weight: "bold")
  if where.len() <= 24 { grid(columns: (1fr, auto), column-gutter: 3mm, title, where) } else {
    title + linebreak() + text(weight: "regular", where)
  }
}))

#let framed(..cells) = grid(
  columns: (auto, 1.15fr, 1fr), align: left + horizon, inset: (x: 1.3mm, y: 1.25mm),
  stroke: (x, y) => (y: hairline, left: if x == 0 { hairline }),
  grid.vline(x: 3, stroke: hairline), ..cells,
)

#let across(body, ..options) = grid.cell(colspan: 3, ..options, body)

#let chart(chart, numbered) = framed(
  banner(if numbered { "Chart " + str(chart.number) + ".  " } + chart.title, chart.where), ..row-cells(chart.rows),
)

#let parts(rule) = rule.parts.map(part => (across(fill: mist, strong(part.title)), ..row-cells(part.rows))).flatten()

#let house-rule(rule) = framed(
  banner(mark(rule.mark) + h(1.8mm) + rule.name, if rule.where == "" { "Every hole" } else { upper(rule.where.first()) + rule.where.slice(1) }),
  ..if rule.about != "" { (across(text(0.92em, style: "italic", rule.about)),) },
  ..parts(rule),
)

#let effects(layers, nothing) = if layers == () { text(fill: faded, nothing) } else {
  let numbered = layers.any(layer => layer.rows.any(row => "did not do line" in row.at("when", default: "")))
  layers.map(layer => layer.rows.enumerate().map(((i, row)) => block(spacing: 1.7mm, inset: (left: if row.at("inside", default: false) { 2mm } else { 0mm }), {
    if layer.only != "" { mark(layer.only) + " " }
    if numbered { text(0.8em, fill: faded, str(i + 1) + " ") }
    if "gate" in row { emph(row.gate) } else {
      if row.when != "" { emph(row.when + ": ") }
      result(row.then, bold: row.closes)
    }
  }))).flatten().join()
}

#let ground(terrains, cell) = {
  // A column in which nothing ever happens is left out.
  let used = (("over", "Flying over it"), ("onto", "Landing on it")).filter(((key, _)) => terrains.any(row => row.at(key) != ()))
  grid(
    columns: (0.8fr, ..used.map(((key, _)) => if key == "over" { 1fr } else { 1.2fr })), align: left + horizon, inset: (x: 1.3mm, y: 1.25mm), stroke: hairline,
    grid.header(head-cell(upper(cell.first()) + cell.slice(1)), ..used.map(((_, head)) => head-cell(head))),
    ..terrains.map(row => (narrow(row.name), ..used.map(((key, _)) => effects(row.at(key), if row.name == "Anywhere, first" { "" } else { "Play on" })))).flatten(),
  )
}
