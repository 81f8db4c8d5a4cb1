"""Reference values for test/core/corrected.test.ts, from ppi_py and SciPy.

python scripts/references/corrected.py > test/fixtures/corrected.json
"""

import json

import numpy as np
from ppi_py import ppi_mean_ci, ppi_mean_pointestimate
from scipy.stats import binomtest

random = np.random.default_rng(5)


def case(size: int, rate: float, hit: float, false_alarm: float, rated: tuple[int, int]) -> dict:
    """`rated` is how many of the flagged items people rate, and how many of the others."""
    truth = random.random(size) < rate
    flagged = random.random(size) < np.where(truth, hit, false_alarm)
    groups = [np.flatnonzero(flagged == verdict) for verdict in (True, False)]
    picked = [group[:count] for group, count in zip(groups, rated, strict=True)]
    weights = np.concatenate([np.full(len(some), len(group) / len(some)) for group, some in zip(groups, picked, strict=True)])
    labelled = np.concatenate(picked)
    data = (truth[labelled].astype(float), flagged[labelled].astype(float), flagged.astype(float))
    low, high = ppi_mean_ci(*data, alpha=0.05, w=weights)
    return {
        "strata": [
            {"size": len(group), "rated": len(some), "yes": int(truth[some].sum())}
            for group, some in zip(groups, picked, strict=True)
        ],
        "value": float(ppi_mean_pointestimate(*data, w=weights)[0]),
        "normal": [float(low[0]), float(high[0])],
    }


def wilson(successes: int, trials: int) -> list:
    return [successes, trials, list(binomtest(successes, trials).proportion_ci(method="wilson"))]


print(
    json.dumps(
        {
            "ppi": [
                case(500, 0.13, 0.9, 0.05, (12, 18)),
                case(2000, 0.3, 0.7, 0.3, (50, 50)),
                case(50_000, 0.2, 0.85, 0.1, (700, 1300)),
                case(100_000, 0.4, 0.6, 0.4, (1500, 1500)),
            ],
            "wilson": [wilson(0, 12), wilson(3, 30), wilson(50, 50)],
        }
    )
)
