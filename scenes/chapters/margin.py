"""Chapter 6: the widest street."""

import numpy as np

from scenes.lesson.facts.margin import DIGITS, FIRST_SCALE, LOW_SCALE, MarginFacts, TwoDirections
from scenes.lesson.figures import alike, figure, significant
from scenes.stage.chapter import Chapter, step
from scenes.stage.labels import Label
from scenes.stage.live import Tracker, live, mix_planes
from scenes.stage.mark import Mark, appear, dim, stress, trace, vanish
from scenes.stage.marks import THIN, Arrows, Boundary, Curves, Dots, Line, Patches, Segments
from scenes.stage.motion import Motion
from scenes.stage.naming import name_line, on_line
from scenes.stage.rows import Chart
from scenes.stage.scatter import Scatter, introduce
from scenes.stage.shadows import Shadows
from scenes.stage.street import Street
from scenes.stage.typeset import Content, Maths
from scenes.stage.view import Plot
from scenes.theme import Hue

LEAST_DISTANCE = "min_i (y_i f(x_i)) / norm(w)"
CLEAR = 'y_i f(x_i) >= 1 quad "for every" i'
PROBLEM = ("cost", "clear")  # the rows of the panel that state it


class Margin(Chapter[MarginFacts]):
    id = "margin"
    scaffolding: tuple[Mark, ...] = ()  # what the next line clears away

    @step("nearest")
    def nearest(self) -> None:
        facts, panel = self.facts, self.panel
        plot = self.plot = Plot(facts.samples.bulk)
        self.scatter = Scatter(plot, facts.samples)
        introduce(self, self.scatter, facts.separation)

        lines = [Boundary(plot, each.line) for each in facts.candidates]
        names = [
            name_line(plot, each.line, self.label(f"line-{number}"), far_from=facts.gap.middle)
            for number, each in enumerate(facts.candidates, 1)
        ]
        self.say("three", trace(*lines, seconds=2), appear(*names), panel.note("clearances"))
        self.thicken(lines)

        worst = np.array([each.worst for each in facts.candidates])
        feet = [each.line.foot(each.worst) for each in facts.candidates]
        astray = Segments(plot, worst[::2], feet[::2], Hue.LOST, 2 * THIN)
        clear = Segments(plot, worst[1], feet[1], Hue.DISTANCE, 2 * THIN)
        rings = self.scatter.rings(worst[::2], Hue.LOST)
        with self.line("signed"):
            self.play(vanish(*self.scaffolding), appear(*lines), trace(rings), panel.clear())
            self.play(trace(astray, seconds=2))
        with self.line("formula"):
            self.play(panel.write("f", "f(x) = w dot x + b"), stress(astray))
            self.play(panel.write("gamma", '"signed distance" = (y_i f(x_i)) / norm(w)'))
        with self.line("margin"):
            self.play(panel.write("gamma", f"gamma = {LEAST_DISTANCE}"))
            self.play(trace(clear), *(self.margin_of(number) for number in (1, 2, 3)))
            self.play(stress(clear, panel["margin-2"]))
        self.second = lines[1], names[1]
        self.scaffolding = (clear, astray, rings, *lines[::2], *names[::2])

    def thicken(self, lines: list[Boundary]) -> None:
        for index, key in enumerate(("first", "second", "third")):
            candidate, line = self.facts.candidates[index], lines[index]
            street, ring = (
                Street(self.plot, candidate.thickened),
                self.scatter.rings(candidate.nearest),
            )
            others = (other for other in lines if other is not line)
            with self.line(key):
                self.play(
                    vanish(*self.scaffolding),
                    dim(*others),
                    appear(line),
                    trace(street, seconds=1.8),
                )
                self.play(
                    trace(ring, seconds=0.6),
                    self.panel.readout(f"clearance-{index + 1}", candidate.clearance_shown),
                )
            self.scaffolding = (street, ring)

    def margin_of(self, number: int) -> Motion:
        candidate = self.facts.candidates[number - 1]
        hue = Hue.LOST if candidate.mistakes else Hue.DISTANCE
        return self.panel.readout(f"margin-{number}", candidate.margin_shown, hue)

    @step("turn")
    def turn(self) -> None:
        facts, plot, panel, gap = self.facts, self.plot, self.panel, self.facts.gap
        shadows = Shadows(self.scatter, gap, facts.second_angle)
        angle, axis = shadows.angle, shadows.line
        pointer = (
            Arrows(plot, lambda: on_line(plot, axis(), 0.1), lambda: on_line(plot, axis(), 0.005)),
            name_line(plot, axis, Maths("u")),
        )
        with self.line("shadows"):
            self.play(
                panel.clear(), vanish(*self.scaffolding), trace(shadows.axis), appear(*pointer)
            )
            self.play(shadows.cast())
        with self.line("gap"):
            self.play(vanish(*self.second), trace(shadows.span), self.measure(shadows))
            self.play(trace(shadows.street, seconds=2), plot.look_at(facts.gap_view))
        start, end = gap.half_turn
        self.say("close", angle.to(start, 4), plot.look_at(facts.samples.bulk, seconds=4))

        chart, swept = shadows.chart(self.label("curve"))
        with self.line("sweep"):
            self.play(panel.add("chart", chart))
            self.play(angle.to(end, 7), swept.to(end, 7))
        top = gap.on_curve(gap.best_angle)
        height = Segments(chart.view, (top[0], 0), top, Hue.DISTANCE, THIN, dashed=True)
        chart.hold(height)
        with self.line("top"):
            self.play(angle.to(gap.best_angle, 2.5), plot.look_at(facts.gap_view, seconds=2.5))
            self.play(trace(height), stress(shadows.street))

        self.plane = Tracker(facts.widest.scaled(FIRST_SCALE), mix_planes)
        self.boundary = Boundary(plot, self.plane)
        margin = panel.readout("margin", facts.margin, Hue.DISTANCE)
        self.say("middle", trace(self.boundary, seconds=2), margin)
        self.scaffolding = (*shadows.marks, *pointer)

    def measure(self, shadows: Shadows) -> Motion:
        gap = shadows.gap
        shown = alike(gap.width(gap.best_angle) / 2, DIGITS)

        def width() -> Content:
            value = gap.width(shadows.angle())
            return shown(value) if value > 0 else self.label("no-gap")

        return self.panel.readout("gap", width, Hue.DISTANCE)

    @step("scale")
    def scale(self) -> None:
        facts, plot, panel, plane = self.facts, self.plot, self.panel, self.plane
        arrow, weight = live(lambda: facts.arrow(plane())), alike(facts.widest.norm)
        self.w = (
            Arrows(plot, lambda: arrow()[0], lambda: arrow()[1]),
            Label(plot, self.label("w"), lambda: arrow()[1], lambda: plane().normal),
        )
        with self.line("spare"):
            self.play(
                panel.clear(),
                vanish(*self.scaffolding),
                appear(self.scatter.dots),
                plot.look_at(facts.close_up),
            )
            self.play(panel.write("f", "f(x) = w_1 x_1 + w_2 x_2 + b"))
            self.play(
                trace(*self.w),
                panel.readout("w-1", lambda: weight(plane().w[0]), Hue.DIRECTION),
                panel.readout("w-2", lambda: weight(plane().w[1]), Hue.DIRECTION),
                panel.readout("b", lambda: figure(plane().b, 3)),
            )
            self.play(stress(panel["w-1"], panel["w-2"], panel["b"]))

        self.levels = (*self.level(1, Hue.PLUS), *self.level(-1, Hue.MINUS))
        self.say("levels", trace(*self.levels, seconds=2))
        ring = self.scatter.rings(facts.nearest)
        with self.line("functional"):
            self.play(trace(ring))
            self.play(panel.readout("functional", lambda: figure(facts.functional(plane()), 3)))
            self.play(stress(ring, panel["functional"]))
        self.say("double", plane.to(facts.widest.scaled(2 * FIRST_SCALE), 4))

        foot = facts.widest.foot(facts.nearest)
        way = Segments(plot, foot, facts.nearest, Hue.DISTANCE, 2 * THIN)
        name = Label(plot, Maths("gamma"), (2 * foot + facts.nearest) / 3, -facts.widest.along)
        margin = live(lambda: significant(facts.geometric(plane()), DIGITS))
        with self.line("geometric"):
            self.play(
                self.read_norm(),
                panel.write("gamma", "gamma = (min_i y_i f(x_i)) / norm(w)"),
                panel.readout("geometric", margin, Hue.DISTANCE),
                trace(way, name),
            )
            self.play(plane.to(facts.widest.scaled(LOW_SCALE), 5))
        self.scaffolding = (way, name, ring)

    def read_norm(self) -> Motion:
        norm = live(lambda: significant(self.plane().norm, DIGITS))
        return self.panel.readout("norm", norm, Hue.DIRECTION)

    def read_margin(self) -> Motion:
        margin = live(lambda: significant(1 / self.plane().norm, DIGITS))
        return self.panel.readout("margin", margin, Hue.DISTANCE)

    def level(self, value: int, hue: Hue) -> tuple[Line, Label]:
        line = live(lambda: self.plane().level(value))
        name = name_line(self.plot, line, Maths(f"f = {value:+}"), hue, side=value)
        return Line(self.plot, line, hue, THIN), name

    @step("normalise")
    def normalise(self) -> None:
        panel, self.street = self.panel, Street(self.plot, self.plane)
        with self.line("choose"):
            self.play(self.plane.to(self.facts.widest, 3), panel.erase("w-1", "w-2", "b"))
            self.play(appear(self.street), stress(panel["functional"]))
        self.say("margin", panel.write("gamma", "gamma = 1 / norm(w)"), stress(*self.scaffolding))
        self.say("everyone", panel.write("clear", CLEAR), stress(self.scatter.dots))

    @step("derive")
    def derive(self) -> None:
        facts, panel, plane, gap = self.facts, self.panel, self.plane, self.facts.gap
        angle = Tracker(gap.best_angle)
        plane.follow(lambda: gap.street(angle()))
        with self.line("goal"):
            self.play(panel.clear(), vanish(*self.scaffolding))
            self.play(panel.write("goal", f"max_(w, b) med {LEAST_DISTANCE}"), stress(self.street))
        with self.line("simpler"):
            self.play(panel.note("same"))
            self.play(panel.derive("cost", "max_(w, b) med 1 / norm(w)", "goal"))
            self.play(panel.write("clear", f'"with" {CLEAR}'), stress(*self.levels))
        with self.line("longer"):
            self.play(self.read_norm(), self.read_margin())
            self.play(angle.to(facts.narrow_angle, 3))
        self.say(
            "shorter",
            angle.to(gap.best_angle, 3),
            panel.write("cost", "min_(w, b) med norm(w)").during(0.5, 1),
        )

        square = Patches(self.plot, lambda: facts.square(plane()), Hue.DIRECTION, 0.35)
        with self.line("square"):
            self.play(appear(square), panel.write("cost", "min_(w, b) med w dot w"))
            self.play(angle.to(facts.narrow_angle, 1.5))
            self.play(angle.to(gap.best_angle, 1.5))
        with self.line("half"):
            halved = panel.write("cost", "min_(w, b) med 1/2 w dot w")
            self.play(halved, panel.erase("goal", "same", "margin"))
            self.play(panel.add("parabola", self.parabola()))
            slope = live(lambda: significant(plane().norm, DIGITS))
            self.play(panel.readout("slope", slope, Hue.DISTANCE), angle.to(facts.narrow_angle, 2))
        self.say("name", angle.to(gap.best_angle, 2.5), stress(panel["cost"], panel["clear"]))
        self.scaffolding = (square, *self.levels, *self.w)

    def parabola(self) -> Chart:
        """Half the square against the length of w, and its tangent where w is now."""
        curve, tangent = self.facts.parabola, live(lambda: self.facts.tangent(self.plane()))
        chart = Chart(self.label("parabola"), curve, x_ticks=[], height=380)
        chart.hold(
            Curves(chart.view, [curve], Hue.DIRECTION),
            Curves(chart.view, lambda: [tangent()], Hue.DISTANCE, THIN),
            Dots(chart.view, lambda: tangent()[1], hue=Hue.INK, size=9),
        )
        return chart

    @step("solve")
    def solve(self) -> None:
        facts, plot, panel, plane = self.facts, self.plot, self.panel, self.plane
        position = Tracker(0.0)
        rings = self.scatter.rings(lambda: facts.intruders(plane()), Hue.LOST)
        with self.line("start"):
            self.play(
                panel.clear(keeping=PROBLEM),
                vanish(*self.scaffolding, self.street, self.boundary),
                plot.look_at(facts.samples.bulk),
            )
            plane.follow(lambda: facts.iterate(position()))
            self.play(
                trace(self.boundary, self.street),
                panel.readout("step", lambda: figure(round(position()) + 1)),
                self.read_norm(),
                panel.readout("least", lambda: figure(facts.functional(plane()), 3)),
            )
            self.play(self.scatter.faint(rings))
        with self.line("steps"):
            # Nearly all of the movement is in the early steps.
            self.play(position.to(facts.steps // 2, 4.5))
            self.play(position.to(facts.steps - 1, 1.5))
        answer = f'gamma = 1 / norm(w) = 1 / "{facts.norm}" = DISTANCE("{facts.margin}")'
        with self.line("settled"):
            self.play(vanish(rings), stress(self.street), panel.erase("norm"))
            self.play(panel.write("answer", answer))

    @step("support")
    def support(self) -> None:
        facts, plot, panel, support = self.facts, self.plot, self.panel, self.facts.support
        push = Tracker(0.0)
        points = live(lambda: support.pushed(push()))
        rings = self.scatter.rings(points)
        kept = Dots(plot, points, support.labels, size=self.scatter.size)
        with self.line("rings"):
            self.play(panel.clear(keeping=PROBLEM), plot.look_at(facts.support_view))
            self.play(trace(rings), appear(kept), panel.readout("support", figure(support.count)))
            self.play(panel.write("check", f'min_i y_i f(x_i) = "{facts.least_shown}"'))
            self.play(stress(rings, panel["clear"]))
        self.ask("predict", stress(self.scatter.dots), self.read_margin())

        self.plane.follow(lambda: support.line(push()))
        if facts.has_others:
            with self.line("delete"):
                self.play(vanish(self.scatter.dots), run_time=1.5)
                self.play(stress(self.boundary, panel["margin"]))
        with self.line("move"):
            self.play(vanish(self.scatter.dots), panel.erase("support"))
            self.play(push.to(1.0, 4))
        with self.line("back"):
            self.play(push.to(0.0, 2))
            self.play(appear(self.scatter.dots), stress(rings))

    @step("not-pca")
    def not_pca(self) -> None:
        pair, panel = self.facts.clusters, self.panel
        with self.line("clusters"):
            spread = self.start_afresh(pair)
        scatter, name = spread.scatter, self.name_axis(spread, "component", pair)
        # A copy turns away, and leaves PCA's shadows behind to be compared.
        turning = Shadows(scatter, pair.gap, pair.spread_angle)
        with self.line("spread"):
            self.play(trace(spread.axis), appear(name))
            self.play(
                spread.cast(),
                panel.readout("variance", lambda: figure(pair.variance(turning.angle()))),
                self.measure(turning),
            )
        with self.line("gap"):
            self.play(vanish(spread.drops), turning.lie_ready())
            self.play(turning.angle.to(pair.gap.best_angle, 4))
            self.play(vanish(turning.drops), self.set_apart(turning, pair), stress(turning.span))

        if hers := self.facts.hers:
            with self.line("hers"):
                spread = self.start_afresh(hers)
                turning = Shadows(spread.scatter, hers.gap, hers.gap.best_angle)
                self.play(
                    trace(spread.axis, turning.axis),
                    appear(self.name_axis(spread, "component", hers)),
                    self.set_apart(turning, hers),
                )
                self.play(spread.cast(), appear(spread.span))
        with self.line("answer"):
            boundary = Boundary(turning.scatter.view, turning.street.line)
            self.play(trace(boundary, seconds=2), appear(turning.street))
            self.play(stress(turning.street))

    def start_afresh(self, pair: TwoDirections) -> Shadows:
        """Brings on other samples. Their shadows on PCA's direction are ready to be cast."""
        scatter = Scatter(Plot(pair.view), pair.samples)
        self.play(self.wipe())
        self.play(scatter.enter())
        return Shadows(scatter, pair.gap, pair.spread_angle)

    def name_axis(self, shadows: Shadows, key: str, pair: TwoDirections) -> Label:
        """However close the two axes are, their names stand on either side of both."""
        plot, name = shadows.scatter.view, self.label(key)
        side = pair.open_side if key == "component" else -pair.open_side
        return name_line(
            plot, shadows.line, name, Hue.DIRECTION, side=side, far_from=pair.stray_end
        )

    def set_apart(self, shadows: Shadows, pair: TwoDirections) -> Motion:
        name = self.name_axis(shadows, "normal", pair)
        return appear(name) + self.panel.readout("apart", pair.apart, Hue.DIRECTION)
