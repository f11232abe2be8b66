// The colours, and the ways of making things fit, that every page shares.
#let data = json(bytes(sys.inputs.data))

// For low ink nothing is filled. So every fill is `head-fill`, `cream`, `mist` or `tint(colour)`.
#let low-ink = data.look.low_ink
#let tint(colour) = if low-ink { white } else { colour }

// The palest grey that still has a contrast of 4.5 to 1 on white.
#let ink = if low-ink { luma(118) } else { rgb("#1b2620") }
// The designer's colour, for headings and lines.
#let club = if low-ink { ink } else { rgb(data.look.colour) }
// A table's head, and the words on it.
#let head-fill = tint(club)
#let head-ink = if low-ink { ink } else { white }
#let gold = if low-ink { luma(195) } else { rgb("#a8853a") }
#let cream = tint(rgb("#f6f1e1"))
#let mist = tint(club.lighten(88%))
#let faded = if low-ink { ink } else { rgb("#5c6a61") }
#let pencil = if low-ink { luma(70) } else { rgb("#1f3f8f") }
#let hairline = if low-ink { 0.25pt + luma(180) } else { 0.4pt + rgb("#8b9a8f") }
// The weight of a label. A result in bold ends the reading, so that is bold in any ink.
#let heavy = if low-ink { "regular" } else { "bold" }
// Large lettering.
#let display = if low-ink { (fill: luma(140), weight: "regular") } else { (fill: club, weight: "bold") }
// The stroke of a frame or a heavy rule.
#let firm(thickness) = if low-ink { 0.35pt + luma(160) } else { thickness + club }

// The sides of a page, which in a booklet is half a sheet.
#let (short-side, long-side) = {
  let (short, long) = if data.paper == none { (210mm, 297mm) } else { data.paper.map(side => side * 1mm) }
  if "booklet" in data { (long / 2, short) } else { (short, long) }
}
#let margin = if "booklet" in data { 9mm } else { 11mm }

// How much a booklet's rules and card are shrunk.
#let zoom = float(sys.inputs.at("zoom", default: 1))

#let is-dark(colour) = {
  let (red, green, blue, ..) = rgb(colour).components()
  0.299 * red + 0.587 * green + 0.114 * blue < 53%
}

#let picture(svg, ..size) = image(bytes(svg), format: "svg", ..size)

#let caps(words, ..style) = text(tracking: 0.05em, ..style, smallcaps(words))

#let breakable(word) = word.clusters().map(box).join()

// What lies between the places where a line may break.
#let pieces(words) = words.matches(regex("[^ -]*[ -]?")).map(found => found.text).filter(piece => piece != "")

// This and the other functions that give back a measurement are called in a context.
#let width-of(piece, size: 1em) = measure(text(size, piece.trim())).width

// Text in which a word wider than `width` may break anywhere.
#let wrapped(words, width) = context {
  pieces(words).map(piece => if width-of(piece) > width { breakable(piece) } else { piece }).join()
}

// The body, made smaller if it is wider than `width`.
#let squeezed(body, width) = context {
  let natural = measure(body).width
  if natural <= width { body } else {
    scale(width / natural * 100%, reflow: true, box(width: natural + 0.1pt, body))
  }
}

// The first of `sizes` at which the words fit a box with none broken, or none.
#let size-to-fit(words, width, height, sizes) = sizes.find(size => {
  let whole = pieces(words).all(piece => width-of(piece, size: size) <= width)
  whole and measure(block(width: width, text(size, words))).height <= height
})

// `make(width)` lays something out. This is it drawn at `zoom`, and still `width` across.
#let zoomed(make, width, zoom) = scale(
  zoom * 100%, origin: top + left, reflow: true, block(width: width / zoom, make(width / zoom)),
)

#let height-at(make, width, zoom) = measure(block(width: width / zoom, make(width / zoom))).height * zoom

// The first of `zooms` at which it is no taller than `height`, or none.
#let zoom-to-fit(make, width, height, zooms) = zooms.find(zoom => height-at(make, width, zoom) <= height)

// As large as fits, however small that is.
#let shrunk(make, width, room, zooms) = context {
  let zoom = zoom-to-fit(make, width, room, zooms)
  zoomed(make, width, if zoom != none { zoom } else { zooms.last() * room / height-at(make, width, zooms.last()) })
}

#let logo = if "logo" in sys.inputs { bytes(json(bytes(sys.inputs.logo))) }

// The designer's logo or golfc's own. A wide logo may take `width`.
#let emblem(size, width: none) = if logo != none {
  image(logo, width: if width == none { size } else { width }, height: size, fit: "contain")
} else {
  let drawing = read(if low-ink { "emblem-outline.svg" } else { "emblem.svg" })
  picture(drawing.replace("#1c4a33", rgb(club).to-hex()), width: size)
}

// The author's line and the map's credit, which go on every sheet.
#let imprint = text(6.5pt, fill: faded, data.imprint.join("  ·  "))

#let section(title) = block(
  width: 100%, sticky: true, above: 3.5mm, below: 2mm, inset: (bottom: 1.1mm), stroke: (bottom: 0.6pt + gold),
  caps(title, fill: club, weight: heavy, size: 1.1em),
)

// A paragraph with a lead-in in bold, and an aside after that.
#let note((lead, aside, words)) = block(spacing: 0.75em, {
  text(weight: "bold", fill: club, lead)
  if aside != "" { emph(" (" + aside + ")") }
  if lead != "" and words != "" { text(weight: "bold", fill: club, ".") + " " }
  words
})
