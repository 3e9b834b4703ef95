// The look of the lessons, the book and the sheets.

#let caps(body, fill: blue) = text(8.5pt, fill: fill, tracking: 0.08em, weight: "bold", upper(body))
#let aside(body) = text(9pt, fill: grey, style: "italic", body)

// Cross-references

#let mark(name) = [#metadata(none)#label(name)]
#let page-of(name) = context link(label(name))[page~#counter(page).at(label(name)).first()]

// Paper cannot be clicked, so a link to a lesson also says where it leads.
#let link(address, ..words) = {
  if type(address) != str or address.contains(regex("^\w+:")) {
    return text(fill: blue, std.link(address, ..words))
  }
  let (stem, words) = (address.split(".ipynb").first(), words.pos().first())
  if not stem.contains(regex("^\d\d_\w+$")) { return words }
  let number = stem.slice(0, 2)
  if stem in linked {
    text(fill: blue, std.link(if book { label(stem) } else { stem + ".pdf" }, words))
  } else { words }
  if book and stem in linked [ (#page-of(stem))]
  else if number not in repr(words) [ (lesson~#number)]
}

// Titles

#let lesson-title(stem, title, part, part-title) = {
  pagebreak(weak: true)
  let number = stem.slice(0, 2)
  v(if book { 14mm } else { 2mm })
  mark(stem)
  caps[Lesson #number #if part != "" [ · #part-title]]
  heading(level: 1, supplement: number, title)
}

#let sheet-title(kind, title, note) = {
  caps[#course · #kind]
  heading(level: 1, supplement: "", title)
  if note != "" { block(aside(note)) }
}

#let part-page(name, title, summary) = page(header: none, footer: none, {
  v(30%)
  caps(text(13pt, name))
  [#heading(level: 1, supplement: name, title)<part>]
  block(width: 75%, par(justify: false, text(13pt, summary)))
})

#let closing(title) = {
  pagebreak(weak: true)
  v(14mm)
  heading(level: 1, supplement: "", title)
}
#let back-title(stem, title) = heading(level: 2, outlined: false, bookmarked: true)[
  #stem.slice(0, 2) · #title
]
#let back-heading(title) = if book { heading(level: 3, caps(title)) } else {
  heading(level: 2, title)
}

#let front-matter() = {
  page(header: none, footer: none, {
    v(22%)
    text(40pt, weight: "bold", course)
    block(width: 70%, above: 9mm, par(justify: false, text(17pt, fill: grey, subtitle)))
    block(above: 9mm, text(15pt, author))
    v(1fr)
    // Descent with a bold rate, hopping from side to side of a parabola.
    let at(w) = (83mm + 72mm * w, 70mm - 70mm * w * w)
    let path = range(14).map(k => at(-0.95 * calc.pow(-0.8, k)))
    let trace(points, stroke) = place(curve(
      stroke: stroke, curve.move(points.first()), ..points.slice(1).map(curve.line),
    ))
    block(height: 70mm, width: 100%, {
      trace(range(-50, 51).map(i => at(i / 50)), 1.6pt + blue)
      trace(path, 0.8pt + rgb("#D55E00"))
      for (x, y) in path {
        place(dx: x - 1mm, dy: y - 1mm, circle(radius: 1mm, fill: rgb("#D55E00")))
      }
    })
    v(1fr)
  })
  show outline.entry: it => {
    let (element, place) = (it.element, it.element.location())
    let row(number, body) = std.link(place, grid(columns: (9mm, 1fr), number, body))
    if element.at("label", default: none) == <part> {
      block(above: 1.9em, sticky: true, std.link(place, caps[#element.supplement · #element.body]))
    } else if it.level == 1 {
      let words = [#element.body #h(1fr) #it.page()]
      block(above: 1.2em, sticky: true, strong(row(element.supplement, words)))
    } else { block(above: 0.55em, text(10pt, row(none, it.inner()))) }
  }
  outline(title: [Contents], depth: 2)
}

// The pieces of a lesson

// A run of letters too long for a line is given places to break.
#let wrapped(source, language) = {
  show regex("\S{60,}"): it => it.text.clusters().join(sym.zws)
  raw(source, lang: language, block: true)
}
#let short(source) = source.split("\n").len() <= 16
#let code(source, fill: luma(245)) = block(
  width: 100%, fill: fill, inset: 7pt, radius: 2pt, breakable: not short(source),
  wrapped(source, "python"),
)
#let printed(source) = block(
  width: 100%, above: 0.6em, inset: (x: 7pt, y: 3pt), stroke: (left: 1pt + luma(190)),
  breakable: not short(source), wrapped(source, none),
)

// Figures are drawn at 100 pixels an inch, with lettering of about 10 points.
#let picture(path, alt, pixels) = block(width: 100%, above: 1.3em, below: 0.7em, sticky: true, layout(room => {
  align(center, image(path, alt: alt, width: calc.min(room.width, 0.0086in * pixels)))
}))

#let caption(body) = block(above: 0.7em, below: 1.5em, inset: (x: 6mm), breakable: false, text(9.5pt, body))

// Panels shrink to two thirds of their size and no further, so that their lettering can still be read.
#let strip(panels, across, down) = {
  let width = 0.0067in * across
  let words(label, caption) = {
    set par(justify: false, leading: 0.5em, spacing: 0.7em)
    set text(8.5pt, hyphenate: false)
    [#strong(label.replace(": ", ":\u{a0}").split("; ").join(linebreak()))#parbreak()#caption]
  }
  let drawn(path, alt) = image(path, alt: alt, width: calc.min(width, 138mm))
  block(above: 1.4em, below: 0.5em, sticky: true)[
    #caps[Explorer] #h(0.6em) #aside[#panels.len() settings of a figure that moves on screen]
  ]
  let rows = if width <= 81mm {
    panels.chunks(2).map(pair => grid(columns: (1fr, 1fr), gutter: 4mm, ..pair.map(
      ((path, alt, ..text)) => [#drawn(path, alt)#words(..text)],
    )))
  } else {
    panels.map(((path, alt, ..text)) => grid(
      columns: (auto, 1fr), gutter: 3mm, align: horizon, drawn(path, alt), words(..text),
    ))
  }
  for (i, row) in rows.enumerate() {
    let sticky = i + 1 == rows.len() // to its caption
    block(width: 100%, breakable: false, sticky: sticky, spacing: 0pt, inset: (y: 3pt), stroke: (y: rule), row)
  }
  v(0.9em, weak: true)
}

#let answer-pointer(name) = block(above: 0.65em, width: 100%, align(right, aside[
  #mark("question " + name)#name is on #page-of("answer " + name).
]))

#let exercise(number, stub, hinted, solved, title, task) = context block(
  width: 100%, spacing: 1.4em, inset: 9pt, radius: 2pt, stroke: 0.7pt + blue,
  breakable: measure(task + code(stub), width: 160mm).height > 55mm,
  {
    block(sticky: true)[
      #mark("exercise " + number)#caps[Exercise #number] #h(0.6em) #box(strong(title))
    ]
    task
    block(sticky: true, code(stub))
    block(above: 0.7em, width: 100%, align(right, aside[
      #if hinted [Hints are on #page-of("hints " + number).]
      #if solved [The solution is on #page-of("solution " + number).]
    ]))
  },
)

// The back

#let entry(name, title, origin) = block(above: 1.2em, below: 0.65em, sticky: true)[
  #mark(name)#strong(title) #h(1fr) #aside(page-of(origin))
]
#let answer(name, body) = {
  entry("answer " + name, name, "question " + name)
  body
}
#let hints(number, title, body) = {
  entry("hints " + number, [Exercise #number #h(0.4em) #box(title)], "exercise " + number)
  body
}
#let solution(number, source, title) = {
  entry("solution " + number, [Exercise #number #h(0.4em) #box(title)], "exercise " + number)
  code(source)
}
#let worked(label, body) = block(
  width: 100%, inset: (left: 9pt, y: 3pt), stroke: (left: 1.5pt + blue), below: 1.6em,
  [#block(sticky: true, below: 0.7em, caps(label))#body],
)
#let two-columns(body) = columns(2, gutter: 7mm, {
  set text(9.5pt)
  set par(justify: false, spacing: 0.75em, leading: 0.5em, hanging-indent: 1em)
  body
})
#let index-entry(places, word) = context {
  let pages = places.map(((name, defines)) => {
    let number = str(counter(page).at(label(name)).first())
    link(label(name), if defines { strong(number) } else { number })
  })
  par[#(box(word), ..pages).join(", ")]
}
#let small-print(credits) = block(above: 2.5em, inset: (top: 7pt), stroke: (top: rule), breakable: false, {
  set text(7.5pt, fill: grey)
  set list(spacing: 0.5em, indent: 0pt)
  [Gradients & Bits is under the MIT licence. Its data sets keep their own:]
  credits
})

// The page

#let running-head = context {
  let titles = query(heading.where(level: 1))
  let before = titles.filter(title => title.location().page() <= here().page())
  if before != () and before.last().location().page() < here().page() {
    let title = before.last()
    let number = if title.supplement.at("text", default: "").len() == 2 [#title.supplement · ]
    text(9pt, fill: grey)[#course #if author != "" [ · #author] #h(1fr) #number#title.body]
  }
}

#let handout(title, body) = {
  set document(title: title, author: author, date: none)
  set page("a4", margin: (x: 21mm, top: 24mm, bottom: 23mm), numbering: "1", header: running-head)
  show: house-style
  set text(11pt)
  set par(justify: true, leading: 0.64em, spacing: 1.15em)
  set list(indent: 0.8em, spacing: 0.8em)
  set enum(indent: 0.8em, spacing: 0.8em)
  show raw.where(block: true): set text(7.6pt)
  show raw.where(block: true): set par(justify: false, leading: 0.6em)
  show heading: set par(justify: false)
  show heading: set block(above: 1.7em, below: 0.9em)
  show heading.where(level: 1): set text(24pt, hyphenate: false)
  show heading.where(level: 1): set block(above: 4mm, below: 8mm)
  show heading.where(level: 2): set text(14pt, fill: blue)
  show quote: set block(spacing: 1.2em)
  show quote: it => block(
    width: 100%, inset: (x: 10pt, y: 8pt), fill: rgb("#eef5fa"), stroke: (left: 2pt + blue),
    breakable: false, sticky: "Predict" in repr(it.body), it.body,
  )
  show table: set text(10pt)
  show table: set align(left)
  show table.cell.where(y: 0): strong
  show figure: set block(spacing: 1.3em)
  body
}
