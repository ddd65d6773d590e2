#import "style.typ": *
#show: paper.with(margin: 16mm)
#set text(size: 11.5pt)
#show heading.where(level: 2): it => block(above: 16pt, below: 7pt, ruled(caps(it.body, fill: accent, size: 9pt)))

// Past this, boxes are no help, and the number says it all.
#let most = 30

// In fives, to be counted at a glance. Points already spent are struck through.
#let boxes(of, ..style) = {
  let count = calc.clamp(calc.max(of.rating, of.pool), 0, most)
  let fives = range(count).map(n => tick(done: n >= of.pool, ..style)).chunks(5)
  fives.map(five => box(five.join(h(1.8pt)))).join(h(2pt) + " ")
}
#let die = box(width: 11pt, height: 11pt, baseline: 15%, radius: 2pt, stroke: 0.7pt, {
  for (x, y) in ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)) {
    place(center + horizon, dx: x * 2.7pt, dy: y * 2.7pt, circle(radius: 0.85pt, fill: black))
  }
})
#let dice(ability) = {
  ((die,) * calc.clamp(ability.rating, 0, 6)).join(" ")
  h(1fr)
  range(3).map(n => tick(done: n < ability.ticks, size: 6pt, radius: 3pt)).join(h(2pt))
}

#let abilities(rows) = table(
  columns: (1fr, 7mm, 40mm), align: (left + horizon, right + horizon, left + horizon), stroke: (bottom: hair, rest: none),
  inset: (x, _) => (y: 5.4pt, left: if x == 2 { 6pt } else { 0pt }, right: 0pt),
  ..rows.map(row => {
    let name = row.name + if row.specialities != "" { text(size: 9pt, fill: quiet, emph(" " + row.specialities)) }
    if row.pips == none { return table.cell(colspan: 3, name) }
    (name, strong(str(row.rating)), if row.pips == "dice" { dice(row) } else { boxes(row) })
  }).flatten(),
)

#let track(it) = block(above: 11pt, {
  let cell(n) = box(
    width: 15.5pt, height: 15.5pt, radius: if n == it.pool { 50% } else { 1.5pt },
    stroke: if n == it.pool { 1.3pt + accent } else { 0.5pt + luma(if n > it.bands.first().top { 70 } else { 160 }) },
    align(center + horizon, text(size: 8pt, str(n))),
  )
  let strip(high, low) = range(high, calc.max(low, high - 2 * most), step: -1).map(cell).join(h(1.6pt))
  let tops = it.bands.map(band => band.top)
  block(below: 5pt, text(size: 12pt, strong(it.name + " " + str(it.rating))))
  set par(leading: 2pt)
  grid(
    columns: (1fr,) + (auto,) * (tops.len() - 1) + (11mm,), column-gutter: 7pt, row-gutter: 3.5pt, align: bottom,
    strip(calc.max(it.rating, it.pool), tops.first()),
    ..tops.zip(tops.slice(1) + (tops.last() - 1,)).map(((high, low)) => box(strip(high, calc.max(low, high - 8)))),
    [], ..it.bands.map(band => caps(band.label, size: 6.5pt)),
  )
})

#let sheet(it) = {
  masthead((("Investigator",) + it.templates).join(" · "), it.name)
  if it.description != "" { block(above: 12pt, text(size: 11.5pt, emph(it.description))) }
  let facts = it.facts.map(((label, value)) => [#caps(label)~#h(2pt)#value])
  if it.pushes.rating > 0 { facts.insert(0, [#caps("Pushes")~#h(3pt)#boxes(it.pushes, size: 12pt, radius: 6pt)]) }
  if facts.len() > 0 { block(above: 13pt, facts.join(h(14pt) + " ")) }
  it.tracks.map(track).join()
  v(6pt)
  grid(
    columns: (1fr, 1fr), column-gutter: 8mm,
    {
      heading(level: 2)[Investigative abilities]
      for (category, rows) in it.investigative {
        if category != "" { block(above: 10pt, below: 2pt, caps(category)) }
        abilities(rows)
      }
    },
    {
      heading(level: 2)[General abilities]
      block(above: 10pt, below: 2pt, caps(if data.dice [Dice #h(1fr) Three ticks make a die] else [Tick points as you spend them]))
      abilities(it.general)
    },
  )
  if it.lists.len() > 0 {
    grid(columns: (1fr, 1fr), column-gutter: 8mm, inset: (top: 14pt), ..it.lists.map(((name, entries)) => {
      heading(level: 2, name)
      if entries.len() > 0 { entries.join(linebreak()) } else { v(14pt) }
    }))
  }
  if it.counters.len() > 0 {
    heading(level: 2)[Counters]
    it.counters.map(each => box[#each.name #strong(str(each.level))#if each.most != none [ of #each.most]]).join(h(14pt) + " ")
  }
  if it.possessions.len() > 0 {
    heading(level: 2)[Possessions]
    grid(
      columns: (1fr, 1fr), column-gutter: 8mm, row-gutter: 8pt,
      ..it.possessions.map(((label, notes)) => [#label #h(3pt) #text(size: 9.5pt, fill: quiet, emph(notes))]),
    )
  }
  if it.cards.len() > 0 {
    heading(level: 2)[Cards in hand]
    for card in it.cards { par[#strong(card.title) #h(3pt) #chip(card.kind) #h(3pt) #card.text] }
  }
}

#for it in data.sheets {
  pagebreak(weak: true)
  layout(size => {
    let body = fit(size.width, size.height - 1mm, sheet(it))
    let spare = calc.floor((size.height - measure(body).height - 14mm) / 8mm)
    body
    if spare > 1 {
      heading(level: 2)[Notes]
      block(above: 0pt, stack(..(block(width: 100%, height: 8mm, stroke: (bottom: hair)),) * spare))
    }
  })
}
