const video = document.querySelector("video"), transcript = document.getElementById("transcript");
const [chapters, lines] = ["#chapters a", "#transcript a"].map((s) => [...document.querySelectorAll(s)]);
const timeOf = ({ hash }) => parseFloat(hash.replace("#t=", ""));
const PATIENCE = 4000; // milliseconds for which the transcript stays where a reader has scrolled it
let lastTouched = -Infinity, current;

// Browsers refuse a file of captions to a page that is opened from a disk.
const track = video.querySelector("track");
track.src = URL.createObjectURL(new Blob([captions], { type: "text/vtt" }));
// The picture leaves its foot free for them. Left alone, they climb over the plot to dodge the controls.
track.onload = () => {
  for (const cue of track.track.cues) Object.assign(cue, { snapToLines: false, line: 100, lineAlign: "end" });
};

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

const play = () => video.play().catch(() => {}); // it is refused only if the reader pauses first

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
    play();
  };
}
onkeydown = (event) => {
  if (event.key !== " " || event.target === video) return; // which sees to the space bar itself
  event.preventDefault();
  if (video.paused) play();
  else video.pause();
};
transcript.onwheel = transcript.ontouchmove = transcript.onkeyup = () => (lastTouched = performance.now());
video.ontimeupdate = follow;
onhashchange = () => seek(location);
seek(location);
