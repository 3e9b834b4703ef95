"""The names that plain computation uses. Only code that keeps to these is ever altered and run."""

BUILTINS = frozenset(
    """
    abs all any bool dict divmod enumerate filter float frozenset int isinstance iter len list map
    max min next pow print range reversed round set slice sorted str sum tuple zip
    ValueError ZeroDivisionError
    """.split()  # noqa: SIM905
)
MODULES = frozenset(
    """
    numpy numpy.linalg math cmath statistics heapq bisect collections itertools functools copy
    course_lib
    """.split()  # noqa: SIM905
)
# After a dot, or imported from one of those modules. None reads or writes a file, or never ends.
ATTRIBUTES = frozenset(
    """
    T abs absolute accumulate add all allclose amax amin any append arange arccos arctan arctan2
    argmax argmin argpartition argsort argwhere around array array_equal array_split asarray astype
    at atleast_1d atleast_2d average bincount bool_ broadcast_to c_ ceil chain choice cholesky clip
    column_stack combinations concatenate cond copy copysign corrcoef cos count count_nonzero
    Counter cov cross cumprod cumsum deepcopy default_rng defaultdict delete deque det diag
    diagonal diff digitize dist divide dot dtype e eig eigh eigvals eigvalsh einsum empty
    empty_like endswith eps errstate exp exp2 expand_dims expm1 extend eye fabs factorial fill
    fill_diagonal finfo flat flatnonzero flatten flip float32 float64 floor fmean fromkeys fsum full
    full_like geomspace get heapify heappop heappush histogram histogram2d hstack hypot identity
    imag index inf inner insert insort int32 int64 int_ integers inv isclose isfinite isin isinf
    isnan item items ix_ join keys lexsort lib linalg linspace log log10 log1p log2 logaddexp
    logical_and logical_not logical_or logical_xor lstsq matmul matrix_power matrix_rank max maximum
    mean median meshgrid min minimum most_common multiply nan nan_to_num nanmax nanmean nanmin
    nansum ndenumerate ndim ndindex negative newaxis nonzero norm normal ones ones_like outer pad
    pairwise partial percentile permutation permutations pi pinv polyfit polyval pop popleft pow
    power prod product ptp qr quantile r_ random ravel real reduce remove reshape reverse roll
    roots round searchsorted setdefault setdiff1d shape shuffle sign sin size sliding_window_view
    solve sort split sqrt square squeeze stack standard_normal startswith std stride_tricks subtract
    sum svd swapaxes take take_along_axis tanh tile tolist trace transpose tril triu trunc uint8
    unique unravel_index update values var vdot vecdot vectorize vstack where zeros zeros_like
    with_ones sigmoid one_hot standardise entropy cross_entropy conditional_entropy joint_table
    mutual_information feature_information polynomial_features numerical_gradient mini_batches
    least_squares predict weights SquaredLoss loss moveaxis union1d
    intersect1d tensordot apply_along_axis replace
    """.split()  # noqa: SIM905
)
# Those that take as long, or as much memory, as a number among their arguments says.
SIZED = frozenset(
    """
    arange array_split bincount broadcast_to choice combinations empty eye factorial full geomspace
    histogram histogram2d identity integers joint_table linspace matrix_power mini_batches ndindex
    normal one_hot ones pad permutation permutations polyfit polynomial_features pow random range
    split standard_normal tile zeros
    """.split()  # noqa: SIM905
)
