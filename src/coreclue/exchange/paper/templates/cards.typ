#import "style.typ": *
#show: paper.with(margin: 0mm)

// The size of a poker card, so that they fit ordinary sleeves.
#let (wide, tall, edge) = (63mm, 88mm, 6mm)
#let colours = (injury: alarm, shock: rgb("#2f5596"), problem: alarm, affliction: alarm, edge: rgb("#26683f"))

#let face(card) = block(width: wide, height: tall, inset: 3mm, {
  let colour = colours.at(card.deck, default: accent)
  let inner = wide - 2 * edge - 1mm
  block(width: 100%, height: 100%, stroke: 0.7pt + colour, radius: 2.5mm, inset: 3.5mm, grid(
    columns: 100%, rows: (4mm, 15mm, 51mm, 5mm),
    align(center, caps(card.kind, fill: colour, size: 8pt)),
    grid.cell(align: center + horizon, stroke: (bottom: 0.5pt + colour), {
      set text(size: 14pt, weight: "semibold")
      set par(leading: 0.4em)
      show heading: set text(size: 14pt)
      fit(inner, 12mm, heading(level: 1, card.title), words: card.title)
    }),
    pad(top: 3.5mm, text(size: 11.5pt, fit(inner, 46.5mm, card.text, words: card.text))),
    align(center + bottom, fit(inner, 4mm, caps(card.tags.join(" · ", default: ""), fill: colour))),
  ))
})

#let cut-marks = {
  let mark = line.with(length: 4mm, stroke: 0.4pt)
  for n in range(4) {
    for y in (-4.5mm, 3 * tall + 0.5mm) { place(top + left, dx: n * wide, dy: y, mark(angle: 90deg)) }
    for x in (-4.5mm, 3 * wide + 0.5mm) { place(top + left, dx: x, dy: n * tall, mark()) }
    // Crosses between the cards outlast the first cut, and a printer's margins.
    for row in range(4) {
      place(top + left, dx: n * wide - 1.5mm, dy: row * tall, line(length: 3mm, stroke: hair))
      place(top + left, dx: n * wide, dy: row * tall - 1.5mm, line(length: 3mm, angle: 90deg, stroke: hair))
    }
  }
}

#for nine in data.cards.chunks(9) {
  pagebreak(weak: true)
  align(center + horizon, block(width: 3 * wide, height: 3 * tall, {
    set align(top + left)
    cut-marks
    grid(columns: (wide,) * 3, ..nine.map(face))
  }))
}
