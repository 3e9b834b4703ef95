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
# # 13 · Mutual information
#
# A colleague radios in from the field. She has a penguin in front of her, and wants you to guess
# its species. You know that it is one of our 342 birds, and nothing more. Then she mentions which
# island she is standing on. How much has she told you?

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.mutual_information import pictures, scenes

species = cl.load_penguins().y
island = cl.load_penguins(target="island").y
kinds, places = np.unique(species), np.unique(island)
joint = cl.joint_table(species, island)

# %% tags=["figure"] name="counts"
fig, ax = plots.figure(size=(5.6, 2.8))
tally = np.round(joint * len(species)).astype(int)
ax.imshow(tally, cmap="Blues", vmin=0, vmax=220, aspect="auto")
for (row, column), count in np.ndenumerate(tally):
    ax.text(column, row, count, ha="center", va="center", size=13)
ax.set_xticks(range(3), [f"{name}\n({n} birds)" for name, n in zip(places, tally.sum(axis=0))])
ax.set_yticks(range(3), [f"{name}\n({n} birds)" for name, n in zip(kinds, tally.sum(axis=1))])
ax.set(xlabel="island, $y$", ylabel="species, $x$")
plots.show(
    fig,
    alt="Counts of penguins by species and island. Adelie: 44 on Biscoe, 56 on Dream and 51 on "
    "Torgersen. Chinstrap: 68, all on Dream. Gentoo: 123, all on Biscoe.",
)

# %% [markdown]
# **Figure 13.1.** The 342 penguins, counted by species and island.

# %% [markdown]
# If she is on Torgersen, she has told you everything. If she is on Dream, you can rule out one
# species, but are left with nearly a toss of a coin between the others. We want one number for what
# the island is worth, and we cannot use a correlation, since Biscoe is neither more nor less than
# Dream. The number that we shall build is the mutual information. It works for words as well as for
# measurements, and it notices any kind of dependence at all.
#
# You will compute it from a table, prove its properties, and use it to line up two pictures that
# look nothing alike. You will see it report a dependence that is not there, and set a limit on
# every classifier. You need entropy and the KL divergence from
# [the last lesson](12_entropy_and_codes.ipynb).
#
# **Sitting 1 of 2: about 55 minutes.** Conditional entropy, mutual information and a noisy channel.

# %% [markdown]
# ## Joint, marginal and conditional distributions
#
# Call the species $x$ and the island $y$. (In this lesson $y$ is just a second random variable, and
# need not be a label.) Divide each count by 342 and you have the **joint distribution** $P(x, y)$,
# the probability of each *pair* of values. That is what `cl.joint_table` made, with a row for each
# $x$ and a column for each $y$. Adding along a row or down a column gives the distribution of one
# variable alone, its **marginal distribution**:
#
# $$P(x) = \sum_y P(x, y), \qquad P(y) = \sum_x P(x, y).$$
#
# To learn $y$ is to learn which column you are in. Scale that column to sum to 1, and it is the
# **conditional distribution** of $x$:
#
# $$P(x \mid y) = \frac{P(x, y)}{P(y)}.$$
#
# The two are **independent** if every column gives the same distribution, $P(x \mid y) = P(x)$, or
# in other words if $P(x, y) = P(x)\,P(y)$ in every cell.

# %% [markdown]
# For example, $P(\text{Adelie}, \text{Dream}) = 56/342$ and $P(\text{Dream}) = 124/342$, so
# $P(\text{Adelie} \mid \text{Dream}) = 56/124$.
#
# ### Exercise: count the pairs
#
# Write `table_of_pairs(a, b, rows, columns)`, without `cl.joint_table`. The integer vectors `a` and
# `b` hold two values for each sample, those in `a` from 0 to `rows - 1` and those in `b` from 0 to
# `columns - 1`. Return an array of shape `(rows, columns)` whose entry `[i, j]` is the share of the
# samples that have `i` in `a` and `j` in `b`. A value that never occurs keeps its row or column.


# %%
def table_of_pairs(a, b, rows, columns):
    ### BEGIN SOLUTION
    counts = np.zeros((rows, columns))
    for i, j in zip(a, b):
        counts[i, j] += 1
    return counts / len(a)
    ### END SOLUTION


check("table_of_pairs", table_of_pairs)

# %% [markdown]
# ## Conditional entropy
#
# Before the call, your uncertainty is the entropy of the marginal, $H(x)$. After it, you have one
# column's conditional distribution, and that has an entropy of its own.

# %%
print(f"before the call  {cl.entropy(joint.sum(axis=1)):.3f} bits")
for name, column in zip(places, joint.T):
    after = cl.entropy(column / column.sum())
    print(f"on {name:<13} {after:.3f} bits, which happens with probability {column.sum():.3f}")

# %% [markdown]
# To judge the question "which island?" before we hear the answer, we average over the answers, each
# as often as it comes. The result is the **conditional entropy** of $x$ given $y$:
#
# $$\begin{aligned}
# H(x \mid y) &= \sum_y P(y) \Bigl(-\sum_x P(x \mid y) \log_2 P(x \mid y)\Bigr) \\
# &= -\sum_{x, y} P(x, y) \log_2 P(x \mid y).
# \end{aligned}$$
#
# It is the lower bound on the cost of sending $x$ to someone who already has $y$. Here it is
# $0.488 \times 0.832 + 0.363 \times 0.993 + 0.149 \times 0$, or 0.766 bits.
#
# The table as a whole is a distribution over pairs, and its entropy is the **joint entropy**
# $H(x, y)$. Since $P(x, y) = P(y)\,P(x \mid y)$, the surprisal of a pair is the sum of two
# surprisals, $-\log_2 P(y)$ and $-\log_2 P(x \mid y)$. Averaging over all pairs gives the **chain
# rule for entropy**:
#
# $$H(x, y) = H(y) + H(x \mid y). \tag{13.1}$$
#
# To send both, send the island, and then the species in that island's code.

# %% [markdown]
# ### Exercise: conditional entropy
#
# Write `entropy_left(joint)`, which returns $H(x \mid y)$ in bits for a table with a row for each
# $x$ and a column for each $y$. Cells, and even whole columns, may be 0. You may use `cl.entropy`,
# but not `cl.conditional_entropy` or `cl.mutual_information`.


# %%
def entropy_left(joint):
    ### BEGIN SOLUTION
    columns = [column for column in joint.T if column.sum() > 0]
    return sum(column.sum() * cl.entropy(column / column.sum()) for column in columns)
    ### END SOLUTION


check("entropy_left", entropy_left)

# %% tags=["claim"]
assert tally.tolist() == [[44, 56, 51], [0, 68, 0], [123, 0, 0]]
as_numbers = [np.unique(values, return_inverse=True)[1] for values in (species, island)]
assert np.allclose(table_of_pairs(*as_numbers, 3, 3), joint)
assert joint.sum(axis=0).round(3).tolist() == [0.488, 0.363, 0.149]
assert [round(cl.entropy(c / c.sum()), 3) for c in joint.T] == [0.832, 0.993, 0]
assert round(entropy_left(joint), 3) == 0.766
assert np.isclose(cl.entropy(joint), cl.entropy(joint.sum(axis=0)) + entropy_left(joint))

# %% [markdown]
# Every island left you less unsure than before, and it is tempting to think that news always does.
# Reverse the game, so that your colleague names the species and you must guess the island.

# %%
print(f"before the call  {cl.entropy(joint.sum(axis=0)):.3f} bits")
for name, row in zip(kinds, joint):
    print(f"{name:<16} {cl.entropy(row / row.sum()):.3f} bits")
print(f"on average       {cl.conditional_entropy(joint.T):.3f} bits")

# %% [markdown]
# When she says "Adelie", your uncertainty goes *up*. Beforehand Biscoe was a good guess, with
# nearly half of the birds, but Adelies are spread almost evenly over the three islands. One
# observation can raise uncertainty. What it cannot do is raise it *on average*, as we are about to
# prove.

# %% [markdown]
# ## Mutual information and its properties
#
# The **mutual information**, sometimes written $I(x, y)$, is what you expect to save by learning
# $y$:
#
# $$I(x; y) = H(x) - H(x \mid y). \tag{13.2}$$
#
# For the penguins it is $1.5147 - 0.7664 = 0.7483$ bits, so the island is worth about half of the
# species. To see what kind of quantity this is, write both entropies as sums over the cells. We may
# do that for $H(x)$ because $P(x) = \sum_y P(x, y)$:
#
# $$\begin{aligned}
# I(x; y) &= -\sum_{x, y} P(x, y) \log_2 P(x) + \sum_{x, y} P(x, y) \log_2 P(x \mid y) \\
# &= \sum_{x, y} P(x, y) \log_2 \frac{P(x \mid y)}{P(x)}.
# \end{aligned}$$
#
# Now put in $P(x \mid y) = P(x, y)/P(y)$:
#
# $$I(x; y) = \sum_{x, y} P(x, y) \log_2 \frac{P(x, y)}{P(x)\,P(y)}. \tag{13.3}$$
#
# This is the KL divergence between the joint distribution and the product of its marginals.

# %% [markdown]
# Mutual information has five basic properties.
#
# 1. It is symmetric: $I(x; y) = I(y; x)$.
# 2. It is never negative. So $H(x \mid y) \le H(x)$: **conditioning reduces entropy**, on average.
# 3. It is zero if and only if $x$ and $y$ are independent.
# 4. A variable tells everything about itself: $I(x; x) = H(x)$.
# 5. It is at most the smaller of $H(x)$ and $H(y)$.
#
# The first holds because swapping $x$ and $y$ leaves equation (13.3) unchanged. So the information
# cannot tell you which variable is the cause. The second and third are Gibbs' inequality: a KL
# divergence is never negative, and is zero only when its two distributions are equal. The last two
# come from equation (13.2) and symmetry, since $H(x \mid x) = 0$ and no conditional entropy is
# negative. For example, the answer to a yes-or-no question is worth one bit at most.

# %%
unrelated = np.outer(joint.sum(axis=1), joint.sum(axis=0))  # same marginals, but independent
tables = {
    "species and island": joint,
    "island and species": joint.T,
    "if independent": unrelated,
    "species and species": cl.joint_table(species, species),
}
for name, table in tables.items():
    print(f"{name:<20} {cl.mutual_information(table):.8f} bits")

# %% [markdown]
# By the chain rule (13.1), $H(x \mid y) = H(x, y) - H(y)$, which gives a third formula:
#
# $$I(x; y) = H(x) + H(y) - H(x, y). \tag{13.4}$$

# %% tags=["figure"] name="bars"
whole, shared = cl.entropy(joint), cl.mutual_information(joint)
only_x, only_y = cl.conditional_entropy(joint), cl.conditional_entropy(joint.T)
fig, ax = plots.figure(size=(7.0, 2.4))
for level, begin, width, name, colour in [
    (3, 0, whole, "the pair, $H(x, y)$", "#DDDDDD"),
    (2, 0, only_x + shared, "species, $H(x)$", plots.SKY),
    (1, only_x, shared + only_y, "island, $H(y)$", plots.ORANGE),
    (0, 0, only_x, r"$H(x \mid y)$", plots.SKY),
    (0, only_x, shared, "$I(x; y)$", "white"),
    (0, only_x + shared, only_y, r"$H(y \mid x)$", plots.ORANGE),
]:
    ax.barh(level, width, 0.8, begin, color=colour, edgecolor=plots.BLACK, lw=0.8)
    ax.text(begin + width / 2, level, f"{name} = {width:.3f}", ha="center", va="center")
ax.set(xlabel="bits", yticks=[], xlim=(0, 2.25))
plots.show(
    fig,
    alt="Bars along an axis of bits. The pair has 2.21 bits. The species' 1.51 bits start from the "
    "left and the island's 1.45 end at the right. They overlap by 0.75 bits, the information.",
)

# %% [markdown]
# **Figure 13.2.** The entropies of the penguins' species and island, laid along their joint entropy
# from opposite ends. The overlap is the mutual information. Many books draw this as a Venn diagram.

# %% [markdown]
# ### Exercise: mutual information
#
# Write `shared_bits(joint)`, which returns $I(x; y)$ in bits without calling
# `cl.mutual_information`. Any of the formulas will pass, but try equation (13.3). A cell that is 0
# adds nothing.


# %%
def shared_bits(joint):
    ### BEGIN SOLUTION
    if_independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    seen = joint > 0
    return np.sum(joint[seen] * np.log2(joint[seen] / if_independent[seen]))
    ### END SOLUTION


check("shared_bits", shared_bits)

# %% tags=["claim"]
assert round(shared_bits(joint), 8) == 0.74834606 and np.isclose(shared_bits(joint.T), shared)
assert round(only_x + shared, 4) == 1.5147 and round(only_x, 4) == 0.7664
assert round(shared, 4) == 0.7483 and round(whole, 2) == 2.21
assert cl.entropy(joint[0] / joint[0].sum()) > cl.entropy(joint.sum(axis=0)) > only_y
assert cl.mutual_information(unrelated) == 0
assert np.isclose(shared_bits(tables["species and species"]), only_x + shared)

# %% [markdown]
# ## The binary symmetric channel
#
# The wire of the last lesson delivered every bit faithfully. Suppose instead that it flips each bit
# with probability $f$, independently of the rest. This is the **binary symmetric channel**, and $f$
# is its crossover probability. Let $x$ be the bit that is sent and $y$ the one that arrives. If 0
# and 1 are sent equally often, the joint distribution is
#
# | | $y = 0$ | $y = 1$ |
# |---|---|---|
# | $x = 0$ | $(1 - f)/2$ | $f/2$ |
# | $x = 1$ | $f/2$ | $(1 - f)/2$ |
#
# Here $H(x) = 1$. Whichever bit arrives, it is wrong with probability $f$, so each column has the
# binary entropy $H_2(f)$, and what gets through is
#
# $$I(x; y) = 1 - H_2(f) = 1 + f \log_2 f + (1 - f) \log_2 (1 - f). \tag{13.5}$$

# %% [markdown]
# > **Predict.** If one bit in ten is flipped, do nine tenths of the information get through? And
# > which is the worst wire: $f = 0.5$ or $f = 1$?
#
# <details><summary>Answer</summary>
#
# Only 0.531 bits get through. The receiver does not know *which* bits were flipped, so every one of
# them is in doubt. The worst wire has $f = 0.5$. One that always lies is as good as one that never
# does, since you can flip everything back.
#
# </details>
#
# The explorer sends a picture, one bit to a pixel. Find roughly the $f$ that loses half of the
# information. Then make the picture mostly white, and see whether any wire delivers a whole bit.

# %% name="channel"
explore(scenes.noisy_channel())

# %% [markdown]
# **Figure 13.3.** A picture before and after a binary symmetric channel. Right: the mutual
# information between a sent and a received pixel, which is at most the sent pixel's entropy
# (dotted).

# %% [markdown]
# Half of the information is lost at about $f = 0.11$. Past $f = 0.5$, the picture comes back as a
# negative: information measures whether $x$ can be *worked out* from $y$, and not whether they are
# equal. When nine pixels in ten are white, even a perfect channel delivers only 0.469 bits, because
# that is all there was to send.
#
# The greatest $I(x; y)$ over all distributions of the input is the **channel capacity**. Here it is
# $1 - H_2(f)$ (Problem 13.5). Shannon's noisy-channel coding theorem says that long codes can carry
# information at any lower rate with as few errors as we like, and at no higher rate.

# %% tags=["claim"]
through = {f: cl.mutual_information(scenes.channel_table(0.5, f)) for f in (0, 0.1, 0.11, 0.5, 1)}
assert np.allclose(list(through.values()), [1, 0.531, 0.5, 0, 1], atol=5e-4)
assert np.isclose(through[0.1], 1 + 0.1 * np.log2(0.1) + 0.9 * np.log2(0.9))
assert round(cl.mutual_information(scenes.channel_table(0.9, 0)), 3) == 0.469

# %% [markdown]
# **Sitting 2 of 2: about 50 minutes.** Images, small samples, and the limits on a classifier.
#
# ## The information between neighbouring pixels
#
# Every position in a photograph gives us a sample of a pair: the grey level there, and the level a
# fixed distance to the right. We sort the levels into 16 ranges, or **bins**, which keeps the table
# small. A table of such counts is called a joint histogram.


# %%
def information(a, b):
    """The bits shared by two arrays of discrete values, paired entry by entry."""
    return cl.mutual_information(cl.joint_table(np.ravel(a), np.ravel(b)))


distances = [1, 2, 4, 8, 16, 32, 64]
levels, nearby = {}, {}
for name in ("camera", "chelsea", "grass"):
    grey = levels[name] = np.minimum(16 * cl.load_photo(name), 15).astype(int)
    nearby[name] = [information(grey[:, :-step], grey[:, step:]) for step in distances]
    print(f"{name:<8} a pixel has {information(grey, grey):.2f} bits", end=", ")
    print(f"and shares {nearby[name][0]:.2f} with the next")

# %% tags=["figure"] name="neighbours"
fig, axes = plots.figure(3, size=(7.6, 2.8), width_ratios=(1, 1, 1.35))
for ax, step in zip(axes, (1, 64)):
    pairs = cl.joint_table(levels["camera"][:, :-step].ravel(), levels["camera"][:, step:].ravel())
    ax.imshow(np.sqrt(pairs).T, cmap="Blues", vmin=0, vmax=0.25, origin="lower")
    ax.set(xlabel="a pixel's level", ylabel="the other's level", title=f"camera, {step} apart")
    ax.set(xticks=[0, 5, 10, 15], yticks=[0, 5, 10, 15])
for (name, bits), marker in zip(nearby.items(), plots.MARKERS):
    axes[2].plot(distances, bits, marker=marker, label=name)
axes[2].set(xscale="log", xlabel="distance (pixels)", ylabel="information (bits)", ylim=(-0.1, 3))
axes[2].set_xticks(distances, distances)
axes[2].minorticks_off()
axes[2].legend(loc="upper right", borderaxespad=0, labelspacing=0.2)
plots.show(
    fig,
    alt="The joint distribution of neighbouring pixels is a narrow diagonal. At 64 pixels apart it "
    "is spread out. Information falls with distance: slowly for the cameraman, faster for the "
    "cat, and to almost nothing within 4 pixels for grass.",
)

# %% [markdown]
# **Figure 13.4.** Left and middle: the joint distribution of two grey levels, 1 and 64 pixels
# apart. Darker cells are more probable. Right: their mutual information against distance, in three
# photographs (Chelsea is a cat).

# %% [markdown]
# In the cameraman's picture, a pixel tells 2.14 of the next one's 3.39 bits. His sky and coat are
# so large that even distant pixels share something. Neighbouring pixels largely repeat each other,
# which is why coding their changes saved bits.

# %% tags=["claim"]
assert round(nearby["camera"][0], 2) == 2.14 and nearby["camera"][-1] > 0.5
assert round(information(levels["camera"], levels["camera"]), 2) == 3.39
assert nearby["grass"][2] < 0.05 and nearby["chelsea"][-1] < 0.05

# %% [markdown]
# ## Image registration
#
# A hospital takes two scans of one head with different scanners, and wants to lay one over the
# other. This is **image registration**, or alignment. The obvious method is to slide the second
# until the mean squared difference of the grey levels is least. But bone is bright in a CT scan and
# dark in most MRI scans, so the levels do not agree even when the pictures do. Yet in the right
# position, the level in one picture should *predict* the level in the other. That suggests another
# method:
#
# 1. For each shift, pair the pixels that lie over each other.
# 2. Make the joint distribution of their binned levels.
# 3. Keep the shift whose table has the most mutual information.

# %% [markdown]
# We imitate the two scanners with one photograph. The second copy has been moved sideways, given a
# little noise, and passed through one of three sensors. The last of them shows both black and white
# as bright, and the greys between as dark.
#
# > **Predict.** The second picture is a negative of the first. At the right shift, will the squared
# > difference be at its least, at its greatest, or neither? And the information?
#
# <details><summary>Answer</summary>
#
# Both are at their greatest. At the right shift every black pixel lies on a white one, which is as
# different as can be, and also perfectly predictable.
#
# </details>
#
# Line up the bands with the first sensor, watching the joint distribution as you come close. Then
# try the other sensors, and ask of each curve whether it would have led you to the same place.

# %% name="alignment"
explore(scenes.alignment())

# %% [markdown]
# **Figure 13.5.** Registering two sensors' pictures of one scene. Left: both, in alternate bands.
# Middle: the joint distribution of their grey levels. Right: two scores for each shift.

# %% [markdown]
# At a shift of 5 the table collapses from a cloud to a thin curve, which is the sensor's response:
# a rising line, a falling line, or a V. The information peaks there for all three, although we
# never told it what shape to look for. The squared difference finds the shift only when the sensors
# agree. A correlation, which looks for a straight line, could cope with the negative but not with
# the V.
#
# ### Exercise: align them yourself
#
# Write `aligning_shift(fixed, moving, reach)`. The two pictures are integer arrays of one shape,
# already binned. To shift by `s`, use `np.roll(moving, s, axis=1)`, which moves the picture `s`
# pixels to the right and wraps it round. Of the whole numbers from `-reach` to `reach`, both
# included, return the `s` for which the shifted picture shares most information with `fixed`. There
# will be no tie. You may use anything in `cl`.


# %%
def aligning_shift(fixed, moving, reach):
    ### BEGIN SOLUTION
    def bits(s):
        shifted = np.roll(moving, s, axis=1)
        return cl.mutual_information(cl.joint_table(fixed.ravel(), shifted.ravel()))

    return max(range(-reach, reach + 1), key=bits)
    ### END SOLUTION


check("aligning_shift", aligning_shift)

# %% tags=["claim"]
for seed in range(3):
    for sensor in scenes.SENSORS:
        bits, difference = scenes.shift_scores(sensor, seed)
        assert scenes.SHIFTS[bits.argmax()] == 5
        assert (scenes.SHIFTS[difference.argmin()] == 5) == (sensor == "the same")
    assert scenes.SHIFTS[scenes.shift_scores("negative", seed)[1].argmax()] == 5

# %% [markdown]
# ## Estimating information from a sample
#
# We have been treating shares in a sample as if they were true probabilities, which gives the
# **plug-in estimate** of the information. With 342 birds, that can go badly wrong. Give each bird a
# random number, which can say nothing about its species.

# %%
rng = np.random.default_rng(0)
lottery = rng.integers(1_000_000_000, size=len(species))
print(f"the species holds             {information(species, species):.3f} bits")
print(f"a random number tells         {information(lottery, species):.3f} bits")
print(f"the same number, in two bins  {information(lottery > 5e8, species):.3f} bits")

# %% [markdown]
# The random number seems to tell us everything. No two birds have the same number, so each value
# has a row of the table to itself, with one bird in it, and within that row the species is certain.
# The table has memorised the sample, which is [overfitting](01_learning_from_data.ipynb). Any
# unbinned measurement can do the same, so `cl.joint_table` refuses real values.
#
# Binning shrinks the error without removing it. In a finite sample, chance makes the table depart a
# little from independence. Since information is never negative, these departures cannot cancel: the
# estimate is biased upwards. To see what chance alone gives, shuffle one of the variables, which
# keeps both marginals and destroys any real link, and measure again. Comparing a score with many
# such shuffles is a **permutation test**.

# %%
mass = cl.load_penguins(["body_mass_g"]).X[:, 0]
bin_counts = [2, 3, 5, 8, 12, 20, 32, 50, 80]
measured, by_chance = [], []
for bins in bin_counts:
    edges = np.linspace(mass.min(), mass.max(), bins + 1)[1:-1]
    binned = np.digitize(mass, edges)  # the number of each bird's bin
    measured.append(information(binned, species))
    by_chance.append(np.mean([information(rng.permutation(binned), species) for _ in range(100)]))

sizes = [10, 20, 40, 80, 160, 342]
in_few = []
for n in sizes:
    draws = [(rng.choice(island, n), rng.choice(species, n)) for _ in range(200)]  # independent
    in_few.append(np.mean([information(a, b) for a, b in draws]))

# %% tags=["figure"] name="bias"
fig, (left, right) = plots.figure(2)
left.plot(bin_counts, measured, marker="o", label="as measured")
left.plot(bin_counts, by_chance, marker="^", label="after shuffling")
left.set(xscale="log", xlabel="number of bins", ylabel="information (bits)", ylim=(0, 1))
left.set(title="Body mass and species, 342 birds")
left.set_xticks(bin_counts, bin_counts)
right.plot(sizes, in_few, "^", color=plots.ORANGE, ms=7, label="mean of 200 trials")
right.plot(sizes, 4 / (2 * np.array(sizes) * np.log(2)), ":", color=plots.BLACK, label="formula")
right.set(xscale="log", xlabel="number of birds, $n$", ylabel="information (bits)", ylim=(0, 0.4))
right.set(title="Island and species, drawn independently")
right.set_xticks(sizes, sizes)
for ax, where in ((left, "center right"), (right, "upper right")):
    ax.minorticks_off()
    ax.legend(loc=where)
plots.show(
    fig,
    alt="Left: the measured information between mass and species keeps rising with the number of "
    "bins, and so does that of shuffled data, from 0 to about 0.3 bits. Right: independent "
    "variables seem to share about 0.3 bits in samples of 10, falling in proportion to 1 over n.",
)

# %% [markdown]
# **Figure 13.6.** The bias of the plug-in estimate. Left: more bins raise the estimate, even after
# shuffling. Right: independent variables seem to share information in small samples. The dotted
# line is equation (13.6).

# %% [markdown]
# A few bins reveal real information, but many more add mostly bias. The shuffled score is the bias
# when there is no link. With a real link the bias can be smaller, so we compare the two scores, and
# do not subtract them. A formula from statistics, which we shall not prove, predicts the shuffled
# score. For independent variables with $m_x$ and $m_y$ values, and several samples to each cell,
# chance alone gives on average
#
# $$I \approx \frac{(m_x - 1)(m_y - 1)}{2n \log 2} \text{ bits}. \tag{13.6}$$
#
# For our 3 × 3 table of 342 birds that is 0.008, so the 0.748 bits that we found are real. Keep
# tables small, and when in doubt, shuffle.

# %% tags=["claim"]
assert np.isclose(information(lottery, species), information(species, species))
assert information(lottery > 5e8, species) < 0.03
assert measured[2] > measured[0] + 0.05 and by_chance[2] < 0.03 and 0.25 < by_chance[-1] < 0.4
assert 0 < measured[-1] - measured[4] < by_chance[-1] - by_chance[4]
assert 0.24 < in_few[0] < 0.38 and round(4 / (2 * 342 * np.log(2)), 3) == 0.008
assert np.allclose(in_few[2:], 4 / (2 * np.array(sizes[2:]) * np.log(2)), rtol=0.35)

# %% [markdown]
# ## Conditional mutual information
#
# Your colleague calls again, and this time you must guess the island. She says that the bird is
# heavier than most. That helps, for heavy birds are mostly on Biscoe. But would it still help if
# she had already told you the species? Let us measure within each species.

# %%
heavy = mass > np.median(mass)
print(f"all birds  {information(heavy, island):.4f} bits")
for name in kinds:
    these = species == name
    bits = information(heavy[these], island[these])
    print(f"{name:<10} {bits:.4f} bits, in a share {these.mean():.3f} of the birds")

# %% [markdown]
# Within a species, mass tells almost nothing about the island. For Chinstraps and Gentoos the
# island is already settled, and a heavy Adelie lives where a light one does. Mass only hinted at
# the species.
#
# To name this, let $c$ be the thing that we want to know, $z$ what we know already, and $x$ the
# news. The **conditional mutual information** is the mutual information within each value of $z$,
# averaged over those values:
#
# $$I(x; c \mid z) = \sum_z P(z)\; I(x; c \text{ among the cases with that } z).$$
#
# Each term is an entropy of $c$ before hearing $x$, less one after. Averaged over $z$, they become
# conditional entropies, where $H(c \mid x, z)$ is what is left of $c$ given the pair:
#
# $$I(x; c \mid z) = H(c \mid z) - H(c \mid x, z).$$
#
# Add $I(z; c) = H(c) - H(c \mid z)$ to this, and $H(c \mid z)$ cancels. What remains is
# $H(c) - H(c \mid x, z)$, the information in the pair. This is the **chain rule for mutual
# information**:
#
# $$I(x, z; c) = I(z; c) + I(x; c \mid z). \tag{13.7}$$

# %% [markdown]
# In words, what two clues tell together is what the first tells, plus what the second *adds*. (The
# comma joins $x$ and $z$ into one variable, and the semicolon parts the two sides.) For the
# penguins, mass tells 0.263 bits about the island, and adds 0.0002 to the species.
#
# Being an average of informations, $I(x; c \mid z)$ is never negative. When it is zero, $x$ and $c$
# are **conditionally independent** given $z$. It can be smaller *or larger* than $I(x; c)$. Go back
# to the useless channel with $f = 0.5$, and let $z$ say whether a bit was flipped. Alone, the
# received bit tells nothing of the one that was sent. Given $z$, it tells everything.

# %%
sent, flipped = rng.random((2, 10_000)) < 0.5
received = sent != flipped
for name, these in {"all": slice(None), "flipped": flipped, "not flipped": ~flipped}.items():
    print(f"{name:<12} {information(received[these], sent[these]):.3f} bits")

# %% [markdown]
# ### Exercise: conditional mutual information
#
# Write `information_given(joint)`. The table now has three axes: `joint[i, j, k]` is the
# probability that $x$, $c$ and $z$ take their $i$th, $j$th and $k$th values, and the whole sums
# to 1. Return $I(x; c \mid z)$ in bits. Some values of $z$ may never occur. You may use anything
# in `cl`.


# %%
def information_given(joint):
    ### BEGIN SOLUTION
    layers = [joint[:, :, k] for k in range(joint.shape[2]) if joint[:, :, k].sum() > 0]
    return sum(layer.sum() * cl.mutual_information(layer / layer.sum()) for layer in layers)
    ### END SOLUTION


check("information_given", information_given)

# %% tags=["claim"]
triples = np.zeros((2, 3, 3))
np.add.at(triples, (heavy.astype(int), as_numbers[1], as_numbers[0]), 1 / 342)
assert round(information(heavy, island), 3) == 0.263 and np.mean(island[heavy] == "Biscoe") > 0.5
assert round(information_given(triples), 4) == 0.0002
assert np.isclose(
    information(3 * heavy + as_numbers[0], island), shared + information_given(triples)
)
assert information(received, sent) < 0.002 and information(received[flipped], sent[flipped]) > 0.99

# %% [markdown]
# ## The data-processing inequality
#
# Can a clever computation make a measurement $x$ tell more about a class $c$? Let $z$ be computed
# from $x$ alone, perhaps with added noise. Then $z$ and $c$ are conditionally independent given
# $x$, and we call $c \to x \to z$ a **Markov chain**. Write the chain rule (13.7) in both orders:
#
# $$I(z; c) + I(x; c \mid z) = I(x; c) + I(z; c \mid x).$$
#
# The last term is zero, and the second is never negative. This gives the **data-processing
# inequality**:
#
# $$I(z; c) \le I(x; c). \tag{13.8}$$
#
# > Computing a feature can make information easier to use, but cannot add any.

# %% [markdown]
# ## Fano's inequality
#
# A classifier computes a guess $\hat c$ from $x$. Suppose that there are $m$ classes, and that the
# guess is wrong with probability $P_e$. Let the bit $e$ say whether it is wrong. Given $\hat c$,
# the class settles $e$, so learning $c$ is the same as learning $e$ and then $c$. By the chain rule
# (13.1), with $\hat c$ known throughout,
#
# $$H(c \mid \hat c) = H(e \mid \hat c) + H(c \mid e, \hat c).$$
#
# The first term on the right is at most $H(e) = H_2(P_e)$. The second is at most
# $P_e \log_2 (m - 1)$, since a right guess leaves no doubt, and a wrong one leaves $m - 1$ classes.
# And the guess tells no more than $x$ does, by inequality (13.8), so the left side is at least
# $H(c \mid x)$. This gives **Fano's inequality**:
#
# $$H_2(P_e) + P_e \log_2 (m - 1) \ \ge\ H(c \mid x) = H(c) - I(x; c). \tag{13.9}$$
#
# The left side rises until $P_e = 1 - 1/m$, the error of a blind guess. To get a bound, find by
# trial the $P_e$ at which the two sides are equal. The island leaves 0.766 bits of the species
# unknown, and with $m = 3$ the left side reaches that just above $P_e = 0.15$. So no classifier
# that sees only the island can have an error below 15%. The bound need not be reached. The best
# classifier names each island's commonest species, and is wrong for 29% of the birds.

# %% tags=["figure"] name="fano"
plots.show(
    pictures.fano_bound(joint),
    alt="The least possible error against conditional entropy. For three classes it rises from 0 "
    "to 67% at 1.58 bits, and for two classes to 50% at 1 bit. The best guess of species from "
    "island lies above the bound, at 0.77 bits and 29%.",
)

# %% [markdown]
# **Figure 13.7.** Fano's lower bound on any classifier's error, against the uncertainty that its
# input leaves about the class. With three classes, the shaded region is impossible.

# %% tags=["claim"]
assert pictures.fano_bits(0.15, 3) < only_x < pictures.fano_bits(0.155, 3)
assert np.all(np.diff([pictures.fano_bits(e, 3) for e in np.linspace(0.01, 2 / 3, 50)]) > 0)
assert round(100 * (1 - joint.max(axis=0).sum())) == 29
assert information(island == "Biscoe", species) < shared

# %% [markdown]
# ## In scikit-learn (optional)
#
# The function `mutual_info_score` takes the two lists of values, and answers in *nats*. It treats
# every different value as a category, so bin measurements first.
#
# ```python
# from sklearn.metrics import mutual_info_score
#
# species, island = cl.load_penguins().y, cl.load_penguins(target="island").y
# bits = mutual_info_score(species, island) / np.log(2)
# np.isclose(bits, cl.mutual_information(cl.joint_table(species, island)))  # True
# ```

# %% [markdown]
# ## What to remember
#
# - $H(x \mid y)$ is the uncertainty left once $y$ is known. One observation can raise uncertainty,
#   but on average $H(x \mid y) \le H(x)$.
# - $I(x; y) = H(x) - H(x \mid y)$ is symmetric, never negative, and zero only under independence.
# - Unbinned values and small samples inflate its estimate. Shuffle to see what chance alone gives.
# - $I(x; c \mid z)$ is what $x$ adds to $z$. It can be less than $I(x; c)$, or more.
# - Processing cannot add information, and by Fano's inequality too little information forces
#   errors.

# %% [markdown]
# **$x$ is equally likely to be $-1$, $0$ or $1$, and $y = x^2$. Their correlation is 0. What is
# their mutual information?**
#
# <details><summary>Answer</summary>
#
# Since $x$ settles $y$, $H(y \mid x) = 0$, and the information is all of $H(y)$. It is the entropy
# of $(\tfrac13, \tfrac23)$, or 0.918 bits. Uncorrelated does not mean independent.
#
# </details>
#
# **One patient in 100 has a disease. A test is positive, and the chance is now one half. The doctor
# is far less sure than before, so was the test's information negative?**
#
# <details><summary>Answer</summary>
#
# No. This one result raised the entropy from 0.081 bits to 1. But the result is rare, and the usual
# negative one lowers it. Information is the average saving over both, which is never negative.
#
# </details>
#
# Let $c$ be the class of an image and $x$ one of its features, and we have a way to say what that
# feature is worth, and what it adds to another. [The next lesson](14_feature_selection.ipynb) uses
# both to choose a few good features out of hundreds.

# %% tags=["claim"]
assert round(information([-1, 0, 1], [1, 0, 1]), 3) == 0.918
assert round(cl.entropy([0.01, 0.99]), 3) == 0.081

# %% [markdown]
# ## Problems
#
# **Problem 13.1.** Two bits have the joint distribution below. (a) Find $H(x)$, $H(y)$ and
# $H(x, y)$. (b) Find $H(x \mid y)$, $H(y \mid x)$ and $I(x; y)$. (c) Does either value of $y$ leave
# you less sure of $x$ than you were before?
#
# | | $y = 0$ | $y = 1$ |
# |---|---|---|
# | $x = 0$ | 1/2 | 1/4 |
# | $x = 1$ | 0 | 1/4 |
#
# <details><summary>Solution</summary>
#
# (a) The marginal distributions are $(\tfrac34, \tfrac14)$ for $x$ and $(\tfrac12, \tfrac12)$ for
# $y$. So $H(x) = 0.811$ bits and $H(y) = 1$. The three cells that occur have surprisals 1, 2 and 2,
# so $H(x, y) = 1.5$.
#
# (b) By the chain rule (13.1), $H(x \mid y) = 1.5 - 1 = 0.5$ and
# $H(y \mid x) = 1.5 - 0.811 = 0.689$. By equation (13.4), $I(x; y) = 0.811 + 1 - 1.5 = 0.311$ bits.
#
# (c) Yes. Given $y = 1$, both values of $x$ are equally likely, and the entropy rises to 1 bit.
# Given $y = 0$ it falls to 0, and the average of 0.5 is below $H(x)$.
#
# </details>
#
# **Problem 13.2.** A *binary erasure channel* never flips a bit, but with probability $a$ it
# delivers a blank in its place. (a) Find $I(x; y)$ in terms of $H(x)$, and so the capacity. (b) Is
# it better to have one bit in ten erased, or one in ten flipped?
#
# <details><summary>Solution</summary>
#
# (a) If a 0 or a 1 arrives, $x$ is certain. A blank is equally likely for either input, so it
# leaves the distribution of $x$ as it was. Hence $H(x \mid y) = a\,H(x)$, and
# $I(x; y) = (1 - a)\,H(x)$. This is greatest for equally likely inputs, so the capacity is $1 - a$.
#
# (b) Erased. The capacity is 0.9 bits, against 0.531 from equation (13.5), because the receiver
# knows which bits were damaged.
#
# </details>
#
# **Problem 13.3.** A fair bit $c$ passes through a binary symmetric channel with $f = 0.1$, and
# comes out as $x$. That passes through a second, independent channel of the same kind, and comes
# out as $z$. Find $I(x; c)$, $I(z; c)$, $I(z; c \mid x)$ and $I(x; c \mid z)$.
#
# <details><summary>Solution</summary>
#
# By equation (13.5), $I(x; c) = 1 - H_2(0.1) = 0.531$ bits. The bit $z$ differs from $c$ when
# exactly one channel flips, which has probability $2 \times 0.1 \times 0.9 = 0.18$. So
# $I(z; c) = 1 - H_2(0.18) = 0.320$ bits, which is less, as the data-processing inequality requires.
#
# The three form a Markov chain, so $I(z; c \mid x) = 0$, and the pair $(x, z)$ tells just the 0.531
# bits of $x$. By the chain rule (13.7), $I(x; c \mid z) = 0.531 - 0.320 = 0.211$ bits.
#
# </details>
#
# **Problem 13.4.** (a) Two classes are equally common. How much information must the features have
# about the class, if a classifier is to have an error of 5%? (b) Four classes are equally common,
# and the features have 1.2 bits of information about the class. Can any classifier have an error of
# 10% or less?
#
# <details><summary>Solution</summary>
#
# (a) With $m = 2$ and $H(c) = 1$, Fano's inequality (13.9) becomes $I(x; c) \ge 1 - H_2(P_e)$. At
# $P_e = 0.05$ that is 0.714 bits.
#
# (b) No. Here $H(c \mid x) = 2 - 1.2 = 0.8$ bits. The left-hand side of inequality (13.9) is
# $H_2(0.1) + 0.1 \log_2 3 = 0.627$, which is too small, and a lower error makes it smaller still.
#
# </details>
#
# **Problem 13.5.** Prove that the capacity of the binary symmetric channel is $1 - H_2(f)$.
#
# <details><summary>Solution</summary>
#
# By symmetry, $I(x; y) = H(y) - H(y \mid x)$. Whichever bit is sent, the output is flipped with
# probability $f$, so $H(y \mid x) = H_2(f)$ for every distribution of the input. The output has two
# values, so $H(y) \le 1$, and $I(x; y) \le 1 - H_2(f)$. By equation (13.5), equally likely inputs
# reach this bound.
#
# </details>
#
# **Problem 13.6.** Let $z = g(x)$, for some function $g$. (a) Prove that $H(z) \le H(x)$. (b) Prove
# that, if $g$ is one-to-one, then $I(z; c) = I(x; c)$ for every $c$. What does this say about
# taking the negative of a picture?
#
# <details><summary>Solution</summary>
#
# (a) Write the chain rule (13.1) in both orders: $H(z) + H(x \mid z) = H(x) + H(z \mid x)$. The
# last term is 0, since $x$ determines $z$, and $H(x \mid z) \ge 0$. So $H(z) \le H(x)$.
#
# (b) Since $z$ is computed from $x$, inequality (13.8) gives $I(z; c) \le I(x; c)$. But $x$ can
# also be computed from $z$, which gives the opposite inequality, so the two are equal. Taking a
# negative is one-to-one on grey levels, so it does not change the mutual information with another
# picture.
#
# </details>
#
# **Problem 13.7.** Fano's inequality says that little information forces errors. Show that much
# information also prevents them: with two classes, guessing the more probable class for each $x$
# has an error of at most $\tfrac12 H(c \mid x)$. You may use the fact that $H_2$ is concave.
#
# <details><summary>Solution</summary>
#
# Let $e(x) \le \tfrac12$ be the probability of the less probable class, given $x$. The error is
# $\sum_x P(x)\,e(x)$, and $H(c \mid x) = \sum_x P(x)\,H_2(e(x))$. A concave function lies above its
# chords. The chord of $H_2$ from $(0, 0)$ to $(\tfrac12, 1)$ is the line $2e$, so
# $H_2(e(x)) \ge 2\,e(x)$. Averaging over $x$ shows that $H(c \mid x)$ is at least twice the error.
#
# </details>

# %% tags=["claim"]
pair = np.array([[2, 1], [0, 1]]) / 4
entropies = [cl.entropy(p) for p in (pair.sum(axis=1), pair.sum(axis=0), pair)]
assert np.round(entropies, 3).tolist() == [0.811, 1, 1.5]
assert [round(cl.conditional_entropy(p), 3) for p in (pair, pair.T)] == [0.5, 0.689]
assert round(cl.mutual_information(pair), 3) == 0.311
assert np.isclose(cl.mutual_information([[0.45, 0.05, 0], [0, 0.05, 0.45]]), 0.9)
link = 2 * scenes.channel_table(0.5, 0.1)
chain = np.einsum("cx,xz->xcz", link / 2, link)
assert np.allclose(chain.sum(axis=0), scenes.channel_table(0.5, 0.18))
assert round(cl.mutual_information(chain.sum(axis=0)), 3) == 0.320
assert round(information_given(chain), 3) == 0.211 and information_given(chain.T) < 1e-12
assert round(1 - pictures.fano_bits(0.05, 2), 3) == 0.714
assert round(pictures.fano_bits(0.1, 4), 3) == 0.627
assert all(cl.entropy([e, 1 - e]) >= 2 * e - 1e-12 for e in np.linspace(0, 0.5, 51))

# %% [markdown]
# ## Further reading
#
# - Thomas Cover and Joy Thomas, *Elements of Information Theory*, second edition, 2006, chapter 2.
#   Every identity of this lesson with a formal proof. Sections 2.8 and 2.10 have the
#   data-processing and Fano inequalities.
# - David MacKay, *Information Theory, Inference, and Learning Algorithms*, chapters 8 to 10. The
#   way from mutual information to channel capacity and the noisy-channel coding theorem, which we
#   only stated.
# - Josien Pluim, Antoine Maintz and Max Viergever, "Mutual-information-based registration of
#   medical images: a survey", *IEEE Transactions on Medical Imaging* 22, 2003. How our search over
#   shifts is made to work on real scans.

# %% [markdown] tags=["glossary"]
# - **bin**: One of the ranges into which a measurement is sorted, to make it discrete.
# - **binary symmetric channel**: A channel that flips each bit independently, with a fixed
#   crossover probability.
# - **chain rule for entropy**: The identity $H(x, y) = H(y) + H(x \mid y)$.
# - **chain rule for mutual information**: The identity $I(x, z; c) = I(z; c) + I(x; c \mid z)$.
# - **channel capacity**: The greatest mutual information between a channel's input and output, over
#   all distributions of the input.
# - **conditional distribution**: The distribution of one variable when another is known,
#   $P(x \mid y) = P(x, y)/P(y)$.
# - **conditional entropy**: The entropy $H(x \mid y)$ that is left in $x$ once $y$ is known,
#   averaged over $y$.
# - **conditional mutual information**: What $x$ tells about $c$ when $z$ is known already, written
#   $I(x; c \mid z)$.
# - **conditionally independent**: Independent within each value of a third variable.
# - **data-processing inequality**: Nothing computed from $x$ alone can tell more about $c$ than $x$
#   does.
# - **Fano's inequality**: A lower bound on the error of any guess at $c$ from $x$, in terms of
#   $H(c \mid x)$.
# - **image registration** (image alignment): Finding the movement that lays one picture of a scene
#   over another.
# - **joint distribution**: The probability $P(x, y)$ of each pair of values of two variables.
# - **joint entropy**: The entropy $H(x, y)$ of a joint distribution.
# - **marginal distribution**: The distribution of one variable alone, found by summing a joint
#   distribution over the other.
# - **Markov chain**: A sequence of variables in which each depends on the earlier ones only through
#   the one just before it.
# - **mutual information**: The average fall in the entropy of one variable on learning another,
#   $I(x; y) = H(x) - H(x \mid y)$.
# - **permutation test**: Comparing a score with the scores that come from shuffling one of the
#   variables.
# - **plug-in estimate**: An estimate that treats the shares in a sample as the true probabilities.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Compute** what one variable tells about another, from a table.
# - **Prove** the properties of this mutual information.
# - **Detect** information that a small sample has invented.
# - **Bound** the error of every classifier.
#
# All variables are discrete. We need the **entropy** of a variable $x$ with probabilities $P(x)$,
# its uncertainty in bits:
#
# $$H(x) = -\sum_x P(x) \log_2 P(x)$$
#
# Notes: Ask for the entropy of a fair coin and of a two-headed one, to wake up the last lesson. We
# shall also need the KL divergence and Gibbs' inequality, which are restated when they come. The
# first sitting ends with the noisy channel.

# %% [markdown] tags=["slide"]
# ## How much does the island tell about the species?
#
# A colleague picks one of our 342 penguins at random. You must guess its species, and she tells you
# the island.
#
# ![](counts)
#
# Notes: Ask which island they would most like to hear: Torgersen settles the matter, while Dream
# leaves nearly a toss of a coin. We want one number for the whole table. A correlation will not do,
# since Biscoe is neither more nor less than Dream.

# %% [markdown] tags=["slide"]
# ## One table holds three kinds of distribution
#
# Write $x$ for the species, and $y$ for the island.
#
# | Distribution | Definition | For Adelies and Dream |
# |---|---|---|
# | **joint** | $P(x, y)$, for each pair | $56/342$ |
# | **marginal** | $P(y) = \sum_x P(x, y)$ | $124/342$ |
# | **conditional** | $P(x \mid y) = P(x, y)/P(y)$ | $56/124$ |
#
# . . .
#
# > $x$ and $y$ are **independent** if $P(x, y) = P(x)\,P(y)$ for every pair.
#
# Notes: Go back to the counts, and point at a cell, a column's total, and the column scaled to sum
# to 1. Under independence every column gives the same conditional distribution. Warn them that y is
# just a second variable today, and need not be a label.

# %% [markdown] tags=["slide"]
# ## Conditional entropy is the uncertainty that is left
#
# The species $x$ starts with $H(x) = 1.515$ bits.
#
# | Island $y$ | Biscoe | Dream | Torgersen |
# |---|---|---|---|
# | its probability, $P(y)$ | 0.488 | 0.363 | 0.149 |
# | entropy of the species there | 0.832 | 0.993 | 0 |
#
# . . .
#
# The average, weighted by $P(y)$, is the **conditional entropy**:
#
# $$H(x \mid y) = -\sum_{x, y} P(x, y) \log_2 P(x \mid y) = 0.766 \text{ bits}$$
#
# Notes: We are judging the question "which island?" before we hear its answer, so each answer
# counts as often as it comes. On the board, multiply each column's entropy by P(y) to get the
# double sum. It is the lower bound on the cost of sending x to someone who has y.

# %% [markdown] tags=["slide"]
# ## A pair's entropy can be counted in two stages
#
# The **joint entropy** $H(x, y)$ is the entropy of the pair. Each sum runs over all pairs.
#
# | | | Why |
# |---|---|---|
# | $H(x, y)$ | $= -\sum P(x, y) \log_2 \big[P(y)\,P(x \mid y)\big]$ | $P(x, y) = P(y)\,P(x \mid y)$ |
# | | $= -\sum P(x, y) \big[\log_2 P(y) + \log_2 P(x \mid y)\big]$ | the log of a product |
# | | $= H(y) + H(x \mid y)$ | $\sum_x P(x, y) = P(y)$ |
#
# . . .
#
# > This is the **chain rule for entropy**: send $y$, and then $x$ given $y$.
#
# Notes: This is equation (13.1). For the penguins, send the island, and then the species in a code
# made for that island. Ask for the same rule in the other order, which we shall use too.

# %% [markdown] tags=["slide"]
# ## Question: can news leave you less sure?
#
# Reverse the game, and guess the island, whose entropy is 1.445 bits. Your colleague says "Adelie".
#
# . . .
#
# > **Answer.** Yes. Adelies are spread almost evenly, so the entropy rises to 1.578 bits. Averaged
# > over the species, it falls to 0.697.
#
# ![](counts)
#
# Notes: Have them compare the top row with the totals under the columns. Beforehand Biscoe was a
# good guess, with nearly half of the birds. Either of the other species settles the island, and we
# are about to prove that the average can never rise.

# %% [markdown] tags=["slide"]
# ## Mutual information is the average saving
#
# The **mutual information** is the uncertainty about $x$ before learning $y$, less the uncertainty
# afterwards:
#
# $$I(x; y) = H(x) - H(x \mid y)$$
#
# . . .
#
# For the species $x$ and the island $y$:
#
# $$I(x; y) = 1.5147 - 0.7664 = 0.7483 \text{ bits}$$
#
# > The island removes about half of our uncertainty about the species.
#
# Notes: This is equation (13.2), and the number that the opening slide asked for. Some books write
# a comma for the semicolon. It belongs to the whole table, and not to any one island.

# %% [markdown] tags=["slide"]
# ## Information is the departure from independence
#
# | | | Why |
# |---|---|---|
# | $I(x; y)$ | $= \sum_{x, y} P(x, y) \big[\log_2 P(x \mid y) - \log_2 P(x)\big]$ | both entropies as sums over pairs |
# | | $= \sum_{x, y} P(x, y) \log_2 \frac{P(x \mid y)}{P(x)}$ | join the logarithms |
# | | $= \sum_{x, y} P(x, y) \log_2 \frac{P(x, y)}{P(x)\,P(y)}$ | $P(x \mid y) = P(x, y)/P(y)$ |
#
# . . .
#
# > This is the **KL divergence** between the joint distribution and the product of its marginals.
#
# Notes: The first line may write H(x) as a sum over pairs because P(x) is the sum of its row. The
# last is equation (13.3), in which an empty cell adds nothing. Ask what happens to it if x and y
# change places.

# %% [markdown] tags=["slide"]
# ## Mutual information has five basic properties
#
# For any discrete variables $x$ and $y$:
#
# 1. It is **symmetric**: $I(x; y) = I(y; x)$.
# 2. It is **never negative**, so $H(x \mid y) \le H(x)$.
# 3. It is **zero** if and only if $x$ and $y$ are independent.
# 4. A variable tells **everything about itself**: $I(x; x) = H(x)$.
# 5. It is **at most** the smaller of $H(x)$ and $H(y)$.
#
# Notes: By the first, information cannot say which variable is the cause. The second is often read
# as "conditioning reduces entropy", which holds on average. By the fifth, a yes-or-no question is
# worth one bit at most. Let the room try to prove each before you go on.

# %% [markdown] tags=["slide"]
# ## Each property has a proof of one line
#
# Recall **Gibbs' inequality:** a KL divergence is never negative, and is zero only for equal
# distributions.
#
# | Property | Proof |
# |---|---|
# | symmetric | swapping $x$ and $y$ leaves the KL divergence as it is |
# | never negative | Gibbs' inequality |
# | zero just if independent | Gibbs again: zero means $P(x, y) = P(x)\,P(y)$ |
# | $I(x; x) = H(x)$ | $H(x \mid x) = 0$ |
# | at most $H(x)$, and $H(y)$ | $H(x \mid y) \ge 0$, and then symmetry |
#
# Notes: The first three come from the KL form, and the last two from the definition as a saving.
# The lesson checks them on the penguins: 0.748 bits either way round, 0 for an independent table
# with the same marginals, and 1.515 for the species with itself.

# %% [markdown] tags=["slide"]
# ## The information is where two entropies overlap
#
# Put the chain rule, $H(x \mid y) = H(x, y) - H(y)$, into the definition:
#
# $$I(x; y) = H(x) + H(y) - H(x, y)$$
#
# ![](bars)
#
# Notes: This is equation (13.4). Have the room read the chain rule off the bars in both orders, and
# then the fifth property. Many books draw the same thing as a Venn diagram.

# %% [markdown] tags=["slide"]
# ## Question: does uncorrelated mean no information?
#
# Let $x$ be $-1$, $0$ or $1$, each equally likely, and let $y = x^2$.
#
# Their correlation is 0. What is $I(x; y)$?
#
# . . .
#
# > **Answer.** It is 0.918 bits. Since $x$ settles $y$, $H(y \mid x) = 0$, and the information is
# > all of $H(y)$: the entropy of $(\tfrac13, \tfrac23)$.
#
# Correlation looks for a straight line. Mutual information notices any dependence.
#
# Notes: Give them a minute, and hint that symmetry lets them choose the easier direction. Sketch
# the three points, which make a V. That shape returns when we line up two pictures.

# %% [markdown] tags=["slide"]
# ## On a noisy wire, a fair bit loses the flips' entropy
#
# A **binary symmetric channel** flips each bit independently, with the **crossover probability**
# $f$. Send a fair bit $x$, and receive $y$.
#
# | | | Why |
# |---|---|---|
# | $I(x; y)$ | $= 1 - H(x \mid y)$ | a fair bit has $H(x) = 1$ |
# | | $= 1 - H_2(f)$ | whatever arrives is wrong with probability $f$ |
#
# Here $H_2(f) = -f \log_2 f - (1 - f) \log_2 (1 - f)$ is the **binary entropy**.
#
# . . .
#
# > Flip one bit in ten, and only 0.531 bits get through.
#
# Notes: Before the last press, ask whether nine tenths of the information survive when a tenth of
# the bits are flipped. They do not, because the receiver cannot tell which were flipped, so every
# bit is in doubt. This is equation (13.5).

# %% [markdown] tags=["slide"]
# ## Predict: what if nine pixels in ten are white?
#
# Each pixel is sent as one bit. Will a perfect wire still deliver a whole bit for each?
#
# . . .
#
# > **Answer.** No: it delivers 0.469 bits, which is all the entropy that there was to send.
#
# ![](channel)
#
# Notes: First slide f from end to end, with half of the pixels white. Half of the information is
# gone by about 0.11, and all of it at 0.5. Then take predictions, set f to 0, raise the share of
# white, and watch the dotted ceiling fall.

# %% [markdown] tags=["slide"]
# ## A wire that always lies loses nothing
#
# Information asks whether $x$ can be worked out from $y$, and not whether they are equal.
#
# ![](channel#3)
#
# Notes: Ask which wire is the worst, and expect some to say this one. The receiver has only to flip
# everything back. The useless wire is at one half, where what arrives is independent of what was
# sent.

# %% [markdown] tags=["slide"]
# ## Capacity is the most that a channel can carry
#
# The **channel capacity** is the greatest $I(x; y)$ between input and output, over all
# distributions of the input $x$.
#
# For independent flips with probability $f$, it is $1 - H_2(f)$ bits for each bit sent.
#
# . . .
#
# > **Shannon's theorem.** At any **rate** (bits of message for each bit sent) below capacity, long
# > enough codes make errors as rare as we like. Above it, no code can.
#
# Notes: Ask how well sending every bit three times would do. We only state the noisy-channel coding
# theorem, and Problem 13.5 proves the formula for the capacity. The first sitting ends here.

# %% [markdown] tags=["slide"]
# ## Neighbouring pixels largely repeat each other
#
# Sort grey levels into 16 ranges, or **bins**, and count pairs of pixels (darker is commoner). In
# the "camera" photograph, a pixel tells 2.14 of the next one's 3.39 bits. The other two photographs
# are of a cat ("chelsea") and of grass.
#
# ![](neighbours)
#
# Notes: Open the second sitting by asking what an independent table would look like here. The
# cameraman's sky and coat are so large that even distant pixels share something, while grass
# forgets within four pixels. This redundancy will spoil our first choice of features in the next
# lesson.

# %% [markdown] tags=["slide"]
# ## Information can line up pictures that look unlike
#
# **Image registration** lays one picture of a scene over another. But bone is bright in a CT scan,
# and dark in most MRI scans.
#
# In the right position, one grey level should still *predict* the other.
#
# . . .
#
# 1. For each shift, pair the pixels that lie over each other.
# 2. Make the joint distribution of their binned levels.
# 3. Keep the shift with the most mutual information.
#
# Notes: Ask first how they would line up two scans of one head. Someone will propose the least mean
# squared difference of the grey levels, which assumes that the two scanners agree. The next slide
# tries both methods.

# %% [markdown] tags=["slide"]
# ## Predict: what if the second picture is a negative?
#
# The usual score, the mean squared difference of the grey levels, is least at the true shift, 5.
# For a negative, will it still be? And the information?
#
# . . .
#
# > **Answer.** Both are greatest there. Black lies on white: as different as can be, and as
# > predictable.
#
# ![](alignment)
#
# Notes: With the same sensor, move the shift to 5 and watch the cloud collapse to a line. Take
# predictions before you choose the negative. Ask of each curve whether it would have led to the
# right place.

# %% [markdown] tags=["slide"]
# ## Information needs no straight-line relation
#
# This sensor shows black and white as bright, and mid-greys as dark. The information still peaks at
# the true shift, and the squared difference is not least there.
#
# ![](alignment#4)
#
# Notes: Point at the V in the middle, which is the sensor's response. We never told the method what
# shape to look for. A correlation could cope with the negative, but not with this.

# %% [markdown] tags=["slide"]
# ## A random number seems to tell everything
#
# The **plug-in estimate** treats the shares in a sample as true probabilities. Give each of the 342
# birds a huge random number.
#
# | Clue | Estimated bits about the species |
# |---|---|
# | the species itself | 1.515 |
# | the random number | 1.515 |
# | the same number, in two bins | almost 0 |
#
# . . .
#
# > No two birds share a number, so the table memorises the sample.
#
# Notes: Ask what the true information is, before you show the reason. Each value has one bird to
# itself, and within that row the species is certain, which is overfitting. Any unbinned measurement
# can do the same.

# %% [markdown] tags=["slide"]
# ## More bins and fewer samples inflate the estimate
#
# Shuffling one variable destroys any real link, and shows what chance alone gives. Comparing a
# score with many shuffles is a **permutation test**. The dotted formula is on the next slide.
#
# ![](bias)
#
# Notes: On the left the first few bins reveal real information, and later ones raise the shuffled
# curve faster than the measured one, so do not subtract them. On the right the true answer is zero.
# Chance departures from independence cannot cancel, because information is never negative.

# %% [markdown] tags=["slide"]
# ## The bias grows with the table, and falls as $1/n$
#
# Take $n$ samples of two **independent** variables, with $m_x$ and $m_y$ values. With several
# samples to each cell, the plug-in estimate averages
#
# $$I \approx \frac{(m_x - 1)(m_y - 1)}{2n \log 2} \text{ bits}$$
#
# where $\log$ is the natural logarithm.
#
# . . .
#
# > For 3 species, 3 islands and 342 birds, chance gives 0.008 bits. So our 0.748 bits are real.
#
# Notes: This is equation (13.6), which we take from statistics without proof. Ask what doubling the
# bins of both variables does to it: roughly four times the bias, once there are many bins. Keep
# tables small, and when in doubt, shuffle.

# %% [markdown] tags=["slide"]
# ## A clue may add almost nothing to what you know
#
# Being heavy (above the median mass) tells 0.263 bits about a bird's island.
#
# . . .
#
# Now let $c$ be what we want (island), $z$ what we know (species), and $x$ the news (heavy or not).
# The **conditional mutual information** is the information within each value of $z$, averaged:
#
# $$I(x; c \mid z) = H(c \mid z) - H(c \mid x, z)$$
#
# . . .
#
# > Given the species, being heavy adds 0.0002 bits about the island.
#
# Notes: Heavy birds are mostly on Biscoe, but only because they are mostly Gentoos. The last term
# is what is left of c when both x and z are known. As an average of informations, the whole is
# never negative.

# %% [markdown] tags=["slide"]
# ## Two clues tell the first, plus what the second adds
#
# Write $I(x, z; c)$ for what the pair $(x, z)$ tells about $c$.
#
# | | | Why |
# |---|---|---|
# | $I(x, z; c)$ | $= H(c) - H(c \mid x, z)$ | the definition |
# | | $= H(c) - H(c \mid z) + H(c \mid z) - H(c \mid x, z)$ | subtract and add |
# | | $= I(z; c) + I(x; c \mid z)$ | two savings in turn |
#
# . . .
#
# > This is the **chain rule for mutual information**.
#
# Notes: This is equation (13.7). Spend a moment on the punctuation: the comma joins two variables
# into one, the semicolon parts the two sides, and the bar marks what is known already. The next
# lesson chooses features with this rule.

# %% [markdown] tags=["slide"]
# ## Question: can knowing $z$ make a clue worth more?
#
# A fair bit $c$ goes down a wire that flips bits at random, half of the time, and arrives as $x$.
# Let $z$ say whether it was flipped.
#
# What are $I(x; c)$ and $I(x; c \mid z)$?
#
# . . .
#
# > **Answer.** They are 0 and 1 bit. Alone, $x$ is independent of $c$. Given $z$, you can undo the
# > flip.
#
# Conditioning can lower the information, or raise it.
#
# Notes: Many will expect conditioning to lower information, as it lowers entropy. Set this beside
# the heavy penguins, where it did. The same example returns in the next lesson as XOR.

# %% [markdown] tags=["slide"]
# ## Processing cannot add information
#
# Compute $z$ from $x$ alone, perhaps with independent noise. Then $z$ and the class $c$ are
# **conditionally independent**: independent for each value of $x$.
#
# | | | Why |
# |---|---|---|
# | $I(z; c)$ | $\le I(z; c) + I(x; c \mid z)$ | information is never negative |
# | | $= I(x; c) + I(z; c \mid x)$ | the chain rule, in both orders |
# | | $= I(x; c)$ | conditional independence: $I(z; c \mid x) = 0$ |
#
# . . .
#
# > This is the **data-processing inequality**: $I(z; c) \le I(x; c)$.
#
# Notes: This is inequality (13.8), and we call c → x → z a Markov chain. Ask why anyone computes
# features, if that is so. A feature can make information easier to use, for instance by a linear
# classifier, though it cannot add any.

# %% [markdown] tags=["slide"]
# ## To correct a guess, first say whether it is wrong
#
# A classifier guesses the class $c$ from $x$, and answers $\hat c$. The bit $e$ says whether the
# guess is wrong.
#
# | | | Why |
# |---|---|---|
# | $H(c \mid x)$ | $\le H(c \mid \hat c)$ | data processing: $\hat c$ is computed from $x$ |
# | | $= H(c, e \mid \hat c)$ | $c$ and $\hat c$ settle $e$, so it adds nothing |
# | | $= H(e \mid \hat c) + H(c \mid e, \hat c)$ | the chain rule, within each value of $\hat c$ |
#
# . . .
#
# > Two doubts are left: is the guess wrong, and if so, what is the class?
#
# Notes: Tell it as a message in two parts, sent to someone who has the guess. The last line is
# equation (13.1), applied to the cases with one guess and then averaged over the guesses. Ask how
# large each part can be.

# %% [markdown] tags=["slide"]
# ## A good guess leaves little uncertainty
#
# There are $m$ classes. The guess $\hat c$ is wrong with probability $P_e$, so $H(e) = H_2(P_e)$.
#
# | | | Why |
# |---|---|---|
# | $H(e \mid \hat c)$ | $\le H_2(P_e)$ | conditioning cannot raise entropy |
# | $H(c \mid e, \hat c)$ | $\le (1 - P_e) \cdot 0 + P_e \log_2 (m - 1)$ | a right guess leaves no doubt, and a wrong one $m - 1$ classes |
# | $H(c \mid x)$ | $\le H_2(P_e) + P_e \log_2 (m - 1)$ | add the two doubts |
#
# . . .
#
# > This is **Fano's inequality**. It holds for every classifier that sees only $x$.
#
# Notes: The second line averages over right and wrong guesses, and uses the last lesson's bound:
# equally likely outcomes have the most entropy. Ask what is left of it with two classes. This is
# inequality (13.9).

# %% [markdown] tags=["slide"]
# ## So too little information forces errors
#
# The island leaves 0.766 bits of the species unknown.
#
# By Fano's inequality, no classifier that sees only the island has an error below 15%.
#
# The best one gets 29% wrong.
#
# ![](fano)
#
# Notes: Go up from 0.766 on the axis to the curve for three classes, and then on to the marked
# point. The best classifier names each island's commonest species, so the bound need not be
# reached. No optimiser and no model can enter the shaded region: only better features help.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - $I(x; y) = H(x) - H(x \mid y)$ is the average uncertainty about $x$ that $y$ removes.
# - It is symmetric, never negative, and zero only under independence.
# - Many bins and small samples inflate its estimate. Shuffle to see what chance alone gives.
# - $I(x; c \mid z)$ is what $x$ adds to $z$ about $c$. It can be less than $I(x; c)$, or more.
# - Processing cannot add information, and too little information forces errors.
#
# Notes: Set the lesson's five exercises. Next time c is the class of a picture and x is one of its
# pixels, and we use both kinds of information to choose a few good features out of hundreds.
