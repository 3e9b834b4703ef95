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
# # 05 · The learning rate
#
# Gradient descent has one dial, the **learning rate** $\eta$, which other books call the step size.
# The same program can succeed, crawl or explode according to where you set it. Here it is on about
# the easiest problem that we have: the linear regression that predicts a penguin's mass from the
# length of its flipper.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.learning_rate import scenes

birds = cl.load_penguins(["flipper_length_mm"], target="body_mass_g")
flipper, mass = birds.X, birds.y / 1000  # millimetres, kilograms

raw = cl.SquaredLoss(flipper, mass)
timid = cl.gradient_descent(raw, [0, 0], learning_rate=0.00002, steps=1000)
bold = cl.gradient_descent(raw, [0, 0], learning_rate=0.00003, steps=1000)
best = cl.least_squares(flipper, mass)
print(timid, bold, sep="\n\n")

# %% tags=["figure"] name="two_rates"
fig, (left, right) = plots.figure(2)
ends = np.array([[170.0], [233.0]])
left.plot(flipper, mass, ".", color=plots.SKY)
left.plot(ends, best.predict(ends), ":", color=plots.BLACK, label="least squares")
left.plot(ends, cl.with_ones(ends) @ timid.weights, "-", color=plots.BLUE, label="η = 0.00002")
left.set(xlabel="flipper length (mm)", ylabel="body mass (kg)")
left.legend()
plots.loss_curves(right, {"η = 0.00002": timid, "η = 0.00003": bold})
right.axhline(raw.loss(best.weights), color=plots.BLACK, ls=":")
right.set(xlim=(0, 25), ylim=(0.1, 1e4), ylabel="loss (kg²)")
plots.show(
    fig,
    alt="Left: penguin mass against flipper length. The line found by descent is much flatter "
    "than the least-squares line. Right: at a rate of 0.00002 the loss levels off above the "
    "minimum, and at 0.00003 it climbs off the chart.",
)

# %% [markdown]
# **Figure 5.1.** Gradient descent fits a line to 342 penguins, at two learning rates. Left: after
# 1,000 steps at the lower rate, the line is still far from the least-squares line. Right: in the
# first 25 steps that run's loss levels off above the minimum (dotted), and at a slightly higher
# rate it diverges.

# %% tags=["claim"]
assert timid.status == "limit" and bold.status == "diverged"
assert round(timid.losses[-1] / raw.loss(best.weights)) == 2

# %% [markdown]
# At $\eta = 0.00002$ the loss falls quickly and then seems to settle, but a thousand steps later it
# is still twice what it could be, and the line is plainly wrong. The natural remedy is a larger
# step. At $\eta = 0.00003$ the run explodes. No value in between will save us either.
#
# By the end of this lesson you will be able to predict, before running anything, the rate at which
# descent explodes. You will know why this problem has no good rate, and how one line of
# preparation lets descent solve it in a single step. You will also meet the usual ways of letting
# the rate change as the run goes on.
#
# You need [gradient descent](04_gradient_descent.ipynb), the squared loss of
# [least squares](02_least_squares.ipynb), and eigenvalues as the
# [first lesson](00_start_here.ipynb) pictures them.
#
# **Sitting 1 of 2: about 65 minutes.** When descent converges on a quadratic, and how fast.

# %% [markdown]
# ## Convergence with one weight
#
# Start with the smallest problem that has a minimum: one weight, and the loss
# $C(w) = \tfrac12 \lambda w^2$. The number $\lambda > 0$ is the **curvature**, the second
# derivative of $C$. A large $\lambda$ makes a narrow parabola with steep sides. The minimum is at
# $w = 0$, so $w$ is also our error: how far we still have to go.
#
# The slope is $C'(w) = \lambda w$. Writing $w^{(k)}$ for the weight after $k$ steps, a step is
#
# $$w^{(k)} = w^{(k-1)} - \eta\,\lambda\,w^{(k-1)} = (1 - \eta\lambda)\,w^{(k-1)}.$$
#
# Every step multiplies the error by the same number, so after $k$ of them
#
# $$w^{(k)} = (1 - \eta\lambda)^k\,w^{(0)}. \tag{5.1}$$
#
# An error that shrinks by a fixed factor at every step makes a straight line on a log scale, so
# this is called **linear convergence**, or geometric convergence. The factor $|1 - \eta\lambda|$ is
# the **convergence rate**. The smaller it is, the faster the run. (In this lesson, "rate" by
# itself means the learning rate.)

# %% [markdown]
# > **Predict.** The explorer below has $\lambda = 2$. Which rate reaches the minimum in one step?
# > And what happens at exactly twice that rate?
#
# <details><summary>Answer</summary>
#
# One step is enough when $1 - \eta\lambda = 0$, which is $\eta = 0.5$. At $\eta = 1$ the multiplier
# is $-1$: the weight hops between $1$ and $-1$ for ever, and the loss never changes.
#
# </details>
#
# Move the slider slowly from left to right, and count the different kinds of behaviour.

# %% name="parabola"
explore(scenes.parabola())

# %% [markdown]
# **Figure 5.2.** Twelve steps of gradient descent on the parabola $C(w) = w^2$, whose curvature is
# 2. The slider sets the learning rate.

# %% [markdown]
# There are five kinds of behaviour, and by equation (5.1) the product $\eta\lambda$ alone decides
# which one you get.
#
# | Rate | Multiplier $1 - \eta\lambda$ | What the weight does |
# |---|---|---|
# | $0 < \eta < 1/\lambda$ | between $0$ and $1$ | creeps down one side |
# | $\eta = 1/\lambda$ | $0$ | lands on the minimum |
# | $1/\lambda < \eta < 2/\lambda$ | between $-1$ and $0$ | oscillates, in shrinking hops |
# | $\eta = 2/\lambda$ | $-1$ | hops between two points for ever |
# | $\eta > 2/\lambda$ | below $-1$ | diverges, in growing hops |
#
# Divergence feeds itself. A step that overshoots far enough lands higher up the opposite side,
# where the slope is steeper, so the next step is longer still. Notice too that oscillation is not
# failure. The multipliers $0.8$ and $-0.8$ shrink the error equally fast.

# %% tags=["claim"]
parabola = cl.Quadratic(2)
assert cl.gradient_descent(parabola, [1], 0.5).path[1, 0] == 0
assert cl.gradient_descent(parabola, [1], 1.0, steps=3).path[:, 0].tolist() == [1, -1, 1, -1]

# %% [markdown]
# ### Exercise: how long will it take?
#
# Write `steps_needed(rate, curvature, target)`. It returns the smallest whole number of steps after
# which the distance to the minimum is at most `target` times what it was at the start. For example,
# `target=0.01` asks for a hundredth. Assume that `target` is between 0 and 1, and that the run
# converges without landing exactly on the minimum. It may oscillate.


# %%
def steps_needed(rate, curvature, target):
    ### BEGIN SOLUTION
    left_by_a_step = abs(1 - rate * curvature)
    return int(np.ceil(np.log(target) / np.log(left_by_a_step)))
    ### END SOLUTION


check("steps_needed", steps_needed)

# %% [markdown]
# ## Quadratic losses
#
# With several weights, the parabola becomes a bowl. Its curvature is no longer one number but a
# symmetric matrix, the Hessian $H$. A loss of this form is called a **quadratic**:
#
# $$C(w) = \tfrac12\,w^\top H w, \qquad \nabla C(w) = Hw. \tag{5.2}$$
#
# To check that gradient with two weights, multiply out
# $C = \tfrac12 (H_{11} w_1^2 + 2 H_{12} w_1 w_2 + H_{22} w_2^2)$. Its slope along $w_1$ is
# $H_{11} w_1 + H_{12} w_2$, which is the first entry of $Hw$, and the same goes for the second.
#
# Quadratics deserve our attention for two reasons. The squared loss of a linear model is exactly
# one, only moved away from the origin. And almost any smooth loss looks like one when you are close
# enough to a minimum. We shall experiment first and explain afterwards, with
#
# $$H = \begin{pmatrix} 5 & 3 \\ 3 & 5 \end{pmatrix}.$$

# %% [markdown]
# ### Exercise: a descent that remembers its path
#
# Write `descent_path(gradient, start, rate, steps)`, where `gradient` is a function of the weights
# and `start` is a vector. Take exactly `steps` steps at the constant `rate`, with no rule for
# stopping early. Return an array with `steps + 1` rows: `start`, and then the weights after each
# step. In the notebook, the next explorer runs your code.


# %%
def descent_path(gradient, start, rate, steps):
    ### BEGIN SOLUTION
    path = [start]
    for _ in range(steps):
        w = path[-1]
        path.append(w - rate * gradient(w))
    return np.array(path)
    ### END SOLUTION


check("descent_path", descent_path)

# %% [markdown]
# > **Predict.** Along either axis, this loss is a parabola of curvature 5. Does that make every
# > rate below $2/5 = 0.4$ safe?
#
# <details><summary>Answer</summary>
#
# No. Its contours are tilted, and it curves more sharply along the diagonal than along either axis.
# Descent diverges well before 0.4.
#
# </details>
#
# Find the largest rate that still converges. Then find the rate that gives the lowest loss after
# 30 steps. The loss is drawn on a log scale, where linear convergence makes a straight line.

# %% name="bowl"
explore(scenes.bowl(descent_path))

# %% [markdown]
# **Figure 5.3.** Thirty steps of gradient descent on a quadratic with two weights: the path across
# its contours, and the loss at each step. Above a certain learning rate, the path flies out
# sideways from the valley.

# %% [markdown]
# Descent converges below $\eta = 0.25$, and the best rate, about $0.2$, is close to that edge. Look
# at how the path fails. It zigzags *across* the valley, always along the same diagonal, while its
# progress *along* the valley is as good as ever. It is as if two separate descents were going on,
# one of them healthy and the other not. That is exactly what is happening.

# %% tags=["claim"]
bowl, start = scenes.BOWL, scenes.START
tried = np.arange(1, 61) / 200
runs = [cl.gradient_descent(bowl, start, rate, steps=30, tolerance=0) for rate in tried]
assert abs(tried[np.argmin([run.losses[-1] for run in runs])] - 0.2) < 0.006
assert all((run.status == "diverged") == (rate > 0.25) for rate, run in zip(tried, runs))
assert abs(runs[51].weights @ [1, -1]) < 1e-6 and abs(runs[51].weights @ [1, 1]) > 10
assert np.allclose(descent_path(bowl.gradient, start, 0.2, 30), runs[39].path)

# %% [markdown]
# ## The stability limit
#
# A symmetric matrix has perpendicular unit eigenvectors $v_j$, as many as there are weights, with
# $Hv_j = \lambda_j v_j$. They are the quadratic's own axes, and the eigenvalue $\lambda_j$ is the
# curvature along $v_j$. We take $H$ to be positive definite: every eigenvalue is above zero, so
# there is just one minimum. Describe the weights by how far they lie along each of these axes,
# $w = \sum_j c_j v_j$, and take one step, using the gradient in equation (5.2):
#
# $$w - \eta H w = \sum_j c_j v_j - \eta \sum_j c_j \lambda_j v_j
#   = \sum_j (1 - \eta\lambda_j)\,c_j v_j.$$
#
# Each coordinate $c_j$ is multiplied by its own number $1 - \eta\lambda_j$, whatever the others are
# doing. Descent on a quadratic is a set of separate descents on parabolas, which have to share one
# learning rate. The run converges from every start only if all of them do, which needs
# $\eta < 2/\lambda_j$ for every $j$. The largest eigenvalue makes the strictest demand, which is
# the **stability limit**:
#
# $$0 < \eta < \frac{2}{\lambda_{\max}}. \tag{5.3}$$

# %% [markdown]
# Our quadratic has $H\,(1, 1)^\top = 8\,(1, 1)^\top$ across the valley and
# $H\,(1, -1)^\top = 2\,(1, -1)^\top$ along it. So the limit is $2/8 = 0.25$, as you found. At
# $\eta = 0.26$ the two multipliers are $-1.08$ and $0.48$: one coordinate dies away while the other
# slowly takes over.
#
# A loss that is not quadratic has a different Hessian at each point, and so no single limit.
# Inequality (5.3) still says which minima you can settle in: only those where
# $\eta\,\lambda_{\max}$ is at most 2.
#
# ### Exercise: the limit
#
# Write `rate_limit(hessian)`, which returns the rate above which descent diverges on the quadratic
# with that Hessian, which is positive definite. NumPy's `np.linalg.eigvalsh` finds the eigenvalues
# of a symmetric matrix.


# %%
def rate_limit(hessian):
    ### BEGIN SOLUTION
    return 2 / np.linalg.eigvalsh(hessian).max()
    ### END SOLUTION


check("rate_limit", rate_limit)

# %% tags=["claim"]
assert np.allclose(np.linalg.eigvalsh(bowl.hessian()), [2, 8])
assert np.allclose(1 - 0.26 * np.array([8, 2]), [-1.08, 0.48])

# %% [markdown]
# ## The condition number
#
# The direction of greatest curvature limits the learning rate. But the direction of least curvature
# sets the convergence rate, because the run is not over until its slowest coordinate has arrived.
# What matters is how far apart the two curvatures are. Their ratio is the **condition number**:
#
# $$\kappa = \frac{\lambda_{\max}}{\lambda_{\min}}.$$
#
# Circular contours have $\kappa = 1$. A large $\kappa$ means a long, narrow valley, and the problem
# is then **ill-conditioned**.

# %% [markdown]
# In the next explorer $\lambda_{\max}$ is always 1, so the limit stays at $\eta = 2$, and
# $\lambda_{\min} = 1/\kappa$. The right-hand panel shows $|1 - \eta\lambda|$ for each of the two
# directions. The higher of the two dots is the one that you wait for.
#
# > **Predict.** As the valley narrows, does the best rate move towards 0, stay at 1, or move
# > towards the limit?
#
# <details><summary>Answer</summary>
#
# Towards the limit. The direction of least curvature needs all the speed that it can get, so we
# raise the rate until the oscillation in the other direction dies away just as slowly.
#
# </details>
#
# Find the best rate for $\kappa = 1$, for $\kappa = 4$ and for $\kappa = 19$, and note how many
# steps each one needs.

# %% name="conditioning"
explore(scenes.conditioning())

# %% [markdown]
# **Figure 5.4.** Gradient descent on a quadratic whose curvatures are 1 and $1/\kappa$. The
# right-hand panel has the factor by which a step shrinks the error in each direction. The larger
# of the two is the convergence rate, and it is least where the lines cross.

# %% [markdown]
# The best learning rate is always where the two lines cross. There one direction undershoots by
# just as much as the other overshoots, $1 - \eta\lambda_{\min} = \eta\lambda_{\max} - 1$. Solve
# that for $\eta$, and put the result back into $1 - \eta\lambda_{\min}$:
#
# $$\eta_{\text{best}} = \frac{2}{\lambda_{\max} + \lambda_{\min}}, \qquad
#   \text{convergence rate} = \frac{\kappa - 1}{\kappa + 1}. \tag{5.4}$$
#
# For a large $\kappa$ this is close to $1 - 2/\kappa$, and so to $e^{-2/\kappa}$. After $k$ steps
# $e^{-2k/\kappa}$ of the error is left, which is a thousandth when
# $k = \tfrac12 \kappa \log 1000 \approx 3.5\,\kappa$.
#
# > Even at the best constant rate, the number of steps grows in proportion to $\kappa$.

# %% tags=["claim"]
assert round(np.log(1000) / 2, 1) == 3.5
for kappa in (4, 19, 39):
    grid = np.arange(2, 43) / 20
    worst = np.maximum(abs(1 - grid), abs(1 - grid / kappa))
    assert np.isclose(grid[worst.argmin()], 2 / (1 + 1 / kappa))
    assert np.isclose(worst.min(), (kappa - 1) / (kappa + 1))

# %% [markdown]
# **Sitting 2 of 2: about 55 minutes.** How to choose a learning rate for real data.

# %% [markdown]
# ## Feature scaling
#
# We can now explain the opening failure. The squared loss over $n$ samples is
# $C(w) = \tfrac1n \sum_i (w^\top \tilde x_i - y_i)^2$, where $\tilde x_i = (1, x_i)$ is a flipper
# length with a 1 in front for the bias. Its slope along $w_j$ is
# $\tfrac2n \sum_i (w^\top \tilde x_i - y_i)\,\tilde x_{ij}$. The derivative of
# $w^\top \tilde x_i - y_i$ with respect to another weight $w_l$ is $\tilde x_{il}$, so the Hessian
# is $2/n$ times the matrix of the normal equations:
#
# $$H = \frac2n \sum_i \tilde x_i \tilde x_i^\top
#   = 2 \begin{pmatrix} 1 & \bar x \\ \bar x & \bar x^2 + s^2 \end{pmatrix}, \tag{5.5}$$
#
# where $\bar x$ is the mean of the lengths and $s$ their standard deviation, so that the mean of
# their squares is $\bar x^2 + s^2$. The masses do not appear. The shape of the loss comes from the
# features alone, and the labels only say where its minimum lies.

# %%
shallow, steep = np.linalg.eigvalsh(raw.hessian())
print(f"flipper length    mean {flipper.mean():.0f} mm, standard deviation {flipper.std():.0f} mm")
print(f"curvatures        {shallow:.4f} and {steep:,.0f}")
print(f"condition number  {steep / shallow:,.0f}")

# %% [markdown]
# The limit is $2/81{,}130 \approx 0.0000247$, right between our two attempts. And with $\kappa$
# above eight million, even the best rate would need about 29 million steps to shrink the error a
# thousandfold. The timid run had not settled. It had reached the floor of the valley and was
# walking along it, too slowly to see.
#
# Why is the valley so narrow? Every flipper is about 200 mm long. Adding $0.01$ to the line's slope
# $w_1$ raises every prediction by about 2 kg, so the loss is violently sensitive to $w_1$. But take
# 2 kg off the bias at the same time and the predictions hardly move, so there is another direction
# in which the loss is nearly flat. Neither fact has anything to do with penguins. They come from
# the unit that we measured in, and from where we put zero.

# %% [markdown]
# So let us measure differently, which is called **feature scaling**. The usual way is
# **standardisation**, also known as taking z-scores. Subtract the feature's mean, and divide by its
# standard deviation:
#
# $$z = \frac{x - \bar x}{s}.$$
#
# The new feature has mean 0 and standard deviation 1. Put those into equation (5.5), and
#
# $$H = 2 \begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}, \qquad \kappa = 1.$$
#
# The model can draw the same lines as before, and the best of them has the same loss. Only the
# contours of the loss have changed. They are circles, with curvature 2, so a rate of $1/2$ should
# reach the minimum in a single step.

# %%
scale = cl.standardiser(flipper)  # remembers the mean and spread, to scale new birds alike
standardised = cl.SquaredLoss(scale(flipper), mass)
one_step = cl.gradient_descent(standardised, [0, 0], learning_rate=0.5)
one_step

# %% tags=["claim"]
m, s = flipper.mean(), flipper.std()
assert np.allclose(raw.hessian(), 2 * np.array([[1, m], [m, m**2 + s**2]]))
assert round(steep) == 81130 and round(2 / steep, 7) == 0.0000247 and 8e6 < steep / shallow < 9e6
assert round(steps_needed(2 / (steep + shallow), shallow, 1e-3) / 1e6) == 29
assert np.allclose(standardised.hessian(), 2 * np.eye(2))
assert one_step.status == "converged" and one_step.steps[-1] == 1
assert np.isclose(one_step.losses[-1], raw.loss(best.weights))

# %% [markdown]
# > **Predict.** Allow 100 steps. With the standardised feature, what is the largest rate that
# > works? Will a rate that suited the raw feature suit this one?
#
# <details><summary>Answer</summary>
#
# The curvature is 2, so anything from 1 upwards fails. A rate near $0.00001$, which was close to
# the limit before, now hardly moves the line. A rate means nothing apart from the scale of the
# features.
#
# </details>
#
# Try to make the line fit with the raw feature. When you give up, switch to the standardised one,
# and see how wide the range of good rates is.

# %% name="penguin_fit"
explore(scenes.penguin_fit())

# %% [markdown]
# **Figure 5.5.** The line that 100 steps of gradient descent fit to the penguins, and its loss on
# the way. No learning rate works with raw flipper lengths, and a wide range works with
# standardised ones.

# %% [markdown]
# With the raw feature the line swings up about the origin until it passes through the cloud, and
# there it sticks. With the standardised feature, every rate on the slider from about 0.03 to 0.7
# fits the points.
#
# ### Exercise: back to millimetres
#
# The weights that we found apply to $z$, but a biologist would like kilograms per millimetre. Write
# `raw_weights(w, mean, spread)`. The vector `w` holds a bias and $d$ weights for standardised
# features, and `mean` and `spread` hold the $d$ means and standard deviations. Return the bias and
# $d$ weights, in one vector, that make the same predictions from the raw features.


# %%
def raw_weights(w, mean, spread):
    ### BEGIN SOLUTION
    slopes = w[1:] / spread
    return np.concatenate([[w[0] - slopes @ mean], slopes])
    ### END SOLUTION


check("raw_weights", raw_weights)

# %% tags=["claim"]
assert np.allclose(raw_weights(one_step.weights, scale.mean, scale.spread), best.weights)
for rate in np.geomspace(0.03, 0.7, 9):
    assert cl.gradient_descent(standardised, [0, 0], rate).losses[-1] < 1.001 * one_step.losses[-1]

# %% [markdown]
# ## Tuning the learning rate
#
# With a million weights, or a loss that is not quadratic, you will not have the eigenvalues to
# hand. What people really do is a **grid search**, also called a sweep:
#
# 1. Choose rates that are evenly spaced on a *log* scale, since even the power of ten is unknown.
# 2. Run each for the same small number of steps, from the same start.
# 3. Plot the final loss against the rate, and choose a rate a little short of the cliff.
#
# Here is a sweep on a larger problem, which predicts mass from three measurements. The setting
# `batch_size=None` says that every step uses the whole data set, as all of our steps have so far.
# A pass through the data is called an *epoch*, so here an epoch is one step.

# %%
X = cl.load_penguins(["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]).X
problems = {"raw": cl.SquaredLoss(X, mass), "standardised": cl.SquaredLoss(cl.standardise(X), mass)}
rates = np.logspace(-8, 0.5, 52)

sweeps = {}
for name, problem in problems.items():
    sweeps[name] = cl.sweep(problem, np.zeros(4), rates, batch_size=None, epochs=100)
    curvatures = np.linalg.eigvalsh(problem.hessian())
    lowest = min(run.losses[-1] for run in sweeps[name])
    print(f"{name:<13} κ = {curvatures[-1] / curvatures[0]:<12,.1f}  lowest loss {lowest:.3f}")

# %% tags=["figure"] name="sweep"
fig, ax = plots.figure(size=(7.0, 3.3))
least = problems["raw"].loss(cl.least_squares(X, mass).weights)
for (name, runs), colour, marker in zip(sweeps.items(), (plots.ORANGE, plots.BLUE), "^o"):
    finals = [min(run.losses[-1], 1e4) for run in runs]
    ax.plot(rates, finals, color=colour, marker=marker, ms=4, ls="-", lw=1.2, label=name)
    limit = 2 / np.linalg.norm(problems[name].hessian(), 2)
    ax.axvline(limit, color=colour, ls="--", lw=1)
    ax.annotate(r"$2/\lambda_{\max}$", (limit / 1.2, 45), ha="right")
ax.axhline(least, color=plots.BLACK, ls=":", lw=1.2, label="the least possible")
ax.set(xscale="log", yscale="log", ylim=(0.1, 100))
ax.set(xlabel="learning rate η", ylabel="loss after 100 steps (kg²)")
fig.legend(loc="outside upper center", ncols=3)
plots.show(
    fig,
    alt="Final loss against learning rate, on log scales. Each curve falls, flattens, and then "
    "shoots up at its limit of 2 over the largest eigenvalue. The raw curve flattens at about "
    "twice the least possible loss. The standardised curve reaches it.",
)

# %% [markdown]
# **Figure 5.6.** The loss after 100 steps against the learning rate, for a regression on three
# measurements of penguins. Each curve shoots up at its stability limit (dashed). Only with
# standardised features does any rate reach the least possible loss.

# %% [markdown]
# Both curves have the shape that you will see in nearly every sweep: a plateau where the rate is
# too small to do anything, a slope, a floor, and a cliff. Each cliff stands where the theory puts
# it. But the raw floor is a false one, about twice as high as the true minimum, and nothing in the
# raw sweep would tell you so.
#
# This time standardising brings $\kappa$ from about 30 million to about 9, and not to 1. It removes
# the trouble that comes from units and offsets, but it cannot remove *correlation*. Birds with long
# flippers tend to have long bills, so raising one weight and lowering the other still changes the
# predictions rather little. For valleys that remain, there are
# [second-order methods](09_second_order_methods.ipynb) and [momentum](11_momentum.ipynb).

# %% tags=["claim"]
for name, problem in problems.items():
    limit = rate_limit(problem.hessian())
    assert [run.status == "diverged" for run in sweeps[name]] == list(rates > limit)
assert round(min(run.losses[-1] for run in sweeps["raw"]) / least) == 2
assert np.isclose(min(run.losses[-1] for run in sweeps["standardised"]), least)
assert round(np.linalg.cond(problems["raw"].hessian()) / 1e6) == 30
assert round(np.linalg.cond(problems["standardised"].hessian())) == 9
assert round(np.linalg.eigvalsh(problems["standardised"].hessian())[-1]) == 4
assert np.corrcoef(X.T)[0, 2] > 0.6

# %% [markdown]
# ## Learning rate schedules
#
# Nothing obliges us to use one rate throughout. A **learning rate schedule** fixes in advance the
# rate $\eta(k)$ for each step $k = 1, 2, \dots$. It usually starts from some $\eta$ and falls,
# which is called decay or annealing.
#
# | Schedule | Rate at step $k$ | In `course_lib` |
# |---|---|---|
# | constant | $\eta$ | a number |
# | inverse | $\eta / k$ | `cl.inverse_decay(rate)` |
# | step | $\eta$, halved after every few steps | `cl.step_decay(rate, every)` |
# | cosine, $K$ steps | $\frac\eta2 (1 + \cos\frac{\pi(k-1)}{K})$ | `cl.cosine_decay(rate, K)` |
#
# Along a direction of curvature $\lambda$, the share of the error that is left after $K$ steps is
# now a product of different multipliers:
#
# $$(1 - \eta(1)\lambda)\,(1 - \eta(2)\lambda) \cdots (1 - \eta(K)\lambda).$$

# %% [markdown]
# This product gives two conditions for a schedule that is safe at any curvature. First, the rate
# should fall towards zero, so that sooner or later it drops below the stability limit. Until then
# the error grows, perhaps enormously, but afterwards it shrinks. Second, the rates must add up to
# infinity. Once they are small, each multiplier is close to $e^{-\eta(k)\lambda}$, so their product
# behaves like $e^{-\lambda \sum_k \eta(k)}$. A finite sum would leave that above zero.
#
# The inverse schedule meets both conditions, since $1/k$ tends to zero while
# $1 + \tfrac12 + \tfrac13 + \cdots$ grows without bound. In exact arithmetic it converges on every
# such quadratic, from any first rate. But that sum grows only like $\log k$, so the convergence can
# be very slow. The step and cosine schedules have finite sums. They are plans for a fixed budget of
# steps, and if they start too low they come to rest short of the minimum.
#
# On a quadratic, with exact gradients, a well-chosen constant needs no such help. Schedules matter
# most when the gradient is [noisy](10_stochastic_gradient_descent.ipynb), and only a falling
# rate lets the weights settle.

# %% tags=["claim"]
frozen = [cl.gradient_descent(bowl, start, cl.step_decay(0.02, 5), steps=n) for n in (200, 400)]
assert np.allclose(frozen[0].weights, frozen[1].weights) and frozen[1].losses[-1] > 0.5
assert cl.gradient_descent(bowl, start, cl.inverse_decay(1.3), steps=5000).status == "converged"

# %% [markdown]
# ## Line search
#
# A schedule never looks at the loss. A **line search** does. Standing at $w$ with the gradient
# $g = \nabla C(w)$, it tries points along the line $w - \eta g$ and chooses among them. On the
# quadratic $\tfrac12 w^\top H w$, with $H$ positive definite, we can multiply out the loss along
# that line, using $Hw = g$:
#
# $$C(w - \eta g) = C(w) - \eta\,g^\top g + \tfrac12 \eta^2\,g^\top H g. \tag{5.6}$$
#
# The second term is the decrease that the slope predicts, and the third is what the curvature takes
# back. This is a parabola in $\eta$. Its derivative, $-g^\top g + \eta\,g^\top H g$, is zero at
#
# $$\eta = \frac{g^\top g}{g^\top H g}. \tag{5.7}$$
#
# Going to the lowest point on the line is called **exact line search**. It guarantees that no other
# rate would have done better *on this step*. It does not cure ill-conditioning. At the lowest point
# the loss is level along the line, so the next gradient is perpendicular to it, and the path
# zigzags in right angles (Figure 5.7). From an unlucky start it is no faster than the best constant
# rate.

# %% tags=["figure"] name="zigzag"
valley = cl.Quadratic([[1, 0], [0, 10]])
zigzag = cl.gradient_descent(valley, [10, 1], cl.ExactSearch(), steps=15)
fig, ax = plots.figure(size=(7.0, 2.9))
plots.contours(ax, valley.loss, (-1, 11), (-2, 2), levels=zigzag.losses[::-1])
ax.plot(*zigzag.path.T, "o-", color=plots.RED, ms=4, lw=1.3)
ax.plot(0, 0, "*", color=plots.BLACK, ms=10)
ax.set_aspect("equal")
plots.show(
    fig,
    alt="Long oval contours. A path zigzags in right angles from side to side of the valley, in "
    "ever smaller steps, and after 15 of them is still short of the minimum.",
)

# %% [markdown]
# **Figure 5.7.** Fifteen steps of exact line search on a quadratic with condition number 10. Each
# step ends where it touches a contour, and the next sets off at a right angle. The star is the
# minimum.

# %% [markdown]
# For other losses there is no formula for the lowest point, and hunting for it takes many
# evaluations of the loss. So we settle for a rate that is good enough, which is called **inexact
# line search**. We ask for only a fraction $c$ of the decrease that the slope predicts. This test
# is the **Armijo condition**, or the sufficient decrease condition:
#
# $$C(w - \eta g) \le C(w) - c\,\eta\,\lVert g\rVert^2. \tag{5.8}$$
#
# **Backtracking line search** starts afresh at every step from the same generous rate, and halves
# it until the condition holds. We take $c = \tfrac12$, though much smaller values are common too.

# %% [markdown]
# Must the halving end? Suppose that the loss is smooth, and that its curvature is at most $L$
# everywhere and in every direction. Books say that such a loss is $L$-smooth, or has a Lipschitz
# gradient, and on a quadratic $L = \lambda_{\max}$. Taylor's theorem with its remainder says that
# equation (5.6) holds for any smooth loss, if $H$ is the Hessian at some point between $w$ and
# $w - \eta g$. Wherever that point is, $g^\top H g \le L \lVert g\rVert^2$. This gives the
# **descent lemma**:
#
# $$C(w - \eta g) \le C(w) - \eta\,(1 - \tfrac12 \eta L)\,\lVert g\rVert^2. \tag{5.9}$$
#
# As soon as $\eta \le 1/L$, the factor $1 - \tfrac12 \eta L$ is at least $\tfrac12$, and the Armijo
# condition (5.8) holds. So halving never takes the rate below $1/(2L)$, though we never computed
# $L$. Write $\eta_{\min}$ for the smaller of that and the first rate. Then step $k$, whose gradient
# is $g^{(k)}$, lowers the loss by at least $\tfrac12 \eta_{\min} \lVert g^{(k)}\rVert^2$. All the
# steps together cannot lower it below its least value $C^*$, so
#
# $$\tfrac12\,\eta_{\min} \sum_k \lVert g^{(k)}\rVert^2 \le C(w^{(0)}) - C^*.$$
#
# An endless sum can be finite only if its terms shrink to nothing. With backtracking, then, the
# loss never rises and the gradient tends to zero.

# %% [markdown]
# ### Exercise: backtracking
#
# Write `backtrack(loss, gradient, w, rate)`, where `loss` and `gradient` are functions of the
# weights. Return the first of `rate`, `rate / 2`, `rate / 4`, … that meets the Armijo condition
# (5.8) at `w`, with $c = \tfrac12$.


# %%
def backtrack(loss, gradient, w, rate):
    ### BEGIN SOLUTION
    here, g = loss(w), gradient(w)
    while loss(w - rate * g) > here - rate / 2 * (g @ g):
        rate = rate / 2
    return rate
    ### END SOLUTION


check("backtrack", backtrack)

# %% [markdown]
# The last explorer returns to the quadratic of Figure 5.3, whose stability limit is 0.25. The
# step schedule halves after every five steps.
#
# > **Predict.** Suppose that you guess badly, and start at $\eta = 0.4$. Which rules end below the
# > loss that they started with? Which of them never let it rise on the way?
#
# <details><summary>Answer</summary>
#
# All but the constant end lower, because their rates drop below 0.25 in time. Only backtracking
# never rises. The schedules have to take their first steps, however bad those are.
#
# </details>
#
# Test your prediction. Then try the opposite error, $\eta = 0.02$, and see whether any rule can
# rescue that.

# %% name="schedules"
explore(scenes.schedules())

# %% [markdown]
# **Figure 5.8.** Thirty steps on a quadratic under a chosen schedule or backtracking: the path, the
# learning rate at each step, and the loss. The dashed lines are exact line search, which has no
# rate to set.

# %% [markdown]
# No rule rescues a first rate that is too low. None of them ever goes above its first rate, and the
# decaying schedules make matters worse. Backtracking is the most forgiving of a rate that is too
# high. Start it at 0.3, and you will see it accept steps above 0.25. The stability limit binds a
# *constant* rate, and one long step does no harm when the gradient happens to point along the
# valley.
#
# The price is that each trial costs an evaluation of the loss on all of the data. On 342 penguins
# that is nothing. On a million images it is the reason why large models are trained with a sweep
# and a schedule instead.

# %% tags=["claim"]
for name, rule in scenes.RULES.items():
    losses = cl.gradient_descent(bowl, start, rule(0.4), steps=30, tolerance=0).losses
    assert (losses[-1] < losses[0]) == (name != "constant")
    assert (np.diff(losses) <= 0).all() == (name == "backtracking")
    slow = cl.gradient_descent(bowl, start, rule(0.02), steps=30).losses[-1]
    assert slow >= cl.gradient_descent(bowl, start, 0.02, steps=30).losses[-1] > 0.1
searched = cl.gradient_descent(bowl, start, cl.Backtracking(0.3), steps=30).path
assert max(backtrack(bowl.loss, bowl.gradient, w, 0.3) for w in searched) > 0.25
unlucky = cl.gradient_descent(bowl, [5, -3], cl.ExactSearch(), steps=5)
moves = np.diff(unlucky.path, axis=0)
assert np.allclose(np.vecdot(moves[1:], moves[:-1]), 0)
assert np.allclose(unlucky.losses, cl.gradient_descent(bowl, [5, -3], 0.2, steps=5).losses)
assert len(mass) == 342
turns = np.diff(zigzag.path, axis=0)
assert np.allclose(np.vecdot(turns[1:], turns[:-1]), 0) and zigzag.weights[0] > 0.4

# %% [markdown]
# ## In PyTorch (optional)
#
# PyTorch keeps the step and the schedule in two objects. There are two traps in translating. Its
# schedulers count their steps from 0, where ours count from 1. And the scheduler must be stepped
# *after* the optimiser, or the first rate is skipped. You need not install PyTorch to go on.
#
# ```python
# import torch
#
# H = torch.tensor([[5.0, 3.0], [3.0, 5.0]], dtype=torch.float64)
# w = torch.tensor([-0.4, 2.4], dtype=torch.float64, requires_grad=True)
# optimiser = torch.optim.SGD([w], lr=0.2)
# schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda done: 1 / (done + 1))
# for _ in range(30):
#     optimiser.zero_grad()
#     (w @ H @ w / 2).backward()
#     optimiser.step()
#     schedule.step()
#
# ours = cl.gradient_descent(cl.Quadratic(H.numpy()), [-0.4, 2.4], cl.inverse_decay(0.2), steps=30)
# np.allclose(w.detach().numpy(), ours.weights)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - Along a direction of curvature $\lambda$, a step multiplies the error by $1 - \eta\lambda$.
# - On a quadratic, the greatest curvature sets the stability limit, $\eta < 2/\lambda_{\max}$. The
#   least sets the convergence rate, so the number of steps grows with the condition number
#   $\kappa = \lambda_{\max}/\lambda_{\min}$.
# - Standardise the features first. Then sweep on a log scale, and stay short of the cliff.
# - A schedule lowers the rate blindly. A line search pays for extra evaluations, and in return the
#   loss never rises.

# %% [markdown]
# **You change the loss from a mean over 342 birds to a sum. What must happen to the rate?**
#
# <details><summary>Answer</summary>
#
# The gradient and every curvature become 342 times as large, so dividing the rate by 342 gives the
# very same run. The condition number does not change. This is why the course uses means: a good
# rate then survives a change in the amount of data.
#
# </details>
#
# **A loss falls steeply for ten steps and is then almost level. Has the run converged?**
#
# <details><summary>Answer</summary>
#
# You cannot tell from that. The directions of great curvature have converged, but one of little
# curvature may have hardly started, as in Figure 5.1. Look at the size of the gradient,
# standardise, and see whether a much longer run goes lower.
#
# </details>
#
# So far every loss has been smooth. [The next lesson](06_perceptron_criterion.ipynb) takes gradient
# descent to classification, where the loss that we care about, the number of mistakes, has no
# useful slope at all.

# %% [markdown]
# ## Problems
#
# **Problem 5.1.** Let $C(w) = 2w_1^2 + \tfrac12 w_2^2$, and start gradient descent at $w = (1, 2)$.
# (a) Take two steps with $\eta = 0.4$. (b) For which learning rates does it converge? (c) Which
# rate is best, and what is the convergence rate then?
#
# <details><summary>Solution</summary>
#
# (a) The gradient is $(4w_1, w_2)$, so the curvatures are 4 and 1. A step multiplies $w_1$ by
# $1 - 0.4 \cdot 4 = -0.6$ and $w_2$ by $1 - 0.4 = 0.6$. The weights go to $(-0.6, 1.2)$ and then to
# $(0.36, 0.72)$.
#
# (b) By inequality (5.3), for $0 < \eta < 2/4 = 0.5$.
#
# (c) By equation (5.4) the best rate is $2/(4 + 1) = 0.4$, the one that we used. With $\kappa = 4$,
# the convergence rate is $3/5 = 0.6$.
#
# </details>
#
# **Problem 5.2.** On the same loss and from the same start, (a) find the learning rate of exact
# line search, and the point that it reaches. (b) Find the rate that backtracking accepts, if it
# starts from $\eta = 1$ and uses $c = \tfrac12$.
#
# <details><summary>Solution</summary>
#
# (a) Here $g = (4, 2)$, so $g^\top g = 20$ and $g^\top H g = 4 \cdot 16 + 1 \cdot 4 = 68$. By
# equation (5.7), $\eta = 20/68 = 5/17$. The new point is $(1, 2) - \tfrac5{17}(4, 2)$, which is
# $(-\tfrac3{17}, \tfrac{24}{17})$.
#
# (b) The loss starts at 4, and by equation (5.6) it is $4 - 20\eta + 34\eta^2$ along the line. The
# Armijo condition asks for at most $4 - 10\eta$. At $\eta = 1$ we have 18 against $-6$, and at
# $\eta = \tfrac12$ we have 2.5 against $-1$. At $\eta = \tfrac14$ we have 1.125 against 1.5, which
# passes.
#
# </details>
#
# **Problem 5.3.** A regression on one feature $x$ has a bias, and uses the mean squared error. The
# feature has mean 0 and standard deviation 10. (a) Find the condition number. (b) At the best
# constant learning rate, about how many steps shrink the error a thousandfold? (c) What happens to
# the stability limit if you measure $x$ in units ten times as small?
#
# <details><summary>Solution</summary>
#
# (a) By equation (5.5), $H$ is diagonal, with entries 2 and 200. So $\kappa = 100$.
#
# (b) The convergence rate is $99/101$, and $(99/101)^k \le 0.001$ needs
# $k \ge \log 1000 / \log(101/99)$. That is 346 steps, close to the estimate $3.5\,\kappa$.
#
# (c) The standard deviation becomes 100, and $\lambda_{\max}$ becomes 20,000. The limit falls a
# hundredfold, from $0.01$ to $0.0001$.
#
# </details>
#
# **Problem 5.4.** Prove that, for any differentiable loss, successive steps of gradient descent
# with exact line search are perpendicular.
#
# <details><summary>Solution</summary>
#
# Let $\phi(\eta) = C(w - \eta g)$ be the loss along the line. By the chain rule,
# $\phi'(\eta) = -g^\top \nabla C(w - \eta g)$. Exact line search stops at a minimum of $\phi$,
# where this derivative is zero. So the gradient at the new point is perpendicular to $g$. Each step
# is a multiple of the gradient where it starts, so the two steps are perpendicular too.
#
# </details>
#
# **Problem 5.5.** A loss is never negative, and its curvature is at most $L$. Run gradient descent
# for $K$ steps at $\eta = 1/L$. Prove that at least one of the $K$ gradients that it uses has
# $\lVert g\rVert^2 \le 2L\,C(w^{(0)})/K$. Does this show that the run nears a minimum?
#
# <details><summary>Solution</summary>
#
# With $\eta = 1/L$, the descent lemma (5.9) says that each step lowers the loss by at least
# $\lVert g\rVert^2/(2L)$. The $K$ decreases add up to at most $C(w^{(0)})$, since the loss cannot
# go below zero. So the sum of the $K$ values of $\lVert g\rVert^2$ is at most $2L\,C(w^{(0)})$, and
# the smallest of them is no more than their mean.
#
# It does not show that the run nears a minimum. The gradient is also small near a saddle point, and
# on a plateau.
#
# </details>

# %% tags=["claim"]
small = cl.Quadratic([[4, 0], [0, 1]])
assert np.allclose(cl.gradient_descent(small, [1, 2], 0.4).path[1:3], [[-0.6, 1.2], [0.36, 0.72]])
assert rate_limit(small.hessian()) == 0.5
assert np.allclose(17 * cl.gradient_descent(small, [1, 2], cl.ExactSearch()).path[1], [-3, 24])
assert [small.loss([1 - 4 * r, 2 - 2 * r]) for r in (0, 1, 0.5, 0.25)] == [4, 18, 2.5, 1.125]
assert backtrack(small.loss, small.gradient, np.array([1.0, 2.0]), 1.0) == 0.25
wide, wider = (cl.SquaredLoss([[-s], [s]], [0, 1]).hessian() for s in (10, 100))
assert np.allclose(wide, np.diag([2, 200])) and steps_needed(2 / 202, 2, 0.001) == 346
assert np.allclose([rate_limit(wide), rate_limit(wider)], [0.01, 0.0001])

# %% [markdown]
# ## Further reading
#
# - Gabriel Goh, [Why Momentum Really Works](https://distill.pub/2017/momentum/), *Distill*, 2017.
#   Its opening section analyses descent on a quadratic by eigenvalues, as we did, with pictures
#   that move.
# - Jorge Nocedal and Stephen Wright, *Numerical Optimization*, second edition, 2006, chapter 3. The
#   standard account of line search, with the Wolfe conditions, which also reject a step that is too
#   short.
# - Stephen Boyd and Lieven Vandenberghe, *Convex Optimization*, section 9.3. It proves linear
#   convergence under both line searches, for a wider class of losses than quadratics.

# %% [markdown] tags=["glossary"]
# - **Armijo condition** (sufficient decrease condition): The test that a step lowers the loss by at
#   least a fixed fraction of what the slope predicts.
# - **backtracking line search**: Shrinking the learning rate, from a generous start, until the
#   Armijo condition holds.
# - **condition number**: The ratio $\kappa$ of a Hessian's largest eigenvalue to its smallest.
# - **convergence rate**: The factor by which each step shrinks the error.
# - **curvature**: The second derivative of a loss along a direction.
# - **descent lemma**: The bound on the loss after a gradient step that follows from a bound $L$ on
#   the curvature.
# - **exact line search**: Taking the learning rate that gives the lowest loss along the step's
#   direction.
# - **feature scaling**: Changing the features' units and origins, so that their sizes are alike.
# - **grid search** (sweep): Trying each of a list of settings, and keeping the best.
# - **ill-conditioned**: Having a large condition number, so that the contours form a narrow valley.
# - **inexact line search**: A line search that accepts any step that lowers the loss by enough.
# - **learning rate** (step size): The number $\eta$ by which a step multiplies the gradient.
# - **learning rate schedule** (annealing): A learning rate for each step, fixed in advance.
# - **line search**: Choosing each step's length by trying the loss along its direction.
# - **linear convergence** (geometric convergence): An error that shrinks by a fixed factor at every
#   step.
# - **quadratic**: A loss of the form $\tfrac12 w^\top H w$, perhaps moved away from the origin.
# - **stability limit**: The learning rate $2/\lambda_{\max}$, above which gradient descent diverges
#   on a quadratic.
# - **standardisation** (z-score): Subtracting a feature's mean and dividing by its standard
#   deviation.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Predict** the learning rate at which gradient descent explodes, before running it.
# - **Explain** why some problems have no good rate, and cure them by scaling the features.
# - **Choose** a rate by a sweep, a schedule or a line search.
#
# We need one step of gradient descent on a loss $C(w)$, at the **learning rate** $\eta$:
#
# $$w \leftarrow w - \eta\,\nabla C(w)$$
#
# Notes: Ask who has had a training run end in NaN, and what they did next. Today replaces that
# guesswork with a number that can be computed. The first sitting ends with the condition number.

# %% [markdown] tags=["slide"]
# ## The same program crawls, or explodes
#
# Fit a line to 342 penguins. At $\eta = 0.00002$ it is still wrong after 1,000 steps. At
# $\eta = 0.00003$ the loss blows up.
#
# ![](two_rates)
#
# Notes: This is about the easiest problem that we have, and no rate between these two saves it.
# Point at the dotted line on the right: the timid run levels off at twice the least loss. We shall
# explain both numbers exactly.

# %% [markdown] tags=["slide"]
# ## On a parabola, each step multiplies the error
#
# One weight, with loss $C(w) = \tfrac12 \lambda w^2$ and **curvature** $\lambda > 0$. The minimum
# is at 0, so $w$ is also the error. Write $w^{(k)}$ for the weight after $k$ steps.
#
# . . .
#
# | | | Why |
# |---|---|---|
# | $w^{(k)}$ | $= w^{(k-1)} - \eta\,\lambda\,w^{(k-1)}$ | the slope is $C'(w) = \lambda w$ |
# | | $= (1 - \eta\lambda)\,w^{(k-1)}$ | take out the common factor |
# | | $= (1 - \eta\lambda)^k\,w^{(0)}$ | the same holds at every step |
#
# . . .
#
# > The error shrinks only if $\lvert 1 - \eta\lambda\rvert < 1$. That factor is the **convergence
# > rate**.
#
# Notes: This is equation (5.1), and everything today is built on it. A fixed factor at every step
# makes a straight line on a log scale, which is why it is called linear convergence.

# %% [markdown] tags=["slide"]
# ## Predict: which rate lands in one step?
#
# The curvature is $\lambda = 2$. And what happens at twice that rate?
#
# . . .
#
# > **Answer.** $\eta = 0.5$ makes $1 - \eta\lambda = 0$. At $\eta = 1$ the factor is $-1$, and the
# > weight hops for ever.
#
# ![](parabola)
#
# Notes: Take answers before you touch the slider. Then move it slowly from left to right, and have
# the room count the kinds of behaviour. There are five.

# %% [markdown] tags=["slide"]
# ## The product $\eta\lambda$ alone decides what happens
#
# | Rate | Multiplier $1 - \eta\lambda$ | The weight |
# |---|---|---|
# | $0 < \eta < 1/\lambda$ | between $0$ and $1$ | creeps down one side |
# | $\eta = 1/\lambda$ | $0$ | lands on the minimum |
# | $1/\lambda < \eta < 2/\lambda$ | between $-1$ and $0$ | oscillates, in shrinking hops |
# | $\eta = 2/\lambda$ | $-1$ | hops between two points |
# | $\eta > 2/\lambda$ | below $-1$ | diverges |
#
# . . .
#
# > Oscillation is not failure: $0.8$ and $-0.8$ shrink the error equally fast.
#
# Notes: Divergence feeds itself. An overshoot lands higher up the other side, where the slope is
# steeper, so the next step is longer still.

# %% [markdown] tags=["slide"]
# ## Predict: is every rate below 2/5 safe?
#
# Two weights: $C(w) = \tfrac12 w^\top H w$, with the Hessian
# $H = \begin{pmatrix} 5 & 3 \\ 3 & 5 \end{pmatrix}$.
#
# Along either axis, the curvature is 5.
#
# . . .
#
# > **Answer.** No. The bowl curves more sharply along a diagonal, and descent diverges above
# > $\eta = 0.25$.
#
# ![](bowl)
#
# Notes: Raise the rate until the path flies out, and ask in which direction it fails. It zigzags
# across the valley while its progress along the valley is as good as ever, as if two descents were
# going on.

# %% [markdown] tags=["slide"]
# ## A quadratic is several parabolas that share one rate
#
# Let $C(w) = \tfrac12 w^\top H w$, where $H$ is symmetric, with unit eigenvectors $v_j$ and
# eigenvalues $\lambda_j > 0$. Write the weights along those axes: $w = \sum_j c_j v_j$.
#
# . . .
#
# | | | Why |
# |---|---|---|
# | $w - \eta\,\nabla C(w)$ | $= w - \eta H w$ | the gradient is $Hw$ |
# | | $= \sum_j c_j v_j - \eta \sum_j c_j \lambda_j v_j$ | $H v_j = \lambda_j v_j$ |
# | | $= \sum_j (1 - \eta\lambda_j)\,c_j v_j$ | each $c_j$ has its own multiplier |
#
# Notes: The eigenvalue is the curvature along its eigenvector. No coordinate's update involves any
# other, so all that we know about one parabola applies to each of them separately.

# %% [markdown] tags=["slide"]
# ## The greatest curvature sets the stability limit
#
# On a quadratic with curvatures $\lambda_j > 0$, descent converges from every start just when
# $\lvert 1 - \eta\lambda_j\rvert < 1$ for every $j$:
#
# $$0 < \eta < \frac{2}{\lambda_{\max}}$$
#
# . . .
#
# Our bowl has curvature 8 across the valley and 2 along it, so its limit is $2/8 = 0.25$.
#
# . . .
#
# At $\eta = 0.26$ the multipliers are $-1.08$ and $0.48$. One coordinate dies away, and the other
# takes over.
#
# Notes: This is inequality (5.3). A loss that is not quadratic has no single limit, but the Hessian
# at a minimum still decides whether descent can settle there.

# %% [markdown] tags=["slide"]
# ## Predict: the best rate, as the valley narrows
#
# The **condition number** is $\kappa = \lambda_{\max}/\lambda_{\min}$. Here $\lambda_{\max} = 1$.
#
# As $\kappa$ grows, does the best rate move towards 0, or towards the stability limit?
#
# . . .
#
# > **Answer.** Towards the limit. The flattest direction needs all the speed that it can get.
#
# ![](conditioning)
#
# Notes: The right-hand panel has the factor for each direction, and we wait for the higher dot.
# Find the best rate for κ = 1, 4 and 19, and read out the number of steps each time.

# %% [markdown] tags=["slide"]
# ## At the best rate, the number of steps grows with $\kappa$
#
# The best constant rate on a quadratic balances its two extreme curvatures.
#
# | | | Why |
# |---|---|---|
# | $1 - \eta\lambda_{\min}$ | $= \eta\lambda_{\max} - 1$ | the undershoot equals the overshoot |
# | $\eta_{\text{best}}$ | $= \frac{2}{\lambda_{\max} + \lambda_{\min}}$ | solve for $\eta$ |
# | $1 - \eta_{\text{best}}\lambda_{\min}$ | $= \frac{\kappa - 1}{\kappa + 1}$ | the convergence rate, with $\kappa = \lambda_{\max}/\lambda_{\min}$ |
#
# . . .
#
# > For a large $\kappa$, each step leaves about $1 - 2/\kappa \approx e^{-2/\kappa}$ of the error.
# > So a thousandfold fall takes about $\tfrac12 \kappa \log 1000 \approx 3.5\,\kappa$ steps.
#
# Notes: On the board, set $e^{-2k/\kappa}$ to a thousandth, and solve for k with the natural
# logarithm. The first sitting ends here. The second explains the penguins, and turns to choosing a
# rate in practice.

# %% [markdown] tags=["slide"]
# ## The valley comes from the feature's offset and units
#
# Fit a line to $n$ samples of a feature with mean $\bar x$ and standard deviation $s$. Each row of
# $\tilde X$ is $(1, x_i)$, and $y$ holds the labels.
#
# | | | Why |
# |---|---|---|
# | $\nabla C$ | $= \frac2n \tilde X^\top (\tilde X w - y)$ | the gradient of the mean squared error |
# | $H$ | $= \frac2n \tilde X^\top \tilde X$ | differentiate again |
# | | $= 2 \begin{pmatrix} 1 & \bar x \\ \bar x & \bar x^2 + s^2 \end{pmatrix}$ | the means of $1$, $x_i$ and $x_i^2$ |
#
# . . .
#
# > The curvatures depend on where we put zero, and on the unit.
#
# Notes: This is equation (5.5). Ask where the masses went: the shape of the loss comes from the
# features alone, and the labels only say where its minimum lies. The last entry uses the fact that
# a variance is the mean square minus the squared mean.

# %% [markdown] tags=["slide"]
# ## Raw flipper lengths make a very narrow valley
#
# Flippers have $\bar x = 201$ mm and $s = 14$ mm. The Hessian's eigenvalues are then
# $\lambda_{\max} = 81{,}130$ and $\lambda_{\min} \approx 0.01$.
#
# . . .
#
# The stability limit is $2/\lambda_{\max} = 0.0000247$, between our two tries.
#
# . . .
#
# > The condition number $\kappa$ is above eight million. Even the best rate needs 29 million steps
# > to shrink the error a thousandfold.
#
# Notes: The timid run had not settled. It was walking along the floor of the valley too slowly to
# see. Ask which direction is so flat: raise the slope and lower the bias together, and the
# predictions hardly move.

# %% [markdown] tags=["slide"]
# ## Standardising makes the contours round
#
# Subtract the feature's mean $\bar x$, and divide by its standard deviation $s$.
#
# | | | Why |
# |---|---|---|
# | $z$ | $= (x - \bar x)/s$ | now the mean is 0, and the standard deviation 1 |
# | $H$ | $= 2 \begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}$ | put those into the Hessian of the squared error |
# | $\kappa$ | $= 1$ | both curvatures are 2 |
#
# . . .
#
# > With one feature, $\eta = 1/2$ now reaches the minimum in a single step.
#
# Notes: The model can draw the same lines as before, and the best of them has the same loss. Only
# the contours have changed. Keep the mean and the spread, since new birds must be scaled alike.

# %% [markdown] tags=["slide"]
# ## Predict: after standardising, which rates work?
#
# Allow 100 steps. The curvature is now 2. Will a rate that suited the raw feature do?
#
# . . .
#
# > **Answer.** From about 0.03 to 0.7, all fit. From 1 up, all fail. The old rates hardly move the
# > line.
#
# ![](penguin_fit)
#
# Notes: Let the room call out rates for the raw feature until they give up, and then switch. A rate
# means nothing apart from the scale of the features.

# %% [markdown] tags=["slide"]
# ## With no eigenvalues to hand, sweep on a log scale
#
# Now use three features: bill length, bill depth and flipper length. They are correlated, so even
# standardised, $\lambda_{\max}$ is about 4.
#
# Run each rate for the same few steps, and choose one a little short of the cliff.
#
# ![](sweep)
#
# Notes: Name the four parts: plateau, slope, floor and cliff. The raw floor is a false one, about
# twice the true minimum. With these three features, standardising brings κ from about 30 million to
# about 9 and not to 1, because it cannot remove correlation.

# %% [markdown] tags=["slide"]
# ## Question: what must happen to the rate?
#
# You change the loss from a **mean** over 342 birds to a **sum**.
#
# . . .
#
# > **Answer.** Divide it by 342. The gradient and every curvature are 342 times as large, so that
# > gives the very same run. The condition number does not change.
#
# Notes: Give them a minute in pairs. This is why the course uses means: a good rate then survives a
# change in the amount of data.

# %% [markdown] tags=["slide"]
# ## A schedule fixes each step's rate in advance
#
# A **schedule** gives a rate $\eta(k)$ for each step $k = 1, 2, \dots$, starting from a first rate
# $\eta$.
#
# | Schedule | The rate at step $k$ |
# |---|---|
# | constant | $\eta$ |
# | **inverse** | $\eta/k$ |
# | **step** | $\eta$, halved after every few steps |
# | **cosine** | falls from $\eta$ towards 0 along half a cosine wave, over $K$ steps |
#
# Notes: Sketch the four against k on the board. Lowering the rate is also called decay, or
# annealing. Point out that none of them ever looks at the loss, and ask what could go wrong if the
# rate fell too fast.

# %% [markdown] tags=["slide"]
# ## A schedule should fall to zero, but slowly
#
# After $K$ steps along a direction of curvature $\lambda > 0$, the error has been multiplied by
#
# $$(1 - \eta(1)\lambda)\,(1 - \eta(2)\lambda) \cdots (1 - \eta(K)\lambda)$$
#
# . . .
#
# - Let $\eta(k) \to 0$, so that it drops below the stability limit, whatever that is.
#
# . . .
#
# - Let $\sum_k \eta(k) = \infty$, so that the product tends to 0. It behaves like
#   $e^{-\lambda \sum_k \eta(k)}$, since $1 - x \approx e^{-x}$ for small $x$.
#
# . . .
#
# > The inverse schedule, $\eta(k) = \eta/k$, does both.
#
# Notes: The step and cosine schedules have finite sums: they are plans for a fixed budget of steps.
# With exact gradients a good constant needs no such help. Schedules matter most when the gradient
# is noisy, in lesson 10.

# %% [markdown] tags=["slide"]
# ## Exact line search goes to the lowest point on the line
#
# Take $C(w) = \tfrac12 w^\top H w$, with $H$ positive definite. Stand at $w$, where the gradient is
# $g = Hw \ne 0$.
#
# | | | Why |
# |---|---|---|
# | $C(w - \eta g)$ | $= C(w) - \eta\,g^\top g + \tfrac12 \eta^2\,g^\top H g$ | multiply out, with $Hw = g$ |
# | $0$ | $= -g^\top g + \eta\,g^\top H g$ | set the derivative in $\eta$ to zero |
# | $\eta$ | $= \frac{g^\top g}{g^\top H g}$ | solve: a minimum, since $g^\top H g > 0$ |
#
# Notes: In the first line, the second term is the decrease that the slope predicts, and the third
# is what the curvature takes back. These are equations (5.6) and (5.7).

# %% [markdown] tags=["slide"]
# ## The best rate at every step still zigzags
#
# Each step ends where the loss is level along it, so the next sets off at a right angle. Here
# $\kappa = 10$.
#
# ![](zigzag)
#
# Notes: Exact line search is the best on this step only, and does not cure ill-conditioning. From
# an unlucky start it is no faster than the best constant rate.

# %% [markdown] tags=["slide"]
# ## Backtracking settles for a rate that is good enough
#
# For most losses there is no formula for the lowest point. With the gradient $g$ at $w$:
#
# 1. Start from a generous rate $\eta$.
# 2. Halve it until the **Armijo condition** holds, with $c = \tfrac12$:
#
# $$C(w - \eta g) \le C(w) - c\,\eta\,\lVert g\rVert^2$$
#
# . . .
#
# > The slope predicts a decrease of $\eta\,\lVert g\rVert^2$. We ask for the fraction $c$ of it.
#
# Notes: Each step starts afresh from the same generous rate. Much smaller values of c are common.
# Ask whether the halving could go on for ever, before the next slide answers.

# %% [markdown] tags=["slide"]
# ## If the curvature is bounded, the halving ends
#
# Suppose that the loss is smooth, with curvature at most $L$ everywhere.
#
# | | | Why |
# |---|---|---|
# | $C(w - \eta g)$ | $= C(w) - \eta\,\lVert g\rVert^2 + \tfrac12 \eta^2\,g^\top H g$ | Taylor, with the Hessian $H$ at a point on the step |
# | | $\le C(w) - \eta\,(1 - \tfrac12 \eta L)\,\lVert g\rVert^2$ | $g^\top H g \le L \lVert g\rVert^2$ |
# | | $\le C(w) - \tfrac12 \eta\,\lVert g\rVert^2$ | once $\eta \le 1/L$ |
#
# . . .
#
# > Halving never takes $\eta$ below $1/(2L)$, so each step lowers the loss by at least a fixed
# > multiple of $\lVert g\rVert^2$. If the loss is bounded below, $g$ must tend to zero.
#
# Notes: The middle line is the descent lemma, (5.9), and the last is the Armijo condition. Point
# out that we never computed L. The decreases have a finite sum, so the squared gradients must
# shrink to nothing.

# %% [markdown] tags=["slide"]
# ## Predict: which rules survive a bad first rate?
#
# This bowl's limit is 0.25. Set the first rate to 0.4. Under which rules does the loss end below
# its start? Under which does it never rise?
#
# . . .
#
# > **Answer.** All but the constant end lower. Only backtracking never rises.
#
# ![](schedules)
#
# Notes: Set the rate to 0.4, and go through the rules. Then try 0.02, which no rule rescues. Each
# of backtracking's trials costs a pass through the data, which is why large models use a sweep and
# a schedule instead.

# %% [markdown] tags=["slide"]
# ## Question: has this run converged?
#
# The loss falls steeply for ten steps, and is then almost level.
#
# . . .
#
# > **Answer.** You cannot tell. The steep directions have converged, but a flat one may have hardly
# > started, as with the raw penguins.
#
# . . .
#
# Look at the size of the gradient, standardise, and try a much longer run.
#
# Notes: Take a show of hands for yes, no and cannot tell. Then go back to the first picture of the
# lecture, which shows just such a curve.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Along a direction of curvature $\lambda$, a step multiplies the error by $1 - \eta\lambda$.
# - On a quadratic, descent is stable for $\eta < 2/\lambda_{\max}$, and the steps that it needs
#   grow with $\kappa = \lambda_{\max}/\lambda_{\min}$.
# - Standardise first. Then sweep on a log scale, and stay short of the cliff.
# - A schedule lowers the rate blindly. A line search pays for extra evaluations, and the loss never
#   rises.
#
# Notes: Set the lesson's five exercises. Next time the loss that we care about, the number of
# mistakes, has no useful slope at all.
