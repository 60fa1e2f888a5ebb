"""A street that moves among samples, and how far each of them is from its edge."""

from mathcore import Hyperplane
from scenes.lesson.drawn import ways_to_edge
from scenes.stage.live import Tracker, live, mix_planes
from scenes.stage.mark import Mark, appear, trace
from scenes.stage.marks import HAIR, PLAIN, Boundary, Segments, Sides, bundle_width
from scenes.stage.motion import Motion
from scenes.stage.scatter import Scatter
from scenes.stage.street import Street
from scenes.theme import Hue

CROWD = 100  # samples


class Road:
    def __init__(self, scatter: Scatter, plane: Hyperplane) -> None:
        self.scatter, self.plane = scatter, Tracker(plane, mix_planes)
        view, count = scatter.view, len(scatter.samples.points)
        self.boundary, self.street = Boundary(view, self.plane), Street(view, self.plane)
        self.sides = Sides(view, self.plane)
        self.marks = (self.boundary, self.street, self.sides)
        self.slack = self._ways(Hue.LOST, PLAIN if count <= CROWD else HAIR, short=True)
        self.room = self._ways(Hue.DISTANCE, bundle_width(count), short=False)

    def _ways(self, hue: Hue, width: float, *, short: bool) -> Segments:
        ends = live(lambda: ways_to_edge(self.scatter.samples, self.plane(), short=short))
        return Segments(self.scatter.view, lambda: ends()[0], lambda: ends()[1], hue, width)

    def enter(self) -> Motion:
        return trace(self.boundary, self.street, seconds=1.8) + appear(self.sides)

    def show(self, mark: Mark) -> Motion:
        """At full strength, a mark for each of a crowd of samples would hide them."""
        return appear(mark, opacity=1.0 if len(self.scatter.samples.points) <= CROWD else 0.55)
