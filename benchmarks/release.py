"""Times this code beside an earlier commit's: python -m benchmarks.release [COMMIT [PART...]]"""

import os
import shutil
import subprocess
import sys
import time
from compileall import compile_dir
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import av

from benchmarks.scenes import HEADLINES

ROOT, RELEASE, REPEATS = Path(__file__).parents[1], "7bb7b64", 15
PACKAGES = ("eigenmargin", "scenes", "mathcore")
RENDER = ("-m", "eigenmargin", "render", "lecture.toml", "--voice", "none", "--out", "out")
EDITS = (
    # The middle line of each chapter, among the lines that both versions have.
    *("vectors.standardise.squares", "eigenvectors.roots.move", "projection.components.spread"),
    *("separation.rule.sides", "distance.algebra.divide", "margin.normalise.everyone"),
    *("soft-margin.slack.hinge", "dual.substitute.pairs", "lift.descend.meaning"),
    "kernels.cost.grow",
    # Two lines in which much moves, and one of a short step in which little does.
    *("lift.raise.orbit", "margin.turn.gap", "distance.setup.arrow"),
)
VERBS = ("see", "say", "ask")  # an edit for each
PSNR = """
from benchmarks import rendering, scenes
plans = (vars(scenes).get("plans") or scenes.orders)()
print(*(f"{rendering.luma_psnr(p, f'{p.chapter.id}.mp4'):.1f}" for p in plans), "dB")
"""


def run(code, folder, *arguments):
    """Python's seconds and output with that code, in that folder and with its cache."""
    env = os.environ | {"EIGENMARGIN_CACHE": str(folder / "cache"), "PYTHONPATH": str(code)}
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=env, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stdout.strip()


def compare(name, runs):
    """Each run is a pair: seconds then, and seconds now."""
    then, now = map(mean, zip(*runs, strict=True))
    print(f"{name}: {then:.2f} s then, {now:.2f} s now: {then / now:.2f} times as fast")


def scenes(folders):
    def timed(code):
        shutil.rmtree(folders[code] / "cache", ignore_errors=True)
        return run(code, folders[code], "-m", "benchmarks.scenes", ".")[0]

    compare("three scenes", [list(map(timed, folders)) for _ in range(REPEATS)])
    for code, folder in folders.items():
        sizes = (f"{(folder / f'{name}.mp4').stat().st_size / 1e6:.2f}" for name in HEADLINES)
        print(" ", *sizes, "MB;", run(code, folder, "-c", PSNR)[1])


def lecture(folders):
    def a_minute(code):
        folder = folders[code]
        (folder / "lecture.toml").write_text("")
        start, (seconds, _) = time.time(), run(code, folder, *RENDER)
        first = min((folder / "out/chapters").iterdir()).stat().st_mtime - start
        with av.open(folder / "out/lecture.mp4") as video:
            minutes, megabytes = video.duration / av.time_base / 60, video.size / 1e6
        print(
            f"  {minutes:.1f} minutes in {seconds:.0f} s, {megabytes / minutes:.2f} MB a minute; "
            f"chapter 1 after {first:.0f} s"
        )
        return seconds / minutes

    def edited(code, text):
        (folders[code] / "lecture.toml").write_text(text)
        return run(code, folders[code], *RENDER)[0]

    compare("a minute of the lecture", [list(map(a_minute, folders))])
    compare("nothing changed", [[edited(code, "") for code in folders] for _ in VERBS])
    kept, runs = "", []
    for step, line in (edit.rsplit(".", 1) for edit in EDITS):
        sentences = (f"Look at it from here, and {verb} what has changed." for verb in VERBS)
        texts = [f'{kept}[words.{step}]\n{line} = "{sentence}"\n' for sentence in sentences]
        own = [[edited(code, text) for code in folders] for text in texts]
        compare(f"one sentence of {step}", own)
        kept, runs = texts[-1], runs + own
    compare("one sentence", runs)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    commit, *parts = sys.argv[1:] or [RELEASE]
    with TemporaryDirectory() as scratch:
        old = Path(scratch, "code")
        subprocess.run(["git", "archive", "-o", f"{old}.tar", commit], cwd=ROOT, check=True)
        shutil.unpack_archive(f"{old}.tar", old)
        folders = {old: Path(scratch, "then"), ROOT: Path(scratch, "now")}
        for code, folder in folders.items():
            folder.mkdir()
            for package in PACKAGES:  # as installing does
                compile_dir(code / package, quiet=1)
        for part in (scenes, lecture):
            if part.__name__ in parts or not parts:
                part(folders)
