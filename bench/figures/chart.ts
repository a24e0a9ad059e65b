/** A bar for each workload: how many times the fastest peer's speed thud2d has, on a logarithmic axis. */
import { times } from "../format.js";

export interface Bar {
  name: string;
  peer: string;
  ratio: number;
}

const [WIDTH, LEFT, RIGHT, TOP, ROW] = [760, 140, 150, 64, 22];
const TICKS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500];
const COLOURS: Record<string, string> = { Box2D: "#2f6fde", Rapier: "#d9730d", JavaScript: "#2a9461" };

export function chart(bars: Bar[]): string {
  const ratios = [1, ...bars.map(({ ratio }) => ratio)];
  const [low, high] = [Math.min(...ratios), Math.max(2, ...ratios)];
  const xOf = (ratio: number): number =>
    Math.round(LEFT + ((WIDTH - LEFT - RIGHT) * Math.log(ratio / low)) / Math.log(high / low));
  const bottom = TOP + ROW * bars.length;

  const grid = TICKS.filter((tick) => tick >= low && tick <= high).map(
    (tick) =>
      `<path d="M${xOf(tick)} ${TOP - 4}V${bottom}" stroke="${tick === 1 ? "#57606a" : "#e4e7eb"}"/>` +
      `<text x="${xOf(tick)}" y="${TOP - 10}" text-anchor="middle" fill="#57606a">${tick}×</text>`,
  );
  const rows = bars.map(({ name, peer, ratio }, row) => {
    const [from, to, y] = [xOf(Math.min(1, ratio)), xOf(Math.max(1, ratio)), TOP + ROW * row];
    return (
      `<text x="${LEFT - 8}" y="${y + 15}" text-anchor="end">${name}</text>` +
      `<rect x="${from}" y="${y + 3}" width="${to - from}" height="${ROW - 6}" fill="${COLOURS[peer]}"/>` +
      `<text x="${to + 6}" y="${y + 15}">${times(ratio)} ${peer}</text>`
    );
  });
  const title = "Speed as a multiple of the fastest peer's, on one thread";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 16}" width="${WIDTH}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${LEFT}" y="26" font-size="16" font-weight="bold">${title}</text>`,
    ...grid,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
