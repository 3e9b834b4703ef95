// The look of a deck's PDF. A page is 960 by 540 points.

// A deck is handed out alone, so only a link to the web leads anywhere.
#let link(address, words) = if address.contains(regex("^\w+:")) { std.link(address, words) } else { words }

// Words at the largest size, up to `size`, at which they take no more than `height`.
#let fitted(size, width, height, body) = context {
  let size = size
  while size > 6pt and measure(text(size, body), width: width).height > height { size *= 0.96 }
  block(width: width, text(size, body))
}

#let drawing((path, alt, shape, label, caption), size: 15pt) = layout(room => {
  let words = if label != "" { pad(top: 6pt, text(size)[#strong(label). #caption]) }
  let height = calc.min(shape * room.width, room.height - measure(words, width: room.width).height)
  let both = grid(columns: 100%, image(path, alt: alt, height: height), words)
  block(height: room.height, align(center + horizon, both))
})

#let whole = block.with(width: 100%, height: 100%)

#let sheet(number, is-first, title, body) = page(
  footer: text(11pt, fill: grey)[#h(1fr) #number],
  grid(rows: (auto, 1fr), columns: 100%, row-gutter: 14pt,
    block(width: 100%, inset: (bottom: 12pt), stroke: (bottom: 1.5pt + luma(215)), text(
      30pt, weight: "bold", fill: blue, if is-first { heading(title) } else { title },
    )),
    body,
  ),
)

#let slide(number, is-first, way, picture, title, words) = sheet(number, is-first, title, layout(room => {
  if way == "alone" {
    block(height: room.height, align(horizon, fitted(26pt, room.width, room.height, words)))
  } else if way == "beside" {
    grid(columns: (auto, 1fr), rows: room.height, column-gutter: 22pt, align: horizon,
      fitted(22pt, 0.31 * room.width, room.height, words), whole(drawing(picture)))
  } else {
    block(height: room.height, grid(rows: (auto, 1fr), row-gutter: 14pt,
      fitted(22pt, room.width, 0.5 * room.height, words), whole(drawing(picture))))
  }
}))

#let strip(number, panels, title) = sheet(number, false, title, {
  let columns = if panels.len() == 3 and panels.first().at(2) > 0.55 { 3 } else { 2 }
  grid(
    columns: (1fr,) * columns, rows: (1fr,) * calc.ceil(panels.len() / columns), gutter: 12pt,
    ..panels.map(panel => whole(drawing(panel, size: 13pt))),
  )
})

// The cells come in threes: the left side, the right side and the reason.
#let derivation(visible, ..cells) = layout(room => {
  let formula(cell) = {
    let found = cell.at("children", default: (cell,)).find(it => it.func() == math.equation)
    if found == none { return [] }
    text(top-edge: "bounds", bottom-edge: "bounds", box(math.equation(math.display(found.body))))
  }
  let rows = cells.pos().chunks(3).map(((a, b, why)) => (formula(a), formula(b), why))
  let widest(side) = calc.max(..rows.map(row => measure(row.at(side)).width))
  let gap = 0.28em.to-absolute()
  let width = widest(0) + gap + widest(1) + 1pt
  let factor = calc.min(1, 0.74 * room.width / width)
  align(center, grid(columns: (factor * width, auto), column-gutter: 1.2em, row-gutter: 0.85em, align: horizon + left, ..rows.enumerate().map(
    ((i, (a, b, why))) => (
      scale(factor * 100%, reflow: true, box(width: width, [#h(widest(0) - measure(a).width)#a#h(gap)#b])),
      text(0.8em, fill: grey, why),
    ).map(cell => if i < visible { cell } else { hide(cell) }),
  ).flatten()))
})

#let deck(number, title, part, home, body) = {
  set document(title: number + " · " + title, author: author, date: none)
  set page(width: 960pt, height: 540pt, margin: (x: 38pt, top: 28pt, bottom: 28pt))
  show: house-style
  set text(26pt)
  set par(leading: 0.7em, spacing: 1.1em)
  set list(spacing: 1em)
  set enum(spacing: 1em)
  set table(inset: (x: 0.5em, y: 0.4em))
  show table: set text(0.9em)
  show table: set align(left)
  show table.cell.where(y: 0): strong
  show math.equation.where(block: false): box
  show quote: set block(spacing: 1em)
  show heading: it => it.body
  show heading: set text(30pt)
  show raw.where(block: true): block.with(width: 100%, fill: luma(245), inset: 0.6em)
  show quote: it => block(
    width: 100%, inset: 0.55em, fill: rgb("#eef5fa"), stroke: (left: 4pt + blue), it.body,
  )
  page(align(horizon, block(inset: (left: 24pt, y: 10pt), stroke: (left: 6pt + blue))[
    #text(fill: blue, weight: "bold")[Lesson #number #if part != "" [ · #part]]

    #text(54pt, weight: "bold", title)

    #course #if author != "" [ · #author]

    #if home != "" { text(18pt, fill: blue, std.link(home, underline[Read the lesson])) }
  ]))
  body
}
