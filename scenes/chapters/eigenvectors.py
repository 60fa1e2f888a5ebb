"""Chapter 2: the directions that a matrix only stretches."""

from math import tau

import numpy as np

from mathcore import Hyperplane, Matrix, Vector, determinant, direction, rotation
from mathcore.correlation import correlation_matrix
from scenes.lesson.facts.eigenvectors import (
    IDENTITY,
    LAMBDAS,
    LOPSIDED,
    QUARTER_TURN,
    TURN_LAMBDAS,
    Check,
    EigenvectorsFacts,
    angle_between,
    arc,
    determinant_curve,
    shifted,
    wedge,
)
from scenes.lesson.figures import degrees, figure
from scenes.stage.carried import CarriedGrid, CarriedSquare, area_hue
from scenes.stage.chapter import Chapter, step
from scenes.stage.entries import COLUMNS, DIAGONAL, OFF_DIAGONAL, Entries
from scenes.stage.labels import LEFT, RIGHT, UP, Label
from scenes.stage.live import Live, Tracker, live, now
from scenes.stage.mark import appear, stress, trace, vanish
from scenes.stage.marks import (
    BOLD,
    THIN,
    Arrows,
    Curves,
    Dots,
    Line,
    Patches,
    RightAngle,
    Segments,
)
from scenes.stage.motion import Motion
from scenes.stage.rows import Chart
from scenes.stage.scatter import Scatter
from scenes.stage.typeset import Maths
from scenes.stage.view import ORIGIN, Plot, square
from scenes.theme import Hue

BASIS_HUES = (Hue.DIRECTION, Hue.INK)


def factor(number: str) -> str:
    """A number after a sign of arithmetic: in brackets if it is negative."""
    return f'("{number}")' if number.startswith("−") else f'"{number}"'


def column(entries: Vector | tuple[int, int]) -> str:
    return 'vec("{}", "{}")'.format(*map(figure, entries))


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
            self.play(vanish(scatter.dots, scatter.legend), plot.look_at(square(2.0)))
            self.play(appear(self.grid))
            self.play(trace(*self.basis))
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
            self.play(vanish(*self.landings), panel.erase("first", "second"))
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
        self.say("ours", carrier.to(facts.matrix, 2.5), stress(self.square))

    @step("hunt")
    def hunt(self) -> None:
        facts, plot, panel, start = self.facts, self.plot, self.panel, self.facts.start_angle
        angle, swept = Tracker(start), Tracker(start)
        u = live(lambda: direction(angle()))
        image = live(lambda: self.carrier() @ u())
        across = live(lambda: QUARTER_TURN @ u())
        own_line = self._line_through(u, Hue.MUTED)
        arrow, name = Arrows(plot, ORIGIN, u), Label(plot, Maths("u"), u, lambda: -across())
        with self.line("vector"):
            self.play(vanish(self.square, *self.basis, self.grid), panel.clear())
            self.play(plot.look_at(facts.ellipse, square(1.15)), trace(arrow), appear(name))
            self.play(trace(own_line))

        self.carrier.value = IDENTITY
        image_marks = (
            Arrows(plot, ORIGIN, image, Hue.DISTANCE),
            Label(plot, Maths("S u"), image, across),
            Patches(plot, lambda: wedge(u(), image()), Hue.LOST, 0.55),
        )
        with self.line("image"):
            matrix = panel.add("matrix", Entries("S", facts.matrix))
            self.play(appear(self.grid, opacity=0.35), appear(*image_marks), matrix)
            self.play(self.carrier.to(facts.matrix, 2.5))
            self.play(
                panel.readout(
                    "turned", lambda: degrees(abs(angle_between(u(), image()))), Hue.LOST
                ),
                panel.readout("stretched", lambda: figure(facts.stretch(u())), Hue.DISTANCE),
            )
        self.ask("predict", vanish(self.grid), stress(own_line))

        circle = live(lambda: arc(start, swept()))
        trails = (
            Curves(plot, lambda: [circle()], Hue.DIRECTION, THIN),
            Curves(plot, lambda: [circle() @ facts.matrix.T], Hue.DISTANCE, THIN),
        )
        turn = angle.to(start + tau, 11) + swept.to(start + tau)
        self.say("round", turn + appear(*trails, opacity=0.7).during(0, 0.02))

        self.lines = [self._line_through(v, Hue.DIRECTION) for v in facts.pairs.vectors]
        for line, found, eigenline in zip(
            ("first", "second"), facts.angles, self.lines, strict=True
        ):
            with self.line(line):
                self.play(angle.to(found + tau, 2.8))
                self.play(trace(eigenline), stress(panel["stretched"]))

        self.tips = Tracker(facts.pairs.vectors)
        self.arrows = Arrows(plot, ORIGIN, self.tips)
        self.names = [self._name(index) for index in (0, 1)]
        with self.line("name"):
            self.play(
                vanish(arrow, name, own_line, *image_marks), panel.erase("turned", "stretched")
            )
            self.play(trace(self.arrows), appear(*self.names))
            self.play(panel.write("equation", "S v = lambda v"))
        self.trails = trails

    def _name(self, index: int) -> Label:
        side = -self.facts.pairs.vectors[1 - index]
        return Label(self.plot, Maths(f"v_{index + 1}"), lambda: self.tips()[index], side)

    @step("roots")
    def roots(self) -> None:
        facts, plot, panel, value = self.facts, self.plot, self.panel, Tracker(0.0)
        with self.line("move"):
            self.play(vanish(*self.trails), panel.erase("matrix"), plot.look_at(square(1.9)))
            self.play(panel.write("equation", "S v - lambda v = 0"))
            self.play(panel.write("equation", "(S - lambda I) v = 0"), panel.note("identity"))

        self.carrier.value = IDENTITY
        self.images = Arrows(plot, ORIGIN, lambda: facts.pairs.vectors @ self.carrier().T, Hue.INK)
        matrix = live(lambda: shifted(facts.matrix, value()))
        entries = Entries("S - lambda I", matrix, np.where(DIAGONAL, Hue.DISTANCE, Hue.INK))
        with self.line("matrix"):
            self.play(panel.add("shifted", entries), appear(self.grid, self.square, self.images))
            self.play(self.carrier.to(facts.matrix, 2.5), entries.stress(DIAGONAL))
            self.play(panel.write("equation", "det(S - lambda I) = 0"))
        self.carrier.follow(matrix)

        swept = Tracker(LAMBDAS[0])
        chart = self._chart(facts.matrix, value, swept, LAMBDAS, top=1.8)
        with self.line("chart"):
            self.play(panel.erase("identity"))
            self.play(self._lambda_readout(value), panel.add("chart", chart), stress(self.images))
            self.play(value.to(LAMBDAS[0]))
        swept.follow(value)
        with self.line("second"):
            self._slide_to_root(value, facts.second, chart, seconds=3)
        with self.line("first"):
            if facts.is_round:
                self.play(value.to(LAMBDAS[1], 4))
            else:
                self._slide_to_root(value, facts.first, chart, seconds=6)
        strength = f'"{figure(facts.strength)}"'
        roots = f"lambda_1 = 1 + {strength} wide lambda_2 = 1 - {strength}"
        with self.line("solve"):
            self.play(value.to(LAMBDAS[1], 2))
            self.play(panel.erase("shifted", "lambda"))
            self.play(panel.write("equation", f"(1 - lambda)^2 - {strength}^2 = 0"))
            self.play(panel.write("solution", roots))

    def _slide_to_root(
        self, value: Tracker[float], root: float, chart: Chart, seconds: float
    ) -> None:
        dot = Dots(chart.view, (root, 0), hue=Hue.DISTANCE, size=9)
        name = Label(chart.view, figure(root), (root, 0), UP, Hue.DISTANCE, size=30, gap=26)
        chart.hold(dot, name)
        self.play(value.to(root, seconds))
        self.play(appear(dot, name), stress(self.grid))

    @step("check")
    def check(self) -> None:
        facts, plot, panel = self.facts, self.plot, self.panel
        (first, second), vectors = facts.checks, facts.pairs.vectors
        with self.line("pick"):
            self.play(panel.clear(), vanish(self.grid, self.square, self.images))
            whole = np.array([first.v, second.v], float)
            self.play(self.tips.to(whole), plot.look_at(square(1.15), 1.1 * first.image))
            self.play(panel.write("product", self._product(1, first)))
        self.say("multiply", panel.derive("rows", self._rows(first), "product"), seconds=3)
        images = [Tracker(tip) for tip in whole]
        bars = [Segments(plot, ORIGIN, image, Hue.DISTANCE, BOLD) for image in images]
        with self.line("same"):
            self.play(panel.write("result", self._result(first)), appear(bars[0]))
            self.play(images[0].to(first.image, 2))
        with self.line("other"):
            self.play(panel.erase("rows", "result"))
            self.play(panel.write("product", self._product(2, second)))
            self.play(panel.derive("rows", self._rows(second), "product"))
            self.play(panel.write("result", self._result(second)), appear(bars[1]))
            self.play(images[1].to(second.image, 2))

        carrier = self.carrier
        carrier.value = IDENTITY
        sides = live(lambda: carrier() @ vectors.T)
        # Taken anticlockwise, so that the square's area is positive.
        frame = live(lambda: sides()[:, np.argsort(facts.angles)])
        self.tiles = (CarriedGrid(plot, frame), CarriedSquare(plot, frame))
        with self.line("square"):
            close = plot.look_at(square(0.9), 1.15 * facts.first * vectors[0], vectors.sum(axis=0))
            self.play(vanish(*bars), panel.clear(), self.tips.to(vectors), close)
            self.play(appear(*self.tiles), self._area_readout())
        scaled = Arrows(plot, ORIGIN, lambda: sides().T, Hue.DISTANCE)
        self.say("rectangle", appear(scaled).during(0, 0.1) + carrier.to(facts.matrix, 4))
        one, other = facts.eigenvalue_terms
        worked = f'= "{one}" times "{other}" = DISTANCE("{figure(facts.area)}")'
        with self.line("product"):
            self.play(panel.write("area-is", "det S = lambda_1 lambda_2"), stress(self.tiles[1]))
            self.play(panel.derive("worked", worked, "area-is"))
        self.scaled = scaled

    def _product(self, number: int, check: Check) -> str:
        r = figure(self.facts.correlation)
        return f'S v_{number} = mat(1, "{r}"; "{r}", 1) DIRECTION({column(check.v)})'

    def _rows(self, check: Check) -> str:
        r = figure(self.facts.correlation)
        a, b = (f"DIRECTION({factor(figure(entry))})" for entry in check.v)
        return f'= vec(1 times {a} + {factor(r)} times {b}, "{r}" times {a} + 1 times {b})'

    def _result(self, check: Check) -> str:
        value = f'DISTANCE("{figure(check.value)}")'
        return f"= {column(check.image)} = {value} DIRECTION({column(check.v)})"

    @step("orthogonal")
    def orthogonal(self) -> None:
        facts, plot, panel, vectors = self.facts, self.plot, self.panel, self.facts.pairs.vectors
        corner = RightAngle(plot, ORIGIN, *vectors)
        dot = f"v_1 dot v_2 = DIRECTION({column(vectors[0])}) dot DIRECTION({column(vectors[1])})"
        with self.line("dot"):
            self.play(vanish(*self.tiles, self.scaled), panel.clear())
            self.play(appear(corner), panel.write("dot", f"{dot} = 0"))
            self.play(stress(corner))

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
                self.play(left.to(LOPSIDED, 3))
            with self.line("restore"):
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
        angle, value, swept = Tracker(0.0), Tracker(0.0), Tracker(TURN_LAMBDAS[0])
        matrix = Tracker(IDENTITY)
        matrix.follow(lambda: rotation(angle()))
        carrier = live(lambda: shifted(matrix(), value()))
        grid, tile = CarriedGrid(plot, carrier), CarriedSquare(plot, carrier)
        spokes = direction(np.arange(3) * tau / 3)
        fan = Arrows(plot, ORIGIN, lambda: spokes @ carrier().T)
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

        chart = self._chart(matrix, value, swept, TURN_LAMBDAS, top=4)
        with self.line("never"):
            self.play(
                vanish(fan, starts, turned),
                appear(tile),
                self._lambda_readout(value),
                panel.add("chart", chart),
            )
            self.play(value.to(TURN_LAMBDAS[0]), plot.look_at(square(2.6)))
            self.play(value.to(1.6, 5), swept.to(1.6, 5))
        roots = Dots(chart.view, [(facts.first, 0), (facts.second, 0)], hue=Hue.DISTANCE, size=9)
        chart.hold(roots)
        with self.line("symmetric"):
            self.play(value.to(0.0), swept.to(TURN_LAMBDAS[1]))
            self.play(matrix.to(facts.matrix, 4))
            self.play(trace(roots))

        with self.line("answer"):
            cloud = plot.look_at(facts.samples.bulk, square(1.0))
            self.play(vanish(grid, tile), panel.clear(), cloud)
            self._back_to_the_cloud()

    def _back_to_the_cloud(self) -> None:
        facts, panel, scatter = self.facts, self.panel, self.scatter
        self.play(
            scatter.faint(scatter.dots),
            appear(scatter.legend),
            panel.write("equation", "S v = lambda v"),
        )
        self.play(
            trace(*self.lines, self.arrows),
            appear(*self.names, self.corner),
            panel.readout("first", figure(facts.first), Hue.DISTANCE),
            panel.readout("second", figure(facts.second), Hue.DISTANCE),
        )

    def _line_through(self, tip: Live[Vector], hue: Hue) -> Line:
        return Line(
            self.plot, lambda: Hyperplane(QUARTER_TURN @ now(tip), 0), hue, THIN, dashed=True
        )

    def _area_readout(self) -> Motion:
        return self.panel.readout("area", lambda: figure(determinant(self.carrier())), Hue.DISTANCE)

    def _lambda_readout(self, value: Tracker[float]) -> Motion:
        return self.panel.readout("lambda", lambda: figure(value()), Hue.DISTANCE)

    def _chart(
        self,
        matrix: Live[Matrix],
        value: Tracker[float],
        swept: Tracker[float],
        span: tuple[float, float],
        top: float,
    ) -> Chart:
        """The determinant's curve as far as λ has swept, and a dot where λ is now."""
        marks = [(at, figure(at)) for at in range(int(span[0]), int(span[1]) + 1)]
        chart = Chart(
            self.label("curve"), (span[0], -1.1), (span[1], top), x_ticks=marks, height=380
        )
        area = live(lambda: determinant(shifted(now(matrix), value())))
        chart.hold(
            Curves(chart.view, lambda: [determinant_curve(now(matrix), span[0], swept())]),
            Segments(
                chart.view,
                lambda: (value(), 0),
                lambda: (value(), area()),
                lambda: area_hue(area()),
            ),
            Dots(chart.view, lambda: (value(), area()), hue=Hue.INK, size=7),
        )
        return chart
