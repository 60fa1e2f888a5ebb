"""The mathematics of PCA and support vector machines. Arrays in, small frozen results out."""

from mathcore.arrays import Indices, Labels, Mask, Matrix, Vector
from mathcore.certificate import Certificate
from mathcore.clipping import clip_half_plane, clip_line
from mathcore.components import PCA, Standardised, covariance, pca, standardise
from mathcore.contours import Grid, sample_grid, zero_contours
from mathcore.eigen import (
    CharacteristicPolynomial,
    Eigenpairs,
    characteristic_polynomial,
    determinant,
    eigenpairs,
    rotation,
)
from mathcore.errors import CertificateError, InputError
from mathcore.hulls import Separability, convex_hull, separability
from mathcore.hyperplane import DistanceProof, Hyperplane, Margin, distance_proof, margin_of
from mathcore.kernels import LINEAR_KERNEL, GaussianKernel, Kernel, PolynomialKernel, typical_sigma
from mathcore.lifts import BOWL, FOLD, QUADRATIC, Lift
from mathcore.projection import Projection, angle_of, direction, gap_along, project, variance_along
from mathcore.sampling import Split, hold_out, stratified_sample
from mathcore.svm import LinearSVM, fit_svm
from mathcore.thinning import set_aside

__all__ = [
    "BOWL",
    "FOLD",
    "LINEAR_KERNEL",
    "PCA",
    "QUADRATIC",
    "Certificate",
    "CertificateError",
    "CharacteristicPolynomial",
    "DistanceProof",
    "Eigenpairs",
    "GaussianKernel",
    "Grid",
    "Hyperplane",
    "Indices",
    "InputError",
    "Kernel",
    "Labels",
    "Lift",
    "LinearSVM",
    "Margin",
    "Mask",
    "Matrix",
    "PolynomialKernel",
    "Projection",
    "Separability",
    "Split",
    "Standardised",
    "Vector",
    "angle_of",
    "characteristic_polynomial",
    "clip_half_plane",
    "clip_line",
    "convex_hull",
    "covariance",
    "determinant",
    "direction",
    "distance_proof",
    "eigenpairs",
    "fit_svm",
    "gap_along",
    "hold_out",
    "margin_of",
    "pca",
    "project",
    "rotation",
    "sample_grid",
    "separability",
    "set_aside",
    "standardise",
    "stratified_sample",
    "typical_sigma",
    "variance_along",
    "zero_contours",
]
