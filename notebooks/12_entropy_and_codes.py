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
# # 12 · Entropy and codes
#
# Here are the first words of *Alice's Adventures in Wonderland* with their vowels rubbed out, and
# under them the same characters in a random order, treated in the same way.

# %%
import re
from collections import Counter

import numpy as np

import course_lib as cl
from course_lib import plots
from course_lib.exercises import check, hint, solution
from course_lib.explorers import explore
from course_lib.lessons.entropy_and_codes import pictures, scenes

# %%
alice = cl.load_alice()
opening = alice[alice.index("Alice was") :][:62]
jumbled = "".join(np.random.default_rng(0).permutation(list(opening)))
for text in (opening, jumbled):
    print(re.sub("[aeiouy]", "_", text))

# %% [markdown]
# You can restore the first line and not the second. So the vowels of the first were telling you
# little that you did not know, and a sender who had to pay for every character might have kept the
# money. A text file takes no notice of this. It spends eight bits on each of the book's 148,480
# characters, whether it is a space, which is almost one character in five, or the only capital Z.

# %% tags=["figure"] name="characters"
commonest = Counter(alice).most_common(40)
names = [{" ": "␣", "\n": "↵"}.get(character, character) for character, _ in commonest]
fig, ax = plots.figure(size=(7.6, 2.6))
ax.bar(range(40), [100 * count / len(alice) for _, count in commonest], color=plots.BLUE)
ax.set_xticks(range(40), names)
ax.set(xlim=(-0.7, 39.7), ylabel="share of the book (%)")
ax.set(xlabel="the 40 commonest characters (␣ is a space, ↵ the end of a line)")
plots.show(
    fig,
    alt="A bar chart of the commonest characters in Alice. The space has over 19 per cent and e "
    "has 9, and the bars then fall away to a long tail of rare characters.",
)

# %% [markdown]
# **Figure 12.1.** The 40 commonest characters in *Alice*.

# %% tags=["claim"]
assert len(alice) == 148_480 and 0.19 < alice.count(" ") / len(alice) < 0.2
assert alice.count("Z") == 1 and len(set(alice)) == 72

# %% [markdown]
# How few bits would do? Claude Shannon answered that in 1948, in the paper that founded
# **information theory**. His answer is the entropy. You will derive it, prove that no code which
# takes the characters one at a time can beat it, and build such a code that comes within 1% of it
# on the book. We have a reason beyond saving space. Once uncertainty can be measured, we can ask
# how much of our uncertainty about an image's class is removed by one pixel or one patch, and the
# rest of the course builds an object recogniser on that question.
#
# You need probabilities, averages and logarithms. The last section looks back at the loss of
# [logistic regression](07_logistic_regression.ipynb).
#
# **Sitting 1 of 2: about 65 minutes.** Prefix codes, entropy, and the source coding theorem.

# %% [markdown]
# ## Sources and codes
#
# You throw an eight-sided die, and must report the result to a friend down a wire that carries only
# 0s and 1s. Each of those is one **bit**. Beforehand, the two of you may agree on anything that you
# like, and you both know how likely each face is. The die is a **source**, and its outcomes are
# **symbols**. What you agree on is a **symbol code**: a string of bits, the **codeword**, for each
# symbol. Finding a short code from which the message can be rebuilt exactly is called **source
# coding**, or lossless compression.
#
# One bit can tell two things apart, two bits four, and three bits eight. So if the die is fair you
# can number its faces 000, 001, …, 111. In this fixed-length code, every throw costs 3 bits. Now
# suppose that the die has been weighted so heavily that it always shows a 1. You need not send
# anything at all, since your friend can write down a thousand throws without your help. The two
# dice differ only in what your friend can foresee.
#
# > Information is what the receiver is unsure of.
#
# - A fair eight-sided die costs 3 bits a throw.
# - A certain outcome costs none.

# %% [markdown]
# Between those extremes lies a loaded die. This one shows a 1 half of the time, a 2 a quarter of
# the time, and so on, with the last two faces equally rare:
#
# $$\tfrac12,\quad \tfrac14,\quad \tfrac18,\quad \tfrac1{16},\quad \tfrac1{32},\quad
#   \tfrac1{64},\quad \tfrac1{128},\quad \tfrac1{128}.$$
#
# Three bits a throw would still work, but it seems wasteful. Why not make a variable-length code
# from the shortest strings that there are, and give the very shortest to the commonest faces? The
# function `cl.encode` looks up each symbol of a message and runs the codewords together.

# %%
greedy = {1: "0", 2: "1", 3: "00", 4: "01", 5: "10", 6: "11", 7: "000", 8: "001"}
for message in ([1, 1, 2], [3, 2], [1, 4], [8]):
    print(f"{str(message):<10} is sent as {cl.encode(message, greedy)}")

# %% [markdown]
# ## Prefix codes
#
# Four different messages arrive as the same bits. A usable code must be **uniquely decodable**:
# different messages must give different strings. There are no commas on the wire, so after reading
# a 0 your friend cannot tell whether a codeword has ended or a longer one has begun. The simplest
# cure is to insist that *no codeword is the beginning of another*. Such a code is a **prefix
# code**, also called prefix-free or instantaneous. Here is one for the loaded die.
#
# | Face | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |
# |---|---|---|---|---|---|---|---|---|
# | Probability | 1/2 | 1/4 | 1/8 | 1/16 | 1/32 | 1/64 | 1/128 | 1/128 |
# | Codeword | 0 | 10 | 110 | 1110 | 11110 | 111110 | 1111110 | 1111111 |
#
# Think of the bits as answers to questions. Was it more than 1? If so, was it more than 2? Write
# $P(x)$ for the probability of the symbol $x$, and $L(x)$ for the length of its codeword. What we
# pay in the long run is the **average length**, or expected length:
#
# $$L = \sum_x P(x)\,L(x). \tag{12.1}$$

# %% [markdown]
# For this code it is
#
# $$L = \tfrac12 + \tfrac24 + \tfrac38 + \tfrac4{16} + \tfrac5{32} + \tfrac6{64} + \tfrac7{128} +
#   \tfrac7{128} = \tfrac{127}{64}.$$
#
# That is just under 2 bits a throw, so 1,000 throws should take about 1,984 bits instead of 3,000.
# Five of the eight faces now cost *more* than 3 bits, but between them they turn up only once in
# eight throws. Let us throw the die, send the bits, and read them back.

# %%
loaded = 1 / np.array([2, 4, 8, 16, 32, 64, 128, 128])
words = ["0", "10", "110", "1110", "11110", "111110", "1111110", "1111111"]
die_code = dict(zip(range(1, 9), words))

throws = np.random.default_rng(0).choice(range(1, 9), size=1000, p=loaded).tolist()
sent = cl.encode(throws, die_code)
print("first throws:", *throws[:12])
print("first bits:  ", sent[:36])
print(f"bits in all:   {len(sent):,}")
print("read back without a mistake:", cl.decode(sent, die_code) == throws)

# %% [markdown]
# The total varies round 1,984 from one set of throws to another, with a standard deviation of about
# 42 bits.
#
# ### Exercise: what a code costs
#
# Write `average_length(probabilities, code)`. Both are dictionaries with the same symbols as keys,
# though perhaps in different orders. One gives each symbol's probability, and the other its
# codeword, as a string. Return the $L$ of equation (12.1).


# %%
def average_length(probabilities, code):
    ### BEGIN SOLUTION
    return sum(p * len(code[symbol]) for symbol, p in probabilities.items())
    ### END SOLUTION


check("average_length", average_length)

# %% tags=["claim"]
assert {cl.encode(m, greedy) for m in ([1, 1, 2], [3, 2], [1, 4], [8])} == {"001"}
assert average_length(dict(zip(range(1, 9), loaded)), die_code) == 127 / 64
assert round(1000 * 127 / 64) == 1984 and loaded[3:].sum() == 1 / 8
die_lengths = np.array([len(word) for word in words])
assert round(np.sqrt(1000 * loaded @ (die_lengths - 127 / 64) ** 2)) == 42
assert 0 < abs(len(sent) - 1984) < 4 * 42 and cl.decode(sent, die_code) == throws

# %% [markdown]
# ### Exercise: the receiver
#
# Your friend reads one bit at a time. As soon as the bits since the last symbol make a codeword,
# that must be the next symbol, since no longer codeword begins in that way. Write
# `read_message(bits, code)`, without calling `cl.decode`. The string `bits` is a run of whole
# codewords, or is empty, and `code` is a prefix code, as a dictionary from symbol to codeword.
# Return the list of symbols.


# %%
def read_message(bits, code):
    ### BEGIN SOLUTION
    symbol_of = {word: symbol for symbol, word in code.items()}
    message, waiting = [], ""
    for bit in bits:
        waiting += bit
        if waiting in symbol_of:
            message.append(symbol_of[waiting])
            waiting = ""
    return message
    ### END SOLUTION


check("read_message", read_message)

# %% [markdown]
# ## Surprisal and entropy
#
# In the loaded die's code, the face with probability $2^{-1}$ got 1 bit, the face with probability
# $2^{-2}$ got 2, and so on. The fair die follows the same rule, with $2^{-3}$ and 3 bits, and so
# does the certain one, with $2^0$ and no bits. In each case the length is
#
# $$-\log_2 P(x) = \log_2 \frac1{P(x)},$$
#
# which measures how surprising $x$ is. It is called the **surprisal**, the self-information or the
# information content of $x$. It is zero for a certainty, and grows without limit as $x$ becomes
# rarer. And when two independent things happen, their probabilities multiply, so their surprisals
# add, just as the lengths of two messages do.
#
# The average surprisal is the **entropy**, or Shannon entropy:
#
# $$H(x) = -\sum_x P(x) \log_2 P(x). \tag{12.2}$$

# %% [markdown]
# The letter $H$ is traditional, and has nothing to do with the Hessian. In $H(x)$, the $x$ is not
# one outcome but a random variable, such as "the throw", which many books write as $X$. The entropy
# is one number for its whole distribution, and is never negative. It depends on the probabilities
# alone, and not on what the outcomes are called or how far apart they are.
#
# An outcome with $P(x) = 0$ would be infinitely surprising, but it never happens. Since
# $p \log_2 p$ tends to 0 as $p$ does, we count its term as 0.

# %%
dice = {"fair": np.full(8, 1 / 8), "loaded": loaded, "certain": [1, 0, 0, 0, 0, 0, 0, 0]}
for name, p in dice.items():
    print(f"{name:<8} {cl.entropy(p):.6f} bits")

# %% [markdown]
# These are the three costs that we found by hand, since $127/64 = 1.984375$.
#
# A coin that shows heads with probability $p$ has only two terms in equation (12.2). This is the
# **binary entropy function**:
#
# $$H_2(p) = -p \log_2 p - (1 - p) \log_2 (1 - p). \tag{12.3}$$

# %% tags=["figure"] name="coin"
plots.show(
    pictures.binary_entropy(),
    alt="The entropy of a coin against its probability of heads. The curve is a symmetric arch, "
    "from 0 bits at either end to 1 bit at one half. It has half of that height at 0.11.",
)

# %% [markdown]
# **Figure 12.2.** The binary entropy function $H_2(p)$. It is concave, symmetric, and greatest for
# a fair coin. It is still half a bit when one side has a probability of only 0.11.

# %% tags=["claim"]
assert round(cl.entropy([0.11, 0.89]), 2) == 0.5

# %% [markdown]
# ### Exercise: entropy from counts
#
# In practice we have counts and not probabilities. Write `entropy_of_counts(counts)`, which takes a
# vector that says how often each outcome was seen, and returns the entropy in bits of those shares.
# Some counts may be 0, but not all. Use NumPy, and not `cl.entropy`.


# %%
def entropy_of_counts(counts):
    ### BEGIN SOLUTION
    p = counts[counts > 0] / counts.sum()
    return -np.sum(p * np.log2(p))
    ### END SOLUTION


check("entropy_of_counts", entropy_of_counts)

# %% [markdown]
# The explorer has a whole family of dice. Each face is $r$ times as likely as the one before,
# except that 8 is as likely as 7. So $r = 1$ is the fair die, $r = 0.5$ is our loaded one, and a
# small $r$ makes a 1 almost certain. For each die it also shows the best prefix code, which is
# called an optimal code.
#
# > **Predict.** As a 1 becomes almost certain, the entropy falls towards 0. Does the average length
# > of the best code fall with it?
#
# <details><summary>Answer</summary>
#
# Only as far as 1 bit. While any other face is possible, the 1 needs a codeword, and a codeword
# cannot be shorter than one bit.
#
# </details>
#
# Find the die with the most entropy. Then find the two dice whose best code wastes nothing, and see
# in the middle panel what is special about them.

# %% name="skewed_die"
explore(scenes.skewed_die())

# %% [markdown]
# **Figure 12.3.** A die whose faces fall in probability by the ratio $r$. Left: the probabilities.
# Middle: each face's surprisal, and its length in an optimal code. Right: the entropy and that
# code's average length, for every $r$.

# %% [markdown]
# The entropy is greatest for the fair die. The best code is never below the entropy, and never a
# whole bit above it. The two meet at $r = 1$ and at $r = 0.5$, where every surprisal is a whole
# number and so can be the length of a codeword. We shall now prove all of this for every source.

# %% tags=["claim"]
assert [cl.entropy(p) for p in dice.values()] == [3, 127 / 64, 0]
family = {r: scenes.die(r) for r in np.arange(1, 51) / 50}
gaps = {r: p @ scenes.code_lengths(p) - cl.entropy(p) for r, p in family.items()}
assert np.allclose(family[0.5], loaded) and all(-1e-12 < gap < 1 for gap in gaps.values())
assert [r for r, gap in gaps.items() if gap < 1e-9] == [0.5, 1]
assert (np.diff([cl.entropy(p) for p in family.values()]) > 0).all()

# %% [markdown]
# ## Kraft's inequality and Gibbs' inequality
#
# Short codewords are scarce. Once you use 0 as a codeword, every string that starts with 0 is
# barred, and that is half of all strings. Using 10 bars another quarter. In general a codeword of
# length $L(x)$ takes a share $2^{-L(x)}$ of all long strings, and in a prefix code no string
# is taken twice. The shares cannot add up to more than the whole, which is **Kraft's inequality**:
#
# $$\sum_x 2^{-L(x)} \le 1. \tag{12.4}$$
#
# The converse is true as well: any whole-number lengths that keep to this budget belong to some
# prefix code. In Figure 12.4, hand out the boxes from left to right, widest first. Each width is a
# multiple of all the later ones, so the next free place is always the start of a box of the size
# that you need, and the budget says that there is room for them all. McMillan showed that every
# uniquely decodable code obeys inequality (12.4) too, so we lose nothing by keeping to prefix
# codes.

# %% tags=["figure"] name="kraft"
plots.show(
    pictures.kraft_boxes(words),
    alt="Rows of boxes for the strings of one to four bits. The codeword 0 covers the left half "
    "and bars every box below it, 10 covers the next quarter, 110 an eighth and 1110 a sixteenth. "
    "Only 1111 is left for the other faces.",
)

# %% [markdown]
# **Figure 12.4.** Kraft's inequality for the loaded die's first four codewords. Each box is a
# string, as wide as its share $2^{-L}$ of the budget. A codeword (filled) bars every string below
# it (×).

# %% [markdown]
# So designing a code means dividing a budget of 1 among the symbols. A symbol that gets the share
# $Q(x)$ has a codeword of $-\log_2 Q(x)$ bits. What is the best division? We claim that it is
# $Q = P$. That is, for any shares $Q(x)$ that add up to at most 1,
#
# $$-\sum_x P(x) \log_2 Q(x) \ \ge\ H(x). \tag{12.5}$$
#
# This is **Gibbs' inequality**. The proof needs one fact: the natural logarithm is concave, so
# it lies under its tangent at 1. That is, $\log t \le t - 1$, with equality only at $t = 1$. Sum
# over the symbols that can occur, and put $t = Q(x)/P(x)$:
#
# $$\begin{aligned}
# \sum_x P(x) \log \frac{Q(x)}{P(x)} &\le \sum_x P(x) \left(\frac{Q(x)}{P(x)} - 1\right) \\
# &= \sum_x Q(x) - \sum_x P(x) \ \le\ 1 - 1 = 0.
# \end{aligned}$$
#
# Split the logarithm of the ratio into a difference, and this says that
# $\sum P \log Q \le \sum P \log P$. Dividing by $-\log 2$ changes to bits and turns the inequality
# round, which gives the claim. The two sides are equal only if every $t$ is 1, so that $Q = P$.
# Many books use **Jensen's inequality** instead: for a concave function such as the logarithm, the
# mean of its values is at most its value at the mean. With the weights $P$, that gives
# $\mathbb{E}[\log t] \le \log \mathbb{E}[t] \le \log 1 = 0$.

# %% [markdown]
# Two of the things that you saw in Figure 12.3 follow from two choices of $Q$ in inequality (12.5).
#
# **No prefix code beats the entropy.** Take $Q(x) = 2^{-L(x)}$, which Kraft's inequality
# allows. Then $-\log_2 Q(x) = L(x)$, the left-hand side is the average length, and $L \ge H(x)$.
#
# **Entropy is greatest when all outcomes are equally likely.** With $m$ outcomes, take
# $Q(x) = 1/m$. The left-hand side is $\log_2 m$ whatever $P$ is, so $H(x) \le \log_2 m$, with
# equality only when $P$ is uniform too.
#
# ## The source coding theorem
#
# The entropy is only a lower bound, because the ideal lengths $-\log_2 P(x)$ are seldom whole
# numbers. Suppose that we round them, for three equally likely symbols.

# %%
ideal = -np.log2([1 / 3, 1 / 3, 1 / 3])
print(f"ideal length: {ideal[0]:.3f} bits")
for name, lengths in {"down": np.floor(ideal), "up": np.ceil(ideal), "by hand": [1, 2, 2]}.items():
    budget = np.sum(0.5 ** np.array(lengths))
    print(f"{name:<8} uses {budget:.2f} of the budget, and averages {np.mean(lengths):.3f} bits")

# %% [markdown]
# Rounding down overspends the budget, so no such prefix code exists. Rounding up, which gives the
# **Shannon code**, is always safe, since it leaves each share $2^{-L(x)}$ at or below $P(x)$. It
# adds less than one bit to each length, and so less than one to their average. The best code is at
# least as good as that one, so its average length obeys
#
# $$H(x) \le L < H(x) + 1. \tag{12.6}$$
#
# The Shannon code need not be optimal. Here it costs 2 bits, and the code 0, 10, 11 only 1.667. And
# even an optimal code can be nearly a whole bit above the entropy. A coin that shows heads 99 times
# in 100 has an entropy of 0.081 bits, while its best code, 0 and 1, costs twelve times as much.
#
# The way round this is to make one symbol out of a block of $b$ independent throws. Surprisals add,
# so a block has entropy $b\,H(x)$, and its best code wastes less than one bit *per block*:
#
# $$H(x) \le \text{bits a throw} < H(x) + \frac1b.$$
#
# With long enough blocks we can come as close as we like, which is how a fraction of a bit can mean
# something. This is Shannon's **source coding theorem**, also called the noiseless coding theorem:
#
# > Independent symbols from one distribution can be coded without loss at any average number of
# > bits a symbol above their entropy, and at none below it.

# %% tags=["claim"]
coin = cl.entropy([0.99, 0.01])
assert round(coin, 3) == 0.081 and round(1 / coin) == 12
assert np.sum(0.5 ** np.floor(ideal)) > 1 and np.ceil(ideal).mean() == 2
assert round(scenes.code_lengths(np.full(3, 1 / 3)).mean(), 3) == 1.667

# %% [markdown]
# **Sitting 2 of 2: about 50 minutes.** Huffman coding, real data, and the cost of a wrong model.

# %% [markdown]
# ## Huffman coding
#
# A prefix code is a binary tree. Start at the root, go left for a 0 and right for a 1, and each
# codeword leads to a leaf of its own, whose depth is its length. In 1952 David Huffman found how to
# build the best tree. **Huffman coding** starts from the leaves, with the rarest symbols.
#
# 1. Make each symbol a group of its own, with an empty codeword. Its weight is its probability, or
#    its count.
# 2. Take the two lightest groups. Put a 0 *in front of* every codeword in the lighter, and a 1 in
#    front of every codeword in the other.
# 3. Replace them by one group, whose weight is the sum of theirs.
# 4. Repeat from step 2 until one group is left.

# %% [markdown]
# Try it on the book's lower-case vowels. In hundreds, there are 134 of e, 81 of a, 80 of o, 68 of
# i, 34 of u and 22 of y.
#
# > **Predict.** Which groups does each of the first three merges join? Will e, the commonest by
# > far, get a shorter codeword than a?
#
# <details><summary>Answer</summary>
#
# First y and u make 56. That group is still the lightest, and joins i to make 124. Now the two
# lightest are o and a. In the end e, a and o all have two bits. A single bit would give e half of
# the budget, and it is only a third of the vowels.
#
# </details>
#
# Step through the merges, and name each one before you make it.

# %% name="merges"
explore(scenes.huffman_merges())

# %% [markdown]
# **Figure 12.5.** Huffman's algorithm on six vowels, a merge at a time. Each group is drawn at the
# height of its weight, and the two lowest groups are merged next.

# %% tags=["figure"] name="tree"
plots.show(
    pictures.code_tree(scenes.VOWELS),
    alt="A binary tree with its root, of weight 419, at the top. Each left branch is marked 0 and "
    "each right branch 1. The leaves are o 00, a 01, y 1000, u 1001, i 101 and e 11.",
)

# %% [markdown]
# **Figure 12.6.** The finished Huffman tree for six vowels, with each node's weight. To find a
# codeword, read the bits on the path from the root to its leaf.

# %% [markdown]
# A symbol gains a bit each time that its group is merged, so y and u, which were there from the
# first merge, end with four. The last merge supplies the first bit.
#
# ### Exercise: build the code
#
# This is the lesson's challenge. Write `shortest_code(weights)`, without `cl.huffman_code`. The
# dictionary `weights` gives a positive count or probability for each of two or more symbols, which
# are strings. Return a dictionary from symbol to codeword, a string of 0s and 1s. Break ties as you
# like: any prefix code with the least possible average length passes. Leave `weights` unchanged.


# %%
def shortest_code(weights):
    ### BEGIN SOLUTION
    code = dict.fromkeys(weights, "")
    groups = [(weight, [symbol]) for symbol, weight in weights.items()]
    while len(groups) > 1:
        (light, zeros), (heavy, ones), *groups = sorted(groups, key=lambda group: group[0])
        for symbol in zeros:
            code[symbol] = "0" + code[symbol]
        for symbol in ones:
            code[symbol] = "1" + code[symbol]
        groups.append((light + heavy, zeros + ones))
    return code
    ### END SOLUTION


check("shortest_code", shortest_code)

# %% tags=["claim"]
assert {v: round(alice.count(v) / 100) for v in "aeiouy"} == scenes.VOWELS
assert [len(shortest_code(scenes.VOWELS)[v]) for v in "eaoiuy"] == [2, 2, 2, 3, 4, 4]
assert abs(134 / sum(scenes.VOWELS.values()) - 1 / 3) < 0.02 and sum(scenes.VOWELS.values()) == 419
assert [cl.huffman_code(scenes.VOWELS)[v] for v in "oayuie"] == [
    "00",
    "01",
    "1000",
    "1001",
    "101",
    "11",
]

# %% [markdown]
# ## Why Huffman coding is optimal (optional)
#
# In an optimal tree, a rarer symbol is never nearer the root than a commoner one, or swapping them
# would lower the average. And a deepest leaf always has a sibling, or we could drop its last bit.
# Swapping leaves of equal depth costs nothing, so some optimal tree has the two rarest symbols, $a$
# and $b$, as siblings. Now remove those two leaves, and treat their parent as one symbol of
# probability $P(a) + P(b)$. That shortens the average by exactly $P(a) + P(b)$, whatever the rest
# of the tree looks like. So the rest must be an optimal tree for the smaller problem, and by
# induction the same holds for every later merge.
#
# ## The entropy of text and images
#
# We can now answer the opening question. Treat the book as the throws of a die with 72 faces, one
# for each different character in it, and take their shares as the probabilities.

# %%
counts = Counter(alice)
shares = np.array(list(counts.values())) / len(alice)
alice_code = cl.huffman_code(counts)
packed = cl.encode(alice, alice_code)

for character in " eAZ":
    surprisal = -np.log2(counts[character] / len(alice))
    print(f"{character!r}  surprisal {surprisal:5.2f} bits   codeword {alice_code[character]}")
print(f"entropy  {cl.entropy(shares):.4f} bits a character")
print(f"Huffman  {len(packed) / len(alice):.4f} bits a character")
print("read back without a mistake:", "".join(cl.decode(packed, alice_code)) == alice)

# %% [markdown]
# A fixed-length code would need 7 bits for 72 characters. Huffman's needs 4.5552, within 1% of the
# entropy of 4.5128. (We have not counted the table of codewords, which the receiver must be given
# once.)
#
# A grey photograph is a message too, whose symbols are the 256 levels of its pixels. Their
# histogram gives its entropy.


# %%
def grey_levels(name):
    return np.round(255 * cl.load_photo(name)).astype(int)


def histogram(values):
    return np.unique(values, return_counts=True)[1] / values.size


for name in cl.PHOTOS:
    print(f"{name:<8} {cl.entropy(histogram(grey_levels(name))):.2f} bits a pixel")

camera = grey_levels("camera")
shuffled = np.random.default_rng(0).permutation(camera.ravel()).reshape(camera.shape)
changes = np.diff(camera, axis=1)  # each pixel, less its neighbour on the left

# %% tags=["figure"] name="images"
fig, axes = plots.figure(4, 2, size=(7.6, 3.9), height_ratios=(1.2, 1), sharey=False)
shown = {"brick": grey_levels("brick"), "camera": camera, "shuffled": shuffled, "changes": changes}
for (name, pixels), (top, bottom) in zip(shown.items(), axes.T):
    signed = name == "changes"
    title = f"{name}: {cl.entropy(histogram(pixels)):.2f} bits"
    plots.image(top, 0.5 + pixels / 100 if signed else pixels / 255, title)
    bottom.fill_between(np.unique(pixels), histogram(pixels), step="mid", color=plots.BLUE)
    bottom.set(xlim=(-40, 40) if signed else (0, 255), ylim=(0, 0.26 if signed else 0.1))
    bottom.set(xlabel="change in level" if signed else "grey level")
axes[1, 0].set(ylabel="share of pixels")
plots.show(
    fig,
    alt="Four images above their histograms. Brick has a narrow histogram and 5.46 bits. The "
    "cameraman and a shuffled copy, which looks like noise, have the same wide histogram and 7.23 "
    "bits. The changes between neighbouring pixels are sharply peaked at zero, with 4.70 bits.",
)

# %% [markdown]
# **Figure 12.7.** Four images, with their histograms and entropies. Narrower histograms have less
# entropy. Shuffling the cameraman leaves his histogram as it was, but the changes between his
# neighbouring pixels have a narrow one.

# %% [markdown]
# A histogram knows nothing about order. Pixels are not independent, so their entropy is a bound
# only for symbol codes, which give each pixel a codeword with no regard to its neighbours. A
# receiver who remembers the previous pixel is far less unsure of the next. Send the first pixel of
# each row and then only the changes, from which the row can be rebuilt exactly, and the entropy
# falls from 7.23 bits to 4.70. In the same way, you restored the vowels of the opening sentence
# from the letters round them. An entropy always belongs to a distribution, which describes what
# some receiver knows. It is not a property of the picture or the book alone.

# %% tags=["claim"]
assert round(cl.entropy(shares), 4) == 4.5128 and round(len(packed) / len(alice), 4) == 4.5552
assert len(packed) / len(alice) < 1.01 * cl.entropy(shares) and 2**6 < len(counts) <= 2**7
assert len(cl.encode(alice, shortest_code(counts))) == len(packed)
assert read_message(packed, alice_code) == list(alice)
photo_bits = {name: cl.entropy(histogram(grey_levels(name))) for name in cl.PHOTOS}
assert min(photo_bits, key=photo_bits.get) == "brick" and round(photo_bits["brick"], 2) == 5.46
assert round(photo_bits["camera"], 2) == 7.23 and round(cl.entropy(histogram(changes)), 2) == 4.70
assert np.array_equal(histogram(shuffled), histogram(camera))

# %% [markdown]
# ## Cross-entropy and the KL divergence
#
# So far both ends have known the true probabilities $P$. Suppose instead that they believe in some
# other distribution $Q$, their model of the source, and use its ideal lengths $-\log_2 Q(x)$. The
# lengths come from the model, but how often each is paid comes from the truth. The average is the
# **cross-entropy**, which many books write as $H(P, Q)$:
#
# $$\text{cross-entropy} = -\sum_x P(x) \log_2 Q(x). \tag{12.7}$$
#
# Its excess over the entropy is the **Kullback–Leibler divergence**, also called the KL divergence
# or relative entropy:
#
# $$D(P \parallel Q) = \text{cross-entropy} - H(x) = \sum_x P(x) \log_2 \frac{P(x)}{Q(x)}.
#   \tag{12.8}$$
#
# Gibbs' inequality (12.5) says that $D(P \parallel Q) \ge 0$, with equality only when $Q = P$.
#
# > The right model costs exactly the entropy, and every wrong one costs more.

# %% [markdown]
# > **Predict.** Which wastes more bits: believing that the loaded die is fair, or believing that
# > the fair die is loaded?
#
# <details><summary>Answer</summary>
#
# The second. The fair die's code costs 3 bits whatever is thrown, which wastes 1.016 on the loaded
# die. The loaded die's code, on fair throws, costs $(1 + 2 + \dots + 7 + 7)/8 = 4.375$ bits, which
# wastes 1.375. So the KL divergence is not a true distance: $D(P \parallel Q)$ and
# $D(Q \parallel P)$ can differ.
#
# </details>
#
# Test both cases. Then find the cheapest model for each true die.

# %% name="wrong_belief"
explore(scenes.wrong_belief())

# %% [markdown]
# **Figure 12.8.** Left: a die's true distribution $P$, and a model $Q$. Right: the cross-entropy of
# every model. Its height above the entropy (dashed) is the KL divergence.

# %% [markdown]
# A model that is too vague has a limited cost, since believing that the die is fair never costs
# more than 3 bits. Being too sure has no limit, because outcomes that you thought nearly impossible
# get very long codewords. At the extreme, they get none. Let us learn $Q$ from the first 10,000
# characters of the book, and use it on the whole.

# %%
early = Counter(alice[:10_000])
believed = np.array([early[character] for character in counts]) / 10_000
print("never seen:", *sorted(set(counts) - set(early)))
print("cross-entropy:", cl.cross_entropy(shares, believed))

# %% [markdown]
# The Queen has not yet appeared in the story, so a capital Q is believed impossible, and the cost
# is infinite. A simple remedy is to pretend that we saw every character once more than we did,
# which is called add-one or Laplace smoothing. That brings the cost to 4.53 bits a character, only
# a little above the entropy.
#
# ### Exercise: a model learnt from a sample
#
# Write `message_cost(message, sample, alphabet)`. All three are strings, and `alphabet` lists each
# possible character once. Count each character of the alphabet in `sample`, add 1 to every count,
# and scale the counts to make a distribution $Q$. Return the *total* of the ideal lengths of the
# characters of `message`, in bits and without rounding. Do not call `cl.cross_entropy`.


# %%
def message_cost(message, sample, alphabet):
    ### BEGIN SOLUTION
    total = len(sample) + len(alphabet)
    length = {symbol: -np.log2((sample.count(symbol) + 1) / total) for symbol in alphabet}
    return sum(length[symbol] for symbol in message)
    ### END SOLUTION


check("message_cost", message_cost)

# %% tags=["claim"]
fair = dice["fair"]
assert cl.cross_entropy(loaded, fair) == 3 and round(3 - 127 / 64, 3) == 1.016
assert cl.cross_entropy(fair, loaded) == 4.375
for true in (0.2, 0.5, 0.8, 1.0):
    assert min(family, key=lambda r: cl.cross_entropy(scenes.die(true), family[r])) == true
assert cl.cross_entropy(loaded, family[0.04]) > 4.5
assert "Q" not in early and cl.cross_entropy(shares, believed) == np.inf
assert round(message_cost(alice, alice[:10_000], "".join(counts)) / len(alice), 2) == 4.53

# %% [markdown]
# ## The log loss as a code length
#
# The log loss of [logistic regression](07_logistic_regression.ipynb) was also called cross-entropy,
# and it is the same thing. Suppose that your friend has the features of $n$ samples, and you must
# send their labels. You share a classifier, which gives sample $i$ the probability $\hat y_i$ of
# having label 1. That is a distribution $Q_i$, with $Q_i(1) = \hat y_i$ and
# $Q_i(0) = 1 - \hat y_i$. The mean of the ideal lengths of the true labels $y_i$ is
#
# $$\begin{aligned}
# -\frac1n \sum_i \log_2 Q_i(y_i)
# &= -\frac1n \sum_i \bigl(y_i \log_2 \hat y_i + (1 - y_i) \log_2 (1 - \hat y_i)\bigr) \\
# &= \frac{C(w)}{\log 2}.
# \end{aligned}$$
#
# The loss $C(w)$ used natural logarithms, whose unit is the **nat**. Only the unit differs:
#
# $$1 \text{ nat} = \frac1{\log 2} \text{ bits} \approx 1.443 \text{ bits}.$$

# %%
birds = cl.load_penguins(["bill_length_mm", "bill_depth_mm"], species=["Adelie", "Chinstrap"])
y = (birds.y == "Chinstrap").astype(int)
nats = cl.LogisticLoss(birds.X, y).loss(cl.logistic_regression(birds.X, y).weights)

costs = {"shares of the species": cl.entropy(histogram(y)), "the classifier": nats / np.log(2)}
print(f"the loss is {nats:.4f} nats")
for name, bits in costs.items():
    print(f"knowing {name:<22} {bits:.3f} bits a label, {bits * len(y):3.0f} for all {len(y)}")

# %% [markdown]
# To learn the species of all 219 birds, a friend needs 196 bits, or about 13 if they have the bills
# and our three weights. So maximum likelihood finds the weights that make the labels cheapest to
# send. A confident mistake costs so much because the code kept only a very long codeword for it.

# %% tags=["claim"]
assert len(y) == 219 and [round(bits * 219) for bits in costs.values()] == [196, 13]
chance = cl.logistic_regression(birds.X, y).predict_proba(birds.X)
assert np.isclose(-np.log2(np.where(y, chance, 1 - chance)).mean(), nats / np.log(2))
assert round(1 / np.log(2), 3) == 1.443

# %% [markdown]
# ## In PyTorch (optional)
#
# PyTorch's `kl_div` has three traps. The model $Q$ comes *first*, as logarithms, and $P$ second, as
# probabilities. The answer is in nats. And by default it is the mean of the terms, so ask for their
# sum. You need not install PyTorch to go on.
#
# ```python
# import torch
# from torch.nn.functional import kl_div
#
# p, q = np.array([0.5, 0.25, 0.25]), np.array([0.1, 0.3, 0.6])
# nats = kl_div(torch.tensor(q).log(), torch.tensor(p), reduction="sum").item()
# np.isclose(nats / np.log(2), cl.cross_entropy(p, q) - cl.entropy(p))  # True
# ```

# %% [markdown]
# ## What to remember
#
# - An outcome of probability $P(x)$ carries a surprisal of $-\log_2 P(x)$ bits. The entropy is the
#   average surprisal: 0 for a certainty, and at most $\log_2 m$ for $m$ outcomes.
# - An optimal prefix code has $H \le L < H + 1$, and Huffman's algorithm finds one. By the source
#   coding theorem, long blocks of independent symbols approach $H$ bits a symbol.
# - Cross-entropy, the cost of coding with a model $Q$, is the entropy plus the KL divergence. It is
#   least when the model is right, which is why it makes a good loss.

# %% [markdown]
# **The program bzip2 packs the book into about 2.3 bits a character. Has it broken the bound?**
#
# <details><summary>Answer</summary>
#
# No. The 4.51 bits bound codes that look at one character at a time. They would bound every code if
# the characters were independent, but in English neighbours predict each other, and bzip2 makes use
# of that. Shuffle the book, so that they are no help, and it needs more than 4.51.
#
# </details>
#
# **A classifier for two equally common classes has a test loss of 0.9 nats. Is that any good?**
#
# <details><summary>Answer</summary>
#
# That is 1.3 bits a label, and you could send the labels as they are for 1 bit each. As
# probabilities, its answers are worse than always saying one half. It is too sure of itself when
# it is wrong.
#
# </details>
#
# Twice we have seen a cost fall when the receiver knew something else: the neighbouring pixel, and
# the bill of the bird. [The next lesson](13_mutual_information.ipynb) measures that saving.

# %% tags=["claim"]
import bz2

mixed = "".join(np.random.default_rng(0).permutation(list(alice)))
in_order, in_disorder = (8 * len(bz2.compress(t.encode())) / len(alice) for t in (alice, mixed))
assert round(in_order, 1) == 2.3 and in_disorder > 4.52 and round(0.9 / np.log(2), 1) == 1.3

# %% [markdown]
# ## Problems
#
# **Problem 12.1.** A source has the symbols a, b, c, d and e, with probabilities 0.4, 0.25, 0.2,
# 0.1 and 0.05. (a) Find its entropy. (b) Build a Huffman code, and find its average length. (c)
# Find the lengths of the Shannon code, and their average. Do both codes obey inequality (12.6)?
#
# <details><summary>Solution</summary>
#
# (a) The surprisals are 1.322, 2, 2.322, 3.322 and 4.322 bits. Weighted by the probabilities, they
# give $H = 2.041$ bits.
#
# (b) Merge e with d to weigh 0.15, that group with c to weigh 0.35, then b with that group to weigh
# 0.6, and last a with the rest. The codewords of a to e are 0, 10, 111, 1101 and 1100. Their
# average length is $0.4 + 0.5 + 0.6 + 0.4 + 0.2 = 2.1$ bits. Exchanging the 0 and 1 at any node
# gives another code that is just as good.
#
# (c) Rounding the surprisals up gives 2, 2, 3, 4 and 5, which average 2.55 bits. Both averages lie
# between 2.041 and 3.041.
#
# </details>
#
# **Problem 12.2.** For each of these codes, find the sum in Kraft's inequality. Say whether it is a
# prefix code, and whether it is uniquely decodable. (a) 0, 10, 110, 111. (b) 0, 01, 10, 11. (c) 0,
# 01, 011, 111.
#
# <details><summary>Solution</summary>
#
# (a) The sum is $\tfrac12 + \tfrac14 + \tfrac18 + \tfrac18 = 1$. No codeword begins another, so it
# is a prefix code, and therefore uniquely decodable.
#
# (b) The sum is $\tfrac54$, which is above 1, so it is neither. For example, 010 could be 0 and
# then 10, or 01 and then 0.
#
# (c) The sum is 1. It is not a prefix code, since 0 begins 01. But its codewords are those of (a)
# written backwards, so a message can be read from its end in only one way. It is uniquely
# decodable, though the receiver may have to wait for the whole message.
#
# </details>
#
# **Problem 12.3.** Let $P = (\tfrac12, \tfrac14, \tfrac18, \tfrac18)$ and
# $Q = (\tfrac18, \tfrac12, \tfrac14, \tfrac18)$. Symbols come from $P$, but are sent in the optimal
# code for $Q$. (a) Find the entropy, the cross-entropy and $D(P \parallel Q)$. (b) Find
# $D(Q \parallel P)$. (c) Give $D(P \parallel Q)$ in nats.
#
# <details><summary>Solution</summary>
#
# (a) The ideal lengths are 1, 2, 3, 3 under $P$, and 3, 1, 2, 3 under $Q$. Averaging the first set
# with the weights $P$ gives the entropy, 1.75 bits. Averaging the second with the same weights is
# equation (12.7), and gives 2.375 bits. By equation (12.8), $D(P \parallel Q) = 0.625$ bits.
#
# (b) Now the weights are $Q$. The entropy is again 1.75 bits, and the cross-entropy is
# $\tfrac18 + 1 + \tfrac34 + \tfrac38 = 2.25$. So $D(Q \parallel P) = 0.5$ bits, which is not the
# same.
#
# (c) Multiply by $\log 2$, which gives 0.433 nats.
#
# </details>
#
# **Problem 12.4.** Differentiate the binary entropy function (12.3) twice, for $0 < p < 1$. Deduce
# that it is concave, and that its maximum is 1 bit.
#
# <details><summary>Solution</summary>
#
# The derivative of $p \log_2 p$ is $\log_2 p + 1/\log 2$. The constants from the two terms cancel,
# and
#
# $$H_2'(p) = \log_2 \frac{1 - p}{p}, \qquad H_2''(p) = -\frac{1}{p\,(1 - p) \log 2}.$$
#
# The second derivative is negative, so the function is concave. The first is zero only at
# $p = \tfrac12$, which is therefore the maximum, and $H_2(\tfrac12) = 1$.
#
# </details>
#
# **Problem 12.5.** The random variables $x$ and $y$ are independent, so that
# $P(x, y) = P(x)\,P(y)$. Prove that the entropy of the pair is $H(x) + H(y)$. What is the entropy
# of ten throws of the lesson's loaded die?
#
# <details><summary>Solution</summary>
#
# The logarithm of the product is a sum, so the entropy of the pair is
#
# $$-\sum_x \sum_y P(x)\,P(y) \log_2 P(x) - \sum_x \sum_y P(x)\,P(y) \log_2 P(y).$$
#
# In the first double sum, $\sum_y P(y) = 1$, which leaves $H(x)$. In the same way the second is
# $H(y)$. By induction, ten independent throws have $10 \times 127/64$ bits, or about 19.84.
#
# </details>
#
# **Problem 12.6.** In a sample of $n$ independent symbols, the symbol $x$ occurs $n_x$ times. Prove
# that, of all distributions $Q$, the one that gives the sample the greatest likelihood is the list
# of shares, $Q(x) = n_x/n$.
#
# <details><summary>Solution</summary>
#
# Write $P(x) = n_x/n$. The likelihood is $\prod_x Q(x)^{n_x}$. Its logarithm to base 2, divided by
# $-n$, is $-\sum_x P(x) \log_2 Q(x)$. This is the cross-entropy (12.7), so the greatest likelihood
# goes with the least cross-entropy. By Gibbs' inequality (12.5), that is reached at $Q = P$ and
# nowhere else.
#
# </details>

# %% tags=["claim"]
five = dict(zip("abcde", [0.4, 0.25, 0.2, 0.1, 0.05]))
p = np.array(list(five.values()))
assert (-np.log2(p)).round(3).tolist() == [1.322, 2, 2.322, 3.322, 4.322]
assert [cl.huffman_code(five)[s] for s in five] == ["0", "10", "111", "1101", "1100"]
assert round(cl.entropy(p), 3) == 2.041 and np.isclose(p @ scenes.code_lengths(p), 2.1)
assert np.ceil(-np.log2(p)).tolist() == [2, 2, 3, 4, 5] and np.isclose(p @ [2, 2, 3, 4, 5], 2.55)
codes = ["0 10 110 111", "0 01 10 11", "0 01 011 111"]
assert [sum(0.5 ** len(word) for word in code.split()) for code in codes] == [1, 1.25, 1]
p, q = np.array([4, 2, 1, 1]) / 8, np.array([1, 4, 2, 1]) / 8
assert np.allclose([cl.entropy(p), cl.entropy(q)], 1.75)
assert np.allclose([cl.cross_entropy(p, q), cl.cross_entropy(q, p)], [2.375, 2.25])
assert np.allclose([p @ np.log2(p / q), q @ np.log2(q / p)], [0.625, 0.5])
assert round(p @ np.log(p / q), 3) == 0.433 and round(10 * cl.entropy(loaded), 2) == 19.84
below, at, above = (cl.entropy([t, 1 - t]) for t in (0.1999, 0.2, 0.2001))
assert np.isclose((above - below) / 2e-4, np.log2(0.8 / 0.2))
assert np.isclose((above - 2 * at + below) / 1e-8, -1 / (0.2 * 0.8 * np.log(2)))

# %% [markdown]
# ## Further reading
#
# - David MacKay, *Information Theory, Inference, and Learning Algorithms*, chapter 5. The closest
#   book to this lesson in manner, on symbol codes, the two inequalities and Huffman coding.
# - Thomas Cover and Joy Thomas, *Elements of Information Theory*, second edition, 2006, chapters 2
#   and 5. The standard reference. It proves Kraft's inequality for all uniquely decodable codes,
#   which we only stated.
# - Claude Shannon, "A Mathematical Theory of Communication", *Bell System Technical Journal*
#   27, 1948. The original paper, good for seeing why entropy was defined as it is.

# %% [markdown] tags=["glossary"]
# - **average length** (expected length): The mean number of bits in a codeword, with each symbol
#   weighted by its probability.
# - **binary entropy function**: The entropy $H_2(p)$ of two outcomes with probabilities $p$ and
#   $1 - p$.
# - **bit**: A 0 or a 1. Also the unit of information when logarithms are to base 2.
# - **codeword**: The string of bits that a code gives to a symbol.
# - **cross-entropy**: The average cost $-\sum_x P(x) \log_2 Q(x)$ of coding symbols from $P$ with
#   the ideal lengths for $Q$.
# - **entropy** (Shannon entropy): The average surprisal of a distribution,
#   $-\sum_x P(x) \log_2 P(x)$.
# - **Gibbs' inequality**: A cross-entropy is at least the entropy, and equals it only when the two
#   distributions are the same.
# - **Huffman coding**: Building an optimal prefix code by merging the two least probable groups of
#   symbols, again and again.
# - **information theory**: The study of how uncertainty is measured, and of the limits on
#   compressing and sending messages.
# - **Jensen's inequality**: The mean of a concave function's values is at most its value at the
#   mean. For a convex function it is at least that.
# - **Kraft's inequality**: The lengths of a prefix code obey $\sum_x 2^{-L(x)} \le 1$, and any
#   whole numbers that obey it are the lengths of some prefix code.
# - **Kullback–Leibler divergence** (KL divergence, relative entropy): The excess of the
#   cross-entropy over the entropy, $\sum_x P(x) \log_2 (P(x)/Q(x))$.
# - **nat**: The unit of information when logarithms are natural, about 1.443 bits.
# - **prefix code** (prefix-free code, instantaneous code): A code in which no codeword is the
#   beginning of another.
# - **Shannon code**: A prefix code whose lengths are the surprisals, rounded up.
# - **source coding** (lossless compression): Writing messages in few bits, so that they can be
#   rebuilt exactly.
# - **source coding theorem** (noiseless coding theorem): Independent symbols can be coded without
#   loss at any rate above their entropy, and at none below it.
# - **surprisal** (self-information, information content): The number $-\log_2 P(x)$, for an outcome
#   $x$.
# - **symbol code**: A code that gives each symbol one fixed codeword, whatever its neighbours are.
# - **uniquely decodable**: Of a code: never giving two different messages the same string of bits.

# %% [markdown] tags=["slide"]
# ## After this lesson you can
#
# - **Measure** the uncertainty of a distribution in bits, by its entropy.
# - **Prove** that no prefix code beats the entropy, and that a good one comes close.
# - **Build** the best such code, by Huffman's algorithm.
# - **Read** a classifier's log loss as the length of a message.
#
# Notes: We need only probabilities, averages and logarithms. The aim goes beyond saving space,
# since we shall later ask how much one pixel says about an image's class. The first sitting ends
# with the source coding theorem.

# %% [markdown] tags=["slide"]
# ## Question: can you restore the vowels?
#
# Here is a line from *Alice's Adventures in Wonderland*, and then the same letters in a random
# order.
#
# `Al_c_ w_s b_g_nn_ng t_ g_t v_r_ t_r_d _f s_tt_ng b_ h_r s_st_r`
#
# `_vts_r _htb_tg_t___g cl_n_dA_w n_tt_ _g_ _g__fr bnrrsss_n`
#
# . . .
#
# > **Answer.** Only in the first: "Alice was beginning to get very tired of sitting by her sister".
# > Its vowels told you little that you did not know.
#
# Notes: Have someone read the first line aloud, and then invite them to try the second. A sender
# who had to pay for each character could have left those vowels out. Ask what is different, given
# that both lines hold the same letters.

# %% [markdown] tags=["slide"]
# ## The book's file spends eight bits on every character
#
# *Alice* has 148,480 characters. Almost one in five is a space, and just one is a capital Z. How
# few bits would do?
#
# ![](characters)
#
# Notes: Collect guesses at the number of bits for each character, and keep them on the board for
# the second sitting. Claude Shannon answered the question in 1948, in the paper that founded
# information theory. We begin with something simpler than a book.

# %% [markdown] tags=["slide"]
# ## Information is what the receiver is unsure of
#
# You report the throws of an eight-sided die in **bits**, 0s and 1s. The die is a **source**, and
# its faces are **symbols**. A **symbol code** gives each a string of bits, its **codeword**.
#
# . . .
#
# - A fair die has the codewords 000, 001, …, 111, and costs 3 bits a throw.
#
# . . .
#
# - A die that always shows a 1 needs no bits at all.
#
# Notes: Sender and receiver may agree on anything beforehand, and both know the probabilities. Ask
# how a friend could write down a thousand throws of the second die. Finding a short code from which
# the message can be rebuilt exactly is called source coding, or lossless compression.

# %% [markdown] tags=["slide"]
# ## Question: what is wrong with this code?
#
# A loaded die favours its low faces, so we give them the shortest strings. You receive 001. What
# was thrown?
#
# | Face | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |
# |---|---|---|---|---|---|---|---|---|
# | Codeword | 0 | 1 | 00 | 01 | 10 | 11 | 000 | 001 |
#
# . . .
#
# > **Answer.** You cannot tell: (1, 1, 2), (3, 2), (1, 4) or (8). A code must be **uniquely
# > decodable**: different messages give different strings.
#
# Notes: Take answers until the room has found all four. Someone will suggest a gap between the
# codewords, but the wire has no third sign. After a 0, the receiver cannot tell whether a codeword
# has ended or a longer one has begun.

# %% [markdown] tags=["slide"]
# ## In a prefix code, no codeword begins another
#
# So the receiver knows at once when a codeword has ended. Here is a **prefix code** for our loaded
# die.
#
# | Face | Probability | Codeword | Face | Probability | Codeword |
# |---|---|---|---|---|---|
# | **1** | 1/2 | 0 | **5** | 1/32 | 11110 |
# | **2** | 1/4 | 10 | **6** | 1/64 | 111110 |
# | **3** | 1/8 | 110 | **7** | 1/128 | 1111110 |
# | **4** | 1/16 | 1110 | **8** | 1/128 | 1111111 |
#
# Notes: Write a few codewords end to end on the board, and have the room read them back. Each bit
# answers a question: was it more than 1, and if so, was it more than 2? Ask whether this can beat
# three bits, when five faces now cost more than that.

# %% [markdown] tags=["slide"]
# ## The loaded die costs just under 2 bits a throw
#
# A symbol $x$ has the probability $P(x)$, and a codeword of $L(x)$ bits. In the long run we pay the
# **average length** $L$.
#
# | | | Why |
# |---|---|---|
# | $L$ | $= \sum_x P(x)\,L(x)$ | each length counts as often as it is sent |
# | | $= \tfrac12 + \tfrac24 + \tfrac38 + \tfrac4{16} + \tfrac5{32} + \tfrac6{64} + \tfrac7{128} + \tfrac7{128}$ | our eight codewords |
# | | $= \tfrac{127}{64}$ | add them up |
#
# . . .
#
# > So 1,000 throws take about 1,984 bits, in place of 3,000.
#
# Notes: The five long codewords turn up only once in eight throws between them. The total varies
# from one set of throws to another, with a standard deviation of about 42 bits. Before moving on,
# ask for the pattern that links each probability to its length.

# %% [markdown] tags=["slide"]
# ## Rare outcomes are surprising, and cost more bits
#
# In our prefix code, a face of probability $2^{-k}$ got $k$ bits. That length is the **surprisal**
# of the outcome $x$:
#
# $$-\log_2 P(x) = \log_2 \frac1{P(x)}$$
#
# . . .
#
# - It is zero for a certainty, and grows without limit as $x$ becomes rarer.
#
# . . .
#
# - For independent outcomes, probabilities multiply, so surprisals add.
#
# Notes: Check the rule on the fair die and on the certain one too. The second property is the
# reason for a logarithm, since the lengths of two messages add. Other books say self-information,
# or information content.

# %% [markdown] tags=["slide"]
# ## Entropy is the average surprisal
#
# The **entropy** of a random variable $x$, such as a throw, sums over its outcomes:
#
# $$H(x) = -\sum_x P(x) \log_2 P(x)$$
#
# An outcome with $P(x) = 0$ adds nothing.
#
# . . .
#
# | Die | Fair | Loaded | Certain |
# |---|---|---|---|
# | Entropy, in bits | 3 | 127/64 | 0 |
#
# > These are just the costs of our three codes.
#
# Notes: In equation (12.2), the $x$ on the left stands for the throw as a whole, and the letter $H$
# has nothing to do with the Hessian. Ask what happens if we paint other numbers on the faces:
# nothing, since only the probabilities matter. An impossible outcome adds nothing because
# $p \log_2 p$ tends to 0.

# %% [markdown] tags=["slide"]
# ## A coin is most uncertain when it is fair
#
# If heads has the probability $p$, the entropy is the **binary entropy function**,
# $H_2(p) = -p \log_2 p - (1 - p) \log_2 (1 - p)$.
#
# ![](coin)
#
# Notes: Ask why the curve must be symmetric. Point out how flat the top is: a coin has to be as
# lopsided as 0.11 before it loses half a bit. Leave open what half a bit could mean, when every
# codeword has at least one.

# %% [markdown] tags=["slide"]
# ## Predict: when does the best prefix code waste nothing?
#
# Each face is $r$ times as likely as the one before, except that face 8 is as likely as face 7.
#
# At $r = 0.5$ nothing is wasted: $L = H$. What will the middle panel show there?
#
# . . .
#
# > **Answer.** Every surprisal is a whole number, and equals its codeword's length.
#
# ![](skewed_die)
#
# Notes: An optimal code is a prefix code with the least average length, and a ratio of 0.5 gives
# our loaded die. Go on to the fair die, and then down to near certainty, where the code is stuck at
# one bit. Collect three things to prove: the code is never below the entropy, it is within one bit
# of it, and the fair die has the most.

# %% [markdown] tags=["slide"]
# ## Short codewords are scarce
#
# In a prefix code, a codeword of $L(x)$ bits (filled) bars every string that it begins (×). So it
# takes the share $2^{-L(x)}$ of all long strings.
#
# ![](kraft)
#
# Notes: These are the loaded die's first four codewords. Using 0 spends half of everything, and
# using 10 spends another quarter. Ask what is left for the other four faces, and whether two
# codewords could ever overlap.

# %% [markdown] tags=["slide"]
# ## A code divides a budget of 1 among the symbols
#
# No string is taken twice, so the lengths $L(x)$ of a prefix code obey **Kraft's inequality**:
#
# $$\sum_x 2^{-L(x)} \le 1$$
#
# . . .
#
# Conversely, any whole-number lengths that obey it belong to some prefix code. Hand out the boxes
# from the left, widest first: they leave no gaps, so all of them fit.
#
# . . .
#
# > A symbol with the share $Q(x)$ costs $-\log_2 Q(x)$ bits. Which shares make the average least?
#
# Notes: Show the converse on the last slide's boxes: each width is a multiple of all the later
# ones, so no gap is left. McMillan showed that every uniquely decodable code obeys inequality
# (12.4) too, so we lose nothing by keeping to prefix codes. Take guesses at the best shares.

# %% [markdown] tags=["slide"]
# ## The best shares are the probabilities themselves
#
# Let the shares $Q(x)$ add up to at most 1. Sum over the symbols with $P(x) > 0$.
#
# | | | Why |
# |---|---|---|
# | $\sum_x P(x) \log \frac{Q(x)}{P(x)}$ | $\le \sum_x P(x)\left(\frac{Q(x)}{P(x)} - 1\right)$ | $\log t \le t - 1$, for natural logarithms |
# | | $= \sum_x Q(x) - 1 \le 0$ | the $P(x)$ add up to 1 |
# | $-\sum_x P(x) \log_2 Q(x)$ | $\ge H(x)$ | split the logarithm, and divide by $-\log 2$ |
#
# . . .
#
# > This is **Gibbs' inequality**. Its two sides are equal only when $Q = P$.
#
# Notes: Sketch the logarithm under its tangent at 1, which is the only fact that we need. They
# touch only there, so equality needs every ratio to be 1. Dividing by a negative number turns the
# inequality round, and many books reach (12.5) by Jensen's inequality instead.

# %% [markdown] tags=["slide"]
# ## No prefix code beats the entropy
#
# Take any prefix code, with lengths $L(x)$, and let $Q(x) = 2^{-L(x)}$. By Kraft's inequality,
# these add up to at most 1.
#
# | | | Why |
# |---|---|---|
# | $L$ | $= \sum_x P(x)\,L(x)$ | the average length |
# | | $= -\sum_x P(x) \log_2 Q(x)$ | $L(x) = -\log_2 Q(x)$ |
# | | $\ge H(x)$ | Gibbs' inequality |
#
# Notes: Pause over what this covers: every prefix code, including those that nobody has thought of.
# Ask when the last line is an equality. Every probability must be a power of a half, as it was for
# the two dice that wasted nothing.

# %% [markdown] tags=["slide"]
# ## Equally likely outcomes have the most entropy
#
# With $m$ outcomes, give each the same share, $Q(x) = 1/m$.
#
# | | | Why |
# |---|---|---|
# | $H(x)$ | $\le -\sum_x P(x) \log_2 \frac1m$ | Gibbs' inequality |
# | | $= \log_2 m$ | the $P(x)$ add up to 1 |
#
# . . .
#
# > Equality needs $P(x) = 1/m$ too. No eight-sided die has more than 3 bits.
#
# Notes: Let the room choose the shares before you show the working. In terms of codes, this says
# that a fixed-length code is always available. Two of our three observations are now proved.

# %% [markdown] tags=["slide"]
# ## Rounding up wastes less than one bit
#
# The ideal lengths $-\log_2 P(x)$ are seldom whole numbers. The **Shannon code** rounds them up.
# Then $2^{-L(x)} \le P(x)$, so Kraft's inequality holds, and such a prefix code exists.
#
# | | | Why |
# |---|---|---|
# | $L(x)$ | $< -\log_2 P(x) + 1$ | rounding adds less than 1 |
# | $L$ | $< H(x) + 1$ | average over the symbols |
#
# . . .
#
# > An **optimal** prefix code, one with the least average length, is no worse. So it has
# > $H(x) \le L < H(x) + 1$.
#
# Notes: Work through three equally likely symbols, whose ideal length is 1.585 bits. Rounding down
# overspends the budget, and rounding up costs 2 bits. The code 0, 10, 11 costs only 1.667, so the
# Shannon code need not be optimal.

# %% [markdown] tags=["slide"]
# ## Question: can a toss cost less than one bit?
#
# A coin shows heads 99 times in 100, so its entropy is 0.081 bits. Yet its best symbol code, 0 and
# 1, costs twelve times as much. Can you do better?
#
# . . .
#
# > **Answer.** Yes: treat a whole block of tosses as one symbol. A block of nothing but heads is
# > common, and gets a very short codeword.
#
# Notes: If nobody has an idea, ask how they would report a thousand tosses by telephone. Someone
# will offer to give only the places of the tails. Any such scheme has stopped coding the tosses one
# at a time.

# %% [markdown] tags=["slide"]
# ## Long blocks come as close to the entropy as we like
#
# Take $b$ independent symbols as one block. Let an optimal code for the blocks have the average
# length $L_b$.
#
# | | | Why |
# |---|---|---|
# | $b\,H(x)$ | $\le L_b < b\,H(x) + 1$ | surprisals add, so a block has entropy $b\,H(x)$ |
# | $H(x)$ | $\le L_b/b < H(x) + 1/b$ | divide by $b$ |
#
# . . .
#
# > **Source coding theorem.** Independent symbols from one distribution can be coded without loss
# > at any average number of bits a symbol above their entropy, and at none below it.
#
# Notes: The wasted bit is now shared among a whole block, which is how a fraction of a bit can mean
# something. Underline the word "independent", because real text and images will break it. The first
# sitting ends here.

# %% [markdown] tags=["slide"]
# ## Huffman coding merges the two lightest groups
#
# 1. Make each symbol a group, with an empty codeword. Its weight is its count or probability.
# 2. Take the two lightest groups. Put 0 in front of every codeword in the lighter, and 1 in the
#    other.
# 3. Merge them, and add their weights.
# 4. Repeat from step 2, until one group is left.
#
# . . .
#
# > The result is an optimal prefix code. We do not prove that here.
#
# Notes: Recall that the bounds told us how good the best code is, but not how to find it. David
# Huffman's idea, in 1952, was to start from the rarest symbols. The lesson has an optional proof,
# which turns on some optimal tree having the two rarest as siblings.

# %% [markdown] tags=["slide"]
# ## Predict: will e get a shorter codeword than a?
#
# These are the counts of the vowels in *Alice*. Name each merge before we make it.
#
# . . .
#
# > **Answer.** No: both get two bits. One bit would give e half of the budget, and it is only a
# > third of the vowels.
#
# ![](merges)
#
# Notes: Take the vote first, and then move the slider one merge at a time. First y and u make 56,
# and that group joins i to make 124. The third merge catches people out, since the two lightest are
# now o and a.

# %% [markdown] tags=["slide"]
# ## A codeword is the path from the root to a leaf
#
# Each node shows its weight. No leaf lies on the way to another, so this is a prefix code.
#
# ![](tree)
#
# Notes: Trace the path to u, reading its bits aloud, and have the room decode a short string. A
# symbol gains a bit each time that its group is merged, so y and u end with four. The last merge
# supplies the first bit.

# %% [markdown] tags=["slide"]
# ## On *Alice*, Huffman comes within 1% of the entropy
#
# Treat the book as throws of a die with 72 faces, whose probabilities are the characters' shares.
#
# | | Bits a character |
# |---|---|
# | A text file | 8 |
# | The shortest fixed-length code | 7 |
# | Huffman's code | 4.5552 |
# | The entropy | 4.5128 |
#
# A space gets 2 bits, and the only Z gets 16.
#
# Notes: Compare these with the guesses from the first sitting. The surprisals of the space and the
# Z are 2.36 and 17.18 bits, so a single codeword may be shorter than its surprisal, though the
# average may not. We have not counted the table of codewords, which is sent once.

# %% [markdown] tags=["slide"]
# ## Question: has bzip2 broken the bound?
#
# The entropy of the book's characters is 4.51 bits. The program bzip2 packs the book, without loss,
# into about 2.3 bits a character.
#
# . . .
#
# > **Answer.** No. The source coding theorem assumes *independent* symbols. In English,
# > neighbouring characters predict each other, and bzip2 uses that. Shuffle the book, and it needs
# > more than 4.51.
#
# Notes: Ask which condition of the source coding theorem a book fails. Then recall the missing
# vowels, which they restored from the neighbouring letters. The next slide shows the same thing in
# a photograph.

# %% [markdown] tags=["slide"]
# ## Entropy depends on what the receiver knows
#
# Each title has its histogram's entropy, which ignores order. In "camera", neighbours are alike, so
# sending only the change from the last pixel (right) costs less.
#
# ![](images)
#
# Notes: The symbols are now grey levels, and a narrower histogram has less entropy. Shuffling
# destroys the cameraman and leaves his entropy alone. From the first pixel of a row and its changes
# we can rebuild the row exactly, so an entropy belongs to a distribution, and not to the picture.

# %% [markdown] tags=["slide"]
# ## A wrong model costs extra bits
#
# Symbols come from $P$, but we use the ideal lengths of a **model**, another distribution $Q$. We
# pay the **cross-entropy**, $-\sum_x P(x) \log_2 Q(x)$.
#
# | | | Why |
# |---|---|---|
# | $D(P \parallel Q)$ | $= \text{cross-entropy} - H(x)$ | the bits that we waste |
# | | $= \sum_x P(x) \log_2 \frac{P(x)}{Q(x)}$ | combine the logarithms |
# | | $\ge 0$ | Gibbs' inequality |
#
# . . .
#
# > The waste is the **Kullback–Leibler (KL) divergence**. It is zero only if $Q = P$.
#
# Notes: The lengths come from the model, but how often each is paid comes from the truth. The room
# has already proved the last line, with $Q$ as shares of the budget. Other books write the
# cross-entropy as $H(P, Q)$, and call the divergence relative entropy.

# %% [markdown] tags=["slide"]
# ## Predict: which mistake wastes more?
#
# Believing that the loaded die (ratio 0.5) is fair (ratio 1), or the reverse?
#
# . . .
#
# > **Answer.** The reverse wastes 1.375 bits, against 1.016. So the KL divergence is not symmetric.
#
# ![](wrong_belief)
#
# Notes: Allow "the same" as a third choice in the vote, and then set up both cases. The divergence
# is the height of the diamond above the dashed line. Slide the model to each end: believing that
# the die is fair never costs over 3 bits, but being too sure has no limit.

# %% [markdown] tags=["slide"]
# ## Calling a symbol impossible can cost infinitely much
#
# Take as the model the shares of the book's first 10,000 characters, and use it on the whole.
#
# . . .
#
# The Queen has not yet appeared, so a capital Q gets the probability 0. The cross-entropy is
# infinite.
#
# . . .
#
# > **Add-one smoothing** pretends that we saw every character once more than we did. That brings
# > the cost to 4.53 bits a character, against an entropy of 4.51.
#
# Notes: Before the first press, ask how much they expect so large a sample to waste. Six characters
# are missing from it, and any one of them would be enough. The remedy is also called Laplace
# smoothing.

# %% [markdown] tags=["slide"]
# ## The log loss is the cost of sending the labels
#
# A classifier gives sample $i$ the probability $Q_i(1) = \hat y_i$ of label 1, and
# $Q_i(0) = 1 - \hat y_i$. Send the $n$ true labels $y_i$ at their ideal lengths.
#
# | | | Why |
# |---|---|---|
# | $\text{bits a label}$ | $= -\frac1n \sum_i \log_2 Q_i(y_i)$ | the mean length |
# | | $= -\frac1n \sum_i \bigl(y_i \log_2 \hat y_i + (1 - y_i) \log_2 (1 - \hat y_i)\bigr)$ | $y_i$ is 0 or 1 |
# | | $= C(w)/\log 2$ | $C(w)$ is the log loss |
#
# . . .
#
# > The loss uses natural logarithms, whose unit is the **nat**: about 1.443 bits.
#
# Notes: The receiver has the features and the classifier, and lacks only the labels. This is why
# lesson 07 also called its loss the cross-entropy. A confident mistake is dear because the code
# kept only a very long codeword for it.

# %% [markdown] tags=["slide"]
# ## A good classifier makes the labels cheap to send
#
# Tell a friend the species of 219 penguins, each an Adelie or a Chinstrap.
#
# | Your friend knows | Bits a label | Bits in all |
# |---|---|---|
# | Only the shares of the species | 0.894 | 196 |
# | The bills, and our three fitted weights | about 0.06 | about 13 |
#
# . . .
#
# > Maximum likelihood finds the weights that make the training labels cheapest to send.
#
# Notes: These are ideal lengths, and they leave out the cost of sending the weights. Ask what they
# would make of a test loss of 0.9 nats on two equally common classes. That is 1.3 bits, which is
# worse than sending each label as it is.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - An outcome's surprisal is $-\log_2 P(x)$ bits. The entropy $H$ is its average, at most
#   $\log_2 m$ for $m$ outcomes.
# - An optimal prefix code has an average length $H \le L < H + 1$. Huffman's algorithm finds one.
# - Long blocks of independent symbols approach $H$ bits a symbol.
# - Cross-entropy is the entropy plus the KL divergence. It is least when the model is right, so it
#   makes a good loss.
#
# Notes: Building Huffman's code is the challenge among the five exercises. Twice today a cost fell
# when the receiver knew something else: the neighbouring pixel, and the bird's bill. The next
# lesson measures that saving.
