"""Chapter 3: principal components."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore import Hyperplane, direction, project
from scenes.lesson.facts.projection import HALF_TURN, ProjectionFacts
from scenes.lesson.figures import degrees, figure, percent
from scenes.stage.axes import Axes, NumberLine, column_name
from scenes.stage.chapter import Chapter, step
from scenes.stage.eigen import Probe
from scenes.stage.labels import RIGHT, Label
from scenes.stage.live import Tracker, live, mix
from scenes.stage.mark import appear, dim, stress, swap, trace, vanish
from scenes.stage.marks import (
    BOLD,
    THIN,
    Arrows,
    Bars,
    Curves,
    Dots,
    Line,
    Patches,
    RightAngle,
    Segments,
    bundle_width,
)
from scenes.stage.rows import Chart, Shares
from scenes.stage.scatter import Scatter, faintness
from scenes.stage.typeset import Maths
from scenes.stage.view import ORIGIN, Plot, square
from scenes.theme import Hue, class_hue

SHARE = "lambda_1 / (lambda_1 + lambda_2)"


class Projection(Chapter[ProjectionFacts]):
    id = "projection"

    @property
    def focus(self) -> Hue:
        return class_hue(self.facts.z_label)

    @step("shadow")
    def one_shadow(self) -> None:
        facts, panel, z = self.facts, self.panel, self.facts.z
        plot = self.plot = Plot(facts.overview)
        self.scatter = Scatter(plot, facts.samples)
        self.say("samples", self.scatter.enter())

        self.z = Arrows(plot, ORIGIN, z, Hue.FOCUS, short_by=12)
        self.z_marks = (
            Dots(plot, z, facts.z_label, size=11),
            Label(plot, Maths("z"), z, z, gap=20),
        )
        self.close_up = plot.framing(facts.triangle)
        self.say(
            "arrow",
            plot.pose.to(self.close_up),
            dim(self.scatter.dots),
            trace(self.z),
            appear(*self.z_marks),
        )

        self.angle = Tracker(facts.first_angle)
        self.u = u = live(lambda: direction(self.angle()))
        self.across = across = live(lambda: direction(self.angle() - np.pi / 2))
        self.axis = Line(plot, lambda: Hyperplane(across(), 0), Hue.DIRECTION, THIN)
        self.u_arrow, self.u_name = Arrows(plot, ORIGIN, u), Label(plot, Maths("u"), u, across)
        with self.line("direction"):
            self.play(trace(self.u_arrow), appear(self.u_name))
            self.play(trace(self.axis))

        fall = Tracker(0.0)
        self.foot = foot = live(lambda: mix(z, facts.length(self.angle()) * u(), fall()))
        self.shadow = Segments(plot, ORIGIN, foot, Hue.DISTANCE, BOLD)
        self.drop = Segments(plot, z, foot, Hue.LOST, dashed=True)
        self.corner = RightAngle(plot, foot, ORIGIN, z)
        with self.line("drop"):
            self.play(appear(self.shadow, self.drop).during(0, 0.2), fall.to(1.0, 2.2))
            self.play(appear(self.corner))

        z1, z2, u1, u2, length = facts.dot_product
        product = f'FOCUS(vec("{z1}", "{z2}")) dot DIRECTION(vec("{u1}", "{u2}"))'
        worked = f'= {product} = DISTANCE("{length}")'
        with self.line("length"):
            self.play(panel.write("size", 'DISTANCE("length") = z dot u'), stress(self.shadow))
            self.play(panel.derive("worked", worked, "size"))
        with self.line("behind"):
            shown = live(lambda: figure(facts.length(self.angle())))
            self.play(panel.erase("worked"), panel.readout("length", shown, Hue.DISTANCE))
            self.play(self.angle.to(facts.opposed_angle, 4))
        with self.line("vector"):
            self.play(self.angle.to(facts.first_angle, 2.5))
            self.play(panel.derive("vector", 'DISTANCE("shadow") = (z dot u) u', "size"))

    @step("sweep")
    def sweep(self) -> None:
        facts, plot, panel, angle = self.facts, self.plot, self.panel, self.angle
        points, fall = facts.samples.points, Tracker(0.0)
        feet = live(lambda: mix(points, project(points, self.u()).shadows, fall()))
        self.drops = Segments(plot, self.scatter.points, feet, Hue.LOST, bundle_width(len(points)))
        self.shadows = Dots(plot, feet, hue=Hue.DISTANCE, size=self.scatter.smaller(0.8))
        with self.line("all"):
            self.play(
                vanish(self.z, *self.z_marks, self.shadow, self.drop, self.corner),
                self.scatter.faint(self.scatter.dots),
                panel.clear(keeping=("size",)),
                plot.look_at(facts.overview),
                angle.to(facts.early_angle, 1.8),
            )
            self.play(
                appear(self.shadows).during(0, 0.2), self.scatter.faint(self.drops), fall.to(1.0, 2)
            )

        self.kept = kept = live(lambda: figure(facts.kept(angle())))
        with self.line("variance"):
            self.play(panel.write("size", 'DISTANCE("variance") = 1/n sum (z dot u)^2'))
            self.play(stress(self.shadows))
        expanded = "= S_11 u_1^2 + 2 S_12 u_1 u_2 + S_22 u_2^2"
        self.say("expand", panel.derive("matrix", expanded, "size"), seconds=3)
        with self.line("matrix"):
            self.play(panel.write("matrix", "= u dot S u = u^top S u"))
            self.play(panel.readout("variance", kept, Hue.DISTANCE))

        marks = [(a, degrees(a)) for a in np.linspace(*HALF_TURN, 5)]
        corners = (HALF_TURN[0], 0), (HALF_TURN[1], 1.1 * facts.total)
        chart = Chart(self.label("curve"), *corners, x_ticks=marks, height=370)
        swept = Tracker(HALF_TURN[0])
        chart.hold(
            Curves(chart.view, lambda: [facts.variance_curve(swept())], Hue.DISTANCE),
            Dots(chart.view, lambda: (angle(), facts.kept(angle())), hue=Hue.INK, size=9),
        )
        self.ask("predict", panel.add("chart", chart), angle.to(HALF_TURN[0], 2.5))
        self.say("turn", angle.to(HALF_TURN[1], 9), swept.to(HALF_TURN[1], 9))

        self.climb(chart)

    def climb(self, chart: Chart) -> None:
        """Why the peak is at an eigenvector: the variance rises as u turns towards Su."""
        facts, plot, panel, angle = self.facts, self.plot, self.panel, self.angle
        probe = Probe(plot, facts.matrix, angle())
        probe.angle.follow(angle)
        low, higher = facts.leaning_angles
        with self.line("lean"):
            closer = plot.look_at(square(1.45))
            self.play(angle.to(low, 2), closer, vanish(self.drops, self.shadows))
            self.play(trace(probe.image_marks[0]), appear(*probe.image_marks[1:]))
        if not facts.is_round:
            self.say("towards", angle.to(higher, 3.5), stress(panel["variance"]))

        self.v_name = Label(plot, Maths("v_1"), self.u, self.across)
        with self.line("peak"):
            self.play(angle.to(facts.best_angle, 3.5))
            self.play(vanish(self.u_name), stress(probe.image_marks[0]))
            self.play(appear(self.v_name), stress(self.u_arrow))
        peak = (facts.best_angle, facts.first)
        height = Segments(chart.view, (peak[0], 0), peak, Hue.DISTANCE, THIN, dashed=True)
        name = Label(chart.view, Maths("lambda_1"), (peak[0], peak[1] / 2), (1, 0), gap=10)
        chart.hold(height, name)
        reason = "v_1 dot S v_1 = v_1 dot lambda_1 v_1 = lambda_1"
        with self.line("height"):
            self.play(trace(height), appear(name), panel.write("peak", reason))
            back = plot.look_at(facts.overview) + vanish(*probe.image_marks)
            self.play(back, appear(self.shadows), self.scatter.faint(self.drops))

    @step("components")
    def components(self) -> None:
        facts, plot, panel = self.facts, self.plot, self.panel
        vectors, values = facts.components.eigenvectors, facts.components.eigenvalues
        lengths = Tracker(np.ones(2))
        tips = live(lambda: vectors * lengths()[:, None])
        arrows, corner = Arrows(plot, ORIGIN, tips), RightAngle(plot, ORIGIN, *vectors)

        def names(stretch: str, side: ArrayLike = RIGHT) -> list[Label]:
            first, second = (Maths(f"{stretch.format(n)} v_{n}") for n in (1, 2))
            return [
                Label(plot, first, lambda: tips()[0], side, gap=24),
                Label(plot, second, lambda: tips()[1], vectors[1]),
            ]

        unit, by_variance, by_spread = (
            names(""),
            names("lambda_{}", self.across()),
            names("sqrt(lambda_{})"),
        )
        with self.line("both"):
            self.play(
                vanish(self.shadows, self.drops, self.axis, self.v_name),
                panel.clear(),
                plot.look_at(facts.samples.core, square(1.0), vectors * values[:, None]),
            )
            self.play(appear(arrows, corner, *unit))
            self.play(vanish(self.u_arrow), stress(arrows))
        with self.line("variance"):
            self.play(
                lengths.to(values, 2.5),
                swap(unit, by_variance),
                panel.readout("first", figure(facts.first), Hue.DISTANCE),
                panel.readout("second", figure(facts.second), Hue.DISTANCE),
            )
        self.say(
            "spread",
            lengths.to(np.sqrt(values), 2.5),
            swap(by_variance, by_spread),
            panel.readout("first-spread", figure(facts.first_spread), Hue.DIRECTION),
            panel.readout("second-spread", figure(facts.second_spread), Hue.DIRECTION),
        )
        outline = Curves(plot, [facts.ellipse()], Hue.DIRECTION, THIN)
        inside = Patches(plot, facts.ellipse(), Hue.DIRECTION, 0.1)
        self.say("ellipse", trace(outline, seconds=2.5), appear(inside).during(0.5, 1), seconds=2.5)
        self.scaffolding = (arrows, corner, outline, inside, *by_spread)

    @step("pythagoras")
    def pythagoras(self) -> None:
        facts, plot, panel, angle = self.facts, self.plot, self.panel, self.angle
        r = Label(plot, Maths("LOST(r)"), lambda: (facts.z + self.foot()) / 2, self.u)
        triangle = (self.z, *self.z_marks, self.shadow, self.corner)
        with self.line("residual"):
            self.play(
                vanish(*self.scaffolding),
                panel.clear(),
                dim(self.scatter.dots),
                plot.pose.to(self.close_up),
            )
            angle.value = facts.first_angle
            self.play(appear(self.axis, self.u_arrow, self.u_name, *triangle))
            self.play(trace(self.drop), appear(r))
        inside = Patches(plot, lambda: [ORIGIN, facts.z, self.foot()], Hue.INK, 0.08)
        self.say(
            "triangle",
            appear(inside),
            panel.write("one", "norm(z)^2 = DISTANCE((z dot u)^2) + LOST(norm(r)^2)"),
        )

        averaged = '1/n sum norm(z)^2 = DISTANCE("kept") + LOST("lost")'
        bar = Shares(lambda: (facts.kept(angle()), facts.lost(angle())), (Hue.DISTANCE, Hue.LOST))
        with self.line("average"):
            self.play(
                vanish(*triangle, self.drop, r, inside),
                plot.look_at(facts.overview),
                self.scatter.faint(self.scatter.dots),
            )
            self.play(
                appear(self.shadows),
                self.scatter.faint(self.drops),
                panel.derive("all", averaged, "one"),
            )
            self.play(
                panel.add("bar", bar),
                panel.readout("kept", self.kept, Hue.DISTANCE),
                panel.readout("lost", lambda: figure(facts.lost(angle())), Hue.LOST),
                panel.readout("total", figure(facts.total)),
            )
        self.say("trade", angle.to(facts.poor_angle, 5))
        with self.line("best"):
            self.play(angle.to(facts.best_angle, 4))
            self.play(swap([self.u_name], [self.v_name]), stress(panel["lost"]))

    @step("reduce")
    def reduce(self) -> None:
        facts, plot, panel = self.facts, self.plot, self.panel
        flattened = project(facts.samples.points, self.u()).shadows
        self.say(
            "drop",
            self.scatter.points.to(flattened),
            appear(self.scatter.dots),
            vanish(self.shadows, self.drops).during(0.7, 1),
            seconds=3.5,
        )

        v = self.u()
        self.ruler = NumberLine(plot, v, facts.reach, self.label("score"))
        up = -self.across()
        scores = [Label(plot, figure(at), at * v, up, size=28, gap=22) for at in facts.scores]
        with self.line("level"):
            self.play(vanish(self.scatter.axes, self.u_arrow, self.v_name), panel.clear())
            ends = np.outer([-1.05, 1.05], v) * facts.reach
            self.play(plot.look_at(ends, facts.samples.bulk, spin=-facts.best_angle, seconds=2.5))
            self.play(swap([self.axis], [self.ruler]), appear(*scores))
            self.play(panel.write("score", '"score" = z dot v_1'))

        points, size = facts.samples.points, self.scatter.smaller(0.7)
        self.lost = (
            Segments(plot, flattened, points, Hue.LOST, bundle_width(len(points))),
            Dots(plot, points, hue=Hue.LOST, size=size),
        )
        part, whole = facts.share_terms
        share = f'{SHARE} = "{part}" / "{whole}" = DISTANCE("{facts.share_kept}")'
        with self.line("share"):
            lost = appear(*self.lost, opacity=0.6 * faintness(len(points)) ** 2)
            self.play(vanish(*scores), lost, panel.write("share", share))
            self.play(
                panel.add("bar", Shares((facts.first, facts.second), (Hue.DISTANCE, Hue.LOST))),
                panel.readout("share-kept", facts.share_kept, Hue.DISTANCE),
                panel.readout("share-lost", facts.share_lost, Hue.LOST),
            )
        self.say("name", stress(self.scatter.dots))

    @step("caveat")
    def caveat(self) -> None:
        facts, plot, panel = self.facts, self.plot, self.panel
        correlation, own_units = Tracker(facts.correlation), Tracker(0.0)
        with self.line("suspicious"):
            self.play(swap([self.ruler], [self.axis]), panel.clear())
            back = self.scatter.points.to(facts.samples.points, 1.8)
            self.play(plot.look_at(facts.overview), back, vanish(*self.lost))
            self.play(appear(self.scatter.axes))

        readouts = panel.readout("correlation", lambda: figure(correlation()))
        readouts += panel.readout("angle", lambda: degrees(self.angle(), 1), Hue.DIRECTION)
        if not (facts.is_round or facts.is_flat):
            self.scatter.points.follow(lambda: facts.recorrelated(correlation()))
            with self.line("always"):
                self.play(readouts)
                for other in facts.other_correlations:
                    self.play(correlation.to(other, 2.2))
            readouts = correlation.to(facts.correlation, 2)
        self.say("diagonal", readouts, stress(self.axis))

        self.scatter.points.follow(lambda: facts.samples.points * facts.units(own_units()))
        self.angle.follow(lambda: facts.angle_in(own_units()))
        raw = Axes(plot, *(column_name(facts.samples, axis, ", centred") for axis in (0, 1)))
        own = 1.1 * facts.samples.bulk * facts.spreads
        before = Line(plot, Hyperplane(self.across(), 0), Hue.MUTED, THIN, dashed=True)
        with self.line("raw"):
            self.play(
                own_units.to(1.0, 4),
                plot.look_at(own, -own, seconds=4),
                swap([self.scatter.axes], [raw]),
                appear(before),
            )
            self.play(panel.readout("before", degrees(facts.best_angle, 1), Hue.MUTED))
        self.say("louder", stress(self.axis, panel["angle"]))

    @step("more")
    def more(self) -> None:
        many, panel, turned = self.facts.many, self.panel, Tracker(0.0)
        plot = Plot(many.seen(0), many.seen(0.5), many.seen(1))
        scatter = Scatter(plot, many.samples)
        scatter.points.follow(lambda: many.seen(turned()))
        with self.line("columns"):
            self.play(self.wipe())
            self.play(scatter.enter())
        self.say(
            "share", panel.readout("in-view", lambda: percent(many.kept(turned())), Hue.DISTANCE)
        )

        numbers = range(1, len(many.bars) + 1)
        corners = (0.4, 0), (numbers[-1] + 0.6, 1.1 * many.bars[0])
        ticks = [(n, str(n)) for n in numbers]
        chart = Chart(self.label("scree"), *corners, x_ticks=ticks, height=440)
        bars = Bars(chart.view, many.bars, Hue.MUTED)
        leading = Bars(chart.view, many.bars[:2], Hue.DISTANCE)
        with self.line("scree"):
            self.play(panel.add("scree", chart))
            self.play(trace(bars, seconds=2.5))
        with self.line("turn"):
            self.play(vanish(scatter.axes), appear(leading))
            self.play(turned.to(1.0, 6))
        axes = Axes(plot, self.label("first-component"), self.label("second-component"))
        self.say("best", appear(axes), stress(panel["in-view"]))
        self.say("answer", stress(scatter.dots, leading))
