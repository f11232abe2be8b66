// A board at playing size. Its tiles come sized, so the margins here match board_sheets.py.
#import "style.typ": *

#let edge = 9mm
#let head-height = 8mm

#let head(board, aside, sign: none) = block(height: head-height, width: 100%, below: 0mm, layout(room => {
  let aside = squeezed(text(9pt, fill: faded, aside), room.width / 2)
  let left = room.width - measure(aside).width - 40mm
  grid(
    columns: (auto, 1fr, auto, auto), align: horizon, rows: 7mm,
    pad(right: 2.5mm, emblem(7mm)),
    squeezed(text(15pt, ..display, board.title), left),
    aside,
    sign,
  )
}))

#let board-key(entries, size) = align(center, par(leading: size / 5, entries.map(((name, svg)) => box(grid(
  columns: 2, column-gutter: size / 5, align: horizon, picture(svg, width: size), name,
))).join(h(size * 0.6, weak: true) + " ")))

#let key(board) = {
  text(9pt, board-key(board.key, 6.5mm))
  let names = board.names.map(((kind, names)) => strong(kind + ": ") + names + ".")
  if names != () { block(above: 2mm, width: 100%, align(center, text(8pt, fill: faded, names.join(" ")))) }
}

// Where a sheet lies among the others.
#let locator(board, sheet) = {
  let down = calc.ceil(board.tiles.len() / board.across)
  pad(left: 3mm, grid(
    columns: (calc.min(3mm, 22mm / board.across),) * board.across, rows: calc.min(3mm, 7mm / down), stroke: hairline,
    ..range(board.tiles.len()).map(i => grid.cell(fill: if i == sheet { faded }, none)),
  ))
}

#let drawn(tile) = picture(tile.svg, width: tile.width * 1mm, height: tile.height * 1mm)

#let sides(landscape) = if landscape { (width: long-side, height: short-side) } else { (width: short-side, height: long-side) }

#let board-sheets(board) = {
  set page(..sides(board.landscape), margin: edge, footer: none)
  let count = board.tiles.len()
  let joined(..parts) = parts.pos().filter(part => part != "").join("  ·  ")
  if count == 1 {
    let tile = board.tiles.first()
    head(board, board.about)
    align(center + horizon, {
      block(spacing: 0mm, drawn(tile))
      block(above: 1mm, breakable: false, key(board))
    })
    return
  }
  page(..sides(board.wide), {
    head(board, joined(board.about, "The whole board, and its key"))
    block(height: 1fr, width: 100%, picture(board.overview, width: 100%, height: 100%, fit: "contain"))
    block(above: 2mm, width: 100%, key(board))
    block(above: 2.5mm, width: 100%, align(center, text(9pt, style: "italic", fill: faded,
      "Print the next " + str(count) + " sheets at actual size and on one side. Cut or fold along the dashed edges, and lay the sheets as shown here. Or print the booklet, which has a hole to a page and needs no tape.",
    )))
  })
  for (i, tile) in board.tiles.enumerate() {
    pagebreak(weak: true)
    head(board, joined("Sheet " + str(i + 1) + " of " + str(count), tile.squares), sign: locator(board, i))
    align(center + horizon, block(spacing: 0mm, drawn(tile)))
  }
}
