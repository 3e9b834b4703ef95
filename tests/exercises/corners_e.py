"""Wrong answers to the exercises of lessons 00 to 08, which only a corner case tells apart."""

CORNERS = [
    (
        "brightness",
        "def brightness(image):\n    return image.sum() / (image.size * image.max())\n",
    ),
    (
        "brightness",
        "def brightness(image):\n    return np.abs(image).mean()\n",
    ),
    (
        "brightness",
        "def brightness(image):\n    return np.clip(image, 0, 1).mean()\n",
    ),
    (
        "as_rows",
        "def as_rows(images):\n"
        "    return images.reshape(-1, max(images.shape[1:]) * images.shape[1])\n",
    ),
    (
        "remove_brightness",
        "def remove_brightness(X):\n    return np.squeeze(X - X.mean(1)[:, None])\n",
    ),
    (
        "nearest",
        "def nearest(X, x):\n"
        "    d = np.linalg.norm(X - x, axis=1)\n"
        "    return np.argmin(np.where(d > 0, d, np.inf))\n",
    ),
    (
        "nearest",
        "def nearest(X, x):\n    return np.argmin(((np.abs(X) - np.abs(x)) ** 2).sum(1))\n",
    ),
    (
        "hand_gradient",
        "def hand_gradient(w):\n"
        "    return [18 * w[0] + 6 * w[1] - 12, 6 * w[0] + 2 * w[1] + 2 * abs(w[1]) - 4]\n",
    ),
    (
        "curvature_along",
        "def curvature_along(H, v):\n    return v @ H @ v / max(v @ v, 1)\n",
    ),
    (
        "curvature_along",
        "def curvature_along(H, v):\n    return v @ H @ v / (v @ v + 1e-8)\n",
    ),
    (
        "error_rate",
        "def error_rate(predicted, y):\n    return round(np.mean(predicted != y), 2)\n",
    ),
    (
        "total_squared_loss",
        "def total_squared_loss(predicted, y):\n"
        "    return np.sum((predicted - y) ** 2) / max(y.shape)\n",
    ),
    (
        "total_squared_loss",
        "def total_squared_loss(predicted, y):\n"
        "    return np.sum((abs(predicted) - abs(y)) ** 2) / len(y)\n",
    ),
    (
        "best_cut",
        "def best_cut(X, y, cuts):\n"
        "    low, best = len(y) / 2, None\n"
        "    for j in range(X.shape[1]):\n"
        "        for t in cuts:\n"
        "            p = X[:, j] > t\n"
        "            e = np.sum(p != y)\n"
        "            if e < low:\n"
        "                low, best = e, (j, t)\n"
        "    return best\n",
    ),
    (
        "best_cut",
        "def best_cut(X, y, cuts):\n"
        "    low, best = np.inf, None\n"
        "    for j in range(X.shape[1]):\n"
        "        for t in cuts:\n"
        "            p = X[:, j] > t\n"
        "            e = np.mean(p[y == 0]) + np.mean(~p[y == 1])\n"
        "            if e < low:\n"
        "                low, best = e, (j, t)\n"
        "    return best\n",
    ),
    (
        "hold_out",
        "def hold_out(X, y, order, n_test):\n"
        "    n_test = len(y) // 2\n"
        "    a, b = order[n_test:], order[:n_test]\n"
        "    return X[a], y[a], X[b], y[b]\n",
    ),
    (
        "design_matrix",
        "def design_matrix(X):\n    return np.c_[np.ones(len(X)), X].astype(int)\n",
    ),
    (
        "design_matrix",
        "def design_matrix(X):\n    return np.c_[np.ones(X.shape[1] + 1), X]\n",
    ),
    (
        "design_matrix",
        "def design_matrix(X):\n"
        "    return X if (X[:, 0] == 1).all() else np.c_[np.ones(len(X)), X]\n",
    ),
    (
        "solve_normal_equations",
        "def solve_normal_equations(X, y):\n"
        "    D = np.c_[np.ones(len(X)), X.astype(int)]\n"
        "    return np.linalg.solve(D.T @ D, D.T @ y)\n",
    ),
    (
        "solve_normal_equations",
        "def solve_normal_equations(X, y):\n"
        "    D = np.c_[np.ones(len(X)), abs(X)]\n"
        "    return np.linalg.solve(D.T @ D, D.T @ y)\n",
    ),
    (
        "r_squared",
        "def r_squared(y, predicted):\n"
        "    return 1 - sum((y - predicted) ** 2) / sum((y - int(y.mean())) ** 2)\n",
    ),
    (
        "predict_outputs",
        "def predict_outputs(X, Y, X_new):\n"
        "    D = np.c_[np.ones(len(X)), X]\n"
        "    W = np.linalg.inv(D.T @ D) @ D.T @ Y[:, :D.shape[1]]\n"
        "    return W[0] + X_new @ W[1:]\n",
    ),
    (
        "solve_by_qr",
        "def solve_by_qr(X, y):\n"
        "    Q, R = np.linalg.qr(cl.with_ones(abs(X)))\n"
        "    return np.linalg.inv(R) @ (Q.T @ y)\n",
    ),
    (
        "solve_by_qr",
        "def solve_by_qr(X, y):\n"
        "    Q, R = np.linalg.qr(cl.with_ones(X[:, :2]))\n"
        "    return np.linalg.inv(R) @ (Q.T @ y)\n",
    ),
    (
        "perceptron_predict",
        "def perceptron_predict(X, w):\n"
        "    return [1 if w[0] + x @ w[1:] > 0.1 else -1 for x in X]\n",
    ),
    (
        "perceptron_predict",
        "def perceptron_predict(X, w):\n"
        "    return [1 if w[0] + x[:2] @ w[1:3] > 0 else -1 for x in X]\n",
    ),
    (
        "signed_distances",
        "def signed_distances(X, w):\n"
        "    return [(w[0] + x @ w[1:]) / max(1, np.linalg.norm(w[1:])) for x in X]\n",
    ),
    (
        "perceptron_path",
        "def perceptron_path(X, y, epochs):\n"
        "    w = np.zeros(X.shape[1] + 1)\n"
        "    path = [w]\n"
        "    for _ in range(epochs):\n"
        "        for x, t in zip(cl.with_ones(X), y):\n"
        "            if t * (w @ x) < 0.1:\n"
        "                w = w + 2 * t * x\n"
        "            path.append(w)\n"
        "    return path\n",
    ),
    (
        "update_bound",
        "def update_bound(X, y, w):\n"
        "    D = cl.with_ones(X)\n"
        "    m = y * (D @ w) / np.linalg.norm(w)\n"
        "    R = max(np.linalg.norm(x) for x in D)\n"
        "    if min(m) < 0:\n"
        "        return np.inf\n"
        "    return (R / min(m[m > 0])) ** 2\n",
    ),
    (
        "update_bound",
        "def update_bound(X, y, w):\n"
        "    D = cl.with_ones(X)\n"
        "    m = y * (D @ w) / np.linalg.norm(w)\n"
        "    R = np.linalg.norm(D[-1])\n"
        "    if min(m) <= 0:\n"
        "        return np.inf\n"
        "    return (R / min(m)) ** 2\n",
    ),
    (
        "update_bound",
        "def update_bound(X, y, w):\n"
        "    D = cl.with_ones(X)\n"
        "    m = y * (D @ w) / np.linalg.norm(w)\n"
        "    R = max(np.linalg.norm(x) for x in D)\n"
        "    if min(m) <= 0.01:\n"
        "        return np.inf\n"
        "    return (R / min(m)) ** 2\n",
    ),
    (
        "update_bound",
        "def update_bound(X, y, w):\n"
        "    D = cl.with_ones(X)\n"
        "    m = y * (D @ w) / np.linalg.norm(w)\n"
        "    R = np.linalg.norm(D[m.argmax()])\n"
        "    if min(m) <= 0:\n"
        "        return np.inf\n"
        "    return (R / min(m)) ** 2\n",
    ),
    (
        "first_repeat",
        "def first_repeat(X, y):\n"
        "    w, seen = np.zeros(X.shape[1] + 1), []\n"
        "    while list(w) not in seen[-2:] and len(seen) < 200:\n"
        "        seen.append(list(w))\n"
        "        for x, t in zip(cl.with_ones(X), y):\n"
        "            if t * (w @ x) <= 0:\n"
        "                w = w + 2 * t * x\n"
        "    return seen.index(list(w)), len(seen)\n",
    ),
    (
        "first_repeat",
        "def first_repeat(X, y):\n"
        "    w, seen = np.zeros(X.shape[1] + 1), []\n"
        "    while list(w) not in seen and len(seen) < 50:\n"
        "        seen.append(list(w))\n"
        "        for x, t in zip(cl.with_ones(X), y):\n"
        "            if t * (w @ x) <= 0:\n"
        "                w = w + 2 * t * x\n"
        "    return seen.index(list(w)), len(seen)\n",
    ),
    (
        "linear_fit",
        "def linear_fit(loss_here, gradient, w, point):\n"
        "    return max(0, loss_here + gradient @ (point - w))\n",
    ),
    (
        "steepest_step",
        "def steepest_step(gradient, length):\n"
        "    s = np.linalg.norm(gradient)\n"
        "    if s == 0:\n"
        "        return np.zeros(2)\n"
        "    return -length * gradient / s\n",
    ),
    (
        "steepest_step",
        "def steepest_step(gradient, length):\n"
        "    s = np.linalg.norm(gradient)\n"
        "    if s < 1e-6:\n"
        "        return 0 * gradient\n"
        "    return -length * gradient / s\n",
    ),
    (
        "steepest_step",
        "def steepest_step(gradient, length):\n"
        "    s = np.linalg.norm(gradient)\n"
        "    if gradient.max() <= 0:\n"
        "        return 0 * gradient\n"
        "    return -length * gradient / s\n",
    ),
    (
        "estimate_gradient",
        "def estimate_gradient(loss, w, h):\n"
        "    out = []\n"
        "    for j in range(len(w)):\n"
        "        a, b = w.astype(float), w.astype(float)\n"
        "        a[j] += h * np.sign(w[j])\n"
        "        b[j] -= h * np.sign(w[j])\n"
        "        out.append((loss(a) - loss(b)) / (2 * h * np.sign(w[j])))\n"
        "    return out\n",
    ),
    (
        "descend",
        "def descend(gradient, start, rate, epsilon, max_steps):\n"
        "    w = start\n"
        "    for k in range(1, max_steps + 1):\n"
        "        s = rate(k) * gradient(w)\n"
        "        w = w - s\n"
        "        if np.linalg.norm(s) <= epsilon and k > 1:\n"
        "            break\n"
        "    return w, k\n",
    ),
    (
        "descend",
        "def descend(gradient, start, rate, epsilon, max_steps):\n"
        "    w = start\n"
        "    if not gradient(w).any():\n"
        "        return w, 0\n"
        "    for k in range(1, max_steps + 1):\n"
        "        s = rate(k) * gradient(w)\n"
        "        w = w - s\n"
        "        if np.linalg.norm(s) <= epsilon:\n"
        "            break\n"
        "    return w, k\n",
    ),
    (
        "best_of",
        "def best_of(loss, gradient, starts, rate, steps):\n"
        "    f = cl.Function(loss, gradient)\n"
        "    return cl.gradient_descent(f, starts[1], rate, steps=steps).weights\n",
    ),
    (
        "best_of",
        "def best_of(loss, gradient, starts, rate, steps):\n"
        "    f = cl.Function(loss, gradient)\n"
        "    runs = [cl.gradient_descent(f, s, rate, steps=steps) for s in starts]\n"
        "    return min(runs, key=lambda r: min(r.losses)).weights\n",
    ),
    (
        "steps_needed",
        "def steps_needed(rate, curvature, target):\n"
        "    d, k = 1, 0\n"
        "    while abs(d) > target and k < 1000:\n"
        "        d *= 1 - rate * curvature\n"
        "        k += 1\n"
        "    return k\n",
    ),
    (
        "steps_needed",
        "def steps_needed(rate, curvature, target):\n"
        "    d, k = 1, 0\n"
        "    while abs(d) > target and k < 9999:\n"
        "        d *= 1 - rate * int(curvature)\n"
        "        k += 1\n"
        "    return k\n",
    ),
    (
        "steps_needed",
        "def steps_needed(rate, curvature, target):\n"
        "    d, k = 1, 0\n"
        "    while abs(d) > target:\n"
        "        d *= 1 - rate * curvature\n"
        "        k += 1\n"
        "    return max(k, 2)\n",
    ),
    (
        "descent_path",
        "def descent_path(gradient, start, rate, steps):\n"
        "    P = [start]\n"
        "    for k in range(steps):\n"
        "        P.append(P[-1] - rate * gradient(P[-1]))\n"
        "        if np.linalg.norm(P[-1] - P[-2]) < 1e-8:\n"
        "            break\n"
        "    return P\n",
    ),
    (
        "descent_path",
        "def descent_path(gradient, start, rate, steps):\n"
        "    P = [start]\n"
        "    for k in range(steps):\n"
        "        P.append(P[-1] - rate * gradient(P[-1]))\n"
        "        if np.linalg.norm(P[-1]) > 1e6:\n"
        "            break\n"
        "    return P\n",
    ),
    (
        "rate_limit",
        "def rate_limit(hessian):\n    return min(1, 2 / np.linalg.eigvalsh(hessian)[-1])\n",
    ),
    (
        "raw_weights",
        "def raw_weights(w, mean, spread):\n"
        "    return [abs(w[0]) - sum(w[1:] * mean / spread), *(w[1:] / spread)]\n",
    ),
    (
        "backtrack",
        "def backtrack(loss, gradient, w, rate):\n"
        "    g = gradient(w)\n"
        "    for _ in range(10):\n"
        "        if loss(w - rate * g) <= loss(w) - rate / 2 * (g @ g):\n"
        "            break\n"
        "        rate /= 2\n"
        "    return rate\n",
    ),
    (
        "backtrack",
        "def backtrack(loss, gradient, w, rate):\n"
        "    g = gradient(w)\n"
        "    for _ in range(999):\n"
        "        if loss(w - rate * g) <= loss(w) - rate / 2 * max(g * g):\n"
        "            break\n"
        "        rate /= 2\n"
        "    return rate\n",
    ),
    (
        "backtrack",
        "def backtrack(loss, gradient, w, rate):\n"
        "    g = gradient(w)\n"
        "    for _ in range(999):\n"
        "        if loss(w - rate * g) <= loss(w) - rate / 2 * (g @ g) + 1e-6:\n"
        "            break\n"
        "        rate /= 2\n"
        "    return rate\n",
    ),
    (
        "perceptron_criterion",
        "def perceptron_criterion(w, X, y):\n"
        "    return sum(max(0, -t * (abs(w[0]) + x @ w[1:])) for x, t in zip(X, y))\n",
    ),
    (
        "perceptron_criterion",
        "def perceptron_criterion(w, X, y):\n"
        "    return sum(max(0, -t * (w[0] + x @ abs(w[1:]))) for x, t in zip(X, y))\n",
    ),
    (
        "criterion_gradient",
        "def criterion_gradient(w, X, y):\n"
        "    g = np.zeros(len(w))\n"
        "    for x, t in zip(cl.with_ones(X), y):\n"
        "        if t * (w @ x) < 0 or not w.any():\n"
        "            g -= t * x\n"
        "    return g\n",
    ),
    (
        "batch_rule",
        "def batch_rule(X, y, start, rate, steps):\n"
        "    D, w = cl.with_ones(X), start\n"
        "    for k in range(steps):\n"
        "        bad = (y * (D @ w) < 0) | (not w.any())\n"
        "        if not bad.any():\n"
        "            return w, k\n"
        "        w = w + rate(k + 1) * (y[bad] @ D[bad])\n"
        "    return w, steps\n",
    ),
    (
        "circle_slope",
        "def circle_slope(x, w):\n"
        "    return [2 * abs(w[0]), 2 * (x[0] - w[1]), 2 * (x[1] - w[2])]\n",
    ),
    (
        "machine_epoch",
        "def machine_epoch(score, slope, X, y, w, rate):\n"
        "    for x, t in zip(X, y):\n"
        "        if t * score(x, w) < 0 or not w.any():\n"
        "            w = w + rate * t * slope(x, w)\n"
        "    return w\n",
    ),
    (
        "stable_sigmoid",
        "def stable_sigmoid(p):\n    return 1 / (1 + np.exp(-np.clip(p, -500, 500)))\n",
    ),
    (
        "stable_sigmoid",
        "def stable_sigmoid(p):\n    return [1 / (1 + np.exp(-v)) if v > -100 else 0 for v in p]\n",
    ),
    (
        "feature_at",
        "def feature_at(w, probability):\n"
        "    return abs((np.log(probability / (1 - probability)) - w[0]) / w[1])\n",
    ),
    (
        "bump_features",
        "def bump_features(X, centres, width):\n"
        "    out = np.zeros((len(X), len(centres)), dtype=X.dtype)\n"
        "    for j, c in enumerate(centres):\n"
        "        out[:, j] = np.exp(-((X - c) ** 2).sum(1) / (2 * width**2))\n"
        "    return out\n",
    ),
    (
        "indicator_columns",
        "def indicator_columns(values, categories):\n"
        "    return [[int(v.startswith(c)) for c in categories] for v in values]\n",
    ),
    (
        "indicator_columns",
        "def indicator_columns(values, categories):\n"
        "    return np.squeeze(np.array(values)[:, None] == np.array(categories))\n",
    ),
    (
        "loss_from_scores",
        "def loss_from_scores(p, y):\n"
        "    z = (1 - 2 * y) * p\n"
        "    return np.where(z > 5, z, np.log1p(np.exp(z)))\n",
    ),
    (
        "logistic_gradient",
        "def logistic_gradient(w, X, y):\n"
        "    D = cl.with_ones(X)\n"
        "    return (cl.sigmoid(D @ w) - y) @ D / max(D.shape)\n",
    ),
    (
        "train_logistic",
        "def train_logistic(X, y, rate, steps):\n"
        "    D = cl.with_ones(X)\n"
        "    w = np.zeros(D.shape[1])\n"
        "    P = [w]\n"
        "    for _ in range(steps):\n"
        "        g = (cl.sigmoid(D @ w) - y) @ D / max(D.shape)\n"
        "        w = w - rate * g\n"
        "        P.append(w)\n"
        "    return P\n",
    ),
    (
        "penalised_gradient",
        "def penalised_gradient(w, X, y, l2):\n"
        "    D = cl.with_ones(X)\n"
        "    return (cl.sigmoid(D @ w) - y) @ D / max(D.shape) + l2 * np.r_[0, w[1:]]\n",
    ),
    (
        "penalised_gradient",
        "def penalised_gradient(w, X, y, l2):\n"
        "    D = cl.with_ones(X)\n"
        "    return (cl.sigmoid(D @ w) - y) @ D / len(y) + (l2 or 1) * np.r_[0, w[1:]]\n",
    ),
    (
        "one_against_rest",
        "def one_against_rest(fit, X, y, X_new):\n"
        "    C = np.unique(y)[:3]\n"
        "    W = np.array([fit(X, 1.0 * (y == c)) for c in C])\n"
        "    S = cl.with_ones(X_new) @ W.T\n"
        "    return C[S.argmax(1)]\n",
    ),
    (
        "one_against_rest",
        "def one_against_rest(fit, X, y, X_new):\n"
        "    C = np.arange(y.max() + 1)\n"
        "    W = np.array([fit(X, 1.0 * (y == c)) for c in C])\n"
        "    S = cl.with_ones(X_new) @ W.T\n"
        "    return C[S.argmax(1)]\n",
    ),
]
