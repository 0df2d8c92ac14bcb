import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils import estimator_checks

from conlat.sklearn import ConceptFeatures


@estimator_checks.parametrize_with_checks(
    [ConceptFeatures(), ConceptFeatures(5, by="factors", threshold=0.5, sparse_output=True)]
)
def test_estimator_checks(estimator, check):
    check(estimator)


def test_names_and_frames():
    for check in (
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
        estimator_checks.check_dataframe_column_names_consistency,
        estimator_checks.check_get_feature_names_out_error,
        estimator_checks.check_set_output_transform,
    ):
        check("ConceptFeatures", ConceptFeatures())


def test_a_linear_model_learns_exclusive_or():
    frame = pd.DataFrame(np.random.default_rng(0).choice(["y", "n"], (80, 2)), columns=["a", "b"])
    model = make_pipeline(OneHotEncoder(), ConceptFeatures(min_intent=2), LogisticRegression())
    assert model.fit(frame, frame.a == frame.b).score(frame, frame.a == frame.b) == 1
    assert "a_y & b_n" in model[:-1].get_feature_names_out()
