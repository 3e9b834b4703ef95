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
# # 06 · The perceptron criterion
#
# We have two ways of learning that seem to have nothing to do with each other. The
# [perceptron](03_perceptron.ipynb) follows a rule that Rosenblatt gave us, and that we could only
# justify afterwards. [Gradient descent](04_gradient_descent.ipynb) needs no such invention: name a
# loss, and the rule follows. So let us name the loss that we really care about in classification,
# the number of mistakes, and see what descent makes of it.
#
# The task is to tell Chinstrap penguins ($y = +1$) from Adelies ($y = -1$) by the length and depth
# of the bill, both [standardised](05_learning_rate.ipynb). Recall that a sample's score is
# $p = w^\top \tilde x$, and that the sample is a mistake if $y\,p \le 0$. We start from a poor
# guess, and find the gradient by finite differences.
#
# **Sitting 1 of 2: about 65 minutes.** A loss for classification, and the two rules that descend
# it.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.perceptron_criterion import helpers, pictures, scenes

birds = cl.load_penguins(["bill_length_mm", "bill_depth_mm"], ["Adelie", "Chinstrap"])
X, y = cl.standardise(birds.X), np.where(birds.y == "Chinstrap", 1.0, -1.0)
poor_guess = np.array([0.0, -1.0, 0.5])


def mistakes(w):
    return np.sum(y * (cl.with_ones(X) @ w) <= 0)


counting = cl.Function(mistakes, lambda w: cl.numerical_gradient(mistakes, w))
cl.gradient_descent(counting, poor_guess, learning_rate=0.1)

# %% [markdown]
# Descent announces that it has converged, without taking a step, and with 200 of the 219 birds
# wrong. It is not broken. To see what it saw, hold the other weights still and vary $w_1$.

# %% tags=["figure"] name="staircase"
fig, (left, right) = plots.figure(2)
for ax, reach, title in ((left, 3, "From afar"), (right, 0.12, "Close up")):
    slopes = np.linspace(-1 - reach, -1 + reach, 1500)
    ax.step(slopes, [mistakes([0, slope, 0.5]) for slope in slopes], where="mid", lw=1.4)
    ax.plot(-1, mistakes(poor_guess), "o", color=plots.RED, label="the poor guess")
    ax.set(xlabel="weight on bill length, $w_1$", ylabel="mistakes", title=title)
right.locator_params(axis="y", integer=True)
left.legend(loc="lower left")
plots.show(
    fig,
    alt="The number of mistakes against one weight. From afar it seems to fall smoothly from about "
    "200 to about 30. Close up it is a staircase, and the poor guess sits on a level step.",
)

# %% [markdown]
# **Figure 6.1.** The number of misclassified penguins against one weight. From afar it seems to
# slope. Close up it is a staircase, and the poor guess (the dot) is on a level step.

# %% tags=["claim"]
stuck = cl.gradient_descent(counting, poor_guess, 0.1)
assert (stuck.status, stuck.steps[-1], stuck.losses[-1], len(y)) == ("converged", 0, 200, 219)
assert np.array_equal(poor_guess, scenes.POOR_START)

# %% [markdown]
# A gradient is taken close up, and close up the count, which is the sum of the 0-1 losses, is
# **piecewise constant**. A slight move of the boundary usually crosses no bird, and then the count
# does not change and its gradient is zero. When the boundary does cross a bird, the count jumps by
# one and has no gradient at all. Neither tells us which way to go.
#
# In this lesson we build a **surrogate loss**: one that we minimise in place of the count, because
# it does have a slope. Descending it will give us Rosenblatt's rule back, along with a second rule,
# a learning rate, and a way to train models that are not linear. You need lessons 03 to 05.

# %% [markdown]
# ## The perceptron criterion
#
# The count throws away the one thing that could guide us, which is whether a mistake is nearly
# right or hopelessly wrong. The margin $y_i\,w^\top \tilde x_i$ of sample $i$ measures that: the
# deeper the sample lies on the wrong side of the boundary, the more negative it is. So let each
# mistake cost minus its margin, and let the other samples cost nothing. With $M(w)$ for the set of
# samples that $w$ gets wrong, the **perceptron criterion** is
#
# $$C(w) = \sum_{i \in M(w)} -y_i\,w^\top \tilde x_i
#   = \sum_{i=1}^n \max(0,\, -y_i\,w^\top \tilde x_i). \tag{6.1}$$
#
# One term of it is called the perceptron loss. Every other loss in this course is a mean. This one
# is a sum by tradition, so that the rules which come from it have no $1/n$ in them.

# %% [markdown]
# Three properties can be read from equation (6.1).
#
# - It is *never negative*, and it is zero if there are no mistakes.
# - It is **piecewise linear**. While $M(w)$ stays the same, it is $w^\top$ times a fixed vector. A
#   sample joins or leaves $M$ as its margin passes through zero, so the loss does not jump. It is a
#   surface of flat, tilted facets that meet in creases.
# - It is *proportional to the total distance* of the mistakes from the boundary. A mistake lies at
#   the distance $-y\,w^\top \tilde x / \lVert v\rVert$, where $v$ is the weights without the bias.
#   So $C(w)$ is $\lVert v\rVert$ times the sum of those distances.

# %% [markdown]
# ### Exercise: the criterion
#
# Write `perceptron_criterion(w, X, y)`, which returns $C(w)$ as one number. As always, `X` has
# shape $(n, d)$ with no column of ones, and `w` holds the bias and then $d$ weights. The labels `y`
# are $\pm1$. You may use `cl.with_ones`.


# %%
def perceptron_criterion(w, X, y):
    ### BEGIN SOLUTION
    margins = y * (cl.with_ones(X) @ w)
    return -margins[margins <= 0].sum()
    ### END SOLUTION


check("perceptron_criterion", perceptron_criterion)

# %% [markdown]
# To draw the whole of both losses we need a model with only two weights. The explorer keeps 25 of
# the birds, puts the origin half-way between the species, and holds the bias at 0.
#
# > **Predict.** You keep the direction of $w$ and halve its length. What happens to the boundary,
# > to the count and to the criterion?
#
# <details><summary>Answer</summary>
#
# Every score is halved and none changes sign, so the boundary and the count stay as they are. The
# criterion is halved.
#
# </details>
#
# Turn $w$ until there are no mistakes, and watch both numbers on the way. Then turn it back, and
# find another way to make the criterion small.

# %% name="surfaces"
explore(scenes.surfaces())

# %% [markdown]
# **Figure 6.2.** Left: a boundary among 25 penguins, with a stroke from each mistake to it. Middle
# and right: the number of mistakes and the perceptron criterion for all weights, darker where
# lower. The orange pointer is $w$. The white, hatched wedge is the solution region, where both are
# zero.

# %% [markdown]
# The count is a fan of level wedges. From $10°$ to $-10°$ it stays at one mistake, and gives no
# sign that a solution is near. The criterion falls all the way to the solution region, since the
# stroke from that last bird keeps getting shorter.
#
# Shortening $w$ also makes the criterion small, and improves nothing. We shall return to that flaw.

# %% tags=["claim"]
few, labels = scenes.few_birds()
turned = [np.array([0, np.cos(a), np.sin(a)]) for a in np.radians([10, 0, -10, -20])]
assert len(labels) == 25
assert [np.sum(labels * (few @ w[1:]) <= 0) for w in turned] == [1, 1, 1, 0]
assert (np.diff([perceptron_criterion(w, few, labels) for w in turned]) < 0).all()
distances = (cl.with_ones(X) @ poor_guess) * y / np.linalg.norm(poor_guess[1:])
total = -distances[distances <= 0].sum() * np.linalg.norm(poor_guess[1:])
assert np.isclose(perceptron_criterion(poor_guess, X, y), total)

# %% [markdown]
# ## The batch perceptron and subgradients
#
# Inside a facet, $M$ is fixed, and we can differentiate term by term. The term
# $-y_i\,w^\top \tilde x_i$ is linear in $w$, with the gradient $-y_i \tilde x_i$, and so
#
# $$\nabla C(w) = -\sum_{i \in M(w)} y_i\,\tilde x_i. \tag{6.2}$$
#
# Put this into gradient descent, with the rate $\eta(k)$ at update $k$, and you have the **batch
# rule**, or batch perceptron:
#
# $$w \leftarrow w + \eta(k) \sum_{i \in M(w)} y_i\,\tilde x_i. \tag{6.3}$$
#
# In words: go through all of the data with the weights held still, add up the corrections that the
# mistakes ask for, and make them in one move. Stop when there are no mistakes.

# %% [markdown]
# On a crease, or *kink*, where some margin is exactly zero, there is no gradient. We use instead
# the slope of any plane that touches the loss there and nowhere rises above it. Such a plane exists
# because our loss is [convex](08_training_logistic_regression.ipynb): it never bends downwards. A
# vector $g$ is a **subgradient** of $C$ at $w$ if
#
# $$C(w') \ge C(w) + g^\top (w' - w) \quad \text{for all } w'. \tag{6.4}$$
#
# For example, a sample with the margin $m$ costs $\max(0, -m)$. At the kink $m = 0$, every slope
# from $-1$ to $0$ is a subgradient. Counting a zero margin as a mistake picks $-1$. Gradient
# descent with such a choice is called the **subgradient method**.

# %% [markdown]
# ### Exercise: its gradient
#
# Write `criterion_gradient(w, X, y)`, with the same arguments as before. It returns $\nabla C(w)$,
# a vector with the shape of `w`. A margin of exactly 0 is a mistake.


# %%
def criterion_gradient(w, X, y):
    ### BEGIN SOLUTION
    design = cl.with_ones(X)
    wrong = y * (design @ w) <= 0
    return -y[wrong] @ design[wrong]
    ### END SOLUTION


check("criterion_gradient", criterion_gradient)

# %% [markdown]
# ### Exercise: the batch rule
#
# Write `batch_rule(X, y, start, rate, steps)`, without calling `cl.perceptron`. Begin at the
# weights `start`. The argument `rate` is a function, and update number $k = 1, 2, \dots$ uses
# `rate(k)`. Stop as soon as there is no mistake, or after `steps` updates. Return a pair: the final
# weights, and the number of updates that you made.


# %%
def batch_rule(X, y, start, rate, steps):
    ### BEGIN SOLUTION
    design, w, k = cl.with_ones(X), start, 0
    while k < steps:
        wrong = y * (design @ w) <= 0
        if not wrong.any():
            break
        k += 1
        w = w + rate(k) * (y[wrong] @ design[wrong])
    return w, k
    ### END SOLUTION


check("batch_rule", batch_rule)

# %% tags=["claim"]
measured = cl.numerical_gradient(lambda w: perceptron_criterion(w, X, y), poor_guess)
assert np.allclose(criterion_gradient(poor_guess, X, y), measured)
library = cl.perceptron(X, y, rule="batch", max_epochs=30)
assert np.allclose(batch_rule(X, y, np.zeros(3), lambda k: 1, 30)[0], library.weights)

# %% [markdown]
# ## The single-sample perceptron
#
# The batch rule reads every sample before it moves once. But the first mistake that it meets
# already tells it something, so why wait? The **single-sample rule**, or online perceptron,
# descends one term of the sum at a time. It visits the samples in turn, and whenever sample $i$ is
# a mistake it updates at once:
#
# $$w \leftarrow w + \eta(k)\,y_i\,\tilde x_i. \tag{6.5}$$
#
# The next sample is then judged by the new weights. This is our first example of
# [stochastic gradient descent](10_stochastic_gradient_descent.ipynb). In an epoch, the batch rule
# makes one update, and this rule makes as many as it finds mistakes. For both, $k$ counts the
# updates.


# %%
def single_sample_rule(X, y, start, rate, epochs):
    w, corrected = start, []
    for _ in range(epochs):
        before = len(corrected)
        for i, x in enumerate(cl.with_ones(X)):
            if y[i] * (w @ x) <= 0:
                corrected.append(i)
                w = w + rate(len(corrected)) * y[i] * x
        if len(corrected) == before:  # a whole epoch without a mistake
            break
    return w, corrected


w, corrected = single_sample_rule(X, y, poor_guess, lambda k: 0.01, epochs=10)
print(f"{len(corrected)} updates take us from {mistakes(poor_guess)} mistakes to {mistakes(w)}")

# %% [markdown]
# The loop visits the rows in a *consistent order*: first to last, carrying on after an update from
# where it was, and then round again. Which order we choose affects where the weights end up. What
# must not vary is that every sample gets its turn in every epoch, since only then does an epoch
# without an update prove that we have finished.
#
# It is tempting to write something else: find the first mistake, correct it, and look again from
# the top. On these birds, which no line separates, that goes badly.

# %%
w, reached = poor_guess, set()
for _ in range(5000):
    first = np.argmax(y * (cl.with_ones(X) @ w) <= 0)  # the first row that is wrong
    w = w + y[first] * cl.with_ones(X)[first]
    reached.add(first)
print(f"after 5,000 updates, the furthest row reached is {max(reached)} of {len(y)}")
print(f"Chinstraps that have had a turn: {np.sum(y[: max(reached) + 1] > 0)} of {np.sum(y > 0)}")

# %% [markdown]
# The early rows already contradict each other, so there is always a mistake among them, and most of
# the Chinstraps are never looked at.

# %% tags=["claim"]
from scipy.optimize import linprog

early = (cl.with_ones(X) * y[:, None])[: max(reached) + 1]
assert linprog(np.zeros(3), -early, -np.ones(len(early)), bounds=(None, None)).status == 2
assert np.sum(y[: max(reached) + 1] > 0) < np.sum(y > 0) / 4
ours = single_sample_rule(X, y, np.zeros(3), lambda k: 1, 20)[0]
assert np.allclose(ours, cl.perceptron(X, y, max_epochs=20).weights)
assert not np.allclose(ours, cl.perceptron(X[::-1], y[::-1], max_epochs=20).weights)

# %% [markdown]
# ## Rosenblatt's rule as gradient descent
#
# Rosenblatt's update is $w \leftarrow w + (y - \hat y)\,\tilde x$, where the prediction $\hat y$ is
# the sign of the score.
#
# - When the prediction is right, $y - \hat y = 0$. When it is wrong, $y - \hat y = 2y$.
# - So his rule is the single-sample rule (6.5) with $\eta = 2$, except at a score of exactly 0.
#
# There `np.sign` gives $\hat y = 0$, and so only half of our step. The exception matters when we
# start from $w = 0$, where every score is 0.


# %%
def rosenblatt(w, epochs):
    for _ in range(epochs):
        for x, label in zip(cl.with_ones(X), y):
            w = w + (label - np.sign(w @ x)) * x
    return w


for name, start in {"the poor guess": poor_guess, "zero": np.zeros(3)}.items():
    print(f"from {name}")
    print("  Rosenblatt         ", rosenblatt(start, 3).round(3))
    print("  single sample, η=2 ", single_sample_rule(X, y, start, lambda k: 2, 3)[0].round(3))

# %% [markdown]
# From the poor guess the two agree to every digit. From zero they differ in the first update, and
# so end at different weights.

# %% tags=["claim"]
for start, agree in ((poor_guess, True), (np.zeros(3), False)):
    ours = single_sample_rule(X, y, start, lambda k: 2, 3)[0]
    assert np.allclose(rosenblatt(start, 3), ours) == agree

# %% [markdown]
# ## The perceptron's learning rate
#
# Rosenblatt's 2 now looks like one choice among many, and after the last lesson you may want to
# tune it. The explorer runs the single-sample rule on an easier pair, Adelie and Gentoo, which a
# line can separate.
#
# > **Predict.** Starting from $w = 0$, how will a run at $\eta = 100$ differ from a run at
# > $\eta = 0.01$? Will either diverge?
#
# <details><summary>Answer</summary>
#
# Neither diverges. They correct the same samples and end at the same boundary. The only difference
# is that one set of weights is 10,000 times the other.
#
# </details>
#
# From zero, look for a rate that moves the boundary, and read the weights as you go. Then start
# from the poor guess, and find the rates that are slow.

# %% name="constant_rate"
explore(scenes.constant_rate())

# %% [markdown]
# **Figure 6.3.** The boundary that the single-sample rule finds on separable data, and the number
# of updates against a constant learning rate. From zero, neither depends on the rate.

# %% [markdown]
# From zero, the rate changes the weights and nothing else. After any number of updates, the weights
# are the start plus $\eta$ times a sum $s$ of corrections $y_i \tilde x_i$:
#
# $$w = w^{(0)} + \eta\,s = \eta\,\Big(\frac{w^{(0)}}{\eta} + s\Big).$$
#
# A positive factor in front changes the sign of no score. So if $w^{(0)} = 0$, two runs that have
# the same $s$ agree about which sample is the next mistake, and after correcting it they still have
# the same $s$. They begin with the same $s$, namely zero, so they agree for ever. The argument
# holds for the batch rule too.
#
# From any other start, a run at the rate $\eta$ makes the decisions of a run at rate 1 from
# $w^{(0)}/\eta$. The rate only says how much the start weighs against a correction. At
# $\eta = 0.01$ it takes 130 updates to undo the poor guess.
#
# **Sitting 2 of 2: about 50 minutes.** Schedules, other surrogate losses, and models that are not
# linear.

# %% tags=["claim"]
easy = scenes.adelie_against("Gentoo")
for data in (easy, (X, y)):
    slow, fast = (single_sample_rule(*data, np.zeros(3), lambda k, r=r: r, 20) for r in (0.01, 100))
    assert slow[1] == fast[1] and np.allclose(1e4 * slow[0], fast[0])
assert len(single_sample_rule(*easy, poor_guess, lambda k: 0.01, 100)[1]) == 130
assert scenes.separated("a poor guess", 0.01)[1] == 130
assert len({scenes.separated("zero", rate)[1] for rate in scenes.RATES}) == 1

# %% [markdown]
# ## Convergence under a schedule
#
# For the perceptron, no constant rate is too large. On a quadratic, a step that overshoots lands
# where the slope is steeper. Here a correction is never longer than the longest sample, wherever
# the weights may be. The proof of the [perceptron convergence theorem](03_perceptron.ipynb) needs
# only small changes to cover any start and any schedule.
#
# Suppose that the data is separable, so that some unit vector $u$ gives every sample a margin of at
# least $\gamma > 0$, and let $R$ be the largest $\lVert \tilde x_i\rVert$. An update adds
# $\eta(k)\,y\,\tilde x$ to $w$. That raises $u^\top w$ by $\eta(k)\,y\,u^\top \tilde x$, which is
# at least $\eta(k)\,\gamma$. It changes the squared length to
#
# $$\lVert w\rVert^2 + 2\eta(k)\,y\,w^\top \tilde x + \eta(k)^2 \lVert \tilde x\rVert^2,$$
#
# whose middle term is at most 0, because the sample was a mistake. So the squared length grows by
# at most $\eta(k)^2 R^2$. Now add up $K$ updates, and remember that $u^\top w \le \lVert w\rVert$
# for a unit vector $u$:
#
# $$u^\top w^{(0)} + \gamma \sum_{k=1}^K \eta(k)
#   \;\le\; \sqrt{\lVert w^{(0)}\rVert^2 + R^2 \sum_{k=1}^K \eta(k)^2}. \tag{6.6}$$
#
# This must hold for as long as there are updates to make. If the left side eventually outgrows the
# right, then the updates must end, and with every sample getting its turn they end only when there
# are no mistakes.

# %% [markdown]
# | Schedule | Left side grows like | Right side |
# |---|---|---|
# | constant $\eta$ | $\gamma\,\eta\,K$ | grows only like $R\,\eta\sqrt K$ |
# | $\eta/k$ | $\gamma\,\eta \log K$ | is bounded, since $\sum 1/k^2 < 2$ |
#
# So both converge, for every $\eta > 0$. With a constant rate and $w^{(0)} = 0$ inequality (6.6) is
# $\gamma \eta K \le R \eta \sqrt K$. The rate cancels, as it had to, and leaves the old bound
# $K \le (R/\gamma)^2$. For the batch rule, a correction is a sum of between 1 and $n$ vectors
# $y\,\tilde x$. Its dot product with $u$ is still at least $\gamma$, its dot product with $w$ is at
# most 0, and its length is at most $nR$. The same proof works with $nR$ in place of $R$.
#
# Why would anyone want $\eta/k$, when $\log K$ grows so slowly? The reason is data that is *not*
# separable. There the updates never end, and at a constant rate the last is as large as the first,
# so the answer depends on the moment at which you happen to stop. Under $\eta/k$, a single-sample
# update moves the weights by at most $\eta R/k$, which shrinks to zero.

# %% [markdown]
# The next explorer runs both rules from the poor guess, on the separable Gentoos and on the
# overlapping Chinstraps.
#
# > **Predict.** We proved that $\eta/k$ converges on separable data for every $\eta$. With
# > $\eta = 0.01$, will you see it do so in 40 epochs?
#
# <details><summary>Answer</summary>
#
# Nowhere near. The single-sample rule makes about 11,000 updates in that time, but their rates add
# up to only about $0.01 \times 10$, far too little to undo the poor guess. The proof says that the
# updates end, but not that they end soon.
#
# </details>
#
# At $\eta = 1$, switch between the schedules and watch the fan of boundaries. Then find the
# smallest $\eta$ for which the single-sample rule gets anywhere under $\eta/k$.

# %% name="two_rules"
explore(scenes.two_rules())

# %% [markdown]
# **Figure 6.4.** Mistakes after each epoch for the batch and single-sample rules, on separable and
# on overlapping species. The last panel has the single-sample rule's final 15 boundaries on the
# overlapping species. At $\eta = 1$ they spread out under a constant rate, and nearly coincide
# under $\eta/k$.

# %% [markdown]
# On overlapping classes, the schedule $\eta/k$ makes the single-sample rule settle, though not
# necessarily on the best line. The price is that $\eta$ matters again: if it is too small, the
# steps shrink before the boundary has arrived.
#
# The batch rule is steady here even at a constant rate of 1. Its first update adds up 200
# corrections, which makes $w$ so long that later updates hardly turn it. Under $\eta/k$ they turn
# it so little that even the separable species still have one mistake after 40 epochs.

# %% tags=["claim"]
for name, batch, span in (("constant", 0, (3, 14)), ("η/k", 0, (4, 5)), ("constant", 1, (5, 6))):
    late = scenes.history("Chinstrap", bool(batch), name, 1.0)[1][-15:]
    assert (late.min(), late.max()) == span
assert scenes.history("Gentoo", True, "η/k", 1.0)[1][-1] == 1
stalled = len(single_sample_rule(*easy, poor_guess, cl.inverse_decay(0.01), 40)[1])
assert round(stalled, -3) == 11000 and round(np.sum(1 / np.arange(1, stalled + 1))) == 10
for species in ("Gentoo", "Chinstrap"):
    assert scenes.history(species, False, "η/k", 0.1)[1][-1] > 80
    assert scenes.history(species, False, "η/k", 0.3)[1][-1] <= 5
    assert scenes.history(species, True, "η/k", 0.01)[1][-1] <= 7

# %% [markdown]
# ## The trivial minimum at zero
#
# The perceptron criterion has a flaw, which Figure 6.2 showed. Multiplying $w$ by a positive number
# $a$ changes no decision, yet it multiplies every margin by $a$:
#
# $$C(a\,w) = a\,C(w), \qquad C(0) = 0.$$
#
# > The weights $w = 0$ minimise the criterion on every data set, and classify nothing.
#
# On overlapping data such as ours, every real boundary leaves some bird on its wrong side, so zero
# is the *only* minimum. Hand the criterion to a careful optimiser and that is where it will go.
# Below, `helpers.criterion` is the course's copy of the function that you wrote, and we descend it
# in small steps.


# %%
def criterion(w):
    return helpers.criterion(w, X, y)


exact = cl.Function(criterion, lambda w: cl.numerical_gradient(criterion, w, h=1e-9))
good = single_sample_rule(X, y, poor_guess, lambda k: 0.01, epochs=10)[0]
run = cl.gradient_descent(exact, good, cl.step_decay(0.001, every=300), steps=1500)

print(" step   criterion   length of w   mistakes")
for k in range(0, 1501, 300):
    w = run.path[k]
    print(f"{k:5}   {run.losses[k]:9.5f}   {np.linalg.norm(w):11.5f}   {mistakes(w):8}")

# %% [markdown]
# The loss falls about a hundredfold, and the classifier is no better for it: the weights have
# simply shrunk. So never judge a perceptron by its criterion, or stop because the criterion is
# zero. Count the mistakes.
#
# Our two rules escape this for two reasons. At $w = 0$ every sample counts as a mistake, so they do
# not rest there. And their steps are large. Each update takes something from $\lVert w\rVert^2$,
# because the margin was negative, but also adds the squared length of the step. At a constant rate,
# the weights stop shrinking when the two effects balance.

# %% tags=["claim"]
assert 50 < run.losses[0] / run.losses[-1] < 200 and mistakes(run.weights) >= mistakes(good) - 1
assert np.linalg.norm(run.weights) < np.linalg.norm(good) / 10
for eta in (0.001, 0.01):
    assert (
        2 < np.linalg.norm(scenes.history("Chinstrap", False, "constant", eta)[0][-1]) / eta < 200
    )
assert criterion(np.zeros(3)) == 0 and mistakes(np.zeros(3)) == len(y)
assert np.linalg.matrix_rank(cl.with_ones(X)) == 3
signed = cl.with_ones(X) * y[:, None]
assert abs(linprog(-signed.sum(axis=0), -signed, np.zeros(len(y)), bounds=(-1, 1)).fun) < 1e-7

# %% [markdown]
# ## Surrogate losses compared
#
# A better surrogate would charge something for a margin of zero. Most linear classifiers differ
# chiefly in the loss $\ell(m)$ that they charge a sample whose margin is $m = y\,p$.
#
# | Loss | $\ell(m)$ | Used by |
# |---|---|---|
# | 0-1 | $1$ if $m \le 0$, otherwise $0$ | the error rate |
# | perceptron | $\max(0, -m)$ | the perceptron |
# | hinge | $\max(0, 1 - m)$ | the support vector machine |
# | logistic | $\log_2(1 + e^{-m})$ | logistic regression |
# | squared | $(1 - m)^2$ | least squares on labels of $\pm 1$ |
#
# The last row holds because $y^2 = 1$, so that $(y - p)^2 = (1 - y\,p)^2$. The logistic loss is
# usually written with the natural logarithm, which only multiplies it by a constant.

# %% tags=["figure"] name="margin_losses"
plots.show(
    pictures.margin_losses(),
    alt="Five losses against the margin. The 0-1 loss steps down from 1 to 0 at a margin of 0. "
    "The perceptron loss slopes down to 0 there, and the hinge loss at a margin of 1. The logistic "
    "loss falls smoothly towards 0. The squared loss touches 0 at a margin of 1 and rises again.",
)

# %% [markdown]
# **Figure 6.5.** The 0-1 loss and four surrogates, against the margin of one sample. The hinge,
# logistic and squared losses all equal 1 at a margin of zero, and never fall below the 0-1 loss.
# The perceptron loss does fall below it.

# %% [markdown]
# The **hinge loss** is the perceptron loss moved one unit to the right. It charges a correct sample
# too, until its margin reaches 1, so shrinking $w$ to zero no longer makes the loss vanish. The
# logistic loss is like a hinge with its corner smoothed. The squared loss rises again beyond
# $m = 1$, which makes it a poor match for classification. All three are upper bounds on the 0-1
# loss, so a small mean loss guarantees a small training error. The perceptron loss gives no such
# guarantee.
#
# All four surrogates are convex, and the 0-1 loss is not. The logistic and squared losses are also
# differentiable everywhere. The perceptron loss has a kink at $m = 0$, and the hinge loss at
# $m = 1$, so they need subgradients.

# %% tags=["claim"]
m = np.arange(-300, 301) / 100
for name in ("hinge", "logistic", "squared"):
    assert pictures.LOSSES[name](m)[300] == 1 and (pictures.LOSSES[name](m) >= (m <= 0)).all()
assert (pictures.LOSSES["perceptron"](m) < (m <= 0)).any()

# %% [markdown]
# ## Non-linear models
#
# Rosenblatt's rule belongs to the linear model. The criterion does not. Take any model whose score
# $f(x; w)$ can be differentiated with respect to its weights, and let it predict the sign of that
# score. The margin is now $y\,f(x; w)$, and the criterion is
#
# $$C(w) = \sum_{i \in M(w)} -y_i\,f(x_i; w).$$
#
# Write $\nabla f$ for the gradient of the score with respect to $w$, with the sample held fixed.
# Differentiating term by term, as before, gives the batch rule and the single-sample rule:
#
# $$w \leftarrow w + \eta(k) \sum_{i \in M(w)} y_i\,\nabla f(x_i; w),$$
#
# $$w \leftarrow w + \eta(k)\,y_i\,\nabla f(x_i; w) \quad \text{at each mistake } i.$$
#
# For the linear model $\nabla f = \tilde x$, and these are rules (6.3) and (6.5). The $\tilde x$ in
# Rosenblatt's update was a gradient all along.

# %% [markdown]
# Here is a problem that needs such a model. Put all three species together, and ask whether a bird
# is a Chinstrap. Chinstraps have bills that are both long and deep, with Adelies on one side of
# them and Gentoos on another, and no straight line makes fewer than 36 mistakes among the 342
# birds. So let the model draw a circle, with a radius $r$ and a centre $c = (c_1, c_2)$:
#
# $$f(x; w) = r^2 - \lVert x - c\rVert^2, \qquad w = (r, c_1, c_2).$$
#
# The score is positive inside the circle and negative outside. It is linear neither in the sample
# nor in the weights.
#
# ### Exercise: the slope of a circle
#
# Work out $\nabla f$ by hand, and write `circle_slope(x, w)`. Here `x` is one sample of shape
# $(2,)$, and `w` is $(r, c_1, c_2)$. Return the three partial derivatives of the score, in that
# order, without calling `cl.numerical_gradient`.


# %%
def circle_slope(x, w):
    ### BEGIN SOLUTION
    radius, centre = w[0], w[1:]
    return np.concatenate([[2 * radius], 2 * (x - centre)])
    ### END SOLUTION


check("circle_slope", circle_slope)

# %% [markdown]
# ### Exercise: train any model
#
# Write `machine_epoch(score, slope, X, y, w, rate)`, which makes one epoch of the single-sample
# rule and returns the new weights. `score(x, w)` gives $f(x; w)$ for one row `x` of `X`, and
# `slope(x, w)` gives its gradient. Visit the rows in order, count a margin of 0 as a mistake, and
# use the number `rate` for every update. Your function should not need to know which model it is
# training.


# %%
def machine_epoch(score, slope, X, y, w, rate):
    ### BEGIN SOLUTION
    for i in range(len(X)):
        if y[i] * score(X[i], w) <= 0:
            w = w + rate * y[i] * slope(X[i], w)
    return w
    ### END SOLUTION


check("machine_epoch", machine_epoch)

# %% [markdown]
# Your slope says what an update does. A Chinstrap that is left outside widens the circle and pulls
# the centre towards itself. Any other bird that is caught inside narrows the circle and pushes the
# centre away.
#
# > **Predict.** For the linear model, no constant rate was too large. Is that still so?
#
# <details><summary>Answer</summary>
#
# No. The circle's slopes grow with the radius and with the distance from the centre, so a step that
# overshoots makes the next one longer, just as on a quadratic.
#
# </details>
#
# Step through the epochs and watch the two circles find the Chinstraps. Then raise the rate until
# one of them diverges.

# %% name="circles"
explore(scenes.round_machine())

# %% [markdown]
# **Figure 6.6.** The batch and single-sample rules fit a circle round the Chinstrap penguins: the
# circles after a chosen epoch, and the mistakes so far. At a large learning rate the batch rule
# diverges.

# %% [markdown]
# At $\eta = 0.003$ both rules end with 24 mistakes or fewer, which no line can match. At
# $\eta = 0.03$ the batch rule diverges. The rules carry over to any differentiable model, but the
# guarantees do not. Our proof used a correction that was the same wherever $w$ stood, and without
# that we must choose the rate by experiment.

# %% tags=["claim"]
every, chinstrap = scenes.chinstrap_or_not()
fewest = len(every)
for bird in every:  # any line can be moved until it touches two birds, with no more of them wrong
    offsets = every - bird
    sides = offsets[offsets.any(axis=1)] @ [[0, 1], [-1, 0]] @ offsets.T * chinstrap
    fewest = min(fewest, (sides < -1e-9).sum(axis=1).min(), (sides > 1e-9).sum(axis=1).min())
assert fewest == 36 and len(every) == 342
for batch in (False, True):
    counts = scenes.circles(batch, 0.003)[1]
    assert counts[0] == 93 and counts[-1] <= 24
assert np.abs(scenes.circles(True, 0.03)[0][-1]).max() > 1e20
circle = scenes.circles(False, 0.003)[0]
stepped = machine_epoch(helpers.circle_score, circle_slope, every, chinstrap, circle[0], 0.003)
assert np.allclose(stepped, circle[1])

# %% [markdown]
# ## In scikit-learn (optional)
#
# `SGDClassifier` descends one sample at a time, on a surrogate loss of your choice. The trap is in
# its defaults: the hinge loss, a penalty on large weights, shuffled rows and a falling rate. Its
# schedules also count every visit, where ours count only the updates.
#
# ```python
# from sklearn.linear_model import SGDClassifier
#
# birds = cl.load_penguins(["bill_length_mm", "bill_depth_mm"], ["Adelie", "Chinstrap"])
# X, y = cl.standardise(birds.X), birds.y
# theirs = SGDClassifier(loss="perceptron", penalty=None, learning_rate="constant", eta0=2)
# theirs.set_params(shuffle=False, tol=None, max_iter=20).fit(X, y)
#
# ours = cl.perceptron(X, y, learning_rate=2, max_epochs=20)
# np.allclose(np.append(theirs.intercept_, theirs.coef_), ours.weights)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - The 0-1 loss is piecewise constant, so we descend a surrogate: the perceptron, hinge or logistic
#   loss.
# - The perceptron criterion adds up $-y\,w^\top \tilde x$ over the mistakes. Its subgradient gives
#   the batch rule and the single-sample rule, which at $\eta = 2$ is Rosenblatt's.
# - On separable data a constant rate converges, and so does $\eta/k$. On other data, $\eta/k$ makes
#   the updates shrink to zero.
# - From zero, a constant rate changes no decision. And zero itself minimises the criterion.
# - For any other differentiable model, replace $\tilde x$ by the gradient of the score.

# %% [markdown]
# **A colleague sweeps twenty constant rates for a perceptron that starts from zero, and finds that
# they all score the same on the validation set. What has gone wrong?**
#
# <details><summary>Answer</summary>
#
# Nothing. The twenty runs differ only in the length of $w$, so they are one classifier. The order
# of the rows, the scaling of the features and the schedule are things that could make a difference.
#
# </details>
#
# **Can the weights with the lower criterion be the worse classifier, even when both have the same
# length?**
#
# <details><summary>Answer</summary>
#
# Yes. Ten mistakes at a distance of 0.01 from the boundary cost a tenth as much as one mistake at a
# distance of 1. That is the price of any surrogate loss: we minimise one thing, and must still
# measure the other.
#
# </details>
#
# The criterion ignores a sample as soon as it is right, by however little, and its scores have no
# meaning beyond their sign. [The next lesson](07_logistic_regression.ipynb) asks the score to say
# how *sure* the classifier is, and arrives at the logistic loss of Figure 6.5.

# %% [markdown]
# ## Problems
#
# **Problem 6.1.** The samples $x = -1$, $1$ and $3$ have the labels $-1$, $+1$ and $+1$, and the
# weights are $w = (2, -1)$, with the bias first. (a) Find the perceptron criterion and its
# gradient. (b) Make one update of the batch rule, with $\eta = 1$. (c) From the original weights,
# make one epoch of the single-sample rule, with $\eta = 1$. How many mistakes does each rule leave?
#
# <details><summary>Solution</summary>
#
# (a) The scores are $3$, $1$ and $-1$, so the margins are $-3$, $1$ and $-1$. The first and third
# samples are mistakes, and $C = 3 + 1 = 4$. Their vectors $y\tilde x$ are $(-1, 1)$ and $(1, 3)$,
# so by equation (6.2) the gradient is $(0, -4)$.
#
# (b) The weights become $(2, 3)$. The margins are $1$, $5$ and $11$, so no mistake is left.
#
# (c) The first sample changes the weights to $(1, 0)$. The other two then have a margin of 1, and
# cause no update. The first is still a mistake, with a margin of $-1$.
#
# </details>
#
# **Problem 6.2.** (a) Find the five losses of Figure 6.5 for samples with the margins $-1$,
# $\tfrac12$ and $3$. (b) Prove that the mean hinge loss is never below the training error rate. (c)
# Show that no constant multiple of the perceptron loss has this property.
#
# <details><summary>Solution</summary>
#
# (a) Put each margin into the formulas for $\ell(m)$.
#
# | Margin | 0-1 | Perceptron | Hinge | Logistic | Squared |
# |---|---|---|---|---|---|
# | $-1$ | 1 | 1 | 2 | 1.89 | 4 |
# | $\tfrac12$ | 0 | 0 | 0.5 | 0.68 | 0.25 |
# | $3$ | 0 | 0 | 0 | 0.07 | 4 |
#
# (b) If $m \le 0$, the hinge loss is $1 - m \ge 1$. Otherwise it is at least 0. So it is at least
# the 0-1 loss for each sample, and therefore in the mean.
#
# (c) Take any weights that make a mistake, and multiply them by a small $a > 0$. The error rate
# stays the same, while every perceptron loss is multiplied by $a$. For a small enough $a$, any
# fixed multiple of their mean is below the error rate.
#
# </details>
#
# **Problem 6.3.** Let $C(w) = |w|$, with one weight. (a) Find all of its subgradients at $w = 0$.
# (b) Run the subgradient method from $w = 1$ at the constant rate 0.4. Does it converge? (c) Prove
# that, for any loss, $w$ is a global minimum exactly when 0 is a subgradient there.
#
# <details><summary>Solution</summary>
#
# (a) Inequality (6.4) asks that $|w'| \ge g\,w'$ for all $w'$. Positive $w'$ require $g \le 1$, and
# negative $w'$ require $g \ge -1$. So the subgradients are the numbers from $-1$ to $1$.
#
# (b) Away from 0 the slope is $\pm 1$, so the weight goes to $0.6$, $0.2$, $-0.2$, $0.2$, and
# alternates for ever. The slope does not shrink near the minimum, so the rate must shrink instead.
#
# (c) With $g = 0$, inequality (6.4) reads $C(w') \ge C(w)$ for all $w'$. That is the definition of
# a global minimum.
#
# </details>
#
# **Problem 6.4.** Prove that the vector $g$ of equation (6.2) is a subgradient of the perceptron
# criterion at every $w$, including those on a crease.
#
# <details><summary>Solution</summary>
#
# By equation (6.1), $C(w) = g^\top w$. So inequality (6.4) reduces to $C(w') \ge g^\top w'$. Now
# $C(w')$ is a sum of the terms $\max(0, -y_i\,w'^\top \tilde x_i)$. For $i$ in $M(w)$, the term is
# at least $-y_i\,w'^\top \tilde x_i$. For any other $i$, it is at least 0. Adding these up gives
# $C(w') \ge g^\top w'$.
#
# </details>
#
# **Problem 6.5.** The single-sample rule runs on linearly separable data, from any start. (a) Prove
# that it converges under the schedule $\eta(k) = 1/\sqrt k$. You may use
# $\sum_{k=1}^K 1/k \le 1 + \log K$. (b) Give an example in which it never converges under
# $\eta(k) = 2^{-k}$.
#
# <details><summary>Solution</summary>
#
# (a) Each of the first $K$ rates is at least $1/\sqrt K$, so the left side of inequality (6.6) is
# at least $u^\top w^{(0)} + \gamma\sqrt K$. The right side is at most
# $\sqrt{\lVert w^{(0)}\rVert^2 + R^2 (1 + \log K)}$. Since $K$ outgrows $\log K$, the inequality
# fails for a large enough $K$. So the updates end.
#
# (b) Take one sample, $x = 0$ with the label $+1$, whose margin is the bias. Start with a bias of
# $-2$. Each update adds $2^{-k}$ to it, and these add up to less than 1. The bias stays below $-1$,
# and the sample is a mistake for ever.
#
# </details>

# %% tags=["claim"]
trio, given = (np.array([[-1.0], [1], [3]]), np.array([-1.0, 1, 1])), np.array([2.0, -1])
assert helpers.margins(given, *trio).tolist() == [-3, 1, -1]
assert perceptron_criterion(given, *trio) == 4
assert criterion_gradient(given, *trio).tolist() == [0, -4]
ends = [rule(*trio, given, lambda k: 1, 1)[0] for rule in (batch_rule, single_sample_rule)]
assert np.array_equal(ends, [[2, 3], [1, 0]])
assert [helpers.margins(end, *trio).tolist() for end in ends] == [[1, 5, 11], [-1, 1, 1]]
table = [loss(np.array([-1, 0.5, 3])).round(2).tolist() for loss in pictures.LOSSES.values()]
assert table == [[1, 0, 0], [1, 0, 0], [2, 0.5, 0], [1.89, 0.68, 0.07], [4, 0.25, 4]]
hops = cl.gradient_descent(cl.Function(lambda w: abs(w[0]), np.sign), [1], 0.4, steps=5)
assert np.allclose(hops.path[1:, 0], [0.6, 0.2, -0.2, 0.2, -0.2])
lone = single_sample_rule(np.zeros((1, 1)), [1], np.array([-2.0, 0]), lambda k: 2.0**-k, 40)
assert lone[0][0] < -1 and len(lone[1]) == 40

# %% [markdown]
# ## Further reading
#
# - Richard Duda, Peter Hart and David Stork, *Pattern Classification*, second edition, 2001,
#   section 5.5. The perceptron criterion at length, with the batch and single-sample rules and
#   proofs of convergence.
# - Christopher Bishop, *Pattern Recognition and Machine Learning*, section 4.1.7. A short
#   derivation of the perceptron as descent on its criterion, good for revision.
# - The scikit-learn example "SGD: convex loss functions". It draws further surrogates against the
#   margin, among them the squared hinge and the modified Huber loss.

# %% [markdown] tags=["glossary"]
# - **batch rule** (batch perceptron): Updating the weights once an epoch, by the sum of the
#   corrections for all of the mistakes.
# - **hinge loss**: The loss $\max(0, 1 - m)$ for a sample with the margin $m$.
# - **perceptron criterion** (perceptron loss): The sum of minus the margins of the misclassified
#   samples.
# - **piecewise constant**: Level everywhere except at jumps, so that the gradient is zero wherever
#   it exists.
# - **piecewise linear**: Made of flat, tilted pieces.
# - **single-sample rule** (online perceptron): Updating the weights at once at each misclassified
#   sample.
# - **subgradient**: The slope of a plane that touches a loss at a point and nowhere rises above it.
# - **subgradient method**: Gradient descent that uses a subgradient where there is no gradient.
# - **surrogate loss**: A loss that is minimised in place of the 0-1 loss, because it has a useful
#   slope.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Say** why gradient descent cannot minimise the number of mistakes.
# - **Derive** the perceptron's rule from a loss that does have a slope.
# - **Prove** that it converges on separable data, from any start and at any constant rate.
# - **Compare** the losses that linear classifiers use.
# - **Train** a model that is not linear by the same rule.
#
# Notes: Rosenblatt gave us a rule that we could only justify afterwards, whereas gradient descent
# turns any loss into a rule. Today the two meet. The room needs lessons 03 to 05, and the first
# sitting ends with the learning rate.

# %% [markdown] tags=["slide"]
# ## The loss that we care about is the count of mistakes
#
# We tell Chinstrap penguins ($y = +1$) from Adelies ($y = -1$) by their bills.
#
# The **score** is $w^\top \tilde x$, for weights $w$, and features $\tilde x$ led by a 1.
#
# A sample's **margin** is $m = y\,w^\top \tilde x$, and it is a **mistake** if $m \le 0$.
#
# . . .
#
# > Descend the count from a poor guess. The run reports "converged" without taking a step, and 200
# > of the 219 birds are wrong.
#
# Notes: The features are the bill's length and depth, both standardised, and the gradient comes
# from finite differences. Before the press, ask how well descent will do. Afterwards ask what it
# must have seen to announce convergence.

# %% [markdown] tags=["slide"]
# ## Close up, the count has no slope to follow
#
# It is **piecewise constant**: its gradient is zero, or does not exist. We need a **surrogate
# loss**, with a slope, to minimise in its place.
#
# ![](staircase)
#
# Notes: The other weights are held still. From afar the way down is obvious, but a gradient is
# taken close up. A slight move of the boundary usually crosses no bird, and when it does cross one,
# the count jumps.

# %% [markdown] tags=["slide"]
# ## Charge each mistake for how wrong it is
#
# Let $M(w)$ be the set of mistakes. The **perceptron criterion** adds up minus their margins:
#
# $$C(w) = \sum_{i \in M(w)} -y_i\,w^\top \tilde x_i$$
#
# . . .
#
# - It is never negative, and it is zero if there are no mistakes.
# - It is **piecewise linear**: flat, tilted facets that meet in creases.
# - It is the mistakes' total distance from the boundary, times the length of the weights without
#   the bias.
#
# Notes: The count throws away whether a mistake is nearly right or hopelessly wrong. Ask why this
# loss does not jump when a sample joins M: its margin is zero at that moment. It is a sum by
# tradition, where the course's other losses are means.

# %% [markdown] tags=["slide"]
# ## The criterion slopes where the count is level
#
# Take 25 separable birds, and no bias. Strokes mark mistakes, and darker is lower.
#
# ![](surfaces#2)
#
# Notes: Holding the bias at 0 leaves two weights, which we can draw, and the orange pointer is w.
# The count is a fan of level wedges. The criterion falls all the way to the hatched solutions,
# because the strokes keep getting shorter.

# %% [markdown] tags=["slide"]
# ## Predict: what if $w$ is halved in length?
#
# What happens to the boundary, the count and the criterion?
#
# . . .
#
# > **Answer.** No score changes sign, so only the criterion changes. It is halved.
#
# ![](surfaces)
#
# Notes: Move the length from 1.5 to half of that, and read the caption. Then turn w from 10° to
# −10°: the count stays at one, while the criterion keeps falling towards the hatched solutions.
# Promise to come back to the halving, which is a flaw.

# %% [markdown] tags=["slide"]
# ## Descending the criterion gives the batch rule
#
# Inside a facet, the set $M$ of mistakes is fixed. Update $k$ has the rate $\eta(k)$.
#
# | | | Why |
# |---|---|---|
# | $C(w)$ | $= \sum_{i \in M} -y_i\,w^\top \tilde x_i$ | the criterion |
# | $\nabla C(w)$ | $= -\sum_{i \in M} y_i\,\tilde x_i$ | each term is linear in $w$ |
# | $w$ | $\leftarrow w + \eta(k) \sum_{i \in M} y_i\,\tilde x_i$ | step against the gradient |
#
# . . .
#
# > The **batch rule** adds up the corrections that all of the mistakes ask for, and makes them in
# > one move.
#
# Notes: These are equations (6.2) and (6.3). The weights are held still while we go through the
# data, and we stop when there are no mistakes. Ask what we should do on a crease, where some margin
# is exactly zero.

# %% [markdown] tags=["slide"]
# ## On a crease, a subgradient stands in for the gradient
#
# A vector $g$ is a **subgradient** of $C$ at $w$ if the plane with that slope touches the loss
# there, and nowhere rises above it:
#
# $$C(w') \ge C(w) + g^\top (w' - w) \quad \text{for all } w'$$
#
# . . .
#
# A sample with the margin $m$ costs $\max(0, -m)$. At $m = 0$, every slope from $-1$ to $0$ is a
# subgradient.
#
# . . .
#
# > Counting a zero margin as a mistake picks the slope $-1$.
#
# Notes: Draw the corner on the board, and rock a ruler beneath it. Such a plane always exists here
# because the criterion is convex: it never bends downwards. Descent with such a choice is called
# the subgradient method.

# %% [markdown] tags=["slide"]
# ## The single-sample rule corrects each mistake at once
#
# Visit the samples in turn. Whenever sample $i$ is a mistake, descend its term alone:
#
# $$w \leftarrow w + \eta(k)\,y_i\,\tilde x_i$$
#
# This is the **single-sample rule**. In an epoch, or pass through the data, it makes one update for
# each mistake that it meets.
#
# . . .
#
# > On the penguins, ten epochs at $\eta = 0.01$ take us from 200 mistakes to 4.
#
# Notes: The first mistake already tells us something, so why read the rest before moving? The next
# sample is judged by the new weights, and k counts updates, not visits. This is the course's first
# example of stochastic gradient descent.

# %% [markdown] tags=["slide"]
# ## Question: may we go back to the top each time?
#
# Find the first mistake, correct it, and look again from the first row. No line separates these
# birds.
#
# . . .
#
# > **Answer.** No. The early rows contradict each other, so there is always a mistake among them.
# > After 5,000 updates, only 4 of the 68 Chinstraps have had a turn.
#
# . . .
#
# Carry on from where you were, so that every sample has its turn in every epoch.
#
# Notes: This is a tempting way to write the loop, so take a show of hands. The Adelies come first
# in the table. Any order of the rows will do, though it affects where the weights end up.

# %% [markdown] tags=["slide"]
# ## Rosenblatt's rule is descent at the rate 2
#
# The perceptron predicts $\hat y$, the sign of the score $w^\top \tilde x$, for a label
# $y = \pm 1$. Suppose that the score is not exactly 0.
#
# | | | Why |
# |---|---|---|
# | $w$ | $\leftarrow w + (y - \hat y)\,\tilde x$ | Rosenblatt's update |
# | $y - \hat y$ | $= 0$ | if it is right, so nothing moves |
# | $y - \hat y$ | $= 2y$ | if it is wrong, since $\hat y = -y$ |
# | $w$ | $\leftarrow w + 2\,y\,\tilde x$ | at each mistake: the single-sample rule, with $\eta = 2$ |
#
# Notes: From the poor guess, the two programs agree to every digit. At a score of exactly 0,
# NumPy's sign is 0, so Rosenblatt takes only half of our step. That matters from a start of zero,
# where every score is 0.

# %% [markdown] tags=["slide"]
# ## Question: what does a larger rate change?
#
# Run the single-sample rule from $w = 0$, once at $\eta = 0.01$ and once at $\eta = 100$. How do
# the runs differ? Does either diverge?
#
# . . .
#
# > **Answer.** Neither diverges. They correct the same samples, and end at the same boundary. One
# > set of weights is 10,000 times the other.
#
# Notes: After the last lesson, most will expect one run to crawl and the other to explode. Collect
# those predictions before the press. The next slide shows the runs, and the one after gives the
# reason.

# %% [markdown] tags=["slide"]
# ## From zero, all constant rates give one boundary
#
# A line can separate these two species. From a poor guess, the rate does matter: at $\eta = 0.01$
# the rule needs 130 updates.
#
# ![](constant_rate)
#
# Notes: Sweep the rate from end to end, and have the room watch the boundary stay still while the
# weights in the caption change. Then switch to the poor guess, and find the rates that are slow.
# Point out that no rate is too large.

# %% [markdown] tags=["slide"]
# ## The rate only weighs the start against the corrections
#
# Let $w^{(0)}$ be the start, $\eta > 0$ a constant rate, and $s$ the sum of the corrections
# $y_i\,\tilde x_i$ made so far.
#
# | | | Why |
# |---|---|---|
# | $w$ | $= w^{(0)} + \eta\,s$ | add up the updates |
# | | $= \eta\,(w^{(0)}/\eta + s)$ | take out the factor $\eta$ |
#
# . . .
#
# A positive factor changes the sign of no score, so it cannot change which mistake comes next.
#
# . . .
#
# > The run makes the decisions of a run at rate 1 from $w^{(0)}/\eta$. If $w^{(0)} = 0$, the rate
# > drops out.
#
# Notes: It is an induction: two runs with the same s agree on the next mistake, and then have the
# same s again. The argument holds for the batch rule too. The first sitting ends here.

# %% [markdown] tags=["slide"]
# ## On separable data, every update makes progress
#
# Suppose that the data is **separable**: some unit vector $u$ gives every sample a margin
# $y\,u^\top \tilde x \ge \gamma > 0$.
#
# The single-sample rule corrects a mistake at the rate $\eta(k) > 0$, and the new weights are $w'$.
# Call $u^\top w$ the **progress**.
#
# | | | Why |
# |---|---|---|
# | $w'$ | $= w + \eta(k)\,y\,\tilde x$ | the update |
# | $u^\top w'$ | $= u^\top w + \eta(k)\,y\,u^\top \tilde x$ | take the dot product with $u$ |
# | | $\ge u^\top w + \eta(k)\,\gamma$ | every margin under $u$ is at least $\gamma$ |
#
# Notes: Open the second sitting by recalling the convergence theorem of lesson 03, which we now
# extend to any start and to a changing rate. The algorithm never knows u. Progress along u could
# come merely from w growing longer, so we must bound the length too.

# %% [markdown] tags=["slide"]
# ## But an update cannot lengthen the weights by much
#
# Let $R$ be the largest length $\lVert \tilde x_i\rVert$ of any sample.
#
# | | | Why |
# |---|---|---|
# | $\lVert w'\rVert^2$ | $= \lVert w + \eta(k)\,y\,\tilde x\rVert^2$ | the same update |
# | | $= \lVert w\rVert^2 + 2\eta(k)\,y\,w^\top \tilde x + \eta(k)^2 \lVert \tilde x\rVert^2$ | multiply out, with $y^2 = 1$ |
# | | $\le \lVert w\rVert^2 + \eta(k)^2 \lVert \tilde x\rVert^2$ | a mistake has $y\,w^\top \tilde x \le 0$ |
# | | $\le \lVert w\rVert^2 + \eta(k)^2 R^2$ | no sample is longer than $R$ |
#
# Notes: Stop at the second line, and ask what we know about the middle term. This is the only place
# where the proof uses the fact that the sample was a mistake. Unlike on a quadratic, a correction
# has a bounded length wherever the weights stand.

# %% [markdown] tags=["slide"]
# ## The progress can never exceed the length
#
# On separable data, let $w$ be the weights after $K$ updates from the start $w^{(0)}$. The sums run
# over $k = 1, \dots, K$.
#
# | | | Why |
# |---|---|---|
# | $u^\top w^{(0)} + \gamma \sum_k \eta(k)$ | $\le u^\top w$ | add up the progress |
# | | $\le \lVert w\rVert$ | $u$ is a unit vector |
# | | $\le \sqrt{\lVert w^{(0)}\rVert^2 + R^2 \sum_k \eta(k)^2}$ | add up the growth |
#
# . . .
#
# > If the left side would outgrow the right, the updates must end. Since every sample gets its
# > turn, no mistake is then left.
#
# Notes: This is inequality (6.6), and it must hold for as long as there are updates to make. Have
# the room put in a constant rate, and say how each side grows with K.

# %% [markdown] tags=["slide"]
# ## On separable data, a constant rate and $\eta/k$ converge
#
# From any start, and for any $\eta > 0$, the progress would outgrow the length as the number $K$ of
# updates rises.
#
# | Rate $\eta(k)$ | The progress grows at least like | The bound on the length |
# |---|---|---|
# | $\eta$ | $\gamma\,\eta\,K$ | grows only like $R\,\eta\sqrt K$ |
# | $\eta/k$ | $\gamma\,\eta \log K$, since $\sum 1/k > \log K$ | stays finite, since $\sum 1/k^2 < 2$ |
#
# . . .
#
# From zero, a constant rate cancels, and leaves $K \le (R/\gamma)^2$, where $R$ is the longest
# sample's length and $\gamma$ the margin.
#
# . . .
#
# > If the data is not separable, the updates never end. But under $\eta/k$ they shrink to zero.
#
# Notes: The bound from zero is the one from lesson 03. Ask why anyone would want η/k, when the
# logarithm grows so slowly, and then give the last press. At a constant rate the last update is as
# large as the first, so the answer depends on when you stop.

# %% [markdown] tags=["slide"]
# ## The same proof covers the batch rule
#
# On separable data, its correction $b$ adds up $y_i\,\tilde x_i$ over the mistakes. There are
# between 1 and $n$ of them, where $n$ is the number of samples.
#
# | | | Why |
# |---|---|---|
# | $u^\top b$ | $\ge \gamma$ | each term makes at least that progress |
# | $w^\top b$ | $\le 0$ | each term comes from a mistake |
# | $\lVert b\rVert$ | $\le nR$ | no term is longer than $R$ |
#
# . . .
#
# > The proof used nothing else. So the batch rule converges too, with $nR$ in place of $R$.
#
# Notes: Ask which three facts about a correction the proof relied on, and let the room check each
# for a sum. The bound on the number of updates is much weaker now, but it is still finite.

# %% [markdown] tags=["slide"]
# ## Predict: will $\eta/k$ converge in 40 epochs?
#
# Watch the left panel, where the species are separable. The single-sample rule starts from the poor
# guess, with $\eta = 0.01$.
#
# . . .
#
# > **Answer.** Nowhere near. The proof says that the updates end, but not that they end soon.
#
# ![](two_rules)
#
# Notes: The picture starts at a constant rate of 1, so switch the schedule and then lower the rate.
# The rule makes about 11,000 updates, whose rates add up to only about ten times η. Then raise η
# until it gets somewhere, which takes about 0.3.

# %% [markdown] tags=["slide"]
# ## On overlapping classes, $\eta/k$ lets the boundary settle
#
# On the right, the single-sample rule's last 15 boundaries nearly coincide. At a constant rate they
# fanned out, with 3 to 14 mistakes.
#
# On the left, the batch rule needs more than 40 epochs to mend its last mistake.
#
# ![](two_rules#2)
#
# Notes: Go back a slide to see the fan of boundaries at the constant rate. Settling does not mean
# settling on the best line. The batch rule is steady either way, because its first update adds up
# 200 corrections, and later ones hardly turn so long a vector.

# %% [markdown] tags=["slide"]
# ## The criterion has a useless minimum at zero
#
# Multiplying $w$ by $a > 0$ changes no decision, yet $C(a\,w) = a\,C(w)$. So $w = 0$ minimises the
# criterion on every data set, and classifies nothing.
#
# . . .
#
# Descend it in small steps, on the overlapping penguins:
#
# | Step | Criterion | Length of $w$ | Mistakes |
# |---|---|---|---|
# | 0 | about $10^{-1}$ | about $10^{-1}$ | 4 |
# | 1,500 | about $10^{-3}$ | about $10^{-3}$ | about 6 |
#
# . . .
#
# > Never judge a perceptron by its criterion. Count the mistakes.
#
# Notes: This is the halving from the first explorer, carried to its end. On these birds zero is the
# only minimum. Our two rules escape it because every sample counts as a mistake there, and because
# their steps are large enough to keep the weights long.

# %% [markdown] tags=["slide"]
# ## Question: does a lower criterion mean fewer mistakes?
#
# Two classifiers have weights of the same length, bias apart, so neither gains by shrinking. One
# has the lower criterion. Must it make fewer mistakes?
#
# . . .
#
# > **Answer.** No. Ten mistakes at a distance of 0.01 from the boundary cost a tenth as much as one
# > mistake at a distance of 1.
#
# . . .
#
# With any surrogate, we minimise one thing and must still measure the other.
#
# Notes: Ask pairs to sketch a counterexample. If they are stuck, remind them that the criterion
# adds up distances, where the count adds up ones.

# %% [markdown] tags=["slide"]
# ## Linear classifiers differ in what a margin costs
#
# A sample's margin $m$ is its label, $\pm 1$, times its score.
#
# | Loss | Cost of one sample | Used by |
# |---|---|---|
# | 0-1 | $1$ if $m \le 0$, otherwise $0$ | the error rate |
# | perceptron | $\max(0, -m)$ | the perceptron |
# | **hinge** | $\max(0, 1 - m)$ | the support vector machine |
# | logistic | $\log_2(1 + e^{-m})$ | logistic regression |
# | squared | $(1 - m)^2$ | least squares |
#
# Notes: Have the room put a margin of zero into each row. Only the perceptron loss charges nothing,
# which is the cause of its minimum at zero. The last row is the usual squared error, because the
# label's square is 1.

# %% [markdown] tags=["slide"]
# ## Three of the surrogates bound the 0-1 loss
#
# The hinge, logistic and squared losses never fall below it. So a small mean loss guarantees a
# small training error.
#
# ![](margin_losses)
#
# Notes: Find the stretch where the perceptron loss dips under the step. The hinge is that loss
# moved one unit to the right, and the logistic loss is like a hinge with its corner smoothed. The
# squared loss rises again beyond a margin of 1, which makes it a poor match. All four surrogates
# are convex.

# %% [markdown] tags=["slide"]
# ## The same rule trains any differentiable score
#
# Let a model predict the sign of a score $f(x; w)$, whose gradient with respect to $w$ is
# $\nabla f$. The set of mistakes is $M$.
#
# | | | Why |
# |---|---|---|
# | $C(w)$ | $= \sum_{i \in M} -y_i\,f(x_i; w)$ | the margin is now $y\,f$ |
# | $\nabla C(w)$ | $= -\sum_{i \in M} y_i\,\nabla f(x_i; w)$ | differentiate term by term |
# | $w$ | $\leftarrow w + \eta(k)\,y_i\,\nabla f(x_i; w)$ | descend one term at each mistake |
#
# . . .
#
# > A linear score has $\nabla f = \tilde x$. Rosenblatt's $\tilde x$ was a gradient all along.
#
# Notes: The sample is held fixed when we differentiate. The last line is the single-sample rule,
# and keeping the sum gives the batch rule. Rosenblatt's recipe belongs to the linear model, but a
# loss can be carried anywhere.

# %% [markdown] tags=["slide"]
# ## A circle picks out the Chinstraps better than any line
#
# With radius $r$ and centre $c$ as its weights, the score is $f = r^2 - \lVert x - c\rVert^2$. No
# line makes fewer than 36 mistakes here.
#
# The score is quadratic in $r$ and $c$, so $\nabla f$ now depends on the weights.
#
# ![](circles#3)
#
# Notes: All three species are now present, with Adelies on one side of the Chinstraps and Gentoos
# on another. A Chinstrap left outside widens the circle and pulls the centre towards itself, and
# another bird caught inside does the opposite. Leave the gradient of this score for the exercise.

# %% [markdown] tags=["slide"]
# ## Predict: can a rate be too large for the circle?
#
# For a linear score, no constant rate was too large.
#
# . . .
#
# > **Answer.** Yes. At $\eta = 0.03$ the batch rule diverges. A quadratic score's slopes grow with
# > its weights, so an overshoot lengthens the next step.
#
# ![](circles)
#
# Notes: Step through the epochs first, and then raise the rate. Ask which line of the convergence
# proof has failed: a correction is no longer the same wherever the weights stand. The rules carry
# over to other models, but the guarantees do not.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - The count of mistakes has no useful slope, so we descend a surrogate.
# - The perceptron criterion adds up minus the mistakes' margins. Descending it gives the batch and
#   single-sample rules.
# - On separable data, both converge at any constant rate, and at $\eta/k$.
# - From zero, all constant rates decide alike. Zero itself minimises the criterion.
# - For another differentiable model, replace $\tilde x$ by the score's gradient.
#
# Notes: Set the five exercises. The criterion ignores a sample as soon as it is right, and its
# scores mean nothing beyond their sign. Next time we ask the score to say how sure the classifier
# is, and arrive at the logistic loss.
