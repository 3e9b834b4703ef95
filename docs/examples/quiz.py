# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py:percent
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Quiz: the absolute error
#
# Fill in the cells that say *Your code here* or *Your answer here*, then save the notebook and hand
# it in. The tests that you see are a start: your work is also tried on other inputs.

# %% nbgrader={"grade_id": "setup", "locked": true}
import numpy as np

from course_lib.exercises import check, examples

### BEGIN HIDDEN TESTS
from course_lib.exercises import Exercise, Mistake  # isort: skip

### END HIDDEN TESTS

# %% [markdown]
# ## 1. The loss (2 points)
#
# Write `mean_error(predictions, targets)`, the mean of the absolute differences of two vectors.


# %% nbgrader={"grade_id": "mean_error_answer", "solution": true}
def mean_error(predictions, targets):
    ### BEGIN SOLUTION
    return np.abs(predictions - targets).mean()
    ### END SOLUTION


# %% nbgrader={"grade_id": "mean_error", "grade": true, "points": 2}
summed = "You add the errors up. Take their mean."
public = examples(
    "mean_error",
    dict(predictions=np.array([3.0]), targets=np.array([1.0]), gives=2.0),
    dict(predictions=np.array([2.0, 5.0]), targets=np.array([1.0, 1.0]), gives=2.5),
    mistakes={summed: [2.0, 5.0]},
)
check(public, mean_error)
### BEGIN HIDDEN TESTS
hidden = Exercise(
    "mean_error",
    reference=mean_error,
    cases=lambda: [tuple(np.random.default_rng(n).normal(size=(2, n))) for n in (3, 17)],
    mistakes=[
        Mistake(summed, lambda p, t: len(p) * mean_error(p, t)),
        Mistake("Errors of opposite sign cancel. Take their sizes.", lambda p, t: np.mean(p - t)),
    ],
)
check(hidden, mean_error)
### END HIDDEN TESTS

# %% [markdown]
# ## 2. Descent (3 points)
#
# Write `descend(slope, start, rate, steps)`. It takes `steps` steps of gradient descent from the
# number `start`, where `slope(w)` is the derivative at `w`, and returns the last point.


# %% nbgrader={"grade_id": "descend_answer", "solution": true}
def descend(slope, start, rate, steps):
    ### BEGIN SOLUTION
    position = start
    for _ in range(steps):
        position = position - rate * slope(position)
    return position
    ### END SOLUTION


# %% nbgrader={"grade_id": "descend", "grade": true, "points": 3}
assert descend(np.sign, 1.0, 0.25, 2) == 0.5, "Two steps of 0.25 down from 1 should end at 0.5."
### BEGIN HIDDEN TESTS
end = descend(lambda w: 2 * w, 81.0, 0.25, 3)
assert not np.isclose(end, -40.5), "You use the first slope at every step. Ask for it again."
assert np.isclose(end, 10.125)
### END HIDDEN TESTS

# %% [markdown]
# ## 3. Why it never settles (2 points)
#
# With a constant rate, descent on $|w|$ usually hops about the minimum for ever. Why does that not
# happen on $w^2$ with a small rate?

# %% [markdown] nbgrader={"grade_id": "hopping", "grade": true, "solution": true, "points": 2}
# The slope of $w^2$ shrinks with $w$, and so do the steps. The slope of $|w|$ always has size 1.
#
# **Marking guide.** One point for each of the two slopes, if it is tied to the length of a step.
