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
# # 01 · Learning from data
#
# Here are some handwritten threes and eights, each only eight pixels square. You can tell them
# apart at a glance. Could you write a program that does?

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.learning_from_data import pictures, scenes

digits = cl.load_digits([3, 8])
digits

# %% tags=["figure"] name="digits"
shown = np.concatenate([digits.images[digits.y == digit][::17][:10] for digit in (3, 8)])
plots.show(
    plots.gallery(shown),
    alt="A row of ten handwritten threes above a row of ten eights. They vary in slant, width "
    "and thickness.",
)

# %% [markdown]
# **Figure 1.1.** Ten handwritten threes and ten eights, from a set of 357. Each is 8 pixels square.

# %% [markdown]
# You might say that an 8 has two closed loops, but the program is given no loops. It is given 64
# numbers, from 0 for bare paper to 1 for full ink, which our pictures draw as white. And in several
# of these eights, the loops have filled in. So try something that numbers can express. An 8 is a 3
# with its left side closed, so it ought to take more ink. We add up the pixels, and put a threshold
# about halfway between the two averages.

# %%
ink = digits.X.sum(axis=1)
for digit in (3, 8):
    theirs = ink[digits.y == digit]
    print(
        f"The {len(theirs)} images of {digit} have {theirs.mean():.1f} of ink on average. "
        f"The rule 'ink > 20' calls {np.sum(theirs > 20)} of them an 8."
    )

# %% tags=["claim"]
assert np.sum((ink > 20) != (digits.y == 8)) == 137 and len(ink) == 357

# %% [markdown]
# The reasoning was sound, since eights do have more ink, and yet the rule is wrong on 137 images of
# the 357. A boldly written 3 outweighs a thin 8. We could add an exception for bold strokes, and
# then another for slanted ones, and we would still have only two digits.
#
# We do, however, have something better than our own explanations: 357 examples with the right
# answer attached. The idea of this course is to write a program with blanks in it, to say how any
# way of filling the blanks is to be scored against the examples, and to let the computer search for
# the best score. That search is what we call learning. Because the right answers are supplied, it
# is **supervised learning**. (*Unsupervised* learning looks for structure in examples that have
# none.)
#
# In this lesson you will give each part of that idea a name and a formula, and write a complete
# learning algorithm. You will then see the best score go to a useless program, and learn how to
# find out whether one is really any good. You need only the NumPy of
# [the warm-up](00_start_here.ipynb).
#
# **Sitting 1 of 2: about 60 minutes.** Models, losses, and learning as a search.

# %% [markdown]
# ## Samples, features and labels
#
# One example is a **sample**. We describe it by $d$ numbers, its **features**, which make a vector
# $x$. The answer that we want for it is its **label**, or target, $y$. A data set is $n$ such
# pairs, $(x_1, y_1), \dots, (x_n, y_n)$. In code, the samples are the rows of an $n \times d$ array
# `X`, and `y[i]` is the label of the row `X[i]`. For our digits $n = 357$, and the $d = 64$
# features are the pixels, read row by row.
#
# This lesson has three tasks in it, with three kinds of label.
#
# | Sample | Features $x$ | Label $y$ | Kind of task |
# |---|---|---|---|
# | an image of a digit | 64 pixels | a class, 3 or 8 | **classification** |
# | a penguin | its flipper length | a number, its mass | **regression** |
# | a shrunken image | 16 pixels | a vector, the 64 original pixels | regression, many outputs |

# %% [markdown]
# The penguins will be with us throughout the course. They are 342 birds of three species, Adelie,
# Chinstrap and Gentoo, which researchers from Palmer Station measured on islands off the Antarctic
# Peninsula. Each has four measurements: its mass, and the three lengths in Figure 1.2.

# %% tags=["figure"] name="penguins"
plots.show(
    pictures.penguins(),
    alt="Left: a penguin from the side. Bill length runs from face to tip, bill depth from the "
    "top of the bill to its underside, and flipper length from shoulder to tip. Right: mass rises "
    "with flipper length, and Gentoos are the largest of the three species.",
)

# %% [markdown]
# **Figure 1.2.** The Palmer penguins. Left: the three lengths, which are recorded in millimetres.
# The bill is the beak, and its depth is its thickness from top to bottom. Right: the mass and
# flipper length of all 342 birds.

# %% [markdown]
# Nothing in the data says which quantity is the label. A penguin's mass is a label if we want to
# predict it, and a feature if we want to predict the species from it. The label is whatever you
# will not be told when the program is put to use.

# %% [markdown]
# ## Models and inductive bias
#
# The program with blanks in it is called a **model**, or a **classifier** if its labels are
# classes. (Some books say "machine", as in "linear machine".) It is a function of two things, a
# sample $x$ and a list of adjustable numbers $w$, and it returns a prediction $\hat y$ of the
# label:
#
# $$\hat y = f(x; w).$$
#
# The numbers in $w$ are the model's **parameters**, or **weights**. The semicolon separates what
# changes from one sample to the next from what is set once, by learning. Here is about the simplest
# model that could read our digits, a **decision stump**. It looks at a single pixel $x_j$, and
# compares it with a threshold $t$. Its parameters are $w = (j, t)$:
#
# $$f(x; w) = \begin{cases} 8 & \text{if } x_j > t, \\ 3 & \text{otherwise.} \end{cases}$$
#
# Each setting of $w$ turns the model into one definite rule, or *hypothesis*.
#
# > The **hypothesis space** is the set of all the rules that the model can become.

# %% [markdown]
# If we allow four different thresholds, this hypothesis space has $64 \times 4 = 256$ rules in it.
# Learning will choose one of them, and no amount of data can make it choose a rule that is not
# there. So to choose a model is to make assumptions about the world, which are called its
# **inductive bias**. This one assumes that eights have ink at some fixed place where threes have
# none. It would be helpless if the digits wandered about the page. A straight line for the
# penguins, $f(x; w) = w_0 + w_1 x$, has infinitely many rules in its space, but it still assumes a
# great deal: that a millimetre of flipper is worth the same number of grams on a small bird as on a
# large one.

# %% [markdown]
# ## Loss functions and empirical risk
#
# To choose among the rules we must score them. A **loss function** $\ell(\hat y, y)$ gives the cost
# of predicting $\hat y$ when the truth is $y$. It is zero for a perfect answer, and larger for a
# worse one. When the label is a class, the plainest choice is to charge 1 for any mistake. This is
# the **0-1 loss**:
#
# $$\ell(\hat y, y) = \begin{cases} 0 & \text{if } \hat y = y, \\
#   1 & \text{otherwise.} \end{cases}$$
#
# That would be no use for masses. Hardly any prediction is exactly right, and to miss by a gram is
# better than to miss by a kilogram. For numbers we use the **squared loss**, and for vectors the
# sum of the squared losses of their entries, which is a squared distance:
#
# $$\ell(\hat y, y) = (\hat y - y)^2, \qquad \ell(\hat y, y) = \lVert \hat y - y \rVert^2.$$
#
# Squaring makes a miss on either side count against us. It also expresses an opinion, that one miss
# of 2 kg is as bad as four misses of 1 kg. A loss is where you tell the computer what you care
# about.

# %% [markdown]
# The **empirical risk** of a setting $w$ is the mean of the losses over the data set:
#
# $$C(w) = \frac1n \sum_{i=1}^n \ell\big(f(x_i; w),\, y_i\big). \tag{1.1}$$
#
# It is also called the training loss or the cost function, and we shall often say just "the loss".
# The samples and labels are fixed, so the only thing left to vary is $w$. With the squared loss,
# $C(w)$ is the **mean squared error**. With the 0-1 loss, it is the fraction of the samples that
# the model gets wrong, its **error rate**, which is 1 minus its **accuracy**. The ink rule's error
# rate was $137/357 = 0.38$.

# %% [markdown]
# ### Exercise: the error rate
#
# Write `error_rate(predicted, y)`. Both arguments are arrays of $n$ class labels. Return the mean
# 0-1 loss, a number from 0 to 1. It can be done in one line, with no loop.


# %%
def error_rate(predicted, y):
    ### BEGIN SOLUTION
    return np.mean(predicted != y)
    ### END SOLUTION


check("error_rate", error_rate)

# %% [markdown]
# ### Exercise: the mean squared error
#
# Write `total_squared_loss(predicted, y)`, which returns the mean of the $n$ samples' squared
# losses. The two arrays have the same shape. It is `(n,)` if the labels are numbers, and `(n, m)`
# if each label is a vector of $m$ numbers. Your function should work for both.


# %%
def total_squared_loss(predicted, y):
    ### BEGIN SOLUTION
    return np.sum((predicted - y) ** 2) / len(y)
    ### END SOLUTION


check("total_squared_loss", total_squared_loss)

# %% [markdown]
# ## Empirical risk minimisation
#
# We can now say in one line what learning is. It is finding the parameters $w^*$ that make
# equation (1.1) least, which is called **empirical risk minimisation**:
#
# $$w^* = \arg\min_w \, C(w).$$
#
# Where $\min$ means the lowest value of a function, $\arg\min$ means the *argument* at which that
# value is reached. The function $(w - 3)^2 + 5$ has a min of 5 and an arg min of 3. The search is
# also called *training* or *fitting*, and the method that carries it out is the **optimiser**.

# %% [markdown]
# In the explorer below, you are the optimiser. The two sliders are the parameters of the decision
# stump.
#
# > **Predict.** Where in the picture is the most useful pixel? And what will the loss be for a
# > pixel in the corner, which never has any ink?
#
# <details><summary>Answer</summary>
#
# On the left, where an 8 closes a loop that a 3 leaves open. The lower loop turns out to be the
# better one. With a blank pixel the model always says 3, so it is wrong on all 174 eights, and the
# loss is $174/357 = 0.487$. That is the score for knowing nothing.
#
# </details>
#
# Find a setting that makes fewer than 50 mistakes. There is only one.

# %% name="one_pixel"
explore(scenes.one_pixel())

# %% [markdown]
# **Figure 1.3.** A decision stump for threes and eights. The sliders choose a pixel (framed) and a
# threshold. Each mark on the right is that pixel's value in one of the 357 images, and crosses are
# mistakes.

# %% [markdown]
# The arg min is pixel 43 with the threshold at 0.1. It makes 45 mistakes, a third as many as the
# rule that we reasoned out. Pixel 37 does much *worse* than knowing nothing, because it is inked
# more often in threes. The rule "3 if above the threshold" could use it, but that rule is not in
# our hypothesis space.
#
# ### Exercise: a learning algorithm
#
# Now let the computer move the sliders. Write `best_cut(X, y, cuts)`, where `X` has shape `(n, d)`
# and each label in `y` is 0 or 1. The model `(j, t)` predicts 1 for a sample whose feature `j` is
# greater than `t`, and 0 otherwise. Try every column `j` with every `t` in `cuts`, and return the
# pair `(j, t)` with the fewest mistakes. If several tie, any of them will do.


# %%
def best_cut(X, y, cuts):
    ### BEGIN SOLUTION
    lowest, best = np.inf, None
    for j in range(X.shape[1]):
        for t in cuts:
            loss = np.mean((X[:, j] > t) != y)
            if loss < lowest:
                lowest, best = loss, (j, t)
    return best
    ### END SOLUTION


check("best_cut", best_cut)

# %% tags=["claim"]
eight = digits.y == 8
table = np.array([[np.sum((pixel > t) != eight) for t in scenes.CUTS] for pixel in digits.X.T])
assert best_cut(digits.X, eight, scenes.CUTS) == (43, 0.1)
assert table.size == 256 and table[table < 50].tolist() == [45] and round(137 / 45) == 3
assert (table[0] == 174).all() and round(174 / 357, 3) == 0.487 and table[37].max() > 250
assert round(error_rate(ink > 20, eight), 2) == 0.38

# %% [markdown]
# Your function knows nothing about digits. Give it fours and nines, or measurements of penguins,
# and it will find a different rule with no new thought from you. Its weakness is the optimiser.
# Trying everything is fine for 256 rules, but a model with one weight for each pixel, and just ten
# values for each weight, has $10^{64}$. Much of this course is about searching such spaces without
# visiting them.

# %% [markdown]
# ## Ill-posed problems
#
# Nobody learns a sorting routine from examples, because the input settles the output and we know
# how. Vision is different. A camera flattens a scene, blurs it and averages it into pixels, and we
# are asked to undo all that. Many different scenes give the very same picture.
#
# > A problem is **ill-posed** if it has no solution, or more than one, or one that changes wildly
# > when the input changes slightly.
#
# Here is a small case. Shrink an $8 \times 8$ digit to $4 \times 4$, by averaging each block of
# four pixels, and then try to get the original back. That is 16 equations in 64 unknowns. You can
# move ink about inside any block without changing its average, so logic alone cannot choose among
# endlessly many answers.

# %% [markdown]
# But nearly all of those answers are things that nobody would write, and examples can tell us which
# are likely. We take the small image as the features and the original as the label, which is now a
# vector. To do the learning we borrow `cl.least_squares(X, y)`. Its model makes each output a
# weighted sum of the features plus a constant, and it returns the one with the least squared loss.
# [The next lesson](02_least_squares.ipynb) shows how. We give it 1,000 images of all ten digits,
# and try the result on the others.

# %%
originals = cl.load_digits().X
small = originals.reshape(-1, 4, 2, 4, 2).mean(axis=(2, 4)).reshape(-1, 16)  # average the blocks

enlarger = cl.least_squares(small[:1000], originals[:1000])
enlarged = enlarger.predict(small[1000:])
print(f"features {small.shape}, labels {originals.shape}, predictions {enlarged.shape}")

# %% tags=["figure"] name="enlarging"
blocks = originals[1000:].reshape(-1, 4, 2, 4, 2)
rows = {
    "original": blocks.reshape(-1, 8, 8),
    "same averages": blocks[:, :, ::-1, :, ::-1].reshape(-1, 8, 8),
    "shrunken": small[1000:].reshape(-1, 4, 4),
    "learned": enlarged.reshape(-1, 8, 8),
}
fig, axes = plots.figure(8, 4, size=(7.6, 3.5), width_ratios=[1.5] + [1] * 7)
for (name, images), (side, *cells) in zip(rows.items(), axes):
    side.text(1, 0.5, name, ha="right", va="center")
    side.set_axis_off()
    for ax, image in zip(cells, images):
        plots.image(ax, image)
plots.show(
    fig,
    alt="Seven digits in four rows: the originals, scrambled images with the same block averages, "
    "the blocky 4 by 4 versions, and the learned enlargements, which resemble the originals.",
)

# %% [markdown]
# **Figure 1.4.** Enlarging a digit is ill-posed. The first two rows shrink to exactly the same
# third row. A model that was fitted to other digits sees only the third row, and draws the fourth.

# %% [markdown]
# The model's mean squared error on the new images is 1.6, against 3.3 for simply filling each block
# with its average. Nobody told it that pen strokes are continuous. This is why learning suits
# ill-posed problems: the information that is missing from the input is supplied by the examples.
# For the same reason the result is only a good guess. Show this model a tiny face, and it will draw
# it as if it were handwriting.

# %% tags=["claim"]
shrunk_again = rows["same averages"].reshape(-1, 4, 2, 4, 2).mean(axis=(2, 4))
assert np.allclose(shrunk_again, rows["shrunken"])
filled = rows["shrunken"].repeat(2, axis=1).repeat(2, axis=2).reshape(-1, 64)
assert round(total_squared_loss(enlarged, originals[1000:]), 1) == 1.6
assert round(total_squared_loss(filled, originals[1000:]), 1) == 3.3

# %% [markdown]
# **Sitting 2 of 2: about 50 minutes.** Whether a model will work on new samples, and how to find
# out.
#
# ## Generalisation
#
# If a low loss is the aim, here is a model that cannot be beaten. Its parameters are a table of the
# images that it has seen, with their labels. It looks each image up, and says 3 if it is not there.
# We let it learn from 250 images, and then show it the remaining 107.

# %%
memory = {tuple(x): label for x, label in zip(digits.X[:250], digits.y[:250])}

for name, part in {"seen": slice(0, 250), "new": slice(250, None)}.items():
    mistakes = 0
    for x, label in zip(digits.X[part], digits.y[part]):
        if memory.get(tuple(x), 3) != label:
            mistakes += 1
    print(f"{name:<4} images: {mistakes} mistakes in {len(digits.y[part])}")

# %% tags=["claim"]
assert all(memory[tuple(x)] == label for x, label in zip(digits.X[:250], digits.y))
assert not any(tuple(x) in memory for x in digits.X[250:]) and 0.45 < mistakes / 107 < 0.55

# %% [markdown]
# The table's loss is zero, and it has learned nothing that we wanted. We need predictions for
# samples that we have not met yet, and doing well on those is called **generalisation**. The table
# fails because it does not even assume that similar images tend to have the same label. Without an
# inductive bias, the samples that you have seen say nothing about the ones that you have not.
#
# What we really want to be low is the **generalisation error**, also called the true or expected
# risk: the expected loss on a new sample. The loss that was minimised is no fair estimate of it. So
# before doing anything else, we divide the data in two.
#
# - The **training set** is what the optimiser sees. The loss on it is the *training loss*.
# - The **test set** is kept from the optimiser. The loss on it, the *test loss*, estimates the
#   generalisation error.
#
# This assumes that all samples, present and future, are drawn independently from one distribution.
# They are then **independent and identically distributed**, or i.i.d. But files are often sorted.
# The last quarter of our penguin file has not one Adelie in it, though that is the commonest
# species. So we shuffle before we divide.

# %% [markdown]
# ### Exercise: holding data out
#
# Write `hold_out(X, y, order, n_test)`. The array `order` holds the row numbers $0, \dots, n - 1$,
# already shuffled, as `np.random.default_rng(0).permutation(n)` would give them. The first `n_test`
# rows that it names are the test set and the rest are the training set, each in the order given.
# Return `X_train, y_train, X_test, y_test`. Do it without `cl.split`, the library's version.


# %%
def hold_out(X, y, order, n_test):
    ### BEGIN SOLUTION
    test, training = order[:n_test], order[n_test:]
    return X[training], y[training], X[test], y[test]
    ### END SOLUTION


check("hold_out", hold_out)

# %% tags=["claim"]
species = cl.load_penguins().y
assert "Adelie" not in species[-86:] and np.sum(species == "Adelie") == 151
assert max(np.unique(species, return_counts=True)[1]) == 151

# %% [markdown]
# ## Overfitting and underfitting
#
# Nobody would take the table seriously. But ordinary models can memorise too, in part, and that is
# much harder to notice. Let us predict a penguin's mass from its flipper length $x$ with a
# polynomial, whose highest power $D$ is its **degree**:
#
# $$f(x; w) = w_0 + w_1 x + w_2 x^2 + \dots + w_D x^D.$$
#
# Degree 0 is a constant, degree 1 a straight line, and degree 2 a parabola. Each hypothesis space
# contains all the earlier ones, since we can always set the last weight to zero. We say that the
# model's **capacity**, or complexity, grows with the degree. A polynomial is a weighted sum of
# $x, x^2, \dots, x^D$ plus a constant, so `cl.least_squares` can fit it if we hand it those powers
# as the features. `cl.polynomial_features` makes them.

# %% [markdown]
# We have 342 birds. Half are for training, though we shall start with only 20 of those, a quarter
# are for testing, and the last quarter we lock away, for a reason that will appear. High powers of
# a number like 200 are unwieldy, so we first shift and scale the lengths to lie between about $-1$
# and $1$.

# %%
birds = cl.load_penguins(["flipper_length_mm"], target="body_mass_g")
x, mass = (birds.X - 200) / 30, birds.y / 1000  # masses in kilograms
training, test, locked_away = cl.split(x, mass, (0.5, 0.25, 0.25))  # each is a pair (X, y)
X_few, y_few = training[0][:20], training[1][:20]

cubic = cl.least_squares(cl.polynomial_features(X_few, 3), y_few)
guesses = cubic.predict(cl.polynomial_features(test[0], 3))
print("predicted (kg)", guesses[:6].round(2))
print("true (kg)     ", test[1][:6].round(2))

# %% [markdown]
# The explorer does the same for every degree up to 10.
#
# > **Predict.** As the degree goes up, can the training loss ever rise? Can the test loss?
#
# <details><summary>Answer</summary>
#
# The training loss cannot. The best curve of one degree is still on offer at the next, so the arg
# min does at least as well. Nothing of the kind protects the test loss, which the optimiser never
# sees.
#
# </details>
#
# With 20 training birds, find the degree with the lowest test loss. Then go to degree 9, and find
# out how many birds it needs to predict well.

# %% name="degree"
explore(scenes.polynomial_degree())

# %% [markdown]
# **Figure 1.5.** Left: a polynomial fitted to the training birds (dots), with the test birds
# (triangles). Right: both losses at each degree. The training loss only falls, but with few
# training birds the test loss falls and then rises steeply.

# %% [markdown]
# There are two ways to fail, one at each end of the slider.
#
# - **Underfitting**: the hypothesis space holds no good rule. Both losses are high.
# - **Overfitting**: the space is so rich that the best rule in it follows the accidents of the
#   training set. The training loss is low, and the test loss is much higher.
#
# The constant underfits, and degree 2 has the lowest test loss, 0.175 kg². Degree 9 overfits, with
# a test loss of over 100. Two birds with equal flippers can differ in mass, and this curve bends to
# explain such differences. It then swings wildly where there is no training bird, above all at the
# ends. Yet with all 171 training birds, its test loss is 0.17. A model's capacity is not too great
# in itself, only too great for the amount of data.


# %% tags=["claim"]
def losses_by_degree(train, other, n):
    X, y = train[0][:n], train[1][:n]
    found = [(y.var(), np.mean((other[1] - y.mean()) ** 2))]
    for degree in range(1, 11):
        fit = cl.least_squares(cl.polynomial_features(X, degree), y)
        both = [(fit.predict(cl.polynomial_features(a, degree)), b) for a, b in ((X, y), other)]
        found.append([total_squared_loss(*pair) for pair in both])
    return np.array(found).T


by_size = {n: losses_by_degree(training, test, n) for n in scenes.SIZES}
seen, unseen = by_size[20]
assert round(seen[0], 1) == round(unseen[0], 1) == 0.6
assert round(seen[0] / seen[1]) == round(unseen[0] / unseen[1]) == 3
assert unseen.argmin() == 2 and round(unseen[2], 3) == 0.175
assert seen[9] < seen[2] / 2 and unseen[9] > 100 and round(by_size[171][1, 9], 2) == 0.17
assert all((np.diff(a) < 1e-9).all() for a, _ in by_size.values())
assert len(training[1]) == 171 and len(mass) == 342 and 1 < abs(x).max() < 1.1
assert f"{unseen[2]:.3f}" in scenes.polynomial_degree().update(degree=2, n=20)
for seed in range(1, 6):
    parts = cl.split(x, mass, (0.5, 0.5), seed)
    others = losses_by_degree(*parts, 20)[1]
    assert 1 <= others.argmin() <= 4 and others[9] > 10 * others.min()

# %% [markdown]
# ## The bias-variance trade-off
#
# One formula explains both failures. Fix a flipper length, and let $\mu$ be the mean mass of all
# birds that have it. A new bird weighs $y = \mu + \varepsilon$, where the *noise* $\varepsilon$ has
# mean 0 and variance $\sigma^2$. Our prediction $\hat y$ is random too, since it depends on which
# birds were in the training set. Write $\mathbb{E}$ for an average over training sets and new
# birds, and $m = \mathbb{E}[\hat y]$. The miss has three parts:
#
# $$\hat y - y = (m - \mu) + (\hat y - m) - \varepsilon.$$
#
# Square this, and take the average. The first part is a constant, and the other two are independent
# with mean 0, so the product of any two different parts averages to 0. What remains is the
# **bias-variance decomposition**:
#
# $$\mathbb{E}\big[(\hat y - y)^2\big]
#   = (m - \mu)^2 + \mathbb{E}\big[(\hat y - m)^2\big] + \sigma^2. \tag{1.2}$$
#
# - The **statistical bias**, $m - \mu$, is how wrong the model is on average.
# - The **variance**, the middle term, is how much its prediction changes with the training set.
# - The **irreducible error**, $\sigma^2$, is the noise, which no model of these features can
#   predict.

# %% tags=["figure"] name="bias_variance"
plots.show(
    pictures.bias_and_variance(),
    alt="Fits to many noisy samples of a sine wave. Straight lines agree with each other but miss "
    "the wave. Cubics stay close to it. Curves of degree 9 are right on average, but scatter.",
)

# %% [markdown]
# **Figure 1.6.** Bias and variance on simulated data, where the truth is known. Polynomials are
# fitted to 500 training sets, each of 12 noisy values of a sine wave, and 20 fits are drawn. The
# squared bias and the variance are averaged over $x$.

# %% [markdown]
# A model that always answered $\mu$ would make the first two terms of equation (1.2) zero. So under
# the squared loss, the best possible prediction is the **conditional mean** of the label given the
# features, $\mu = \mathbb{E}[y \mid x]$, also called the regression function.
#
# Underfitting is high bias, and overfitting is high variance. More capacity usually lowers the
# first and raises the second, which is the **bias-variance trade-off**. More data lowers the
# variance. Neither changes the irreducible error. Among penguins with equal flippers the mass has a
# variance of about 0.14 kg², and only another feature could take the generalisation error below
# that.

# %% tags=["claim"]
alike = [mass[birds.X[:, 0] == length] for length in np.unique(birds.X)]
assert round(sum(len(group) * group.var() for group in alike) / (342 - len(alike)), 2) == 0.14
for seed in range(4):
    terms = [pictures.squared_bias_and_variance(pictures.refits(D, seed)) for D in (1, 3, 9)]
    assert (np.diff(terms, axis=0) * [-1, 1] > 0).all() and np.sum(terms, axis=1).argmin() == 1

# %% [markdown]
# ## Model selection and the validation set
#
# It is tempting to announce that degree 2 is the winner, with a test loss of 0.175. But look at
# what we did. We tried eleven models on the test birds, and kept the one with the lowest loss. That
# is an arg min, with ourselves as the optimiser and the test set as its data. Can so little
# choosing matter? Here is the effect with nothing else mixed in. Each of 1,000 "classifiers" labels
# 100 digits by tossing a coin, and we choose the one that does best on the first 40.

# %%
rng = np.random.default_rng(0)
tosses = rng.choice([3, 8], size=(1000, 100))  # a row of guesses for each classifier
right = tosses == digits.y[:100]

winner = right[:, :40].sum(axis=1).argmax()
print(f"On the 40 images that chose it, the winner gets {right[winner, :40].mean():.0%} right.")
print(f"On the other 60, it gets {right[winner, 40:].mean():.0%} right.")

# %% tags=["claim"]
assert right[winner, :40].sum() >= 28 and abs(right[winner, 40:].mean() - 0.5) < 0.15
for seed in range(1, 20):
    assert np.random.default_rng(seed).binomial(40, 0.5, 1000).max() >= 28

# %% [markdown]
# The winner seems to read digits quite well, until it meets fresh ones. Any measured score is part
# merit and part luck, and by choosing the best score we choose good luck too. The more candidates
# we try, and the smaller the set, the more optimistic the winner's score. So choosing among models,
# or **model selection**, needs a third set. It is the **validation set**, also called the dev set,
# short for "development".
#
# | Set | What it decides | How often it is used |
# |---|---|---|
# | training | the weights $w$ | all the time, by the optimiser |
# | validation | the degree, the features, the kind of model | once for each candidate |
# | test | nothing | once, at the end, for the report |
#
# A setting such as the degree, which is fixed before the optimiser starts, is a **hyperparameter**.
# It cannot be chosen by the training loss, which would always prefer the highest degree.
#
# When samples are scarce, $k$-fold **cross-validation** divides those outside the test set into $k$
# equal parts, or *folds*. Each candidate is fitted $k$ times, with a different fold held out as the
# validation set each time, and is scored by the mean of its $k$ validation losses. With one sample
# in each fold, this is called *leave-one-out*. The first assignment builds it.

# %% [markdown]
# ### Exercise: choosing on the validation set
#
# Write `choose_degree(X_train, y_train, X_dev, y_dev, degrees)`. The samples have shape `(n, 1)`,
# the labels are numbers, and `degrees` is a list of whole numbers, each at least 1. Fit a
# polynomial of each degree to the training set, with `cl.polynomial_features` and
# `cl.least_squares`. Return the degree whose mean squared error on the validation set is lowest.
# There will be no ties.


# %%
def choose_degree(X_train, y_train, X_dev, y_dev, degrees):
    ### BEGIN SOLUTION
    losses = []
    for degree in degrees:
        fit = cl.least_squares(cl.polynomial_features(X_train, degree), y_train)
        predicted = fit.predict(cl.polynomial_features(X_dev, degree))
        losses.append(np.mean((predicted - y_dev) ** 2))
    return degrees[np.argmin(losses)]
    ### END SOLUTION


check("choose_degree", choose_degree)

# %% [markdown]
# A set is defined by what you do with it, so the birds that we called a test set were really a
# validation set. That is why we locked some away. Our choices are made, a parabola fitted to the 20
# birds, and we can now open the real test set. `cl.SquaredLoss(X, y).loss(w)` is the mean squared
# error of the weights `w` on the data given.

# %%
chosen = cl.least_squares(cl.polynomial_features(X_few, 2), y_few)
for name, (X, y) in {"training": (X_few, y_few), "validation": test, "test": locked_away}.items():
    loss = cl.SquaredLoss(cl.polynomial_features(X, 2), y).loss(chosen.weights)
    print(f"{name:<10} {len(y)} birds   loss {loss:.3f} kg²   its square root {loss**0.5:.2f} kg")

# %% [markdown]
# The figure to report is 0.152 kg², a typical miss of about 0.4 kg. It has come out *lower* than
# the validation loss, because a mean over 86 birds is itself uncertain, here by about 0.02 either
# way (the standard deviation of the 86 losses, divided by $\sqrt{86}$). Choosing makes a score
# optimistic on average, and not on every occasion. The test loss is on average neither too high nor
# too low, but only if we do not now go back and try something else.

# %% tags=["claim"]
assert choose_degree(X_few, y_few, *test, list(range(1, 11))) == 2
each = (chosen.predict(cl.polynomial_features(locked_away[0], 2)) - locked_away[1]) ** 2
assert round(each.mean(), 3) == 0.152 and round(each.mean() ** 0.5, 1) == 0.4 and len(each) == 86
assert round(each.std() / np.sqrt(86), 2) == 0.02

# %% [markdown]
# ## The five choices in a learning system
#
# The computer found the weights, but everything else was decided by us. There were five decisions,
# and every learning system, up to the largest, is a set of answers to the same five.
#
# | Choice | The question | For the penguins |
# |---|---|---|
# | **features** | What is the model shown? | flipper length and its powers |
# | **split** | Which data trains, chooses and judges? | a half and two quarters, shuffled |
# | **model** | Which rules are possible? | weighted sums |
# | **loss** | What does a miss cost? | its square |
# | **optimiser** | How is the arg min found? | `cl.least_squares` |
#
# These choices organise the course. The next two lessons build the linear model. Optimisers take
# over from [gradient descent](04_gradient_descent.ipynb) onwards,
# [logistic regression](07_logistic_regression.ipynb) is the search for a better loss, and
# [information theory](14_feature_selection.ipynb) will tell us which features to use. When a system
# disappoints you, ask which of the five is at fault.

# %% [markdown]
# ## In scikit-learn (optional)
#
# A scikit-learn model learns with `fit` and answers with `predict`, and a pipeline joins the
# features to the model. The trap is `score`, which is not a loss: higher is better. Also, with
# vector labels `mean_squared_error` averages over the outputs, where we add them up. You need not
# install scikit-learn to go on.
#
# ```python
# from sklearn.linear_model import LinearRegression
# from sklearn.metrics import mean_squared_error
# from sklearn.model_selection import train_test_split
# from sklearn.pipeline import make_pipeline
# from sklearn.preprocessing import PolynomialFeatures
#
# birds = cl.load_penguins(["flipper_length_mm"], target="body_mass_g")
# X, X_test, y, y_test = train_test_split((birds.X - 200) / 30, birds.y, random_state=0)
# model = make_pipeline(PolynomialFeatures(2, include_bias=False), LinearRegression()).fit(X, y)
#
# w = cl.least_squares(cl.polynomial_features(X, 2), y).weights
# ours = cl.SquaredLoss(cl.polynomial_features(X_test, 2), y_test).loss(w)
# np.isclose(mean_squared_error(y_test, model.predict(X_test)), ours)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - A model $f(x; w)$ is a family of rules. Its assumptions are its inductive bias, and without them
#   there is no generalisation.
# - Learning is $\arg\min_w C(w)$, where the empirical risk $C$ is the mean loss on the training
#   set.
# - More capacity never raises the least training loss. It trades bias for variance, and may well
#   raise the test loss.
# - Fit on the training set, choose on the validation set, and report on the test set, once.

# %% [markdown]
# **One model has a training error of 21% and a validation error of 22%. Another has 1% and 22%.
# Which of them would more data help?**
#
# <details><summary>Answer</summary>
#
# The second. It is overfitting, and more samples make accidents harder to fit. The first does
# hardly better on the samples that it has seen than on new ones, so more of them will change
# little. It needs a richer model or better features.
#
# </details>
#
# **You have 10,000 frames from 20 videos, and want to recognise objects in new videos. What is
# wrong with shuffling the frames and holding out a fifth?**
#
# <details><summary>Answer</summary>
#
# Neighbouring frames are almost identical, so nearly every test frame has a twin in the training
# set, and a model that only remembers will score well. The test set must be new in the way that the
# future will be new. Hold out whole videos.
#
# </details>
#
# Twice in this lesson, `cl.least_squares` found the best of infinitely many rules in an instant. It
# cannot have tried them all. [The next lesson](02_least_squares.ipynb) shows what it does.

# %% [markdown]
# ## Problems
#
# **Problem 1.1.** Six samples have the feature values $1, 2, 3, 4, 5, 6$ and the labels
# $0, 0, 1, 0, 1, 1$. A decision stump predicts 1 if $x > t$. (a) Find its empirical risk under the
# 0-1 loss for $t = 2.5$, $3.5$ and $4.5$. (b) Can any threshold reach zero? (c) Is the least of
# these risks a fair estimate of the generalisation error?
#
# <details><summary>Solution</summary>
#
# (a) At $t = 2.5$ only $x = 4$ is wrong, and at $t = 4.5$ only $x = 3$. At $t = 3.5$ both are. The
# risks are $1/6$, $2/6$ and $1/6$, so the arg min is not unique.
#
# (b) No. To predict 1 at $x = 3$ needs $t < 3$, and to predict 0 at $x = 4$ needs $t \ge 4$.
#
# (c) No. The same samples chose the threshold, so it is optimistic.
#
# </details>
#
# **Problem 1.2.** Polynomials of degree 1, 3, 6 and 9 are fitted by least squares. Their training
# losses are reported as 0.90, 0.30, 0.35 and 0.02, and their validation losses as 0.95, 0.36, 0.60
# and 4.10. (a) Which numbers cannot both be right? (b) Which model has high bias, and which high
# variance? (c) Which would you choose, and what would you report as its loss?
#
# <details><summary>Solution</summary>
#
# (a) The training losses of degrees 3 and 6. Every cubic is in the hypothesis space of degree 6, so
# the least training loss there is at most 0.30.
#
# (b) Degree 1 has high bias: both losses are high, and close together. Degree 9 has high variance:
# its validation loss is far above its training loss.
#
# (c) Degree 3, which has the lowest validation loss. Report its loss on a test set that played no
# part in the choice.
#
# </details>
#
# **Problem 1.3.** A model ignores the features, and predicts a constant $c$. Prove that its mean
# squared error is least when $c$ is the labels' mean $\bar y$, and find that least value. Which
# constant is best under the 0-1 loss?
#
# <details><summary>Solution</summary>
#
# Write $c - y_i = (c - \bar y) + (\bar y - y_i)$, square, and average. The cross term is
# $2(c - \bar y)$ times the mean of $\bar y - y_i$, which is zero. So
#
# $$C(c) = (c - \bar y)^2 + \frac1n \sum_i (y_i - \bar y)^2.$$
#
# This is least at $c = \bar y$, where it is the variance of the labels. Under the 0-1 loss, the
# risk is the share of labels that differ from $c$, so the commonest class is best.
#
# </details>
#
# **Problem 1.4.** Labels are i.i.d., with mean $\mu = 2$ and variance $\sigma^2 = 4$. From four of
# them we predict a fifth by $\hat y = a\bar y$, where $a$ is fixed. (a) Find the statistical bias,
# the variance and the expected squared loss. (The mean of $n$ independent values has the variance
# $\sigma^2/n$.) (b) Which $a$ is best? Is its bias zero?
#
# <details><summary>Solution</summary>
#
# (a) The mean prediction is $m = 2a$, so the bias is $2(a - 1)$. The variance is
# $a^2 \cdot 4/4 = a^2$. By equation (1.2) the expected loss is $4(a - 1)^2 + a^2 + 4$.
#
# (b) The derivative $8(a - 1) + 2a$ is zero at $a = 0.8$. The loss there is
# $0.16 + 0.64 + 4 = 4.8$, against 5 for the unbiased $a = 1$. Accepting a little bias has removed
# more variance than it cost.
#
# </details>
#
# **Problem 1.5.** A hundred classifiers each label ten validation samples by tossing a fair coin.
# What is the probability that a given one gets at least nine right? That the best of them does?
# What accuracy do you expect of the best on new samples?
#
# <details><summary>Solution</summary>
#
# Of the $2^{10} = 1024$ equally likely outcomes, 1 has ten right and 10 have nine right. So one
# classifier succeeds with probability $11/1024 \approx 0.011$. At least one of the hundred does so
# with probability $1 - (1013/1024)^{100} \approx 0.66$. On new samples the winner's expected
# accuracy is still 50%.
#
# </details>
#
# **Problem 1.6.** Let $R(w)$ be the generalisation error of the weights $w$, and let $w^*$ minimise
# the empirical risk $C$ on an i.i.d. training set. Prove that the training loss is optimistic:
# averaged over training sets, $\mathbb{E}[C(w^*)] \le \mathbb{E}[R(w^*)]$. You may assume that some
# weights $u$ minimise $R$.
#
# <details><summary>Solution</summary>
#
# The weights $u$ do not depend on the training set, so each term of equation (1.1) has the
# expectation $R(u)$, and $\mathbb{E}[C(u)] = R(u)$. On every training set $C(w^*) \le C(u)$,
# because $w^*$ minimises $C$, and $R(u) \le R(w^*)$, because $u$ minimises $R$. Therefore
#
# $$\mathbb{E}[C(w^*)] \le \mathbb{E}[C(u)] = R(u) \le \mathbb{E}[R(w^*)].$$
#
# The first sentence also shows why a test loss is fair: the weights do not depend on the test set.
#
# </details>

# %% tags=["claim"]
six, marks = np.arange(1, 7), np.array([0, 0, 1, 0, 1, 1])
assert [np.sum((six > t) != marks) for t in np.arange(7) + 0.5] == [3, 2, 1, 2, 1, 2, 3]
assert np.isclose(np.mean((3 - mass) ** 2), (3 - mass.mean()) ** 2 + mass.var())
a = np.arange(101) / 100
risk = 4 * (a - 1) ** 2 + a**2 + 4
assert a[risk.argmin()] == 0.8 and np.allclose(risk[[80, 100]], [4.8, 5])
five = np.random.default_rng(0).normal(2, 2, (200_000, 5))
assert abs(np.mean((0.8 * five[:, :4].mean(axis=1) - five[:, 4]) ** 2) - 4.8) < 0.08
assert sum(outcome.bit_count() >= 9 for outcome in range(1024)) == 11
assert round(11 / 1024, 3) == 0.011 and round(1 - (1013 / 1024) ** 100, 2) == 0.66

# %% [markdown]
# ## Further reading
#
# - Gareth James, Daniela Witten, Trevor Hastie and Robert Tibshirani, *An Introduction to
#   Statistical Learning*, chapter 2. A gentle second account of test error, irreducible error and
#   the bias-variance trade-off.
# - Christopher Bishop, *Pattern Recognition and Machine Learning*, sections 1.1 and 3.2. The first
#   studies overfitting with polynomials, as we did. The second derives the bias-variance
#   decomposition for a whole curve.
# - Shai Shalev-Shwartz and Shai Ben-David, *Understanding Machine Learning: From Theory to
#   Algorithms*, 2014. For readers who want proofs of when empirical risk minimisation generalises,
#   and of how many samples it needs.

# %% [markdown] tags=["glossary"]
# - **0-1 loss**: A loss of 1 for a wrong class, and 0 for the right one.
# - **accuracy**: The fraction of samples that a classifier gets right.
# - **bias-variance decomposition**: The expected squared loss is the squared bias, plus the
#   variance, plus the irreducible error.
# - **bias-variance trade-off**: More capacity usually lowers a model's bias and raises its
#   variance.
# - **capacity** (model complexity): How wide a range of rules a model can become.
# - **classification**: Predicting a label that is one of a few classes.
# - **classifier**: A model whose predictions are classes.
# - **conditional mean** (regression function): The mean label $\mathbb{E}[y \mid x]$ of samples
#   with the features $x$. It is the best prediction under the squared loss.
# - **cross-validation**: Letting each part, or fold, of the data take a turn as the validation set,
#   and averaging the results. In leave-one-out, each fold is one sample.
# - **decision stump**: A classifier that compares one feature with a threshold.
# - **empirical risk** (training loss, cost function): The mean loss $C(w)$ over the training set.
# - **empirical risk minimisation** (ERM): Learning by choosing the weights with the least empirical
#   risk.
# - **error rate** (misclassification rate): The fraction of samples that a classifier gets wrong.
# - **feature**: One of the numbers that describe a sample to a model.
# - **generalisation**: Doing well on samples that were not in the training set.
# - **generalisation error** (true risk, expected risk): The expected loss on a new sample.
# - **hyperparameter**: A setting that is fixed before the optimiser starts.
# - **hypothesis space** (hypothesis class): The set of all the rules that a model can become.
# - **ill-posed**: Having no solution, or several, or one that changes wildly with the input.
# - **independent and identically distributed** (i.i.d.): Drawn independently from one distribution.
# - **inductive bias**: The assumptions by which a model goes beyond its training set.
# - **irreducible error**: The part of the expected loss that no model of the given features can
#   remove.
# - **label** (target): The answer that is wanted for a sample.
# - **loss function**: The cost $\ell(\hat y, y)$ of predicting $\hat y$ when the truth is $y$.
# - **mean squared error** (MSE): The mean of the squared losses over a data set.
# - **model**: A function $f(x; w)$ that predicts a label from features, with weights that are
#   learned.
# - **model selection**: Choosing among models, or among values of a hyperparameter.
# - **optimiser**: The method that searches for the weights with the least loss.
# - **overfitting**: Following the accidents of the training set, so that new samples are predicted
#   badly.
# - **regression**: Predicting a label that is a number, or a vector of numbers.
# - **sample** (example): One item of a data set.
# - **squared loss**: The loss $(\hat y - y)^2$.
# - **statistical bias**: A model's mean prediction over training sets, minus the true mean label.
# - **supervised learning**: Learning from samples whose labels are given.
# - **test set**: Samples that are used once, at the end, to estimate the generalisation error.
# - **training set**: The samples to which the weights are fitted.
# - **underfitting**: Having no good rule in the hypothesis space, so that even the training loss is
#   high.
# - **validation set** (dev set): Samples that are kept from the optimiser, and used for model
#   selection.
# - **variance**: The mean squared distance of a quantity from its mean. A model's variance is that
#   of its prediction, over training sets.
# - **weights** (parameters): The numbers $w$ in a model that learning sets.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **State** learning as a search: a model, a loss and an optimiser.
# - **Recognise** underfitting and overfitting, and explain them by bias and variance.
# - **Divide** your data so that the score you report can be trusted.
#
# On the way, the best possible score will go to a useless program.
#
# Notes: The first sitting gives each part of learning a name and a formula. The second asks whether
# what was learned is any good. There are many new words today, so keep a list of them on the board.

# %% [markdown] tags=["slide"]
# ## A rule that we reason out reads digits badly
#
# An 8 is a 3 with its left side closed, so it should take more ink. Add up the 64 pixels, and say 8
# if the sum is over 20.
#
# . . .
#
# > The rule is wrong on 137 of our 357 images. A bold 3 outweighs a thin 8.
#
# ![](digits)
#
# Notes: Collect a few rules from the room, and point to the eights whose loops have filled in. Each
# pixel runs from 0 for paper to 1 for ink, which is drawn white. The reasoning is sound, since
# eights average 20.6 of ink and threes 19.2, but every repair would need another exception.

# %% [markdown] tags=["slide"]
# ## Supervised learning starts from examples with answers
#
# Each example is a **sample**. It has a vector $x$ of $d$ **features**, and a **label** $y$, the
# answer that we want.
#
# | Sample | Features $x$ | Label $y$ | Task |
# |---|---|---|---|
# | a digit | 64 pixels | a class, 3 or 8 | **classification** |
# | a penguin | flipper length | a number, its mass | **regression** |
# | a shrunken digit | 16 pixels | the original 64 pixels | regression |
#
# Notes: Give the plan in one breath: write a program with blanks in it, say how to score any
# filling of the blanks, and let the computer search. All three of these tasks come up today.
# Unsupervised learning, by contrast, has no labels.

# %% [markdown] tags=["slide"]
# ## The label is whatever you will not be told
#
# A penguin's mass is the label if we predict it, and a feature if we predict species.
#
# ![](penguins)
#
# Notes: Introduce these 342 birds properly, because they stay with us for the whole course. They
# were measured on islands off the Antarctic Peninsula, by researchers from Palmer Station. Ask for
# another prediction that these measurements could be used for, and what its label would be.

# %% [markdown] tags=["slide"]
# ## A model is a program with blanks in it
#
# A **model** $f(x; w)$ predicts a label from the features $x$. Learning fills in its **weights**,
# or parameters, $w$.
#
# . . .
#
# A **decision stump** compares one pixel $x_j$ with a threshold $t$, so $w = (j, t)$:
#
# $$f(x; w) = \begin{cases} 8 & \text{if } x_j > t \\ 3 & \text{otherwise} \end{cases}$$
#
# Notes: The semicolon separates what changes with each sample from what is set once. A model whose
# answers are classes is called a classifier. Ask how many different rules this one can be, if we
# allow four thresholds.

# %% [markdown] tags=["slide"]
# ## To choose a model is to make assumptions
#
# Its **hypothesis space** is all the rules that it can become. Its assumptions are its **inductive
# bias**.
#
# | Model | Rules | It assumes that |
# |---|---|---|
# | stump, 4 thresholds | $64 \times 4 = 256$ | eights have ink at one fixed place |
# | line, $w_0 + w_1 x$ | infinitely many | mass changes steadily with flipper length |
#
# . . .
#
# > No amount of data can choose a rule that is not there.
#
# Notes: Ask what would defeat each model. The stump is helpless if the digits wander about the
# page. The line shows that an infinite space can still assume a great deal.

# %% [markdown] tags=["slide"]
# ## A loss says what a wrong answer costs
#
# The **loss function** $\ell(\hat y, y)$ is the cost of predicting $\hat y$ when the truth is $y$.
#
# | The label is | Loss | $\ell(\hat y, y)$ |
# |---|---|---|
# | a class | **0-1 loss** | 0 if $\hat y = y$, and otherwise 1 |
# | a number | **squared loss** | $(\hat y - y)^2$ |
# | a vector | squared loss | $\lVert \hat y - y\rVert^2$, the squared distance |
#
# Notes: Ask why the first row would be useless for masses: hardly any prediction is exactly right.
# Squaring expresses an opinion, that one miss of 2 kg is as bad as four of 1 kg. This is where we
# tell the computer what we care about.

# %% [markdown] tags=["slide"]
# ## Learning is minimising the mean loss
#
# The **empirical risk** is the mean loss $\ell$ on $n$ samples. Now $x_i$ is all the features of
# sample $i$, and $y_i$ is its label.
#
# $$C(w) = \frac1n \sum_{i=1}^n \ell\big(f(x_i; w),\, y_i\big)$$
#
# With the 0-1 loss it is the **error rate**, and with the squared loss the **mean squared error**.
#
# . . .
#
# > An **optimiser** searches for $w^* = \arg\min_w C(w)$, the weights with least $C$.
#
# Notes: This is equation (1.1), and the search is called empirical risk minimisation. Stress that
# the data is fixed, and only the weights vary. To check that arg min is understood, ask for the min
# and the arg min of $(w - 3)^2 + 5$.

# %% [markdown] tags=["slide"]
# ## Predict: which pixel best tells an 8 from a 3?
#
# The stump says 8 if the framed pixel is above the threshold. Each mark on the right is one image.
#
# . . .
#
# > **Answer.** Pixel 43, where an 8 closes its lower loop. At the threshold 0.1 it makes 45
# > mistakes.
#
# ![](one_pixel)
#
# Notes: The room is the optimiser: let them call out pixels until they get below 50 mistakes, which
# only one setting does. Try pixel 0, whose 174 mistakes are the score for knowing nothing. Pixel 37
# is worse still, since the reversed rule that could use it is not in our space.

# %% [markdown] tags=["slide"]
# ## Trying every rule works only in a small space
#
# | Model | Rules to try |
# |---|---|
# | one pixel and one of 4 thresholds | $256$ |
# | a weight for each of 64 pixels, with 10 values each | $10^{64}$ |
#
# Knowing nothing about digits, the first search finds a rule with 45 mistakes. Our ink rule
# made 137.
#
# . . .
#
# > The second space needs an optimiser that does not try everything.
#
# Notes: Point out that the same search would serve for fours and nines, or for penguins, with no
# new thought from us. Writing it is an exercise. Much of the course is about searching huge spaces
# without visiting them.

# %% [markdown] tags=["slide"]
# ## In vision, the input does not settle the answer
#
# A problem is **ill-posed** if it has no solution, or several, or one that changes wildly when the
# input changes slightly.
#
# . . .
#
# Shrink an $8 \times 8$ digit by averaging blocks of four pixels, and try to get it back. That is
# 16 equations in 64 unknowns.
#
# . . .
#
# > Logic cannot choose among the solutions. Examples can show which are likely.
#
# Notes: Contrast sorting, which nobody learns from examples, because the input settles the output
# and we know how. Draw one block on the board, and move ink about inside it without changing the
# average. A camera loses information in the same way.

# %% [markdown] tags=["slide"]
# ## Examples supply what the input has lost
#
# The top two rows both shrink to the third. From that alone, a model fitted to 1,000 other digits
# draws the fourth.
#
# ![](enlarging)
#
# Notes: Its mean squared error is 1.6, against 3.3 for filling each block with its average, though
# nobody told it that strokes are continuous. Ask what it would do with a tiny face: it would draw
# it as handwriting. The first sitting ends here.

# %% [markdown] tags=["slide"]
# ## A loss of zero can be worthless
#
# This model stores 250 images with their labels. It looks each image up, and says 3 if it is not
# there.
#
# | Images | Mistakes |
# |---|---|
# | the 250 that it has seen | 0 |
# | 107 new ones | 53 |
#
# . . .
#
# > We want **generalisation**: doing well on samples that we have not met.
#
# Notes: By the last sitting's definition of learning, this model cannot be beaten. Ask what it
# fails to assume: that similar images tend to have the same label. Without an inductive bias, the
# seen samples say nothing about the unseen.

# %% [markdown] tags=["slide"]
# ## Keep some samples from the optimiser
#
# The **generalisation error** is the expected loss on a new sample.
#
# - The optimiser sees only the **training set**.
# - The mean loss on a separate **test set** estimates the generalisation error.
#
# . . .
#
# > This assumes that all samples, present and future, are drawn independently from one
# > distribution: they are **independent and identically distributed**, or i.i.d.
#
# Notes: The loss that was minimised is no fair estimate, as the look-up table showed. Files are
# often sorted, so shuffle before you divide. The last quarter of our penguin file has not one
# Adelie, though that is the commonest species.

# %% [markdown] tags=["slide"]
# ## Question: is this a fair test?
#
# You have 10,000 frames from 20 videos, and want to recognise objects in new videos. You shuffle
# the frames, and hold out a fifth.
#
# . . .
#
# > **Answer.** No. Nearly every test frame has a near twin in the training set, so a model that
# > only remembers will score well. Hold out whole videos.
#
# Notes: We have just told them to shuffle, so many will say yes. Ask which half of i.i.d. has
# failed. The test set must be new in the way that the future will be new.

# %% [markdown] tags=["slide"]
# ## A higher degree never raises the least training loss
#
# Predict mass from flipper length $x$, by a polynomial of **degree** $D$:
#
# $$f(x; w) = w_0 + w_1 x + w_2 x^2 + \dots + w_D x^D$$
#
# . . .
#
# Setting $w_D = 0$ gives every rule of degree $D - 1$, so the best of those is still on offer. The
# model's **capacity**, its range of rules, grows with $D$.
#
# . . .
#
# > Nothing of the kind protects the test loss.
#
# Notes: Ask for the reason behind the title before you give it. We fit by the squared loss, with an
# optimiser that the next lesson explains. The pictures that follow use only 20 training birds.

# %% [markdown] tags=["slide"]
# ## With too little capacity, both losses are high
#
# **Underfitting**: no rule on offer is good. Both losses are three times degree 1's.
#
# ![](degree#1)
#
# Notes: Take time over the picture. Dots are the 20 training birds, and triangles the test birds.
# The right-hand panel has both losses for every degree, on a log scale, with a dotted line at the
# degree shown. Ask which degree they would choose.

# %% [markdown] tags=["slide"]
# ## For 20 birds, degree 2 has the lowest test loss
#
# The parabola follows the trend, and ignores the scatter.
#
# ![](degree#2)
#
# Notes: Write the test loss, 0.175, on the board, because we shall come back to ask whether it can
# be trusted. Degrees 1 to 4 are all close, and another 20 birds might have picked a different one.

# %% [markdown] tags=["slide"]
# ## With too much capacity, the test loss soars
#
# **Overfitting**: the rule follows the training set's accidents.
#
# ![](degree#3)
#
# Notes: Two birds with equal flippers can differ in mass, and this curve bends to explain such
# differences. Point at the ends, where there is no training bird to hold it. It is the look-up
# table again, in a form that is harder to notice.

# %% [markdown] tags=["slide"]
# ## Predict: can more birds rescue degree 9?
#
# Set the degree to 9. With 20 training birds, the test loss is over 100. What will it be with 171?
#
# . . .
#
# > **Answer.** About 0.17. The capacity was too great only for so few birds.
#
# ![](degree)
#
# Notes: Take guesses to the nearest power of ten. Walk the degree up to 9, and then add birds a
# notch at a time. Have the room watch the two curves on the right close up.

# %% [markdown] tags=["slide"]
# ## A miss has three parts
#
# Hold one input $x$ still. A new label there is $y = \mu + \varepsilon$: its mean $\mu$, plus
# **noise** $\varepsilon$ with mean 0 and variance (mean square) $\sigma^2$.
#
# The prediction $\hat y$ at $x$ depends on the random training set, and has mean $m$.
#
# . . .
#
# | | | Why |
# |---|---|---|
# | $\hat y - y$ | $= \hat y - \mu - \varepsilon$ | put in $y$ |
# | | $= (m - \mu) + (\hat y - m) - \varepsilon$ | add and subtract $m$ |
#
# . . .
#
# > The first part is a constant. For i.i.d. samples the other two are independent, with mean 0.
#
# Notes: Make it concrete: μ is the mean mass of all the birds with one flipper length. The hard
# idea is that the prediction is random. Imagine every student catching 20 birds of their own, and
# fitting a curve to them.

# %% [markdown] tags=["slide"]
# ## The expected squared loss has three parts too
#
# Write $b = m - \mu$, a constant, and $e = \hat y - m$. Both $e$ and the noise $\varepsilon$ have
# mean 0, and they are independent. Let $\mathbb{E}$ average over both.
#
# | | | Why |
# |---|---|---|
# | $\mathbb{E}[(\hat y - y)^2]$ | $= \mathbb{E}[(b + e - \varepsilon)^2]$ | the three parts of a miss |
# | | $= b^2 + \mathbb{E}[e^2] + \mathbb{E}[\varepsilon^2] + 2\,\mathbb{E}[be - b\varepsilon - e\varepsilon]$ | multiply out |
# | | $= b^2 + \mathbb{E}[e^2] + \mathbb{E}[\varepsilon^2]$ | the products average to 0 |
# | | $= (m - \mu)^2 + \mathbb{E}[(\hat y - m)^2] + \sigma^2$ | put $b$ and $e$ back |
#
# . . .
#
# > This is the **bias-variance decomposition**.
#
# Notes: This is equation (1.2). Go through the three cross terms one by one, and ask why each
# averages to zero. The letters b and e are only shorthand for this slide.

# %% [markdown] tags=["slide"]
# ## Bias and variance are the model's, and noise is not
#
# The prediction $\hat y$ has the mean $m$. The label $y$ has the mean $\mu$.
#
# | Term | Name | What it measures |
# |---|---|---|
# | $(m - \mu)^2$ | **statistical bias**, squared | how wrong the mean prediction is |
# | $\mathbb{E}[(\hat y - m)^2]$ | **variance** | how the prediction varies between training sets |
# | $\sigma^2$ | **irreducible error** | noise that these features cannot predict |
#
# . . .
#
# > Under the squared loss, the best prediction is $\mu = \mathbb{E}[y \mid x]$, the **conditional
# > mean** of the label given the features.
#
# Notes: A model that always answered μ would make the first two rows zero. Among penguins with
# equal flippers, the mass has a variance of about 0.14 kg². Ask what could take the error below
# that: only another feature.

# %% [markdown] tags=["slide"]
# ## More capacity usually trades bias for variance
#
# Each thin curve is fitted to its own 12 noisy values of a sine wave. Lines underfit, with high
# bias. Degree 9 overfits, with high variance.
#
# ![](bias_variance)
#
# Notes: The data is simulated, so that for once we know the truth. In each panel, compare the mean
# fit with the truth for the bias, and then look at the spread for the variance. Add the two numbers
# over each panel, and the cubic wins.

# %% [markdown] tags=["slide"]
# ## Question: which model would more data help?
#
# | Model | Error on the training set | Error on new samples |
# |---|---|---|
# | A | 21% | 22% |
# | B | 1% | 22% |
#
# . . .
#
# > **Answer.** Model B overfits, and more samples make accidents harder to fit. Model A does hardly
# > better on the samples that it has seen, so it needs a richer model or better features.
#
# Notes: Take a vote, and ask someone from each side for a reason. The right-hand column alone
# cannot tell them apart, which is why we always look at both losses.

# %% [markdown] tags=["slide"]
# ## Choosing the best score also chooses good luck
#
# Let 1,000 classifiers label threes and eights by tossing coins. Keep the one that does best on 40
# images.
#
# | The winner, on | Gets right |
# |---|---|
# | the 40 images that chose it | about 75% |
# | 60 other images | about 50% |
#
# . . .
#
# > We chose degree 2 by its test loss, so that score is suspect too.
#
# Notes: Confess that we tried eleven degrees on the test birds, which is an arg min with ourselves
# as the optimiser. The coins show the effect with no merit mixed in. It grows with the number of
# candidates, and as the set shrinks.

# %% [markdown] tags=["slide"]
# ## Choosing among models needs a third set
#
# A **hyperparameter**, such as the degree, is fixed before the optimiser starts.
#
# | Set | It decides | It is used |
# |---|---|---|
# | training | the weights | all the time |
# | **validation** | the hyperparameters and the model | once for each candidate |
# | test | nothing | once, for the report |
#
# . . .
#
# Short of samples? In **cross-validation**, each part of the non-test data takes a turn as the
# validation set. Average the scores.
#
# Notes: Ask why the training loss cannot choose the degree: it would always take the highest. This
# choosing is called model selection. For cross-validation, draw a bar cut into five folds, and
# shade a different one for each of five fits.

# %% [markdown] tags=["slide"]
# ## Open the test set once, at the end
#
# The birds that chose degree 2 were really a validation set. We had locked 86 others away.
#
# | Set | Birds | Mean squared error (kg²) |
# |---|---|---|
# | training | 20 (of 171 available) | 0.188 |
# | validation | 85 | 0.175 |
# | test | 86 | **0.152** |
#
# . . .
#
# > Report 0.152, give or take 0.02: the standard deviation of the 86 losses, divided by
# > $\sqrt{86}$.
#
# Choosing flatters a score on average, and not on every occasion.
#
# Notes: Someone will object that the test loss is the lowest of the three. A mean over so few birds
# is itself uncertain, by about as much as the gap. The typical miss is about 0.4 kg, and the figure
# stays fair only if we do not now go back and try something else.

# %% [markdown] tags=["slide"]
# ## Every learning system rests on five choices
#
# | Choice | The question | For the penguins |
# |---|---|---|
# | **features** | What is the model shown? | flipper length and its powers |
# | **split** | Which data trains, chooses, judges? | a half and two quarters |
# | **model** | Which rules are possible? | weighted sums |
# | **loss** | What does a miss cost? | its square |
# | **optimiser** | How is the least loss found? | least squares, next time |
#
# Notes: The computer found the weights, but we decided everything in this table. Have the room fill
# in the last column for the decision stump, and notice that it had no split. When a system
# disappoints, ask which of the five is at fault.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - A model is a family of rules. Without its assumptions, there is no generalisation.
# - Learning searches for the weights with the least mean loss on the training set.
# - Adding rules never raises that least loss. It usually trades bias for variance, and may raise
#   the test loss.
# - Fit on the training set, choose on the validation set, and report on the test set, once.
#
# Notes: Set the five exercises, one of which is a complete learning algorithm. Leave them with a
# puzzle: our optimiser found the best of infinitely many polynomials in an instant, and it cannot
# have tried them all.
