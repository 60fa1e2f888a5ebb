from dataclasses import replace
from io import BytesIO
from itertools import pairwise

import av
import numpy as np
import pytest

from eigenmargin.render import encoder
from eigenmargin.render.cache import Cache, pack, unpack
from eigenmargin.render.clip import FilmingJob, film, paint_frames
from eigenmargin.render.director import direct
from eigenmargin.render.encoder import FAINT, Change, Encoder, is_keyframe
from eigenmargin.render.plans import ChapterPlan, Clip
from eigenmargin.render.screen import Screen
from eigenmargin.render.splicing import splice
from eigenmargin.render.timeline import clip_plans, rehearse
from scenes.lesson.lesson import Lesson
from scenes.quality import QUALITIES, Quality
from scenes.stage.layout import FRAME, QUESTION
from scenes.stage.painting.ink import fill
from scenes.syllabus import SYLLABUS, entry
from scenes.theme import THEMES, Hue


def jobs_of(chapter, quality):
    """Each clip, with the job that films all of it."""
    rehearsal = rehearse(ChapterPlan(chapter, Lesson(), chapter.words(), THEMES["dark"], quality))
    return [(c, FilmingJob(rehearsal.script, c.part, own)) for c, own in clip_plans(rehearsal)]


def frames_of(job):
    frames = []
    paint_frames(job, lambda _, screen, __: frames.append([p.copy() for p in screen.planes]))
    return frames


def decoded(clip, job):
    cache, quality = Cache(), job.script.quality
    for key, content in film(job).items():
        cache.put(key, content)
    with av.open(BytesIO(splice(clip, quality, cache))) as video:
        yield from (frame.to_ndarray()[: quality.height] for frame in video.decode(video=0))


@pytest.mark.parametrize("chapter", SYLLABUS, ids=lambda chapter: chapter.id)
def test_a_step_filmed_alone_equals_that_step_of_a_full_run_redrawn_whole(chapter):
    quality = Quality(320, 180, 1)
    jobs = [job for _, job in jobs_of(chapter, quality)]
    alone = (frame for job in jobs for frame in frames_of(job))
    lengths = (length for job in jobs for section in job.sections for length in section.frames)

    def compare(call):
        length = next(lengths)
        for frame in range(length):
            fresh = Screen(quality, call.chapter.theme)
            fresh.paint(fresh.plan(call.picture((frame + 1) / length)))
            assert all(map(np.array_equal, fresh.planes, next(alone))), call.cue

    direct(jobs[0].script, compare)
    assert next(alone, None) is None


def test_a_line_filmed_alone_gives_the_bytes_that_it_does_among_the_others():
    _, job = jobs_of(entry("distance"), Quality(320, 180, 5))[1]
    alone = [film(replace(job, sections=[section])) for section in job.sections]
    assert len(alone) > 1
    assert film(job) == {key: content for each in alone for key, content in each.items()}


def test_a_spare_core_changes_no_byte():
    _, job = jobs_of(entry("distance"), Quality(640, 360, 10))[1]
    assert film(replace(job, has_spare_core=True)) == film(job)


def test_what_has_faded_out_leaves_no_ghost():
    clip, job = jobs_of(entry("distance"), Quality(1920, 1080, 30))[1]
    first = job.sections[0]._replace(frames=job.sections[0].frames[:1])
    *_, last = decoded(clip._replace(sections=[first.key]), replace(job, sections=[first]))
    assert np.ptp(last[int(QUESTION.top) : int(QUESTION.bottom)]) <= 1


@pytest.mark.parametrize("knows_the_header", [True, False])
def test_spliced_sections_decode_to_the_frames_that_were_painted(knows_the_header, monkeypatch):
    if not knows_the_header:
        monkeypatch.setattr(encoder, "_is_plain", lambda packet: False)
    clip, job = jobs_of(entry("distance"), Quality(640, 360, 10))[1]
    pairs = zip(decoded(clip, job), frames_of(job), strict=True)
    errors = [np.mean((seen.astype(float) - painted[0]) ** 2) for seen, painted in pairs]
    assert 10 * np.log10(255**2 / max(errors)) > 40


def test_keyframes_are_at_most_ten_seconds_apart_and_never_end_a_section():
    frame, changes = av.VideoFrame(64, 36, "yuv420p"), [*[Change.NONE] * 250, Change.GONE]
    own = Encoder(Quality(64, 36, 10), len(changes))
    for change in changes:
        own.add(frame, change)
    places = np.flatnonzero(list(map(is_keyframe, own.packets * 2)))
    assert all(1 < later - earlier <= 100 for earlier, later in pairwise(places))


def test_a_held_picture_is_not_encoded_again():
    _, job = jobs_of(entry("distance"), Quality(320, 180, 30))[0]
    *_, content = film(job).values()
    assert len({encoder._numbered(bytes(packet), 0) for packet in unpack(content)[-15:]}) == 1


def test_a_slow_fade_is_encoded_only_when_it_has_come_to_more_than_a_faint_change():
    _, job = jobs_of(entry("distance"), Quality(320, 180, 300))[-1]
    shown, changes = [], []

    def check(_, screen, change):
        samples = np.vstack(screen.planes).astype(int)
        if change is Change.FAINT:
            assert np.abs(samples - shown[-1]).max() <= FAINT
        else:
            shown.append(samples)
        changes.append(change)

    paint_frames(job, check)
    assert min(changes.count(Change.FAINT), changes.count(Change.MOVED)) > 50


@pytest.mark.parametrize("quality", QUALITIES.values(), ids=QUALITIES)
def test_the_packet_for_a_faint_change_copies_any_picture_exactly(quality):
    noise = np.random.default_rng(0).integers(256, size=(quality.height * 3 // 2, quality.width))
    frame = av.VideoFrame.from_ndarray(noise.astype(np.uint8), "nv12")
    own, cache = Encoder(quality, 3), Cache()
    for change in (Change.MOVED, Change.FAINT, Change.FAINT):
        own.add(frame, change)
    cache.put("noise", pack(own.packets))
    with av.open(BytesIO(splice(Clip("", "", ["noise"], 3, []), quality, cache))) as video:
        first, *copies = (each.to_ndarray() for each in video.decode(video=0))
    assert np.ptp(first) == 255 and [np.array_equal(each, first) for each in copies] == [True] * 2


def test_a_change_of_colour_alone_is_not_faint():
    screen = Screen(
        Quality(320, 180, 1), THEMES["dark"] | {Hue.PLUS: "#ff0000", Hue.MINUS: "#363636"}
    )
    lumas = []
    for hue in (Hue.PLUS, Hue.MINUS):
        levels = screen.paint(screen.plan([fill(FRAME.corners, hue)]))
        lumas.append(int(screen.planes[0].max()))
    assert abs(lumas[0] - lumas[1]) <= FAINT < levels


def test_the_picture_fades_across_skipped_steps_and_the_title_card_goes_first():
    chapter = entry("distance")
    words = chapter.words().without(["distance.normal", "distance.project", "distance.sign"])
    rehearsal = rehearse(
        ChapterPlan(chapter, Lesson(), words, THEMES["dark"], Quality(320, 180, 15))
    )
    ends = []
    for clip, sections in clip_plans(rehearsal):
        job = FilmingJob(rehearsal.script, clip.part, [*dict.fromkeys([sections[0], sections[-1]])])
        above_captions = [frame[0][:150].astype(int) for frame in frames_of(job)]
        ends.append((above_captions[:21], above_captions[-1]))
    for (_, last), (first, _) in pairwise(ends):
        assert np.abs(first[0] - last).max() < 12
    from_the_title = ends[1][0]
    assert min(map(np.ptp, from_the_title)) < 30 < np.ptp(from_the_title[-1])
