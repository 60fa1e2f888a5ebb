"""Chapter 2: the directions that a matrix only stretches."""

from math import tau

import numpy as np

from mathcore import correlation_matrix, determinant, direction, rotation
from scenes.lesson.facts.eigenvectors import (
    IDENTITY,
    LAMBDAS,
    LOPSIDED,
    QUARTER_TURN,
    TURN_LAMBDAS,
    EigenvectorsFacts,
    angle_between,
    determinant_curve,
    wedge,
)
from scenes.lesson.figures import degrees, figure
from scenes.stage.carried import CarriedGrid, CarriedSquare
from scenes.stage.chapter import Chapter, step
from scenes.stage.eigen import DeterminantChart, Probe, column, factor, line_through, worked_check
from scenes.stage.entries import COLUMNS, DIAGONAL, OFF_DIAGONAL, ROWS, Entries
from scenes.stage.labels import LEFT, RIGHT, UP, Label
from scenes.stage.live import Tracker, live
from scenes.stage.mark import appear, stress, trace, vanish
from scenes.stage.marks import BOLD, THIN, Arrows, Curves, Patches, RightAngle, Segments
from scenes.stage.motion import Motion
from scenes.stage.scatter import Scatter
from scenes.stage.typeset import Maths
from scenes.stage.view import ORIGIN, Plot, square
from scenes.theme import Hue

BASIS_HUES = (Hue.DIRECTION, Hue.INK)


class Eigenvectors(Chapter[EigenvectorsFacts]):
    id = "eigenvectors"

    @step("transform")
    def transform(self) -> None:
        facts, panel = self.facts, self.panel
        plot = self.plot = Plot(facts.samples.bulk, ORIGIN)
        scatter = self.scatter = Scatter(plot, facts.samples)
        self.shown = Tracker(facts.matrix)
        self.entries = Entries("S", self.shown, BASIS_HUES)
        with self.line("cloud"):
            self.play(scatter.enter(), panel.add("matrix", self.entries))
            self.play(self.entries.stress(DIAGONAL))
            self.play(self.entries.stress(OFF_DIAGONAL))

        carrier = self.carrier = Tracker(IDENTITY)
        self.grid = CarriedGrid(plot, carrier)
        self.basis = (
            Arrows(plot, ORIGIN, lambda: carrier()[:, 0], BASIS_HUES[0]),
            Arrows(plot, ORIGIN, lambda: carrier()[:, 1], BASIS_HUES[1]),
        )
        with self.line("grid"):
            self.play(vanish(scatter.dots, scatter.legend), plot.look_at(square(1.7)))
            self.play(appear(self.grid))
            self.play(trace(*self.basis))
        with self.line("rule"):
            rule = panel.write("rule", 'S u = vec("row"_1 dot u, "row"_2 dot u)')
            self.play(rule, self.entries.stress(ROWS[0]))
            self.play(self.entries.stress(ROWS[1]))
        self.say("carry", carrier.to(facts.matrix, 4))
        self.landings = [self._landing("first", 0), self._landing("second", 1)]

    def _landing(self, line: str, index: int) -> Label:
        tip, hue = self.facts.matrix[:, index], BASIS_HUES[index]
        side = RIGHT if index == 0 else LEFT if self.facts.is_falling else UP
        name = Label(self.plot, Maths(column(tip)), tip, side, hue)
        product = f"S {column(((1, 0), (0, 1))[index])} = {hue.name}({column(tip)})"
        with self.line(line):
            self.play(appear(name), stress(self.basis[index]))
            self.play(self.entries.stress(COLUMNS[index]), self.panel.write(line, product))
        return name

    @step("determinant")
    def area(self) -> None:
        facts, plot, panel, carrier = self.facts, self.plot, self.panel, self.carrier
        self.square = CarriedSquare(plot, carrier)
        close = plot.look_at(facts.squares)
        with self.line("square"):
            self.play(vanish(*self.landings), panel.erase("rule", "first", "second"))
            self.play(carrier.to(IDENTITY), close)
            self.play(appear(self.square), self._area_readout())
        self.say("area", carrier.to(facts.matrix, 4))

        r = factor(facts.correlation_term)
        worked = f'det S = 1 times 1 - {r} times {r} = DISTANCE("{figure(facts.area)}")'
        with self.line("formula"):
            self.play(panel.write("worked", worked), self.entries.stress(DIAGONAL))
            self.play(self.entries.stress(OFF_DIAGONAL))

        self.shown.follow(carrier)
        with self.line("flatten"):
            self.play(panel.erase("worked"))
            if facts.is_flat:
                self.play(carrier.to(correlation_matrix(facts.correlation / 2), 2))
            self.play(carrier.to(correlation_matrix(facts.extreme), 4.5))
        self.say("singular", stress(self.grid, panel["area"]), seconds=2.5)
        with self.line("ours"):
            self.play(carrier.to(facts.matrix, 2))
            self.play(panel.write("worked", worked))

    @step("hunt")
    def hunt(self) -> None:
        facts, plot, panel, carrier = self.facts, self.plot, self.panel, self.carrier
        probe, vectors = Probe(plot, carrier, facts.start_angle), facts.pairs.vectors
        with self.line("vector"):
            self.play(vanish(self.square, *self.basis, self.grid), panel.clear())
            close = plot.look_at(facts.ellipse, square(1.2))
            self.play(close, trace(probe.arrow, probe.line), appear(probe.name))

        carrier.value = IDENTITY
        with self.line("image"):
            matrix = panel.add("matrix", Entries("S", facts.matrix))
            self.play(appear(self.grid, opacity=0.5), appear(*probe.image_marks), matrix)
            self.play(carrier.to(facts.matrix, 2.5))
            self.play(
                panel.readout("turned", probe.turned, Hue.LOST),
                panel.readout("stretched", lambda: figure(facts.stretch(probe.u())), Hue.DISTANCE),
            )
        self.ask("predict", vanish(self.grid), stress(probe.line))
        turn = probe.angle.to(facts.start_angle + tau, 9) + probe.swept.to(facts.start_angle + tau)
        self.say("round", turn + appear(*probe.trails, opacity=0.7).during(0, 0.02))

        self.lines = [line_through(plot, v, Hue.DIRECTION) for v in vectors]
        for index, line in enumerate(("first", "second")):
            with self.line(line):
                self.play(probe.angle.to(facts.angles[index] + tau, 2.8))
                self.play(trace(self.lines[index]), stress(panel["stretched"]))

        self.tips = Tracker(vectors)
        self.scaled = Arrows(plot, ORIGIN, lambda: vectors @ carrier().T, Hue.DISTANCE)
        self.arrows = Arrows(plot, ORIGIN, self.tips)
        self.names = [self._name(index) for index in (0, 1)]
        with self.line("name"):
            self.announce(self.label("found"))
            rest = appear(*probe.trails, opacity=0.35) + vanish(*probe.marks)
            self.play(rest, panel.erase("turned", "stretched"))
            self.play(trace(self.arrows), appear(*self.names))
            self.play(trace(self.scaled), panel.write("equation", "S v = lambda v"))
            self.play(self._eigenvalues())
        self.trails = probe.trails

    def _name(self, index: int) -> Label:
        side = -self.facts.pairs.vectors[1 - index]
        return Label(self.plot, Maths(f"v_{index + 1}"), lambda: self.tips()[index], side)

    @step("roots")
    def roots(self) -> None:
        facts, plot, panel = self.facts, self.plot, self.panel
        with self.line("move"):
            gone = vanish(*self.trails, *self.lines, self.scaled)
            self.play(gone, panel.clear(keeping=("equation",)), plot.look_at(square(1.85)))
            self.play(panel.write("equation", "S v - lambda v = 0"))
            self.play(panel.write("equation", "(S - lambda I) v = 0"), panel.note("identity"))

        self.carrier.value = IDENTITY
        self.images = Arrows(plot, ORIGIN, lambda: facts.pairs.vectors @ self.carrier().T, Hue.INK)
        chart = DeterminantChart(self.label("curve"), facts.matrix, LAMBDAS, top=1.8)
        entries = Entries("S - lambda I", chart.shifted, np.where(DIAGONAL, Hue.DISTANCE, Hue.INK))
        with self.line("matrix"):
            shown = appear(self.grid, self.square, self.images) + appear(self.arrows, opacity=0.4)
            self.play(panel.add("shifted", entries), shown)
            self.play(self.carrier.to(facts.matrix, 2.5), entries.stress(DIAGONAL))
            self.play(panel.write("equation", "det(S - lambda I) = 0"))
        self.carrier.follow(chart.shifted)
        with self.line("chart"):
            self.play(panel.erase("identity"))
            self.play(self._add(chart), stress(self.images))
            self.play(chart.value.to(LAMBDAS[0]))

        chart.swept.follow(chart.value)
        with self.line("second"):
            self.play(chart.value.to(facts.second, 2.5))
            self.play(appear(*chart.root(facts.second)), stress(self.grid))
        with self.line("first"):
            if facts.is_round:
                self.play(chart.value.to(LAMBDAS[1], 4))
            else:
                self.play(chart.value.to(facts.first, 6))
                self.play(appear(*chart.root(facts.first)), stress(self.grid))
        strength = f'"{figure(facts.strength)}"'
        roots = f"lambda_1 = 1 + {strength} wide lambda_2 = 1 - {strength}"
        with self.line("solve"):
            self.play(chart.swept.to(LAMBDAS[1]), panel.erase("shifted", "lambda"))
            self.play(panel.write("equation", f"(1 - lambda)^2 - {strength}^2 = 0"))
            self.play(panel.write("solution", roots))

    @step("check")
    def check(self) -> None:
        facts, plot, panel = self.facts, self.plot, self.panel
        whole = np.array([check.v for check in facts.checks], float)
        with self.line("pick"):
            self.play(panel.clear(), vanish(self.grid, self.square, self.images))
            close = plot.look_at(square(1.15), 1.1 * facts.checks[0].image)
            self.play(appear(self.arrows, *self.lines), self.tips.to(whole), close)
            first, second = (f"DIRECTION({column(check.v)})" for check in facts.checks)
            self.play(panel.write("product", f"v_1 = {first} wide v_2 = {second}"))
        bars = []
        for index, (line, check) in enumerate(zip(("same", "other"), facts.checks, strict=True)):
            product, rows, result = worked_check(index + 1, facts.correlation, check)
            image = Tracker(whole[index])
            bars.append(Segments(plot, ORIGIN, image, Hue.DISTANCE, BOLD))
            with self.line(line):
                self.play(panel.clear(keeping=("product",)), panel.write("product", product))
                self.play(panel.derive("rows", rows, "product"))
                self.play(panel.write("result", result), appear(bars[-1]))
                self.play(image.to(check.image))
        self._rectangle(vanish(*bars))

    def _rectangle(self, clearing: Motion) -> None:
        facts, plot, panel, carrier = self.facts, self.plot, self.panel, self.carrier
        vectors, carrier.value = facts.pairs.vectors, IDENTITY
        # Taken anticlockwise, so that the square's area is positive.
        frame = live(lambda: carrier() @ vectors[np.argsort(facts.angles)].T)
        self.tiles = (CarriedGrid(plot, frame), CarriedSquare(plot, frame))
        with self.line("square"):
            self.announce(self.label("stretch"))
            close = plot.look_at(square(0.9), 1.15 * facts.first * vectors[0], vectors.sum(axis=0))
            self.play(clearing, panel.clear(), self.tips.to(vectors), close)
            self.play(appear(*self.tiles), self._area_readout())
        one, other = facts.eigenvalue_terms
        area = f'det S = lambda_1 lambda_2 = "{one}" times "{other}"'
        with self.line("rectangle"):
            self.play(appear(self.scaled).during(0, 0.1) + carrier.to(facts.matrix, 3.5))
            self.play(self._eigenvalues())
            self.play(panel.write("product", area))

    @step("orthogonal")
    def orthogonal(self) -> None:
        facts, plot, panel, vectors = self.facts, self.plot, self.panel, self.facts.pairs.vectors
        corner = RightAngle(plot, ORIGIN, *vectors)
        dot = f"v_1 dot v_2 = DIRECTION({column(vectors[0])}) dot DIRECTION({column(vectors[1])})"
        with self.line("dot"):
            self.play(vanish(*self.tiles, self.scaled), panel.clear())
            self.play(appear(corner), panel.write("dot", f"{dot} = 0"))

        left = Tracker(1.0)
        entries = Entries("S", lambda: facts.lopsided(left()))
        with self.line("symmetric"):
            self.play(panel.add("matrix", entries))
            self.play(entries.stress(OFF_DIAGONAL))
        if not facts.is_round:
            self.tips.follow(lambda: facts.lopsided_vectors(left()))
            between = live(lambda: degrees(abs(angle_between(*self.tips()))))
            with self.line("break"):
                self.play(
                    vanish(corner, *self.lines),
                    panel.erase("dot"),
                    panel.readout("between", between, Hue.DIRECTION),
                )
                self.play(left.to(LOPSIDED, 2.5))
                self.play(left.to(1.0, 2))
                self.play(appear(corner, *self.lines), panel.erase("between"))

        names = [
            Label(plot, Maths(f"S v_{index + 1}"), facts.matrix @ v, vectors[1 - index])
            for index, v in enumerate(vectors)
        ]
        hop = "(S v_1) dot v_2 = v_1 dot (S v_2)"
        self.say("hop", panel.write("hop", hop), trace(self.scaled), appear(*names), seconds=2.5)
        values = "lambda_1 (v_1 dot v_2) = lambda_2 (v_1 dot v_2)"
        self.say("values", panel.derive("values", values, "hop"), stress(self.scaled))
        with self.line("zero"):
            self.play(panel.derive("zero", "(lambda_1 - lambda_2) (v_1 dot v_2) = 0", "values"))
            self.play(vanish(self.scaled, *names), stress(corner, self.arrows))
        self.corner = corner

    @step("rotation")
    def quarter_turn(self) -> None:
        facts, plot, panel = self.facts, self.plot, self.panel
        angle, matrix = Tracker(0.0), Tracker(IDENTITY)
        matrix.follow(lambda: rotation(angle()))
        chart = DeterminantChart(self.label("curve"), matrix, TURN_LAMBDAS, top=4)
        grid, tile = CarriedGrid(plot, chart.shifted), CarriedSquare(plot, chart.shifted)
        spokes = direction(np.arange(3) * tau / 3)
        fan = Arrows(plot, ORIGIN, lambda: spokes @ matrix().T)
        turned = Patches(plot, lambda: wedge(spokes[0], direction(angle())), Hue.LOST, 0.55)
        starts = Segments(plot, ORIGIN, spokes, Hue.MUTED, THIN, dashed=True)
        with self.line("turn"):
            self.play(
                vanish(self.corner, self.arrows, *self.names, *self.lines),
                panel.clear(),
                plot.look_at(square(1.6)),
            )
            self.play(appear(grid, fan, starts, turned), panel.add("matrix", Entries("A", matrix)))
            self.play(angle.to(tau / 4, 3.5))

        with self.line("never"):
            self.play(vanish(fan, starts, turned), appear(tile), self._add(chart))
            self.play(chart.value.to(TURN_LAMBDAS[0], 1), plot.look_at(square(2.2), seconds=1))
            self.play(chart.value.to(1.6, 4.5), chart.swept.to(1.6, 4.5))
        curve = determinant_curve(QUARTER_TURN, TURN_LAMBDAS[0], 1.6)
        trail = Curves(chart.view, [curve], Hue.LOST, THIN, dashed=True)
        name = Label(chart.view, self.label("turn"), (0.5, 2.6), UP, Hue.LOST, size=30)
        chart.hold(trail, name)
        with self.line("symmetric"):
            self.play(appear(trail, name), chart.value.to(0.0), chart.swept.to(TURN_LAMBDAS[1]))
            self.play(matrix.to(facts.matrix, 3.5))
            self.play(appear(chart.root(facts.first)[0], chart.root(facts.second)[0]))

        scatter, cloud = self.scatter, plot.look_at(facts.samples.bulk, square(1.0))
        with self.line("answer"):
            self.play(vanish(grid, tile, *chart.pointer), panel.clear(keeping=("chart",)), cloud)
            self.play(scatter.faint(scatter.dots), appear(scatter.legend), self._eigenvalues())
            self.play(trace(*self.lines, self.arrows), appear(*self.names, self.corner))

    def _area_readout(self) -> Motion:
        return self.panel.readout("area", lambda: figure(determinant(self.carrier())), Hue.DISTANCE)

    def _eigenvalues(self) -> Motion:
        first = self.panel.readout("first", figure(self.facts.first), Hue.DISTANCE)
        return first + self.panel.readout("second", figure(self.facts.second), Hue.DISTANCE)

    def _add(self, chart: DeterminantChart) -> Motion:
        value = self.panel.readout("lambda", lambda: figure(chart.value()), Hue.DISTANCE)
        return value + self.panel.add("chart", chart)
