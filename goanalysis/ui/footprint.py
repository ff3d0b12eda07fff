"""How much memory a result holds."""

from dataclasses import is_dataclass
from inspect import ismethod

import numpy as np
import pandas as pd
from scipy.sparse import issparse


def footprint(value: object) -> dict[int, int]:
    """The bytes of each array and table that `value` holds, by identity. Views count once."""
    sizes: dict[int, int] = {}
    seen, waiting = set(), [value]
    while waiting:
        item = waiting.pop()
        if id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, np.ndarray) and isinstance(item.base, np.ndarray):
            waiting.append(item.base)
        elif isinstance(item, np.ndarray | pd.Series | pd.Index):
            sizes[id(item)] = item.nbytes
        elif isinstance(item, pd.DataFrame):
            sizes[id(item)] = int(item.memory_usage().sum())
        elif isinstance(item, tuple | list):
            waiting.extend(item)
        elif isinstance(item, dict):
            waiting.extend(list(item.values()))
        elif ismethod(item):
            waiting.append(item.__self__)
        elif is_dataclass(item) or issparse(item):
            waiting.extend(list(getattr(item, "__dict__", {}).values()))
    return sizes
