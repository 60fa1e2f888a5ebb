"""The frame on which each clip comes to rest."""

from base64 import b64decode
from collections.abc import Sequence

from eigenmargin.publish.edition import Edition
from eigenmargin.publish.studies import as_text, studied
from eigenmargin.render.director import Beat, direct
from eigenmargin.render.order import Order
from eigenmargin.render.stills import photograph
from scenes.stage.ink import Ink
from scenes.theme import Theme


def posters(orders: Sequence[Order], edition: Edition) -> dict[str, bytes]:
    """PNG files without captions, by names such as `distance.slide` and `distance.opening`."""
    chapters = studied(_draw, orders, edition)
    return {name: b64decode(image) for chapter in chapters for name, image in chapter.items()}


def _draw(order: Order) -> dict[str, str]:
    last: dict[str, tuple[list[Ink], Theme]] = {}

    def watch(beat: Beat) -> None:
        if beat.is_still and beat.cue.part not in order.words.left_out:
            last[f"{order.chapter.id}.{beat.cue.part}"] = beat.picture(), beat.chapter.theme

    direct(order.script(), watch)
    return {name: as_text(photograph(*last[name], order.quality[:2])) for name in last}
