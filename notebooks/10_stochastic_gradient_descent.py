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
# # 10 · Stochastic gradient descent
#
# To learn how a country will vote, nobody asks every voter. Yet before each step, gradient descent
# asks every training image which way the weights should move. The thousandth picture has little to
# add to what the first hundred said. What if we asked only a few, and moved at once?
#
# Our problem is a hard pair from Fashion-MNIST, a collection of photographs of clothes: T-shirts
# against shirts. The model is logistic regression on all 784 pixels, with a bias. We subtract
# the mean training image from every image. The pixels already share one unit, so we do not divide
# by their spreads.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.stochastic_gradient_descent import helpers, pictures, scenes

tops = cl.load_fashion(["T-shirt", "shirt"])
parts = cl.split(tops.X, tops.y == "shirt", (0.6, 0.2, 0.2))
mean_image = parts[0][0].mean(axis=0)
train, dev, test = (cl.LogisticLoss(X - mean_image, y) for X, y in parts)
n, zeros = len(train), np.zeros(785)
print(f"{n:,} training, {len(dev)} validation and {len(test)} test images")

# %% tags=["figure"] name="tops"
shown = np.concatenate([np.flatnonzero(tops.y == name)[:5] for name in ("T-shirt", "shirt")])
plots.show(
    plots.gallery(tops.images[shown], tops.y[shown]),
    alt="Five T-shirts and five shirts, as small grey pictures. Most of the shirts have long "
    "sleeves, but otherwise the two kinds look much alike.",
)

# %% [markdown]
# **Figure 10.1.** Five T-shirts and five shirts from Fashion-MNIST, each of 28 × 28 pixels.

# %% [markdown]
# Here are two runs. One asks all 1,200 images before each step. The other asks ten, chosen at
# random. We plot them against the work done, which is the number of images looked at.

# %%
whole = cl.gradient_descent(train, zeros, learning_rate=0.5, steps=40)
polled = cl.sgd(train, zeros, learning_rate=0.1, batch_size=10, epochs=6, record_every=4)

# %% tags=["figure"] name="polled"
fig, ax = plots.figure(size=(6.4, 3.0))
ax.plot(whole.steps * n, whole.losses, "o--", color=plots.ORANGE, label="1,200 images a step")
ax.plot(polled.steps * 10, polled.losses, "-", color=plots.BLUE, label="10 images a step")
ax.set(xlabel="images looked at", ylabel="training loss", xlim=(-50, 6 * n + 50), ylim=(0.25, 0.72))
ax.legend()
plots.show(
    fig,
    alt="Training loss against images looked at. The run that asks ten images a step falls at "
    "once, with small wobbles, and stays well below the run that asks them all.",
)

# %% [markdown]
# **Figure 10.2.** Training loss against the work done. Steps that use ten random images lower the
# loss far sooner than steps that use all 1,200.

# %% [markdown]
# By the time the careful run has taken its first step, the hasty one has taken 120, and reached a
# loss that the careful run will need several more steps to match. The careful run is **batch
# gradient descent**, also called full-batch descent. The hasty one is **stochastic gradient
# descent**, or SGD ("stochastic" means random). Nearly every large model is trained by some form of
# it.
#
# In this lesson you will write it, measure the noise that it brings, and learn to choose the rate
# and the number of images together. You need [the learning rate](05_learning_rate.ipynb),
# [the logistic gradient](08_training_logistic_regression.ipynb), and the mean and variance of a
# random variable.
#
# **Sitting 1 of 2: about 65 minutes.** Mini-batches, and the noise in their gradients.

# %% tags=["claim"]
assert n == 1200 and np.array_equal(train.design, scenes.shirts()[0].design)
assert polled.steps[30] == 120 and polled.losses[30] < whole.losses[3]

# %% [markdown]
# ## Mini-batches and epochs
#
# We do not really care about these 1,200 images. We care about the loss $\ell$ on an image that we
# have not seen yet, drawn from all the T-shirts and shirts that there might be. Its expectation,
# written $\mathbb E$, is the **expected risk**. The mean over the training set, the empirical risk,
# is our estimate of it. With $\ell_i$ for the loss on sample $i$,
#
# $$C(w) = \frac1n \sum_i \ell_i(w) \approx \mathbb E\bigl[\ell(w)\bigr].$$
#
# So the gradient that we have been calling exact is itself an estimate, the mean of the $n$
# gradients $g_i = \nabla \ell_i(w)$. A mean of fewer of them is a rougher estimate of the same
# thing. Choose $B$ samples at random. They are a **mini-batch**, or just a batch, and $B$ is the
# **batch size**. Step along their mean gradient:
#
# $$g = \frac1B \sum_{i \in \text{batch}} g_i, \qquad w \leftarrow w - \eta\,g. \tag{10.1}$$
#
# Each place in the batch is equally likely to hold any of the $n$ samples, so the expected value
# of each term is $\tfrac1n \sum_i g_i$, and so is that of their mean:
#
# $$\mathbb E[g] = \nabla C(w).$$

# %% [markdown]
# We say that $g$ is an **unbiased estimate** of the gradient. Any one step may go uphill, but the
# errors favour no direction. With $B = n$, equation (10.1) is batch gradient descent. With $B = 1$
# it is the single-sample rule of [the perceptron criterion](06_perceptron_criterion.ipynb), in a
# random order. Some books keep the name SGD for that case, which they also call online or
# sequential gradient descent, and say mini-batch gradient descent for the rest.
#
# There are two ways to choose the samples. In **sampling with replacement**, we pick each one
# afresh from the whole set, as if by rolling an $n$-sided die. That is the easier way to analyse,
# but it is wasteful: after $n$ draws, a given sample has been missed with probability
# $(1 - 1/n)^n \approx 1/e$, so over a third of the data is still unseen.
#
# In practice we use **sampling without replacement**, or random reshuffling, as if dealing cards.
# Shuffle the row numbers, and deal them into batches until none are left. That is one epoch. Then
# shuffle again. If $B$ does not divide $n$, the last batch of each epoch is short, and is averaged
# over its own size.

# %%
for rows in cl.mini_batches(7, batch_size=3, epochs=2):
    print(rows)

# %% [markdown]
# ### Exercise: counting steps
#
# Write `steps_in_run(n, batch_size, epochs)`, which returns the number of steps in a run that deals
# its batches in this way. The batch size may be larger than `n`.


# %%
def steps_in_run(n, batch_size, epochs):
    ### BEGIN SOLUTION
    return epochs * int(np.ceil(n / batch_size))
    ### END SOLUTION


check("steps_in_run", steps_in_run)

# %% [markdown]
# ### Exercise: dealing the batches
#
# Write `shuffled_batches(n, batch_size, epochs, seed)`, without `cl.mini_batches`. It returns one
# list of all the batches, epoch after epoch. A batch is an array of row numbers from 0 to `n - 1`.
# Every epoch has a fresh shuffle, and ends with its short batch if there is one. Take your
# randomness from `np.random.default_rng(seed)`. Any proper shuffle will pass.


# %%
def shuffled_batches(n, batch_size, epochs, seed):
    ### BEGIN SOLUTION
    rng, batches = np.random.default_rng(seed), []
    for _ in range(epochs):
        order = rng.permutation(n)
        batches += [order[first : first + batch_size] for first in range(0, n, batch_size)]
    return batches
    ### END SOLUTION


check("shuffled_batches", shuffled_batches)

# %% [markdown]
# ### Exercise: stochastic gradient descent
#
# Write `sgd_path(gradient, start, schedule, batches)`. The function `gradient(w, rows)` returns the
# mean gradient over those rows, and `schedule(k)` is the rate for step $k = 1, 2, \dots$. Take one
# step for each batch in the list `batches`, in order. Return an array whose rows are `start` and
# then the weights after each step. Do not use `cl.sgd`, or `helpers.follow_batches`, which is the
# course's answer.


# %%
def sgd_path(gradient, start, schedule, batches):
    ### BEGIN SOLUTION
    w, path = start, [start]
    for k, rows in enumerate(batches, start=1):
        w = w - schedule(k) * gradient(w, rows)
        path.append(w)
    return np.array(path)
    ### END SOLUTION


check("sgd_path", sgd_path)

# %% [markdown]
# Does the shuffle matter? Data often arrives sorted, with a folder for each class. Let us train for
# one epoch in that order, all the T-shirts and then all the shirts, and compare it with the two
# random orders. `train.take(rows)` is the same loss on those rows alone, and `train.design` and
# `train.y` are its $\tilde X$ and its labels.


# %%
def batch_gradient(w, rows):
    return train.take(rows).gradient(w)


def error_rate(problem, w):
    return np.mean((problem.design @ w > 0) != problem.y)


rng = np.random.default_rng(0)
orders = {
    "sorted by class": np.argsort(train.y, kind="stable"),
    "with replacement": rng.integers(n, size=n),
    "shuffled": rng.permutation(n),
}
after_one_epoch = {}
for name, order in orders.items():
    w = helpers.follow_batches(batch_gradient, zeros, lambda k: 0.3, order.reshape(-1, 10))[-1]
    after_one_epoch[name] = w
    print(
        f"{name:<17} saw {len(set(order)):>5,} images, training loss {train.loss(w):.3f}, "
        f"calls {np.mean(train.design @ w > 0):.0%} of them shirts"
    )

# %% [markdown]
# About half of the images are shirts, but the sorted run calls most of them shirts. Its last 60
# batches held little else, and the weights learnt that "shirt" is a safe answer. A sorted batch is
# a biased estimate, so its errors add up where random ones would cancel. The two random orders are
# both sound, and one run is too little to tell them apart. From now on, we shuffle.

# %% tags=["claim"]
sorted_w = after_one_epoch["sorted by class"]
assert 0.47 < train.y.mean() < 0.53 and np.mean(train.design @ sorted_w > 0) > 0.7
assert train.y[orders["sorted by class"][-600:]].mean() > 0.95
assert train.loss(sorted_w) > 1.2 * train.loss(after_one_epoch["shuffled"])
assert len(set(orders["with replacement"])) < 2 * n / 3
mine = sgd_path(batch_gradient, zeros, lambda k: 0.1, shuffled_batches(n, 10, 6, 0))
assert np.allclose(mine[-1], polled.weights) and len(mine) == 1 + steps_in_run(n, 10, 6)

# %% [markdown]
# ## Gradient noise and batch size
#
# A batch's error, $g - \nabla C$, is called **gradient noise**. To find its size, fix the weights,
# and let $e_i = g_i - \nabla C$ be the error that we would make by asking sample $i$ alone. These
# errors sum to zero. Their mean squared length $S^2$ is the **gradient variance**. The error of a
# batch is the mean of $B$ of them, so its squared length is a sum over all pairs of the batch's
# members:
#
# $$S^2 = \frac1n \sum_i \lVert e_i\rVert^2, \qquad
#   \lVert g - \nabla C\rVert^2 = \frac1{B^2} \sum_{i, j \in \text{batch}} e_i^\top e_j.$$
#
# There are $B$ terms that pair a member with itself, and each is $S^2$ on average. With
# replacement, the other terms pair two independent errors of mean zero, so on average they vanish.
# That leaves
#
# $$\mathbb E\,\lVert g - \nabla C\rVert^2 = \frac{B\,S^2}{B^2} = \frac{S^2}{B}. \tag{10.2}$$
#
# Without replacement, the second of a pair is one of the other $n - 1$ errors, which sum to $-e_i$.
# So each of the $B(B - 1)$ other terms averages $-S^2/(n - 1)$, and
#
# $$\mathbb E\,\lVert g - \nabla C\rVert^2 = \frac{S^2}{B}\,\Bigl(1 - \frac{B - 1}{n - 1}\Bigr).
#   \tag{10.3}$$

# %% [markdown]
# The extra factor in equation (10.3) is the **finite population correction**. It is close to 1 for
# a small batch, and falls to zero when the batch is the whole set. So the typical length of the
# noise, its root mean square, is about $S/\sqrt B$. Let us measure it, at the weights that batch
# gradient descent had after ten steps, by drawing many batches of each size.

# %%
w = whole.path[10]
exact = train.gradient(w)
sizes = np.array([1, 3, 10, 30, 100, 300, 1000])


def measured_noise(size, replace):
    draws = (rng.choice(n, size, replace=replace) for _ in range(40 + 2000 // size))
    return np.sqrt(np.mean([np.sum((batch_gradient(w, rows) - exact) ** 2) for rows in draws]))


rolled = np.array([measured_noise(size, replace=True) for size in sizes])
dealt = np.array([measured_noise(size, replace=False) for size in sizes])

# %% tags=["figure"] name="noise"
fig, ax = plots.figure(size=(6.4, 3.3))
every = np.geomspace(1, 1100, 200)
ax.plot(every, rolled[0] / np.sqrt(every), "-", color=plots.BLUE, lw=1)
ax.plot(every, rolled[0] * np.sqrt((n - every) / (n - 1) / every), "--", color=plots.ORANGE, lw=1)
ax.plot(sizes, rolled, "o", color=plots.BLUE, ms=7, label="with replacement")
ax.plot(sizes, dealt, "^", color=plots.ORANGE, label="without replacement")
ax.axhline(np.linalg.norm(exact), color=plots.BLACK, ls=":", lw=1.2)
ax.annotate("length of the whole set's gradient", (1, 1.12 * np.linalg.norm(exact)), size=9.5)
ax.set(xscale="log", yscale="log", xlabel="batch size $B$", ylabel="typical length of the noise")
ax.legend()
plots.show(
    fig,
    alt="Measured gradient noise against batch size, on log scales. The points follow the lines "
    "of the theory, with a slope of minus one half. Without replacement the noise drops faster "
    "as the batch nears the whole set. Even at 100 images it exceeds the gradient itself.",
)

# %% [markdown]
# **Figure 10.3.** The length of the gradient noise against the batch size. The points are measured,
# and the lines are the square roots of equations (10.2) and (10.3). The noise falls as $1/\sqrt B$,
# and at 100 images is still longer than the gradient itself (dotted).

# %% [markdown]
# That square root is the reason why SGD wins. A batch of 100 costs a hundred times as much as a
# single image, and is only ten times as accurate: *the returns diminish*. The same work could have
# bought a hundred rough steps, whose errors also partly cancel, and each of which starts from a
# better place than the last.
#
# Here a batch of ten has noise many times as long as the gradient itself. It was not so at the
# start, when the weights were wrong in a way that most images agreed about. As we near a minimum
# the gradient shrinks to zero. But the samples usually go on disagreeing, and then the noise is all
# that is left.
#
# ### Exercise: the disagreement among samples
#
# Write `gradient_variance(X, y, w)`, which returns $S^2$ exactly for logistic regression with no
# regularisation. `X` has shape `(n, d)` with no column of ones, `y` holds 0s and 1s, and `w` has
# the bias first. Recall that $g_i = (\hat y_i - y_i)\,\tilde x_i$, where
# $\hat y_i = \sigma(w^\top \tilde x_i)$. You may use `cl.sigmoid` and `cl.with_ones`.


# %%
def gradient_variance(X, y, w):
    ### BEGIN SOLUTION
    design = cl.with_ones(X)
    gradients = (cl.sigmoid(design @ w) - y)[:, None] * design
    errors = gradients - gradients.mean(axis=0)
    return np.mean(np.sum(errors**2, axis=1))
    ### END SOLUTION


check("gradient_variance", gradient_variance)

# %% tags=["claim"]
S = np.sqrt(gradient_variance(train.design[:, 1:], train.y, w))
assert np.allclose(rolled, S / np.sqrt(sizes), rtol=0.2)
assert np.allclose(dealt, S * np.sqrt((n - sizes) / (n - 1) / sizes), rtol=0.2)
assert rolled[2] > 6 * np.linalg.norm(exact) and dealt[4] > np.linalg.norm(exact)
first_S = np.sqrt(gradient_variance(train.design[:, 1:], train.y, zeros))
assert first_S / np.sqrt(10) < 1.3 * np.linalg.norm(train.gradient(zeros))

# %% [markdown]
# **Sitting 2 of 2: about 65 minutes.** Choosing the rate and batch size, and the uses of noise.

# %% [markdown]
# ## The noise floor
#
# To watch the noise at work we need a problem that we can draw. So for a moment we keep a bias and
# just one feature, standardised: the brightness of the two strips beside the waist, where long
# sleeves would hang. The explorer runs `sgd_path` (in the notebook, your own) for 150 steps at a
# constant rate.
#
# > **Predict.** With $B = 4$ and $\eta = 2$, the path ends up wandering in a cloud round the
# > minimum. You can divide the rate by four, or multiply the batch size by four. Which shrinks the
# > cloud more, and what does each one cost?
#
# <details><summary>Answer</summary>
#
# About equally, though in one short run luck can favour either. The smaller rate needs more steps
# to get there. The larger batch gets there in as few steps as before, but each of them costs four
# times as much.
#
# </details>
#
# Find two very different settings that both end, on average, less than 0.005 above the minimum.
# Compare the numbers of sample gradients that they use.

# %% name="noisy_paths"
explore(scenes.noisy_paths(sgd_path))

# %% [markdown]
# **Figure 10.4.** 150 steps of SGD on two weights: the path from the square towards the minimum
# (the star), and the loss. The path ends in a cloud, which shrinks with a smaller learning rate or
# a larger batch.

# %% [markdown]
# A run has two stages. Far from the minimum, even a small batch points roughly the right way, and
# the loss falls much as it would with the whole set. Then the loss stops falling and jitters about
# a level called the **noise floor**. We can work out its height above the minimum on a parabola,
# $C(w) = \tfrac12 \lambda w^2$. The batch's gradient is $\lambda w + e$, where the noise $e$ has
# mean zero and, by equation (10.2), variance $S^2/B$. So a step is
#
# $$w \leftarrow (1 - \eta\lambda)\,w - \eta\,e.$$
#
# Square this and take the expectation. The cross term vanishes if $e$ is drawn independently of
# $w$. Once the cloud has settled, the mean square $V$ of $w$ is the same before and after a step:
#
# $$V = (1 - \eta\lambda)^2\,V + \frac{\eta^2 S^2}{B}.$$
#
# Since $1 - (1 - \eta\lambda)^2 = \eta\lambda\,(2 - \eta\lambda)$, we can solve for $V$. The mean
# loss is $\tfrac12 \lambda V$, and the last form here holds when $\eta\lambda$ is small:
#
# $$\mathbb E[C] = \frac{\eta\,S^2}{2B\,(2 - \eta\lambda)}
#   \approx \frac{S^2}{4} \cdot \frac{\eta}{B}. \tag{10.4}$$

# %% [markdown]
# At small rates, then, only the ratio $\eta/B$ matters. *Smaller batches want smaller steps*, in
# proportion. A quadratic is several parabolas, whose floors add up to the same approximate formula,
# with $S^2$ summed over the directions.
#
# So SGD at a constant rate does not converge, unless $S^2$ is zero at the minimum. If some weights
# fit every sample exactly, which is called **interpolation**, then every $g_i$ is zero there, and
# the noise dies away as we approach. Figure 10.8 will show such a case.

# %% [markdown]
# Otherwise, to lower the floor at a fixed batch size, we need a falling rate $\eta(k)$. The
# classical proof of convergence, from the theory of stochastic approximation, asks for the
# **Robbins-Monro conditions**:
#
# $$\sum_k \eta(k) = \infty, \qquad \sum_k \eta(k)^2 < \infty. \tag{10.5}$$
#
# The first lets the weights travel any distance. The second keeps the total noise finite, since
# step $k$ adds a variance of $\eta(k)^2 S^2/B$. The schedule $\eta/k$ meets both.

# %% [markdown]
# With a fixed budget of steps, a cosine schedule is the more usual choice. In these runs of 1,500
# steps, a quarter of the rate and four times the batch lower the floor about equally, and the
# cosine all but removes it.

# %%
sleeves, bottom = scenes.sleeves()
floors = {}
for name, rate, size in [
    ("η = 1,   B = 4", 1.0, 4),
    ("η = 1/4, B = 4", 0.25, 4),
    ("η = 1,   B = 16", 1.0, 16),
    ("cosine from 1, B = 4", cl.cosine_decay(1.0, 1500), 4),
]:
    run = cl.sgd(sleeves, [-1.5, -1], rate, size, epochs=1500 * size // n, record_every=5)
    late = run.losses[-10:] if callable(rate) else run.losses[60:]
    floors[name] = late.mean() - sleeves.loss(bottom)
    print(f"{name:<21} settles {floors[name]:.4f} above the minimum")

# %% tags=["claim"]
high, slower, larger, annealed = floors.values()
assert 3 < high / slower < 7 and 3 < high / larger < 7 and annealed < slower / 4
theory = gradient_variance(sleeves.design[:, 1:], sleeves.y, bottom) / 4 * (1 / 4)
assert np.isclose(high, theory, rtol=0.3)
for rate, size in ((0.5, 16), (2, 240)):
    few = cl.sgd(sleeves, scenes.PATH_START, rate, size, epochs=size // 8 + 1, record_every=1)
    assert few.losses[51:151].mean() - sleeves.loss(bottom) < 0.005

# %% [markdown]
# ## The linear scaling rule
#
# Figure 10.4 gives every run 150 steps, which is unfair to small batches, because a step on a large
# batch takes more work. The cost of a run is the number of sample gradients that it computes:
#
# $$\text{cost} = \text{samples per step} \times \text{steps} = n \times \text{epochs}.$$
#
# A fair contest fixes the cost, so that a batch ten times as large gets a tenth of the steps.

# %% [markdown]
# Back, then, to all 784 pixels. Each cell of the next map is a real run of five epochs, made by
# `cl.sweep`, which moves all the rates of a row together. We judge a run by its final loss on the
# validation set.
#
# > **Predict.** What shape will the region of good runs have? Can the whole set, with its five
# > exact steps, keep up by using a very large rate?
#
# <details><summary>Answer</summary>
#
# A diagonal band, along which $\eta/B$ is constant. But the band cannot go on for ever. Even exact
# gradients are unstable above $2/\lambda_{\max}$, so the largest batches cannot take steps long
# enough to make up for having so few.
#
# </details>
#
# Start from the good run at $B = 100$, and lower the batch size to 1 without touching the rate.
# Then repair the run. Last, find the largest batch that still gets a validation loss below 0.41.

# %% name="budget_map"
explore(scenes.budget_map())

# %% [markdown]
# **Figure 10.5.** SGD on the shirts at equal cost. Left: the validation loss after five epochs, for
# each learning rate and batch size. A dot marks each row's best rate, and the good runs form a
# diagonal band. Right: the losses during the run that is marked by a square.

# %% [markdown]
# Along the band the runs are nearly alike, and there is a simple reason. So long as the weights
# move little, $B$ single-sample steps at the rate $\eta$ add up to one step on their batch at the
# rate $B\eta$. This gives the **linear scaling rule**: when you multiply the batch size by some
# factor, multiply the learning rate by it too.
#
# The rule fails at the top of the map, where the best rate stops growing. At the starting weights,
# the stability limit $2/\lambda_{\max}$ is about 0.5. Beyond a **critical batch size**, here a few
# hundred images, a larger batch takes fewer steps and cannot make them longer.

# %% tags=["claim"]
finals = {size: curves.dev[:, -1] for size, curves in scenes.budget_runs().items()}
chosen = {size: scenes.RATES[losses.argmin()] for size, losses in finals.items()}
half = scenes.RATES.index(0.5)
assert finals[100][half] < 0.41 and finals[1][half] > 1.5 and 50 < 0.5 / chosen[1] < 150
assert np.ptp([finals[size].min() for size in (1, 3, 10, 30, 100)]) < 0.01
assert all(0.3 < chosen[size] / (size * chosen[1]) < 3 for size in (3, 10, 30, 100))
assert finals[300].min() < 0.41 < finals[1200].min() and max(chosen[300], chosen[1200]) <= 1
assert round(2 / np.linalg.eigvalsh(train.hessian(zeros))[-1], 1) == 0.5

# %% [markdown]
# ## Batch size and running time
#
# Counted in sample gradients, a batch of 1 is as good as a batch of 100. Measured in seconds, it is
# not. The gradients within a batch are all taken at the same weights, so none has to wait for
# another, and they become one matrix product that the processor works on many numbers at a time.
# Steps, on the other hand, must come one after another, and each has a fixed overhead. The next
# cell times a batch's gradient on the computer that runs it, so your picture will differ from
# anyone else's.

# %%
from timeit import repeat

seconds = []
for size in sizes:
    batch = train.take(np.arange(size))
    seconds.append(min(repeat(lambda b=batch: b.gradient(w), number=10, repeat=7)) / 10)

# %% tags=["figure"] name="timing"
fig, axes = plots.figure(2, size=(7.6, 2.8))
for ax, per, name in zip(axes, (1, sizes), ("batch", "image")):
    ax.plot(sizes, 1e6 * np.array(seconds) / per, "o-")
    ax.set(xscale="log", yscale="log", xlabel="batch size $B$")
    ax.set(ylabel="time (microseconds)", title=f"For each {name}")
plots.show(
    fig,
    alt="The measured time of one gradient against the batch size, on log scales: for the whole "
    "batch on the left, and divided by the number of images on the right.",
)

# %% [markdown]
# **Figure 10.6.** The time that one computer takes to compute a batch's gradient: in total (left),
# and for each image (right). Small batches cost the most for each image.

# %% [markdown]
# Look for two stretches in the left-hand curve. Where it is nearly level, the overhead dominates
# and extra images come almost free. Where it climbs in proportion to $B$, the hardware is full, and
# the time for each image on the right stops improving. A graphics processor has thousands of
# arithmetic units, and so takes a far larger batch to fill.
#
# That gives a way to choose. Take a batch large enough to fill the hardware, as long as it is still
# below the critical batch size, and then sweep the rate for that batch.
#
# ### Exercise: a batch that does not fit
#
# With large images, memory may run out before you reach the batch size that you want. The remedy is
# **gradient accumulation**: computing the gradient in pieces. Write
# `accumulated_gradient(gradient, w, rows, most)`. It returns the mean gradient over the whole array
# `rows`. As before, `gradient(w, some_rows)` returns a mean, but it fails if it is given more than
# `most` rows at once.


# %%
def accumulated_gradient(gradient, w, rows, most):
    ### BEGIN SOLUTION
    pieces = [rows[first : first + most] for first in range(0, len(rows), most)]
    return sum(len(piece) * gradient(w, piece) for piece in pieces) / len(rows)
    ### END SOLUTION


check("accumulated_gradient", accumulated_gradient)

# %% [markdown]
# ## Escaping local minima
#
# So far, noise has been the price of cheap steps. It can also be useful, in two ways. Our convex
# loss shows neither clearly, so we shall make up a small problem for each.
#
# First, noise can carry the weights out of a local minimum. Give sample $i$ the loss
# $\ell_i(w) = \tfrac14 w^4 - \tfrac12 w^2 + z_i w$, where the tilts $z_i$ vary widely and have a
# mean of 0.2. The mean loss has a shallow well near $w = 1$ and a deep one near $w = -1$. We start
# 200 runs in the shallow well, where exact descent would stay for ever, and let the rate fall on a
# cosine. The runs are independent, so one array can hold them all.

# %%
tilts = 0.2 + 2 * cl.standardise(rng.normal(size=(1000, 1))).ravel()


def wells_gradient(w, rows):
    return w**3 - w + tilts[rows].mean(axis=1)


walks = {}
for size in (2, 8, 32):
    draws = (rng.integers(1000, size=(200, size)) for _ in range(2000))
    walks[size] = helpers.follow_batches(
        wells_gradient, np.ones(200), cl.cosine_decay(0.1, 2000), draws
    )
    print(f"B = {size:<3} {np.mean(walks[size][-1] < 0):4.0%} of the runs end in the deep well")

# %% tags=["figure"] name="wells"
fig, (left, right) = plots.figure(2, size=(7.6, 2.9), width_ratios=(1, 2.2), sharey=True)
ws = np.linspace(-1.8, 1.8, 200)
left.plot(ws**4 / 4 - ws**2 / 2 + 0.2 * ws, ws, color=plots.BLACK)
left.set(xlabel="mean loss", ylabel="weight $w$", xlim=(-0.55, 0.5), ylim=(-1.8, 1.8))
for size, colour, width in ((2, plots.BLUE, 0.5), (32, plots.ORANGE, 1.2)):
    walk = walks[size][:, np.argsort(walks[size][-1])[100]]  # the run with the median ending
    right.plot(walk, "-", color=colour, lw=width)
    right.annotate(f"B = {size}", (2000, walk[-1] + 0.25), ha="right")
right.set(xlabel="step $k$", xlim=(0, 2000))
plots.show(
    fig,
    alt="A loss with a shallow well near w = 1 and a deep one near w = -1, beside two runs. With "
    "a batch of 32 the weight stays in the shallow well. With a batch of 2 it jumps to the deep "
    "well, and settles there as the rate falls.",
)

# %% [markdown]
# **Figure 10.7.** Left: a loss with two wells, drawn on its side. Right: two runs of SGD that start
# in the shallow well. The noisier run crosses into the deep well, and stays as the rate falls.

# %% tags=["claim"]
assert np.isclose(tilts.mean(), 0.2)
escaped = [np.mean(walk[-1] < 0) for walk in walks.values()]
assert escaped[0] > 0.9 and 0.03 < escaped[1] < 0.5 and escaped[2] < 0.03

# %% [markdown]
# Several errors in the same direction can carry the weight over the hill. The way back is a longer
# climb, so it happens more rarely, and as the rate falls most of the noisy runs are caught in the
# deep well. This is a tendency, and no guarantee: with a batch of 8, most runs never get out.

# %% [markdown]
# ## Implicit regularisation
#
# With more weights than samples, many different weights may fit the training set perfectly. The
# loss cannot choose among them, so the optimiser's route decides which we reach. If that route
# favours simple solutions, with no term in the loss to ask for them, we call it **implicit
# regularisation**. Noise is one source of it.

# %% [markdown]
# Large models are built in *layers*, each working on the output of the one before. In about the
# smallest example, a *diagonal linear network*, each feature passes through two weights in turn:
#
# $$f(x; u, v) = \sum_j u_j v_j x_j.$$
#
# This is still linear regression, with the coefficients $w_j = u_j v_j$. Only the route is new. Let
# $g_j$ be the batch's slope with respect to $w_j$. By the chain rule, a step is
#
# $$u_j \leftarrow u_j - \eta g_j v_j, \qquad v_j \leftarrow v_j - \eta g_j u_j. \tag{10.6}$$
#
# We try it on 40 samples of 100 random features. The target is the sum of the first three, and the
# other 97 are irrelevant. Two runs start from $u_j = 0.3$ and $v_j = 0$, and take 4,000 steps at
# the same rate. One uses all 40 samples at each step, and the other uses one.

# %%
X_toy = np.random.default_rng(0).normal(size=(540, 100))  # 40 to train on, and 500 to validate
y_toy = X_toy[:, :3].sum(axis=1)


def layered_gradient(weights, rows):
    u, v = weights
    g = 2 * (X_toy[rows] @ (u * v) - y_toy[rows]) @ X_toy[rows] / len(rows)
    return np.array([g * v, g * u])


toy_paths, toy_losses = {}, {}
for size in (40, 1):
    start = np.array([np.full(100, 0.3), np.zeros(100)])
    batches = cl.mini_batches(40, size, epochs=100 * size)
    toy_paths[size] = helpers.follow_batches(layered_gradient, start, lambda k: 0.06, batches)
    u, v = toy_paths[size][-1]
    squares = (X_toy @ (u * v) - y_toy) ** 2
    toy_losses[size] = squares[:40].mean(), squares[40:].mean()
    print("B = {:<3} training loss {:.4f}, validation loss {:.3f}".format(size, *toy_losses[size]))

# %% tags=["figure"] name="layered"
plots.show(
    pictures.layered_runs(toy_paths, relevant=3),
    alt="Left: the final coefficients. With a batch of 1 the first three are near 1 and the rest "
    "near 0. With a batch of 40 the first three are smaller and the rest more scattered. Right: "
    "u squared plus v squared for an irrelevant feature stays high with a batch of 40, and "
    "falls with a batch of 1.",
)

# %% [markdown]
# **Figure 10.8.** Two runs that both fit 40 samples with 100 coefficients. Left: the noisy run ends
# nearer to the true coefficients, which are three 1s and then 0s. Right: its noise shrinks
# $u_j^2 + v_j^2$ for the irrelevant features (the median is drawn), which slows their learning.

# %% [markdown]
# Both runs interpolate the training set, so even the noisy one converges at a constant rate. But it
# is much better on new data. The reason comes in three steps.
#
# *First, each coefficient has its own learning rate.* Multiply the two updates (10.6) together, and
# leave out the small term in $\eta^2$:
#
# $$w_j \leftarrow w_j - \eta\,(u_j^2 + v_j^2)\,g_j.$$
#
# This is gradient descent on $w_j$, at the rate $\eta\,(u_j^2 + v_j^2)$. If $u_j$ and $v_j$ are
# both small, the feature can hardly be learnt.
#
# *Second, noise brings $u_j^2$ and $v_j^2$ together.* Square the two updates (10.6). Each square
# has the same cross term, $-2\eta g_j u_j v_j$, which cancels when we subtract:
#
# $$u_j^2 - v_j^2 \;\leftarrow\; (1 - \eta^2 g_j^2)\,(u_j^2 - v_j^2). \tag{10.7}$$
#
# So a step shrinks the difference whichever sign $g_j$ has, provided that $\eta\,|g_j| < 1$. On
# average, $g_j^2$ is the square of the exact slope plus the variance of the noise. Exact slopes are
# small and soon vanish, so with $B = 40$ the difference stays near its first value, 0.09. With
# $B = 1$ the noise keeps $g_j^2$ large, and most of the difference goes.
#
# *Third, that slows only the small coefficients.* Since
# $(u_j^2 + v_j^2)^2 = (u_j^2 - v_j^2)^2 + 4w_j^2$, the sum $u_j^2 + v_j^2$ falls towards $2\,|w_j|$
# as the difference goes. So a coefficient's learning rate comes to be in proportion to its own
# size. The three relevant coefficients have steady slopes, grow, and then learn faster still. The
# others stay small and are left behind. The run ends with a *sparse* solution, in which few
# coefficients are far from zero, and here the truth is sparse too.

# %% tags=["claim"]
assert toy_losses[40][0] < 1e-4 and toy_losses[1][0] < 1e-4
assert toy_losses[1][1] < toy_losses[40][1] / 2
(u_all, v_all), (u, v) = toy_paths[40][-1], toy_paths[1][-1]
assert np.median(u_all**2 - v_all**2).round(2) == 0.09 and np.median(u**2 - v**2) < 0.03
assert (u * v)[:3].mean() > (u_all * v_all)[:3].mean()
assert np.std((u * v)[3:]) < np.std((u_all * v_all)[3:])

# %% [markdown]
# Do not expect this of every problem. In Figure 10.5, the best validation loss was about the same
# for every batch size from 1 to 100. Whether noise helps is a question about new data, so only the
# validation set can answer it.
#
# ## Early stopping
#
# The validation set must also choose the number of epochs. With 785 weights and 1,200 images, our
# model of the shirts can overfit. Let us take a batch of 30, sweep the rate, and train for far
# longer than before, looking at the validation loss after every epoch.

# %%
rates = [0.01, 0.03, 0.1, 0.3, 1.0]
runs = cl.sweep(train, zeros, rates, batch_size=30, epochs=60)
dev_losses = np.array([dev.loss(run.path) for run in runs])  # a row for each rate

winner, epoch = np.unravel_index(dev_losses.argmin(), dev_losses.shape)
kept = runs[winner].path[epoch]
print(f"chosen on the validation set: rate {rates[winner]}, epoch {epoch}")
print(f"error rate: training {error_rate(train, kept):.1%}, test {error_rate(test, kept):.1%}")

# %% tags=["figure"] name="early_stopping"
fig, (left, right) = plots.figure(2, sharey=True)
for rate, run, on_dev in zip(rates, runs, dev_losses):
    left.plot(run.losses, lw=1.4, label=f"η = {rate:g}")
    right.plot(on_dev, lw=1.4)
right.plot(epoch, dev_losses.min(), "*", color=plots.BLACK, ms=11)
left.set(xlabel="epoch", ylabel="loss", title="Training", ylim=(0.1, 0.75))
right.set(xlabel="epoch", title="Validation")
fig.legend(loc="outside upper center", ncols=5)
plots.show(
    fig,
    alt="Training and validation loss over 60 epochs at five rates. The training losses keep "
    "falling. At the larger rates the validation loss soon turns upwards. A star marks "
    "the lowest validation loss.",
)

# %% [markdown]
# **Figure 10.9.** Sixty epochs of SGD on the shirts, at five learning rates. The training loss goes
# on falling, while at the larger rates the validation loss turns upwards. The star marks the
# weights that we keep.

# %% tags=["claim"]
by_training = np.argmin([run.losses[-1] for run in runs])
assert by_training == dev_losses[:, -1].argmax() == 4 and epoch < 60
assert 0.11 < error_rate(test, kept) < 0.17
assert len(test) == 400 and round(np.sqrt(0.14 * 0.86 / 400), 2) == 0.02

# %% [markdown]
# Judged by the training loss, we would take the largest rate and the last epoch, which is the worst
# of the five endings on the validation set. Keeping the weights from the best epoch is called
# **early stopping**. It does much the same job as L2 regularisation, since weights that start at
# zero have not had time to grow large.
#
# We looked at the test set once, after every choice had been made. One image in seven or eight is
# still wrong: to a linear model, many shirts do look like T-shirts. With only 400 test images, that
# figure is uncertain by about two percentage points, which is how it can come out below the
# training error.
#
# ### Exercise: patience
#
# In practice we would not run all 60 epochs. But a noisy validation loss can rise and then fall
# again, so we should not give up at the first rise either. Write
# `epoch_to_keep(dev_losses, patience)`. Read the losses in order, and stop as soon as `patience` of
# them in a row have failed to beat the lowest so far, or when they run out. Return the position,
# counting from 0, of the lowest loss that you have read. No two losses are equal, and `patience` is
# at least 1.


# %%
def epoch_to_keep(dev_losses, patience):
    ### BEGIN SOLUTION
    best = 0
    for epoch, loss in enumerate(dev_losses):
        if loss < dev_losses[best]:
            best = epoch
        if epoch - best >= patience:
            break
    return best
    ### END SOLUTION


check("epoch_to_keep", epoch_to_keep)

# %% [markdown]
# ## In PyTorch (optional)
#
# `torch.optim.SGD` only takes the steps. The batches are yours to supply, and PyTorch's
# `DataLoader` does not shuffle unless you ask. There are two more traps. Gradients accumulate until
# you call `zero_grad`. And the loss must be a mean, as it is by default: `reduction="sum"`
# multiplies the learning rate by $B$.
#
# ```python
# import torch
#
# tops = cl.load_fashion(["T-shirt", "shirt"])
# problem = cl.LogisticLoss(tops.X, tops.y == "shirt")
# X, y = torch.tensor(problem.design), torch.tensor(problem.y)
# w = torch.zeros(785, dtype=torch.float64, requires_grad=True)
# optimiser, loss = torch.optim.SGD([w], lr=0.01), torch.nn.BCEWithLogitsLoss(reduction="mean")
# for rows in cl.mini_batches(len(y), batch_size=30, epochs=2):
#     optimiser.zero_grad()
#     loss(X[rows] @ w, y[rows]).backward()
#     optimiser.step()
#
# ours = cl.sgd(problem, np.zeros(785), learning_rate=0.01, batch_size=30, epochs=2)
# np.allclose(w.detach().numpy(), ours.weights)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - A random batch gives an unbiased estimate of the gradient. Shuffle before every epoch.
# - Its noise falls only as $1/\sqrt B$, while its cost grows as $B$.
# - At a constant rate the loss settles on a floor in proportion to $\eta/B$, unless the weights can
#   fit every sample. Scale the rate with the batch, up to the stability limit, and lower it to
#   finish.
# - Compare runs at equal cost, and take a batch that fills the hardware.
# - Noise can escape minima and can regularise. Choose rate, batch and epochs on the validation set.

# %% [markdown]
# **You make ten copies of every training image. What happens to the cost of a step, and to the
# progress that it makes, for batch gradient descent and for SGD?**
#
# <details><summary>Answer</summary>
#
# The mean loss is the same function as before, so batch gradient descent takes the very same steps
# at ten times the cost. SGD draws from the same mixture of gradients, and neither its cost nor its
# noise grows with $n$. Real data sets are full of near copies, which is why SGD gains most on the
# largest.
#
# </details>
#
# **A training loss has jittered about one level for many epochs. You divide the rate by ten, and it
# drops at once. Why?**
#
# <details><summary>Answer</summary>
#
# The run was sitting on its noise floor, and a tenth of the rate has a floor about a tenth as high,
# or lower. Ten times the batch size would have done the same. Had the run been crawling along a
# narrow valley, a smaller rate would only have slowed it further.
#
# </details>
#
# Small batches made the steps cheap, but they did nothing about narrow valleys.
# [The next lesson](11_momentum.ipynb) does, at almost no cost, by remembering the gradients that
# we have so far thrown away.

# %% [markdown]
# ## Problems
#
# **Problem 10.1.** A model predicts one constant $w$, with the losses
# $\ell_i = \tfrac12 (w - y_i)^2$ on the three targets $y = 1, 3, 8$. Start at $w = 0$, with
# $\eta = \tfrac12$. (a) Take one step of batch gradient descent. (b) Instead, take one epoch of
# single-sample steps, in the order given. (c) Repeat that in the reverse order. Why do the two
# results lie on opposite sides of the minimum?
#
# <details><summary>Solution</summary>
#
# (a) The gradients are $g_i = w - y_i$, with mean $w - 4$. So the minimum is at 4, and the step
# goes to $w = 2$.
#
# (b) Each step moves $w$ halfway to its sample: to 0.5, 1.75 and 4.875.
#
# (c) Now $w$ goes to 4, 3.5 and 2.25. At a constant rate the latest samples count most, so the
# result leans towards whichever came last.
#
# </details>
#
# **Problem 10.2.** For the same three samples, at $w = 0$, (a) find the gradient variance $S^2$.
# (b) List the batches of two that can be drawn without replacement. Show from the list that their
# gradient is unbiased, and check equation (10.3). (c) With replacement, how large a batch brings
# the root mean square of the noise down to 0.1?
#
# <details><summary>Solution</summary>
#
# (a) The gradients are $-1$, $-3$ and $-8$, with mean $-4$. Their errors are 3, 1 and $-4$, so
# $S^2 = 26/3$.
#
# (b) The three pairs have the gradients $-2$, $-4.5$ and $-5.5$, whose mean is $-4$. Their mean
# squared error is $(4 + 0.25 + 2.25)/3 = 13/6$. Equation (10.3) gives
# $\tfrac{13}{3}\,(1 - \tfrac12)$, which is the same.
#
# (c) By equation (10.2) we need $S^2/B \le 0.01$, so $B = 867$. A batch of all three without
# replacement has no noise at all.
#
# </details>
#
# **Problem 10.3.** SGD samples with replacement on a parabola with $\lambda = 1$ and $S^2 = 8$, at
# $\eta = 0.1$ and $B = 4$. (a) Find the noise floor. (b) You move to $B = 32$. Which rate does the
# linear scaling rule give, and what is the floor then? (c) What happens if you follow the rule to
# $B = 128$?
#
# <details><summary>Solution</summary>
#
# (a) By equation (10.4), it is $0.8/(8 \times 1.9) \approx 0.053$.
#
# (b) The rate is 0.8, and the floor is $6.4/(64 \times 1.2) \approx 0.083$. The ratio $\eta/B$ is
# unchanged, but $\eta\lambda$ is no longer small, so the floor has risen.
#
# (c) The rate is 3.2, which is above the stability limit $2/\lambda = 2$. The run diverges.
#
# </details>
#
# **Problem 10.4.** Which of the schedules $\eta(k) = 0.1$, $1/\sqrt k$, $1/k$ and $2^{-k}$ meet the
# Robbins-Monro conditions? For which $p$ does $k^{-p}$ meet them? You may use the fact that
# $\sum_k k^{-q}$ is finite exactly when $q > 1$.
#
# <details><summary>Solution</summary>
#
# The first of conditions (10.5) needs $p \le 1$, and the second needs $2p > 1$. So
# $\tfrac12 < p \le 1$, and $1/k$ meets them. The constant ($p = 0$) and $1/\sqrt k$ fail the
# second. The rates $2^{-k}$ add up to 1, so they fail the first, and the weights may stop short of
# the minimum. (The conditions are sufficient, and not necessary, so a schedule that fails them may
# still work.)
#
# </details>
#
# **Problem 10.5.** Run single-sample SGD with replacement on $\ell_i = \tfrac12 (w - y_i)^2$, for
# any targets, with $\eta(k) = 1/k$. Prove that $w^{(k)}$ is the mean of the $k$ targets drawn so
# far. Deduce that the expected loss is $S^2/(2k)$ above its minimum.
#
# <details><summary>Solution</summary>
#
# Let $t_k$ be the target drawn at step $k$. The step is
# $w^{(k)} = w^{(k-1)} - (w^{(k-1)} - t_k)/k$, or $k\,w^{(k)} = (k - 1)\,w^{(k-1)} + t_k$. At
# $k = 1$ this gives $w^{(1)} = t_1$, and by induction $k\,w^{(k)} = t_1 + \dots + t_k$.
#
# The minimum is at the mean target $\bar y$, and the loss is $\tfrac12 (w - \bar y)^2$ above it.
# The errors are $e_i = \bar y - y_i$, so $S^2$ is the variance of the targets. A mean of $k$
# independent draws has the variance $S^2/k$, and half of that is the result. It falls like $1/k$,
# much more slowly than linear convergence.
#
# </details>
#
# **Problem 10.6.** A linear model $w^\top x$ is trained on the squared loss by SGD, from $w = 0$,
# and converges to weights $w^*$ that fit every sample exactly. Show that $w^*$ is a linear
# combination of the samples $x_i$, and hence that every other exact fit is longer. This is implicit
# regularisation that needs no noise.
#
# <details><summary>Solution</summary>
#
# Each gradient $g_i = 2\,(w^\top x_i - y_i)\,x_i$ is a multiple of $x_i$. The weights start at
# zero, so they are always a linear combination of the samples, and so is their limit:
# $w^* = \sum_i a_i x_i$. Let $w^* + d$ be another exact fit. It makes the same predictions, so
# $d^\top x_i = 0$ for every $i$, and therefore $d^\top w^* = 0$. Then
# $\lVert w^* + d\rVert^2 = \lVert w^*\rVert^2 + \lVert d\rVert^2$, which is larger unless $d = 0$.
#
# </details>

# %% tags=["claim"]
targets = np.array([1.0, 3.0, 8.0])


def constant_path(schedule, batches):
    return sgd_path(lambda w, rows: w - targets[rows].mean(), 0.0, schedule, batches)[1:].tolist()


assert constant_path(lambda k: 0.5, [[0, 1, 2]]) == [2]
assert constant_path(lambda k: 0.5, [[0], [1], [2]]) == [0.5, 1.75, 4.875]
assert constant_path(lambda k: 0.5, [[2], [1], [0]]) == [4, 3.5, 2.25]
pairs = (targets.sum() - targets[::-1]) / 2
assert pairs.tolist() == [2, 4.5, 5.5] and np.allclose(
    [targets.var(), pairs.var()], [26 / 3, 13 / 6]
)
assert np.ceil(targets.var() / 0.01) == 867
for rate, size, floor in ((0.1, 4, 0.053), (0.8, 32, 0.083)):
    assert round(rate**2 * 8 / size / (1 - (1 - rate) ** 2) / 2, 3) == floor
assert np.allclose(constant_path(lambda k: 1 / k, [[0], [1], [2]]), [1, 2, 4])
wide, aims = X_toy[:10], y_toy[:10]
shortest = sgd_path(
    lambda w, rows: 2 * (wide[rows] @ w - aims[rows]) @ wide[rows],
    np.zeros(100),
    lambda k: 0.004,
    cl.mini_batches(10, 1, epochs=60),
)[-1]
assert np.allclose(shortest, np.linalg.pinv(wide) @ aims)

# %% [markdown]
# ## Further reading
#
# - Léon Bottou, Frank Curtis and Jorge Nocedal, "Optimization Methods for Large-Scale Machine
#   Learning", *SIAM Review* 60(2), 2018. A long, readable survey, with the theory of SGD's
#   convergence and of ways to reduce its noise.
# - Priya Goyal and others, [Accurate, Large Minibatch SGD](https://arxiv.org/abs/1706.02677), 2017.
#   The linear scaling rule at work on a large network for images.
# - Scott Pesme, Loucas Pillaud-Vivien and Nicolas Flammarion,
#   [Implicit Bias of SGD for Diagonal Linear Networks](https://arxiv.org/abs/2106.09524),
#   NeurIPS 2021. A research paper that proves, for models like our two-layer one, that noise
#   favours sparse solutions.

# %% [markdown] tags=["glossary"]
# - **batch gradient descent** (full-batch descent): Gradient descent that uses every training
#   sample at every step.
# - **batch size**: The number $B$ of samples whose gradients are averaged for one step.
# - **critical batch size**: The batch size beyond which a larger batch no longer saves steps in
#   proportion.
# - **early stopping**: Keeping the weights from the epoch with the lowest validation loss.
# - **expected risk** (true risk): The expected loss on a new sample, which the empirical risk
#   estimates.
# - **finite population correction**: The factor by which sampling without replacement lowers the
#   variance of a mean.
# - **gradient accumulation**: Computing a batch's gradient in pieces, to save memory.
# - **gradient noise**: The difference between a batch's gradient and the whole training set's.
# - **gradient variance**: The mean squared distance $S^2$ of the samples' gradients from their
#   mean.
# - **implicit regularisation** (implicit bias): An optimiser's preference for some solutions, with
#   no term in the loss that asks for them.
# - **interpolation**: Fitting every training sample exactly.
# - **linear scaling rule**: Changing the learning rate in proportion to the batch size.
# - **mini-batch**: The randomly chosen samples that one step of stochastic gradient descent uses.
# - **noise floor**: The level above the minimum at which the loss settles, under noisy gradients
#   and a constant learning rate.
# - **Robbins-Monro conditions**: That the learning rates have an infinite sum, and their squares a
#   finite sum.
# - **sampling with replacement**: Drawing each sample independently from the whole set.
# - **sampling without replacement** (random reshuffling): Drawing samples so that none comes twice
#   in an epoch.
# - **stochastic gradient descent** (SGD, mini-batch gradient descent): Gradient descent in which
#   each step uses the gradient on a few random samples.
# - **unbiased estimate**: A random estimate whose expectation is the true value.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Train** a model on a few random samples at a time, by stochastic gradient descent.
# - **Work out** how much noise that brings, and where it makes the loss level off.
# - **Choose** the learning rate, the batch size and the length of a run together.
# - **Describe** two ways in which the noise can help.
#
# Notes: Begin with an opinion poll: nobody asks every voter, yet gradient descent asks every image
# before each step. The room needs the mean and variance of a random variable. The first sitting
# ends once we have measured the noise.

# %% [markdown] tags=["slide"]
# ## Gradient descent asks every image before each step
#
# We shall tell T-shirts from shirts, by logistic regression on 784 pixels, with the mean image
# subtracted.
#
# There are 1,200 training images, and the thousandth adds little to what the first hundred said.
#
# ![](tops)
#
# Notes: Let the room say what separates the two classes, and remember the sleeves for later. The
# pictures come from Fashion-MNIST. We keep 400 images each for validation and testing.

# %% [markdown] tags=["slide"]
# ## Ten images a step beat all 1,200, for the same work
#
# **Batch gradient descent** uses every sample at each step. **Stochastic gradient descent** (SGD)
# uses a random few.
#
# ![](polled)
#
# Notes: Draw attention to the horizontal axis, which counts work and not steps. Each dot on the
# dashed curve is one step, and by the first of them the other run has taken 120. Point out the
# wobbles, which are the subject of most of this lesson.

# %% [markdown] tags=["slide"]
# ## Even the exact gradient is only an estimate
#
# We care about the **expected risk** $\mathbb E[\ell(w)]$: the mean loss of the weights $w$ on new
# samples.
#
# . . .
#
# The training loss $C$ estimates it from $n$ samples, with losses $\ell_i$ and gradients
# $g_i = \nabla \ell_i(w)$:
#
# $$C(w) = \frac1n \sum_i \ell_i(w), \qquad \nabla C(w) = \frac1n \sum_i g_i$$
#
# . . .
#
# > A mean of fewer $g_i$ is a rougher estimate of the same thing.
#
# Notes: Ask whether anyone cares about these particular 1,200 images. The training loss is the
# empirical risk, and another training set would give another gradient. So there is little point in
# computing this one to many digits.

# %% [markdown] tags=["slide"]
# ## A random batch gives the right gradient on average
#
# Draw a **mini-batch** of $B$ samples uniformly at random. $B$ is the **batch size**. At the rate
# $\eta$, SGD steps by $w \leftarrow w - \eta\,g$. Now $\mathbb E$ averages over the possible
# batches.
#
# | | | Why |
# |---|---|---|
# | $g$ | $= \frac1B \sum_{i \in \text{batch}} g_i$ | the mean of the batch's gradients |
# | $\mathbb E[g]$ | $= \frac1B \cdot B \cdot \frac1n \sum_i g_i$ | each place is equally likely to hold any sample |
# | | $= \nabla C(w)$ | the whole set's gradient |
#
# . . .
#
# > So $g$ is an **unbiased estimate**. Any one step may still go uphill.
#
# Notes: Ask what equation (10.1) becomes at the two extremes. The whole set gives batch gradient
# descent, and a batch of one is the single-sample rule of lesson 06 in a random order. Some books
# keep the name SGD for that second case.

# %% [markdown] tags=["slide"]
# ## In practice we shuffle, and deal the batches
#
# **Sampling with replacement** draws each sample afresh. After $n$ draws from $n$ samples, over a
# third are typically still unseen.
#
# . . .
#
# **Sampling without replacement** shuffles the samples, and deals them all out. That is one
# **epoch**. With samples 0 to 6, and $B = 3$:
#
# | | Batch 1 | Batch 2 | Batch 3 |
# |---|---|---|---|
# | First epoch | 2, 4, 3 | 6, 5, 0 | 1 |
# | Second epoch | 5, 2, 4 | 6, 1, 0 | 3 |
#
# Notes: The first way is rolling a die, and is easier to analyse, while the second is dealing
# cards. A given sample is missed with probability $(1 - 1/n)^n$, which is about $1/e$. The short
# last batch is averaged over its own size.

# %% [markdown] tags=["slide"]
# ## Question: what if we forget to shuffle?
#
# Train for one epoch, ten images a step: all the T-shirts first, and then all the shirts. About
# half of the images are shirts. What does the model learn?
#
# . . .
#
# > **Answer.** To call most images shirts: about 80% of them, against about 50% after a shuffle. A
# > sorted batch is a biased estimate, so the errors add up where random ones would cancel.
#
# Notes: Data often arrives like this, with a folder for each class. Ask what the last 60 batches
# contained, and which answer was safe on them. Sampling with replacement does about as well as
# shuffling here.

# %% [markdown] tags=["slide"]
# ## The noise's variance falls as one over the batch size
#
# The **gradient noise** is $g - \nabla C$. Sample $i$ alone has the error $e_i = g_i - \nabla C$,
# and the **gradient variance** is $S^2 = \tfrac1n \sum_i \lVert e_i\rVert^2$. Draw $B$ samples with
# replacement.
#
# | | | Why |
# |---|---|---|
# | $g - \nabla C$ | $= \frac1B \sum_{i \in \text{batch}} e_i$ | the batch's error is the mean error |
# | $\mathbb E\,\lVert g - \nabla C\rVert^2$ | $= \frac1{B^2} \sum_{i, j \in \text{batch}} \mathbb E[e_i^\top e_j]$ | multiply out the square |
# | | $= \frac1{B^2}\,(B\,S^2 + 0)$ | $B$ pairs repeat a draw; the others are independent, with mean zero |
# | | $= S^2/B$ | cancel one $B$ |
#
# Notes: The weights are held fixed throughout. Draw the pairs as a square grid on the board. Each
# of the $B$ cells on its diagonal averages $S^2$, and every other cell averages zero, which gives
# equation (10.2).

# %% [markdown] tags=["slide"]
# ## Without replacement, the noise is smaller
#
# The $n$ errors sum to zero. So if one draw has the error $e_i$, the other $n - 1$ errors sum to
# $-e_i$.
#
# | | | Why |
# |---|---|---|
# | $\mathbb E[e_i^\top e_j]$ | $= -\frac{1}{n - 1}\,\mathbb E\,\lVert e_i\rVert^2 = -\frac{S^2}{n - 1}$ | another draw $e_j$ averages $-e_i/(n - 1)$ |
# | $\mathbb E\,\lVert g - \nabla C\rVert^2$ | $= \frac1{B^2} \Bigl(B\,S^2 - B(B - 1)\,\frac{S^2}{n - 1}\Bigr)$ | a batch has $B(B - 1)$ such pairs |
# | | $= \frac{S^2}{B}\,\Bigl(1 - \frac{B - 1}{n - 1}\Bigr)$ | take out the common factor |
#
# . . .
#
# > The bracket is the **finite population correction**. It is near 1 if $B$ is much less than $n$.
#
# Notes: Return to the grid, whose cells off the diagonal are now slightly negative. Have the room
# test equation (10.3) at both ends. A batch of one gives $S^2$, and the whole set has no noise.

# %% [markdown] tags=["slide"]
# ## A hundred times the work is ten times as accurate
#
# The noise's typical length is about $S/\sqrt B$, for batches well short of the whole set. Points
# are measured on the shirts, and lines are the theory.
#
# ![](noise)
#
# Notes: This square root is why SGD wins: the same work could buy a hundred rough steps, each from
# a better place than the last. The weights are those after ten exact steps, where even a batch of
# 100 has noise longer than the gradient. Near a minimum the gradient vanishes, but the samples
# usually go on disagreeing.

# %% [markdown] tags=["slide"]
# ## Question: what do ten copies of the data change?
#
# You make ten copies of every training image. What happens to the cost and the progress of a step,
# with the whole set and with SGD?
#
# . . .
#
# > **Answer.** The mean loss is the same function, so batch gradient descent takes the same steps
# > at ten times the cost. SGD draws from the same mixture of gradients, and its cost and noise
# > hardly change.
#
# Notes: Have them look for $n$ in the formula $S^2/B$. Real data sets are full of near copies,
# which is why SGD gains most on the largest. The first sitting ends here.

# %% [markdown] tags=["slide"]
# ## Predict: a smaller rate, or a larger batch?
#
# Keep a bias and one feature, the brightness where sleeves would hang. SGD ends in a cloud. Which
# shrinks it more: a quarter of the rate $\eta$, or four times the batch $B$?
#
# . . .
#
# > **Answer.** About equally. The smaller rate needs more steps, and the larger batch dearer ones.
#
# ![](noisy_paths)
#
# Notes: With only two weights we can draw the path, and the minimum that it wanders round. Set the
# rate to 2 for a large cloud, and then try each remedy in turn, allowing for luck in so short a
# run. Point out the two stages on the right: a fall, and then jitter about a level.

# %% [markdown] tags=["slide"]
# ## On a parabola, noise stops the error from vanishing
#
# Let $C(w) = \tfrac12 \lambda w^2$, with curvature $\lambda$ and $0 < \eta\lambda < 2$. A batch's
# noise $e$ is independent of $w$, with mean 0 and variance $S^2/B$. Let the mean squared error
# $\mathbb E[w^2]$ settle at $V$.
#
# | | | Why |
# |---|---|---|
# | $w_{\text{new}}$ | $= (1 - \eta\lambda)\,w - \eta\,e$ | the batch's gradient is $\lambda w + e$ |
# | $V$ | $= (1 - \eta\lambda)^2\,V + \eta^2 S^2/B$ | square and average; the cross term vanishes |
# | $V$ | $= \frac{\eta\,S^2}{B\,\lambda\,(2 - \eta\lambda)}$ | $1 - (1 - \eta\lambda)^2 = \eta\lambda\,(2 - \eta\lambda)$ |
#
# Notes: Each step shrinks the cloud by a factor, and the noise adds a fixed amount back. The cloud
# has settled when the two balance, which is why the same $V$ stands on both sides. Set $S$ to zero,
# to recover lesson 05.

# %% [markdown] tags=["slide"]
# ## At small rates, the noise floor depends on $\eta/B$
#
# The **noise floor** is the mean height above the minimum at which the loss settles. On our
# parabola, with the gradient variance $S^2$:
#
# | | | Why |
# |---|---|---|
# | $\mathbb E[C]$ | $= \tfrac12 \lambda V = \frac{\eta\,S^2}{2B\,(2 - \eta\lambda)}$ | $C = \tfrac12 \lambda w^2$, and $V = \mathbb E[w^2]$ |
# | | $\approx \frac{S^2}{4} \cdot \frac{\eta}{B}$ | if $\eta\lambda$ is small |
#
# . . .
#
# > At a constant rate SGD does not converge, unless $S^2 = 0$ at the minimum.
#
# We do have $S^2 = 0$ under **interpolation**, when some weights fit every sample exactly.
#
# Notes: Equation (10.4) explains the tie in the explorer. The curvature has dropped out, so a
# quadratic in many weights has the same approximate floor, with the variance summed over its
# directions. We shall meet a case of interpolation near the end.

# %% [markdown] tags=["slide"]
# ## To get below the floor, let the rate fall
#
# The classical proof of convergence asks that the rate $\eta(k)$ at step $k$ meets the
# **Robbins-Monro conditions**:
#
# $$\sum_k \eta(k) = \infty, \qquad \sum_k \eta(k)^2 < \infty$$
#
# . . .
#
# - The first lets the weights travel any distance.
# - The second keeps the total noise finite, since step $k$ adds the variance $\eta(k)^2 S^2/B$.
#
# . . .
#
# > The schedule $\eta(k) = \eta/k$ meets both. With a fixed budget of steps, a cosine that falls to
# > zero is more usual.
#
# Notes: The proof also needs a well-behaved loss and noise of bounded variance, and it gives
# sufficient conditions only. In the lesson's runs of 1,500 steps, a rate of 1 with a batch of 4
# settles about 0.02 above the minimum. A cosine from the same rate all but removes that floor.

# %% [markdown] tags=["slide"]
# ## Question: why did the loss drop?
#
# A training loss has jittered about one level for many epochs. You divide the rate by ten, and it
# drops at once.
#
# . . .
#
# > **Answer.** The run was on its noise floor, and a tenth of the rate has a floor about a tenth as
# > high, or lower. Ten times the batch size would have done much the same.
#
# Notes: Draw the curve, with its sudden step down, which they will see in many papers. Then ask
# what would have happened to a run that was crawling along a narrow valley. A smaller rate would
# only have slowed it further.

# %% [markdown] tags=["slide"]
# ## A fair contest fixes the work, not the steps
#
# The **cost** of a run is the number of sample gradients that it computes:
#
# $$\text{cost} = \text{batch size} \times \text{steps} = \text{samples} \times \text{epochs}$$
#
# . . .
#
# Five epochs on our 1,200 images buy:
#
# | Batch size $B$ | 1 | 100 | 1,200 |
# |---|---|---|---|
# | Steps | 6,000 | 60 | 5 |
#
# Notes: The last explorer gave every run 150 steps, which flattered the large batches. Ask which of
# these three runs they would back, if each may choose its own rate. We now return to all 784
# pixels.

# %% [markdown] tags=["slide"]
# ## At equal cost, the good runs form a diagonal band
#
# Each cell is a run of five epochs. A dot marks each batch size's best rate.
#
# ![](budget_map)
#
# Notes: Start from the good run at a batch of 100, and lower the batch size to 1 without touching
# the rate. The validation loss ends above 1.5, and the room can repair it with about a hundredth of
# the rate. Then look for the largest batch that still gets below 0.41.

# %% [markdown] tags=["slide"]
# ## Scale the rate in proportion to the batch size
#
# Take $B$ single-sample steps at the rate $\eta$, from $w$ to $w'$.
#
# | | | Why |
# |---|---|---|
# | $w' - w$ | $= -\eta\,(g_1 + \dots + g_B)$ | each gradient is taken where the last step ended |
# | | $\approx -B\eta\,g$ | if the weights move little; $g$ is the batch's mean gradient at $w$ |
#
# . . .
#
# > The **linear scaling rule**: multiply the batch size and the rate by the same factor, as long as
# > the steps stay short.
#
# Notes: This is the diagonal band of the map. It is also the ratio that fixed the noise floor, now
# reached by a second route. From a batch of 1 to a batch of 100, the best validation losses differ
# by less than 0.01.

# %% [markdown] tags=["slide"]
# ## The rule fails beyond a critical batch size
#
# Even with exact gradients, the greatest curvature limits the rate, so the dots stop moving right.
#
# Past the **critical batch size**, here a few hundred, a larger batch gets fewer steps, and cannot
# lengthen them. The square marks the whole set.
#
# ![](budget_map#4)
#
# Notes: At the starting weights that limit, $2/\lambda_{\max}$, is about 0.5. Trace the dots
# upwards, and show where they stop moving to the right. The whole set has five exact steps, and no
# rate lets it catch up.

# %% [markdown] tags=["slide"]
# ## Small batches waste the hardware
#
# The time to compute a gradient includes a fixed overhead, which a batch shares. Take a batch that
# fills the hardware, if that is below the critical size.
#
# ![](timing)
#
# Notes: These are times for one gradient on the computer that built the slides, so the students'
# curves will differ. On the left, find the level stretch where extra images come almost free, and
# the climb where the hardware is full. If memory runs out first, compute the batch's gradient in
# pieces, which is called gradient accumulation.

# %% [markdown] tags=["slide"]
# ## Noise can carry the weights out of a local minimum
#
# Both runs start in the shallow well, near $w = 1$, and the rate falls to zero. The run with the
# smaller batch escapes. This is a tendency, and no guarantee.
#
# ![](wells)
#
# Notes: The loss on the left is made up, and is drawn on its side so that its wells line up with
# the runs. Of 200 runs, nearly all escape with a batch of 2, a minority with 8, and hardly any
# with 32. Ask why they seldom come back: the return is a longer climb.

# %% [markdown] tags=["slide"]
# ## When many weights fit, the route chooses among them
#
# **Implicit regularisation** is an optimiser's preference for simple solutions, with no term in the
# loss that asks for them.
#
# . . .
#
# A small example is linear regression with each coefficient written as a product, $w_j = u_j v_j$.
# Let $g_j$ be the batch's slope with respect to $w_j$. By the chain rule, a step is
#
# $$u_j \leftarrow u_j - \eta g_j v_j, \qquad v_j \leftarrow v_j - \eta g_j u_j$$
#
# Notes: This is a diagonal linear network, about the smallest model with two layers. It can express
# exactly the same functions as before, so only the route is new. The subscript now counts features
# and not samples, and both updates in (10.6) use the old values.

# %% [markdown] tags=["slide"]
# ## The noisy run ends nearer to the truth
#
# We fit 40 samples with 100 coefficients. The true ones are three 1s, and then 0s. Both runs fit
# exactly, but the batch of 1 has under half the validation loss. On the right is the median
# $u_j^2 + v_j^2$ of the irrelevant features, which we explain next.
#
# ![](layered)
#
# Notes: The runs share their start, their rate and their 4,000 steps. Because they interpolate,
# even the noisy one converges at a constant rate. Stay on the left-hand panel for now, and ask
# which run has found the three features that matter.

# %% [markdown] tags=["slide"]
# ## Each coefficient has a learning rate of its own
#
# Multiply the two updates together, for one coefficient $w = uv$ with slope $g$.
#
# | | | Why |
# |---|---|---|
# | $w_{\text{new}}$ | $= (u - \eta g v)\,(v - \eta g u)$ | one step on $u$ and on $v$ |
# | | $= w - \eta\,(u^2 + v^2)\,g + \eta^2 g^2 w$ | multiply out |
# | | $\approx w - \eta\,(u^2 + v^2)\,g$ | if $\eta g$ is small |
#
# . . .
#
# > This is descent on $w$ at the rate $\eta\,(u^2 + v^2)$. If $u$ and $v$ are both small, the
# > feature can hardly be learnt.
#
# Notes: We have dropped the subscript, since every feature follows the same rule. Go back to the
# right-hand panel, which now reads as the learning rate of the irrelevant features. It remains to
# see why noise should lower it.

# %% [markdown] tags=["slide"]
# ## Noise brings $u^2$ and $v^2$ together
#
# Our runs start from $u = 0.3$ and $v = 0$. Follow the difference $u^2 - v^2$ through one step.
#
# | | | Why |
# |---|---|---|
# | $u_{\text{new}}^2 - v_{\text{new}}^2$ | $= (u - \eta g v)^2 - (v - \eta g u)^2$ | square the two updates |
# | | $= (1 - \eta^2 g^2)\,(u^2 - v^2)$ | the cross terms cancel |
#
# . . .
#
# If $\eta\,\lvert g\rvert < 1$, the difference shrinks, whatever the sign of $g$. Noise keeps $g^2$
# large, so it shrinks further.
#
# . . .
#
# > With exact gradients the difference stays near 0.09. With a batch of 1, most of it goes.
#
# Notes: This is equation (10.7). On average, $g^2$ is the square of the exact slope plus the
# variance of the noise, and exact slopes soon vanish. Ask what would happen from a start with
# $u = v$: there would be no difference to shrink.

# %% [markdown] tags=["slide"]
# ## So noise slows only the small coefficients
#
# The coefficient $w = uv$ learns at the rate $\eta\,(u^2 + v^2)$.
#
# | | | Why |
# |---|---|---|
# | $(u^2 + v^2)^2$ | $= (u^2 - v^2)^2 + 4w^2$ | multiply out both sides |
# | $\eta\,(u^2 + v^2)$ | $\to 2\eta\,\lvert w\rvert$ | as noise removes the difference $u^2 - v^2$ |
#
# . . .
#
# The difference supplied nearly all of a small coefficient's rate, and hardly any of a large one's.
#
# . . .
#
# > Large coefficients still learn fast, and small ones are left behind.
#
# Notes: The three relevant coefficients have steady slopes, so they grow, and the run ends sparse.
# That helps here because the truth is sparse too, and on the shirts we saw no such gain.

# %% [markdown] tags=["slide"]
# ## Stop early, where the validation loss is lowest
#
# On the shirts, the run with the lowest training loss ends with the worst validation loss. **Early
# stopping** keeps the weights from the best epoch, marked by the star.
#
# ![](early_stopping)
#
# Notes: Cover the right-hand panel, and let the room choose a rate and an epoch from the left.
# Stopping early acts much like L2 regularisation, since the weights have had no time to grow. We
# look at the test set once, after every choice, and one image in seven or eight is still wrong.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - A random batch of $B$ samples gives an unbiased gradient. Shuffle every epoch.
# - Its noise falls as $1/\sqrt B$, while its cost grows as $B$.
# - A small constant rate $\eta$ leaves a noise floor proportional to $\eta/B$, unless every sample
#   is fitted exactly.
# - Scale the rate with the batch, up to the stability limit. Lower it to finish.
# - Noise can also help. Compare runs at equal cost, on validation data.
#
# Notes: The first three exercises build SGD from its parts, and the first explorer then runs their
# own version. Cheap steps have done nothing about narrow valleys. The next lesson does, by
# remembering the gradients that we have so far thrown away.
