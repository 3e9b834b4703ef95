"""Wrong answers to the exercises of lessons 09 to 16 that only a corner case catches."""

CORNERS = [
    (
        "promised_fall",
        """\
def promised_fall(g, H):
    return 0.5 * g @ np.linalg.solve(H + 1e-8 * np.eye(len(g)), g)
""",
    ),
    (
        "promised_fall",
        """\
def promised_fall(g, H):
    return 0.5 * g @ np.linalg.solve(np.abs(H), g)
""",
    ),
    (
        "downhill_step",
        """\
def downhill_step(g, H, floor):
    curvatures, axes = np.linalg.eigh(H)
    slopes = axes.T @ g
    return -axes @ (
        slopes / np.where(curvatures < 0, -curvatures, np.maximum(curvatures, floor))
    )
""",
    ),
    (
        "downhill_step",
        """\
def downhill_step(g, H, floor):
    curvatures, axes = np.linalg.eigh(H)
    slopes = axes.T @ g
    return -axes @ (
        slopes
        / np.where(np.abs(curvatures) < floor, floor * np.sign(curvatures), np.abs(curvatures))
    )
""",
    ),
    (
        "downhill_step",
        """\
def downhill_step(g, H, floor):
    curvatures, axes = np.linalg.eigh(H)
    curvatures[0] = max(abs(curvatures[0]), floor)
    slopes = axes.T @ g
    return -axes @ (slopes / curvatures)
""",
    ),
    (
        "inverse_bfgs_update",
        """\
def inverse_bfgs_update(M, s, u):
    bracket = np.eye(len(s)) - np.outer(s, u) / (u @ s + 1e-8)
    return bracket @ M @ bracket.T + np.outer(s, s) / (u @ s + 1e-8)
""",
    ),
    (
        "inverse_bfgs_update",
        """\
def inverse_bfgs_update(M, s, u):
    bracket = np.eye(len(s)) - np.outer(s, u) / (u @ s)
    return bracket @ np.abs(M) @ bracket.T + np.outer(s, s) / (u @ s)
""",
    ),
    (
        "levenberg_marquardt",
        """\
def levenberg_marquardt(residuals, jacobian, start, damping, steps):
    w, path = start, [start]
    for _ in range(steps):
        r, J = residuals(w), jacobian(w)
        trial = w + np.linalg.solve(J.T @ J + damping * np.eye(len(w)), -J.T @ r)
        if np.max(np.abs(residuals(trial))) < np.max(np.abs(r)):
            w, damping = trial, damping / 10
        else:
            damping = damping * 10
        path.append(w)
    return np.array(path)
""",
    ),
    (
        "levenberg_marquardt",
        """\
def levenberg_marquardt(residuals, jacobian, start, damping, steps):
    w, path = start, [start]
    for _ in range(steps):
        r, J = residuals(w), jacobian(w)
        trial = w + np.linalg.solve(J.T @ J + damping * np.eye(len(w)), -J.T @ r)
        if np.sum(residuals(trial) ** 4) < np.sum(r**4):
            w, damping = trial, damping / 10
        else:
            damping = damping * 10
        path.append(w)
    return np.array(path)
""",
    ),
    (
        "levenberg_marquardt",
        """\
def levenberg_marquardt(residuals, jacobian, start, damping, steps):
    w, path = start, [start]
    for _ in range(steps):
        r, J = residuals(w), jacobian(w)
        trial = w + np.linalg.solve(J.T @ J + damping * np.eye(len(w)), -J.T @ r)
        if np.sum(residuals(trial) ** 2) < np.sum(r**2):
            w, damping = trial, damping / 10
        else:
            damping = damping * 10
        path.append(w)
        if np.sum(residuals(w) ** 2) < 1e-10:
            break
    return np.array(path)
""",
    ),
    (
        "steps_in_run",
        """\
def steps_in_run(n, batch_size, epochs):
    return epochs * max(1, round(n / batch_size + 0.01))
""",
    ),
    (
        "steps_in_run",
        """\
def steps_in_run(n, batch_size, epochs):
    return epochs * int(n / batch_size + 0.9)
""",
    ),
    (
        "shuffled_batches",
        """\
def shuffled_batches(n, batch_size, epochs, seed):
    rng, batches = np.random.default_rng(seed), []
    for _ in range(epochs):
        order = np.roll(np.arange(n), rng.integers(n))
        batches += [order[first : first + batch_size] for first in range(0, n, batch_size)]
    return batches
""",
    ),
    (
        "shuffled_batches",
        """\
def shuffled_batches(n, batch_size, epochs, seed):
    rng = np.random.default_rng(seed)
    order = np.arange(n)
    batches = []
    for _ in range(epochs):
        batches += [order[i : i + batch_size] for i in range(0, n, batch_size)]
        order = rng.permutation(n)
    return batches
""",
    ),
    (
        "shuffled_batches",
        """\
def shuffled_batches(n, batch_size, epochs, seed):
    rng, batches = np.random.default_rng(seed), []
    for _ in range(epochs):
        order = np.random.default_rng(seed * _).permutation(n)
        batches += [order[first : first + batch_size] for first in range(0, n, batch_size)]
    return batches
""",
    ),
    (
        "sgd_path",
        """\
def sgd_path(gradient, start, schedule, batches):
    w, path = start, [start]
    for k, rows in enumerate(batches, start=1):
        if np.linalg.norm(gradient(w, rows)) < 1e-8:
            break
        w = w - schedule(k) * gradient(w, rows)
        path.append(w)
    return np.array(path)
""",
    ),
    (
        "sgd_path",
        """\
def sgd_path(gradient, start, schedule, batches):
    w, path = start, [start]
    for k, rows in enumerate(batches, start=1):
        w = w - schedule(k) * gradient(w, np.unique(rows))
        path.append(w)
    return np.array(path)
""",
    ),
    (
        "accumulated_gradient",
        """\
def accumulated_gradient(gradient, w, rows, most):
    pieces = np.array_split(rows, len(rows) // most + 1)
    return sum(len(p) * gradient(w, p) for p in pieces) / len(rows)
""",
    ),
    (
        "accumulated_gradient",
        """\
def accumulated_gradient(gradient, w, rows, most):
    k, left = divmod(len(rows), most)
    if k == 0:
        return gradient(w, rows)
    total = sum(most * gradient(w, rows[i * most : (i + 1) * most]) for i in range(k))
    if left:
        total = total + gradient(w, rows[-left:])
    return total / len(rows)
""",
    ),
    (
        "accumulated_gradient",
        """\
def accumulated_gradient(gradient, w, rows, most):
    pieces = [rows[first : first + 2] for first in range(0, len(rows), 2)]
    return sum(len(piece) * gradient(w, piece) for piece in pieces) / len(rows)
""",
    ),
    (
        "epoch_to_keep",
        """\
def epoch_to_keep(dev_losses, patience):
    lowest, best, waited = 1.0, 0, 0
    for i, loss in enumerate(dev_losses):
        if loss < lowest:
            lowest, best, waited = loss, i, 0
        else:
            waited += 1
        if waited >= patience:
            break
    return best
""",
    ),
    (
        "epoch_to_keep",
        """\
def epoch_to_keep(dev_losses, patience):
    best = 0
    for epoch, loss in enumerate(dev_losses):
        if loss < dev_losses[best] - 1e-3:
            best = epoch
        if epoch - best >= patience:
            break
    return best
""",
    ),
    (
        "epoch_to_keep",
        """\
def epoch_to_keep(dev_losses, patience):
    best = 0
    for epoch, loss in enumerate(dev_losses):
        if loss < dev_losses[best]:
            best = epoch
        if epoch - best >= min(patience, 3):
            break
    return best
""",
    ),
    (
        "epoch_to_keep",
        """\
def epoch_to_keep(dev_losses, patience):
    for i in range(len(dev_losses) - patience):
        if dev_losses[i] < dev_losses[i + 1 : i + 1 + patience].min():
            return i
    return len(dev_losses) - 1
""",
    ),
    (
        "epoch_to_keep",
        """\
def epoch_to_keep(dev_losses, patience):
    best, waited = 0, 0
    for i in range(1, len(dev_losses)):
        if dev_losses[i] < dev_losses[best]:
            best, waited = i, max(0, waited - 1)
        else:
            waited += 1
        if waited >= patience:
            break
    return best
""",
    ),
    (
        "momentum_path",
        """\
def momentum_path(gradient, start, rate, beta, steps):
    w, g, path = start, np.zeros(len(start)), [start]
    for _ in range(steps):
        if np.linalg.norm(gradient(w)) < 1e-8:
            break
        g = gradient(w) + beta * g
        w = w - rate * g
        path.append(w)
    return np.array(path)
""",
    ),
    (
        "retuned_rate",
        """\
def retuned_rate(rate, old_beta, new_beta):
    return round(rate * (1 - new_beta) / (1 - old_beta), 4)
""",
    ),
    (
        "retuned_rate",
        """\
def retuned_rate(rate, old_beta, new_beta):
    return min(1, rate * (1 - new_beta) / (1 - old_beta))
""",
    ),
    (
        "momentum_factor",
        """\
def momentum_factor(rate, beta, curvatures):
    roots = [
        np.roots([1, -(1 + beta - rate * curvature), beta])
        for curvature in (curvatures[0], curvatures[-1])
    ]
    return np.abs(roots).max()
""",
    ),
    (
        "momentum_factor",
        """\
def momentum_factor(rate, beta, curvatures):
    roots = [
        np.roots([1, -(1 + beta - rate * curvature), beta]) for curvature in curvatures[:1]
    ]
    return np.abs(roots).max()
""",
    ),
    (
        "momentum_factor",
        """\
def momentum_factor(rate, beta, curvatures):
    roots = [
        np.roots([1, -(1 + beta - rate * curvature), beta]) for curvature in np.abs(curvatures)
    ]
    return np.abs(roots).max()
""",
    ),
    (
        "best_momentum",
        """\
def best_momentum(hessian):
    curvatures = np.linalg.eigvalsh(np.abs(hessian))
    root_kappa = np.sqrt(curvatures.max() / curvatures.min())
    pace = (root_kappa - 1) / (root_kappa + 1)
    return (1 + pace) ** 2 / curvatures.max(), pace**2
""",
    ),
    (
        "best_momentum",
        """\
def best_momentum(hessian):
    curvatures = np.linalg.eigvals(hessian)
    root_kappa = np.sqrt(curvatures[0] / curvatures[-1])
    pace = (root_kappa - 1) / (root_kappa + 1)
    return (1 + pace) ** 2 / curvatures[0], pace**2
""",
    ),
    (
        "best_momentum",
        """\
def best_momentum(hessian):
    curvatures = np.linalg.eigvalsh(hessian)
    root_kappa = np.sqrt(curvatures.max() / curvatures.min())
    pace = (root_kappa - 1) / (root_kappa + 1)
    return (1 + pace) ** 2 / curvatures.max(), min(pace**2, 0.9)
""",
    ),
    (
        "average_length",
        """\
def average_length(probabilities, code):
    return round(sum(p * len(code[s]) for s, p in probabilities.items()), 2)
""",
    ),
    (
        "read_message",
        """\
def read_message(bits, code):
    symbol_of = {word: symbol for symbol, word in code.items()}
    message, waiting = [], ""
    for bit in bits:
        waiting += bit
        if waiting[-3:] in symbol_of:
            message.append(symbol_of[waiting[-3:]])
            waiting = ""
    return message
""",
    ),
    (
        "read_message",
        """\
def read_message(bits, code):
    symbol_of = {word: symbol for symbol, word in code.items()}
    message, waiting = [], ""
    for bit in bits:
        waiting += bit
        if waiting in symbol_of:
            message.append(symbol_of[waiting].strip())
            waiting = ""
    return message
""",
    ),
    (
        "entropy_of_counts",
        """\
def entropy_of_counts(counts):
    p = counts[counts > 0] / counts.sum()
    p = p[p > 1e-3]
    return -np.sum(p * np.log2(p))
""",
    ),
    (
        "entropy_of_counts",
        """\
def entropy_of_counts(counts):
    p = np.zeros_like(counts)
    for i, count in enumerate(counts):
        p[i] = count / counts.sum()
    return -np.sum(p[p > 0] * np.log2(p[p > 0]))
""",
    ),
    (
        "shortest_code",
        """\
def shortest_code(weights):
    code = dict.fromkeys(weights, "")
    groups = [(weight, [symbol]) for symbol, weight in weights.items()]
    while len(groups) > 1:
        (light, zeros), (heavy, ones), *groups = sorted(
            groups, key=lambda group: int(group[0] * 10)
        )
        for symbol in zeros:
            code[symbol] = "0" + code[symbol]
        for symbol in ones:
            code[symbol] = "1" + code[symbol]
        groups.append((light + heavy, zeros + ones))
    return code
""",
    ),
    (
        "shortest_code",
        """\
def shortest_code(weights):
    code = dict.fromkeys(weights, "")
    groups = [(weight, [symbol]) for symbol, weight in weights.items()]
    while len(groups) > 1:
        (light, zeros), (heavy, ones), *groups = sorted(
            groups, key=lambda group: round(group[0], 2)
        )
        for symbol in zeros:
            code[symbol] = "0" + code[symbol]
        for symbol in ones:
            code[symbol] = "1" + code[symbol]
        groups.append((light + heavy, zeros + ones))
    return code
""",
    ),
    (
        "message_cost",
        """\
def message_cost(message, sample, alphabet):
    total = len(sample) + len(alphabet)
    length = {symbol: -np.log2((sample.count(symbol) + 1) / total) for symbol in alphabet}
    return sum(length[symbol] for symbol in message.lower())
""",
    ),
    (
        "message_cost",
        """\
def message_cost(message, sample, alphabet):
    total = len(sample) + len(alphabet)
    length = {symbol: -np.log2((sample.count(symbol) + 1) / total) for symbol in alphabet}
    return sum(length[symbol] for symbol in message.strip())
""",
    ),
    (
        "table_of_pairs",
        """\
def table_of_pairs(a, b, rows, columns):
    counts = np.zeros((rows, b.max() + 1))
    for i, j in zip(a, b):
        counts[i, j] += 1
    return counts / len(a)
""",
    ),
    (
        "table_of_pairs",
        """\
def table_of_pairs(a, b, rows, columns):
    counts = np.zeros((rows, columns))
    for i, j in zip(a - a.min(), b - b.min()):
        counts[i, j] += 1
    return counts / len(a)
""",
    ),
    (
        "entropy_left",
        """\
def entropy_left(joint):
    columns = [column for column in joint.T if column.sum() > 0.01]
    return sum(column.sum() * cl.entropy(column / column.sum()) for column in columns)
""",
    ),
    (
        "entropy_left",
        """\
def entropy_left(joint):
    columns = [column for column in joint.T if column[0] > 0]
    return sum(column.sum() * cl.entropy(column / column.sum()) for column in columns)
""",
    ),
    (
        "entropy_left",
        """\
def entropy_left(joint):
    columns = [column for column in joint.T[: len(joint) + 1] if column.sum() > 0]
    return sum(column.sum() * cl.entropy(column / column.sum()) for column in columns)
""",
    ),
    (
        "shared_bits",
        """\
def shared_bits(joint):
    if_independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    seen = joint > 1e-3
    return np.sum(joint[seen] * np.log2(joint[seen] / if_independent[seen]))
""",
    ),
    (
        "shared_bits",
        """\
def shared_bits(joint):
    if_independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    seen = joint > 0
    return min(1, np.sum(joint[seen] * np.log2(joint[seen] / if_independent[seen])))
""",
    ),
    (
        "shared_bits",
        """\
def shared_bits(joint):
    given = joint / joint.sum(axis=1, keepdims=True)
    seen = joint != 0
    return cl.entropy(joint.sum(axis=0)) - sum(
        r.sum() * cl.entropy(g) for r, g in zip(joint, given)
    )
""",
    ),
    (
        "aligning_shift",
        """\
def aligning_shift(fixed, moving, reach):
    def bits(s):
        shifted = np.roll(moving, s, axis=1)
        return cl.joint_table(fixed.ravel(), shifted.ravel()).max(axis=0).sum()

    return max(range(-reach, reach + 1), key=bits)
""",
    ),
    (
        "aligning_shift",
        """\
def aligning_shift(fixed, moving, reach):
    def bits(s):
        shifted = np.roll(moving, s, axis=1)
        return np.sum(cl.joint_table(fixed.ravel(), shifted.ravel()) ** 2)

    return max(range(-reach, reach + 1), key=bits)
""",
    ),
    (
        "aligning_shift",
        """\
def aligning_shift(fixed, moving, reach):
    def bits(s):
        shifted = np.roll(moving, s, axis=1)
        return cl.mutual_information(cl.joint_table(fixed.ravel(), shifted.ravel()))

    return max(sorted(range(-len(fixed[0]) // 2, len(fixed[0]) // 2 + 1), key=abs), key=bits)
""",
    ),
    (
        "information_given",
        """\
def information_given(joint):
    layers = [joint[:, :, k] for k in range(joint.shape[2]) if joint[:, :, k].sum() > 0.01]
    return sum(layer.sum() * cl.mutual_information(layer / layer.sum()) for layer in layers)
""",
    ),
    (
        "information_given",
        """\
def information_given(joint):
    layers = [joint[:, :2, k] for k in range(joint.shape[2]) if joint[:, :, k].sum() > 0]
    return sum(layer.sum() * cl.mutual_information(layer / layer.sum()) for layer in layers)
""",
    ),
    (
        "column_scores",
        """\
def column_scores(B, c):
    return np.array([cl.mutual_information(cl.joint_table(np.minimum(c, 2), x)) for x in B.T])
""",
    ),
    (
        "column_scores",
        """\
def column_scores(B, c):
    return np.array([cl.mutual_information(cl.joint_table(c, x)) for x in B.T if x.any()])
""",
    ),
    (
        "column_scores",
        """\
def column_scores(B, c):
    return np.array(
        [
            cl.mutual_information(
                np.array(
                    [[np.mean((c == k) & (x == v)) for v in (0, 1)] for k in range(len(set(c)))]
                )
            )
            for x in B.T
        ]
    )
""",
    ),
    (
        "telling_threshold",
        """\
def telling_threshold(x, c):
    values = np.unique(x)
    candidates = (values[:-1] + values[1:]) / 2
    scores = cl.feature_information(x[:, None] > candidates, c == c.max())
    return candidates[scores.argmax()]
""",
    ),
    (
        "telling_threshold",
        """\
def telling_threshold(x, c):
    values = np.unique(x)
    candidates = (values[:-1] + values[1:]) / 2
    candidates = candidates[:-1]
    scores = cl.feature_information(x[:, None] > candidates, c)
    return candidates[scores.argmax()]
""",
    ),
    (
        "telling_threshold",
        """\
def telling_threshold(x, c):
    values = np.unique(x)
    candidates = (values[:-1] + values[1:]) / 2
    candidates = candidates[1:]
    scores = cl.feature_information(x[:, None] > candidates, c)
    return candidates[scores.argmax()]
""",
    ),
    (
        "telling_threshold",
        """\
def telling_threshold(x, c):
    values = np.unique(np.abs(x))
    candidates = (values[:-1] + values[1:]) / 2
    scores = cl.feature_information(x[:, None] > candidates, c)
    return candidates[scores.argmax()]
""",
    ),
    (
        "telling_threshold",
        """\
def telling_threshold(x, c):
    values = np.unique(x.round(2))
    candidates = (values[:-1] + values[1:]) / 2
    scores = cl.feature_information(x[:, None] > candidates, c)
    return candidates[scores.argmax()]
""",
    ),
    (
        "added_bits",
        """\
def added_bits(B, c, z):
    return cl.feature_information(2 * B + B[:, :1], c) - cl.feature_information(B[:, 0], c)
""",
    ),
    (
        "added_bits",
        """\
def added_bits(B, c, z):
    return cl.feature_information(2 * B + z[:, None], c.clip(0, 2)) - cl.feature_information(
        z, c.clip(0, 2)
    )
""",
    ),
    (
        "max_min_order",
        """\
def max_min_order(B, c, k):
    picks = [cl.feature_information(B, c).argmax()]
    least = np.full(B.shape[1], np.inf)
    while len(picks) < k:
        z = B[:, picks[-1]]
        added = cl.feature_information(2 * B + z[:, None], c) - cl.feature_information(z, c)
        least = np.minimum(least, added)
        pass
        picks.append(least.argmax())
    return picks
""",
    ),
    (
        "max_min_order",
        """\
def max_min_order(B, c, k):
    picks = [cl.feature_information(B, c).argmax()]
    least = np.full(B.shape[1], 0.5)
    while len(picks) < k:
        z = B[:, picks[-1]]
        added = cl.feature_information(2 * B + z[:, None], c) - cl.feature_information(z, c)
        least = np.minimum(least, added)
        least[picks] = -np.inf
        picks.append(least.argmax())
    return picks
""",
    ),
    (
        "max_min_order",
        """\
def max_min_order(B, c, k):
    picks = [cl.feature_information(B, c).argmax()]
    least = np.full(B.shape[1], np.inf)
    while len(picks) < min(k, B.shape[1] - 1):
        z = B[:, picks[-1]]
        added = cl.feature_information(2 * B + z[:, None], c) - cl.feature_information(z, c)
        least = np.minimum(least, added)
        least[picks] = -np.inf
        picks.append(least.argmax())
    return picks
""",
    ),
    (
        "max_min_order",
        """\
def max_min_order(B, c, k):
    c = c.clip(0, 2)
    picks = [cl.feature_information(B, c).argmax()]
    least = np.full(B.shape[1], np.inf)
    while len(picks) < k:
        z = B[:, picks[-1]]
        added = cl.feature_information(2 * B + z[:, None], c) - cl.feature_information(z, c)
        least = np.minimum(least, added)
        least[picks] = -np.inf
        picks.append(least.argmax())
    return picks
""",
    ),
    (
        "best_pair",
        """\
def best_pair(B, c):
    d = B.shape[1]
    pairs = [(i, j) for i in range(d) for j in range(i + 1, d)]
    together = np.column_stack([2 * B[:, i] + B[:, j] for i, j in pairs])
    return pairs[cl.feature_information(together, c == c.max()).argmax()]
""",
    ),
    (
        "best_pair",
        """\
def best_pair(B, c):
    d = B.shape[1]
    pairs = [(i, j) for i in range(d) for j in range(i + 1, d)]
    together = np.column_stack([2 * B[:, i] + B[:, j] for i, j in pairs])
    return pairs[np.argmax([cl.joint_table(c, x).max(axis=0).sum() for x in together.T])]
""",
    ),
    (
        "patch_correlation",
        """\
def patch_correlation(a, b):
    u, v = (a - a.mean()).ravel(), (b - b.mean()).ravel()
    if min(u.std(), v.std()) < 1e-9:
        return 0.0
    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))
""",
    ),
    (
        "patch_correlation",
        """\
def patch_correlation(a, b):
    u, v = (a - a.mean()).ravel(), (b - b.mean()).ravel()
    if min(np.linalg.norm(u), np.linalg.norm(v)) < 1e-6:
        return 0.0
    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))
""",
    ),
    (
        "patch_correlation",
        """\
def patch_correlation(a, b):
    u, v = (a - a.mean()).ravel(), (b - b.mean()).ravel()
    if min(np.linalg.norm(u), np.linalg.norm(v)) < 1e-12:
        return 0.0
    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))
""",
    ),
    (
        "patch_correlation",
        """\
def patch_correlation(a, b):
    u, v = (a - a.mean()).ravel(), (b - b.mean()).ravel()
    if np.linalg.norm(u) < 1e-9 or np.linalg.norm(v) == 0:
        return 0.0
    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))
""",
    ),
    (
        "best_window",
        """\
def best_window(image, fragment):
    h, w = fragment.shape
    u, best = fragment - fragment.mean(), (-np.inf, 0, 0)
    for row in range(image.shape[0] - h + 1):
        for column in range(image.shape[1] - w + 1):
            window = image[row : row + h, column : column + w]
            v = window - window.mean()
            lengths = np.linalg.norm(u), np.linalg.norm(v)
            score = np.sum(u * v) / np.prod(lengths) if min(lengths) >= 1e-9 else -1.0
            best = max(best, (score, row, column))
    return best
""",
    ),
    (
        "best_window",
        """\
def best_window(image, fragment):
    h, w = fragment.shape
    u, best = fragment - fragment.mean(), (-np.inf, 0, 0)
    for row in range(image.shape[0] - h + 1):
        for column in range(image.shape[1] - max(h, w) + 1):
            window = image[row : row + h, column : column + w]
            v = window - window.mean()
            lengths = np.linalg.norm(u), np.linalg.norm(v)
            score = np.sum(u * v) / np.prod(lengths) if min(lengths) >= 1e-9 else 0.0
            best = max(best, (score, row, column))
    return best
""",
    ),
    (
        "best_window",
        """\
def best_window(image, fragment):
    h, w = fragment.shape
    u, best = fragment - fragment.mean(), (-np.inf, 0, 0)
    for row in range(image.shape[0] - h + 1):
        for column in range(image.shape[1] - w + 1):
            window = image[row : row + h, column : column + w]
            v = window - window.mean()
            lengths = np.linalg.norm(u), np.linalg.norm(v)
            score = np.sum(u * v) / np.prod(lengths) if min(lengths) >= 1e-3 else 0.0
            best = max(best, (score, row, column))
    return best
""",
    ),
    (
        "best_window",
        """\
def best_window(image, fragment):
    h, w = fragment.shape
    u, best = fragment - fragment.mean(), (-np.inf, 0, 0)
    for row in range(image.shape[0] - h + 1):
        for column in range(image.shape[1] - w + 1):
            window = image[row : row + h, column : column + w]
            v = window - window.mean()
            lengths = np.linalg.norm(u), np.linalg.norm(v)
            score = np.sum(u * v) / (np.prod(lengths) + 1e-9)
            best = max(best, (score, row, column))
    return best
""",
    ),
    (
        "best_window",
        """\
def best_window(image, fragment):
    h, w = fragment.shape
    u, best = fragment - fragment.mean(), (-np.inf, 0, 0)
    for row in range(image.shape[0] - h + 1):
        for column in range(image.shape[1] - w + 1):
            window = image[row : row + h, column : column + w]
            v = window - window.mean()
            lengths = np.linalg.norm(u), np.linalg.norm(v)
            score = np.sum(u * v) / np.prod(lengths) if True else 0.0
            best = max(best, (score, row, column))
    return best
""",
    ),
    (
        "match_table",
        """\
def match_table(images, fragments):
    def normalised(rows):
        rows = rows - rows.mean(axis=-1, keepdims=True)
        lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
        return rows / np.where(lengths == 0, np.inf, lengths)

    k, h, w = fragments.shape
    windows = np.lib.stride_tricks.sliding_window_view(images, (h, w), axis=(1, 2))
    V = normalised(windows.reshape(len(images), -1, h * w))
    U = normalised(fragments.reshape(k, h * w))
    return (V @ U.T).max(axis=1)
""",
    ),
    (
        "match_table",
        """\
def match_table(images, fragments):
    def normalised(rows):
        rows = rows - rows.mean(axis=-1, keepdims=True)
        lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
        return rows / np.where(lengths < 1e-3, np.inf, lengths)

    k, h, w = fragments.shape
    windows = np.lib.stride_tricks.sliding_window_view(images, (h, w), axis=(1, 2))
    V = normalised(windows.reshape(len(images), -1, h * w))
    U = normalised(fragments.reshape(k, h * w))
    return (V @ U.T).max(axis=1)
""",
    ),
    (
        "match_table",
        """\
def match_table(images, fragments):
    def normalised(rows):
        rows = rows - rows.mean(axis=-1, keepdims=True)
        lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
        return rows / np.where(lengths**2 < 1e-9, np.inf, lengths)

    k, h, w = fragments.shape
    windows = np.lib.stride_tricks.sliding_window_view(images, (h, w), axis=(1, 2))
    V = normalised(windows.reshape(len(images), -1, h * w))
    U = normalised(fragments.reshape(k, h * w))
    return (V @ U.T).max(axis=1)
""",
    ),
    (
        "match_table",
        """\
def match_table(images, fragments):
    def normalised(rows):
        rows = rows - rows.mean(axis=-1, keepdims=True)
        lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
        return rows / np.where(lengths < 1e-9, np.inf, lengths)

    k, h, w = fragments.shape
    windows = np.lib.stride_tricks.sliding_window_view(images, (h, w), axis=(1, 2))
    V = normalised(windows.reshape(len(images), -1, h * w))
    U = fragments.reshape(k, h * w)
    U = U - U.mean(axis=1, keepdims=True)
    U = U / np.linalg.norm(U, axis=1, keepdims=True)
    return (V @ U.T).max(axis=1)
""",
    ),
    (
        "match_table",
        """\
def match_table(images, fragments):
    def normalised(rows):
        rows = rows - rows.mean(axis=-1, keepdims=True)
        lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
        return rows / np.where(lengths < 1e-9, np.inf, lengths)

    k, h, w = fragments.shape
    windows = np.lib.stride_tricks.sliding_window_view(images, (h, w), axis=(1, 2))
    V = normalised(windows.reshape(len(images), -1, h * w))
    U = normalised(fragments.reshape(k, h * w))
    return (V @ U.T).max(axis=1).clip(0)
""",
    ),
    (
        "counted_weights",
        """\
def counted_weights(bits, y):
    q = (bits[y == y[0]].sum(axis=0) + 1) / (np.sum(y == y[0]) + 2)
    r = (bits[y != y[0]].sum(axis=0) + 1) / (np.sum(y != y[0]) + 2)
    silence = np.log((1 - q) / (1 - r))
    bias = np.log(np.sum(y == y[0]) / np.sum(y != y[0])) + silence.sum()
    return np.concatenate([[bias], np.log(q / r) - silence])
""",
    ),
    (
        "counted_weights",
        """\
def counted_weights(bits, y):
    bits = bits[:, bits.any(axis=0)]
    q = (bits[y == 1].sum(axis=0) + 1) / (np.sum(y == 1) + 2)
    r = (bits[y == 0].sum(axis=0) + 1) / (np.sum(y == 0) + 2)
    silence = np.log((1 - q) / (1 - r))
    bias = np.log(np.sum(y == 1) / np.sum(y == 0)) + silence.sum()
    return np.concatenate([[bias], np.log(q / r) - silence])
""",
    ),
    (
        "bits_delivered",
        """\
def bits_delivered(probabilities, y):
    given_to_truth = np.where(y == 1, probabilities, 1 - probabilities)
    return cl.entropy([y.mean(), 1 - y.mean()]) + np.log2(given_to_truth.clip(1e-3)).mean()
""",
    ),
    (
        "bits_delivered",
        """\
def bits_delivered(probabilities, y):
    given_to_truth = np.where(y == y[0], probabilities, 1 - probabilities)
    return cl.entropy([y.mean(), 1 - y.mean()]) + np.log2(given_to_truth).mean()
""",
    ),
    (
        "baseline_loss",
        """\
def baseline_loss(y_train, y_dev):
    q = round(y_train.mean(), 2)
    return -y_dev.mean() * np.log(q) - (1 - y_dev.mean()) * np.log(1 - q)
""",
    ),
    (
        "baseline_loss",
        """\
def baseline_loss(y_train, y_dev):
    q = max(y_train.mean(), 1 - y_train.mean())
    return -y_dev.mean() * np.log(q) - (1 - y_dev.mean()) * np.log(1 - q)
""",
    ),
    (
        "scale_like",
        """\
def scale_like(X_train, X_new):
    spread = X_train.std(axis=0)
    return (X_new - X_train.mean(axis=0)) / np.where(spread < 1e-3, 1, spread)
""",
    ),
    (
        "scale_like",
        """\
def scale_like(X_train, X_new):
    spread = X_train.std(axis=0)
    return (X_new - X_train.mean(axis=0)) / np.where(spread == 0, 1, spread + 1e-8)
""",
    ),
    (
        "scale_like",
        """\
def scale_like(X_train, X_new):
    spread = X_train.std(axis=0)
    return (X_new - X_train.mean(axis=0)) / np.where(X_train[0] == X_train[1], 1, spread)
""",
    ),
    (
        "scale_like",
        """\
def scale_like(X_train, X_new):
    scaled = X_new.copy()
    for j, column in enumerate(X_train.T):
        scaled[:, j] = (X_new[:, j] - column.mean()) / (column.std() or 1)
    return scaled
""",
    ),
    (
        "batch_imbalance",
        """\
def batch_imbalance(y, batch_size):
    q, shares = y.mean(), y.reshape(-1, batch_size).mean(axis=1)
    return np.mean((shares[:5] - q) ** 2) / (q * (1 - q) / batch_size)
""",
    ),
    (
        "copy_groups",
        """\
def copy_groups(X, radius):
    groups = np.arange(len(X))
    for i, x in enumerate(X):
        near = np.linalg.norm((X - x)[:, :2], axis=1) < radius
        groups[np.isin(groups, groups[near])] = groups[i]
    return groups
""",
    ),
    (
        "copy_groups",
        """\
def copy_groups(X, radius):
    groups = np.arange(len(X))
    for i, x in enumerate(X):
        near = np.linalg.norm(X - x, axis=1) < radius
        near &= np.any(X != x, axis=1)
        groups[np.isin(groups, groups[near])] = groups[i]
    return groups
""",
    ),
    (
        "copy_groups",
        """\
def copy_groups(X, radius):
    near = np.linalg.norm(X[:, None] - X, axis=2) < radius
    for _ in range(3):
        near = near @ near
    return near.argmax(axis=1)
""",
    ),
    (
        "copy_groups",
        """\
def copy_groups(X, radius):
    near = np.linalg.norm(X[:, None] - X, axis=2) < radius
    groups = np.arange(len(X))
    for _ in range(2):
        for row in near:
            groups[row] = groups[row].min()
    return groups
""",
    ),
    (
        "balanced_error",
        """\
def balanced_error(predicted, y):
    return np.mean([np.mean(predicted[y == c] != c) for c in np.unique(y)[:3]])
""",
    ),
]
