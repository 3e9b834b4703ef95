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
# # 07 · Logistic regression
#
# A penguin has a bill 44 mm long. Is it an Adelie or a Chinstrap? A perceptron will name one of
# them, in just the tone that it uses for a bill of 55 mm. But at 55 mm there is no doubt, while at
# 44 mm the honest answer is that it could be either. Anyone who has to act on a prediction, by
# tagging the bird or by braking the car, wants to know which kind of answer they have been given.
#
# This lesson builds a model that answers with a probability, and a loss that rewards it for being
# honest. Together they are called **logistic regression**, which despite its name is a classifier.
# We shall let the library find the weights, and study the training in the next lesson. You need
# [least squares and the likelihood](02_least_squares.ipynb), the linear boundary of the
# [perceptron](03_perceptron.ipynb), and the rule that the probabilities of independent events
# multiply.
#
# **Sitting 1 of 2: about 55 minutes.** The sigmoid, and the loss that goes with it.
#
# ## Least squares for classification
#
# From here on the labels are $y = 0$ for Adelie and $y = 1$ for Chinstrap, in place of $\pm1$. Then
# the mean label of a group of birds is the share of Chinstraps among them, and that suggests a
# shortcut. Treat the label as a quantity like any other, fit a straight line to it, and answer
# "Chinstrap" when the line is above 0.5.
#
# We try it twice. The second time, one Chinstrap's 50.0 mm has been typed without its decimal
# point.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.logistic_regression import helpers, pictures, scenes

birds = cl.load_penguins(["bill_length_mm", "bill_depth_mm"], ["Adelie", "Chinstrap"])
length, y = birds.X[:, 0], (birds.y == "Chinstrap").astype(float)
mistyped = length.copy()
mistyped[np.argmax(length == 50.0)] = 500

versions = {"as measured": length, "one mistyped": mistyped}
lines = {name: cl.least_squares(x, y) for name, x in versions.items()}
for name, x in versions.items():
    print(f"{name:<13} {np.sum((lines[name].predict(x) > 0.5) != y)} mistakes in {len(y)}")

# %% tags=["figure"] name="two_lines"
fig, ax = plots.figure(size=(7.0, 3.3))
scenes.labelled_lengths(ax, length, y)
ends = np.array([31.0, 59.0])
ax.plot(ends, lines["as measured"].predict(ends), "-", color=plots.BLACK, label="as measured")
ax.plot(ends, lines["one mistyped"].predict(ends), "--", color=plots.RED, label="one mistyped")
ax.set(ylabel="label, and the line's output")
fig.legend(loc="outside upper center", ncols=4)
plots.show(
    fig,
    alt="Labels 0 and 1 against bill length. The least-squares line crosses one half between the "
    "species, and runs on below 0 and above 1. With one length mistyped, the line is nearly level "
    "and stays below one half.",
)

# %% [markdown]
# **Figure 7.1.** Least-squares lines through the 0/1 labels of 219 penguins. A bird is called a
# Chinstrap where the line is above the threshold of 0.5 (dotted). One length mistyped as 500 mm,
# far off the right of the picture, flattens the line.


# %% tags=["claim"]
assert y[mistyped == 500].tolist() == [1]
assert [np.sum((lines[name].predict(x) > 0.5) != y) for name, x in versions.items()] == [9, 67]
assert lines["one mistyped"].predict(length).max() < 0.5
assert round(lines["as measured"].predict([500])[0]) == 33
assert lines["as measured"].predict(length).min() < 0
assert lines["as measured"].predict(length).max() > 1

# %% [markdown]
# On the true lengths the shortcut classifies well, with 9 mistakes. Its outputs cannot be
# probabilities, though, since they run below 0 for short bills and above 1 for long ones. And one
# typing error destroys it: every bird but the mistyped one is now called an Adelie.
#
# A sample that lies far from the others is an **outlier**. Look at what kind this one is.
# Chinstraps have the longer bills, so a bill of 500 mm is the most obvious Chinstrap that there has
# ever been, and the first line classifies it correctly. But that line's output there is about 33
# and the label is 1, so the squared loss charges about $32^2$, or a thousand. To reduce that
# charge, least squares flattens the line and gives up the other birds. *It punishes a sample for
# being too right.* Any sample far out on its own side pulls in the same way, mistyped or not.

# %% [markdown]
# ## The logit and the sigmoid
#
# We should like to keep the linear score $p = w^\top \tilde x$, which can be any real number, and
# turn it into a probability $\hat y = P(y = 1 \mid x)$. (The letter $p$ is our score, and not a
# probability.) It is easiest to work backwards, and stretch a probability until it covers the whole
# line. The **odds** $\hat y / (1 - \hat y)$ run from 0 to infinity: a probability of 0.9 is odds of
# 9 to 1. Their logarithm, the **logit** or log-odds, runs from $-\infty$ to $\infty$. Logistic
# regression is the assumption that the logit is linear in the features:
#
# $$\log\frac{\hat y}{1 - \hat y} = p = w^\top \tilde x. \tag{7.1}$$
#
# Now solve for $\hat y$. Taking exponentials gives $\hat y = e^p\,(1 - \hat y)$, and collecting the
# terms in $\hat y$ gives $\hat y\,(1 + e^p) = e^p$. So
#
# $$\hat y = \sigma(p) = \frac{e^p}{1 + e^p} = \frac{1}{1 + e^{-p}}, \tag{7.2}$$
#
# where the last form comes from dividing top and bottom by $e^p$. The function $\sigma$ is called
# the **sigmoid**, or the logistic function. It is the inverse of the logit. Statisticians call this
# a generalised linear model, whose *link function* is the logit.

# %% tags=["figure"] name="sigmoid"
fig, ax = plots.figure(size=(6.4, 2.8))
scores, marked = np.linspace(-7, 7, 200), np.array([-np.log(9), 0, np.log(9), np.log(99)])
ax.plot(scores, cl.sigmoid(scores))
ax.plot(marked, cl.sigmoid(marked), "o", color=plots.BLACK)
for score, odds in zip(marked, ("odds 1 to 9", "1 to 1", "9 to 1", "99 to 1")):
    ax.annotate(odds, (score, cl.sigmoid(score)), (8, -12), textcoords="offset points")
ax.set(xlabel="score $p$, the logit", ylabel="probability σ(p)")
ax.grid(alpha=0.3)
plots.show(
    fig,
    alt="An S-shaped curve that rises from 0 to 1, through one half at a score of 0. Scores of "
    "minus 2.2, 2.2 and 4.6 give odds of 1 to 9, 9 to 1 and 99 to 1.",
)

# %% [markdown]
# **Figure 7.2.** The sigmoid turns any score into a probability. Equal steps in the score multiply
# the odds by equal factors.

# %% [markdown]
# The curve rises through $\sigma(0) = \tfrac12$ and flattens towards 0 and 1 without reaching them.
# The flattening is what the straight line lacked: a huge score now gives an output just short of 1,
# and not 33. The curve is also symmetric. The probability left over for class 0 is
#
# $$1 - \sigma(p) = \frac{1 + e^p - e^p}{1 + e^p} = \frac{1}{1 + e^{p}} = \sigma(-p),$$
#
# so swapping the names of the classes merely changes the sign of the weights.
#
# The two forms in equation (7.2) are equal on paper. They are not equal in a computer, whose
# ordinary floating-point numbers stop at about $1.8 \times 10^{308}$, a little below $e^{710}$. A
# larger result is replaced by infinity, which is called **overflow**.

# %%
scores = np.array([0.0, 30.0, 709.0, 710.0])
with np.errstate(all="ignore"):  # or NumPy would also print a warning
    print("exp(p)                ", np.exp(scores))
    print("exp(p) / (1 + exp(p)) ", np.exp(scores) / (1 + np.exp(scores)))

# %% [markdown]
# Just where the answer is most plainly 1, the formula divides infinity by infinity and returns
# `nan`, "not a number". One `nan` turns every sum that it enters into another, so a single sample
# can ruin a whole loss. Such scores do occur. A raw body mass of 4,000 g needs only
# a weight of 0.2 to produce one.
#
# The other form overflows at the other end, for very negative scores. It is luckier, since 1 over
# infinity is 0 and that is the right answer, but NumPy still prints a warning unless told not to.
#
# ### Exercise: a sigmoid that never fails
#
# Write `stable_sigmoid(p)` for an array of scores, without calling `cl.sigmoid`. It must give no
# `nan` for any finite score, and tiny probabilities must keep their digits: $\sigma(-40)$ is about
# $4 \times 10^{-18}$, and not 0. Nor should it make NumPy warn: see that `np.exp` is never given a
# positive number, so that nothing can overflow at all.


# %%
def stable_sigmoid(p):
    ### BEGIN SOLUTION
    small = np.exp(-np.abs(p))
    return np.where(p >= 0, 1, small) / (1 + small)
    ### END SOLUTION


check("stable_sigmoid", stable_sigmoid)

# %% tags=["claim"]
with np.errstate(all="ignore"):
    assert np.isnan(np.exp(scores) / (1 + np.exp(scores))).tolist() == [False, False, False, True]
assert f"{np.finfo(float).max:.1e}" == "1.8e+308" and f"{cl.sigmoid(-40):.0e}" == "4e-18"
assert np.allclose(1 - stable_sigmoid(scores), stable_sigmoid(-scores))

# %% [markdown]
# ## Maximum likelihood and cross-entropy
#
# Which weights are best? A model that gives probabilities can be judged as you would judge a
# weather forecaster, by how much probability it gave to what then happened. For a sample with
# $y = 1$ that is $\hat y$, and for a sample with $y = 0$ it is $1 - \hat y$. This is the
# **Bernoulli distribution**, that of one toss of a biased coin. Since anything to the power 0 is 1,
# one expression covers both cases: $\hat y^{\,y} (1 - \hat y)^{1 - y}$. If the samples are
# independent, the likelihood of the weights, which is the probability that they give to all of the
# labels together, is the product
#
# $$L(w) = \prod_{i=1}^n \hat y_i^{\,y_i}\,(1 - \hat y_i)^{1 - y_i}. \tag{7.3}$$
#
# We choose the weights that make it largest. This is **maximum likelihood** estimation, the
# principle that leads to [least squares](02_least_squares.ipynb) when the noise is Gaussian. A
# product of thousands of probabilities is too small for a computer to hold, so we take its
# logarithm, which turns the product into a sum and has its maximum in the same place. Change the
# sign, so that smaller is better, and divide by $n$. What remains is the mean
# **negative log-likelihood**:
#
# $$C(w) = -\frac1n \log L(w) = \frac1n \sum_{i=1}^n \ell_i,$$
#
# $$\ell = -y \log \hat y - (1 - y) \log (1 - \hat y). \tag{7.4}$$
#
# The loss $\ell$ is called the **log loss**, the logistic loss, or the binary **cross-entropy**. We
# shall use the last name, which [lesson 12](12_entropy_and_codes.ipynb) explains. With natural
# logarithms its unit is the *nat*.

# %% [markdown]
# Equation (7.4) has two terms, but one of them is always multiplied by zero. The loss is simply
# minus the logarithm of the probability that the model gave to the truth. That probability is
# $\sigma(m)$, where the margin $m$ is $p$ for class 1 and $-p$ for class 0. So
# $\ell = \log(1 + e^{-m})$, the logistic loss of [the last lesson](06_perceptron_criterion.ipynb).
# Here is what it charges for a bird that really is a Chinstrap.
#
# | The model is | $\hat y$ | Cross-entropy | Squared error $(\hat y - 1)^2$ |
# |---|---|---|---|
# | confident and right | 0.99 | 0.01 | 0.0001 |
# | unsure | 0.5 | 0.69 | 0.25 |
# | confident and wrong | 0.01 | 4.61 | 0.98 |
# | all but certain, and wrong | 0.000001 | 13.82 | 1.00 |
#
# Confident and right beats unsure, which beats confident and wrong. Nothing can be too right, since
# the loss only falls as $\hat y$ approaches the label. And there is no ceiling on the price of
# false confidence. The last column shows why we do not just apply the squared error to the
# sigmoid's output: it sees almost no difference between the last two rows, and so would give
# descent almost no slope with which to mend the worst mistakes.
#
# The second row is worth memorising. At $w = 0$ every prediction is $\tfrac12$ and the loss is
# $\log 2 \approx 0.69$ on any data. So, unlike the
# [perceptron criterion](06_perceptron_criterion.ipynb), this loss gives no reward for shrinking the
# weights to zero. But 0.69 is too easy a standard when one class is commoner than the other. Of our
# birds, 31% are Chinstraps. A model that ignores the bill and always says 0.31 has the loss
# $-0.31 \log 0.31 - (1 - 0.31) \log(1 - 0.31) \approx 0.62$. That share is the **base rate**, and a
# model's probabilities are an improvement only if they beat the base rate's loss.

# %% tags=["claim"]
said = np.array([0.99, 0.5, 0.01, 1e-6])
assert np.round(-np.log(said), 2).tolist() == [0.01, 0.69, 4.61, 13.82]
assert np.allclose((said - 1) ** 2, [0.0001, 0.25, 0.98, 1], rtol=1e-3)
assert (len(y), y.sum(), round(y.mean(), 2)) == (219, 68, 0.31)
assert round(cl.LogisticLoss(length, y).loss([np.log(68 / 151), 0]), 2) == 0.62
assert round(-0.31 * np.log(0.31) - 0.69 * np.log(0.69), 2) == 0.62

# %% [markdown]
# ### Exercise: cross-entropy
#
# Write `mean_cross_entropy(predicted, y)`, which returns the mean loss in nats. Both arguments have
# shape $(n,)$: `predicted` holds the probabilities $\hat y_i$, and `y` the labels 0 and 1. A
# prediction may be exactly 0 or 1, but only where it is correct, and it should then cost nothing.


# %%
def mean_cross_entropy(predicted, y):
    ### BEGIN SOLUTION
    given_to_the_truth = np.where(y == 1, predicted, 1 - predicted)
    return -np.log(given_to_the_truth).mean()
    ### END SOLUTION


check("mean_cross_entropy", mean_cross_entropy)

# %% [markdown]
# With one feature there are only two weights, so you can do the training yourself. Write the score
# as $p = w_1 (x - t)$. The threshold $t$ is the length at which the probability is one half, and
# $w_1$ says how steeply it rises there.
#
# > **Predict.** Changing the steepness changes no decision. Will the loss be lowest for the
# > gentlest sigmoid, for the steepest, or somewhere between?
#
# <details><summary>Answer</summary>
#
# Between. A gentle sigmoid pays nearly 0.69 for every bird. A steep one pays almost nothing for
# most of them, and a great deal for the few on the wrong side of the threshold.
#
# </details>
#
# Bring the mean loss below 0.12.

# %% name="by_hand"
explore(scenes.by_hand())

# %% [markdown]
# **Figure 7.3.** Left: a sigmoid over bill length, whose threshold and steepness the sliders set.
# Right: each bird's cross-entropy under that sigmoid. The birds on the wrong side of the threshold
# cost the most.

# %% [markdown]
# The best setting is a threshold of 44 mm and a steepness of 1, with a loss of 0.116. A steepness
# of 4 makes the very same decisions for more than twice the loss. So the cross-entropy decides how
# confident to be, as well as where to put the threshold.
#
# It also rewards honesty. Suppose that a share $q$ of the birds with some bill length are
# Chinstraps, and that the model says $\hat y$ for all of them. Their mean loss is
# $-q \log \hat y - (1 - q)\log(1 - \hat y)$. Its derivative with respect to $\hat y$ is
#
# $$-\frac{q}{\hat y} + \frac{1 - q}{1 - \hat y}
#   = \frac{\hat y - q}{\hat y\,(1 - \hat y)}, \tag{7.5}$$
#
# which is negative below $\hat y = q$ and positive above it. So the loss is least when the model
# states the true share. A loss with this property is called a **proper scoring rule**.

# %% tags=["claim"]
one_feature = cl.LogisticLoss(length, y)
controls = scenes.by_hand().controls
settings = [(c, s) for c in controls["threshold"].values for s in controls["steepness"].values]
assert min(settings, key=lambda at: one_feature.loss([-at[0] * at[1], at[1]])) == (44, 1)
assert round(one_feature.loss([-44, 1]), 3) == 0.116 < one_feature.loss([-176, 4]) / 2
assert np.isclose(mean_cross_entropy(cl.sigmoid(length - 44), y), one_feature.loss([-44, 1]))

# %% [markdown]
# ## Sensitivity to outliers
#
# `cl.logistic_regression` finds the weights with the least cross-entropy. Let us give it the two
# sets of lengths that least squares had.

# %%
for name, x in versions.items():
    fit = cl.logistic_regression(x, y)
    print(f"{name:<13} weights {fit.weights.round(2)}, {np.sum(fit.predict(x) != y)} mistakes")

# %% [markdown]
# The typing error makes almost no difference. That bird cost almost nothing at 50 mm, and costs
# less at 500. (On the clean data, least squares happened to make two mistakes fewer. Neither loss
# is the count of mistakes, so neither is bound to win on it.) The explorer keeps one in five of our
# birds, and adds one more, the star. You choose its length and its label.
#
# > **Predict.** Move the star far to the right as a Chinstrap, and then relabel it as an Adelie.
# > Will logistic regression ignore it both times?
#
# <details><summary>Answer</summary>
#
# Only the first time. As an Adelie it is confidently wrong, its loss grows with its distance, and
# it drags the sigmoid with it.
#
# </details>
#
# Find how long a correctly labelled bill must be to double the mistakes of least squares.

# %% name="outlier"
explore(scenes.outlier())

# %% [markdown]
# **Figure 7.4.** Least squares and logistic regression, fitted to 44 penguins and one movable
# outlier (the star). Each model answers "Chinstrap" in the shaded region, which ends at its
# threshold (dashed).

# %% [markdown]
# As a Chinstrap, the star pulls the least-squares threshold towards itself, until at 120 mm there
# are 13 mistakes in place of 3. The logistic threshold stays at 44.0 mm throughout. As an Adelie,
# the star ruins both fits. Cross-entropy is indifferent to samples that are too right, but it is no
# protection against wrong labels.

# %% tags=["claim"]
fits = [cl.logistic_regression(x, y) for x in versions.values()]
assert [np.sum(each.predict(x) != y) for each, x in zip(fits, versions.values())] == [11, 11]
assert np.allclose(fits[0].weights, fits[1].weights, rtol=0.01)
assert [scenes.with_outlier("Chinstrap", mm)[2][0][1] for mm in (50, 120)] == [3, 13]
assert all(
    abs(scenes.with_outlier("Chinstrap", mm)[2][1][0] - 44) < 0.1 for mm in range(50, 121, 2)
)
assert [wrong for _, wrong in scenes.with_outlier("Adelie", 120)[2]] == [13, 13]

# %% [markdown]
# **Sitting 2 of 2: about 55 minutes.** How to read a fitted model, and how to give it better
# features.

# %% [markdown]
# ## The decision boundary and the weights
#
# When a decision is needed, we choose the likelier class. The sigmoid rises all the way and passes
# one half at zero, so
#
# $$\sigma(w^\top \tilde x) > \tfrac12 \quad\text{exactly when}\quad w^\top \tilde x > 0.$$
#
# The decision boundary is $w^\top \tilde x = 0$, the same kind of hyperplane that the perceptron
# draws. So although the sigmoid is curved, this is a linear classifier. What is new is that the
# distance from the boundary now gives a probability. Here it is with both bill measurements, in raw
# millimetres.

# %%
fit = cl.logistic_regression(birds.X, y)
print("weights ", fit.weights.round(6))
print(f"loss     {cl.LogisticLoss(birds.X, y).loss(fit.weights):.8f}")
print(f"mistakes {np.sum(fit.predict(birds.X) != y)} in {len(y)}")
for bill in ([44, 17], [44, 18], [44, 19]):
    print(f"P(Chinstrap) for a bill of {bill} mm: {fit.predict_proba([bill])[0]:.2f}")

# %% tags=["figure"] name="boundary"
fig = pictures.equal_probabilities(birds.X, birds.y, fit.weights)
plots.show(
    fig,
    alt="Adelie and Chinstrap penguins by bill length and depth, with three parallel lines at "
    "probabilities 0.01, 0.5 and 0.99. The Chinstrap side of the middle line, to the lower right, "
    "is shaded. The species mingle only in the band between the outer two lines.",
)

# %% [markdown]
# **Figure 7.5.** Logistic regression on two measurements of the bill. The solid line is the
# decision boundary, and the model answers "Chinstrap" on its shaded side. Outside the band between
# the other two lines, the model is more than 99% sure.

# %% [markdown]
# Each probability belongs to one score, so the lines of equal probability are straight and
# parallel. Scaling all of the weights up would move the lines closer together.
#
# Each weight has a plain meaning as well. By equation (7.1), adding 1 to a feature adds its weight
# $w_j$ to the logit, and so *multiplies the odds* by $e^{w_j}$, which is that feature's
# **odds ratio**. At a fixed depth, each extra millimetre of length multiplies the odds of Chinstrap
# by $e^{2.2} \approx 9$. At a fixed length, each extra millimetre of depth divides them by
# $e^{3.98}$, which is over 50. The bird that we began with, at 44 mm, is almost surely a Chinstrap
# if its bill is 17 mm deep, and probably an Adelie at 19 mm.
#
# Notice that we never described what each species' bills are like. A **discriminative model**, such
# as this one, gives $P(y \mid x)$ directly, which is called the *posterior probability* of the
# class. A **generative model** describes the features of each class by a **class-conditional
# density** $P(x \mid y)$, and its base rate by a *class prior* $P(y)$. By Bayes' rule the posterior
# is proportional to their product, so the odds of class 1 are the ratio of the two classes'
# products. Problem 7.5 finds a case in which the logarithm of that ratio is linear in $x$, as
# equation (7.1) assumes.

# %% tags=["claim"]
assert np.allclose(fit.weights, [-24.094487, 2.200951, -3.978734], atol=2e-6)
assert abs(mean_cross_entropy(fit.predict_proba(birds.X), y) - 0.04267465) < 1e-8
assert np.sum(fit.predict(birds.X) != y) == 6
assert np.round(np.exp(np.abs(fit.weights[1:]))).tolist() == [9, 53]
assert fit.predict_proba([[44, 17]])[0] > 0.99 and fit.predict_proba([[44, 19]])[0] < 0.1
assert np.abs(fit.scores(birds.X)[fit.predict(birds.X) != y]).max() < np.log(99)

# %% [markdown]
# ### Exercise: sure enough
#
# A field guide wants a rule of the form "at this length, nine in ten are Chinstraps". Write
# `feature_at(w, probability)` for a model with one feature and the weights `w` $= (w_0, w_1)$,
# where $w_1 \ne 0$. Return the value of the feature at which $\hat y$ equals `probability`, which
# lies strictly between 0 and 1.


# %%
def feature_at(w, probability):
    ### BEGIN SOLUTION
    log_odds = np.log(probability) - np.log(1 - probability)
    return (log_odds - w[0]) / w[1]
    ### END SOLUTION


check("feature_at", feature_at)

# %% [markdown]
# ## Feature maps
#
# The score has to be linear in the *weights*. Nothing says that it must be linear in the
# measurements. We may first pass each sample through any fixed function $\phi$ that returns a list
# of numbers. It is called a **feature map**, or a basis expansion, and its entries $\phi_j$ are
# **basis functions**. The model then works on those:
#
# $$\hat y = \sigma\big(w_0 + w_1\,\phi_1(x) + \dots + w_m\,\phi_m(x)\big).$$
#
# So far we have used the *linear* map, $\phi(x) = x$. The *polynomial* map of degree 2 takes two
# measurements $(a, b)$ to five features,
#
# $$\phi(a, b) = (a,\; b,\; a^2,\; ab,\; b^2),$$
#
# and a higher degree adds the products of three factors, then four, and so on. The boundary is
# still a hyperplane among the features. Seen among the measurements, it is a curve: at degree 2, an
# ellipse, a parabola or a hyperbola. The loss and the training do not change at all, because they
# make no use of where the columns came from.

# %% [markdown]
# Take a problem that no line can solve, Chinstrap against both other species. We train on half of
# the birds and keep the other half as a validation set. The measurements are standardised first,
# since the seventh power of a raw length is a huge number.
#
# > **Predict.** As the degree rises from 1 to 7, what will the training loss do? And the validation
# > loss?
#
# <details><summary>Answer</summary>
#
# The training loss falls towards zero, since each degree can do all that the one before could. The
# validation loss falls at first and then rises a long way, as the model becomes certain of
# accidents in the training set.
#
# </details>
#
# Choose the degree that you would use. Which shows the overfitting sooner, the number of validation
# mistakes or the validation loss?

# %% name="degrees"
explore(scenes.degrees())

# %% [markdown]
# **Figure 7.6.** Logistic regression on polynomial features of the chosen degree. It answers
# "Chinstrap" in the shaded region. The same region is drawn over the training birds, which
# determined it, and over the validation birds, which did not.

# %% [markdown]
# The straight line gets 23 validation birds wrong, and degree 2 only 7. From degree 4 the boundary
# can wind round every training bird, which is the overfitting of
# [lesson 01](01_learning_from_data.ipynb). At first the count of validation mistakes hardly shows
# it. The validation loss does, by leaping far above 0.69. With no training bird on the wrong side,
# nothing limits the model's confidence, so it makes its validation mistakes with near certainty.
# The next lesson explains why the confidence grows, and how to limit it.

# %% tags=["claim"]
assert [scenes.polynomial_fit(degree)[1][1] for degree in (1, 2)] == [23, 7]
assert [scenes.polynomial_fit(degree)[1][0] == 0 for degree in range(1, 8)] == [0] * 3 + [1] * 4
assert scenes.polynomial_fit(4)[1][1] < 15 and scenes.polynomial_fit(4)[2][1] > 2
for seed in range(5):
    straight, curved, wild = (scenes.polynomial_fit(degree, seed) for degree in (1, 2, 7))
    assert curved[1][1] < straight[1][1] and wild[2][1] > 0.69 > curved[2][1]

# %% [markdown]
# Polynomials are only one choice, and a map is the place to put whatever you know about the
# problem. If you suspect that it is the *shape* of a bill that tells Adelie from Chinstrap, offer
# the model the single feature $\log(\text{length}/\text{depth})$. If you know that the birds come
# in clusters, put a bump on each. For a centre $c$ and a width $s$, the feature
#
# $$\phi_c(x) = \exp\Big(-\frac{\lVert x - c\rVert^2}{2 s^2}\Big)$$
#
# is 1 at the centre and fades to 0 far from it, so its weight affects that neighbourhood alone.
# Such a bump is called a Gaussian **radial basis function**, or RBF.
#
# ### Exercise: radial basis functions
#
# Write `bump_features(X, centres, width)`. `X` has shape $(n, d)$, `centres` has shape $(m, d)$,
# and `width` is the number $s$. Return an array of shape $(n, m)$, whose entry $(i, j)$ is the
# radial basis function with centre $j$, measured at sample $i$.


# %%
def bump_features(X, centres, width):
    ### BEGIN SOLUTION
    differences = X[:, None, :] - centres[None, :, :]
    return np.exp(-np.sum(differences**2, axis=2) / (2 * width**2))
    ### END SOLUTION


check("bump_features", bump_features)

# %% [markdown]
# Here are both ideas at work. The three centres are rough readings, from Figure 7.6, of where the
# Adelies, the Chinstraps and the Gentoos lie.

# %%
shape = np.log(birds.X[:, 0] / birds.X[:, 1])
wrong = np.sum(cl.logistic_regression(shape, y).predict(shape) != y)
print(f"Adelie against Chinstrap, by shape alone: {wrong} mistakes in {len(y)}")

(X_train, y_train), (X_dev, y_dev) = scenes.halves(seed=0)
centres = np.array([[-1.0, 0.6], [0.9, 0.7], [0.7, -1.1]])
bumpy = cl.logistic_regression(helpers.bumps(X_train, centres, 1.0), y_train)
dev_wrong = np.sum(bumpy.predict(helpers.bumps(X_dev, centres, 1.0)) != y_dev)
print(f"Chinstrap against the rest, by three RBFs: {dev_wrong} validation mistakes")
print("their weights:", bumpy.weights[1:].round(1))

# %% [markdown]
# One well-chosen feature does as well as the two measurements that it was made from. The three
# radial basis functions do better than degree 1 and worse than degree 2, and their weights are easy
# to read: for Chinstrap near the second centre, and against it near the other two.

# %% tags=["claim"]
assert wrong == 6 and 7 < dev_wrong < 23 and np.sign(bumpy.weights[1:]).tolist() == [-1, 1, -1]

# %% [markdown]
# ## Categorical features and one-hot encoding
#
# Only the output of $\phi$ has to be numeric. Its input can be anything: an email might become a
# count of each word in it, and a photograph a list of which shapes it contains. The simplest case
# is a **categorical feature**, such as the island on which a penguin was found. There are two
# obvious codes.
#
# | Island | As one number | One-hot |
# |---|---|---|
# | Biscoe | 0 | (1, 0, 0) |
# | Dream | 1 | (0, 1, 0) |
# | Torgersen | 2 | (0, 0, 1) |
#
# **One-hot encoding** has a column for each category, and a single 1 in each row. The columns are
# also called indicator or dummy variables. They add up to the bias's column of ones, so together
# with it they are [collinear](02_least_squares.ipynb): add 1 to all three weights and take 1 from
# the bias, and no score changes. To make the weights unique we drop one column, Biscoe's. With no
# other features, the bias is then the logit for this **reference category**, and each other weight
# is a difference from it.
#
# Let us try both codes, to predict from the island alone whether a bird weighs more than 4 kg.

# %%
weighed = cl.load_penguins(["body_mass_g"], target="island")
island, heavy = weighed.y, weighed.X[:, 0] > 4000
names, number = np.unique(island, return_inverse=True)

numbered = cl.logistic_regression(number, heavy).predict_proba([0, 1, 2])
by_island = cl.logistic_regression(cl.one_hot(island)[:, 1:], heavy)
hot = by_island.predict_proba(cl.one_hot(names)[:, 1:])
print("island      true share   as one number   one-hot")
for name, first, second in zip(names, numbered, hot):
    print(f"{name:<12}{heavy[island == name].mean():10.2f}{first:16.2f}{second:10.2f}")

# %% [markdown]
# Heavy birds are about equally rare on Dream and on Torgersen. But the single number forces Dream's
# logit to lie half-way between the other two, so the model gives those islands very different
# probabilities. We invented an order, by the accident of the alphabet, and the model believed us.
# With one-hot columns each island's logit is free, and the model reports the true shares, as
# equation (7.5) says that it should.
#
# One warning: a true share of 0 or 1 needs an infinite logit. Had we asked whether a bird is a
# Chinstrap, no finite weights would have been best, since two of the islands have none. The next
# lesson returns to this, under the name of separation.

# %% tags=["claim"]
shares = [heavy[island == name].mean() for name in names]
assert by_island.status == "converged" and np.allclose(hot, shares, atol=1e-6)
assert abs(shares[1] - shares[2]) < 0.02 and numbered[1] > 3 * numbered[2]
assert np.linalg.matrix_rank(cl.with_ones(cl.one_hot(island))) == 3
chinstrap = cl.load_penguins().y == "Chinstrap"
assert set(island[chinstrap]) == {"Dream"}
assert cl.logistic_regression(cl.one_hot(island)[:, 1:], chinstrap).status == "separable"

# %% [markdown]
# ### Exercise: one-hot columns
#
# Write `indicator_columns(values, categories)`, without calling `cl.one_hot`. Both arguments are
# lists of strings. Return an array of 0s and 1s with a row for each value, and a column for each
# category in the order given. New data may bring a value that is not among the categories, and its
# row should be all zeros.


# %%
def indicator_columns(values, categories):
    ### BEGIN SOLUTION
    return np.array([[float(value == name) for name in categories] for value in values])
    ### END SOLUTION


check("indicator_columns", indicator_columns)

# %% tags=["claim"]
assert np.array_equal(indicator_columns(list(island), list(names)), cl.one_hot(island))

# %% [markdown]
# ## In scikit-learn (optional)
#
# There are two traps in translating. `LogisticRegression` penalises large weights unless you tell
# it not to, so its default is not maximum likelihood. Setting `C=np.inf` removes the penalty, which
# [the next lesson](08_training_logistic_regression.ipynb) explains. And its `predict_proba` returns
# a column for each class, where ours returns only the second. You need not install it to go on.
#
# ```python
# from sklearn.linear_model import LogisticRegression
#
# birds = cl.load_penguins(["bill_length_mm", "bill_depth_mm"], ["Adelie", "Chinstrap"])
# theirs = LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-10).fit(birds.X, birds.y)
#
# ours = cl.logistic_regression(birds.X, birds.y)
# np.allclose(theirs.predict_proba(birds.X)[:, 1], ours.predict_proba(birds.X), atol=1e-5)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - Least squares on 0/1 labels punishes samples for being too right.
# - Logistic regression takes the score as the logit, so $\hat y = \sigma(w^\top \tilde x)$. Its
#   decision boundary is $w^\top \tilde x = 0$.
# - Cross-entropy, or log loss, is minus the log of the probability given to the truth. Minimising
#   it is maximum likelihood. Compare it with the loss of the base rate.
# - $e^p/(1 + e^p)$ overflows. Keep the exponent from being large and positive.
# - A feature map bends the boundary, or admits categories, and leaves the training unchanged.

# %% [markdown]
# **You double all of the weights, bias included. What happens to the boundary, and to a prediction
# of 0.9?**
#
# <details><summary>Answer</summary>
#
# The boundary stays where it is. The logit doubles, so the odds are squared, from 9 to 81, and
# the prediction becomes $81/82 \approx 0.99$.
#
# </details>
#
# **A classifier is right on 99% of a validation set, yet its cross-entropy there is 2. How can that
# be?**
#
# <details><summary>Answer</summary>
#
# A right answer costs at most 0.69, so most of the loss comes from the other 1%, at well over 100
# nats on average. The model is wrong with near certainty. Its decisions may be useful, but its
# probabilities are not.
#
# </details>
#
# **Missing a Chinstrap costs you nine times as much as a false alarm. Must you train again?**
#
# <details><summary>Answer</summary>
#
# No. Saying "Adelie" has an expected cost of $9\hat y$, and saying "Chinstrap" of $1 - \hat y$, so
# say "Chinstrap" whenever $\hat y > 0.1$. That is a boundary parallel to the old one. Choosing the
# answer with the least expected cost is called the **Bayes decision rule**.
#
# </details>
#
# We have a model and a loss, but so far the library has found the best weights for us.
# [The next lesson](08_training_logistic_regression.ipynb) finds them by descent, with a gradient
# that turns out to be very simple.

# %% tags=["claim"]
assert round(cl.sigmoid(2 * np.log(9)), 2) == 0.99 and (2 - 0.99 * np.log(2)) / 0.01 > 100

# %% [markdown]
# ## Problems
#
# **Problem 7.1.** A logistic regression has the bias $w_0 = -3$ and the weights $w_1 = 1$ and
# $w_2 = -2$. (a) Find the logit, the odds and the probability of class 1 at $x = (5, 0.5)$. (b)
# Find the log loss of that sample, for each of its possible labels. (c) Give the decision boundary,
# and say on which side class 1 lies. (d) What is the odds ratio of $x_2$?
#
# <details><summary>Solution</summary>
#
# (a) The logit is the score, $-3 + 5 - 1 = 1$. The odds are $e^1 \approx 2.718$, and by equation
# (7.2) the probability is $2.718/3.718 \approx 0.731$.
#
# (b) If $y = 1$ the loss is $-\log 0.731 \approx 0.313$. If $y = 0$ it is
# $-\log 0.269 \approx 1.313$.
#
# (c) The score is zero on the line $x_2 = (x_1 - 3)/2$. Since $w_2$ is negative, lowering $x_2$
# raises the score, so class 1 lies below the line.
#
# (d) It is $e^{-2} \approx 0.135$. Adding 1 to $x_2$ multiplies the odds by this, wherever we
# start.
#
# </details>
#
# **Problem 7.2.** (a) A model has only a bias $w_0$. Of its $n$ training labels, $k$ are 1. Write
# down the likelihood, and find the maximum likelihood estimate of $w_0$. What happens if $k = 0$?
# (b) Of 40 patients given no drug ($x = 0$), 10 recover. Of 40 given the drug ($x = 1$), 30
# recover. Find the maximum likelihood weights for predicting recovery from $x$, and the odds ratio.
#
# <details><summary>Solution</summary>
#
# (a) Every sample gets the same $\hat y = \sigma(w_0)$, so equation (7.3) is
# $L = \hat y^{\,k} (1 - \hat y)^{n - k}$. By equation (7.5) with $q = k/n$, the best $\hat y$ is
# $k/n$. Its logit is $w_0 = \log\frac{k}{n - k}$. If $k = 0$, the likelihood keeps rising as
# $w_0 \to -\infty$, and there is no estimate.
#
# (b) The two groups have the logits $w_0$ and $w_0 + w_1$, which can be chosen separately, so part
# (a) applies to each. Then $w_0 = \log\frac{10}{30} \approx -1.10$ and
# $w_0 + w_1 = \log\frac{30}{10}$, which gives $w_1 = \log 9 \approx 2.20$. The odds ratio is 9,
# although the probability of recovery is only three times as large.
#
# </details>
#
# **Problem 7.3.** Wrongly answering 1 costs $a$, wrongly answering 0 costs $b$, and a right answer
# costs nothing. (a) Find the Bayes decision rule, which gives the answer with the least expected
# cost, as a threshold on $\hat y$ and as a threshold on the score. (b) Now let $a = b = 10$, and
# allow a third answer, "ask an expert", which always costs 2. For which $\hat y$ should you ask?
#
# <details><summary>Solution</summary>
#
# (a) Answering 1 has the expected cost $a\,(1 - \hat y)$, and answering 0 has $b\,\hat y$. The
# first is lower when $\hat y > a/(a + b)$. That is when the odds exceed $a/b$, and so when
# $p > \log(a/b)$. Unequal costs act like a change in the bias.
#
# (b) The better of the two ordinary answers has the expected cost $10 \min(\hat y, 1 - \hat y)$.
# This is above 2 when $0.2 < \hat y < 0.8$, so ask then. Books call this the *reject option*.
#
# </details>
#
# **Problem 7.4.** A model uses a bias and the feature map $\phi(a, b) = (a, b, a^2, ab, b^2)$. (a)
# Find weights that answer 1 exactly inside the circle with centre $(1, 0)$ and radius 2. (b) Are
# they the only such weights? (c) Prove that no model with the linear map $\phi(a, b) = (a, b)$ can
# answer 1 at $(1, 0)$ and 0 at both $(-2, 0)$ and $(4, 0)$.
#
# <details><summary>Solution</summary>
#
# (a) The score $4 - (a - 1)^2 - b^2 = 3 + 2a - a^2 - b^2$ is positive exactly inside the circle. So
# the bias is 3, and the other weights are $(2, 0, -1, 0, -1)$.
#
# (b) No. Any positive multiple has the same boundary, with different probabilities.
#
# (c) The point $(1, 0)$ is half-way between the other two, so a linear score there is the mean of
# their scores. If neither of theirs is positive, their mean is not positive either.
#
# </details>
#
# **Problem 7.5.** In a generative model, class $c$ (0 or 1) has the probability $\pi_c$. Its one
# feature is Gaussian, with a density $f_c(x)$ proportional to $\exp(-(x - \mu_c)^2/(2s^2))$, and
# the same $s$ for both classes. Bayes' rule says that $P(y = c \mid x)$ is proportional to
# $\pi_c f_c(x)$. Prove that $P(y = 1 \mid x) = \sigma(w_0 + w_1 x)$, and find the weights. What
# changes if the classes have different values of $s$?
#
# <details><summary>Solution</summary>
#
# The odds are $\pi_1 f_1(x) / (\pi_0 f_0(x))$. The two densities have the same constant factor,
# which cancels, so the logit is
#
# $$\log\frac{\pi_1}{\pi_0} + \frac{(x - \mu_0)^2 - (x - \mu_1)^2}{2s^2}
#   = \log\frac{\pi_1}{\pi_0} + \frac{\mu_0^2 - \mu_1^2}{2s^2} + \frac{\mu_1 - \mu_0}{s^2}\,x.$$
#
# This is equation (7.1), with $w_1 = (\mu_1 - \mu_0)/s^2$, and $w_0$ the sum of the first two terms
# on the right. Finding the weights in this way, from estimates of the means and of $s$, is called
# *linear discriminant analysis*. With different values of $s$ the terms in $x^2$ do not cancel, and
# the model is a logistic regression on the features $(x, x^2)$.
#
# </details>

# %% tags=["claim"]
assert np.array([-3, 1, -2]) @ [1, 5, 0.5] == 1
assert np.round([np.e, *cl.sigmoid([1, -1]), np.exp(-2)], 3).tolist() == [
    2.718,
    0.731,
    0.269,
    0.135,
]
assert np.round(-np.log(cl.sigmoid([1, -1])), 3).tolist() == [0.313, 1.313]
drug = cl.logistic_regression(np.repeat([0, 1], 40), np.repeat([1, 0, 1, 0], [10, 30, 30, 10]))
assert drug.weights.round(2).tolist() == [-1.1, 2.2] and np.isclose(np.exp(drug.weights[1]), 9)
q = np.arange(0.005, 1, 0.01)
assert np.array_equal(2 * (1 - q) < 7 * q, np.log(q / (1 - q)) > np.log(2 / 7))
assert np.array_equal(10 * np.minimum(q, 1 - q) > 2, (q > 0.2) & (q < 0.8))
points = np.random.default_rng(0).uniform(-4, 4, (200, 2))
circle = 3 + cl.polynomial_features(points, 2) @ [2, 0, -1, 0, -1]
assert np.array_equal(circle > 0, np.linalg.norm(points - [1, 0], axis=1) < 2)
f0, f1 = (share * np.exp(-((q - mu) ** 2) / 8) for share, mu in ((0.7, 1), (0.3, 4)))
assert np.allclose(f1 / (f0 + f1), cl.sigmoid(np.log(3 / 7) - 15 / 8 + 3 / 4 * q))

# %% [markdown]
# ## Further reading
#
# - Gareth James, Daniela Witten, Trevor Hastie and Robert Tibshirani, *An Introduction to
#   Statistical Learning*, sections 4.2 and 4.3. The gentlest account, with a statistician's
#   attention to what the weights mean.
# - Christopher Bishop, *Pattern Recognition and Machine Learning*, 2006, sections 4.2 and 4.3. It
#   sets generative and discriminative models side by side, and takes Problem 7.5 to many features.
# - Kevin Murphy, *Probabilistic Machine Learning: An Introduction*, chapter 10. A compact reference
#   for this lesson and the next, which goes on to more than two classes.

# %% [markdown] tags=["glossary"]
# - **base rate** (class prior): The share of the samples that belong to a class.
# - **basis function**: One entry of a feature map.
# - **Bayes decision rule**: Giving the answer that has the least expected cost.
# - **Bernoulli distribution**: The distribution of a variable that is 1 with some probability, and
#   otherwise 0.
# - **categorical feature**: A feature whose values are names, with no order or size.
# - **class-conditional density**: The distribution $P(x \mid y)$ of the features within one class.
# - **discriminative model**: A model of the label's probability given the features.
# - **feature map** (basis expansion): A fixed function that turns a sample into the numbers on
#   which a linear model works.
# - **generative model**: A model of each class's share and of its features, which classifies by
#   Bayes' rule.
# - **log loss** (binary cross-entropy, logistic loss): Minus the logarithm of the probability that
#   a model gave to the true label.
# - **logistic regression**: The classifier whose logit is linear in the features, fitted by maximum
#   likelihood.
# - **logit** (log-odds): The logarithm of the odds. It is the inverse of the sigmoid.
# - **negative log-likelihood**: Minus the logarithm of the likelihood, used as a loss.
# - **odds**: The probability of an event, divided by the probability that it does not happen.
# - **odds ratio**: The factor $e^{w_j}$ by which adding 1 to a feature multiplies the odds.
# - **one-hot encoding** (dummy variables, indicator variables): A column for each category, holding
#   1 for the samples in that category and 0 for the others.
# - **outlier**: A sample that lies far from the others.
# - **overflow**: A result too large for a floating-point number, which is replaced by infinity.
# - **proper scoring rule**: A loss whose expected value is least when the model states the true
#   probability.
# - **radial basis function** (RBF): A feature that depends only on the distance from a centre, such
#   as a Gaussian bump.
# - **reference category**: The category whose one-hot column is dropped, so that the bias stands
#   for it.
# - **sigmoid** (logistic function): The function $\sigma(p) = 1/(1 + e^{-p})$, which turns a score
#   into a probability.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Turn** a linear score into a probability, without overflow.
# - **Derive** the cross-entropy from maximum likelihood, and say why it rewards honesty.
# - **Read** a fitted model: its boundary, and its weights as odds.
# - **Design** features that bend the boundary, or that stand for categories.
#
# A penguin's bill is 44 mm long. Is it an Adelie or a Chinstrap, and how sure can we be?
#
# Notes: A perceptron answers in the same tone at 44 mm, where it could be either, as at 55 mm,
# where there is no doubt. Ask for a decision in which that difference would matter. Today the
# library finds the weights, and the next lesson shows how.

# %% [markdown] tags=["slide"]
# ## A straight line through the labels is fragile
#
# Label Adelies $y = 0$ and Chinstraps $y = 1$. Fit by least squares, and answer "Chinstrap" above
# 0.5. One Chinstrap mistyped as 500 mm takes the mistakes from 9 to 67.
#
# ![](two_lines)
#
# Notes: Start with the solid line, which classifies well, but runs below 0 and above 1 and so
# cannot be a probability. The mistyped bird is far off to the right, and has lost the decimal point
# of 50.0. Under the dashed line every other bird is called an Adelie.

# %% [markdown] tags=["slide"]
# ## Question: why does that one bird do such harm?
#
# Chinstraps have the longer bills. So the line fitted to the true lengths already classifies the
# mistyped bird correctly.
#
# . . .
#
# > **Answer.** The line's output at 500 mm is about 33, and the label is 1. The squared loss
# > charges about $32^2$, and flattens the line to reduce that charge.
#
# . . .
#
# A sample far from the others is an **outlier**. Least squares punishes this one for being too
# right.
#
# Notes: Ask what the line's output is at 500 mm, if nobody starts. Any sample far out on its own
# side pulls in the same way, mistyped or not. We need an output that levels off, and a loss to go
# with it.

# %% [markdown] tags=["slide"]
# ## Stretch a probability until it covers the whole line
#
# Write $\hat y$ for the probability of class 1, given the features $x$.
#
# | Quantity | Formula | Runs from |
# |---|---|---|
# | probability | $\hat y$ | $0$ to $1$ |
# | **odds** | $\hat y / (1 - \hat y)$ | $0$ to $\infty$ |
# | **logit** | $\log\big(\hat y / (1 - \hat y)\big)$ | $-\infty$ to $\infty$ |
#
# . . .
#
# > **Logistic regression** assumes that the logit is the linear score $p = w^\top \tilde x$, with
# > weights $w$, and features $\tilde x$ led by a 1.
#
# Notes: A score can be any real number, so we work backwards from the probability to something with
# the same range. Ask for the odds at a probability of 0.9. Warn them that p is our score and not a
# probability, and that despite its name this model is a classifier.

# %% [markdown] tags=["slide"]
# ## Solving for the probability gives the sigmoid
#
# We have the score $p$, and want the probability $\hat y$.
#
# | | | Why |
# |---|---|---|
# | $\log\frac{\hat y}{1 - \hat y}$ | $= p$ | the logit is the score |
# | $\hat y$ | $= e^p\,(1 - \hat y)$ | take exponentials, and multiply by $1 - \hat y$ |
# | $\hat y$ | $= \frac{e^p}{1 + e^p}$ | collect the terms in $\hat y$ |
# | | $= \frac{1}{1 + e^{-p}}$ | divide top and bottom by $e^p$ |
#
# . . .
#
# > This function is the **sigmoid**, $\hat y = \sigma(p)$. It is the inverse of the logit.
#
# Notes: These are equations (7.1) and (7.2), and the room can supply each line before you show it.
# The sigmoid is also called the logistic function. Keep both of its forms on the board, since a
# computer will tell them apart.

# %% [markdown] tags=["slide"]
# ## The sigmoid flattens towards 0 and 1
#
# Equal steps in the score multiply the odds by equal factors. Class 0 gets the probability
# $1 - \sigma(p) = \sigma(-p)$.
#
# ![](sigmoid)
#
# Notes: The flattening is what the straight line lacked: a huge score now gives an output just
# short of 1, and not 33. Point at the dots for 1 to 9 and 9 to 1. By that symmetry, swapping the
# names of the classes only changes the sign of the weights.

# %% [markdown] tags=["slide"]
# ## A formula that is right on paper can overflow
#
# Floating-point numbers stop a little below $e^{710}$. A larger result becomes infinity, which is
# called **overflow**.
#
# | Score $p$ | Computed $e^p$ | Computed $e^p/(1 + e^p)$ |
# |---|---|---|
# | 0 | 1 | 0.5 |
# | 30 | about $10^{13}$ | very nearly 1 |
# | 710 | `inf` | `nan`, not a number |
#
# . . .
#
# > One `nan` ruins every sum that it enters. For each score, use a form of the sigmoid whose
# > exponent is not positive.
#
# Notes: Just where the answer is most plainly 1, we divide infinity by infinity. Such scores occur:
# a raw body mass of 4,000 g needs only a weight of 0.2. Ask where the other form overflows, and
# leave the code for the exercise.

# %% [markdown] tags=["slide"]
# ## Judge a model by the probability it gave to the truth
#
# For a label $y = 1$ that is $\hat y$, and for $y = 0$ it is $1 - \hat y$. The **Bernoulli
# distribution** covers both:
#
# $$P(y \mid x) = \hat y^{\,y}\,(1 - \hat y)^{1 - y}$$
#
# . . .
#
# If the $n$ samples are independent, the **likelihood** of the weights is the product
#
# $$L(w) = \prod_{i=1}^n \hat y_i^{\,y_i}\,(1 - \hat y_i)^{1 - y_i}$$
#
# . . .
#
# **Maximum likelihood** chooses the weights that make it largest.
#
# Notes: This is how you would judge a weather forecaster. Put y = 1 and y = 0 into the first
# formula, remembering that anything to the power 0 is 1. The same principle gave least squares in
# lesson 02, when the noise was Gaussian.

# %% [markdown] tags=["slide"]
# ## Maximum likelihood minimises the cross-entropy
#
# Turn the likelihood $L$ of $n$ independent samples into a loss $C$.
#
# | | | Why |
# |---|---|---|
# | $C(w)$ | $= -\frac1n \log L(w)$ | least where $L$ is greatest |
# | | $= -\frac1n \sum_i \log\big(\hat y_i^{\,y_i} (1 - \hat y_i)^{1 - y_i}\big)$ | a product becomes a sum |
# | | $= \frac1n \sum_i \big(-y_i \log \hat y_i - (1 - y_i) \log(1 - \hat y_i)\big)$ | the powers come down |
#
# . . .
#
# > Each term is a sample's **cross-entropy**: minus the log of the probability given to its true
# > label. With natural logarithms, its unit is the **nat**.
#
# Notes: We take logarithms because a product of thousands of probabilities is too small for a
# computer to hold. In each term, one half is always multiplied by zero. Its other names are the log
# loss and the logistic loss, and it is the last lesson's loss of that name, up to a constant
# factor.

# %% [markdown] tags=["slide"]
# ## False confidence has no ceiling on its price
#
# For a label of 1, the cross-entropy is $-\log \hat y$, and the squared error $(\hat y - 1)^2$.
#
# | The model is | $\hat y$ | Cross-entropy | Squared error |
# |---|---|---|---|
# | confident and right | 0.99 | 0.01 | 0.0001 |
# | unsure | 0.5 | 0.69 | 0.25 |
# | confident and wrong | 0.01 | 4.61 | 0.98 |
# | all but certain, and wrong | 0.000001 | 13.82 | 1.00 |
#
# . . .
#
# > The last two rows have the scores $-4.6$ and $-13.8$, but nearly the same squared error. With so
# > little slope in the score, descent can hardly mend them.
#
# Notes: Read down the cross-entropy first. Nothing can be too right, since it only falls as the
# prediction approaches the label. Have them memorise 0.69, which is log 2.

# %% [markdown] tags=["slide"]
# ## Question: is a mean loss just below 0.69 any good?
#
# Zero weights always say one half, for a cross-entropy of 0.69. Your model does very slightly
# better. Of the birds, 31% are Chinstraps.
#
# . . .
#
# > **Answer.** No. Ignore the bill and always say 0.31, and the loss is
# > $-0.31 \log 0.31 - (1 - 0.31) \log(1 - 0.31) \approx 0.62$.
#
# . . .
#
# That share is the **base rate**. A model's probabilities are an improvement only if they beat the
# base rate's loss.
#
# Notes: Ask for the best that one could do without looking at the bird. One half is too easy a
# standard whenever one class is commoner than the other. Unlike the perceptron criterion, this loss
# gives no reward for shrinking the weights to zero.

# %% [markdown] tags=["slide"]
# ## Predict: is a gentle or a steep sigmoid best?
#
# The score is steepness × (length − threshold). Any positive steepness makes the same decisions.
#
# . . .
#
# > **Answer.** One between. A gentle one pays for every bird, and a steep one pays dearly for its
# > mistakes.
#
# ![](by_hand)
#
# Notes: Let the room call out settings until the mean loss is below 0.12. The best is a threshold
# of 44 mm and a steepness of 1, with a loss of 0.116. Then go to a steepness of 4, which more than
# doubles the loss without changing a decision.

# %% [markdown] tags=["slide"]
# ## The cross-entropy is least for an honest answer
#
# Among birds with one bill length, a share $q$ are Chinstraps, and the model says $\hat y$ for them
# all. Their mean loss is $C$.
#
# | | | Why |
# |---|---|---|
# | $C$ | $= -q \log \hat y - (1 - q)\log(1 - \hat y)$ | average over the two labels |
# | $\frac{dC}{d\hat y}$ | $= -\frac{q}{\hat y} + \frac{1 - q}{1 - \hat y}$ | differentiate |
# | | $= \frac{\hat y - q}{\hat y\,(1 - \hat y)}$ | negative below $q$, and positive above |
#
# . . .
#
# > The loss is least at the true share, $\hat y = q$. Such a loss is a **proper scoring rule**.
#
# Notes: Before you start, ask what the model should say if seven in ten of these birds are
# Chinstraps, and see whether anyone would round up to certainty. The denominator in equation (7.5)
# is positive, so the numerator decides the sign. We shall see this at work on the islands.

# %% [markdown] tags=["slide"]
# ## Predict: will the sigmoid ignore a far outlier?
#
# Move the star far right as a Chinstrap. Then relabel it as an Adelie.
#
# . . .
#
# > **Answer.** Only the first time. A far sample with the wrong label costs a great deal, and ruins
# > both fits.
#
# ![](outlier)
#
# Notes: As a Chinstrap at 120 mm, the star takes least squares from 3 mistakes to 13, while the
# logistic threshold stays at 44.0 mm. The mistyped bird of the opening is just as harmless.
# Cross-entropy is indifferent to samples that are too right, but is no protection against wrong
# labels. The first sitting ends here.

# %% [markdown] tags=["slide"]
# ## The sigmoid is curved, but the boundary is straight
#
# Choose the likelier class: $\sigma(w^\top \tilde x) > \tfrac12$ exactly when
# $w^\top \tilde x > 0$.
#
# Each probability of Chinstrap belongs to one score, so its line is parallel to the boundary.
#
# ![](boundary)
#
# Notes: Open the second sitting by having the room state the model and its loss. This is the same
# kind of boundary that the perceptron draws, and what is new is that the distance from it gives a
# probability. All 6 mistakes lie in the band, outside which the model is more than 99% sure.

# %% [markdown] tags=["slide"]
# ## A weight says how its feature multiplies the odds
#
# Add 1 to feature $j$, whose weight is $w_j$, and hold the others still.
#
# | | | Why |
# |---|---|---|
# | $\text{odds}$ | $= e^{p}$ | the score $p$ is the logit |
# | $\text{new odds}$ | $= e^{p + w_j}$ | the score rises by $w_j$ |
# | | $= e^{w_j} \times \text{odds}$ | $e^{w_j}$ is the feature's **odds ratio** |
#
# . . .
#
# A millimetre of bill length multiplies the odds of Chinstrap by $e^{2.2} \approx 9$. A millimetre
# of depth divides them by $e^{3.98}$, which is over 50.
#
# Notes: It is the odds that are multiplied, and not the probability. Ask what nine times the odds
# does to a probability of one half, and then to one of 0.9.

# %% [markdown] tags=["slide"]
# ## For the 44 mm bill, the depth decides
#
# We began with a bill 44 mm long. By its length alone, the probability of Chinstrap is about one
# half.
#
# . . .
#
# The model with both measurements can say more:
#
# | Depth of the bill | 17 mm | 18 mm | 19 mm |
# |---|---|---|---|
# | Probability of Chinstrap | 0.99 | 0.76 | 0.05 |
#
# . . .
#
# > A perceptron only names a species. This model says how sure it is.
#
# Notes: Have the room turn the middle probability into odds, divide by about 50, and turn it back.
# The same factor on the odds gives very unequal steps in the probability.

# %% [markdown] tags=["slide"]
# ## Question: what if every weight is doubled?
#
# Double the bias too. What happens to the boundary, and to a prediction of 0.9?
#
# . . .
#
# > **Answer.** The boundary stays, since no score changes sign. The logit doubles, so the odds are
# > squared, from 9 to 81. The prediction becomes $81/82 \approx 0.99$.
#
# . . .
#
# The direction of $w$ makes the decisions, and its length sets the confidence.
#
# Notes: Suggest working in odds if they reach for a calculator. In the picture of the boundary, the
# two outer lines would move to half their distance from the middle one. The length of the weights
# is a theme of the next lesson.

# %% [markdown] tags=["slide"]
# ## We never described what each species is like
#
# A **discriminative model**, such as ours, gives the probability $P(y \mid x)$ of the class
# directly.
#
# . . .
#
# A **generative model** describes each class by its base rate $P(y)$, and by a **class-conditional
# density** $P(x \mid y)$ of its features. Bayes' rule then gives the odds:
#
# $$\frac{P(y = 1 \mid x)}{P(y = 0 \mid x)}
#   = \frac{P(x \mid y = 1)\,P(y = 1)}{P(x \mid y = 0)\,P(y = 0)}$$
#
# Notes: Ask which kind of model could invent a plausible new penguin. The probability of the class
# given the features is called the posterior, and the base rate the class prior. Problem 7.5 finds a
# case where the logarithm of this ratio is linear in x, as we assumed.

# %% [markdown] tags=["slide"]
# ## A feature map bends the boundary
#
# A **feature map** $\phi$ is any fixed function from a sample to a list of numbers, its **basis
# functions** $\phi_j$:
#
# $$\hat y = \sigma\big(w_0 + w_1\,\phi_1(x) + \dots + w_m\,\phi_m(x)\big)$$
#
# . . .
#
# For two measurements $a$ and $b$, the polynomial map of degree 2 is
#
# $$\phi(a, b) = (a,\; b,\; a^2,\; ab,\; b^2)$$
#
# . . .
#
# > The score is still linear in the weights, so the loss and the training do not change.
#
# Notes: The boundary is flat among the features, and curved among the measurements. Ask which
# curves degree 2 can draw: ellipses, parabolas and hyperbolas. Standardise first, since a high
# power of a raw length is a huge number.

# %% [markdown] tags=["slide"]
# ## Predict: what do the losses do as the degree rises?
#
# We fit polynomial maps to the training birds alone.
#
# . . .
#
# > **Answer.** The training loss falls towards zero. The validation loss falls, and then leaps.
#
# ![](degrees)
#
# Notes: The task is now Chinstrap against both other species, which no line can solve. Degree 2
# takes the validation mistakes from 23 to 7. Go up a degree at a time, and ask which one they would
# use.

# %% [markdown] tags=["slide"]
# ## Here the loss shows overfitting before the count does
#
# At degree 4 no training bird is wrong, so longer weights always lower the training loss. The model
# grows certain.
#
# Since degree 2, the validation mistakes have hardly changed, but the validation loss has leapt.
#
# ![](degrees#3)
#
# Notes: Point at where the boundary winds round single training birds, and then at the same places
# on the right. The count of validation mistakes is still well below the straight line's. Have the
# room compare the validation loss with the 0.69 of a model that knows nothing.

# %% [markdown] tags=["slide"]
# ## Question: 99% right, with a loss of 2?
#
# A classifier is right on 99% of a validation set, yet its mean cross-entropy there is 2 nats. How
# can that be?
#
# . . .
#
# > **Answer.** A right answer costs at most 0.69. So the other 1% must cost well over 100 nats on
# > average: the model is wrong with near certainty.
#
# . . .
#
# Its decisions may be useful, but its probabilities are not.
#
# Notes: As a hint, ask for the most that a right answer can cost. The high degrees on the last
# slide fail in just this way. The next lesson explains why the confidence grows, and how to limit
# it.

# %% [markdown] tags=["slide"]
# ## Put what you know into the features
#
# If the bill's shape matters, try $\log(\text{length}/\text{depth})$. Alone, it tells Adelie from
# Chinstrap as well as both measurements do.
#
# . . .
#
# If the birds come in clusters, put a bump on each. A Gaussian **radial basis function**, with
# centre $c$ and width $s$, is
#
# $$\phi_c(x) = \exp\Big(-\frac{\lVert x - c\rVert^2}{2 s^2}\Big)$$
#
# It is 1 at the centre and fades to 0, so its weight affects that neighbourhood alone.
#
# Notes: The shape makes 6 mistakes in 219, as the two measurements did. For Chinstrap against the
# rest, one bump on each species does better than degree 1 and worse than degree 2. Ask for the
# signs of the three weights: positive on the Chinstraps, and negative on the others.

# %% [markdown] tags=["slide"]
# ## Give each category a column of its own
#
# A **categorical feature**, such as a bird's island, has names for values.
#
# | Island | As one number | **One-hot encoding** |
# |---|---|---|
# | Biscoe | 0 | (1, 0, 0) |
# | Dream | 1 | (0, 1, 0) |
# | Torgersen | 2 | (0, 0, 1) |
#
# . . .
#
# The three columns add up to the bias's column of ones. To make the weights unique, drop one. With
# no other features, the bias is then the logit of that **reference category**.
#
# Notes: Only the output of a feature map has to be numeric. Show the trouble by adding 1 to all
# three weights and taking 1 from the bias, which changes no score. Before moving on, ask what is
# wrong with the cheaper code in the middle.

# %% [markdown] tags=["slide"]
# ## Numbering the categories invents an order
#
# How likely is a bird to weigh over 4 kg? We fit a model to each encoding of its island.
#
# | Island | True share | As one number | One-hot |
# |---|---|---|---|
# | Biscoe | 0.80 | 0.75 | 0.80 |
# | Dream | 0.23 | 0.34 | 0.23 |
# | Torgersen | 0.22 | 0.08 | 0.22 |
#
# . . .
#
# > One number forces Dream's logit half-way between the others. One-hot columns leave each logit
# > free, so the model reports the true shares.
#
# Notes: The order came from the alphabet, and the model believed it. The last column is the proper
# scoring rule at work. Warn them that a true share of 0 or 1 would need an infinite logit, which
# the next lesson calls separation.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Least squares on 0/1 labels punishes samples for being too right.
# - Logistic regression takes the score as the logit: $\hat y = \sigma(w^\top \tilde x)$. Its
#   boundary is $w^\top \tilde x = 0$.
# - Cross-entropy is minus the log of the probability given to the truth. Compare it with the base
#   rate's loss.
# - $e^p/(1 + e^p)$ overflows for a large score $p$.
# - A feature map bends the boundary, or admits categories, and leaves the training unchanged.
#
# Notes: Set the five exercises. If there is time, ask the lesson's last question, on a miss that
# costs nine times as much as a false alarm: the threshold moves to 0.1, with no new training. Next
# time we find the weights ourselves.
