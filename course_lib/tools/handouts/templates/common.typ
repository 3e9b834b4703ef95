// What every PDF shares. Before this come `course`, `subtitle`, `author`, `book` (true in the
// book) and `linked`, the lessons that a link can lead to.

#let blue = rgb("#005a8f")
#let grey = luma(85)
#let rule = 0.5pt + luma(190)
#let horizontalrule = line(length: 100%, stroke: rule)
#let numbered(number, formula) = grid(columns: (1fr, auto), gutter: 3mm, align: horizon, formula, [(#number)])

#let house-style(body) = {
  set text(font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans"))
  set text(lang: "en", region: "GB")
  set math.mat(column-gap: 0.9em, row-gap: 0.35em)
  show math.equation: set text(font: ("New Computer Modern Math", "DejaVu Sans"), weight: 400)
  show raw: set text(font: ("DejaVu Sans Mono", "DejaVu Sans"))
  set table(stroke: (_, y) => (bottom: if y > 0 { rule }), inset: (x: 7pt, y: 5pt))
  set table.hline(stroke: 0.7pt)
  show table: set par(justify: false)
  // A formula that is too wide is made smaller.
  show math.equation.where(block: true): it => layout(room => {
    let width = measure(it).width
    if width <= room.width { it } else { scale(room.width / width * 100%, reflow: true, box(width: width, it)) }
  })
  body
}
