"""Orders to reels, recording and filming only what the cache lacks."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import groupby

from eigenmargin.render.cache import Cache, key_of
from eigenmargin.render.order import Order, Reel
from eigenmargin.render.speech import narrate
from eigenmargin.render.workers import Workers


def produce(
    orders: Sequence[Order], workers: Workers, cache: Cache, *, only: str | None = None
) -> list[Reel]:
    """With `only`, no other part is filmed."""
    keys = {order: order_key(order) for order in orders}
    reels = {order: reel for order, key in keys.items() if (reel := _kept(key, cache))}
    if stale := [order for order in orders if order not in reels]:
        # Only now, since Manim takes a second to import.
        from eigenmargin.render.clip import film
        from eigenmargin.render.timeline import Take, rehearse, takes

        rehearsals = dict(workers.share_out(rehearse, dict.fromkeys(stale, 1), "Rehearsing"))
        for voice, group in groupby(stale, lambda order: order.voice):
            if voice:
                heard = {order: rehearsals[order] for order in group}
                lines = [line for rehearsal in heard.values() for line in rehearsal.lines]
                speech = narrate(lines, voice, workers, cache)
                rehearsals |= {order: each.narrated(speech) for order, each in heard.items()}

        efforts: dict[Take, int] = {}
        for order, rehearsal in rehearsals.items():
            own = list(takes(rehearsal, order.quality))
            reels[order] = Reel(rehearsal.script.title, [take.clip for take in own])
            cache.put(keys[order], reels[order].to_bytes())
            wanted = (take for take in own if only in (None, take.clip.part))
            efforts |= {take: take.effort for take in wanted if cache.get(take.clip.key) is None}
        for take, clip in workers.share_out(film, efforts, "Rendering"):
            cache.put(take.clip.key, clip)
        cache.trim()
    return [reels[order] for order in orders]


def order_key(order: Order) -> str:
    # The lesson's fields, without whatever it has worked out from them so far.
    lesson = [getattr(order.lesson, field.name) for field in fields(order.lesson)]
    return key_of(vars(order) | {"lesson": lesson})


def _kept(key: str, cache: Cache) -> Reel | None:
    reel = Reel.from_bytes(content) if (content := cache.get(key)) else None
    keys = [clip.key for clip in reel.clips] + [each.key for each in reel.speech] if reel else []
    return reel if all(map(cache.get, keys)) else None
