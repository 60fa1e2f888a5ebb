"""The mathematics of PCA and support vector machines. Arrays in, small frozen results out."""

from mathcore.arrays import Indices, Labels, Mask, Matrix, Vector
from mathcore.bumps import bump_sum, gaussian_series, monomials
from mathcore.certificate import Certificate, certify
from mathcore.clipping import clip_half_plane, clip_line
from mathcore.components import PCA, Standardised, covariance, pca, standardise
from mathcore.contours import Grid, sample_grid, zero_contours
from mathcore.correlation import correlation_matrix, recorrelate
from mathcore.duality import Pricing, lagrangian, pricing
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
from mathcore.iterates import Iterate, svm_iterates
from mathcore.kernel_svm import KernelSVM, fit_kernel_svm
from mathcore.kernels import LINEAR_KERNEL, GaussianKernel, Kernel, PolynomialKernel, typical_sigma
from mathcore.lifts import BOWL, FOLD, QUADRATIC, Lift
from mathcore.path import penalty_range, svm_path
from mathcore.projection import Projection, angle_of, direction, gap_along, project, variance_along
from mathcore.raster import Raster
from mathcore.sampling import Split, hold_out, stratified_sample
from mathcore.section import plane_section
from mathcore.slack import edge_feet, hinge
from mathcore.svm import SVM, LinearSVM, NearestPoints, Regime, fit_svm, nearest_points
from mathcore.thinning import set_aside
from mathcore.upset import worst_place

__all__ = [
    "BOWL",
    "FOLD",
    "LINEAR_KERNEL",
    "PCA",
    "QUADRATIC",
    "SVM",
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
    "Iterate",
    "Kernel",
    "KernelSVM",
    "Labels",
    "Lift",
    "LinearSVM",
    "Margin",
    "Mask",
    "Matrix",
    "NearestPoints",
    "PolynomialKernel",
    "Pricing",
    "Projection",
    "Raster",
    "Regime",
    "Separability",
    "Split",
    "Standardised",
    "Vector",
    "angle_of",
    "bump_sum",
    "certify",
    "characteristic_polynomial",
    "clip_half_plane",
    "clip_line",
    "convex_hull",
    "correlation_matrix",
    "covariance",
    "determinant",
    "direction",
    "distance_proof",
    "edge_feet",
    "eigenpairs",
    "fit_kernel_svm",
    "fit_svm",
    "gap_along",
    "gaussian_series",
    "hinge",
    "hold_out",
    "lagrangian",
    "margin_of",
    "monomials",
    "nearest_points",
    "pca",
    "penalty_range",
    "plane_section",
    "pricing",
    "project",
    "recorrelate",
    "rotation",
    "sample_grid",
    "separability",
    "set_aside",
    "standardise",
    "stratified_sample",
    "svm_iterates",
    "svm_path",
    "typical_sigma",
    "variance_along",
    "worst_place",
    "zero_contours",
]
