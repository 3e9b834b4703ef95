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
# # 11 · Momentum
#
# In [the last lesson](10_stochastic_gradient_descent.ipynb) we subtracted the mean image before we
# trained on the T-shirts and shirts. This time we leave the pixels as they come, and that digs a
# narrow valley, or **ravine**. All of the images are bright in much the same places, so raising
# those weights together raises every score at once, and the loss curves very sharply in that one
# direction.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.momentum import helpers, pictures, scenes
from course_lib.lessons.stochastic_gradient_descent.scenes import sleeves

tops = cl.load_fashion(["T-shirt", "shirt"])
parts = cl.split(tops.X, tops.y == "shirt", (0.6, 0.2, 0.2))
train, dev, test = (cl.LogisticLoss(X, y) for X, y in parts)
zeros = np.zeros(785)

curvatures = np.linalg.eigvalsh(train.hessian(zeros))[::-1]
for place, name in ((0, "1st"), (1, "2nd"), (9, "10th"), (99, "100th")):
    print(f"{name:>5} largest curvature at the start: {curvatures[place]:6.3f}")

# %% [markdown]
# One direction holds the rate down to about $2/37.5 \approx 0.05$, and at that rate hundreds of
# others hardly move. Here we could centre the pixels again. But a larger model has ravines that no
# preparation of the data will remove, and too many weights for a
# [second-order method](09_second_order_methods.ipynb). We want a remedy that costs no more than a
# gradient. Here are three runs on the whole training set, and the last of them has it.

# %%
runs = {
    "η = 0.05": cl.gradient_descent(train, zeros, 0.05, steps=1000),
    "η = 0.5": cl.gradient_descent(train, zeros, 0.5, steps=100),
    "η = 0.05, with momentum": cl.gradient_descent(train, zeros, 0.05, momentum=0.9, steps=100),
}

# %% tags=["figure"] name="three_runs"
fig, ax = plots.figure(size=(6.8, 3.3))
for (name, run), width in zip(runs.items(), (1.8, 0.7, 2.2)):
    ax.plot(run.losses[:101], lw=width, label=name)
ax.set(xlabel="step $k$", ylabel="training loss", yscale="log", xlim=(0, 100), ylim=(0.3, 2.5))
ax.set_yticks([0.3, 0.4, 0.5, 0.7, 1, 2], ["0.3", "0.4", "0.5", "0.7", "1", "2"])
ax.minorticks_off()
fig.legend(loc="outside upper center", ncols=3)
plots.show(
    fig,
    alt="Training loss over 100 steps. At a rate of 0.05 it falls slowly. At 0.5 it leaps up and "
    "down. At 0.05 with momentum it falls smoothly, and ends lowest.",
)

# %% [markdown]
# **Figure 11.1.** Batch gradient descent on the raw pixels of T-shirts and shirts. A learning rate
# of 0.05 is slow, and 0.5 is unstable. With momentum, the smaller rate is both fast and stable.

# %% [markdown]
# The third run reaches in 100 steps a loss for which the first needs more than 900. It makes the
# progress that we hoped for from the tenfold rate, with none of the instability, and it differs
# from plain descent by one line of code.
#
# We shall see why that line works, find exactly when it is stable, and learn to tune it. You need
# the last lesson, and the analysis of a quadratic from [the learning rate](05_learning_rate.ipynb).
# One step of the argument uses complex numbers.
#
# **Sitting 1 of 2: about 60 minutes.** What momentum does, and when it is stable.

# %% tags=["claim"]
slow, wild, heavy = runs.values()
assert round(curvatures[0], 1) == 37.5 and np.sum(0.05 * curvatures < 0.001) > 500
assert slow.losses[900] > heavy.losses[-1] > slow.losses[1000] and wild.losses.max() > 2
steepest = np.linalg.eigh(train.hessian(zeros))[1][:, -1]
assert abs(np.corrcoef(steepest, train.design.mean(axis=0))[0, 1]) > 0.99

# %% [markdown]
# ## The heavy-ball method
#
# Plain descent forgets each gradient as soon as it has used it. With **momentum**, the $g$ that we
# step along is no longer just the latest gradient, which in this lesson we always write as
# $\nabla C$. It is a running vector, which starts at zero. At each step we shrink it by a factor
# $\beta$, add the new gradient, and move along the result:
#
# $$g \leftarrow \nabla C(w) + \beta\,g, \qquad w \leftarrow w - \eta\,g. \tag{11.1}$$
#
# The number $\beta$, from 0 up to but not including 1, is the **momentum coefficient**, often just
# called the momentum. At $\beta = 0$ we have plain descent. Follow three steps on
# $C(w) = \tfrac12 w^2$, whose gradient is $w$, from $w = 1$ with $\eta = 0.1$ and $\beta = 0.9$:
#
# | Step | Gradient | New $g$ | New $w$ |
# |---|---|---|---|
# | 1 | $1$ | $1$ | $0.9$ |
# | 2 | $0.9$ | $0.9 + 0.9 \times 1 = 1.8$ | $0.72$ |
# | 3 | $0.72$ | $0.72 + 0.9 \times 1.8 = 2.34$ | $0.486$ |

# %% [markdown]
# The slope is easing, and yet the steps grow. Think of a heavy ball on a hillside. The slope no
# longer sets its speed, but changes it, and friction takes away the share $1 - \beta$ at each step.
# Like a ball, it will not stop at the bottom merely because the ground is level there. So the rule
# is known as Polyak's **heavy-ball method**, after Boris Polyak, who published it in 1964. It is
# also called classical momentum. Many books write it with the step $v = -\eta g$, the ball's
# velocity, and with $\mu$ for $\beta$. We compare the forms at the end.
#
# ### Exercise: descent with momentum
#
# Write `momentum_path(gradient, start, rate, beta, steps)`, where `gradient` is a function of the
# weights and `start` is a vector. Take exactly `steps` steps by the rule (11.1), without the
# library's descent. Return an array with `steps + 1` rows: `start`, and then the weights after each
# step.


# %%
def momentum_path(gradient, start, rate, beta, steps):
    ### BEGIN SOLUTION
    w, g, path = start, np.zeros(len(start)), [start]
    for _ in range(steps):
        g = gradient(w) + beta * g
        w = w - rate * g
        path.append(w)
    return np.array(path)
    ### END SOLUTION


check("momentum_path", momentum_path)

# %% tags=["claim"]
assert np.allclose(momentum_path(lambda w: w, np.ones(1), 0.1, 0.9, 3).T, [1, 0.9, 0.72, 0.486])
assert np.allclose(momentum_path(train.gradient, zeros, 0.05, 0.9, 100), heavy.path)

# %% [markdown]
# ## The effective learning rate
#
# Write $g^{(k)}$ for the vector that step $k$ uses. It contains $\beta g^{(k-1)}$, which contains
# $\beta^2 g^{(k-2)}$, and so on back to the start:
#
# $$g^{(k)} = \nabla C(w^{(k-1)}) + \beta\,\nabla C(w^{(k-2)}) + \beta^2\,\nabla C(w^{(k-3)}) +
#   \cdots$$
#
# So $g$ is a sum of all the gradients so far, in which the older ones count for less. Each was
# taken at an *earlier position*, and is never brought up to date. Two extreme cases show what the
# sum does. If the gradient is the same number $a$ at every step, the terms pile up in a geometric
# series:
#
# $$a\,(1 + \beta + \beta^2 + \cdots) = \frac{a}{1 - \beta}.$$
#
# If it has the size $a$ but changes sign at every step, they largely cancel:
#
# $$a\,(1 - \beta + \beta^2 - \cdots) = \frac{a}{1 + \beta}.$$

# %% tags=["figure"] name="memory"
fig, (left, right) = plots.figure(2, size=(7.6, 2.9))
ages = np.arange(301)
for beta in (0.9, 0.99):
    left.plot(ages, beta**ages, label=f"β = {beta}")
left.set(xlabel="age of a gradient (steps)", ylabel="its weight in $g$", title="The memory")
left.legend()
ks = np.arange(1, 41)
right.plot(ks, np.cumsum(0.9 ** ages[:40]), ".-", color=plots.GREEN, lw=1)
right.plot(ks, (-1) ** ages[:40] * np.cumsum((-0.9) ** ages[:40]), ".-", color=plots.RED, lw=1)
right.annotate("gradients 1, 1, 1, …", (40, 7.4), ha="right")
right.annotate("gradients 1, −1, 1, …", (40, 1.4), ha="right")
right.set(xlabel="step $k$", ylabel="$g$", title="The sum, with β = 0.9")
plots.show(
    fig,
    alt="Left: the weight of an old gradient dies away over tens of steps when β is 0.9, and over "
    "hundreds when it is 0.99. Right: with steady gradients of 1 the sum climbs to 10, and with "
    "alternating ones it swings between about plus and minus a half.",
)

# %% [markdown]
# **Figure 11.2.** Momentum as a decaying sum. Left: how much an old gradient still counts, for two
# momentum coefficients. Right: with $\beta = 0.9$, steady gradients add up to ten times their size,
# and alternating ones to about half of it.

# %% [markdown]
# A ravine presents both cases at once. Along its floor the gradient is small but steady, and
# $\beta = 0.9$ multiplies it by 10. Across it the gradient is large, but reverses each time that we
# overshoot, and the same $\beta$ nearly halves it. Momentum favours the first direction over the
# second by a factor of 19, without ever being told which is which.
#
# On a steady slope, then, the weights move as plain descent would at the **effective learning
# rate**, or effective rate for short:
#
# $$\eta_{\text{eff}} = \frac{\eta}{1 - \beta}. \tag{11.2}$$
#
# The same number $1/(1 - \beta)$ is roughly how many steps the sum remembers, since a gradient of
# that age has shrunk to about $1/e$ of its size. So the two usual values are much further apart
# than they look:
#
# | Momentum | Memory | Effective rate |
# |---|---|---|
# | $0.9$ | about 10 steps | $10\,\eta$ |
# | $0.99$ | about 100 steps | $100\,\eta$ |

# %% [markdown]
# That explains Figure 11.1, where momentum was worth nearly ten times the steps. It also means that
# *the rate must be retuned whenever the momentum changes*. Going from 0.9 to 0.99 with $\eta$ left
# alone is a tenfold rise in the effective rate.
#
# ### Exercise: retuning
#
# A run works well with `rate` and the momentum `old_beta`. Write
# `retuned_rate(rate, old_beta, new_beta)`, which returns the rate that gives the same effective
# rate with the momentum `new_beta`.


# %%
def retuned_rate(rate, old_beta, new_beta):
    ### BEGIN SOLUTION
    return rate * (1 - new_beta) / (1 - old_beta)
    ### END SOLUTION


check("retuned_rate", retuned_rate)

# %% tags=["claim"]
assert np.isclose(np.sum(0.9**ages) / np.sum((-0.9) ** ages), 19)
assert np.allclose([0.9**10, 0.99**100], 1 / np.e, atol=0.02)

# %% [markdown]
# ## Momentum in a ravine
#
# Real gradients are neither constant nor alternating, so let us try a quadratic. This one has the
# curvatures 0.01 and 1, so $\kappa = 100$, and plain descent is stable for $\eta < 2$. The explorer
# runs `momentum_path` (in the notebook, your own) for 60 steps. Its left-hand panel maps every pair
# of $\eta$ and $\beta$, by a formula that we shall derive next.
#
# > **Predict.** Momentum lengthens the steps. Does it therefore lower the largest rate that is
# > stable?
#
# <details><summary>Answer</summary>
#
# No, it raises it. Instability is an oscillation from one step to the next, and that is just the
# kind of gradient that the sum weakens, by the factor $1 + \beta$.
#
# </details>
#
# Keep $\eta = 1.8$, and raise $\beta$ from 0 to 0.99. Then use both sliders to find a convergence
# rate at which the distance to the minimum falls a thousandfold in fewer than 40 steps.

# %% name="ravine"
explore(scenes.ravine(momentum_path))

# %% [markdown]
# **Figure 11.3.** Momentum on a quadratic with condition number 100. Left: the convergence rate
# that theory gives for each learning rate and momentum, with the stability limit as a straight
# line. Middle and right: the path and the loss of 60 steps at the marked setting.

# %% [markdown]
# With no momentum, the path zigzags down to the floor and then crawls. As $\beta$ grows it runs
# along the floor faster, until it begins to overshoot the minimum and swing back. The loss then
# falls in waves: with momentum, a rising loss need not mean that anything is wrong. The fastest
# settings are near $\beta = 0.7$ and $\eta = 3$, a rate at which plain descent would diverge.

# %% [markdown]
# ## The stability limit with momentum
#
# Along each eigenvector of the Hessian, a quadratic is a parabola $\tfrac12 \lambda w^2$, and the
# rule treats each of these directions separately. So one weight is enough. The last step was
# $w^{(k)} - w^{(k-1)} = -\eta g^{(k)}$, and that lets us remove $g$ from the next:
#
# $$\begin{aligned}
# w^{(k+1)} &= w^{(k)} - \eta\,\bigl(\lambda w^{(k)} + \beta g^{(k)}\bigr) \\
# &= w^{(k)} - \eta\lambda\,w^{(k)} + \beta\,\bigl(w^{(k)} - w^{(k-1)}\bigr) \\
# &= (1 + \beta - \eta\lambda)\,w^{(k)} - \beta\,w^{(k-1)}.
# \end{aligned}$$
#
# The middle line is how many books write momentum: a plain step, plus $\beta$ times the last step.
# Without momentum, each step multiplied $w$ by a fixed number. Look for a solution of that kind
# here, $w^{(k)} = z^k$. Substituting it, and dividing by $z^{k-1}$, leaves the **characteristic
# equation**:
#
# $$z^2 - (1 + \beta - \eta\lambda)\,z + \beta = 0. \tag{11.3}$$

# %% [markdown]
# It has two roots, $z_1$ and $z_2$. Any mixture $c_1 z_1^k + c_2 z_2^k$ obeys the rule too, and we
# can choose $c_1$ and $c_2$ to match the first two weights of our run, after which it must match
# them all. (If the roots are equal, one term gains a factor $k$, which does not change the
# conclusion.) So the error dies away when both roots have a size, or modulus, below 1. The larger
# size, called the **spectral radius**, is the convergence rate. Figure 11.4 draws it.

# %% tags=["figure"] name="roots"
plots.show(
    pictures.root_sizes(),
    alt="Root sizes against rate times curvature. Left: for a momentum of 0.5, two branches meet, "
    "run level at the square root of 0.5, and part again, the upper one passing 1 at 3. Right: "
    "with no momentum the larger size dips to zero at one point. With more momentum it has a level "
    "stretch, which grows wider and higher.",
)

# %% [markdown]
# **Figure 11.4.** The sizes of the roots of momentum's characteristic equation, against
# $\eta\lambda$. A run converges if both are below 1. Left: both roots for $\beta = 0.5$. Where they
# are complex (shaded), both have the size $\sqrt\beta$. Right: the larger size, on a log scale of
# $\eta\lambda$. More momentum makes the level stretch wider, but also higher.

# %% [markdown]
# To explain that shape, note that the roots of equation (11.3) multiply to $\beta$, and add up to
# $1 + \beta - \eta\lambda$. There are two cases.
#
# If the roots are *complex*, they are conjugates, with the same size, which must then be
# $\sqrt\beta$. That is below 1. The powers of a complex number turn as they shrink, so the weight
# swings about the minimum, and we call the motion **underdamped**. The roots are complex when
# $(1 + \beta - \eta\lambda)^2 < 4\beta$. Take square roots, and use
# $1 + \beta \pm 2\sqrt\beta = (1 \pm \sqrt\beta)^2$, to write that as
#
# $$(1 - \sqrt\beta)^2 < \eta\lambda < (1 + \sqrt\beta)^2. \tag{11.4}$$
#
# Outside that range the roots are *real*. Below it both are positive, and the weight creeps towards
# the minimum, which is called **overdamped**. At the range's lower end, where the roots are equal,
# it is **critically damped**. Above the range both are negative, and the weight changes sign at
# every step.
#
# Real roots multiply to $\beta$ too, so the smaller is at most $\sqrt\beta$ in size, and only the
# larger can pass $\pm 1$. The left-hand side of equation (11.3) is negative between its roots and
# positive outside them. If a root has passed 1 or $-1$, then that point lies between the roots. So
# the run is stable exactly when the left-hand side is positive at both $z = 1$ and $z = -1$.

# %% [markdown]
# At $z = 1$ the left-hand side of equation (11.3) is $\eta\lambda$, which is always positive. At
# $z = -1$ it is $2(1 + \beta) - \eta\lambda$. So a run on a quadratic is stable when
#
# $$\eta\,\lambda_{\max} < 2\,(1 + \beta). \tag{11.5}$$
#
# This is the straight line in Figure 11.3. Momentum can at most double the limit on $\eta$. But the
# limit on the *effective* rate, which is what moves us along the floor, is far higher:
#
# $$\frac{\eta}{1 - \beta} < \frac{2}{\lambda_{\max}} \cdot \frac{1 + \beta}{1 - \beta}.$$

# %% [markdown]
# Let us test the limit. With $\beta = 0.9$ and $\lambda_{\max} = 1$, it should be at $\eta = 3.8$.

# %%
for rate in (3.79, 3.81):
    run = cl.gradient_descent(scenes.RAVINE, scenes.START, rate, momentum=0.9, steps=1000)
    print(f"η = {rate}: {run.status}")

# %% [markdown]
# ### Exercise: the convergence rate
#
# Write `momentum_factor(rate, beta, curvatures)`, where `curvatures` is an array of a Hessian's
# eigenvalues, in any order and of either sign. Return the number by which, in the long run, each
# step multiplies the error: the largest size of any root of equation (11.3), over all of the
# curvatures. It is above 1 for an unstable run.


# %%
def momentum_factor(rate, beta, curvatures):
    ### BEGIN SOLUTION
    roots = [np.roots([1, -(1 + beta - rate * curvature), beta]) for curvature in curvatures]
    return np.abs(roots).max()
    ### END SOLUTION


check("momentum_factor", momentum_factor)

# %% [markdown]
# **Sitting 2 of 2: about 45 minutes.** The best momentum, in theory and on images.

# %% [markdown]
# ## Optimal momentum and acceleration
#
# On the level stretch of Figure 11.4, the convergence rate is $\sqrt\beta$, whatever the curvature.
# If every direction lies on that stretch, they all converge together. A smaller $\beta$ lowers the
# stretch, but also narrows it, and a direction that is left outside has a larger root. The best
# $\beta$ is the smallest whose range (11.4) still holds every curvature, with one extreme on each
# edge:
#
# $$\eta\,\lambda_{\min} = (1 - \sqrt\beta)^2, \qquad \eta\,\lambda_{\max} = (1 + \sqrt\beta)^2.$$
#
# Divide the second by the first and take the square root, to get
# $\sqrt\kappa = (1 + \sqrt\beta)/(1 - \sqrt\beta)$. Solving for the convergence rate,
#
# $$\sqrt\beta = \frac{\sqrt\kappa - 1}{\sqrt\kappa + 1}. \tag{11.6}$$
#
# > On a quadratic, plain descent needs a number of steps in proportion to $\kappa$. With the best
# > momentum, it is in proportion to $\sqrt\kappa$.

# %% [markdown]
# This gain is called **acceleration**. Plain descent's best convergence rate was
# $(\kappa - 1)/(\kappa + 1)$, and equation (11.6) has $\sqrt\kappa$ in place of $\kappa$. In our
# ravine, the best $\beta$ is $(9/11)^2 \approx 0.67$, and at its convergence rate a thousandfold
# fall takes about 35 steps, in place of about 350. (A real run needs nearer 50, because equal roots
# bring an extra factor $k$.)
#
# Too much momentum has a cost. The convergence rate is never below $\sqrt\beta$, so at
# $\beta = 0.99$ that fall takes nearly 1,400 steps, even with $\kappa = 1$. A momentum of 0.9 is
# the best for $\kappa$ near 1,400, and 0.99 for $\kappa$ near 160,000.
#
# All of this was derived for quadratics. On other losses, even convex ones, these settings can fail
# to converge. A variant, Nesterov's accelerated gradient, looks ahead: it measures the gradient at
# the point to which the momentum alone is about to carry the weights. Its number of steps grows as
# $\sqrt\kappa$ on every smooth loss whose curvatures lie between two positive bounds. You can write
# it in the assignment on optimisers.
#
# ### Exercise: tuning by theory
#
# Write `best_momentum(hessian)`, which returns the pair `(rate, beta)` that converges fastest on
# the quadratic with this positive definite Hessian. The learning rate is left for you to work out.


# %%
def best_momentum(hessian):
    ### BEGIN SOLUTION
    curvatures = np.linalg.eigvalsh(hessian)
    root_kappa = np.sqrt(curvatures.max() / curvatures.min())
    pace = (root_kappa - 1) / (root_kappa + 1)
    return (1 + pace) ** 2 / curvatures.max(), pace**2
    ### END SOLUTION


check("best_momentum", best_momentum)

# %% tags=["claim"]
tuned = momentum_path(scenes.RAVINE.gradient, scenes.START, *best_momentum(np.diag([0.01, 1])), 60)
assert 45 <= np.argmax(np.linalg.norm(tuned, axis=1) < np.linalg.norm(tuned[0]) / 1000) <= 52


# %% tags=["claim"]
def thousandfold(factor):
    return np.log(1e-3) / np.log(factor)


bowl = scenes.RAVINE, scenes.START
endings = [cl.gradient_descent(*bowl, rate, 0.9, steps=1000).status for rate in (3.79, 3.81)]
assert endings == ["converged", "diverged"]
paces = {
    (rate, beta): momentum_factor(rate, beta, scenes.CURVATURES)
    for rate in scenes.RAVINE_RATES
    for beta in scenes.RAVINE_BETAS
}
assert all((pace < 1 - 1e-6) == (r < 2 * (1 + b) - 1e-6) for (r, b), pace in paces.items())
assert np.isclose(paces[3, 0.7], min(paces.values())) and thousandfold(paces[3, 0.7]) < 39
assert (np.diff(cl.gradient_descent(*bowl, 1.8, 0.95, steps=60).losses) > 0).any()
tuned = best_momentum(scenes.RAVINE.hessian())
assert np.isclose(tuned[1], (9 / 11) ** 2) and round(tuned[1], 2) == 0.67
assert min(paces.values()) > momentum_factor(*tuned, scenes.CURVATURES)
assert np.ceil(thousandfold(momentum_factor(*tuned, scenes.CURVATURES))) == 35
assert round(thousandfold(99 / 101), -1) == 350 and 1350 < thousandfold(0.99**0.5) < 1400
assert np.allclose(
    [best_momentum(np.diag([1, kappa]))[1] for kappa in (1400, 160_000)], [0.9, 0.99], atol=0.002
)

# %% [markdown]
# ## SGD with momentum
#
# To use momentum in SGD, put the batch's gradient in place of $\nabla C$, and carry $g$ on from one
# batch, and one epoch, to the next. Since $g$ mixes the last ten or so batches, you will often hear
# that momentum averages the noise away. The path does get smoother. But each batch's error stays in
# the sum for many steps, and in the end moves the weights by $\eta/(1 - \beta)$ times itself, just
# as it would in one plain step at the effective rate. We can measure the
# [noise floor](10_stochastic_gradient_descent.ipynb) as we did last time, on the problem with one
# feature.

# %%
one_feature, bottom = sleeves()
floors = []
for rate, beta in [(0.025, 0.0), (0.025, 0.9), (0.25, 0.0)]:
    run = cl.sgd(one_feature, bottom, rate, batch_size=4, epochs=10, momentum=beta, record_every=5)
    floors.append(run.losses[100:].mean() - one_feature.loss(bottom))
    print(f"η = {rate:<6} β = {beta}: settles {floors[-1]:.4f} above the minimum")

# %% tags=["claim"]
assert floors[1] > 8 * floors[0] and np.isclose(floors[1], floors[2], rtol=0.2)
assert np.allclose(floors, [0.0001, 0.003, 0.003], rtol=0.2, atol=5e-5)

# %% [markdown]
# Adding momentum raised the floor, to the height that the tenfold rate gives. (The first floor is
# lower than the rule $\eta/B$ predicts. At so small a rate the weights hardly move in an epoch, and
# the errors of an epoch's batches, dealt without replacement, sum to zero.)
#
# So momentum helps when one large curvature is what limits the learning rate, and not when noise
# is. With a batch of 100 on the raw pixels we have some of each, and only an experiment can say how
# it comes out. Every cell of the next map is a real run of ten epochs, which is 120 steps.
#
# > **Predict.** Without momentum, $\eta = 0.0625$ does about as well as any rate. What happens if
# > you keep that rate, and set $\beta = 0.99$? Which way will the band of good runs lean?
#
# <details><summary>Answer</summary>
#
# The effective rate becomes 6.25, the loss swings widely, and on the validation set the run ends
# much worse than it did with no momentum. The band leans towards smaller rates as $\beta$ grows,
# because runs with the same $\eta/(1 - \beta)$ end alike, so long as the steps are short and the
# memory is much shorter than the run. But a little momentum first moves the band's right-hand edge
# outwards, as the stability limit (11.5) says.
#
# </details>
#
# Try that, and then retune the rate. Which momentum gives the lowest validation loss, once each has
# its own best rate?

# %% name="momentum_map"
explore(scenes.momentum_map())

# %% [markdown]
# **Figure 11.5.** SGD with momentum on the raw pixels. Left: the validation loss after ten epochs,
# for each learning rate and momentum. A dot marks each row's best rate, which is smallest for the
# largest momenta. Right: the losses during the run that is marked by a square.

# %% [markdown]
# Someone who tried $\beta = 0.99$ at the old rate would conclude that momentum is harmful. Compare
# the rows at their own best rates, and the middle ones win, because they can use an effective rate
# that plain descent cannot. The top row is poorer even when retuned. A memory of 100 steps is too
# long for a run of 120, which spends its time gathering speed and then overshooting. That is why
# 0.9 is the usual first choice, and 0.99 is for runs of many thousands of steps.
#
# Here is the same search as you would run it yourself: a sweep of the rate for each momentum, a
# choice on the validation set, and one look at the test set.

# %%
rates = 2.0 ** np.arange(-13, 2)
best = {}
for beta in (0.0, 0.8, 0.9, 0.95, 0.99):
    swept = cl.sweep(train, zeros, rates, batch_size=100, epochs=10, momentum=beta)
    i = np.argmin([dev.loss(run.weights) for run in swept])
    best[beta] = swept[i].weights
    print(f"β = {beta:<5} best η = {rates[i]:<8.2g} validation loss {dev.loss(best[beta]):.3f}")

w = min(best.values(), key=dev.loss)
print(f"test error of the winner: {np.mean((test.design @ w > 0) != test.y):.1%}")

# %% [markdown]
# The gain on the validation set is real but modest, and centring the pixels did about as well last
# time. Momentum is a faster way down the training loss. It does not change which weights are good,
# and it reaches the overfitted ones sooner too.

# %% tags=["claim"]
from course_lib.lessons.stochastic_gradient_descent.scenes import budget_runs

finals = {beta: curves.dev[:, -1] for beta, curves in scenes.momentum_runs().items()}
lowest = {beta: losses.min() for beta, losses in finals.items()}
old = scenes.RATES.index(0.0625)
assert all(np.isclose(dev.loss(weights), lowest[beta]) for beta, weights in best.items())
assert finals[0][old] < lowest[0] + 0.03 and finals[0.99][old] > finals[0][old] + 0.1
assert 0 < min(lowest, key=lowest.get) < 0.99 and lowest[0.99] > dev.loss(w) + 0.02
assert 0.005 < lowest[0] - dev.loss(w) < 0.05
assert np.allclose([lowest[beta] for beta in best], [0.42, 0.39, 0.39, 0.38, 0.44], atol=0.01)
assert finals[0.99].argmin() < finals[0.9].argmin() <= finals[0].argmin()
assert np.allclose(finals[0][1:7], finals[0.5][:6], atol=0.005)
assert abs(budget_runs()[100].dev[:, -1].min() - dev.loss(w)) < 0.02

# %% [markdown]
# ## Three forms of momentum
#
# Before you copy a rate from a paper or another library, find out what it means by momentum. There
# are three rules in common use. Each keeps one vector, which starts at zero.
#
# | Form | The memory | The step | Found in |
# |---|---|---|---|
# | sum | $g \leftarrow \beta g + \nabla C$ | $w \leftarrow w - \eta g$ | this course, PyTorch |
# | velocity | $v \leftarrow \beta v - \eta \nabla C$ | $w \leftarrow w + v$ | Keras |
# | average | $m \leftarrow \beta m + (1 - \beta) \nabla C$ | $w \leftarrow w - \eta m$ | Adam |

# %% [markdown]
# Multiply the rule for $g$ by $1 - \beta$, and you have the rule for $m$. So $m = (1 - \beta)\,g$
# at every step, and the *average* form is ours with a rate $1 - \beta$ times as large. Its $\eta$
# is already the effective rate. The vector $m$ is an **exponential moving average** of the
# gradients. (Adam, an optimiser that builds on it, is in the assignment too.)
#
# Multiply the rule for $g$ by $-\eta$, and you have the rule for $v$, the **velocity**. So that
# form is ours exactly, provided that $\eta$ is constant. Under a schedule they differ. Ours applies
# the present rate to the whole sum, while in a velocity each gradient keeps the rate of the step at
# which it arrived. Here are all three on $\tfrac12 w^2$, with $\beta = 0.9$ and the same rates:
# 0.02 for eight steps, and then a tenth of that.

# %%
schedule = [0.02] * 8 + [0.002] * 22
forms = {
    form: helpers.momentum_form(form, lambda w: w, 1.0, schedule, beta=0.9)
    for form in ("sum", "velocity", "average")
}

# %% tags=["figure"] name="forms"
fig, ax = plots.figure(size=(6.4, 3.1))
for (form, path), marker in zip(forms.items(), plots.MARKERS):
    ax.plot(path, marker=marker, ms=3.5, lw=1.2)
    ax.annotate(form, (30.6, path[-1]), va="center")
ax.axvline(8, color=plots.GREY, ls=":", lw=1.2)
ax.annotate("the rate drops", (7.6, -0.2), ha="right")
ax.set(xlabel="step $k$", ylabel="weight $w$", xlim=(0, 35))
plots.show(
    fig,
    alt="The weight at each step under the three forms. The average hardly moves. The sum and the "
    "velocity agree until the rate drops at step 8. Then the sum slows at once, while the "
    "velocity coasts on past zero.",
)

# %% [markdown]
# **Figure 11.6.** The three forms of momentum on a parabola, with the same learning rates and
# $\beta = 0.9$. The average form hardly moves. The other two agree until the rate drops. Then the
# sum form slows at once, while the velocity form carries on past the minimum at zero.

# %% tags=["claim"]
assert np.allclose(forms["sum"][:9], forms["velocity"][:9])
assert forms["velocity"][-1] < 0 < forms["sum"][-1] and forms["average"][-1] > 0.9
for form, scale in (("sum", 1), ("average", 0.1)):
    ours = cl.gradient_descent(
        cl.Quadratic(1), [1], lambda k, c=scale: c * schedule[k - 1], 0.9, 30
    )
    assert np.allclose(ours.path[:, 0], forms[form])

# %% [markdown]
# None of the three forms is wrong. But a rate that was tuned for the average form is ten times too
# large for ours at $\beta = 0.9$, and a hundred times at 0.99, and no error message will tell you
# so.
#
# ### Exercise: which one is it?
#
# You are handed an optimiser with no documentation. Write `identify_momentum(optimiser)`, which
# experiments on it and returns `"sum"`, `"velocity"` or `"average"`. You may call
# `optimiser(gradient, start, rates, beta)` with any gradient function, starting vector, list of
# rates (zero is allowed) and momentum. It takes one step for each rate, and returns an array whose
# rows are `start` and then the weights after each step.


# %%
def identify_momentum(optimiser):
    ### BEGIN SOLUTION
    path = optimiser(lambda w: np.ones(1), np.zeros(1), [1.0, 0.0], 0.5)[:, 0]
    if np.isclose(path[1], -0.5):
        return "average"
    return "sum" if np.isclose(path[2], path[1]) else "velocity"
    ### END SOLUTION


check("identify_momentum", identify_momentum)

# %% [markdown]
# ## In PyTorch (optional)
#
# `torch.optim.SGD` uses our sum form, so $\eta$ and $\beta$ carry over unchanged. The trap lies in
# bringing it a rate from the average form, which you must multiply by $1 - \beta$. Its option
# `dampening=β` seems to offer the average form directly. But PyTorch starts the memory at the whole
# first gradient, so at $\beta = 0.9$ that first step is ten times too long.
#
# ```python
# import torch
#
#
# def torch_path(**settings):
#     w = torch.ones(1, dtype=torch.float64, requires_grad=True)
#     optimiser, path = torch.optim.SGD([w], momentum=0.9, **settings), [w.item()]
#     for _ in range(30):
#         optimiser.zero_grad()
#         (w @ w / 2).backward()
#         optimiser.step()
#         path.append(w.item())
#     return np.array(path)
#
#
# # The aim is the average form at a rate of 0.2, which is our form at 0.02.
# ours = cl.gradient_descent(cl.Quadratic(1), [1], 0.02, momentum=0.9, steps=30).path[:, 0]
# right = torch_path(lr=0.2 * (1 - 0.9))
# copied, dampened = torch_path(lr=0.2), torch_path(lr=0.2, dampening=0.9)
# first_steps = 1 - np.array([right[1], copied[1], dampened[1]])
# np.allclose(right, ours) and np.allclose(first_steps, [0.02, 0.2, 0.2])  # True
# ```

# %% [markdown]
# ## What to remember
#
# - Momentum steps along a decaying sum of past gradients. Steady directions add up, and oscillating
#   ones cancel.
# - The effective rate is $\eta/(1 - \beta)$. Change $\beta$, and you must retune $\eta$.
# - On a quadratic, a run is stable for $\eta\lambda_{\max} < 2(1 + \beta)$, and at best the number
#   of steps grows as $\sqrt\kappa$.
# - Momentum helps with ravines, and not with noise. Start from $\beta = 0.9$, and choose the rate
#   on the validation set.
# - Three formulas share the name. Check which one you have.

# %% [markdown]
# **A run with momentum reaches a point where the gradient is exactly zero. Has it converged?**
#
# <details><summary>Answer</summary>
#
# Not unless $g$ is zero too. The next step is $-\eta\beta g$, so it coasts on. That can carry it
# over a plateau or out of a shallow dip, and it is also why it overshoots a minimum. A rule for
# stopping has to look at both the gradient and $g$.
#
# </details>
#
# **Your loss rises and falls in slow waves, each many steps long. A friend's weights flip sign at
# every step, ever more wildly. Both of you use exact gradients. What should each of you change?**
#
# <details><summary>Answer</summary>
#
# Slow waves are complex roots, which die away only as fast as $\sqrt\beta$, so lower your momentum.
# Growing flips from step to step are a root below $-1$. Your friend is past the limit
# $2(1 + \beta)/\lambda_{\max}$, and should lower the rate.
#
# </details>
#
# That completes our tools for finding weights. So far we have taken the features as they were
# given, all 784 of them. To ask which ones are worth having, we need a way to measure how much one
# thing tells us about another. [The next lesson](12_entropy_and_codes.ipynb) begins to build it.

# %% [markdown]
# ## Problems
#
# **Problem 11.1.** Let $C(w) = w^2$, and start at $w = 8$ with $\eta = \tfrac14$. Take three steps
# (a) of plain descent, and (b) with $\beta = \tfrac12$. (c) Which learning rates give the run in
# (b) in the velocity form, and in the average form?
#
# <details><summary>Solution</summary>
#
# (a) The gradient is $2w$, so each step halves $w$: 4, 2, 1.
#
# (b) First $g = 16$ and $w = 4$. Next $g = 8 + 8 = 16$ and $w = 0$. Last $g = 0 + 8 = 8$ and
# $w = -2$. The run reaches the minimum, and its momentum carries it past.
#
# (c) At a constant rate the velocity form is the same as ours, so it needs $\eta = \tfrac14$. The
# average form has $m = \tfrac12 g$, so it needs $\eta = \tfrac12$.
#
# </details>
#
# **Problem 11.2.** Let $\beta = \tfrac14$. For each of $\eta\lambda = \tfrac16$, $\tfrac14$,
# $\tfrac54$ and $\tfrac52$, find the roots of the characteristic equation and the convergence rate,
# and describe the motion.
#
# <details><summary>Solution</summary>
#
# By equation (11.3), the roots multiply to $\tfrac14$ and add up to $\tfrac54 - \eta\lambda$.
#
# | $\eta\lambda$ | Roots | Convergence rate | Motion |
# |---|---|---|---|
# | $1/6$ | $3/4$ and $1/3$ | $3/4$ | overdamped |
# | $1/4$ | $1/2$, twice | $1/2$ | critically damped |
# | $5/4$ | $\pm i/2$ | $1/2$ | underdamped |
# | $5/2$ | $-1$ and $-1/4$ | $1$ | changes sign for ever |
#
# The last is exactly on the stability limit (11.5).
#
# </details>
#
# **Problem 11.3.** A quadratic has curvatures from 0.01 to 4. (a) Which learning rates are stable
# without momentum, and which with $\beta = 0.9$? (b) Find the best momentum coefficient. (c) From
# the best convergence rates with and without momentum, estimate the steps that shrink the error a
# thousandfold.
#
# <details><summary>Solution</summary>
#
# (a) By inequality (11.5), $\eta < 2/4 = 0.5$ without momentum, and $\eta < 3.8/4 = 0.95$ with it.
#
# (b) Here $\kappa = 400$. By equation (11.6), $\sqrt\beta = 19/21$, so $\beta \approx 0.82$.
#
# (c) With momentum, $\log 1000/\log(21/19) \approx 69$ steps. Without it, the convergence rate is
# $399/401$, which needs about 1,380. The ratio is $\sqrt\kappa = 20$.
#
# </details>
#
# **Problem 11.4.** On a flat loss, the gradients are pure noise: independent numbers with mean 0
# and variance $\sigma^2$. (a) Show that the variance of the moving average $m$ settles at
# $\sigma^2 (1 - \beta)/(1 + \beta)$. (b) Show that in the average form each gradient $e$ moves the
# weight, in the end, by $-\eta e$. (c) Does averaging stop the weight from wandering?
#
# <details><summary>Solution</summary>
#
# (a) In $m \leftarrow \beta m + (1 - \beta)\,e$ the two terms are independent, so a settled
# variance $V$ has $V = \beta^2 V + (1 - \beta)^2 \sigma^2$. Divide by
# $1 - \beta^2 = (1 - \beta)(1 + \beta)$ to get the result. At $\beta = 0.9$ it is $\sigma^2/19$.
#
# (b) After $j$ more steps, that gradient's part of $m$ is $(1 - \beta)\beta^j e$. Summed over all
# $j$, this is $e$, and each step multiplies $m$ by $-\eta$.
#
# (c) No. Single steps are smaller, by (a). But successive steps share their errors, and by (b) the
# total movement is what it would be with no momentum, only delayed.
#
# </details>
#
# **Problem 11.5.** Prove that, for a fixed $\beta$ and a very small $\eta\lambda$, the larger root
# of the characteristic equation is close to $1 - \eta_{\text{eff}}\,\lambda$. What does this say
# about directions of little curvature?
#
# <details><summary>Solution</summary>
#
# At $\eta\lambda = 0$ the roots are 1 and $\beta$, so the larger is $z = 1 - \varepsilon$ for some
# small $\varepsilon$. Put that into equation (11.3), and multiply out:
#
# $$\eta\lambda - (1 - \beta)\,\varepsilon + \varepsilon^2 - \eta\lambda\,\varepsilon = 0.$$
#
# The last two terms are products of two small numbers. Without them,
# $\varepsilon \approx \eta\lambda/(1 - \beta)$, which is $\eta_{\text{eff}}\,\lambda$ by equation
# (11.2). Plain descent at the effective rate has just this multiplier, so along such directions the
# two methods converge equally fast.
#
# </details>

# %% tags=["claim"]
for beta, path in ((0, [8, 4, 2, 1]), (0.5, [8, 4, 0, -2])):
    assert momentum_path(lambda w: 2 * w, np.array([8.0]), 0.25, beta, 3)[:, 0].tolist() == path
for form, rate in (("velocity", 0.25), ("average", 0.5)):
    assert helpers.momentum_form(form, lambda w: 2 * w, 8, [rate] * 3, 0.5).tolist() == path
cases = {1 / 6: (3 / 4, 1 / 3), 1 / 4: (0.5, 0.5), 5 / 4: (0.5j, -0.5j), 5 / 2: (-1, -1 / 4)}
for product, roots in cases.items():
    assert np.allclose(np.poly(roots), [1, product - 5 / 4, 1 / 4])
    assert np.isclose(momentum_factor(product, 0.25, [1]), abs(roots[0]))
assert np.allclose([momentum_factor(*pair, [0.01, 4]) for pair in ((0.5, 0), (0.95, 0.9))], 1)
beta = best_momentum(np.diag([0.01, 4]))[1]
assert np.isclose(beta, (19 / 21) ** 2) and round(beta, 2) == 0.82
assert round(thousandfold(19 / 21)) == 69 and round(thousandfold(399 / 401), -1) == 1380
assert np.isclose(np.sum((0.1 * 0.9**ages) ** 2), 1 / 19)
assert np.isclose(1 - momentum_factor(1e-5, 0.9, [1]), 1e-4, rtol=0.01)

# %% [markdown]
# ## Further reading
#
# - Gabriel Goh, [Why Momentum Really Works](https://distill.pub/2017/momentum/), *Distill*, 2017.
#   The same analysis of a quadratic, with pictures that move. Read this first.
# - Boris Polyak, "Some methods of speeding up the convergence of iteration methods", *USSR
#   Computational Mathematics and Mathematical Physics* 4(5), 1964. The origin of the heavy-ball
#   method.
# - Ilya Sutskever, James Martens, George Dahl and Geoffrey Hinton, "On the importance of
#   initialization and momentum in deep learning", ICML 2013. Experiments on how much well-tuned
#   momentum matters in training deep networks.
# - Laurent Lessard, Benjamin Recht and Andrew Packard, "Analysis and Design of Optimization
#   Algorithms via Integral Quadratic Constraints", 2016 ([arXiv](https://arxiv.org/abs/1408.3595)).
#   Advanced, but it has a simple convex loss on which the heavy ball, tuned as for a quadratic,
#   cycles for ever.

# %% [markdown] tags=["glossary"]
# - **acceleration**: Needing a number of steps in proportion to $\sqrt\kappa$, where plain descent
#   needs $\kappa$.
# - **characteristic equation**: The equation for the numbers $z$ whose powers $z^k$ obey a linear
#   recurrence.
# - **critically damped**: On the border between overdamped and underdamped, with two equal positive
#   roots.
# - **effective learning rate** (effective rate): The rate $\eta/(1 - \beta)$ at which plain descent
#   would match momentum on a steady slope.
# - **exponential moving average** (exponentially weighted average): A running average that keeps
#   the share $\beta$ of its old value, and takes $1 - \beta$ from the newest.
# - **heavy-ball method** (Polyak's heavy ball, classical momentum): Gradient descent in which each
#   step adds a fixed fraction of the step before.
# - **momentum**: Stepping along a decaying sum of past gradients.
# - **momentum coefficient**: The factor $\beta$ by which the sum of past gradients shrinks at each
#   step.
# - **overdamped**: Creeping towards a minimum without swinging, because both roots are real and
#   positive.
# - **ravine**: A long, narrow valley in an ill-conditioned loss.
# - **spectral radius**: The largest size of any eigenvalue of a matrix, or of any root of a
#   recurrence's characteristic equation.
# - **underdamped**: Swinging about a minimum, because the roots are complex.
# - **velocity**: The step that momentum takes, which some libraries store in place of the sum of
#   gradients.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Add** momentum to gradient descent, and explain why it helps in a narrow valley.
# - **Find** exactly when it is stable on a quadratic, and how fast it can be.
# - **Retune** the learning rate when the momentum, or the library, changes.
#
# We start from plain descent on a loss $C(w)$, at the learning rate $\eta$:
#
# $$w \leftarrow w - \eta\,\nabla C(w)$$
#
# Notes: The change to the algorithm is one line, and the lecture is about why that line works. Warn
# the room that one step of the argument uses complex numbers. The first sitting ends with the
# stability limit.

# %% [markdown] tags=["slide"]
# ## One steep direction holds back all the others
#
# A **ravine** is a long, narrow valley in the loss. Last time we subtracted the mean image from the
# T-shirts and shirts. On the raw pixels, logistic regression starts in a ravine.
#
# | Eigenvalue of the Hessian | Largest | 2nd | 10th | 100th |
# |---|---|---|---|---|
# | Curvature $\lambda$ | 37.5 | 1.911 | 0.135 | 0.008 |
#
# . . .
#
# > The greatest curvature holds the rate to $2/\lambda_{\max} \approx 0.05$. At that rate, hundreds
# > of directions hardly move.
#
# Notes: Ask where the steep direction comes from. All of the images are bright in much the same
# places, so raising those weights together raises every score at once. Centring would cure this
# ravine, but larger models have ravines that no preparation removes, and too many weights for
# Newton's method.

# %% [markdown] tags=["slide"]
# ## One more line of code is worth nine times the steps
#
# Three runs in that ravine, with exact gradients. Momentum reaches in 100 steps a loss for which
# the same rate alone needs over 900.
#
# ![](three_runs)
#
# Notes: Take the curves in order: the safe rate is slow, and ten times that rate leaps about. The
# third run makes the progress that we hoped for from the tenfold rate. Leave the factor of nearly
# ten as a puzzle, which we shall solve shortly.

# %% [markdown] tags=["slide"]
# ## Momentum steps along a running sum of gradients
#
# Keep a vector $g$, which starts at zero. At each step, shrink it, add the new gradient, and move
# along the result:
#
# $$g \leftarrow \nabla C(w) + \beta\,g, \qquad w \leftarrow w - \eta\,g$$
#
# . . .
#
# The **momentum coefficient** $\beta$ has $0 \le \beta < 1$. At $\beta = 0$ we have plain descent.
#
# . . .
#
# > This is the **heavy-ball method**. The slope no longer sets the speed, but changes it.
#
# Notes: Stress that today $g$ is the running vector of rule (11.1), and no longer the latest
# gradient. Think of a ball on a hillside, from which friction takes the share $1 - \beta$ of its
# speed at each step. Boris Polyak published the method in 1964.

# %% [markdown] tags=["slide"]
# ## Question: as the slope eases, do the steps shrink?
#
# Let $C(w) = \tfrac12 w^2$, whose gradient is $w$. Take three steps from $w = 1$, with $\eta = 0.1$
# and $\beta = 0.9$.
#
# . . .
#
# > **Answer.** No, they grow, because $g$ keeps most of the earlier gradients.
#
# | Step | Gradient | New $g$ | New $w$ |
# |---|---|---|---|
# | 1 | $1$ | $1$ | $0.9$ |
# | 2 | $0.9$ | $0.9 + 0.9 \times 1 = 1.8$ | $0.72$ |
# | 3 | $0.72$ | $0.72 + 0.9 \times 1.8 = 2.34$ | $0.486$ |
#
# Notes: Give them two minutes with pen and paper, since doing it once fixes the order of the two
# updates. Then ask what will happen when the weight reaches zero. A ball does not stop merely
# because the ground is level.

# %% [markdown] tags=["slide"]
# ## Old gradients stay in the sum, but count for less
#
# Write $w^{(k)}$ for the weights after $k$ steps, and $g^{(k)}$ for the vector that step $k$ uses.
#
# | | | Why |
# |---|---|---|
# | $g^{(k)}$ | $= \nabla C(w^{(k-1)}) + \beta\,g^{(k-1)}$ | the rule |
# | | $= \nabla C(w^{(k-1)}) + \beta\,\nabla C(w^{(k-2)}) + \beta^2 g^{(k-2)}$ | the rule again |
# | | $= \sum_{j=0}^{k-1} \beta^j\,\nabla C(w^{(k-1-j)})$ | and so on, back to $g^{(0)} = 0$ |
#
# . . .
#
# > A gradient that is $j$ steps old is multiplied by $\beta^j$.
#
# Notes: Point at the arguments of the gradients. Each was taken at an earlier position, and is
# never brought up to date. We store one vector only, so the whole history costs almost nothing.

# %% [markdown] tags=["slide"]
# ## Steady gradients add up, and alternating ones cancel
#
# Along a ravine's floor, take the gradient to be always $a$. Across it, take $a, -a, a, \dots$
# After many steps:
#
# | | | Why |
# |---|---|---|
# | $g_{\text{along}}$ | $= a\,(1 + \beta + \beta^2 + \cdots) = \frac{a}{1 - \beta}$ | a geometric series |
# | $g_{\text{across}}$ | $= \pm a\,(1 - \beta + \beta^2 - \cdots) = \pm\frac{a}{1 + \beta}$ | the same, with the ratio $-\beta$ |
#
# . . .
#
# > With $\beta = 0.9$, momentum favours the floor by a factor of 19.
#
# Notes: Draw a ravine, and ask why the gradient across it keeps reversing: each step overshoots.
# Have the room work out both fractions, which are 10 and about a half. Nobody had to tell the
# method which direction is which.

# %% [markdown] tags=["slide"]
# ## The sum remembers about $1/(1 - \beta)$ steps
#
# That is about 10 steps at $\beta = 0.9$, and 100 at $\beta = 0.99$.
#
# ![](memory)
#
# Notes: A gradient of that age has shrunk to about $1/e$ of its size, which you can read off on the
# left. The two usual values of the momentum are much further apart than they look. The right-hand
# panel draws the last slide's two series, and shows that the gain takes time to build.

# %% [markdown] tags=["slide"]
# ## Change the momentum, and you must retune the rate
#
# On a steady slope $a$, each step settles at $-\eta\,a/(1 - \beta)$. Plain descent would do the
# same at the **effective learning rate**
#
# $$\eta_{\text{eff}} = \frac{\eta}{1 - \beta}$$
#
# . . .
#
# > Going from $\beta = 0.9$ to $0.99$, with $\eta$ left alone, raises the effective rate tenfold.
#
# Notes: Equation (11.2) solves the opening puzzle, so let the room do it. The run with momentum had
# an effective rate of 0.5 along the floor, where plain descent at 0.5 was unstable across it. We
# shall see the tenfold mistake made on real images later.

# %% [markdown] tags=["slide"]
# ## Predict: will the loss still fall at every step?
#
# This quadratic has the curvatures 0.01 and 1. The left panel maps each setting's speed, which we
# shall derive.
#
# Keep $\eta = 1.8$, and raise $\beta$ to 0.95.
#
# . . .
#
# > **Answer.** No. The path overshoots and swings back, so the loss falls in waves.
#
# ![](ravine)
#
# Notes: Begin with the middle panel, where plain descent zigzags down to the floor and then crawls.
# Raise the momentum a notch at a time, and say that a rising loss need not mean that anything is
# wrong. Then let the room hunt for the fastest setting, on a map that we are about to derive.

# %% [markdown] tags=["slide"]
# ## The best rate here would make plain descent diverge
#
# In this ravine, plain descent needs $\eta < 2$. Momentum does best near $\eta = 3$ and
# $\beta = 0.7$.
#
# ![](ravine#2)
#
# Notes: Most people expect longer steps to lower the largest stable rate, and the sloping line says
# the opposite. Instability is an oscillation from one step to the next, which is just what the sum
# weakens. The next five slides make that exact.

# %% [markdown] tags=["slide"]
# ## On a parabola, each weight follows from the last two
#
# Along each eigenvector of its Hessian, a quadratic is a parabola $\tfrac12 \lambda w^2$, with
# curvature $\lambda > 0$. So one weight is enough. Its minimum is at 0, so $w$ is also the error.
#
# | | | Why |
# |---|---|---|
# | $w^{(k+1)}$ | $= w^{(k)} - \eta\,(\lambda w^{(k)} + \beta g^{(k)})$ | the rule, with the gradient $\lambda w$ |
# | | $= w^{(k)} - \eta\lambda\,w^{(k)} + \beta\,(w^{(k)} - w^{(k-1)})$ | the last step was $-\eta g^{(k)}$ |
# | | $= (1 + \beta - \eta\lambda)\,w^{(k)} - \beta\,w^{(k-1)}$ | collect the terms |
#
# Notes: Stop at the middle line, which is how many books write momentum: a plain step, plus a share
# of the last step. With no momentum, the last line is the multiplier of lesson 05.

# %% [markdown] tags=["slide"]
# ## Two roots decide whether the error dies away
#
# Try a solution $w^{(k)} = z^k$, which each step multiplies by some number $z$.
#
# | | | Why |
# |---|---|---|
# | $z^{k+1}$ | $= (1 + \beta - \eta\lambda)\,z^k - \beta\,z^{k-1}$ | substitute it |
# | $0$ | $= z^2 - (1 + \beta - \eta\lambda)\,z + \beta$ | divide by $z^{k-1}$: the **characteristic equation** |
# | $w^{(k)}$ | $= c_1 z_1^k + c_2 z_2^k$ | if its roots $z_1, z_2$ differ; $c_1, c_2$ fit the start |
#
# . . .
#
# > The error dies away when both roots have size below 1. The larger size, the **spectral radius**,
# > is the **convergence rate**: the share that each step leaves, in the long run.
#
# Notes: Any mixture of the two solutions obeys the rule, and one that matches two weights must
# match them all. If the roots of equation (11.3) are equal, one term gains a factor $k$, which
# leaves the conclusion alone. Warn the room that a smaller convergence rate is a faster one.

# %% [markdown] tags=["slide"]
# ## Complex roots both have the size $\sqrt\beta$
#
# The roots of $z^2 - (1 + \beta - \eta\lambda)\,z + \beta$ multiply to $\beta$, and complex roots
# have equal sizes. They are complex just when:
#
# | | | Why |
# |---|---|---|
# | $(1 + \beta - \eta\lambda)^2$ | $< 4\beta$ | the discriminant is negative |
# | $1 + \beta - 2\sqrt\beta$ | $< \eta\lambda < 1 + \beta + 2\sqrt\beta$ | take square roots, and rearrange |
# | $(1 - \sqrt\beta)^2$ | $< \eta\lambda < (1 + \sqrt\beta)^2$ | both ends are squares |
#
# . . .
#
# > Throughout this range the convergence rate is $\sqrt\beta$, whatever the curvature.
#
# Notes: Draw a pair of conjugates, and the spiral that their powers make as they turn and shrink.
# That turning is the wave that we saw in the loss. Leave the range (11.4) on the board, because the
# second sitting begins from it.

# %% [markdown] tags=["slide"]
# ## The roots also say how the weight moves
#
# For a momentum $0 < \beta < 1$, on a parabola of curvature $\lambda$:
#
# | $\eta\lambda$ | The roots | The motion |
# |---|---|---|
# | below $(1 - \sqrt\beta)^2$ | real and positive | **overdamped**: it creeps |
# | at $(1 - \sqrt\beta)^2$ | equal and positive | **critically damped**: the border |
# | between the two squares | complex | **underdamped**: it swings |
# | above $(1 + \sqrt\beta)^2$ | real and negative | it changes sign at every step |
#
# Notes: The names come from a mass on a spring, and a door closer makes a good example. The roots
# add up to $1 + \beta - \eta\lambda$, which gives their sign when they are real. Ask in which of
# the four rows a run could diverge: only the last.

# %% [markdown] tags=["slide"]
# ## Momentum raises the stability limit
#
# Let $p(z) = z^2 - (1 + \beta - \eta\lambda)\,z + \beta$. Its roots multiply to $\beta < 1$, so
# complex ones are safe, and at most one real one can pass $\pm 1$. Since $p$ is negative between
# real roots, we need $p(1) > 0$ and $p(-1) > 0$.
#
# | | | Why |
# |---|---|---|
# | $p(1)$ | $= \eta\lambda$ | always positive |
# | $p(-1)$ | $= 2\,(1 + \beta) - \eta\lambda$ | least at the greatest curvature |
#
# . . .
#
# > On a quadratic with positive curvatures, a run is stable when
# > $\eta\,\lambda_{\max} < 2\,(1 + \beta)$.
#
# Notes: Sketch the parabola $p$, and slide one root past $-1$. The other root stays behind, so $-1$
# now lies between the two. Inequality (11.5) is the straight line on the explorer's map.

# %% [markdown] tags=["slide"]
# ## Question: how much has momentum bought us?
#
# A quadratic has $\lambda_{\max} = 1$, so plain descent needs $\eta < 2$. With $\beta = 0.9$, what
# is the limit on $\eta$? And on the effective rate $\eta/(1 - \beta)$?
#
# . . .
#
# > **Answer.** The limit on $\eta$ is 3.8, not quite double. The limit on the effective rate is 38,
# > or 19 times plain descent's.
#
# . . .
#
# In a test on such a quadratic, $\eta = 3.79$ converges and $\eta = 3.81$ diverges.
#
# Notes: The effective rate is what moves us along the floor, so the second number is the one that
# matters. Ask where they saw 19 before: it is the ratio of the two geometric series. The first
# sitting ends here.

# %% [markdown] tags=["slide"]
# ## More momentum widens the level stretch, but raises it
#
# The larger root's size is the convergence rate, so lower is faster. All the directions with
# $\eta\lambda$ on the level stretch converge together.
#
# ![](roots)
#
# Notes: Use the left-hand panel to recall the first sitting: creeping, swinging in the shaded
# range, and then divergence. On the right, a problem's curvatures fill an interval, which the rate
# slides sideways. Ask which level stretch they would pick to hold a given interval.

# %% [markdown] tags=["slide"]
# ## The best momentum just covers every curvature
#
# On a quadratic, put the extreme curvatures at the two ends of the level stretch. Their ratio is
# the **condition number** $\kappa = \lambda_{\max}/\lambda_{\min}$.
#
# | | | Why |
# |---|---|---|
# | $\eta\,\lambda_{\min}$ | $= (1 - \sqrt\beta)^2$ | the lower end |
# | $\eta\,\lambda_{\max}$ | $= (1 + \sqrt\beta)^2$ | the upper end |
# | $\sqrt\kappa$ | $= (1 + \sqrt\beta)/(1 - \sqrt\beta)$ | divide, and take the square root |
# | $\sqrt\beta$ | $= (\sqrt\kappa - 1)/(\sqrt\kappa + 1)$ | solve for the convergence rate |
#
# Notes: Any larger momentum raises the stretch for nothing, and any smaller one leaves a direction
# outside it, with a larger root. Ask what equation (11.6) gives for a round bowl: no momentum at
# all. The matching learning rate is left for an exercise.

# %% [markdown] tags=["slide"]
# ## The number of steps grows as $\sqrt\kappa$, and not as $\kappa$
#
# On a quadratic with condition number $\kappa$, and each method at its best settings:
#
# | | Convergence rate | Thousandfold fall, if $\kappa = 100$ |
# |---|---|---|
# | Plain descent | $(\kappa - 1)/(\kappa + 1)$ | about 350 steps |
# | Momentum | $(\sqrt\kappa - 1)/(\sqrt\kappa + 1)$ | about 35 steps, at that rate |
#
# . . .
#
# A convergence rate of $1 - \varepsilon$ needs about $7/\varepsilon$ steps for that fall. For a
# large $\kappa$, $\varepsilon$ is about $2/\kappa$, or $2/\sqrt\kappa$.
#
# . . .
#
# > This gain is **acceleration**. On other losses, even convex ones, these settings can fail to
# > converge.
#
# Notes: In our ravine the best momentum is about 0.67, and a real run needs nearer 50 steps,
# because equal roots bring an extra factor $k$. Nesterov's variant measures the gradient where the
# momentum is about to carry the weights. It accelerates on every smooth loss whose curvatures lie
# between two positive bounds.

# %% [markdown] tags=["slide"]
# ## Question: does more momentum always help?
#
# A quadratic bowl is perfectly round, so $\kappa = 1$. You use $\beta = 0.99$, with the best
# learning rate for it. How fast does the error die away?
#
# . . .
#
# > **Answer.** No: here it dies away slowly. The roots multiply to $\beta$, so the convergence rate
# > is never below $\sqrt\beta$. A thousandfold fall takes nearly 1,400 steps, where plain descent
# > could finish in one.
#
# Notes: The ball has almost no friction, and swings through the minimum again and again. Slow waves
# in a loss are a sign to lower the momentum. By the last formula, 0.99 suits a condition number
# near 160,000.

# %% [markdown] tags=["slide"]
# ## Momentum does not average the noise away
#
# In stochastic gradient descent, one batch's gradient has an error $e$. It stays in the sum $g$ for
# many steps.
#
# | | | Why |
# |---|---|---|
# | $\text{its total push}$ | $= -\eta\,(e + \beta e + \beta^2 e + \cdots)$ | it shrinks by $\beta$ at each step |
# | | $= -\frac{\eta}{1 - \beta}\,e$ | a geometric series |
#
# . . .
#
# > The error moves the weights as far as it would in one plain step at the effective rate.
#
# Notes: The sum is carried from batch to batch, and from epoch to epoch. The path does get
# smoother, which is where the myth of averaging comes from. Ask what this predicts for the noise
# floor.

# %% [markdown] tags=["slide"]
# ## The effective rate sets the noise floor
#
# Take last lesson's problem with one feature, in shuffled batches of four.
#
# | Rate $\eta$ | Momentum $\beta$ | The loss settles above its minimum by |
# |---|---|---|
# | 0.025 | 0 | about 0.0001 |
# | 0.025 | 0.9 | about 0.003 |
# | 0.25 | 0 | about 0.003 |
#
# . . .
#
# The first **noise floor** is under a tenth of the last: at so small a rate, an epoch's errors
# nearly cancel.
#
# . . .
#
# > Momentum helps when curvature limits the rate, and not when noise does.
#
# Notes: Have the room work out each row's effective rate: the last two agree. In the first run the
# weights hardly move in an epoch, and at fixed weights the errors of batches dealt without
# replacement sum to zero. The last lesson's formula assumed independent errors.

# %% [markdown] tags=["slide"]
# ## Predict: will this run crawl, or swing?
#
# Each cell is a run on the raw shirts, in batches of 100. Dots mark each row's best rate. Keep the
# square's $\eta = 0.0625$, and set $\beta = 0.99$.
#
# . . .
#
# > **Answer.** It swings. It is underdamped, with almost no friction, and an effective rate of 6.25
# > magnifies the noise.
#
# ![](momentum_map)
#
# Notes: Every cell is a real run of 120 steps, and the right-hand panel follows the one in the
# square. The map shows that the run ends badly, but not how. Someone who stopped there would
# conclude that momentum is harmful, so go on and retune the rate.

# %% [markdown] tags=["slide"]
# ## Compare momenta only at their own best rates
#
# Sweep the rate for each momentum, and judge each run of 120 steps on the validation set.
#
# | Momentum $\beta$ | 0 | 0.8 | 0.9 | 0.95 | 0.99 |
# |---|---|---|---|---|---|
# | Best loss, about | 0.42 | 0.39 | 0.39 | 0.38 | 0.44 |
#
# . . .
#
# At 0.99, the memory of 100 steps is too long for so short a run.
#
# . . .
#
# > Start from $\beta = 0.9$. Keep 0.99 for runs of many thousands of steps.
#
# Notes: The middle values win because they can use an effective rate that plain descent cannot. The
# gain is modest, and centring the pixels did about as well last time. Momentum does not change
# which weights are good, and it reaches the overfitted ones sooner too.

# %% [markdown] tags=["slide"]
# ## Three different rules are all called momentum
#
# Each keeps one vector, which starts at zero.
#
# | Form | The memory | The step | Found in |
# |---|---|---|---|
# | Sum | $g \leftarrow \beta g + \nabla C$ | $w \leftarrow w - \eta g$ | this course, PyTorch |
# | Velocity | $v \leftarrow \beta v - \eta \nabla C$ | $w \leftarrow w + v$ | Keras |
# | Average | $m \leftarrow \beta m + (1 - \beta) \nabla C$ | $w \leftarrow w - \eta m$ | part of the Adam optimiser |
#
# . . .
#
# - If $\eta$ is constant, the **velocity** is $v = -\eta g$, and the steps are ours.
# - The **exponential moving average** is $m = (1 - \beta)\,g$, so its $\eta$ is already the
#   effective rate.
#
# Notes: Have the room multiply the first rule by $-\eta$, and then by $1 - \beta$, to find the
# other two. Adam is an optimiser that builds on the average, and it comes in the assignment. Many
# books also write $\mu$ for the momentum.

# %% [markdown] tags=["slide"]
# ## The same rates give three different runs
#
# On $\tfrac12 w^2$, with $\beta = 0.9$, the rate drops tenfold after step 8. The sum slows at once,
# while the velocity keeps the old rate in its memory.
#
# ![](forms)
#
# Notes: The first two forms lie on top of one another until the dotted line. The average hardly
# moves, because its steps are a tenth of ours. None of the three is wrong, but a rate copied from
# one to another may be.

# %% [markdown] tags=["slide"]
# ## Question: can you copy this learning rate?
#
# A paper uses the average form, $m \leftarrow \beta m + (1 - \beta) \nabla C$, with $\beta = 0.9$
# and $\eta = 0.2$. Your library uses the sum form. Which rate gives the same run?
#
# . . .
#
# > **Answer.** Use $0.2 \times (1 - \beta) = 0.02$. The copied rate would be ten times too large,
# > and no error message would tell you so.
#
# Notes: Ask again for a momentum of 0.99, where the mistake is a hundredfold. The advice is to read
# the update rule in the documentation before copying any number. The last exercise has them
# identify an undocumented optimiser by experiment.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Momentum steps along a decaying sum of gradients. Steady ones add up, and alternating ones
#   cancel.
# - The effective rate is $\eta/(1 - \beta)$. Change $\beta$, and you must retune $\eta$.
# - On a quadratic, a run is stable for $\eta\lambda_{\max} < 2(1 + \beta)$. At best, the number of
#   steps grows as the square root of the condition number.
# - Momentum helps with ravines, and not with noise.
# - Three formulas share the name. Check yours.
#
# Notes: That completes our tools for finding weights. So far we have taken all 784 features as they
# were given. To ask which are worth having we need a measure of information, and the next lesson
# begins to build one.
