"""Chapter 6: the widest street."""

import numpy as np

from mathcore import Hyperplane, Matrix
from scenes.lesson.facts.margin import DIGITS, FIRST_SCALE, LOW_SCALE, MarginFacts, TwoDirections
from scenes.lesson.figures import alike, degrees, figure, significant
from scenes.lesson.gap import Gap
from scenes.stage.axes import ticks
from scenes.stage.chapter import Chapter, step
from scenes.stage.labels import Label
from scenes.stage.live import Tracker, live, mix, mix_planes
from scenes.stage.mark import Mark, appear, dim, stress, swap, trace, vanish
from scenes.stage.marks import BOLD, HAIR, THIN, Arrows, Curves, Dots, Line, Segments
from scenes.stage.motion import Motion
from scenes.stage.naming import name_line, on_line
from scenes.stage.rows import Chart
from scenes.stage.scatter import Scatter, introduce
from scenes.stage.street import Street
from scenes.stage.typeset import Content, Maths
from scenes.stage.view import Plot
from scenes.theme import Hue

LEAST_DISTANCE = "min_i (y_i f(x_i)) / norm(w)"
CLEAR = 'y_i f(x_i) >= 1 quad "for every" i'


class Shadows:
    """The classes' shadows on a direction that turns, and the street that they leave."""

    def __init__(self, scatter: Scatter, gap: Gap, angle: float) -> None:
        # Shuffled, so that where the shadows mingle neither class hides the other.
        order = np.random.default_rng(0).permutation(len(scatter.samples.points))
        plot, points = scatter.view, scatter.samples.points[order]
        self.scatter, self.gap = scatter, gap
        self.angle, self.fall = Tracker(angle), Tracker(0.0)
        feet = live(lambda: mix(points, gap.shadows(points, self.angle()), self.fall()))
        self.line = live(lambda: gap.axis(self.angle()))
        self.axis = Line(plot, self.line, Hue.DIRECTION, THIN)
        self.drops = Segments(plot, points, feet, Hue.MUTED, HAIR)
        self.dots = Dots(plot, feet, scatter.samples.labels[order], size=0.85 * scatter.size)
        self.span = Curves(plot, lambda: [gap.ends(self.angle())], Hue.DISTANCE, BOLD)
        self.street = Street(plot, lambda: gap.street(self.angle()))
        self.marks = (self.axis, self.drops, self.dots, self.span)

    def cast(self) -> Motion:
        faint = min(0.35, 3 / len(self.scatter.samples.points) ** 0.5)
        return (
            appear(self.dots).during(0, 0.1)
            + appear(self.drops, opacity=faint)
            + appear(self.scatter.dots, opacity=0.35)
            + self.fall.to(1.0, 2.5)
        )


class Margin(Chapter[MarginFacts]):
    id = "margin"
    scaffolding: tuple[Mark, ...] = ()  # what the next line clears away

    @step("nearest")
    def nearest(self) -> None:
        facts, panel = self.facts, self.panel
        plot = self.plot = Plot(facts.samples.bulk)
        self.scatter = Scatter(plot, facts.samples)
        introduce(self, self.scatter, facts.separation)

        lines = [Line(plot, each.line) for each in facts.candidates]
        names = [
            name_line(plot, each.line, self.label(f"line-{number}"))
            for number, each in enumerate(facts.candidates, 1)
        ]
        with self.line("three"):
            for line, name in zip(lines, names, strict=True):
                self.play(trace(line), appear(name))
            self.play(panel.note("clearances"))
        self.thicken(lines)

        worst = np.array([each.worst for each in facts.candidates])
        feet = [each.line.foot(each.worst) for each in facts.candidates]
        astray = Segments(plot, worst[::2], feet[::2], Hue.LOST, 2 * THIN)
        clear = Segments(plot, worst[1], feet[1], Hue.DISTANCE, 2 * THIN)
        rings = self.scatter.rings(worst[::2], Hue.LOST)
        with self.line("signed"):
            self.play(vanish(*self.scaffolding), appear(lines[0], lines[2]), trace(rings))
            self.play(trace(astray, seconds=2))
        with self.line("formula"):
            self.play(panel.clear())
            self.play(panel.write("f", "f(x) = w dot x + b"))
            self.play(
                panel.write("gamma", '"signed distance" = (y_i f(x_i)) / norm(w)'), stress(astray)
            )
        with self.line("margin"):
            self.play(panel.write("gamma", f"gamma = {LEAST_DISTANCE}"), appear(lines[1]))
            self.play(trace(clear), *(self.margin_of(number) for number in (1, 2, 3)))
        with self.line("positive"):
            self.play(vanish(astray, rings, *lines[::2], *names[::2]))
            self.play(stress(clear, panel["margin-2"]))
        self.scaffolding = (clear, lines[1], names[1])

    def thicken(self, lines: list[Line]) -> None:
        for index, key in enumerate(("first", "second", "third")):
            candidate, line = self.facts.candidates[index], lines[index]
            street, ring = (
                Street(self.plot, candidate.thickened),
                self.scatter.rings(candidate.nearest),
            )
            others = (other for other in lines if other is not line)
            with self.line(key):
                self.play(vanish(*self.scaffolding), dim(*others), appear(line))
                self.play(trace(street, seconds=2))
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
            self.play(panel.clear(), trace(shadows.axis), appear(*pointer))
            self.play(shadows.cast())
        with self.line("gap"):
            self.play(vanish(*self.scaffolding), trace(shadows.span), self.measure(shadows))
            self.play(trace(shadows.street, seconds=2))
        start, end = facts.half_turn
        self.say("close", angle.to(start, 4.5))

        chart, swept = self.gap_chart(angle)
        with self.line("sweep"):
            self.play(panel.add("chart", chart))
            self.play(angle.to(end, 9), swept.to(end, 9))
        top = facts.on_curve(gap.best_angle)
        height = Segments(chart.view, (top[0], 0), top, Hue.DISTANCE, THIN, dashed=True)
        chart.hold(height)
        with self.line("top"):
            self.play(angle.to(gap.best_angle, 3))
            self.play(trace(height), stress(shadows.street))

        self.plane = Tracker(facts.widest.scaled(FIRST_SCALE), mix_planes)
        self.boundary, self.street = Line(plot, self.plane), shadows.street
        with self.line("middle"):
            self.play(trace(self.boundary), vanish(*shadows.marks, *pointer))
            self.play(
                appear(self.scatter.dots), panel.readout("margin", facts.margin, Hue.DISTANCE)
            )

    def measure(self, shadows: Shadows) -> Motion:
        gap = shadows.gap
        shown = alike(gap.width(gap.best_angle) / 2, DIGITS)

        def width() -> Content:
            value = gap.width(shadows.angle())
            return shown(value) if value > 0 else self.label("no-gap")

        return self.panel.readout("gap", width, Hue.DISTANCE)

    def gap_chart(self, angle: Tracker[float]) -> tuple[Chart, Tracker[float]]:
        """The curve is drawn as far as the tracker that comes with it."""
        facts, curve = self.facts, self.facts.gap_curve
        start, end = facts.half_turn
        chart = Chart(
            self.label("curve"),
            (start, 0),
            (end, 1.15 * curve[:, 1].max()),
            x_ticks=[(each, degrees(each)) for each in ticks(start, end, np.pi / 4)],
            height=440,
        )
        swept = Tracker(start)

        def so_far() -> list[Matrix]:
            return [np.vstack([curve[curve[:, 0] < swept()], facts.on_curve(swept())])]

        chart.hold(
            Curves(chart.view, so_far, Hue.DISTANCE),
            Dots(chart.view, lambda: facts.on_curve(angle()), hue=Hue.INK, size=9),
        )
        return chart, swept

    @step("scale")
    def scale(self) -> None:
        facts, plot, panel, plane = self.facts, self.plot, self.panel, self.plane
        arrow, weight = live(lambda: facts.arrow(plane())), alike(facts.widest.norm)
        self.w = Arrows(plot, lambda: arrow()[0], lambda: arrow()[1])
        self.w_name = Label(plot, self.label("w"), lambda: arrow()[1], lambda: plane().along)
        with self.line("three"):
            self.play(panel.clear(), plot.look_at(facts.close_up))
            self.play(panel.write("f", "f(x) = w_1 x_1 + w_2 x_2 + b"))
            self.play(
                trace(self.w),
                appear(self.w_name),
                panel.readout("w-1", lambda: weight(plane().w[0]), Hue.DIRECTION),
                panel.readout("w-2", lambda: weight(plane().w[1]), Hue.DIRECTION),
                panel.readout("b", lambda: figure(plane().b, 3)),
            )
        with self.line("spare"):
            self.play(stress(panel["w-1"], panel["w-2"], panel["b"]))
            self.play(stress(self.boundary))

        self.levels = (*self.level(1, Hue.PLUS), *self.level(-1, Hue.MINUS))
        self.say("levels", trace(*self.levels, seconds=2))
        self.ring = self.scatter.rings(facts.nearest)
        with self.line("functional"):
            self.play(trace(self.ring))
            self.play(panel.readout("functional", lambda: figure(facts.functional(plane()), 3)))
            self.play(stress(self.ring, panel["functional"]))
        self.say("double", plane.to(facts.widest.scaled(2 * FIRST_SCALE), 4))
        self.say("shrink", plane.to(facts.widest.scaled(LOW_SCALE), 5))
        with self.line("geometric"):
            margin = live(lambda: significant(facts.geometric(plane()), DIGITS))
            self.play(panel.erase("w-1", "w-2", "b"))
            self.play(
                panel.write("gamma", "gamma = (min_i y_i f(x_i)) / norm(w)"),
                panel.readout("geometric", margin, Hue.DISTANCE),
            )
            self.play(plane.to(facts.widest.scaled(2.0), 3), stress(self.street))

    def level(self, value: int, hue: Hue) -> tuple[Line, Label]:
        line = live(lambda: self.plane().level(value))
        name = name_line(self.plot, line, Maths(f"f = {value:+}"), hue, side=value)
        return Line(self.plot, line, hue, THIN), name

    @step("normalise")
    def normalise(self) -> None:
        facts, plot, panel = self.facts, self.plot, self.panel
        with self.line("choose"):
            self.play(self.plane.to(facts.widest, 3.5), stress(self.ring))
            self.play(stress(*self.levels, self.street))

        foot = facts.widest.foot(facts.nearest)
        way = Segments(plot, foot, facts.nearest, Hue.DISTANCE, 2 * THIN)
        name = Label(plot, Maths("gamma"), (foot + facts.nearest) / 2, -facts.widest.along)
        with self.line("margin"):
            self.play(panel.write("gamma", "gamma = 1 / norm(w)"))
            self.play(trace(way), appear(name))
        with self.line("everyone"):
            self.play(panel.erase("functional", "geometric"))
            self.play(panel.write("clear", CLEAR), stress(self.scatter.dots))
        self.scaffolding = (way, name, self.ring)

    @step("derive")
    def derive(self) -> None:
        facts, panel, plane, gap = self.facts, self.panel, self.plane, self.facts.gap
        fixed, self.street = self.street, Street(self.plot, plane)
        with self.line("goal"):
            self.play(panel.clear(), vanish(*self.scaffolding), swap([fixed], [self.street]))
            self.play(panel.write("goal", f"max_(w, b) med {LEAST_DISTANCE}"))
        with self.line("simpler"):
            self.play(panel.write("goal", "max_(w, b) med 1 / norm(w)"))
            self.play(panel.write("clear", f'"with" {CLEAR}'), stress(*self.levels))

        angle, length = Tracker(gap.best_angle), alike(facts.widest.norm, DIGITS)
        plane.follow(lambda: gap.street(angle()))
        with self.line("longer"):
            self.play(
                panel.readout("norm", lambda: length(plane().norm), Hue.DIRECTION),
                self.half_width("margin"),
            )
            self.play(angle.to(facts.narrow_angle, 3.5))
        with self.line("shorter"):
            self.play(angle.to(gap.best_angle, 3))
            self.play(panel.write("goal", "min_(w, b) med norm(w)"))

        squared = Tracker(0.0)
        chart = Chart(self.label("cost"), facts.cost_curve(0), x_ticks=[(0, "0")], height=290)
        chart.hold(Curves(chart.view, lambda: [facts.cost_curve(squared())], Hue.DIRECTION))
        with self.line("square"):
            self.play(panel.erase("norm", "margin"))
            self.play(panel.add("cost", chart))
            self.play(squared.to(1.0, 2.5), panel.write("goal", "min_(w, b) med 1/2 w dot w"))
        with self.line("half"):
            self.play(panel.write("gradient", "nabla (1/2 w dot w) = w"))
            self.play(stress(panel["gradient"]))
            self.play(stress(panel["goal"], panel["clear"]))

    def half_width(self, name: str) -> Motion:
        width = live(lambda: significant(1 / self.plane().norm, DIGITS))
        return self.panel.readout(name, width, Hue.DISTANCE)

    @step("solve")
    def solve(self) -> None:
        facts, plot, panel, plane = self.facts, self.plot, self.panel, self.plane
        position = Tracker(0.0)
        rings = self.scatter.rings(lambda: facts.intruders(plane()), Hue.LOST)
        with self.line("start"):
            self.play(
                panel.erase("cost", "gradient"),
                vanish(*self.levels, self.w, self.w_name, self.street, self.boundary),
                plot.look_at(facts.samples.bulk),
            )
            plane.follow(lambda: facts.iterate(position()))
            self.play(
                trace(self.boundary, self.street),
                panel.readout("step", lambda: figure(round(position()) + 1)),
                self.half_width("half-width"),
                panel.readout("least", lambda: figure(facts.functional(plane()), 3)),
            )
            self.play(self.scatter.faint(rings))
        with self.line("steps"):
            # Nearly all of the movement is in the early steps.
            self.play(position.to(facts.steps // 2, 6))
            self.play(position.to(facts.steps - 1, 2))
        answer = f'gamma = 1 / norm(w) = 1 / "{facts.norm}" = DISTANCE("{facts.margin}")'
        with self.line("settled"):
            self.play(vanish(rings), stress(self.street), panel.clear(keeping=("goal", "clear")))
            self.play(panel.write("answer", answer))

    @step("support")
    def support(self) -> None:
        facts, plot, panel, support = self.facts, self.plot, self.panel, self.facts.support
        push = Tracker(0.0)
        points = live(lambda: support.pushed(push()))
        rings = self.scatter.rings(points)
        kept = Dots(plot, points, support.labels, size=self.scatter.size)
        with self.line("rings"):
            self.play(panel.clear(keeping=("goal", "clear")), plot.look_at(facts.support_view))
            self.play(trace(rings), appear(kept), panel.readout("support", figure(support.count)))
        with self.line("check"):
            self.play(panel.erase("support"))
            self.play(panel.write("check", f'min_i y_i f(x_i) = "{facts.least_shown}"'))
            self.play(stress(rings, panel["clear"]))
        self.ask("predict", stress(self.scatter.dots), self.half_width("margin"))

        self.plane.follow(lambda: support.line(push()))
        if facts.has_others:
            with self.line("delete"):
                self.play(vanish(self.scatter.dots), run_time=2.5)
                self.play(stress(self.boundary, panel["margin"]))
        with self.line("move"):
            self.play(vanish(self.scatter.dots), panel.erase("check"))
            self.play(push.to(1.0, 4))
        with self.line("back"):
            self.play(push.to(0.0, 2.5))
            self.play(appear(self.scatter.dots), stress(rings))

    @step("not-pca")
    def not_pca(self) -> None:
        clusters, panel = self.facts.clusters, self.panel
        scatter = Scatter(Plot(clusters.samples.bulk), clusters.samples)
        shadows = Shadows(scatter, clusters.gap, clusters.spread_angle)
        with self.line("clusters"):
            self.play(self.wipe())
            self.play(scatter.enter())
        component, normal = self.directions(scatter.view, clusters)
        with self.line("spread"):
            self.play(trace(shadows.axis), appear(*component))
            self.play(
                shadows.cast(),
                appear(shadows.span, shadows.street),
                panel.readout("variance", lambda: figure(clusters.variance(shadows.angle()))),
                self.measure(shadows),
            )
        with self.line("gap"):
            self.play(shadows.angle.to(clusters.gap.best_angle, 5))
            self.play(appear(*normal), stress(shadows.span))
        self.say(
            "apart",
            vanish(*shadows.marks),
            appear(scatter.dots),
            panel.readout("apart", clusters.apart, Hue.DIRECTION),
            stress(component[0], normal[0]),
        )

        self.conclude(scatter, shadows.street, (*component, *normal))

    def conclude(self, scatter: Scatter, street: Street, directions: tuple[Mark, ...]) -> None:
        """On the user's own samples, if she has any."""
        panel, gap = self.panel, self.facts.clusters.gap
        if hers := self.facts.hers:
            gap, scatter = hers.gap, Scatter(Plot(hers.samples.bulk), hers.samples)
            street = Street(scatter.view, self.facts.widest)
            directions = sum(self.directions(scatter.view, hers), ())
            with self.line("hers"):
                self.play(self.wipe())
                self.play(scatter.enter(), trace(street))
                self.play(trace(*directions), panel.readout("apart", hers.apart, Hue.DIRECTION))
        with self.line("answer"):
            boundary = Line(scatter.view, gap.street(gap.best_angle))
            self.play(vanish(*directions), panel.clear(), trace(boundary, seconds=2))
            self.play(stress(street))

    def directions(self, plot: Plot, pair: TwoDirections) -> list[tuple[Mark, ...]]:
        """PCA's and the SVM's, each with its name."""

        def named(axis: Hyperplane, key: str, dashed: bool) -> tuple[Mark, ...]:
            name = name_line(plot, axis, self.label(key), Hue.DIRECTION)
            return Line(plot, axis, Hue.DIRECTION, THIN, dashed=dashed), name

        return [
            named(pair.gap.axis(pair.spread_angle), "component", dashed=True),
            named(pair.gap.axis(pair.gap.best_angle), "normal", dashed=False),
        ]
