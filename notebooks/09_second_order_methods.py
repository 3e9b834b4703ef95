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
# # 09 · Second-order methods
#
# You have now trained logistic regression by gradient descent, and you know how much depends on
# the rate. Yet `cl.logistic_regression` has never asked you for a rate, and it finds the optimum
# even on raw measurements. Let us see how descent does on the same job: telling Chinstrap penguins
# from Adelies by the length and depth of their bills, in millimetres. We give it a line search, so
# that no bad rate can be blamed, and two thousand steps.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.second_order_methods import helpers, pictures, scenes

birds = cl.load_penguins(["bill_length_mm", "bill_depth_mm"], ["Adelie", "Chinstrap"])
is_chinstrap = birds.y == "Chinstrap"
bills = cl.LogisticLoss(birds.X, is_chinstrap)

descent = cl.gradient_descent(bills, np.zeros(3), cl.Backtracking(), steps=2000)
optimum = cl.logistic_regression(birds.X, is_chinstrap).weights
print(f"descent      loss {descent.losses[-1]:.4f}  weights {descent.weights.round(2)}")
print(f"the optimum  loss {bills.loss(optimum):.4f}  weights {optimum.round(2)}")
print(f"condition number at the optimum: {np.linalg.cond(bills.hessian(optimum)):,.0f}")

# %% [markdown]
# The bias should be about $-24$, and descent has not yet brought it to $-1$. The cause is the
# narrow valley of [the lesson on the learning rate](05_learning_rate.ipynb): the curvature is a
# million times greater in one direction than in another, and a single rate has to serve both.
# Descent is a **first-order method**, which knows only first derivatives. It cannot see the
# curvature that is holding it back.
#
# A **second-order method** measures the curvature, or estimates it, and gives every direction the
# rate that suits it. We shall build four of them, each mending a fault in another, and race them
# against descent. Then we shall use one to solve a pair of equations that looked hopeless in
# [the lesson on gradient descent](04_gradient_descent.ipynb), and ask why anyone still uses descent
# at all. You need those two lessons, [least squares](02_least_squares.ipynb), and the Hessian of
# [the logistic loss](08_training_logistic_regression.ipynb).
#
# **Sitting 1 of 2: about 60 minutes.** Newton's method, how it fails, and BFGS.

# %% tags=["claim"]
assert round(optimum[0]) == -24 and descent.weights[0] > -1
assert round(np.linalg.cond(bills.hessian(optimum)) / 1e6) == 1

# %% [markdown]
# ## Newton's method
#
# Descent replaces the loss near $w$ by a plane. A plane has no lowest point, which is why we had to
# choose how far to go. Keep one more term of the Taylor series, and the plane becomes a quadratic.
# With the gradient $g$ and the Hessian $H$ both taken at $w$, the loss after a step $s$ is about
#
# $$C(w + s) \approx C(w) + g^\top s + \tfrac12\,s^\top H s. \tag{9.1}$$
#
# The right-hand side is the **quadratic approximation** of the loss. Its gradient with respect to
# $s$ is $g + Hs$. If $H$ is positive definite (all of its eigenvalues are positive), the
# approximation is lowest where that gradient is zero:
#
# $$Hs = -g, \qquad w \leftarrow w + s = w - H^{-1} g. \tag{9.2}$$
#
# This is **Newton's method**, also called Newton-Raphson. With one weight it fits a parabola to the
# loss, and jumps to the point where the parabola is level: $w \leftarrow w - C'(w)/C''(w)$.

# %% tags=["figure"] name="newton_steps"
plots.show(
    pictures.newton_steps(),
    alt="Three losses, each with a dashed parabola that touches it and an arrow for Newton's step. "
    "Near a minimum the step lands close to it. Far away the parabola is too wide, and the step "
    "lands higher up the other side. Where the parabola opens downwards, the step climbs.",
)

# %% [markdown]
# **Figure 9.1.** One Newton step, from the square to the circle. The dashed parabola has the loss's
# height, slope and curvature at the square. Left: near a minimum, the step lands very close to it.
# Middle: farther out on the same loss there is little curvature, and the step overshoots to a
# higher loss. Right: where the curvature is negative, the step climbs towards a maximum.

# %% [markdown]
# We take the good case first. With several weights, split $g$ along the unit eigenvectors $v_j$ of
# $H$. The slope along $v_j$ is $v_j^\top g$, and $H^{-1}$ divides it by the curvature $\lambda_j$:
#
# $$s = -\sum_j \frac{v_j^\top g}{\lambda_j}\,v_j. \tag{9.3}$$
#
# On a parabola of curvature $\lambda$, the rate $1/\lambda$ landed on the minimum in one step.
# Newton's method uses that rate in every direction at once. If the loss really is a quadratic, one
# step is enough, whatever the condition number: for the squared loss, $Hs = -g$ at $w = 0$ is just
# the normal equations. Otherwise we approximate again where we land. As with the normal equations,
# we solve the system and never form the inverse.


# %%
def newton(gradient, hessian, w, steps):
    path = [w]
    for _ in range(steps):
        w = w + np.linalg.solve(hessian(w), -gradient(w))
        path.append(w)
    return np.array(path)


# %%
jumps = newton(bills.gradient, bills.hessian, np.zeros(3), steps=10)
print("step    loss        distance to the optimum")
for k, w in enumerate(jumps):
    print(f"{k:>4}    {bills.loss(w):.8f}  {np.linalg.norm(w - optimum):.0e}")

# %% [markdown]
# Descent, at its best, multiplies the error by a fixed factor at each step, which is linear
# convergence. In the last rows of this table, Newton's method roughly *squares* it, so that the
# number of correct digits doubles. This is **quadratic convergence**. It holds near a minimum whose
# Hessian is positive definite.
#
# One weight is enough to see why. Let the error be $e = w - w^*$, where $w^*$ is the minimum. The
# slope there is zero, and its Taylor series about $w$ says
# $0 = C'(w) - e\,C''(w) + \tfrac12 e^2\,C'''(w) - \cdots$. Divide by $C''(w)$, and the error after
# a Newton step is
#
# $$e - \frac{C'(w)}{C''(w)} \approx \frac{C'''(w)}{2\,C''(w)}\,e^2. \tag{9.4}$$
#
# Notice that we did not standardise. Standardising only changes the coordinates of the weights, by
# a linear map. The quadratic approximation is the same function in either set of coordinates, so
# Newton's method goes through the very same losses. This is its **affine invariance**.
#
# On logistic regression, each Newton step solves a least-squares problem in which sample $i$ counts
# in proportion to $\hat y_i(1 - \hat y_i)$, as Problem 9.6 shows. Those factors change at every
# step, so statisticians call the method **iteratively reweighted least squares**, or IRLS.

# %% tags=["claim"]
scaled = cl.LogisticLoss(cl.standardise(birds.X), is_chinstrap)
scaled_jumps = newton(scaled.gradient, scaled.hessian, np.zeros(3), steps=10)
assert np.round(np.log10(np.linalg.norm(jumps[8:] - optimum, axis=1))).tolist() == [-1, -3, -7]
assert np.allclose(jumps[-1], [-24.094487, 2.200951, -3.978734], atol=1e-6)
assert np.allclose(bills.loss(jumps), scaled.loss(scaled_jumps))
squares = cl.SquaredLoss(birds.X[:, :1], birds.X[:, 1])
assert np.allclose(
    newton(squares.gradient, squares.hessian, np.zeros(2), 1)[-1],
    cl.least_squares(birds.X[:, :1], birds.X[:, 1]).weights,
)

# %% [markdown]
# ### Exercise: how much is left to gain?
#
# The approximation (9.1) also tells us when to stop, since it says how far the loss has still to
# fall. Write `promised_fall(g, H)`. It returns the amount, a positive number, by which the
# *approximation* falls when we take Newton's step. The vector `g` is the gradient and `H` is a
# positive definite Hessian.


# %%
def promised_fall(g, H):
    ### BEGIN SOLUTION
    s = np.linalg.solve(H, -g)
    return -(g @ s + s @ H @ s / 2)
    ### END SOLUTION


check("promised_fall", promised_fall)

# %% [markdown]
# ## Overshooting and negative curvature
#
# The approximation is made at one point, and Newton's method trusts it at any distance. Figure 9.1
# showed two ways in which that goes wrong. To see an overshoot, we need only a different start on
# the penguins. With a weight of $0.1$ on the bill length, every bird gets a large score, and sits
# on the flat part of the sigmoid, where the curvature is slight.
#
# Negative curvature needs a loss that is not convex, such as
# $C(w) = \tfrac14 w_1^4 - \tfrac12 w_1^2 + \tfrac12 w_2^2$. It has two wells, with minima at
# $(\pm 1, 0)$ and a saddle point between them.

# %%
overshoot = newton(bills.gradient, bills.hessian, np.array([0, 0.1, 0]), steps=2)
print("penguin losses:", ", ".join(f"{loss:,.2f}" for loss in bills.loss(overshoot)))

wells = cl.Function(
    loss=lambda w: w[0] ** 4 / 4 - w[0] ** 2 / 2 + w[1] ** 2 / 2,
    gradient=lambda w: np.array([w[0] ** 3 - w[0], w[1]]),
)
near_saddle = np.array([0.3, 1.0])
by_newton = newton(wells.gradient, lambda w: np.diag([3 * w[0] ** 2 - 1, 1]), near_saddle, 6)
by_descent = cl.gradient_descent(wells, near_saddle, 0.3)
print("Newton ends at ", by_newton[-1].round(3), " descent ends at", by_descent.weights.round(3))

# %% [markdown]
# On the penguins, two steps take the loss from under 3 to over half a million. The direction was
# downhill, and only the length was wrong, so backtracking cures this: try the whole step, and halve
# it until the loss falls. That is the **damped Newton method**.
#
# In the two wells, descent finds a minimum and Newton's method goes straight to the saddle point.
# Where a curvature $\lambda_j$ is negative, dividing by it in equation (9.3) reverses that part of
# the step, which then climbs. A step $s$ is a **descent direction** if it starts downhill,
# $g^\top s < 0$. A positive definite matrix guarantees this, for then $g^\top s = -s^\top H s < 0$.
# So each of the remaining methods replaces $H$ by a matrix that has no negative curvature. You can
# write the most direct replacement yourself, which is known as a modified Newton method.
#
# ### Exercise: always downhill
#
# Write `downhill_step(g, H, floor)`. It returns Newton's step $s$, but with each eigenvalue
# $\lambda_j$ of the symmetric matrix `H` replaced by $|\lambda_j|$ or by the positive number
# `floor`, whichever is larger. `np.linalg.eigh(H)` returns the eigenvalues, and a matrix with the
# unit eigenvectors as its columns.


# %%
def downhill_step(g, H, floor):
    ### BEGIN SOLUTION
    curvatures, axes = np.linalg.eigh(H)
    slopes = axes.T @ g
    return -axes @ (slopes / np.maximum(np.abs(curvatures), floor))
    ### END SOLUTION


check("downhill_step", downhill_step)

# %% tags=["claim"]
assert bills.loss(overshoot[0]) < 3 and bills.loss(overshoot[2]) > 5e5
assert (bills.design @ overshoot[0]).min() > 3
assert np.allclose(by_newton[-1], 0) and np.allclose(by_descent.weights, [1, 0], atol=1e-4)
w = overshoot[0]
for _ in range(12):
    s = np.linalg.solve(bills.hessian(w), -bills.gradient(w))
    w = w + next(s / 2**k for k in range(50) if bills.loss(w + s / 2**k) < bills.loss(w) + 1e-14)
assert np.allclose(w, optimum, atol=1e-4)
gap = bills.loss(jumps[8]) - bills.loss(optimum)
assert np.isclose(promised_fall(bills.gradient(jumps[8]), bills.hessian(jumps[8])), gap, rtol=0.05)

# %% [markdown]
# ## Quasi-Newton methods and BFGS
#
# Often we have code for the gradient and none for the Hessian. But curvature is only the rate at
# which the gradient changes, and every step shows us some of it. Suppose that the step $s$ changes
# the gradient by $u = \nabla C(w + s) - \nabla C(w)$. On a quadratic, $u = Hs$ exactly. A
# **quasi-Newton method** keeps an estimate $A$ of the Hessian, steps by solving $As = -g$, and then
# corrects $A$ so that it explains what has just been seen. This demand is the **secant equation**:
#
# $$A_{\text{new}}\,s = u. \tag{9.5}$$
#
# With one weight, it says that $A_{\text{new}} = u/s$, the change of slope divided by the distance.
# With more, many matrices would do. The most successful choice is called **BFGS**, after Broyden,
# Fletcher, Goldfarb and Shanno. It takes out what $A$ said about the direction $s$, and puts in
# what was measured:
#
# $$A_{\text{new}} = A - \frac{(As)(As)^\top}{s^\top A s} + \frac{u\,u^\top}{u^\top s}. \tag{9.6}$$

# %% [markdown]
# Multiply this by $s$ to check the secant equation. The first term gives $As$. In the second,
# $(As)^\top s = s^\top A s$ cancels the denominator and leaves $-As$. The third gives $u$ in the
# same way, so the total is $u$.

# %% [markdown]
# ### Why the estimate stays positive definite
#
# The next step is sure to go downhill only if $A_{\text{new}}$ is positive definite, which means
# that $v^\top A_{\text{new}}\,v > 0$ for every non-zero $v$. Try $v = s$ first. By the secant
# equation, $s^\top A_{\text{new}}\,s = u^\top s$. So we certainly need the **curvature condition**:
#
# $$u^\top s > 0. \tag{9.7}$$
#
# It says that the slope along $s$ is greater at the end of the step than at its start, as it always
# is on a strictly convex loss. When it fails, we skip the correction.

# %% [markdown]
# When it holds, and $A$ is symmetric and positive definite, nothing more is needed. We show this in
# three steps.
#
# *First, write out the curvature along any $v$.* Multiply equation (9.6) by $v^\top$ on the left
# and by $v$ on the right. For any vector $a$, $v^\top a\,a^\top v$ is the square of the number
# $a^\top v$, so
#
# $$v^\top A_{\text{new}}\,v = v^\top A v - \frac{(s^\top A v)^2}{s^\top A s} +
#   \frac{(u^\top v)^2}{u^\top s}. \tag{9.8}$$
#
# *Second, show that the subtraction never takes away too much.* Remove a multiple of $s$ from $v$,
# to leave $z = v - c\,s$. Multiplying out,
#
# $$z^\top A z = v^\top A v - 2c\,s^\top A v + c^2\,s^\top A s.$$
#
# Choose $c = s^\top A v / s^\top A s$. The last two terms then add up to
# $-(s^\top A v)^2 / s^\top A s$, so $z^\top A z$ is exactly the first two terms of equation (9.8):
#
# $$v^\top A_{\text{new}}\,v = z^\top A z + \frac{(u^\top v)^2}{u^\top s}.$$
#
# *Third, check that these two terms are never both zero.* Neither is negative: the first because
# $A$ is positive definite, and the second by the curvature condition (9.7). The first is zero only
# if $z = 0$, which means that $v = c\,s$ with $c \ne 0$. But then the second is $c^2\,u^\top s$,
# which is positive. So the sum is always positive, as we wanted.
#
# ### BFGS in code
#
# We begin with the identity matrix, $A = I$, so the first step is plain descent. Early estimates
# are poor, so we backtrack. We ask for only a small fraction, $10^{-4}$, of the decrease
# $-g^\top s$ that the slope predicts. This is the [Armijo condition](05_learning_rate.ipynb), and
# so small a fraction lets the whole step pass once the estimate is good.


# %%
def bfgs(loss, gradient, w, steps):
    path, A = [w], np.eye(len(w))
    for _ in range(steps):
        g = gradient(w)
        if np.linalg.norm(g) < 1e-8:
            break
        s = np.linalg.solve(A, -g)
        while loss(w + s) > loss(w) + 1e-4 * (g @ s):
            s = s / 2
        u = gradient(w + s) - g
        if u @ s > 0:
            A = A - np.outer(A @ s, A @ s) / (s @ A @ s) + np.outer(u, u) / (u @ s)
        w = w + s
        path.append(w)
    return np.array(path)


# %% tags=["figure"] name="three_methods"
learnt = bfgs(bills.loss, bills.gradient, np.zeros(3), steps=60)
fig, ax = plots.figure(size=(6.4, 3.1))
for name, path in {"descent": descent.path[:61], "Newton": jumps, "BFGS": learnt}.items():
    ax.plot(np.maximum(bills.loss(path) - bills.loss(optimum), 1e-16), marker=".", label=name)
ax.set(xlabel="step $k$", ylabel="loss above the minimum", yscale="log")
ax.set(xlim=(0, 45), ylim=(1e-12, 2))
fig.legend(loc="outside upper center", ncols=3)
plots.show(
    fig,
    alt="Loss above the minimum against the step, on a log scale. Descent is almost level. "
    "Newton's method plunges off the bottom at step 10. BFGS does the same within 40 steps.",
)

# %% [markdown]
# **Figure 9.2.** Logistic regression on the raw bill measurements, by three methods. Gradient
# descent hardly gains. Newton's method arrives in 10 steps, and BFGS, with gradients alone, within
# 40 steps.

# %% tags=["claim"]
assert bills.loss(learnt[:41][-1]) - bills.loss(optimum) < 1e-12
assert bills.loss(jumps[10]) - bills.loss(optimum) < 1e-12
assert bills.loss(learnt[15]) - bills.loss(optimum) > 1e-4

# %% [markdown]
# BFGS spends most of its steps finding out the shape of the valley. After that, each step
# multiplies the error by a factor that tends to zero. This is **superlinear convergence**: faster
# than linear, though in general slower than quadratic.
#
# With $d$ weights, solving $As = -g$ takes of the order of $d^3$ operations. So libraries keep the
# inverse $M = A^{-1}$ instead, and the step $s = -Mg$ takes only $d^2$. The same correction,
# written for $M$, is
#
# $$M_{\text{new}} = \Bigl(I - \frac{s\,u^\top}{u^\top s}\Bigr)\,M\,
#   \Bigl(I - \frac{u\,s^\top}{u^\top s}\Bigr) + \frac{s\,s^\top}{u^\top s}. \tag{9.9}$$
#
# Multiply this by $u$ to check it. The factor to the right of $M$ turns $u$ into zero, and the last
# term turns $u$ into $s$. So $M_{\text{new}}\,u = s$, which is the secant equation again. A variant
# called **L-BFGS** (L for limited memory) stores no matrix at all, only the last few pairs
# $(s, u)$.
#
# We can now say why `cl.logistic_regression` needs no learning rate. It runs Newton's method with a
# line search. When there are many weights, so that a Hessian is slow to compute, it computes few of
# them and takes L-BFGS steps in between.
#
# ### Exercise: correcting the inverse
#
# Write `inverse_bfgs_update(M, s, u)`, which returns the matrix $M_{\text{new}}$ of equation (9.9).
# The matrix `M` is symmetric and positive definite, `s` and `u` are vectors, and $u^\top s > 0$.


# %%
def inverse_bfgs_update(M, s, u):
    ### BEGIN SOLUTION
    bracket = np.eye(len(s)) - np.outer(s, u) / (u @ s)
    return bracket @ M @ bracket.T + np.outer(s, s) / (u @ s)
    ### END SOLUTION


check("inverse_bfgs_update", inverse_bfgs_update)

# %% [markdown]
# **Sitting 2 of 2: about 60 minutes.** Methods for sums of squares, and when descent is better.

# %% [markdown]
# ## Nonlinear least squares and Gauss-Newton
#
# Much of computer vision is **nonlinear least squares**, in which the model is not linear in its
# weights. We fit a lens to the corners of a chessboard, a camera's pose to matched points, or one
# image to another. Here is a small problem of the kind. Behind the cat in one of our photos there
# is an edge that is out of focus. Where exactly is it, and how blurred? We take the 26 pixels
# $x = 0, \dots, 25$ of a row that crosses it, scale their brightnesses $y$ to run from 0 to 1, and
# fit a falling sigmoid with a position $w_1$ and a sharpness $w_2$:
#
# $$f(x; w) = \sigma\bigl(w_2\,(w_1 - x)\bigr).$$

# %%
photo = cl.load_photo("chelsea")
row = photo[115, 381:407]
x, y = np.arange(len(row)), (row - row.min()) / np.ptp(row)


def edge(w):
    return cl.sigmoid(w[1] * (w[0] - x))


def edge_residuals(w):
    return edge(w) - y


# %% [markdown]
# No linear system gives the best weights at once. But the loss has a special form. It is the mean
# of the squared residuals $r_i = f(x_i; w) - y_i$, which we collect in a vector $r$. (In
# [linear regression](02_least_squares.ipynb) we subtracted the other way round. This way the
# derivatives have no minus signs.) Their derivatives form the **Jacobian** $J$, a matrix with a row
# for each residual and a column for each weight:
#
# $$C(w) = \frac1n \sum_i r_i^2, \qquad J_{ij} = \frac{\partial r_i}{\partial w_j}.$$
#
# Differentiate once by the chain rule, and again by the product rule:
#
# $$\frac{\partial C}{\partial w_j} = \frac2n \sum_i r_i\,J_{ij}, \qquad
#   \frac{\partial^2 C}{\partial w_j\,\partial w_l} = \frac2n \sum_i \Bigl(J_{ij} J_{il} +
#   r_i\,\frac{\partial^2 r_i}{\partial w_j\,\partial w_l}\Bigr).$$
#
# So $g = \tfrac2n J^\top r$, and $H$ is $\tfrac2n J^\top J$ plus a term that is small when the
# residuals are small or nearly linear. Drop that term. The factors $\tfrac2n$ cancel in $Hs = -g$,
# and what remains is the step of the **Gauss-Newton method**:
#
# $$J^\top J\,s = -J^\top r. \tag{9.10}$$

# %% [markdown]
# This needs no second derivatives, and $J^\top J$ is positive semi-definite, since
# $v^\top J^\top J v = \lVert Jv\rVert^2$. If the columns of $J$ are linearly independent (it has
# *full column rank*), then $Jv \ne 0$ for every non-zero $v$. The matrix is then positive definite,
# and the step is a descent direction.
#
# There is a second way to read the step. After a small step the residuals are about $r + Js$, and
# equation (9.10) gives the normal equations for making $\lVert r + Js\rVert^2$ least. So
# Gauss-Newton linearises the model, solves a linear least-squares problem, and linearises again at
# the new point.
#
# For our edge, the slope of the sigmoid is $f(1 - f)$. The chain rule multiplies it by $w_2$ for
# the first column of $J$, and by $w_1 - x$ for the second.


# %%
def edge_jacobian(w):
    slope = edge(w) * (1 - edge(w))
    return np.column_stack([slope * w[1], slope * (w[0] - x)])


def gauss_newton(residuals, jacobian, w, steps):
    path = [w]
    for _ in range(steps):
        r, J = residuals(w), jacobian(w)
        w = w + np.linalg.solve(J.T @ J, -J.T @ r)
        path.append(w)
    return np.array(path)


# %%
found = gauss_newton(edge_residuals, edge_jacobian, np.array([8, 0.2]), steps=6)
lost = gauss_newton(edge_residuals, edge_jacobian, np.array([8, 0.8]), steps=6)
print("position from a blurred guess ", found[:, 0].round(2))
print("sharpness from a sharp guess  ", lost[:, 1].round(2))

# %% tags=["figure"] name="edge"
fig, (left, right) = plots.figure(2, size=(7.6, 2.9))
plots.image(left, photo, "The pixels that we fit")
left.plot([381, 406], [115, 115], color=plots.RED, lw=3)
left.set(xlim=(270, 450), ylim=(180, 50))
right.plot(x, y, "o", color=plots.SKY, label="pixels")
right.plot(x, edge(found[0]), "--", color=plots.GREY, label="first guess")
right.plot(x, edge(found[-1]), "-", color=plots.BLUE, label="after 6 steps")
right.set(xlabel="pixel $x$", ylabel="brightness, scaled")
right.legend(loc="lower left", frameon=False, borderaxespad=0)
plots.show(
    fig,
    alt="Left: a cat's eye, and a short line across a blurred edge in the background. Right: "
    "brightness falls along that line, and the fitted sigmoid follows it closely.",
)

# %% [markdown]
# **Figure 9.3.** Locating a blurred edge. Left: the row of 26 pixels that crosses it. Right: their
# brightnesses, a first guess at a sigmoid, and the fit after six Gauss-Newton steps.

# %% tags=["claim"]
assert found[-1, 0].round(1) == 14.9
assert (lost[1:, 1] * lost[:-1, 1] < 0).all() and abs(lost[-1, 1]) > 5
assert np.allclose(
    edge_jacobian(found[0])[3], cl.numerical_gradient(lambda w: edge(w)[3], found[0])
)

# %% [markdown]
# ## Levenberg-Marquardt
#
# From a blurred first guess, Gauss-Newton puts the edge at pixel 14.9. From a sharp guess in the
# same place, the sharpness changes sign at every step and diverges. The approximation $r + Js$ is
# good only for short steps, and nothing in the method keeps them short. So let us penalise long
# steps, as L2 regularisation penalised large weights. With a **damping** $\mu > 0$, we minimise
#
# $$\lVert r + Js\rVert^2 + \mu\,\lVert s\rVert^2.$$
#
# The gradient with respect to $s$ is $2J^\top(r + Js) + 2\mu s$. Setting it to zero gives the
# step of the **Levenberg-Marquardt method**:
#
# $$(J^\top J + \mu I)\,s = -J^\top r. \tag{9.11}$$
#
# Adding $\mu I$ adds $\mu$ to every eigenvalue, so this matrix is always positive definite.

# %% [markdown]
# > **Predict.** With $\mu$ near zero, this is the Gauss-Newton step. What does it become when $\mu$
# > is very large?
#
# <details><summary>Answer</summary>
#
# The term $\mu I$ swamps $J^\top J$, and $s \approx -J^\top r / \mu$. Since $J^\top r$ points along
# the gradient, this is a short step of gradient descent, with a rate in proportion to $1/\mu$.
#
# </details>
#
# The explorer takes one step from a poor guess, with position 6 and sharpness 0.5. Find the least
# damping at which the loss falls, and then the damping at which it falls most.

# %% name="damping"
explore(scenes.damping())

# %% [markdown]
# **Figure 9.4.** One Levenberg-Marquardt step: on the contours of the loss (left), and as a fitted
# edge (right). As the damping grows, the step's end moves along the dotted curve, from the
# Gauss-Newton step back to the start. A line search would keep to the straight dashed line.

# %% [markdown]
# With little damping the step crosses to a negative sharpness, and the fitted edge faces the wrong
# way. The loss first falls at about $\mu = 1$, and falls most at about 1.5. A line search could
# only shorten the step, whereas damping also turns it towards the direction of steepest descent. No
# other step as short makes $\lVert r + Js\rVert$ smaller, or it would have a lower penalised sum
# too. So this is a **trust-region method**: it takes the best step within a distance over which it
# trusts its approximation.
#
# We cannot know the right damping in advance, and it changes as we go. The method finds it by
# trial, repeating these steps:
#
# 1. Solve equation (9.11) at the present $w$.
# 2. If the loss at $w + s$ is lower, move there, and divide $\mu$ by 10.
# 3. If not, stay at $w$, and multiply $\mu$ by 10.

# %% tags=["claim"]
poor, dampings = scenes.POOR_GUESS, scenes.DAMPINGS
r, J = edge_residuals(poor), edge_jacobian(poor)
trials = np.array([poor - np.linalg.solve(J.T @ J + mu * np.eye(2), J.T @ r) for mu in dampings])
after = np.array([np.sum(edge_residuals(w) ** 2) for w in trials])
assert poor.tolist() == [6, 0.5] and trials[0, 1] < 0
assert dampings[after < r @ r].min().round(1) == 1 and dampings[after.argmin()].round(1) == 1.5
longest, shortest = (s / np.linalg.norm(s) for s in trials[[0, -1]] - poor)
assert longest @ shortest < 0.5 and -shortest @ J.T @ r > 0.999 * np.linalg.norm(J.T @ r)

# %% [markdown]
# So it behaves like descent where the approximation is poor, and like Gauss-Newton where it is
# good. Its loss never rises.
#
# ### Exercise: Levenberg-Marquardt
#
# Write `levenberg_marquardt(residuals, jacobian, start, damping, steps)`. The first two arguments
# are functions of the weights, which return $r$ and $J$, and `damping` is the first $\mu$. Make
# exactly `steps` trials, by the three rules above. Return an array with `steps + 1` rows: `start`,
# and then the weights after each trial. A trial that fails still counts, and repeats the row before
# it. The course's version, `helpers.damped_descent`, is not allowed here.


# %%
def levenberg_marquardt(residuals, jacobian, start, damping, steps):
    ### BEGIN SOLUTION
    w, path = start, [start]
    for _ in range(steps):
        r, J = residuals(w), jacobian(w)
        trial = w + np.linalg.solve(J.T @ J + damping * np.eye(len(w)), -J.T @ r)
        if np.sum(residuals(trial) ** 2) < np.sum(r**2):
            w, damping = trial, damping / 10
        else:
            damping = damping * 10
        path.append(w)
    return np.array(path)
    ### END SOLUTION


check("levenberg_marquardt", levenberg_marquardt)

# %% [markdown]
# ## The five methods compared
#
# All five methods can fit the edge, so we can race them. Descent has backtracking, Newton and
# Gauss-Newton take whole steps as written above, and Levenberg-Marquardt is yours, starting from
# $\mu = 1$. Each has 30 steps to bring the loss within $10^{-10}$ of its minimum.
#
# > **Predict.** Newton's method alone has the true Hessian. Will it win from a good first guess?
# > And from a poor one?
#
# <details><summary>Answer</summary>
#
# From a good guess, such as position 12 and sharpness 0.2, it wins. From most of the others it
# never arrives. Away from the minimum the true Hessian often has negative curvature, and an inexact
# matrix that is positive definite makes a better guide.
#
# </details>
#
# Find a start that defeats Newton but not Gauss-Newton, and one that defeats both. Is there one
# that defeats Levenberg-Marquardt?

# %% name="race"
explore(scenes.race(levenberg_marquardt))

# %% [markdown]
# **Figure 9.5.** Five methods fit the blurred edge from one first guess (the square). Left: the
# chosen method's path on the contours of the loss, whose minimum is the star. Right: each method's
# loss at every step.

# %% [markdown]
# From a good start, Newton's method needs the fewest steps. But BFGS and Levenberg-Marquardt, which
# check the loss before they move, arrive from every start on the sliders. Descent checks too, and
# so never diverges, but it is too slow to arrive in 30 steps.
#
# | Method | In place of $H$ | It needs | Its safeguard |
# |---|---|---|---|
# | descent | $I/\eta$ | gradients | a small rate, or a line search |
# | Newton | $H$ itself | second derivatives | none, until you add one |
# | BFGS | $A$, learnt from steps | gradients | a line search |
# | Gauss-Newton | $\tfrac2n J^\top J$ | a sum of squares | none, until you add one |
# | Levenberg-Marquardt | $\tfrac2n (J^\top J + \mu I)$ | a sum of squares | the damping |

# %% tags=["claim"]
races = {(p, s): scenes.race_paths(p, s) for p in range(2, 25, 2) for s in (0.2, 0.4, 0.8)}
counts = {start: [scenes.arrival(path) for path in runs.values()] for start, runs in races.items()}
assert counts[12, 0.2] == [None, 4, 13, 5, 7]
assert counts[6, 0.2][1] is None and counts[6, 0.2][3]
assert counts[6, 0.8][1] is None and counts[6, 0.8][3] is None
assert all(c[0] is None and c[2] and c[4] for c in counts.values())
assert sum(c[1] is None for c in counts.values()) > len(counts) / 2
fit = cl.Function(
    lambda w: np.mean(edge_residuals(w) ** 2),
    lambda w: 2 * edge_residuals(w) @ edge_jacobian(w) / len(x),
)


def edge_hessian(w):
    return np.array([cl.numerical_gradient(lambda v, j=j: fit.gradient(v)[j], w) for j in (0, 1)])


guess, raced = np.array([12, 0.2]), races[12, 0.2]
assert np.linalg.eigvalsh(edge_hessian([6, 0.2]))[0] < 0
assert np.allclose(newton(fit.gradient, edge_hessian, guess, 4), raced["Newton"][:5])
assert np.allclose(bfgs(fit.loss, fit.gradient, guess, 9), raced["BFGS"][:10])
assert np.allclose(found, races[8, 0.2]["Gauss-Newton"][:7])
mine = levenberg_marquardt(edge_residuals, edge_jacobian, guess, 1.0, 30)
assert np.allclose(mine, raced["Levenberg-Marquardt"])

# %% [markdown]
# ## Solving nonlinear equations
#
# Now for the system that algebra could not help us with:
#
# $$\sin(a^2 + b^3) + e^b = 0, \qquad \cos(a^2 + b^3) + b \log c = 0.$$
#
# Treat the two left-hand sides as residuals. Their mean square is never negative, and it is zero
# exactly at a solution, so solving has become minimising.
#
# The logarithm needs $c > 0$, and a step knows nothing of that: it could land on a negative $c$,
# where the loss does not exist. So we search over $t = \log c$, which may be any number, and
# recover $c = e^t$ at the end. With $w = (a, b, t)$,
#
# $$r_1 = \sin(a^2 + b^3) + e^b, \qquad r_2 = \cos(a^2 + b^3) + b\,t.$$


# %%
def system(w):
    a, b, t = w
    return np.array([np.sin(a**2 + b**3) + np.exp(b), np.cos(a**2 + b**3) + b * t])


def differenced_jacobian(w):
    first = cl.numerical_gradient(lambda v: system(v)[0], w)
    second = cl.numerical_gradient(lambda v: system(v)[1], w)
    return np.array([first, second])


J = differenced_jacobian(np.array([1.0, -1.0, 0.0]))
print(f"J at (1, -1, 0):\n{J.round(3)}")
print("eigenvalues of JᵀJ:", np.abs(np.linalg.eigvalsh(J.T @ J)).round(9))

# %% [markdown]
# One eigenvalue is zero, and it would be at any other point too. With two rows and three columns,
# $J$ always has a direction $v$ with $Jv = 0$, along which neither residual changes to first order.
# Then $J^\top J v = 0$ as well, so $J^\top J$ is singular, and Gauss-Newton cannot say how far
# to go along $v$. Depending on the rounding, `np.linalg.solve` either raises an error or returns a
# step with an arbitrary amount of $v$ in it.
#
# This is what damping is for. It lifts the zero eigenvalue to $\mu$. Moving along $v$ would
# lengthen the step without lowering $\lVert r + Js\rVert$, so the damped step does not move that
# way at all. Here is the course's Levenberg-Marquardt, from five starts.

# %%
starts = np.array([[1, -1, 0], [2, -1, 0], [3, -1, 0], [0.5, -0.5, 0], [0, 1, 0]])
ends = [helpers.damped_descent(system, differenced_jacobian, w, 1.0, 20)[-1] for w in starts]

print("from a, b        a       b    c = exp(t)   largest residual")
for start, (a, b, t) in zip(starts, ends):
    worst = np.abs(system([a, b, t])).max()
    print(f"{start[0]:4.1f} {start[1]:4.1f}   {a:7.3f} {b:7.3f} {np.exp(t):10.3g} {worst:14.0e}")

# %% [markdown]
# The first four runs solve the equations to the limit of the computer's arithmetic, and they give
# four different answers. With fewer equations than unknowns, the system is **underdetermined**. Its
# solutions form curves, and each run stops where it first meets one.
#
# The fifth has failed. At $a = 0$ the slope with respect to $a$ is zero, so $a$ never moves, and
# the run slides down a valley in which $c$ shrinks towards zero while $r_1$ stays above 1. Its loss
# never rose, but that is all that the method promised. After solving equations this way, always
# look at the residuals.
#
# ### Exercise: the Jacobian by hand
#
# Finite differences cost two evaluations for each unknown, and they lose some digits. Write
# `system_jacobian(w)`, which returns the $2 \times 3$ Jacobian of $(r_1, r_2)$ at $w = (a, b, t)$
# from formulas that you work out on paper.


# %%
def system_jacobian(w):
    ### BEGIN SOLUTION
    a, b, t = w
    sin, cos = np.sin(a**2 + b**3), np.cos(a**2 + b**3)
    first = [2 * a * cos, 3 * b**2 * cos + np.exp(b), 0]
    second = [-2 * a * sin, -3 * b**2 * sin + t, b]
    return np.array([first, second])
    ### END SOLUTION


check("system_jacobian", system_jacobian)

# %% tags=["claim"]
assert np.allclose(system_jacobian(starts[0]), J) and abs(np.linalg.eigvalsh(J.T @ J)[0]) < 1e-9
assert all(np.abs(system(w)).max() < 1e-13 for w in ends[:4])
assert np.diff(np.sort([w[0] for w in ends[:4]])).min() > 0.1
assert ends[4][0] == 0 and ends[4][2] < -10 and system(ends[4])[0] > 1
damped = np.linalg.solve(J.T @ J + np.eye(3), -J.T @ system(starts[0]))
assert abs(damped @ np.cross(*J)) < 1e-9

# %% [markdown]
# ## The cost of second-order methods
#
# We have been counting steps, and some steps cost far more than others. On a small, smooth problem
# that hardly matters, and a second-order method should be the first thing that you try. But three
# things can take the choice away:
#
# - **Too many weights.** A gradient holds $d$ numbers, a Hessian holds $d^2$, and a solve takes
#   about $d^3$ operations.
# - **No budget for a line search.** Every safeguard above evaluates the loss on all of the data,
#   perhaps several times a step.
# - **No convexity.** Where some curvatures are negative, the quadratic approximation has no
#   minimum, and an expensive step may be no better than a cheap one.

# %%
for model, d in {
    "our penguins": 3,
    "a 28 × 28 image": 785,
    "a 256 × 256 colour image": 196_609,
    "a network for photos": 25_000_000,
}.items():
    print(f"{model:<25} gradient {8 * d:>11,} bytes   Hessian {8 * d**2:>21,} bytes")

# %% [markdown]
# Even a linear model on a modest colour image would need over 300 gigabytes for its Hessian.
# L-BFGS escapes that, but it still wants a line search, and accurate gradients to subtract from one
# another. With millions of images we can afford neither. Descent is then preferred because its
# steps are cheap and tolerate error, and often it is simply all that is left.
#
# On a convex loss, a stationary point is a global minimum. On other losses, no method in this
# course can promise one, as the saddle point and the fifth start showed. Large neural networks are
# far from convex, and yet descent trains them to low losses, run after run. Theory explains parts
# of that success, under assumptions that real networks seldom meet. For now practice is ahead of
# it, and the way to know whether a run worked is to measure the result on a validation set.

# %% tags=["claim"]
assert 256 * 256 * 3 + 1 == 196_609 and 8 * 196_609**2 > 300e9

# %% [markdown]
# ## In scikit-learn (optional)
#
# `LogisticRegression` uses L-BFGS unless you ask for Newton's method. The trap is that it
# regularises by default, and so solves a different problem from ours. An infinite `C` turns that
# off.
#
# ```python
# from sklearn.linear_model import LogisticRegression
#
# birds = cl.load_penguins(["bill_length_mm", "bill_depth_mm"], ["Adelie", "Chinstrap"])
# theirs = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(birds.X, birds.y)
# ours = cl.logistic_regression(birds.X, birds.y)
# np.allclose([*theirs.intercept_, *theirs.coef_[0]], ours.weights)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - Newton's step solves $Hs = -g$. Near a minimum it doubles the correct digits, at any $\kappa$.
# - Far away it can overshoot, or climb to a saddle. Keep the matrix positive definite, and check
#   the loss.
# - BFGS learns the curvature from changes in the gradient, by the secant equation.
# - For sums of squares, Gauss-Newton uses $J^\top J$, and Levenberg-Marquardt adds $\mu I$.
# - With very many weights or samples, descent is what we can afford.

# %% [markdown]
# **How many Gauss-Newton steps does it take to fit a linear model by least squares?**
#
# <details><summary>Answer</summary>
#
# One. The residuals are linear in the weights, so $r + Js$ is exact, and the term that we dropped
# from the Hessian is zero. Here $J$ is the data matrix $\tilde X$, and the step solves the normal
# equations.
#
# </details>
#
# **A colleague's Newton run ends with a gradient of $10^{-14}$. Have they found a minimum?**
#
# <details><summary>Answer</summary>
#
# They have found a stationary point. Newton's method converges to a saddle point or a maximum as
# readily as to a minimum. If the Hessian there is positive definite, it is a local minimum, and if
# the loss is convex, it is a global one.
#
# </details>
#
# This lesson made each step better, at a higher price.
# [The next](10_stochastic_gradient_descent.ipynb) goes the other way: it makes each step worse, and
# so much cheaper that the whole run costs less.

# %% [markdown]
# ## Problems
#
# **Problem 9.1.** (a) Take one Newton step on $C(w) = w_1^2 + w_1 w_2 + w_2^2 - 3w_1$ from the
# origin, and show that it reaches the minimum. (b) Find Newton's update for $C(w) = w^4$. Is the
# convergence quadratic?
#
# <details><summary>Solution</summary>
#
# (a) The gradient is $(2w_1 + w_2 - 3,\ w_1 + 2w_2)$, which is $(-3, 0)$ at the origin. The Hessian
# has the rows $(2, 1)$ and $(1, 2)$. Equation (9.2) reads $2s_1 + s_2 = 3$ and $s_1 + 2s_2 = 0$, so
# $s = (2, -1)$. The gradient there is zero. The Hessian's eigenvalues, 1 and 3, are positive, so
# this is the minimum.
#
# (b) The update is $w \leftarrow w - 4w^3/(12w^2) = \tfrac23 w$. The error shrinks by a fixed
# factor, so the convergence is only linear. Equation (9.4) divides by the curvature, and here that
# is zero at the minimum.
#
# </details>
#
# **Problem 9.2.** Logistic regression with only a bias $w$, on one sample from each class, has the
# loss $C(w) = \tfrac12 \log(1 + e^w) + \tfrac12 \log(1 + e^{-w})$. This is the first loss in Figure
# 9.1. (a) Show that Newton's update is $w \leftarrow w - \tfrac12 (e^w - e^{-w})$. (b) Take one
# step from $w = 1$, and one from $w = 3$. Does convexity make Newton's method safe?
#
# <details><summary>Solution</summary>
#
# (a) The slope is $\tfrac12 \sigma(w) - \tfrac12 (1 - \sigma(w)) = \sigma(w) - \tfrac12$, and the
# curvature is $\sigma(w)(1 - \sigma(w))$. With $\sigma(w) = e^w/(1 + e^w)$, their ratio is
#
# $$\frac{e^w - 1}{2\,(1 + e^w)} \cdot \frac{(1 + e^w)^2}{e^w} = \frac{e^{2w} - 1}{2e^w}
#   = \tfrac12 (e^w - e^{-w}).$$
#
# (b) From 1 the step reaches $-0.175$, much nearer to the minimum at 0. From 3 it reaches $-7.02$,
# which is farther away, and each later step is worse. The curvature is positive everywhere, so the
# step is a descent direction, but it needs a line search to control its length.
#
# </details>
#
# **Problem 9.3.** BFGS has $A = I$, and takes the step $s = (1, 0)$. The gradient changes by
# $u = (2, 1)$. (a) Find $A_{\text{new}}$. Check that it satisfies the secant equation and is
# positive definite. (b) Suppose instead that $u = (-1, 1)$. Show that no positive definite matrix
# satisfies the secant equation.
#
# <details><summary>Solution</summary>
#
# (a) Here $As = (1, 0)$, $s^\top A s = 1$ and $u^\top s = 2$. By equation (9.6),
#
# $$A_{\text{new}} = \begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix} -
#   \begin{pmatrix} 1 & 0 \\ 0 & 0 \end{pmatrix} +
#   \frac12 \begin{pmatrix} 4 & 2 \\ 2 & 1 \end{pmatrix}
#   = \begin{pmatrix} 2 & 1 \\ 1 & 1.5 \end{pmatrix}.$$
#
# Its product with $s$ is its first column, which is $u$. Its eigenvalues multiply to the
# determinant, 2, and add up to the sum of the diagonal, 3.5, so both are positive.
#
# (b) Any matrix with $A_{\text{new}}\,s = u$ has $s^\top A_{\text{new}}\,s = u^\top s = -1$, which
# is negative. The curvature condition (9.7) has failed.
#
# </details>
#
# **Problem 9.4.** Fit $f(x; w) = e^{wx}$ to the two points $(x, y) = (1, 2)$ and $(2, 3)$, starting
# from $w = 0$. Find (a) the Gauss-Newton step, and (b) the Levenberg-Marquardt step with $\mu = 5$.
# Which of them lowers the sum of squared residuals?
#
# <details><summary>Solution</summary>
#
# At $w = 0$ the model predicts 1 everywhere, so $r = (-1, -2)$ and the sum of squares is 5. The
# derivative of $e^{wx}$ is $x e^{wx}$, so $J$ is the column $(1, 2)$. Then $J^\top J = 5$ and
# $J^\top r = -5$.
#
# (a) By equation (9.10), $s = 1$. The sum of squares rises to
# $(e - 2)^2 + (e^2 - 3)^2 \approx 19.8$.
#
# (b) By equation (9.11), $s = 5/(5 + 5) = \tfrac12$. The sum falls to
# $(\sqrt e - 2)^2 + (e - 3)^2 \approx 0.20$.
#
# </details>
#
# **Problem 9.5.** Change coordinates by $w = Tv$, where $T$ is an invertible matrix, and let
# $D(v) = C(Tv)$. Prove that a Newton step on $D$ reaches the same weights $w$ as a Newton step on
# $C$. (First show that $D$ has the gradient $T^\top g$ and the Hessian $T^\top H T$.) For which $T$
# is the same true of gradient descent, on every loss?
#
# <details><summary>Solution</summary>
#
# A step $p$ in $v$ is the step $Tp$ in $w$. Put $s = Tp$ in the approximation (9.1), and it shows
# that $D$ has the gradient $T^\top g$ and the Hessian $T^\top H T$. So its Newton step solves
# $T^\top H T p = -T^\top g$. Multiply by the inverse of $T^\top$, to get $H\,(Tp) = -g$. So the
# change in $w$, which is $Tp$, is Newton's step on $C$.
#
# Gradient descent changes $v$ by $-\eta\,T^\top g$, and so changes $w$ by $-\eta\,T T^\top g$. That
# equals $-\eta g$ for every $g$ only if $T T^\top = I$, which allows rotations and reflections, but
# no change of scale.
#
# </details>
#
# **Problem 9.6.** The logistic loss has $g = \tfrac1n \tilde X^\top (\hat y - y)$ and
# $H = \tfrac1n \tilde X^\top R \tilde X$, where $R$ is diagonal, with
# $R_{ii} = \hat y_i (1 - \hat y_i)$. Show that the weights $w'$ after a Newton step minimise
# $\sum_i R_{ii}\,(\tilde x_i^\top w' - z_i)^2$, for some targets $z_i$ that you should find.
#
# <details><summary>Solution</summary>
#
# The gradient of that sum is $2\tilde X^\top R\,(\tilde X w' - z)$, so it is least where
# $\tilde X^\top R \tilde X w' = \tilde X^\top R z$. Newton's step has $Hw' = Hw - g$. Multiplied by
# $n$, this is
#
# $$\tilde X^\top R \tilde X w' = \tilde X^\top R\,\bigl(\tilde X w - R^{-1}(\hat y - y)\bigr).$$
#
# The two agree if $z_i = \tilde x_i^\top w - (\hat y_i - y_i)/R_{ii}$. Each target is the sample's
# present score, moved towards its label.
#
# </details>

# %% tags=["claim"]
tilted = np.array([[2.0, 1.0], [1.0, 2.0]])
assert np.allclose(newton(lambda w: tilted @ w - [3, 0], lambda w: tilted, [0, 0], 1)[1], [2, -1])
assert np.allclose(np.linalg.eigvalsh(tilted), [1, 3])
assert np.isclose(newton(lambda w: 4 * w**3, lambda w: [12 * w**2], np.ones(1), 1)[1, 0], 2 / 3)
pair = cl.LogisticLoss([[0], [0]], [0, 1])
for w, lands in ((1, -0.175), (3, -7.02), (1.0, 1 - np.sinh(1))):
    assert np.isclose(w - pair.gradient([w, 0])[0] / pair.hessian([w, 0])[0, 0], lands, rtol=0.002)
s, u = np.array([1, 0]), np.array([2, 1])
assert np.allclose(np.linalg.inv(inverse_bfgs_update(np.eye(2), s, u)), [[2, 1], [1, 1.5]])
at = np.array([1.0, 2.0])
growth = (lambda w: np.exp(w * at) - [2, 3], lambda w: (at * np.exp(w * at))[:, None], np.zeros(1))
assert np.allclose(
    [gauss_newton(*growth, 1)[1], levenberg_marquardt(*growth, 5, 1)[1]], [[1], [0.5]]
)
assert np.allclose([np.sum(growth[0](w) ** 2) for w in (0, 1, 0.5)], [5, 19.8, 0.2], rtol=0.015)
scores = bills.design @ jumps[1]
root = np.sqrt(cl.sigmoid(scores) * cl.sigmoid(-scores))
targets = scores - (cl.sigmoid(scores) - bills.y) / root**2
assert np.allclose(np.linalg.lstsq(root[:, None] * bills.design, root * targets)[0], jumps[2])

# %% [markdown]
# ## Further reading
#
# - Jorge Nocedal and Stephen Wright, *Numerical Optimization*, second edition, 2006. The standard
#   reference for everything here, with proofs of convergence. Chapter 6 is on quasi-Newton methods,
#   and chapter 10 on least squares.
# - K. Madsen, H. B. Nielsen and O. Tingleff, *Methods for Non-Linear Least Squares Problems*,
#   second edition, Technical University of Denmark, 2004. Sixty pages, with a better rule for the
#   damping than our factor of ten. Read it before you write a solver of your own.
# - Christopher Bishop, *Pattern Recognition and Machine Learning*, 2006, section 4.3.3. Newton's
#   method for logistic regression, as iteratively reweighted least squares.

# %% [markdown] tags=["glossary"]
# - **affine invariance**: Taking the same steps after any invertible linear change of coordinates,
#   or shift of origin, as Newton's method does.
# - **BFGS**: The quasi-Newton method whose correction satisfies the secant equation and keeps the
#   estimate positive definite.
# - **curvature condition**: The requirement $u^\top s > 0$, that the slope along a step rises
#   during it.
# - **damped Newton method**: Newton's method with a line search along its step.
# - **damping**: The number $\mu$ that Levenberg-Marquardt adds to every eigenvalue of $J^\top J$,
#   to shorten its step.
# - **descent direction**: A step $s$ that starts downhill, so that $g^\top s < 0$.
# - **first-order method**: An optimiser that uses gradients, and no estimate of the curvature.
# - **Gauss-Newton method**: Minimising a sum of squares by linearising the residuals at each step,
#   so that $J^\top J$ stands in for the Hessian.
# - **iteratively reweighted least squares** (IRLS): Newton's method for logistic regression, seen
#   as a series of weighted least-squares problems.
# - **Jacobian**: The matrix of a vector function's derivatives, with a row for each output and a
#   column for each input.
# - **L-BFGS** (limited-memory BFGS): BFGS that stores its last few steps and changes of gradient,
#   in place of a matrix.
# - **Levenberg-Marquardt method** (damped least squares): Gauss-Newton with a damping that rises
#   after a failed step and falls after a good one.
# - **Newton's method** (Newton-Raphson): Stepping to the stationary point of the loss's quadratic
#   approximation, by solving $Hs = -g$.
# - **nonlinear least squares**: Minimising a sum of squared residuals that are not linear in the
#   weights.
# - **quadratic approximation** (quadratic model): The Taylor series of a loss, up to its
#   second-order term.
# - **quadratic convergence**: An error that is roughly squared at every step.
# - **quasi-Newton method**: Newton's method with an estimate of the Hessian, made from changes in
#   the gradient.
# - **secant equation** (secant condition): The demand that an estimate of the Hessian turns the
#   last step into the change of gradient that it caused.
# - **second-order method**: An optimiser that measures or estimates the curvature.
# - **superlinear convergence**: An error that each step multiplies by a factor which tends to zero.
# - **trust-region method**: Taking the step that is best for an approximation of the loss, among
#   those within a set distance.
# - **underdetermined**: Having fewer equations than unknowns.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Derive** Newton's method, and say when it is fast and how it fails.
# - **Estimate** the curvature from gradients alone, by BFGS.
# - **Fit** a nonlinear model by Gauss-Newton and Levenberg-Marquardt.
# - **Judge** when plain descent is still the better choice.
#
# Throughout, $C(w)$ is the loss at the weights $w$. There it has the gradient $g$, and the
# **Hessian** $H$, which is its matrix of second derivatives.
#
# Notes: Ask why the library's logistic regression has never wanted a learning rate. We shall build
# four methods, each of which mends a fault in another. The first sitting covers Newton's method and
# BFGS.

# %% [markdown] tags=["slide"]
# ## Descent cannot see what is holding it back
#
# Logistic regression on two raw measurements of penguins' bills:
#
# | | The bias weight |
# |---|---|
# | At the optimum | about $-24$ |
# | After 2,000 steps of descent, with a line search | not yet at $-1$ |
#
# . . .
#
# The curvature is a million times greater in one direction than in another.
#
# . . .
#
# > A **first-order method** follows the gradient alone. A **second-order method** also measures or
# > estimates the curvature.
#
# Notes: The task is to tell Chinstraps from Adelies, with the bills in millimetres. We gave descent
# a line search so that no bad rate can be blamed. Ask the room to recall the narrow valley of
# lesson 05, where one rate had to serve every direction.

# %% [markdown] tags=["slide"]
# ## Newton's method minimises a quadratic approximation
#
# Suppose that the Hessian $H$ is **positive definite**: all of its eigenvalues are positive, so
# $v^\top H v > 0$ for every $v \ne 0$. Which step $s$ should we take?
#
# | | | Why |
# |---|---|---|
# | $C(w + s)$ | $\approx C(w) + g^\top s + \tfrac12\,s^\top H s$ | Taylor's series, to second order |
# | $0$ | $= g + Hs$ | this bowl is lowest where its gradient in $s$ is zero |
# | $s$ | $= -H^{-1} g$ | solve for the step |
#
# . . .
#
# > **Newton's method:** solve $Hs = -g$, move to $w + s$, and repeat.
#
# Notes: Cover the last term of the first line, and what is left is the plane that descent uses. A
# plane has no lowest point, which is why descent needs a rate. These are equations (9.1) and (9.2),
# and in code we solve the system and never form the inverse.

# %% [markdown] tags=["slide"]
# ## The step is only as good as its parabola
#
# With one weight, Newton's step goes from the square to where the dashed parabola is level.
#
# ![](newton_steps)
#
# Notes: The parabola shares the loss's height, slope and curvature at the square. The first two
# panels show the same loss from different starts. Have the room say what went wrong in the middle
# and on the right, and promise to return to both after the good case.

# %% [markdown] tags=["slide"]
# ## Every direction gets the rate that suits it
#
# Let $H$ have perpendicular unit eigenvectors $v_j$, with eigenvalues, or curvatures,
# $\lambda_j > 0$.
#
# | | | Why |
# |---|---|---|
# | $g$ | $= \sum_j (v_j^\top g)\,v_j$ | $v_j^\top g$ is the slope along $v_j$ |
# | $s$ | $= -\sum_j (v_j^\top g)\,H^{-1} v_j$ | Newton's step is $s = -H^{-1} g$ |
# | | $= -\sum_j \frac{1}{\lambda_j}\,(v_j^\top g)\,v_j$ | $H v_j = \lambda_j v_j$ |
#
# . . .
#
# > This is descent at the rate $1/\lambda_j$ along each $v_j$. If the loss is a quadratic, one step
# > reaches its minimum.
#
# Notes: Ask which rate landed on the minimum of a parabola in lesson 05, before you show the box.
# The condition number has dropped out. For the squared loss, that one step from zero is the normal
# equations.

# %% [markdown] tags=["slide"]
# ## Near a minimum, each step squares the error
#
# Take one weight, and a smooth loss with $C'' > 0$ at its minimum $w^*$. The error $e = w - w^*$ is
# small, and all derivatives are taken at $w$.
#
# | | | Why |
# |---|---|---|
# | $0$ | $\approx C' - e\,C'' + \tfrac12 e^2\,C'''$ | Taylor's series for the slope at $w^*$, which is zero |
# | $e_{\text{new}}$ | $= e - C'/C''$ | take Newton's step |
# | | $\approx \frac{C'''}{2\,C''}\,e^2$ | divide the first line by $C''$ |
#
# . . .
#
# > This is **quadratic convergence**: the number of correct digits roughly doubles.
#
# Notes: Compare descent, which at best multiplies the error by a fixed factor. Point at the
# division in equation (9.4), and ask what it needs: the curvature must not vanish at the minimum.
# With several weights, the condition is a positive definite Hessian there.

# %% [markdown] tags=["slide"]
# ## Ten Newton steps fit the raw penguins
#
# Start from zero weights, with no rate and no line search.
#
# | After step | 0 | 5 | 7 | 8 | 9 | 10 |
# |---|---|---|---|---|---|---|
# | Rough distance to the optimum | $20$ | $6$ | $1$ | $10^{-1}$ | $10^{-3}$ | $10^{-7}$ |
#
# . . .
#
# Here $H$ weights sample $i$ by $\hat y_i (1 - \hat y_i)$, where $\hat y_i$ is its predicted
# probability. So $Hs = -g$ are the normal equations of a weighted least-squares problem, and the
# method is also called **iteratively reweighted least squares**.
#
# Notes: Read out the last three exponents, and ask for the next. The doubling begins only once we
# are close. The samples' weights change at every step, which explains the name, and Problem 9.6 has
# the proof.

# %% [markdown] tags=["slide"]
# ## Question: would standardising save Newton any steps?
#
# Standardising the features sped descent up enormously. Run Newton's method on the standardised
# penguins, again from zero.
#
# . . .
#
# > **Answer.** No: it goes through the very same losses. Standardising is an invertible linear
# > change in the weights' coordinates, and the quadratic approximation is the same function in
# > both.
#
# . . .
#
# This is the **affine invariance** of Newton's method.
#
# Notes: Take a vote on fewer, more or the same. If they are stuck, ask whether the bottom of a bowl
# depends on the units in which it is described. Leave the algebra for Problem 9.5.

# %% [markdown] tags=["slide"]
# ## Newton can overshoot, even on a convex loss
#
# Start the penguins' fit far away, where the sigmoid is nearly flat, so that there is little
# curvature to divide by.
#
# | After step | 0 | 1 | 2 |
# |---|---|---|---|
# | Loss | 2.69 | 5.58 | over half a million |
#
# . . .
#
# The direction was downhill. Only the length was wrong.
#
# . . .
#
# > The **damped Newton method** tries the whole step, and halves it until the loss falls.
#
# Notes: This is the middle panel of Figure 9.1, on real data. The start has a weight of 0.1 on the
# bill's length, which gives every bird a large score. With the halving, the same start reaches the
# optimum within a dozen steps.

# %% [markdown] tags=["slide"]
# ## A positive definite matrix sends the step downhill
#
# A step $s$ is a **descent direction** if it starts downhill: $g^\top s < 0$. Let $g \ne 0$.
#
# | | | Why |
# |---|---|---|
# | $g^\top s$ | $= -s^\top H s$ | Newton's step has $g = -Hs$ |
# | | $< 0$ | provided that $H$ is positive definite |
#
# . . .
#
# Along a direction of negative curvature, Newton's step climbs.
#
# . . .
#
# > So our other methods replace $H$ by a matrix that is meant to be positive definite.
#
# Notes: This is the right-hand panel of Figure 9.1, and halving cannot rescue a step that starts
# uphill. Sketch the lesson's two wells, with a saddle point between them. From one and the same
# start, descent finds a well and Newton's method goes straight to the saddle.

# %% [markdown] tags=["slide"]
# ## Question: has this run found a minimum?
#
# A colleague's run of Newton's method ends with a gradient of length $10^{-14}$.
#
# . . .
#
# > **Answer.** Perhaps not. Newton's method converges to a saddle point or a maximum as readily as
# > to a minimum.
#
# . . .
#
# If the Hessian there is positive definite, it is a local minimum. If the loss is convex, it is a
# global one.
#
# Notes: After the first answer, ask what they would compute to settle it. Nothing in the equation
# for the step mentions going down: it asks only for a point where the gradient is zero.

# %% [markdown] tags=["slide"]
# ## Every step measures some of the curvature
#
# A step $s$ changes the gradient by $u = \nabla C(w + s) - \nabla C(w)$. On a quadratic, $u = Hs$
# exactly.
#
# . . .
#
# A **quasi-Newton method** keeps an estimate $A$ of the Hessian, and steps by solving $As = -g$.
#
# . . .
#
# It then corrects $A$ to explain what it saw, by the **secant equation**:
#
# $$A_{\text{new}}\,s = u$$
#
# Notes: Often we have code for the gradient and none for the Hessian. Ask what the equation says
# with one weight: the change of slope, divided by the distance. With more weights, many matrices
# would satisfy it, and we must choose.

# %% [markdown] tags=["slide"]
# ## The BFGS correction satisfies the secant equation
#
# Take out what the symmetric estimate $A$ said about the step $s$, and put in the measured change
# of gradient $u$.
#
# | | | Why |
# |---|---|---|
# | $A_{\text{new}}$ | $= A - \frac{(As)(As)^\top}{s^\top A s} + \frac{u\,u^\top}{u^\top s}$ | this defines **BFGS**, if neither denominator is zero |
# | $A_{\text{new}}\,s$ | $= As - As\,\frac{s^\top A s}{s^\top A s} + u\,\frac{u^\top s}{u^\top s}$ | multiply by $s$ |
# | | $= u$ | both fractions are 1 |
#
# Notes: The letters stand for Broyden, Fletcher, Goldfarb and Shanno. Have the room say which
# products in equation (9.6) are matrices and which are numbers. Then let them do the multiplication
# before you press.

# %% [markdown] tags=["slide"]
# ## BFGS keeps its estimate positive definite
#
# Let $A$ be positive definite, and assume the **curvature condition** $u^\top s > 0$. Take any
# $v \ne 0$, and put $z = v - c\,s$, with $c = s^\top A v / s^\top A s$.
#
# | | | Why |
# |---|---|---|
# | $z^\top A z$ | $= v^\top A v - \frac{(s^\top A v)^2}{s^\top A s}$ | multiply out, and put in $c$ |
# | $v^\top A_{\text{new}}\,v$ | $= v^\top A v - \frac{(s^\top A v)^2}{s^\top A s} + \frac{(u^\top v)^2}{u^\top s}$ | the BFGS correction |
# | | $= z^\top A z + \frac{(u^\top v)^2}{u^\top s}$ | by the first line |
# | | $> 0$ | neither term is negative; if $z = 0$, the second is $c^2\,u^\top s > 0$ |
#
# Notes: The condition says that the slope along the step rises during it, as it always does on a
# strictly convex loss. Try $v = s$ first, to show that we cannot do without it. Expand $z^\top A z$
# on the board, where its last two terms combine into the subtracted fraction.

# %% [markdown] tags=["slide"]
# ## A BFGS step needs only losses and gradients
#
# Start from the estimate $A = I$, the identity matrix, and repeat:
#
# 1. Solve $As = -g$, and halve $s$ until the loss falls enough.
# 2. Move, and measure the change of gradient $u$.
# 3. If $u^\top s > 0$, correct $A$.
#
# . . .
#
# With $d$ weights, a solve takes about $d^3$ operations. Libraries keep $A^{-1}$ instead, so that a
# step takes only about $d^2$.
#
# . . .
#
# > **L-BFGS** stores no matrix, only the last few pairs $(s, u)$.
#
# Notes: Ask what the very first step is: plain descent. "Enough" is the Armijo condition, with so
# small a fraction that the whole step passes once the estimate is good. Equation (9.9) corrects the
# inverse directly, and the L stands for limited memory.

# %% [markdown] tags=["slide"]
# ## BFGS learns the valley, and then plunges
#
# On the raw penguins, its last steps multiply the error by factors that tend to zero. This is
# **superlinear convergence**.
#
# ![](three_methods)
#
# Notes: Point at the long level stretch, which BFGS spends finding the shape of the valley. Now
# answer the opening puzzle: the library runs Newton's method with a line search, and takes L-BFGS
# steps in between when Hessians are costly. The first sitting ends here.

# %% [markdown] tags=["slide"]
# ## Locating a blurred edge is nonlinear least squares
#
# Fit the brightness at pixel $x$ by a sigmoid $\sigma$, with position $w_1$ and sharpness $w_2$.
# The model $f(x; w) = \sigma(w_2\,(w_1 - x))$ is not linear in its weights.
#
# ![](edge)
#
# Notes: Find the short line behind the cat, which crosses 26 pixels. Fitting a lens, a camera's
# pose or one image to another are problems of the same kind. The solid curve comes from the method
# that we are about to derive.

# %% [markdown] tags=["slide"]
# ## A sum of squares has a special Hessian
#
# The loss is $C = \tfrac1n \sum_i r_i^2$, with $n$ **residuals** $r_i = f(x_i; w) - y_i$, model
# minus target. Their **Jacobian** is the matrix $J_{ij} = \partial r_i/\partial w_j$.
#
# | | | Why |
# |---|---|---|
# | $g$ | $= \tfrac2n \sum_i r_i\,\nabla r_i = \tfrac2n J^\top r$ | the chain rule; row $i$ of $J$ is $\nabla r_i$ |
# | $H$ | $= \tfrac2n J^\top J + \tfrac2n \sum_i r_i\,\nabla^2 r_i$ | the product rule; $\nabla^2 r_i$ is the Hessian of $r_i$ |
# | | $\approx \tfrac2n J^\top J$ | if the residuals are small, or nearly linear in $w$ |
#
# Notes: Ask for the shape of the Jacobian for our edge: 26 rows and 2 columns. The lesson writes
# these derivatives entry by entry, if the room wants to see the indices. We subtract the other way
# round from lesson 02, to be rid of minus signs.

# %% [markdown] tags=["slide"]
# ## Gauss-Newton needs no second derivatives
#
# Put $g = \tfrac2n J^\top r$ and $H \approx \tfrac2n J^\top J$ into Newton's $Hs = -g$. This gives
# the **Gauss-Newton** step:
#
# $$J^\top J\,s = -J^\top r$$
#
# . . .
#
# These are the normal equations for making $\lVert r + Js\rVert^2$ least, where $r + Js$
# approximates the residuals after the step.
#
# . . .
#
# > If the columns of $J$ are linearly independent, $J^\top J$ is positive definite, and the step
# > starts downhill.
#
# Notes: The second reading is the one to keep: linearise, solve a linear least-squares problem, and
# linearise again. For the box, write $v^\top J^\top J v = \lVert Jv\rVert^2$ on the board. From a
# blurred first guess, six steps put the edge at pixel 14.9.

# %% [markdown] tags=["slide"]
# ## Question: how many steps for a linear model?
#
# Use Gauss-Newton to fit a straight line by least squares, from any start. The samples have at
# least two different values of $x$.
#
# . . .
#
# > **Answer.** One. The residuals are linear in the weights, so $r + Js$ is exact, and the term
# > that we dropped from the Hessian is zero.
#
# Notes: Follow up by asking what the Jacobian is here: the data matrix, with its column of ones.
# Then ask what could go wrong when the linearisation is not exact, which leads to the next slide.

# %% [markdown] tags=["slide"]
# ## Levenberg-Marquardt penalises long steps
#
# From too sharp a first guess at the edge, Gauss-Newton diverges: $r + Js$ is good only for short
# steps. So choose a **damping** $\mu > 0$.
#
# | | | Why |
# |---|---|---|
# | $F(s)$ | $= \lVert r + Js\rVert^2 + \mu\,\lVert s\rVert^2$ | add a penalty on the step's length |
# | $0$ | $= 2J^\top(r + Js) + 2\mu s$ | $F$ is least where its gradient is zero |
# | $(J^\top J + \mu I)\,s$ | $= -J^\top r$ | the **Levenberg-Marquardt** step |
#
# . . .
#
# > Every eigenvalue rises by $\mu$, so this matrix is always positive definite.
#
# Notes: In the failed run, which starts from a sharpness of 0.8, the sharpness changes sign at
# every step and grows. Ask where they have met this penalty before. L2 regularisation put it on the
# weights, and equation (9.11) puts it on the step.

# %% [markdown] tags=["slide"]
# ## Predict: which method does heavy damping give?
#
# The step solves $(J^\top J + \mu I)\,s = -J^\top r$.
#
# The dotted curve is its end, for each $\mu$. Let $\mu$ grow very large.
#
# . . .
#
# > **Answer.** Gradient descent, with the short step $s \approx -J^\top r/\mu$. The unequal axes
# > hide its right angle to the contour.
#
# ![](damping)
#
# Notes: At first the step is nearly Gauss-Newton's, and the fitted edge faces the wrong way. Raise
# the damping: the loss first falls at about 1, and falls most at about 1.5. The step's end follows
# the dotted curve, whereas a line search would keep to the dashed line.

# %% [markdown] tags=["slide"]
# ## The damping is found by trial
#
# 1. Solve for the Levenberg-Marquardt step $s$, at the present damping $\mu$.
# 2. If the loss at $w + s$ is lower, move there, and divide $\mu$ by 10.
# 3. If not, stay at $w$, and multiply $\mu$ by 10.
#
# . . .
#
# So the loss never rises.
#
# . . .
#
# > No other step as short makes $\lVert r + Js\rVert$ smaller, or it would have a lower penalised
# > sum $F$. Taking the approximation's best step within a set distance is a
# > **trust-region method**.
#
# Notes: The method behaves like descent where the approximation is poor, and like Gauss-Newton
# where it is good. For the box, recall that our step minimises $F$, and that a shorter step pays
# less penalty.

# %% [markdown] tags=["slide"]
# ## Predict: does Newton still win from a poor guess?
#
# It fits the edge fastest from position 12. Now start at 6.
#
# . . .
#
# > **Answer.** It never arrives. The Hessian there has a negative curvature.
#
# ![](race)
#
# Notes: Choose Newton's path, take a vote, and then move the first position to 6. Next raise the
# sharpness to 0.8, which defeats Gauss-Newton too. Let the room hunt for a start that defeats BFGS
# or Levenberg-Marquardt: there is none on these sliders.

# %% [markdown] tags=["slide"]
# ## Five methods differ in what stands in for $H$
#
# Each solves $Hs = -g$ for its step, with its own matrix.
#
# | Method | In place of $H$ | It needs | Safeguard |
# |---|---|---|---|
# | Descent, at rate $\eta$ | $I/\eta$ | gradients | a line search |
# | Newton | $H$ itself | the Hessian | none |
# | BFGS | an estimate $A$ | gradients | a line search |
# | Gauss-Newton | $\tfrac2n J^\top J$ | a sum of squares | none |
# | Levenberg-Marquardt | $\tfrac2n (J^\top J + \mu I)$ | a sum of squares | damping |
#
# Notes: Read the last column against the race, in which the two methods with no safeguard were the
# two that got lost. Descent never diverged, but it was too slow to arrive in 30 steps. In the last
# two rows the factor $2/n$ cancels against the one in the gradient.

# %% [markdown] tags=["slide"]
# ## To solve equations, minimise their squared residuals
#
# Find $a$, $b$ and $t$ that make both residuals zero:
#
# $$r_1 = \sin(a^2 + b^3) + e^b, \qquad r_2 = \cos(a^2 + b^3) + b\,t$$
#
# . . .
#
# With fewer equations than unknowns, the system is **underdetermined**. Its Jacobian $J$ is
# $2 \times 3$, so $Jv = 0$ for some $v \ne 0$, and $J^\top J$ is singular.
#
# . . .
#
# > Gauss-Newton cannot say how far to go along $v$. Damping lifts the zero eigenvalue to $\mu$.
#
# Notes: This is the system that defeated algebra in lesson 04, with $t = \log c$, so that no step
# can land on a negative $c$. The mean square of the residuals is zero exactly at a solution. The
# damped step does not move along $v$ at all, since that would lengthen it for no gain.

# %% [markdown] tags=["slide"]
# ## A falling loss does not promise a solution
#
# Levenberg-Marquardt on those two equations, for 20 trials from $t = 0$:
#
# | Start $(a, b)$ | Where $a$ ends | Largest residual |
# |---|---|---|
# | $(1, -1)$ | near 1 | below $10^{-13}$ |
# | $(2, -1)$ | near 2 | below $10^{-13}$ |
# | $(0, 1)$ | still at 0 | above 1 |
#
# . . .
#
# At $a = 0$ both slopes in $a$ are zero, so $a$ never moves, though the loss falls.
#
# . . .
#
# > Different starts find different solutions, or none. Always look at the residuals.
#
# Notes: These are three of the lesson's five starts. The solutions form curves, and a run stops
# where it first meets one. Before the press, ask why the last run never moves $a$.

# %% [markdown] tags=["slide"]
# ## On large problems, descent is what we can afford
#
# With $d$ weights, a gradient holds $d$ numbers and a Hessian $d^2$, of 8 bytes each.
#
# | Model | $d$ | Hessian |
# |---|---|---|
# | Our penguins | 3 | 72 bytes |
# | Linear, on a 256 × 256 colour image | 196,609 | over 300 gigabytes |
# | A network for photos | 25 million | 5 million gigabytes |
#
# . . .
#
# - L-BFGS fits in memory, but checking its step takes all of the data.
# - With negative curvature, a costly step may be no better than a cheap one.
#
# Notes: Ask whether L-BFGS is the way out. It escapes the matrix, but still wants a line search and
# accurate gradients to subtract. Descent trains large networks far better than theory can yet
# explain, so judge such a run on a validation set.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Newton's step solves $Hs = -g$. Near a minimum with positive definite $H$, it roughly doubles
#   the correct digits.
# - Far away it can overshoot or climb. Keep the matrix positive definite, and check the loss.
# - BFGS learns the curvature from changes in the gradient.
# - For sums of squares, Gauss-Newton uses $J^\top J$, from the Jacobian. Levenberg-Marquardt adds
#   the damping $\mu I$.
# - On huge problems, descent is what we can afford.
#
# Notes: Of the five exercises, Levenberg-Marquardt is the one to insist on, since the race then
# runs their own code. Today each step became better and dearer. Next time it becomes worse, and so
# much cheaper that the whole run costs less.
