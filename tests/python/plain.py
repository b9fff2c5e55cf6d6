"""Slow and obvious answers, which share no code with the package."""

import collections

import numpy as np


def rank(matrix):
    basis = {}
    for row in np.asarray(matrix).tolist():
        bits = sum((int(entry) % 2) << at for at, entry in enumerate(row))
        while bits.bit_length() in basis:
            bits ^= basis[bits.bit_length()]
        if bits:
            basis[bits.bit_length()] = bits
    return len(basis)


def product(a, b):
    return np.asarray(a, np.int64) @ np.asarray(b, np.int64) % 2


def grid_matrix(mask, stencil, wraps):
    cells = [tuple(cell) for cell in np.argwhere(mask)]
    matrix = np.zeros((len(cells), len(cells)), int)
    for button, cell in enumerate(cells):
        for offset in np.argwhere(stencil) - np.array(np.shape(stencil)) // 2:
            light = tuple(np.where(wraps, (cell + offset) % mask.shape, cell + offset))
            if light in cells:
                matrix[cells.index(light), button] ^= 1
    return matrix


def distances(matrix, only_lit=False):
    """The fewest presses from each state, as a tuple of lights, to all off."""
    found = {(0,) * len(matrix): 0}
    queue = collections.deque(found)
    while queue:
        state = queue.popleft()
        for button, toggled in enumerate(np.transpose(matrix).tolist()):
            before = tuple(a ^ b for a, b in zip(state, toggled))
            if before not in found and (not only_lit or before[button]):
                found[before] = found[state] + 1
                queue.append(before)
    return found
