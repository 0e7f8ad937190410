"""Escape Room as it is well solved in Python: a table of products, and a search over it."""

import sys


def can_escape(rows: int, cols: int, numbers: list[int]) -> bool:
    last = rows * cols
    leads: list[list[int] | None] = [None] * (last + 1)
    for row in range(1, rows + 1):
        in_row = numbers[(row - 1) * cols : row * cols]
        for product, number in zip(range(row, row * cols + 1, row), in_row, strict=True):
            group = leads[product]
            if group is None:
                leads[product] = [number]
            else:
                group.append(number)

    waiting = [1]
    while waiting:
        product = waiting.pop()
        if product == last:
            return True
        if 0 < product < last and (group := leads[product]):
            leads[product] = None
            waiting += group
    return False


def main() -> None:
    rows, cols, *numbers = map(int, sys.stdin.buffer.read().split())
    print("yes" if can_escape(rows, cols, numbers) else "no")


if __name__ == "__main__":
    main()
