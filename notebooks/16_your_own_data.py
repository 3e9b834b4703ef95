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
# # 16 · Your own data
#
# Until now, whenever a run went wrong, the paragraph above it had told you why. Your own runs will
# come with no such paragraph. You will get two **learning curves**, or loss curves: the training
# loss and the validation loss as the run goes on. You will have to work back from their shapes to
# the cause.
#
# So this last lesson begins in a clinic, with one healthy run and five sick ones. Each is logistic
# regression trained by SGD, and each has a different fault. When you have diagnosed and repaired
# them all, you will take a table or a folder of pictures of your own, and go from the file to a
# result that you can defend. You need [the three sets](01_learning_from_data.ipynb),
# [the learning rate](05_learning_rate.ipynb),
# [regularisation](08_training_logistic_regression.ipynb) and
# [mini-batches](10_stochastic_gradient_descent.ipynb).
#
# **Sitting 1 of 3: about 55 minutes.** Reading learning curves, and three faults of optimisation.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.your_own_data import scenes
from course_lib.paths import DATA

# %% tags=["figure"] name="clinic"
fig, axes = plots.figure(3, 2, size=(7.6, 4.8), sharex=True)
for ax, (name, chart) in zip(axes.flat, scenes.patients().items()):
    scenes.draw_chart(ax, chart, name)
fig.supxlabel("sample gradients spent", size=10.5)
fig.supylabel("loss (nats)", size=10.5)
fig.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=2)
plots.show(
    fig,
    alt="Six charts of training and validation loss. Healthy: both fall and level off close "
    "together. A: both leap about. B: both stay flat at 0.69. C: both rise and fall in a regular "
    "wave. D: the training loss falls while the validation loss turns upwards. E: both fall "
    "together, very low.",
)

# %% [markdown]
# **Figure 16.1.** Learning curves of six runs of logistic regression. Run B tells male penguins
# from female by four measurements, and the others tell pullovers from coats by their 784 pixels.
# The vertical scales differ. The dotted line is always at $\log 2 = 0.693$, the loss of giving both
# classes the probability $\tfrac12$.

# %% [markdown]
# > **Predict.** The five faults are overfitting, sorted batches, leakage, a rate too high, and
# > unscaled features. Match them to the letters, and write your guesses down.
#
# <details><summary>Answer</summary>
#
# A has a rate too high, B has unscaled features, C has sorted batches, D is overfitting, and E has
# a leak. If you took E for the healthiest of the six, you have seen why leaks go unnoticed.
#
# </details>

# %% [markdown]
# ## Reading learning curves
#
# Many sick runs would recover if we waited long enough, so waiting is not allowed. Every run gets a
# **budget** of 6,000 sample gradients, spent as 600 steps on batches of ten, and a repair must work
# within the same budget. We put three questions to a chart, always in this order.
#
# 1. Does the training loss fall well below that of a **baseline**, a model that ignores the
#    features?
# 2. Does it fall calmly, and settle?
# 3. Does the validation loss follow it, and should we believe it if it does?
#
# The first two are about optimising, and the third is about generalising. There is no sense in
# asking whether a model generalises before it has learnt anything.

# %% [markdown]
# Here is the healthy run. `scenes.train` is the loop that you wrote in
# [lesson 10](10_stochastic_gradient_descent.ipynb), and it records both losses after every ten
# steps. A single record is noisy, so by a run's *ending* we shall mean its average loss over the
# last fifth of the budget. As in that lesson, the pixels lie between 0 and 1, and we subtract the
# mean training image.

# %%
training, dev = scenes.centre(*scenes.clothes())  # each is a pair (X, y), with y = 1 for a coat
healthy = scenes.train(training, dev, rate=0.1)
print(f"{len(training[1]):,} training and {len(dev[1])} validation pictures")
print(f"the run ends at {healthy}")

# %% [markdown]
# Its validation loss is a little above its training loss, which is normal. The weights were fitted
# to one set and not to the other.
#
# The first question needs some care. The baseline loss is $\log 2$ only when the classes are
# equally common, as ours are. If a share $q$ of the labels are 1, a model that ignores the features
# and always predicts $q$ has a training loss of $-q \log q - (1 - q)\log(1 - q)$. That is the
# [entropy](12_entropy_and_codes.ipynb) of the label, in nats. When one class is much rarer than
# another, we speak of **class imbalance**. With $q = 0.05$ the baseline is 0.199, so a run can fall
# smoothly from 0.693 to 0.2, and have learnt only its bias.
#
# ### Exercise: the baseline loss
#
# Write `baseline_loss(y_train, y_dev)`. Both are arrays of 0s and 1s, and the first has some of
# each. A model gives every sample the same probability of being a 1: the share of 1s in the
# training set. Return its mean cross-entropy on the validation set, in nats.


# %%
def baseline_loss(y_train, y_dev):
    ### BEGIN SOLUTION
    q = y_train.mean()
    return -y_dev.mean() * np.log(q) - (1 - y_dev.mean()) * np.log(1 - q)
    ### END SOLUTION


check("baseline_loss", baseline_loss)

# %% tags=["claim"]
ward = scenes.patients()
rare = 1.0 * (np.arange(20) == 0)
assert round(baseline_loss(rare, rare), 3) == 0.199
assert abs(baseline_loss(training[1], dev[1]) - np.log(2)) < 0.005
assert np.allclose(healthy.dev, ward["healthy"].dev) and 0.3 < healthy.ending[0] < healthy.ending[1]
same = cl.sgd(cl.LogisticLoss(*training), np.zeros(785), 0.1, 10, epochs=5, record_every=10)
assert np.allclose(same.path, healthy.path) and same.steps[-1] == 600

# %% [markdown]
# ## Learning rate, feature scaling and shuffling
#
# **Patient A** leaps about with no rhythm, and is often worse off than when it started. It does not
# explode as the squared loss would, because a logistic gradient is bounded: the error
# $\hat y - y$ is never more than 1 in size. Each step overshoots, and the next overshoots back. Its
# rate was 3. The test for this fault is also the cure. Divide the rate by three, and run again.

# %%
for rate in (3, 1, 0.3, 0.1, 0.03, 0.01):
    print(f"η = {rate:<5} {scenes.train(training, dev, rate)}")

# %% [markdown]
# The validation loss is lowest at 0.1. Below that the runs are calm but unfinished, since the
# budget ends while they are still on their way down. With a fixed budget, a rate can be too low as
# well.
#
# **Patient B** is flat, and that looks like the opposite fault. Its rate is a mere $10^{-7}$, so
# surely it should be raised. We try it, in both directions.

# %%
MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
birds = cl.load_table(DATA / "penguins/penguins.csv", target="sex", features=MEASUREMENTS)
(X_birds, male), (X_others, others_male) = cl.split(birds.X, birds.y == "male", (0.6, 0.4))

for rate in (1e-9, 1e-8, 1e-7, 1e-6, 1e-5):
    print(f"η = {rate:<6} {scenes.train((X_birds, male), (X_others, others_male), rate)}")

# %% [markdown]
# The run goes from too slow to unstable with nothing in between. A sweep that has no good rate in
# it is the mark of an ill-conditioned loss: the direction of greatest curvature sets the stability
# limit, and the useful directions hardly move. To confirm it, look at the columns.

# %%
for name, column in zip(MEASUREMENTS, X_birds.T):
    print(f"{name:<18} mean {column.mean():>6.0f}   standard deviation {column.std():>5.1f}")

scale = cl.standardiser(X_birds)
repaired = scenes.train((scale(X_birds), male), (scale(X_others), others_male), rate=0.1)
print(f"standardised, η = 0.1: {repaired}")

# %% [markdown]
# The mass is in the thousands, and the depth of the bill is about 17. Standardising brings the
# condition number at the start from over ten billion to about 27, and the same budget now goes a
# long way. Notice that the rate had to rise a millionfold. After any change of scale, sweep again.
#
# Notice too that the validation birds were scaled by the *training* birds' means and spreads. The
# scaling is part of the model. A weight that was learnt for "one standard deviation heavier" must
# mean the same number of grams for every bird that comes later, even one that comes alone.
#
# ### Exercise: scaling new samples
#
# Write `scale_like(X_train, X_new)`, without `cl.standardiser` or `cl.standardise`. Both arrays
# have $d$ columns. Return `X_new`, with each column standardised by the mean and the standard
# deviation (as `np.std` gives it) of that column of `X_train`. Real tables often have a constant
# column. Where the standard deviation is 0, divide by 1 instead.


# %%
def scale_like(X_train, X_new):
    ### BEGIN SOLUTION
    constant = np.ptp(X_train, axis=0) == 0  # rounding can leave its `std` just above 0
    return (X_new - X_train.mean(axis=0)) / np.where(constant, 1, X_train.std(axis=0))
    ### END SOLUTION


check("scale_like", scale_like)

# %% tags=["claim"]
tried = [scenes.train(training, dev, rate) for rate in (3, 1, 0.3, 0.1, 0.03, 0.01)]
assert np.argmin([run.ending[1] for run in tried]) == 3
on_slide = [(0.32, 0.63), (0.29, 0.43), (0.31, 0.40), (0.35, 0.40), (0.42, 0.45)]
assert np.allclose([run.ending for run in tried[1:]], on_slide, atol=0.01)
assert tried[0].ending[0] > 0.5 and tried[0].ending[1] > 1
assert np.sum(ward["A"].training > 0.7) > 15 and np.allclose(tried[0].dev, ward["A"].dev)
assert all(run.training[-1] < run.training[-13] for run in tried[4:])
for rate in np.logspace(-9, -5, 9):
    assert scenes.train((X_birds, male), (X_others, others_male), rate).ending[0] > 0.68
assert np.allclose(scenes.train((X_birds, male), (X_others, others_male), 1e-7).dev, ward["B"].dev)
before, after = (cl.LogisticLoss(X, male).hessian(np.zeros(5)) for X in (X_birds, scale(X_birds)))
assert np.linalg.cond(before) > 1e10 and round(np.linalg.cond(after)) == 27
assert repaired.ending[1] < 0.3 and round(X_birds[:, 1].mean()) == 17
assert np.allclose(scale_like(X_birds, X_others), scale(X_others))

# %% [markdown]
# **Patient C** is unsteady too, but it has a rhythm. It peaks about every 600 gradients, which is
# twice in each pass through the 1,200 pictures. Random noise knows nothing of epochs, so a pattern
# that repeats with them must come from the order of the data. Here all the pullovers come before
# all the coats, and nobody shuffled them. The model is taught for half an epoch that everything is
# a pullover, and then that everything is a coat. Each half ends in a peak.

# %%
in_order = scenes.by_class(training)
for shuffle in (False, True):
    run = scenes.train(in_order, dev, rate=0.5, shuffle=shuffle)
    says_coat = cl.with_ones(dev[0]) @ run.path[-1] > 0
    print(f"shuffle={shuffle!s:<6} {run}, says coat {says_coat.mean():.0%} of the time")

# %% [markdown]
# About half of the validation set are coats, and the sorted run ends biased towards the class that
# it saw last. Had we recorded the loss only once an epoch, we should have caught every wave at the
# same point, and seen a smooth curve that was merely rather high.

# %% [markdown]
# You can detect this fault without training at all. A label that is 1 with probability $q$ has the
# variance $q(1 - q)$, so the share of 1s in a random batch of $B$ has a variance of about
# $q(1 - q)/B$. Let $q_b$ be the share that we actually find in batch $b$, and compare:
#
# $$\text{batch imbalance} = \frac{\text{mean over the batches of } (q_b - q)^2}{q(1 - q)/B}.
#   \tag{16.1}$$
#
# For shuffled data this is near 1. For sorted data nearly every $q_b$ is 0 or 1, like a single
# label, so the numerator is about $q(1 - q)$ and the ratio is about $B$.
#
# ### Exercise: is it shuffled?
#
# Write `batch_imbalance(y, batch_size)`, which returns the ratio (16.1). The array `y` holds both
# 0s and 1s, and $q$ is its mean. The batches are its first `batch_size` entries, then the next
# `batch_size`, and so on. Assume that none are left over.


# %%
def batch_imbalance(y, batch_size):
    ### BEGIN SOLUTION
    q, shares = y.mean(), y.reshape(-1, batch_size).mean(axis=1)
    return np.mean((shares - q) ** 2) / (q * (1 - q) / batch_size)
    ### END SOLUTION


check("batch_imbalance", batch_imbalance)

# %% tags=["claim"]
assert batch_imbalance(in_order[1], 10) > 9.8 and 0.7 < batch_imbalance(training[1], 10) < 1.3
waves, mixed = (scenes.train(in_order, dev, 0.5, shuffle=shuffle) for shuffle in (False, True))
assert np.allclose(waves.dev, ward["C"].dev) and waves.ending[1] > mixed.ending[1] + 0.05
assert np.mean(cl.with_ones(dev[0]) @ waves.path[-1] > 0) > 0.65 and 0.45 < dev[1].mean() < 0.55
assert (waves.training[6:-1:6] > np.maximum(waves.training[3:-6:6], waves.training[9::6])).all()
assert np.corrcoef(waves.training[13:49], waves.training[25:])[0, 1] > 0.95

# %% [markdown]
# Faults seldom come one at a time. The next run is on the same pullovers and coats, just as they
# might come off a disk: pixels from 0 to 255, one class after the other, and a rate that somebody
# thought was small. Every setting of the controls is a real run on the same budget.
#
# > **Predict.** Suppose that you shuffle, and scale and centre the pixels, but leave the rate at
# > $10^{-5}$. Which chart of Figure 16.1 will the run look like?
#
# <details><summary>Answer</summary>
#
# Like B, flat at 0.69. Dividing the pixels by 255 divides the curvature along their weights by
# $255^2$, which is about 65,000, so a rate that was too high is now far too low. A correct repair
# can look like a new illness until you retune the rate.
#
# </details>
#
# Repair the run, by bringing the validation loss below 0.4. Then undo one repair at a time, and see
# whether any rate can make up for it.

# %% name="repair"
explore(scenes.repair_a_run())

# %% [markdown]
# **Figure 16.2.** A run on pullovers and coats that starts with three faults, and a control for
# each. It reaches the target only with centred pixels, a shuffled order and a new learning rate.

# %% [markdown]
# The run needs all three repairs, with $\eta = 0.1$. Sorted data comes close, because a small rate
# averages over many batches, and so over both classes. But it cannot use the larger rates. Mend the
# data first and sweep the rate last, since the best rate depends on everything else.

# %% tags=["claim"]
endings = {
    (pixels, order): np.array([run.ending[1] for run in scenes.repairs(pixels, order)])
    for pixels in ("0 to 255", "scaled and centred")
    for order in ("by class", "shuffled")
}
neither, raw, ordered, both = endings.values()
assert neither.min() > np.log(2) and raw.min() > 0.4 and round(ordered.min(), 2) == 0.41
assert np.array(scenes.RATES)[both < 0.4].tolist() == [0.1] and (ordered > both)[-4:].all()
assert round(both[scenes.RATES.index(1e-5)], 2) == 0.69

# %% [markdown]
# **Sitting 2 of 3: about 50 minutes.** Two faults of generalisation, and a workflow for your own
# data.
#
# ## Overfitting and early stopping
#
# **Patient D** passes the first two questions easily. Its training loss falls further than the
# healthy run's, and calmly. But its validation loss turns round early and climbs. It has only 100
# pictures from which to learn 785 weights, and it is overfitting. We know three remedies.
# **Early stopping** keeps the weights from the moment when the validation loss was least.
# Regularisation adds an L2 penalty to the loss. And we can get more data.

# %%
few = training[0][:100], training[1][:100]
overfitted = scenes.train(few, dev, rate=0.2)
regularised = scenes.train(few, dev, rate=0.2, l2=0.03)
more_data = scenes.train(training, dev, rate=0.2)
stop = overfitted.dev.argmin()
early = overfitted.training[stop], overfitted.dev[stop]

print(f"as it came       {overfitted}")
print(f"stopped early    training {early[0]:.3f}, validation {early[1]:.3f}")
print(f"L2 penalty 0.03  {regularised}")
print(f"1,200 pictures   {more_data}")

# %% tags=["figure"] name="remedies"
fig, ax = plots.figure(size=(7.0, 3.2))
ax.plot(scenes.SPENT, overfitted.dev, "--", color=plots.RED, label="patient D")
ax.plot(scenes.SPENT, regularised.dev, "-", color=plots.BLUE, lw=1.1, label="L2 penalty")
ax.plot(scenes.SPENT, more_data.dev, ":", color=plots.GREEN, lw=1.5, label="1,200 pictures")
ax.plot(scenes.SPENT[stop], early[1], "*", color=plots.BLACK, ms=12, label="early stopping")
ax.set(xlabel="sample gradients spent", ylabel="validation loss (nats)", ylim=(0.37, 0.6))
fig.legend(loc="outside upper center", ncols=4)
plots.show(
    fig,
    alt="Patient D's validation loss falls to 0.46, marked by a star, and then climbs steadily to "
    "0.55. With an L2 penalty it stays near 0.47. With more pictures it falls to about 0.41.",
)

# %% [markdown]
# **Figure 16.3.** Overfitting and three remedies. With 100 training pictures, the validation loss
# soon turns and climbs. Early stopping ends the run at the star, an L2 penalty prevents the climb,
# and more data does better than either.

# %% [markdown]
# Every remedy makes the training loss worse and the validation loss better. Early stopping and
# regularisation do about equally well, and neither matches more data. They can stop a model from
# fitting accidents, but they cannot tell it anything new.
#
# ## Data leakage
#
# **Patient E** is what became of D when its owner heard that more data is best. They took five
# photographs of each of the same 100 garments (we imitate that by adding a little noise, a simple
# kind of **data augmentation**), shuffled the 500 photographs, and held out a fifth as the
# validation set. The gap closed at once. Nothing in the shape of that chart is wrong. The only
# symptom is that it is *too good*: a run with twelve times as many garments could not get much
# below 0.4. So we show it garments that it has never met.

# %%
photos_train, photos_dev = cl.split(*scenes.photograph(few))
leaky = scenes.train(photos_train, photos_dev, rate=0.2)
print(f"photograph, then split:  {leaky}")
print(f"  on new garments:       {cl.LogisticLoss(*dev).loss(leaky.path[-1]):.3f}")

honest = scenes.train(scenes.photograph(few), dev, rate=0.2)
print(f"split, then photograph:  {honest}")

# %% [markdown]
# On new garments, patient E does no better than patient D. Every validation photograph had a near
# twin in the training set, so the validation loss was a second training loss. The repair is a
# **group split**: divide the *garments*, and keep all the photographs of each on one side. The loss
# that we report is then much worse, but true.
#
# **Data leakage** is any way in which the held-out samples get help that future samples will not
# have.
#
# - **Twins** across the split: frames of one video, scans of one patient, copies of one file.
# - **Learning before the split**, such as [choosing features](14_feature_selection.ipynb).
# - **Target leakage**: a column that reveals the label, such as the treatment that followed a
#   diagnosis, or a serial number when the classes were collected in turn.

# %% [markdown]
# A leak does more than make the report optimistic, because we also *choose* on the validation set.
# The next explorer chooses the strength of the L2 penalty.
#
# > **Predict.** Which penalty will the leaked validation set prefer?
#
# <details><summary>Answer</summary>
#
# The weakest. It rewards remembering the training garments, which is just what a penalty is there
# to prevent.
#
# </details>
#
# With 100 garments, find the penalty that the leaked set prefers, and the one that new garments
# prefer. Then see whether photographing more garments makes the leak harmless.

# %% name="leak"
explore(scenes.leaky_choice())

# %% [markdown]
# **Figure 16.4.** Choosing an L2 penalty on a validation set that has leaked. Left: one run. Right:
# how the run ends at every penalty, on the leaked set and on new garments. The leaked set
# understates the loss, most of all where the penalty is weak.

# %% [markdown]
# New garments prefer a penalty of 0.02 or 0.03, and the leaked set always prefers the weakest. With
# 600 garments there is too much to memorise within the budget, and the gap narrows, but the leaked
# set still promises 0.25 where the truth is over 0.4.
#
# ### Exercise: finding the twins
#
# Often nobody has recorded which pictures show the same thing, and you must find out before you
# split. This one is a challenge. Write `copy_groups(X, radius)`. Two rows of `X` are *near* if the
# Euclidean distance between them is less than `radius`. Rows belong to one group if a chain of near
# pairs joins them, as it joins the first and last frames of a slow video. Return $n$ whole numbers,
# which are equal for two rows exactly when they are in the same group. Any numbering will do.


# %%
def copy_groups(X, radius):
    ### BEGIN SOLUTION
    groups = np.arange(len(X))
    for i, x in enumerate(X):
        near = np.linalg.norm(X - x, axis=1) < radius
        groups[np.isin(groups, groups[near])] = groups[i]
    return groups
    ### END SOLUTION


check("copy_groups", copy_groups)

# %% tags=["claim"]
assert np.allclose(overfitted.dev, ward["D"].dev) and np.allclose(leaky.dev, ward["E"].dev)
penalty, more = regularised.ending, more_data.ending
assert np.round([early[1], overfitted.dev[-1], penalty[1]], 2).tolist() == [0.46, 0.55, 0.47]
assert round(more[1], 2) == 0.41
assert cl.LogisticLoss(*dev).loss(leaky.path[-1]) > overfitted.ending[1]
for remedy in (early, penalty, more):
    assert remedy[0] > overfitted.ending[0] and remedy[1] < overfitted.ending[1]
assert abs(early[1] - penalty[1]) < 0.02 and more[1] < early[1] - 0.03 and stop < 15
assert leaky.ending[1] < 0.1 and honest.ending[1] > 0.5
assert cl.LogisticLoss(*dev).loss(leaky.path[-1]) > 0.5
found = copy_groups(np.vstack([photos_train[0], photos_dev[0]]), radius=1.5)
assert len(set(found)) == 100 and np.isin(found[400:], found[:400]).all()
for garments in (30, 100, 300, 600):
    charts, on_new = scenes.penalised(garments)
    assert np.argmin([chart.ending[1] for chart in charts]) == 0
assert round(charts[0].ending[1], 2) == 0.25 and on_new[0][-12:].mean() > 0.42
on_new = scenes.penalised(100)[1]
assert scenes.PENALTIES[np.argmin([losses[-12:].mean() for losses in on_new])] in (0.02, 0.03)

# %% [markdown]
# ## A table of symptoms
#
# | The chart | Suspect | To confirm it | Repair |
# |---|---|---|---|
# | leaps about | rate too high | a lower rate is calm | sweep the rate |
# | flat, or wild, at every rate | unscaled features | look at the columns | standardise |
# | waves in time with epochs | sorted batches | look at a batch's labels | shuffle |
# | validation turns upwards | overfitting | a penalty helps | regularise, stop early, more data |
# | both settle, but high | underfitting | more steps do not help | better features, less penalty |
# | too good | leakage | try truly new samples | split first, by group |
#
# A chart only suggests. It is the experiment in the third column that decides, so change one thing
# at a time.
#
# If no row fits, suspect a bug. Make a [gradient check](04_gradient_descent.ipynb), and then try to
# overfit a handful of samples, with no penalty. A model with more weights than samples should bring
# their loss almost to zero. If it cannot, the fault is in the code or the optimiser, and more data
# will not help.

# %% [markdown]
# ## A workflow for classification
#
# The rest of the lesson is a workflow that guards against those faults, in five steps.
#
# 1. **Load** the data, and read what the loader says.
# 2. **Split** it, before anything is learnt.
# 3. **Look** at the training set.
# 4. **Choose** the features and the penalty on the validation set.
# 5. **Report** on the test set, once.
#
# It is for classification. Read it through with the penguins, and then come back with your own
# data. The prose will go on describing penguins, but the cells will describe whatever you load.

# %% [markdown]
# ### Step 1: load
#
# A table should be a CSV file, with the names of the columns in its first line and a row for each
# sample. `cl.load_table` needs to know which column is the label, the `target`. Left to itself, it
# takes the other columns of numbers as the features, and tells you what it has left out. That
# includes a column that only counts the rows, which in a file sorted by class gives the label away.

# %%
everything = cl.load_table(DATA / "penguins/penguins.csv", target="species")
print("Features:", ", ".join(everything.feature_names))

# %% [markdown]
# It has dropped two birds that were never measured, and two columns of text. (To use such a column,
# give each of its values [a column of 0s and 1s](07_logistic_regression.ipynb).) But it has kept
# `year`, because a year is a number. No loader can know that this one describes the expedition and
# not the bird. Had the species been studied in different years, it would have given the label away,
# and been useless the year after. Ask of every column whether you will have it when you need a
# prediction, and whether it will still mean the same. Then name the ones that pass.
#
# **In this lesson's notebook, the next cell is the only one that you need to change.** Put your own
# `data = ...` in place of the penguins', and run the cells below it one at a time. A path that does
# not start from the top of your disk starts from the notebook's folder. On Windows, write it with
# forward slashes.

# %%
data = cl.load_table(DATA / "penguins/penguins.csv", target="species", features=MEASUREMENTS)

# Your own table. Add features=["height", "width"] to choose among its columns.
# data = cl.load_table("my_table.csv", target="my_label")

# Your own pictures, in a subfolder for each class: my_pictures/cat/1.jpg, and so on.
# data = cl.load_images("my_pictures", size=(28, 28))

# %% [markdown]
# ### Step 2: split
#
# We keep 60% for training, and 20% each for validation and test. One shuffle of the whole table
# could leave a rare class out of a set altogether. A class of five samples misses a given fifth
# with a probability of about $0.8^5$, which is one time in three. So we split each class
# separately, and join the pieces. This is called a **stratified split**. A class of fewer than five
# is too small to share out, so we set it aside, and say so.
#
# The first function below also looks for two accidents. One is a target that is really a
# measurement, whose every value would become a class. The other is exact copies. Two identical
# pictures are surely twins, so we keep only one. Two identical rows of a table may be different
# people who gave the same answers, so we keep both. But they may be twins too, and so `divide`
# deals out whole groups of identical rows, and no row is ever tested against its own copy. If you
# know that every row is a different sample, pass `copies_together=False`.


# %%
def usable_rows(data):
    X, y = data.X, data.y
    distinct = sorted({(x.tobytes(), c): i for i, (x, c) in enumerate(zip(X, y))}.values())
    if (copies := len(y) - len(distinct)) and data.image_shape:
        print(f"Left out pictures that are exact copies of others: {copies}.")
        X, y = X[distinct], y[distinct]
    elif copies:
        print(f"Rows that repeat others: {copies}. If they are one sample, keep only one.")

    classes, counts = np.unique(y, return_counts=True)
    rare = np.isin(y, classes[counts < 5])
    if y.dtype.kind in "if" and (len(classes) > 30 or rare.mean() > 0.5 and len(classes) > 10):
        raise ValueError(
            f"The target holds {len(classes):,} different numbers, so it looks like a measurement. "
            "Choose a column of classes, or predict this one with cl.least_squares (lesson 02). "
            "If the numbers really are classes, write them as names, such as c1 and c2."
        )
    if rare.mean() > 0.5 or np.sum(counts >= 5) < 2:
        raise ValueError(
            "Most samples must be in classes of five or more, and there must be two such classes. "
            f"Classes found: {len(classes):,}, of which {np.sum(counts >= 5)} are that large. "
            "Check the target, join small classes together, or collect more samples."
        )
    if rare.any():
        print("Left out, having fewer than five samples:", ", ".join(map(str, classes[counts < 5])))
    return X[~rare], y[~rare]


def divide(data, copies_together=True):
    X, y = usable_rows(data)
    pieces = []
    for c in np.unique(y):
        rows, copies = np.flatnonzero(y == c), {}
        for i in rows:
            copies.setdefault(X[i].tobytes() if copies_together else i, []).append(i)
        groups = list(copies.values())
        if len(groups) < 5:
            print(f"{c} has fewer than five different rows, so its copies have to be shared out.")
            groups = [[i] for i in rows]
        numbers = np.arange(len(groups))
        dealt = cl.split(numbers[:, None], numbers, (0.6, 0.2, 0.2))
        parts = [np.concatenate([groups[k] for k in chosen]) for _, chosen in dealt]
        print("{:<12} {:>6,} training {:>5,} validation {:>5,} test".format(c, *map(len, parts)))
        pieces.append(parts)
    # Join all the classes' training rows, then their validation rows, then their test rows.
    return [(X[rows], y[rows]) for rows in map(np.concatenate, zip(*pieces))]


my_training, my_dev, my_test = divide(data)

# %% [markdown]
# Exact copies apart, this split treats every sample as independent of the others. If yours come in
# groups, such as several pictures of one object, it will leak as patient E's did. The simplest cure
# is to load only one sample from each group. The three sets also come out sorted by class, which
# would matter to SGD, but does not to the optimiser that we are about to use.
#
# ### Step 3: look
#
# Looking at the data before fitting anything is called **exploratory data analysis**. It is a way
# of learning, so we look only at the training set. If you cannot tell your pictures apart at the
# size that the classifier sees, it has little chance. Watch for impossible values, such as $-999$
# for "unknown", and for a column that parts the classes suspiciously well.

# %% tags=["figure"] name="first_look"
plots.show(
    scenes.first_look(data, *my_training),
    alt="A row for each class, with some of its training pictures, or else with its values in the "
    "most informative columns.",
)

# %% [markdown]
# **Figure 16.5.** A first look at the training set. For a table, it shows up to four columns, those
# whose [best threshold](14_feature_selection.ipynb) gives most bits about the class. For pictures,
# it shows a few of each class.

# %% [markdown]
# No measurement of the penguins is out of place, and none gives the whole answer. Flippers set the
# Gentoos apart, and the length of the bill sets the Adelies apart, so together they should do well.
#
# ### Step 4: choose
#
# The model is [one against the rest](08_training_logistic_regression.ipynb) (one-vs-rest), which
# `scenes.fit_classes` fits by calling `cl.logistic_regression` for each class. That uses curvature
# and the whole training set, so there is no rate and no order to get wrong. We still scale the
# features, because the L2 penalty treats all weights alike. Columns are standardised. Pixels
# already share a unit, and are left as they are, since dividing by the spread of a nearly blank
# pixel would only magnify its noise.
#
# Two choices are left for the validation set. One is the penalty, which we never set to zero, so
# that even separable classes have a best model. The other, for a table of up to ten columns, is
# whether to add their squares and products. We try every combination, in a grid search. We compare
# candidates by their loss, averaged over the classes' models, because on a small validation set
# many of them would tie on mistakes.

# %%
from tqdm.auto import tqdm

PENALTIES = [10, 1, 0.1, 0.01, 0.001, 0.0001]


def choose(data, training, dev):
    (X, y), (X_dev, y_dev) = training, dev
    scale = cl.standardiser(X)
    maps = {"pixel": lambda X: X} if data.image_shape else {"linear": scale}
    if not data.image_shape and X.shape[1] <= 10:
        maps["quadratic"] = lambda X: cl.polynomial_features(scale(X), 2)

    models, losses = {}, {}
    for name, l2 in tqdm([(name, l2) for name in maps for l2 in PENALTIES], delay=2):
        seen, unseen = maps[name](X), maps[name](X_dev)
        model = models[name, l2] = scenes.fit_classes(seen, y, l2)
        losses[name, l2] = model.loss(seen, y), model.loss(unseen, y_dev)

    name, l2 = min(losses, key=lambda candidate: losses[candidate][1])
    blind = scenes.fit_classes(0 * X[:, :1], y, 1).loss(0 * X_dev[:, :1], y_dev)
    print(f"Chosen: {name} features, with the L2 penalty {l2:g}.")
    print(
        f"Its validation loss is {losses[name, l2][1]:.3f}, against {blind:.3f} with no features."
    )
    if losses[name, l2][1] > 0.95 * blind:
        print("The features seem to tell little or nothing. Try others before you go on.")
    return lambda X_new: models[name, l2].predict(maps[name](X_new)), losses


predict, losses = choose(data, my_training, my_dev)

# %% tags=["figure"] name="validation_curve"
plots.show(
    scenes.candidates(losses),
    alt="Training and validation loss against the L2 penalty, for each kind of features. A star "
    "marks the lowest validation loss.",
)

# %% [markdown]
# **Figure 16.6.** The training and validation loss of every candidate, against the strength of its
# L2 penalty. The star marks the one that is chosen.

# %% tags=["claim"]
assert min(losses.values(), key=lambda pair: pair[1]) == losses["quadratic", 0.0001]
assert losses["quadratic", 0.0001][1] < losses["quadratic", 0.0001][0]

# %% [markdown]
# A plot of both losses against a hyperparameter is called a **validation curve**. On the right the
# penalty is too strong, and the model underfits. Going left, the validation loss often turns
# upwards at some point, but these species are so cleanly separated that the weakest penalty wins.
#
# The winner's validation loss is even below its training loss, which should make you suspect a
# leak. So check: each row is a different bird, and no column names the species. The explanation
# here is luck. Only a handful of birds are hard to classify, and a small validation set can miss
# them all.
#
# If your own validation loss never gets far below the baseline, no penalty will help, and you need
# better features. Now is the time to go back and try other columns, or another size of picture.
# After the next step it is too late.

# %% [markdown]
# **Sitting 3 of 3: about 50 minutes.** Reporting a result, and comparing two classifiers.

# %% [markdown]
# ### Step 5: report, with a confidence interval
#
# A test error is a measurement, and needs an error bar. Suppose that the model's true error rate is
# $e$. Each of the $n$ test samples is then a mistake with probability $e$, so the measured rate
# $\hat e$ is a mean of $n$ zeros and ones, with the variance $e(1 - e)/n$. The square root of that
# is its **standard error**. About 19 times in 20, such a mean lies within two standard errors of
# the truth:
#
# $$|\hat e - e| \le 2\sqrt{\frac{e(1 - e)}{n}}. \tag{16.2}$$
#
# We know $\hat e$, so we report every $e$ for which this holds. A range that contains the truth in
# 19 experiments out of 20 is a 95% **confidence interval**. This one is the **Wilson interval**,
# and `wilson` finds it by trying a fine grid of values. (Many books use the simpler Wald interval,
# $\hat e \pm 2\sqrt{\hat e(1 - \hat e)/n}$, which fails when mistakes are few.) The argument needs
# independent samples, and a twin tells us nothing new, so where rows repeat the report gives a
# second range that counts each only once. It also gives the majority baseline and the confusion
# matrix, which pandas can count and label for us.

# %%
import pandas as pd


def wilson(measured, n):
    e = np.linspace(0, 1, 100_001)
    return e[abs(measured - e) <= 2 * np.sqrt(e * (1 - e) / n)][[0, -1]]


def report(predict, training, test):
    X, y = test
    answers, n = predict(X), len(y)
    mistakes = n - np.sum(answers == y)
    low, high = wilson(mistakes / n, n)
    classes, counts = np.unique(training[1], return_counts=True)
    baseline = 1 - np.mean(y == classes[counts.argmax()])

    print(f"Test mistakes: {mistakes:,} of {n:,}, which is {mistakes / n:.1%}.")
    print(f"The true error rate is probably between {low:.1%} and {high:.1%}.")
    if (different := len({x.tobytes() for x in X})) < n:
        low, high = wilson(mistakes / n, different)
        print(f"If identical rows are twins, only {different:,} count: {low:.1%} to {high:.1%}.")
    print(f"Always answering {classes[counts.argmax()]} gets {baseline:.1%} wrong.")
    if high >= baseline:
        print("This test does not show that the model is any better than that.")
    if n < 30:
        print("On so few test samples, luck counts for a great deal. Collect more if you can.")
    if len(ignored := np.setdiff1d(classes, answers)):
        print("It never answered:", ", ".join(map(str, ignored)))
    table = pd.crosstab(y, answers, rownames=["true"], colnames=["answered"])
    print("\n" + table.reindex(columns=classes, fill_value=0).to_string())


# %%
report(predict, my_training, my_test)

# %% [markdown]
# The classifier makes no mistakes, and yet we may not claim that it is perfect. One that was wrong
# about one bird in twenty would get through these 69 about 3% of the time. What we can say is that
# its error rate is probably below 5.5%, where guessing the commonest species gets over half of them
# wrong. That holds for birds like these, measured in the same way. If later samples come from a
# different distribution, which is called **distribution shift**, the test says nothing about them.
#
# If the result disappoints you, you may of course go back and improve the model. But the test set
# has then helped you to choose, and has become a second validation set. Say so when you report, or
# collect a fresh one. To use the model, give `predict` an array with a row for each new sample, in
# the file's own units and with the columns in the order of `data.feature_names`. New pictures must
# be prepared as the old ones were, grey, resized and scaled to run from 0 to 1. The next section
# ends with a function that does so.
#
# ### Exercise: the error bar, exactly
#
# Write `error_interval(mistakes, n)`, which returns the two ends of the Wilson interval, the lower
# one first. Use no grid. At the ends, inequality (16.2) is an equality, and squaring it gives a
# quadratic equation in $e$.


# %%
def error_interval(mistakes, n):
    ### BEGIN SOLUTION
    measured = mistakes / n
    a, b, c = 1 + 4 / n, -2 * measured - 4 / n, measured**2
    root = np.sqrt(b**2 - 4 * a * c)
    return (-b - root) / (2 * a), (-b + root) / (2 * a)
    ### END SOLUTION


check("error_interval", error_interval)

# %% [markdown]
# ### Exercise: when one class is rare
#
# If one sample in a hundred is the one that matters, a model can miss them all and be 99% right.
# The **balanced error** counts every class equally. (One minus it is the balanced accuracy.) Write
# `balanced_error(predicted, y)`. For each class that occurs in `y`, find the share of its samples
# that were predicted wrongly, and return the mean of those shares. The labels may be numbers or
# strings.


# %%
def balanced_error(predicted, y):
    ### BEGIN SOLUTION
    return np.mean([np.mean(predicted[y == c] != c) for c in np.unique(y)])
    ### END SOLUTION


check("balanced_error", balanced_error)

# %% tags=["claim"]
assert "year" in everything.feature_names and len(everything.y) == 342 and round(1 / 0.8**5) == 3
noise = np.random.default_rng(0).normal(size=(40, 8))
fourfold = divide(cl.Dataset(noise.repeat(4, axis=0), np.repeat(["a", "b"], 80)))
assert [(len(np.unique(X, axis=0)), len(X)) for X, _ in fourfold] == [(24, 96), (8, 32), (8, 32)]
assert sum(len(y) for _, y in (my_training, my_dev, my_test)) == 342
assert len({x.tobytes() for X, _ in (my_training, my_dev, my_test) for x in X}) == 342
for kind in ("linear", "quadratic"):
    assert (np.diff([losses[kind, l2][0] for l2 in PENALTIES]) < 0).all()
assert np.array_equal(predict(my_test[0]), my_test[1]) and len(my_test[1]) == 69
assert round(0.95**69, 2) == 0.03 and round(error_interval(0, 69)[1], 3) == 0.055
assert min(losses, key=lambda candidate: losses[candidate][1]) == ("quadratic", 0.0001)
assert min(losses["linear", l2][1] for l2 in PENALTIES) < 0.03
cuts = my_training[0] > cl.best_thresholds(*my_training)
assert np.mean(cuts[:, 2] == (my_training[1] == "Gentoo")) > 0.9
assert np.mean(cuts[:, 0] == (my_training[1] != "Adelie")) > 0.9
draws = np.random.default_rng(0).binomial(68, 0.1, 4000)
ends = error_interval(draws, 68)
assert 0.93 < np.mean((ends[0] <= 0.1) & (ends[1] >= 0.1)) < 0.98

# %% [markdown]
# ## The workflow on pictures
#
# To see the other route, we need a folder of pictures. We shall write one, in a temporary place,
# with 60 pictures of each of three kinds of footwear. As in any real folder, a stray file and a
# second copy of a picture are there too. `cl.load_images` takes each subfolder's name as a label.
# It turns every picture grey, stretches it to `size`, and lays it out as a row of pixels.

# %%
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory

from PIL import Image

with TemporaryDirectory() as folder:
    for kind in ("ankle boot", "sandal", "sneaker"):
        Path(folder, kind).mkdir()
        for i, pixels in enumerate(cl.load_fashion([kind]).images[:60]):
            Image.fromarray(np.uint8(255 * pixels)).save(Path(folder, kind, f"{i}.png"))
    Path(folder, "sandal/notes.txt").write_text("Summer range", encoding="utf-8")
    copy(Path(folder, "sneaker/7.png"), Path(folder, "sneaker/7 (copy).png"))
    pictures = cl.load_images(folder, size=(20, 20))

shoes_training, shoes_dev, shoes_test = divide(pictures)

# %% tags=["figure"] name="footwear"
plots.show(
    scenes.first_look(pictures, *shoes_training),
    alt="Three rows of small grey pictures: ankle boots, sandals and sneakers.",
)

# %% [markdown]
# **Figure 16.7.** Training pictures of three kinds of footwear, at the size of 20 by 20 pixels that
# the classifier sees.

# %%
name_shoe, shoe_losses = choose(pictures, shoes_training, shoes_dev)
report(name_shoe, shoes_training, shoes_test)

# %% [markdown]
# The classifier is clearly better than guessing, but look at the width of the interval. From 36
# test pictures, we cannot tell a classifier that is wrong one time in twelve from one that is wrong
# one time in four. With so small a folder, the next thing to do is to collect more.
#
# Expect less from your own photographs. These shoes are centred, equal in size and on a black
# ground, so that a given pixel always falls on much the same part. Where the object wanders about a
# cluttered picture, raw pixels do badly, and you need features such as the
# [fragments](15_informative_fragments.ipynb) of lesson 15. And if you do well at once, check
# that you did not photograph one class in the morning and the other at night.

# %% tags=["claim"]
assert len(pictures.y) == 181 and len(shoes_training[1]) == 108 and len(shoes_test[1]) == 36
wrong = name_shoe(shoes_test[0]) != shoes_test[1]
low, high = error_interval(wrong.sum(), 36)
assert low < 1 / 12 and 1 / 4 < high < 2 / 3

# %% [markdown]
# To use the model on new pictures, put them in a folder such as `new/unknown`, and load them at the
# same size as the old. `.files` says which file each row came from, so every answer can stand
# beside its picture's name. Here we give it four sneakers that it has never seen, and it names
# three of them rightly. For your own model, call `name_pictures(predict, "new", data.image_shape)`.


# %%
def name_pictures(predict, folder, size):
    new = cl.load_images(folder, size)
    for file, answer in zip(new.files, predict(new.X)):
        print(f"{file:<20} {answer}")


with TemporaryDirectory() as folder:
    Path(folder, "unknown").mkdir()
    for i, pixels in enumerate(cl.load_fashion(["sneaker"]).images[60:64], start=8):
        Image.fromarray(np.uint8(255 * pixels)).save(Path(folder, "unknown", f"{i}.png"))
    name_pictures(name_shoe, folder, pictures.image_shape)

# %% [markdown]
# ## Comparing two classifiers
#
# Is our classifier better than a simpler one, such as the [nearest neighbour](00_start_here.ipynb)?
# Do not decide by whether their confidence intervals overlap. They are tested on the same pictures,
# and a hard picture is hard for both. Use a paired test, **McNemar's test**, as we did for
# [the fragments](15_informative_fragments.ipynb):
#
# 1. Fix both classifiers before you look at the test set.
# 2. Count the $a$ samples that only the first gets right, and the $b$ that only the second does.
# 3. If they are equally good, each of those $a + b$ samples is like the toss of a fair coin.
#
# The **p-value** is the probability that fair coins would divide at least as unevenly, in either
# direction. It is 1 if $a = b$, and otherwise
#
# $$p = 2 \sum_{i=0}^{\min(a, b)} \binom{a + b}{i}\,2^{-(a + b)}. \tag{16.3}$$
#
# By convention, a difference is called *significant* if $p < 0.05$.

# %%
from math import comb


def compare(first, second, y):
    a, b = int(np.sum((first == y) & (second != y))), int(np.sum((first != y) & (second == y)))
    p = min(1, 2 * sum(comb(a + b, i) for i in range(min(a, b) + 1)) / 2 ** (a + b))
    return f"Only the first is right on {a}, and only the second on {b}: p = {p:.3f}"


(X_known, y_known), (X_test, y_test) = shoes_training, shoes_test
neighbours = [np.linalg.norm(X_known - x, axis=1).argmin() for x in X_test]
print(compare(name_shoe(X_test), y_known[neighbours], y_test))

# %% [markdown]
# Each classifier gets three pictures right that the other gets wrong, so we have no reason to
# prefer either. That does not show that they are equally good, only that this test set cannot tell
# them apart. Even when every disagreement goes one way, it takes six of them to bring $p$ below
# 0.05.

# %% tags=["claim"]
assert "on 3, and only the second on 3" in compare(name_shoe(X_test), y_known[neighbours], y_test)
assert 2 / 2**6 < 0.05 < 2 / 2**5

# %% [markdown]
# ## In scikit-learn (optional)
#
# A pipeline learns its scaling from whatever it is fitted to, which prevents one kind of leak.
# There are two traps in translating. scikit-learn sums the losses where we take their mean, and its
# `C` is an *inverse* penalty, so our $\alpha$ becomes `C` $= 1/(n\alpha)$. And with three or more
# classes it fits a softmax, unless you ask for one against the rest. For a group split, see its
# `GroupShuffleSplit`.
#
# ```python
# from sklearn.linear_model import LogisticRegression
# from sklearn.model_selection import train_test_split
# from sklearn.multiclass import OneVsRestClassifier
# from sklearn.pipeline import make_pipeline
# from sklearn.preprocessing import StandardScaler
#
# birds, l2 = cl.load_penguins(), 0.01
# X, X_test, y, y_test = train_test_split(birds.X, birds.y, stratify=birds.y, random_state=0)
# each = LogisticRegression(C=1 / (len(y) * l2), tol=1e-10)
# model = make_pipeline(StandardScaler(), OneVsRestClassifier(each)).fit(X, y)
#
# scale = cl.standardiser(X)
# W = np.array([cl.logistic_regression(scale(X), y == c, l2).weights for c in np.unique(y)])
# np.allclose(model.decision_function(X_test), cl.with_ones(scale(X_test)) @ W.T, atol=1e-4)  # True
# ```

# %% [markdown]
# ## What to remember
#
# - Read the training loss first, against the baseline loss. Then read the validation loss.
# - Scale and shuffle, and only then sweep the rate. Compare runs on the same budget.
# - Overfitting opens a gap between the curves, and a leak hides it. Distrust a pleasant surprise.
# - Split first. Learn everything, even the scaling, on the training set. Choose on the validation
#   set.
# - Test once, and report a confidence interval, a baseline and the confusion matrix. Compare two
#   classifiers on the samples where they differ.

# %% [markdown]
# **Both losses fall calmly and level off together, not far below the baseline. The features are
# standardised, and no rate does better. Which of the five patients is this?**
#
# <details><summary>Answer</summary>
#
# None of them. The optimiser has arrived and there is no gap, so the model is underfitting, and
# more samples will change little. If a weaker penalty and better features both fail, these
# measurements may not determine the label.
#
# </details>
#
# **You make 10 mistakes on 100 test samples, and a colleague's model makes 8 on another 100. Is
# theirs better?**
#
# <details><summary>Answer</summary>
#
# These tests cannot say. Your interval runs from about 5% to 18%, and theirs from about 4% to 15%.
# The width shrinks only as $1/\sqrt n$, so a difference of two points takes thousands of samples to
# establish in this way.
#
# </details>

# %% tags=["claim"]
assert np.round(error_interval(10, 100), 2).tolist() == [0.05, 0.18]
assert np.round(error_interval(8, 100), 2).tolist() == [0.04, 0.15]
assert 2 * np.sqrt((0.1 * 0.9 + 0.08 * 0.92) / 1000) > 0.02

# %% [markdown]
# ## The end of the course
#
# We began with a rule that told a 3 from an 8 by adding up its ink, and with five choices that
# every learning system has to make. You now have more than one answer to each, and you know how
# each answer fails.
#
# | Choice | What you can now do |
# |---|---|
# | features | scale them, expand them, take them from pictures, and score them in bits |
# | split | keep training, choosing and judging apart, and find a leak |
# | model | read a weighted sum as a prediction, a boundary or a log-odds |
# | loss | choose among squares, the perceptron criterion and cross-entropy |
# | optimiser | solve, descend, use curvature, sample, and add momentum |
#
# The two halves of the course were closer than they looked. Cross-entropy is the length of a
# message that gives the labels to someone who already has the features and the model. With no
# features, the least that it can be is the labels' entropy. With them, the most that any model can
# save on new samples is the mutual information. Choosing features decides how many bits there are
# to win, and following the gradient is how we win them.

# %% [markdown]
# There are several ways on from here.
#
# - **The four assignments** take up cross-validation, Adam, softmax and decision trees.
# - **Neural networks** learn the features too. Try Prince's *Understanding Deep Learning*, or *Dive
#   into Deep Learning*, by Zhang, Lipton, Li and Smola.
# - **Optimisation:** Nocedal and Wright, *Numerical Optimization*.
# - **Information:** MacKay, *Information Theory, Inference, and Learning Algorithms*.
# - **Vision:** Szeliski, *Computer Vision: Algorithms and Applications*.
# - **Tools:** scikit-learn for tables, and PyTorch or JAX, which work out gradients for you.
#
# You will recognise more of it than you expect. A network that classifies pictures is a stack of
# learnt feature maps with a logistic regression on top. Its first layer slides small patterns over
# the picture, as we slid fragments. It is trained on cross-entropy, by mini-batches with momentum,
# at a rate that somebody found by a sweep. And when it goes wrong, its owner looks at two curves,
# and asks the three questions with which this lesson began.

# %% [markdown]
# ## Problems
#
# **Problem 16.1.** Of 1,000 test samples, 50 are positive. A classifier finds 20 of those, and also
# calls 10 negative samples positive. Find the error rate and the balanced error, both of this
# classifier and of the baseline that always answers "negative".
#
# <details><summary>Solution</summary>
#
# The classifier misses 30 positives and gives 10 false alarms, so its error rate is 4%. The
# baseline's is 5%. The classifier's balanced error is $\tfrac12 (30/50 + 10/950) \approx 30.5\%$,
# and the baseline's is $\tfrac12 (1 + 0) = 50\%$. Under class imbalance, 96% accuracy can hide a
# classifier that misses most of the positives.
#
# </details>
#
# **Problem 16.2.** Which of these leak, and what is the repair? (a) You keep the 20 genes, of
# 5,000, that best predict a disease in 60 patients, and then split the patients. (b) You split, and
# standardise the test set with the training set's means and spreads. (c) You predict on arrival
# whether a patient has an infection, and one feature is the number of days spent on antibiotics.
# (d) You predict tomorrow's sales, and test on days drawn at random from the last three years.
#
# <details><summary>Solution</summary>
#
# (a) This is learning before the split: the test labels helped to choose the genes. Split first,
# and choose on the training set.
#
# (b) This is correct, and does not leak.
#
# (c) This is target leakage: the feature is not known on arrival, and follows from the label.
# Remove it.
#
# (d) Each test day has near twins, the days before and after it, in the training set. In use, the
# days after will be unknown. Train on the earlier days, and test on the later ones.
#
# </details>
#
# **Problem 16.3.** A classifier makes no mistakes on $n$ independent test samples. (a) Show from
# inequality (16.2) that the Wilson interval runs from 0 to $4/(n + 4)$. (b) How many such samples
# support the claim that its error rate is at most 1%? (c) What interval do you get with $\hat e$ in
# place of $e$ under the root?
#
# <details><summary>Solution</summary>
#
# (a) With $\hat e = 0$, squaring gives $e^2 \le 4e(1 - e)/n$. This holds at $e = 0$. Otherwise
# divide by $e$, to get $ne \le 4 - 4e$, which is $e \le 4/(n + 4)$.
#
# (b) $4/(n + 4) \le 0.01$ needs $n \ge 396$.
#
# (c) The single point $e = 0$, which claims that the classifier is perfect, even after one test
# sample.
#
# </details>
#
# **Problem 16.4.** In a trial on 100 samples, only a new classifier is right on 6, and only the old
# one on 2. (a) Find McNemar's p-value. (b) You plan a fresh test set of $n$ samples, and expect the
# same shares. A difference is significant at about $|a - b| > 2\sqrt{a + b}$. How large must $n$
# be? (c) And if the shares were 5% and 3%?
#
# <details><summary>Solution</summary>
#
# (a) By equation (16.3), $p = 2\,(1 + 8 + 28)/2^8 \approx 0.29$, which is not significant.
#
# (b) We expect $a - b = 0.04\,n$ and $a + b = 0.08\,n$. Squaring $0.04\,n > 2\sqrt{0.08\,n}$ gives
# $n > 200$. Plan for well over that, since about half of all test sets will show a smaller gap than
# the expected one.
#
# (c) Now $0.02\,n > 2\sqrt{0.08\,n}$, so $n > 800$. Half the gap needs four times the samples.
#
# </details>
#
# **Problem 16.5.** Every object in a data set is photographed five times, and each photograph goes
# to the validation set with probability $\tfrac15$, independently. There are two equally common
# classes. A model recognises any object that it was trained on, and otherwise tosses a coin. Find
# its expected error rate on the validation set, and on new objects.
#
# <details><summary>Solution</summary>
#
# A validation photograph has no twin in the training set only if the other four also went to
# validation, which has the probability $(1/5)^4 = 0.0016$. The model gets half of those wrong, so
# its validation error is 0.08%. On new objects it is 50%.
#
# </details>
#
# **Problem 16.6.** A share $q$ of the training labels are 1, with $0 < q < 1$. A model ignores the
# features, and gives every sample the probability $a$ of being a 1. Prove that its mean
# cross-entropy is least at $a = q$, so that no constant beats the baseline on the training set.
#
# <details><summary>Solution</summary>
#
# The loss is $C(a) = -q \log a - (1 - q) \log(1 - a)$, and
#
# $$C'(a) = -\frac qa + \frac{1 - q}{1 - a} = \frac{a - q}{a(1 - a)}.$$
#
# This is negative for $a < q$ and positive for $a > q$. So the loss is least at $a = q$, where it
# is the entropy of the label.
#
# </details>
#
# **Problem 16.7.** Several models have the true error rates $e_j$. Each measured rate $\hat e_j$ is
# unbiased, $\mathbb{E}[\hat e_j] = e_j$. Someone tries them all on the test set, and reports the
# lowest. Prove that $\mathbb{E}[\min_j \hat e_j] \le \min_j e_j$. What should they have done?
#
# <details><summary>Solution</summary>
#
# Let model $k$ have the least true error. On every test set, $\min_j \hat e_j \le \hat e_k$. Taking
# expectations gives $\mathbb{E}[\min_j \hat e_j] \le e_k$. So the report is optimistic on average,
# even for the best model, and the chosen one may be worse than that. They should choose on a
# validation set, and test only the winner.
#
# </details>

# %% tags=["claim"]
truth, said = np.repeat([1, 0], [50, 950]), np.repeat([1, 0, 1, 0], [20, 30, 10, 940])
assert np.mean(said != truth) == 0.04 and round(balanced_error(said, truth), 3) == 0.305
assert truth.mean() == 0.05 and balanced_error(0 * said, truth) == 0.5
assert np.allclose(error_interval(0, 396), [0, 0.01])
first, second = np.arange(100) < 2, np.arange(100) >= 94
assert compare(first, second, np.zeros(100)).endswith("on 6, and only the second on 2: p = 0.289")
assert [comb(8, i) for i in range(3)] == [1, 8, 28]
assert np.allclose([4 * 0.08 / gap**2 for gap in (0.04, 0.02)], [200, 800])
assert np.allclose([0.2**4, 0.2**4 / 2], [0.0016, 0.0008])

# %% [markdown]
# ## Further reading
#
# - Ian Goodfellow, Yoshua Bengio and Aaron Courville, *Deep Learning*, 2016, chapter 11. How to
#   choose a measure and a baseline, when to collect more data, and how to debug a run.
# - Sayash Kapoor and Arvind Narayanan, "Leakage and the reproducibility crisis in
#   machine-learning-based science", *Patterns*, 2023. Eight kinds of leakage, found in published
#   work from 17 fields.
# - Thomas Dietterich, "Approximate statistical tests for comparing supervised classification
#   learning algorithms", *Neural Computation*, 1998. Which tests can be trusted, McNemar's among
#   them, and which find differences that are not there.

# %% [markdown] tags=["glossary"]
# - **balanced error**: The mean, over the classes, of the share of each class that is predicted
#   wrongly.
# - **baseline**: A very simple model, such as one that ignores the features, which a useful one
#   must beat.
# - **class imbalance**: One class being much rarer than another.
# - **confidence interval**: A range, computed from data, that contains the true value in a stated
#   share of experiments.
# - **data augmentation**: Enlarging a training set with altered copies of its samples.
# - **data leakage** (leakage): Any help that held-out samples get and future samples will not.
# - **distribution shift** (dataset shift): A difference between the distribution that a model was
#   tested on and the one that it meets in use.
# - **early stopping**: Keeping the weights from the point of a run where the validation loss was
#   least.
# - **exploratory data analysis**: Looking at the data before fitting a model.
# - **group split**: A split that keeps all the samples from one source in the same set.
# - **learning curve** (loss curve): A plot of the loss as training goes on. Some books plot it
#   against the size of the training set.
# - **p-value**: The probability of a result at least as extreme as the one seen, if there were no
#   real difference.
# - **standard error**: The standard deviation of an estimate, over repeated experiments.
# - **stratified split**: A split that gives each set the same shares of the classes.
# - **target leakage**: A feature that reveals the label, and will not be available when a
#   prediction is needed.
# - **validation curve**: A plot of the training and validation loss against a hyperparameter.
# - **Wilson interval**: The confidence interval for a rate that holds every value within about two
#   of its own standard errors of the measured rate.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Diagnose** a failed run from its learning curves, and repair it.
# - **Find** a leak that makes a result look better than it is.
# - **Take** your own data from a file to a result that you can defend.
# - **Report** an error rate with its confidence interval.
#
# **Learning curves** plot a run's training and validation losses as it goes on.
#
# Notes: Until now, every failed run came with a paragraph that explained it, and their own will
# not. There are three sittings: faults of optimisation, then faults of generalisation and a
# workflow, and then reporting. Ask them to bring a table or a folder of pictures to the second.

# %% [markdown] tags=["slide"]
# ## Predict: which patient has which fault?
#
# Each **patient** is a sick run of logistic regression by SGD. All but B tell pullovers from coats.
# Dotted: a coin toss.
#
# The faults are overfitting, sorted batches, a leak, too high a rate, and unscaled features.
#
# . . .
#
# > **Answer.** From A to E: the rate, the scale, sorting, overfitting, and a leak.
#
# ![](clinic)
#
# Notes: Have everyone write five guesses down, and warn them that the vertical scales differ. The
# dotted line is the loss of giving each class one half, and run B is on penguins. Ask who took E
# for the healthiest.

# %% [markdown] tags=["slide"]
# ## Ask three questions of a chart, in this order
#
# 1. Does the training loss fall well below a **baseline**, a model that ignores the features?
# 2. Does it fall calmly, and settle?
# 3. Does the validation loss follow, and should we believe it?
#
# . . .
#
# > The first two are about optimising, and the third is about generalising.
#
# Every run, and every repair, gets the same **budget**: 6,000 sample gradients, in batches of ten.
#
# Notes: There is no sense in asking whether a model generalises before it has learnt anything. The
# budget is there because many sick runs would recover if we waited. The healthy run ends near 0.3
# on training and 0.4 on validation, and such a gap is normal.

# %% [markdown] tags=["slide"]
# ## The baseline loss is the entropy of the label
#
# A share $q$ of the training labels are 1. The baseline gives every sample that probability, so its
# training loss in nats is
#
# $$-q \log q - (1 - q) \log (1 - q)$$
#
# . . .
#
# For equally common classes, that is $\log 2 = 0.693$.
#
# . . .
#
# > With $q = 0.05$ it is 0.199. A run can fall smoothly from 0.693 to 0.2, and have learnt only its
# > bias.
#
# Notes: Before the last press, ask whether a loss of 0.2 is good. It depends on q. One class being
# much rarer than another is called class imbalance, and it returns when we report an error rate.

# %% [markdown] tags=["slide"]
# ## Patient A leaps about: its rate is too high
#
# Divide the learning rate $\eta$ by about three, and run again. These are the losses at which the
# runs end, roughly.
#
# | Rate $\eta$ | 3 (patient A) | 1 | 0.3 | 0.1 | 0.03 | 0.01 |
# |---|---|---|---|---|---|---|
# | training | over 0.5 | 0.32 | 0.29 | 0.31 | 0.35 | 0.42 |
# | validation | over 1 | 0.63 | 0.43 | 0.40 | 0.40 | 0.45 |
#
# . . .
#
# > On a fixed budget a rate can be too low as well: the run is calm, but unfinished.
#
# Notes: Each entry is a mean over the run's last fifth, and 0.1 wins narrowly. At A's rate, each
# step overshoots, and the next overshoots back. Ask why it did not explode as a squared loss would:
# the logistic error is never more than 1 in size, so the gradient is bounded. For this fault, the
# test is also the cure.

# %% [markdown] tags=["slide"]
# ## Question: patient B is flat, so raise its rate?
#
# Its rate is only $10^{-7}$, and its training loss stays near 0.69. It tells male penguins from
# female by four raw measurements, in millimetres and grams.
#
# . . .
#
# > **Answer.** That fails. Ten times the rate is already unstable, and lower rates are just as
# > flat.
#
# A sweep with no good rate in it suggests an **ill-conditioned** loss: one steep direction limits
# the rate, and the useful ones hardly move.
#
# Notes: It looks like the opposite of patient A, so most will say yes. The lesson tries every power
# of ten from a billionth to a hundred-thousandth. Ask what they would look at next, and steer them
# to the columns.

# %% [markdown] tags=["slide"]
# ## Patient B needs its features standardised
#
# | Column | Mean | Standard deviation |
# |---|---|---|
# | bill depth (mm) | 17 | 2 |
# | body mass (g) | 4,200 | about 800 |
#
# **Standardise**: subtract each column's mean, and divide by its standard deviation. At the rate
# 0.1, the validation loss falls below 0.3.
#
# . . .
#
# > The scaling is part of the model. Scale every later sample by the *training* set's numbers.
#
# Notes: The condition number at the start falls from over ten billion to about 27. Point out that
# the rate had to rise a millionfold, so after any change of scale we sweep again. Ask how they
# would standardise a bird that arrives alone.

# %% [markdown] tags=["slide"]
# ## Patient C has a rhythm: its data are sorted
#
# It peaks twice in each **epoch**, or pass through the 1,200 pictures. Noise knows nothing of
# epochs.
#
# Of its two classes, all the pullovers come before all the coats. The repair is to shuffle.
#
# ![](clinic)
#
# Notes: Count C's peaks with the room, one about every 600 gradients, and contrast A's irregular
# leaps. The model is taught that everything is a pullover, and then that everything is a coat, and
# it ends biased towards coats. A record taken once an epoch would have hidden the waves.

# %% [markdown] tags=["slide"]
# ## Sorted batches can be detected without training
#
# A share $q$ of all labels are 1, and a share $q_b$ in batch $b$, which has $B$ samples.
#
# $$\text{batch imbalance} = \frac{\text{mean of } (q_b - q)^2}{q(1 - q)/B}$$
#
# | Order | Each $q_b$ is like | Numerator | Ratio |
# |---|---|---|---|
# | shuffled | a mean of $B$ labels | about $q(1 - q)/B$ | about 1 |
# | sorted | a single label | about $q(1 - q)$ | about $B$ |
#
# Notes: This is equation (16.1). Start from the variance of one label, q(1 − q), and ask for that
# of a mean of B independent ones. In sorted data nearly every batch is all zeros or all ones.

# %% [markdown] tags=["slide"]
# ## Predict: what if we mend only the data?
#
# This run has raw pixels, sorted by class. Our target is a validation loss below 0.4.
#
# Shuffle, scale and centre the data, but keep the rate.
#
# . . .
#
# > **Answer.** The run goes flat. Smaller pixels mean far less curvature, so the rate is now too
# > low.
#
# ![](repair)
#
# Notes: This run has three faults at once. Dividing the pixels by 255 divides the curvature along
# their weights by about 65,000. Let the room call out rates until the validation loss is below the
# target. Then undo one repair at a time, and see whether any rate makes up for it.

# %% [markdown] tags=["slide"]
# ## Mend the data first, and sweep the rate last
#
# The target needs all three repairs. The best rate depends on the other two.
#
# ![](repair#4)
#
# Notes: Sorted data comes close at a small rate, which averages over many batches and so over both
# classes. A correct repair can look like a new illness until the rate is tuned again. The first
# sitting ends here.

# %% [markdown] tags=["slide"]
# ## Patient D overfits: 100 pictures, 785 weights
#
# Its validation loss turns upwards. **Early stopping** keeps the weights from the lowest point. A
# penalty does about as well, and more data does best.
#
# ![](remedies)
#
# Notes: D passes the first two questions easily, and fails the third. Ask what each remedy does to
# the training loss: all three make it worse. Stopping and regularising keep a model from fitting
# accidents, but cannot tell it anything new.

# %% [markdown] tags=["slide"]
# ## Question: why is patient E so good?
#
# Its owner took five photographs of each of D's 100 garments, shuffled all 500, and held out a
# fifth. The validation loss fell from over 0.5 to under 0.1.
#
# . . .
#
# > **Answer.** Every validation photograph has a near twin in training. On new garments the loss is
# > about 0.55, no better than before.
#
# The repair is a **group split**: keep all of a garment's photographs on one side.
#
# Notes: Nothing in the shape of E's chart is wrong. Its only symptom is being too good, since
# twelve times as many garments could not get much below 0.4. We imitate the photographs by adding
# noise, a simple data augmentation. After the repair the reported loss is much worse, but true.

# %% [markdown] tags=["slide"]
# ## A leak is help that future samples will not have
#
# **Data leakage** to the held-out samples comes in three common kinds.
#
# | Kind | Example |
# |---|---|
# | twins across the split | frames of one video |
# | learning before the split | choosing features on the whole table |
# | a column that reveals the label | the treatment that followed a diagnosis |
#
# > Overfitting opens a gap between the curves. A leak hides it.
#
# Notes: Ask for an example of each from their own subjects. The second kind is the gene study of
# lesson 14. The third is called target leakage, and a serial number is a quiet case of it, when the
# classes were collected in turn.

# %% [markdown] tags=["slide"]
# ## Predict: do more garments make the leak harmless?
#
# With 100 garments, the leaked set prefers the weakest penalty. Try 600.
#
# . . .
#
# > **Answer.** No. It prefers the weakest still, and promises a loss of 0.25 where the truth is
# > over 0.4.
#
# ![](leak)
#
# Notes: A leak spoils our choices as well as our report, because it rewards remembering the
# training garments. First move the penalty to find what new garments prefer, which is 0.02 or 0.03.
# Then take predictions, and set 600 garments and the weakest penalty. The gap narrows, but does not
# close.

# %% [markdown] tags=["slide"]
# ## A chart suggests a fault, and an experiment decides
#
# | The chart | Suspect | To confirm it |
# |---|---|---|
# | leaps about | rate too high | a lower rate is calm |
# | flat or wild at every rate | unscaled features | look at the columns |
# | waves in time with epochs | sorted batches | look at a batch's labels |
# | validation turns upwards | overfitting | a penalty helps |
# | both settle, but high | underfitting | more steps do not help |
# | too good | leakage | try truly new samples |
#
# An **underfitting** model is too simple for the data.
#
# Notes: Ask for the repair in each row, and insist on changing one thing at a time. Underfitting is
# the one that no patient had, and needs better features or less penalty. If no row fits, suspect a
# bug: check the gradient, and try to overfit a handful of samples.

# %% [markdown] tags=["slide"]
# ## Five steps lead from a file to a result
#
# 1. **Load** the data, and read what the loader says.
# 2. **Split** it, before anything is learnt.
# 3. **Look** at the training set.
# 4. **Choose** the features and the penalty on the validation set.
# 5. **Report** on the test set, once.
#
# In the notebook, you change only the line that loads:
#
# `data = cl.load_table("my_table.csv", target="my_label")`
#
# Notes: This workflow is for classification, and we shall follow it with the penguins' species. A
# table is a CSV file whose first line names the columns. For pictures, cl.load_images takes a
# folder with a subfolder for each class.

# %% [markdown] tags=["slide"]
# ## Load: not every number is a feature
#
# The loader drops the penguins' columns of text, and two birds that were never measured. It keeps
# `year`, which describes the expedition and not the bird, so we drop that ourselves.
#
# . . .
#
# Ask two things of every column:
#
# - Will I have it when I need a prediction?
# - Will it still mean the same?
#
# > Had each species been studied in its own year, `year` would have given the label away.
#
# Notes: Ask what is wrong with the year, before you press. It would have scored perfectly, and been
# useless the year after. No loader can know that, so name the columns that pass. A column of text
# can be used by giving each of its values a column of 0s and 1s.

# %% [markdown] tags=["slide"]
# ## Split: divide each class separately
#
# We keep 60% for training, and 20% each for validation and test.
#
# In one plain shuffle, a class of five samples misses the test set with probability about $0.8^5$:
# one time in three.
#
# . . .
#
# > A **stratified split** divides each class separately, and joins the pieces.
#
# If samples come in groups, such as several pictures of one object, keep each group on one side.
#
# Notes: The lesson's function keeps exact copies together, and sets aside any class of fewer than
# five. It cannot know about other groups, which would leak as patient E's did. The simplest cure is
# to load one sample from each group.

# %% [markdown] tags=["slide"]
# ## Look: only at the training set
#
# Watch for impossible values, and for a column that parts the classes suspiciously well. Above each
# column is what its best threshold tells about the class.
#
# ![](first_look)
#
# Notes: This is exploratory data analysis, and it is a way of learning, which is why the other sets
# stay shut. Ask which two columns they would keep: flippers set the Gentoos apart, and bill length
# the Adelies. A typical impossible value is −999 for "unknown".

# %% [markdown] tags=["slide"]
# ## Choose: the lowest validation loss wins
#
# A **validation curve** plots both losses against a setting. Each loss is the mean over three
# classifiers, one for each species against the rest. "Quadratic" adds the columns' squares and
# products. The star is our choice.
#
# ![](validation_curve)
#
# Notes: Each classifier is logistic regression, on standardised columns. We compare losses because
# many candidates would tie on mistakes. Ask whether anything in this chart should worry them.

# %% [markdown] tags=["slide"]
# ## Check a pleasant surprise before you believe it
#
# The winner's validation loss is nearly zero, and below its training loss. The weakest penalty won.
# A leak would look like that.
#
# . . .
#
# - Are there twins? No: each row is a different bird.
# - Does a column reveal the label? No: all four are measurements.
# - Was anything learnt before the split? No.
#
# . . .
#
# > These species really are easy to part, and a small validation set can miss the few hard birds.
#
# Notes: Have the room name the three kinds of leak before you press. Go back to the first look,
# where flippers and bills between them part the species. The second sitting ends here.

# %% [markdown] tags=["slide"]
# ## Report: a test error needs an error bar
#
# A model has the true error rate $e$. We measure the rate $\hat e$ on $n$ **independent** test
# samples.
#
# | | | Why |
# |---|---|---|
# | $\text{variance of one count}$ | $= e(1 - e)$ | a sample counts 1 if wrong, or else 0 |
# | $\text{variance of } \hat e$ | $= e(1 - e)/n$ | a mean of $n$ independent terms |
# | $\lvert \hat e - e\rvert$ | $\le 2\sqrt{e(1 - e)/n}$ | two standard deviations: about 19 times in 20 |
#
# . . .
#
# > Report every $e$ for which this holds. That is the **Wilson interval**, a 95% **confidence
# > interval**: it holds the truth in about 19 experiments out of 20.
#
# Notes: The square root in inequality (16.2) is the standard error, and the last line rests on the
# normal approximation. Stress that the 95% describes the method, and not any one range. The simpler
# Wald interval puts the measured rate under the root, and fails when mistakes are few.

# %% [markdown] tags=["slide"]
# ## Question: no mistakes, so is it perfect?
#
# Our classifier names the species of all 69 test penguins correctly. What may we claim?
#
# . . .
#
# > **Answer.** That its error rate is probably small. With $\hat e = 0$ and $n = 69$, the Wilson
# > interval runs from 0 to 5.5%.
#
# . . .
#
# That holds only for birds like these. The test says nothing after a **distribution shift**, when
# later samples come from another distribution.
#
# Notes: As a check, have them work out 0.95 to the power 69: a classifier that is wrong on one bird
# in twenty gets all of them right about 3% of the time. If a result disappoints and they go back to
# improve the model, the test set has become a second validation set. They must say so, or collect a
# fresh one.

# %% [markdown] tags=["slide"]
# ## Report a baseline and the confusion matrix too
#
# Always answering "Adelie" gets over half of the test penguins wrong. The **confusion matrix**
# counts our answers (columns) for each true class (rows).
#
# | | Adelie | Chinstrap | Gentoo |
# |---|---|---|---|
# | Adelie | 30 | 0 | 0 |
# | Chinstrap | 0 | 14 | 0 |
# | Gentoo | 0 | 0 | 25 |
#
# . . .
#
# > If a class is rare, add the **balanced error**: the mean of the classes' own error rates.
#
# Notes: Ask how accurate a model is that misses every case of a disease which one person in a
# hundred has. It is 99% right, and its balanced error is one half. The matrix shows at once a class
# that is never answered.

# %% [markdown] tags=["slide"]
# ## A small folder of pictures gives a wide interval
#
# The same five steps, on 60 pictures of each class, get 5 of 36 test pictures wrong. The true error
# rate is probably between 6% and 29%.
#
# ![](footwear)
#
# Notes: That is clearly better than guessing, but the next thing to do is to collect more. Tell
# them to expect less from their own photographs, since these shoes are centred on black: a
# wandering object needs features such as fragments. If they do well at once, ask whether one class
# was photographed in the morning and the other at night.

# %% [markdown] tags=["slide"]
# ## Compare two classifiers by their disagreements
#
# Fix both before testing. Only the first is right on $a$ samples, and only the second on $b$. If
# they are equally good, these split like fair coins.
#
# **McNemar's test** finds the chance of a split at least so uneven, the **p-value**. For
# independent samples, it is 1 if $a = b$, and otherwise
#
# $$p = 2 \sum_{i=0}^{\min(a, b)} \binom{a + b}{i}\,2^{-(a + b)}$$
#
# > By convention, a difference is **significant** if $p < 0.05$.
#
# Notes: This is equation (16.3), which they met with the fragments. Warn them against judging by
# whether two confidence intervals overlap. Both classifiers saw the same pictures, and a hard
# picture is hard for both.

# %% [markdown] tags=["slide"]
# ## Question: are these two classifiers equally good?
#
# A rival copies the label of the nearest training picture. On the 36 test shoes, only ours is right
# on three, and only the rival on three. So $a = b$, and $p = 1$.
#
# . . .
#
# > **Answer.** We cannot say. A large p-value shows only that this test set cannot tell them apart.
#
# Even when every disagreement goes one way, it takes six to bring $p$ below 0.05.
#
# Notes: Have them check the last line with coins: five alike has the probability 2/32, and six
# alike 2/64. Finding no evidence of a difference is not finding that there is none.

# %% [markdown] tags=["slide"]
# ## Every learning system makes the same five choices
#
# | Choice | What you can now do |
# |---|---|
# | features | scale, expand, extract, and score them in bits |
# | split | keep training, choosing and judging apart |
# | model | read a weighted sum as a prediction, a boundary or a log-odds |
# | loss | use squares, the perceptron criterion or cross-entropy |
# | optimiser | solve, descend, use curvature, sample, and add momentum |
#
# > Features decide how many bits there are to win. Following the gradient wins them.
#
# Notes: Recall the rule that told a 3 from an 8 by its ink, with which the course began. A neural
# network is a stack of learnt features with a logistic regression on top, trained on cross-entropy
# by mini-batches with momentum. When it goes wrong, its owner asks today's three questions.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Read the training loss first, against the baseline. Then read the validation loss.
# - Scale and shuffle, and only then sweep the rate.
# - Distrust a pleasant surprise: it may be a leak.
# - Split first. Learn everything on the training set, and choose on the validation set.
# - Test once. Report an interval, a baseline and the confusion matrix.
# - Compare two classifiers where they disagree.
#
# Notes: Set the six exercises, and ask everyone to run the workflow on data of their own. The four
# assignments go on to cross-validation, Adam, softmax and decision trees, and the lesson ends with
# books for each way onwards.
