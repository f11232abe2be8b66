// A booklet's sheets: the pages of a finished PDF, two to a side.
#let plan = json(bytes(sys.inputs.plan))
#let pages = bytes(json(bytes(sys.inputs.pages)))
#let (height, width) = plan.paper.map(side => side * 1mm)

#set document(title: plan.title)
#for side in plan.sides {
  page(width: width, height: height, margin: 0mm, for (half, number) in side.enumerate() {
    place(dx: half * width / 2, image(pages, format: "pdf", page: number, width: width / 2))
  })
}
