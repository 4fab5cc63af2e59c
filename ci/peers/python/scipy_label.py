"""SciPy's labelling of connected regions."""
import numpy as np
from scipy import ndimage


def label_count(a):
    return ndimage.label(a)[1]


def label_count_diagonal(a):
    return ndimage.label(a, structure=np.ones((3, 3)))[1]


def label_largest(a):
    return np.bincount(ndimage.label(a)[0].ravel())[1:].max(initial=0)
