"""A wrong solution to Ground Is Lava, for the recipe that finds it out: it jumps only along rows and columns."""

import sys
from collections import deque

rows, cols, gap, *cells = map(int, sys.stdin.read().split())
ground = {divmod(index, cols) for index, cell in enumerate(cells) if cell}
jumps: dict[tuple[int, int], int] = {}
queue = deque([(0, 0, 0)])
while queue:
    row, col, count = queue.popleft()
    if (row, col) not in ground or (row, col) in jumps:
        continue
    jumps[row, col] = count
    for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
        queue.appendleft((row + down, col + right, count))
        queue.extend((row + down * far, col + right * far, count + 1) for far in range(2, gap + 2))
print(jumps.get((rows - 1, cols - 1), -1))
