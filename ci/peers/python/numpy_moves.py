"""NumPy's moves. Each is given five dtypes, in C order, in Fortran order and sliced."""
import numpy as np


def rot90(a):
    return np.rot90(a)


def rot90_twice(a):
    return np.rot90(a, 2)


def rot90_back(a):
    return np.rot90(a, -1)


def transpose(a):
    return np.transpose(a)


def fliplr(a):
    return np.fliplr(a)


def flipud(a):
    return np.flipud(a)


def roll(a, dr, dc):
    return np.roll(a, (dr, dc), axis=(0, 1))


def roll_flat(a, k):
    return np.roll(a, k)
