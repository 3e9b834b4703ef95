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
# # 00 · Start here
#
# You can read the digits below at a glance. To a computer each one is 64 numbers, and no rule that
# you could easily write down says which lists of 64 numbers are threes. This course is about
# finding such rules from examples. It follows two ideas a long way: **gradients**, which tell a
# model how to improve, and **bits**, which measure what is worth looking at.

# %% [markdown] tags=["only-notebook"]
# In JupyterLab, click on the cell below and press **Shift + Enter** to run it and move on. Work
# down the page in that way.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.start_here import pictures, scenes

digits = cl.load_digits()
digits

# %% tags=["figure"] name="digits"
plots.show(
    plots.gallery(digits.images[:20], digits.y[:20]),
    alt="Twenty coarse pictures of handwritten digits, 0 to 9 twice, each under its label.",
)

# %% [markdown]
# **Figure 0.1.** Twenty of the 1,797 handwritten digits, each under its label. Every picture is 8
# pixels square.

# %% [markdown]
# This first lesson shows how the course works, and warms up the NumPy and the calculus that the
# rest will use. You need to know Python, and to have met derivatives and matrices before.
#
# **Sitting 1 of 2: about 60 minutes.** How the course works, and images as NumPy arrays.
#
# ## How the course works

# %% [markdown] tags=["only-notebook"]
# The cell that drew those digits is folded away, as is all code that only draws. Run it like any
# other, and click on it if you are curious. Everything else is meant to be read. That includes the
# library, `course_lib`: put `??` after any of its functions, as in `cl.sigmoid??`, to see the
# source.
#
# In an **exercise** you write a short function, in place of the line `raise NotImplementedError`.
# The cell ends with a call to `check`, which tries your function on several inputs. If it is wrong,
# you are shown the smallest input on which it fails and, very often, what the mistake was. Get the
# first one wrong on purpose: write `return image.sum()`, run the cell, and read what comes back.
#
# When you are stuck, make a new cell with the **+** button and run `hint("brightness")`, with the
# name of the exercise. Each run adds a hint. `solution("brightness")` shows our answer. Save with
# **Ctrl + S** (**Cmd + S** on a Mac). To list what you have solved in every lesson, save and then
# run `from course_lib.tools.study import progress; progress()`. The glossary is `Glossary.ipynb`,
# in your folder.

# %% [markdown] tags=["only-site"]
# The code on these pages has been run for you, and its output stands below it. Code that only draws
# is folded away under its figure. Everything else is meant to be read.
#
# In an **exercise** you write a short function, in place of the line `raise NotImplementedError`.
# Type it in the box and press **Check**, which tries it on several inputs, in your own browser. If
# it is wrong, you are shown the smallest input on which it fails and, very often, what the mistake
# was. Get the first one wrong on purpose: write `return image.sum()`, and read what comes back.
#
# When you are stuck, unfold the hints under the box, one at a time. This browser keeps your
# answers, and the front page shows how many you have solved.

# %% [markdown] tags=["only-print"]
# The code in these pages is in Python, and its output stands below it. Code that only draws is left
# out. A figure that moves on screen is shown here at three or four settings of its controls.
#
# In an **exercise** you write a short function, in place of the line `raise NotImplementedError`.
# Try it on paper, or type it into this lesson on the course's site or in its notebook, where it is
# checked and your mistakes are explained. When you are stuck, turn to the hints, whose page is
# given under the exercise.

# %% [markdown]
# Nothing later depends on your answer to an exercise, so you can always go on and come back. One
# rule holds in all of them: a function must leave the arrays that it is given unchanged, since
# whoever called it may still need them. Those arrays may hold whole numbers as well as floats.
#
# Each lesson is divided into **sittings** of about an hour. A section marked "(optional)" is extra,
# and nothing later needs it. From lesson 01 on, a lesson ends with **problems** for pen and paper.
# Try each one before you look at its solution. A term is in bold where it is defined, and the
# glossary lists the terms with the names that other books use.
#
# ### Exercise: a first check
#
# Write `brightness(image)`, which returns the mean of all the pixels in a two-dimensional array.


# %%
def brightness(image):
    ### BEGIN SOLUTION
    return image.mean()
    ### END SOLUTION


check("brightness", brightness)

# %% [markdown]
# ## An image is a vector
#
# A grey image is a table of numbers, which we scale to run from 0 for black to 1 for white. NumPy
# holds it in an *array*, whose `shape` gives its size along each *axis*: rows first, then columns.
# A stack of images has one more axis, in front.
#
# Most models in this course take no notice of which pixel is next to which: shuffle the pixels of
# every image in the same way, and they do just as well. They want each sample as a plain list of
# numbers, so we read the image out row by row into one long vector. A data set is then a matrix $X$
# with a row for each sample.
#
# | Array | Shape | For the digits |
# |---|---|---|
# | one image | (height, width) | (8, 8) |
# | one sample $x$ | ($d$,) | (64,) |
# | the data $X$ | ($n$, $d$) | (1797, 64) |
# | the labels $y$ | ($n$,) | (1797,) |

# %%
image = digits.images[3]
print(image.round(1))
print("as a vector:", image.reshape(64).shape)
print("all of them:", digits.images.shape, "becomes", digits.X.shape)

# %% tags=["claim"]
assert digits.X.shape == (1797, 64) and digits.y.shape == (1797,) and image.shape == (8, 8)

# %% [markdown]
# Once pictures are vectors, we can do geometry with them. Each is a point in a space of 64
# dimensions. The length of a vector, or its **Euclidean norm**, is
# $\lVert x\rVert = \sqrt{x_1^2 + \dots + x_d^2}$. The **Euclidean distance** between two pictures
# is the length of their difference. And we can walk along the straight line from one picture $a$ to
# another $b$, through the points $(1 - t)\,a + t\,b$.
#
# That walk is your first **explorer**, a figure with controls. Drag the slider, or click on it and
# use the arrow keys. Each explorer is preceded by a question. Commit yourself to an answer before
# you look, because a wrong guess is the quickest way to find out what you had misunderstood.
#
# > **Predict.** What lies half way between a 0 and a 1? Is it a narrower 0?
#
# <details><summary>Answer</summary>
#
# No. It is both digits at once, each at half brightness. Arithmetic on vectors works on each pixel
# separately, so it can fade a stroke but never move one.
#
# </details>
#
# Find the point that is equally far from both.

# %% name="blend"
explore(scenes.blend())

# %% [markdown]
# **Figure 0.2.** A point on the straight line from a handwritten 0 to a handwritten 1, drawn as a
# picture and as 64 numbers. The slider moves it along the line.

# %% [markdown]
# The midpoint is no digit at all. Real pictures fill only a thin, curved part of this space, which
# is worth remembering when we start to divide it with flat boundaries.
#
# ### Exercise: images into rows
#
# Write `as_rows(images)`, which turns a stack of shape `(n, height, width)` into a matrix of shape
# `(n, height * width)`. Row `i` is image `i`, read row by row. It should work for images of any
# size.


# %%
def as_rows(images):
    ### BEGIN SOLUTION
    return images.reshape(len(images), -1)
    ### END SOLUTION


check("as_rows", as_rows)

# %% [markdown]
# ## Vectorisation and broadcasting
#
# A Python loop over pixels is slow to run and slow to read. Working on whole arrays instead is
# called **vectorisation**, and four habits cover most of it. A comparison gives a *mask* of `True`
# and `False`, which picks out rows. A method such as `mean` or `sum` takes an `axis`, and that is
# the axis that *disappears*. The operator `@` is the matrix product: for two vectors it is the
# **dot product**, or inner product, $a^\top b = \sum_j a_j b_j$, and `X @ v` is the dot product of
# every row with `v`. A vector's dot product with itself is its squared length,
# $x^\top x = \lVert x\rVert^2$. The fourth habit is to subtract a vector from a whole matrix.

# %%
X, y = digits.X, digits.y
threes = X[y == 3]  # the rows whose label is 3
typical_three = threes.mean(axis=0)  # the rows disappear, leaving a mean for each pixel
overlaps = X @ typical_three  # one number for each image
differences = threes - typical_three  # a matrix minus a vector

print(threes.shape, typical_three.shape, overlaps.shape, differences.shape)

# %% tags=["figure"] name="mean_three"
fig, axes = plots.figure(3, size=(5.6, 2.1))
plots.image(axes[0], threes[0].reshape(8, 8), "one three")
plots.image(axes[1], typical_three.reshape(8, 8), "the mean three")
fig.colorbar(plots.image(axes[2], differences[0].reshape(8, 8), "the difference", signed=True))
plots.show(
    fig,
    alt="One handwritten three, the blurrier mean of all the threes, and their difference, in "
    "which red marks pixels brighter than the mean and blue marks darker ones.",
)

# %% [markdown]
# **Figure 0.3.** One handwritten three, the mean of all the threes, and the first minus the second.
# Red pixels are brighter than the mean, and blue ones darker.

# %% [markdown]
# How can a vector be subtracted from a matrix? By **broadcasting**. NumPy lines the two shapes up
# from the right, and wherever one of them has size 1, or has run out of axes, it is repeated to
# match the other. Any other disagreement is an error.
#
# | Shapes | Result | Meaning |
# |---|---|---|
# | ($n$, $d$) and ($d$,) | ($n$, $d$) | the same vector for every row |
# | ($n$, $d$) and ($n$, 1) | ($n$, $d$) | one number for each row |
# | ($n$, 1) and ($n$,) | ($n$, $n$) | every pair, which is seldom what you meant |
#
# The last line is the commonest silent bug in machine learning. A vector of shape `(n,)` is neither
# a row nor a column. Indexing it with `[:, None]` makes it a column, of shape `(n, 1)`. Here are
# three perfect predictions, whose mean squared error ought to be zero either way.

# %%
targets = np.array([1.0, 2.0, 3.0])
as_vector, as_column = targets, targets[:, None]

for predictions in (as_vector, as_column):
    errors = predictions - targets
    print(f"errors of shape {errors.shape}: mean square {np.mean(errors**2):.2f}")

# %% [markdown]
# There was no error message, only a wrong number. When a result surprises you, print the shapes
# first.
#
# ### Exercise: removing an offset
#
# Adding the same constant to every pixel makes a picture paler, but does not change what it shows.
# Subtracting the picture's own mean undoes any such offset. (It does not undo a brighter lamp,
# which *multiplies* the pixels.) Write `remove_brightness(X)`, which returns a new matrix in which
# each *row* of `X` has had its own mean subtracted.


# %%
def remove_brightness(X):
    ### BEGIN SOLUTION
    return X - X.mean(axis=1, keepdims=True)
    ### END SOLUTION


check("remove_brightness", remove_brightness)

# %% [markdown]
# ### Exercise: the nearest neighbour
#
# Write `nearest(X, x)`, which returns the number of the row of `X` that is closest to the vector
# `x`, by Euclidean distance. Try it without a loop; `np.argmin` will help.
#
# This is already a way to read digits: answer with the label of the nearest picture that you have
# seen. This is the **nearest neighbour** classifier, or 1-NN. (In $k$-NN, the nearest $k$ pictures
# vote.) Given the first 1,000 digits to look through, it gets about 96% of the others right. But it
# must keep every example, and search them all for every answer. The models that we shall build
# reduce the examples to a few numbers.


# %%
def nearest(X, x):
    ### BEGIN SOLUTION
    return np.argmin(((X - x) ** 2).sum(axis=1))
    ### END SOLUTION


check("nearest", nearest)

# %% tags=["claim"]
assert round(np.mean([y[nearest(X[:1000], x)] for x in X[1000:]] == y[1000:]), 2) == 0.96

# %% [markdown]
# **Sitting 2 of 2: about 45 minutes.** Gradients, Hessians and eigenvalues, and a map of the
# course.

# %% [markdown]
# ## Partial derivatives and the gradient
#
# A model's adjustable numbers are called *weights*, $w$, and we shall score them with a *loss*
# $C(w)$ that is low when they are good. Take
#
# $$C(w) = w_1^2 + w_1 w_2 + 2 w_2^2. \tag{0.1}$$
#
# With two weights, a loss is a landscape, the **loss surface**. This one is shaped like a bowl. We
# usually draw it from above, as a map does, by its **contours**, or level sets: the curves along
# which the loss is constant.

# %% tags=["figure"] name="surface"
plots.show(
    pictures.surface_and_contours(),
    alt="Left: a bowl-shaped surface, with rings drawn on it at four heights. Right: the same "
    "rings from above, as tilted ellipses round the minimum.",
)

# %% [markdown]
# **Figure 0.4.** The loss $w_1^2 + w_1 w_2 + 2w_2^2$ as a surface, and from above. The same four
# contours are drawn on both, at equal steps of height, so they lie closer together where the
# surface is steeper. On this course's maps, darker means lower.

# %% [markdown]
# A hillside has no single slope, since that depends on which way you face. But hold $w_2$ still,
# and what remains is an ordinary function of $w_1$: a slice through the landscape. Its slope is the
# **partial derivative** $\partial C/\partial w_1$, which you find by differentiating as if $w_2$
# were a constant. The vector of all the partial derivatives is the **gradient**. For the loss of
# equation (0.1), it is
#
# $$\nabla C(w) = \begin{pmatrix} \partial C/\partial w_1 \\ \partial C/\partial w_2 \end{pmatrix}
#   = \begin{pmatrix} 2w_1 + w_2 \\ w_1 + 4w_2 \end{pmatrix}.$$

# %% [markdown]
# > **Predict.** If you stand at the very bottom of one slice, are you at the minimum of the loss?
#
# <details><summary>Answer</summary>
#
# Not usually. At $w = (-0.5, 1)$ the slope along $w_1$ is zero, but the slope along $w_2$ is 3.5.
# At the minimum every slice is level at once, and so the gradient is zero.
#
# </details>
#
# Make the first slice level without making the second one level. Then level both. As you go, watch
# how the arrow meets the contours.

# %% name="slices"
explore(scenes.slices())

# %% [markdown]
# **Figure 0.5.** Two slices through one point of a loss surface. The slopes of their tangents are
# the partial derivatives. Together they make the gradient, which is the arrow on the contour map.

# %% [markdown]
# The gradient points uphill, perpendicular to the contours, and it is longer where the surface is
# steeper. [Lesson 04](04_gradient_descent.ipynb) proves this, and builds a way of learning on it.
#
# The one rule of calculus that we shall use again and again is the **chain rule**. If the loss
# depends on a weight through some quantity $r$ in between, the two rates multiply:
# $\partial C/\partial w_j = (dC/dr)\,(\partial r/\partial w_j)$. For example, with
# $r = 5w_1 - w_2$ and $C = r^3$, we get $\partial C/\partial w_1 = 3r^2 \cdot 5$.
#
# ### Exercise: a gradient by hand
#
# Let $C(w) = (3w_1 + w_2 - 2)^2 + w_2^2$. Work out its gradient on paper, and write
# `hand_gradient(w)` to return it as a vector of two numbers. Python counts from zero, so here
# $w_1$ is `w[0]` and $w_2$ is `w[1]`.


# %%
def hand_gradient(w):
    ### BEGIN SOLUTION
    r = 3 * w[0] + w[1] - 2
    return np.array([2 * r * 3, 2 * r + 2 * w[1]])
    ### END SOLUTION


check("hand_gradient", hand_gradient)

# %% tags=["claim"]
slopes = cl.numerical_gradient(lambda w: w[0] ** 2 + w[0] * w[1] + 2 * w[1] ** 2, [-0.5, 1])
assert np.allclose(slopes, [0, 3.5])

# %% [markdown]
# ## The Hessian and its eigenvalues
#
# In one dimension the second derivative says how sharply a curve bends. In several, each partial
# derivative can be differentiated with respect to each weight, which fills a matrix, the
# **Hessian** $H$. For a smooth loss the order of the two derivatives makes no difference, so $H$ is
# symmetric. For a new loss, $C(w) = \tfrac32 w_1^2 + w_1 w_2 + \tfrac32 w_2^2$, it is
#
# $$H_{jk} = \frac{\partial^2 C}{\partial w_j\,\partial w_k}, \qquad
#   H = \begin{pmatrix} 3 & 1 \\ 1 & 3 \end{pmatrix}.$$
#
# Multiply out $\tfrac12 w^\top H w$ and you get this $C$ back. Such a function is called a
# **quadratic form**, or just a quadratic. Now walk away from the minimum along a direction $v$ of
# length 1. After a distance $t$ you are at $w = tv$, at the height
#
# $$C(tv) = \tfrac12\,(v^\top H v)\,t^2.$$
#
# That slice is a parabola, and its second derivative $v^\top H v$ is the **curvature** along $v$.
#
# A matrix usually turns a vector as well as stretching it. A direction that it only stretches is an
# **eigenvector**, and the stretch $\lambda$ is its **eigenvalue**:
#
# $$Hv = \lambda v.$$

# %% [markdown]
# > **Predict.** This loss has curvature 3 along both axes. Is it 3 in every direction?
#
# <details><summary>Answer</summary>
#
# No. The term $w_1 w_2$ adds to the loss where the weights have the same sign, and takes away where
# they differ. The curvature is 4 along one diagonal and 2 along the other.
#
# </details>
#
# Turn $v$ until $Hv$ lies along it. There are two such directions. Where are they on the curve?

# %% name="curvature"
explore(scenes.curvature())

# %% [markdown]
# **Figure 0.6.** A direction $v$ on the contours of a quadratic, with the vector $Hv$, and the
# curvature in each direction. Where $Hv$ lies along $v$, the curvature is at its greatest or its
# least.

# %% [markdown]
# Along an eigenvector the curvature is $v^\top \lambda v = \lambda$, so the eigenvalues are
# themselves curvatures: the greatest and the least in Figure 0.6. The eigenvectors are the axes of
# the elliptical contours. The **spectral theorem** of linear algebra says that this always works: a
# symmetric $d \times d$ matrix has $d$ perpendicular eigenvectors. The curvature in any other
# direction is a weighted average of their eigenvalues: if a unit vector $v$ has the coordinates
# $c_j$ along them, then $v^\top H v = \sum_j c_j^2 \lambda_j$, and $\sum_j c_j^2 = 1$.
#
# So if every eigenvalue is positive, $v^\top H v > 0$ in every direction, and $H$ is
# **positive definite**. If none is negative, $v^\top H v \ge 0$, and $H$ is
# **positive semi-definite**. A point where the gradient is zero is a *stationary point*. The
# eigenvalues there say whether it is a minimum, a maximum or a *saddle point*, from which the loss
# rises in some directions and falls in others. This is the *second-derivative test*, in which
# *local* means compared with the points nearby:
#
# | Eigenvalues | $H$ is | The point is |
# |---|---|---|
# | all positive | positive definite | a local minimum |
# | all negative | negative definite | a local maximum |
# | some positive, some negative | indefinite | a saddle point |
# | some zero, none negative | positive semi-definite | not decided |
# | some zero, none positive | negative semi-definite | not decided |
#
# A zero eigenvalue is a direction with no curvature, and means that $H$ has no inverse. A quadratic
# is then exactly level in that direction: $w_1^2$ has a whole line of minima, along the $w_2$ axis.
# For other losses, higher derivatives decide. Both $w_1^2 + w_2^4$ and $w_1^2 - w_2^4$ have the
# eigenvalues 2 and 0 at the origin, but only the first has a minimum there.
#
# To find eigenvalues by hand, solve $\det(H - \lambda I) = 0$. For our $H$ that is
# $(3 - \lambda)^2 - 1 = 0$, so $\lambda$ is 2 or 4. Putting each back into $(H - \lambda I)\,v = 0$
# gives its eigenvector, along $(1, -1)$ or $(1, 1)$. NumPy finds the eigenvectors too, and returns
# them as the columns of a matrix.

# %%
H = np.array([[3.0, 1.0], [1.0, 3.0]])
eigenvalues, eigenvectors = np.linalg.eigh(H)  # for symmetric matrices; smallest first
for value, vector in zip(eigenvalues, eigenvectors.T):
    print(f"curvature {value:.0f} along {vector.round(3)}")

# %% [markdown]
# ### Exercise: curvature in any direction
#
# Write `curvature_along(H, v)`, which returns the curvature of a loss with Hessian `H` along the
# direction of `v`. The vector `v` is not zero, but its length need not be 1.


# %%
def curvature_along(H, v):
    ### BEGIN SOLUTION
    unit = v / np.linalg.norm(v)
    return unit @ H @ unit
    ### END SOLUTION


check("curvature_along", curvature_along)

# %% tags=["claim"]
assert np.allclose(eigenvalues, [2, 4])
assert np.allclose([curvature_along(H, np.array(v)) for v in ([1, 1], [1, -1], [1, 0])], [4, 2, 3])

# %% [markdown]
# ## A map of the course
#
# | Part | The question | Lessons |
# |---|---|---|
# | I. Linear models | What is it to learn, and what can a flat boundary do? | 01 to 03 |
# | II. Optimisation | How do we find good weights when no formula gives them? | 04 to 06 |
# | III. Logistic regression | How does a model give odds, and train on many images? | 07 to 11 |
# | IV. Information | Which features are worth looking at? | 12 to 16 |
#
# Take the lessons in order. Gradients and bits meet in [lesson 15](15_informative_fragments.ipynb),
# where you build a classifier that finds a shoe in a cluttered photograph, and
# [lesson 16](16_your_own_data.ipynb) turns to data of your own. Four longer assignments, in the
# folder `assignments`, go beyond the lessons. The first follows lesson 08, two follow lesson 11,
# and the last follows lesson 15. The folder `exams` has two sample exams, on which to test
# yourself.

# %% [markdown]
# ## Notation
#
# Every symbol is defined where it first matters, so this table is for coming back to. A subscript
# $i$ always counts samples, and a subscript $j$ counts features or weights. Where both are needed,
# $x_{ij}$ is feature $j$ of sample $i$.
#
# | Symbol | Meaning |
# |---|---|
# | $x_i$, $y_i$ | the features and the label of sample $i$, out of $n$ samples |
# | $\tilde x = (1, x_1, \dots, x_d)$ | the $d$ features of one sample, with a 1 in front |
# | $w = (w_0, w_1, \dots, w_d)$ | the weights; $w_0$ is the *bias*, which multiplies that 1 |
# | $p = w^\top \tilde x$, and $\hat y$ | a sample's score, and the prediction made from it |
# | $\ell$, and $C(w)$ | the loss on one sample, and its mean over the samples |
# | $w^{(k)}$, and $\eta$ | the weights after $k$ steps of learning, and the learning rate |
# | $\log$, and $\log_2$ | the natural logarithm, for losses; base 2, for bits |

# %% [markdown]
# Other books make other choices. None of them changes the ideas, but each changes the formulas just
# enough to cause a bug if you mix them.
#
# | Here | Elsewhere | To translate |
# |---|---|---|
# | the bias first | the bias last, or a separate $b$ | move $w_0$, and the 1 with it |
# | labels $\pm 1$ or 0/1, as stated | either | $y_{\pm} = 2y_{01} - 1$ |
# | learning rate $\eta$ | $\gamma$, $\alpha$ or `lr` | only the name differs |
# | loss $C$ | $J$, $L$ or $E$ | only the name differs |
# | a mean over samples | a sum | their gradient is $n$ times ours, so their rate is $\eta/n$ |

# %% [markdown]
# ## What to remember
#
# - An image is a vector, and a data set is a matrix with a row for each sample.
# - Shapes are lined up from the right. A column and a vector broadcast to a square.
# - The gradient lists the slope along each weight, and points uphill.
# - The Hessian's eigenvalues are the curvatures along its eigenvectors. If all are positive where
#   the gradient is zero, the point is a local minimum.

# %% [markdown]
# **`X` has shape `(500, 784)`. What are the shapes of `X.mean(axis=0)` and `X.mean(axis=1)`, and
# which could you show as a picture?**
#
# <details><summary>Answer</summary>
#
# They are `(784,)` and `(500,)`. The first has a number for each pixel, and is the average picture.
# The second has a number for each picture, its brightness.
#
# </details>
#
# **The gradient of $C(w) = w_1 w_2$ is zero at the origin. Is that a minimum?**
#
# <details><summary>Answer</summary>
#
# No. The Hessian has zeros on its diagonal and ones off it, and its eigenvalues are $1$ and $-1$.
# The surface is level along both axes, but it rises along $(1, 1)$ and falls along $(1, -1)$. It is
# a saddle point.
#
# </details>
#
# With the tools laid out, [the next lesson](01_learning_from_data.ipynb) asks what it means for a
# model to learn, and how we could tell that it had.

# %% tags=["claim"]
assert np.allclose(np.linalg.eigvalsh([[0, 1], [1, 0]]), [-1, 1])

# %% [markdown] tags=["glossary"]
# - **broadcasting**: NumPy's repeating of an array along an axis, so that its shape matches
#   another's.
# - **chain rule**: The derivative of a function of a function is the product of the two
#   derivatives.
# - **contour** (level set): A curve along which a function is constant.
# - **curvature**: The second derivative of a loss along a direction $v$ of length 1, which is
#   $v^\top H v$.
# - **dot product** (inner product): The sum $a^\top b$ of the products of two vectors' matching
#   entries.
# - **eigenvalue**: The number $\lambda$ in $Hv = \lambda v$. For a Hessian, it is the curvature
#   along $v$.
# - **eigenvector**: A non-zero vector that a matrix only multiplies by a number.
# - **Euclidean distance**: The Euclidean norm of the difference between two vectors.
# - **Euclidean norm** (L2 norm): The length of a vector: the square root of the sum of its entries'
#   squares.
# - **gradient**: The vector $\nabla C$ of all of a function's partial derivatives.
# - **Hessian**: The symmetric matrix of a function's second partial derivatives.
# - **loss surface** (error surface): The graph of a loss against the weights.
# - **nearest neighbour** (1-NN): The classifier that answers with the label of the closest example
#   that it has seen.
# - **partial derivative**: The slope of a function along one variable, with the others held still.
# - **positive definite**: Of a symmetric matrix, having only positive eigenvalues, so that
#   $v^\top H v > 0$ for every non-zero $v$.
# - **positive semi-definite**: Of a symmetric matrix, having no negative eigenvalue, so that
#   $v^\top H v \ge 0$ for every $v$.
# - **quadratic form**: A function such as $\tfrac12 w^\top H w$, whose every term has degree two.
# - **spectral theorem**: A symmetric $d \times d$ matrix has $d$ perpendicular eigenvectors, with
#   real eigenvalues.
# - **vectorisation**: Computing with whole arrays, in place of loops.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Say** which four questions this course answers.
# - **Treat** an image as a vector, and compute with a whole data set at once in NumPy.
# - **Find** a gradient, by partial derivatives and the chain rule.
# - **Read** the shape of a surface from the eigenvalues of its Hessian.
#
# You need Python, and to have met derivatives and matrices.
#
# Notes: Ask who has used NumPy, and who last met an eigenvalue more than a year ago. Give more time
# to whichever half of the warm-up needs it. The first sitting is about arrays, and the second about
# calculus.

# %% [markdown] tags=["slide"]
# ## You can read these, but could you write the rule?
#
# To a computer, each of these handwritten digits is 64 numbers. Which lists of 64 numbers are
# threes?
#
# ![](digits)
#
# Notes: Ask for a rule that picks out the threes. When someone says "two curves, open on the left",
# ask which of the 64 numbers is a curve. These are twenty of the 1,797 digits that we shall use,
# each under its label.

# %% [markdown] tags=["slide"]
# ## We shall find such rules from examples
#
# A **model** is a rule with adjustable numbers, its **weights**. It is shown measurements, or
# **features**, such as pixels.
#
# | Lessons | The question |
# |---|---|
# | 01 to 03 | What is it to learn, and what can a flat boundary do? |
# | 04 to 06 | How do we find good weights when no formula gives them? |
# | 07 to 11 | How does a model give odds, and train on many images? |
# | 12 to 16 | Which features are worth looking at? |
#
# Notes: The four parts are linear models, optimisation, logistic regression and information.
# Explain the course's name: gradients tell a model how to improve, and bits measure what is worth
# looking at. They meet in lesson 15, in a classifier that finds a shoe in a cluttered photograph.

# %% [markdown] tags=["slide"]
# ## An image is a vector, and a data set is a matrix
#
# A pixel is 0 for black and 1 for white. Read row by row, an image is one **sample**, with $d$
# features. Its **label** is the right answer.
#
# | Array | Shape | For the digits |
# |---|---|---|
# | one image | (height, width) | (8, 8) |
# | one sample $x$ | ($d$,) | (64,) |
# | $n$ samples, as the rows of $X$ | ($n$, $d$) | (1797, 64) |
# | their labels $y$ | ($n$,) | (1797,) |
#
# Notes: A shape gives an array's size along each axis, rows first. Ask what is lost when the image
# is read out: which pixel lies next to which. Most of our models would do just as well if the
# pixels of every image were shuffled in the same way.

# %% [markdown] tags=["slide"]
# ## Vectors let us do geometry with pictures
#
# Take two pictures $a$ and $b$, each a vector of $d$ pixels.
#
# | Name | Formula |
# |---|---|
# | **dot product** | $a^\top b = a_1 b_1 + \dots + a_d b_d$ |
# | length, or **Euclidean norm** | $\lVert a\rVert = \sqrt{a^\top a}$ |
# | **Euclidean distance** | $\lVert a - b\rVert$ |
# | the straight line from $a$ to $b$ | $(1 - t)\,a + t\,b$, for $0 \le t \le 1$ |
#
# Notes: Draw all four on the board for two pixels, where the length is Pythagoras' theorem. Nothing
# in the formulas changes with 64. Check the last one at both of its ends, since we are about to
# walk along it.

# %% [markdown] tags=["slide"]
# ## Predict: what lies half way between a 0 and a 1?
#
# We walk along the straight line from this 0 to a picture of a 1. Under the plot is our distance
# from each.
#
# Is the midpoint a narrower 0?
#
# . . .
#
# > **Answer.** No. It is both digits, at half brightness. Each pixel is averaged separately, so
# > strokes fade and never move.
#
# ![](blend)
#
# Notes: Have everyone commit to a guess, and say that you will ask for one before every moving
# picture. Then slide to the middle, where the two distances are equal. The midpoint is no digit at
# all: real pictures fill only a thin, curved part of this space.

# %% [markdown] tags=["slide"]
# ## Distance alone is enough to read most digits
#
# The **nearest neighbour** classifier answers with the label of the closest picture that it has
# seen.
#
# . . .
#
# Given 1,000 of our digits to look through, it gets about 96% of the others right.
#
# . . .
#
# > But it must keep every example, and search them all for every answer. Our models will reduce the
# > examples to a few numbers.
#
# Notes: Take guesses at the percentage before you show it. Closest means by Euclidean distance, so
# nobody has told it anything about loops or strokes. Writing it is one of this lesson's exercises.

# %% [markdown] tags=["slide"]
# ## Four habits replace most loops over pixels
#
# **Vectorisation** is computing with whole arrays. Here `X` has a row for each of 1,797 images, and
# `y` holds the labels. There are 183 threes.
#
# | Habit | Code | Shape |
# |---|---|---|
# | pick rows by a comparison | `threes = X[y == 3]` | (183, 64) |
# | average an axis away | `m = threes.mean(axis=0)` | (64,) |
# | dot every row with a vector | `X @ m` | (1797,) |
# | subtract a vector from every row | `threes - m` | (183, 64) |
#
# Notes: Read each line aloud, and have the room say why it has that shape. The comparison makes a
# mask of True and False. The axis that you name is the one that disappears, which is the point that
# people most often have backwards.

# %% [markdown] tags=["slide"]
# ## Subtracting the mean leaves what is unusual
#
# On the right is a single 3, minus the mean of all the threes. Red pixels are brighter than the
# mean, and blue ones darker.
#
# ![](mean_three)
#
# Notes: The middle picture is m from the last slide, folded back into a square. Ask why it is
# blurred: the writers put their strokes in different places. Then ask how NumPy could subtract 64
# numbers from a whole matrix.

# %% [markdown] tags=["slide"]
# ## Broadcasting repeats an array to match another
#
# NumPy lines two shapes up **from the right**. Where one has size 1, or has run out of axes, it is
# repeated. Any other disagreement is an error.
#
# | Shapes | Result | Meaning |
# |---|---|---|
# | ($n$, $d$) and ($d$,) | ($n$, $d$) | the same vector for every row |
# | ($n$, $d$) and ($n$, 1) | ($n$, $d$) | one number for each row |
#
# Notes: Write each pair of shapes on the board, one above the other and flush right. A vector of
# shape (n,) is neither a row nor a column. Leave the rule on the board for the next question.

# %% [markdown] tags=["slide"]
# ## Question: what does a perfect prediction score?
#
# These three predictions equal their targets, but stand in a column. What is their mean squared
# error, `np.mean((predictions - targets) ** 2)`?
#
# | Array | Value | Shape |
# |---|---|---|
# | `targets` | `[1, 2, 3]` | (3,) |
# | `predictions` | `[[1], [2], [3]]` | (3, 1) |
#
# . . .
#
# > **Answer.** 1.33, where we wanted 0. The shapes (3, 1) and (3,) broadcast to (3, 3), so every
# > prediction is compared with every target.
#
# Notes: Most of the room will say zero, or expect an error message. Fill in the nine differences on
# the board. This bug is common and silent, so when a result surprises you, print the shapes first.
# The first sitting ends here.

# %% [markdown] tags=["slide"]
# ## A loss is a landscape over the weights
#
# A **loss** $C(w)$ is low when the weights $w$ are good. Here $C(w) = w_1^2 + w_1 w_2 + 2w_2^2$.
# Along each **contour** it is constant.
#
# ![](surface)
#
# Notes: Match each ring on the left with its ellipse on the right. They are at equal steps of
# height, so they crowd where the surface is steep. On all of this course's maps, darker means
# lower, and learning will mean finding the dark.

# %% [markdown] tags=["slide"]
# ## The gradient lists the slope along each weight
#
# The **partial derivative** $\partial C/\partial w_j$ is the slope along $w_j$, with the other
# weights held still. Take $C(w) = w_1^2 + w_1 w_2 + 2w_2^2$.
#
# . . .
#
# | | | Why |
# |---|---|---|
# | $\partial C/\partial w_1$ | $= 2w_1 + w_2$ | treat $w_2$ as a constant |
# | $\partial C/\partial w_2$ | $= w_1 + 4w_2$ | treat $w_1$ as a constant |
# | $\nabla C(w)$ | $= \begin{pmatrix} 2w_1 + w_2 \\ w_1 + 4w_2 \end{pmatrix}$ | stack them: this is the **gradient** |
#
# Notes: A hillside has no single slope, since that depends on which way you face. Do the first line
# yourself, and let the room do the second. Have them evaluate the gradient at (1, 1), where the
# next picture starts.

# %% [markdown] tags=["slide"]
# ## Predict: is the bottom of a slice the minimum?
#
# Along a **slice**, only one weight moves. We move $w_1$ until its slice is level.
#
# . . .
#
# > **Answer.** Not usually. At $w = (-0.5, 1)$ the slope along $w_1$ is 0, but along $w_2$ it is
# > 3.5.
#
# ![](slices)
#
# Notes: Move only the first slider, until the middle panel's tangent is flat, and point at the
# right-hand panel. Then let the room steer you to the place where both are level. As you go, have
# them watch how the arrow meets the contours.

# %% [markdown] tags=["slide"]
# ## The gradient points uphill, across the contours
#
# The arrow is perpendicular to the contour, and longer where the surface is steeper. At a minimum
# of a smooth loss, every slice is level and $\nabla C = 0$.
#
# ![](slices#1)
#
# Notes: Today this is only an observation, and lesson 04 proves it. Ask which way they would step
# to lower the loss. That answer is the method of learning for most of the course.

# %% [markdown] tags=["slide"]
# ## The chain rule multiplies two rates
#
# Suppose that $C$ depends on the weights only through a quantity $r$, and both are differentiable.
# For example, $C = r^3$ with $r = 5w_1 - w_2$.
#
# | | | Why |
# |---|---|---|
# | $\partial C/\partial w_1$ | $= (dC/dr)\,(\partial r/\partial w_1)$ | the **chain rule** |
# | | $= 3r^2 \cdot 5$ | differentiate $r^3$, and then $5w_1 - w_2$ |
# | | $= 15\,(5w_1 - w_2)^2$ | put $r$ back |
#
# Notes: Say it as a story: a nudge to the weight moves r five times as far, and that moves the
# loss. Ask for the other partial derivative, in which the 5 becomes −1. Nearly every gradient in
# the course is found in this way.

# %% [markdown] tags=["slide"]
# ## The Hessian holds the second derivatives
#
# Entry $(j, k)$ of the **Hessian** $H$ is $\partial^2 C/\partial w_j\,\partial w_k$. For a smooth
# loss, $H$ is symmetric. Take a new loss:
#
# | | | Why |
# |---|---|---|
# | $C(w)$ | $= \tfrac32 w_1^2 + w_1 w_2 + \tfrac32 w_2^2$ | our example from now on |
# | $\nabla C(w)$ | $= \begin{pmatrix} 3w_1 + w_2 \\ w_1 + 3w_2 \end{pmatrix}$ | differentiate once |
# | $H$ | $= \begin{pmatrix} 3 & 1 \\ 1 & 3 \end{pmatrix}$ | differentiate each entry by each weight |
#
# Notes: Recall that in one dimension the second derivative says how sharply a curve bends. The
# symmetry comes from the order of two derivatives making no difference. Have the room multiply out
# $\tfrac12 w^\top H w$, and find that it gives this loss back.

# %% [markdown] tags=["slide"]
# ## The Hessian gives the curvature in any direction
#
# Our loss is a **quadratic form**, $C(w) = \tfrac12 w^\top H w$. Walk a distance $t$ from the
# origin, along a vector $v$ of length 1.
#
# | | | Why |
# |---|---|---|
# | $C(tv)$ | $= \tfrac12\,(tv)^\top H\,(tv)$ | we are at $w = tv$ |
# | | $= \tfrac12\,(v^\top H v)\,t^2$ | take out $t$: a parabola |
# | $\frac{d^2}{dt^2}\,C(tv)$ | $= v^\top H v$ | differentiate twice |
#
# . . .
#
# > The number $v^\top H v$ is the **curvature** along $v$.
#
# Notes: Stress that the bracket is a single number, however many weights there are. Try v = (1, 0),
# which picks out the top left entry of the Hessian. Ask why v must have length 1: otherwise t is
# not a distance.

# %% [markdown] tags=["slide"]
# ## Predict: which way will $Hv$ point at 45°?
#
# At 0°, $H$ turns $v$ by 18°. At 45° the curvature is greatest. Does $H$ turn $v$ more there, or
# less?
#
# . . .
#
# > **Answer.** Not at all: it only stretches $v$. So too at 135°, where the curvature is least.
#
# ![](curvature)
#
# Notes: First read the curve: it is 3 along both axes, but the term $w_1 w_2$ raises it to 4 on one
# diagonal and lowers it to 2 on the other. Take guesses, and then turn the direction until the
# solid line lies on the dotted one. Point out that these are the axes of the ellipses.

# %% [markdown] tags=["slide"]
# ## A matrix only stretches its eigenvectors
#
# A non-zero $v$ with $Hv = \lambda v$ is an **eigenvector** of $H$, and the number $\lambda$ is its
# **eigenvalue**. Give $v$ length 1.
#
# | | | Why |
# |---|---|---|
# | $v^\top H v$ | $= v^\top (\lambda v)$ | $v$ is an eigenvector |
# | | $= \lambda$ | $v^\top v = 1$ |
#
# . . .
#
# > Each eigenvalue of a Hessian is the curvature along its eigenvector.
#
# Notes: A matrix usually turns a vector as well as stretching it, as we saw at most angles.
# Multiply our Hessian by (1, 1) on the board, and get (4, 4). An eigenvalue may also be zero or
# negative.

# %% [markdown] tags=["slide"]
# ## A determinant finds the eigenvalues by hand
#
# An eigenvector has $(H - \lambda I)\,v = 0$, where $I$ is the identity matrix. So $H - \lambda I$
# has no inverse. For our Hessian:
#
# | | | Why |
# |---|---|---|
# | $0$ | $= \det \begin{pmatrix} 3 - \lambda & 1 \\ 1 & 3 - \lambda \end{pmatrix}$ | no inverse means a zero determinant |
# | | $= (3 - \lambda)^2 - 1$ | multiply out |
# | $\lambda$ | $= 3 \pm 1$ | solve: the eigenvalues are 4 and 2 |
#
# . . .
#
# Put each back into $(H - \lambda I)\,v = 0$. With 4 it says $v_1 = v_2$, so $v$ lies along
# $(1, 1)$. With 2 it says $v_1 = -v_2$, so $v$ lies along $(1, -1)$.
#
# Notes: These are the top and the bottom of the curve in the picture. For anything larger, use
# np.linalg.eigh, which is for symmetric matrices. It puts the smallest eigenvalue first, and
# returns the eigenvectors as columns, which catches many people out.

# %% [markdown] tags=["slide"]
# ## Every curvature is an average of the eigenvalues
#
# > The **spectral theorem**: a real symmetric $d \times d$ matrix $H$ has $d$ perpendicular
# > eigenvectors $u_j$ of length 1, with real eigenvalues $\lambda_j$.
#
# Write a direction of length 1 as $v = \sum_j c_j u_j$. By Pythagoras, $\sum_j c_j^2 = 1$.
#
# | | | Why |
# |---|---|---|
# | $Hv$ | $= \sum_j c_j \lambda_j u_j$ | $H$ only stretches each $u_j$ |
# | $v^\top H v$ | $= \sum_j c_j^2 \lambda_j$ | $u_j^\top u_k$ is 1 if $j = k$, and otherwise 0 |
#
# . . .
#
# > This is a weighted average, in which $\lambda_j$ has the share $c_j^2$.
#
# Notes: We use the theorem without proof. In our example the eigenvectors are the axes of the
# elliptical contours. An axis of the plot lies half way between them, so both shares are a half,
# which is why its curvature was 3.

# %% [markdown] tags=["slide"]
# ## The eigenvalues bound every curvature
#
# An average lies between its least and its greatest term. So for a Hessian $H$, and any direction
# $v$ of length 1:
#
# $$\lambda_{\min} \le v^\top H v \le \lambda_{\max}$$
#
# . . .
#
# - If all the eigenvalues are positive, so is every curvature: $H$ is **positive definite**.
# - If none is negative, no curvature is: $H$ is **positive semi-definite**.
#
# Notes: Recall the curve of curvature against direction, which never left the band from 2 to 4. Ask
# which of the two names our Hessian earns: it earns both. A few eigenvalues have settled a question
# about infinitely many directions.

# %% [markdown] tags=["slide"]
# ## Where the gradient is zero, look at the eigenvalues
#
# The **second-derivative test**, for a smooth loss at a point with $\nabla C = 0$:
#
# | The Hessian's eigenvalues there | The point is |
# |---|---|
# | all positive | a **local minimum**: nothing nearby is lower |
# | all negative | a **local maximum**: nothing nearby is higher |
# | some positive, some negative | a **saddle point**: some ways rise, some fall |
# | some zero, the rest of one sign | not decided |
#
# Notes: Such a point is called stationary, and the test says nothing about points far from it. For
# the last row, write up $w_1^2 + w_2^4$ and $w_1^2 - w_2^4$. Both have the eigenvalues 2 and 0 at
# the origin, and only the first has a minimum there.

# %% [markdown] tags=["slide"]
# ## Question: is this a minimum?
#
# The gradient of $C(w) = w_1 w_2$ is zero at the origin, and the surface is level along both axes.
#
# . . .
#
# > **Answer.** No, it is a saddle point. The Hessian $\begin{pmatrix} 0 & 1 \\ 1 & 0 \end{pmatrix}$
# > has the eigenvalues $1$ and $-1$. The loss rises along $(1, 1)$, and falls along $(1, -1)$.
#
# Notes: Give them two minutes to find the Hessian and its eigenvalues with a neighbour. Looking
# along the axes alone would miss the saddle, which is the reason for learning about eigenvectors.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - An image is a vector, and a data set is a matrix with a row for each sample.
# - Shapes line up from the right. A column and a vector broadcast to every pair.
# - The gradient lists the slope along each weight, and points uphill.
# - The Hessian's eigenvalues are the curvatures along its eigenvectors. If all are positive where
#   the gradient is zero, the point is a local minimum.
#
# Notes: Set the lesson's six exercises, and mention its table of notation, which is for coming back
# to. Next time we ask what it means for a model to learn, and how we could tell that it had.
