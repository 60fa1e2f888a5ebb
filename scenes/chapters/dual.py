"""Chapter 7: only a few samples matter."""

from collections.abc import Callable

import numpy as np

from mathcore import Vector
from scenes.lesson.facts.dual import WIDENED, DualFacts
from scenes.lesson.figures import alike, figure, significant
from scenes.stage.bands import Bands
from scenes.stage.chapter import Chapter, step
from scenes.stage.comparison import RoomyChart
from scenes.stage.labels import Label
from scenes.stage.live import Tracker, live, mix, mix_planes
from scenes.stage.mark import appear, dim, exchange, stress, trace, vanish
from scenes.stage.marks import (
    HAIR,
    THIN,
    Arrows,
    Curves,
    Dots,
    Line,
    RightAngle,
    Rings,
    Segments,
    Sides,
    bundle_width,
)
from scenes.stage.motion import Motion
from scenes.stage.rows import Readout, Shares
from scenes.stage.scatter import Scatter, introduce
from scenes.stage.street import Street
from scenes.stage.typeset import Maths
from scenes.stage.view import Plot
from scenes.theme import Hue, class_hue

COST = "1/2 norm(w)^2"
SUM = "sum_i alpha_i y_i x_i"
LAGRANGIAN = f"L = {COST} + sum_i alpha_i LOST((1 - y_i f(x_i)))"
DUAL = "sum_i alpha_i - 1/2 sum_(i, j) alpha_i alpha_j y_i y_j thin DISTANCE(x_i dot x_j)"
MEAN = '"mean of a class" = (sum alpha_i x_i) / (sum alpha_i)'
NUDGE, PUSH = 0.1, 0.16  # the longest arrow, as a share of the data's extent
HEAVIEST = 16.0  # the size of the sample with the highest price


class Dual(Chapter[DualFacts]):
    id = "dual"

    @step("lagrangian")
    def lagrangian(self) -> None:
        facts, panel = self.facts, self.panel
        plot = self.plot = Plot(facts.overview)
        self.scatter = Scatter(plot, facts.samples)
        introduce(self, self.scatter, facts.separation)

        self.plane = plane = Tracker(facts.plane, mix_planes)
        self.boundary, self.street = Line(plot, plane), Street(plot, plane)
        with self.line("street"):
            self.play(trace(self.boundary), panel.note("symbols"))
            self.play(trace(self.street), panel.write("L", f"min_(w, b) {COST}"))
        with self.line("rules"):
            self.play(panel.note("rules"), panel.write("rule", "y_i f(x_i) >= 1"))
            self.play(stress(self.scatter.dots, self.street))
        shortfalls = self.ways_to_edge(Hue.LOST, broken=True)
        self.say("broken", plane.to(facts.plane.scaled(WIDENED), 3), appear(shortfalls))

        self.weights, self.length = Tracker(facts.leaning(0)), Tracker(NUDGE)
        self.pushes = [self.pushes_of(label) for label in (-1, 1)]
        with self.line("price"):
            self.play(panel.write("sign", "alpha_i >= 0"), appear(self.scatter.dots, opacity=0.45))
            self.play(trace(*self.pushes, seconds=3))
        with self.line("sum"):
            self.play(panel.erase("symbols", "rules", "rule"))
            self.play(panel.write("L", LAGRANGIAN), run_time=2.5)
            self.play(stress(shortfalls), panel.note("spare"))
        with self.line("game"):
            self.play(panel.erase("spare"))
            self.play(panel.write("sign", "min_(w, b) thick max_(alpha_i >= 0) thick L"))
            self.play(stress(self.street, self.boundary))
            self.play(stress(*self.pushes))
        self.punish(shortfalls)

    def punish(self, shortfalls: Segments) -> None:
        facts, panel, support, price = self.facts, self.panel, self.facts.support, Tracker(0.0)
        index, shown = support.heaviest, alike(facts.primal)
        x, way = support.points[index], -support.outwards(index) * facts.extent / 60
        ring = self.scatter.rings(x)
        push = Arrows(self.plot, x, lambda: x + price() * way, class_hue(support.labels[index]))
        with self.line("punish"):
            self.play(
                vanish(*self.pushes),
                appear(ring, push),
                panel.readout("price", lambda: shown(price() * support.alpha[index])),
                panel.readout("value", lambda: shown(facts.charged(self.plane(), price()))),
            )
            self.play(price.to(7.0, 4))
        with self.line("same"):
            self.play(self.plane.to(facts.plane, 4))
            self.play(vanish(ring, push, shortfalls), stress(self.street))

    def pushes_of(self, label: int) -> Arrows:
        ends = live(lambda: self.facts.pushes(label, self.weights(), self.length()))
        return Arrows(self.plot, lambda: ends()[0], lambda: ends()[1], class_hue(label))

    def ways_to_edge(self, hue: Hue, *, broken: bool) -> Segments:
        ends = live(lambda: self.facts.ways_to_edge(self.plane(), broken=broken))
        width = bundle_width(len(self.facts.samples.points)) + THIN * broken
        return Segments(self.plot, lambda: ends()[0], lambda: ends()[1], hue, width)

    @step("stationary")
    def stationary(self) -> None:
        facts, plot, panel, weights = self.facts, self.plot, self.panel, self.weights
        with self.line("first"):
            self.play(panel.erase("price", "value"), trace(*self.pushes, seconds=2))
            self.play(panel.write("sign", "max_(alpha_i >= 0) thick min_(w, b) thick L"))
        with self.line("shove"):
            bar = Shares(lambda: facts.totals(weights()), (Hue.MINUS, Hue.PLUS))
            self.play(panel.erase("sign"))
            self.play(panel.note("balance"), panel.add("bar", bar))
            self.play(weights.to(facts.unbalanced))
            self.play(self.plane.to(facts.shoved, 2.5))
        with self.line("balance"):
            self.play(panel.write("b", "(partial L) / (partial b) = - sum_i alpha_i y_i = 0"))
            self.play(weights.to(facts.leaning(0), 2.5), self.plane.to(facts.plane, 2.5))

        self.priced = priced = live(lambda: facts.priced(weights()))
        with self.line("w"):
            self.play(panel.write("w", f"(partial L) / (partial w) = w - {SUM} = 0"))
            self.play(vanish(self.street), self.plane.to(priced().plane, 2))
            self.play(panel.write("w", f"w = {SUM}"))
        self.plane.follow(lambda: priced().plane)

        self.means = self.mean_dots()
        self.pull = Arrows(plot, lambda: priced().negative, lambda: priced().positive, short_by=10)
        with self.line("means"):
            self.play(appear(*self.pushes, opacity=0.7), trace(self.means))
            self.play(trace(self.pull, seconds=2))
        with self.line("steer"):
            self.play(weights.to(facts.leaning(-1.2), 2.5), self.length.to(PUSH, 2.5))
            self.play(weights.to(facts.leaning(1.2), 3))
            self.play(weights.to(facts.start), self.length.to(NUDGE))

    def mean_dots(self) -> Dots:
        priced = self.priced
        return Dots(self.plot, lambda: [priced().negative, priced().positive], hue=Hue.INK, size=9)

    @step("substitute")
    def substitute(self) -> None:
        facts, plot, panel = self.facts, self.plot, self.panel
        with self.line("expand"):
            self.play(panel.erase("balance", "bar"), panel.write("b", "sum_i alpha_i y_i = 0"))
            self.play(panel.derive("dual", f"L = sum_i alpha_i + {COST}", "L"))
            self.play(panel.erase("L"))
            self.play(panel.write("rest", f"- w dot {SUM} - b sum_i alpha_i y_i"))
        with self.line("cancel"):
            self.play(stress(panel["b"], *self.pushes), panel.write("rest", f"- w dot {SUM}"))
            self.play(stress(panel["w"], self.pull), panel.write("rest", "- w dot w"))
            self.play(panel.erase("rest"))
            self.play(panel.write("dual", f"L = sum_i alpha_i - {COST}"))
        with self.line("prices"):
            self.play(panel.write("dual", f"L = {DUAL}"), run_time=2.5)
            self.play(panel.erase("b", "w"))
            self.play(panel.write("dual", f"max_alpha {DUAL}"), panel.note("subject"))

        one, first, *others = facts.pairs
        other = Tracker(first)
        fan = Segments(plot, one, facts.samples.points[facts.pushers], Hue.INK, HAIR)
        link = Segments(plot, one, other, Hue.DISTANCE)
        rings = self.scatter.rings(lambda: [one, other()])
        with self.line("pairs"):
            self.play(
                vanish(*self.pushes, self.pull, self.means, self.boundary),
                appear(self.scatter.dots, link, rings),
                appear(fan, opacity=0.35),
                panel.readout("product", lambda: significant(one @ other()), Hue.DISTANCE),
            )
            for sample in others:
                self.play(other.to(sample).during(0.4, 1))
        self.scaffolding = [fan, link, rings]

    @step("meet")
    def meet(self) -> None:
        facts, panel, priced, time = self.facts, self.panel, self.priced, Tracker(0.0)
        shown, curves = alike(facts.primal), live(lambda: facts.bounds_until(time()))
        ticks = [(0.0, self.label("start")), (1.0, self.label("end"))]
        chart = RoomyChart(
            self.label("bounds"), (0, 0), (1, 1.05 * facts.ceiling(0)), x_ticks=ticks, height=420
        )
        ceiling = Dots(chart.view, lambda: (time(), facts.ceiling(time())), hue=Hue.DISTANCE)
        floor = Dots(chart.view, lambda: (time(), priced().value), hue=Hue.DIRECTION)
        chart.hold(
            Curves(chart.view, lambda: curves()[:1], Hue.DISTANCE),
            Curves(chart.view, lambda: curves()[1:], Hue.DIRECTION),
            ceiling,
        )
        self.plane.follow(lambda: facts.legal(time()))
        with self.line("ceiling"):
            self.play(vanish(*self.scaffolding), panel.clear(keeping=("dual",)))
            self.play(trace(self.boundary, self.street), panel.add("chart", chart))
            self.play(panel.readout("ceiling", lambda: shown(facts.ceiling(time())), Hue.DISTANCE))
        chart.hold(floor)
        with self.line("floor"):
            self.play(
                trace(*self.pushes, self.means, self.pull), appear(self.scatter.dots, opacity=0.45)
            )
            value = panel.readout("floor", lambda: shown(priced().value), Hue.DIRECTION)
            self.play(appear(floor), value)
        self.ask("predict", stress(*self.pushes))

        self.weights.follow(lambda: facts.climbing(time()))
        self.say("climb", time.to(1.0, 9), self.length.to(PUSH, 9))
        self.say("met", stress(floor, self.street, panel["ceiling"], panel["floor"]))

    @step("kkt")
    def kkt(self) -> None:
        facts, plot, panel, checks = self.facts, self.plot, self.panel, self.facts.checks
        samples, support = facts.samples, facts.support
        with self.line("kept"):
            self.play(panel.clear(), vanish(self.pull, self.means), appear(self.scatter.dots))
            least = self.tick("y_i f(x_i) >= 1", f'"least" thick "{checks.least_margin}"', "kept")
            self.play(least, stress(self.street))
            least = self.tick("alpha_i >= 0", f'"least" thick "{checks.least_price}"', "signs")
            self.play(least, stress(*self.pushes))
        with self.line("flat"):
            balance = 'PLUS("{}") - MINUS("{}")'.format(*checks.pushes)
            self.play(self.tick("Sigma alpha_i y_i = 0", balance, "flat"))
            self.play(stress(*self.pushes))
            self.play(self.tick("w = Sigma alpha_i y_i x_i", f'"off by" thick "{checks.w_error}"'))
        room = self.ways_to_edge(Hue.DISTANCE, broken=False)
        with self.line("unused"):
            self.play(self.scatter.faint(room))
            waste = f'"at most" thick "{checks.waste}"'
            self.play(self.tick("alpha_i (y_i f(x_i) - 1) = 0", waste, "unused"))
            self.play(stress(*self.pushes))

        self.sizes = Tracker(np.full(len(samples.points), self.scatter.size))
        self.sized = Dots(plot, samples.points, samples.labels, size=self.sizes)
        with self.line("shrink"):
            self.play(exchange([self.scatter.dots], [self.sized]))
            self.play(self.sizes.to(HEAVIEST * facts.sizes, 4), vanish(room))
            self.play(panel.readout("count", f"{support.count:,} of {samples.total:,}"))
        self.names = self.numbered(lambda at: Maths(f'alpha = "{significant(support.alpha[at])}"'))
        self.rings = Rings(plot, support.points, HEAVIEST - 3)
        self.say("name", appear(*self.names), trace(self.rings), stress(self.sized))

    def tick(self, condition: str, evidence: str, heading: str | None = None) -> Motion:
        above = self.panel.note(heading) if heading else Motion()
        row = Readout(Maths(f"INK({condition})"), Maths(f"{evidence} quad DIRECTION(checkmark)"))
        return above + self.panel.add(condition, row)

    def numbered(self, number: Callable[[int], Maths | str], way: int = 1) -> list[Label]:
        """A label behind each support vector; or, the other way, in front of it."""
        support = self.facts.support

        def label(at: int) -> Label:
            place, side = support.points[at], way * support.outwards(at)
            hue = class_hue(support.labels[at])
            return Label(self.plot, live(lambda: number(at)), place, side, hue, gap=28)

        return [label(at) for at in support.named]

    @step("hulls")
    def hulls(self) -> None:
        facts, plot, panel, priced = self.facts, self.plot, self.panel, self.priced
        support, bands, shown = facts.support, Bands(plot, facts.hulls), significant
        with self.line("bands"):
            self.play(
                panel.clear(),
                vanish(*self.pushes, *self.names, self.rings, self.street, self.boundary),
            )
            self.play(appear(self.scatter.dots, opacity=0.5), bands.enter())

        gathered, means = Tracker(0.0), self.mean_dots()
        own = np.where(support.labels[:, None] > 0, priced().positive, priced().negative)
        parts = Dots(plot, lambda: mix(support.points, own, gathered()), hue=Hue.INK, size=9)
        shares = self.numbered(lambda at: figure(support.weights[at]), -1)
        with self.line("rescale"):
            self.play(plot.look_at(support.surroundings), panel.write("mean", MEAN))
            self.play(appear(*shares))
            self.play(appear(parts).during(0, 0.2), gathered.to(1.0, 2.5))
            self.play(appear(means), vanish(parts))

        gap = Segments(plot, lambda: priced().negative, lambda: priced().positive, Hue.DISTANCE)
        apart = panel.readout("apart", lambda: shown(priced().distance), Hue.DISTANCE)
        with self.line("nearest"):
            self.play(trace(gap), apart, vanish(*shares))
            for lean in (-1.2, 1.2):
                self.play(self.weights.to(mix(facts.best, facts.leaning(lean), 0.35), 1.4))
            self.play(self.weights.to(facts.best))

        middle = support.middle
        corner = RightAngle(
            plot, middle, priced().positive, middle + facts.plane.along * facts.extent
        )
        with self.line("bisect"):
            self.play(trace(self.boundary), appear(corner))
            width = shown(support.nearest.distance)
            self.play(trace(self.street), panel.readout("street", width, Hue.DISTANCE))
        self.scaffolding = [*bands.marks, corner, self.scatter.dots]
        self.segment = (gap, means)

    @step("build")
    def build(self) -> None:
        plot, panel, support, plane = self.plot, self.panel, self.facts.support, self.facts.plane
        flipped, weighted, chained = Tracker(0.0), Tracker(0.0), Tracker(0.0)
        tails = live(lambda: support.tails(chained()))
        tips = live(lambda: tails() + support.terms(flipped(), weighted()))

        def arrows(label: int) -> Arrows:
            own = support.labels == label
            return Arrows(plot, lambda: tails()[own], lambda: tips()[own], class_hue(label))

        terms, middle = (arrows(-1), arrows(1)), Dots(plot, support.middle, hue=Hue.INK, size=7)
        m = Label(plot, Maths("m"), support.middle, plane.along - plane.normal)
        with self.line("arrows"):
            self.play(vanish(*self.scaffolding), panel.clear(), dim(self.street, self.boundary))
            self.play(
                plot.look_at(support.close_up), appear(middle, m), panel.write("w", f"w = {SUM}")
            )
            moved = panel.derive("moved", "= sum_i alpha_i y_i (x_i - m)", "w")
            self.play(moved, vanish(*self.segment), trace(*terms))
        with self.line("weigh"):
            self.play(flipped.to(1.0, 2.5))
            self.play(weighted.to(1.0, 2), panel.note("own-scale"))
        self.say("chain", chained.to(1.0, 3))

        w = Arrows(plot, support.middle, support.w_tip)
        name = Label(plot, Maths("w"), support.w_tip, plane.along)
        self.say("w", trace(w, seconds=2), appear(name), appear(*terms, opacity=0.6))
        with self.line("offset"):
            self.play(vanish(*terms, middle, m), appear(self.street, self.boundary))
            self.play(self.plane.to(plane.level(0.9), 2))
        ring = Rings(plot, support.points[support.heaviest], HEAVIEST)
        with self.line("b"):
            self.play(appear(ring), panel.write("b", "b = y_i - w dot x_i"))
            self.play(self.plane.to(plane, 2.5))
            self.play(panel.derive("sum", '= "{} {}" = "{}"'.format(*support.b_sum), "b"))
        self.scaffolding = [w, name, ring]

    @step("predict")
    def predict(self) -> None:
        facts, plot, panel, support = self.facts, self.plot, self.panel, self.facts.support
        x: Tracker[Vector] = Tracker(facts.newcomers[0])
        point, name = (
            Dots(plot, x, hue=Hue.INK, size=11),
            Label(plot, Maths("x"), x, facts.plane.along, gap=24),
        )
        with self.line("new"):
            self.play(
                vanish(*self.scaffolding),
                panel.clear(keeping=("w",)),
                plot.look_at(support.close_up, facts.newcomers),
            )
            self.play(trace(point), appear(name), panel.write("rule", "f(x) = w dot x + b"))
            self.play(panel.write("rule", "f(x) = sum_i alpha_i y_i thin DISTANCE(x_i dot x) + b"))

        links = Segments(plot, x, support.points, Hue.DISTANCE, THIN)
        products = self.numbered(lambda at: significant(support.products(x())[at]))
        with self.line("products"):
            self.play(trace(links, seconds=2), panel.erase("w"))
            self.play(appear(*products), panel.note("products"))

        votes, f = live(lambda: support.votes(x())), live(lambda: float(facts.plane(x())))
        verdict = Dots(plot, x, lambda: np.sign(f()), size=13)
        with self.line("plus"):
            self.play(
                panel.readout("plus-votes", lambda: figure(votes()[0]), Hue.PLUS),
                panel.readout("minus-votes", lambda: figure(votes()[1]), Hue.MINUS),
            )
            self.play(panel.readout("b", figure(facts.plane.b)))
            self.play(panel.readout("f", lambda: figure(f()), lambda: class_hue(f())))
            self.play(vanish(point), appear(verdict, Sides(plot, facts.plane)))
        self.say("minus", x.to(facts.newcomers[1], 4))
        with self.line("answer"):
            self.play(vanish(links, verdict, name, *products), panel.clear(keeping=("rule",)))
            self.play(plot.look_at(facts.overview), dim(self.scatter.dots))
            self.play(stress(self.sized, self.street))
