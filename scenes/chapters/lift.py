"""Chapter 9: when no line will do."""

from dataclasses import replace

import numpy as np

from mathcore import Hyperplane, direction
from scenes.lesson.facts.lift import Lifted, LiftFacts
from scenes.stage.axes import NumberLine
from scenes.stage.chapter import Chapter, step
from scenes.stage.labels import RIGHT, Label
from scenes.stage.live import Tracker, live
from scenes.stage.mark import appear, dim, exchange, stress, swap, trace, vanish
from scenes.stage.marks import THIN, Curves, Dots, Line, Rings, Segments, Sides
from scenes.stage.motion import Motion
from scenes.stage.rows import Inset
from scenes.stage.typeset import Maths
from scenes.stage.upstairs import SPIN, Upstairs
from scenes.stage.view import ORIGIN, Graph
from scenes.theme import Hue

MAPS = {
    "bowl": "phi(x) = (x_1, thick x_2, thick x_1^2 + x_2^2)",
    "fold": "phi(x) = (x_1^2, thick x_2^2, thick norm(x))",
    "quadratic": "phi(x) = (x_1^2, thick sqrt(2) x_1 x_2, thick x_2^2)",
}
PLANE = "w dot phi(x) + b = 0"


class Lift(Chapter[LiftFacts]):
    id = "lift"

    @step("fails")
    def fails(self) -> None:
        lifted = self.facts.bowl
        bowl = self.bowl = Upstairs(lifted)
        self.say("classes", bowl.scatter.enter())

        turn = Tracker(0.0)
        trial = live(lambda: Hyperplane(direction(turn()), -0.4 * lifted.radius * np.sin(turn())))
        line, sides = Line(bowl.space, trial), Sides(bowl.space, trial)
        with self.line("any-line"):
            self.play(trace(line), appear(sides))
            self.play(turn.to(1.4 * np.pi, 5))

        self.wrong = bowl.mistakes(lifted.flat.plane)
        with self.line("svm"):
            self.play(swap([line, sides], [bowl.line, bowl.sides]), run_time=1.5)
            self.play(trace(self.wrong, seconds=2))
        self.say("score", self.scores(lifted), stress(self.wrong))

    @step("warm-up")
    def warm_up(self) -> None:
        few, panel = self.facts.warm_up, self.panel
        plot, rise = Graph(1.15 * few.raised(few.span, 1), (0, -0.9)), Tracker(0.0)
        whole = plot.pose()
        plot.pose.value = replace(whole, centre=np.zeros(3))
        points, floor = live(lambda: few.raised(few.x, rise())), few.raised(few.x, 0)
        ruler = NumberLine(plot, np.array(RIGHT), few.span[-1], self.label("x"))
        dots = Dots(plot, points, few.labels)
        with self.line("smaller"):
            self.play(self.wipe())
            self.play(appear(ruler), trace(dots))

        at = Tracker(few.span[0])
        cut = Segments(plot, lambda: (at(), -0.15), lambda: (at(), 0.6))
        wrong = Rings(plot, lambda: floor[few.mistakes(at())], 11, Hue.LOST)
        with self.line("cuts"):
            count = live(lambda: str(few.mistakes(at()).sum()))
            self.play(appear(cut, wrong), panel.readout("cut", count, Hue.LOST))
            self.play(at.to(few.span[-1], 5))

        parabola = Curves(plot, lambda: [few.raised(few.span, rise())], Hue.MUTED, THIN)
        stems = Segments(plot, floor, points, Hue.MUTED, THIN, dashed=True)
        with self.line("square"):
            self.play(vanish(cut, wrong), panel.clear(), panel.write("map", "x |-> (x, thick x^2)"))
            self.play(
                appear(parabola),
                appear(stems, opacity=0.5),
                plot.pose.to(whole, 3.5),
                rise.to(1.0, 3.5),
            )
        line, sides = Line(plot, few.line), Sides(plot, few.line)
        self.say("line", trace(line), appear(sides))

        fall = Tracker(1.0)
        crossings = live(lambda: few.raised(few.crossings, fall()))
        marks = Dots(plot, crossings, hue=Hue.INK, size=8)
        trails = Segments(plot, few.raised(few.crossings, 1), crossings, dashed=True)
        with self.line("back"):
            self.play(trace(marks), vanish(stems))
            self.play(
                appear(trails), fall.to(0.0, 2.5), rise.to(0.0, 2.5), vanish(sides), dim(line)
            )
        self.say("name", panel.write("map", "phi(x) = (x, thick x^2)"), rise.to(1.0, 3))

    @step("raise")
    def raise_(self) -> None:
        bowl, panel, lifted = self.bowl, self.panel, self.facts.bowl
        space, scatter = bowl.space, bowl.scatter
        self.names = bowl.floor_names()
        with self.line("back"):
            self.play(self.wipe(keeping=("map",)))
            self.play(appear(*scatter.marks))
            self.play(bowl.tilt(bowl.over_the_floor()), appear(*self.names).during(0.6, 1))

        x, rise = lifted.samples.points[lifted.showpiece], Tracker(0.0)
        risen = live(lambda: lifted.moved(x, rise(), ORIGIN))
        radius, stem = (
            Segments(space, ORIGIN, x, Hue.DISTANCE),
            Segments(space, (*x, 0), risen, Hue.DISTANCE),
        )
        sample = Dots(space, risen, lifted.samples.labels[lifted.showpiece], size=10)
        height = Label(space, Maths("x_1^2 + x_2^2"), risen, (0, 0, 1), Hue.DISTANCE)
        with self.line("one"):
            self.play(dim(scatter.dots), appear(sample), trace(radius))
            self.play(
                appear(stem),
                rise.to(1.0, 2.5),
                appear(height).during(0.5, 1),
                panel.write("map", MAPS["bowl"]),
            )
        self.ask("predict", appear(scatter.dots), appear(bowl.sheet))
        with self.line("all"):
            self.play(bowl.rise.to(1.0, 5), bowl.look(bowl.from_the_side(), 3.5), vanish(height))
            self.play(vanish(radius, stem, sample))

        self.above = Inset(self.label("above"), lifted.samples.bulk, height=400)
        self.above.hold(
            Dots(self.above.view, lifted.samples.points, lifted.samples.labels, size=4.5)
        )
        self.say(
            "orbit", bowl.look(bowl.from_the_side(SPIN - 1.1), 6), panel.add("above", self.above)
        )

    @step("plane")
    def cut(self) -> None:
        bowl, panel, lifted = self.bowl, self.panel, self.facts.bowl
        with self.line("svm"):
            self.play(panel.erase("above"), panel.write("plane", PLANE))
            self.play(appear(bowl.pane), bowl.slide_in(4.5))
        side_on = bowl.edge_on()
        self.say(
            "edge", bowl.look(side_on, 4), vanish(bowl.floor, *self.names).during(0.4, 1), seconds=4
        )

        if self.facts.splits_narrowly:
            self.ringed = bowl.scatter.rings(lifted.nearest)
            with self.line("magnify"):
                self.play(panel.readout("heights", self.magnification(bowl)), vanish(bowl.sheet))
                self.play(bowl.look(bowl.closed_in(lifted.nearest, 16, heights_only=True), 5))
            self.say("split", trace(self.ringed), appear(bowl.halves))
        else:
            self.ringed = bowl.mistakes(lifted.raised.plane)
        with self.line("score"):
            self.play(self.scores(lifted), appear(self.ringed))
            self.play(panel.readout("raised", lifted.raised.tally), stress(bowl.scatter.dots))

    @step("descend")
    def descend(self) -> None:
        bowl, panel = self.bowl, self.panel
        with self.line("meaning"):
            if self.facts.splits_narrowly:
                self.play(
                    bowl.look(bowl.edge_on(), 2),
                    panel.erase("heights"),
                    vanish(bowl.halves).during(0, 0.3),
                )
            back = bowl.look(bowl.from_the_side())
            self.play(back, appear(bowl.sheet, bowl.floor, *self.names), vanish(self.ringed))
        self.say("meet", trace(bowl.curve, seconds=2.5))
        with self.line("drop"):
            self.play(vanish(bowl.pane), appear(bowl.footprint))
            self.play(bowl.rise.to(0.0, 4))
        self.say("overhead", bowl.level(), vanish(*self.names))
        self.say("formula", stress(bowl.curve, panel["plane"]))

    @step("another")
    def another(self) -> None:
        lifted, panel = self.facts.fold, self.panel
        fold = Upstairs(lifted)
        with self.line("choice"):
            self.play(self.change_to(fold), panel.clear(keeping=("map",)))
            self.play(panel.write("map", MAPS["fold"]))
            self.play(fold.tilt(fold.over_the_floor(SPIN / 4)), appear(fold.sheet))
        self.say("left", fold.folds.to(np.array([1.0, 0.0]), 3.5))
        self.say("front", fold.folds.to(np.array([1.0, 1.0]), 3.5))
        corner = fold.corner("x_1^2", "x_2^2", "norm(x)")
        behind, side = (fold.from_the_side(lifted.edge_on + turn) for turn in (0.4, -1.2))
        self.say(
            "rise",
            fold.rise.to(1.0, 4.5),
            fold.look(behind, 4.5),
            swap([fold.floor], corner),
            seconds=4.5,
        )
        with self.line("plane"):
            self.play(fold.look(side))
            self.play(appear(fold.pane), fold.slide_in(3), panel.write("plane", PLANE))

        wrong = fold.mistakes(lifted.raised.plane)
        with self.line("close"):
            self.play(fold.look(fold.edge_on(), 2.5), vanish(*corner))
            self.play(panel.readout("zoom", self.magnification(fold)), vanish(fold.sheet))
            self.play(fold.look(fold.closed_in(lifted.nearest, 22), 4))
        with self.line("miss"):
            self.play(
                trace(wrong),
                appear(fold.halves),
                panel.readout("penalty", lifted.penalty),
                panel.readout("raised", lifted.raised.tally),
            )
        with self.line("step-back"):
            self.play(fold.look(fold.edge_on(), 2), vanish(wrong, fold.halves).during(0, 0.3))
            self.play(fold.look(side, 2), appear(fold.sheet, *corner), panel.erase("zoom"))
        self.say("curve", trace(fold.curve, seconds=2))
        with self.line("unfold"):
            back = fold.look(fold.over_the_floor(SPIN / 4))
            self.play(fold.rise.to(0.0, 3), back, vanish(fold.pane), swap(corner, [fold.floor]))
            self.play(fold.folds.to(np.array([1.0, 0.0]), 2))
            self.play(fold.folds.to(np.zeros(2), 2))
        self.say("answer", fold.level())

    @step("yours")
    def yours(self) -> None:
        lifted, panel = self.facts.hers, self.panel
        assert lifted is not None
        hers = Upstairs(lifted)
        with self.line("line"):
            self.play(self.wipe())
            self.play(hers.scatter.enter())
            self.play(trace(hers.line), appear(hers.sides), self.scores(lifted))
        with self.line("rise"):
            self.play(vanish(hers.line, hers.sides))
            self.play(hers.tilt(hers.from_the_side(lifted.edge_on + 0.5)), appear(hers.sheet))
            self.play(hers.rise.to(1.0, 3), panel.write("map", MAPS[lifted.lift.name]))
        with self.line("plane"):
            self.play(appear(hers.pane), hers.slide_in(3))
            self.play(trace(hers.curve), panel.readout("raised", lifted.raised.tally))
        with self.line("drop"):
            self.play(vanish(hers.pane), hers.rise.to(0.0, 3))
            self.play(hers.level())
        self.say("verdict", dim(hers.line), stress(panel["flat"], panel["raised"]))
        self.say("answer", stress(hers.curve))

    def scores(self, lifted: Lifted) -> Motion:
        panel = self.panel
        return panel.readout("penalty", lifted.penalty) + panel.readout("flat", lifted.flat.tally)

    def magnification(self, upstairs: Upstairs) -> live[str]:
        usual = upstairs.edge_on().scale[2]
        return live(lambda: f"× {upstairs.space.pose().scale[2] / usual:.0f}")

    def change_to(self, fold: Upstairs) -> Motion:
        """The same samples stay where they are; others take their turn."""
        old = self.bowl.scatter.marks
        if not self.facts.on_rings:
            return swap([*old, self.bowl.curve], fold.scatter.marks)
        return exchange(old, fold.scatter.marks) + vanish(self.bowl.curve)
