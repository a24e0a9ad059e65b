import { pile } from "./quality.js";
import { type BodyPlan, body, box, random, type Scene } from "./scene.js";

const COLUMNS = 252;
const STOREY = 8;

/** Each storey has a floor, with a block on it every ten columns. Crates drop on them, two to a column. */
export function tileCrates(storeys: number = 10): Scene {
  const isSolid = (column: number, row: number): boolean =>
    column === 0 || column === COLUMNS - 1 || row % STOREY === 0 || (row % STOREY === STOREY - 1 && column % 10 === 5);
  const tiles = Array.from({ length: storeys * STOREY + 1 }, (_, row) =>
    Array.from({ length: COLUMNS }, (_, column) => (isSolid(column, row) ? "#" : ".")).join(""),
  );

  const next = random(10);
  const bodies: BodyPlan[] = [];
  for (let storey = 0; storey < storeys; storey++) {
    for (let i = 0; i < 2 * (COLUMNS - 2); i++) {
      const [x, y] = [1.41 + (i >> 1) + 0.18 * next(), STOREY * storey + 2 + 2 * (i & 1) + next()];
      bodies.push(body("dynamic", x, y, [box(0.8, 0.8)], { vx: 6 * next() - 3 }));
    }
  }
  const quality = pile(bodies, ({ x, y }) => tiles[Math.floor(y)]?.[Math.floor(x)] === ".");
  return { gravity: 10, sleep: false, steps: 200, bodies, tiles, quality };
}
