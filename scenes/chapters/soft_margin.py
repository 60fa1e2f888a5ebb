"""Chapter 8: paying for mistakes."""

from collections.abc import Callable

import numpy as np

from mathcore import Hyperplane, Matrix
from scenes.lesson.drawn import extent
from scenes.lesson.facts.soft_margin import (
    TOO_NARROW,
    TOO_WIDE,
    Fit,
    SoftMarginFacts,
    slack_ways,
    total_slack,
)
from scenes.lesson.figures import degrees, figure, percent, significant
from scenes.lesson.samples import Samples
from scenes.stage.bands import Bands
from scenes.stage.chapter import Chapter, step
from scenes.stage.comparison import RoomyChart, Versus
from scenes.stage.labels import DOWN, UP, Label
from scenes.stage.live import Live, Tracker, live, mix, mix_planes, now
from scenes.stage.mark import Mark, appear, dim, exchange, stress, swap, trace, vanish
from scenes.stage.marks import (
    HAIR,
    PLAIN,
    THIN,
    Arrows,
    Bars,
    Curves,
    Dots,
    Line,
    Rings,
    Segments,
    Sides,
)
from scenes.stage.motion import Motion
from scenes.stage.rows import Chart
from scenes.stage.scatter import Scatter, introduce
from scenes.stage.street import Street
from scenes.stage.typeset import Maths
from scenes.stage.view import Plot
from scenes.theme import Hue

COST = "min_(w, b, xi) 1/2 norm(w)^2"
FAR, CLEAR, INSIDE, WRONG = 2.0, 1.3, 0.4, -1.2  # y f at the stops of the imagined sample
CROWD = 100
EXTREMES = (Hue.INK, Hue.DISTANCE)  # the huge penalty, and the small one


class Road:
    """A street among samples, with the slack that each of them needs."""

    def __init__(self, scatter: Scatter, plane: Hyperplane) -> None:
        view, samples, longest = scatter.view, scatter.samples, 3 * extent(scatter.samples)
        self.plane = Tracker(plane, mix_planes)
        self.boundary, self.street = Line(view, self.plane), Street(view, self.plane)
        self.sides = Sides(view, self.plane)
        ways = live(lambda: slack_ways(samples, self.plane(), longest))
        width = PLAIN if len(samples.points) <= CROWD else HAIR
        self.slack = Segments(view, lambda: ways()[0], lambda: ways()[1], Hue.LOST, width)
        self.marks = (self.boundary, self.street, self.sides)

    def enter(self) -> Motion:
        return trace(self.boundary, self.street, seconds=1.8) + appear(self.sides)


class SoftMargin(Chapter[SoftMarginFacts]):
    id = "soft-margin"

    @step("outlier")
    def outlier(self) -> None:
        facts, panel, walk, share = self.facts, self.panel, self.facts.walk, Tracker(0.0)
        plot = Plot(facts.samples.bulk, walk.end)
        scatter = self.scatter = Scatter(plot, facts.samples)
        introduce(self, scatter, facts.separation)

        road = self.road = Road(scatter, walk.plane(0))
        road.plane.follow(lambda: walk.plane(share()))
        with self.line("street"):
            self.play(road.enter(), panel.write("rule", "y_i f(x_i) >= 1"))
            self.play(
                panel.note("symbols"),
                panel.readout("margin", lambda: walk.margin(share()), Hue.DISTANCE),
            )

        self.place = place = Tracker(walk.home)
        self.stray: list[Mark] = [Rings(plot, place, 9, Hue.LOST)]
        self.stray_dot = Dots(plot, place, walk.label, size=9)
        self.tag = [Label(plot, self.label("added"), place, UP, gap=26)] * walk.is_added
        with self.line("pick"):
            self.play(
                appear(*self.stray, self.stray_dot, *self.tag), appear(scatter.dots, opacity=0.55)
            )
            self.play(stress(*self.stray))

        place.follow(lambda: mix(walk.home, walk.end, share()))
        if walk.row is not None:
            moving = (np.arange(len(facts.samples.points)) == walk.row)[:, None]
            scatter.points.follow(lambda: np.where(moving, place(), facts.samples.points))
        before = Line(plot, walk.plane(0), Hue.MUTED, THIN, dashed=True)
        trail = Segments(plot, walk.home, place, Hue.MUTED, THIN)
        with self.line("walk"):
            turned = panel.readout("turn", lambda: degrees(walk.angle(share()), 1))
            self.play(turned, appear(before, trail))
            self.play(share.to(1.0, 7))
        self.say("damage", stress(road.street, panel["margin"], panel["turn"]))
        self.scaffolding: list[Mark] = [before, trail, *road.marks]

    @step("impossible")
    def impossible(self) -> None:
        panel, overlap = self.panel, self.facts.overlap
        with self.line("worse"):
            self.play(vanish(*self.scaffolding), panel.clear(keeping=("rule",)))
            self.mingle()
        plot, bands = self.scatter.view, Bands(self.scatter.view, overlap.hulls)
        self.say("bands", bands.enter(), seconds=3.5)

        point, ring = (
            Dots(plot, overlap.witness, hue=Hue.INK, size=5),
            Rings(plot, overlap.witness, 7),
        )
        name = Label(plot, self.label("both"), overlap.witness, DOWN, gap=60)
        with self.line("witness"):
            self.play(dim(self.scatter.dots), plot.look_at(overlap.meeting))
            self.play(trace(point, ring), appear(name))
            for inside in bands.insides:
                self.play(stress(inside, ring))
        self.say(
            "none",
            stress(panel["rule"]),
            vanish(name),
            appear(self.scatter.dots),
            plot.look_at(overlap.overview),
        )
        self.scaffolding = [*bands.marks, point, ring]

    def mingle(self) -> None:
        """From classes that a line separates to classes that overlap."""
        facts, overlap, old = self.facts, self.facts.overlap, self.scatter
        if overlap.added is None and not facts.brings_back:
            self.start_again(overlap.samples, overlap.overview)
            return
        new = self.scatter = Scatter(old.view, overlap.samples)
        if overlap.added is not None:
            self.play(self.place.to(overlap.added, 3))
        else:
            self.play(vanish(*self.stray, self.stray_dot, *self.tag))
        self.play(appear(new.dots), old.view.look_at(overlap.overview))
        self.play(vanish(old.dots, self.stray_dot), swap([old.legend], [new.legend]))
        self.play(exchange([old.axes], [new.axes]))

    def start_again(self, samples: Samples, contents: Matrix, *, keeping: str = "rule") -> None:
        self.scatter = Scatter(Plot(contents), samples)
        self.play(self.wipe(keeping=(keeping,)))
        self.play(self.scatter.enter())

    @step("slack")
    def slack(self) -> None:
        overlap, panel, plot = self.facts.overlap, self.panel, self.scatter.view
        road = self.road = Road(self.scatter, overlap.street)
        margin = Tracker(FAR)
        place, xi = live(lambda: overlap.walker(margin())), live(lambda: overlap.slack_at(margin()))
        edge = live(lambda: overlap.walker(max(margin(), 1)))
        sample, way = Dots(plot, place, 1, size=13), Segments(plot, place, edge, Hue.LOST, 7)
        with self.line("street"):
            self.play(vanish(*self.scaffolding), road.enter())
            self.play(plot.look_at(overlap.close_up), dim(self.scatter.dots), appear(sample, way))

        ticks = [(float(value), figure(value)) for value in range(-1, 3)]
        corner = (WRONG - 0.2, overlap.slack_at(WRONG - 0.2))
        chart = Chart(self.label("hinge"), corner, (FAR, 0), x_ticks=ticks, height=370)
        curve = Curves(chart.view, lambda: [overlap.hinge_curve(FAR, margin())], Hue.LOST)
        chart.hold(curve, Dots(chart.view, lambda: (margin(), xi()), 1, size=10))
        with self.line("clear"):
            self.play(panel.readout("score", lambda: figure(margin())), panel.add("hinge", chart))
            self.play(margin.to(CLEAR, 2.5))
        with self.line("inside"):
            self.play(margin.to(INSIDE, 3))
            self.play(panel.write("rule", "y_i f(x_i) >= 1 - xi_i comma quad xi_i >= 0"))
            self.play(panel.readout("xi", lambda: figure(xi()), Hue.LOST))
        with self.line("past"):
            self.play(margin.to(0.0, 2))
            self.play(margin.to(WRONG, 4).during(0.25, 1))
        self.say("hinge", stress(curve), panel.write("hinge-loss", "xi = max(0, thick 1 - y f(x))"))
        with self.line("all"):
            self.play(
                vanish(sample, way),
                plot.look_at(overlap.overview),
                appear(self.scatter.dots),
                panel.erase("score", "xi"),
            )
            self.play(self.show(road.slack), panel.note("length"))
            self.play(stress(road.slack))

    @step("objective")
    def objective(self) -> None:
        overlap, panel, road, share = self.facts.overlap, self.panel, self.road, Tracker(1.0)
        road.plane.follow(lambda: overlap.scaled(share()))
        with self.line("free"):
            self.play(panel.clear())
            self.play(panel.write("cost", COST))
            self.play(share.to(TOO_WIDE, 5))

        bill, hues = live(lambda: overlap.bill(share())), (Hue.DIRECTION, Hue.LOST, Hue.INK)
        with self.line("price"):
            self.play(panel.write("cost", f"{COST} + C sum_i xi_i"), stress(road.slack))
            self.play(
                panel.readout("narrowness", lambda: bill()[0], Hue.DIRECTION),
                panel.readout("slack-cost", lambda: bill()[1], Hue.LOST),
                panel.readout("total", lambda: bill()[2]),
            )

        curves = overlap.cost_curves
        ticks = [(TOO_WIDE, self.label("wide")), (TOO_NARROW, self.label("narrow"))]
        chart = RoomyChart(self.label("costs"), *curves, (1, 0), x_ticks=ticks, height=420)
        marker = Dots(chart.view, lambda: (share(), overlap.costs(share()).sum()), hue=Hue.INK)
        drawn = [Curves(chart.view, [curve], hue) for curve, hue in zip(curves, hues, strict=True)]
        chart.hold(marker)
        with self.line("narrow"):
            self.play(panel.add("costs", chart))
            self.play(share.to(TOO_NARROW, 6), trace(*drawn, seconds=6))
        chart.hold(*drawn)
        with self.line("best"):
            leaving = (
                vanish(*road.marks, road.slack).during(0.7, 1) if overlap.is_void else Motion()
            )
            self.play(share.to(overlap.best_share, 4) + leaving)
            self.play(stress(marker, panel["total"]))

    @step("compare")
    def compare(self) -> None:
        panel, both = self.panel, self.facts.comparison
        first, second, columns = both.first, both.second, Tracker(0)
        if self.facts.borrows:
            with self.line("stand-in"):
                self.start_again(both.samples, both.samples.bulk, keeping="cost")
                self.road = Road(self.scatter, first.plane)
                self.play(self.road.enter(), self.show(self.road.slack))

        def row(name: str, value: Callable[[Fit], str], hue: Hue = Hue.INK) -> Motion:
            # The second column shows a moment after the street has arrived.
            values = live(lambda: [value(fit) for fit in (first, second)[: 1 + int(columns())]])
            return panel.add(name, Versus(self.label(name), values, (hue, hue)))

        with self.line("first"):
            self.play(panel.clear(keeping=("cost",)), self.road.plane.to(first.plane))
            self.play(
                row("penalty", lambda fit: fit.penalty),
                row("margin", lambda fit: fit.margin, Hue.DISTANCE),
                row("slack", lambda fit: significant(fit.slack), Hue.LOST),
                row("accuracy", lambda fit: fit.accuracy),
            )
        before, self.rings = self.ringed(first), self.ringed(second)
        self.say("support", self.show(before), row("support", lambda fit: figure(fit.support)))
        with self.line("second"):
            self.play(vanish(before), self.road.plane.to(second.plane, 3.5))
            self.play(self.show(self.rings), columns.to(1).during(0, 0.3))
        self.cap(second)

    def cap(self, fit: Fit) -> None:
        ends = (0.4, 1.0), (len(fit.prices) + 0.6, 1.0)
        chart = Chart(self.label("prices"), *ends, (1, 0), x_ticks=[], height=330)
        limit = Segments(chart.view, *ends, Hue.INK, THIN, dashed=True)
        bars = (
            Bars(chart.view, fit.prices, Hue.INK),
            Bars(chart.view, fit.prices * (fit.prices == 1), Hue.LOST),
        )
        capped = self.scatter.rings(self.scatter.samples.points[fit.capped], Hue.LOST)
        chart.hold(limit)
        with self.line("cap"):
            self.play(self.panel.add("prices", chart))
            self.play(trace(bars[0], seconds=2))
            self.play(appear(bars[1]), self.show(capped))
        chart.hold(*bars)
        self.say("tamed", stress(limit, capped))
        self.scaffolding = [capped, self.rings]

    def ringed(self, fit: Live[Fit]) -> Rings:
        return self.scatter.rings(lambda: self.scatter.samples.points[now(fit).ringed])

    def show(self, mark: Mark) -> Motion:
        """At full strength, a mark for each of a crowd of samples would hide them."""
        return appear(mark, opacity=1.0 if len(self.scatter.samples.points) <= CROWD else 0.55)

    @step("dial")
    def dial(self) -> None:
        panel, road, both, share = self.panel, self.road, self.facts.comparison, Tracker(0.0)
        dial, samples = both.dial, both.samples
        fit = live(lambda: dial.nearest(share()))
        self.rings = self.ringed(fit)
        with self.line("high"):
            self.play(
                vanish(*self.scaffolding),
                panel.clear(keeping=("cost",)),
                road.plane.to(dial.high.plane, 3),
            )
            road.plane.follow(lambda: dial.plane(share()))
            self.play(
                self.show(self.rings),
                panel.readout("penalty", lambda: significant(10 ** dial.spot(share())[0], 2)),
                panel.readout("margin", lambda: significant(dial.spot(share())[1]), Hue.DISTANCE),
                panel.readout(
                    "slack", lambda: significant(total_slack(samples, road.plane())), Hue.LOST
                ),
                panel.readout("support", lambda: f"{fit().support:,} of {fit().total:,}"),
            )

        reached, floor = Tracker(0.0), (dial.curve[0, 0], 0)
        chart = RoomyChart(self.label("curve"), dial.curve, floor, x_ticks=dial.ticks, height=390)
        chart.hold(
            Curves(chart.view, lambda: [dial.curve_until(reached())], Hue.DISTANCE),
            Dots(chart.view, lambda: dial.spot(share()), hue=Hue.INK, size=9),
        )
        self.ask("predict", panel.add("curve", chart), stress(self.rings))
        self.say("down", share.to(1.0, 10), reached.to(1.0, 10))
        self.say("count", stress(self.rings, panel["support"]))
        self.say("back", share.to(0.5, 5))

    @step("extremes")
    def extremes(self) -> None:
        panel, both = self.panel, self.facts.extremes
        fits = both.huge, both.small

        def row(name: str, value: Callable[[Fit], str]) -> Motion:
            return panel.add(name, Versus(self.label(name), [value(fit) for fit in fits], EXTREMES))

        with self.line("huge"):
            if self.facts.ends_on_example:
                self.start_again(both.samples, both.samples.bulk, keeping="cost")
            else:
                going = vanish(*self.road.marks, self.road.slack, self.rings)
                self.play(going, panel.clear(keeping=("cost",)))
            plot = self.scatter.view
            self.planes = [Tracker(fit.plane, mix_planes) for fit in fits]
            pairs = list(zip(self.planes, EXTREMES, strict=True))
            self.lines = [Line(plot, plane, hue) for plane, hue in pairs]
            self.streets = [Street(plot, plane, hue) for plane, hue in pairs]
            self.play(
                trace(self.lines[0], self.streets[0]), row("penalty", lambda fit: fit.penalty)
            )
        with self.line("small"):
            self.play(trace(self.lines[1], self.streets[1], seconds=2.5))
            self.play(
                row("margin", lambda fit: fit.margin),
                row("slack", lambda fit: significant(fit.slack)),
            )
        huge, small = (self.scatter.rings(both.wrong(fit), Hue.LOST) for fit in fits)
        with self.line("mistakes"):
            self.play(row("mistakes", lambda fit: figure(fit.mistakes)), vanish(*self.streets))
            self.play(self.show(huge), dim(self.lines[1]), run_time=2)
            self.play(
                vanish(huge),
                self.show(small),
                dim(self.lines[0]),
                appear(self.lines[1]),
                run_time=2,
            )
        self.scaffolding = [small]
        self.hold_out()
        self.fade_away()

    def hold_out(self) -> None:
        panel, plot, both = self.panel, self.scatter.view, self.facts.extremes
        points, done = both.samples.points, Tracker(1)
        traces: list[Mark] = []
        rings = [self.scatter.rings(points[trial.held_out], Hue.MUTED) for trial in both.trials]

        def refit(number: int) -> Motion:
            planes = both.trials[number].planes
            left = [
                Line(plot, plane, hue, HAIR) for plane, hue in zip(planes, EXTREMES, strict=True)
            ]
            traces.extend(left)
            moves = (old.to(new, 0.7) for old, new in zip(self.planes, planes, strict=True))
            return sum(moves, appear(*left, opacity=0.6).during(0.8, 1))

        scores = live(lambda: [percent(score) for score in both.scores(int(done()))])
        with self.line("hold"):
            self.play(vanish(*self.scaffolding), appear(*self.lines), self.show(rings[0]))
            self.play(refit(0), run_time=2)
            self.play(panel.add("held-out", Versus(self.label("held-out"), scores, EXTREMES)))
        with self.line("again"):
            for number in range(1, both.rounds):
                change = vanish(rings[number - 1]) + self.show(rings[number])
                self.play(change + refit(number) + done.to(number + 1, 0.7))
        self.say("verdict", vanish(rings[-1]), stress(panel["held-out"]))
        self.scaffolding = [*traces, self.lines[0]]

    def fade_away(self) -> None:
        panel, plot, both, share = self.panel, self.scatter.view, self.facts.extremes, Tracker(0.0)
        plane, ends = self.planes[1], live(lambda: both.w_arrow(share()))
        w = Arrows(plot, lambda: ends()[0], lambda: ends()[1])
        name = Label(plot, Maths("w"), lambda: ends()[1], both.small.plane.along)
        with self.line("zero"):
            self.play(
                vanish(*self.scaffolding),
                panel.clear(keeping=("cost",)),
                plane.to(both.small.plane),
            )
            plane.follow(lambda: both.fading.plane(share()))
            self.play(
                appear(self.streets[1], w, name),
                panel.readout(
                    "penalty", lambda: significant(10 ** both.fading.spot(share())[0], 2)
                ),
                panel.readout("norm", lambda: significant(plane().norm), Hue.DIRECTION),
            )
            self.play(share.to(1.0, 6))
        slack = Road(self.scatter, both.small.plane).slack
        with self.line("answer"):
            self.play(share.to(0.0, 3.5))
            self.play(self.show(slack), vanish(w, name), stress(panel["cost"]))
