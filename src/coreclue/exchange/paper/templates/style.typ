// What every PDF shares. Libertinus comes inside Typst; other scripts fall back on the system's fonts.
#let data = json(bytes(sys.inputs.data))

#let accent = rgb("#8a5410")
#let alarm = rgb("#a3261b")
#let quiet = luma(90)
#let hair = 0.4pt + luma(175)

#let caps(body, fill: quiet, size: 7.5pt) = text(size: size, tracking: 0.08em, fill: fill, upper(body))
#let chip(body, fill: quiet) = box(
  stroke: 0.5pt + fill, radius: 2pt, inset: (x: 3pt), outset: (y: 2.2pt), caps(body, fill: fill, size: 7pt),
)
#let tick(done: false, size: 8pt, radius: 1pt) = box(
  width: size, height: size, baseline: 12%, radius: radius, stroke: 0.55pt + luma(70),
  if done { place(line(start: (12%, 88%), end: (88%, 12%), stroke: 0.9pt)) },
)
#let ruled(body) = block(width: 100%, sticky: true, stroke: (bottom: 0.7pt + accent), inset: (bottom: 4pt), body)

// A word this long may break anywhere. Scripts whose letters join are left whole.
#let (letter, long) = ("[\\p{Latin}\\p{Greek}\\p{Cyrillic}[:graph:]&&[^-]]", 22)

// Shrinks the body until it fits. `words` are those that must not stick out at the side.
#let fit(width, height, body, words: "") = context {
  let unbroken = words.matches(regex(letter + "{4,}")).map(it => it.text).filter(it => it.clusters().len() < long)
  let factor = calc.min(1, width / calc.max(1pt, ..unbroken.map(word => measure(word).width)))
  while measure(block(width: width / factor, body)).height * factor > height { factor *= 0.95 }
  let full = block(width: width / factor, breakable: false, body)
  if factor == 1 { full } else { scale(factor * 100%, origin: top + left, reflow: true, full) }
}

#let paper(margin: (x: 16mm, top: 16mm, bottom: 18mm), footer: none, body) = {
  set document(title: data.title)
  set page(paper: data.paper, margin: margin, footer: footer)
  set text(font: "Libertinus Serif", size: 10.5pt, fill: luma(20))
  set par(leading: 0.55em, spacing: 0.9em)
  show heading: set text(weight: "semibold")
  show heading.where(level: 1): set text(size: 25pt)
  show regex(letter + "{" + str(long) + ",}"): it => it.text.clusters().join(sym.zws)
  body
}

#let gm-footer = context grid(
  columns: (1fr, auto), column-gutter: 1em,
  fit(140mm, 8mm, caps(data.mystery + " · " + data.title + " · For the GM only")),
  caps(counter(page).display("1 / 1", both: true)),
)

#let masthead(kind, name) = {
  block(below: 9pt, caps(kind, fill: accent, size: 8.5pt))
  set text(size: 25pt, weight: "semibold")
  block(below: 13pt, layout(size => fit(size.width, 22mm, heading(level: 1, name), words: name)))
}
