def rotate_clockwise(grid):
    return [list(row) for row in zip(*grid)][::-1]
