// The one source of every printout. All that it prints comes from `data`, as plain strings.
#import "style.typ": *
#import "card.typ": full-card
#import "pocket.typ": pocket-card

#set document(title: data.title)
#set text(font: data.fonts + ("Libertinus Serif",), size: 10pt, fill: ink, lang: "en", hyphenate: false)
#set par(leading: 0.5em, spacing: 0.7em)
// A word too long for a line of prose may break anywhere.
#show regex("\S{30,}"): word => breakable(word.text)

#if data.pocket { pocket-card(data.card) } else { full-card(data.card) }

#if "rules" in data {
  import "rules.typ": rules-sheet
  rules-sheet(data.rules)
}
#if "boards" in data {
  import "board.typ": board-sheets
  for board in data.boards { board-sheets(board) }
}
