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
# # 15 · Informative fragments
#
# Half of the pictures below contain a sneaker, the right way up. It may be anywhere in the frame,
# lighter or darker than its surroundings, and lying on brick, gravel or a cat. The others contain a
# sneaker upside down, some other piece of clothing, or nothing at all. Cover the titles and see how
# many you can tell apart.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.informative_fragments import helpers, pictures, scenes

SEED = 0
NEGATIVES = {"upside_down": 0.6, "empty": 0.2}  # shares; the rest show some other item
train, dev, test = cl.make_composites("sneaker", sizes=(1000, 500, 1000), seed=SEED, **NEGATIVES)
print(f"training    {train}\nvalidation  {dev}\ntest        {test}")

# %% tags=["figure"] name="scenes"
groups = zip(helpers.kinds(train).values(), (9, 5, 2, 2))
shown = np.concatenate([np.flatnonzero(group)[:count] for group, count in groups])
shown = np.random.default_rng(SEED).permutation(shown)
plots.show(
    pictures.contact_sheet(train.images[shown], train.names[shown], columns=6),
    alt="Eighteen small grey scenes. Nine hold an upright sneaker, five a sneaker upside down, two "
    "another item, and two only background. Some are hard to see against the texture.",
)

# %% [markdown]
# **Figure 15.1.** Eighteen training scenes of 20 × 28 pixels. Those titled "sneaker" are the
# positives, and all the others are negatives.

# %% [markdown]
# Saying whether a picture holds an object of some class is **object recognition**. In this lesson
# we build a classifier that gets about four in five of these scenes right, by asking 25 yes-or-no
# questions of the form "does this little patch appear anywhere?" Nobody designs the patches.
# Information, from the second half of the course, picks them out of a heap of random cuttings. A
# linear classifier trained by gradient descent, from the first half, weighs the answers. And we
# shall find that the two halves have been measuring the same thing.

# %% tags=["figure"] name="pipeline"
plots.show(
    pictures.pipeline(SEED),
    alt="Top: candidates are cut from labelled scenes, 25 are selected, and weights are fitted. "
    "Bottom: each fragment is slid over a new scene to give a map of correlations. The map's "
    "maximum is compared with a threshold to give a bit, and the weighted bits are added.",
)

# %% [markdown]
# **Figure 15.2.** The whole method. Training chooses fragments, thresholds and weights. To
# recognise a new scene, each fragment is tried at every position, its best match (×) becomes one
# bit, and a linear classifier adds up the bits.

# %% [markdown]
# The method comes from Michel Vidal-Naquet and Shimon Ullman, "Object Recognition with Informative
# Features and Linear Classification" (ICCV 2003). They found that with fragments of the class
# itself a linear rule is enough, where generic features such as wavelets need a more complex
# classifier. We leave out their complex classifier, a tree-augmented network, and our data are not
# theirs, so none of the numbers here is a result of the paper.
#
# You need [logistic regression and ROC curves](08_training_logistic_regression.ipynb), [mutual
# information](13_mutual_information.ipynb), and the thresholds and the max-min rule, CMIM, of
# [feature selection](14_feature_selection.ipynb).
#
# **Sitting 1 of 3: about 50 minutes.** A fair task, and features that ignore position and light.
#
# ## Shortcuts and hard negatives
#
# Our scenes are *composites*. Each is a 28 × 28 Fashion-MNIST item, pasted at a random place on a
# 40 × 56 crop of a photograph, and then halved to 20 × 28 pixels. The class is $c = 1$ for an
# upright sneaker, and otherwise $c = 0$. The sneakers have one size and are never hidden, so this
# is easier than a real street. No item or piece of background appears in two of the three sets,
# because `cl.make_composites` divides the raw material before it pastes anything.
#
# The obvious negatives would be coats, trousers and bags alone. But a sneaker is low, and a coat is
# tall. Here is a rule that knows nothing but the item's height, read from the `masks` that mark its
# pixels. It answers with the commoner class among the training items of that height.


# %%
def error_by_height(train, dev):
    heights, dev_heights = (part.masks.any(axis=2).sum(axis=1) for part in (train, dev))
    says_sneaker = np.bincount(heights, weights=2 * train.y - 1, minlength=21) > 0
    return 100 * np.mean(says_sneaker[dev_heights] != dev.y)


easy = cl.make_composites("sneaker", sizes=(1000, 500), seed=SEED)
print(f"error by height, against other items alone  {error_by_height(*easy):4.1f}%")
print(f"error by height, against our negatives      {error_by_height(train, dev):4.1f}%")

# %% [markdown]
# A cue that predicts the label in a data set, without being what we want learned, is a
# **shortcut**. Against other items alone, a low error would not show that a model knew anything of
# a shoe's shape. The remedy is **hard negatives**, which share the cue with the positives. Our
# negatives are of three kinds.
#
# - 60% are sneakers turned through 180°, with a sneaker's size, brightness and edge directions.
# - 20% are items that are not shoes.
# - 20% are empty, so that finding no coat is not evidence of a sneaker.
#
# > A rule that cannot tell a sneaker from an upside-down one gets at least 30% wrong.
#
# Problem 15.5 proves this. So the error to beat is 30%, and not the 50% of tossing a coin.

# %% tags=["claim"]
for a, b in [(train, dev), (train, test), (dev, test)]:
    assert set(a.items) & set(b.items) == {-1} and a.y.mean() == b.y.mean() == 0.5
assert not {"sandal", "ankle boot"} & set(train.names) and train.images.shape[1:] == (20, 28)
assert [group.sum() for group in helpers.kinds(train).values()] == [500, 300, 100, 100]
assert error_by_height(*easy) < 5 and 29 < error_by_height(train, dev) < 34
assert np.array_equal(helpers.sneaker_scenes(SEED)[1].images, dev.images)

# %% [markdown]
# ## A baseline: logistic regression on pixels
#
# Logistic regression on raw pixels has served us well, so it should have the first try, with its L2
# penalty chosen on the validation set. We also give it the same items in the way that it is used
# to, each in the middle of a black frame. Each recogniser in this lesson is a pair: a function that
# turns images into features, and a linear classifier that reads those features.


# %%
def wrong(recogniser, part):
    """True for each of a set's scenes that a recogniser gets wrong."""
    features, model = recogniser
    return model.predict(features(part.images)) != part.y


def pixels(images):
    return images.reshape(len(images), -1)


def tuned(features, train, dev):
    """Logistic regression on these features, with the penalty that does best on `dev`."""
    X, X_dev = features(train.images), features(dev.images)
    fits = [cl.logistic_regression(X, train.y, l2) for l2 in (0.001, 0.01, 0.1)]
    return features, min(fits, key=lambda fit: np.mean(fit.predict(X_dev) != dev.y))


tidy_train, tidy_dev = cl.make_composites("sneaker", (1000, 500), SEED, clutter=False, **NEGATIVES)
tidy_pixels, by_pixels = tuned(pixels, tidy_train, tidy_dev), tuned(pixels, train, dev)
print(f"validation error, centred on black     {wrong(tidy_pixels, tidy_dev).mean():5.1%}")
print(f"validation error, anywhere in clutter  {wrong(by_pixels, dev).mean():5.1%}")

# %% tags=["figure"] name="weights"
fig, axes = plots.figure(4, size=(7.6, 1.75))
for pair, part, (_, fit), name in [
    (axes[:2], tidy_train, tidy_pixels, "Centred"),
    (axes[2:], train, by_pixels, "Anywhere"),
]:
    plots.image(pair[0], part.images[part.y == 1].mean(axis=0), f"{name}: mean sneaker")
    plots.image(pair[1], fit.weights[1:].reshape(20, 28), "weights (red +, blue −)", signed=True)
plots.show(
    fig,
    alt="For centred items, the mean sneaker is a clear shoe, and the weights favour its heel "
    "and penalise the space above its toe. For scenes, the mean is almost uniform grey and the "
    "weights show no shoe.",
)

# %% [markdown]
# **Figure 15.3.** The mean sneaker, and the weights of logistic regression on pixels. Left: with
# every item centred on black. Right: with items anywhere in clutter, where neither shows a shoe.

# %% [markdown]
# The same model goes from almost perfect to little better than a coin. A weight belongs to a
# *place*. When the toe is always in the same place, a weight can look for it. When it may be
# anywhere, the average sneaker is a smear.
#
# More data would not cure this, as a simplified case shows. Take a picture $x$ of $d$ pixels, and
# make all $d$ of its shifts, with whatever leaves one edge coming back in at the opposite edge.
# Over those shifts, each weight $w_j$ meets each pixel of $x$ exactly once, so what it multiplies
# is on average the mean brightness $\bar x$. The mean of the scores is therefore
#
# $$\frac1d \sum_{\text{shifts}} \Big(w_0 + \sum_{j=1}^d w_j\,x'_j\Big)
#   = w_0 + \bar x \sum_{j=1}^d w_j,$$
#
# where $x'$ is the shifted picture. The shape has dropped out. Now take a sneaker and
# a bag with the same mean brightness. To be right everywhere, the model needs all of the
# sneaker's scores above zero, and none of the bag's. But the two lists have the same mean.
#
# > No linear model on pixels can tell two equally bright shapes apart in every position.

# %%
sneaker, bag = (tidy_train.images[tidy_train.names == name][0] for name in ("sneaker", "bag"))
for name, picture in [("sneaker", sneaker), ("bag", bag * sneaker.mean() / bag.mean())]:
    shifts = np.array([np.roll(picture, shift, axis=(0, 1)) for shift in np.ndindex(20, 28)])
    p = tidy_pixels[1].scores(pixels(shifts))
    print(f"{name:<8} centred {p[0]:+.2f}, mean over all {len(p)} shifts {p.mean():+.6f}")

# %% tags=["claim"]
assert wrong(tidy_pixels, tidy_dev).mean() < 0.015 and 0.36 < wrong(by_pixels, dev).mean() < 0.5
assert np.isclose(p.mean(), tidy_pixels[1].scores(np.full((1, 560), sneaker.mean()))[0])

# %% [markdown]
# We shall keep the model, the loss and the optimiser, and change only the features. We need ones
# that stay the same when the sneaker moves, a property called **translation invariance**.
#
# ## Template matching
#
# Cut a small rectangle out of a sneaker, and call it a **fragment**. Many other sneakers have a
# stretch that looks much like it. To find that stretch in a new scene, slide the fragment over the
# scene and compare it with each **window**, the patch of the same size that lies beneath it. This
# sliding-window search is **template matching**, and the fragment is its template.

# %% tags=["figure"] name="fragment"
source, fragment, other = scenes.example()
fig, axes = plots.figure(3, size=(7.0, 2.2), width_ratios=(28, 12, 28))
plots.image(axes[0], source, "A training scene")
axes[0].plot(*scenes.outline(8, 10, fragment.shape), color=plots.ORANGE, lw=2.5)
plots.image(axes[1], fragment, "The fragment")
plots.image(axes[2], other, "Another sneaker, in another scene")
plots.show(
    fig,
    alt="A box on a sneaker marks a fragment with a pale upper and a dark sole. Beside it is a "
    "different sneaker, lower in its frame, on a background with a bright top right corner.",
)

# %% [markdown]
# **Figure 15.4.** A fragment of 8 × 12 pixels, the scene that it was cut from, and a second scene
# in which we shall search for it.

# %% [markdown]
# How should we compare a fragment with a window? Write the fragment's $m$ pixels as a vector $f$,
# and the window's as a vector $z$. Two measures come to mind: the dot product $f^\top z$, which
# should be large, and the squared distance $\lVert f - z\rVert^2$, or *sum of squared differences*
# (SSD), which should be small. The trouble with both is light. Photograph the same shoe at dusk or
# through haze, and each pixel of $z$ becomes roughly $az + b$, for some contrast $a > 0$ and
# brightness $b$. We want a measure that ignores $a$ and $b$.
#
# Remove them one at a time. The mean $\bar z$ of the pixels becomes $a\bar z + b$, so subtracting
# the mean from every pixel leaves $a(z - \bar z)$, and $b$ has gone. That vector has length
# $a\lVert z - \bar z\rVert$, so dividing by the length removes $a$ as well. Treat the fragment in
# the same way, and take the dot product of what is left:
#
# $$u = f - \bar f, \qquad v = z - \bar z, \qquad
#   \rho(f, z) = \frac{u^\top v}{\lVert u\rVert\,\lVert v\rVert}. \tag{15.1}$$
#
# This is the **normalised cross-correlation** (NCC), also called zero-mean NCC, or just the
# correlation. It is the cosine of the angle between $u$ and $v$, so by the Cauchy–Schwarz
# inequality it runs from $1$, for the same pattern in any light, down to $-1$, for its photographic
# negative. It also reconciles our two first ideas. Multiplying out the squared distance between the
# two unit vectors gives $1 - 2\rho + 1$:
#
# $$\left\lVert \frac{u}{\lVert u\rVert} - \frac{v}{\lVert v\rVert} \right\rVert^2 = 2 - 2\rho.$$
#
# Once the patches are normalised, the largest dot product and the smallest distance are the same
# window.

# %% [markdown]
# > **Predict.** A scene holds a sneaker, and has one bright corner. Where is the raw dot product
# > with the fragment largest? And where will the squared distance be least when the scene is
# > dimmed?
#
# <details><summary>Answer</summary>
#
# Both go to the bright corner. No pixel of the fragment is negative, so the dot product grows
# whenever the window gets brighter, whatever it shows. And in a dim scene every window is far too
# dark, so the nearest is simply the least dark.
#
# </details>
#
# Lower the contrast until the squared distance loses the sneaker, and see whether added brightness
# brings it back. Then try to make the correlation lose it.

# %% name="lighting"
explore(scenes.lighting())

# %% [markdown]
# **Figure 15.5.** Template matching by three measures, as the scene's contrast and brightness
# change. The box is the best window, and the map scores every window. Only normalised
# cross-correlation finds the sneaker in every light.

# %% [markdown]
# The squared distance works while the light is much like the fragment's own. The map of the
# correlation does not change at all: its peak stays on the sneaker, at 0.76. That is well short of
# 1, since it is a different shoe on a different ground.
#
# Equation (15.1) fails in one case. A *flat* patch, whose pixels are all equal, has $v = 0$ and
# gives $0/0$. It has no pattern to agree with anything, so we define its correlation to be 0. Be
# careful how you test for it, because a mean is rounded:

# %%
flat = np.full(3, 0.1)
print(f"a flat patch less its mean: {flat - flat.mean()}")
print(f"its correlation with itself, by NumPy: {np.corrcoef(flat, flat)[0, 1]:.1f}")

# %% [markdown]
# The length is not quite zero, and dividing by it has turned a rounding error into a perfect
# match.
#
# ### Exercise: the correlation of two patches
#
# Write `patch_correlation(a, b)` for two 2-D arrays of the same shape. Return $\rho$, or 0 if
# either patch is flat. Call a patch flat if its length, after subtracting its mean, is below
# `1e-9`. Work from the formula, without `np.corrcoef` or `cl.match_fragments`.


# %%
def patch_correlation(a, b):
    ### BEGIN SOLUTION
    u, v = (a - a.mean()).ravel(), (b - b.mean()).ravel()
    if min(np.linalg.norm(u), np.linalg.norm(v)) < 1e-9:
        return 0.0
    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))
    ### END SOLUTION


check("patch_correlation", patch_correlation)

# %% [markdown]
# ## Max pooling
#
# Correlation has dealt with the light. Position is dealt with by a simpler step. Of all the windows
# in the scene, keep only the best score:
#
# $$s(f) = \max_{\text{windows } z} \rho(f, z).$$
#
# Replacing a region of a map by its largest value is **max pooling**. It is called *global* when,
# as here, the region is the whole map. When the sneaker moves, the peak of the map moves with it,
# but its height stays about the same. The normalisation and the maximum are not linear in the
# pixels, so the argument about shifts does not apply to $s(f)$. Nothing here gives invariance to
# rotation or to scale.
#
# ### Exercise: search a scene
#
# Write `best_window(image, fragment)`. Try every window that lies wholly inside the image, and
# return `(score, row, column)`: the largest correlation, and the position of that window's top left
# pixel. A flat window scores 0, and there will be no ties. Loops are fine, and you may call your
# `patch_correlation`, but not `cl.match_fragments`.


# %%
def best_window(image, fragment):
    ### BEGIN SOLUTION
    h, w = fragment.shape
    u, best = fragment - fragment.mean(), (-np.inf, 0, 0)
    for row in range(image.shape[0] - h + 1):
        for column in range(image.shape[1] - w + 1):
            window = image[row : row + h, column : column + w]
            v = window - window.mean()
            lengths = np.linalg.norm(u), np.linalg.norm(v)
            score = np.sum(u * v) / np.prod(lengths) if min(lengths) >= 1e-9 else 0.0
            best = max(best, (score, row, column))
    return best
    ### END SOLUTION


check("best_window", best_window)

# %% tags=["claim"]
from numpy.lib.stride_tricks import sliding_window_view

source, fragment, other = scenes.example()
assert np.allclose(best_window(other, fragment), (0.76, 10, 11), atol=0.005)
assert np.allclose(best_window(0.2 * other + 0.3, fragment), best_window(other, fragment))
for measure, light in [("dot product", 1), ("squared distance", 0.4), ("squared distance", 1)]:
    likeness = scenes.MEASURES[measure](sliding_window_view(light * other, (8, 12)), fragment)
    row, column = divmod(likeness.argmax(), 17)
    found = (measure, light) == ("squared distance", 1)
    assert abs(row - 10) + abs(column - 11) <= 2 if found else row <= 1 and column >= 14
assert (flat - flat.mean()).any() and np.isclose(np.corrcoef(flat, flat)[0, 1], 1)

# %% [markdown]
# **Sitting 2 of 3: about 60 minutes.** From random fragments to a trained classifier.
#
# ## Candidate fragments and their thresholds
#
# Which parts of a sneaker should we look for? We cut 600 *candidates* at random from the training
# sneakers, 200 each of the sizes 4 × 4, 6 × 8 and 8 × 12, and let the data decide. Each is centred
# on a pixel of its item's mask. This is the only use that the method makes of knowing where an
# object is.
#
# A 6 × 8 window fits in $(20 - 6 + 1)(28 - 8 + 1) = 315$ places, so matching every candidate in
# every training scene takes nearly 200 million correlations, too many for a Python loop. But each
# window need be normalised only once, and what remains is a dot product. Put a scene's normalised
# windows in the rows of a matrix $V$, and the normalised fragments of that size in the rows of $U$.
# Then $VU^\top$ holds the correlation of every window with every fragment, and the largest entry of
# each column is an $s(f)$. That is how `cl.match_fragments` works.


# %%
def cut(train, count, shapes=((4, 4), (6, 8), (8, 12)), seed=SEED):
    sneakers = train.y == 1
    return cl.cut_fragments(train.images[sneakers], train.masks[sneakers], count, shapes, seed)


candidates = cut(train, 600)
matches = cl.match_fragments(train.images, candidates)  # .scores, and .rows and .columns
print(f"{matches.scores.shape[0]:,} scenes × {matches.scores.shape[1]:,} candidates")

# %% [markdown]
# ### Exercise: all the matches at once
#
# This one is a challenge. Write `match_table(images, fragments)`, where `images` has shape
# `(n, height, width)` and `fragments` has shape `(k, h, w)`. Return the `(n, k)` table of best
# correlations, in which a flat patch scores 0 as before. Aim for one matrix product and no loops,
# and do not call `cl.match_fragments`. The function `np.lib.stride_tricks.sliding_window_view`
# gives you all the windows of an array.


# %%
def match_table(images, fragments):
    ### BEGIN SOLUTION
    def normalised(rows):
        rows = rows - rows.mean(axis=-1, keepdims=True)
        lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
        return rows / np.where(lengths < 1e-9, np.inf, lengths)

    k, h, w = fragments.shape
    windows = np.lib.stride_tricks.sliding_window_view(images, (h, w), axis=(1, 2))
    V = normalised(windows.reshape(len(images), -1, h * w))
    U = normalised(fragments.reshape(k, h * w))
    return (V @ U.T).max(axis=1)
    ### END SOLUTION


check("match_table", match_table)

# %% [markdown]
# Every fragment has a best window in every scene, sneaker or no sneaker. To say that the part is
# *present*, the score must pass a threshold $t_j$, and then we say that fragment $f_j$
# *fires*. This gives one binary feature for each candidate:
#
# $$x_j = \begin{cases} 1 & \text{if } s(f_j) > t_j, \\ 0 & \text{otherwise.} \end{cases}$$
#
# As in the last lesson, each threshold goes where its bit says most about the class, on the
# training set:
#
# $$t_j = \arg\max_t\; I(x_j; c), \qquad I(x_j; c) = H(c) - H(c \mid x_j).$$
#
# Our classes are equally common, so $H(c)$ is one bit, and no feature can tell us more than that.

# %%
thresholds = cl.best_thresholds(matches.scores, train.y)
bits = matches.scores > thresholds
information = cl.feature_information(bits, train.y)
ranked = np.argsort(-information, kind="stable")  # the best first

# %% tags=["figure"] name="histograms"
two = ranked[[0, 300]]
titles = [f"{name}: {information[j]:.2f} bits" for name, j in zip(("Best", "Median"), two)]
named = {title: candidates[j] for title, j in zip(titles, two)}
plots.show(
    pictures.score_histograms(named, matches.scores[:, two], thresholds[two], train.y),
    alt="Two fragments, each with histograms of its best correlation in the two classes. For the "
    "best candidate the sneakers lie to the right of the rest. For the median candidate the two "
    "histograms largely overlap.",
)

# %% [markdown]
# **Figure 15.6.** The best and the median of 600 candidates, each with its scores on the training
# scenes and its most informative threshold. Even the best supplies only about a fifth of a bit.

# %% [markdown]
# ## Information against fragment size
#
# > **Predict.** We cut 60 more candidates at each of seven sizes, from 3 × 3 to nearly the whole
# > scene. A sneaker is about 7 × 14 pixels. Does the information keep rising with the size?
#
# <details><summary>Answer</summary>
#
# No. It has a broad peak at middle sizes, which take in the shoe's outline, and then falls.
#
# </details>

# %%
SIZES = [(3, 3), (4, 4), (6, 8), (8, 12), (10, 16), (14, 20), (18, 26)]


def information_by_size(train, seed):
    scores = cl.match_fragments(train.images, cut(train, 7 * 60, SIZES, seed)).scores
    told = cl.feature_information(scores > cl.best_thresholds(scores, train.y), train.y)
    return told.reshape(60, 7)  # the candidates take the sizes in turn


by_size = information_by_size(train, SEED)

# %% tags=["figure"] name="sizes"
fig, ax = plots.figure(size=(6.4, 3.0))
ax.plot(np.arange(7) + np.linspace(-0.2, 0.2, 60)[:, None], by_size, ".", color=plots.SKY, ms=3)
ax.plot(by_size.mean(axis=0), "o-", color=plots.BLACK, label="mean of 60 candidates")
ax.set_xticks(range(7), [f"{h} × {w}" for h, w in SIZES])
ax.set(xlabel="size of fragment (pixels)", ylabel="information $I(x_j; c)$ (bits)")
ax.legend(loc="upper left")
plots.show(
    fig,
    alt="Information against fragment size. The mean rises from the smallest size to a broad peak "
    "from 8 by 12 to 14 by 20, and falls for the largest. The candidates of each size vary widely.",
)

# %% [markdown]
# **Figure 15.7.** The information that a fragment gives about the class, against its size. Each dot
# is one candidate. The mean has a broad peak at middle sizes, over twice as high as at either end.

# %% [markdown]
# A tiny fragment is not *specific*: among hundreds of windows, something always resembles it, so it
# fires in both classes. A huge one is not *general*: it is mostly background, and has few positions
# to try, so it seldom matches another sneaker. Mutual information rewards both qualities at once,
# and so it favours what Ullman and his colleagues call features of intermediate complexity.

# %% tags=["claim"]
assert 1.7e8 < 1000 * sum((21 - len(f)) * (29 - f.shape[1]) for f in candidates) < 2e8
assert np.median(information) < 0.05 and 0.15 < information.max() < 0.26
extent = [train.masks[train.y == 1].any(axis=axis).sum(axis=1) for axis in (2, 1)]
assert np.allclose(np.median(extent, axis=1), (7, 14), atol=1)
assert np.allclose(
    match_table(train.images[:5], np.array(candidates[2::3])), matches.scores[:5, 2::3], atol=1e-4
)

# %% [markdown]
# ## Selecting fragments
#
# Each fragment that we keep costs a search of every future scene, so we want few of them. Here are
# three rules for choosing $k$.
#
# - **Random:** take any $k$. The candidates were cut at random, so the first $k$ will do.
# - **Top k:** take the $k$ with the largest $I(x_j; c)$.
# - **CMIM:** take the best one. Then, with $S$ the set chosen so far, keep adding
#
# $$\arg\max_{j \notin S}\; \min_{i \in S}\; I(x_j; c \mid x_i).$$
#
# CMIM, or conditional mutual information maximisation, is the paper's max-min rule. The term
# $I(x_j; c \mid x_i)$ is what candidate $j$ tells us about the class once we know bit $i$. So a
# near copy of any chosen fragment scores almost nothing, however good it is alone.

# %% [markdown]
# The explorer fits logistic regression to the chosen bits, and measures it on the validation set.
#
# > **Predict.** Which does better: the five candidates that CMIM picks, or 25 taken at random?
#
# <details><summary>Answer</summary>
#
# The five. Most candidates say almost nothing, so a random 25 hold few good ones.
#
# </details>
#
# For each rule, find the fewest fragments that bring the error below 25%. Then compare the rules'
# pictures at $k = 25$. Each fragment is shown with its contrast stretched, which makes no
# difference to its correlations.

# %% name="count"
explore(scenes.fragment_count(SEED))

# %% [markdown]
# **Figure 15.8.** The first $k$ fragments under three rules of selection, and the validation error
# of logistic regression on their bits. Both rules that use information are well ahead of random
# choice.

# %% [markdown]
# Top k collects variations on one theme, and its bits are more strongly correlated. CMIM takes
# fragments that are weaker alone but different. On this task its advantage is slight, often less
# than the standard error $\sqrt{e(1 - e)/n}$, which for an error rate $e$ of 20% on $n = 500$
# scenes is 1.8 percentage points. We shall use CMIM, with $k = 25$.

# %%
chosen = cl.select_features(bits, train.y, 25)
X = bits[:, chosen]
X_dev = cl.match_fragments(dev.images, [candidates[j] for j in chosen]).scores > thresholds[chosen]

# %% tags=["claim"]
curves = {rule: dict(zip(scenes.COUNTS, e)) for rule, e in scenes.dev_errors(SEED).items()}
best, top = curves["CMIM"], curves["top k"]
assert best[1] == top[1] and best[5] < curves["random"][25] and -1 < top[25] - best[25] < 6
assert np.corrcoef(bits[:, ranked[:25]].T).mean() > np.corrcoef(X.T).mean() + 0.05
assert information[chosen].mean() < information[ranked[:25]].mean()
assert round(100 * np.sqrt(0.2 * 0.8 / 500), 1) == 1.8

# %% [markdown]
# ## Naive Bayes and logistic regression
#
# A scene is now 25 bits, $x = (x_1, \dots, x_{25})$. The validation scenes were given the
# thresholds found in training, since a threshold is as much a learned parameter as a weight is.
#
# Why should a *linear* rule suit these bits? Suppose for a moment that within each class they fire
# independently, bit $j$ with probability $q_j$ on sneakers and $r_j$ on other scenes. By Bayes'
# rule, $P(c \mid x) = P(c)\,P(x \mid c)/P(x)$, and independence makes $P(x \mid c)$ a product over
# the bits. Divide the result for $c = 1$ by that for $c = 0$, so that $P(x)$ cancels, and take the
# logarithm, so that the product becomes a sum:
#
# $$\log\frac{P(c = 1 \mid x)}{P(c = 0 \mid x)} = \log\frac{P(c = 1)}{P(c = 0)} +
#   \sum_j \log\frac{P(x_j \mid c = 1)}{P(x_j \mid c = 0)}.$$
#
# Term $j$ is $\log\frac{q_j}{r_j}$ if the fragment fires, and $\log\frac{1 - q_j}{1 - r_j}$ if it
# does not. In both cases it equals $\log\frac{1 - q_j}{1 - r_j} + w_j x_j$, where $w_j$ is the
# first value less the second. Collect the constants into a bias, and the log-odds are exactly
# $w^\top \tilde x$, with
#
# $$\begin{aligned}
# w_j &= \log\frac{q_j}{r_j} - \log\frac{1 - q_j}{1 - r_j}, \\
# w_0 &= \log\frac{P(c = 1)}{P(c = 0)} + \sum_j \log\frac{1 - q_j}{1 - r_j}.
# \end{aligned} \tag{15.2}$$
#
# The classifier that assumes this **conditional independence** is **naive Bayes**. Its log-odds are
# linear, just as logistic regression assumes. So if the bits were independent within each class, no
# classifier could do better than a linear one.

# %% [markdown]
# ### Exercise: weights by counting
#
# The weights of equation (15.2) need no descent. Write `counted_weights(bits, y)`, where `bits` is
# an `(n, k)` array of zeros and ones, and `y` holds labels 0 and 1, with both present. Return the
# vector $(w_0, w_1, \dots, w_k)$. Estimate $P(c)$ by the class's plain share of `y`. Estimate each
# $q_j$ and $r_j$ as (firings + 1) / (scenes + 2) within the class. This is **Laplace smoothing**,
# or add-one smoothing. It keeps an estimate away from 0 and 1, where a weight would be infinite.


# %%
def counted_weights(bits, y):
    ### BEGIN SOLUTION
    q = (bits[y == 1].sum(axis=0) + 1) / (np.sum(y == 1) + 2)
    r = (bits[y == 0].sum(axis=0) + 1) / (np.sum(y == 0) + 2)
    silence = np.log((1 - q) / (1 - r))
    bias = np.log(np.sum(y == 1) / np.sum(y == 0)) + silence.sum()
    return np.concatenate([[bias], np.log(q / r) - silence])
    ### END SOLUTION


check("counted_weights", counted_weights)

# %% [markdown]
# Our bits are not independent, since a clear sneaker sets off many fragments together. Naive Bayes
# counts them as separate evidence, and becomes far too confident. Logistic regression keeps the
# linear form and fits the weights *together*, so that fragments which say the same thing share the
# credit.
#
# We can train it without guessing a learning rate. The Hessian of the log loss is the mean of
# $\hat y(1 - \hat y)\,\tilde x\tilde x^\top$, plus the L2 penalty $\alpha = 0.01$ for each weight
# but the bias. Since $\hat y(1 - \hat y) \le \tfrac14$, no curvature exceeds a quarter of the
# largest eigenvalue of $\tilde X^\top \tilde X/n$, plus $\alpha$. One over that is a [safe
# rate](05_learning_rate.ipynb), and [momentum](11_momentum.ipynb) speeds up the run.

# %%
objective = cl.LogisticLoss(X, train.y, l2=0.01)
curvature = np.linalg.eigvalsh(cl.with_ones(X).T @ cl.with_ones(X) / len(X)).max() / 4 + 0.01
run = cl.gradient_descent(objective, np.zeros(26), 1 / curvature, momentum=0.8, steps=2000)
w = run.weights

print(f"rate {1 / curvature:.2f}: {run.status} in {run.steps[-1]} steps")
for name, features, y in [("training", X, train.y), ("validation", X_dev, dev.y)]:
    print(f"{name:<10} error {np.mean((cl.with_ones(features) @ w > 0) != y):.1%}")

# %% [markdown]
# With 26 weights in place of 561, the validation error is down to about one in five, well below
# 30%. Put no trust in the training error: the weights, the thresholds and the choice of fragments
# were all fitted to those scenes.
#
# ## The log loss bounds the information
#
# We began one bit short of knowing the class. How much of it do the 25 fragments supply together?
# That is $I(x; c)$ for the whole vector $x$, and there are two tempting ways to work it out. We
# could add up what each fragment tells us. Or we could treat each pattern of 25 bits as one symbol,
# and estimate the joint distribution by counting.

# %%
patterns = X @ 2 ** np.arange(25)  # each scene's bits as one whole number
shuffled = np.random.default_rng(SEED).permutation(train.y)
print(f"the sum of the 25 informations   {information[chosen].sum():.2f} bits")
for name, labels in [
    ("by counting patterns", train.y),
    ("the same, with shuffled labels", shuffled),
]:
    print(f"{name:<32} {cl.mutual_information(cl.joint_table(patterns, labels)):.2f} bits")
print(f"different patterns               {len(np.unique(patterns))} in {len(X):,} scenes")

# %% [markdown]
# Neither estimate can be right. The sum is several times $H(c)$, because it counts the same
# evidence again and again. Counting patterns finds much of a bit even in shuffled labels. Most
# patterns occur just once, and a pattern seen once seems to settle its class completely.
#
# The classifier offers a third way. Write $Q(c \mid x)$ for the probability that it gives to class
# $c$, and $P(c \mid x)$ for the truth. Its loss on a scene is $-\log Q(c \mid x)$, and dividing by
# $\log 2$ turns nats into bits. So on fresh scenes, the mean loss $C$ without the penalty estimates
#
# $$\frac{C}{\log 2} = \sum_x P(x) \Big[ -\sum_c P(c \mid x) \log_2 Q(c \mid x) \Big]. \tag{15.3}$$
#
# The inner sum of equation (15.3), with its minus sign, is a
# [cross-entropy](12_entropy_and_codes.ipynb). By Gibbs' inequality it is at least the entropy of
# $P(c \mid x)$ for that $x$, and the mean of those entropies is $H(c \mid x)$. So
# $C/\log 2 \ge H(c \mid x)$. Subtract both sides from $H(c)$:
#
# $$I(x; c) \;\ge\; H(c) - \frac{C}{\log 2}. \tag{15.4}$$
#
# > Selection puts information into the features. Descent on the log loss gets it out.
#
# This is the **variational bound on mutual information**, and it is where the two halves of
# the course meet. The left side depends on the features alone. We say that the classifier
# *delivers* the right side, which rises with every fall in the loss, and equals the left only if
# $Q = P$.

# %%
dev_loss = cl.LogisticLoss(X_dev, dev.y)
delivered = np.array([1 - dev_loss.loss(weights) / np.log(2) for weights in run.path])
print(f"the classifier delivers {delivered[-1]:.2f} bits on the validation set")

# %% tags=["figure"] name="delivered"
fig, ax = plots.figure(size=(6.4, 3.1))
ax.plot(run.steps, delivered, color=plots.BLUE)
for level, words, style in [
    (1, "all that there is to know, $H(c)$", ":"),
    (cl.feature_information(X_dev[:, 0], dev.y)[0], "the best fragment alone", "--"),
]:
    ax.axhline(level, color=plots.BLACK, ls=style, lw=1)
    ax.annotate(words, (59, level - 0.025), ha="right", va="top")
ax.annotate("25 fragments", (59, delivered[-1] + 0.03), ha="right", color=plots.BLUE)
ax.set(xlabel="step of descent", ylabel="information delivered (bits)")
ax.set(xlim=(0, 60), ylim=(0, 1.05))
plots.show(
    fig,
    alt="Bits delivered against the step of descent. The curve starts at zero, passes the best "
    "single fragment within a few steps, and levels off near 0.4 of the one bit that there is.",
)

# %% [markdown]
# **Figure 15.9.** The lower bound (15.4) on the validation set, as gradient descent trains the
# classifier. At $w = 0$ the model answers one half to everything, and delivers nothing. It ends
# near 0.4 bits, so up to sampling noise the 25 fragments hold at least that much.

# %% [markdown]
# ### Exercise: bits delivered
#
# Write `bits_delivered(probabilities, y)`, the right-hand side of inequality (15.4) for any
# classifier. The vector `probabilities` holds its $Q(c = 1 \mid x)$ for each sample, strictly
# between 0 and 1, and `y` holds the labels 0 and 1. Take $H(c)$ from the shares of the classes in
# `y`, which may be unequal. You may use `cl.entropy`. The result is negative for a model that does
# worse than quoting those shares.


# %%
def bits_delivered(probabilities, y):
    ### BEGIN SOLUTION
    given_to_truth = np.where(y == 1, probabilities, 1 - probabilities)
    return cl.entropy([y.mean(), 1 - y.mean()]) + np.log2(given_to_truth).mean()
    ### END SOLUTION


check("bits_delivered", bits_delivered)

# %% [markdown]
# To judge naive Bayes, give your `bits_delivered` the probabilities
# `cl.sigmoid(cl.with_ones(X_dev) @ counted_weights(X, train.y))`. It is within a few points of
# logistic regression in its error rate, but delivers far less, because it is so certain when it is
# wrong.

# %% tags=["claim"]
p_dev, counted = cl.with_ones(X_dev) @ w, cl.with_ones(X_dev) @ counted_weights(X, train.y)
mistakes = (p_dev > 0) != dev.y
assert run.status == "converged" and 0.15 < mistakes.mean() < 0.23
assert np.allclose(w, cl.logistic_regression(X, train.y, l2=0.01).weights, atol=1e-3)
assert np.isclose(100 * mistakes.mean(), best[25], atol=0.3)
assert information[chosen].sum() > 2.5
assert cl.mutual_information(cl.joint_table(patterns, shuffled)) > 0.4
assert np.mean(np.unique(patterns, return_counts=True)[1] == 1) > 0.5
assert abs(delivered[0]) < 1e-9 and 0.34 < delivered[-1] < 0.46
assert np.isclose(bits_delivered(cl.sigmoid(p_dev), dev.y), delivered[-1])
assert np.mean((counted > 0) != dev.y) < mistakes.mean() + 0.06
assert bits_delivered(cl.sigmoid(counted), dev.y) < delivered[-1] - 0.12
assert abs(counted).mean() > 2 * abs(p_dev).mean()

# %% [markdown]
# **Sitting 3 of 3: about 40 minutes.** What the classifier has learned, how it compares with
# others, and your own photographs.
#
# ## Error analysis
#
# This classifier is small enough to be read. Here is every fragment that it uses.

# %% tags=["figure"] name="chosen"
source_scenes, tops, lefts = helpers.origins(matches)[chosen].T
rates = zip(w[1:], *(100 * X_dev[dev.y == c].mean(axis=0) for c in (1, 0)))
titles = [f"{weight:+.2f}   {yes:.0f} : {no:.0f}" for weight, yes, no in rates]
boxes = list(zip(tops, lefts, [candidates[j].shape for j in chosen]))
plots.show(
    pictures.contact_sheet(train.images[source_scenes], titles, 7, boxes),
    alt="Twenty-five training scenes, each with a box round the fragment that was cut from it. "
    "Most boxes cover a large part of a pale shoe, with its dark sole or the ground below.",
)

# %% [markdown]
# **Figure 15.10.** The 25 fragments in the order that CMIM chose them, each boxed on the scene
# that it was cut from. Above each are its weight, and the percentages of validation sneakers and of
# negatives in which it fires.

# %% [markdown]
# Few are of the smallest size, and most count in favour of a sneaker. A fragment can fire more
# often on sneakers and still get a negative weight, since a weight measures what it adds to the
# others. The next explorer tries them one after another on a validation scene. The score starts at
# the bias, and each fragment that fires adds its weight.
#
# > **Predict.** The classifier was told only whether each scene holds a sneaker, and the maximum
# > throws away every position. Will the votes come from the shoe?
#
# <details><summary>Answer</summary>
#
# Mostly, yes. A fragment with a positive weight fires more often when there is a sneaker, and the
# backgrounds are alike in both classes. So the extra firings have to come from the shoe.
#
# </details>
#
# On the sneaker, find the fragment that takes the score above zero. Then go through the two worst
# mistakes, and work out what the classifier saw.

# %% name="votes"
explore(scenes.votes(SEED))

# %% [markdown]
# **Figure 15.11.** The fragments vote on four validation scenes. The box is the current fragment's
# best window, solid if it fires. Each vote leaves a mark at its window's centre, and moves the
# score on the right.

# %% [markdown]
# No single fragment decides, and nothing requires the votes to agree about the place. A toe in one
# corner and a heel in another would count just the same. A model that records which parts are
# present, and not where, is a **bag of features**.
#
# An error rate says how often a classifier fails. To learn why, we look at its mistakes and count
# them by kind, which is called **error analysis**.

# %% tags=["figure"] name="mistakes"
belief = cl.sigmoid(cl.with_ones(X_dev) @ w)
by_belief = np.argsort(belief)
worst = np.concatenate(
    [by_belief[dev.y[by_belief] == 1][:6], by_belief[dev.y[by_belief] == 0][::-1][:6]]
)
titles = [f"{dev.names[i]}, {belief[i]:.2f}" for i in worst]
plots.show(
    pictures.contact_sheet(dev.images[worst], titles, columns=6),
    alt="Top row: six sneakers that were missed, most of them dark or lost in texture. Bottom "
    "row: six negatives that were taken for sneakers, pale tops and sneakers upside down.",
)

# %% [markdown]
# **Figure 15.12.** The six most confident false negatives (top) and false positives (bottom) in the
# validation set, with the probability that each was given of being an upright sneaker.

# %%
mistaken = (cl.with_ones(X_dev) @ w > 0) != dev.y
darker = np.array([im[on].sum() < on.sum() * im.mean() for im, on in zip(dev.images, dev.masks)])
groups = helpers.kinds(dev)
sneakers = groups.pop("sneaker")
groups |= {"pale sneaker": sneakers & ~darker, "dark sneaker": sneakers & darker}
for name, group in groups.items():
    errors = mistaken[group]
    print(f"{name:<13} {errors.sum():3} wrong of {len(errors):3} {errors.mean():5.0%}")

# %% [markdown]
# Empty scenes are seldom mistaken. The clearest weakness is a sneaker that is darker than its
# background. Most training sneakers are paler than theirs, and equation (15.1) ignores only a
# *positive* change of contrast. To a fragment of a pale shoe, the same outline on a dark shoe has a
# negative correlation.

# %% tags=["claim"]
from scipy.ndimage import binary_dilation

assert sum(candidates[j].shape == (4, 4) for j in chosen) <= 6 and np.sum(w[1:] > 0) >= 20
found = cl.match_fragments(dev.images, [candidates[j] for j in chosen])
half = np.array([candidates[j].shape for j in chosen]) // 2
near = binary_dilation(dev.masks, np.ones((1, 5, 5)))
centres = near[np.arange(500)[:, None], found.rows + half[:, 0], found.columns + half[:, 1]]
assert centres[X_dev & (dev.y == 1)[:, None] & (w[1:] > 0)].mean() > 0.7
assert w[0] + w[1:].max() < 0 and mistaken[groups["empty"]].mean() < 0.15
assert mistaken[sneakers & darker].mean() > 2 * mistaken[sneakers & ~darker].mean()
paler = [im[on].mean() > im.mean() for im, on, c in zip(train.images, train.masks, train.y) if c]
assert np.mean(paler) > 0.6

# %% [markdown]
# ## Fragments against generic features
#
# Must the patterns come from sneakers? We can put the paper's question to our own data, by giving
# the same method *generic* patterns, made with no class in mind. The classic ones are **Gabor
# filters**, a kind of wavelet: a cosine wave of some wavelength, direction and phase, multiplied by
# a Gaussian so that it fades towards the edges. We try three pools of candidates.
#
# - A small **filter bank**, which is a fixed set of filters: 32 Gabor filters, in two sizes, four
#   directions and four phases.
# - 600 Gabor filters, drawn at random in the same sizes as the fragments. We call this pool
#   "large", since they go up to 8 × 12, and the bank's only to 7 × 7.
# - As a control, 600 patches of pure noise in those sizes.

# %%
pools = {"fragments": candidates} | helpers.generic_pools(candidates, SEED)

# %% tags=["figure"] name="pools"
fig, axes = plots.figure(1, 4, size=(7.6, 3.2))
for ax, (name, pool) in zip(axes, pools.items()):
    plots.image(ax, scenes.sheet(pool[:24:2] if len(pool) > 32 else pool[::3], 12, 1), name)
plots.show(
    fig,
    alt="Four rows of patches: cuttings from sneaker scenes, soft stripes at many angles, random "
    "speckle, and small bars and edges.",
)

# %% [markdown]
# **Figure 15.13.** Samples from the four pools of candidates. Only the first was cut from sneakers.

# %% [markdown]
# Every choice has now been made, so we open the test set, and report all that we try on it. Each
# pool goes through the same steps.
#
# > **Predict.** How many filters of the small bank are needed to match a single fragment?
#
# <details><summary>Answer</summary>
#
# All 32 together are not enough. A small edge or bar occurs somewhere in almost every scene,
# whichever way up the shoe is.
#
# </details>


# %%
def learn_features(pool, train, k):
    """Match, threshold and select on `train`. Returns a function from images to their k bits."""
    scores = cl.match_fragments(train.images, pool).scores
    thresholds = cl.best_thresholds(scores, train.y)
    chosen = cl.select_features(scores > thresholds, train.y, k)
    kept = [pool[j] for j in chosen]
    return lambda images: cl.match_fragments(images, kept).scores > thresholds[chosen]


def scores_by_count(features, train, test):
    """The test scenes' log-odds, from a classifier on the first k bits, for several k."""
    X, X_test = features(train.images), features(test.images)
    fits = {k: cl.logistic_regression(X[:, :k], train.y, 0.01) for k in (1, 2, 4, 8, 16, 25, 32)}
    return {k: fit.scores(X_test[:, :k]) for k, fit in fits.items()}


learned = {name: learn_features(pool, train, 32) for name, pool in pools.items()}
log_odds = {name: scores_by_count(features, train, test) for name, features in learned.items()}

# %% tags=["figure"] name="rivals"
fig, (left, right) = plots.figure(2, size=(7.6, 3.8))
for (name, by_count), marker in zip(log_odds.items(), plots.MARKERS):
    errors = [100 * np.mean((scores > 0) != test.y) for scores in by_count.values()]
    left.plot(list(by_count), errors, marker=marker, label=name)
    right.plot(*helpers.roc_curve(by_count[25], test.y))
left.axhline(30, color=plots.GREY, ls="-", lw=1)
left.set(xscale="log", xlabel="number of features $k$", ylabel="test error (%)", ylim=(15, 45))
left.set_xticks([1, 2, 4, 8, 16, 32], [1, 2, 4, 8, 16, 32])
left.minorticks_off()
right.plot([0, 1], [0, 1], "-", color=plots.GREY, lw=1)
right.set(xlabel="false positive rate", ylabel="true positive rate", xlim=(0, 1), ylim=(0, 1))
fig.legend(loc="outside upper center", ncols=4)
plots.show(
    fig,
    alt="Left: test error against the number of features. Fragments are lowest throughout, and "
    "end near 20%. The small bank stays above 30%, with large Gabor filters and noise between. "
    "Right: ROC curves. That of the fragments rises most steeply, and the small bank's least.",
)

# %% [markdown]
# **Figure 15.14.** Four kinds of feature on 1,000 test scenes. Left: error against the number of
# features, with a grey line at the 30% that needs no knowledge of which way up a shoe is. Right:
# ROC curves with 25 features, and the diagonal of guessing.

# %% [markdown]
# Fragments lead at every $k$, and the small bank stays at about 30% or above. Large Gabor filters
# and even noise do better than the bank, since among 600 large patterns a few resemble part of a
# shoe by chance. The ROC curves show what happens as we move the classifier's own threshold away
# from zero. The lead is greatest where a detector must work, at few false positives: allowing 5%,
# the fragments find about 60% of the sneakers, and the bank under 20%.
#
# Two questions remain. Does a more complex classifier rescue the generic features? Ours adds the
# product $x_i x_j$ of every pair of bits as a further feature. And how much does the search matter?
# Removing one ingredient to measure its effect is an **ablation**: we compare each fragment only
# with the window at the place that it was cut from.


# %%
def with_pairs(features):
    i, j = np.triu_indices(25)  # i = j gives the bit itself, since 0² = 0 and 1² = 1
    return lambda images: (x := features(images))[:, i] & x[:, j]


misses = {name: (by_count[25] > 0) != test.y for name, by_count in log_odds.items()}
print("test error     linear   with pairs")
for name, features in learned.items():
    paired = tuned(with_pairs(features), train, dev)
    print(f"{name:<13} {misses[name].mean():7.1%} {wrong(paired, test).mean():12.1%}")
unsearched = tuned(helpers.without_search(candidates, matches, train), train, dev)
print(f"no search     {wrong(unsearched, test).mean():7.1%}")
print(f"raw pixels    {wrong(by_pixels, test).mean():7.1%}")

# %% [markdown]
# Fragments held in one place do worse than patches of noise that are tried everywhere, so the
# search matters as well as the patterns. The pairs change little for any pool. We have therefore
# confirmed one part of the paper's finding: there is more information in the chosen fragments than
# in generic features, and a linear rule can use it. We have not reproduced the other part, that a
# more complex classifier makes up for generic features.

# %% [markdown]
# ## Comparing two classifiers: McNemar's test
#
# Could the fragments' lead be luck in the choice of test scenes? It is tempting to compare the gap
# with the two standard errors, as if the error rates were independent. They are not. Both
# classifiers saw the same scenes, and a scene that is hard for one tends to be hard for the other.
# That shared luck cancels in the gap, so separate standard errors usually overstate its noise. We
# need a **paired test**, which compares them scene by scene.
#
# | | B is right | B is wrong |
# |---|---|---|
# | A is right | no evidence | $a$ scenes |
# | A is wrong | $b$ scenes | no evidence |
#
# Take the **null hypothesis** that A and B have the same true error rate. Then each of the $a + b$
# disagreements is equally likely to favour either, like the toss of a fair coin. The **p-value** is
# the probability, under that hypothesis, of a split at least as uneven as the one that we saw, in
# either direction:
#
# $$p = 2 \sum_{i=0}^{\min(a, b)} \binom{a + b}{i}\,2^{-(a + b)}, \tag{15.5}$$
#
# or 1 if $a = b$. This is **McNemar's test**, in its exact form. By convention, a difference with
# $p < 0.05$ is called **statistically significant**. For a check by hand, $a - b$ is a sum of
# $a + b$ independent terms $\pm 1$, each with mean 0 and variance 1, so its standard deviation is
# $\sqrt{a + b}$. The difference is significant at about
#
# $$\frac{|a - b|}{\sqrt{a + b}} > 2. \tag{15.6}$$
#
# Many books use the square of this ratio, which has roughly a $\chi^2$ distribution with one degree
# of freedom.

# %%
from math import comb


def mcnemar(a, b):
    return min(1, 2 * sum(comb(a + b, i) for i in range(min(a, b) + 1)) / 2 ** (a + b))


def disagreements(wrong_a, wrong_b):
    return int(np.sum(~wrong_a & wrong_b)), int(np.sum(wrong_a & ~wrong_b))


print("against       only fragments right   only the rival right   p-value")
for name in ("large Gabor", "noise", "small bank"):
    a, b = disagreements(misses["fragments"], misses[name])
    print(f"{name:<13} {a:20} {b:22} {mcnemar(a, b):9.1g}")

# %% [markdown]
# All three leads are significant. A p-value is not the probability that the classifiers are equal,
# and a large one would not show that they are. The test also assumes independent scenes, which is
# only roughly true here, since a sneaker can appear in more than one test scene.
#
# Above all, it compares two *trained* classifiers, and ignores the luck of training. To compare
# *methods*, repeat everything with new data and candidates. You can check this table by changing
# `SEED`. On each seed, the fragments beat all three generic pools with $p < 0.05$.
#
# | Test error (%) | Seed 0 | Seed 1 | Seed 2 |
# |---|---|---|---|
# | 25 fragments | 21 | 22 | 21 |
# | 25 large Gabor filters | 25 | 29 | 31 |
# | 25 patches of noise | 27 | 27 | 30 |
# | 25 of the small bank | 32 | 34 | 34 |
# | 560 raw pixels | 41 | 43 | 45 |

# %% tags=["claim"]
from scipy.stats import binomtest

assert np.isclose(mcnemar(a, b), binomtest(a, a + b).pvalue) and mcnemar(4, 4) == 1
table = [[21, 25, 27, 32, 41], [22, 29, 27, 34, 43], [21, 31, 30, 34, 45]]
for seed, stated in enumerate(table):
    seen, held, unseen = cl.make_composites("sneaker", seed=seed, **NEGATIVES)
    cuttings = cut(seen, 600, seed=seed)
    rivals = {"fragments": cuttings} | helpers.generic_pools(cuttings, seed)
    errors, lost, recall = {}, {}, {}
    for name, pool in rivals.items():
        features = learn_features(pool, seen, 32)
        by_count = scores_by_count(features, seen, unseen)
        errors[name] = np.array([np.mean((s > 0) != unseen.y) for s in by_count.values()])
        lost[name] = (by_count[25] > 0) != unseen.y
        false_positives, true_positives = helpers.roc_curve(by_count[25], unseen.y)
        recall[name] = true_positives[false_positives <= 0.05].max()
        paired = tuned(with_pairs(features), seen, held)
        assert abs(wrong(paired, unseen).mean() - lost[name].mean()) < 0.025
    column = [*lost.values(), wrong(tuned(pixels, seen, held), unseen)]
    assert np.allclose(100 * np.mean(column, axis=1), stated, atol=1.5)
    for name in ("large Gabor", "noise", "small bank"):
        assert (errors["fragments"] < errors[name]).all() and recall[name] < 0.45
        assert mcnemar(*disagreements(lost["fragments"], lost[name])) < 0.05
        assert np.corrcoef(lost["fragments"], lost[name])[0, 1] > 0.1
    assert errors["small bank"].min() > max(0.29, errors["fragments"][0])
    assert max(lost["large Gabor"].mean(), lost["noise"].mean()) < lost["small bank"].mean()
    assert 0.55 < recall["fragments"] < 0.66 and recall["small bank"] < 0.2
    fixed = helpers.without_search(cuttings, cl.match_fragments(seen.images, cuttings), seen)
    assert wrong(tuned(fixed, seen, held), unseen).mean() > lost["noise"].mean()
    means = information_by_size(seen, seed).mean(axis=0)
    assert means.argmax() in (2, 3, 4) and means.max() > 2 * max(means[0], means[-1])

# %% [markdown]
# ## HOG, Viola–Jones and convolutional layers
#
# Three better-known methods also compute local features and add up their evidence. They differ in
# where the features come from.
#
# | Method | Features | They come from | Position |
# |---|---|---|---|
# | Fragments | correlations with patches | selection, by information | max pooling |
# | Viola–Jones | differences of rectangles' sums | selection, by boosting | slide the classifier |
# | HOG | histograms of edge directions | design, by hand | slide the classifier |
# | Convolutional layer | dot products with filters | gradient descent | pooling |
#
# The **Viola–Jones detector** (2001), made for faces, also selects thresholded features from a huge
# pool. Its *Haar-like* features are generic, but each is tied to a place in the window. Boosting
# picks each to correct the mistakes of those before it, and a *cascade* of classifiers rejects most
# windows after a few features.
#
# The **histogram of oriented gradients** (HOG, 2005), made for pedestrians, divides a window into
# small cells. In each it counts the directions in which the brightness rises, normalises the
# contrast, and gives the counts to a linear support vector machine. Both methods keep the layout of
# the parts, which we discard. Both run on every window at several scales, and so say where the
# object is, which is **object detection**.
#
# A **convolutional layer** slides a bank of filters over an image, as we did, usually without
# normalising the windows. A nonlinear function takes the place of our threshold, and max pooling
# over small regions often follows. The chief difference is that the filters' own pixels are
# weights, learned by gradient descent. A convolutional neural network stacks many such layers, so
# that later filters respond to arrangements of earlier ones. Given enough data, it does far better
# than the other three.
#
# ## Your own photographs
#
# Here is the whole method as one function. Make a folder with `train` and `test` inside it, and in
# each a subfolder for every class, as in `photos/train/mug/1.jpg` and `photos/train/other/1.jpg`.
# Photographs have no masks, so the candidates are cut from anywhere in the positives, and selection
# must discard those that show only background.

# %%
from pathlib import Path


def learn_from_photos(folder, target, size=(24, 32), k=25, count=900, seed=0):
    """Learn to tell the class `target` from the rest, and print the test error.

    `size` is the (height, width) to which pictures are shrunk. Returns a function that gives the
    probability of `target` for each of some images of that size.
    """
    train, test = (cl.load_images(Path(folder, part), size) for part in ("train", "test"))
    if target not in train.y or len(set(train.y)) < 2:
        raise ValueError(f"{folder}/train needs a subfolder {target!r}, and at least one other.")
    y, positives = train.y == target, train.images[train.y == target]
    shapes = [(size[0] // part, size[1] // part) for part in (5, 3, 2)]
    pool = cl.cut_fragments(positives, np.ones(positives.shape, bool), count, shapes, seed)
    scores = cl.match_fragments(train.images, pool).scores
    thresholds = cl.best_thresholds(scores, y)
    chosen = cl.select_features(scores > thresholds, y, k)
    model = cl.logistic_regression((scores > thresholds)[:, chosen], y, l2=0.01)

    def probability(images):
        found = cl.match_fragments(images, [pool[j] for j in chosen]).scores
        return model.predict_proba(found > thresholds[chosen])

    mistaken = (probability(test.images) > 0.5) != (test.y == target)
    print(f"test error {mistaken.mean():.1%}")
    for name in np.unique(test.y):
        print(f"  {name}: {mistaken[test.y == name].sum()} wrong of {np.sum(test.y == name)}")
    return probability


# %% [markdown]
# We try it on a temporary folder of catalogue pictures, with 60 of each kind of shoe for training.
# For your own, call `learn_from_photos("photos", "mug")`.

# %%
from tempfile import TemporaryDirectory

with TemporaryDirectory() as folder:
    helpers.write_shoe_folder(folder)
    is_boot = learn_from_photos(folder, "ankle boot", size=(28, 28))

# %% [markdown]
# Take fifty or more photographs of the object, and as many without it. Keep it at about the same
# size and angle, filling half of the frame or more, and give `size` the proportions of your
# pictures. For negatives, photograph the same places empty, and with similar objects in them. Take
# the test pictures on another day or in another place: near copies of the training pictures would
# make the error look too low.

# %% tags=["claim"]
shoes = cl.load_fashion(["ankle boot", "sandal", "sneaker"])
assert np.mean((is_boot(shoes.images[1000:]) > 0.5) != (shoes.y[1000:] == "ankle boot")) < 0.12

# %% [markdown]
# ## In PyTorch (optional)
#
# Template matching is a convolutional layer whose filters are the normalised fragments. There are
# two traps in translating. Despite its name, `conv2d` computes a cross-correlation, so do not flip
# the filters. And it does not normalise the windows, so we divide by their lengths ourselves. Their
# means need no subtracting, since each filter sums to zero. These lines assume that no window is
# flat.
#
# ```python
# import torch
# import torch.nn.functional as F
#
# images = cl.load_photo("gravel")[:100, :28].reshape(5, 20, 28)
# fragments = np.array(cl.cut_fragments(images, images > 0, 10, shapes=[(6, 8)]))
# x, f = torch.tensor(images)[:, None], torch.tensor(fragments)[:, None]  # one channel
# u = f - f.mean(dim=(2, 3), keepdim=True)
# u = u / u.square().sum(dim=(2, 3), keepdim=True).sqrt()
# variances = F.avg_pool2d(x**2, (6, 8), stride=1) - F.avg_pool2d(x, (6, 8), stride=1) ** 2
# maps = F.conv2d(x, u) / (6 * 8 * variances).sqrt()
# pooled = maps.amax(dim=(2, 3))
# np.allclose(pooled.numpy(), cl.match_fragments(images, fragments).scores, atol=1e-4)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - Look for shortcuts in a task, and remove them with hard negatives.
# - A linear model on pixels ties each weight to a place, and fails when the object moves.
# - Normalised cross-correlation ignores brightness and contrast. Max pooling ignores position.
# - Fragments of middle size tell most, and the best of them tell more than generic filters.
# - Conditionally independent bits have linear log-odds. Logistic regression allows for overlap.
# - On fresh data, $I(x; c) \ge H(c) - C/\log 2$: lowering the loss delivers information.
# - Compare two classifiers on one test set by their disagreements, with McNemar's test.

# %% [markdown]
# **A colleague cuts the candidates from all 2,500 scenes, but sets the thresholds, selects and fits
# on the training set alone. No test label reaches the classifier. Is the test error honest?**
#
# <details><summary>Answer</summary>
#
# No. To cut only from sneakers, they used the test labels and masks. A fragment cut from a test
# scene matches it with a correlation of 1, so that scene is sure to get its vote. The effect may be
# small with 25 fragments, but the test set is no longer new to the model. Cutting is part of
# training.
#
# </details>
#
# **What does the classifier say to a sneaker that stands on its toe?**
#
# <details><summary>Answer</summary>
#
# It misses most such sneakers. A fragment is compared with a window pixel for pixel, and we built
# in no invariance to rotation. To allow a tilt, take the maximum over tilted copies of the scene
# too, and learn the thresholds again. Resized copies, called an image pyramid, do the same for
# scale.
#
# </details>
#
# **Would fragments also beat pixels on items that are centred on black?**
#
# <details><summary>Answer</summary>
#
# There is nothing to gain, since pixels are almost perfect there. When the object never moves,
# *where* a pixel is bright is excellent evidence, and max pooling discards it. An invariance is an
# inductive bias, and helps only as far as it is true of the task.
#
# </details>
#
# You now have every piece of a working recogniser. [The last lesson](16_your_own_data.ipynb) is
# about what to do when the pieces misbehave, on data of any kind.

# %% tags=["claim"]
upright = test.images[test.y == 1]
as_taken, on_toe = (
    np.mean(cl.with_ones(learned["fragments"](images)[:, :25]) @ w > 0)
    for images in (upright, np.rot90(upright, axes=(1, 2)))
)
assert on_toe < 0.2 and 0.7 < as_taken < 0.8

# %% [markdown]
# ## Problems
#
# **Problem 15.1.** A scene is one row of pixels, $(2, 4, 6, 6, 6)$, and the fragment is
# $(1, 2, 3)$. (a) Find the dot product and the normalised cross-correlation at each of the three
# windows. Which window does each prefer? (b) What is the max-pooled score after every pixel $z$ is
# replaced by $3z + 1$? And by $10 - z$?
#
# <details><summary>Solution</summary>
#
# (a) The dot products are 28, 34 and 36, so the flat, bright window wins. For equation (15.1),
# $u = (-1, 0, 1)$. The first window has $v = (-2, 0, 2)$, so $\rho = 1$. The second has
# $v = \tfrac23(-2, 1, 1)$, so $\rho = 3/(\sqrt2 \sqrt6) = 0.866$. The third is flat, and scores 0.
# Correlation prefers the first.
#
# (b) The first change alters no correlation, so the score is still 1. The second reverses their
# signs, to $-1$, $-0.866$ and 0, so the score is 0.
#
# </details>
#
# **Problem 15.2.** A training set has 8 positives and 8 negatives. Fragment 1 fires on 7 positives
# and 1 negative, and fragment 2 on 5 positives and no negative. (a) With Laplace smoothing, what
# probability of a positive does naive Bayes give to a scene in which only fragment 1 fires? (b)
# What goes wrong without smoothing? (c) Repeat (a) after an exact copy of fragment 1 is added as a
# third feature.
#
# <details><summary>Solution</summary>
#
# (a) The estimates are $q = (0.8, 0.6)$ and $r = (0.2, 0.1)$. The prior odds are 1, so the odds are
# $\frac{0.8}{0.2} \cdot \frac{0.4}{0.9} = \frac{16}{9}$, and the probability is $16/25 = 0.64$.
#
# (b) Then $r_2 = 0$. Whenever fragment 2 fires, the odds are infinite, whatever the other features
# say.
#
# (c) The odds gain another factor of 4, and the probability becomes $64/73 = 0.88$. The copy holds
# no new information. The confidence comes from the false assumption of conditional independence.
#
# </details>
#
# **Problem 15.3.** On 200 test images, classifier A makes 20 mistakes and B makes 28. (a) Treating
# the two error rates as independent, how many standard errors apart are they? (Variances of
# independent quantities add.) (b) In fact 19 images are wrong for both. Find McNemar's exact
# p-value. (c) Would the difference be significant if no image were wrong for both?
#
# <details><summary>Solution</summary>
#
# (a) The gap is 0.04, with a standard error of
# $\sqrt{(0.1 \cdot 0.9 + 0.14 \cdot 0.86)/200} = 0.032$. That is only 1.2 standard errors.
#
# (b) Only A is right on $a = 28 - 19 = 9$ images, and only B on $b = 1$. By equation (15.5),
# $p = 2\,(1 + 10)/2^{10} = 0.021$. The paired test finds a significant difference that (a) missed.
#
# (c) No. Now $a = 28$ and $b = 20$, and the ratio in inequality (15.6) is $8/\sqrt{48} = 1.15$. Two
# error rates alone do not settle the question.
#
# </details>
#
# **Problem 15.4.** In an empty scene, suppose that each window passes a fragment's threshold with
# probability 0.001, independently of the others. (a) After max pooling, how often does the fragment
# fire in a scene of 300 windows? And of 1,200? (b) What probability for each window gives a false
# positive rate of 5% with 300 windows? (c) Why are the windows not really independent?
#
# <details><summary>Solution</summary>
#
# (a) It stays silent only if every window fails. So it fires with probability
# $1 - 0.999^{300} = 0.26$, or $1 - 0.999^{1200} = 0.70$. A threshold learned on small scenes is too
# low for large ones.
#
# (b) Solve $(1 - p)^{300} = 0.95$, which gives $p = 0.00017$.
#
# (c) Neighbouring windows share most of their pixels, and so tend to pass or fail together.
#
# </details>
#
# **Problem 15.5.** Half of all scenes are upright sneakers, and 30% are upside-down ones. A rule
# says "sneaker" with the same probability $t$ for both kinds. Prove that its error is at least 30%.
# When is it exactly that?
#
# <details><summary>Solution</summary>
#
# Missed sneakers contribute $0.5\,(1 - t)$ to the error, and upside-down ones $0.3\,t$. The sum is
# $0.5 - 0.2\,t$, which is at least 0.3 because $t \le 1$. The other negatives can only add to it.
# Equality needs $t = 1$, and no mistake on other items or empty scenes.
#
# </details>
#
# **Problem 15.6.** Two classes are equally common, and a classifier that reads features $x$ has the
# true error rate $e$. Use inequality (15.4) to prove that $I(x; c) \ge 1 - H_2(e)$, where
# $H_2(e) = -e \log_2 e - (1 - e) \log_2 (1 - e)$. Evaluate this at $e = 0.2$. Why does Figure 15.9
# show more?
#
# <details><summary>Solution</summary>
#
# Inequality (15.4) holds for any $Q$. Let $Q$ give probability $1 - e$ to the classifier's answer,
# and $e$ to the other class. Its loss in bits is $-\log_2(1 - e)$ on the share $1 - e$ of scenes
# that are right, and $-\log_2 e$ on the rest. The mean is $H_2(e)$, and $H(c) = 1$. This is [Fano's
# inequality](13_mutual_information.ipynb) for two classes.
#
# At $e = 0.2$ it gives 0.28 bits. Logistic regression delivers more because its probabilities also
# say *which* of its answers are doubtful.
#
# </details>

# %% tags=["claim"]
row, part = np.array([[2.0, 4, 6, 6, 6]]), np.array([[1.0, 2, 3]])
assert np.correlate(row[0], part[0]).tolist() == [28, 34, 36]
assert [round(patch_correlation(row[:, i : i + 3], part), 3) for i in range(3)] == [1, 0.866, 0]
assert np.allclose([best_window(lit, part)[0] for lit in (3 * row + 1, 10 - row)], [1, 0])
fired = np.vstack([np.arange(8)[:, None] < counts for counts in ([7, 5, 7], [1, 0, 1])])
labels = np.repeat([1, 0], 8)
assert np.isclose(cl.sigmoid(counted_weights(fired[:, :2], labels) @ [1, 1, 0]), 0.64)
assert np.isclose(cl.sigmoid(counted_weights(fired, labels) @ [1, 1, 0, 1]), 64 / 73)
spread = np.sqrt((0.1 * 0.9 + 0.14 * 0.86) / 200)
assert (round(spread, 3), round(0.04 / spread, 1), round(64 / 73, 2)) == (0.032, 1.2, 0.88)
assert round(mcnemar(9, 1), 3) == 0.021 and round(8 / 48**0.5, 2) == 1.15 and mcnemar(28, 20) > 0.05
assert [round(1 - 0.999**n, 2) for n in (300, 1200)] == [0.26, 0.7]
assert round(1 - 0.95 ** (1 / 300), 5) == 0.00017
assert round(1 - cl.entropy([0.2, 0.8]), 2) == 0.28 < delivered[-1]

# %% [markdown]
# ## Further reading
#
# - Shimon Ullman, Michel Vidal-Naquet and Erez Sali, "Visual features of intermediate complexity
#   and their use in classification", *Nature Neuroscience* 5, 2002. The case for fragments of
#   middle size, made a year before the paper that we followed.
# - Thomas Dietterich, "Approximate Statistical Tests for Comparing Supervised Classification
#   Learning Algorithms", *Neural Computation* 10, 1998. McNemar's test beside its alternatives, and
#   what to do when you can afford to train many times.
# - Paul Viola and Michael Jones, "Rapid Object Detection using a Boosted Cascade of Simple
#   Features", CVPR 2001, and Navneet Dalal and Bill Triggs, "Histograms of Oriented Gradients for
#   Human Detection", CVPR 2005. The two classic detectors, from their makers.
# - Ian Goodfellow, Yoshua Bengio and Aaron Courville, [*Deep
#   Learning*](https://www.deeplearningbook.org/contents/convnets.html), chapter 9. Convolution and
#   pooling, with filters that are learned.

# %% [markdown] tags=["glossary"]
# - **ablation**: Removing one ingredient of a method, to measure what it contributes.
# - **bag of features** (bag of visual words): A description of an image by which parts occur in it,
#   without their positions.
# - **conditional independence**: Independence of the features among the samples of each class.
# - **convolutional layer**: A bank of learned filters, each applied at every position of an image.
# - **error analysis**: Looking at a model's mistakes, and counting them by kind.
# - **filter bank**: A fixed set of filters, usually of several sizes and directions.
# - **fragment**: A small patch cut from a training image, and used as a template.
# - **Gabor filter** (Gabor wavelet): A cosine wave multiplied by a Gaussian, which responds to an
#   edge or bar of one size and direction.
# - **hard negative**: A sample outside the class that closely resembles those in it.
# - **histogram of oriented gradients** (HOG): Features that count the gradient's directions in each
#   small cell of a window.
# - **Laplace smoothing** (add-one smoothing): Adding 1 to every count before estimating
#   probabilities, so that none is 0.
# - **max pooling**: Replacing a region of a map of responses by its largest value.
# - **McNemar's test**: A paired test of two classifiers on one test set, which asks whether their
#   disagreements split like tosses of a fair coin.
# - **naive Bayes**: The classifier that applies Bayes' rule as if the features were independent
#   within each class.
# - **normalised cross-correlation** (NCC): The cosine of the angle between two patches, after each
#   has had its mean subtracted.
# - **null hypothesis**: The assumption of no real difference, under which a p-value is computed.
# - **object detection**: Finding where the objects of a class are in an image.
# - **object recognition**: Saying whether an image holds an object of a class.
# - **p-value**: The probability, under the null hypothesis, of a result at least as extreme as the
#   one observed.
# - **paired test**: A test that compares two methods sample by sample, on the same samples.
# - **shortcut** (spurious correlation): A cue that predicts the label in a data set, but is not
#   what the model was meant to learn.
# - **statistically significant**: Having a p-value below a level fixed in advance, usually 0.05.
# - **template matching**: Searching an image for a pattern by comparing it with every window.
# - **translation invariance** (shift invariance): Staying the same when the object moves in the
#   image.
# - **variational bound on mutual information**: The features' information about the class is at
#   least the class's entropy less any classifier's mean log loss in bits.
# - **Viola–Jones detector**: A sliding-window detector made of Haar-like features, chosen by
#   boosting and arranged in a cascade.
# - **window** (sliding window): The patch of an image that lies under a template at one position.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Explain** why a linear model on pixels fails when the object moves.
# - **Build** a recogniser from patches that ignore position and light.
# - **Show** that lowering the log loss delivers information.
# - **Test** whether one classifier really beats another.
#
# We need logistic regression, and the **mutual information** $I(x; c) = H(c) - H(c \mid x)$: the
# entropy of the class $c$ that a feature $x$ removes.
#
# Notes: This lesson joins the two halves of the course, and takes three sittings. The first ends
# with max pooling, and the second with the bound on information. The method is Vidal-Naquet and
# Ullman's, from 2003, but the data and all the numbers are our own.

# %% [markdown] tags=["slide"]
# ## Is there an upright sneaker in the scene?
#
# Half of our scenes hold one, anywhere in the frame: their class is $c = 1$. The rest are
# **negatives**, with $c = 0$.
#
# ![](scenes)
#
# Notes: Give the room time to find the sneakers, and ask which are hard. Saying whether a picture
# holds an object of some class is object recognition. Each scene has 20 × 28 pixels. There are
# 1,000 for training, 500 for validation and 1,000 for the test, and no item is in two sets.

# %% [markdown] tags=["slide"]
# ## The plan: ask whether each of 25 patches appears
#
# A **fragment** is a patch cut from a training sneaker.
#
# ![](pipeline)
#
# Notes: Walk along the top row and then the bottom, without explaining any step yet. Nobody designs
# the patches: information picks them, and gradient descent weighs their answers. The finished
# classifier gets about four scenes in five right. Return to this slide at the start of each
# sitting.

# %% [markdown] tags=["slide"]
# ## Hard negatives take away a shortcut
#
# A **shortcut** is a cue that predicts the label, but is not what we want learned: sneakers are
# low, and coats tall. **Hard negatives** share the cue.
#
# | Negatives | Error, by height alone |
# |---|---|
# | other items | about 3% |
# | ours: 60% are upside-down sneakers | about 30% |
#
# . . .
#
# > On our scenes, a rule that cannot tell which way up a sneaker is must get at least 30% wrong.
#
# Notes: Ask what a low error on the first row would prove about knowing a shoe's shape. An
# upside-down sneaker has the same size, brightness and edge directions. Another 20% of the
# negatives are other items, and 20% are empty, so that finding no coat is not evidence of a
# sneaker. So the error to beat is 30%, as Problem 15.5 proves.

# %% [markdown] tags=["slide"]
# ## On pixels, a weight belongs to a place
#
# Logistic regression on pixels gets under 2% wrong when every item is centred on black. With items
# anywhere in clutter, it gets about 40% wrong.
#
# ![](weights)
#
# Notes: The model, the loss and the items are the same in both halves. On the left, point at the
# weights that look for a heel. On the right the average sneaker is a smear. Ask whether more data
# would cure it.

# %% [markdown] tags=["slide"]
# ## Averaged over shifts, a linear score forgets shape
#
# Score all $d$ wrap-around shifts $x'$ of a picture with $d$ pixels and mean brightness $\bar x$,
# using weights $w$.
#
# | | | Why |
# |---|---|---|
# | $\text{mean score}$ | $= \frac1d \sum_{x'} \big(w_0 + \sum_j w_j\,x'_j\big)$ | the score is linear |
# | | $= w_0 + \sum_j w_j \cdot \frac1d \sum_{x'} x'_j$ | swap the sums |
# | | $= w_0 + \bar x \sum_j w_j$ | each weight meets each pixel once |
#
# . . .
#
# > Two equally bright shapes have the same mean score. So no linear model on pixels tells them
# > apart in every position.
#
# Notes: Whatever leaves one edge comes back in at the opposite one. Two lists with the same mean
# cannot lie wholly on opposite sides of zero, so no amount of data helps. We shall keep the model
# and change the features, to ones that stay the same when the sneaker moves: translation
# invariance.

# %% [markdown] tags=["slide"]
# ## Template matching slides a fragment over the scene
#
# Compare the fragment with every **window**: the patch of the same size that lies beneath it. This
# search is **template matching**.
#
# ![](fragment)
#
# Notes: Many sneakers have a stretch that looks much like this one, a pale upper on a dark sole.
# Ask how they would measure the likeness of two patches. Expect the dot product and the squared
# distance, which are tried next.

# %% [markdown] tags=["slide"]
# ## Predict: which window wins when the light dims?
#
# We seek the least squared distance from the fragment. Now dim the scene: multiply every pixel by
# the contrast $a = 0.4$.
#
# . . .
#
# > **Answer.** The bright corner. Every window is too dark, so the least dark is nearest.
#
# ![](lighting)
#
# Notes: Lower the contrast to 0.4, and see whether added brightness brings the sneaker back. Then
# try the dot product, which goes to the bright corner even in the original light. Leave the
# correlation until it has been derived.

# %% [markdown] tags=["slide"]
# ## Two steps remove brightness and contrast
#
# New light turns a window's pixels $z$ into $z' = az + b$, with contrast $a > 0$ and brightness
# $b$. A bar marks the mean over pixels.
#
# | | | Why |
# |---|---|---|
# | $\bar z'$ | $= a\bar z + b$ | the mean changes alike |
# | $z' - \bar z'$ | $= a\,(z - \bar z)$ | subtract it, and $b$ has gone |
# | $\frac{z' - \bar z'}{\lVert z' - \bar z'\rVert}$ | $= \frac{z - \bar z}{\lVert z - \bar z\rVert}$ | divide by the length, and $a$ has gone |
#
# . . .
#
# > Unless the window is **flat** (all pixels equal), this unit vector does not depend on $a$ or
# > $b$.
#
# Notes: Think of the same shoe at dusk, or through haze. Ask where we used the sign of a: a
# negative contrast reverses the vector. That will explain the classifier's worst mistakes in the
# third sitting.

# %% [markdown] tags=["slide"]
# ## Correlation ignores brightness and contrast
#
# For a fragment $f$ and a window $z$, let $u = f - \bar f$ and $v = z - \bar z$. Their **normalised
# cross-correlation** is
#
# $$\rho(f, z) = \frac{u^\top v}{\lVert u\rVert\,\lVert v\rVert}$$
#
# . . .
#
# - It is a cosine: $1$ for the same pattern, and $-1$ for its negative.
# - The unit vectors' squared distance is $2 - 2\rho$, so dot product and distance now agree.
# - For a flat patch, we define $\rho = 0$.
#
# Notes: This is equation (15.1), which we shall just call the correlation. Multiply out the squared
# distance on the board, as 1 − 2ρ + 1. A flat patch gives 0/0, and must be detected with a
# tolerance, or a rounding error becomes a perfect match.

# %% [markdown] tags=["slide"]
# ## Max pooling keeps the best match, and not its place
#
# **Max pooling** scores a fragment $f$ by its best window $z$: $s(f) = \max_z \rho(f, z)$. Even in
# this dimmed scene, the peak (×) is on the sneaker. If the sneaker moved, the peak would follow,
# and keep about the same value.
#
# ![](lighting#4)
#
# Notes: This is the scene that defeated the squared distance. Neither normalising nor taking a
# maximum is linear, so the argument about shifts no longer applies. Nothing here allows for
# rotation or scale. The first sitting ends here.

# %% [markdown] tags=["slide"]
# ## A threshold turns each fragment into one bit
#
# Cut 600 random candidates. Fragment $j$ **fires**, $x_j = 1$, if its best correlation passes a
# threshold, chosen to maximise $I(x_j; c)$ on the training set.
#
# ![](histograms)
#
# Notes: Every fragment has a best window in every scene, sneaker or not, which is why it needs a
# threshold. Even the best supplies only about a fifth of the bit that we need. The search takes
# nearly 200 million correlations, but once the patches are normalised, they are matrix products.

# %% [markdown] tags=["slide"]
# ## Fragments of middle size tell most
#
# A scene is 20 × 28 pixels, and a sneaker about 7 × 14. A tiny fragment matches something in every
# scene. A huge one is mostly background, and seldom matches another sneaker.
#
# ![](sizes)
#
# Notes: Before showing this, ask whether a bigger fragment always tells more. Each dot is one
# candidate, and the peak is broad, from 8 × 12 to 14 × 20. Information rewards being specific and
# being general at once, which Ullman and his colleagues call intermediate complexity.

# %% [markdown] tags=["slide"]
# ## We want a few fragments that differ
#
# Each fragment kept costs a search of every future scene. Here are three rules for keeping $k$.
#
# - **Random:** any $k$.
# - **Top $k$:** those whose bits $x_j$ have the largest $I(x_j; c)$.
# - **CMIM:** the best one, and then, with $S$ the set chosen so far,
#
# $$\arg\max_{j \notin S}\; \min_{i \in S}\; I(x_j; c \mid x_i)$$
#
# > $I(x_j; c \mid x_i)$ is what bit $j$ adds to bit $i$, so a near copy scores almost nothing.
#
# Notes: Ask someone to explain the minimum, from the last lesson. CMIM stands for conditional
# mutual information maximisation, and is the paper's max-min rule. Take a vote on five fragments by
# CMIM against 25 at random, before the next slide shows the curves.

# %% [markdown] tags=["slide"]
# ## Five chosen fragments beat 25 random ones
#
# Each error is that of logistic regression on the bits. Here top $k$ does about as well as CMIM,
# and the curves soon flatten. We keep CMIM's first 25, though fewer would do.
#
# ![](count)
#
# Notes: For each rule, find the fewest fragments that bring the error below 25%. At k = 25, compare
# the pictures and the mean correlation in the caption: the top k are variations on one theme.
# CMIM's lead over the top k is slight, often less than the standard error, which is 1.8 points.

# %% [markdown] tags=["slide"]
# ## Naive Bayes adds up the evidence of the bits
#
# **Naive Bayes** assumes that the bits $x_j$ are independent within each class. The **odds** are
# $P(c = 1 \mid x)/P(c = 0 \mid x)$.
#
# | | | Why |
# |---|---|---|
# | $\text{odds}$ | $= \frac{P(c = 1)}{P(c = 0)} \cdot \frac{P(x \mid c = 1)}{P(x \mid c = 0)}$ | Bayes' rule: $P(x)$ cancels |
# | | $= \frac{P(c = 1)}{P(c = 0)} \prod_j \frac{P(x_j \mid c = 1)}{P(x_j \mid c = 0)}$ | independence within each class |
# | $\log \text{odds}$ | $= \log\frac{P(c = 1)}{P(c = 0)} + \sum_j \log\frac{P(x_j \mid c = 1)}{P(x_j \mid c = 0)}$ | the log of a product |
#
# Notes: A scene is now a vector x of 25 bits, and we are asking why a linear rule should suit it.
# The assumption is called conditional independence. It is not plain independence, since all the
# bits depend on the class.

# %% [markdown] tags=["slide"]
# ## So naive Bayes has linear log-odds
#
# Bit $j$ fires with probability $q_j$ on sneakers, and $r_j$ on negatives. Take its term in the
# sum.
#
# | | | Why |
# |---|---|---|
# | $\text{term } j$ | $= x_j \log\frac{q_j}{r_j} + (1 - x_j) \log\frac{1 - q_j}{1 - r_j}$ | $x_j$ is 1 or 0 |
# | | $= \log\frac{1 - q_j}{1 - r_j} + w_j x_j$ | with $w_j = \log\frac{q_j}{r_j} - \log\frac{1 - q_j}{1 - r_j}$ |
# | $\log \text{odds}$ | $= w_0 + \sum_j w_j x_j$ | gather the constants in $w_0$ |
#
# . . .
#
# > If the bits are independent within each class, no classifier on them beats a linear one.
#
# Notes: These are the weights of equation (15.2), which need only counting. Ask what happens if a
# fragment never fires on a training negative: its weight is infinite. Laplace smoothing prevents
# that, by adding one to each count.

# %% [markdown] tags=["slide"]
# ## Question: what if the bits are not independent?
#
# A clear sneaker sets off many fragments together. What does that do to the probabilities of naive
# Bayes?
#
# . . .
#
# > **Answer.** They become far too confident, since the same evidence is counted again and again.
#
# . . .
#
# Logistic regression keeps the linear form, but fits the weights *together*, so similar fragments
# share the credit.
#
# Notes: Offer the picture of ten witnesses who have all read the same newspaper. On our bits naive
# Bayes is within a few points in its error rate. The harm is in its probabilities, which are so
# certain when they are wrong.

# %% [markdown] tags=["slide"]
# ## The bits give us a safe learning rate
#
# A scene has the vector $\tilde x = (1, x_1, \dots, x_{25})$ and the predicted probability
# $\hat y$. The L2 penalty is $\alpha$. Along a unit vector $v$, with means over the training set:
#
# | | | Why |
# |---|---|---|
# | $\text{curvature}$ | $\le \text{mean}\,[\hat y(1 - \hat y)\,(v^\top \tilde x)^2] + \alpha$ | the Hessian; the bias has no penalty |
# | | $\le \tfrac14\,\text{mean}\,[(v^\top \tilde x)^2] + \alpha$ | $\hat y(1 - \hat y) \le 1/4$ |
# | | $\le \lambda/4 + \alpha$ | $\lambda$ is the top eigenvalue of the mean $\tilde x \tilde x^\top$ |
#
# . . .
#
# > One over the greatest curvature is a safe rate. At $1/(\lambda/4 + \alpha)$, descent reaches
# > about 20% validation error, half that of pixels.
#
# Notes: The first line is an inequality only because the bias has no penalty. We now have 26
# weights, where pixels had 561. With α = 0.01 and momentum, the run converges in about 200 steps.
# Put no trust in the training error, since the fragments, thresholds and weights were all fitted to
# those scenes.

# %% [markdown] tags=["slide"]
# ## Question: how much do the 25 bits tell together?
#
# Here are two estimates of $I(x; c)$ from the training set. Which do you believe?
#
# | Method | Estimate |
# |---|---|
# | add the 25 separate informations | over 2.5 bits |
# | count each pattern of 25 bits as one symbol | about 0.9 bits |
#
# . . .
#
# > **Answer.** Neither. The class holds only one bit, so the sum is impossible. And most patterns
# > occur just once, so counting finds much of a bit even in shuffled labels.
#
# Notes: The first is quickly rejected, so press them on the second, and ask how they would check
# it. A pattern seen once seems to settle its class, and shuffled labels score about three quarters
# of a bit. The classifier offers a third way.

# %% [markdown] tags=["slide"]
# ## The log loss bounds the information
#
# A classifier gives probabilities $Q(c \mid x)$, and the truth is $P$. Its expected log loss on
# *fresh* scenes, with no penalty, is $C$ nats.
#
# | | | Why |
# |---|---|---|
# | $C/\log 2$ | $= -\sum_{x, c} P(x, c) \log_2 Q(c \mid x)$ | the mean loss, in bits |
# | | $\ge -\sum_{x, c} P(x, c) \log_2 P(c \mid x)$ | Gibbs' inequality, for each $x$ |
# | | $= H(c \mid x)$ | the conditional entropy |
# | $I(x; c)$ | $\ge H(c) - C/\log 2$ | subtract from $H(c)$ |
#
# . . .
#
# > We say that the classifier **delivers** $H(c) - C/\log 2$ bits.
#
# Notes: Take this slowly, for it is where the two halves of the course meet. Gibbs' inequality says
# that a cross-entropy is at least the entropy, with equality only if Q = P. A validation set
# estimates C. The result, (15.4), is the variational bound on mutual information.

# %% [markdown] tags=["slide"]
# ## Selection puts information in, and descent gets it out
#
# On the validation set the classifier delivers about 0.4 bits. Up to sampling noise, the 25
# fragments hold at least that.
#
# ![](delivered)
#
# Notes: Ask why the curve starts at zero: with no weights, the model answers one half to
# everything. The features' information never changes during the run, and only the bound rises. The
# second sitting ends here.

# %% [markdown] tags=["slide"]
# ## The classifier is small enough to read
#
# Above each boxed fragment are its weight, and how often it fires (% of sneakers : % of negatives).
# A negative weight corrects for similar fragments that fire with it.
#
# ![](chosen)
#
# Notes: They are in the order that CMIM chose them, and few are of the smallest size. Have the room
# find one that fires more on sneakers and still has a negative weight. A weight measures what a
# fragment adds to the others.

# %% [markdown] tags=["slide"]
# ## Predict: will the votes come from the shoe?
#
# Each fragment that fires adds its weight. Max pooling has discarded every position.
#
# . . .
#
# > **Answer.** Mostly. Backgrounds are alike in both classes, so the extra firings come from the
# > shoe.
#
# ![](votes)
#
# Notes: Raise k, and stop at the fragment that takes the score above zero. Then go through the two
# worst mistakes. Nothing requires the votes to agree about the place: a model that records which
# parts are present, and not where, is a bag of features.

# %% [markdown] tags=["slide"]
# ## Error analysis begins by looking at the mistakes
#
# These are the six worst misses (top) and false alarms (bottom), each with the probability that it
# was given of being an upright sneaker.
#
# ![](mistakes)
#
# Notes: Ask what the top row has in common, and wait until someone says that the shoes are dark.
# Twelve pictures only suggest a cause. The next step of error analysis is to count the mistakes by
# kind.

# %% [markdown] tags=["slide"]
# ## Question: why are dark sneakers missed?
#
# | Validation scenes | Wrong, roughly |
# |---|---|
# | empty | 4% |
# | upside-down sneaker, or other item | 16% |
# | sneaker paler than its background | 17% |
# | sneaker darker than its background | 50% |
#
# . . .
#
# > **Answer.** Most training sneakers are pale, and correlation ignores only a *positive* change of
# > contrast. The same outline in dark has a negative correlation.
#
# Notes: Send them back to the condition a > 0 in the derivation of the correlation. Ask for a
# remedy, and on which set they would judge it. An error rate alone would never have shown this
# weakness.

# %% [markdown] tags=["slide"]
# ## Must the patterns come from sneakers?
#
# Try three generic pools. Two have the fragments' sizes: 600 **Gabor filters** (waves that fade at
# the edges), called "large", and 600 patches of noise. The "small bank" is 32 fixed Gabor filters,
# none over 7 × 7.
#
# ![](pools)
#
# Notes: This is the paper's question, put to our data. The noise is a control. Have the room rank
# the four pools, and guess how many filters of the small bank will match one fragment. Every choice
# has been made, so we now open the test set.

# %% [markdown] tags=["slide"]
# ## Fragments lead at every number of features
#
# Left: the level line is the 30% to beat. Right: 25 features, as the decision threshold moves.
#
# ![](rivals)
#
# Notes: All 32 filters of the bank do not match one fragment, since a small edge occurs somewhere
# in almost every scene. Among 600 large patterns, even of noise, a few resemble part of a shoe by
# chance. At 5% false positives the fragments find about 60% of the sneakers, and the bank under
# 20%.

# %% [markdown] tags=["slide"]
# ## The search matters as well as the patterns
#
# An **ablation** removes one ingredient. Here we try each fragment only at the place where it was
# cut.
#
# | Features | Test error, roughly |
# |---|---|
# | fragments, tried everywhere | 21% |
# | noise, tried everywhere | 27% |
# | fragments, held in one place | 34% |
#
# . . .
#
# > Without the search, fragments do worse than patches of noise.
#
# Notes: Ask which they would give up first, the patterns or the search. An ablation is worth making
# for any method with several parts, since it shows which of them earn their cost.

# %% [markdown] tags=["slide"]
# ## Products of pairs do not rescue generic features
#
# For a richer classifier, add the product $x_i x_j$ of every pair of the 25 bits.
#
# | Test error, roughly | fragments | large Gabor | noise | small bank |
# |---|---|---|---|---|
# | linear | 21% | 25% | 27% | 32% |
# | with pairs | 20% | 24% | 27% | 31% |
#
# . . .
#
# > On this task, the choice of features matters far more than the pairs.
#
# Notes: We have confirmed one part of the paper's finding, that a linear rule can use informative
# fragments. We have not reproduced the other, that a more complex classifier makes up for generic
# features. Say that theirs was a different one, a tree-augmented network, on different data.

# %% [markdown] tags=["slide"]
# ## Compare two classifiers where they disagree
#
# On one test set, a scene that is hard for A tends to be hard for B. A **paired test** compares
# them scene by scene.
#
# | | B is right | B is wrong |
# |---|---|---|
# | A is right | no evidence | $a$ scenes |
# | A is wrong | $b$ scenes | no evidence |
#
# . . .
#
# > Under the **null hypothesis** of equal true error rates, each disagreement is a toss of a fair
# > coin.
#
# Notes: Begin by asking whether the fragments' lead could be luck. It is tempting to compare the
# gap with the two standard errors. But shared luck cancels in the gap, so those usually overstate
# its noise.

# %% [markdown] tags=["slide"]
# ## McNemar's test asks how rare such a split is
#
# The **p-value** is the chance that $a + b$ fair coins split at least as unevenly as $a$ to $b$.
# For independent scenes, and $a \ne b$:
#
# $$p = 2 \sum_{i=0}^{\min(a, b)} \binom{a + b}{i}\,2^{-(a + b)}$$
#
# . . .
#
# By convention, $p < 0.05$ is **statistically significant**.
#
# > By hand: $a - b$ has standard deviation $\sqrt{a + b}$, so look for
# > $\lvert a - b\rvert > 2\sqrt{a + b}$.
#
# Notes: This is equation (15.5), and p is 1 when a = b. The factor of 2 allows for either
# direction. For the check by hand, a − b is a sum of a + b independent terms, each +1 or −1, with
# variance 1.

# %% [markdown] tags=["slide"]
# ## The fragments' lead is significant
#
# These are rough shares of the 1,000 test scenes.
#
# | Rival | Only fragments right | Only the rival right | $p$ |
# |---|---|---|---|
# | large Gabor | 14% | 10% | below 0.05 |
# | noise | 17% | 12% | below 0.05 |
# | small bank | 19% | 8% | below 0.05 |
#
# . . .
#
# > The test compares two *trained* classifiers. To compare *methods*, repeat everything with new
# > data.
#
# In three such repeats, the fragments beat every rival significantly.
#
# Notes: Have the room check the first row by hand, turning the shares into counts: the gap is about
# 40, and about 30 would do. A p-value is not the probability that the classifiers are equal. Our
# scenes are only roughly independent, since one sneaker can appear in several.

# %% [markdown] tags=["slide"]
# ## Better-known methods also add up local evidence
#
# | Method | Features | They come from |
# |---|---|---|
# | fragments | correlations with patches | selection, by information |
# | Viola–Jones | differences of rectangles' sums | selection, each to mend earlier mistakes |
# | HOG | histograms of edge directions | design, by hand |
# | convolutional layer | dot products with filters | gradient descent |
#
# . . .
#
# > A **convolutional layer** slides filters as we did, but the filters' own pixels are learned
# > weights.
#
# Notes: Viola–Jones was made for faces, and its way of selecting is called boosting. HOG, the
# histogram of oriented gradients, was made for pedestrians. Both keep the layout of the parts, and
# slide the whole classifier to say where the object is. With enough data, a stack of convolutional
# layers does far better than the other three.

# %% [markdown] tags=["slide"]
# ## Question: what about a sneaker on its toe?
#
# Turn an upright sneaker through a right angle. Will our classifier find it?
#
# . . .
#
# > **Answer.** Seldom. A fragment is compared with a window pixel for pixel. We built in invariance
# > to position and light, but none to rotation or size.
#
# . . .
#
# To allow a tilt, take the maximum over tilted copies of the scene too, and learn the thresholds
# again.
#
# Notes: Resized copies, called an image pyramid, do the same for size. Then ask whether more
# invariance is always better. Full invariance to rotation would ruin our own task, since an
# invariance helps only as far as it is true.

# %% [markdown] tags=["slide"]
# ## The same method runs on your own photographs
#
# - Take fifty or more with the object, and as many without.
# - Keep its size and angle alike, filling half of the frame or more.
# - For hard negatives, use the same places, and similar objects.
# - Take the test pictures on another day, or in another place.
#
# Then the lesson's `learn_from_photos("photos", "mug")` does the rest.
#
# Notes: This function cuts, matches, thresholds, selects and fits. The folder needs train and test,
# each with a subfolder for every class. Ask for the reason behind each line of advice: near copies
# of the training pictures, for example, would make the error look too low.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Remove shortcuts with hard negatives.
# - A linear model on pixels fails when the object moves.
# - Correlation ignores brightness and contrast, and max pooling ignores position.
# - Information selects a few fragments, mostly of middle size.
# - Bits that are independent within each class have linear log-odds.
# - With log loss $C$ on fresh data, $I(x; c) \ge H(c) - C/\log 2$.
# - Compare two classifiers by their disagreements.
#
# Notes: Go back to the plan, and have the room explain each arrow. Set the five exercises, of which
# matching everything at once is the challenge. The last lesson is about what to do when the pieces
# misbehave.
