import numpy as np
import pytest

from mathcore import InputError, covariance, standardise
from mathcore.correlation import correlation_matrix, recorrelate

Z = standardise([[1, 2], [2, 1], [4, 5], [7, 4]]).z
R = covariance(Z)[0, 1]


@pytest.mark.parametrize("wanted", [-1, -0.4, 0, 0.9, 1])
def test_recorrelated_samples_are_standardised_and_have_the_wanted_correlation(wanted):
    moved = recorrelate(Z, R, wanted)
    np.testing.assert_allclose(covariance(moved), correlation_matrix(wanted), atol=1e-12)


def test_their_own_correlation_leaves_samples_where_they_are():
    np.testing.assert_allclose(recorrelate(Z, R, R), Z)


@pytest.mark.parametrize(("r", "wanted"), [(1, 0.5), (0.5, 1.1)])
def test_a_line_cannot_be_opened_and_no_correlation_exceeds_one(r, wanted):
    with pytest.raises(InputError, match=f"got {r} and {wanted}"):
        recorrelate(Z, r, wanted)
