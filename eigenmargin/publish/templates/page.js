const video = document.querySelector("video"), transcript = document.getElementById("transcript");
const [chapters, lines] = ["#chapters a", "#transcript a"].map((s) => [...document.querySelectorAll(s)]);
const timeOf = ({ hash }) => parseFloat(hash.replace("#t=", ""));
const PATIENCE = 4000; // milliseconds for which the transcript stays where a reader has scrolled it
let lastTouched = -Infinity, current;

// Browsers refuse a file of captions to a page that is opened from a disk.
video.querySelector("track").src = URL.createObjectURL(new Blob([captions], { type: "text/vtt" }));

function mark(links) {
  const now = links.findLast((link) => timeOf(link) <= video.currentTime + 0.01) ?? links[0];
  for (const link of links) link.ariaCurrent = link === now ? "true" : null;
  return now;
}

function follow() {
  mark(chapters);
  const line = mark(lines);
  if (line !== current && performance.now() - lastTouched > PATIENCE) {
    transcript.scrollTop = line.offsetTop - transcript.clientHeight / 3;
    current = line;
  }
}

function seek(place) {
  if (timeOf(place) >= 0) video.currentTime = timeOf(place);
  follow();
}

for (const link of [...chapters, ...lines]) {
  link.onclick = (event) => {
    event.preventDefault();
    history.replaceState(null, "", link.hash);
    lastTouched = -Infinity;
    seek(link);
    video.play().catch(() => {}); // it is refused only if the reader pauses first
  };
}
transcript.onwheel = transcript.ontouchmove = transcript.onkeyup = () => (lastTouched = performance.now());
video.ontimeupdate = follow;
onhashchange = () => seek(location);
seek(location);
