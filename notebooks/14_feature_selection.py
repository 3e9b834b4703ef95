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
# # 14 · Feature selection
#
# Each of these pictures has 784 pixels. You are to tell sandals from sneakers, but you may look at
# only ten of the pixels, the same ten every time, and learn only whether each is light or dark.
# Which ten would you choose?

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.feature_selection import pictures, scenes

shoes = cl.load_fashion(["sandal", "sneaker"])
(X_train, y_train), (X_dev, y_dev), (X_test, y_test) = cl.split(shoes.X, shoes.y, (0.5, 0.25, 0.25))
print(f"{len(y_train):,} pictures to train on, {len(y_dev)} to validate and {len(y_test)} to test")

# %% tags=["figure"] name="shoes"
examples = np.concatenate([np.flatnonzero(y_train == kind)[:8] for kind in ("sandal", "sneaker")])
plots.show(
    plots.gallery(X_train[examples].reshape(-1, 28, 28), y_train[examples], columns=8),
    alt="Eight sandals above eight sneakers, all with their toes to the left. The sandals have "
    "straps and gaps, and the sneakers are solid.",
)

# %% [markdown]
# **Figure 14.1.** Eight sandals and eight sneakers from the training set, each of 28 × 28 pixels.

# %% [markdown]
# Keeping a few of the available features is called **feature selection**. Features can be costly,
# whether they are medical tests or searches through an image. A model with fewer of them has fewer
# weights to overfit with, and we can see what it relies on.
#
# We cannot try every choice, for there are more than $10^{22}$ ways to pick ten pixels. Instead you
# will score features by their [mutual information](13_mutual_information.ipynb) with the class,
# discover why the ten highest scores make a poor set, and write a rule that does much better. You
# will also need conditional mutual information, and we shall use
# [logistic regression](08_training_logistic_regression.ipynb) to judge the results.
#
# **Sitting 1 of 2: about 55 minutes.** Scoring one feature, choosing its threshold, and redundancy.

# %% [markdown]
# ## Filter, wrapper and embedded methods
#
# - A **filter method** scores features by a statistic of the data, without fitting a classifier.
# - A **wrapper method** fits a classifier to each subset that it tries, and compares their
#   validation errors.
# - An **embedded method** selects while it fits. The lasso, for example, adds a multiple of
#   $\sum_j |w_j|$ to the loss. This L1 penalty makes some weights exactly zero.
#
# Wrappers suit the choice to the classifier, but are slow. This lesson is about filters.

# %% [markdown]
# ## Information gain
#
# Write $c$ for the class of a picture (in code, the labels stay `y_train`), and $x$ for a feature
# that takes only a few values. Before we look at the feature, our uncertainty about the class is
# $H(c)$, which is 1 bit for two equally common classes. Afterwards it is $H(c \mid x)$. The
# feature's score is the difference, its mutual information with the class. This is also called its
# **information gain**, or its relevance:
#
# $$I(x; c) = H(c) - H(c \mid x). \tag{14.1}$$
#
# - It is 0 for a feature that is independent of the class, and $H(c)$ for one that settles it.
# - It needs only counting, and works for any number of classes.
# - It uses the labels, so it is part of training, and must be computed on the training set.
# - By Fano's inequality, features with too little information force a classifier to make errors.
#
# Take the pixel in the very middle, at row 14 and column 14, and ask whether it is brighter than
# one half.

# %%
centre = X_train[:, 14 * 28 + 14]
table = cl.joint_table(y_train, centre > 0.5)
print("          dark  light")
for kind, (dark, light) in zip(np.unique(y_train), table):
    print(f"{kind:<8} {dark:.3f}  {light:.3f}")
print(f"H(c) = {cl.entropy(table.sum(axis=1)):.3f}, H(c | x) = {cl.conditional_entropy(table):.3f}")
print(f"I(x; c) = {cl.mutual_information(table):.3f} bits")

# %% [markdown]
# A light centre suggests a sneaker and a dark one a sandal, and the answer is worth about a fifth
# of the bit that we need. The library's `cl.feature_information(B, y)` gives this score for every
# column of a matrix at once. We write `B` for a matrix of such binary features, and keep `X` for
# the measurements that they came from.
#
# ### Exercise: score every column
#
# Write `column_scores(B, c)`, without `cl.feature_information`. The matrix `B` holds the integers 0
# and 1, with a row for each sample, and the vector `c` holds the samples' classes as integers.
# There may be more than two classes. Return a vector of $I(x; c)$ in bits, with an entry for each
# column.


# %%
def column_scores(B, c):
    ### BEGIN SOLUTION
    return np.array([cl.mutual_information(cl.joint_table(c, x)) for x in B.T])
    ### END SOLUTION


check("column_scores", column_scores)

# %% tags=["claim"]
from math import comb

assert comb(784, 10) > 1e22 and round(cl.mutual_information(table), 1) == 0.2
assert table[1, 1] > table[0, 1] and table[0, 0] > table[1, 0]

# %% [markdown]
# ## Choosing a threshold
#
# We compared the pixel with one half, but was that the best choice? A measurement needs some
# **discretisation**, since unbinned values would seem to know every label. The smallest table, and
# so the most trustworthy, comes from a single **threshold** $t$, which turns the measurement $x$
# into the question "is $x > t$?". Each threshold makes a different feature, and we already have a
# way to compare features:
#
# $$t_{\text{best}} = \arg\max_t\; I(x > t;\ c).$$
#
# There are infinitely many thresholds, but the answers change only when $t$ passes a value in the
# training set. So a short search finds the best one exactly.
#
# 1. Sort the different values of $x$.
# 2. Score the threshold half-way between each value and the next.
# 3. Keep the best.
#
# A classifier that asks just one such question is called a **decision stump**.

# %% [markdown]
# We shall try this on the penguins' bills, with two scores for each threshold: its information, and
# the accuracy of the stump that guesses the commonest class on each side.
#
# > **Predict.** What is the information when the threshold is at the far left or right? And will
# > the most informative threshold also be the most accurate?
#
# <details><summary>Answer</summary>
#
# Nearly 0. Almost every bird gives the same answer, and a question whose answer you know tells you
# nothing. The two scores often agree, but need not. For Chinstraps they are far apart.
#
# </details>
#
# Find the most informative threshold for "Adelie or not". Then change the class to "Chinstrap or
# not", and find the best threshold by each score.

# %% name="threshold"
explore(scenes.threshold())

# %% [markdown]
# **Figure 14.2.** Top: the bill lengths of three species of penguin, and a threshold. Below: each
# threshold's information about the chosen class, and the accuracy of its decision stump.

# %% [markdown]
# For Adelies, both scores peak a little above 42 mm. For Chinstraps the information peaks at 42
# too, but the accuracy there is just the 80.1% that you get by always saying "not". Chinstraps are
# in the minority on both sides of that threshold, so the best guess never changes. Yet the question
# is a useful one. A short bill almost rules a Chinstrap out, while a long one raises its chance
# from a fifth to about a third. Accuracy counts only the guesses that change. Information counts
# every change in the probabilities, which is what matters in a feature that is going to be combined
# with others.
#
# ### Exercise: the best threshold
#
# Write `telling_threshold(x, c)` for a vector of measurements, not all equal, and a vector of
# integer classes. Of the points half-way between neighbouring *different* values of `x`, return the
# `t` for which `x > t` has most information about `c`. There will be no tie. You may use anything
# in `cl` except `cl.best_thresholds`.


# %%
def telling_threshold(x, c):
    ### BEGIN SOLUTION
    values = np.unique(x)
    candidates = (values[:-1] + values[1:]) / 2
    scores = cl.feature_information(x[:, None] > candidates, c)
    return candidates[scores.argmax()]
    ### END SOLUTION


check("telling_threshold", telling_threshold)

# %% tags=["claim"]
birds = cl.load_penguins(["bill_length_mm"])
bill, chinstrap = birds.X[:, 0], birds.y == "Chinstrap"
for question in scenes.QUESTIONS:
    assert scenes.threshold_scores(question)[0][[0, -1]].max() < 0.01
assert all(
    42 <= scenes.THRESHOLDS[s.argmax()] <= 43 for s in scenes.threshold_scores("Adelie or not")
)
told, correct = scenes.threshold_scores("Chinstrap or not")
assert scenes.THRESHOLDS[told.argmax()] == 42 and scenes.THRESHOLDS[correct.argmax()] >= 50
assert round(correct[told.argmax()], 1) == round(100 * np.mean(~chinstrap), 1) == 80.1
assert chinstrap[bill <= 42].mean() < 0.01 and abs(chinstrap[bill > 42].mean() - 1 / 3) < 0.02

# %% [markdown]
# The library's `cl.best_thresholds(X, y)` makes this search for every column of `X`, and returns a
# vector with a threshold for each. Comparing `X` with that vector turns all the measurements into
# binary features.

# %%
thresholds = cl.best_thresholds(X_train, y_train)  # shape (784,)
B = X_train > thresholds  # shape (1000, 784), of True and False
scores = cl.feature_information(B, y_train)  # shape (784,)

best = scores.argmax()
print(f"the best pixel is at row {best // 28}, column {best % 28}")
print(f"with the threshold {thresholds[best]:.3f}, it tells {scores[best]:.3f} bits")

# %% [markdown]
# The centre turns out to be the best pixel of all, and the right threshold lifts it from 0.20 bits
# to 0.32. That threshold is barely above black. It asks "is there any shoe here?", which works
# because a sandal often has a gap in the middle, and a sneaker, however dark, almost never does.
#
# ## Maps of information (optional)
#
# There is a score for every pixel, so the scores make a picture.


# %%
def information_map(images, labels):
    pixels = images.reshape(len(images), -1)
    binary = pixels > cl.best_thresholds(pixels, labels)
    return cl.feature_information(binary, labels).reshape(images.shape[1:])


digits, three_eight, clothes = cl.load_digits(), cl.load_digits([3, 8]), cl.load_fashion()
maps = {
    "all ten digits": information_map(digits.images, digits.y),
    "3 or 8": information_map(three_eight.images, three_eight.y),
    "all ten clothes": information_map(clothes.images[:2000], clothes.y[:2000]),
    "sandal or sneaker": scores.reshape(28, 28),
}

# %% tags=["figure"]
fig, axes = plots.figure(4, 2, size=(7.6, 3.7))
for (name, bits), data, (top, bottom) in zip(
    maps.items(), (digits, three_eight, clothes, shoes), axes.T
):
    plots.image(top, data.images.mean(axis=0), name)
    shading = bottom.imshow(bits, vmin=0, vmax=0.75)
    bottom.set_title(f"at most {bits.max():.2f} bits", fontsize=10)
    bottom.set_axis_off()
fig.colorbar(shading, ax=axes[1], label="information (bits)", fraction=0.03, pad=0.02)
plots.show(
    fig,
    alt="The average image for four tasks, above a map of each pixel's information. For all "
    "digits it is spread over the middle, and for 3 against 8 it lies on the left side. For all "
    "clothes it is greatest at the upper left, and for the shoes it is a patch in the middle.",
)

# %% [markdown]
# **Figure 14.3.** Top: the average picture in each of four tasks. Bottom: each pixel's mutual
# information with the class, at its best threshold.

# %% [markdown]
# A pixel is informative where the classes *differ*. The digits' side margins tell nothing, because
# they are nearly always blank. The strokes that a 3 and an 8 share tell little, because they are
# nearly always inked. What separates those two is the left side, where an 8 closes its loops. Among
# the clothes, the best pixels are at the upper left, where a shirt has a shoulder and a shoe has
# nothing. Those same pixels tell little between two kinds of shoe, so the map depends on the
# question as much as on the pictures.
#
# Ten equally common classes hold $\log_2 10 = 3.32$ bits, and a binary feature can supply one at
# most. No single pixel will do, so we must choose several.

# %% tags=["claim"]
assert best == 14 * 28 + 14 and round(scores[best], 2) == 0.32 and thresholds[best] < 0.1
assert round(cl.mutual_information(table), 2) == 0.20
assert np.isclose(telling_threshold(centre, y_train), thresholds[best])
assert np.allclose(column_scores(B[:, 400:410], y_train), scores[400:410])
assert (
    np.mean(~B[y_train == "sandal", best]) > 0.5 and np.mean(~B[y_train == "sneaker", best]) < 0.03
)
assert maps["all ten digits"][:, 0].max() < 0.02 and maps["3 or 8"].argmax() % 8 < 4
assert maps["3 or 8"][three_eight.images.mean(axis=0) > 0.8].mean() < 0.15
corner = clothes.X[:, maps["all ten clothes"].argmax()] > 0.1
assert (np.array(divmod(maps["all ten clothes"].argmax(), 28)) < 14).all()
assert scores[maps["all ten clothes"].argmax()] < 0.06
assert corner[np.isin(clothes.y, ["sandal", "sneaker", "ankle boot"])].mean() < 0.05
assert corner[np.isin(clothes.y, ["T-shirt", "pullover", "coat", "shirt"])].mean() > 0.8
assert max(bits.max() for bits in maps.values()) < 0.75 and round(np.log2(10), 2) == 3.32

# %% [markdown]
# ## Feature ranking and redundancy
#
# The simplest filter is **feature ranking**, or univariate selection: score each feature alone, and
# keep the top $k$, where $k$ is the number that we can afford. To judge a choice, we fit a logistic
# regression to those columns of the training set, with a small L2 penalty, and measure its accuracy
# on the validation set. The validation pictures use the *training* set's thresholds, which are part
# of the model just as its weights are.


# %%
def accuracy(pixels, X_new, y_new):
    model = cl.logistic_regression(B[:, pixels], y_train, l2=0.01)
    B_new = X_new > thresholds
    return np.mean(model.predict(B_new[:, pixels]) == y_new)


ranked = np.argsort(-scores, kind="stable")
for k in (1, 2, 10, 784):
    print(f"the top {k:<3} get {accuracy(ranked[:k], X_dev, y_dev):.1%}")
print("the top five, as (row, column):", *(divmod(int(pixel), 28) for pixel in ranked[:5]))

# %% [markdown]
# One pixel gets 78%, and nine more, each of them excellent, bring that only to 84%. They are
# neighbours, and neighbouring pixels largely repeat each other, so we have asked nearly the same
# question ten times. The features are **redundant**: each tells much alone, but adds little to
# those already chosen. An **irrelevant** feature tells nothing, alone or with others. Ranking
# discards irrelevant features, and keeps redundant ones.
#
# Two binary features $x$ and $z$ make one feature with four values, $2x + z$, whose score is what
# the pair tells together. Let us pair the best pixel first with the second best, and then with a
# much weaker pixel at the back of the shoe.

# %%
heel = 13 * 28 + 25
for name, pixel in {"second": ranked[1], "heel": heel}.items():
    pair = 2 * B[:, pixel] + B[:, best]
    together = cl.feature_information(pair, y_train)[0]
    print(f"{name:<10} alone {scores[pixel]:.2f} bits, and with the best pixel {together:.2f}")

# %% [markdown]
# The best pixel had 0.32 bits already. The second best adds only 0.03 to that, while the weaker
# heel adds 0.19. So the information in a pair is not the sum of two scores. It follows the chain
# rule for mutual information. If we have $z$ and take $x$ as well,
#
# $$I(x, z; c) = I(z; c) + I(x; c \mid z). \tag{14.2}$$
#
# > Once $z$ is chosen, judge $x$ by $I(x; c \mid z)$, and no longer by $I(x; c)$.

# %% tags=["figure"] name="redundancy"
plots.show(
    pictures.redundancy(B, y_train, best),
    alt="Two maps over the shoe. Alone, the most informative pixels form a patch in the middle. "
    "Once the central pixel is known that patch is dark, and the heel is brightest.",
)

# %% [markdown]
# **Figure 14.4.** Sandal or sneaker: what each pixel tells alone (left), and what it adds to the
# best pixel, which is ringed (right). The best pixel's neighbours add little, and the heel adds
# most.

# %% [markdown]
# ### Exercise: what each column adds
#
# Write `added_bits(B, c, z)`. As before, `B` holds 0s and 1s and `c` the classes. The vector `z` is
# a feature that we already have, with a 0 or a 1 for each sample, and some of each. Return a vector
# of $I(x; c \mid z)$ in bits, with an entry for each column $x$. You may use anything in `cl`.


# %%
def added_bits(B, c, z):
    ### BEGIN SOLUTION
    return cl.feature_information(2 * B + z[:, None], c) - cl.feature_information(z, c)
    ### END SOLUTION


check("added_bits", added_bits)

# %% tags=["claim"]
assert [round(100 * accuracy(ranked[:k], X_dev, y_dev)) for k in (1, 10)] == [78, 84]
assert np.abs(np.array(np.divmod(ranked[:5], 28)) - 14).max() <= 2
assert scores[[ranked[1], heel]].round(2).tolist() == [0.30, 0.22]
assert added_bits(B[:, [ranked[1], heel]], y_train, B[:, best]).round(2).tolist() == [0.03, 0.19]

# %% [markdown]
# **Sitting 2 of 2: about 45 minutes.** Avoiding redundancy, and two ways in which selection fails.

# %% [markdown]
# ## CMIM: the max-min rule
#
# Adding features one at a time, each the best that can be added, is **greedy forward selection**.
# Ideally it picks the $x$ with the greatest $I(x; c \mid S)$, where $S$ is all the features chosen
# so far, taken together. But at the tenth pick, nine binary features have 512 combinations. With
# $x$ and the class, the table has 2,048 cells for our 1,000 pictures, so it would report
# information that is not there. This exponential growth is one form of the **curse of
# dimensionality**.
#
# So we compare a candidate with the chosen features *one at a time*, which needs tables of only
# eight cells. A candidate that repeats even one of them is of little use, so its score is the
# *least* that it adds to any of them, and we pick the candidate whose score is largest. This
# max-min rule is known as **CMIM**, for conditional mutual information maximisation. It is a
# heuristic, with no promise of finding the best set:
#
# $$\text{first pick} = \arg\max_x\; I(x; c),$$
#
# $$\text{next pick} = \arg\max_{x \notin S}\ \min_{z \in S}\; I(x; c \mid z). \tag{14.3}$$

# %% [markdown]
# Here is a small case, with invented numbers. Features $z_1$ and $z_2$ have been chosen, and there
# are three candidates.
#
# | Candidate | Adds to $z_1$ | Adds to $z_2$ | Least |
# |---|---|---|---|
# | a near copy of $z_1$ | 0.01 | 0.30 | 0.01 |
# | a near copy of $z_2$ | 0.20 | 0.02 | 0.02 |
# | something new | 0.10 | 0.12 | **0.10** |
#
# The third candidate wins. A mean in place of the minimum would have chosen the first, which adds
# much to $z_2$, but only what $z_1$ already supplies. Another well-known filter, **mRMR** (minimum
# redundancy, maximum relevance), scores a candidate by $I(x; c)$ less its mean $I(x; z)$ with the
# chosen features.
#
# CMIM is cheap to run if you keep each candidate's least value so far. A new pick can only
# lower it, so each round needs just one new table for each candidate, and choosing $k$ of $d$
# features takes about $kd$ tables. In the library it is `cl.select_features(B, y, k)`, which
# returns the numbers of the columns in the order that they were picked.

# %%
chosen = cl.select_features(B, y_train, 10)
print("the first five, as (row, column):", *(divmod(int(pixel), 28) for pixel in chosen[:5]))
print("their ranks by score alone:      ", *(np.argsort(ranked)[chosen[:5]] + 1))
print(f"the ten get {accuracy(chosen, X_dev, y_dev):.1%}")

# %% [markdown]
# The second pick is our heel, which was only 33rd in the ranking, and the ten together get 91%
# where the top ten got 84%. The explorer shows both rules at work, beside a third that picks pixels
# at random.
#
# > **Predict.** How many pixels does CMIM need to match the top 20? And can pixels picked at
# > random ever keep up with the top $k$?
#
# <details><summary>Answer</summary>
#
# Only three, on this split. And yes: by 20 pixels this random draw has caught up, though a less
# lucky one takes longer. Many of its pixels are useless, but they do not all say the same thing.
#
# </details>
#
# Raise $k$ from 1 under each rule, and watch where the pixels land. Then decide from the curves how
# many you would pay for.

# %% name="budget"
explore(scenes.pixel_budget())

# %% [markdown]
# **Figure 14.5.** Left: the first $k$ pixels that a rule selects, with the latest ringed. Right:
# the validation accuracy of logistic regression on those pixels, for ranking (top $k$), CMIM and a
# random choice.

# %% [markdown]
# The top $k$ begin as one patch in the middle of the shoe. CMIM goes from the middle to the heel,
# the laces and the toe, and asks a different question each time. Its curve rises steeply and then
# flattens, with little to gain after about 30 pixels. Its small wiggles are noise. An accuracy $a$
# measured on $n$ pictures is a mean of $n$ zeros and ones, so from one validation set to another it
# has the standard deviation $\sqrt{a(1 - a)/n}$, called its **standard error**. For 90% on 500
# pictures, that is more than one point.
#
# We have now made all our choices on the training and validation sets, so we may open the test set,
# once.

# %%
finalists = {
    "top 10": ranked[:10],
    "CMIM 10": chosen,
    "CMIM 30": cl.select_features(B, y_train, 30),
    "all 784": ranked,
}
for name, pixels in finalists.items():
    print(f"{name:<11} {accuracy(pixels, X_test, y_test):.1%} of the test set")

# %% [markdown]
# Ten well-chosen pixels get nine shoes in ten right. All 784 do better still, but selection has
# kept most of the accuracy, at a small part of the cost. The 30 pixels do less well here than the
# 94% that we saw on the validation set. A point chosen for standing high on a noisy curve usually
# does.
#
# ### Exercise: CMIM
#
# This is the lesson's challenge. Write `max_min_order(B, c, k)`, for `B` and `c` as before, without
# `cl.select_features`. Return the numbers of `k` different columns, in the order that the max-min
# rule (14.3) picks them. The score $I(x; c)$ decides the first pick only, and plays no part in the
# later minima. There will be no ties. You may call your own `added_bits`.


# %%
def max_min_order(B, c, k):
    ### BEGIN SOLUTION
    picks = [cl.feature_information(B, c).argmax()]
    least = np.full(B.shape[1], np.inf)
    while len(picks) < k:
        z = B[:, picks[-1]]
        added = cl.feature_information(2 * B + z[:, None], c) - cl.feature_information(z, c)
        least = np.minimum(least, added)
        least[picks] = -np.inf
        picks.append(least.argmax())
    return picks
    ### END SOLUTION


check("max_min_order", max_min_order)

# %% tags=["claim"]
assert max_min_order(B, y_train, 5) == chosen[:5].tolist() and chosen[1] == heel == ranked[32]
assert round(100 * accuracy(chosen, X_dev, y_dev)) == 91 and np.sqrt(0.9 * 0.1 / 500) > 0.01
curves = {rule: accuracies for rule, (_, accuracies) in scenes.shoe_trials().items()}
assert curves["CMIM"][1] < curves["top k"][19] <= curves["CMIM"][2]
assert curves["random"][19] > curves["top k"][19] - 1
assert curves["CMIM"].max() - curves["CMIM"][29] < 1
on_test = [accuracy(pixels, X_test, y_test) for pixels in finalists.values()]
assert round(curves["CMIM"][29]) == 94 > 100 * on_test[2]
assert on_test == sorted(on_test) and round(on_test[1], 1) == 0.9
for seed in (0, 1):
    trials = scenes.shoe_trials(seed)
    assert trials["CMIM"][1][9] > max(trials["top k"][1][9], trials["random"][1][9]) + 4

# %% [markdown]
# ## Feature interaction
#
# A greedy rule makes the pick that looks best now, and never goes back. That can fail
# completely. Let $x_1$ and $x_2$ be two fair coins, and let the class be their **exclusive or**, or
# XOR, which is 1 when they differ.
#
# | | $x_2 = 0$ | $x_2 = 1$ |
# |---|---|---|
# | $x_1 = 0$ | $c = 0$ | $c = 1$ |
# | $x_1 = 1$ | $c = 1$ | $c = 0$ |
#
# Each row holds both classes equally often, and so does each column. Either coin alone is
# independent of the class, and yet the two together settle it:
#
# $$I(x_1; c) = I(x_2; c) = 0, \qquad I(x_1, x_2; c) = 1 \text{ bit}.$$
#
# Features that tell more together than the sum of their scores show **feature interaction**, or
# synergy. We put these coins in columns 0 and 1, beside six mediocre features that each agree with
# the class 65% of the time.

# %%
rng = np.random.default_rng(0)
coins = rng.random((2000, 2)) < 0.5
differ = coins[:, 0] != coins[:, 1]
mediocre = differ[:, None] == (rng.random((2000, 6)) < 0.65)
puzzle = np.column_stack([coins, mediocre])

print("scores:", cl.feature_information(puzzle, differ).round(3))
print("CMIM picks:", cl.select_features(puzzle, differ, 8))
print("the coins together:", cl.feature_information(2 * coins[:, 0] + coins[:, 1], differ).round(3))

# %% [markdown]
# The only two features that matter are picked last. Each would add a whole bit to the other. But a
# coin tells nothing alone, and adds nothing to a mediocre feature, so neither has any reason to be
# chosen first. A score of zero does not prove that a feature is useless, only that it is useless
# *alone*.
#
# One remedy is to score pairs, though 784 pixels have over 300,000 of those, and a class could hide
# in a triple in just the same way. Nor would a linear classifier profit from the two coins, since
# no straight line separates the classes in that table. The better remedy is to offer features that
# already combine several measurements, which is **feature extraction**. One such feature is the
# product $x_1 x_2$. With that, the class is linear: $c = x_1 + x_2 - 2 x_1 x_2$. In a picture, we
# can combine pixels by asking about a whole patch.
#
# ### Exercise: search the pairs
#
# Write `best_pair(B, c)`, for `B` and `c` as before. Return the numbers `(i, j)`, with `i < j`, of
# the two columns that together have most information about `c`. There will be no tie.


# %%
def best_pair(B, c):
    ### BEGIN SOLUTION
    d = B.shape[1]
    pairs = [(i, j) for i in range(d) for j in range(i + 1, d)]
    together = np.column_stack([2 * B[:, i] + B[:, j] for i, j in pairs])
    return pairs[cl.feature_information(together, c).argmax()]
    ### END SOLUTION


check("best_pair", best_pair)

# %% tags=["claim"]
assert set(cl.select_features(puzzle, differ, 8)[-2:]) == {0, 1} and comb(784, 2) > 300_000
assert best_pair(puzzle, differ) == (0, 1) and added_bits(coins, differ, coins[:, 0])[1] > 0.99
with_product = np.column_stack([coins, coins.all(axis=1)])
assert (cl.logistic_regression(with_product, differ).predict(with_product) == differ).all()

# %% [markdown]
# ## Selection bias
#
# It is tempting to select features from the whole table, before splitting it. We invent 100
# patients, half of them ill, and 5,000 genes that are coin tosses. No method can predict the
# illness from them better than chance.
#
# Both versions below choose 20 genes, train on the first 50 patients and test on the other 50. The
# only difference is which patients the *selection* may see.


# %%
def gene_study(seed, selection_sees):
    genes = np.random.default_rng(seed).random((100, 5000)) < 0.5
    ill = np.arange(100) % 2
    kept = genes[:, cl.select_features(genes[:selection_sees], ill[:selection_sees], 20)]
    model = cl.logistic_regression(kept[:50], ill[:50], l2=0.01)
    return np.mean(model.predict(kept[50:]) == ill[50:])


leaky = [gene_study(seed, selection_sees=100) for seed in range(12)]
honest = [gene_study(seed, selection_sees=50) for seed in range(12)]
print(f"select, then split: {np.mean(leaky):.0%} on the test set, in the mean of 12 studies")
print(f"split, then select: {np.mean(honest):.0%}")

# %% tags=["figure"] name="genes"
fig, ax = plots.figure(size=(6.4, 2.1))
offsets = np.linspace(-0.22, 0.22, 12)
ax.plot(100 * np.array(leaky), 1 + offsets, "^", color=plots.RED, ms=6)
ax.plot(100 * np.array(honest), offsets, "o", color=plots.BLUE, ms=6)
ax.axvline(50, color=plots.BLACK, ls=":", lw=1.2)
ax.annotate("chance", (50.6, 1.3), size=9)
ax.set_yticks([0, 1], ["split, then select", "select, then split"])
ax.set(xlabel="test accuracy of each study (%)", xlim=(25, 100), ylim=(-0.5, 1.6))
plots.show(
    fig,
    alt="Test accuracies of twelve studies on pure noise. When selection sees only the training "
    "set they scatter round 50%. When it sees all the patients they lie between 74% and 92%.",
)

# %% [markdown]
# **Figure 14.6.** Twelve studies of genes that are pure noise. When selection sees only the
# training set, test accuracy scatters round chance. When it sees the test set too, every study
# seems a success.

# %% [markdown]
# Selecting first gives over 80% on the test set, from noise. Among 5,000 random genes, some agree
# with these particular 100 labels by luck, and finding them is exactly what selection is for. Their
# luck extends to the test patients, because those patients' labels helped to choose them. The
# classifier never saw the test set, but its features did. This **selection bias** is one kind of
# [leakage](16_your_own_data.ipynb), and new patients would expose it at once.
#
# Anything that looks at the labels is training. That includes choosing thresholds and choosing
# features, so always split first, learn the thresholds, the columns and the weights from the
# training set, choose $k$ on the validation set, and only then test. In cross-validation, repeat
# the selection inside every fold.

# %% tags=["claim"]
assert np.mean(leaky) > 0.8 and 0.42 < np.mean(honest) < 0.58
assert np.allclose([min(leaky), max(leaky)], [0.74, 0.92])

# %% [markdown]
# ## In scikit-learn (optional)
#
# Feature ranking is `SelectKBest`, which does nothing about redundancy. Its information is in
# *nats*. And unless you pass `discrete_features=True`, it treats an array's columns as continuous,
# and uses a different, randomised estimate.
#
# ```python
# from functools import partial
#
# from sklearn.feature_selection import SelectKBest, mutual_info_classif
#
# digits = cl.load_digits([3, 8])
# B = digits.X > cl.best_thresholds(digits.X, digits.y)
# top = SelectKBest(partial(mutual_info_classif, discrete_features=True), k=10).fit(B, digits.y)
# np.allclose(top.scores_ / np.log(2), cl.feature_information(B, digits.y))  # True
# ```

# %% [markdown]
# ## What to remember
#
# - Score a feature by $I(x; c) = H(c) - H(c \mid x)$. Give a measurement the threshold that makes
#   this largest, with `cl.best_thresholds`.
# - The top $k$ tend to repeat each other. CMIM, `cl.select_features`, starts with the best feature
#   and then adds the one whose least $I(x; c \mid z)$ over the chosen $z$ is largest.
# - A greedy rule can miss features that matter only together, as in XOR.
# - Thresholds and selection are training. Split first.

# %% [markdown]
# **You replace every bill length by its logarithm. What happens to the best threshold and its
# score?**
#
# <details><summary>Answer</summary>
#
# The birds stay in the same order, so the same splits are on offer, and the same one wins with the
# same score. Only the threshold's value changes. Unlike gradient descent, thresholding
# needs no standardising.
#
# </details>
#
# **Would our ten pixels still work if the shoe could be anywhere in a larger picture?**
#
# <details><summary>Answer</summary>
#
# No. The pixel at row 14 and column 14 is informative only because every shoe has been centred, so
# that it always falls on the same part. Move the shoes about, and it is mostly background.
#
# </details>
#
# That last question is the real problem of recognising objects, and better selection cannot solve
# it. We need better candidates, such as "is there something like this heel *anywhere* in the
# picture?". [The next lesson](15_informative_fragments.ipynb) makes such features, and then
# thresholds them, selects them and classifies with them just as we have done here.

# %% tags=["claim"]
logs = np.log(bill)
assert np.array_equal(
    logs > cl.best_thresholds(logs, chinstrap), bill > cl.best_thresholds(bill, chinstrap)
)

# %% [markdown]
# ## Problems
#
# In these problems $H_2(p) = -p \log_2 p - (1 - p) \log_2 (1 - p)$ is the binary entropy function.
#
# **Problem 14.1.** Of 100 messages, 50 are spam. The word "free" is in 40 of the spam messages and
# 10 of the others. The word "prize" is in 25 of the spam messages and none of the others. Find each
# word's information gain, and the accuracy of its decision stump. Do the two scores agree on which
# word is better?
#
# <details><summary>Solution</summary>
#
# Here $H(c) = 1$. "Free" divides the messages into two halves, in each of which one fifth are of
# the minority class. By equation (14.1) its gain is $1 - H_2(0.2) = 0.278$ bits, and its stump is
# right for 80%.
#
# The 25 messages with "prize" have no entropy, and a third of the other 75 are spam. The gain is
# $1 - 0.75\,H_2(\tfrac13) = 0.311$ bits, and the stump is right for 75%. So information prefers
# "prize", and accuracy prefers "free".
#
# </details>
#
# **Problem 14.2.** Five samples have the measurements 1, 2, 4, 7 and 8, and the classes 0, 0, 1, 0
# and 1. List the thresholds that need to be tried, and find the one with the greatest information
# gain.
#
# <details><summary>Solution</summary>
#
# The candidates are the four mid-points. Before the split, $H(c) = H_2(0.4) = 0.971$ bits.
#
# | Threshold | Classes below | Classes above | Conditional entropy | Gain |
# |---|---|---|---|---|
# | 1.5 | 0 | 0, 1, 0, 1 | $0.8 \times 1$ | 0.171 |
# | 3 | 0, 0 | 1, 0, 1 | $0.6 \times 0.918$ | 0.420 |
# | 5.5 | 0, 0, 1 | 0, 1 | $0.6 \times 0.918 + 0.4 \times 1$ | 0.020 |
# | 7.5 | 0, 0, 1, 0 | 1 | $0.8 \times 0.811$ | 0.322 |
#
# The best threshold is 3.
#
# </details>
#
# **Problem 14.3.** The table gives invented values for the bits that four features tell about a
# class: each alone on the diagonal, and each pair together above it. Which three does feature
# ranking keep? Which three does CMIM pick, and in what order?
#
# | | $x_1$ | $x_2$ | $x_3$ | $x_4$ |
# |---|---|---|---|---|
# | $x_1$ | 0.40 | 0.42 | 0.58 | 0.50 |
# | $x_2$ | | 0.35 | 0.56 | 0.48 |
# | $x_3$ | | | 0.20 | 0.26 |
# | $x_4$ | | | | 0.15 |
#
# <details><summary>Solution</summary>
#
# Ranking keeps $x_1$, $x_2$ and $x_3$. CMIM also starts with $x_1$. By the chain rule (14.2), what
# a feature adds to $x_1$ is the pair's information less 0.40. That is 0.02 for $x_2$, 0.18 for
# $x_3$ and 0.10 for $x_4$, so $x_3$ is second.
#
# To $x_3$, the feature $x_2$ adds $0.56 - 0.20 = 0.36$, and $x_4$ adds $0.26 - 0.20 = 0.06$. The
# minima in rule (14.3) are 0.02 for $x_2$ and 0.06 for $x_4$. So $x_4$ is third, and $x_2$ is left
# out because it nearly repeats $x_1$.
#
# </details>
#
# **Problem 14.4.** You want 5 of 100 features. How many classifiers are fitted during selection by
# (a) a wrapper that tries every subset of five, (b) a wrapper that uses greedy forward selection,
# and (c) CMIM? (d) *Backward elimination* is a wrapper that starts with all the features, and
# repeatedly drops the one that is missed least. Given a classifier that can learn XOR, why might it
# keep a pair that forward selection misses?
#
# <details><summary>Solution</summary>
#
# (a) There are $\binom{100}{5} = 75{,}287{,}520$ subsets. (b) Each round tries every remaining
# feature, which makes $100 + 99 + 98 + 97 + 96 = 490$ fits. (c) None, since it is a filter. It
# scores 490 small tables.
#
# (d) Forward selection first judges each feature of the pair without the other, when it is useless.
# Backward elimination judges each while the other is present, and dropping either then raises the
# error.
#
# </details>
#
# **Problem 14.5.** (a) Prove that $I(x; c \mid z) = 0$ if $x$ is a function of $z$. What score does
# CMIM give to the negation of a binary feature that it has chosen? (b) Let $z_1$ and $z_2$ be
# independent fair coins, and let both $c$ and the candidate $x$ be their XOR. Compare the score of
# $x$ in rule (14.3), when $S = \{z_1, z_2\}$, with what $x$ really adds to the two together.
#
# <details><summary>Solution</summary>
#
# (a) Among the samples with one value of $z$, the feature $x$ is constant, so it has no information
# about $c$. The conditional mutual information is the average of these zeros. A negation is a
# function of the chosen feature, so one term of its minimum is 0. No term is negative, so its score
# is 0.
#
# (b) Either coin alone leaves $c$ with a whole bit of entropy, which $x$ removes. So both terms of
# the minimum are 1, and the score is 1 bit. But the two coins together determine $c$, so $x$ adds
# nothing to the pair. CMIM cannot detect a redundancy that involves two chosen features at once.
#
# </details>
#
# **Problem 14.6.** A study has ten patients, five of them ill, and 1,000 binary genes that are
# independent fair coins. (a) What is the probability that at least one gene scores a whole bit on
# these patients? (b) What accuracy will that gene's stump have on new patients?
#
# <details><summary>Solution</summary>
#
# (a) A gene scores a whole bit if it equals the label for all ten patients, or is its opposite for
# all ten. That is 2 of the $2^{10}$ equally likely patterns. So the probability that at least one
# gene does it is $1 - (1 - 2/1024)^{1000} = 0.858$.
#
# (b) It is 50%, since the gene is independent of the illness. The perfect score is selection bias.
#
# </details>

# %% tags=["claim"]
words = [np.array(counts) / 100 for counts in ([[10, 40], [40, 10]], [[25, 25], [50, 0]])]
assert [round(cl.mutual_information(word), 3) for word in words] == [0.278, 0.311]
assert np.allclose([word.max(axis=0).sum() for word in words], [0.8, 0.75])
five, classes = np.array([1, 2, 4, 7, 8]), [0, 0, 1, 0, 1]
gains = cl.feature_information(five[:, None] > [1.5, 3, 5.5, 7.5], classes)
assert gains.round(3).tolist() == [0.171, 0.420, 0.020, 0.322]
assert [round(cl.entropy([p, 1 - p]), 3) for p in (0.4, 1 / 3, 0.25)] == [0.971, 0.918, 0.811]
to_first, to_third = np.array([0.42, 0.58, 0.50]) - 0.40, np.array([0.56, 0.26]) - 0.20
assert np.allclose(to_first, [0.02, 0.18, 0.10]) and np.allclose(to_third, [0.36, 0.06])
assert comb(100, 5) == 75_287_520 and sum(range(96, 101)) == 490
z1, z2 = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
assert np.allclose([added_bits((z1 ^ z2)[:, None], z1 ^ z2, z) for z in (z1, z2)], 1)
assert round(1 - (1 - 2 / 1024) ** 1000, 3) == 0.858

# %% [markdown]
# ## Further reading
#
# - Isabelle Guyon and André Elisseeff, "An Introduction to Variable and Feature Selection",
#   *Journal of Machine Learning Research* 3, 2003. A survey to read first, for the wrapper and
#   embedded methods that we only named.
# - François Fleuret, "Fast Binary Feature Selection with Conditional Mutual Information", *Journal
#   of Machine Learning Research* 5, 2004. The standard reference for CMIM, and for making it fast.
# - Gavin Brown, Adam Pocock, Ming-Jie Zhao and Mikel Luján, "Conditional Likelihood Maximisation",
#   *Journal of Machine Learning Research* 13, 2012. It puts CMIM, mRMR and their relatives in one
#   framework, which helps in choosing among them.
# - Trevor Hastie, Robert Tibshirani and Jerome Friedman, *The Elements of Statistical Learning*,
#   second edition, 2009, section 7.10.2. Selection bias in cross-validation, and the right order of
#   work.

# %% [markdown] tags=["glossary"]
# - **CMIM** (max-min rule, conditional mutual information maximisation): Greedy selection of the
#   feature whose least conditional mutual information with the class, given any one chosen feature,
#   is largest.
# - **curse of dimensionality**: The exponential growth, with the number of features, of the data
#   needed to cover their combinations.
# - **decision stump**: A classifier that compares one feature with one threshold.
# - **discretisation**: Turning a measurement into a feature with a few values, by thresholds or
#   bins.
# - **embedded method**: Feature selection that happens as part of fitting a model.
# - **feature extraction**: Computing new features that combine the original measurements.
# - **feature interaction** (synergy): Features telling more about the class together than the sum
#   of what they tell alone.
# - **feature ranking** (univariate selection): Scoring each feature alone, and keeping those with
#   the highest scores.
# - **feature selection**: Choosing a subset of the available features for a model to use.
# - **filter method**: Feature selection by a statistic of the data, without fitting a classifier.
# - **greedy forward selection**: Adding the best remaining feature at each step, and never removing
#   one.
# - **information gain** (relevance): The mutual information between a feature and the class.
# - **irrelevant**: Of a feature: telling nothing about the class, alone or with other features.
# - **mRMR** (minimum redundancy maximum relevance): Greedy selection by a feature's information
#   about the class, less its mean information about the chosen features.
# - **redundant**: Of a feature: adding little to the features already chosen, however much it tells
#   alone.
# - **selection bias**: The optimism of a score that is measured on the same data that chose the
#   features.
# - **standard error**: The standard deviation of an estimate from one sample to another.
# - **wrapper method**: Feature selection that fits and validates a classifier on each subset that
#   it tries.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Score** a feature in bits, and find its best threshold.
# - **Explain** why the ten highest scores can make a poor set.
# - **Select** features that do not repeat each other.
# - **Avoid** a mistake that makes noise look like a discovery.
#
# We need the **entropy** $H(c)$, the uncertainty about a class $c$, and the **conditional entropy**
# $H(c \mid x)$, what is left of it once a feature $x$ is known.
#
# Notes: Ask for the entropy of two equally common classes: that one bit is all there is to win
# today. Logistic regression will judge each choice of features. The first sitting ends when we have
# seen why ranking fails.

# %% [markdown] tags=["slide"]
# ## Which ten pixels tell a sandal from a sneaker?
#
# You may see only ten of the 784 pixels, and only whether each is light or dark. Keeping a few of
# the available features is **feature selection**.
#
# ![](shoes)
#
# Notes: Have people point at the places that they would choose, and remember their answers for
# later. Features can be costly, as medical tests are, and fewer of them leave fewer weights to
# overfit with. We have 1,000 pictures to train on, 500 to validate and 500 to test.

# %% [markdown] tags=["slide"]
# ## There are too many subsets to try them all
#
# Ten of 784 pixels can be chosen in over $10^{22}$ ways. Three kinds of method avoid trying them
# all.
#
# | Method | How it chooses |
# |---|---|
# | **filter** | by a statistic of the data, with no classifier |
# | **wrapper** | by fitting and validating a classifier on each subset tried |
# | **embedded** | while fitting, as when a penalty sets weights to zero |
#
# > Today's methods are filters, and their statistic is information.
#
# Notes: A wrapper suits its choice to the classifier, but is slow. The usual embedded method is the
# lasso, whose L1 penalty is the sum of the weights' absolute values. We only name those two.

# %% [markdown] tags=["slide"]
# ## A feature's score is the uncertainty that it removes
#
# For a feature $x$ with a few values, the **information gain** is its mutual information with the
# class $c$:
#
# $$I(x; c) = H(c) - H(c \mid x)$$
#
# . . .
#
# - It is 0 if $x$ is independent of the class, and $H(c)$ if $x$ settles it.
# - It needs only counting, for any number of classes.
# - It uses the labels, so compute it on the training set.
#
# Notes: This is equation (14.1), and some books call it the relevance. Recall Fano's inequality as
# the reason to care: features with too little information force any classifier into errors. The
# last point will return at the end.

# %% [markdown] tags=["slide"]
# ## The central pixel is worth a fifth of a bit
#
# Let $x$ say whether the central pixel is brighter than one half. These are shares of the training
# pictures.
#
# | Class $c$ | dark | light |
# |---|---|---|
# | sandal | 0.373 | 0.130 |
# | sneaker | 0.116 | 0.381 |
#
# . . .
#
# $$I(x; c) = H(c) - H(c \mid x) = 1.000 - 0.805 = 0.195 \text{ bits}$$
#
# Notes: Ask what they would guess from each column, and how often they would be right. Each column
# is split about three to one, and its entropy is about 0.8 bits. Then ask why we compared the pixel
# with one half.

# %% [markdown] tags=["slide"]
# ## A short search finds the best threshold exactly
#
# A **threshold** $t$ turns a measurement $x$ into the question "is $x > t$?".
#
# $$t_{\text{best}} = \arg\max_t\; I(x > t;\ c)$$
#
# . . .
#
# The answers change only when $t$ passes a training value. So:
#
# 1. Sort the different values of $x$.
# 2. Score the point half-way between each and the next.
# 3. Keep the best.
#
# Notes: A measurement must be discretised, since unbinned values would seem to know every label.
# One threshold makes the smallest table, and so the most trustworthy. Ask how many candidates n
# different values give.

# %% [markdown] tags=["slide"]
# ## Predict: do information and accuracy peak together?
#
# A **decision stump** guesses the commonest class on each side of a threshold.
#
# For Adelie penguins, its two scores peak together. Will they for Chinstraps?
#
# . . .
#
# > **Answer.** No. Information peaks at 42 mm, and accuracy beyond 50.
#
# ![](threshold)
#
# Notes: Slide the threshold to each end first, and ask why the information vanishes there: a
# question whose answer you know tells you nothing. Find the Adelies' peak, a little above 42 mm.
# Take a vote before you change the class.

# %% [markdown] tags=["slide"]
# ## Information sees a change that accuracy misses
#
# Chinstrap or not? At 42 mm, the best guess is "not" on both sides.
#
# Yet a short bill almost rules a Chinstrap out, and a long one raises its chance from a fifth to a
# third.
#
# ![](threshold#3)
#
# Notes: The stump's 80.1% is just what always saying "not" gets. Accuracy counts only the guesses
# that change, while information counts every change in the probabilities. That is what matters in a
# feature that will be combined with others.

# %% [markdown] tags=["slide"]
# ## Question: does taking logarithms change the score?
#
# You replace every bill length by its logarithm, and search for the best threshold again.
#
# What happens to the threshold, and to its information gain?
#
# . . .
#
# > **Answer.** The threshold's value changes, but its gain does not. The birds stay in the same
# > order, so the same splits are on offer.
#
# Notes: Let them talk to a neighbour, and then ask which other changes are harmless: any that keeps
# or reverses the order. Unlike gradient descent, thresholding needs no standardising.

# %% [markdown] tags=["slide"]
# ## The best threshold asks "is any shoe here?"
#
# Give each of the 784 pixels its own best threshold. The central pixel then scores highest of all.
#
# | Its threshold | Its information gain |
# |---|---|
# | one half | 0.20 bits |
# | barely above black | 0.32 bits |
#
# . . .
#
# > A sandal often has a gap in the middle. A sneaker, however dark, almost never does.
#
# Notes: Ask why so low a threshold should work, before you press. From here on every pixel is one
# bit. The thresholds are learned on the training set, and are part of the model just as its weights
# are. The lesson's optional maps show every pixel's score for four tasks.

# %% [markdown] tags=["slide"]
# ## Nine more excellent pixels add little
#
# **Feature ranking** scores each feature alone, and keeps the top $k$. We fit logistic regression
# to their bits: each pixel is above its threshold, or not.
#
# | Pixels kept, $k$ | 1 | 2 | 10 | all 784 |
# |---|---|---|---|---|
# | validation accuracy | 78% | 79% | 84% | 95% |
#
# . . .
#
# The best pixels are neighbours, so they ask nearly the same question.
#
# > They are **redundant**: each tells much alone, but adds little to those already chosen.
#
# Notes: Ask where they think the second best pixel is. It is next to the first, and the top five
# all lie within two pixels of the centre. Contrast an irrelevant feature, which tells nothing,
# alone or with others. Ranking discards those, but keeps the redundant ones.

# %% [markdown] tags=["slide"]
# ## A weaker pixel can make the better partner
#
# The best pixel tells 0.32 bits about the class. Pair it with another.
#
# | The other pixel | Alone | The pair tells | So it adds |
# |---|---|---|---|
# | the second best | 0.30 | 0.35 | 0.03 |
# | one at the heel | 0.22 | 0.51 | 0.19 |
#
# . . .
#
# > The information in a pair need not be the sum of two scores.
#
# Notes: Two bits make one feature with four values, and we score that in the usual way. Ask which
# of the two partners ranking would take. The last column has a name from the last lesson: see who
# remembers it.

# %% [markdown] tags=["slide"]
# ## Judge a new feature by what it adds
#
# We have the feature $z$, and take $x$ as well. The class is $c$.
#
# | | | Why |
# |---|---|---|
# | $I(x, z; c)$ | $= H(c) - H(c \mid x, z)$ | what the pair tells |
# | | $= H(c) - H(c \mid z) + H(c \mid z) - H(c \mid x, z)$ | subtract and add |
# | | $= I(z; c) + I(x; c \mid z)$ | what $z$ tells, and what $x$ adds |
#
# . . .
#
# > Once $z$ is chosen, score $x$ by its **conditional mutual information** $I(x; c \mid z)$.
#
# Notes: This is the chain rule, equation (14.2). Its first term does not depend on x, so the best
# partner is the one with the largest second term. Read the heel's row of the last table as 0.51 =
# 0.32 + 0.19.

# %% [markdown] tags=["slide"]
# ## Once the centre is known, the heel tells most
#
# Each map covers the shoe, with its toe to the left. The best pixel is ringed.
#
# ![](redundancy)
#
# Notes: Point at the bright patch on the left, and then at the hole that it leaves on the right.
# Compare the right-hand map with the places that the room chose at the start. The first sitting
# ends here.

# %% [markdown] tags=["slide"]
# ## The ideal greedy rule needs too large a table
#
# **Greedy forward selection** adds one feature at a time. Ideally it takes the $x$ with the
# greatest $I(x; c \mid S)$, where $S$ is all those chosen so far.
#
# . . .
#
# At the tenth pick, with binary features and two classes, the table of counts has
#
# $$2^9 \times 2 \times 2 = 2{,}048 \text{ cells}$$
#
# > With 1,000 pictures, it would report information that is not there. Such exponential growth is
# > the **curse of dimensionality**.
#
# Notes: Have the room name the three factors: the nine chosen bits, the candidate and the class.
# Each further pick doubles the table. Recall the random number that seemed to know every penguin's
# species.

# %% [markdown] tags=["slide"]
# ## CMIM compares with one chosen feature at a time
#
# First pick the feature $x$ with the greatest $I(x; c)$. Then, with $S$ the set chosen so far:
#
# $$\text{next pick} = \arg\max_{x \notin S}\ \min_{z \in S}\; I(x; c \mid z)$$
#
# . . .
#
# A candidate scores the *least* that it adds to any chosen $z$. With binary features and two
# classes, each table has only eight cells.
#
# > This is **CMIM**, conditional mutual information maximisation. It does not promise the best set.
#
# Notes: Read rule (14.3) from the inside outwards, and call it the max-min rule too. A candidate
# that repeats even one chosen feature is of little use. Choosing k of d features takes about kd
# tables, since each round needs only the comparisons with the latest pick.

# %% [markdown] tags=["slide"]
# ## Question: which candidate does CMIM pick?
#
# Features $z_1$ and $z_2$ are chosen already. Here is what three candidates would add to each, in
# bits (the numbers are invented).
#
# | Candidate | Adds to $z_1$ | Adds to $z_2$ |
# |---|---|---|
# | A | 0.01 | 0.30 |
# | B | 0.20 | 0.02 |
# | C | 0.10 | 0.12 |
#
# . . .
#
# > **Answer.** C, whose least is 0.10. A is a near copy of $z_1$, and B of $z_2$.
#
# Notes: Then ask which a mean in place of the minimum would choose. It is A, which adds much to the
# second feature, but only what the first already supplies. Another well-known filter, mRMR, takes a
# candidate's gain less its mean information with the chosen features.

# %% [markdown] tags=["slide"]
# ## Predict: where will CMIM put its pixels?
#
# The top $k$ crowd into the middle. Each accuracy is that of all $k$ pixels together.
#
# Where will CMIM's first five go?
#
# . . .
#
# > **Answer.** They spread out: the middle, the heel, the laces and the toe.
#
# ![](budget)
#
# Notes: Take guesses, then switch to CMIM and raise k from 1. Its second pick was only 33rd in the
# ranking. Read off the curves that three of its pixels match the top 20, and ask how many pixels
# they would pay for.

# %% [markdown] tags=["slide"]
# ## Even random pixels catch up with the top $k$
#
# Many random pixels are useless, but they do not all say the same thing. At 10 pixels (ringed) this
# draw is behind. By 20 it has caught up.
#
# ![](budget#3)
#
# Notes: Follow the random curve until it meets that of the top k, and say that a less lucky draw
# takes longer. CMIM has both virtues, since its pixels are informative and different. Ask whether
# the small wiggles in its curve mean anything.

# %% [markdown] tags=["slide"]
# ## Small wiggles in an accuracy are noise
#
# An accuracy measured on $n$ independent pictures is a mean of $n$ zeros and ones. If the true
# accuracy is $a$, the measurement's **standard error** is
#
# $$\sqrt{\frac{a(1 - a)}{n}}$$
#
# This is its standard deviation from one validation set to another.
#
# . . .
#
# > For 90% on 500 pictures, that is more than one percentage point.
#
# Notes: Each picture has the variance a(1 − a), and a mean of n divides that by n. So choose k
# where the curve flattens, at about 30, and do not chase its highest bump. All our choices are now
# made, and we may open the test set.

# %% [markdown] tags=["slide"]
# ## Ten well-chosen pixels get nine shoes in ten right
#
# | Pixels, one bit each | Validation accuracy | Test accuracy |
# |---|---|---|
# | the top 10 | 84% | 84% |
# | 10 by CMIM | 91% | 90% |
# | 30 by CMIM | 94% | 92% |
# | all 784 | 95% | 97% |
#
# . . .
#
# > Selection keeps most of the accuracy, at a small part of the cost.
#
# Notes: Be clear that all 784 still do best. Ask why the 30 pixels fall back on the test set: a
# point chosen for standing high on a noisy curve usually does. We opened the test set once, after
# every choice.

# %% [markdown] tags=["slide"]
# ## Features that are useless alone can work together
#
# Toss two independent fair coins, $x_1$ and $x_2$. The class $c$ is their **XOR**: 1 when they
# differ.
#
# | | $x_2 = 0$ | $x_2 = 1$ |
# |---|---|---|
# | $x_1 = 0$ | $c = 0$ | $c = 1$ |
# | $x_1 = 1$ | $c = 1$ | $c = 0$ |
#
# . . .
#
# $$I(x_1; c) = I(x_2; c) = 0, \qquad I(x_1, x_2; c) = 1 \text{ bit}$$
#
# > Telling more together than the sum of the scores is **feature interaction**.
#
# Notes: Ask for each coin's score before you press. Every row and every column holds both classes
# equally often. This is the opposite of redundancy, and is also called synergy.

# %% [markdown] tags=["slide"]
# ## Question: when does CMIM pick the two coins?
#
# The class is the XOR of two coins. Beside them, offer six mediocre features, each of which
# independently agrees with the class 65% of the time.
#
# . . .
#
# > **Answer.** Last of all. A coin tells nothing alone, and adds nothing to a mediocre feature, so
# > its score stays at 0. It adds only to the other coin.
#
# A score of zero shows only that a feature is useless *alone*.
#
# Notes: Some will say that CMIM looks at pairs, and so must find them. It looks only at pairs that
# contain a chosen feature. In the lesson's run of 2,000 samples, the mediocre features score about
# 0.06 bits each and the coins nothing.

# %% [markdown] tags=["slide"]
# ## Offer features that already combine measurements
#
# Scoring all pairs would find the coins, but 784 pixels have over 300,000 pairs. And even given
# both coins, a linear classifier cannot learn XOR.
#
# . . .
#
# **Feature extraction** computes new features from several old ones. With the product $x_1 x_2$ of
# the two bits, XOR is linear:
#
# $$c = x_1 + x_2 - 2\,x_1 x_2$$
#
# > In a picture, we can ask about a whole patch in place of one pixel.
#
# Notes: Have the room check the formula on all four cases. Searching pairs would not end the
# trouble, since a class could hide in a triple in the same way. Patches are the subject of the next
# lesson.

# %% [markdown] tags=["slide"]
# ## Question: can pure noise pass a test?
#
# Invent 100 patients, half of them ill, and 5,000 genes that are coin tosses.
#
# 1. Select 20 genes by CMIM, using all the patients.
# 2. Train a classifier on 50 of the patients.
# 3. Test it on the other 50.
#
# What test accuracy do you expect?
#
# . . .
#
# > **Answer.** Over 80% on average. Yet on new patients it is no better than chance.
#
# Notes: Most will say 50%, since the classifier never sees the test patients. When they have seen
# the answer, ask which of the three steps is at fault. Do not tell them until someone has pointed
# at the first.

# %% [markdown] tags=["slide"]
# ## Selecting before the split leaks the test labels
#
# Some genes agree with these 100 labels by luck, and selection finds them. The false optimism is
# **selection bias**. Each mark is one study of pure noise.
#
# ![](genes)
#
# Notes: The two rows differ only in which patients the selection may see. The genes' luck extends
# to the test patients, because those patients' labels helped to choose them. The classifier never
# saw the test set, but its features did.

# %% [markdown] tags=["slide"]
# ## Choosing thresholds and features is training
#
# Any choice that uses the labels can overfit them.
#
# 1. **Split** the data first.
# 2. **Learn** the thresholds, the features and the weights on the training set.
# 3. **Choose** the number of features on the validation set.
# 4. **Test** once.
#
# . . .
#
# > In cross-validation, repeat the selection inside every fold.
#
# Notes: Go back over the shoes, and have the room say at which step each thing was done. Selection
# bias is one kind of leakage, and lesson 16 has others.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Score a feature $x$ by $I(x; c)$, and give a measurement the threshold that makes this largest.
# - The top $k$ tend to repeat each other. CMIM adds the feature whose least $I(x; c \mid z)$, over
#   the chosen $z$, is largest.
# - A greedy rule can miss features that matter only together, as in XOR.
# - Thresholds and selection are training. Split first.
#
# Notes: Set the five exercises, of which CMIM is the challenge. Leave them with a question: would
# our ten pixels work if the shoe could be anywhere in a larger picture? They would not, and the
# next lesson makes features that do.
