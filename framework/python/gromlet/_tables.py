"""Results as pandas tables, where pandas is installed."""

from collections.abc import Mapping
from typing import Any

import numpy as np


def table_of(columns: Mapping[str, Any]) -> Any:
    """A DataFrame; without pandas, a dict of arrays."""
    try:
        import pandas
    except ImportError:
        return {name: np.asarray(values) for name, values in columns.items()}
    return pandas.DataFrame(columns)
