// Typst fills each page in turn, so a tall panel that may not split can leave half of one empty.
// This chooses all the breaks together, and shares each page's spare room among its gaps.

#let GAP = 6mm
#let WIDEST-GAP = 15mm

// The (first, after the last) panels of each page, with the least sum of squared spare room.
#let breaks(heights, room) = {
  let best = ((cost: 0, pages: ()),) // for the first so many panels
  for end in range(1, heights.len() + 1) {
    let (options, used) = ((), -GAP)
    for start in range(end).rev() {
      used += GAP + heights.at(start)
      if used > room and options != () { break }
      let (cost, pages) = best.at(start)
      options.push((cost: cost + calc.pow((room - used) / room, 2), pages: (..pages, (start, end))))
    }
    best.push(options.sorted(key: option => option.cost).first())
  }
  best.last().pages
}

#let paginate(panels, width, height) = context {
  let heights = panels.map(panel => measure(block(width: 100%, panel), width: width).height)
  for (start, end) in breaks(heights, height) {
    let gap = (height - heights.slice(start, end).sum()) / calc.max(end - start - 1, 1)
    pagebreak(weak: true)
    for panel in panels.slice(start, end) {
      block(width: 100%, spacing: calc.clamp(gap / 1mm - 0.01, 0, WIDEST-GAP / 1mm) * 1mm, panel)
    }
  }
}
