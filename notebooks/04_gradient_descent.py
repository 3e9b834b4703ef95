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
# # 04 · Gradient descent
#
# Here is a small patch cut from a photograph. Where did it come from? A camera that steadies a
# video, or follows a face from one frame to the next, answers this question many times a second.
# The task is called image alignment.
#
# We can make it a problem of the kind that we know. Put a window on the photograph, with its centre
# at column $w_1$ and row $w_2$, and let the loss $C(w)$ be the mean squared difference between the
# patch and what the window shows. We want the $w$ with the lowest loss.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.gradient_descent import scenes

patch = scenes.window(scenes.EYE)  # a window blends pixels, so its centre may fall between them


def mismatch(w):
    return np.mean((scenes.window(w) - patch) ** 2)


# %% tags=["figure"] name="patch"
fig, axes = plots.figure(3, size=(7.6, 2.9), width_ratios=(1, 2.3, 2.3))
plots.image(axes[0], patch / 0.8, "The patch")
scenes.draw_cat(axes[1])
scenes.draw_landscape(axes[2])
axes[1].set_title("The photograph")
axes[2].set(title="The loss (dark is low)", ylabel="")
plots.show(
    fig,
    alt="A patch that shows a cat's eye, the photograph that it came from, and a contour map of "
    "the loss. The map has a deep hollow at the eye and several shallower ones elsewhere.",
)

# %% [markdown]
# **Figure 4.1.** A patch, the photograph that it came from, and a contour map of the loss at every
# position of the window. The lowest point (the star) is at the eye, but there are other hollows.

# %% [markdown]
# To draw that map we tried thousands of positions. With two weights we can afford to. But a grid of
# just ten values for each of the 65 weights of a digit classifier has $10^{65}$ points, so we will
# never see the map of any loss that really matters. We shall be like a walker in fog, who can feel
# only the slope underfoot.
#
# This lesson shows that the slope is enough. You will prove which way is steepest, find a gradient
# both by measurement and by formula, write the algorithm that trains nearly every modern model, and
# see two ways in which it can mislead you. You need the gradients and eigenvalues of
# [lesson 00](00_start_here.ipynb), and [least squares](02_least_squares.ipynb).
#
# **Sitting 1 of 2: about 60 minutes.** Which way is down, and how to compute a gradient.

# %% [markdown]
# ## Closed-form and iterative solutions
#
# At the bottom of a smooth valley the ground is level in every direction, so a minimum satisfies
# the **first-order condition**
#
# $$\nabla C(w) = 0. \tag{4.1}$$
#
# That is one equation for each weight. For least squares with a linear model the equations were
# linear, and their solution had a formula, or closed form. We were lucky. Suppose instead that we
# want three numbers $a$, $b$ and $c > 0$ for which both of these expressions are zero:
#
# $$r_1 = \sin(a^2 + b^3) + e^b, \qquad r_2 = \cos(a^2 + b^3) + b \log c.$$
#
# The loss $C = r_1^2 + r_2^2$ is zero exactly at a solution, and the chain rule gives its slopes
# easily enough. Writing $s = a^2 + b^3$, the equation for $b$ alone is
#
# $$\frac{\partial C}{\partial b}
#   = 2 r_1\,(3b^2 \cos s + e^b) + 2 r_2\,(\log c - 3b^2 \sin s) = 0.$$

# %% [markdown]
# There are two more like it, and together they are worse than the problem that we began with.
# ([Lesson 09](09_second_order_methods.ipynb) comes back and solves it.) It is hard to find *where*
# the gradient is zero, but easy to compute what the gradient *is* at any point that you name. So we
# turn to an **iterative method**: start from a guess, and improve it a little at a time.


# %% tags=["claim"]
def awkward(a, b, c):
    s = a**2 + b**3
    r1, r2 = np.sin(s) + np.exp(b), np.cos(s) + b * np.log(c)
    slope = 2 * r1 * (3 * b**2 * np.cos(s) + np.exp(b)) + 2 * r2 * (
        np.log(c) - 3 * b**2 * np.sin(s)
    )
    return r1**2 + r2**2, slope


slopes = cl.numerical_gradient(lambda w: awkward(*w)[0], [0.7, -0.4, 2])
assert np.isclose(slopes[1], awkward(0.7, -0.4, 2)[1])

# %% [markdown]
# ## The linear approximation
#
# Magnify a smooth curve enough and it looks like a straight line, its tangent. With one weight, a
# small step $\Delta$ therefore changes the loss by about the slope times the step:
#
# $$C(w + \Delta) \approx C(w) + C'(w)\,\Delta.$$
#
# If the slope is positive we should step to the left, and if it is negative, to the right. The
# choice $\Delta = -\eta\,C'(w)$ does both, for any small positive number $\eta$. The predicted
# change is then a square with a minus sign in front, so it cannot be a rise:
#
# $$C(w + \Delta) \approx C(w) - \eta\,C'(w)^2.$$
#
# With several weights, the tangent line becomes a plane. The step $\Delta$ is a vector, each of its
# entries changes the loss by its own slope times its own size, and the changes add up to a dot
# product. This is the **linear approximation**, or first-order Taylor approximation:
#
# $$C(w + \Delta) \approx C(w) + \sum_j \frac{\partial C}{\partial w_j}\,\Delta_j
#   = C(w) + \nabla C(w)^\top \Delta. \tag{4.2}$$

# %% tags=["figure"] name="tangent"
fig, axes = plots.figure(3, size=(7.6, 2.5))
at = np.array([-0.3])
for ax, reach in zip(axes, (2.5, 0.6, 0.1)):
    near = at + np.linspace(-reach, reach, 200)[:, None]
    ax.plot(near, scenes.HILLS.loss(near), label="the loss")
    tangent = scenes.HILLS.loss(at) + (near - at) * scenes.HILLS.gradient(at)
    ax.plot(near, tangent, label="the tangent")
    ax.plot(at, scenes.HILLS.loss(at), "o", color=plots.BLACK)
    ax.set(xlabel="weight $w$", title=f"within {reach} of the dot")
axes[0].set_ylabel("$C(w)$")
axes[2].legend()
plots.show(
    fig,
    alt="A wavy curve and its tangent at three magnifications. From afar they have little in "
    "common. At the highest magnification they cannot be told apart.",
)

# %% [markdown]
# **Figure 4.2.** A loss and its tangent at one point, at three magnifications. The linear
# approximation is good only close to that point.

# %% [markdown]
# ### Exercise: predicting the loss
#
# Write `linear_fit(loss_here, gradient, w, point)`. You stand at the vector `w`, where the loss is
# the number `loss_here` and the gradient is the vector `gradient`. Return the loss that the linear
# approximation (4.2) predicts at the vector `point`.


# %%
def linear_fit(loss_here, gradient, w, point):
    ### BEGIN SOLUTION
    return loss_here + gradient @ (point - w)
    ### END SOLUTION


check("linear_fit", linear_fit)

# %% [markdown]
# ## The direction of steepest descent
#
# On a line there are only two ways to go. On a plane there is a whole circle of them. To compare
# them fairly, describe each by a vector $u$ of length 1. By equation (4.2), the slope of the loss
# along $u$ is $\nabla C^\top u$, which is called the **directional derivative**. A dot product is
# the product of the two lengths and the cosine of the angle $\theta$ between the vectors, so
#
# $$\nabla C^\top u = \lVert \nabla C\rVert \cos\theta. \tag{4.3}$$
#
# Only the cosine is ours to choose.
#
# - At $\theta = 0°$, along the gradient, the loss rises fastest.
# - At $\theta = 90°$ it does not change. That is the way the contour, or level set, runs, so the
#   gradient is perpendicular to the contours.
# - At $\theta = 180°$, along $-\nabla C$, it falls fastest. This is the direction of **steepest
#   descent**.
#
# Any direction with a negative slope is a **descent direction**, and a short enough step along it
# really does lower the loss. That is because the directional derivative is the limit of
# $\big(C(w + \eta u) - C(w)\big)/\eta$ as $\eta$ tends to 0 (Problem 4.6). Nothing here depends on
# there being only two weights.

# %% [markdown]
# > **Predict.** If the contours are ovals, does the steepest way down point at the minimum?
#
# <details><summary>Answer</summary>
#
# Only if you stand on one of the oval's axes. Elsewhere it points across the nearest contour,
# towards the floor of the valley, and misses the minimum. The gradient knows only the ground at
# your feet.
#
# </details>
#
# The gradient here points at 45°. With the shortest step, find the direction that lowers the loss
# most. Then lengthen the step, and see whether that direction is still the best.

# %% name="directions"
explore(scenes.directions())

# %% [markdown]
# **Figure 4.3.** A step from one point of a quadratic loss, whose minimum is the star. The
# right-hand panel has the change in the loss per unit of length, for every direction: as predicted
# by the linear approximation (dashed), and as it really is.

# %% [markdown]
# For short steps the two curves agree, and the best direction is 225°, straight against the
# gradient. For longer ones the real change lies above the prediction, because the loss curves
# upwards, and the best direction swings round towards the star. The gradient is advice about short
# steps. So we shall take a short one, and then ask again.
#
# ### Exercise: the best short step
#
# Write `steepest_step(gradient, length)`. Of all the steps $\Delta$ with the given length, return
# the one that the linear approximation says lowers the loss most. If the gradient is zero, no
# direction is better than another: return a vector of zeros.


# %%
def steepest_step(gradient, length):
    ### BEGIN SOLUTION
    steepness = np.linalg.norm(gradient)
    if steepness == 0:
        return np.zeros(len(gradient))
    return -length * gradient / steepness
    ### END SOLUTION


check("steepest_step", steepest_step)

# %% tags=["claim"]
oval, here, degrees = cl.Quadratic([[1, 0], [0, 3]]), np.array([1.8, 0.6]), np.arange(0, 360, 15)
units = np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
short, long = (degrees[oval.loss(here + size * units).argmin()] for size in (0.05, 1.5))
assert short == 225 and abs(long - (180 + np.degrees(np.arctan2(0.6, 1.8)))) < 15
assert np.allclose(steepest_step(oval.gradient(here), 1), units[225 // 15])

# %% [markdown]
# ## Finite differences
#
# How do we find the gradient? Even if the loss is only a program that we can run, we can measure
# its slope, as a surveyor would: move one weight by a small distance $h$, and divide the change in
# the loss by the distance. This is called a **finite difference**. Let $e_j$ be the vector with a 1
# in place $j$ and zeros elsewhere. The **forward difference** looks to one side, and the **central
# difference** to both:
#
# $$\frac{\partial C}{\partial w_j} \approx \frac{C(w + h e_j) - C(w)}{h}, \qquad
#   \frac{\partial C}{\partial w_j} \approx \frac{C(w + h e_j) - C(w - h e_j)}{2h}. \tag{4.4}$$
#
# The second is much the better. To see why, take Taylor's series along that one weight:
#
# $$C(w \pm h) = C(w) \pm h\,C' + \tfrac12 h^2 C'' \pm \tfrac16 h^3 C''' + \cdots$$

# %% [markdown]
# Subtract $C(w)$ from the series for $w + h$ and divide by $h$, and you are left with
# $C' + \tfrac12 h\,C'' + \cdots$. The forward difference has an error in proportion to $h$. But
# subtract the series for $w - h$ instead, and the terms in $h^2$ cancel. Dividing by $2h$ leaves
# $C' + \tfrac16 h^2 C''' + \cdots$, so a tenth of the $h$ gives a hundredth of the error.
#
# That suggests making $h$ as small as we can. Let us try it on $e^w$ at $w = 1$, where we know that
# the slope is $e$.

# %%
print("     h    forward error   central error")
for h in (1e-1, 1e-2, 1e-5, 1e-8, 1e-11, 1e-14):
    forward = (np.exp(1 + h) - np.exp(1)) / h
    central = cl.numerical_gradient(lambda w: np.exp(w[0]), [1], h)[0]
    print(f"{h:6.0e}   {abs(forward - np.e):14.1e}   {abs(central - np.e):13.1e}")

# %% [markdown]
# At first we see the *truncation error*, from the terms of the series that we dropped, and it
# shrinks as promised. Then *rounding error* takes over. A computer keeps about 16 digits, and when
# $h$ is tiny the two losses agree in nearly all of them. For weights whose size is about 1, an $h$
# near $10^{-5}$ is a good compromise.
#
# There is a second cost. A central difference evaluates the loss twice for *each* weight, whereas a
# formula usually gives the whole gradient for about the price of two or three evaluations. So the
# main use of finite differences is to test a formula, which is called a **gradient check**.
#
# ### Exercise: measuring a gradient
#
# Write `estimate_gradient(loss, w, h)`, where `loss` is a function of the vector `w`. Return the
# vector of central differences, one for each weight. It is your own version of
# `cl.numerical_gradient`, so do not call that.


# %%
def estimate_gradient(loss, w, h):
    ### BEGIN SOLUTION
    nudges = h * np.eye(len(w))
    return np.array([(loss(w + nudge) - loss(w - nudge)) / (2 * h) for nudge in nudges])
    ### END SOLUTION


check("estimate_gradient", estimate_gradient)

# %% tags=["claim"]
errors = [
    abs(estimate_gradient(lambda w: np.exp(w[0]), np.ones(1), h)[0] - np.e)
    for h in (1e-1, 1e-2, 1e-5, 1e-14)
]
assert round(errors[0] / errors[1]) == 100 and errors[2] < 1e-9 and errors[3] > 1e-4

# %% [markdown]
# ## The Lucas–Kanade gradient
#
# Our `mismatch` is made of pixels, but its gradient has a formula too. Write $I(z)$ for the
# photograph's brightness at the point $z$, interpolated between pixels. The patch has $n$ pixels,
# and pixel $i$ has the brightness $t_i$ and lies at the offset $z_i$ from the centre. The window
# shows $I(w + z_i)$ there, so
#
# $$C(w) = \frac1n \sum_i r_i^2, \qquad r_i = I(w + z_i) - t_i.$$
#
# Moving the window changes each residual $r_i$ at the rate $g_i = \nabla I(w + z_i)$. This is the
# **image gradient**: the slope of the brightness, across and down. By the chain rule,
#
# $$\nabla C(w) = \frac2n \sum_i r_i\,g_i. \tag{4.5}$$
#
# So a pixel where the window is too bright asks for a move towards darker ground, and a pixel in a
# uniform region asks for nothing. We take $g_i$ from the differences between neighbouring pixels,
# and make a gradient check.


# %%
def mismatch_gradient(w):
    residuals = scenes.window(w) - patch
    image_gradient = [scenes.window(w + half) - scenes.window(w - half) for half in np.eye(2) / 2]
    return 2 * np.mean(residuals * image_gradient, axis=(1, 2))


guess = np.array([154.0, 139.0])
print("by the formula       ", mismatch_gradient(guess).round(7))
print("by finite differences", cl.numerical_gradient(mismatch, guess, h=0.5).round(7))

# %% [markdown]
# The two agree to within a part in a thousand. Equation (4.5) is the basis of the **Lucas–Kanade
# method** for tracking and for optical flow, the motion of each part of a video. That method also
# chooses the length of the step. It replaces each residual by its linear approximation
# $r_i + g_i^\top \Delta$, and finds the best $\Delta$ by least squares (Problem 4.5).
#
# **Sitting 2 of 2: about 45 minutes.** The algorithm, when to stop it, and where it ends.

# %% tags=["claim"]
measured = cl.numerical_gradient(mismatch, guess, h=0.5)
assert np.allclose(mismatch_gradient(guess), measured, rtol=1e-3, atol=0)

# %% [markdown]
# ## The gradient descent algorithm
#
# **Gradient descent**, also called the method of steepest descent, repeats one move. Write
# $w^{(k)}$ for the weights after $k$ steps, called the $k$th *iterate*, and choose a start
# $w^{(0)}$. Then, for $k = 1, 2, \dots$:
#
# 1. Find the gradient where you stand, $g = \nabla C(w^{(k-1)})$.
# 2. Step against it: $w^{(k)} = w^{(k-1)} - \eta(k)\,g$.
# 3. Stop if that step was short, $\eta(k)\,\lVert g\rVert \le \varepsilon$, or if you have used up
#    the steps that you allowed.
#
# The positive number $\eta(k)$ is the **learning rate**, or step size. It may change with $k$,
# though in this lesson it mostly will not. Line 3 is the **stopping criterion**, and its tolerance
# $\varepsilon$ says how little movement we count as standing still. Notice that we do not scale the
# gradient to a fixed length. As the ground levels out near a minimum, the gradient shrinks and the
# steps shorten by themselves.
#
# Try it by hand on $C(w) = w^2$, whose slope is $2w$, from $w^{(0)} = 1$ with $\eta = 0.25$. Each
# step halves $w$, to $0.5$, $0.25$ and $0.125$. The third step is the first that is shorter than
# $0.2$, so with $\varepsilon = 0.2$ we stop there.

# %% [markdown]
# ### Exercise: gradient descent
#
# Write `descend(gradient, start, rate, epsilon, max_steps)`, following the three numbered lines.
# Here `gradient` is a function of the weights, `start` is a vector, and `rate` is a function of the
# step number `k`, which begins at 1. Take at least one step and at most `max_steps`. Return two
# things: the final weights, and the number of steps taken.


# %%
def descend(gradient, start, rate, epsilon, max_steps):
    ### BEGIN SOLUTION
    w = start
    for k in range(1, max_steps + 1):
        step = rate(k) * gradient(w)
        w = w - step
        if np.linalg.norm(step) <= epsilon:
            break
    return w, k
    ### END SOLUTION


check("descend", descend)

# %% [markdown]
# The library's version takes an **objective function**, the general name for whatever is minimised.
# In code, that is any object with a `loss` and a `gradient`, and `cl.Function` makes one from two
# functions. What comes back is a *run*, which holds the final `weights`, the whole `path`, the
# `losses` along it, and a `status` that says how it ended.
#
# Let us find the eye, from a guess that is about 30 pixels away. The rate of 1,500 may look
# alarming, but a rate has units. Moving the window by a pixel changes this loss by a thousandth or
# so, and we want steps of a pixel or two.

# %%
search = cl.Function(mismatch, mismatch_gradient)
found = cl.gradient_descent(search, guess, learning_rate=1500, tolerance=1e-5)
print(found)
print("the patch was cut at", scenes.EYE)

# %% tags=["claim"]
assert descend(lambda w: 2 * w, np.ones(1), lambda k: 0.25, 0.2, 10) == (0.125, 3)
assert found.status == "converged" and np.linalg.norm(found.weights - scenes.EYE) < 0.1
assert round(np.linalg.norm(found.path[0] - scenes.EYE)) == 30
assert 5e-4 < np.median([np.linalg.norm(search.gradient(w)) for w in found.path[:15]]) < 2e-3
ours = descend(search.gradient, found.path[0], lambda k: 1500, 0, found.steps[-1])[0]
assert np.allclose(ours, found.weights)

# %% [markdown]
# Descent lands within a tenth of a pixel of the eye.
#
# ## Stopping criteria
#
# Our stopping criterion multiplies two things, and it cannot tell which of them was small. A step
# is short when the ground is level, but also when the rate is tiny. Here is the first step of the
# same search, with a rate that would be ordinary in many other problems.

# %%
epsilon = 0.001  # a thousandth of a pixel
steepness = np.linalg.norm(search.gradient(guess))
for rate in (1500, 0.1):
    step = rate * steepness
    verdict = "stop" if step <= epsilon else "go on"
    print(f"rate {rate:<5} the first step is {step:.5f} pixels long, so: {verdict}")

# %% [markdown]
# At a rate of 0.1 the run stops at once, 30 pixels from the answer, and looks just as it does when
# it succeeds. A rate that decays with $k$ can do the same, later in the run. This is why
# `cl.gradient_descent` leaves the rate out of its test. It reports `"converged"` only when
# $\lVert \nabla C\rVert$ itself is below its `tolerance`, and `"limit"` if the steps run out first.
# That tolerance is a slope and not a distance, so choose it far below the size of the first
# gradient.

# %%
cl.gradient_descent(search, guess, learning_rate=0.1, tolerance=1e-5)

# %% tags=["claim"]
end, count = descend(search.gradient, found.path[0], lambda k: 0.1, epsilon, 100)
assert count == 1 and round(np.linalg.norm(end - scenes.EYE)) == 30
assert cl.gradient_descent(search, [154, 139], 0.1, tolerance=1e-5).status == "limit"

# %% [markdown]
# ## Stationary points
#
# Even a gradient of exactly zero says only that the ground is level. A solution of equation (4.1)
# is called a **stationary point**, or critical point, and descent stops at any of them.
#
# - A **global minimum** is as low as the loss ever gets.
# - A **local minimum** has nothing lower near it, but there may be lower ground elsewhere. A local
#   maximum has nothing higher near it.
# - At a **saddle point**, the loss rises in some directions and falls in others.
#
# The **second-derivative test** reads the kind of point from the eigenvalues of the Hessian there.
# If all are positive it is a local minimum, if all are negative a local maximum, and if there are
# both signs a saddle point. Otherwise some eigenvalue is zero, and the test cannot decide.

# %% [markdown]
# The next explorer runs `descend` (in the notebook, your own) on a curve with several valleys, and
# marks each point at which it asks for the gradient.
#
# > **Predict.** You start at $w = 3.5$, on the side of a shallow valley. Will a very small,
# > careful rate find the deepest one?
#
# <details><summary>Answer</summary>
#
# Never. Small steps only go down, and the way to the deepest valley leads over a hill. The smaller
# the rate, the more surely you end in the valley where you began.
#
# </details>
#
# With the rate at 0.2, find all the starts that lead to the deepest valley. Then start at −4.5, and
# look for a rate that gets there from outside.

# %% name="valleys"
explore(scenes.valleys(descend))

# %% [markdown]
# **Figure 4.4.** Gradient descent on a loss with several local minima. At a small learning rate it
# ends in the valley where it starts. At a large one it may jump to another, or never settle.

# %% [markdown]
# The starts that lead to a minimum form its **basin of attraction**. At a small rate the basins
# meet at the local maxima, and the starts from $-2.5$ to $0.5$ reach the global minimum. A large
# rate can leap a hill, as 1.1 does from $w = -4.5$. But it leaps blindly, and from a rate of 1
# upwards the run cannot settle in the deepest valley even when it gets there. The next lesson
# explains that limit.
#
# To see a saddle point we need two weights. The loss $C(w) = w_1^2 + (w_2^2 - 1)^2$ has minima at
# $(0, 1)$ and $(0, -1)$, and a saddle point at the origin, where the Hessian's eigenvalues are $2$
# and $-4$. If we start with $w_2$ exactly zero, the slope along $w_2$ is zero too, and nothing ever
# moves us off that line.

# %% tags=["claim"]
ends = {
    start: descend(scenes.HILLS.gradient, np.array([start]), lambda k: 0.2, 1e-4, 200)[0][0]
    for start in np.arange(-10, 11) / 2
}
assert [start for start, w in ends.items() if abs(w + 0.71) < 0.01] == list(np.arange(-5, 2) / 2)
assert -2.5 < descend(scenes.HILLS.gradient, np.array([-4.5]), lambda k: 1.1, 1e-4, 200)[0] < 0.5
for fast in (1.0, 1.1, 1.2, 1.5, 2.0):
    for start in ends:
        end, count = descend(
            scenes.HILLS.gradient, np.array([start]), lambda k, r=fast: r, 1e-4, 200
        )
        assert count == 200 or abs(end[0] + 0.71) > 0.1

# %%
ridge = cl.Function(
    loss=lambda w: w[0] ** 2 + (w[1] ** 2 - 1) ** 2,
    gradient=lambda w: np.array([2 * w[0], 4 * w[1] * (w[1] ** 2 - 1)]),
)
on_the_line = cl.gradient_descent(ridge, [1.5, 0], learning_rate=0.1)
just_off = cl.gradient_descent(ridge, [1.5, 1e-6], learning_rate=0.1)
print(on_the_line, just_off, sep="\n\n")

# %% tags=["figure"] name="saddle"
fig, (left, right) = plots.figure(2)
plots.contours(left, ridge.loss, (-0.8, 1.7), (-1.4, 1.4))
left.plot(*just_off.path.T, "o-", color=plots.RED, ms=3.5, lw=1.2)
left.plot(*on_the_line.weights, "X", color=plots.BLACK, ms=9)
right.plot(on_the_line.losses, "--", color=plots.BLACK, label="from (1.5, 0)")
right.plot(just_off.losses, "-", color=plots.RED, label="from (1.5, 0.000001)")
right.set(xlabel="step", ylabel="loss")
right.legend()
plots.show(
    fig,
    alt="Descent runs along a ridge to a saddle, marked with a cross. Started exactly on the ridge "
    "its loss stays at 1. Started a millionth off, it lingers at 1 and then drops to 0.",
)

# %% [markdown]
# **Figure 4.5.** Descent near a saddle point (the cross). A run that starts exactly on the line
# $w_2 = 0$ ends at the saddle point, with a loss of 1. A run that starts a millionth to one side
# (red) stays near the saddle point for some thirty steps, and then falls to a minimum.

# %% [markdown]
# Both runs report, truthfully, that they have converged. Landing exactly on a saddle point takes a
# coincidence or a symmetry, and a small random start removes both. But it is common to be slowed by
# one, and the plateau in the loss then looks like the end of the run.
#
# Local minima are harder to escape, and our photograph is full of them.
#
# > **Predict.** How far from the eye can the first guess be, if the search is to succeed from every
# > direction? The patch is about 50 pixels wide.
#
# <details><summary>Answer</summary>
#
# About 15 pixels, well under half of the patch. The slope is sure to lead to the eye only while the
# window's dark pupil still overlaps the patch's. Beyond that, some other dark thing may be nearer.
#
# </details>
#
# Find a start that fails, and look at what the window has settled on.

# %% name="find_the_eye"
explore(scenes.find_the_eye())

# %% [markdown]
# **Figure 4.6.** The search for the eye from a chosen first guess: the window on the photograph,
# and its path on the map of the loss. From a distant start it often ends in a local minimum.

# %% tags=["claim"]
assert on_the_line.status == just_off.status == "converged"
assert np.isclose(on_the_line.losses[-1], 1) and just_off.losses[-1] < 1e-9
bends = [cl.numerical_gradient(lambda w, j=j: ridge.gradient(w)[j], [0, 0]) for j in (0, 1)]
assert np.allclose(bends, np.diag([2, -4]))
assert 25 <= np.sum(abs(just_off.losses - 1) < 0.1) <= 35
misses = {
    distance: max(
        np.linalg.norm(cl.gradient_descent(search, start, 1500, steps=40).weights - scenes.EYE)
        for start in scenes.EYE + distance * units[::2]
    )
    for distance in (15, 20)
}
assert misses[15] < 1 and misses[20] > 10, misses

# %% [markdown]
# The wrong answers are local minima. The dark rim of the eye, with lighter parts on either side,
# matches the pupil better than anything close by does. In a video this hardly matters, because the
# position in the last frame is a good first guess. When there is no good guess, the simplest remedy
# is **random restarts**: descend from several starts, and keep the best result.
#
# ### Exercise: several starts
#
# Write `best_of(loss, gradient, starts, rate, steps)`. From each row of `starts`, run gradient
# descent for `steps` steps at the constant `rate`, which is a number. Return the final weights of
# the run that ends with the lowest loss. This time you may use the library, whose
# `cl.gradient_descent(objective, start, rate, steps=steps)` needs an objective made by
# `cl.Function`.


# %%
def best_of(loss, gradient, starts, rate, steps):
    ### BEGIN SOLUTION
    objective = cl.Function(loss, gradient)
    ends = [cl.gradient_descent(objective, start, rate, steps=steps).weights for start in starts]
    return min(ends, key=loss)
    ### END SOLUTION


check("best_of", best_of)

# %% [markdown]
# Restarts improve the odds, and guarantee nothing. Happily, the main losses of this course, least
# squares with a linear model among them, are [convex](08_training_logistic_regression.ipynb): they
# curve downwards nowhere, so no tangent plane ever rises above the loss. At a stationary point that
# plane is level. So for a convex loss, stationary points, local minima and global minima are all
# the same thing.
#
# ## In PyTorch (optional)
#
# PyTorch finds gradients in a third way, **automatic differentiation**. It records the operations
# that compute the loss, and applies the chain rule to them, so it has no truncation error. The trap
# is that `backward` *adds* to the stored gradient, which must be cleared at every step.
#
# ```python
# import torch
#
# w = torch.tensor([1.5, 0.2], dtype=torch.float64, requires_grad=True)
# optimiser = torch.optim.SGD([w], lr=0.1)
# for _ in range(10):
#     optimiser.zero_grad()
#     (w[0] ** 2 + (w[1] ** 2 - 1) ** 2).backward()
#     optimiser.step()
#
# ridge = cl.Function(
#     lambda w: w[0] ** 2 + (w[1] ** 2 - 1) ** 2,
#     lambda w: np.array([2 * w[0], 4 * w[1] * (w[1] ** 2 - 1)]),
# )
# ours = cl.gradient_descent(ridge, [1.5, 0.2], 0.1, steps=10)
# np.allclose(w.detach().numpy(), ours.weights)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - Close to $w$, a smooth loss is nearly the plane $C(w) + \nabla C^\top \Delta$, and $-\nabla C$
#   is the direction of steepest descent.
# - Gradient descent repeats $w \leftarrow w - \eta\,\nabla C(w)$.
# - Central differences measure a gradient from the loss alone. Use them to check a formula.
# - A short step may only mean a small rate. A zero gradient may mean a local minimum or a saddle
#   point.

# %% [markdown]
# **The linear approximation says that a step against the gradient lowers the loss by
# $\eta\,\lVert \nabla C\rVert^2$. Why not take $\eta$ to be enormous?**
#
# <details><summary>Answer</summary>
#
# The approximation holds only near the point where it was made. A long step leaves that
# neighbourhood, and may cross the valley and land higher than it started.
#
# </details>
#
# **A run has converged, and the Hessian there is positive definite. Is this the global minimum?**
#
# <details><summary>Answer</summary>
#
# It is a local minimum. No test at that one point can tell local from global. You need knowledge of
# the whole loss, such as that it is convex, or that it can never be below the value that you have.
#
# </details>
#
# We have been choosing rates by trial and error: 0.1 for one problem and 1,500 for another.
# [The next lesson](05_learning_rate.ipynb) works out where such numbers come from.

# %% [markdown]
# ## Problems
#
# **Problem 4.1.** Let $C(w) = w_1^2 + w_1 w_2 + \tfrac32 w_2^2$, and stand at $w = (1, 1)$. (a)
# Find the unit vector of steepest descent, and the directional derivative along it. (b) Which way
# does the contour run? (c) Take one step of gradient descent with $\eta = 0.1$, and compare the new
# loss with its linear approximation.
#
# <details><summary>Solution</summary>
#
# (a) The gradient is $(2w_1 + w_2,\; w_1 + 3w_2) = (3, 4)$, of length 5. Steepest descent is along
# $(-0.6, -0.8)$, and by equation (4.3) the slope that way is $-5$.
#
# (b) At right angles to the gradient, along $\pm(0.8, -0.6)$.
#
# (c) The step leads to $(0.7, 0.6)$. The loss was 3.5, and equation (4.2) predicts
# $3.5 - 0.1 \cdot 25 = 1$. It is really $0.49 + 0.42 + 0.54 = 1.45$, since the loss curves upwards.
#
# </details>
#
# **Problem 4.2.** Find and classify the stationary points of $C(w) = w_1^3 - 3w_1 + w_2^2$. Is
# there a global minimum? With a very small learning rate, where does gradient descent go from
# $(0, 1)$, from $(-1, 1)$ and from $(-2, 1)$?
#
# <details><summary>Solution</summary>
#
# The gradient $(3w_1^2 - 3,\; 2w_2)$ is zero at $(1, 0)$ and $(-1, 0)$. The Hessian is diagonal,
# with the eigenvalues $6w_1$ and 2. So $(1, 0)$ is a local minimum, and $(-1, 0)$ is a saddle
# point. There is no global minimum, since the loss falls without limit as $w_1 \to -\infty$.
#
# In every run $w_2$ shrinks to 0. At $w_1 = 0$ the slope along $w_1$ is $-3$, so $w_1$ rises, to
# the local minimum. At $w_1 = -1$ the slope is 0, so the run ends at the saddle point. At
# $w_1 = -2$ it is 9, so $w_1$ falls for ever.
#
# </details>
#
# **Problem 4.3.** (a) Estimate the slope of $C(w) = w^4$ at $w = 1$ by a forward and by a central
# difference, with $h = 0.1$. Compare their errors with what Taylor's series predicts. (b) Prove
# that a central difference is exact for $C(w) = aw^2 + bw + c$, whatever $h$ is.
#
# <details><summary>Solution</summary>
#
# (a) We have $1.1^4 = 1.4641$ and $0.9^4 = 0.6561$. By equation (4.4) the forward difference is
# 4.641, and the central one is 4.04. The true slope is 4. With $C'' = 12$ and $C''' = 24$, the
# leading errors are $\tfrac12 h\,C'' = 0.6$ and $\tfrac16 h^2 C''' = 0.04$.
#
# (b) Multiplying out gives $C(w + h) - C(w - h) = 4awh + 2bh$. Dividing by $2h$ leaves $2aw + b$,
# which is $C'(w)$.
#
# </details>
#
# **Problem 4.4.** (a) Derive the gradient descent update for linear regression, whose loss is
# $C(w) = \tfrac1n \sum_i (w^\top \tilde x_i - y_i)^2$. (b) The samples $x = 1$ and $x = 2$ have the
# targets 2 and 3. Take one step from $w = 0$ with $\eta = 0.1$, and find the loss before and after
# it.
#
# <details><summary>Solution</summary>
#
# (a) The gradient of $w^\top \tilde x_i - y_i$ is $\tilde x_i$, so by the chain rule the update is
#
# $$w \leftarrow w + \frac{2\eta}{n} \sum_i (y_i - w^\top \tilde x_i)\,\tilde x_i.$$
#
# Applied to one sample at a time, it is known as the LMS rule, the delta rule or the Widrow–Hoff
# rule.
#
# (b) The sum is $2\,(1, 1) + 3\,(1, 2) = (5, 8)$, so the new weights are $(0.5, 0.8)$. The
# predictions become 1.3 and 2.1, and the loss falls from $(4 + 9)/2 = 6.5$ to
# $(0.49 + 0.81)/2 = 0.65$.
#
# </details>
#
# **Problem 4.5.** The Lucas–Kanade step is the $\Delta$ that minimises
# $\sum_i (r_i + g_i^\top \Delta)^2$, with the residuals and image gradients of equation (4.5). (a)
# Find the linear equations that it solves. (b) An image with one dimension has $I(z) = z^2$. A
# patch with the offsets $-1$, $0$ and $1$ was cut at $w = 2$. Take one step from $w = 3$. (c) In
# two dimensions, what goes wrong if the window shows only vertical stripes?
#
# <details><summary>Solution</summary>
#
# (a) The gradient with respect to $\Delta$ is $2\sum_i (r_i + g_i^\top \Delta)\,g_i$. Setting it to
# zero gives the normal equations
#
# $$\Big(\sum_i g_i g_i^\top\Big)\,\Delta = -\sum_i r_i\,g_i.$$
#
# (b) The patch is $(1, 4, 9)$ and the window is $(4, 9, 16)$, so the residuals are $(3, 5, 7)$. The
# slopes $2z$ are $(4, 6, 8)$. The equation is $116\,\Delta = -98$, so the step leads to
# $w \approx 2.16$.
#
# (c) The brightness does not change down the image, so the second entry of every $g_i$ is 0. The
# matrix is singular, and the vertical move cannot be found. This is called the aperture problem,
# and it is why trackers prefer patches that contain a corner.
#
# </details>
#
# **Problem 4.6.** Let $C$ be differentiable, with a gradient $g \ne 0$ at $w$. (a) Prove that if
# $g^\top u < 0$, then $C(w + \eta u) < C(w)$ for every small enough $\eta > 0$. (b) Deduce that
# every local minimum satisfies the first-order condition (4.1).
#
# <details><summary>Solution</summary>
#
# (a) By the definition of the derivative, the ratio $\big(C(w + \eta u) - C(w)\big)/\eta$ tends to
# $g^\top u$ as $\eta$ tends to 0. That limit is negative, so the ratio is negative for every small
# enough $\eta$. Since $\eta > 0$, its numerator is negative too.
#
# (b) Take $u = -g$, for which $g^\top u = -\lVert g\rVert^2 < 0$. By (a), there are lower points as
# close to $w$ as we like. So a point with $g \ne 0$ is not a local minimum.
#
# </details>

# %% tags=["claim"]
tilted = cl.Quadratic([[2, 1], [1, 3]])
one = cl.gradient_descent(tilted, [1, 1], 0.1, steps=1)
assert np.allclose(tilted.gradient(one.path[0]), [3, 4]) and np.allclose(one.weights, [0.7, 0.6])
assert np.allclose(one.losses, [3.5, 1.45])
assert np.isclose(linear_fit(3.5, np.array([3, 4]), *one.path), 1)
cubic = cl.Function(
    lambda w: w[0] ** 3 - 3 * w[0] + w[1] ** 2, lambda w: np.array([3 * w[0] ** 2 - 3, 2 * w[1]])
)
runs = [cl.gradient_descent(cubic, [first, 1], 0.01, steps=2000) for first in (0, -1, -2)]
assert np.allclose([run.weights for run in runs[:2]], [[1, 0], [-1, 0]], atol=1e-4)
assert runs[2].weights[0] < -100 and cubic.gradient(np.array([-2, 1]))[0] == 9
assert np.allclose([1.1**4, 0.9**4, (1.1**4 - 1) / 0.1], [1.4641, 0.6561, 4.641])
assert np.allclose(cl.numerical_gradient(lambda w: w[0] ** 4, [1], 0.1), 4.04)
one = cl.gradient_descent(cl.SquaredLoss([[1], [2]], [2, 3]), [0, 0], 0.1, steps=1)
assert np.allclose(one.weights, [0.5, 0.8]) and np.allclose(one.losses, [6.5, 0.65])
z = np.array([2, 3, 4])
r, g = z**2 - (z - 1) ** 2, 2 * z
assert (g @ g, r @ g, round(3 - r @ g / (g @ g), 2)) == (116, 98, 2.16)

# %% [markdown]
# ## Further reading
#
# - Ian Goodfellow, Yoshua Bengio and Aaron Courville, *Deep Learning*, section 4.3. Gradient
#   descent, stationary points and the second-derivative test, at about the level of this lesson.
# - Jorge Nocedal and Stephen Wright, *Numerical Optimization*, second edition, 2006, chapter 8. The
#   errors of finite differences, and how automatic differentiation works.
# - Simon Baker and Iain Matthews, "Lucas-Kanade 20 Years On: A Unifying Framework", *International
#   Journal of Computer Vision* 56(3), 2004. Image alignment when the patch may also be deformed,
#   with steepest descent compared against faster methods.

# %% [markdown] tags=["glossary"]
# - **automatic differentiation**: Computing a gradient by applying the chain rule to the operations
#   of a program.
# - **basin of attraction**: The set of starts from which descent reaches a given minimum.
# - **central difference**: The estimate $\big(C(w + h) - C(w - h)\big)/2h$ of a slope, whose error
#   is of the order of $h^2$.
# - **descent direction**: A direction along which the directional derivative is negative.
# - **directional derivative**: The slope $\nabla C^\top u$ of a loss along a unit vector $u$.
# - **finite difference** (numerical gradient): An estimate of a slope from the values at two nearby
#   points.
# - **first-order condition**: The requirement that the gradient is zero at a minimum.
# - **forward difference**: The estimate $\big(C(w + h) - C(w)\big)/h$ of a slope, whose error is of
#   the order of $h$.
# - **global minimum**: A point where the loss is as low as it ever gets.
# - **gradient check**: Testing a formula for a gradient against finite differences.
# - **gradient descent** (method of steepest descent): Minimising a loss by repeating
#   $w \leftarrow w - \eta\,\nabla C(w)$.
# - **image gradient**: The slope of an image's brightness, across and down.
# - **iterative method**: A method that improves a guess step by step.
# - **learning rate** (step size): The number $\eta$ by which a step multiplies the gradient.
# - **linear approximation** (first-order Taylor approximation): The estimate
#   $C(w) + \nabla C(w)^\top \Delta$ of the loss after a short step $\Delta$.
# - **local minimum**: A point with no lower loss near it.
# - **Lucas–Kanade method**: Aligning a patch with an image by least squares on the linear
#   approximation of the image.
# - **objective function**: The function that an optimiser minimises.
# - **random restarts**: Running descent from several starts, and keeping the best result.
# - **saddle point**: A stationary point from which the loss rises in some directions and falls in
#   others.
# - **second-derivative test**: Classifying a stationary point by the signs of the Hessian's
#   eigenvalues.
# - **stationary point** (critical point): A point where the gradient is zero.
# - **steepest descent**: The direction of minus the gradient, in which the loss falls fastest.
# - **stopping criterion**: The test that ends an iterative method.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Prove** which way a loss falls fastest.
# - **Find** a gradient by measurement and by formula, and check one against the other.
# - **Write** gradient descent, the algorithm that trains nearly every modern model.
# - **Recognise** two ways in which a run can stop at the wrong place.
#
# Throughout, $C(w)$ is a loss on the weights $w$. Its **gradient** $\nabla C(w)$ lists its slopes,
# one for each weight.
#
# Notes: The room needs gradients and eigenvalues from lesson 00, and least squares. The first
# sitting finds which way is down, and ends with the Lucas–Kanade gradient. The second builds the
# algorithm.

# %% [markdown] tags=["slide"]
# ## Finding a patch means minimising a loss
#
# Centre a window at column $w_1$ and row $w_2$. The loss is the mean squared difference between the
# window and the patch. It is least at the star.
#
# ![](patch)
#
# Notes: A camera that steadies a video solves this many times a second. Point at the star, which is
# the eye, and then at the other hollows. They will cause trouble in the second sitting.

# %% [markdown] tags=["slide"]
# ## We can seldom search or solve for the minimum
#
# To try ten values for each of 65 weights, we would need $10^{65}$ trials.
#
# . . .
#
# At a minimum of a smooth loss, the **first-order condition** holds:
#
# $$\nabla C(w) = 0$$
#
# For least squares with a linear model, these equations are linear. For most losses, no formula
# solves them.
#
# . . .
#
# > But the gradient at any one point is easy to compute. So we use an **iterative method**: guess,
# > and improve a little at a time.
#
# Notes: The 65 weights are those of a digit classifier. We shall never see the map of a loss that
# matters, and are like walkers in fog who feel only the slope underfoot. If anyone doubts that the
# equations are hard, write up the lesson's example in a, b and c.

# %% [markdown] tags=["slide"]
# ## Close up, a smooth loss is nearly its tangent
#
# With one weight, a small step $\Delta$ changes the loss by about the slope $C'(w)$ times the step:
#
# $$C(w + \Delta) \approx C(w) + C'(w)\,\Delta$$
#
# ![](tangent)
#
# Notes: Go from left to right: it is the same curve and the same dot, magnified. Ask which way to
# step when the slope is positive, and when it is negative. The left panel is the warning to come
# back to whenever a step is long.

# %% [markdown] tags=["slide"]
# ## A short step against the gradient lowers the loss
#
# With several weights, a short step $\Delta$ is a vector. The **linear approximation** of a smooth
# loss adds up the effects of its entries.
#
# | | | Why |
# |---|---|---|
# | $C(w + \Delta)$ | $\approx C(w) + \sum_j \frac{\partial C}{\partial w_j}\,\Delta_j$ | each weight's slope times its step |
# | | $= C(w) + \nabla C^\top \Delta$ | that sum is a dot product |
# | | $= C(w) - \eta\,\lVert \nabla C\rVert^2$ | choose $\Delta = -\eta\,\nabla C$, with a small $\eta > 0$ |
#
# . . .
#
# > Unless the gradient is zero, the predicted change is a fall.
#
# Notes: The second line is equation (4.2): the tangent line has become a plane. Before the third
# line, ask for a step that makes the dot product negative whatever the signs of the slopes. Many
# will do, so next we ask which is best.

# %% [markdown] tags=["slide"]
# ## The steepest way down is against the gradient
#
# Let $u$ be a unit vector, at the angle $\theta$ to a gradient $\nabla C \ne 0$. With $\Delta = u$,
# the linear approximation gives the slope along $u$, the **directional derivative**.
#
# A dot product is the two lengths times $\cos\theta$, and $\lVert u\rVert = 1$:
#
# $$\nabla C^\top u = \lVert \nabla C\rVert \cos\theta$$
#
# . . .
#
# | Angle $\theta$ | Direction | The loss |
# |---|---|---|
# | 0° | along the gradient | rises fastest |
# | 90° | along the contour | is level |
# | 180° | along $-\nabla C$: **steepest descent** | falls fastest |
#
# Notes: Ask which part of the formula is ours to choose: only the cosine.
# That is the whole proof, for any number of weights. Any direction beyond 90° is a descent
# direction: a short enough step along it lowers the loss.

# %% [markdown] tags=["slide"]
# ## Predict: is 225° still best for a long step?
#
# The gradient points at 45°, so a short step does best at 225°. The star is the minimum.
#
# . . .
#
# > **Answer.** No. The best direction swings towards the star. The gradient is advice about short
# > steps.
#
# ![](directions)
#
# Notes: First set the shortest step, and turn it to 225°, where the two curves agree. Have the room
# notice that this misses the star, because the contours are ovals. Then lengthen the step: the real
# change rises above the prediction, since the loss curves upwards.

# %% [markdown] tags=["slide"]
# ## Question: why not take an enormous step?
#
# The linear approximation says that the step $-\eta\,\nabla C$ lowers the loss by
# $\eta\,\lVert \nabla C\rVert^2$. That grows without limit as $\eta$ does.
#
# . . .
#
# > **Answer.** The approximation holds only near the point where it was made. A long step may cross
# > the valley, and land higher than it started.
#
# . . .
#
# So we take a short step, and then find the gradient again.
#
# Notes: Let someone answer from the last picture. How short is short enough is the subject of
# lesson 05. What we need now is a way to get the gradient at all.

# %% [markdown] tags=["slide"]
# ## A slope can be measured from two values of the loss
#
# A **finite difference** moves one weight $w$ by a small distance $h$, with the others held still.
#
# The **forward difference** looks to one side:
#
# $$C'(w) \approx \frac{C(w + h) - C(w)}{h}$$
#
# . . .
#
# The **central difference** looks to both:
#
# $$C'(w) \approx \frac{C(w + h) - C(w - h)}{2h}$$
#
# Notes: This works even when the loss is only a program that we can run. Repeat it for each weight
# in turn to get the gradient, as in equation (4.4). Take a vote on which estimate is better, and by
# how much.

# %% [markdown] tags=["slide"]
# ## The central difference cancels the leading error
#
# For a smooth loss, with the derivatives $C'$, $C''$ and $C'''$ at $w$:
#
# | | | Why |
# |---|---|---|
# | $C(w \pm h)$ | $= C(w) \pm h\,C' + \tfrac12 h^2 C'' \pm \tfrac16 h^3 C''' + \cdots$ | Taylor's series |
# | $\text{forward}$ | $= C' + \tfrac12 h\,C'' + \cdots$ | subtract $C(w)$, and divide |
# | $\text{central}$ | $= C' + \tfrac16 h^2 C''' + \cdots$ | the even powers cancel |
#
# . . .
#
# > For a small $h$, dividing it by ten leaves about a tenth of the forward error, but a hundredth
# > of the central error.
#
# Notes: Before the last line, have the room subtract the series with the minus signs from the one
# with the plus signs. What is left after the true slope is called truncation error. Ask whether h
# should therefore be as small as possible.

# %% [markdown] tags=["slide"]
# ## Too small an $h$ loses the slope to rounding
#
# The errors in the slope of $e^w$ at $w = 1$ are roughly:
#
# | Distance $h$ | Forward difference | Central difference |
# |---|---|---|
# | $10^{-1}$ | $1 \times 10^{-1}$ | $5 \times 10^{-3}$ |
# | $10^{-2}$ | $1 \times 10^{-2}$ | $5 \times 10^{-5}$ |
# | $10^{-5}$ | $1 \times 10^{-5}$ | $6 \times 10^{-11}$ |
# | $10^{-14}$ | $9 \times 10^{-3}$ | $9 \times 10^{-3}$ |
#
# . . .
#
# > A computer keeps about 16 digits. For weights of size about 1, use a central difference with $h$
# > near $10^{-5}$.
#
# Notes: Check the first two rows against the promise of a tenth and a hundredth. In the last row
# the two losses agree in nearly all of their digits, so their difference is mostly rounding error.
# That row may differ on another machine.

# %% [markdown] tags=["slide"]
# ## Question: why not always measure the gradient?
#
# A model has 65 weights. How many evaluations of the loss does one gradient need, by central
# differences?
#
# . . .
#
# > **Answer.** Two for each weight, so $2 \times 65$. A formula usually gives the whole gradient
# > for the price of two or three.
#
# . . .
#
# So we train with a formula, and test it against finite differences. That test is a **gradient
# check**.
#
# Notes: Ask again for a million weights, and remind them that a run needs a gradient at every step.
# The check is made once, so its cost does not matter. We now need a formula for the photograph.

# %% [markdown] tags=["slide"]
# ## The chain rule gives the patch's gradient by formula
#
# The patch has $n$ pixels. Pixel $i$ has brightness $t_i$, at the offset $z_i$ from the centre. The
# photograph has brightness $I(z)$ at $z$, interpolated between pixels. The window's centre is $w$.
#
# | | | Why |
# |---|---|---|
# | $r_i$ | $= I(w + z_i) - t_i$ | the residual: window minus patch |
# | $C(w)$ | $= \frac1n \sum_i r_i^2$ | the mean squared difference |
# | $\nabla r_i$ | $= \nabla I(w + z_i) = g_i$ | the **image gradient**: the slope of the brightness |
# | $\nabla C(w)$ | $= \frac2n \sum_i r_i\,g_i$ | the chain rule |
#
# . . .
#
# This is the basis of the **Lucas–Kanade method** for tracking.
#
# Notes: Read the last line aloud: a pixel where the window is too bright asks for a move towards
# darker ground, and one in a uniform region asks for nothing. In the lesson's gradient check it
# agrees with finite differences to a part in a thousand. The first sitting ends here.

# %% [markdown] tags=["slide"]
# ## Gradient descent repeats one move
#
# Choose a start $w^{(0)}$, and a **learning rate** $\eta > 0$. For $k = 1, 2, \dots$:
#
# 1. Find the gradient where you stand: $g = \nabla C(w^{(k-1)})$.
# 2. Step against it: $w^{(k)} = w^{(k-1)} - \eta\,g$.
# 3. Stop if the step was short, $\eta\,\lVert g\rVert \le \varepsilon$, or the allowed steps have
#    run out.
#
# . . .
#
# Line 3 is the **stopping criterion**. Its tolerance $\varepsilon$ is the movement that counts as
# standing still.
#
# Notes: Open the second sitting by asking which way is steepest, and how far that advice can be
# trusted. The rate is also called the step size. The lesson writes it as η(k), since it may change
# from step to step.

# %% [markdown] tags=["slide"]
# ## Question: where does this run stop?
#
# The loss is $C(w) = w^2$. Start at $w^{(0)} = 1$, with the rate $\eta = 0.25$ and the tolerance
# $\varepsilon = 0.2$.
#
# . . .
#
# > **Answer.** At $0.125$. The slope is $2w$, so each step halves $w$: to $0.5$, $0.25$ and
# > $0.125$. The third step is the first that is shorter than $0.2$.
#
# . . .
#
# The rate never changed. The steps shortened because the ground levelled out.
#
# Notes: Give them two minutes with a pen. Anyone who says 0.25 has tested the step before taking
# it. This is why we do not scale the gradient to a fixed length.

# %% [markdown] tags=["slide"]
# ## From this guess, descent finds the eye
#
# The guess is 30 pixels from the eye, in the direction 240°. The rate is 1,500, since moving one
# pixel changes this loss by only about a thousandth.
#
# ![](find_the_eye#1)
#
# Notes: Follow the path on the right from the black square, and point out that it crosses each
# contour at a right angle. A rate has units, so no value is large or small in itself. We want steps
# of a pixel or two.

# %% [markdown] tags=["slide"]
# ## A short step may only mean a small rate
#
# Start 30 pixels from the eye, and stop when the step $\eta\,\lVert \nabla C\rVert$ is at most a
# thousandth of a pixel.
#
# | Rate $\eta$ | First step (pixels) | The criterion says |
# |---|---|---|
# | 1,500 | about 1 | go on |
# | 0.1 | below 0.001 | stop, 30 pixels from the eye |
#
# . . .
#
# > Leave the rate out, and test $\lVert \nabla C\rVert$ itself. It needs its own tolerance, far
# > below its first value: here we use $10^{-5}$.
#
# Notes: This is the first way to be misled: the criterion multiplies two things, and cannot tell
# which was small. A decaying rate can do the same later in a run. The library tests the gradient
# alone, and reports "limit" for this run.

# %% [markdown] tags=["slide"]
# ## A zero gradient need not be a minimum
#
# Descent stops at any **stationary point**, where $\nabla C = 0$. The **second-derivative test**
# reads its kind from the eigenvalues of the Hessian, the matrix of second derivatives.
#
# | Eigenvalues | Kind of point | Close by, the loss is |
# |---|---|---|
# | all positive | **local minimum** | nowhere lower |
# | all negative | local maximum | nowhere higher |
# | of both signs | **saddle point** | higher some ways, lower in others |
#
# Otherwise some eigenvalue is zero, and the test cannot decide.
#
# Notes: This is the second way to be misled. Each eigenvalue is the curvature along one direction,
# so make a bowl, a dome and a saddle with your hands. For the undecided case, sketch the third and
# the fourth powers of w at zero.

# %% [markdown] tags=["slide"]
# ## Predict: which starts reach the deepest valley?
#
# The lowest point of all is the **global minimum**. The star is only where this run ends. Keep the
# rate at 0.2.
#
# . . .
#
# > **Answer.** Those between the two neighbouring hilltops, which form its **basin of attraction**.
#
# ![](valleys)
#
# Notes: Have the room name the two ends, and then slide the start across them: on the slider they
# are −2.5 and 0.5. Go back to 3.5, and ask whether a smaller, more careful rate would find the
# deepest valley. It never will, because small steps only go down, and the way leads over a hill.

# %% [markdown] tags=["slide"]
# ## A large rate can leap a hill, but blindly
#
# At $\eta = 1.1$ this run reaches the deepest valley from outside, and then cannot settle in it.
# The star is where we stopped it.
#
# ![](valleys#3)
#
# Notes: Trace the leaps from the square on the left. From a rate of 1 upwards, no start settles at
# the global minimum. The next lesson computes that limit from the valley's curvature.

# %% [markdown] tags=["slide"]
# ## Near a saddle point, a run can look finished
#
# $C(w) = w_1^2 + (w_2^2 - 1)^2$ has a saddle point at the cross. A start with $w_2 = 0$ ends there.
# A start just off that line lingers, and then falls.
#
# ![](saddle)
#
# Notes: The Hessian's eigenvalues at the origin are 2 and −4. Cover the right half of the loss
# curve, and ask who would have stopped the run. Landing exactly on a saddle takes a symmetry, which
# a small random start removes, but being slowed by one is common.

# %% [markdown] tags=["slide"]
# ## Predict: how far off may the first guess be?
#
# The sliders place the guess around the eye. The search must succeed from every direction. The
# patch is about 50 pixels wide.
#
# . . .
#
# > **Answer.** About 15 pixels. From farther off, it may end in a local minimum.
#
# ![](find_the_eye)
#
# Notes: The search on show succeeds from 30 pixels, which tempts a high guess. Turn the direction
# to 180°, and look at what the window has settled on. Then go round at 15 pixels, where the
# window's pupil still overlaps the patch's.

# %% [markdown] tags=["slide"]
# ## Question: has this run found the global minimum?
#
# The gradient is zero, and every eigenvalue of the Hessian is positive.
#
# . . .
#
# > **Answer.** You cannot tell. It is a local minimum, and no test at one point can rule out lower
# > ground elsewhere.
#
# . . .
#
# **Random restarts** improve the odds: descend from several starts, and keep the result with the
# lowest loss. They guarantee nothing.
#
# Notes: Ask what knowledge of the whole loss would settle it. One answer is that the patch's loss
# cannot be below zero, so a run that reaches zero has finished. In a video there is no need for
# restarts, since the last frame gives a good first guess.

# %% [markdown] tags=["slide"]
# ## For a convex loss, level ground is the lowest
#
# A smooth loss is **convex** if it curves downwards nowhere. Least squares with a linear model is
# an example. Let $w$ be a stationary point, and $\Delta$ any step, however long.
#
# | | | Why |
# |---|---|---|
# | $C(w + \Delta)$ | $\ge C(w) + \nabla C(w)^\top \Delta$ | no tangent plane rises above a convex loss |
# | | $= C(w)$ | the gradient at $w$ is zero |
#
# . . .
#
# > Every stationary point of a convex loss is a global minimum.
#
# Notes: Compare the first line with the linear approximation: what was nearly true for short steps
# is now a bound for all steps. The photograph's loss is not convex, but the main losses of this
# course are. Lesson 08 shows how to test for it.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Close to $w$, a smooth loss is nearly a plane, which falls fastest along $-\nabla C$.
# - Gradient descent repeats $w \leftarrow w - \eta\,\nabla C(w)$, at a learning rate $\eta > 0$.
# - Central differences measure a gradient from the loss alone. Use them to check a formula.
# - A short step may only mean a small rate.
# - Unless the loss is convex, a zero gradient need not mean a global minimum.
#
# Notes: Set the five exercises, of which writing the algorithm matters most. We chose a rate of 0.1
# for one problem and 1,500 for another, by trial and error. The next lesson works out where such
# numbers come from.
