// The one source of every printout. All that it prints comes from `data`, as plain strings.
#import "style.typ": *
#import "card.typ": full-card
#import "pocket.typ": pocket-card

#set document(title: data.title)
// An emoji font has digits and spaces of its own, so it comes last.
#let fonts = (..data.fonts, "Libertinus Serif").sorted(key: name => int("emoji" in lower(name)))
#set text(font: fonts, size: 10pt, fill: ink, lang: "en", hyphenate: false)
#set par(leading: 0.5em, spacing: 0.7em)
// A word too long for a line of prose may break anywhere.
#show regex("\S{30,}"): word => breakable(word.text)

#if "booklet" in data {
  import "booklet.typ": booklet
  booklet(data.booklet)
} else {
  // The imprint, this far from the left and the foot of each sheet.
  let signed(x, y, body) = {
    set page(foreground: if data.imprint != () {
      place(bottom + left, dx: x, dy: -y, squeezed(imprint, short-side - 75mm))
    })
    body
  }
  if data.pocket { pocket-card(data.card) } else {
    signed(12mm, if data.paper == none { 3mm } else { 8.5mm }, full-card(data.card))
  }
  if "rules" in data {
    import "rules.typ": rules-sheet
    signed(margin, 8mm, rules-sheet(data.rules))
  }
  if "boards" in data {
    import "board.typ": board-sheets
    for board in data.boards { signed(9mm, 6mm, board-sheets(board)) }
  }
  if "stickers" in data {
    import "dice.typ": sticker-sheet
    signed(margin, 8mm, sticker-sheet(data.stickers))
  }
}
