"""Where to threshold a measurement, and which pixels tell a sandal from a sneaker."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

import course_lib as cl
from course_lib import plots
from course_lib.explorers import Choice, Scene, Slider
from course_lib.explorers.parts import line, move
from course_lib.inputs import Array

THRESHOLDS = np.arange(66, 119) / 2
QUESTIONS = {"Adelie or not": "Adelie", "Chinstrap or not": "Chinstrap", "which species": None}


@cache
def threshold_scores(question: str) -> tuple[Array, Array]:
    """For each threshold on bill length: its information, and the accuracy of its stump."""
    birds, species = cl.load_penguins(["bill_length_mm"]), QUESTIONS[question]
    c = birds.y == species if species else birds.y
    tables = [cl.joint_table(c, birds.X[:, 0] > t) for t in THRESHOLDS]
    bits = np.array([cl.mutual_information(table) for table in tables])
    return bits, np.array([100 * table.max(axis=0).sum() for table in tables])


def threshold() -> Scene:
    """One threshold on the penguins' bill lengths, judged by information and by accuracy."""
    birds = cl.load_penguins(["bill_length_mm"])
    names, rows = np.unique(birds.y, return_inverse=True)
    fig, axes = plots.figure(1, 3, size=(6.4, 4.4), sharex=True)
    top, middle, bottom = axes
    heights = rows + np.random.default_rng(0).uniform(-0.3, 0.3, len(rows))
    plots.scatter_classes(top, np.c_[birds.X, heights], birds.y, size=4)
    top.set_yticks(range(3), names)
    top.set(xlim=(31.5, 60), ylim=(2.6, -0.6))
    middle.set(ylabel="information\n(bits)", ylim=(-0.03, 0.8))
    bottom.set(xlabel="bill length, and threshold $t$ (mm)", ylabel="accuracy (%)", ylim=(40, 100))
    markers = [line(ax, lw=1.2) for ax in axes]
    curves = [line(middle, plots.BLUE), line(bottom, plots.BLACK)]
    scores = {question: threshold_scores(question) for question in QUESTIONS}

    def update(question: str, t: float) -> str:
        for marker, ax in zip(markers, axes):
            move(marker, [t, t], ax.get_ylim())
        for curve, score in zip(curves, scores[question]):
            move(curve, THRESHOLDS, score)
        bits, accuracy = (score[np.searchsorted(THRESHOLDS, t)] for score in scores[question])
        return (
            f"Asking whether the bill is over {t:g} mm gives {bits:.3f} bits. Guessing the "
            f"commonest class on each side is right for {accuracy:.1f}% of the birds."
        )

    return Scene(
        fig,
        [*markers, *curves],
        {
            "question": Choice("the class", QUESTIONS),
            "t": Slider("threshold t (mm)", THRESHOLDS, 37),
        },
        update,
        alt="Bill lengths of three species with a threshold through them, above the information "
        "and accuracy of each threshold. For Adelie or not, both peak near 42 mm. For Chinstrap or "
        "not, the information peaks there too, but the accuracy is flat until about 50 mm.",
        strip=[
            {"question": "Adelie or not", "t": 37},
            {"question": "Adelie or not", "t": 42.5},
            {"question": "Chinstrap or not", "t": 42},
            {"question": "Chinstrap or not", "t": 50.5},
        ],
    )


MOST = 40


@cache
def shoe_trials(seed: int = 0) -> dict[str, tuple[NDArray[Any], Array]]:
    """For each rule, the pixels that it picks, and the validation accuracy (%) after each pick."""
    shoes = cl.load_fashion(["sandal", "sneaker"])
    (X_train, y), (X_dev, y_dev), _ = cl.split(shoes.X, shoes.y, (0.5, 0.25, 0.25), seed)
    thresholds = cl.best_thresholds(X_train, y)
    B, B_dev = X_train > thresholds, X_dev > thresholds

    def accuracy(pixels: NDArray[Any]) -> float:
        model = cl.logistic_regression(B[:, pixels], y, l2=0.01)
        return 100 * float(np.mean(model.predict(B_dev[:, pixels]) == y_dev))

    orders = {
        "top k": np.argsort(-cl.feature_information(B, y), kind="stable")[:MOST],
        "CMIM": cl.select_features(B, y, MOST),
        "random": np.random.default_rng(seed).permutation(B.shape[1])[:MOST],
    }
    return {
        rule: (order, np.array([accuracy(order[: k + 1]) for k in range(MOST)]))
        for rule, order in orders.items()
    }


def pixel_budget() -> Scene:
    """The first k pixels that each rule picks, and what a linear classifier does with them."""
    trials, counts = shoe_trials(), np.arange(1, MOST + 1)
    fig, (left, right) = plots.figure(2, width_ratios=(1, 1.35))
    average = cl.load_fashion(["sandal", "sneaker"]).images.mean(axis=0)
    plots.image(left, average, "The chosen pixels, on the average shoe")
    for rule, (_, accuracies) in trials.items():
        right.plot(counts, accuracies, label=rule)
    right.set(xlabel="number of pixels, $k$", ylabel="validation accuracy (%)")
    right.set(xlim=(0, MOST + 1), ylim=(50, 100))
    right.legend(loc="lower right")
    earlier = line(left, plots.ORANGE, ls="", marker="s", ms=6, mec=plots.BLACK, mew=0.5)
    latest = line(left, "white", ls="", marker="o", ms=13, mfc="none", mew=1.5)
    here = line(right, plots.BLACK, ls="", marker="o", ms=9, mfc="none", mew=1.5, zorder=3)

    def update(rule: str, k: int) -> str:
        order, accuracies = trials[rule]
        rows, columns = np.divmod(order[:k], 28)
        move(earlier, columns, rows)
        move(latest, columns[-1:], rows[-1:])
        move(here, [k], [accuracies[k - 1]])
        return (
            f"Pixel {k}, in the ring, is at row {rows[-1]} and column {columns[-1]}. With the "
            f"first {k}, the classifier gets {accuracies[k - 1]:.1f}% of the validation set right."
        )

    return Scene(
        fig,
        [earlier, latest, here],
        {"rule": Choice("rule", trials), "k": Slider("number of pixels k", counts, start=5)},
        update,
        alt="Pixels on the average shoe, and validation accuracy against their number. The top "
        "k crowd into the middle of the shoe and gain slowly. CMIM spreads from toe to heel, and "
        "passes 90% with about ten.",
        strip=[
            {"rule": "top k", "k": 10},
            {"rule": "CMIM", "k": 10},
            {"rule": "random", "k": 10},
            {"rule": "CMIM", "k": 30},
        ],
    )
