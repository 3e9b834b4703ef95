import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar, rosen, rosen_der
from sklearn.linear_model import LinearRegression

import course_lib as cl
from course_lib import runs

pytestmark = pytest.mark.filterwarnings("error")
rng = np.random.default_rng(0)
X = rng.normal(size=(50, 3))
y = X @ [1, -2, 0.5] + 3 + rng.normal(size=50)
squared, logistic, zeros = cl.SquaredLoss(X, y), cl.LogisticLoss(X, y > 3, l2=0.01), np.zeros(4)


@given(st.floats(0.001, 0.24), st.integers(0, 30))
def test_a_bowl_follows_the_closed_form(rate, steps):
    H, start = np.array([[5.0, 3], [3, 5]]), np.array([1.0, -2])
    run = cl.gradient_descent(cl.Quadratic(H), start, rate, steps=steps, tolerance=0)
    powers = [np.linalg.matrix_power(np.eye(2) - rate * H, k) for k in range(steps + 1)]
    assert np.allclose(run.path, powers @ start)
    assert np.allclose(run.losses, [w @ H @ w / 2 for w in run.path])
    assert start.tolist() == [1, -2]


@pytest.mark.parametrize("rate", [0.2, cl.Backtracking(), cl.ExactSearch()], ids=repr)
def test_it_finds_scikit_learns_least_squares(rate):
    run, fit = cl.gradient_descent(squared, zeros, rate, steps=500), LinearRegression().fit(X, y)
    assert run.status == "converged" and "converged" in repr(run)
    assert np.allclose(run.weights, [fit.intercept_, *fit.coef_], atol=1e-5)


def test_momentum_follows_the_stated_convention():
    run = cl.gradient_descent(cl.Quadratic([[1]]), [1], learning_rate=0.1, momentum=0.9, steps=3)
    assert run.path[:, 0] == pytest.approx([1, 0.9, 0.72, 0.486])


def test_coasting_through_the_minimum_is_not_convergence():
    run = cl.gradient_descent(cl.Quadratic([[1]]), [1], learning_rate=1, momentum=0.9, steps=3)
    assert run.path[1, 0] == 0 and run.status == "limit" and len(run.path) == 4


@pytest.mark.parametrize("rate", [2.01, 3, 1e6, 1e308])
def test_a_rate_above_the_limit_diverges_with_a_finite_history(rate):
    run = cl.gradient_descent(cl.Quadratic([[1]]), [1], rate)
    assert run.status == "diverged" and "diverged" in repr(run)
    assert np.isfinite(run.path).all() and np.isfinite(run.losses).all()


@pytest.mark.parametrize("rate", [0, 1e-12, lambda k: 1e-3 / k**2])
def test_a_tiny_rate_is_not_convergence(rate):
    assert cl.gradient_descent(squared, zeros, rate).status == "limit"


def test_schedules_start_at_step_one():
    asked = []
    cl.gradient_descent(squared, zeros, lambda k: asked.append(k) or 0.01, steps=3)
    assert asked == [1, 2, 3]
    assert [cl.inverse_decay(6)(k) for k in (1, 2, 3)] == [6, 3, 2]
    assert [cl.step_decay(8, every=2)(k) for k in range(1, 6)] == [8, 8, 4, 4, 2]
    assert [cl.cosine_decay(2, 4)(k) for k in (1, 3, 5, 9)] == pytest.approx([2, 1, 0, 0])


def test_exact_search_agrees_with_scipy():
    g = logistic.gradient(zeros)
    best = minimize_scalar(lambda rate: logistic.loss(zeros - rate * g)).x
    assert cl.ExactSearch().rate(logistic, zeros, g) == pytest.approx(best, rel=1e-5)


def test_backtracking_never_lets_the_loss_rise():
    run = cl.gradient_descent(cl.Function(rosen, rosen_der), [-1.2, 1], cl.Backtracking(100))
    assert (np.diff(run.losses) < 0).all()


def test_a_short_last_batch_is_averaged_over_its_own_size():
    batches, w = list(cl.mini_batches(5, 2, seed=3)), zeros
    assert [len(rows) for rows in batches] == [2, 2, 1]
    for rows in batches:
        design = np.column_stack([np.ones(len(rows)), X[rows]])
        w = w - 0.1 * 2 * design.T @ (design @ w - y[rows]) / len(rows)
    run = cl.sgd(cl.SquaredLoss(X[:5], y[:5]), zeros, 0.1, batch_size=2, seed=3)
    assert np.allclose(run.weights, w) and run.steps.tolist() == [0, 3]


@given(st.integers(1, 40), st.integers(1, 50), st.integers(0, 100))
def test_each_epoch_visits_each_row_once(n, size, seed):
    epochs = np.concatenate(list(cl.mini_batches(n, size, 3, seed))).reshape(3, n)
    assert (np.sort(epochs) == np.arange(n)).all()


@pytest.mark.parametrize("batch_size", [50, 1000, None])
def test_a_batch_of_everything_is_plain_descent(batch_size):
    run = cl.sgd(squared, zeros, 0.05, batch_size=batch_size, epochs=20, momentum=0.5)
    assert np.array_equal(run.path, cl.gradient_descent(squared, zeros, 0.05, 0.5, 20).path)


@pytest.mark.parametrize("objective", [squared, logistic])
@pytest.mark.parametrize("batch_size", [7, None])
@pytest.mark.parametrize("momentum", [0, 0.8])
def test_each_run_of_a_sweep_equals_sgd(objective, batch_size, momentum):
    rates = [0.001, 50, 0.3, cl.inverse_decay(0.2), 1e200]
    settings = {"batch_size": batch_size, "epochs": 40, "momentum": momentum, "seed": 4}
    for rate, swept in zip(rates, cl.sweep(objective, zeros, rates, **settings), strict=True):
        alone = cl.sgd(objective, zeros, rate, **settings)
        assert swept.status == alone.status
        if rate != 50:  # that run is chaotic, so rounding alone parts the two
            assert np.allclose(swept.path, alone.path) and np.allclose(swept.losses, alone.losses)


def test_a_learners_own_objective_works_in_a_sweep():
    class Distance:
        def __init__(self, points):
            self.points = points

        def __len__(self):
            return len(self.points)

        def take(self, rows):
            return Distance(self.points[rows])

        def loss(self, w):
            return np.mean(np.sum((self.points - w) ** 2, axis=1))

        def gradient(self, w):
            return 2 * (w - self.points.mean(axis=0))

    # With these rates, each step leaves the mean of all the batches so far.
    (run,) = cl.sweep(Distance(X), np.ones(3), [cl.inverse_decay(0.5)], batch_size=10)
    assert np.allclose(run.weights, X.mean(axis=0))


def test_a_long_history_is_thinned_but_keeps_its_ends(monkeypatch):
    whole = cl.gradient_descent(squared, zeros, 1e-4, steps=1001)
    monkeypatch.setattr(runs, "MAX_RECORDS", 40)
    thin = cl.gradient_descent(squared, zeros, 1e-4, steps=1001)
    assert 20 <= len(thin.path) <= 42 and thin.steps[[0, -1]].tolist() == [0, 1001]
    assert np.array_equal(thin.path, whole.path[thin.steps])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"learning_rate": -1}, "learning_rate must"),
        ({"learning_rate": lambda k: np.nan}, r"learning_rate\(1\)"),
        ({"momentum": 1}, "below 1"),
        ({"batch_size": 0}, "batch_size"),
        ({"epochs": 1.5}, "whole number"),
        ({"start": [0, 0, 0]}, "4 weights"),
        ({"start": [0, np.nan, 0, 0]}, r"start\[1\]"),
    ],
)
def test_bad_settings_are_named(settings, words):
    with pytest.raises(ValueError, match=words):
        cl.sgd(squared, **{"start": zeros, "learning_rate": 0.1} | settings)
