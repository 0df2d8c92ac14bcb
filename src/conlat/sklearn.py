"""Concepts as features for scikit-learn, which this module needs."""

from typing import Any, Self

import numpy as np

from conlat.api.measures import best_concepts
from conlat.api.summaries import factorize
from conlat.core.concepts import Concepts
from conlat.core.context import Context
from conlat.errors import ConlatError
from conlat.runtime.checks import whole_number

try:
    from scipy.sparse import csr_array
    from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError:
    raise ConlatError(
        "conlat.sklearn needs scikit-learn 1.6 or later; run `pip install -U scikit-learn`"
    ) from None


class ConceptFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turn rows into features that tell whether a row has all attributes of a concept.

    A cell is a cross if it exceeds `threshold`. For categories or measurements, put a
    ``OneHotEncoder`` or a ``KBinsDiscretizer`` before this.

    Parameters
    ----------
    n_concepts
        The most features. A table with fewer concepts gives fewer.
    by
        How concepts are chosen: a measure of `conlat.best_concepts`, or "factors" for those of
        `conlat.factorize`, to which `min_support` and `min_intent` do not apply.
    min_support, min_intent
        The least extent, as a number of rows or a fraction, and the fewest attributes.
    threshold
        The value that a cell must exceed.
    sparse_output
        Whether `transform` returns a SciPy CSR array.

    Attributes
    ----------
    concepts_
        The chosen concepts of the training rows, one for each feature.

    Examples
    --------
    >>> rows = [[1, 1, 0], [1, 1, 0], [1, 1, 1], [0, 0, 1]]
    >>> features = ConceptFeatures(2).fit(rows)
    >>> features.get_feature_names_out(["flies", "sings", "swims"]).tolist()
    ['flies & sings', 'swims']
    >>> features.transform([[1, 0, 1]])
    array([[0., 1.]])
    """

    def __init__(
        self,
        n_concepts: int = 100,
        *,
        by: str = "stability",
        min_support: float = 1,
        min_intent: int = 1,
        threshold: float = 0.0,
        sparse_output: bool = False,
    ) -> None:
        self.n_concepts, self.by, self.threshold = n_concepts, by, threshold
        self.min_support, self.min_intent = min_support, min_intent
        self.sparse_output = sparse_output

    def _context(self, table: Any) -> Context:
        if hasattr(table, "tocsr") and self.threshold < 0:
            raise ConlatError("a negative threshold would fill a sparse table; make it dense first")
        return Context(table > self.threshold, attributes=getattr(self, "feature_names_in_", None))

    def fit(self, X: Any, y: Any = None) -> Self:  # noqa: N803
        """Choose the concepts. `y` is ignored."""
        count = whole_number("n_concepts", self.n_concepts, 1)
        context = self._context(validate_data(self, X, accept_sparse="csr"))
        if self.by == "factors":
            self.concepts_: Concepts = factorize(context, count)
        else:
            self.concepts_ = best_concepts(
                context, count, by=self.by, min_support=self.min_support, min_intent=self.min_intent
            )
        self._intents = self.concepts_.members(self.concepts_.parts[1], slice(None)).sets
        return self

    def transform(self, X: Any) -> Any:  # noqa: N803
        """Return a column of 0 and 1 for each concept."""
        check_is_fitted(self)
        table = validate_data(self, X, accept_sparse="csr", reset=False)
        held = self._context(table).columns.intersections(self._intents).transpose()
        dtype = np.float32 if table.dtype == np.float32 else np.float64
        if not self.sparse_output:
            return held.to_bool().astype(dtype)
        # Some estimators take only 32-bit indices.
        starts = held.starts.astype(np.int32) if len(held.items) < 2**31 else held.starts
        ones = np.ones(len(held.items), dtype)
        return csr_array((ones, held.items, starts), shape=(len(held), held.width))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Name each feature by its attributes, as in ``flies & swims``."""
        names = OneToOneFeatureMixin.get_feature_names_out(self, input_features)
        joined = [" & ".join(map(str, names[intent])) or "(any)" for intent in self._intents]
        return np.array(joined, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
