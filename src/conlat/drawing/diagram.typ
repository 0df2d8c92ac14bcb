// The shapes of a diagram, with each line of text set at its point. See typeset.py.
#let picture = json(bytes(sys.inputs.picture))
#let px = picture.unit * 1pt

#set page(width: picture.width * px, height: picture.height * px, margin: 0pt)
#set text(font: picture.fonts, top-edge: "baseline", bottom-edge: "baseline")

#place(image(bytes(sys.inputs.shapes), format: "svg", width: 100%, height: 100%))
#for line in picture.texts {
  let body = text(
    size: line.size * px,
    fill: rgb(picture.colours.at(line.colour)),
    style: if line.is_italic { "italic" } else { "normal" },
    line.text,
  )
  let share = (start: 0, middle: 0.5, end: 1).at(line.anchor)
  context place(dx: line.x * px - share * measure(body).width, dy: line.y * px, body)
}
