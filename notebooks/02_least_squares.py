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
# # 02 · Least squares
#
# The people who measured our penguins, on three islands off the Antarctic Peninsula, recorded both
# the flipper length and the mass of 342 birds. Suppose that next season the scales are broken. How
# well could they weigh a penguin with a ruler?

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.least_squares import pictures, scenes

birds = cl.load_penguins(["flipper_length_mm"], target="body_mass_g")
flipper, mass = birds.X, birds.y  # shapes (342, 1) and (342,), in millimetres and grams

line = cl.least_squares(flipper, mass)
print("mass = {:.2f} + {:.4f} × flipper length".format(*line.weights))

# %% tags=["figure"] name="best_line"
fig, ax = plots.figure()
ends = np.array([[170.0], [233.0]])
through_origin = (flipper[:, 0] @ mass) / np.sum(flipper**2)
ax.plot(flipper, mass, ".", color=plots.SKY)
ax.plot(ends, line.predict(ends), "-", color=plots.RED, label="the best line")
ax.plot(ends, through_origin * ends, "--", color=plots.BLACK, label="the best line through (0, 0)")
ax.set(xlabel="flipper length (mm)", ylabel="body mass (g)")
ax.legend(loc="upper left")
plots.show(
    fig,
    alt="Mass against flipper length for 342 penguins. The best line runs up the middle of the "
    "cloud. The best line through the origin is much too flat.",
)

# %% [markdown]
# **Figure 2.1.** Body mass against flipper length for 342 penguins. The solid line has the least
# mean squared error of all lines, and the dashed one of all lines through the origin.

# %% tags=["claim"]
assert np.allclose(line.weights, [-5780.83135808, 49.68556641]) and len(mass) == 342
assert len(set(cl.load_penguins(target="island").y)) == 3

# %% [markdown]
# Each millimetre of flipper is worth about 50 grams. Of all the straight lines that there are, the
# solid one has the least squared loss. Fitting it is called **linear regression**, by the method of
# **least squares** (ordinary least squares, or OLS). `cl.least_squares` found the line without
# trying any others. This is one of the very few learning problems whose arg min has a formula. We
# shall derive the formula, and you will write it in three lines that work for any number of
# features and outputs. Then we shall type it in exactly as the books print it, and watch it give
# wrong answers.
#
# You need models and losses from [the last lesson](01_learning_from_data.ipynb), and partial
# derivatives and eigenvalues from [the warm-up](00_start_here.ipynb).
#
# **Sitting 1 of 2: about 50 minutes.** The normal equations, and their geometry.

# %% [markdown]
# ## The linear model
#
# A **linear model** multiplies each of the $d$ features by its own weight, adds up the results, and
# adds one more number $w_0$, called the **bias**, or intercept:
#
# $$f(x; w) = w_0 + w_1 x_1 + \dots + w_d x_d.$$
#
# The weight, or coefficient, $w_j$ is how much the prediction rises when feature $j$ goes up by one
# and the others stay fixed. The bias is the prediction when every feature is zero, and has nothing
# to do with the statistical bias of the last lesson. No penguin has a flipper of length zero, and
# none weighs $-5781$ grams, but we cannot do without that number. With no bias the line must pass
# through the origin, like the dashed line in Figure 2.1.
#
# The bias is a nuisance in algebra, since it is the one weight with no feature to multiply. So we
# give it one, a feature whose value is always 1. This is the **bias trick**. We mark the longer
# vector, the *augmented* feature vector, with a tilde, and the whole model becomes a dot product:
#
# $$\tilde x = (1, x_1, \dots, x_d), \qquad f(x; w) = w^\top \tilde x.$$
#
# Stack the $n$ vectors $\tilde x_i$ as the rows of a matrix $\tilde X$, which is known as the
# **design matrix**. One matrix product then makes all $n$ predictions:
#
# $$\hat y = \tilde X w.$$
#
# The features need not be raw measurements. They can be any fixed **basis functions** $\phi_j(x)$
# of the input, such as the powers $x^j$ of the last lesson. Books then write the model as
# $w^\top \phi(x)$, and the design matrix as $\Phi$.

# %% [markdown]
# ### Exercise: the bias trick
#
# Write `design_matrix(X)`. Given `X` of shape `(n, d)`, it returns $\tilde X$, of shape
# `(n, d + 1)`, with the ones in the first column. The library's version is `cl.with_ones`. Leave it
# alone here, and use it freely afterwards.


# %%
def design_matrix(X):
    ### BEGIN SOLUTION
    return np.column_stack([np.ones(len(X)), X])
    ### END SOLUTION


check("design_matrix", design_matrix)

# %% [markdown]
# ## The loss surface
#
# With the squared loss, the empirical risk of this model is its mean squared error,
#
# $$C(w) = \frac1n \sum_{i=1}^n (w^\top \tilde x_i - y_i)^2. \tag{2.1}$$
#
# Its units are square grams, which are hard to imagine, so we shall often quote $\sqrt{C}$, the
# size of a typical miss. This is the root-mean-square error, or **RMS error**.
#
# There are two ways to picture a model, and the whole course moves between them. In the space of
# the data, each bird is a point and the model is a line. In the space of the weights, the whole
# model is a single point $(w_0, w_1)$, and the birds have become a loss surface, whose height at
# that point is $C(w)$.

# %% [markdown]
# The explorer shows both. To keep the bias on the page, we measure flippers from 190 mm here, so
# that $w_0$ is the predicted mass of a bird with a 190 mm flipper.
#
# > **Predict.** You move the slope slider until the loss is least. Then you do the same with the
# > bias slider. Have you found the best line?
#
# <details><summary>Answer</summary>
#
# Not yet. The best slope depends on the bias, so moving the bias spoils the slope that you had just
# chosen. You have to go back and forth.
#
# </details>
#
# Get the RMS error below 400 g, and watch the path that your point takes.

# %% name="line_and_bowl"
explore(scenes.line_and_bowl())

# %% [markdown]
# **Figure 2.2.** One linear model, seen twice. Left: a line through the penguins, with sticks for
# its misses on a few of them. Right: the same line as a point on the contours of the loss, which
# are darker where it is lower.

# %% [markdown]
# The loss has one minimum, near $w_0 = 3650$ and $w_1 = 50$, where the RMS error is 393 g. Its
# contours are tilted ellipses. Most of the birds have flippers longer than 190 mm (the dotted
# line), where a higher bias and a steeper slope both raise the prediction, so each can partly make
# up for the other. Because of that tilt, one slider at a time takes you down a staircase. To go
# straight to the bottom we must solve for the weights together.

# %% tags=["claim"]
shifted = cl.SquaredLoss(flipper - 190, mass)
grid = np.array([[shifted.loss([b, s]) ** 0.5 for s in scenes.SLOPES] for b in scenes.BIASES])
row, column = np.unravel_index(grid.argmin(), grid.shape)
assert (scenes.BIASES[row], scenes.SLOPES[column], round(grid.min())) == (3650, 50, 393)
first = grid[scenes.BIASES.index(4250)].argmin()
assert grid[:, first].min() > 400 and np.mean(flipper > 190) > 0.6

# %% [markdown]
# ## The normal equations
#
# At the minimum the surface is level in every direction, so every partial derivative of $C$ is
# zero. Take one weight $w_j$, and one term of equation (2.1). It is the square of the miss
# $w^\top \tilde x_i - y_i$. By the chain rule, its derivative is twice the miss, times the
# derivative of the miss. In the miss, $w_j$ appears just once, multiplied by $\tilde x_{ij}$, which
# is entry $j$ of $\tilde x_i$. So
#
# $$\frac{\partial C}{\partial w_j}
#   = \frac2n \sum_i (w^\top \tilde x_i - y_i)\,\tilde x_{ij}.$$
#
# There is one of these for each $j = 0, \dots, d$, and they differ only in the last factor. Stack
# them into a vector, the gradient, and that factor becomes the whole of $\tilde x_i$:
#
# $$\nabla C(w) = \frac2n \sum_i (w^\top \tilde x_i - y_i)\,\tilde x_i.$$
#
# Set this to zero, drop the $2/n$, and move the terms with $y_i$ to the right:
#
# $$\sum_i (w^\top \tilde x_i)\,\tilde x_i = \sum_i y_i\,\tilde x_i.$$

# %% [markdown]
# The unknown $w$ is still buried in the sum. But $w^\top \tilde x_i$ is only a number, equal to
# $\tilde x_i^\top w$, and a number can be written on either side of a vector. So each term on the
# left is $\tilde x_i (\tilde x_i^\top w) = (\tilde x_i \tilde x_i^\top)\,w$. The column times the
# row, $\tilde x_i \tilde x_i^\top$, is an **outer product**: a square matrix that holds the product
# of every pair of the sample's features. Now $w$ comes out of the sum, and we have the
# **normal equations**:
#
# $$\Big(\sum_i \tilde x_i \tilde x_i^\top\Big)\,w = \sum_i y_i\,\tilde x_i. \tag{2.2}$$
#
# Call the matrix $A$ and the right-hand side $b$. If $A$ has an inverse, then $w = A^{-1} b$:
#
# $$w = \Big(\sum_i \tilde x_i \tilde x_i^\top\Big)^{-1} \sum_i y_i\,\tilde x_i.$$
#
# The sums need no loop. Entry $(j, k)$ of $A$ is $\sum_i \tilde x_{ij} \tilde x_{ik}$, the dot
# product of columns $j$ and $k$ of the design matrix, and entry $j$ of $b$ is the dot product of
# column $j$ with the vector $y$ of all the labels. In other words,
#
# $$A = \tilde X^\top \tilde X, \qquad b = \tilde X^\top y, \qquad
#   w = (\tilde X^\top \tilde X)^{-1} \tilde X^\top y. \tag{2.3}$$
#
# $A$ is called the **Gram matrix** of the columns, and
# $(\tilde X^\top \tilde X)^{-1} \tilde X^\top$ is the **pseudo-inverse** of $\tilde X$.

# %% [markdown]
# However many samples there are, this is only $d + 1$ linear equations in $d + 1$ unknowns. It is
# worth doing once by hand. Take the three points $(0, 1)$, $(1, 2)$ and $(2, 6)$:
#
# $$\tilde X = \begin{pmatrix} 1 & 0 \\ 1 & 1 \\ 1 & 2 \end{pmatrix}, \quad
#   y = \begin{pmatrix} 1 \\ 2 \\ 6 \end{pmatrix}, \quad
#   A = \begin{pmatrix} 3 & 3 \\ 3 & 5 \end{pmatrix}, \quad
#   b = \begin{pmatrix} 9 \\ 14 \end{pmatrix}.$$
#
# The equations are $3w_0 + 3w_1 = 9$ and $3w_0 + 5w_1 = 14$. Subtracting one from the other gives
# $w_1 = 2.5$, and then $w_0 = 0.5$. The line predicts $0.5$, $3$ and $5.5$.
#
# ### Exercise: the normal equations
#
# Write `solve_normal_equations(X, y)`, for `X` of shape `(n, d)` and `y` of shape `(n,)`. Return
# the $d + 1$ weights, with the bias first. Assume that $A$ has an inverse. `np.linalg.solve(A, b)`
# finds the $w$ for which $Aw = b$. The ready-made fitters (`cl.least_squares`, `np.linalg.lstsq`,
# `np.linalg.pinv` and `np.polyfit`) will not pass, here or later in this lesson.


# %%
def solve_normal_equations(X, y):
    ### BEGIN SOLUTION
    design = cl.with_ones(X)
    return np.linalg.solve(design.T @ design, design.T @ y)
    ### END SOLUTION


check("solve_normal_equations", solve_normal_equations)

# %% tags=["claim"]
three = np.array([[0.0], [1], [2]]), np.array([1.0, 2, 6])
assert [side.tolist() for side in scenes.normal_equations(*three)] == [[[3, 3], [3, 5]], [9, 14]]
assert np.allclose(cl.with_ones(three[0]) @ solve_normal_equations(*three), [0.5, 3, 5.5])
assert np.allclose(solve_normal_equations(flipper, mass), line.weights)

# %% [markdown]
# ## Residuals and projection
#
# The **residual** of a sample is the part of its label that the model fails to predict,
# $r_i = y_i - \hat y_i$. All $n$ together make the vector $r = y - \tilde X w$, and the loss is
# $\lVert r\rVert^2 / n$. Move everything in the normal equations (2.2) to one side, and they turn
# into a statement about residuals:
#
# $$\tilde X^\top y - \tilde X^\top \tilde X w = \tilde X^\top r = 0. \tag{2.4}$$
#
# > At the best fit, the residuals are perpendicular to every column of $\tilde X$.
#
# "Normal" and "orthogonal" both mean perpendicular, and this is where the equations get their name.
# The vectors $\tilde X w$ that the model can produce are the combinations of the columns. They form
# a flat sheet in $n$-dimensional space, the **column space** of $\tilde X$. The labels $y$ are a
# point off the sheet, and $\hat y$ is the nearest point on it, the **orthogonal projection** of
# $y$.

# %% tags=["figure"] name="projection"
plots.show(
    pictures.projection(),
    alt="Two columns span a plane. The vector of labels rises out of it, and the prediction lies "
    "in it directly beneath. The residual joins them at a right angle to the plane. A dotted line "
    "from the labels to another point of the plane is longer.",
)

# %% [markdown]
# **Figure 2.3.** Least squares as a projection, sketched for three samples and two weights. The
# space has an axis for each sample. The residual $r$ meets the column space at a right angle, so
# any other prediction (dotted) is further from the labels.

# %% [markdown]
# For the column of ones, equation (2.4) says that the residuals add up to zero, as $0.5$, $-1$ and
# $0.5$ do in our three-point example. For the flipper column, it says that they have no upward or
# downward trend. If they had, we could tilt the line and do better.

# %%
residuals = mass - line.predict(flipper)
print(f"the residuals' sum                          {residuals.sum():.1e}")
print(f"their dot product with the flipper lengths  {residuals @ flipper[:, 0]:.1e}")

# %% [markdown]
# The two numbers printed above are zero, apart from rounding. The same fact closes a gap in our
# derivation. A zero gradient could also mean a maximum or a saddle point, so how do we know that we
# have found a minimum? Change the solution $w$ by any vector $v$. The residuals become
# $r - \tilde X v$, and multiplying out the square gives
#
# $$\lVert r - \tilde X v\rVert^2
#   = \lVert r\rVert^2 - 2\,v^\top \tilde X^\top r + \lVert \tilde X v\rVert^2.$$
#
# The middle term is zero, by equation (2.4), which leaves Pythagoras' theorem for the triangle with
# two dotted sides in Figure 2.3. Divide by $n$:
#
# $$C(w + v) = C(w) + \tfrac1n \lVert \tilde X v\rVert^2. \tag{2.5}$$
#
# The last term is never negative, so no other weights do better. It also equals
# $\tfrac1n v^\top A v$. So the loss is a quadratic, and $A$ is positive semi-definite.

# %% tags=["claim"]
assert np.allclose(cl.with_ones(flipper).T @ residuals, 0, atol=1e-4)
v, problem = np.array([300.0, -2.0]), cl.SquaredLoss(flipper, mass)
rise = v @ scenes.normal_equations(flipper, mass)[0] @ v / 342
assert np.isclose(problem.loss(line.weights + v), problem.loss(line.weights) + rise)

# %% [markdown]
# **Sitting 2 of 2: about 50 minutes.** Judging a fit, why the loss is a square, and when the
# formula fails.
#
# ## Goodness of fit
#
# Is an RMS error of 393 g good? That depends on what we could do with no ruler at all. A model with
# only a bias must have residuals that add up to zero, so it predicts the mean mass $\bar y$ for
# every bird, and its RMS error is 801 g. The usual way to compare the two is the share of that
# baseline's loss which the model removes, the **coefficient of determination**:
#
# $$R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2}.$$
#
# The sum on top is the **residual sum of squares**, or sum-of-squares error. For the penguins,
# $R^2 = 1 - 393^2/801^2 = 0.76$.
#
# ### Exercise: better than the mean?
#
# Write `r_squared(y, predicted)`, for two arrays of shape `(n,)`. The predictions may come from any
# model, so do not assume that their residuals add up to zero. Despite its name, the result can be
# negative. The labels will not all be equal.


# %%
def r_squared(y, predicted):
    ### BEGIN SOLUTION
    return 1 - np.sum((y - predicted) ** 2) / np.sum((y - y.mean()) ** 2)
    ### END SOLUTION


check("r_squared", r_squared)

# %% [markdown]
# One number cannot tell you *how* a model is wrong, so always plot the residuals as well. Least
# squares has removed every straight-line trend with the features that it was given. Any pattern
# that remains is something that it could not express, or was not told.

# %% tags=["figure"] name="residuals"
species = cl.load_penguins().y
fig, axes = plots.figure(3, size=(7.6, 2.8), sharex=True, sharey=True)
for ax, name, colour in zip(axes, np.unique(species), plots.COLOURS):
    theirs = residuals[species == name]
    ax.plot(flipper[species == name], theirs, ".", color=colour)
    ax.axhline(0, color=plots.BLACK, lw=1)
    ax.set(title=f"{name}: mean {theirs.mean():+.0f} g", xlabel="flipper length (mm)")
axes[0].set(ylabel="residual (g)")
plots.show(
    fig,
    alt="Residuals against flipper length for each species. Adelie and Gentoo penguins scatter "
    "about zero, but most Chinstraps lie below it.",
)

# %% [markdown]
# **Figure 2.4.** The residuals of the line that predicts mass from flipper length, for each
# species. Most Chinstraps lie below zero, so the line overestimates them.

# %% [markdown]
# Chinstrap penguins are on average 216 g lighter than their flippers suggest. We can tell the model
# about species with two more features, one that is 1 for a Chinstrap and 0 otherwise, and one that
# does the same for a Gentoo. Such features are called **indicator variables**, or dummy variables.
# There are now four normal equations.

# %%
species = cl.load_penguins().y
with_species = np.column_stack([flipper, species == "Chinstrap", species == "Gentoo"])
better = cl.least_squares(with_species, mass)


def rms_error(X, w):
    return cl.SquaredLoss(X, mass).loss(w) ** 0.5


print(better)
print(f"RMS error {rms_error(with_species, better.weights):.0f} g")

# %% [markdown]
# A Chinstrap is now predicted to be 207 g lighter than an Adelie with the same flipper, and a
# Gentoo 267 g heavier. The flipper's own weight has dropped from 50 to 41, because some of what it
# had been credited with was really the difference between the species. A weight is not a property
# of its feature alone. It depends on which other features are present.

# %% tags=["claim"]
assert round(mass.std()) == 801 and round(r_squared(mass, line.predict(flipper)), 2) == 0.76
assert round(residuals[species == "Chinstrap"].mean()) == -216
assert better.weights[1:].round().tolist() == [41, -207, 267]

# %% [markdown]
# ## Least squares as maximum likelihood
#
# Why square the misses, and not take their absolute values? Suppose that each label really is a
# linear function of the features, plus independent noise from a **Gaussian distribution** (a normal
# distribution) with mean 0 and variance $\sigma^2$. The probability density of the label is then
#
# $$p(y_i \mid x_i; w) = \frac{1}{\sqrt{2\pi\sigma^2}}
#   \exp\Big(-\frac{(y_i - w^\top \tilde x_i)^2}{2\sigma^2}\Big).$$
#
# Independent densities multiply. Their product $L(w)$, read as a function of the weights with the
# data held fixed, is the **likelihood**. The method of **maximum likelihood** chooses the weights
# under which the labels that we saw are most probable. A logarithm turns the product into a sum
# without moving its maximum, so we may as well minimise the **negative log-likelihood**:
#
# $$-\log L(w) = \frac n2 \log(2\pi\sigma^2)
#   + \frac1{2\sigma^2} \sum_i (y_i - w^\top \tilde x_i)^2. \tag{2.6}$$
#
# Only the sum depends on $w$, and it is $n\,C(w)$.
#
# > With independent Gaussian noise of constant variance, maximum likelihood is least squares.

# %% [markdown]
# The derivative of equation (2.6) with respect to $\sigma$ is $n/\sigma - n\,C(w)/\sigma^3$, which
# is zero at $\sigma^2 = C(w)$. So the RMS error, 393 g, is the maximum likelihood estimate of
# $\sigma$. A Gaussian puts about 95% of its values within two standard deviations, and 95% of our
# residuals do lie there.
#
# A loss, then, is an assumption about the noise. A Gaussian makes a very large miss almost
# impossible, so least squares will move the whole line to accommodate one **outlier**, such as a
# mistyped mass. Other assumptions give other losses, as in Problem 2.4 and in
# [logistic regression](07_logistic_regression.ipynb).

# %% tags=["claim"]
sigmas = np.arange(300, 500)
surprises = 171 * np.log(2 * np.pi * sigmas**2) + residuals @ residuals / (2 * sigmas**2)
assert sigmas[surprises.argmin()] == 393
assert round(np.mean(abs(residuals) < 2 * residuals.std()), 2) == 0.95

# %% [markdown]
# ## Regression with several outputs
#
# Suppose that each label is a vector of $m$ numbers. Give each output its own weight vector, and
# set these side by side as the columns of a $(d + 1) \times m$ matrix $W$. Stack the labels as the
# rows of an $n \times m$ matrix $Y$. The predictions are then $\tilde X W$.
#
# The loss of a sample is the sum of its outputs' squared misses, so the mean loss is a sum of $m$
# ordinary losses, and each column of $W$ appears in just one of them. We therefore have $m$
# separate problems. Each has its own right-hand side, but they share the matrix $A$, which never
# involved the labels, and we can write them all at once:
#
# $$\tilde X^\top \tilde X\,W = \tilde X^\top Y.$$

# %% [markdown]
# That is all there was to the last lesson's model for enlarging digits, with $d = 16$ and $m = 64$.
# Now we can look inside it. After the row of biases, $W$ has a row for each block of the small
# image. That row says how ink in the block changes each of the 64 output pixels, so it can be drawn
# as a picture. We draw the four central blocks. Those at the sides seldom hold much ink, so the
# data says little about their weights.

# %%
originals = cl.load_digits().X[:1000]
small = originals.reshape(-1, 4, 2, 4, 2).mean(axis=(2, 4)).reshape(-1, 16)
W = cl.least_squares(small, originals).weights
W.shape

# %% tags=["figure"] name="central_rows"
plots.show(
    pictures.central_rows(W),
    alt="Four grids of 8 by 8 weights. In each, the four pixels of a framed block have weights "
    "near 1, and the pixels outside it have smaller weights of both signs.",
)

# %% [markdown]
# **Figure 2.5.** Four rows of the weight matrix that enlarges digits. Each shows what ink in one
# central block of the small image (framed) adds to each pixel of the large one.

# %% [markdown]
# A block's ink goes mainly to its own four pixels, each with a weight near 1. The eight pixels that
# share a side with the frame gain a little too, on average, since strokes continue across it. And
# the weights add up to exactly 4 inside the frame, and to 0 in every other block. The model has
# found out that four pixels must average to their block, which we never told it.
#
# ### Exercise: many outputs at once
#
# Write `predict_outputs(X, Y, X_new)`. Fit a linear model, with biases, to `X` of shape `(n, d)`
# and `Y` of shape `(n, m)`. Return its predictions for the rows of `X_new`, with one row for each
# new sample and one column for each output. Assume that $A$ has an inverse.


# %%
def predict_outputs(X, Y, X_new):
    ### BEGIN SOLUTION
    design = cl.with_ones(X)
    W = np.linalg.solve(design.T @ design, design.T @ Y)
    return cl.with_ones(X_new) @ W
    ### END SOLUTION


check("predict_outputs", predict_outputs)

# %% tags=["claim"]
assert np.allclose(predict_outputs(small, originals, small), cl.with_ones(small) @ W)
for block in pictures.CENTRAL.values():
    grid, (top, left) = W[1 + block].reshape(8, 8), 2 * np.array(divmod(block, 4))
    down, across = slice(top, top + 2), slice(left, left + 2)
    beside = np.r_[grid[[top - 1, top + 2], across], grid[down, [left - 1, left + 2]].T]
    assert abs(grid[down, across] - 1).max() < 0.25 and 0 < beside.mean() < 0.25
    assert np.allclose(grid.reshape(4, 2, 4, 2).sum(axis=(1, 3)).ravel(), 4 * np.eye(16)[block])
assert small.reshape(-1, 4, 4)[:, :, [0, 3]].mean() < 0.1

# %% [markdown]
# ## Collinearity
#
# Several times now we have said "if $A$ has an inverse". To see what could go wrong, suppose that a
# second person measures every flipper again, and that we use both measurements as features. (We
# simulate the second by adding random errors to the first.)
#
# > **Predict.** As the two measurements agree more and more closely, what happens to the weights?
# > And what happens to the predictions for new birds?
#
# <details><summary>Answer</summary>
#
# You might expect the weights to settle at 25 each. Instead they fly apart, one hugely positive and
# the other hugely negative, and differently for each training set. The predictions are as good as
# ever.
#
# </details>
#
# Find the point at which some fits begin to claim that a longer flipper makes a *lighter* bird, so
# that $w_1 < 0$. Keep an eye on the sum $w_1 + w_2$.

# %% name="twins"
explore(scenes.twin_columns())

# %% [markdown]
# **Figure 2.6.** Left: two measurements of each flipper, used as two features. Right: their weights
# in 60 fits, each to a different 40 birds. As the measurements come to agree, the weights spread
# along a line on which their sum is constant.

# %% [markdown]
# Negative values of $w_1$ appear when the two measurements disagree by about 1.5 mm. The data fixes
# the sum of the two weights at about 50, but says almost nothing about how to share it out.
# Equation (2.5) tells us why. Add 1 to one weight and take 1 from the other, so that
# $v = (0, 1, -1)$. Then $\tilde X v$ is the difference between the two columns, which is nearly
# zero, and so the loss hardly rises. The loss surface has become a long valley, and the accidents
# of the training set decide where along it the lowest point lies. The weights have a high variance.
#
# In the extreme case, one column is exactly a combination of the others. The columns are then
# called **collinear**, or linearly dependent (statisticians speak of multicollinearity), and these
# statements all say the same thing:
#
# - $\tilde X v = 0$ for some $v$ that is not zero.
# - $Av = 0$, so $A$ has a zero eigenvalue and no inverse. It is **singular**.
# - If $w$ is a best fit, so is $w$ plus any multiple of $v$.
#
# (The first two are linked by $v^\top A v = \lVert \tilde X v\rVert^2$.) Collinearity is not
# exotic. It happens with a pixel that is blank in every image, and whenever there are fewer samples
# than weights. It would have happened if we had added a third species column, for Adelie, since the
# three would add up to the column of ones. Best fits still exist in all of these cases, but the
# formula fails. The best fit is unique exactly when the columns are linearly independent, and
# $\tilde X$ is then said to have **full column rank**.

# %% [markdown]
# Of the many best fits, `cl.least_squares` returns the **minimum-norm solution**, whose weights
# $w_1, \dots, w_d$ make the shortest vector. Given the same column twice, it shares the weight
# equally. Another remedy is *ridge regression*, which adds a positive multiple of
# $w_1^2 + \dots + w_d^2$ to the loss. That shrinks the weights towards zero, and always leaves a
# single best fit. The first assignment derives it.

# %%
cl.least_squares(np.column_stack([flipper, flipper]), mass)

# %% tags=["claim"]
assert scenes.twin_fits(2)[1][:, 0].min() > 0 > scenes.twin_fits(1.5)[1][:, 0].min()
for seed in range(3):
    (_, far, far_miss), (_, near, near_miss) = (scenes.twin_fits(w, seed) for w in (20, 0.3))
    assert far[:, 0].min() > 0 > scenes.twin_fits(1, seed)[1][:, 0].min()
    assert near.std() > 20 * far[:, 0].std() and abs(near.sum(axis=1) - 50).max() < 20
    assert np.isclose(far_miss.mean(), near_miss.mean())
assert (
    np.linalg.matrix_rank(cl.with_ones(np.column_stack([with_species, species == "Adelie"]))) == 4
)

# %% [markdown]
# ## Rounding error: do not form the inverse
#
# You might hope that the computer would tell you when there is no inverse. Let us give it the
# flipper length twice, in millimetres and in some other unit, and type in equation (2.3) just as it
# is written. The second column adds nothing, so the right answer is an RMS error of 393 g.


# %%
def by_inverse(X):
    A, b = scenes.normal_equations(X, mass)
    try:
        return f"{rms_error(X, np.linalg.inv(A) @ b):,.1f} g"
    except np.linalg.LinAlgError:
        return "no inverse"


def by_library(X):
    return f"{rms_error(X, cl.least_squares(X, mass).weights):,.1f} g"


# %%
print(f"{'mm and':<8} {'inverse':>12} {'library':>12}")
for unit, millimetres in {"cm": 10, "m": 1000, "inches": 25.4, "feet": 304.8}.items():
    twice = np.column_stack([flipper, flipper / millimetres])
    print(f"{unit:<8} {by_inverse(twice):>12} {by_library(twice):>12}")

# %% [markdown]
# What you see in the middle column depends on your computer, because it is made of rounding errors.
# Numbers are stored to about 16 significant digits. Where the working should produce an exact zero,
# it often produces a tiny number instead, and NumPy divides by that and carries on. "No inverse" is
# the lucky outcome. The other is a wrong answer with no warning, and it may be only slightly wrong,
# which makes it harder to catch.
#
# The same thing happens with columns that are not collinear at all. Here are polynomials in the raw
# flipper length. We know from the last lesson that a higher degree can never raise the training
# loss, so the RMS error should only go down.

# %%
print(f"{'degree':<8} {'inverse':>12} {'library':>12}")
for degree in range(1, 11):
    powers = cl.polynomial_features(flipper, degree)
    print(f"{degree:<8} {by_inverse(powers):>12} {by_library(powers):>12}")


# %% tags=["claim"]
def grams(text):
    return np.inf if text == "no inverse" else float(text[:-2].replace(",", ""))


pairs = [np.column_stack([flipper, flipper / unit]) for unit in (10, 1000, 25.4, 304.8)]
assert {by_library(X) for X in pairs} == {"393.1 g"}
assert max(grams(by_inverse(X)) for X in pairs) > 394
ladder = [cl.polynomial_features(flipper, degree) for degree in range(1, 11)]
assert (np.diff([grams(by_library(X)) for X in ladder]) <= 0).all()
assert max(grams(by_inverse(X)) for X in ladder) > 394
assert all(by_inverse(X) == by_library(X) for X in ladder[:3])
assert round(np.log10(ladder[-1][:, -1].mean())) == 23
assert np.corrcoef(ladder[-1].T)[-1, -2] > 0.999
assert 1 + 1e-16 == 1
tidy = cl.polynomial_features((flipper - 200) / 30, 10)
assert by_inverse(tidy) == by_library(tidy) == by_library(ladder[-1])

# %% [markdown]
# The two methods agree at low degrees. Then the inverse's "best" polynomial becomes worse than the
# straight line. These columns are **badly scaled**: the first is all ones, and the last is around
# $10^{23}$. Worse, the flippers are all far from zero compared with their spread, and over so short
# a range one high power is almost a multiple of the next. So the columns are nearly collinear too,
# and $A$ is *ill-conditioned*: tiny errors in it make large errors in $w$.
#
# The damage begins when we form $A$, because that *squares* small differences. Take two columns
# that differ by a small number $\varepsilon$:
#
# $$\begin{pmatrix} 1 & 1 \\ 0 & \varepsilon \end{pmatrix}^\top
#   \begin{pmatrix} 1 & 1 \\ 0 & \varepsilon \end{pmatrix}
#   = \begin{pmatrix} 1 & 1 \\ 1 & 1 + \varepsilon^2 \end{pmatrix}.$$
#
# With $\varepsilon = 10^{-8}$, the computer can easily tell the columns apart. But $1 + 10^{-16}$
# is stored as exactly 1, and in $A$ the difference is gone. Inverting then adds harm of its own.
# The inverse of such a matrix has enormous entries, and multiplying it by $b$ relies on their
# cancelling almost perfectly. There are three defences:
#
# 1. Shift and scale the features to lie around zero, as we did in the last lesson.
# 2. To solve equations, use `np.linalg.solve`. Never form an inverse just to multiply by it.
# 3. Best of all, do not form $A$. The solver `np.linalg.lstsq` does not, and the next section shows
#    one way to avoid it.

# %% [markdown]
# ## The QR factorisation (optional)
#
# We can avoid forming $A$ because of one observation. If the columns of the design matrix were
# perpendicular and of length 1, then $A$ would be the identity, and there would be nothing to
# solve. We can make them so. Scale the first column to length 1. From the second, subtract its
# component along the first, and scale what is left. From the third, subtract its components along
# both, and so on. This is the **Gram-Schmidt process**. Put the new columns in a matrix $Q$, and
# record in a square matrix $R$ how to rebuild the old ones from them. (This $R$ has nothing to do
# with $R^2$.) The result is the **QR factorisation**:
#
# $$\tilde X = QR, \qquad Q^\top Q = I.$$
#
# Each old column needs only the new ones up to its own, so $R$ is zero below its diagonal. It is
# invertible unless the columns are collinear. And a difference of $\varepsilon$ between two columns
# appears in $R$ as $\varepsilon$, and not as $\varepsilon^2$.

# %% [markdown]
# ### Exercise: least squares without squaring
#
# This one is a challenge, and starts on paper. Put $\tilde X = QR$ into the normal equations, and
# simplify them until neither $\tilde X^\top \tilde X$ nor $R^\top R$ is left. Then write
# `solve_by_qr(X, y)`, with the same arguments and result as `solve_normal_equations`. You get the
# factors of a matrix `M` from `Q, R = np.linalg.qr(M)`. One case in the check has two columns
# so nearly equal that the normal equations cannot pass it.


# %%
def solve_by_qr(X, y):
    ### BEGIN SOLUTION
    Q, R = np.linalg.qr(cl.with_ones(X))
    return np.linalg.solve(R, Q.T @ y)  # RᵀRw = RᵀQᵀy, and Rᵀ cancels
    ### END SOLUTION


check("solve_by_qr", solve_by_qr)

# %% tags=["claim"]
shared = cl.least_squares(np.column_stack([flipper, flipper]), mass).weights
assert np.allclose(shared[1:], line.weights[1] / 2)
for X in ladder[:8]:
    assert abs(rms_error(X, solve_by_qr(X, mass)) - grams(by_library(X))) < 0.1

# %% [markdown]
# ## In scikit-learn (optional)
#
# `LinearRegression` adds the bias itself, and keeps it in `intercept_`, apart from the other
# weights in `coef_`. So give it `X`, and not the design matrix. With several outputs, `coef_` has a
# row for each output, where our $W$ has a column. Its `score` is $R^2$.
#
# ```python
# from sklearn.linear_model import LinearRegression
#
# birds = cl.load_penguins(["flipper_length_mm", "bill_length_mm"], target="body_mass_g")
# model = LinearRegression().fit(birds.X, birds.y)
#
# ours = cl.least_squares(birds.X, birds.y)
# np.allclose([model.intercept_, *model.coef_], ours.weights)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - With a 1 in front of each sample, a linear model is $f(x; w) = w^\top \tilde x$.
# - Its squared loss is a quadratic. The minimum solves
#   $\tilde X^\top \tilde X w = \tilde X^\top y$, and projects $y$ onto the column space.
# - Least squares is maximum likelihood when the noise is Gaussian.
# - Several outputs are separate problems that share one matrix.
# - Nearly collinear columns make the weights unreliable, even when the predictions are good.
# - $A^{-1} b$ is for reading. To compute, scale the features and use a solver.

# %% [markdown]
# **You measure flippers in centimetres instead of millimetres. What happens to the weights, and to
# the predictions?**
#
# <details><summary>Answer</summary>
#
# The slope becomes ten times as large, about 497 grams per centimetre. The bias and every
# prediction stay the same, because the hypothesis space is the same set of lines. So the size of a
# weight says nothing about the importance of its feature until you know the units.
#
# </details>
#
# **Why must the best line pass through the point (mean flipper length, mean mass)?**
#
# <details><summary>Answer</summary>
#
# The residuals $y_i - w_0 - w_1 x_i$ add up to zero. Divide that sum by $n$, and it reads
# $\bar y = w_0 + w_1 \bar x$. This comes from the column of ones, so a model with no bias need not
# obey it.
#
# </details>
#
# **We fitted a curve of degree 10 by a method for linear models. What is linear about it?**
#
# <details><summary>Answer</summary>
#
# It is linear in the *weights*, and that is all that the derivation used. The features can be
# powers, logarithms or any other basis functions. A model such as $\sin(w_1 x)$ is different.
# Setting its gradient to zero does not give linear equations, and we shall need
# [another optimiser](04_gradient_descent.ipynb).
#
# </details>
#
# We have used the linear model to answer "how much?". In [the next lesson](03_perceptron.ipynb) it
# answers "which?", and learns from its mistakes, one at a time.

# %% [markdown]
# ## Problems
#
# **Problem 2.1.** Fit a line by least squares to $(0, 1)$, $(1, 3)$, $(2, 2)$ and $(3, 6)$. (a)
# Write down the normal equations, and solve them. (b) Find the residuals, and check equation (2.4).
# (c) Find $R^2$, and the maximum likelihood estimate of the noise's variance.
#
# <details><summary>Solution</summary>
#
# (a) Here $n = 4$, $\sum x_i = 6$, $\sum x_i^2 = 14$, $\sum y_i = 12$ and $\sum x_i y_i = 25$. The
# equations are $4w_0 + 6w_1 = 12$ and $6w_0 + 14w_1 = 25$, so $w_1 = 1.4$ and $w_0 = 0.9$.
#
# (b) The residuals are $0.1$, $0.7$, $-1.7$ and $0.9$. They add up to 0, and so does their dot
# product with $x$, which is $0.7 - 3.4 + 2.7$.
#
# (c) Their squares add up to 4.2, and $\sum (y_i - \bar y)^2 = 14$. So $R^2 = 1 - 4.2/14 = 0.7$,
# and $\sigma^2 = 4.2/4 = 1.05$.
#
# </details>
#
# **Problem 2.2.** Add to Problem 2.1 a second feature that is exactly twice the first. (a) Give a
# non-zero $v$ with $\tilde X v = 0$. (b) Describe all the best fits. (c) Find the minimum-norm
# solution.
#
# <details><summary>Solution</summary>
#
# (a) $v = (0, 2, -1)$.
#
# (b) The model is $w_0 + (w_1 + 2w_2)\,x$, so the best fits have $w_0 = 0.9$ and
# $w_1 + 2w_2 = 1.4$. They all make the same predictions.
#
# (c) The point of that line nearest to the origin lies along its normal, $(1, 2)$. So
# $(w_1, w_2) = t\,(1, 2)$ with $5t = 1.4$, which is $(0.28, 0.56)$.
#
# </details>
#
# **Problem 2.3.** With one feature, show that the least-squares slope is the covariance of $x$ and
# $y$ divided by the variance of $x$:
#
# $$w_1 = \frac{\frac1n \sum_i x_i y_i - \bar x \bar y}{\frac1n \sum_i x_i^2 - \bar x^2}.$$
#
# When does this fail?
#
# <details><summary>Solution</summary>
#
# Divide the two normal equations (2.2) by $n$. The first gives $w_0 = \bar y - w_1 \bar x$. The
# second is $w_0 \bar x + w_1 \frac1n \sum_i x_i^2 = \frac1n \sum_i x_i y_i$. Substitute for $w_0$,
# and collect the terms in $w_1$:
#
# $$w_1 \Big(\frac1n \sum_i x_i^2 - \bar x^2\Big) = \frac1n \sum_i x_i y_i - \bar x \bar y.$$
#
# We can divide unless the variance of $x$ is zero. Then every $x_i$ is the same, and the feature is
# collinear with the column of ones.
#
# </details>
#
# **Problem 2.4.** Find the loss that maximum likelihood minimises if the noise is independent, and
# (a) Gaussian, with a known standard deviation $\sigma_i$ for each sample; (b) from a Laplace
# distribution, with the density $\tfrac12 e^{-|r|}$. (c) Two scales, with $\sigma = 0.1$ kg and
# $0.2$ kg, weigh one bird as 4.0 kg and 4.5 kg. Estimate its mass.
#
# <details><summary>Solution</summary>
#
# (a) As in equation (2.6), the negative log-likelihood is a constant plus
# $\tfrac12 \sum_i r_i^2/\sigma_i^2$. This is *weighted least squares*, in which noisy samples count
# for less.
#
# (b) It is $n \log 2 + \sum_i |r_i|$, so we minimise the absolute errors. An outlier matters less,
# because its cost grows only in proportion to its miss.
#
# (c) By (a) we minimise $100\,(4.0 - w_0)^2 + 25\,(4.5 - w_0)^2$. The derivative is zero at
# $w_0 = (400 + 112.5)/125 = 4.1$ kg.
#
# </details>
#
# **Problem 2.5.** By equation (2.3), $\hat y = Py$, where $P = \tilde X A^{-1} \tilde X^\top$ is
# the *projection matrix*, or hat matrix. (a) Prove that $P^\top = P$ and $P^2 = P$. (b) Deduce that
# $\lVert y\rVert^2 = \lVert \hat y\rVert^2 + \lVert r\rVert^2$. (c) What eigenvalues can $P$ have?
#
# <details><summary>Solution</summary>
#
# (a) $A$ is symmetric, so its inverse is too, and transposing $P$ gives $P$ again. Also
# $P^2 = \tilde X A^{-1} (\tilde X^\top \tilde X) A^{-1} \tilde X^\top = P$, since
# $\tilde X^\top \tilde X = A$. Projecting a second time changes nothing.
#
# (b) $\hat y^\top r = y^\top P^\top (y - Py) = y^\top (P - P^2)\,y = 0$. So the cross term in
# $\lVert \hat y + r\rVert^2$ is zero.
#
# (c) If $Pv = \lambda v$, then $P^2 = P$ gives $\lambda^2 = \lambda$. So $\lambda$ is 1, for
# vectors in the column space, or 0, for vectors perpendicular to it.
#
# </details>
#
# **Problem 2.6.** Suppose that $y = \tilde X u + \varepsilon$ for some true weights $u$, with
# $\tilde X$ fixed. The noise has mean 0, and the covariance matrix
# $\mathbb{E}[\varepsilon\varepsilon^\top] = \sigma^2 I$. Prove that the least-squares weights are
# unbiased, $\mathbb{E}[w] = u$, and that $\mathbb{E}[(w - u)(w - u)^\top] = \sigma^2 A^{-1}$. How
# does this explain Figure 2.6?
#
# <details><summary>Solution</summary>
#
# By equation (2.3),
# $w = A^{-1} \tilde X^\top (\tilde X u + \varepsilon) = u + A^{-1} \tilde X^\top \varepsilon$. The
# last term has mean 0, so $\mathbb{E}[w] = u$. Then
#
# $$\mathbb{E}[(w - u)(w - u)^\top]
#   = A^{-1} \tilde X^\top (\sigma^2 I)\,\tilde X A^{-1} = \sigma^2 A^{-1}.$$
#
# Along an eigenvector of $A$ with the eigenvalue $\lambda$, the weights therefore have the variance
# $\sigma^2/\lambda$. Nearly collinear columns make one $\lambda$ tiny, and the weights scatter
# widely in that direction.
#
# </details>

# %% tags=["claim"]
xs, ys = np.arange(4.0)[:, None], np.array([1.0, 3, 2, 6])
A, b = scenes.normal_equations(xs, ys)
fit = cl.least_squares(xs, ys)
r = ys - fit.predict(xs)
assert A.tolist() == [[4, 6], [6, 14]] and b.tolist() == [12, 25]
assert np.allclose(fit.weights, [0.9, 1.4]) and np.allclose(r, [0.1, 0.7, -1.7, 0.9])
assert np.allclose([r @ r, 4 * ys.var(), r_squared(ys, ys - r), r.var()], [4.2, 14, 0.7, 1.05])
assert np.allclose(cl.least_squares(xs * [1, 2], ys).weights, [0.9, 0.28, 0.56])
assert np.isclose((np.mean(xs[:, 0] * ys) - xs.mean() * ys.mean()) / xs.var(), 1.4)
assert np.isclose(np.average([4.0, 4.5], weights=[0.1**-2, 0.2**-2]), 4.1)
P = cl.with_ones(xs) @ np.linalg.solve(A, cl.with_ones(xs).T)
assert np.allclose(P @ P, P) and np.allclose(np.linalg.eigvalsh(P), [0, 0, 1, 1])

# %% [markdown]
# ## Further reading
#
# - Christopher Bishop, *Pattern Recognition and Machine Learning*, section 3.1. Least squares with
#   basis functions, as maximum likelihood and as a projection, in a few pages.
# - Gareth James, Daniela Witten, Trevor Hastie and Robert Tibshirani, *An Introduction to
#   Statistical Learning*, chapter 3. The statistician's view, with the standard errors and
#   confidence intervals of the weights, which we left out.
# - Lloyd Trefethen and David Bau, *Numerical Linear Algebra*, 1997, lectures 6 to 11. Projections,
#   the QR factorisation, and how least squares is really computed.

# %% [markdown] tags=["glossary"]
# - **basis function**: A fixed function of the input, such as a power, that is used as a feature.
# - **bias** (intercept): The weight $w_0$ that a linear model adds whatever the features are.
# - **bias trick** (augmented feature vector): Putting a 1 in front of the features, so that the
#   bias is an ordinary weight.
# - **coefficient of determination** (R squared): The share $R^2$ of the labels' variance that a
#   model's predictions remove.
# - **collinear** (linearly dependent, multicollinearity): Of columns, such that one is a
#   combination of the others.
# - **column space**: The set of all combinations of a matrix's columns.
# - **design matrix**: The matrix $\tilde X$ with a row for each sample: a 1, and then its features.
# - **full column rank**: Of a matrix, having linearly independent columns. The least-squares
#   weights are then unique.
# - **Gaussian distribution** (normal distribution): The bell-shaped distribution with a density
#   proportional to $e^{-(y - \mu)^2/(2\sigma^2)}$.
# - **Gram matrix**: The matrix of dot products of a set of vectors, such as
#   $\tilde X^\top \tilde X$ for the columns of $\tilde X$.
# - **Gram-Schmidt process**: Making vectors perpendicular, by subtracting from each its components
#   along the earlier ones.
# - **indicator variable** (dummy variable): A feature that is 1 for one category, and 0 for the
#   others.
# - **least squares** (ordinary least squares, OLS): Choosing the weights that minimise the sum of
#   the squared residuals.
# - **likelihood**: The probability, or density, of the observed data, as a function of the weights.
# - **linear model**: A model whose output is a weighted sum of the features, plus a bias.
# - **linear regression**: Predicting a number with a linear model.
# - **maximum likelihood** (MLE): Choosing the weights under which the observed data is most
#   probable.
# - **minimum-norm solution**: Of many equally good fits, the one with the shortest vector of
#   weights.
# - **negative log-likelihood**: Minus the logarithm of the likelihood, used as a loss.
# - **normal equations**: The linear equations $\tilde X^\top \tilde X w = \tilde X^\top y$ for the
#   least-squares weights.
# - **orthogonal projection** (projection): The point of a subspace that is nearest to a given
#   vector.
# - **outer product**: The matrix $ab^\top$, which holds the product of each entry of $a$ with each
#   entry of $b$.
# - **outlier**: A sample that lies far from the pattern of the others.
# - **pseudo-inverse** (Moore-Penrose inverse): The matrix that turns labels into least-squares
#   weights. It is $(\tilde X^\top \tilde X)^{-1} \tilde X^\top$ if the columns are not collinear.
# - **QR factorisation**: Writing a matrix as $QR$, where $Q$ has perpendicular columns of length 1,
#   and $R$ is zero below its diagonal.
# - **residual**: A label minus its prediction.
# - **residual sum of squares** (RSS, sum-of-squares error): The sum of the squared residuals, which
#   is $n$ times the mean squared error.
# - **RMS error** (root-mean-square error, RMSE): The square root of the mean squared error.
# - **singular**: Of a square matrix, having a zero eigenvalue, and so no inverse.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Derive** the normal equations, and solve them for the best linear model.
# - **Picture** the answer as a projection, and prove that it is a minimum.
# - **Judge** a fit, and say what the squared loss assumes about the noise.
# - **Recognise** when the formula fails, on paper or in a computer.
#
# Notes: This is one of very few learning problems whose answer has a formula. The first sitting
# derives it, and needs only partial derivatives and the chain rule. The second ends by typing it in
# as the books print it, and getting wrong answers.

# %% [markdown] tags=["slide"]
# ## A ruler can weigh a penguin
#
# Of all lines, the solid one has the least mean squared error on these 342 birds.
#
# Finding it is **linear regression**, by **least squares**.
#
# Each millimetre of flipper is worth about 50 g.
#
# ![](best_line)
#
# Notes: Tell the story: next season the scales are broken, and only a ruler is left. The computer
# found this line without trying any others, and we want to know how. Keep the dashed line in mind
# for the next slide.

# %% [markdown] tags=["slide"]
# ## A linear model is a weighted sum, plus a bias
#
# With features $x_1, \dots, x_d$ and weights $w$, the **linear model** predicts
#
# $$f(x; w) = w_0 + w_1 x_1 + \dots + w_d x_d$$
#
# - The weight $w_j$ is the rise in the prediction when $x_j$ alone goes up by 1.
# - The **bias** $w_0$ is the prediction when every feature is 0. Without it, the line must pass
#   through the origin.
#
# Notes: Our bias is −5781 g, which no penguin weighs, but the dashed line showed what happens
# without it. Warn them that this word has nothing to do with last lesson's statistical bias.
# Statisticians say intercept.

# %% [markdown] tags=["slide"]
# ## A feature that is always 1 absorbs the bias
#
# This is the **bias trick**. Sample $i$, out of $n$, has the features $x_{i1}, \dots, x_{id}$.
#
# | | | Why |
# |---|---|---|
# | $\tilde x_i$ | $= (1, x_{i1}, \dots, x_{id})$ | put a 1 in front |
# | $f(x_i; w)$ | $= w^\top \tilde x_i$ | the bias $w_0$ multiplies that 1 |
# | $\hat y$ | $= \tilde X w$ | stack the $\tilde x_i$ as the rows of $\tilde X$ |
#
# . . .
#
# > The **design matrix** $\tilde X$ makes all $n$ predictions $\hat y$ in one product.
#
# Notes: Ask for the shape of the design matrix for the penguins: 342 by 2. The tilde will mean a 1
# in front for the rest of the course. The features need not be raw measurements, and can be any
# fixed basis functions of them, such as powers.

# %% [markdown] tags=["slide"]
# ## The loss is the mean of the squared misses
#
# With the labels $y_i$, the mean squared error of the weights $w$ is
#
# $$C(w) = \frac1n \sum_{i=1}^n (w^\top \tilde x_i - y_i)^2$$
#
# Its square root, the **RMS error**, is the size of a typical miss.
#
# . . .
#
# > With one feature, a model is a line through the data. It is also one point $(w_0, w_1)$ on a map
# > of the loss.
#
# Notes: This is equation (2.1), and RMS stands for root mean square. We quote it because nobody can
# imagine square grams. The whole course moves between these two pictures, and the next slide has
# them side by side.

# %% [markdown] tags=["slide"]
# ## Predict: is one turn for each weight enough?
#
# The bias is now the mass at 190 mm. Sticks show some birds' misses.
#
# Move the slope until the loss is least, and then the bias. Is that the best line?
#
# . . .
#
# > **Answer.** Not yet. The contours are tilted, so moving the bias spoils the slope.
#
# ![](line_and_bowl)
#
# Notes: Measuring flippers from 190 mm keeps the bias on the page. Alternate the
# sliders, and trace the staircase that the point takes to a bias of 3650 and a slope of 50, where
# the RMS error is 393 g. To go straight there, we must solve for both weights together.

# %% [markdown] tags=["slide"]
# ## The gradient adds up each sample times its miss
#
# Differentiate $C(w) = \frac1n \sum_i (w^\top \tilde x_i - y_i)^2$. Write $\tilde x_{ij}$ for entry
# $j$ of $\tilde x_i$.
#
# | | | Why |
# |---|---|---|
# | $\frac{\partial C}{\partial w_j}$ | $= \frac2n \sum_i (w^\top \tilde x_i - y_i)\,\frac{\partial}{\partial w_j}(w^\top \tilde x_i - y_i)$ | the chain rule |
# | | $= \frac2n \sum_i (w^\top \tilde x_i - y_i)\,\tilde x_{ij}$ | $w_j$ appears once, times $\tilde x_{ij}$ |
# | $\nabla C(w)$ | $= \frac2n \sum_i (w^\top \tilde x_i - y_i)\,\tilde x_i$ | stack them, for $j = 0, \dots, d$ |
#
# Notes: If the second line causes trouble, write out the dot product for one feature. In the last
# line, have the room say which factor is a number and which is a vector.

# %% [markdown] tags=["slide"]
# ## A zero gradient gives linear equations in $w$
#
# At a minimum, $\nabla C(w) = \frac2n \sum_i (w^\top \tilde x_i - y_i)\,\tilde x_i = 0$.
#
# | | | Why |
# |---|---|---|
# | $\sum_i y_i\,\tilde x_i$ | $= \sum_i (w^\top \tilde x_i)\,\tilde x_i$ | drop $2/n$, and move the labels across |
# | | $= \sum_i \tilde x_i\,(\tilde x_i^\top w)$ | a number can go on either side |
# | | $= \Big(\sum_i \tilde x_i \tilde x_i^\top\Big)\,w$ | take $w$ out of the sum |
# | $\tilde X^\top y$ | $= \tilde X^\top \tilde X\,w$ | the sums are matrix products |
#
# . . .
#
# > These are the **normal equations**. The vector $y$ holds all $n$ labels.
#
# Notes: The aim is to dig w out of the sum. Draw a column times a row, which is an outer product: a
# square matrix with the product of every pair of features. For the last line, entry (j, k) of the
# sum is the dot product of columns j and k of the design matrix.

# %% [markdown] tags=["slide"]
# ## If the matrix has an inverse, there is a formula
#
# Write the normal equations as $Aw = b$, with the **Gram matrix** $A = \tilde X^\top \tilde X$ and
# $b = \tilde X^\top y$. If $A$ has an inverse,
#
# $$w = (\tilde X^\top \tilde X)^{-1} \tilde X^\top y$$
#
# . . .
#
# > With $d$ features there are only $d + 1$ equations, however many samples there are.
#
# Notes: This is equation (2.3), and the matrix that multiplies y is called the pseudo-inverse. Ask
# how large A would be for a million penguins: still 2 by 2. Underline the word "if", to which we
# shall return.

# %% [markdown] tags=["slide"]
# ## Question: which line best fits these three points?
#
# The points $(x, y)$ are $(0, 1)$, $(1, 2)$ and $(2, 6)$. Solve
# $\tilde X^\top \tilde X w = \tilde X^\top y$, with
#
# $$\tilde X = \begin{pmatrix} 1 & 0 \\ 1 & 1 \\ 1 & 2 \end{pmatrix}, \qquad
#   y = \begin{pmatrix} 1 \\ 2 \\ 6 \end{pmatrix}$$
#
# . . .
#
# > **Answer.** The equations are $3w_0 + 3w_1 = 9$ and $3w_0 + 5w_1 = 14$. So the line is
# > $\hat y = 0.5 + 2.5\,x$.
#
# Notes: Allow three minutes, since it is worth doing once by hand. Then ask for the labels minus
# the predictions, which are 0.5, −1 and 0.5. Someone will notice that they add up to zero, and the
# next slide says why.

# %% [markdown] tags=["slide"]
# ## The residuals are perpendicular to every column
#
# The **residuals** $r = y - \tilde X w$ are the labels minus the predictions. Let $w$ solve the
# normal equations.
#
# | | | Why |
# |---|---|---|
# | $\tilde X^\top r$ | $= \tilde X^\top y - \tilde X^\top \tilde X w$ | put in $r$ |
# | | $= 0$ | the normal equations |
#
# . . .
#
# - For $\tilde X$'s column of ones: the residuals add up to zero.
# - For a feature's column: they have no straight-line trend with that feature.
#
# Notes: This is equation (2.4). Normal means perpendicular, which is where the equations get their
# name. Give the plain reason too: if the residuals had a trend, we could tilt the line and do
# better.

# %% [markdown] tags=["slide"]
# ## Least squares is a projection of the labels
#
# This space has an axis for each sample. All possible predictions $\tilde X w$ form the **column
# space**.
#
# The best, $\hat y$, is its nearest point to $y$: the **orthogonal projection**. Changing the
# weights by any $v$ lands no nearer.
#
# ![](projection)
#
# Notes: Say slowly that this is a third picture, neither the data nor the weights. It is drawn for
# three samples and two weights, as in the question. Trace the triangle with two dotted sides, whose
# right angle is the next proof.

# %% [markdown] tags=["slide"]
# ## No weights beat a solution of the normal equations
#
# Let $w$ solve the normal equations, with residuals $r$. Change it by any vector $v$.
#
# | | | Why |
# |---|---|---|
# | $C(w + v)$ | $= \frac1n \lVert r - \tilde X v\rVert^2$ | the new residuals are $r - \tilde X v$ |
# | | $= \frac1n \big(\lVert r\rVert^2 - 2\,v^\top \tilde X^\top r + \lVert \tilde X v\rVert^2\big)$ | multiply out |
# | | $= C(w) + \frac1n \lVert \tilde X v\rVert^2$ | $\tilde X^\top r = 0$ |
# | | $\ge C(w)$ | a square is never negative |
#
# Notes: Ask first what was missing from our derivation: a zero gradient could have been a maximum
# or a saddle point. The third line is equation (2.5), and is Pythagoras' theorem. We never used an
# inverse, so it holds without one. The first sitting ends here.

# %% [markdown] tags=["slide"]
# ## $R^2$ compares a fit with predicting the mean
#
# For labels $y_i$, not all equal, with mean $\bar y$ and predictions $\hat y_i$, the **coefficient
# of determination** is
#
# $$R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2}$$
#
# . . .
#
# Our line's RMS error is 393 g. Always predicting the mean mass gives 801 g.
#
# > So $R^2 = 1 - 393^2/801^2 = 0.76$: the line removes 76% of the squared error.
#
# Notes: Open by asking whether 393 g is good, and let them find that they need something to compare
# it with. Ask what values of 1 and 0 would mean. Despite its name it can be negative, for a model
# that does worse than the mean.

# %% [markdown] tags=["slide"]
# ## The residuals show what the model was not told
#
# A residual is the true mass minus the line's prediction. Chinstraps are on average 216 g lighter
# than their flippers suggest.
#
# ![](residuals)
#
# Notes: One number cannot say how a model is wrong, so always draw this plot. Least squares has
# removed the trend with flipper length over all the birds together, but it knew nothing of species.
# Ask how a species could be turned into numbers.

# %% [markdown] tags=["slide"]
# ## A weight depends on which other features are there
#
# Add two **indicator variables**, each 1 for one species and otherwise 0.
#
# | | Flipper alone | With species |
# |---|---|---|
# | $w$ for flipper length (g/mm) | 50 | 41 |
# | $w$ for being a Chinstrap (g) | | −207 |
# | $w$ for being a Gentoo (g) | | +267 |
# | RMS error (g) | 393 | 373 |
#
# Each species is compared with an Adelie of the same flipper length.
#
# Notes: Ask why the flipper's weight fell. Gentoos are both long-flippered and heavy, so the
# flipper had been credited with some of the difference between species. If anyone asks why Adelie
# has no column, promise to come back to it.

# %% [markdown] tags=["slide"]
# ## Gaussian noise gives every line a likelihood
#
# Suppose that each label is $w^\top \tilde x_i$ plus independent **Gaussian** noise, of mean 0 and
# variance $\sigma^2$. With the residual $r_i = y_i - w^\top \tilde x_i$, its density is
#
# $$p(y_i \mid x_i; w) = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\Big(-\frac{r_i^2}{2\sigma^2}\Big)$$
#
# . . .
#
# The **likelihood** $L(w)$ is the product of these $n$ densities. **Maximum likelihood** chooses
# the weights that make it greatest.
#
# Notes: Begin with the question of why we square the misses, and do not take their absolute values.
# Sketch a bell standing on the line at each flipper length. The data is held fixed, and we move the
# line until the birds that we saw are least surprising.

# %% [markdown] tags=["slide"]
# ## For Gaussian noise, the likeliest fit is least squares
#
# A logarithm does not move the maximum, so minimise $-\log L$, for a fixed $\sigma$.
#
# | | | Why |
# |---|---|---|
# | $-\log L(w)$ | $= -\sum_i \log p(y_i \mid x_i; w)$ | the log of a product is a sum |
# | | $= \frac n2 \log(2\pi\sigma^2) + \frac1{2\sigma^2} \sum_i r_i^2$ | put in the Gaussian density |
# | | $= \text{constant} + \frac n{2\sigma^2}\,C(w)$ | $C$ is the mean squared error |
#
# . . .
#
# > A loss is an assumption about the noise: here independent, Gaussian and of constant variance.
#
# Notes: This is the negative log-likelihood, equation (2.6). Minimising over σ too gives
# $\sigma^2 = C(w)$, so our 393 g estimates the noise. A Gaussian makes a huge miss almost
# impossible, which is why one outlier, such as a mistyped mass, can drag the whole line.

# %% [markdown] tags=["slide"]
# ## Several outputs are separate problems with one matrix
#
# Let each label be $m$ numbers. Give each output a column of labels in $Y$, and a column of weights
# in $W$.
#
# . . .
#
# The squared loss is a sum over the outputs, and each column of $W$ appears in just one term. So
# each column has its own normal equations:
#
# $$\tilde X^\top \tilde X\,W = \tilde X^\top Y$$
#
# Notes: Point out that the matrix on the left never involved the labels, so it is shared. Last
# lesson's model for enlarging digits had 16 features and 64 outputs. Ask for the shape of its W,
# which is 17 by 64.

# %% [markdown] tags=["slide"]
# ## The weights that enlarge a digit can be drawn
#
# A linear model turns a $4 \times 4$ digit into an $8 \times 8$ one. Each picture is a row of its
# $W$: what ink in one central input pixel adds to the 64 outputs.
#
# The ink goes mainly to its own block of four, which is framed.
#
# ![](central_rows)
#
# Notes: Point at the faint red beside each frame, where strokes continue across it. The weights add
# up to exactly 4 inside the frame, and to 0 in every other block. The model has found that four
# pixels must average to their block, which we never told it.

# %% [markdown] tags=["slide"]
# ## Predict: do wild weights spoil the predictions?
#
# Measure each flipper twice, and use both. As they come to agree, their weights fly apart. Does the
# error on new birds grow?
#
# . . .
#
# > **Answer.** No. It stays at 407 g. What one weight gains, the other loses.
#
# ![](twins)
#
# Notes: One measurement alone had a weight of 50, so many will have expected 25 each. Every ring
# on the right is a fit to a different 40 birds. Move the slider to 1.5 mm, where some fits begin to
# say that a longer flipper makes a lighter bird, and then to the end, reading out the RMS error as
# you go.

# %% [markdown] tags=["slide"]
# ## Nearly equal columns make a long, flat valley
#
# From the best fit $w$, add 1 to one measurement's weight and take 1 from the other's:
# $v = (0, 1, -1)$.
#
# | | | Why |
# |---|---|---|
# | $C(w + v) - C(w)$ | $= \frac1n \lVert \tilde X v\rVert^2$ | true of any change to a best fit |
# | | $= \frac1n \sum_i (x_{i1} - x_{i2})^2$ | $\tilde X v$ is one column minus the other |
# | | $\approx 0$ | the two measurements nearly agree |
#
# . . .
#
# > Accidents of the training set decide where the lowest point lies.
#
# Notes: The first line comes from our proof that no other weights do better. The valley's floor is
# the dashed line in the last picture. In the last lesson's words, the weights have a high variance.

# %% [markdown] tags=["slide"]
# ## With collinear columns, the best fit is not unique
#
# The columns of $\tilde X$ are **collinear** if one is a combination of the others, so that
# $\tilde X v = 0$ for some $v \ne 0$. Then:
#
# - $\tilde X^\top \tilde X v = 0$, so $\tilde X^\top \tilde X$ is **singular**: it has no inverse.
# - Adding any multiple of $v$ to a best fit gives another.
#
# . . .
#
# > Best fits still exist. One choice is the **minimum-norm solution**, with the shortest
# > $(w_1, \dots, w_d)$.
#
# Notes: Both statements also hold in reverse. With no such v, the design matrix has full column
# rank, and the fit is unique. Our library returns the minimum-norm solution, which shares the
# weight equally between identical columns, and ridge regression is another remedy.

# %% [markdown] tags=["slide"]
# ## Question: which of these have collinear columns?
#
# 1. Indicator variables for all three species, and a bias.
# 2. A pixel that is blank in every image.
# 3. Fewer samples than weights.
#
# . . .
#
# > **Answer.** All three. The indicators add up to the column of ones. A zero column is zero times
# > any other. And $n$ rows allow at most $n$ independent columns.
#
# Notes: Take a vote on each, and ask for a vector v for the first two. This is why we gave Adelie
# no column. Collinearity is an everyday matter, above all with images.

# %% [markdown] tags=["slide"]
# ## The computer may not say that there is no inverse
#
# Use the flipper length twice, in millimetres and centimetres. The best fit still has an RMS error
# of 393 g.
#
# . . .
#
# Now compute $(\tilde X^\top \tilde X)^{-1} \tilde X^\top y$ as written. Inverting divides by a
# number that here should be zero. With only 16 digits, it may come out tiny instead.
#
# . . .
#
# > An error message is the lucky outcome. The other is a wrong answer, with no warning.
#
# Notes: Show the lesson's table for four units, whose wrong answers are made of rounding errors and
# differ between computers. The slightly wrong ones are the dangerous ones. High powers of the raw
# flipper length fail too, being badly scaled and nearly collinear, and can fit worse than a
# straight line.

# %% [markdown] tags=["slide"]
# ## Forming $\tilde X^\top \tilde X$ squares small differences
#
# Leave out the bias, and take two columns that differ by $\varepsilon = 10^{-8}$, which a computer
# can easily see.
#
# | | | Why |
# |---|---|---|
# | $\tilde X^\top \tilde X$ | $= \begin{pmatrix} 1 & 0 \\ 1 & \varepsilon \end{pmatrix} \begin{pmatrix} 1 & 1 \\ 0 & \varepsilon \end{pmatrix}$ | the columns are $(1, 0)$ and $(1, \varepsilon)$ |
# | | $= \begin{pmatrix} 1 & 1 \\ 1 & 1 + \varepsilon^2 \end{pmatrix}$ | multiply out |
# | | $\approx \begin{pmatrix} 1 & 1 \\ 1 & 1 \end{pmatrix}$ | $1 + 10^{-16}$ is stored as 1: singular |
#
# Notes: The column of ones is left out only to keep the arithmetic short. The information is
# lost before we invert anything. Inverting then adds harm of its own, because it relies on enormous
# entries cancelling almost perfectly.

# %% [markdown] tags=["slide"]
# ## Three habits guard against rounding error
#
# 1. Shift and scale the features, so that they lie around zero. Far from zero, a feature is nearly
#    a multiple of the column of ones.
# 2. Solve the equations, with `np.linalg.solve`. Never form an inverse just to multiply by it.
# 3. Best of all, do not form $\tilde X^\top \tilde X$. The solver `np.linalg.lstsq` works on
#    $\tilde X$ itself.
#
# . . .
#
# > The formula with the inverse is for reading, and not for computing.
#
# Notes: The first habit alone mends the polynomial of degree 10, and is why we scaled the flippers
# last time. For the third, point the keen to the lesson's optional section on the QR factorisation.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - With a 1 in front of each sample, a linear model is $w^\top \tilde x$.
# - The best weights solve $\tilde X^\top \tilde X w = \tilde X^\top y$, and project the labels onto
#   the column space.
# - With independent Gaussian noise of constant variance, this is maximum likelihood.
# - Nearly collinear columns make the weights unreliable, even when the predictions are good.
# - To compute, scale the features and use `np.linalg.lstsq`.
#
# Notes: Ask what was linear about a curve of degree 10: it is linear in the weights, which is all
# that we used. Set the exercises. Today's model answered "how much?", and next time it answers
# "which?".
