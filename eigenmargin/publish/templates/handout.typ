#import "paper.typ": *
#show: paper.with("Handout")

#let FRAME = 140mm // the width of a whole frame of the video

#let working(step, focus) = {
  for (kind, markup) in step.working {
    let line = said(markup, focus: focus)
    if kind == "note" {
      block(above: 1em, below: 0.7em, text(9pt, fill: hue.MUTED, emph(line)))
    } else {
      // A long formula shrinks rather than breaks.
      block(spacing: 0.9em, inset: (left: if markup.starts-with("$display(=") { 1em } else { 0em }), layout(room => {
        let fit = calc.min(1, room.width / measure(line).width)
        set text(size: 0.99em * fit, top-edge: "bounds", bottom-edge: "bounds")
        line
      }))
    }
  }
}

#let picture(figure, width) = block(
  width: width, fill: hue.BACKGROUND, stroke: rule, radius: 3pt, clip: true, below: 0.7em,
  align(center, image(figure.picture, width: calc.min(width, figure.width * FRAME))),
)

// They stand under the picture, since they are the numbers of that moment.
#let readouts(step) = text(8.5pt, step.readouts.map(((name, value)) => {
  let name = text(fill: hue.MUTED, said(name) + if value != none [:])
  if value == none { parbreak() + emph(name) + linebreak() } else { box[#name#h(0.5em)#said(value)] + h(1.5em, weak: true) }
}).join())

#let shown(step, focus) = block(above: 1.7em, width: 100%, {
  let words = block(below: 1.2em, text(9.5pt, said(step.words)))
  heading(level: 2, said(step.headline))
  if step.figures == () {
    words + working(step, focus) + readouts(step)
  } else if step.figures.first().width > 0.7 {
    words + picture(step.figures.first(), 172mm) + readouts(step) + working(step, focus)
  } else {
    let (plot, ..charts) = step.figures
    let beside = charts.map(chart => picture(chart, 88mm) + v(0.4em)).join() + working(step, focus)
    // The words stand beside the plot if there is room for them there.
    context {
      let fits = measure(words + beside, width: 88mm).height < 80mm
      if not fits { words }
      block(breakable: false, grid(
        columns: (78mm, 88mm), gutter: 6mm,
        picture(plot, 78mm) + readouts(step), if fits { words } + beside,
      ))
    }
  }
})

#if lecture.chapters.len() > 1 {
  show outline.entry: it => block(spacing: 1.5em, link(it.element.location(), {
    let index = query(heading.where(level: 1).before(it.element.location())).len() - 1
    grid(columns: (1fr, auto), row-gutter: 0.6em, text(13pt, it.body()), text(13pt, it.page()),
      text(fill: hue.MUTED, said(lecture.notes.at(index).opening.headline)))
  }))
  outline(title: none, depth: 1)
  v(1fr)
}

Each chapter ends with a few lines of Python and some exercises. The scripts and their tables are in
#raw(lecture.archive). They need NumPy and scikit-learn. Each comment gives the lecture's own number;
scikit-learn's solver may differ in the last digit, or by more if the columns are not standardised
or the classes all but touch. The exercises need only a pencil and a calculator. Variances divide by $n$ throughout.

#if lecture.chapters.len() > 1 { pagebreak() }

#for (chapter, notes) in lecture.chapters.zip(lecture.notes) {
  chapter-heading(chapter)
  block(sticky: true, text(13pt, fill: hue.DIRECTION, emph(said(notes.opening.headline))))
  block(sticky: true, said(notes.opening.words))
  for step in notes.steps { shown(step, rgb(notes.focus)) }

  block(breakable: false, above: 2em, {
    heading(level: 2)[In Python]
    [#raw(chapter.stem + ".csv") holds #said(chapter.table)]
    block(
      width: 100%, fill: hue.BACKGROUND, stroke: rule, radius: 3pt, inset: 9pt,
      text(10pt, raw(chapter.code.trim(), lang: "python", block: true)),
    )
  })
  block(breakable: false, above: 2em, {
    heading(level: 2)[By hand]
    enum(..chapter.exercises.map(exercise => said(exercise.question)))
  })
}
