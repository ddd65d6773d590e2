#import "style.typ": *
#show: paper.with(footer: gm-footer)
#set text(size: 9.5pt)
#set table(stroke: (bottom: hair, rest: none))

// A bigger party runs on to another page.
#let across = 8

#let mark(cell) = if cell == "•" { text(size: 18pt, top-edge: 6pt, baseline: 2pt, cell) } else { strong(cell) }

#let matrix(places) = layout(size => {
  let column = calc.min(30mm, (size.width - 44mm) / places.len())
  let name(person) = {
    set text(weight: "bold")
    set par(leading: 0.35em)
    fit(column - 6pt, 12mm, words: person.name, person.name + if person.source { linebreak() + caps("Source", size: 6pt) })
  }
  let held(row) = row.cells.any(cell => cell != "")
  let groups = data.groups.filter(group => group.rows.any(held))
  table(
    columns: (1fr,) + (column,) * places.len(), inset: (x: 3pt, y: 2.6pt),
    align: (x, y) => (if x == 0 { left } else { center }) + (if y == 0 { bottom } else { horizon }),
    stroke: (x, y) => (bottom: if y == 0 { 0.7pt + accent } else { hair }, left: if x > 0 { hair }),
    table.header(caps("Ability"), ..places.map(n => name(data.people.at(n)))),
    ..groups.map(group => (
      table.header(level: 2, table.cell(colspan: places.len() + 1, inset: (top: 6.5pt), caps(group.name, fill: accent))),
      group.rows.filter(held).map(row => (row.name, places.map(n => mark(row.cells.at(n))))),
    )).flatten(),
  )
  let lacking = data.groups.map(group => group.rows).flatten().filter(row => not held(row))
  if lacking.len() > 0 { par[#caps("Nobody has", fill: alarm) #h(4pt) #lacking.map(row => row.name).join(", ")] }
})

#for places in range(data.people.len()).chunks(across) {
  pagebreak(weak: true)
  layout(size => {
    let whole = masthead(data.title, data.mystery) + matrix(places)
    // One page is worth slightly smaller type, but not a squint.
    if measure(block(width: size.width, whole)).height < size.height * 1.25 { fit(size.width, size.height, whole) } else { whole }
  })
}

#if data.checklist.len() > 0 {
  pagebreak(weak: true)
  masthead("Ability checklist", data.mystery)
  par(emph[The abilities that the clues ask for. Scenes are numbered as on the run sheet.])
  let count(n) = if n > 0 { str(n) }
  table(
    columns: (6mm, 42mm, 13mm, 13mm, 24mm, 1fr), inset: (x: 3pt, y: 4.5pt),
    align: (left, left, center, center, left, left),
    stroke: (_, y) => (bottom: if y == 0 { 0.7pt + accent } else { hair }),
    table.header([], ..("Ability", "Core clues", "Other clues", "Scenes", "Who has it").map(it => align(bottom, caps(it)))),
    ..data.checklist.map(row => (
      tick(), strong(row.name), strong(count(row.core)), count(row.other), row.scenes.join(", "),
      if row.who.len() > 0 { row.who.join(" · ") } else { chip("nobody", fill: alarm) },
    )).flatten(),
  )
}
