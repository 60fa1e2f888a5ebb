"""Plans to filmed chapters, recording and filming only what the cache lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING

from eigenmargin.render.cache import Cache
from eigenmargin.render.keys import chapter_version, key_of
from eigenmargin.render.plans import ChapterPlan, FilmedChapter
from eigenmargin.render.speech import narrate
from eigenmargin.render.workers import Workers

if TYPE_CHECKING:
    from eigenmargin.render.clip import FilmingJob
    from eigenmargin.render.timeline import Rehearsal


def produce(
    plans: Sequence[ChapterPlan], workers: Workers, cache: Cache, *, only: str | None = None
) -> list[FilmedChapter]:
    return list(map(Filming(plans, workers, cache, only).finished, plans))


class Filming:
    """The workers film in the order of the plans, and a caller waits only for what it asks for.

    With `only`, no other part is filmed.
    """

    def __init__(
        self, plans: Sequence[ChapterPlan], workers: Workers, cache: Cache, only: str | None = None
    ) -> None:
        self.cache, self._workers, self._only = cache, workers, only
        self._keys = {plan: plan_key(plan) for plan in plans}
        # Only a rehearsal shows whether the files that her code reads have changed.
        ours = (plan for plan in plans if not plan.runs_own_code)
        self._timed = {plan: kept for plan in ours if (kept := _kept(self._keys[plan], cache))}
        self.stale = [plan for plan in plans if plan not in self._timed]
        self._rehearsals: dict[ChapterPlan, Rehearsal] = {}
        self._jobs: dict[ChapterPlan, set[FilmingJob]] = {}  # that are not yet done
        self._results: Iterator[tuple[FilmingJob, dict[str, bytes]]] = iter(())

    def timed(self, plan: ChapterPlan) -> FilmedChapter:
        """Its lines and lengths, though its pictures may be still to come."""
        if plan not in self._timed:
            waiting = [each for each in self.stale if each not in self._timed]
            # The first chapter does not wait until all the others have been spoken.
            is_alone = plan.voice and plan is self.stale[0]
            self._start([plan] if is_alone else waiting)
        return self._timed[plan]

    def finished(self, plan: ChapterPlan) -> FilmedChapter:
        """All of it is in the cache on return."""
        filmed = self.timed(plan)
        if plan not in self._jobs and not self._is_intact(plan):
            self.stale.append(plan)
            self._start([plan])
        while self._jobs.get(plan):
            self._collect()
        return filmed

    def _is_intact(self, plan: ChapterPlan) -> bool:
        return all(map(self.cache.is_intact, self._timed[plan].sections))

    def _collect(self) -> None:
        job, sections = next(self._results)
        for key, content in sections.items():
            self.cache.put(key, content)
        for own in self._jobs.values():
            own.discard(job)
        if not any(self._jobs.values()):
            next(self._results, None)  # which fills the progress bar
            self.cache.trim()

    def _start(self, plans: Sequence[ChapterPlan]) -> None:
        # Only now, since Manim is slow to import.
        from eigenmargin.render.clip import film, jobs_for
        from eigenmargin.render.timeline import clip_plans

        while any(self._jobs.values()):
            self._collect()
        efforts: dict[FilmingJob, int] = {}
        for plan, rehearsal in self._rehearsed(plans).items():
            script, own = rehearsal.script, list(clip_plans(rehearsal))
            self._timed[plan] = FilmedChapter(script.title, [clip for clip, _ in own])
            self.cache.put(self._keys[plan], self._timed[plan].to_bytes())
            missing = {
                clip.part: [each for each in sections if not self.cache.is_intact(each.key)]
                for clip, sections in own
                if self._only in (None, clip.part)
            }
            self._jobs[plan] = set(jobs := jobs_for(script, missing))
            efforts |= {job: job.effort for job in jobs}
        for job in list(efforts)[-self._workers.jobs - 1 :]:  # the other workers may end first
            job.has_spare_core = True
        self._results = self._workers.share_out(film, efforts, "Rendering")

    def _rehearsed(self, plans: Sequence[ChapterPlan]) -> "dict[ChapterPlan, Rehearsal]":
        """With their speech."""
        from eigenmargin.render.timeline import rehearse

        # Before a long render, whatever cannot be drawn should fail at once.
        work = partial(rehearse, drawing=len(self.stale) > 1)
        new = {plan: 1 for plan in self.stale if plan not in self._rehearsals}
        rehearsals = self._workers.share_out(work, new, "Rehearsing")
        for plan in self._timed.keys() - self.stale:  # meanwhile, so that joining need not wait
            self._is_intact(plan)
        self._rehearsals |= rehearsals
        own = {plan: self._rehearsals[plan] for plan in plans}
        if not (voice := plans[0].voice):
            return own
        lines = [line for rehearsal in own.values() for line in rehearsal.phrases]
        speech = narrate(lines, voice, self._workers, self.cache)
        return {plan: rehearsal.narrated(speech) for plan, rehearsal in own.items()}


def plan_key(plan: ChapterPlan) -> str:
    # The lesson's fields, without whatever it has worked out from them so far.
    lesson = [getattr(plan.lesson, field.name) for field in fields(plan.lesson)]
    return key_of(vars(plan) | {"lesson": lesson}, chapter_version(plan.chapter))


def _kept(key: str, cache: Cache) -> FilmedChapter | None:
    """Its pictures are large, so they are checked for damage only when they are needed."""
    if not (content := cache.get(key)):
        return None
    filmed = FilmedChapter.from_bytes(content)
    is_heard = all(cache.is_intact(sentence.key) for sentence in filmed.speech)
    return filmed if is_heard and all(map(cache.has, filmed.sections)) else None
