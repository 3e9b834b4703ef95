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
# # 03 · The perceptron
#
# Least squares takes in all of the data at once and solves for the answer. In the late 1950s, Frank
# Rosenblatt proposed a classifier that learns more as an apprentice does. Show it one example. If
# it gets it right, say nothing. If it gets it wrong, nudge its weights, and go on to the next.
#
# It is not obvious that this should work, since each nudge is made for the sake of one example and
# may spoil the others. Yet we shall prove that if any straight boundary divides the two classes,
# the nudging finds one, and we shall put a number on how many nudges it can take. You will write
# the rule, watch it run, and see how a single wrong label can keep it running for ever. At the end
# it reads the threes and eights of [lesson 01](01_learning_from_data.ipynb).
#
# You need the linear model and the bias trick of [the last lesson](02_least_squares.ipynb). We
# begin with a problem small enough to watch: 24 penguins, of two species, to be told apart by the
# length and depth of their bills. The origin has been moved to lie among the birds, for a reason
# that the proof will explain.
#
# **Sitting 1 of 2: about 55 minutes.** Linear classifiers, and the perceptron learning rule.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.perceptron import helpers, pictures, scenes

bills, species = scenes.bills()  # 274 birds, shuffled: Adelie is -1, and Gentoo +1
X, y = bills[:24], species[:24]
X_test, y_test = bills[24:], species[24:]

# %% tags=["figure"] name="boundary"
fig, ax = plots.figure(size=(6.2, 4.0))
scenes.draw_birds(ax, X, y)
w = np.array([-0.2, 1.0, -1.0])
normal = w[1:] / np.linalg.norm(w[1:])
bird, start = X[8], np.array([-0.15, -0.35])
foot = bird - (w[0] + w[1:] @ bird) / np.linalg.norm(w[1:]) * normal
ax.plot(*plots.boundary(ax, w), "-", color=plots.BLACK)
ax.plot(*np.transpose([bird, foot]), ":", color=plots.BLACK, lw=1.4)
ax.annotate("", start + 0.35 * normal, start, arrowprops={"arrowstyle": "-|>", "shrinkA": 0})
notes = {"normal $v$": (0.02, -0.47), "$x$": bird + 0.04, "$x'$": foot + [-0.09, 0.03]}
notes |= {"$s$": (bird + foot) / 2 + 0.03, "score > 0": (1.1, -0.45), "score < 0": (0.1, 0.7)}
for text, place in notes.items():
    ax.annotate(text, place)
ax.legend(loc="upper left")
plots.show(
    fig,
    alt="Adelie penguins, with short deep bills, lie above a diagonal line, and Gentoos below it. "
    "An arrow at right angles to the line points to the Gentoo side. A dotted segment joins one "
    "bird to the nearest point of the line.",
)

# %% [markdown]
# **Figure 3.1.** A line separates 24 penguins by species. Its normal $v$ points to the side where
# the score is positive. The bird $x$ lies at a distance $s$ from $x'$, the nearest point of the
# line.

# %% tags=["claim"]
assert len(species) == 274 and (y * (cl.with_ones(X) @ [-0.2, 1, -1]) > 0).all()

# %% [markdown]
# ## Linear classifiers
#
# In **binary classification** there are two classes, which we call $-1$ and $+1$. The linear model
# gives each sample a number, its **score** or activation. A **linear classifier**, also called a
# linear discriminant, answers with the sign of that score:
#
# $$p = w^\top \tilde x, \qquad f(x; w) = \operatorname{sign}(p) =
#   \begin{cases} +1 & \text{if } p > 0, \\ -1 & \text{otherwise.} \end{cases}$$
#
# The **perceptron** is this classifier, trained by Rosenblatt's rule. He meant it as a model of a
# neuron, which fires when its weighted inputs pass a threshold, here $-w_0$.
#
# Think of it as a vote. Each feature argues for one class or the other, as loudly as its weight
# allows, and the bias says who wins when the features are silent. The line in Figure 3.1 has
# $w = (-0.2, 1, -1)$, so a long bill is evidence for Gentoo and a deep one is evidence against.

# %% [markdown]
# ### Exercise: the decision
#
# Write `perceptron_predict(X, w)`. The array `X` has shape `(n, d)`, with no column of ones, and
# `w` holds $d + 1$ weights with the bias first. Return the $n$ predictions, each $-1$ or $+1$.


# %%
def perceptron_predict(X, w):
    ### BEGIN SOLUTION
    return np.where(cl.with_ones(X) @ w > 0, 1, -1)
    ### END SOLUTION


check("perceptron_predict", perceptron_predict)

# %% [markdown]
# ## The decision boundary
#
# The answer changes where the score passes through zero. Write $v = (w_1, \dots, w_d)$ for the
# weights without the bias. Then the **decision boundary** is the set of points $x$ with
#
# $$w_0 + v^\top x = 0.$$
#
# With two features this is a line, with three a plane, and in general a **hyperplane**. Take any
# two points $a$ and $b$ on it, and subtract their equations. The bias cancels and leaves
# $v^\top (a - b) = 0$, so $v$ is perpendicular to every direction within the boundary. It is called
# the **normal**, and it points to the side where the score is positive. Changing $v$ can turn the
# boundary. Changing $w_0$ only slides it.
#
# How far is a sample $x$ from the boundary? Let $x'$ be the nearest point of the boundary, as in
# Figure 3.1. To get from there to $x$ we go some distance $s$ along the unit normal, with $s$
# negative if we go backwards. So $x = x' + s\,v/\lVert v\rVert$, and its score is
#
# $$p = w_0 + v^\top x' + s\,\frac{v^\top v}{\lVert v\rVert} = 0 + s\,\lVert v\rVert,$$
#
# since $x'$ is on the boundary. The signed distance is therefore proportional to the score:
#
# $$s = \frac{w^\top \tilde x}{\lVert v\rVert}. \tag{3.1}$$

# %% [markdown]
# Double all the weights, and every score doubles, but so does $\lVert v\rVert$. The boundary, the
# distances and the decisions stay as they were. Only the *direction* of $w$ matters to a
# perceptron.
#
# ### Exercise: how far from the boundary?
#
# Write `signed_distances(X, w)`, with `X` and `w` as before. Return each sample's distance $s$ from
# the boundary, positive on the $+1$ side and negative on the other. The normal will not be zero.


# %%
def signed_distances(X, w):
    ### BEGIN SOLUTION
    return cl.with_ones(X) @ w / np.linalg.norm(w[1:])
    ### END SOLUTION


check("signed_distances", signed_distances)

# %% [markdown]
# ## The perceptron learning rule
#
# Start with $w = 0$, and visit the samples one after another, which is called **online learning**.
# At a sample $x$ with label $y$, the **perceptron learning rule**, or Rosenblatt's rule, sets
#
# $$w \leftarrow w + \big(y - f(x; w)\big)\,\tilde x. \tag{3.2}$$
#
# The arrow means "becomes". If the prediction is right, then $y - f(x; w) = 0$ and nothing happens.
# If it is wrong, then $f(x; w) = -y$, and we add $2y\tilde x$. We call that an **update**, and one
# pass through all of the samples an **epoch**. When a whole epoch goes by with no update, every
# sample is right and nothing will ever change again. The rule has converged.

# %% [markdown]
# Why should adding a sample to the weights help? With labels of $\pm 1$, the product
# $y\,w^\top \tilde x$ is positive when the label and the score agree and negative when they do not,
# whichever the class. It is called the sample's **margin**, or functional margin. Divided by
# $\lVert v\rVert$, as in equation (3.1), it becomes a distance, the **geometric margin**. After an
# update, since $y^2 = 1$, the margin of the sample that caused it is
#
# $$y\,(w + 2y\tilde x)^\top \tilde x = y\,w^\top \tilde x + 2\,\lVert \tilde x\rVert^2.$$
#
# It has gone up, because the update turns $w$ towards $y\tilde x$ (Figure 3.2). That may not be
# enough to make it positive, and we have promised nothing about the other samples. But it is a step
# in the right direction for this one.

# %% tags=["figure"] name="update"
plots.show(
    pictures.update_as_a_sum(),
    alt="Arrows in the plane of two weights. The old weights make an obtuse angle with the sample. "
    "Adding twice the sample gives new weights in the shaded half, where its margin is positive.",
)

# %% [markdown]
# **Figure 3.2.** One update, drawn in the space of the weights, for a sample with the single
# feature $x = 1$ and the label $+1$. The old weights are more than a right angle from $y\tilde x$,
# so the margin is negative. Adding $2y\tilde x$ carries them into the shaded half of the plane,
# where it is positive.

# %% [markdown]
# One detail needs care. We start from $w = 0$, where *every* score is zero. A program that looks
# only for negative margins never starts, and `np.sign(0)` is 0, which is neither class. So in
# training we count a margin of zero as a mistake, for both classes:
#
# $$\text{if } y\,w^\top \tilde x \le 0, \quad w \leftarrow w + 2y\tilde x. \tag{3.3}$$
#
# Follow this on two samples: $x = -1$ with label $-1$, and $x = +1$ with label $+1$. The first has
# $\tilde x = (1, -1)$ and margin 0, so we subtract twice it and get $w = (-2, 2)$. The second has
# $\tilde x = (1, 1)$ and margin 0 again, so we add twice it and get $w = (0, 4)$. Both margins are
# now 4.

# %%
pair, labels = np.array([[-1.0], [1.0]]), np.array([-1.0, 1.0])
strict = helpers.visits(pair, labels, 10, lambda y, p: 2 * y if y * p < 0 else 0)
print("after 10 epochs, updating at margin < 0:", strict[-1])
print("after 10 epochs, updating at margin ≤ 0:", helpers.visits(pair, labels, 10)[-1])

# %% tags=["claim"]
assert not strict.any() and np.sign(0) == 0
assert helpers.visits(pair, labels, 1).tolist() == [[0, 0], [-2, 2], [0, 4]]

# %% [markdown]
# ### Exercise: the perceptron
#
# In the notebook, the next explorer runs your code.
#
# Write `perceptron_path(X, y, epochs)`, for `X` of shape `(n, d)`
# and labels of $\pm 1$. Start from $d + 1$ zeros, and apply rule (3.3) to the rows in order, for
# exactly `epochs` epochs, with no stopping early. Return an array of `epochs * n + 1` rows: the
# starting weights, and then the weights after every visit, whether or not it changed them. Do it
# without `cl.perceptron`, the library's version.


# %%
def perceptron_path(X, y, epochs):
    ### BEGIN SOLUTION
    w = np.zeros(X.shape[1] + 1)
    path = [w]
    for _ in range(epochs):
        for sample, label in zip(cl.with_ones(X), y):
            if label * (w @ sample) <= 0:
                w = w + 2 * label * sample
            path.append(w)
    return np.array(path)
    ### END SOLUTION


check("perceptron_path", perceptron_path)

# %% [markdown]
# The slider skips the visits at which nothing happens, and stops at each update. After the first
# update, the boundary is out of the picture altogether.
#
# > **Predict.** Each update raises the margin of one bird. Will the number of mistakes go down, or
# > at least not go up, at every update?
#
# <details><summary>Answer</summary>
#
# No. The rule looks at one bird and ignores the rest, and a move that rescues one can lose several.
# The perceptron does not improve steadily on the 0-1 loss.
#
# </details>
#
# Step through the run, and find the update that does the most damage.

# %% name="updates"
explore(scenes.updates(perceptron_path))

# %% [markdown]
# **Figure 3.3.** The perceptron on 24 penguins, one update at a time. The ring marks the bird that
# caused the update, and the side that is classified as Gentoo is shaded. The number of mistakes
# rises and falls before it reaches zero.

# %% [markdown]
# The third update does the most damage. A bird that was only just wrong gets the same full
# correction as any other, and the mistakes jump from 4 to 10. Later the boundary swings less,
# because $w$ grows while the corrections stay the same size. Here is the library's run on the same
# birds.

# %%
fit = cl.perceptron(X, y)
fit

# %% [markdown]
# It makes the same 12 updates, but its weights are exactly half of the explorer's. Like most books,
# `cl.perceptron` adds $\eta\,y\tilde x$, where the learning rate $\eta$ (eta) is 1 unless you ask
# for another. Rule (3.3) has $\eta = 2$. Starting from zero, halving every update halves every $w$,
# and that changes no decision.

# %% tags=["claim"]
path = perceptron_path(X, y, 8)
stops = path[np.append(True, np.diff(path, axis=0).any(axis=1))]
wrong = np.sum(stops @ cl.with_ones(X).T * y <= 0, axis=1)
assert len(stops) == 13 == fit.updates + 1 and wrong[-1] == 0
assert np.diff(wrong).argmax() == 2 and wrong[2:4].tolist() == [4, 10]
assert -0.1 < y[2] * stops[2] @ [1, *X[2]] < 0
assert (cl.with_ones([[1.65, -0.65], [1.65, 0.95], [-0.75, -0.65]]) @ stops[1] < 0).all()
turns = np.vecdot(stops[2:], stops[1:-1]) / np.linalg.norm(stops[2:], axis=1)
turns = np.arccos(turns / np.linalg.norm(stops[1:-1], axis=1))
assert turns[-4:].max() < turns[:4].min()
assert np.allclose(fit.weights, path[-1] / 2)
assert np.allclose(cl.perceptron(X, y, learning_rate=2).weights, path[-1])
assert np.array_equal(perceptron_predict(X_test, path[-1]), fit.predict(X_test))

# %% [markdown]
# **Sitting 2 of 2: about 50 minutes.** Why the rule converges, and what happens when no line
# separates the classes.

# %% [markdown]
# ## The perceptron convergence theorem
#
# If the number of mistakes is not going down, then what is getting better? Suppose that the data is
# **linearly separable**, which means that some weights give every sample a positive margin. Scale
# those weights, bias included, to have length 1, and call them $u$. We do not need to know $u$,
# only that it exists. Two numbers describe how hard the problem is:
#
# $$\gamma = \min_i \; y_i\,u^\top \tilde x_i, \qquad R = \max_i \; \lVert \tilde x_i\rVert.$$
#
# The smallest margin $\gamma$ (gamma) is called the margin of $u$ on the data, and the radius $R$
# is the length of the longest sample (Figure 3.4). Since $u$ has length 1, $\gamma$ is a distance:
# from the nearest $\tilde x_i$ to the hyperplane $u^\top \tilde x = 0$. (The geometric margin
# divides by $\lVert v\rVert$, which leaves out the bias, so it is at least $\gamma$.)
#
# The result that follows is often called Novikoff's theorem, and a limit of this kind is a
# **mistake bound**.
#
# > The **perceptron convergence theorem**: starting from zero, and visiting linearly separable
# > samples in any order, the rule makes at most $(R/\gamma)^2$ updates.

# %% tags=["figure"] name="margin_and_radius"
plots.show(
    pictures.margin_and_radius(),
    alt="Four samples, each multiplied by its label, are arrows from the origin. Their tips lie "
    "within a circle of radius R, and beyond a line at a distance gamma along the unit vector u.",
)

# %% [markdown]
# **Figure 3.4.** Four samples with one feature, drawn as the vectors $y\tilde x$ that updates are
# made of. All of them end in the shaded region: each advances at least $\gamma$ along the unit
# vector $u$, and none is longer than $R$.

# %% [markdown]
# The proof follows two quantities. Write $w^{(k)}$ for the weights after $k$ updates, and let
# $(x, y)$ be the sample that caused update $k$, so that $w^{(k)} = w^{(k-1)} + 2y\tilde x$.
#
# **Progress along $u$ is steady.** Take the dot product of the update with $u$. Every sample has a
# margin of at least $\gamma$ under $u$, so
#
# $$u^\top w^{(k)} = u^\top w^{(k-1)} + 2y\,u^\top \tilde x \ge u^\top w^{(k-1)} + 2\gamma.$$
#
# We began at zero, so after $k$ updates $u^\top w^{(k)} \ge 2k\gamma$.
#
# **The length grows slowly.** Multiply out the squared length of the update:
#
# $$\lVert w^{(k)}\rVert^2 = \lVert w^{(k-1)}\rVert^2 + 4y\,\tilde x^\top w^{(k-1)} +
#   4\,\lVert \tilde x\rVert^2.$$
#
# The middle term is four times the sample's margin before the update. That is zero or negative,
# *because we update only on mistakes*. The last term is at most $4R^2$. So each update adds at most
# $4R^2$ to the squared length, and after $k$ of them $\lVert w^{(k)}\rVert \le 2R\sqrt{k}$.
#
# **Now compare them.** The dot product $u^\top w$ is $\lVert w\rVert$ times the cosine of the angle
# between the two, and a cosine is at most 1. (This is the Cauchy–Schwarz inequality.) So
#
# $$2k\gamma \;\le\; u^\top w^{(k)} \;\le\; \lVert w^{(k)}\rVert \;\le\; 2R\sqrt{k}. \tag{3.4}$$
#
# Divide the two ends by $2\gamma\sqrt{k}$ and square them, and you have $k \le (R/\gamma)^2$.

# %% [markdown]
# The weights are caught between a floor that rises like $k$ and a ceiling that rises only like
# $\sqrt k$, and the updates must end before the two meet. The theorem holds for every separating
# $u$, so we get the most from it by using the one with the **maximum margin**. Finding that is much
# the problem that a *support vector machine* solves, and we shall simply be handed the answer.

# %% tags=["figure"] name="floor_and_ceiling"
u = scenes.widest_margin(X, y)
gamma, R = np.min(y * (cl.with_ones(X) @ u)), np.linalg.norm(cl.with_ones(X), axis=1).max()
path = helpers.visits(X, y, 8)
stops = path[np.append(True, np.diff(path, axis=0).any(axis=1))]
fig, axes = plots.figure(2)
k = np.linspace(0, 10, 200) ** 2
for ax, (width, height) in zip(axes, [(12.5, 14), (100, 40)]):
    ax.plot(k, 2 * R * np.sqrt(k), ":", color=plots.BLACK, label=r"ceiling $2R\sqrt{k}$")
    ax.plot(np.linalg.norm(stops, axis=1), "-o", color=plots.BLUE, ms=3, label="length $‖w‖$")
    ax.plot(stops @ u, "-^", color=plots.ORANGE, ms=3, label=r"progress $u^\top w$")
    ax.plot(k, 2 * k * gamma, "--", color=plots.BLACK, label=r"floor $2k\gamma$")
    ax.set(xlabel="updates $k$", xlim=(0, width), ylim=(0, height))
axes[0].set(title="The run", ylabel="size of the weights")
axes[1].set(title="The same, from further away")
fig.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
plots.show(
    fig,
    alt="The length of the weights and their progress along u both lie between a straight floor "
    "and a square-root ceiling. The run ends at 12 updates. The floor meets the ceiling near 90.",
)

# %% [markdown]
# **Figure 3.5.** The four quantities of inequality (3.4), for the run on 24 penguins. The run ends
# after 12 updates, long before the floor meets the ceiling.

# %% [markdown]
# Here $R = 1.81$ and $\gamma = 0.19$, so the rule could not have made more than 90 updates, in any
# order. It made 12.
#
# ### Exercise: a guarantee
#
# Write `update_bound(X, y, w)`. The labels are $\pm 1$, and `w` is any weight vector but zero, of
# any length, with the bias first. If it gives every sample a positive margin, return the bound
# $(R/\gamma)^2$ that the theorem draws from it, without rounding. If it does not, it guarantees
# nothing, so return `np.inf`.


# %%
def update_bound(X, y, w):
    ### BEGIN SOLUTION
    samples = cl.with_ones(X)
    gamma = np.min(y * (samples @ w)) / np.linalg.norm(w)
    radius = np.linalg.norm(samples, axis=1).max()
    return (radius / gamma) ** 2 if gamma > 0 else np.inf
    ### END SOLUTION


check("update_bound", update_bound)

# %% [markdown]
# ## The mistake bound on real data
#
# The bound $(R/\gamma)^2$ mentions neither the number of samples nor the number of features. Given
# $R$ and $\gamma$, it is the same for a million images as for ten. To see whether $R/\gamma$ really
# is what makes a problem hard, we can try all 45 pairs of digits, each of which turns out to be
# separable in its 64 pixels.

# %% tags=["figure"] name="digit_pairs"
digits, measured = cl.load_digits(), {}
for a, b in zip(*np.triu_indices(10, 1)):
    keep = np.isin(digits.y, [a, b])
    images, signs = digits.X[keep], np.where(digits.y[keep] == b, 1.0, -1.0)
    room = np.min(signs * (cl.with_ones(images) @ scenes.widest_margin(images, signs)))
    size = np.linalg.norm(cl.with_ones(images), axis=1).max()
    measured[f"{a} and {b}"] = (size / room) ** 2, cl.perceptron(images, signs).updates, room
bounds, made, rooms = np.transpose(list(measured.values()))
fig, ax = plots.figure(size=(5.6, 3.4))
ax.loglog([30, 3000], [30, 3000], "--", color=plots.BLACK, label="the most that is allowed")
ax.loglog(bounds, made, "o", color=plots.BLUE, label="a pair of digits")
ax.annotate("1 and 8", measured["1 and 8"][:2], (0, 7), textcoords="offset points", ha="center")
ax.set(xlabel=r"the bound $(R/\gamma)^2$", ylabel="updates made")
ax.legend(loc="upper left")
plots.show(
    fig,
    alt="Updates made against the bound for 45 pairs of digits, on log scales. The points rise "
    "with the bound and all lie well below it. The hardest pair is 1 and 8.",
)

# %% [markdown]
# **Figure 3.6.** The updates that the perceptron makes on each of 45 pairs of digits, against its
# mistake bound. The pairs with larger bounds tend to need more updates.

# %% [markdown]
# The bound is cautious, typically by a factor of 6, but it tells the hard problems from the easy
# ones. It also explains why we moved the origin. Data that lies far from the origin, or has one
# feature in much larger units than another, has a large $R$ with no more room between the classes.
# Take bill depth in millimetres and body mass in grams, which do separate these two species.

# %%
raw = cl.load_penguins(["bill_depth_mm", "body_mass_g"], ["Adelie", "Gentoo"])
rescaled = (raw.X - [17, 4300]) / [2, 800]  # around zero, and of about the same size

print(cl.perceptron(raw.X, raw.y), cl.perceptron(rescaled, raw.y), sep="\n\n")

# %% [markdown]
# On the raw numbers the bound is over a hundred million, and the library gives up after 1,000
# epochs. On the rescaled ones it is about a hundred.

# %% tags=["claim"]
assert (round(R, 2), round(gamma, 2), int(update_bound(X, y, u))) == (1.81, 0.19, 90)
count, lengths = np.arange(13), np.linalg.norm(stops, axis=1)
assert (stops @ u >= 2 * count * gamma - 1e-9).all() and (lengths <= 2 * R * count**0.5).all()
assert len(made) == 45 and (rooms > 0).all() and (made < bounds).all()
assert round(np.median(bounds / made)) == 6 and np.corrcoef(np.log([bounds, made]))[0, 1] > 0.9
assert list(measured)[made.argmax()] == "1 and 8"
signs = np.where(raw.y == "Gentoo", 1.0, -1.0)
assert 1e8 < update_bound(raw.X, signs, scenes.widest_margin(raw.X, signs)) < 2e8
assert 80 < update_bound(rescaled, signs, scenes.widest_margin(rescaled, signs)) < 125
assert [cl.perceptron(each, raw.y).status for each in (raw.X, rescaled)] == ["limit", "converged"]

# %% [markdown]
# ## The solution region
#
# The theorem says that we reach *a* solution. It does not say that we reach $u$. If one line
# separates the classes then so do all the lines near it, and together they form the **solution
# region**, or version space. The perceptron halts at the first point of that region that it happens
# to land on. Let us give it the same 24 birds in 30 different orders, and test each result on the
# 250 birds that we held out.

# %%
rng = np.random.default_rng(0)
orders = [rng.permutation(24) for _ in range(30)]
fits = [cl.perceptron(X[order], y[order]) for order in orders]

test_mistakes = [np.sum(each.predict(X_test) != y_test) for each in fits]
print("converged:", sum(each.status == "converged" for each in fits), "of 30")
print(f"mistakes on the test birds: from {min(test_mistakes)} to {max(test_mistakes)}")

# %% tags=["figure"] name="solutions"
fig, (left, right) = plots.figure(2, size=(7.6, 3.3), width_ratios=(1.45, 1))
scenes.draw_birds(left, X, y)
for each in fits:
    left.plot(*plots.boundary(left, each.weights), "-", color=plots.GREY, lw=0.6, zorder=1)
slopes = np.linspace(0, 6, 1201)
heights = X[:, 1] - slopes[:, None] * X[:, 0]
low, high = heights[:, y > 0].max(axis=1), heights[:, y < 0].min(axis=1)
right.fill_between(slopes, low, high, low < high, color=plots.SKY, alpha=0.4, label="solutions")
w0, w1, w2 = np.transpose([each.weights for each in fits])
right.plot(-w1 / w2, -w0 / w2, "o", color=plots.BLACK, ms=3, label="where it stopped")
right.plot(-u[1] / u[2], -u[0] / u[2], "*", color=plots.RED, ms=11, label="maximum margin")
right.set(xlabel="slope of the line", ylabel="its height at $x_1 = 0$ (cm)")
right.set(xlim=(0, 3), ylim=(-1.5, 0.3))
fig.legend(loc="outside upper center", ncols=5, columnspacing=1, handletextpad=0.4)
plots.show(
    fig,
    alt="Left: thirty different lines, which all separate the two species. Right: each line as a "
    "point, by its slope and height. The points lie in a shaded solution region, many of them "
    "near its edge.",
)

# %% [markdown]
# **Figure 3.7.** Left: the boundaries that the perceptron finds when it visits the same birds in 30
# different orders. Right: each boundary as a point, by its slope and height. The shaded solution
# region goes on beyond the picture.

# %% [markdown]
# Every one of these lines has a training error of zero, so the rule has no reason to prefer one to
# another. Some of them almost touch a bird, and a new bird of the same species may easily fall on
# the wrong side. Most of them make 10 or more mistakes on the test birds, where the line with the
# maximum margin makes 1.
#
# To prefer such a line, we would need a loss that cares *how* right a sample is.
# [Logistic regression](07_logistic_regression.ipynb) has one.

# %% tags=["claim"]
assert np.sum(np.array(test_mistakes) >= 10) > 20
assert np.sum(perceptron_predict(X_test, u) != y_test) == 1
assert min(abs(signed_distances(X, each.weights)).min() for each in fits) < 0.01
assert low[600] < high[600] and slopes[600] == 3
for seed in range(1, 4):
    shuffles = np.random.default_rng(seed).permuted(np.tile(np.arange(24), (30, 1)), axis=1)
    others = [np.sum(cl.perceptron(X[o], y[o]).predict(X_test) != y_test) for o in shuffles]
    assert np.ptp(others) >= 10 and np.median(others) >= 10

# %% [markdown]
# ## Data that is not linearly separable
#
# Everything so far has rested on the data being separable, and real data seldom is. One error in a
# field notebook can be enough. In the next explorer, one bird is given the wrong label, and the
# rule runs for 100 epochs.
#
# > **Predict.** With one label wrong, our old line still gets 23 of the 24 right. Will the
# > perceptron settle for that?
#
# <details><summary>Answer</summary>
#
# It cannot. It stands still only when it has no mistakes at all, so the one bird will push it off
# that line. Unless some other line fits all 24 labels, it will never come to rest.
#
# </details>
#
# Find a bird whose wrong label still lets the perceptron converge. Then find one that leaves it
# with four or more mistakes in every one of the last 20 epochs.

# %% name="flipped"
explore(scenes.flipped_label())

# %% [markdown]
# **Figure 3.8.** The perceptron when the ringed bird has the wrong label: its boundaries at the
# ends of the last 20 of 100 epochs, and its mistakes after every epoch. For most choices of bird it
# never settles.

# %% [markdown]
# If the flipped bird lies at the edge of its species, as bird 13 does, a tilted line may still fit
# every label, and the rule converges. For 19 of the 24 birds no such line exists. Bird 15 is one of
# them, and its last 20 epochs all end with at least four mistakes, though a line with just one is
# available. With bird 17 flipped, the run does not settle either, but for another reason. That data
# is separable, with a margin so narrow that 100 epochs are too few.
#
# - On data that is not separable, the updates never end.
# - The weights at the moment when you stop need not be the best that the run has seen.
# - From a run that has not stopped yet, you cannot tell whether it ever will.
#
# So every real perceptron has a limit on its epochs, and `cl.perceptron` reports in its `status`
# whether it `"converged"` or reached the `"limit"`.

# %% tags=["claim"]
from scipy.optimize import linprog

separable, rested = [], []
for number in range(1, 25):
    flipped, ends = scenes.flipped_run(number)
    signed = cl.with_ones(X) * flipped[:, None]
    counts = np.sum(ends @ signed.T <= 0, axis=1)
    separable += [number] * linprog([0, 0, 0], -signed, -np.ones(24), bounds=(None, None)).success
    rested += [number] * int(counts[-1] == 0)
    if number == 15:
        assert (counts[-20:].min(), counts[-20:].max()) == (4, 6) and counts.min() < counts[-1]
assert rested == [4, 13, 14, 16] and separable == [*rested, 17]
assert cl.perceptron(X, scenes.flipped_run(17)[0], max_epochs=20000).status == "converged"

# %% [markdown]
# Where do the weights go, in all that time? Not far. It can be proved, though we shall not do it,
# that they stay bounded. If the features are whole numbers then so are the weights, and a bounded
# region holds only so many of those. Sooner or later an epoch must begin with weights that began an
# earlier one, and from then on the run repeats itself exactly. This is called **cycling**. Here are
# four points on a line with alternating labels, which no single threshold can divide.

# %%
points, alternating = np.array([[1.0], [2], [3], [4]]), np.array([-1, 1, -1, 1])
for epochs in range(7, 15):
    w = cl.perceptron(points, alternating, learning_rate=2, max_epochs=epochs).weights
    print(f"after {epochs:>2} epochs   w = {w}")

# %% [markdown]
# ### Exercise: catching a cycle
#
# Here is a challenge. Write `first_repeat(X, y)`, for features that are whole numbers and labels of
# $\pm 1$. Run rule (3.3) from zero, as in `perceptron_path`. Look at the weights after
# $0, 1, 2, \dots$ epochs. Stop the first time that they equal weights from earlier in that list,
# and return the two numbers of epochs as a pair, `(earlier, later)`. For the run above that is `(9,
# 11)`. A run that converges repeats itself too, so the function always ends.


# %%
def first_repeat(X, y):
    ### BEGIN SOLUTION
    w, seen = np.zeros(X.shape[1] + 1), {}
    while tuple(w) not in seen:
        seen[tuple(w)] = len(seen)
        for sample, label in zip(cl.with_ones(X), y):
            if label * (w @ sample) <= 0:
                w = w + 2 * label * sample
    return seen[tuple(w)], len(seen)
    ### END SOLUTION


check("first_repeat", first_repeat)

# %% tags=["claim"]
assert first_repeat(points, alternating) == (9, 11)

# %% [markdown]
# ## XOR and feature maps
#
# Data can fail to be separable with no wrong label at all. The smallest example with two binary
# features is **XOR**, the exclusive or: the label is $+1$ when exactly one feature is 1. To get all
# four samples right, the weights would need to satisfy
#
# | $x_1$ | $x_2$ | Label | Condition |
# |---|---|---|---|
# | 0 | 0 | $-1$ | $w_0 \le 0$ |
# | 1 | 0 | $+1$ | $w_0 + w_1 > 0$ |
# | 0 | 1 | $+1$ | $w_0 + w_2 > 0$ |
# | 1 | 1 | $-1$ | $w_0 + w_1 + w_2 \le 0$ |
#
# The middle two conditions add up to $2w_0 + w_1 + w_2 > 0$, and the other two to
# $2w_0 + w_1 + w_2 \le 0$. No weights can do both.

# %% [markdown]
# The fault lies in the hypothesis space, so no better learning rule can mend it. A new feature can.
# A **feature map** $\phi$, also called a basis expansion, computes new features from the old ones.
# This one lifts the corner $(1, 1)$ out of the plane:
#
# $$\phi(x) = (x_1,\; x_2,\; x_1 x_2), \qquad p = -1 + 2x_1 + 2x_2 - 4x_1 x_2.$$
#
# The four scores are now exactly the four labels. The classifier is still linear in its weights, so
# the rule and the theorem apply unchanged.

# %% tags=["figure"] name="xor"
plots.show(
    pictures.lifted_xor(),
    alt="Left: the corners of a square, with each class on one diagonal. Right: one corner is "
    "raised above the square, and a tilted plane passes between the two classes.",
)

# %% [markdown]
# **Figure 3.9.** Left: the classes of XOR lie on diagonals that cross, so no line separates them.
# Right: with $x_1 x_2$ as a third feature, a plane passes below both samples of class $-1$ and
# above both of class $+1$.

# %%
corners, xor = np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]), np.array([-1, 1, 1, -1])
lifted = np.column_stack([corners, corners[:, 0] * corners[:, 1]])
print(cl.perceptron(corners, xor), cl.perceptron(lifted, xor), sep="\n\n")

# %% tags=["claim"]
assert np.array_equal(cl.with_ones(lifted) @ [-1, 2, 2, -4], xor)
assert [cl.perceptron(each, xor).status for each in (corners, lifted)] == ["limit", "converged"]

# %% [markdown]
# We chose that feature by hand. In a **multilayer perceptron**, the simplest neural network, the
# new features are the outputs of other units, whose weights are learned too. Problem 3.3 builds one
# for XOR.
#
# ## The weights as an image
#
# Nothing in the rule depends on there being two features. Let us return to the problem that opened
# the course, this time with a test set. The library takes any two labels, and codes the one that
# sorts last, here 8, as $+1$.

# %%
digits = cl.load_digits([3, 8])
(X_seen, y_seen), (X_new, y_new) = cl.split(digits.X, digits.y, (0.7, 0.3))

reader = cl.perceptron(X_seen, y_seen)
print(f"{reader.status} after {reader.updates} updates on {len(y_seen)} images")
print(f"mistakes on {len(y_new)} test images: {np.sum(reader.predict(X_new) != y_new)}")
print(f"the one-pixel rule makes {np.sum((X_new[:, 43] > 0.1) != (y_new == 8))}")

# %% [markdown]
# There is one weight for each pixel, so apart from the bias, $w$ is itself an image. That is more
# than a way of drawing it. The weights began at zero, and all that we ever did was to add an 8 that
# had been missed or subtract a 3, so $w$ is a signed sum of training images.

# %% tags=["figure"] name="weights"
fig, axes = plots.figure(4, size=(7.6, 2.2))
three, eight = (X_seen[y_seen == digit].mean(axis=0).reshape(8, 8) for digit in (3, 8))
plots.image(axes[0], three, "the average 3")
plots.image(axes[1], eight, "the average 8")
plots.image(axes[2], eight - three, "8 minus 3", signed=True)
plots.image(axes[3], reader.weights[1:].reshape(8, 8), "the weights", signed=True)
for ax, values in zip(axes[2:], [eight - three, reader.weights[1:].reshape(8, 8)]):
    for row, column in np.argwhere(abs(values) > 0.35 * abs(values).max()):
        sign = "+" if values[row, column] > 0 else "−"
        ax.text(column, row, sign, ha="center", va="center", color="white", weight="bold")
plots.show(
    fig,
    alt="The average 3, the average 8, their difference, and the perceptron's weights. The last "
    "two are alike, with positive values down the left side, where an 8 has ink and a 3 has none.",
)

# %% [markdown]
# **Figure 3.10.** The average 3 and 8, their difference, and the weights of a perceptron that tells
# them apart. Ink on a red pixel ($+$) is a vote for 8, and ink on a blue one ($-$) is a vote for 3.

# %% [markdown]
# The strongest votes for 8 lie down the left side, where an 8 closes its loops. That was our own
# idea at the start of lesson 01, and the perceptron has found it from the labels alone, along with
# how much each pixel should count. The weights are rougher than the difference between the
# averages, because they are built only from misclassified images, which tend to be the unusual
# ones.
#
# That difference makes a linear classifier too. The **nearest-mean classifier** keeps each class's
# average, $m_+$ or $m_-$, as its *prototype*, and answers with the nearer one. Multiply out
# $\lVert x - m_-\rVert^2 - \lVert x - m_+\rVert^2$, and $x^\top x$ cancels. Half of what remains is
# a score with $v = m_+ - m_-$ and $w_0 = \tfrac12(\lVert m_-\rVert^2 - \lVert m_+\rVert^2)$. Its
# boundary is the perpendicular bisector of the segment between the prototypes.

# %% tags=["claim"]
for seed in range(5):
    (A, a), (B, b) = cl.split(digits.X, digits.y, (0.7, 0.3), seed)
    learned = cl.perceptron(A, a)
    assert learned.status == "converged"
    assert 2 * np.sum(learned.predict(B) != b) < np.sum((B[:, 43] > 0.1) != (b == 8))
    assert (np.argsort(-learned.weights[1:])[:3] % 8 < 4).all()
    assert np.corrcoef(learned.weights[1:], (eight - three).ravel())[0, 1] > 0.7

# %% [markdown]
# ## In scikit-learn (optional)
#
# scikit-learn's `Perceptron` uses $\eta = 1$, and keeps the bias apart, as `intercept_`. There are
# two traps. It shuffles the rows unless told not to. And without `tol=None` it stops when its loss
# stops improving, even if mistakes remain.
#
# ```python
# from sklearn.linear_model import Perceptron
#
# digits = cl.load_digits([3, 8])
# theirs = Perceptron(shuffle=False, tol=None, max_iter=50).fit(digits.X, digits.y)
#
# ours = cl.perceptron(digits.X, digits.y, max_epochs=50)
# np.allclose(np.append(theirs.intercept_, theirs.coef_), ours.weights)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - A perceptron predicts the sign of $w^\top \tilde x$. Its boundary is a hyperplane, and the score
#   is proportional to the distance from it.
# - When the margin $y\,w^\top \tilde x$ is zero or less, add $2y\tilde x$ to the weights.
# - On linearly separable data it stops within $(R/\gamma)^2$ updates, anywhere in the solution
#   region.
# - On other data, such as XOR, it never stops. A feature map may make such data separable.

# %% [markdown]
# **You add a thousand more birds, all within the same radius $R$, and all with a margin of more
# than $\gamma$ under the same $u$. What happens to the bound, and to the running time?**
#
# <details><summary>Answer</summary>
#
# The bound does not change. But it counts updates, and not visits. Each epoch now takes far longer,
# most of it spent on birds that are already right.
#
# </details>
#
# **A perceptron is still making mistakes after 1,000 epochs. Is the data not linearly separable?**
#
# <details><summary>Answer</summary>
#
# You cannot tell. It may be separable with a large $R/\gamma$, as the unscaled penguins were. But
# if two epochs end with exactly the same weights, and mistakes remain, you know that the run will
# never end.
#
# </details>
#
# Of the five choices in lesson 01, this lesson skipped one. We had a model and a way to train it,
# but we never wrote down a loss that the rule is trying to reduce. There is one, and we shall
# [find it](06_perceptron_criterion.ipynb). First we need a method that can go downhill on almost
# any loss, whether or not its minimum has a formula. That is
# [gradient descent](04_gradient_descent.ipynb).

# %% [markdown]
# ## Problems
#
# **Problem 3.1.** A linear classifier has the bias $w_0 = -5$ and the weights $v = (3, 4)$. The
# samples $(3, 4)$ and $(1, 0)$ both have the label $+1$. (a) Find each one's predicted class,
# functional margin and geometric margin. (b) How far is the decision boundary from the origin? (c)
# Which answers change if all three weights are multiplied by 10?
#
# <details><summary>Solution</summary>
#
# (a) The scores are $-5 + 9 + 16 = 20$ and $-5 + 3 = -2$, so the predictions are $+1$ and $-1$.
# With $y = +1$, the functional margins are the scores. Dividing by $\lVert v\rVert = 5$ gives the
# geometric margins, $4$ and $-0.4$.
#
# (b) The origin has the score $-5$. By equation (3.1) it is at a distance of 1, on the negative
# side.
#
# (c) Only the functional margins, which become $200$ and $-20$.
#
# </details>
#
# **Problem 3.2.** The sample $(2, 1)$ has the label $+1$, and $(0, 1)$ and $(1, 3)$ have the label
# $-1$. (a) Visit them in that order, from $w = 0$, adding $y\tilde x$ whenever the margin is at
# most 0, until the rule converges. (b) What mistake bound follows from your final weights?
#
# <details><summary>Solution</summary>
#
# (a) The vectors $y\tilde x$ are $(1, 2, 1)$, $(-1, 0, -1)$ and $(-1, -1, -3)$. A margin is the dot
# product of one of these with $w$.
#
# | Epoch | Sample | Margin | New weights |
# |---|---|---|---|
# | 1 | first | $0$ | $(1, 2, 1)$ |
# | 1 | second | $-2$ | $(0, 2, 0)$ |
# | 1 | third | $-2$ | $(-1, 1, -3)$ |
# | 2 | first | $-2$ | $(0, 3, -2)$ |
#
# The three margins are now 4, 2 and 3, so the rule has converged, after four updates.
#
# (b) The weights have length $\sqrt{13}$, so $\gamma = 2/\sqrt{13}$. The longest $\tilde x$ is
# $(1, 1, 3)$, so $R^2 = 11$. The bound is $11 \cdot 13/4 = 35.75$, which allows at most 35 updates.
#
# </details>
#
# **Problem 3.3.** Let $x_1$ and $x_2$ each be 0 or 1. (a) Give the weights of a perceptron $h_1$
# that answers $+1$ when at least one of them is 1 (OR), and of a perceptron $h_2$ that answers $+1$
# when both are (AND). (b) Give a third perceptron, whose features are $h_1$ and $h_2$, that
# computes XOR.
#
# <details><summary>Solution</summary>
#
# (a) Put a threshold on $x_1 + x_2$, at $\tfrac12$ for OR and at $\tfrac32$ for AND. With the bias
# first, the weights $(-1, 2, 2)$ and $(-3, 2, 2)$ do this.
#
# (b) When none, one or both of the features are 1, the pair $(h_1, h_2)$ is $(-1, -1)$, $(1, -1)$
# or $(1, 1)$. The score $-1 + h_1 - h_2$ is then $-1$, $1$ or $-1$, which is XOR. In this
# multilayer perceptron, $h_1$ and $h_2$ are called the hidden layer.
#
# </details>
#
# **Problem 3.4.** On a line, the samples $x = -2$ and $x = 2$ have the label $+1$, and $x = -1$ and
# $x = 1$ have the label $-1$. (a) Prove that they are not linearly separable. (b) Give a feature
# map and weights that separate them. Where is the decision boundary on the original line?
#
# <details><summary>Solution</summary>
#
# (a) The outer samples need $w_0 - 2w_1 > 0$ and $w_0 + 2w_1 > 0$, which add up to $w_0 > 0$. The
# inner ones need $w_0 - w_1 < 0$ and $w_0 + w_1 < 0$, which add up to $w_0 < 0$. Both cannot hold.
#
# (b) Take $\phi(x) = (x, x^2)$ and the score $-5 + 2x^2$. It is $3$ for the outer samples and $-3$
# for the inner ones. The boundary is a straight line in the plane of $\phi$, but on the original
# line it is the two points $x = \pm\sqrt{5/2}$.
#
# </details>
#
# **Problem 3.5.** Prove that the mistake bound cannot be improved, by showing that the rule makes
# exactly $(R/\gamma)^2$ updates on the following data, for a suitable $u$. Use a perceptron with no
# bias, so that $\tilde x = x$, and $d$ samples with any labels. Sample $i$ has a 1 as feature $i$,
# and its other $d - 1$ features are 0.
#
# <details><summary>Solution</summary>
#
# An update for sample $i$ changes only $w_i$, and the score of sample $i$ is $w_i$. So each sample
# still has a margin of 0 at its first visit, and the rule makes at least $d$ updates. Every sample
# has length 1, so $R = 1$. The unit vector with $u_i = y_i/\sqrt d$ gives every sample the margin
# $\gamma = 1/\sqrt d$. The bound $(R/\gamma)^2$ is therefore $d$, and the run attains it.
#
# </details>
#
# **Problem 3.6.** Run rule (3.3) from zero, and let $a_i$ count the updates that sample $i$ has
# caused so far. Show that the perceptron can be trained and used without storing $w$, if we can
# compute the dot product of any two samples.
#
# <details><summary>Solution</summary>
#
# The weights are the sum of the updates, $w = 2\sum_i a_i y_i \tilde x_i$. So the score of any $x$
# is $2\sum_i a_i y_i\,(\tilde x_i^\top \tilde x)$, which needs only the counts and the dot
# products. An update for sample $i$ just adds 1 to $a_i$.
#
# This is the **dual form** of the perceptron. With a feature map, it needs only a function that
# gives $\phi(x_i)^\top \phi(x)$, called a kernel, and never the new features themselves.
#
# </details>

# %% tags=["claim"]
given, two = np.array([-5.0, 3, 4]), np.array([[3.0, 4], [1, 0], [0, 0]])
assert np.array_equal(cl.with_ones(two) @ given, [20, -2, -5])
assert all(np.allclose(signed_distances(two, a * given), [4, -0.4, -1]) for a in (1, 10))
trio, sides = np.array([[2.0, 1], [0, 1], [1, 3]]), np.array([1.0, -1, -1])
by_hand, signed = perceptron_path(trio, sides, 3) / 2, cl.with_ones(trio) * sides[:, None]
assert by_hand[1:5].tolist() == [[1, 2, 1], [0, 2, 0], [-1, 1, -3], [0, 3, -2]]
assert np.vecdot(by_hand[:7], signed[np.arange(7) % 3]).tolist() == [0, -2, -2, -2, 2, 3, 4]
assert np.isclose(update_bound(trio, sides, by_hand[-1]), 35.75)
hidden = np.column_stack([perceptron_predict(corners, h) for h in ([-1, 2, 2], [-3, 2, 2])])
assert hidden.tolist() == [[-1, -1], [1, -1], [1, -1], [1, 1]]
assert np.array_equal(cl.with_ones(hidden) @ [-1, 1, -1], xor)
assert [-5 + 2 * x**2 for x in (-2, -1, 1, 2)] == [3, -3, -3, 3]

# %% [markdown]
# ## Further reading
#
# - Christopher Bishop, *Pattern Recognition and Machine Learning*, section 4.1.7. A short account
#   of the perceptron, in a chapter that sets it beside the other linear classifiers.
# - Richard Duda, Peter Hart and David Stork, *Pattern Classification*, second edition, 2001,
#   sections 5.4 and 5.5. The geometry of the solution region, and many variants of the rule.
# - Ian Goodfellow, Yoshua Bengio and Aaron Courville, *Deep Learning*, section 6.1. It solves XOR
#   with a hidden layer, as a first step into neural networks.

# %% [markdown] tags=["glossary"]
# - **binary classification**: Predicting which of two classes a sample belongs to.
# - **cycling**: The perceptron's return to weights that it has had before, on data that is not
#   linearly separable.
# - **decision boundary**: The points at which a classifier's answer changes.
# - **dual form**: The perceptron written with a count of updates for each sample, in place of
#   weights.
# - **epoch**: One pass through all of the training samples.
# - **feature map** (basis expansion): A function that computes new features from the given ones.
# - **geometric margin**: A sample's distance from the decision boundary, negative if it is on the
#   wrong side.
# - **hyperplane**: The points that satisfy one linear equation, such as a line in a plane.
# - **linear classifier** (linear discriminant): A classifier that answers with the sign of
#   $w^\top \tilde x$.
# - **linearly separable**: Having a hyperplane with each class strictly on its own side.
# - **margin** (functional margin): A sample's score times its label of $\pm 1$. It is positive when
#   the sample is classified correctly.
# - **maximum margin**: The largest value that weights of unit length can give to the smallest
#   margin in the data.
# - **mistake bound**: A limit on the number of mistakes that an online rule makes while it learns.
# - **multilayer perceptron**: A model whose features are the outputs of other units, with weights
#   of their own.
# - **nearest-mean classifier** (nearest-centroid classifier): A classifier that answers with the
#   class whose mean, or prototype, is closest to the sample.
# - **online learning**: Learning from one sample at a time.
# - **perceptron**: A linear classifier trained by the perceptron learning rule.
# - **perceptron convergence theorem** (Novikoff's theorem): On linearly separable data of radius
#   $R$ and margin $\gamma$, the perceptron makes at most $(R/\gamma)^2$ updates.
# - **perceptron learning rule** (Rosenblatt's rule): Adding a multiple of $y\tilde x$ to the
#   weights at each misclassified sample.
# - **score** (activation): The number, such as $w^\top \tilde x$, from which a classifier makes its
#   decision.
# - **solution region** (version space): The set of all weights that classify every training sample
#   correctly.
# - **XOR** (exclusive or): The label that is positive when exactly one of two binary features is 1.
#   It is not linearly separable.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Read** a linear classifier's weights as a boundary, and its scores as distances.
# - **Train** a perceptron, which learns from one mistake at a time.
# - **Prove** that it stops if the classes can be separated, and bound its updates.
# - **Say** what happens if they cannot, and what a new feature can do about it.
#
# Notes: Least squares took in all the data at once. Rosenblatt's machine of the late 1950s learns
# like an apprentice, who is corrected only when wrong. Ask why that might fail: each correction may
# spoil the earlier ones. The proof comes in the second sitting.

# %% [markdown] tags=["slide"]
# ## A linear classifier answers with the sign of a score
#
# There are two classes, $-1$ and $+1$. Put a 1 in front of a sample's features,
# $\tilde x = (1, x_1, \dots, x_d)$. With the weights $w$, its **score** is
#
# $$p = w^\top \tilde x = w_0 + w_1 x_1 + \dots + w_d x_d$$
#
# . . .
#
# > A **linear classifier** answers $+1$ if $p > 0$, and $-1$ otherwise.
#
# Notes: Describe it as a vote. Each feature argues for one class, as loudly as its weight allows,
# and the bias $w_0$ says who wins when they are silent. Rosenblatt meant it as a neuron, which
# fires when its inputs pass a threshold.

# %% [markdown] tags=["slide"]
# ## The answer changes where the score is zero
#
# That is the **decision boundary**.
#
# For these 24 penguins, $w = (-0.2, 1, -1)$. A long bill votes for Gentoo, and a deep one against.
#
# The arrow points along $v = (w_1, w_2)$. The bird $x$ is at a distance $s$ from the line.
#
# ![](boundary)
#
# Notes: Have the room work out the score of the origin, and check which side it is on. The origin
# has been moved in among the birds, for a reason that the proof will give. Point out the right
# angle at the arrow, and the dotted distance s, which the next two slides derive.

# %% [markdown] tags=["slide"]
# ## The features' weights are normal to the boundary
#
# Let $v = (w_1, \dots, w_d)$, not zero. The boundary $w_0 + v^\top x = 0$ is a **hyperplane**: a
# line, if $d = 2$. Take two points $a$ and $b$ on it.
#
# | | | Why |
# |---|---|---|
# | $v^\top (a - b)$ | $= (w_0 + v^\top a) - (w_0 + v^\top b)$ | add and subtract the bias |
# | | $= 0$ | both scores are zero |
#
# . . .
#
# > So $v$ is perpendicular to the boundary: it is the **normal**. Changing $v$ can turn the
# > boundary, and changing $w_0$ only slides it.
#
# Notes: The difference a − b can be any direction within the boundary. Hold a pen upright on a
# sheet of paper, and tilt and slide the two together. The normal points to the side where the score
# is positive.

# %% [markdown] tags=["slide"]
# ## The score is proportional to the distance
#
# Let $x'$ be the boundary's nearest point to $x$, and $s$ the **signed distance** from it along the
# normal $v$.
#
# | | | Why |
# |---|---|---|
# | $x$ | $= x' + s\,v/\lVert v\rVert$ | go $s$ along the unit normal |
# | $w_0 + v^\top x$ | $= (w_0 + v^\top x') + s\,v^\top v/\lVert v\rVert$ | take the score of each side |
# | | $= s\,\lVert v\rVert$ | $x'$ scores 0, and $v^\top v = \lVert v\rVert^2$ |
# | $s$ | $= w^\top \tilde x/\lVert v\rVert$ | divide by $\lVert v\rVert$ |
#
# Notes: This is equation (3.1), and s is negative on the −1 side. Stress that the length in the
# denominator leaves out the bias. Ask what doubling all the weights does: scores double, but no
# distance or decision changes.

# %% [markdown] tags=["slide"]
# ## A positive margin means a right answer
#
# A sample with the label $y = \pm 1$ has the **margin** $y\,w^\top \tilde x$: its label times its
# score.
#
# | Margin | The sample is | In training |
# |---|---|---|
# | positive | on its own side | right |
# | zero | on the boundary | a **mistake** |
# | negative | on the wrong side | a **mistake** |
#
# Divided by the normal's length, the margin is a distance, the **geometric margin**.
#
# Notes: Go through the four combinations of signs. One test now serves both classes, which is why
# the labels are ±1. Counting zero as a mistake looks fussy, and a question will shortly show why we
# do.

# %% [markdown] tags=["slide"]
# ## The perceptron changes its weights only at a mistake
#
# Start with $w = 0$. Visit the samples $(x, y)$ one at a time, and apply the **perceptron learning
# rule**:
#
# $$\text{if } y\,w^\top \tilde x \le 0, \qquad w \leftarrow w + 2y\tilde x$$
#
# Here $2y$ is the label minus the wrong answer, $-y$.
#
# Each change is an **update**, and a pass through all the samples is an **epoch**.
#
# . . .
#
# > After an epoch with no update, every sample is right. The rule has **converged**.
#
# Notes: This is rule (3.3), and learning from one sample at a time is called online learning. The 2
# comes from Rosenblatt's form, which adds the label minus the prediction, times the sample. Ask for
# it in words: add a missed positive, and subtract a missed negative.

# %% [markdown] tags=["slide"]
# ## An update raises the margin of its own sample
#
# The sample $(x, y)$ was a mistake, so $w_{\text{new}} = w + 2y\tilde x$.
#
# | | | Why |
# |---|---|---|
# | $y\,w_{\text{new}}^\top \tilde x$ | $= y\,(w + 2y\tilde x)^\top \tilde x$ | its new margin |
# | | $= y\,w^\top \tilde x + 2\,\lVert \tilde x\rVert^2$ | multiply out, with $y^2 = 1$ |
# | | $> y\,w^\top \tilde x$ | $\tilde x$ starts with a 1, so is not zero |
#
# . . .
#
# > The margin may still be negative, and other samples' margins may fall.
#
# Notes: Before the last press, ask what this does not prove. Both gaps matter: one sample may need
# several updates, and we have promised nothing about the rest.

# %% [markdown] tags=["slide"]
# ## An update turns the weights towards $y\tilde x$
#
# The axes are now the weights. The sample is $x = 1$, with $y = +1$.
#
# The shaded half holds all the weights that get it right.
#
# ![](update)
#
# Notes: Say clearly that this is no longer a picture of the data. The old weights are more than a
# right angle from the sample's arrow, so their dot product is negative. Every sample has such a
# half-plane, and we want a point in all of them.

# %% [markdown] tags=["slide"]
# ## Question: where do the weights end up?
#
# Start at $w = (0, 0)$, and add $2y\tilde x$, with $\tilde x = (1, x)$, whenever the margin is at
# most 0. Visit $x = -1$ with $y = -1$, and then $x = 1$ with $y = 1$.
#
# What if only a negative margin counted as a mistake?
#
# . . .
#
# > **Answer.** Both margins are 0 when visited, so $w$ becomes $(-2, 2)$ and then $(0, 4)$. With
# > the strict test, $w$ would never leave zero.
#
# Notes: Give them two minutes with pen and paper. Check together that both margins end at 4. The
# strict test is an easy slip in the exercise, and it raises no error.

# %% [markdown] tags=["slide"]
# ## Predict: can an update add to the mistakes?
#
# Each update helps the ringed bird. The first puts the line off the plot, so every bird is called
# Adelie.
#
# Does the count of mistakes ever rise?
#
# . . .
#
# > **Answer.** Yes. The third update takes it from 4 to 10. Yet it is zero after 12 updates.
#
# ![](updates)
#
# Notes: The 10 mistakes after one update are the Gentoos, and the shading that appears later is the
# side called Gentoo. Step through one update at a time. The boundary swings less towards the end,
# because the weights grow while the corrections stay the same size.

# %% [markdown] tags=["slide"]
# ## Question: would smaller updates be safer?
#
# Starting from $w = 0$, add $\eta\,y\tilde x$ at each mistake. So far the **learning rate** $\eta$
# has been 2. What changes with $\eta = 1$?
#
# . . .
#
# > **Answer.** Every $w$ is halved, and no score changes its sign. The rule makes the same
# > mistakes, and finds the same boundary, for any $\eta > 0$.
#
# Notes: After the wild swings of the last slide, most will expect a calmer run. The argument needs
# the start at zero. Our library, like most books, uses a rate of 1. The first sitting ends here,
# with a puzzle: if the mistakes do not fall, what is getting better?

# %% [markdown] tags=["slide"]
# ## Two numbers say how hard separable data is
#
# Data is **linearly separable** if some weights give every sample a positive margin. Scale those
# weights, bias included, to length 1, and call them $u$.
#
# | Name | Formula | Meaning |
# |---|---|---|
# | **margin** of $u$ | $\gamma = \min_i\, y_i\,u^\top \tilde x_i$ | the least of the samples' margins |
# | **radius** | $R = \max_i\, \lVert \tilde x_i\rVert$ | the greatest length of any $\tilde x_i$ |
#
# Notes: Recall the rule first, since this opens the second sitting. The perceptron never knows u,
# and the proof needs only that it exists. With finitely many samples, γ is positive. Ask which of
# the two numbers they would like to be large.

# %% [markdown] tags=["slide"]
# ## Every update advances along $u$
#
# Each orange arrow is a sample's $y\tilde x$, half of an update.
#
# It advances at least $\gamma$ along the separating direction $u$, and is no longer than $R$.
#
# So every tip lies in the shaded cap: beyond the dotted line at $\gamma$, and within the circle.
#
# ![](margin_and_radius)
#
# Notes: These four samples have one feature, and multiplying by the label has flipped the negative
# class through the origin. The proof uses the cap's flat side once
# and its round side once.

# %% [markdown] tags=["slide"]
# ## On separable data, the perceptron must stop
#
# The **perceptron convergence theorem**. Each sample has features $\tilde x_i$, with a 1 in front,
# and a label $y_i = \pm 1$. Suppose:
#
# 1. **Separable:** some $u$ of length 1 has margins $y_i\,u^\top \tilde x_i \ge \gamma > 0$ for all
#    $i$.
# 2. **Bounded:** $\lVert \tilde x_i\rVert \le R$ for all $i$.
# 3. **The rule:** $w$ starts at 0, and gains $2y_i\tilde x_i$ just when
#    $y_i\,w^\top \tilde x_i \le 0$.
#
# . . .
#
# > Then, in any order of visits, there are at most $(R/\gamma)^2$ updates.
#
# Notes: This is Novikoff's theorem, and such a limit is called a mistake bound. Copy the three
# conditions to the board, and tick each when the proof uses it. If we keep making whole epochs, one
# of them must be free of updates, and then every sample is right.

# %% [markdown] tags=["slide"]
# ## Proof, part 1: progress along $u$ is steady
#
# Write $w^{(k)}$ for the weights after $k$ updates. The sample $(x, y)$ causes update $k$.
#
# | | | Why |
# |---|---|---|
# | $u^\top w^{(k)}$ | $= u^\top (w^{(k-1)} + 2y\tilde x)$ | the rule |
# | | $= u^\top w^{(k-1)} + 2\,y\,u^\top \tilde x$ | multiply out |
# | | $\ge u^\top w^{(k-1)} + 2\gamma$ | separable: $y\,u^\top \tilde x \ge \gamma$ |
# | | $\ge 2k\gamma$ | repeat $k$ times, back to $w^{(0)} = 0$ |
#
# Notes: Here is the thing that gets better at every update. Note that k counts updates, and not
# visits. Ask whether this is enough: it is not, since a dot product can grow just because w gets
# longer.

# %% [markdown] tags=["slide"]
# ## Proof, part 2: the length grows slowly
#
# Again $w^{(k)} = w^{(k-1)} + 2y\tilde x$, where $(x, y)$ was a mistake for $w^{(k-1)}$.
#
# | | | Why |
# |---|---|---|
# | $\lVert w^{(k)}\rVert^2$ | $= \lVert w^{(k-1)}\rVert^2 + 4y\,\tilde x^\top w^{(k-1)} + 4\lVert \tilde x\rVert^2$ | multiply out; $y^2 = 1$ |
# | | $\le \lVert w^{(k-1)}\rVert^2 + 4\lVert \tilde x\rVert^2$ | a mistake has margin $\le 0$ |
# | | $\le \lVert w^{(k-1)}\rVert^2 + 4R^2$ | bounded: $\lVert \tilde x\rVert \le R$ |
# | | $\le 4kR^2$ | repeat, back to $w^{(0)} = 0$ |
# | $\lVert w^{(k)}\rVert$ | $\le 2R\sqrt{k}$ | take square roots |
#
# Notes: Stop after the first line, and ask for the sign of the middle term. It is four times the
# sample's margin before the update. This is the only place where we use the fact that the rule
# updates on mistakes alone.

# %% [markdown] tags=["slide"]
# ## Proof, part 3: progress cannot exceed length
#
# Suppose that the rule has made $k \ge 1$ updates. A dot product is the two lengths times the
# cosine of the angle between them.
#
# | | | Why |
# |---|---|---|
# | $2k\gamma$ | $\le u^\top w^{(k)}$ | part 1 |
# | | $\le \lVert u\rVert\,\lVert w^{(k)}\rVert$ | Cauchy–Schwarz: a cosine is at most 1 |
# | | $\le 2R\sqrt{k}$ | $\lVert u\rVert = 1$, and part 2 |
# | $\sqrt{k}$ | $\le R/\gamma$ | divide by $2\gamma\sqrt{k}$, which is positive |
# | $k$ | $\le (R/\gamma)^2$ | square, and the theorem is proved |
#
# Notes: The first three lines are inequality (3.4). Ask what happens to the fourth line if γ is
# zero, and check that all three conditions have their ticks.

# %% [markdown] tags=["slide"]
# ## The updates end before the floor passes the ceiling
#
# For our penguins, $R = 1.81$, and the best $u$ has the **maximum margin** $\gamma = 0.19$. The
# bound allows 90 updates, and the run made 12.
#
# ![](floor_and_ceiling)
#
# Notes: Trace the four curves from the bottom up, as the chain of inequalities in part 3. On the
# right, a straight line must overtake a square root. The theorem holds for every separating u, so
# we use the best, and finding it is much what a support vector machine does.

# %% [markdown] tags=["slide"]
# ## The bound tells hard problems from easy ones
#
# In our data, each of the 45 pairs of digits is separable in its 64 pixels.
#
# The bound is typically 6 times the updates made.
#
# It mentions neither the number of samples nor the number of features.
#
# ![](digit_pairs)
#
# Notes: Both axes are logarithmic, and the theorem forbids any point above the dashed line. Ask
# what a thousand more samples would do, if they kept the same radius and margin. The bound would
# stay, but each epoch would take longer.

# %% [markdown] tags=["slide"]
# ## Badly scaled features make the bound enormous
#
# Bill depth and body mass separate Adelies from Gentoos. Far from the origin, the radius $R$ is
# large, with no more room between the classes.
#
# | Features | Bound $(R/\gamma)^2$ | The run |
# |---|---|---|
# | millimetres and grams | over a hundred million | unfinished after 1,000 epochs |
# | shifted and scaled | about a hundred | converged after 3 updates |
#
# Notes: The birds are the same in both rows, and the theorem applies to both. A promise to finish
# is not a promise to finish soon. This is why we moved the origin in the first picture.

# %% [markdown] tags=["slide"]
# ## The rule stops at the first line that fits, good or bad
#
# The **solution region** is all the weights that get every training sample right. Each of 30 orders
# of visits gives a line (left), or a point in that region (right). Many lines graze a bird, so a
# new bird could easily cross them.
#
# ![](solutions)
#
# Notes: Many of the points sit at the region's edge, where the line almost touches a bird. On 250
# new birds most make 10 or more mistakes, where the line with the maximum margin makes 1. To prefer
# that line we need a loss that cares how right a sample is, as in lesson 07.

# %% [markdown] tags=["slide"]
# ## Predict: will the perceptron settle for one mistake?
#
# Flip the label of bird 15, at the far left. The old line still gets 23 of the 24 right.
#
# . . .
#
# > **Answer.** No. It rests only with no mistakes, and now no line fits every label.
#
# ![](flipped)
#
# Notes: Move to bird 15, whose last 20 epochs all end with at least four mistakes. For 19 of the 24
# birds, a flip leaves no separating line. Then try bird 13, where a tilted line still fits, and
# bird 17, where one fits but 100 epochs are too few to find it.

# %% [markdown] tags=["slide"]
# ## If no hyperplane fits, the updates never end
#
# Give $x = 1, 2, 3, 4$ the labels $-1, +1, -1, +1$. No threshold divides them.
#
# | After epoch | 9 | 10 | 11 | 12 |
# |---|---|---|---|---|
# | $(w_0, w_1)$ | $(-12, 10)$ | $(-14, 4)$ | $(-12, 10)$ | $(-14, 4)$ |
#
# This is **cycling**: in a fixed order of visits, the run now repeats for ever.
#
# . . .
#
# > So limit the epochs. The last weights need not be the best that the run has seen.
#
# Notes: It can be proved that the weights stay bounded. With whole-number features they are whole
# numbers too, so there are only so many, and some epoch must start as an earlier one did. Catching
# the repeat is the lesson's challenge.

# %% [markdown] tags=["slide"]
# ## Question: is the data inseparable?
#
# A perceptron is still making mistakes after 1,000 epochs, visiting the samples in a fixed order.
#
# . . .
#
# > **Answer.** You cannot tell. The data may be separable with a large $R/\gamma$, as the unscaled
# > penguins were.
#
# . . .
#
# But if two epochs end with the same weights, and mistakes remain, the run repeats for ever. Then,
# by the theorem, no hyperplane separates the data.
#
# Notes: Before the last press, ask what evidence would settle it. The argument needs the fixed
# order, since the same weights then meet the same samples again. It reads the theorem backwards.

# %% [markdown] tags=["slide"]
# ## No line separates the classes of XOR
#
# In **XOR**, the label is $+1$ when exactly one of two binary features is 1. Write
# $p(x_1, x_2) = w_0 + w_1 x_1 + w_2 x_2$, and suppose that it gets all four samples right.
#
# | | | Why |
# |---|---|---|
# | $0$ | $< p(1, 0) + p(0, 1)$ | both have the label $+1$ |
# | | $= 2w_0 + w_1 + w_2$ | add their scores |
# | | $= p(0, 0) + p(1, 1)$ | the other two have the same sum |
# | | $\le 0$ | both have the label $-1$: a contradiction |
#
# Notes: Draw the square, and let the room try to find a line before you prove that there is none.
# No label is wrong here. The fault lies in the hypothesis space, so no better learning rule can
# mend it.

# %% [markdown] tags=["slide"]
# ## A new feature makes XOR separable
#
# A **feature map** computes new features: here $\phi(x) = (x_1, x_2, x_1 x_2)$. The score
# $p = -1 + 2x_1 + 2x_2 - 4x_1 x_2$ is the label, at each of the four corners.
#
# ![](xor)
#
# Notes: Check the score at each corner with the room. The classifier is still linear in its
# weights, so the rule and the theorem apply unchanged. We chose this feature by hand, whereas a
# multilayer perceptron, the simplest neural network, learns its features too.

# %% [markdown] tags=["slide"]
# ## With pixels as features, the weights are an image
#
# Each update adds a missed 8 or subtracts a missed 3. Ink on a red pixel ($+$) votes for 8, and on
# a blue one ($-$) for 3.
#
# On 107 test images this perceptron makes 3 mistakes. A one-pixel rule makes 18.
#
# ![](weights)
#
# Notes: Point down the left side, where an 8 closes its loops. That was our own idea in lesson 01,
# and the rule found it from the labels alone. Ask why the weights are rougher than the third
# picture: they are built only from mistakes, which tend to be unusual images.

# %% [markdown] tags=["slide"]
# ## The difference of two means is a linear classifier too
#
# The **nearest-mean classifier** answers with the class whose mean, $m_+$ or $m_-$, is nearer to
# $x$.
#
# | | | Why |
# |---|---|---|
# | $p$ | $= \tfrac12 \big(\lVert x - m_-\rVert^2 - \lVert x - m_+\rVert^2\big)$ | positive if $m_+$ is nearer |
# | | $= (m_+ - m_-)^\top x + \tfrac12 \big(\lVert m_-\rVert^2 - \lVert m_+\rVert^2\big)$ | multiply out: $x^\top x$ cancels |
#
# . . .
#
# > This is a linear score, whose normal is $m_+ - m_-$.
#
# Notes: That normal was the third picture on the last slide. Draw two means on the board, and the
# perpendicular bisector between them, which is the boundary. It needs no updates, but it may make
# mistakes even on separable data.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - A perceptron predicts the sign of $w^\top \tilde x$. Its boundary is a hyperplane.
# - When the margin $y\,w^\top \tilde x$ is zero or less, add $2y\tilde x$ to the weights.
# - From zero, on data of radius $R$ that is separable with margin $\gamma$, it makes at most
#   $(R/\gamma)^2$ updates. Its solution need not be a good one.
# - On inseparable data, such as XOR, it never stops. A feature map may make the data separable.
#
# Notes: Set the exercises, in which they write the rule. Ask which of lesson 01's five choices we
# skipped: we never wrote down a loss. There is one, but first we need a way to go downhill on
# almost any loss.
