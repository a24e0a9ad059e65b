import type { Vec2 } from "thud2d";

/** The centre of every cell of a text map that holds this character. */
export function marks(rows: readonly string[], mark: string, tileSize: number): Vec2[] {
  return rows.flatMap((row, y) =>
    [...row].flatMap((cell, x) => (cell === mark ? [{ x: (x + 0.5) * tileSize, y: (y + 0.5) * tileSize }] : [])),
  );
}
