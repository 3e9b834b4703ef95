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
# # 08 · Training logistic regression
#
# The [perceptron](03_perceptron.ipynb) learnt to tell threes from eights, and gave every verdict in
# the same voice. Here is a logistic regression at the same task. We line up all of the images by
# the probability that it gives to "eight", and show the two at the ends and the three about which
# it is most in doubt.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.training_logistic_regression import helpers, pictures, scenes

pair = cl.load_digits([3, 8])
reader = cl.logistic_regression(pair.X, pair.y, l2=0.01)

# %% tags=["figure"] name="threes_and_eights"
chances = reader.predict_proba(pair.X)
doubtful = sorted(np.argsort(abs(chances - 0.5))[:3], key=chances.take)
fig, panels = plots.figure(6, size=(7.6, 1.8))
for ax, i in zip(panels, [chances.argmin(), *doubtful, chances.argmax()]):
    plots.image(ax, pair.images[i], f"labelled {pair.y[i]}\nP(8) = {chances[i]:.2f}")
plots.image(panels[5], reader.weights[1:].reshape(8, 8), "the weights:\nred is for 8", signed=True)
plots.show(
    fig,
    alt="A three with a probability near 0, three ill-formed digits near one half, and an "
    "eight near 1. Beside them, the weights as a picture, most positive on the left.",
)

# %% [markdown]
# **Figure 8.1.** Five handwritten digits, with the probability of "eight" that a logistic
# regression gives to each. The last panel has its 64 weights in the places of their pixels: red is
# positive and blue is negative.

# %% tags=["claim"]
square = reader.weights[1:].reshape(8, 8)
assert np.unravel_index(square.argmax(), (8, 8))[1] < 4 and square[2:6, 2:4].sum() > 2
assert (
    chances.min() < 0.03 and chances.max() > 0.97 and np.allclose(chances[doubtful], 0.5, atol=0.1)
)

# %% [markdown]
# All of that judgement is held in a bias and 64 weights. Ink on a positive weight adds to the logit
# of an eight, and ink on a negative one takes away. The strongest evidence lies on the left, where
# an eight closes the loops that a three leaves open. But where did these particular numbers come
# from?
#
# In [the last lesson](07_logistic_regression.ipynb) the library did the finding. In this one you
# will write every part of it: a loss that cannot overflow, its gradient, and the loop. We then ask
# whether the loop must succeed, learn what the `l2=0.01` above was protecting us from, and finish
# by reading all ten digits. You also need [the learning rate](05_learning_rate.ipynb), and its
# Hessians.
#
# **Sitting 1 of 3: about 40 minutes.** The cross-entropy in a stable form, and its gradient.

# %% [markdown]
# ## A numerically stable loss
#
# A sample has a label $y$ of 0 or 1, a score $p = w^\top \tilde x$, and a prediction
# $\hat y = \sigma(p)$. Its cross-entropy is $\ell = -y \log \hat y - (1 - y)\log(1 - \hat y)$. We
# can remove $\hat y$ from this altogether. Since $\hat y = 1/(1 + e^{-p})$ and
# $1 - \hat y = 1/(1 + e^{p})$, and the logarithm of $1/a$ is $-\log a$,
#
# $$-\log \hat y = \log(1 + e^{-p}), \qquad -\log(1 - \hat y) = \log(1 + e^{p}).$$
#
# Putting these in gives
#
# $$\ell = y \log(1 + e^{-p}) + (1 - y)\log(1 + e^{p}). \tag{8.1}$$
#
# Watch both forms on a sample of class 0, as the model grows surer that it is a 1.

# %%
scores = np.array([10.0, 30.0, 40.0, 1000.0])
with np.errstate(all="ignore"):
    print("score                ", scores)
    print("from the probability ", np.round(-np.log(1 - cl.sigmoid(scores)), 3))
    print("from the score       ", np.round(np.log(1 + np.exp(scores)), 3))

# %% [markdown]
# A floating-point number holds about 16 digits, so $\sigma(40)$ is rounded to exactly 1, and a loss
# that should be 40 comes out as infinity. Equation (8.1) gets that right, but it overflows at 1000.
# One more step cures it. The function $\log(1 + e^z)$ is called the **softplus**. For a positive
# $z$, take out the large factor: $1 + e^z = e^z (e^{-z} + 1)$, whose logarithm is
# $z + \log(1 + e^{-z})$. For a negative $z$ there was no danger. The two cases fit in one formula,
# whose exponent is never positive:
#
# $$\log(1 + e^z) = \max(z, 0) + \log(1 + e^{-|z|}). \tag{8.2}$$
#
# With labels of 0 and 1, a sample's margin is $(2y - 1)\,p$, and in our loss $z$ is minus the
# margin. So the first term of equation (8.2) is the
# [perceptron criterion](06_perceptron_criterion.ipynb), and the second smooths its corner.
#
# ### Exercise: a loss that cannot overflow
#
# Write `loss_from_scores(p, y)`. The scores `p` and the 0/1 labels `y` have shape $(n,)$. Return
# the $n$ losses, and not their mean. They must be right for any finite score, tiny losses included:
# a score of 40 with $y = 1$ costs about $4 \times 10^{-18}$. You will want `np.log1p(t)`, which
# finds $\log(1 + t)$ accurately even when $t$ is too small to change the sum $1 + t$.


# %%
def loss_from_scores(p, y):
    ### BEGIN SOLUTION
    z = np.where(y == 1, -p, p)
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))
    ### END SOLUTION


check("loss_from_scores", loss_from_scores)

# %% tags=["claim"]
assert cl.sigmoid(40) == 1
extremes = loss_from_scores(np.array([40.0, 40, 1000]), np.array([0, 1, 0]))
assert np.allclose(extremes, [40, 4.248354255291589e-18, 1000], atol=0)

# %% [markdown]
# ## The derivative with respect to the score
#
# We differentiate in two stages, from the loss to the score and then from the score to the weights.
# The derivative of $\log u$ is $u'/u$, so the two logarithms in equation (8.1) have the slopes
#
# $$\frac{d}{dp}\log(1 + e^{p}) = \frac{e^p}{1 + e^p} = \sigma(p),$$
#
# $$\frac{d}{dp}\log(1 + e^{-p}) = \frac{-e^{-p}}{1 + e^{-p}} = \frac{1}{1 + e^{-p}} - 1
#   = \sigma(p) - 1.$$
#
# Multiply the first by $1 - y$ and the second by $y$, and add. The terms in $y\,\sigma(p)$ cancel:
#
# $$\frac{\partial \ell}{\partial p} = (1 - y)\,\sigma(p) + y\,(\sigma(p) - 1) = \sigma(p) - y.$$

# %% [markdown]
# After all those exponentials, the slope is the prediction minus the label, $\hat y - y$. We shall
# call it the sample's *error*. Descent moves against it, so read it case by case.
#
# | Label | Prediction | Error $\hat y - y$ | What descent does to the score |
# |---|---|---|---|
# | 1 | near 1 | just below 0 | raises it very slightly |
# | 1 | near 0 | near $-1$ | raises it strongly |
# | 0 | near 0 | just above 0 | lowers it very slightly |
# | 0 | near 1 | near $+1$ | lowers it strongly |
# | either | 0.5 | $\pm 0.5$ | moves it towards the label, half as strongly |
#
# The error's size is never more than 1, however wrong the model is. And it is never quite 0,
# however right. Both facts will matter.

# %% tags=["figure"] name="slopes"
fig, panels = plots.figure(3, size=(7.6, 2.7))
p = np.linspace(-6, 6, 200)
for label in (1, 0):
    panels[0].plot(p, -np.log(cl.sigmoid(p if label else -p)), label=f"y = {label}")
    panels[1].plot(p, cl.sigmoid(p) - label)
panels[2].plot(p, cl.sigmoid(p) * cl.sigmoid(-p), color=plots.BLACK)
for ax, title in zip(panels, ("loss ℓ (nats)", "slope, σ(p) − y", "curvature, σ′(p)")):
    ax.set(xlabel="score $p$", ylabel=title)
panels[0].legend(loc="upper center", handlelength=1.4)
plots.show(
    fig,
    alt="Three graphs against the score. Each label's loss is level on its right side and rises "
    "in a straight line on its wrong side. Its slope is a sigmoid between minus 1 and 0, or 0 and "
    "1. The curvature is a bump of height one quarter at a score of 0.",
)

# %% [markdown]
# **Figure 8.2.** One sample's cross-entropy against its score, for each label, with its first and
# second derivatives. The slope is the error $\hat y - y$. The curvature is the same for both
# labels, and is always positive.

# %% [markdown]
# The loss's curvature, in the third panel, is the slope of the sigmoid. By the chain rule on
# $(1 + e^{-p})^{-1}$,
#
# $$\sigma'(p) = \frac{e^{-p}}{(1 + e^{-p})^2}
#   = \frac{1}{1 + e^{-p}} \cdot \frac{e^{-p}}{1 + e^{-p}} = \hat y\,(1 - \hat y).$$
#
# A product of two numbers that add up to 1 is largest when they are equal. So the sigmoid is
# steepest at $p = 0$, with a slope of $\tfrac14$. A small change to the score changes the
# prediction most for a sample on the boundary. Do not confuse that with the slope of the *loss*,
# which is greatest far out on the wrong side, just where the sigmoid is flat.

# %% [markdown]
# ## The gradient with respect to the weights
#
# The weight $w_j$ affects a sample's loss only through its score,
# $p = w_0 + w_1 x_1 + \dots + w_d x_d$. The slope of that score with respect to $w_j$ is the
# feature $x_j$, or 1 for the bias, and in either case it is entry $j$ of $\tilde x$. By the chain
# rule,
#
# $$\frac{\partial \ell}{\partial w_j}
#   = \frac{\partial \ell}{\partial p}\,\frac{\partial p}{\partial w_j}
#   = (\hat y - y)\,\tilde x_j.$$
#
# The loss $C$ is the mean of the samples' losses, so its gradient is the mean of theirs:
#
# $$\nabla C(w) = \frac1n \sum_{i=1}^n (\hat y_i - y_i)\,\tilde x_i
#   = \frac1n\,\tilde X^\top (\hat y - y). \tag{8.3}$$
#
# In the last form $\hat y$ and $y$ are vectors of all $n$ predictions and labels, and $\tilde X$
# has the $\tilde x_i$ as its rows.

# %% [markdown]
# The gradient of the squared loss is also a mean of error times sample, with the score itself as
# the prediction. There we could set it to zero and solve. Here the sigmoid makes those equations
# nonlinear, and they have no closed-form solution. The perceptron's batch rule has the same shape
# too, with a step function for the sigmoid, so it uses only the mistakes. In equation (8.3) every
# sample counts, in proportion to its error.
#
# ### Exercise: the gradient
#
# Write `logistic_gradient(w, X, y)`, which returns $\nabla C(w)$ with the shape of `w`. `X` has
# shape $(n, d)$, `w` holds the bias and $d$ weights, and `y` holds 0s and 1s. You may use
# `cl.with_ones` and `cl.sigmoid`, but not `cl.LogisticLoss` or finite differences.


# %%
def logistic_gradient(w, X, y):
    ### BEGIN SOLUTION
    design = cl.with_ones(X)
    errors = cl.sigmoid(design @ w) - y
    return design.T @ errors / len(y)
    ### END SOLUTION


check("logistic_gradient", logistic_gradient)

# %% [markdown]
# Outside this course nobody will supply a `check`, and a wrong gradient is hard to notice: it often
# points roughly downhill, so the loss falls and all seems well. The remedy is a **gradient check**.
# Compare your formula with the [finite differences](04_gradient_descent.ipynb) of your loss, and
# divide the size of the gap by the size of the gradient.
#
# `cl.LogisticLoss` holds the library's loss and gradient. We test it on the penguins, beside a
# gradient with a deliberate bug, which forgets to add the bias to the scores.

# %%
birds = cl.load_penguins(["bill_length_mm", "bill_depth_mm"], ["Adelie", "Chinstrap"])
X, y = cl.standardise(birds.X), (birds.y == "Chinstrap").astype(float)
problem = cl.LogisticLoss(X, y)


def forgetful(w):
    return problem.gradient(w * [0, 1, 1])


for place, w in {"zero": np.zeros(3), "random": np.random.default_rng(0).normal(size=3)}.items():
    measured = cl.numerical_gradient(problem.loss, w)
    for name, gradient in {"right": problem.gradient, "buggy": forgetful}.items():
        gap = np.linalg.norm(gradient(w) - measured) / np.linalg.norm(measured)
        print(f"at {place:<7} {name} gradient: relative gap {gap:.0e}")

# %% [markdown]
# A right gradient agrees to eight digits or more, and a gap above about $10^{-5}$ calls for an
# explanation. Notice that the bug passes at $w = 0$, where there is no bias to forget. Always check
# at a random point.

# %% tags=["claim"]
for w in (np.zeros(3), *np.random.default_rng(0).normal(size=(5, 3))):
    measured = cl.numerical_gradient(problem.loss, w)
    gaps = [np.linalg.norm(g - measured) for g in (logistic_gradient(w, X, y), forgetful(w))]
    assert gaps[0] < 1e-8 * np.linalg.norm(measured)
    assert (gaps[1] > 1e-5 * np.linalg.norm(measured)) == w.any()

# %% [markdown]
# **Sitting 2 of 3: about 50 minutes.** Training: whether there is a minimum to find, and how
# regularisation makes sure of one.

# %% [markdown]
# ## The training loop
#
# Start from $w = 0$, and repeat:
#
# 1. Score every sample: $p = \tilde X w$.
# 2. Turn the scores into probabilities: $\hat y = \sigma(p)$.
# 3. Average error times sample: $g = \tilde X^\top (\hat y - y)/n$.
# 4. Step downhill: $w \leftarrow w - \eta\,g$.
#
# The loss itself appears nowhere. We compute it only to see how things are going.

# %% [markdown]
# ### Exercise: train it
#
# Write `train_logistic(X, y, rate, steps)`. Start from zero weights, and take exactly `steps` steps
# at the constant `rate`. Return an array of shape `(steps + 1, d + 1)`: the zeros, and then the
# weights after each step. You may call your own `logistic_gradient`, but not the library's descent,
# gradient or fitter.


# %%
def train_logistic(X, y, rate, steps):
    ### BEGIN SOLUTION
    design = cl.with_ones(X)
    path = [np.zeros(design.shape[1])]
    for _ in range(steps):
        errors = cl.sigmoid(design @ path[-1]) - y
        path.append(path[-1] - rate * design.T @ errors / len(y))
    return np.array(path)
    ### END SOLUTION


check("train_logistic", train_logistic)

# %% [markdown]
# The explorer runs that loop (in the notebook, your own) for 100 steps on the penguins. The dashed
# lines enclose the birds that the model is unsure of.
#
# > **Predict.** On a squared loss, too large a rate sent the loss off towards infinity. What will
# > $\eta = 1000$ do here, to the loss and to the number of mistakes?
#
# <details><summary>Answer</summary>
#
# The loss leaps on the first step, and then creeps downwards without exploding. No error is larger
# than 1, so overshooting cannot make the steps grow without limit, as it does on a quadratic. The
# boundary is as good as ever, but the probabilities are ruined.
#
# </details>
#
# Find the rate that gives the lowest loss. On either side of it, compare the length of $w$ with its
# length at the minimum.

# %% name="training_rate"
explore(scenes.training_rate(train_logistic))

# %% [markdown]
# **Figure 8.3.** A hundred steps of gradient descent on the cross-entropy, at the chosen learning
# rate. Left: the final decision boundary, between the lines where the probability of Chinstrap is
# 0.1 and 0.9 (dashed). Right: the loss at each step.

# %% [markdown]
# The best rate is about 30, with a loss of 0.043. Yet every rate on the slider ends with fewer than
# ten mistakes. A good direction for $w$ is found almost at once, and the rest of the training goes
# into its length, which is the model's confidence. A small rate leaves the weights too short, and
# the model unsure. A huge rate makes them too long, so that nearly every prediction is 0 or 1. So a
# badly chosen rate need not show itself, either by diverging or in the error rate. You have to look
# at the loss.

# %% tags=["claim"]
best = cl.logistic_regression(X, y).weights
ends = {rate: train_logistic(X, y, rate, 100)[-1] for rate in scenes.RATES}
assert min(ends, key=lambda rate: problem.loss(ends[rate])) == 30
assert round(problem.loss(ends[30]), 3) == 0.043 and max(ends) / min(ends) == 1e6
assert all(np.sum((problem.design @ w > 0) != y) < 10 for w in ends.values())
assert np.linalg.norm(ends[0.1]) < np.linalg.norm(best) / 4 < np.linalg.norm(ends[1000]) / 20
assert np.mean(np.abs(problem.design @ ends[1000]) > np.log(99)) > 0.9
jagged = problem.loss(train_logistic(X, y, 1000, 100))
assert jagged.argmax() == 1 and (np.diff(jagged) > 0).sum() > 10 and jagged[-1] > 5 * 0.043
assert np.allclose(ends[1], cl.gradient_descent(problem, np.zeros(3), 1).weights)

# %% [markdown]
# ## Convexity
#
# In [lesson 04](04_gradient_descent.ipynb), descent could end in a local minimum or on a saddle
# point. One property of a loss rules out both. A *chord* is the straight segment between two points
# of a graph. A function is **convex** if its graph is never above a chord: for all $u$ and $w$, and
# every $t$ between 0 and 1,
#
# $$C\big((1 - t)\,u + t\,w\big) \le (1 - t)\,C(u) + t\,C(w). \tag{8.4}$$
#
# It is **strictly convex** if the inequality is strict whenever $u \ne w$ and $0 < t < 1$. For a
# function with second derivatives, there is an equivalent test of convexity:
#
# > A function is convex exactly when its Hessian is positive semi-definite at every point: no
# > eigenvalue is negative.
#
# If all of the eigenvalues are positive everywhere, it is strictly convex.

# %% tags=["figure"] name="chords"
plots.show(
    pictures.chords(),
    alt="Four graphs, each with a chord. A parabola, a curve that falls for ever towards a level, "
    "and a valley with a flat floor all lie below their chords. A curve with two valleys rises "
    "above its chord, between its local minimum and its global one.",
)

# %% [markdown]
# **Figure 8.4.** A convex function is never above a chord (dashed). It may have one minimum, none,
# or many that are equally low. The thick marks are minima. The last function is above its chord in
# the shaded part, and has a local minimum that is not global.

# %% [markdown]
# To see why the two tests agree, walk along any straight line. A curvature that is never negative
# means a slope that never decreases, so the graph bends upwards, below its chords. And if you start
# where the gradient is zero, your slope can never become negative, so you cannot arrive anywhere
# lower.
#
# > For a convex loss, every point where the gradient is zero is a global minimum.
#
# Now apply the Hessian test to our loss. In equation (8.3), only $\hat y_i$ depends on $w$. Its
# slope with respect to $w_j$ is $\sigma'(p_i)$ times entry $j$ of $\tilde x_i$. Differentiating
# each entry of the gradient by each weight therefore gives
#
# $$H = \frac1n \sum_i \hat y_i (1 - \hat y_i)\,\tilde x_i \tilde x_i^\top. \tag{8.5}$$
#
# The curvature along a unit vector $v$ is $v^\top H v$. Since $v^\top \tilde x_i \tilde x_i^\top v$
# is the square of the number $v^\top \tilde x_i$,
#
# $$v^\top H v = \frac1n \sum_i \hat y_i (1 - \hat y_i)\,(v^\top \tilde x_i)^2 \ge 0. \tag{8.6}$$
#
# An eigenvalue is the curvature along its eigenvector, so none is negative, and the loss is convex.

# %% [markdown]
# ## The stability limit of logistic regression (optional)
#
# The Hessian also explains Figure 8.3. Each $\hat y_i(1 - \hat y_i)$ in equation (8.6) is at most
# $\tfrac14$, and at $w = 0$ all of them are exactly that. So the loss is nowhere more sharply
# curved than at the start, and the stability limit $2/\lambda_{\max}$ that we find there is safe
# for the whole run.

# %%
best = cl.logistic_regression(X, y).weights
for place, w in {"zero": np.zeros(3), "the minimum": best}.items():
    curvatures = np.linalg.eigvalsh(problem.hessian(w))
    print(f"at {place:<12} curvatures {curvatures.round(4)}, limit {2 / curvatures[-1]:.1f}")

# %% [markdown]
# Below the first limit the loss must fall at every step. But as the model grows sure of most birds,
# their terms in $H$ shrink and the loss flattens. That is why small rates make such slow progress
# late in the run, and why 30 could do better than any rate that was guaranteed. Only above the
# second limit is the minimum itself unstable.

# %% tags=["claim"]
limits = [2 / np.linalg.eigvalsh(problem.hessian(w))[-1] for w in (np.zeros(3), best)]
assert 6.2 < limits[0] < 30 < 110 < limits[1] < 115
assert (np.diff(problem.loss(train_logistic(X, y, 6.2, 300))) < 0).all()
for rate in (110, 115):
    nearby = cl.gradient_descent(problem, best + 1e-3, rate, steps=300, tolerance=0)
    assert (np.linalg.norm(problem.gradient(nearby.weights)) < 1e-5) == (rate < 112)
rows = [cl.numerical_gradient(lambda w, j=j: problem.gradient(w)[j], best) for j in range(3)]
assert np.allclose(rows, problem.hessian(best))

# %% [markdown]
# ## Separable data and collinear features
#
# It is often said that a convex loss has exactly one minimum. Figure 8.4 shows two exceptions, and
# logistic regression meets both. Here is a run on Adelie against Gentoo, which are linearly
# separable.

# %%
apart = cl.load_penguins(["bill_depth_mm", "flipper_length_mm"], ["Adelie", "Gentoo"])
X_apart, y_apart = cl.standardise(apart.X), apart.y == "Gentoo"
endless = cl.gradient_descent(cl.LogisticLoss(X_apart, y_apart), np.zeros(3), 5, steps=10_000)

print("  step      loss   length of w")
for k in (10, 100, 1000, 10_000):
    print(f"{k:6}   {endless.losses[k]:.5f}   {np.linalg.norm(endless.path[k]):11.1f}")
print("cl.logistic_regression says:", cl.logistic_regression(X_apart, y_apart).status)

# %% [markdown]
# This run will never converge. Once every sample is on its right side, doubling $w$ doubles every
# margin and lowers every sample's loss, and so does doubling it again. The loss approaches 0 and
# never gets there. *On separable data there is no minimum*, and so no maximum likelihood estimate.
# The model's confidence says only how long you let it run. Statisticians call this
# **complete separation**. It is what happened to the high degrees in the last lesson. It is also
# usual with images, such as our threes and eights, because many features make it easy to separate
# few samples.
#
# The opposite can happen too. Give the model the bill length twice, as you might by keeping one
# column in millimetres and one in inches, which are the same once standardised. Then train from two
# different starts.

# %%
twice = np.column_stack([X[:, 0], X[:, 0]])
for start in ([0, 0, 0], [0, 10, -10]):
    run = cl.gradient_descent(cl.LogisticLoss(twice, y), start, 3, steps=5000)
    print(f"{run.status} to {run.weights.round(2)}, with loss {run.losses[-1]:.6f}")

# %% [markdown]
# Both converge, to the same loss and to quite different weights. The scores depend only on
# $w_1 + w_2$, so the direction $v = (0, 1, -1)$ has $v^\top \tilde x_i = 0$ for every sample. By
# equation (8.6) it has no curvature: the Hessian has an eigenvalue of zero. *Collinear features
# turn one minimum into many.* They all make the same predictions, but anyone who reads the second
# run's weights will conclude that a long bill in inches is evidence *against* a Chinstrap.

# %% tags=["claim"]
assert endless.status == "limit" and (np.diff(np.linalg.norm(endless.path[10:], axis=1)) > 0).all()
assert cl.logistic_regression(X_apart, y_apart).status == "separable"
assert cl.logistic_regression(pair.X, pair.y).status == "separable"
both = [
    cl.gradient_descent(cl.LogisticLoss(twice, y), start, 3, steps=5000)
    for start in ([0, 0, 0], [0, 10, -10])
]
assert [each.status for each in both] == ["converged"] * 2
assert np.isclose(both[0].losses[-1], both[1].losses[-1])
assert both[1].weights[2] < 0 < both[0].weights[2]

# %% [markdown]
# ## L2 regularisation
#
# In both cases the data leaves something undecided, so we state a preference for small weights.
# Adding a preference for simpler models to the training is called **regularisation**. The commonest
# kind is the **L2 penalty**, or ridge penalty. It adds the weights' squared length to the loss,
# with a strength $\alpha > 0$ that is called `l2` in the code, and $\lambda$ in many books:
#
# $$C_\alpha(w) = C(w) + \frac\alpha2 \sum_{j=1}^d w_j^2. \tag{8.7}$$
#
# The slope of the new term with respect to $w_j$ is $\alpha w_j$, so a step becomes
#
# $$w_j \leftarrow (1 - \eta\alpha)\,w_j - \eta\,\frac{\partial C}{\partial w_j}
#   \qquad (j \ge 1).$$
#
# Each weight shrinks by a fixed share at every step, unless the data keeps pushing it back up.
# Hence the penalty's other name, *weight decay*.

# %% [markdown]
# The sum leaves out the bias, since we have no reason to prefer a boundary that passes near the
# origin. It treats all of the other weights alike, which is fair only if their features have
# similar scales.
#
# Provided that both classes occur, there is now exactly one minimum. There is at least one, because
# growing weights can lower the cross-entropy only as far as 0, while their penalty grows without
# limit, and a huge bias alone gets one class badly wrong. There is only one, because the loss is
# strictly convex: the penalty adds curvature to every direction that changes $w_1, \dots, w_d$, and
# the direction of the bias always had some.

# %%
for start in ([0, 0, 0], [0, 10, -10]):
    for name, data in {"separable": (X_apart, y_apart), "collinear": (twice, y)}.items():
        run = cl.gradient_descent(cl.LogisticLoss(*data, l2=0.01), start, 3, steps=5000)
        print(f"{name}, from {start!s:<13} {run.status} to {run.weights.round(2)}")

# %% [markdown]
# ### Exercise: the penalised gradient
#
# Write `penalised_gradient(w, X, y, l2)`, which returns the gradient of $C_\alpha$ with $\alpha$
# equal to `l2`. The other arguments are as for `logistic_gradient`, which you may call.


# %%
def penalised_gradient(w, X, y, l2):
    ### BEGIN SOLUTION
    design = cl.with_ones(X)
    gradient = design.T @ (cl.sigmoid(design @ w) - y) / len(y)
    gradient[1:] += l2 * w[1:]
    return gradient
    ### END SOLUTION


check("penalised_gradient", penalised_gradient)

# %% tags=["claim"]
for data in ((X_apart, y_apart), (twice, y)):
    only = cl.logistic_regression(*data, l2=0.01).weights
    assert np.allclose(penalised_gradient(only, *data, 0.01), 0, atol=1e-6)
    for start in ([0, 0, 0], [0, 10, -10]):
        cured = cl.gradient_descent(cl.LogisticLoss(*data, l2=0.01), start, 3, steps=5000)
        assert cured.status == "converged" and np.allclose(cured.weights, only, atol=1e-3)

# %% [markdown]
# ## The penalty as a prior
#
# The penalty also has a meaning in probability. Suppose that, before seeing any data, we believe
# each weight but the bias to be an independent draw from a Gaussian, with mean 0 and standard
# deviation $s$. Such a belief is called a **prior**. By Bayes' rule, our belief after seeing the
# data, the **posterior**, is proportional to the likelihood $L(w)$ times the prior:
#
# $$P(w \mid \text{data}) \propto L(w) \prod_{j=1}^d \exp\Big(-\frac{w_j^2}{2s^2}\Big).$$
#
# The weights that make this largest are the **maximum a posteriori** estimate, or MAP estimate.
# Take minus the logarithm and divide by $n$, as we did for the likelihood, which thereby became
# $C(w)$. Apart from a constant, the result is
#
# $$C(w) + \frac{1}{2ns^2} \sum_{j=1}^d w_j^2,
#   \qquad \text{which is } C_\alpha(w) \text{ with } \alpha = \frac{1}{ns^2}. \tag{8.8}$$
#
# So minimising equation (8.7) is MAP estimation with a Gaussian prior. A narrow prior is a strong
# penalty, and the same prior counts for less as the data grows.

# %% [markdown]
# ## Choosing the strength of the penalty
#
# The training loss cannot choose $\alpha$, since it is always lowest with no penalty. We choose on
# a validation set. The next model tells sneakers from sandals in photographs of 28 × 28 pixels. It
# has 785 weights, and only 300 pictures to learn them from.

# %% tags=["figure"]
shoes, is_sneaker = scenes.shoes()[0]
chosen = np.vstack([shoes[is_sneaker == label][:4] for label in (0, 1)])
fig = plots.gallery(chosen.reshape(-1, 28, 28), ["sandal"] * 4 + ["sneaker"] * 4)
plots.show(fig, alt="Four sandals and four sneakers, in small grey photographs from the side.")

# %% [markdown]
# **Figure 8.5.** Eight of the 300 training pictures of sandals and sneakers, from the Fashion-MNIST
# collection.

# %% [markdown]
# > **Predict.** As $\alpha$ becomes huge, what value will both losses approach? And will the
# > picture of the weights, scaled up so that we can see it, become rougher or smoother?
#
# <details><summary>Answer</summary>
#
# The weights go to zero, and the two classes are about equally common, so every prediction goes to
# about one half and the loss to $\log 2 \approx 0.69$. The picture becomes smoother, for a reason
# that we shall work out afterwards.
#
# </details>
#
# Find the penalty with the lowest validation loss.

# %% name="penalty"
explore(scenes.penalty())

# %% [markdown]
# **Figure 8.6.** Sneaker against sandal, under an L2 penalty of the chosen strength. Left: the
# weights as a picture. Right: the cross-entropy on the training and validation sets, without the
# penalty's own term. A weak penalty overfits, and a strong one underfits.

# %% [markdown]
# With almost no penalty the model gets every training picture right, with noisy weights that fit
# the accidents of those 300. The validation loss is lowest near $\alpha = 0.005$, where it is less
# than half as large. The error rate improves much less, so most of what the penalty has removed is
# overconfidence.
#
# To understand the smooth picture, note that at the minimum
# $\partial C/\partial w_j + \alpha w_j = 0$. By equation (8.3),
# $w_j = \frac{1}{\alpha n}\sum_i (y_i - \hat y_i)\,x_{ij}$. So the weights are a sum of the
# training images, with the sneakers added and the sandals subtracted, each according to its error.
# Under a strong penalty every error is about one half, so you see the average sneaker minus the
# average sandal.

# %% tags=["claim"]
assert shoes.shape == (300, 784)
weights, losses, errors = scenes.penalised_fits(scenes.PENALTIES)
lowest = losses[1].argmin()
assert 0.002 < scenes.PENALTIES[lowest] < 0.011 and losses[1, lowest] < losses[1, 0] / 2
assert (
    errors[0, 0] == 0 and 0.7 < errors[1, lowest] / errors[1, 0] < 1 < errors[1, 18] / errors[1, 0]
)
assert np.allclose(losses[:, -1], np.log(2), atol=0.02) and (np.diff(losses[0]) > 0).all()
difference = shoes[is_sneaker == 1].mean(axis=0) - shoes[is_sneaker == 0].mean(axis=0)
assert np.corrcoef(weights[-1, 1:], difference)[0, 1] > 0.999
for seed in (1, 2):
    assert scenes.penalised_fits(np.array([1e-6, 0.005, 1]), seed)[1][1].argmin() == 1

# %% [markdown]
# **Sitting 3 of 3: about 40 minutes.** More than two classes, and how to evaluate a classifier.

# %% [markdown]
# ## Multiclass classification
#
# Our classifier answers a yes-or-no question, and there are ten digits. The simplest way to handle
# more than two classes is **one-versus-rest**, also called one-versus-all or one against the rest:
#
# 1. For each class, label its samples 1 and all of the others 0, and train a classifier.
# 2. Give a new sample to all of the classifiers.
# 3. Answer with the class whose classifier gives the highest score.
#
# That is also the highest probability. The classifiers were trained apart, though, so their ten
# probabilities need not add up to 1. Softmax regression, or multinomial logistic regression, trains
# them together, and you can build it in Assignment 3.

# %% [markdown]
# ### Exercise: one-versus-rest
#
# Write `one_against_rest(fit, X, y, X_new)`. The labels `y` are whole numbers, though not
# necessarily $0, 1, 2, \dots$. The function `fit(X, labels)` trains one classifier on 0/1 labels,
# and returns its weights, bias first. Train a classifier for each class that occurs in `y`, and
# return an array with the predicted label for each row of `X_new`. You need not worry about ties.


# %%
def one_against_rest(fit, X, y, X_new):
    ### BEGIN SOLUTION
    classes = np.unique(y)
    scores = [cl.with_ones(X_new) @ fit(X, (y == c).astype(float)) for c in classes]
    return classes[np.argmax(scores, axis=0)]
    ### END SOLUTION


check("one_against_rest", one_against_rest)

# %% [markdown]
# We keep 30% of the digits as a test set. A good penalty depends on the problem, so we tune it
# afresh, on a validation set taken from the other 70%. `scenes.read_digits` does what you have just
# written, and returns the weights as well as the answers.

# %%
digits = cl.load_digits()
(X_train, y_train), (X_test, y_test) = cl.split(digits.X, digits.y, (0.7, 0.3), seed=0)
fitting, (X_dev, y_dev) = cl.split(X_train, y_train, (0.75, 0.25), seed=0)

tried = {}
for l2 in (1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6):
    W, answers = scenes.read_digits(*fitting, X_dev, l2)
    tried[l2] = np.mean([cl.LogisticLoss(X_dev, y_dev == c).loss(W[c]) for c in range(10)])
    print(f"α = {l2:.0e}: validation loss {tried[l2]:.3f}, {np.sum(answers != y_dev)} mistakes")

alpha = min(tried, key=tried.get)
W, answers = scenes.read_digits(X_train, y_train, X_test, alpha)
print(f"with α = {alpha:.0e}, the test accuracy is {np.mean(answers == y_test):.1%}")

# %% tags=["figure"] name="ten_classifiers"
fig, panels = plots.figure(5, 2, size=(7.0, 3.2))
for digit, ax in enumerate(panels.flat):
    plots.image(ax, W[digit, 1:].reshape(8, 8), f"{digit} versus rest", signed=True)
plots.show(
    fig,
    alt="Ten squares of weights, one for each digit. The classifier for 0 has its most negative "
    "weights in the middle, where a zero has its hole.",
)

# %% [markdown]
# **Figure 8.7.** The weights of ten one-versus-rest classifiers. Ink on red counts for the digit,
# and ink on blue against it. Each shows what sets its digit apart: the clearest sign of a zero is
# the absence of ink in the middle.

# %% [markdown]
# ## Baselines and the confusion matrix
#
# From $\alpha = 0.001$ downwards the counts of mistakes are too close to choose between, so we
# chose by the loss. The resulting **accuracy**, the share of right answers, is 97%. Is that good?
# It means little without a comparison. The least that we should ask is that it beat the
# **majority baseline**, which always answers with the commonest training label. A harder rival is
# the [nearest neighbour](00_start_here.ipynb) classifier, which has nothing to tune.

# %%
rivals = {
    "majority baseline": np.bincount(y_train).argmax(),
    "logistic regression": answers,
    "nearest neighbour": helpers.nearest_labels(X_train, y_train, X_test),
}
for name, said in rivals.items():
    print(f"{name:<20} {np.mean(said == y_test):5.1%}, {np.sum(said != y_test):3} mistakes")

# %% [markdown]
# Nearest neighbour wins, with 7 mistakes against our 16, and it wins on other random splits too.
# Its boundaries can bend round each style of handwriting, while ours are flat. What logistic
# regression offers is a probability, and a small model: 650 weights, against 1,258 stored images.
#
# An accuracy does not say *which* mistakes were made. The **confusion matrix** does. It has a row
# for each true class and a column for each answer, and counts the samples in each cell.

# %% tags=["figure"] name="confusions"
fig, ax = plots.figure(size=(4.8, 4.4))
scenes.draw_confusions(ax, y_test, answers, classes=10)
plots.show(
    fig,
    alt="A ten by ten table of counts, nearly all on the diagonal. The column for 8 has the most "
    "mistakes, six, and the row for 9 has five. Empty cells are zeros.",
)

# %% [markdown]
# **Figure 8.8.** The confusion matrix of the one-versus-rest classifier on 539 test digits. Right
# answers lie on the diagonal, mistakes are shaded, and empty cells are zeros.

# %% [markdown]
# A row shows what became of one class: only one of the 46 eights was misread. A column shows how
# far one answer can be trusted: six other images were also called eights.
#
# ### Exercise: the confusion matrix
#
# Write `confusion_counts(truth, predicted, classes)`. The first two arguments are integer arrays of
# labels from 0 to `classes - 1`, and some labels may not occur. Return an array of shape
# `(classes, classes)`, whose entry $(i, j)$ counts the samples of true class $i$ that were
# predicted to be $j$.


# %%
def confusion_counts(truth, predicted, classes):
    ### BEGIN SOLUTION
    counts = np.zeros((classes, classes), dtype=int)
    for row, column in zip(truth, predicted):
        counts[row, column] += 1
    return counts
    ### END SOLUTION


check("confusion_counts", confusion_counts)


# %% tags=["claim"]
def fit_one(X, labels):
    return cl.logistic_regression(X, labels, l2=alpha).weights


assert alpha == 1e-4 and (W.size, len(y_train), len(y_test)) == (650, 1258, 539)
assert np.array_equal(one_against_rest(fit_one, X_train, y_train, X_test), answers)
assert [np.sum(said != y_test) for said in rivals.values()][1:] == [16, 7]
assert round(np.mean(answers == y_test), 2) == 0.97
close = [np.sum(scenes.read_digits(*fitting, X_dev, l2)[1] != y_dev) for l2 in list(tried)[2:]]
assert np.ptp(close) <= 2
assert all(2 < at < 5 for at in np.unravel_index(W[0, 1:].argmin(), (8, 8)))
assert np.abs(W[0, 1:]).argmax() == W[0, 1:].argmin()
off = confusion_counts(y_test, answers, 10) * (1 - np.eye(10))
assert (off[8].sum(), np.sum(y_test == 8), off[9].sum()) == (1, 46, 5)
assert off[:, 8].sum() == off.sum(axis=0).max() == 6
for seed in range(1, 5):
    seen, (X_new, y_new) = cl.split(digits.X, digits.y, (0.7, 0.3), seed)
    ours = np.sum(scenes.read_digits(*seen, X_new, alpha)[1] != y_new)
    assert np.sum(helpers.nearest_labels(*seen, X_new) != y_new) < ours

# %% [markdown]
# ## Precision and recall
#
# Now take one of the ten classifiers alone, as a detector of eights. Its probability must now pass
# a threshold, where before it had only to beat the other nine. Only 46 of the 539 test images are
# eights, so answering "no" every time is already 91% accurate. Under such **class imbalance**,
# accuracy hides what matters. Call the class that we seek *positive*. The confusion matrix then has
# four cells:
#
# | | Answer: negative | Answer: positive |
# |---|---|---|
# | Truly negative | true negatives, TN | **false positives**, FP (false alarms) |
# | Truly positive | **false negatives**, FN (misses) | true positives, TP |
#
# $$\text{precision} = \frac{\text{TP}}{\text{TP} + \text{FP}}, \quad
#   \text{recall} = \frac{\text{TP}}{\text{TP} + \text{FN}}, \quad
#   \text{FPR} = \frac{\text{FP}}{\text{FP} + \text{TN}}. \tag{8.9}$$
#
# **Precision** is the share of our positive answers that are right. **Recall**, also called
# sensitivity or the true positive rate, is the share of the positives that we find. The
# **false positive rate**, FPR, is the share of the negatives that we wrongly accept, and 1 minus it
# is the **specificity**. The **F1 score** combines precision $P$ and recall $R$ as $2PR/(P + R)$,
# which is high only if both are.

# %% [markdown]
# All of these depend on the threshold, which need not be 0.5.
#
# > **Predict.** Lower the threshold from 0.5 to 0.1. Which of precision, recall and the false
# > positive rate will rise?
#
# <details><summary>Answer</summary>
#
# Answers can change only from negative to positive, so recall and the false positive rate can only
# rise. Precision usually falls, because the new positives are the more doubtful ones.
#
# </details>

# %%
is_eight, chance = y_test == 8, cl.sigmoid(cl.with_ones(X_test) @ W[8])
for threshold in (0.9, 0.5, 0.1):
    says = chance > threshold
    print(
        f"threshold {threshold}: accuracy {np.mean(says == is_eight):.1%}, "
        f"precision {is_eight[says].mean():.2f}, recall {says[is_eight].mean():.2f}"
    )

# %% [markdown]
# ## ROC and precision-recall curves
#
# The thresholds 0.9 and 0.5 give the same accuracy, with quite different mistakes. To judge the
# scores without choosing a threshold, we try them all. Sort the samples from the highest score to
# the lowest, and accept them one at a time.
#
# - The **ROC curve** plots recall against the false positive rate. Each positive moves it up, and
#   each negative moves it right. (The letters stand for receiver operating characteristic.)
# - The **precision-recall curve** plots precision against recall.
# - The **area under the ROC curve**, or AUC, is the probability that a random positive scores
#   higher than a random negative. It is 1 for a perfect order, and about 0.5 for random scores.

# %% [markdown]
# To see why the area is that probability, look at one negative. It adds a strip whose width is its
# share of the negatives, and whose height is the share of the positives that scored higher. So the
# area is the mean of the recall at the negatives. Samples with equal scores must be accepted
# together, which makes a sloping segment. We have none here.

# %%
ranked = is_eight[np.argsort(-chance)]
TP, FP = np.cumsum(ranked), np.cumsum(~ranked)  # after accepting 1, 2, 3, … images
precision, recall, false_rate = TP / (TP + FP), TP / TP[-1], FP / FP[-1]
print(f"AUC {recall[~ranked].mean():.3f}")

# %% tags=["figure"] name="curves"
accepted = {threshold: np.sum(chance > threshold) for threshold in (0.9, 0.5, 0.1)}
plots.show(
    pictures.detection_curves(precision, recall, false_rate, accepted),
    alt="Left: the ROC curve is near the top left corner, far above the diagonal. Right: "
    "precision stays at 1 until recall is over one half, and then falls. At the threshold 0.1, "
    "recall is nearly 1 and precision is about one half.",
)

# %% [markdown]
# **Figure 8.9.** The ROC curve and the precision-recall curve of a detector of eights, on 46 eights
# and 493 other digits. The dots mark three thresholds on the probability. The dotted lines are what
# random scores would give.

# %% [markdown]
# At the threshold 0.1 we find 45 of the 46 eights, with a false positive rate of only 9%. But 9% of
# the many negatives is 44 images, so half of our "eights" are wrong. The ROC curve does not depend
# on how common the positives are, since each of its rates is measured within one class. Precision
# does, so look at it too when positives are rare. To put a detector to work, choose its threshold
# on a validation set, according to what each kind of mistake costs.

# %% tags=["claim"]
assert round(np.mean(~is_eight), 2) == 0.91 and (TP[-1], FP[-1]) == (46, 493)
assert np.sum((chance > 0.9) == is_eight) == np.sum((chance > 0.5) == is_eight)
assert len(np.unique(chance)) == len(chance) and recall[precision == 1].max() > 0.5
assert np.isclose(recall[~ranked].mean(), np.mean(chance[is_eight, None] > chance[~is_eight]))
low = np.sum(chance > 0.1) - 1
assert (TP[low], FP[low], round(false_rate[low], 2)) == (45, 44, 0.09)

# %% [markdown]
# ## In scikit-learn and PyTorch (optional)
#
# scikit-learn's setting `C` is not our loss $C$, and it is not our $\alpha$. It multiplies the
# *sum* of the samples' losses, and the penalty is fixed at $\tfrac12 \sum_j w_j^2$. Divide that
# objective by $n$ times `C`, and you have equation (8.7) with `C = 1 / (n * alpha)`. So a *larger*
# `C` is a *weaker* penalty. By equation (8.8) it is the prior's variance, $s^2$. The default is
# `C=1`.
#
# ```python
# from sklearn.linear_model import LogisticRegression
#
# pair, alpha = cl.load_digits([3, 8]), 0.01
# theirs = LogisticRegression(C=1 / (len(pair.y) * alpha), solver="newton-cg", tol=1e-10)
# theirs.fit(pair.X, pair.y)
#
# ours = cl.logistic_regression(pair.X, pair.y, l2=alpha)
# np.allclose(np.append(theirs.intercept_, theirs.coef_), ours.weights, atol=1e-5)  # True
# ```
#
# PyTorch's stable loss takes scores, so do not apply the sigmoid first. By default it takes the
# mean, as we do. With `reduction="sum"` its gradient is $n$ times as large, so the same run needs
# the learning rate $\eta/n$ and the weight decay $n\alpha$. Its `weight_decay` also shrinks the
# bias, unless the bias is in a separate group of parameters, as here.
#
# ```python
# import torch
#
# pair, rate, alpha = cl.load_digits([3, 8]), 0.5, 0.01
# X, y = torch.tensor(pair.X), torch.tensor(1.0 * (pair.y == 8))
# ends = []
# for reduction, scale in (("mean", 1), ("sum", len(y))):
#     bias, w = (torch.zeros(size, dtype=X.dtype, requires_grad=True) for size in (1, 64))
#     groups = [{"params": [bias]}, {"params": [w], "weight_decay": alpha * scale}]
#     optimiser = torch.optim.SGD(groups, lr=rate / scale)
#     for _ in range(50):
#         optimiser.zero_grad()
#         torch.nn.BCEWithLogitsLoss(reduction=reduction)(bias + X @ w, y).backward()
#         optimiser.step()
#     ends.append(torch.cat([bias, w]).detach().numpy())
#
# problem = cl.LogisticLoss(pair.X, pair.y == 8, alpha)
# ours = cl.gradient_descent(problem, np.zeros(65), rate, steps=50)
# np.allclose(ends, ours.weights)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - Compute the loss from the score. Its slope there is the error, $\hat y - y$.
# - $\nabla C$ is the mean of $(\hat y - y)\,\tilde x$. Check any gradient at a random point.
# - The loss is convex, yet separable data has no minimum and collinear features can give many.
# - An L2 penalty, which is a Gaussian prior, leaves exactly one. Choose its strength on a
#   validation set.
# - Compare an accuracy with baselines, and read the confusion matrix. If one class is rare, report
#   precision and recall. Their curve, and the ROC curve, show every threshold.

# %% [markdown]
# **At the minimum, how does the mean prediction on the training set compare with the share of
# labels that are 1? Does the penalty change that?**
#
# <details><summary>Answer</summary>
#
# They are equal. The slope for the bias is the mean of $\hat y_i - y_i$, and at the minimum it is
# zero. The penalty spares the bias, so this holds for every $\alpha$.
#
# </details>
#
# **Without a penalty, no rate made your loop explode. Is that still true with one?**
#
# <details><summary>Answer</summary>
#
# No. The penalty is a quadratic of curvature $\alpha$, and each step multiplies the weights by
# $1 - \eta\alpha$. Above $\eta = 2/\alpha$ that factor is below $-1$, so they flip sign and grow.
# The cross-entropy's gradient is bounded, so it cannot bring them back.
#
# </details>
#
# Descent soon came close on the penguins. But to bring its three weights to rest it needs hundreds
# of steps, at any rate on the slider, because the curvature differs so much from one direction and
# one place to another. We have just worked out that curvature exactly.
# [The next lesson](09_second_order_methods.ipynb) uses it to choose the step, which is how
# `cl.logistic_regression` manages with no learning rate at all.

# %% tags=["claim"]
assert np.isclose(reader.predict_proba(pair.X).mean(), np.mean(pair.y == 8), atol=1e-6)
assert cl.gradient_descent(cl.LogisticLoss(X, y, 0.01), np.zeros(3), 250).status == "diverged"
settled = cl.sweep(problem, np.zeros(3), scenes.RATES, batch_size=None, epochs=1000)
assert 200 < min(each.steps[-1] for each in settled if each.status == "converged") < 1000

# %% [markdown]
# ## Problems
#
# **Problem 8.1.** Four samples have the feature $x = -2, 0, 1, 3$ and the labels $y = 0, 1, 0, 1$.
# (a) Find the gradient of the mean cross-entropy at $w = (0, 0)$, and take one step with
# $\eta = 1$. (b) Take a second step, this time with an L2 penalty of $\alpha = 0.1$. Use
# $\sigma(-1) = 0.269$, $\sigma(0.5) = 0.622$ and $\sigma(1.5) = 0.818$. (c) Find the Hessian at
# $w = (0, 0)$, without the penalty, and show that it is positive definite.
#
# <details><summary>Solution</summary>
#
# (a) Every prediction is 0.5, so the errors are $0.5, -0.5, 0.5, -0.5$. By equation (8.3) the slope
# for the bias is their mean, 0, and the slope for $w_1$ is $(-1 + 0 + 0.5 - 1.5)/4 = -0.5$. The
# step leads to $(0, 0.5)$.
#
# (b) The scores are now $-1, 0, 0.5, 1.5$, and the errors are $0.269, -0.5, 0.622, -0.182$. Their
# mean is 0.052. The mean of error times $x$ is $(-0.538 + 0 + 0.622 - 0.546)/4 \approx -0.116$, to
# which the penalty adds $0.1 \times 0.5$. It adds nothing for the bias. The new weights are about
# $(-0.05, 0.57)$.
#
# (c) The mean of $x$ is 0.5 and the mean of $x^2$ is 3.5, so equation (8.5) gives
#
# $$H = \frac14 \begin{pmatrix} 1 & 0.5 \\ 0.5 & 3.5 \end{pmatrix}.$$
#
# Its determinant, the product of the eigenvalues, is positive. So is its trace, which is their sum.
# Both eigenvalues are therefore positive.
#
# </details>
#
# **Problem 8.2.** A detector gives six samples the probabilities $0.9, 0.8, 0.7, 0.6, 0.4, 0.2$.
# Their labels, in that order, are $1, 0, 1, 1, 0, 0$. (a) At the threshold 0.5, find the confusion
# matrix, the precision, the recall, the specificity and the F1 score. (b) List the points of the
# ROC curve, and find the AUC. (c) What happens to the AUC if every probability is squared?
#
# <details><summary>Solution</summary>
#
# (a) The first four are accepted, so TP = 3, FP = 1, FN = 0 and TN = 2. By equation (8.9) the
# precision is $3/4$, the recall is 1, and the specificity is $1 - 1/3 = 2/3$. The F1 score is
# $1.5/1.75 = 6/7$.
#
# (b) From $(0, 0)$, the curve passes through $(0, \tfrac13)$, $(\tfrac13, \tfrac13)$,
# $(\tfrac13, \tfrac23)$, $(\tfrac13, 1)$, $(\tfrac23, 1)$ and $(1, 1)$. Its area is
# $\tfrac13 \cdot \tfrac13 + \tfrac23 \cdot 1 = \tfrac79$. As a check, the positive is ahead in 7 of
# the 9 pairs of a positive and a negative.
#
# (c) Nothing. The curve depends only on the order of the samples.
#
# </details>
#
# **Problem 8.3.** A test for a disease has a sensitivity of 90% and a specificity of 95%. Find its
# precision and its accuracy on 10,000 people, (a) if half of them have the disease, and (b) if 1%
# do. Compare each accuracy with the majority baseline. (c) How does its point on the ROC curve
# change?
#
# <details><summary>Solution</summary>
#
# (a) TP = 4,500 and FP = 250, so the precision is $4500/4750 \approx 0.95$. The accuracy is 92.5%,
# against a baseline of 50%.
#
# (b) TP = 90 and FP = 495, so the precision is $90/585 \approx 0.15$. TN = 9,405, so the accuracy
# is 94.95%. That is higher than before, and yet below the baseline of 99%.
#
# (c) It does not change. The false positive rate is 0.05 and the recall is 0.9 in both cases.
#
# </details>
#
# **Problem 8.4.** (a) You believe that each weight is Gaussian, with mean 0 and standard deviation
# 0.5. Which $\alpha$ gives the MAP estimate with 200 samples, and which with 20,000? (b) Replace
# the prior by the Laplace distribution, whose density is proportional to $\exp(-|w_j|/b)$. Derive
# the penalty.
#
# <details><summary>Solution</summary>
#
# (a) By equation (8.8), $\alpha = 1/(0.25\,n)$, which is 0.02 and then 0.0002. With more data, the
# MAP estimate approaches the maximum likelihood estimate, if there is one.
#
# (b) The posterior is proportional to $L(w) \prod_j \exp(-|w_j|/b)$. Minus its logarithm, divided
# by $n$, is $C(w) + \frac{1}{nb} \sum_j |w_j|$ plus a constant. This is the **L1 penalty**, or
# lasso. Its slope does not shrink as a weight nears 0, so it tends to set some weights to exactly
# 0.
#
# </details>
#
# **Problem 8.5.** Use inequality (8.4), without derivatives, to prove that (a) every local minimum
# of a convex function is global, and (b) a strictly convex function has at most one minimum. (c)
# Show that the squared error of a sigmoid, $f(p) = (\sigma(p) - 1)^2$, is not convex. Use
# $\sigma(-4) = 0.018$ and $\sigma(-2) = 0.119$.
#
# <details><summary>Solution</summary>
#
# (a) Let $u$ be a local minimum, and suppose that $C(w) < C(u)$. For every $t$ with $0 < t \le 1$,
# the right side of inequality (8.4) is below $C(u)$, and so the left side is too. With a small $t$,
# that gives lower points as near to $u$ as we like, which is a contradiction.
#
# (b) If two different points both had the least value, the strict inequality with $t = \tfrac12$
# would make their midpoint lower still.
#
# (c) We have $f(-4) \approx 0.96$ and $f(0) = 0.25$, so their chord has the height 0.61 at
# $p = -2$. But $f(-2) \approx 0.78$ is above it.
#
# </details>

# %% tags=["claim"]
four = [-2, 0, 1, 3], [0, 1, 0, 1]
assert np.allclose(cl.LogisticLoss(*four).gradient([0, 0]), [0, -0.5])
assert cl.sigmoid([-1, 0.5, 1.5, -4, -2]).round(3).tolist() == [0.269, 0.622, 0.818, 0.018, 0.119]
assert np.allclose(cl.LogisticLoss(*four).gradient([0, 0.5]), [0.052, -0.116], atol=1e-3)
assert ([0, 0.5] - cl.LogisticLoss(*four, 0.1).gradient([0, 0.5])).round(2).tolist() == [
    -0.05,
    0.57,
]
assert np.allclose(4 * cl.LogisticLoss(*four).hessian([0, 0]), [[1, 0.5], [0.5, 3.5]])
six, truth = np.array([0.9, 0.8, 0.7, 0.6, 0.4, 0.2]), np.array([1, 0, 1, 1, 0, 0])
assert confusion_counts(truth, 1 * (six > 0.5), 2).tolist() == [[2, 1], [0, 3]]
assert np.isclose(2 * 0.75 / 1.75, 6 / 7) and np.sum(six[truth == 1, None] > six[truth == 0]) == 7
assert [*np.cumsum(1 - truth), *np.cumsum(truth)] == [0, 1, 1, 1, 2, 3, 1, 1, 2, 3, 3, 3]
for ill, stated in ((5000, [4500, 250, 0.95, 0.925]), (100, [90, 495, 0.15, 0.9495])):
    hits, alarms = 0.9 * ill, 0.05 * (10_000 - ill)
    right = (hits + 10_000 - ill - alarms) / 10_000
    assert np.allclose([hits, alarms, round(hits / (hits + alarms), 2), right], stated)
assert np.allclose(1 / (np.array([200, 20_000]) * 0.5**2), [0.02, 0.0002])
prior = np.sum(best[1:] ** 2) / (2 * 0.5**2) / len(y)
assert np.isclose(cl.LogisticLoss(X, y, 4 / len(y)).loss(best), problem.loss(best) + prior)
f = (cl.sigmoid([-4, 0, -2]) - 1) ** 2
assert np.round([*f, f[:2].mean()], 2).tolist() == [0.96, 0.25, 0.78, 0.61]

# %% [markdown]
# ## Further reading
#
# - Kevin Murphy, *Probabilistic Machine Learning: An Introduction*, section 10.2. Logistic
#   regression from maximum likelihood to MAP estimation, with the algorithms that fit it.
# - Stephen Boyd and Lieven Vandenberghe, *Convex Optimization*, section 3.1. The definition of
#   convexity, and the tests by first and second derivatives.
# - Tom Fawcett, "An introduction to ROC analysis", *Pattern Recognition Letters* 27(8), 2006. A
#   tutorial on drawing and reading ROC curves, including what to do about ties.
# - Jesse Davis and Mark Goadrich, "The relationship between precision-recall and ROC curves",
#   *ICML*, 2006. Read it before you compare detectors of a rare class.

# %% [markdown] tags=["glossary"]
# - **accuracy**: The share of a classifier's answers that are right.
# - **area under the ROC curve** (AUC): The probability that a random positive scores higher than a
#   random negative.
# - **class imbalance**: One class being much rarer than another.
# - **complete separation**: Training data that a hyperplane classifies perfectly, so that the
#   cross-entropy has no minimum.
# - **confusion matrix**: The counts of samples with each true class (the row) and each answer (the
#   column).
# - **convex**: Never above any of its chords. For a smooth function, having a positive
#   semi-definite Hessian everywhere.
# - **F1 score**: The harmonic mean $2PR/(P + R)$ of precision and recall.
# - **false negative** (miss): A positive sample that is classified as negative.
# - **false positive** (false alarm): A negative sample that is classified as positive.
# - **false positive rate** (FPR): The share of the negatives that are classified as positive.
# - **gradient check**: Comparing a formula for a gradient with finite differences of the loss.
# - **L1 penalty** (lasso): A multiple of the sum of the weights' absolute values, added to the
#   loss.
# - **L2 penalty** (weight decay, ridge penalty): A multiple of the weights' squared length, added
#   to the loss.
# - **majority baseline**: The classifier that always answers with the commonest training label.
# - **maximum a posteriori** (MAP): Choosing the weights that make the likelihood times the prior
#   largest.
# - **one-versus-rest** (one-versus-all): Training a binary classifier for each class, and answering
#   with the class that scores highest.
# - **posterior**: The distribution of an unknown, such as the weights or a sample's class, after
#   seeing the data. It is proportional to the likelihood times the prior.
# - **precision**: The share of the positive answers that are right.
# - **precision-recall curve**: Precision against recall, as the threshold varies.
# - **prior**: The distribution of an unknown, such as the weights or a sample's class, before
#   seeing the data.
# - **recall** (sensitivity, true positive rate): The share of the positives that are classified as
#   positive.
# - **regularisation**: Adding to the training a preference for simpler models, such as those with
#   small weights.
# - **ROC curve** (receiver operating characteristic): Recall against the false positive rate, as
#   the threshold varies.
# - **softplus**: The function $\log(1 + e^z)$, a smooth version of $\max(z, 0)$.
# - **specificity** (true negative rate): The share of the negatives that are classified as
#   negative.
# - **strictly convex**: Below each of its chords everywhere between the chord's ends, and so with
#   at most one minimum.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Write** every part of logistic regression: a loss that cannot overflow, its gradient, and the
#   loop.
# - **Prove** that the loss is convex, and say when it has no minimum, or many.
# - **Cure** both with a penalty, and choose its strength.
# - **Classify** ten digits, and judge the result by more than its accuracy.
#
# Notes: Last time the library found the weights, and now we do. There are three sittings: the loss
# and its gradient, then training, and then evaluation. The room needs the Hessians of lesson 05.

# %% [markdown] tags=["slide"]
# ## A bias and 64 weights tell threes from eights
#
# A sample has the features $\tilde x$, led by a 1, and the **score** $p = w^\top \tilde x$. Its
# probability of "eight" is the sigmoid $\hat y = \sigma(p) = 1/(1 + e^{-p})$.
#
# Where did these weights $w$ come from?
#
# ![](threes_and_eights)
#
# Notes: These are the two surest images, and between them the three most doubtful. Ask the room to
# read the middle three. The strongest evidence lies on the left, where an eight closes the loops
# that a three leaves open.

# %% [markdown] tags=["slide"]
# ## Compute the loss from the score
#
# A computer rounds $\sigma(40)$ to exactly 1, so $\log(1 - \hat y)$ fails. Remove $\hat y$ from the
# cross-entropy $\ell$ of a sample whose label $y$ is 0 or 1.
#
# | | | Why |
# |---|---|---|
# | $\ell$ | $= -y \log \hat y - (1 - y)\log(1 - \hat y)$ | the definition |
# | $-\log \hat y$ | $= \log(1 + e^{-p})$ | $\hat y = 1/(1 + e^{-p})$ |
# | $-\log(1 - \hat y)$ | $= \log(1 + e^{p})$ | $1 - \hat y = 1/(1 + e^{p})$ |
# | $\ell$ | $= y \log(1 + e^{-p}) + (1 - y)\log(1 + e^{p})$ | put both in |
#
# Notes: A floating-point number holds about 16 digits. For a sample of class 0 with a score of 40,
# the first line gives infinity, and the last, equation (8.1), rightly gives 40. Ask for a score
# that would break the last line too.

# %% [markdown] tags=["slide"]
# ## Take out the large factor, and nothing overflows
#
# Each logarithm is a **softplus**, $\log(1 + e^z)$, with $z = \pm p$. For a large positive $z$, the
# number $e^z$ overflows.
#
# | | | Why |
# |---|---|---|
# | $\log(1 + e^z)$ | $= \log\big(e^z\,(e^{-z} + 1)\big)$ | take out $e^z$ |
# | | $= z + \log(1 + e^{-z})$ | a product becomes a sum |
#
# . . .
#
# A negative $z$ was never in danger. One formula covers both cases, and its exponent is never
# positive:
#
# $$\log(1 + e^z) = \max(z, 0) + \log(1 + e^{-\lvert z\rvert})$$
#
# Notes: Have the room check the last formula for a negative z. In our loss z is minus the margin.
# So the first term is the perceptron loss of lesson 06, and the second smooths its corner.

# %% [markdown] tags=["slide"]
# ## The loss's slope is the prediction minus the label
#
# Differentiate $\ell = y \log(1 + e^{-p}) + (1 - y)\log(1 + e^{p})$ by the score $p$.
#
# | | | Why |
# |---|---|---|
# | $\frac{d}{dp}\log(1 + e^{p})$ | $= e^p/(1 + e^p) = \sigma(p)$ | the slope of $\log u$ is $u'/u$ |
# | $\frac{d}{dp}\log(1 + e^{-p})$ | $= -e^{-p}/(1 + e^{-p}) = \sigma(p) - 1$ | likewise |
# | $\partial \ell / \partial p$ | $= y\,(\sigma(p) - 1) + (1 - y)\,\sigma(p)$ | weight them, and add |
# | | $= \sigma(p) - y$ | the terms in $y\,\sigma(p)$ cancel |
#
# . . .
#
# > We call this slope, $\hat y - y$, the sample's **error**.
#
# Notes: We differentiate in two stages, from the loss to the score and then from the score to the
# weights. Let the room do the cancelling. Then ask which way descent moves the score of a 1 that is
# predicted to be near 0, and how hard.

# %% [markdown] tags=["slide"]
# ## The error is never above 1 in size, and never 0
#
# The middle panel is the error. A confident mistake pulls on its score with a strength of almost 1.
# A confident right answer still pulls a little.
#
# ![](slopes)
#
# Notes: Follow one label from the left panel to the middle one. The bound will explain why no rate
# explodes, and the lasting pull why separable data never converges. The right panel shows that the
# prediction is most sensitive at the boundary, which is not where the loss is steepest.

# %% [markdown] tags=["slide"]
# ## The gradient is the mean of error times sample
#
# The loss $C$ is the mean of $\ell$ over $n$ samples. The matrix $\tilde X$ has the samples
# $\tilde x_i$ as its rows.
#
# | | | Why |
# |---|---|---|
# | $\frac{\partial \ell}{\partial w_j}$ | $= \frac{\partial \ell}{\partial p}\,\frac{\partial p}{\partial w_j}$ | a weight acts only through the score |
# | | $= (\hat y - y)\,\tilde x_j$ | $p = w^\top \tilde x$, whose slope is entry $j$ of $\tilde x$ |
# | $\nabla C(w)$ | $= \frac1n \sum_i (\hat y_i - y_i)\,\tilde x_i$ | stack the entries $j$, and average over the samples $i$ |
# | | $= \frac1n\,\tilde X^\top (\hat y - y)$ | with vectors of all the predictions and labels |
#
# Notes: Ask where they have seen this shape: in least squares, and in the perceptron's batch rule,
# which uses only the mistakes. Here every sample counts. The sigmoid makes the equations for a zero
# gradient nonlinear, with no closed-form solution.

# %% [markdown] tags=["slide"]
# ## Question: will a gradient check catch this bug?
#
# A **gradient check** compares a formula with finite differences of the loss. Your gradient forgets
# to add the bias to the scores, and you check it at $w = 0$.
#
# . . .
#
# > **Answer.** No. At zero there is no bias to forget. Always check at a random point.
#
# . . .
#
# Divide the gap by the gradient's size. A right formula agrees to about eight digits or more, and a
# gap above $10^{-5}$ needs explaining.
#
# Notes: A wrong gradient is hard to notice, because it often points roughly downhill. At the
# lesson's random point the bug shows at once, with a gap of several per cent. The first sitting
# ends here.

# %% [markdown] tags=["slide"]
# ## Training repeats four lines
#
# Start from $w = 0$, with a learning rate $\eta$. The $n$ samples are the rows of $\tilde X$, and
# their labels are $y$.
#
# 1. Score every sample: $p = \tilde X w$.
# 2. Turn the scores into probabilities: $\hat y = \sigma(p)$.
# 3. Average error times sample: $g = \tilde X^\top (\hat y - y)/n$.
# 4. Step downhill: $w \leftarrow w - \eta\,g$.
#
# . . .
#
# > The loss itself appears nowhere. We compute it only to see how things are going.
#
# Notes: Open the second sitting by asking for the gradient from memory. Have the room give the
# shape of each array. Then ask which line computes the loss, before the press.

# %% [markdown] tags=["slide"]
# ## Predict: what will $\eta = 1000$ do?
#
# A squared loss would explode. Will this one?
#
# . . .
#
# > **Answer.** No, since no error exceeds 1 in size. The boundary is good, but the model is far too
# > sure.
#
# ![](training_rate)
#
# Notes: Watch the dashed band close as the rate rises. The best rate is about 30, with a loss of
# 0.043, yet every rate ends with fewer than ten mistakes. A good direction comes almost at once,
# and the rest of the training sets the length of w, so a bad rate shows only in the loss.

# %% [markdown] tags=["slide"]
# ## A convex function is never above a chord
#
# A **chord** (dashed) joins two points of the graph. $C$ is **convex** if, for all $u$ and $w$ and
# $0 \le t \le 1$,
#
# $$C\big((1 - t)\,u + t\,w\big) \le (1 - t)\,C(u) + t\,C(w)$$
#
# ![](chords)
#
# Notes: The left side is the graph and the right side is the chord, and the green marks are minima.
# Only the last function has a local minimum that is not global. It is often said that a convex loss
# has exactly one minimum, so point at the middle two: we shall meet both.

# %% [markdown] tags=["slide"]
# ## To test for convexity, find the Hessian
#
# A twice-differentiable loss is convex exactly when its **Hessian** $H$, the matrix of second
# derivatives, nowhere has a negative eigenvalue.
#
# To find ours, we differentiate the gradient, starting with the sigmoid in it.
#
# | | | Why |
# |---|---|---|
# | $\sigma'(p)$ | $= e^{-p}/(1 + e^{-p})^2$ | the chain rule on $(1 + e^{-p})^{-1}$ |
# | | $= \hat y\,(1 - \hat y)$ | $1 - \hat y = e^{-p}/(1 + e^{-p})$ |
# | $\nabla \hat y_i$ | $= \hat y_i (1 - \hat y_i)\,\tilde x_i$ | the score's gradient is $\tilde x_i$ |
# | $H$ | $= \frac1n \sum_i \tilde x_i\,(\nabla \hat y_i)^\top$ | in $\nabla C = \frac1n \sum_i (\hat y_i - y_i)\,\tilde x_i$, only $\hat y_i$ varies |
#
# Notes: To see why the test works, walk along any straight line: a slope that never decreases bends
# the graph below its chords. The second line is the bump that we saw beside the error, and is at
# most a quarter. Have the room put the third line into the fourth.

# %% [markdown] tags=["slide"]
# ## The cross-entropy is convex in the weights
#
# The Hessian is a sum of outer products, with weights $\hat y_i (1 - \hat y_i) > 0$:
#
# $$H = \frac1n \sum_i \hat y_i (1 - \hat y_i)\,\tilde x_i \tilde x_i^\top$$
#
# . . .
#
# So no direction $v$ has negative curvature:
#
# $$v^\top H v = \frac1n \sum_i \hat y_i (1 - \hat y_i)\,(v^\top \tilde x_i)^2 \ge 0$$
#
# . . .
#
# > Any local minimum is global, but there may be none.
#
# Notes: Multiply one outer product by v on both sides, on the board, to get the square. An
# eigenvalue is the curvature along its eigenvector, so the test is passed, and the traps of lesson
# 04 are gone. The lesson's optional section gets a safe learning rate from the same formula.

# %% [markdown] tags=["slide"]
# ## On separable data there is no minimum
#
# If some $w$ puts every sample on its right side, doubling $w$ lowers every loss, again and again.
# Here is descent on two separable species:
#
# | Step | Loss | Length of $w$ |
# |---|---|---|
# | 100 | 0.00450 | 6.3 |
# | 1,000 | 0.00084 | 9.8 |
# | 10,000 | 0.00013 | 14.6 |
#
# . . .
#
# > This is **complete separation**. The model's confidence says only how long you let it run.
#
# Notes: The loss approaches 0 and never gets there, so there is no maximum likelihood estimate.
# This is what happened to the high degrees in the last lesson. It is usual with images, because
# many features make it easy to separate few samples.

# %% [markdown] tags=["slide"]
# ## Collinear features can give many minima
#
# Features are **collinear** if one is a linear function of others. Give the model the standardised
# bill length twice:
#
# | Start | Final $(w_0, w_1, w_2)$ | Loss |
# |---|---|---|
# | $(0, 0, 0)$ | $(-2.29,\; 2.87,\; 2.87)$ | 0.115321 |
# | $(0, 10, -10)$ | $(-2.29,\; 12.87,\; -7.13)$ | 0.115321 |
#
# . . .
#
# The scores depend only on $w_1 + w_2$, so the direction $(0, 1, -1)$ has no curvature.
#
# . . .
#
# > The predictions agree, but the separate weights mean nothing.
#
# Notes: This happens if you keep one column in millimetres and one in inches. Ask what a reader of
# the second row would conclude: that a long bill in inches is evidence against a Chinstrap. In both
# this case and the last, the data leaves something undecided.

# %% [markdown] tags=["slide"]
# ## An L2 penalty states a preference for small weights
#
# Preferring simpler models is **regularisation**. The **L2 penalty** has a strength $\alpha > 0$,
# and spares the bias $w_0$. For $j \ge 1$, at the rate $\eta$:
#
# | | | Why |
# |---|---|---|
# | $C_\alpha(w)$ | $= C(w) + \tfrac\alpha2\,(w_1^2 + \dots + w_d^2)$ | penalise the $d$ other weights |
# | $\partial C_\alpha / \partial w_j$ | $= \partial C / \partial w_j + \alpha\,w_j$ | differentiate |
# | $w_j$ | $\leftarrow (1 - \eta\alpha)\,w_j - \eta\,\partial C / \partial w_j$ | step downhill: **weight decay** |
#
# Notes: We spare the bias because we have no reason to prefer a boundary near the origin. Treating
# the other weights alike is fair only if their features have similar scales.

# %% [markdown] tags=["slide"]
# ## With both classes, the penalty leaves one minimum
#
# **There is at least one.** Huge weights pay a huge penalty. A huge bias alone gets one class badly
# wrong, provided that both classes occur.
#
# . . .
#
# **There is only one.** The penalty adds curvature to every direction that changes
# $w_1, \dots, w_d$. The direction of the bias always had some.
#
# . . .
#
# > This cures both complete separation and collinear features.
#
# Notes: The cross-entropy cannot fall below 0, so it cannot pay for a penalty that grows without
# limit. Ask what the bias would do if every label were 1. Positive curvature in every direction
# makes the loss strictly convex.

# %% [markdown] tags=["slide"]
# ## Question: can the penalised loop explode?
#
# Without a penalty, no learning rate $\eta$ made the loop explode. Now add a penalty of strength
# $\alpha$.
#
# . . .
#
# > **Answer.** Yes. At each step the penalty multiplies the weights by $1 - \eta\alpha$. Above
# > $\eta = 2/\alpha$ that factor is below $-1$, so they flip sign and grow. The cross-entropy's
# > gradient is bounded, so it cannot bring them back.
#
# Notes: Send them back to the line for weight decay, two slides ago. The penalty is a quadratic of
# curvature α, so this is the stability limit of lesson 05. At a moderate rate, the lesson's
# separable and collinear runs now converge, and the start no longer matters.

# %% [markdown] tags=["slide"]
# ## The penalty is a Gaussian prior
#
# Our **prior** belief is that $w_1, \dots, w_d$ are independent Gaussians, with mean 0 and standard
# deviation $s$. The $n$ samples have the likelihood $L$.
#
# | | | Why |
# |---|---|---|
# | $P(w \mid \text{data})$ | $\propto L(w) \prod_j e^{-w_j^2/(2s^2)}$ | Bayes' rule gives the **posterior** |
# | $-\tfrac1n \log P(w \mid \text{data})$ | $= C(w) + \tfrac{1}{2ns^2} \sum_j w_j^2 + \text{const}$ | $C = -\tfrac1n \log L$ |
#
# . . .
#
# > The most probable weights, the **maximum a posteriori** estimate, minimise $C_\alpha$ with
# > $\alpha = 1/(ns^2)$.
#
# Notes: We take minus the logarithm and divide by n, just as we did for the likelihood. Ask what
# the formula for α says: a narrow prior is a strong penalty, and the same prior counts for less as
# the data grows. The estimate is known as MAP for short.

# %% [markdown] tags=["slide"]
# ## Predict: rougher or smoother, as $\alpha$ grows?
#
# The left panel has a weight for each pixel, learnt from 300 photographs of sneakers and sandals.
#
# . . .
#
# > **Answer.** Smoother. The speckle fitted accidents of those 300, and gives way to a shoe.
#
# ![](penalty)
#
# Notes: There are 785 weights, so with almost no penalty every training picture is right. The
# picture is rescaled at each setting, while the weights themselves shrink towards zero. Slide to
# the far right, where both losses approach 0.69, and ask what the shape is.

# %% [markdown] tags=["slide"]
# ## The fitted weights are a sum of training images
#
# Sneakers have $y = 1$ and sandals $y = 0$. Pixel $j$ of image $i$ is $x_{ij}$.
#
# | | | Why |
# |---|---|---|
# | $0$ | $= \partial C / \partial w_j + \alpha\,w_j$ | at the minimum of $C_\alpha$ |
# | | $= \frac1n \sum_i (\hat y_i - y_i)\,x_{ij} + \alpha\,w_j$ | the mean of error times sample |
# | $w_j$ | $= \frac{1}{\alpha n} \sum_i (y_i - \hat y_i)\,x_{ij}$ | solve |
#
# . . .
#
# > With equally common classes and a strong penalty, every $\hat y_i$ is near one half. We see the
# > average sneaker minus the average sandal.
#
# Notes: Sneakers are added and sandals subtracted, each according to its error. Under a weak
# penalty only the few hardest pictures have errors that count, which gives the speckle. Ask which
# set of pictures should choose between these extremes.

# %% [markdown] tags=["slide"]
# ## Choose the strength on a validation set
#
# The training loss always prefers no penalty. The validation loss is lowest near $\alpha = 0.005$.
#
# ![](penalty#2)
#
# Notes: To the left the model overfits, and to the right it underfits. The validation loss is less
# than half what it was, but the error rate improves much less, so most of what the penalty removed
# is overconfidence. The second sitting ends here.

# %% [markdown] tags=["slide"]
# ## For ten classes, train ten classifiers
#
# **One-versus-rest** trains each class against all of the others, and answers with the highest
# score. In these weights, red counts for the digit, and blue against.
#
# ![](ten_classifiers)
#
# Notes: Ask for the clearest sign of a zero: it is the absence of ink in the middle. The penalty
# was tuned afresh, on a validation set. The classifiers are trained apart, so their probabilities
# need not add up to 1, which softmax regression mends in Assignment 3.

# %% [markdown] tags=["slide"]
# ## An accuracy means little without a baseline
#
# **Accuracy** is the share of right answers. The **majority baseline** always gives the commonest
# training label. **Nearest neighbour** copies the closest training image's label. On 539 test
# digits:
#
# | Classifier | Accuracy | Mistakes |
# |---|---|---|
# | majority baseline | 8.5% | 493 |
# | logistic regression | 97.0% | 16 |
# | nearest neighbour | 98.7% | 7 |
#
# . . .
#
# > Nearest neighbour wins here. Logistic regression offers a probability, and a small model: 650
# > weights, against 1,258 stored images.
#
# Notes: Before this slide, announce 97% and ask whether that is good. Nearest neighbour wins on
# other random splits too. Its boundaries can bend round each style of handwriting, while ours are
# flat.

# %% [markdown] tags=["slide"]
# ## The confusion matrix says which mistakes were made
#
# It counts the test samples by true class and by answer.
#
# A row shows what became of a class: one of the 46 eights was misread.
#
# A column shows how far to trust an answer: six other images were called eights.
#
# ![](confusions)
#
# Notes: Right answers lie on the diagonal, and empty cells are zeros. Have the room find the digit
# that is most often misread. Some books and libraries swap the rows and columns, so always read the
# axes.

# %% [markdown] tags=["slide"]
# ## Question: is a detector that is 91% accurate any good?
#
# It must answer "eight" or "not an eight". Of the 539 test images, 46 are eights.
#
# . . .
#
# > **Answer.** It may be useless. Answering "not an eight" every time is already 91% accurate, and
# > finds none.
#
# . . .
#
# When one class is much rarer than the other, there is **class imbalance**, and accuracy hides what
# matters.
#
# Notes: Ask for the laziest detector that they can think of, and its accuracy. Then ask what they
# would want to know instead. They usually propose both precision and recall, in their own words.

# %% [markdown] tags=["slide"]
# ## A detector makes two kinds of mistake
#
# Call the class that we seek **positive**. The confusion matrix then has four counts.
#
# | Truth | Answer: negative | Answer: positive |
# |---|---|---|
# | negative | true negatives, TN | **false positives**, FP |
# | positive | **false negatives**, FN | true positives, TP |
#
# A false positive is a false alarm, and a false negative is a miss.
#
# Notes: Ask for one task where a miss costs more, and one where a false alarm does. Accuracy adds
# the two kinds together. Copy this table to the board, since the next slide needs it.

# %% [markdown] tags=["slide"]
# ## False alarms lower precision, and misses lower recall
#
# | Measure | Formula | The share of |
# |---|---|---|
# | **precision** $P$ | TP / (TP + FP) | positive answers that are right |
# | **recall** $R$ | TP / (TP + FN) | positives that we find |
# | **false positive rate** | FP / (FP + TN) | negatives that we accept |
#
# . . .
#
# The **F1 score**, $2PR/(P + R)$, is high only if both $P$ and $R$ are.
#
# Notes: Ring each denominator on the board: precision uses a column, and the other two use rows.
# Recall is also called sensitivity or the true positive rate. One minus the false positive rate is
# the specificity.

# %% [markdown] tags=["slide"]
# ## Question: what does a lower threshold do?
#
# Use the eight-versus-rest classifier alone, and say "eight" when its probability passes a
# threshold. Lower that from 0.5 to 0.1. Which of precision and recall rises?
#
# . . .
#
# > **Answer.** Recall, from 0.78 to 0.98. It cannot fall, since answers only change from negative
# > to positive. Precision usually falls, here from 0.78 to 0.51, because the new positives are the
# > more doubtful ones.
#
# Notes: Ask about the false positive rate too, which also cannot fall. The thresholds 0.9 and 0.5
# give the same accuracy, with quite different mistakes. In practice, choose the threshold on a
# validation set, by what each kind of mistake costs.

# %% [markdown] tags=["slide"]
# ## Two curves show every threshold at once
#
# At the threshold 0.1 we accept only 9% of the negatives, yet half of our "eights" are wrong. The
# dotted lines are for random scores.
#
# ![](curves)
#
# Notes: Find that threshold on both curves: 9% of the many negatives is 44 images, against 45 true
# eights. The ROC curve measures each rate within one class, so it does not depend on how rare the
# positives are. Precision does, so look at it too when they are rare.

# %% [markdown] tags=["slide"]
# ## The area under the ROC curve measures the ranking
#
# Accept the samples from the highest score down, assuming no ties. Each positive moves the **ROC**
# (receiver operating characteristic) **curve** up, and each negative moves it right.
#
# . . .
#
# Each of the $N$ negatives adds a strip of width $1/N$, whose height is the share of positives that
# scored higher.
#
# . . .
#
# > So the area, the **AUC**, is the probability that a random positive outscores a random negative.
#
# Random scores give about 0.5, and our detector 0.988.
#
# Notes: Draw the staircase for a short list of positives and negatives, and shade one strip. The
# strips are equally wide, so the area is the mean of their heights. A perfect order gives 1, and
# samples with equal scores would make a sloping segment.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Compute the loss from the score. Its gradient is the mean of error times sample,
#   $(\hat y - y)\,\tilde x$.
# - Check any gradient at a random point.
# - The loss is convex, yet separable data has no minimum, and collinear features can give many.
# - With both classes present, an L2 penalty leaves exactly one. Choose its strength by validation.
# - Compare accuracy with baselines. For a rare class, report precision and recall.
#
# Notes: Set the six exercises, which together build the whole classifier. Descent needed hundreds
# of steps to bring three weights to rest, because the curvature varies so much. We now know that
# curvature exactly, and the next lesson uses it to choose the step.
