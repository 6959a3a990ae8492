"""Runs each line with numpy and with our stand-in, and prints the lines that leave `a` or `r` different."""

from typing import Any

import numpy
from stand_ins.arrays import NUMPY

LINES = """
r = a[1]; r[0] = 9
r = a[:, 1]; r[::-1][0] = 9
r = a[1:, -2:]; r *= 2
r = a[-1][-1], a[2, 3], len(a), a.shape, a.size
r = a[a > 2]; r[0] = 9
r = a[[0, 2]]; r[0] = 9
r = a[[0, 2], [1, 3]]
r = a[4]
a[a == 0] = 1
a[0], a[1] = a[1], a[0]
a[[0, 1]] = a[[1, 0]]
a[0, 1:] = a[0, :-1]
a[:, 0] = [1, 2, 3, 4]
a[0] = [1, 2, 3]
a[1][1] = 2.9
a[:] = a.T
a[np.where(a == 2)] = 5
a[tuple(np.argwhere(a == 0)[1])] = 5
r = a.T; r[0, 1] = 9
r = np.rot90(a, axes=(1, 0)), np.rot90(a, 3, (1, 0)), np.logical_not(a), np.zeros(2, np.int16)
r = np.transpose(a)[::-1]; r[0] = 9
r = [np.rot90(a, k) for k in range(-2, 5)]; r[3][0, 1] = 9
r = np.flip(a), np.flip(a, 0), np.flip(a, axis=1), np.fliplr(a), np.flipud(a), np.flip(a[0])
r = a.reshape(-1); r[1] = 9
r = a.T.reshape(16); r[1] = 9
r = a.reshape((2, 8)); r[1] = 9
r = a.ravel(); r[1] = 9
r = a.flatten(); r[1] = 9
r = np.copy(a); r[1] = 9
r = np.array(a); r[1] = 9
r = np.asarray(a); r[1] = 9
import copy; r = copy.deepcopy(a), copy.copy(a); r[0][1] = 9; r[1][2] = 9
r = list(a); r[0][0] = 9
r = np.zeros((2, 3)), np.zeros(3, int), np.ones([2, 2], dtype="int64"), np.full((2, 2), 7), np.zeros_like(a)
r = np.append(a[0], 0), np.append([], 2), np.append(a[0], [1.5]), np.append(a, a, axis=1)
r = np.concatenate((a[0], np.zeros(2))), np.concatenate([a[0][:0], [2]]), np.hstack([a[0], a[1]])
r = np.pad(a[0], (0, 2), "constant"), np.pad(a[0][:0], (4, 0)), np.pad(a[0], 1, constant_values=3)
r = np.delete(a[0], 1), np.delete(a[0], np.where(a[0] == 0)), np.insert(a[0], 0, 7)
r = np.where(a == 0), np.where(a > 2, a, 1), np.nonzero(a[0]), np.argwhere(a == 2), len(np.argwhere(a == 3))
r = a.sum(), a.max(), np.amax(a, axis=0), a.min(axis=1), np.count_nonzero(a), a.argmax(), (a == 0).any(), np.all(a)
r = 0 in a, 3 in a, np.array_equal(a, a.tolist()), np.array_equal(a, a[0]), (a == a.T).all()
r = a + a[0], 2 ** a, a // 2, a / 2, 10 - a, -a, ~(a == 0), (a > 0) & (a < 4), a[:, :-1] == a[:, 1:]
r = np.diff(a), np.diff(a, axis=0), np.diff(a[0]), np.roll(a[0], 1), np.roll(a[:, 1], -3), np.empty((2, 3)).shape
r = np.equal(a, a.T), np.flatnonzero(a == 0), list(np.ndenumerate(a))
r = bool(a)
r = a.astype(float), np.array([2, 0.0]), np.arange(4), int(a[0, 0])
a.fill(3)
a.flat[5] = 7
""".strip().splitlines()


def plain(value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    return [plain(one) for one in value] if isinstance(value, (list, tuple)) else repr(value)


def outcome(line: str, np: Any) -> Any:
    scope = {"np": np, "a": np.array([[2, 2, 0, 4], [0, 8, 0, 2], [4, 0, 16, 2], [0, 0, 2, 32]]), "r": None}
    try:
        exec(line, scope)
    except (IndexError, ValueError) as error:
        return type(error)
    return plain([scope["a"], scope["r"]])


for line in LINES:
    if outcome(line, numpy) != outcome(line, NUMPY):
        print(line, outcome(line, numpy), outcome(line, NUMPY), sep="\n  ")
print(len(LINES), "alike")
