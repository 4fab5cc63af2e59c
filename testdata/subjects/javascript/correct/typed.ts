// Correct functions in TypeScript.
import type { Stats } from "node:fs";

interface Options {
  stats?: Stats;
}

// subject: transpose; form: nested, returning
export function transpose<T>(m: readonly T[][], options?: Options): T[][] {
  return (m[0] ?? []).map((_, c) => m.map((row) => row[c] as T));
}

// subject: rotate-180; form: flat, typed array, in place
export function rotate180(pixels: Uint16Array, width: number, height: number): void {
  pixels.reverse();
}

// subject: life; form: nested, returning
export const lifeStep = (board: boolean[][]): boolean[][] =>
  board.map((row, r) =>
    row.map((alive, c) => {
      const around = [-1, 0, 1].flatMap((dr) => [-1, 0, 1].filter((dc) => board[r + dr]?.[c + dc] === true)).length;
      return around === 3 || (alive && around === 4);
    }),
  );
