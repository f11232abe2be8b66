// Dice: their pips, the key to them, and stickers for their faces.
#import "style.typ": *

#let pips = "⚀⚁⚂⚃⚄⚅".clusters()

#let die-face(number, size: 1em) = box(
  width: size, height: size, radius: 18%, baseline: 17%, fill: white, stroke: 0.45pt + ink, {
    let corners = ((), ((1, -1),), ((1, -1),), ((1, -1), (1, 1)), ((1, -1), (1, 1)), ((1, -1), (1, 1), (1, 0)))
    let spots = corners.at(number - 1).map(((x, y)) => ((x, y), (-x, -y))).sum(default: ())
    if calc.odd(number) { spots.push((0, 0)) }
    for (x, y) in spots {
      place(center + horizon, dx: x * size * 0.25, dy: y * size * 0.25, circle(radius: size * 0.105, fill: ink))
    }
  },
)

#let with-pips(body) = {
  show regex("[" + pips.join() + "]+"): found => box(
    found.text.clusters().map(pip => die-face(pips.position(p => p == pip) + 1, size: 1.08em)).join(h(0.35mm)),
  )
  body
}

#let head-cell(body, ..options) = grid.cell(fill: head-fill, ..options, text(fill: head-ink, weight: heavy, body))
#let label-cell(body, ..options) = grid.cell(fill: mist, ..options, text(weight: heavy, body))
#let aside(words) = if words != "" { " " + text(0.88em, weight: "regular", style: "italic", words) }

// A cell is narrow, so its words break sooner than prose does.
#let narrow(words) = layout(room => {
  // One word that nearly fits is better shrunk than broken.
  if pieces(words).len() == 1 and width-of(words) < 1.2 * room.width { squeezed(words, room.width) } else { wrapped(words, room.width) }
})

#let swatch(colour) = if colour != none {
  let outline = if low-ink and colour != "#ffffff" { 0.8pt + rgb(colour) } else { 0.45pt + ink }
  box(width: 2.6mm, height: 2.6mm, radius: 0.6mm, baseline: 12%, fill: tint(rgb(colour)), stroke: outline) + h(1.2mm)
}

#let dice-key(dice) = context {
  let row(die) = {
    let name = swatch(die.colour) + text(weight: "bold", wrapped(die.name, 13mm)) + aside(die.where)
    (grid.cell(rowspan: die.rows.len() + int(die.how != ""), align: left + horizon, name),)
    if die.how != "" { (grid.cell(colspan: 7, align: left + horizon, die.how),) }
    for (first, faces) in die.rows {
      let throws = grid.cell(stroke: (left: none, right: none), inset: (x: if first == "" { 0mm } else { 1mm }), first)
      (throws, ..faces.map(face => grid.cell(inset: (x: 0.3mm), text(0.88em, narrow(face)))))
    }
  }
  set text(calc.min(text.size, 9pt))
  grid(
    columns: (17mm, auto, ..(1fr,) * 6), align: center + horizon, inset: (x: 1.2mm, y: 1.3mm),
    stroke: (x, y) => (y: hairline, left: if x != 1 { hairline }, right: if x > 0 { hairline }),
    ..if dice.any(die => die.rows != ()) {
      (grid.header(label-cell(align: left + horizon, colspan: 2, "Die"), ..range(1, 7).map(n => label-cell(inset: 0.8mm, die-face(n, size: 4.2mm)))),)
    },
    ..dice.map(row).flatten(),
  )
}

// A sticker is a little smaller than the face of the die that it is for.
#let sticker(die, (covers, words), side) = {
  let colour = if die.colour == none { white } else { rgb(die.colour) }
  let fill = tint(colour)
  box(width: side, height: side, radius: 1.3mm, fill: fill, stroke: (thickness: 0.3pt, paint: luma(130), dash: "densely-dotted"), context {
    set text(fill: if is-dark(fill) { white } else { ink }, weight: heavy)
    set par(leading: 0.3em)
    let room = side - 1.4mm
    let sizes = (22pt, 16pt).filter(_ => words.clusters().len() <= 2) + (10pt, 9pt, 8pt, 7pt, 6pt, 5pt, 4pt)
    let size = size-to-fit(words, room, side - 6.5mm, sizes)
    place(center + horizon, block(width: room, align(center, if size == none { text(3.5pt, wrapped(words, room)) } else { text(size, words) })))
    place(center + top, dy: 0.9mm, squeezed(text(4.5pt, weight: "regular", die.name), room))
    if covers != "" { place(center + bottom, dy: -0.6mm, die-face(pips.position(pip => pip == covers) + 1, size: 2.2mm)) }
  })
}

#let sticker-sheet(dice) = page(width: short-side, height: long-side, margin: (rest: margin, bottom: margin + 3mm), {
  text(17pt, ..display, data.short_title + ": stickers for the dice")
  block(below: 4mm, "Print at actual size on sticky paper, cut out, and put each sticker over the pips that it shows.")
  for (die-size, side) in ((16, 13mm), (20, 17mm)) {
    section("For " + str(die-size) + " mm dice")
    for die in dice {
      let sides = if die.faces.len() > 6 { "for a die with " + str(die.faces.len()) + " sides" } else { "" }
      let name = swatch(die.colour) + text(weight: "bold", wrapped(die.name, 30mm)) + aside(die.whose) + aside(sides)
      block(breakable: false, spacing: 2mm, grid(
        columns: (36mm, 1fr), align: left + horizon, name,
        grid(columns: (side,) * 6, gutter: 2mm, ..die.faces.map(face => sticker(die, face, side))),
      ))
    }
  }
})
