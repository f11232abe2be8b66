// The pocket card: one side of one sheet, folded in four. The right half is the inside.
#import "style.typ": *
#import "table.typ": *
#import "card.typ": course-title, facts, fields, key, signatures, small-print, writing-rows

#let (panel-width, panel-height) = (long-side / 2, short-side / 2)
#let edge = 7mm
#let (width, height) = (panel-width - 2 * edge, panel-height - 2 * edge)
#let zooms = (0.9, 0.82, 0.75, 0.68, 0.62)
#let folding = "Fold the left half of the sheet behind the right, then the top down over the bottom."

#let panel(column, row, body, rows: 1) = place(
  top + left, dx: column * panel-width + edge, dy: row * panel-height + edge,
  block(width: width, height: height + (rows - 1) * panel-height, body),
)

#let cover(card, part) = block(
  width: 100%, height: 100%, stroke: firm(1.4pt), inset: 1.2mm,
  block(width: 100%, height: 100%, stroke: if not low-ink { 0.5pt + gold }, align(center + horizon, shrunk(across => pad(x: 10mm, {
    set align(center)
    stack(
      spacing: 3.4mm,
      emblem(21mm, width: 60mm),
      course-title(across - 20mm, (26pt, 22pt, 18pt, 15pt, 12pt)),
      text(10pt, style: "italic", fill: faded, card.game),
      text(9pt, weight: "semibold", facts(card)),
      ..if part != none { (caps(part, fill: club),) },
      pad(x: 14mm, top: 3mm, fields(("Event", card.event), ("Date", card.date))),
      ..if data.imprint != () { (imprint,) },
    )
  }), width, height - 8mm, (1, 0.85, 0.7)))),
)

#let pocket-card(card) = {
  set page(width: long-side, height: short-side, margin: 0mm)
  context {
    let band-at(band, writing: least-writing) = across => band-table(card, band, across, writing: writing)
    let fits(room) = zooms.find(zoom => card.bands.all(band => height-at(band-at(band), width, zoom) <= room))
    // A nine too tall for half of the inside takes all of it.
    let rows = if fits(height) == none { 2 } else { 1 }
    let room = height + (rows - 1) * panel-height
    let zoom = fits(room)
    let nine(band) = if zoom == none { shrunk(band-at(band), width, room, (0.55, 0.5, 0.45)) } else {
      let spare = (room - height-at(band-at(band), width, zoom)) / zoom / writing-rows((band,))
      zoomed(band-at(band, writing: calc.min(least-writing + spare, 12mm)), width, zoom)
    }

    let sheets = card.bands.chunks(3 - rows)
    let print = key(card) + small-print(card).join()
    let foot = signatures(card) + block(above: 4mm, text(7.5pt, style: "italic", fill: faded, folding))
    let above-foot = height - measure(block(width: width, foot)).height - 5mm
    let holds(room) = zoom-to-fit(_ => print, width, room, zooms) != none
    // The small print goes inside if a nine leaves room, else on the back, else on its own sheet.
    let inside = rows == 1 and card.bands.len() == 1 and holds(height)
    let on-back = not inside and holds(above-foot)
    for bands in sheets {
      let part = if sheets.len() > 1 { "Holes " + str(bands.first().first) + " to " + str(bands.last().last) }
      pagebreak(weak: true)
      let fold = (paint: luma(170), thickness: 0.4pt, dash: "dotted")
      place(line(start: (50%, 0%), end: (50%, 100%), stroke: fold))
      place(line(start: (0%, 50%), end: (100%, 50%), stroke: fold))
      panel(0, 0, rotate(180deg, cover(card, part)))
      for (row, band) in bands.enumerate() { panel(1, row, nine(band), rows: rows) }
      if inside { panel(1, 1, shrunk(_ => print, width, height, (1,) + zooms)) }
      panel(0, 1, {
        if on-back { shrunk(_ => print, width, above-foot, (1,) + zooms) } else { align(center, pad(top: 12mm, emblem(18mm))) }
        place(bottom, foot)
      })
    }
    if not (inside or on-back) { page(margin: margin, columns: 2, print) }
  }
}
