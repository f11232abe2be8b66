// A board at playing size. Its tiles come sized, so the margins here match board_sheets.py.
#import "style.typ": *

#let edge = 8mm
#let head-height = 8mm

#let head(board, aside) = block(height: head-height, width: 100%, below: 0mm, layout(room => {
  let aside = text(9pt, fill: faded, aside)
  let left = room.width - calc.min(measure(aside).width, room.width / 2) - 6mm
  grid(
    columns: (1fr, auto), align: bottom,
    squeezed(text(15pt, weight: "bold", fill: club, board.title), left),
    squeezed(aside, room.width / 2),
  )
}))

#let key(board) = align(center, par(leading: 2mm, board.key.map(((name, svg)) => box(grid(
  columns: 2, column-gutter: 1.6mm, align: horizon, picture(svg, width: 8mm), name,
))).join(h(5mm, weak: true) + " ")))

#let drawn(tile) = picture(tile.svg, width: tile.width * 1mm, height: tile.height * 1mm)

#let sides(landscape) = if landscape { (width: long-side, height: short-side) } else { (width: short-side, height: long-side) }

#let board-sheets(board) = {
  set page(..sides(board.landscape), margin: edge)
  let count = board.tiles.len()
  let joined(..parts) = parts.pos().filter(part => part != "").join("  ·  ")
  if count == 1 {
    let tile = board.tiles.first()
    head(board, board.holes)
    align(center + horizon, {
      block(spacing: 0mm, drawn(tile))
      block(above: 3mm, breakable: false, key(board))
    })
    return
  }
  page(..sides(board.wide), {
    head(board, joined(board.holes, "The whole board, and its key"))
    block(height: 1fr, width: 100%, align(center + horizon, picture(board.overview, width: 100%, height: 100%, fit: "contain")))
    block(above: 3mm, width: 100%, key(board))
    block(above: 3mm, width: 100%, align(center, text(style: "italic", fill: faded,
      "Print the next " + str(count) + " sheets at actual size and on one side. Where two sheets meet, cut or fold along the frame, and lay them edge to edge as numbered here.",
    )))
  })
  for (i, tile) in board.tiles.enumerate() {
    pagebreak(weak: true)
    head(board, joined("Sheet " + str(i + 1) + " of " + str(count), tile.squares))
    align(center + horizon, block(spacing: 0mm, drawn(tile)))
  }
}
