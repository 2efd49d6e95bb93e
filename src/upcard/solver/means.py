"""The mean of figures that are known for each of several cases."""

from collections import defaultdict
from collections.abc import Iterable
from math import fsum
from typing import TypeVar

_Key = TypeVar("_Key")


def weighed_means(weighed: Iterable[tuple[float, dict[_Key, float]]]) -> dict[_Key, float]:
    """A figure that a case lacks counts as 0. Empty if no case has any weight."""
    weighed = [(weight, figures) for weight, figures in weighed if weight]
    total = fsum(weight for weight, _ in weighed)
    means: defaultdict[_Key, float] = defaultdict(float)
    for weight, figures in weighed:
        for key, figure in figures.items():
            means[key] += figure * weight / total
    return dict(means)
