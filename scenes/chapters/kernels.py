"""Chapter 10: lifting without leaving the floor."""

from collections.abc import Callable

import numpy as np

from mathcore import Hyperplane, Matrix, Vector, direction
from scenes.lesson.facts.kernel_fits import TERMS, Gallery, Sweep
from scenes.lesson.facts.kernels import KernelsFacts
from scenes.lesson.figures import figure
from scenes.stage.axes import Legend
from scenes.stage.chapter import Chapter, step
from scenes.stage.labels import DOWN, UP, Label
from scenes.stage.layout import LARGE
from scenes.stage.live import Tracker, live, mix
from scenes.stage.mark import Mark, appear, dim, stress, swap, trace, vanish
from scenes.stage.marks import (
    BOLD,
    HAIR,
    THIN,
    Arrows,
    Curves,
    Dots,
    Line,
    RightAngle,
    Segments,
)
from scenes.stage.motion import Motion
from scenes.stage.rows import Chart, Inset
from scenes.stage.scatter import Scatter
from scenes.stage.solids import Pane, Surface
from scenes.stage.space import Space
from scenes.stage.terrain import Frontier, Terrain, Territories
from scenes.stage.tiles import Blocks, Heatmap
from scenes.stage.triptych import Leaf, footnote
from scenes.stage.typeset import Maths
from scenes.stage.upstairs import Upstairs
from scenes.stage.view import ORIGIN, Plot, Pose
from scenes.theme import Hue
from scenes.words import Phrase, Run

FOLD_MAP = "phi(x) = (x_1^2, thick x_2^2, thick norm(x))"
FOLD_KERNEL = "K(x, x') = x_1^2 x'_1^2 + x_2^2 x'_2^2 + norm(x) norm(x')"
DUAL = "max_alpha sum_i alpha_i - 1/2 sum_(i, j) alpha_i alpha_j y_i y_j thin DISTANCE({})"
RULE = "f(x) = sum_i alpha_i y_i thin DISTANCE({})"
PLAIN_PRODUCT, LIFTED_PRODUCT, KERNEL = "{} dot {}", "phi({}) dot phi({})", "K({}, {})"
GAUSSIAN = "K(x, x') = exp(-norm(x - x')^2 / (2 sigma^2))"
SERIES = "K = g(x) g(x') (1 + t + t^2 / 2! + t^3 / 3! + dots.c)"
SERIES_KEY = "t = (x dot x') / sigma^2 wide g(x) = exp(-norm(x)^2 / (2 sigma^2))"
KERNELS = {
    "linear": "x dot x'",
    "quadratic": "(1 + x dot x')^2",
    "gaussian": "exp \\(-norm(x - x')^2 slash 2 sigma^2 \\)",
}
SEA = Hyperplane([0, 0, 1], 0)


def column(vector: Vector) -> str:
    return "vec({})".format(", ".join(f'"{figure(entry)}"' for entry in vector))


def on_the_floor(points: Matrix) -> Matrix:
    return np.column_stack([points, np.zeros(len(points))])


class Exhibit:
    """One kernel of the gallery, in its third of the frame."""

    def __init__(self, gallery: Gallery, place: int, label: Callable[[str], Phrase]) -> None:
        leaf, trial = Leaf(place, gallery.samples.bulk), gallery.trials[place]
        name, formula = list(KERNELS.items())[place]
        self.setting = (leaf, leaf.dots(gallery.samples), *leaf.above(label(name), Maths(formula)))

        def score(value: str, key: str) -> Phrase:
            return Phrase((Run(f"{value} "), *label(key).runs))

        edges = trial.f.contours(-1) + trial.f.contours(1)
        self.boundary = Curves(leaf.view, trial.f.contours())
        self.held_out = leaf.below(score(trial.held_out, "held-out"), 2, Hue.LOST)
        self.outcome = (
            Territories(leaf.view, trial.f),
            Curves(leaf.view, edges, Hue.DISTANCE, 2.0, dashed=True),
            leaf.below(score(trial.training, "training")),
            self.held_out,
        )

    def enter(self) -> Motion:
        return appear(*self.setting)

    def fit(self) -> Motion:
        return trace(self.boundary, seconds=3).during(0, 0.7) + appear(*self.outcome).during(0.5, 1)


class Kernels(Chapter[KernelsFacts]):
    id = "kernels"

    @step("same")
    def same(self) -> None:
        pair, panel = self.facts.pair, self.panel
        fold = self.fold = Upstairs(self.facts.trick.lifted)
        space, trip = fold.space, Tracker(0.0)
        other = live(lambda: pair.wandering(trip()))
        both = live(lambda: fold.placed(np.array([pair.points[0], other()])))
        dots, arrows = Dots(space, both, pair.labels, size=11), Arrows(space, np.zeros(3), both)
        names = self.named(space, both, "x", "x'")
        with self.line("two"):
            self.play(fold.scatter.enter())
            self.play(dim(fold.scatter.dots), appear(dots, *names), trace(arrows))
        scaffolding = self.dot_upstairs(both, names)

        places = (", ".join(map(figure, point)) for point in pair.points)
        written = (f'{name} = ("{at}")' for name, at in zip(("x", "x'"), places, strict=True))
        located = self.named(space, both, *written)
        with self.line("floor"):
            self.play(vanish(*scaffolding))
            self.play(fold.rise.to(0.0, 3), fold.level())
            self.play(appear(*located), panel.write("kernel", FOLD_KERNEL))
        terms = " + ".join(f'"{figure(term)}"' for term in pair.terms)
        worked = f'= {terms} = DISTANCE("{pair.value}")'
        self.say("number", panel.derive("worked", worked, "kernel"), stress(*located))
        with self.line("kernel"):
            self.play(swap(located, names), panel.erase("product", "worked"))
            self.play(
                panel.readout("upstairs", lambda: pair.upstairs(other()), Hue.DISTANCE),
                panel.readout("downstairs", lambda: pair.downstairs(other()), Hue.DISTANCE),
            )
            self.play(trip.to(1.0, 6))
        self.the_pair, self.pair_names = (dots, arrows), names

    def dot_upstairs(self, both: Callable[[], Matrix], names: list[Label]) -> list[Mark]:
        pair, panel, fold = self.facts.pair, self.panel, self.fold
        space, (first, second) = fold.space, pair.lifted
        corner = fold.corner("x_1^2", "x_2^2", "norm(x)")
        lifted_names = self.named(space, both, "phi(x)", "phi(x')")
        # Heights keep the floor's scale, so that the right angle is one.
        held = np.vstack([fold.top, np.diag(fold.high)])
        with self.line("lift"):
            self.play(panel.write("map", FOLD_MAP), vanish(*names), appear(fold.scatter.dots))
            self.play(fold.tilt(space.side_view(held, 0.7, tilt=0.9)), fold.rise.to(1.0, 4))
            self.play(swap([fold.floor], [*corner, *lifted_names]), dim(fold.scatter.dots))

        fall = Tracker(0.0)
        foot = live(lambda: mix(second, pair.shadow, fall()))
        shadow = Segments(space, np.zeros(3), foot, Hue.DISTANCE, BOLD)
        drop = Segments(space, second, foot, Hue.LOST, dashed=True)
        square = RightAngle(space, pair.shadow, np.zeros(3), second)
        product = f'{column(first)} dot {column(second)} = DISTANCE("{pair.value}")'
        with self.line("shadow"):
            self.play(appear(shadow, drop).during(0, 0.2), fall.to(1.0, 2.2))
            self.play(appear(square), panel.write("product", f"phi(x) dot phi(x') = {product}"))
        return [shadow, drop, square, *corner, *lifted_names]

    def named(self, view: Plot, points: Callable[[], Matrix], *names: str) -> list[Label]:
        def label(row: int) -> Label:
            tip = live(lambda: points()[row])
            return Label(view, Maths(names[row]), tip, tip, gap=18)

        return [label(row) for row in range(len(names))]

    @step("trick")
    def trick(self) -> None:
        trick, panel, scatter = self.facts.trick, self.panel, self.fold.scatter
        names = self.named(scatter.view, lambda: self.facts.pair.points, "x_i", "x_j")
        with self.line("dual"):
            self.play(swap(self.pair_names, names), panel.clear())
            self.play(self.problem(PLAIN_PRODUCT), panel.note("constraints"))
            self.play(stress(*self.the_pair, *names), run_time=2)
        with self.line("swap"):
            self.play(self.problem(LIFTED_PRODUCT), run_time=2)
            self.play(stress(panel["dual"], panel["rule"]))
            self.play(self.problem(KERNEL), run_time=2)
        self.play(vanish(*self.the_pair, *names), panel.erase("constraints"))
        self.kernel_matrix()

        found = Curves(scatter.view, trick.curves, Hue.DISTANCE, 8)
        lifted = Curves(scatter.view, trick.lifted.curves, Hue.BACKGROUND, THIN, dashed=True)
        with self.line("boundary"):
            self.play(trace(found, seconds=2))
            self.play(
                panel.erase("table"),
                appear(scatter.dots),
                scatter.view.look_at(1.4 * np.vstack(trick.curves)),
            )
            self.play(
                panel.readout("penalty", trick.lifted.penalty),
                panel.readout("by-kernel", trick.tally, Hue.DISTANCE),
            )
            self.play(trace(lifted, seconds=2), panel.readout("by-lift", trick.lifted.raised.tally))

    def kernel_matrix(self) -> None:
        trick, panel, scatter = self.facts.trick, self.panel, self.fold.scatter
        points, labels = (
            each[trick.rows] for each in (scatter.samples.points, scatter.samples.labels)
        )
        count, rows = trick.count, Tracker(0.0)
        table = Inset(self.label("table"), (-1, 1), (count - 1, 1 - count), height=500)
        heatmap = Heatmap(table.view, trick.table, rows)
        edges = [(-1, -at) for at in range(count)] + [(at, 1) for at in range(count)]
        table.hold(heatmap, Dots(table.view, edges, np.tile(labels, 2), size=7))
        few = Dots(scatter.view, points, labels, size=10)
        sample = live(lambda: points[min(int(rows()), count - 1)])
        spokes = Segments(scatter.view, sample, points, Hue.DISTANCE, HAIR)
        with self.line("matrix"):
            self.play(panel.add("table", table), appear(few, spokes))
            self.play(rows.to(float(count), 6))
        with self.line("blind"):
            self.play(vanish(spokes, few, scatter.dots), run_time=2.5)
            self.play(stress(heatmap))

    def problem(self, product: str) -> Motion:
        """The dual problem and the rule, with that way for two samples to meet."""
        dual = self.panel.write("dual", DUAL.format(product.format("x_i", "x_j")))
        return dual + self.panel.write("rule", RULE.format(product.format("x_i", "x")) + " + b")

    @step("cost")
    def cost(self) -> None:
        cost, panel = self.facts.cost, self.panel
        growth = Tracker(2.0, lambda start, end, share: start * (end / start) ** share)
        p, plot = live(lambda: round(growth())), Plot(ORIGIN)
        gutter = live(lambda: 0.25 * growth())
        plot.pose.follow(
            lambda: plot.framing((-1 - gutter(), 0), (growth() + 0.5, -1.06 * growth() - 0.1))
        )
        kernel = Blocks(plot, lambda: np.ones(p()), lambda: -1 - gutter(), Hue.DISTANCE)
        lift = Blocks(plot, lambda: np.arange(1, p() + 1), 0.0, Hue.DIRECTION)
        kernel_name, lift_name = (
            Label(plot, self.label("kernel"), lambda: (-0.5 - gutter(), -p()), DOWN, Hue.DISTANCE),
            Label(plot, self.label("lift"), lambda: (p() / 2, -p()), DOWN, Hue.DIRECTION),
        )

        def cell(source: str, across: float, row: int) -> Label:
            return Label(plot, Maths(source), (across, -0.5 - row), (0, 0), gap=-30, size=LARGE)

        products = [cell(f"x_{row + 1} x'_{row + 1}", -0.5 - gutter(), row) for row in (0, 1)]
        pairs = [cell("x_1^2", 0.5, 0), cell("sqrt(2) x_1 x_2", 0.5, 1), cell("x_2^2", 1.5, 1)]
        with self.line("square"):
            self.play(self.wipe())
            self.play(panel.write("kernel", "K(x, x') = (x dot x')^2"))
            self.play(
                appear(kernel, kernel_name, *products),
                panel.readout("columns", lambda: figure(p())),
                panel.readout("products", lambda: figure(p()), Hue.DISTANCE),
            )
        with self.line("lift"):
            self.play(appear(lift, lift_name), trace(*pairs, seconds=2.5))
            self.play(panel.readout("coordinates", lambda: figure(cost.lifted(p())), Hue.DIRECTION))
        with self.line("grow"):
            self.play(vanish(*products, *pairs))
            count = 'DIRECTION("coordinates") = (p (p + 1)) / 2'
            self.play(growth.to(16.0, 5), panel.write("count", count))
        with self.line("image"):
            self.play(growth.to(float(cost.columns), 5))
            self.play(stress(kernel, panel["products"], panel["coordinates"]))

    @step("gaussian")
    def gaussian(self) -> None:
        bump, panel = self.facts.bump, self.panel
        space = self.space = Space(self.facts.samples.bulk)
        self.overhead, scatter = space.pose(), Scatter(space, self.facts.samples)
        self.scatter, self.series_shown = scatter, Tracker(0.0)
        sample = Dots(space, bump.centre, bump.label, size=11)
        name = Label(space, Maths("x"), bump.centre, (-1, -1))
        with self.line("sample"):
            self.play(self.wipe())
            self.play(scatter.enter())
            self.play(dim(scatter.dots), appear(sample, name))

        rise, self.terms, whole = Tracker(0.0), Tracker(1.0), bump.raised(bump.floor)
        mesh = live(
            lambda: mix(whole * [1, 1, rise()], bump.series(self.terms()), self.series_shown())
        )
        surface = Surface(space, mesh, Hue.DISTANCE, wires=(2, 3), tint=0.11)
        side = space.side_view(whole.reshape(-1, 3), -0.2, tilt=1.1, height=3.4 * bump.sigma)
        with self.line("bump"):
            self.play(
                space.pose.to(side, 2.5), vanish(scatter.axes).during(0, 0.2), appear(surface)
            )
            self.play(rise.to(1.0, 2.5), panel.write("kernel", GAUSSIAN))
        self.series(surface, self.probe())
        self.the_bump = (surface, sample, name)

    def probe(self) -> list[Mark]:
        bump, panel, space, widths = self.facts.bump, self.panel, self.space, Tracker(0.0)
        at = live(lambda: bump.away(widths()))
        stem = Segments(space, lambda: (*at(), 0), lambda: bump.raised(at()), Hue.DISTANCE, 6)
        ends = Dots(
            space, lambda: [bump.raised(at(), share) for share in (0, 1)], hue=Hue.INK, size=8
        )
        name = Label(space, Maths("x'"), at, (1, -1))
        reach = Segments(space, bump.centre, bump.away(1), Hue.DIRECTION, 6)
        width = Label(space, Maths("sigma"), bump.away(0.5), DOWN, Hue.DIRECTION)
        value = live(lambda: figure(float(bump.height(at()))))
        with self.line("near"):
            self.play(appear(stem, ends, name), panel.readout("value", value, Hue.DISTANCE))
            self.play(widths.to(3.0, 3.5))
            self.play(
                widths.to(1.0, 2),
                trace(reach),
                appear(width),
                panel.readout("sigma", self.facts.landscape.width, Hue.DIRECTION),
            )
        return [stem, ends, name, reach, width]

    def series(self, surface: Surface, probe: list[Mark]) -> None:
        bump, panel, space, terms = self.facts.bump, self.panel, self.space, self.terms
        skyline = bump.raised(np.linspace(bump.away(-3.6), bump.away(3.6), 73))
        goal = Curves(space, [skyline], Hue.INK, THIN)
        origin = Dots(space, bump.origin, hue=Hue.INK, size=7)
        name = Label(space, self.label("origin"), bump.origin, DOWN)
        with self.line("series"):
            self.play(vanish(*probe), panel.erase("value", "sigma"))
            self.play(appear(origin, name), trace(goal), panel.write("series", SERIES))
            self.play(panel.write("key", SERIES_KEY), self.series_shown.to(1.0, 2.5))

        count, endless = live(lambda: round(terms())), Tracker(0.0)

        def counter(value: Callable[[], int]) -> Callable[[], str]:
            return lambda: "∞" if endless() > 0.5 else figure(value())

        with self.line("terms"):
            self.play(
                panel.readout("terms", counter(count)),
                panel.readout(
                    "coordinates", counter(lambda: bump.coordinates(count())), Hue.DIRECTION
                ),
            )
            for more in (2.0, 3.0, 4.0, 5.0):
                self.play(terms.to(more, 1.1))
        with self.line("endless"):
            self.play(terms.to(float(TERMS), 2))
            self.play(self.series_shown.to(0.0), endless.to(1.0), stress(panel["coordinates"]))
            self.play(stress(panel["kernel"], surface), vanish(goal, origin, name))

    @step("bumps")
    def bumps(self) -> None:
        land, panel, space, scatter = self.facts.landscape, self.panel, self.space, self.scatter
        stage, singles = Tracker(0.0), len(land.singles)
        terrain = Terrain(space, lambda: land.mesh(stage()))
        sizes = live(lambda: 11 * np.clip(2 * (stage() - np.arange(singles)), 0, 1))
        centres = Dots(space, land.singles, land.single_labels, size=sizes)
        rule = RULE.format(KERNEL.format("x_i", "x"))
        with self.line("hill"):
            self.play(vanish(*self.the_bump), panel.clear(keeping=("kernel",)))
            self.play(
                space.pose.to(self.over_the_land(-0.35), 2),
                appear(terrain, centres),
                panel.write("rule", rule),
                self.settings(),
            )
            self.play(stage.to(1.0, 2), panel.readout("bumps", lambda: figure(land.added(stage()))))
        self.say("hollow", stage.to(2.0, 2))
        with self.line("all"):
            self.play(stage.to(float(singles), 3.5))
            self.play(
                stage.to(singles + 1.0, 2.5),
                appear(scatter.dots),
                vanish(centres),
                panel.note("rescaled"),
            )

        shore = land.stages[0]
        sea = Pane(space, SEA, np.append(shore.low, -1), np.append(shore.high, 1))
        with self.line("bias"):
            self.play(panel.write("rule", f"{rule} + b"), stage.to(singles + 2.0, 2.5))
            self.play(appear(sea), run_time=2)
        coast = Curves(space, [on_the_floor(curve) for curve in land.coast], Hue.INK, 5)
        self.say("coast", trace(coast, seconds=3), space.pose.to(self.over_the_land(0.4), 6))

        self.map = (Territories(space, land.f), Frontier(space, land.f))
        with self.line("above"):
            self.play(space.pose.to(self.overhead, 3), vanish(sea), panel.erase("rescaled"))
            self.play(
                vanish(terrain, coast),
                appear(scatter.axes, *self.map),
                panel.readout("training", land.accuracy),
                run_time=1.5,
            )

    def settings(self) -> Motion:
        land, panel = self.facts.landscape, self.panel
        shown = panel.readout("sigma", land.width, Hue.DIRECTION)
        shown += panel.readout("penalty", land.penalty)
        return shown + panel.note("sampled") if land.is_sampled else shown

    def over_the_land(self, spin: float) -> Pose:
        stages = self.facts.landscape.stages
        points = np.vstack([stage.mesh().reshape(-1, 3) for stage in stages])
        height = 0.75 * (stages[0].high - stages[0].low).max() / (np.ptp(points[:, 2]) or 1)
        return self.space.side_view(points, spin, tilt=1.1, height=height)

    @step("width")
    def width(self) -> None:
        sweep, panel, space, scatter = self.facts.sweep, self.panel, self.space, self.scatter
        assert sweep is not None
        at, samples = Tracker(0.0), sweep.samples
        trained, hidden = (
            Dots(space, samples.points[rows], samples.labels[rows], size=0.8 * scatter.size)
            for rows in (sweep.train, sweep.test)
        )
        with self.line("hide"):
            self.play(vanish(*self.map), panel.clear())
            self.play(vanish(scatter.dots).during(0.5, 1), appear(trained, hidden))
            if sweep.is_sampled:
                self.play(swap([scatter.legend], [Legend(samples)]), panel.note("swept"))
            self.play(stress(hidden))
            self.play(vanish(hidden), run_time=2)

        f = live(lambda: sweep.f(at()))
        frontier = Frontier(space, f)
        with self.line("narrow"):
            self.play(
                appear(Territories(space, f), frontier),
                space.look_at(sweep.islands),
                panel.readout("sigma", lambda: sweep.width(at()), Hue.DIRECTION),
                run_time=2,
            )
            self.play(panel.readout("training", lambda: sweep.at(at()).training), stress(trained))
        self.ask("predict", stress(frontier))
        wrong = scatter.rings(lambda: sweep.mistakes(at()), Hue.LOST)
        with self.line("reveal"):
            self.play(trace(hidden, seconds=2))
            self.play(
                trace(wrong), panel.readout("held-out", lambda: sweep.at(at()).held_out, Hue.LOST)
            )

        swept = Tracker(0.0)
        with self.line("widen"):
            self.play(panel.add("chart", self.scores(sweep, at, swept)))
            back = space.pose.to(self.overhead).during(0.3, 0.9)
            self.play(at.to(sweep.last, 10) + swept.to(sweep.last) + back)
        with self.line("best"):
            self.play(at.to(sweep.peak, 3.5))
            self.play(stress(panel["sigma"], panel["held-out"]))

    def scores(self, sweep: Sweep, at: Tracker[float], swept: Tracker[float]) -> Chart:
        least = sweep.curves(sweep.last)[..., 1].min()
        marks = [(place, sweep.width(place)) for place in np.linspace(0.0, sweep.last, 3)]
        corners = (-0.5, min(least, 90) - 5), (sweep.last + 1.5, 103)
        chart = Chart(self.label("chart"), *corners, x_ticks=marks, height=460)
        curves = live(lambda: sweep.curves(swept()))

        def plotted(row: int, hue: Hue) -> tuple[Mark, Mark]:
            dot = Dots(chart.view, lambda: sweep.scores(at())[row], hue=hue, size=9)
            return Curves(chart.view, lambda: [curves()[row]], hue), dot

        chart.hold(*plotted(0, Hue.INK), *plotted(1, Hue.LOST))
        return chart

    @step("gallery")
    def gallery(self) -> None:
        moons, hers = self.facts.moons, self.facts.hers
        exhibits = self.exhibits(moons)
        linear, quadratic, gaussian = exhibits
        with self.line("linear"):
            self.play(self.wipe())
            self.play(*(each.enter() for each in exhibits))
            self.play(linear.fit(), appear(footnote(self.label("moons-key"))))
        self.say("quadratic", quadratic.fit())
        self.say("gaussian", gaussian.fit(), seconds=4)
        if hers is not None:
            exhibits, key = self.exhibits(hers), footnote(self.label("hers-key"))
            with self.line("ours"):
                self.play(self.wipe())
                self.play(*(each.enter() for each in exhibits), appear(Legend(hers.samples), key))
                self.play(*(each.fit() for each in exhibits))
            self.say("verdict", stress(*(each.held_out for each in exhibits)), seconds=3)
        self.thread()

    def exhibits(self, gallery: Gallery) -> list[Exhibit]:
        return [Exhibit(gallery, place, self.label) for place in range(len(KERNELS))]

    def thread(self) -> None:
        thread = self.facts.thread
        pca, svm = (Leaf(place, thread.clusters.points) for place in (0, 1))
        with self.line("pca"):
            self.play(self.wipe())
            spread = self.cast(pca, "pca", "z dot u", thread.gap_angle, thread.spread_angle)
            self.play(appear(pca.below(self.label("spread"), hue=Hue.DISTANCE)))
        gap = Segments(svm.view, thread.gap[0], thread.gap[1], Hue.DISTANCE, BOLD)
        with self.line("svm"):
            parted = self.cast(svm, "svm", "w dot x", thread.spread_angle, thread.gap_angle)
            self.play(trace(gap), appear(svm.below(self.label("gap"), hue=Hue.DISTANCE)))

        leaf, fall = Leaf(2, thread.moons.points), Tracker(0.0)
        points = live(lambda: mix(thread.moons.points, thread.kernel_shadows, fall()))
        moons, shadows = leaf.dots(thread.moons), leaf.dots(thread.moons, points)
        boundary = Curves(leaf.view, thread.boundary)
        axis = Line(leaf.view, Hyperplane(UP, 0), Hue.DIRECTION, THIN)
        unbuilt = Segments(
            leaf.view, thread.kernel_gap[0], thread.kernel_gap[1], Hue.DISTANCE, BOLD
        )
        with self.line("kernel"):
            title = leaf.above(self.label("kernel-svm"), Maths("w dot phi(x)"))
            self.play(appear(leaf, moons, shadows, *title), trace(boundary))
            self.play(dim(moons, boundary), trace(axis), fall.to(1.0, 3.5))
            self.play(trace(unbuilt), appear(leaf.below(self.label("unbuilt"), hue=Hue.DISTANCE)))
        with self.line("answer", pause=2.5):
            self.play(stress(spread, parted, shadows), run_time=2)
            self.play(trace(footnote(self.label("thread"), LARGE + 7, Hue.INK), seconds=2))

    def cast(self, leaf: Leaf, name: str, formula: str, start: float, end: float) -> Dots:
        """The clusters' shadows on a direction, which turns from one angle to another."""
        thread, view, angle = self.facts.thread, leaf.view, Tracker(start)
        feet = live(lambda: thread.shadows(angle()))
        axis = Line(
            view, lambda: Hyperplane(direction(angle() + np.pi / 2), 0), Hue.DIRECTION, THIN
        )
        drops = Segments(view, thread.clusters.points, feet, Hue.MUTED, HAIR)
        shadows = leaf.dots(thread.clusters, feet)
        self.play(
            appear(leaf, axis, shadows, *leaf.above(self.label(name), Maths(formula))),
            dim(drops),
            appear(leaf.dots(thread.clusters), opacity=0.35),
        )
        self.play(angle.to(end, 3.5))
        return shadows
