"""Runs each solution of docs/problems.md on small random inputs, against a brute force that follows the statement."""

import itertools
import math
import re
from pathlib import Path

import numpy as np
import pytest

# The solutions come before the first heading.
PAGE = (Path(__file__).parents[2] / "docs/problems.md").read_text(encoding="utf-8").partition("\n## ")[0]
SOLUTIONS = {
    name: [line.strip("`") for line in code.split("<br>")]
    for name, code in re.findall(r"(?m)^\| (.+?) \| .+ \| (`.+`) \|$", PAGE)
}
PREAMBLE = "\n".join(re.findall(r"(?m)^(?:>>>|\.\.\.) (.*)", PAGE.partition(">>> rows")[0]))
SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CASES = 25


def least(starts, steps, is_goal, combine=lambda value, cost: value + cost):
    """Improves the values of states until none changes. `starts` maps states to their values."""
    values, changed = dict(starts), set(starts)
    while changed:
        state = changed.pop()
        for other, cost in steps(state):
            if combine(values[state], cost) < values.get(other, math.inf):
                values[other] = combine(values[state], cost)
                changed.add(other)
    return min((value for state, value in values.items() if is_goal(state)), default=None)


def cells(grid):
    return list(np.ndindex(grid.shape))


def where(mask):
    return [cell for cell in cells(mask) if mask[cell]]


def near(grid, cell, moves=SIDES):
    ends = [(cell[0] + down, cell[1] + right) for down, right in moves]
    return [(row, col) for row, col in ends if 0 <= row < grid.shape[0] and 0 <= col < grid.shape[1]]


def last(grid):
    return grid.shape[0] - 1, grid.shape[1] - 1


def across(grid, steps, first=0, **options):
    return least({(0, 0): first}, steps, last(grid).__eq__, **options)


def entering(a, moves=SIDES):
    return lambda cell: [(other, a[other]) for other in near(a, cell, moves)]


def walking(is_open, cost=1):
    return lambda cell: [(other, cost) for other in near(is_open, cell) if is_open[other]]


def joins(is_open, starts, goals):
    return least({it: 0 for it in starts if is_open[it]}, walking(is_open), goals.__contains__) is not None


def distances(marked):
    nearest = [min(abs(row - r) + abs(col - c) for r, c in where(marked)) for row, col in cells(marked)]
    return np.reshape(nearest, marked.shape)


def numbers(dice, low, high, longest=6):
    return dice.integers(low, high + 1, dice.integers(2, longest + 1, 2))


def shuffled(dice):
    a = numbers(dice, 0, 0)
    return dice.permutation(a.size).reshape(a.shape)


def with_corners(grid, value):
    grid[0, 0] = grid[-1, -1] = value
    return grid


def symbols(dice, choices, marks="", longest=6):
    s = np.array(list(choices))[numbers(dice, 0, len(choices) - 1, longest)]
    s.flat[dice.choice(s.size, len(marks), replace=False)] = list(marks)
    return s


def drawn(s):
    return {"s": s, "rows": ["".join(row) for row in s]}


def sum_right_or_down(dice):
    a = numbers(dice, 0, 9)
    return {"a": a}, across(a, entering(a, [(0, 1), (1, 0)]), a[0, 0])


def rain(dice):
    a = numbers(dice, 0, 9, 7)
    edge = [cell for cell in cells(a) if len(near(a, cell)) < 4]
    levels = [least({cell: a[cell]}, entering(a), edge.__contains__, max) for cell in cells(a)]
    return {"a": a}, sum(levels) - a.sum()


def nearest_zero(dice):
    a = symbols(dice, "01111", "0").astype(int)
    return {"a": a}, distances(a == 0)


def swim(dice):
    a = shuffled(dice)
    return {"a": a}, next(level for level in itertools.count() if joins(a <= level, [(0, 0)], [last(a)]))


def greatest_least(a):
    return max(level for level in a.flat if joins(a >= level, [(0, 0)], [last(a)]))


def ridge(dice):
    a = numbers(dice, 0, 9)
    return {"a": a}, greatest_least(a)


def through_obstacles(dice):
    a, k = with_corners(numbers(dice, 0, 1, 8), 0), int(dice.integers(1, 3))

    def steps(state):
        cell, used = state
        return [((other, used + a[other]), 1) for other in near(a, cell) if used + a[other] <= k]

    return {"a": a, "k": k}, least({((0, 0), 0): 0}, steps, lambda state: state[0] == last(a))


def arrows(dice):
    a, points = numbers(dice, 1, 4), {1: (0, 1), 2: (0, -1), 3: (1, 0), 4: (-1, 0)}
    return {"a": a}, across(
        a, lambda cell: [(it, int(it not in near(a, cell, [points[a[cell]]]))) for it in near(a, cell)]
    )


def effort(dice):
    a = numbers(dice, 1, 30)
    return {"a": a}, across(a, lambda cell: [(it, abs(a[it] - a[cell])) for it in near(a, cell)], combine=max)


def last_dry_day(dice):
    a = shuffled(dice) + 1
    top, bottom = ([(row, col) for col in range(a.shape[1])] for row in (0, len(a) - 1))
    return {"a": a}, max(day for day in range(a.size) if joins(a > day, top, bottom))


def clearing(dice):
    a = with_corners(symbols(dice, "011").astype(int), 0)
    return {"a": a}, across(a, entering(a))


def safest(dice):
    a = symbols(dice, "0" * 15 + "1", "1", 8).astype(int)
    return {"a": a}, greatest_least(distances(a == 1))


def repainting(dice):
    s = with_corners(symbols(dice, "...#"), ".")
    needed = across(s, walking(s == "."), 1)
    return drawn(s), needed and (s == ".").sum() - needed


def warps(dice):
    s = symbols(dice, ".#####", "..", 9)
    start, goal = where(s == ".")[0], where(s == ".")[-1]
    square = list(itertools.product(range(-2, 3), repeat=2))

    def steps(cell):
        return walking(s == ".", 0)(cell) + [(it, 1) for it in near(s, cell, square) if s[it] == "."]

    return drawn(s) | {"start": start, "goal": goal}, least({start: 0}, steps, goal.__eq__)


def teleporters(dice):
    s = symbols(dice, "....####abz", "SG", 7)

    def steps(cell):
        return walking(s != "#")(cell) + [(it, 1) for it in where(s == s[cell]) if s[cell].islower()]

    return drawn(s), least({where(s == "S")[0]: 0}, steps, lambda cell: s[cell] == "G")


def punches(dice):
    """Tries every set of squares, the smaller sets first."""
    s = with_corners(symbols(dice, ".####", longest=5), ".")

    def opens(corners):
        is_open = s == "."
        for row, col in corners:
            is_open[row : row + 2, col : col + 2] = True
        return joins(is_open, [(0, 0)], [last(s)])

    sets = (it for count in itertools.count() for it in itertools.combinations(np.ndindex(last(s)), count))
    return drawn(s), len(next(filter(opens, sets)))


def darkening(dice):
    s = symbols(dice, "." * 9 + "#", "#")
    dark, rounds = set(where(s == "#")), 0
    while len(dark) < s.size:
        dark, rounds = dark | {other for cell in dark for other in near(s, cell)}, rounds + 1
    return drawn(s), rounds


def risk(dice):
    a, n = numbers(dice, 1, 9, 3), int(dice.choice([1, 5]))
    whole = np.tile(a, (n, n))
    for row, col in cells(whole):
        for _ in range(row // a.shape[0] + col // a.shape[1]):
            whole[row, col] = 1 if whole[row, col] == 9 else whole[row, col] + 1
    return {"a": a, "n": n}, across(whole, entering(whole))


def hill(dice):
    """The hill rises by a letter a column, with some bumps and pits."""
    bumps = dice.choice([0] * 8 + [-2, -1, 1], (4, 28))
    h = np.clip(np.arange(28) - 1 + bumps, 0, 25)
    h[0, 0], h[2, 27] = 0, 25
    s = np.array(list("abcdefghijklmnopqrstuvwxyz"))[h]
    s[0, 0], s[2, 27] = "S", "E"
    return drawn(s), least(
        {(0, 0): 0}, lambda cell: [(it, 1) for it in near(h, cell) if h[it] <= h[cell] + 1], (2, 27).__eq__
    )


def crucible(dice):
    a, (shortest, longest) = numbers(dice, 1, 9, 13), [(1, 3), (4, 10)][dice.integers(2)]

    def steps(state):
        cell, heading, run = state
        ways = [(heading, run + 1)] if run < longest else []
        if run >= shortest:
            ways += [((sign * heading[1], sign * heading[0]), 1) for sign in (1, -1)]
        return [((it, move, length), a[it]) for move, length in ways for it in near(a, cell, [move])]

    starts = {((0, 0), move, 0): 0 for move in SIDES}
    answer = least(starts, steps, lambda state: state[0] == last(a) and state[2] >= shortest)
    return {"a": a, "least": shortest, "most": longest}, answer


def from_side_to_side(a, moves, **options):
    starts = {(row, 0): a[row, 0] for row in range(len(a))}
    return least(starts, entering(a, moves), lambda cell: cell[1] == last(a)[1], **options)


def sum_never_left(dice):
    a = numbers(dice, 1, 9) ** 3
    return {"a": a}, from_side_to_side(a, [(0, 1), (1, 0), (-1, 0)])


def sum_any_way(dice):
    a = numbers(dice, 1, 9) ** 3
    return {"a": a}, across(a, entering(a), a[0, 0])


def digit_jumps(dice):
    a = numbers(dice, 0, 2)
    return {"a": a}, across(
        a, lambda cell: [(it, 1) for it in near(a, cell, [(r * a[cell], c * a[cell]) for r, c in SIDES])]
    )


def lava(dice):
    a, d = with_corners(symbols(dice, "001", longest=8).astype(int), 1), int(dice.integers(1, 3))

    def steps(cell):
        landings = [(r, c) for r, c in where(a) if abs(r - cell[0]) + abs(c - cell[1]) <= d + 1]
        return walking(a, 0)(cell) + [(it, 1) for it in landings]

    return {"a": a, "d": d}, across(a, steps)


def ladder(dice):
    a = numbers(dice, 0, 30)
    return {"a": a}, across(a, lambda cell: [(it, a[it] - a[cell]) for it in near(a, cell)], combine=max)


def mud(dice):
    a = numbers(dice, 0, 30)
    return {"a": a}, from_side_to_side(a, SIDES, combine=max)


def escape(dice):
    a = numbers(dice, 1, 9, 3)
    way = across(a, lambda cell: [((r, c), 1) for r, c in cells(a) if (r + 1) * (c + 1) == a[cell]])
    return {"a": a}, way is not None


# Each makes an input, and finds its answer.
BRUTE_FORCES = {
    "LeetCode 64": sum_right_or_down,
    "LeetCode 407": rain,
    "LeetCode 542": nearest_zero,
    "LeetCode 778": swim,
    "LeetCode 1102": ridge,
    "LeetCode 1293": through_obstacles,
    "LeetCode 1368": arrows,
    "LeetCode 1631": effort,
    "LeetCode 1970": last_dry_day,
    "LeetCode 2290": clearing,
    "LeetCode 2812": safest,
    "AtCoder ABC088 D": repainting,
    "AtCoder ABC176 D": warps,
    "AtCoder ABC184 E": teleporters,
    "AtCoder ABC213 E": punches,
    "AtCoder AGC033 A": darkening,
    "Advent of Code 2021/15": risk,
    "Advent of Code 2022/12": hill,
    "Advent of Code 2023/17": crucible,
    "Project Euler 82": sum_never_left,
    "Project Euler 83": sum_any_way,
    "Kattis, Grid": digit_jumps,
    "Kattis, Ground Is Lava": lava,
    "Kattis, Millionaire Madness": ladder,
    "Kattis, Muddy Hike": mud,
    "CCC 2020, Escape Room": escape,
}


def solved(name, given):
    *lines, answer = SOLUTIONS[name]
    names = dict(given)
    exec("\n".join([PREAMBLE, *lines, f"answer = {answer}"]), names)  # noqa: S102
    return names["answer"]


def test_every_problem_of_the_page_has_a_brute_force():
    assert list(SOLUTIONS) == list(BRUTE_FORCES) and len(SOLUTIONS) == PAGE.count("\n| ") - 1 >= 20


@pytest.mark.parametrize("name", BRUTE_FORCES)
def test_a_solution_agrees_with_a_brute_force(name):
    dice, answers = np.random.default_rng(1), set()
    for _ in range(CASES):
        given, answer = BRUTE_FORCES[name](dice)
        assert np.array_equal(solved(name, given), answer), given
        answers.add(str(answer))
    assert len(answers) > 1
