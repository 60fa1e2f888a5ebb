#import "paper.typ": *
#show: paper.with("Solutions")

Each answer starts from the rounded numbers in its question, and is itself rounded only at the end.

#for chapter in lecture.chapters {
  chapter-heading(chapter)
  enum(..chapter.exercises.map(exercise => block(breakable: false, {
    text(fill: hue.MUTED, said(exercise.question))
    block(above: 0.8em, inset: (left: 0.8em, y: 0.3em), stroke: (left: 1.5pt + hue.DIRECTION), {
      set par(leading: 0.8em)
      said(exercise.answer)
    })
  })))
}
