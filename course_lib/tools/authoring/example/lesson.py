# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # NN · Title
#
# Which single number best stands for the masses of 342 penguins? That depends on how a miss is
# counted. In this lesson you will count it by its size, and find the number that misses least.

# %%
import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.topic import scenes

masses = cl.load_penguins(["body_mass_g"]).X[:, 0] / 1000

# %% tags=["figure"]
fig, ax = plots.figure()
ax.hist(masses, bins=20)
ax.set(xlabel="mass (kg)", ylabel="birds")
plots.show(fig, alt="A histogram of masses. Most are near 3.7 kg, and a tail runs to 6.3 kg.")

# %% [markdown]
# ## Counting a miss
#
# The **mean absolute error** of a guess $c$ is its average distance from the $n$ values $y_i$:
#
# $$C(c) = \frac1n \sum_{i=1}^n \lvert c - y_i\rvert.$$

# %% [markdown]
# ### Exercise: the error of a guess
#
# Write `topic_error(guess, y)`, which returns the mean absolute error of one number as a guess at
# every entry of the vector `y`.


# %%
def topic_error(guess, y):
    ### BEGIN SOLUTION
    return np.mean(np.abs(guess - y))
    ### END SOLUTION


check("topic_error", topic_error)

# %% [markdown]
# > **Predict.** Is the best guess the mean mass, which is 4.2 kg?
#
# <details><summary>Answer</summary>
#
# No. It is the median, 4.05 kg, where as many birds lie above the guess as below it.
#
# </details>
#
# Find the guess with the least error.

# %% name="guessing"
explore(scenes.guessing(masses))

# %% tags=["claim"]
assert len(masses) == 342 and round(masses.mean(), 1) == 4.2 and np.median(masses) == 4.05

# %% [markdown] tags=["slide"]
# ## Predict: is the best guess the mean?
#
# The error of a guess is its average distance from the 342 masses. Their mean is 4.2 kg.
#
# . . .
#
# > **Answer.** No. It is the median, 4.05 kg.
#
# ![](guessing)
#
# Notes: Move the guess slowly through the median, and count the birds on each side of it.
