#import "style.typ": *
#show: paper.with(margin: (x: 19mm, top: 16mm, bottom: 19mm), footer: gm-footer)
#show heading.where(level: 2): it => block(above: 22pt, below: 7pt, sticky: true, ruled(text(size: 16pt, it.body)))
#show heading.where(level: 3): set text(size: 11.5pt)

// A clue's words are underlined, and begin with its number.
#let words(runs) = for (at, run) in runs.enumerate() {
  let body = if run.code { text(font: "DejaVu Sans Mono", size: 0.8em, run.text) } else { run.text }
  if run.bold { body = strong(body) }
  if run.italic { body = emph(body) }
  if run.live { body = text(fill: accent, weight: "semibold", body) }
  if run.clue != none and run.clue in data.marked {
    if at == 0 or runs.at(at - 1).clue != run.clue { text(size: 7.5pt, fill: accent, data.marked.at(run.clue).code + "\u{a0}") }
    body = underline(stroke: 0.4pt + accent, offset: 2pt, body)
  }
  body
}

#let leads(links) = links.map(it => [→~#strong(str(it.number))~#it.title]).join(h(5pt) + " ")

// Kept on one page, unless it is too tall for that to be worth the gap.
#let whole(body) = layout(size => block(breakable: measure(block(width: size.width, body)).height > 70mm, body))

#let clue(it) = whole(grid(
  columns: (14mm, 1fr), inset: (y: 1pt),
  [#tick(done: it.found) #h(1pt) #text(size: 8.5pt, fill: quiet, it.code)],
  {
    if it.core { chip("core", fill: accent) + h(5pt) }
    strong(it.abilities)
    for mark in it.marks [ #h(2pt) #chip(mark)]
    if it.who == () [ #h(2pt) #chip("nobody has it", fill: alarm)] else if it.who != none {
      text(size: 8.5pt, fill: quiet)[ #h(4pt) #it.who.join(", ")]
    }
    if it.runs != () { linebreak() + words(it.runs) }
    text(size: 9.5pt, fill: accent)[ #h(2pt) #leads(it.leads)]
  },
))

#let prose(parts) = for part in parts {
  if part.kind == "box" {
    block(width: 100%, inset: (left: 9pt, y: 2pt), stroke: (left: 1pt + luma(175)), {
      block(below: 6pt, sticky: true, caps(part.label))
      prose(part.parts)
    })
  } else if part.kind == "table" {
    let cells = part.rows.join().map(words)
    table(columns: part.rows.first().len(), stroke: (bottom: hair, rest: none), inset: 4pt, ..cells)
  } else if part.kind == "heading" {
    heading(level: 3, words(part.runs))
  } else if part.kind == "item" {
    let marker = if part.marker == "" [•] else { part.marker }
    block(spacing: 0.7em, list(marker: marker, indent: calc.clamp(part.depth, 0, 8) * 1em, words(part.runs)))
  } else if part.kind == "quote" {
    block(inset: (left: 9pt, y: 2pt), stroke: (left: 1pt + luma(175)), emph(words(part.runs)))
  } else if part.kind == "code" {
    block(text(font: "DejaVu Sans Mono", size: 8pt, part.runs.map(run => run.text).join(default: "")))
  } else {
    par(words(part.runs))
  }
  for id in part.clues { if id in data.marked { block(above: 0.6em, below: 0.9em, clue(data.marked.at(id))) } }
}

#let panel(it) = whole(block(width: 100%, stroke: hair, radius: 3pt, inset: 8pt, {
  block(below: 7pt, sticky: true)[#caps(it.kind, fill: accent) #h(4pt) #strong(it.name) #h(4pt) #emph(it.aside)]
  set text(size: 9.5pt)
  grid(
    columns: (28mm, 1fr), row-gutter: 6pt, column-gutter: 2mm,
    ..it.lines.map(((label, value)) => {
      if label == "" { grid.cell(colspan: 2, value) } else { (text(fill: quiet, weight: "semibold", label), value) }
    }).flatten(),
  )
}))

// The part of the map between two heights.
#let map-part(plan, unit, from, to) = {
  let drawing = block(width: plan.width * 1pt, height: (to - from) * 1pt, clip: true, breakable: false, {
    set align(top + left)
    set text(size: 16pt)
    let arrows = image(bytes(plan.arrows), format: "svg", width: 100%, height: plan.height * 1pt)
    place(dy: -from * 1pt, pdf.artifact(box(height: plan.height * 1pt, arrows)))
    for node in plan.nodes.filter(node => from <= node.y and node.y < to) {
      let main = node.types.any(kind => kind in ("introduction", "core", "conclusion"))
      let stroke = if main { 1.4pt + accent } else { (paint: quiet, thickness: 0.9pt, dash: "dashed") }
      let label = align(center, {
        set par(leading: 4pt)
        [#text(fill: accent, strong(str(node.number))) #h(2pt) #node.title]
        if node.kinds != () { linebreak() + caps(node.kinds.join(" · "), size: 9.5pt) }
      })
      place(dx: node.x * 1pt, dy: (node.y - from) * 1pt, block(
        width: node.width * 1pt, height: node.height * 1pt, radius: 7pt, stroke: stroke,
        align(center + horizon, fit((node.width - 14) * 1pt, (node.height - 12) * 1pt, label, words: node.title)),
      ))
    }
  })
  align(center, scale(unit / 1pt * 100%, reflow: true, drawing))
}

// A long map is cut between rows and runs on, rather than shrinking past reading.
#let scene-map(plan, room) = {
  let unit = calc.min(0.75pt, room.width / plan.width, calc.max(0.42pt, room.height / plan.height))
  let cuts = (0,)
  for node in plan.nodes.sorted(key: node => node.y) {
    if (node.y + node.height - cuts.last()) * unit > room.height { cuts.push(node.y - 10) }
  }
  for (from, to) in (..cuts, plan.height - 40).windows(2) { map-part(plan, unit, from, to) }
}

#masthead(data.title, data.mystery)
#if data.map != none {
  layout(size => scene-map(data.map, (width: size.width, height: size.height - 42mm)))
}
#if data.background != () {
  heading(level: 2)[Background]
  prose(data.background)
}
#if data.revelations != () {
  heading(level: 2)[Revelations]
  list(marker: tick(), ..data.revelations)
}
#for scene in data.scenes {
  heading(level: 2)[#text(fill: accent, str(scene.number)) #h(4pt) #scene.title]
  if scene.kinds != () or scene.leads != () {
    block(sticky: true)[#caps(scene.kinds.join(" · ", default: "")) #h(1fr) #text(size: 9.5pt, fill: quiet, leads(scene.leads))]
  }
  prose(scene.notes)
  scene.clues.map(clue).join()
  scene.panels.map(panel).join()
}
#if data.anywhere.clues != () or data.anywhere.panels != () {
  heading(level: 2)[In any scene]
  data.anywhere.clues.map(clue).join()
  data.anywhere.panels.map(panel).join()
}
