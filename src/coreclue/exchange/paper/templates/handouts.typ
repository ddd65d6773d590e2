#import "style.typ": *
#show: paper.with(margin: 20mm)
#set text(size: 14pt)
#set par(leading: 0.7em, spacing: 1.2em)

#for handout in data.handouts {
  pagebreak(weak: true)
  let words = handout.paragraphs.len() > 0
  if handout.picture != none {
    layout(size => {
      let shown = image.with(handout.picture, alt: "A picture for the players")
      let natural = measure(shown(width: size.width))
      let room = size.height * if words { 0.68 } else { 0.99 }
      align(center, shown(width: size.width * calc.min(1, room / natural.height)))
    })
  }
  if handout.lost {
    block(width: 100%, inset: 14mm, stroke: hair, align(center, emph[This picture could not be printed.]))
  }
  if words {
    block(width: 100%, inset: (x: 14mm, y: 12mm), stroke: (y: 0.8pt + accent), handout.paragraphs.map(par).join())
  }
}
