"""The part of numpy that small games use, for where the real one is missing, as in a browser.

A game's slide runs on it, so it does as numpy does or not at all. A slice is a view, as there.
"""

from __future__ import annotations

import builtins
import itertools
import math
import operator
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .world import Unsupported, named

# Not int8, in which a tile of 128 overflows.
KINDS = named("int int_ int16 int32 int64 uint16 uint32 uint64", int) | named("float float32 float64", float)
KINDS.update(bool=bool, object=object)


def is_nested(value: Any) -> bool:
    return isinstance(value, (list, tuple, range, ndarray))


def kind_of(dtype: Any) -> Any:
    name = getattr(dtype, "__name__", dtype)
    if name not in KINDS:
        raise Unsupported(f"numpy's type {name}")
    return KINDS[name]


def widest(kinds: set[Any]) -> Any:
    if kinds - {int, float, bool}:
        return object
    return next((kind for kind in (float, int, bool) if kind in kinds), float)


def cast(value: Any, kind: Any) -> Any:
    return value if kind is object else kind(value)


class Strict:
    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name) if name.startswith("_") else Unsupported(f"numpy's {name}")


class ndarray(Strict):
    """`places` says where in `data` each cell is, row by row. Views share their `data`."""

    def __init__(self, data: list[Any], shape: Sequence[int], dtype: Any, places: Sequence[int] | None = None) -> None:
        self.data, self.shape, self.dtype = data, tuple(shape), dtype
        self.places = range(len(data)) if places is None else places
        self.size, self.ndim = len(self.places), len(self.shape)

    def values(self) -> list[Any]:
        return [self.data[place] for place in self.places]

    def view_of(self, offsets: Sequence[Sequence[int]], shape: Sequence[int]) -> ndarray:
        """The cells at each sum of one offset from each axis."""
        return ndarray(self.data, shape, self.dtype, [self.places[sum(one)] for one in itertools.product(*offsets)])

    def offsets(self) -> list[range]:
        steps = [math.prod(self.shape[axis + 1 :]) or 1 for axis in range(self.ndim)]
        return [range(0, length * step, step) for length, step in zip(self.shape, steps)]

    def select(self, index: Any) -> tuple[ndarray, bool]:
        """A view of the cells, and whether numpy would give a copy."""
        parts = index if isinstance(index, tuple) else (index,)
        offsets = self.offsets()
        if not any(map(is_nested, parts)):
            if len(parts) > self.ndim:
                raise IndexError("too many indices for array")
            chosen = [axis[part] for axis, part in zip(offsets, parts)] + offsets[len(parts) :]
            shape = [len(one) for one in chosen if isinstance(one, range)]
            return self.view_of([one if isinstance(one, range) else [one] for one in chosen], shape), False
        if any(isinstance(part, slice) for part in parts):
            raise Unsupported("numpy's indexing by a slice and a list together")
        lists = [array(part) for part in parts]
        if lists[0].dtype is bool:
            lists = list(lists[0].nonzero())
        shape, columns = broadcast(*lists)
        starts = [sum(axis[at] for axis, at in zip(offsets, one)) for one in zip(*columns)]
        return self.view_of([starts, *offsets[len(lists) :]], shape + self.shape[len(lists) :]), True

    def __getitem__(self, index: Any) -> Any:
        # The commonest two, made quick.
        if type(index) is int and self.ndim == 1:
            return self.data[self.places[index]]
        if type(index) is int and self.size:
            step = self.size // len(self)
            start = range(0, self.size, step)[index]
            return ndarray(self.data, self.shape[1:], self.dtype, self.places[start : start + step])
        view, is_copy = self.select(index)
        return view.values()[0] if view.ndim == 0 else view.copy() if is_copy else view

    def __setitem__(self, index: Any, value: Any) -> None:
        view, _ = self.select(index)
        shape, (_, values) = broadcast(view, value)
        if math.prod(shape) != view.size:
            raise ValueError(f"could not broadcast input array into shape {view.shape}")
        for place, one in zip(view.places, values):
            self.data[place] = cast(one, self.dtype)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return (self[at] for at in range(len(self)))

    def __contains__(self, value: Any) -> bool:
        return array(self == value).any()

    def __bool__(self) -> bool:
        if self.size > 1:
            raise ValueError("The truth value of an array with more than one element is ambiguous")
        return any(self.values())

    def __index__(self) -> int:
        return int(self.item())

    def __repr__(self) -> str:
        return str(self.tolist()).replace("], ", "]\n ").replace(",", "")

    def item(self) -> Any:
        (value,) = self.values()
        return value

    def tolist(self) -> list[Any]:
        return self.values() if self.ndim == 1 else [row.tolist() for row in self]

    def copy(self, *_: Any) -> ndarray:
        return ndarray(self.values(), self.shape, self.dtype)

    def astype(self, dtype: Any) -> ndarray:
        kind = kind_of(dtype)
        return ndarray([cast(one, kind) for one in self.values()], self.shape, kind)

    def fill(self, value: Any) -> None:
        self[:] = value

    def reshape(self, *shape: Any) -> ndarray:
        lengths = shape[0] if is_nested(shape[0]) else shape
        lengths = [self.size // -math.prod(lengths) if length == -1 else length for length in lengths]
        if math.prod(lengths) != self.size:
            raise ValueError(f"cannot reshape array of size {self.size}")
        is_in_order = all(later == one + 1 for one, later in zip(self.places, self.places[1:]))
        source = self if is_in_order else self.copy()
        return ndarray(source.data, lengths, self.dtype, source.places)

    def ravel(self) -> ndarray:
        return self.reshape(self.size)

    def flatten(self) -> ndarray:
        return self.copy().ravel()

    def transpose(self) -> ndarray:
        return self.view_of(self.offsets()[::-1], self.shape[::-1])

    def nonzero(self) -> tuple[ndarray, ...]:
        found = [at for at, one in zip(itertools.product(*map(range, self.shape)), self.values()) if one]
        return tuple(ndarray([at[axis] for at in found], [len(found)], int) for axis in range(self.ndim))

    T = property(transpose)
    flat = property(lambda self: ndarray(self.data, [self.size], self.dtype, self.places))
    __copy__ = __deepcopy__ = copy


def array(value: Any, dtype: Any = None) -> Any:
    if isinstance(value, ndarray):
        return value.astype(dtype or value.dtype)
    shape, values = [], [value]
    while values and is_nested(values[0]):
        shape.append(len(values[0]))
        if any(not is_nested(part) or len(part) != shape[-1] for part in values):
            raise ValueError("setting an array element with a sequence")
        values = [one for part in values for one in part]
    kinds = {type(one) for one in values}
    if str in kinds and dtype is None:
        raise Unsupported("numpy's arrays of text")
    kind = widest(kinds)
    return ndarray(values, shape, kind).astype(dtype or kind)


def asarray(value: Any, dtype: Any = None) -> Any:
    is_as_wanted = isinstance(value, ndarray) and (dtype is None or kind_of(dtype) is value.dtype)
    return value if is_as_wanted else array(value, dtype)


def broadcast(*operands: Any) -> tuple[tuple[int, ...], list[list[Any]]]:
    arrays = [asarray(one) for one in operands]
    shapes = [(1,) * (max(one.ndim for one in arrays) - one.ndim) + one.shape for one in arrays]
    shape = tuple(next((length for length in lengths if length != 1), 1) for lengths in zip(*shapes))

    def spread(one: ndarray, own: tuple[int, ...]) -> list[Any]:
        if own == shape or one.size == 1:
            return one.values() * (1 if own == shape else math.prod(shape))
        if any(length not in (1, wanted) for length, wanted in zip(own, shape)):
            raise ValueError("operands could not be broadcast together")
        one = ndarray(one.data, own, one.dtype, one.places)
        offsets = [axis if len(axis) == length else [0] * length for axis, length in zip(one.offsets(), shape)]
        return one.view_of(offsets, shape).values()

    return shape, [spread(one, own) for one, own in zip(arrays, shapes)]


def cellwise(function: Callable[..., Any], kind: Any = None) -> Callable[..., Any]:
    def apply(*operands: Any) -> Any:
        shape, columns = broadcast(*operands)
        values = [function(*cells) for cells in zip(*columns)]
        dtype = kind or (None if values else asarray(operands[0]).dtype)
        return array(values, dtype).reshape(shape) if shape else values[0]

    return apply


def reduction(function: Callable[[list[Any]], Any]) -> Callable[..., Any]:
    def apply(value: Any, axis: int | None = None) -> Any:
        cells = asarray(value)
        if axis is None or cells.ndim == 1:
            return function(cells.values())
        if cells.ndim > 2:
            raise Unsupported("numpy's arrays of three axes")
        return array([function(line.values()) for line in (cells.T if axis == 0 else cells)])

    return apply


def add_operator(name: str) -> None:
    function = getattr(operator, f"__{name}__")

    def in_place(self: ndarray, other: Any) -> ndarray:
        self[:] = function(self, other)
        return self

    setattr(ndarray, f"__{name}__", cellwise(function))
    setattr(ndarray, f"__r{name}__", cellwise(lambda right, left: function(left, right)))
    setattr(ndarray, f"__i{name}__", in_place)


REDUCTIONS = {name: reduction(getattr(builtins, name)) for name in ["sum", "max", "min", "any", "all"]}
REDUCTIONS["argmax"] = reduction(lambda values: values.index(max(values)))
for name in "add sub mul truediv floordiv mod pow and or".split():
    add_operator(name)
for name, method in {
    **{f"__{name}__": cellwise(getattr(operator, name), bool) for name in "eq ne lt le gt ge".split()},
    "__invert__": cellwise(lambda one: not one if isinstance(one, bool) else ~one),
    "__neg__": cellwise(operator.neg),
    **REDUCTIONS,
}.items():
    setattr(ndarray, name, method)


def full(shape: Any, fill_value: Any, dtype: Any = None) -> ndarray:
    return array([fill_value] * math.prod(shape if is_nested(shape) else [shape]), dtype).reshape(shape)


def flip(value: Any, axis: int | None = None) -> Any:
    cells = asarray(value)
    return cells[tuple(slice(None, None, -1 if axis in (None, at, at - cells.ndim) else 1) for at in range(cells.ndim))]


def rot90(value: Any, k: int = 1, axes: Any = (0, 1)) -> Any:
    return rot90(flip(value, axes[1]).T, k - 1, axes) if k % 4 else asarray(value)[:]


def concatenate(parts: Any, axis: int | None = 0) -> Any:
    arrays = [asarray(part).ravel() if axis is None else asarray(part) for part in parts]
    if axis and arrays[0].ndim > 1:
        return concatenate([one.T for one in arrays]).T
    return array([row for one in arrays for row in one], widest({one.dtype for one in arrays}))


def line_of(value: Any) -> ndarray:
    if asarray(value).ndim != 1:
        raise Unsupported("numpy's pad, delete, insert and roll on a whole board")
    return asarray(value)


def pad(value: Any, pad_width: Any, mode: str = "constant", constant_values: Any = 0) -> Any:
    line = line_of(value)
    _, (widths, fills, _) = broadcast(pad_width, constant_values, [0, 0])
    if mode != "constant":
        raise Unsupported(f"numpy's padding by {mode}")
    return array([fills[0]] * widths[0] + line.values() + [fills[1]] * widths[1], line.dtype)


def delete(value: Any, index: Any) -> Any:
    kept = full(len(line_of(value)), True)
    kept[index] = False
    return line_of(value)[kept]


def insert(value: Any, index: int, new: Any) -> Any:
    line = line_of(value)
    return concatenate([line[:index], new, line[index:]], None).astype(line.dtype)


def roll(value: Any, shift: int) -> Any:
    line = line_of(value)
    return array([line[(at - shift) % len(line)] for at in range(len(line))], line.dtype)


def diff(value: Any, *, axis: int = -1) -> Any:
    cells = asarray(value)
    return cells[1:] - cells[:-1] if axis % cells.ndim == 0 else diff(cells.T, axis=0).T


def drawn(draw: Callable[[], Any], size: Any) -> Any:
    return draw() if size is None else array([draw() for _ in full(size, 0).places]).reshape(size)


class Random(Strict):
    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        items = list(a if is_nested(a) else range(a))
        if not replace and size is not None:
            return array(random.sample(items, full(size, 0).size)).reshape(size)
        return drawn(lambda: random.choices(items, p)[0] if p is not None else random.choice(items), size)

    def randint(self, low: int, high: int | None = None, size: Any = None) -> Any:
        return drawn(lambda: random.randrange(low) if high is None else random.randrange(low, high), size)

    def uniform(self, low: float = 0, high: float = 1, size: Any = None) -> Any:
        return drawn(lambda: random.uniform(low, high), size)

    def random(self, size: Any = None) -> Any:
        return self.uniform(size=size)

    def default_rng(self, seed: Any = None) -> Random:
        return self

    integers, rand, seed = randint, random, default_rng


def on_array(name: str) -> Callable[..., Any]:
    return lambda value, *arguments: getattr(asarray(value), name)(*arguments)


NUMPY = Strict()
vars(NUMPY).update(
    {one.__name__: one for one in (ndarray, array, asarray, full, flip, rot90, concatenate, pad, delete, insert)},
    roll=roll,
    diff=diff,
    **{name: on_array(name) for name in "copy reshape ravel transpose nonzero".split()},
    **REDUCTIONS,
    **KINDS,
    inf=math.inf,
    logical_not=cellwise(operator.not_, bool),
    equal=cellwise(operator.eq, bool),
    flatnonzero=lambda value: asarray(value).ravel().nonzero()[0],
    ndenumerate=lambda value: zip(itertools.product(*map(range, asarray(value).shape)), asarray(value).values()),
    amax=REDUCTIONS["max"],
    amin=REDUCTIONS["min"],
    count_nonzero=reduction(lambda values: sum(map(bool, values))),
    **named("zeros empty", lambda shape, dtype=float: full(shape, 0, dtype)),
    ones=lambda shape, dtype=float: full(shape, 1, dtype),
    zeros_like=lambda value, dtype=None: full(asarray(value).shape, 0, dtype or asarray(value).dtype),
    arange=lambda *bounds: array(range(*bounds), int),
    shape=lambda value: asarray(value).shape,
    size=lambda value: asarray(value).size,
    fliplr=lambda value: flip(value, 1),
    flipud=lambda value: flip(value, 0),
    append=lambda value, more, axis=None: concatenate([value, more], axis),
    hstack=lambda parts: concatenate(parts, 1),
    where=lambda test, *both: (
        cellwise(lambda is_so, a, b: a if is_so else b)(test, *both) if both else asarray(test).nonzero()
    ),
    argwhere=lambda value: array(asarray(value).nonzero(), int).T,
    array_equal=lambda a, b: asarray(a).shape == asarray(b).shape and asarray(a).values() == asarray(b).values(),
    log2=cellwise(lambda one: math.log2(one) if one else -math.inf),
    set_printoptions=lambda **_: None,
    random=Random(),
)
vars(NUMPY)["__all__"] = [name for name in vars(NUMPY) if name not in ("int", "float", "bool", "object")]
