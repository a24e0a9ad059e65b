// One world of bench/workers.ts: circles and boxes dropped into a bin. Workers import it as it is, so it is JavaScript.
import { World } from "thud2d";
import { Random } from "thud2d/math";

export default function bin({ seed, bodies }) {
  const world = new World();
  const random = new Random(seed);
  world.createBody({ type: "static", y: 20, shape: { type: "box", width: 600, height: 40 } });
  for (const x of [-280, 280]) {
    world.createBody({ type: "static", x, y: -300, shape: { type: "box", width: 40, height: 600 } });
  }
  for (let i = 0; i < bodies; i++) {
    const size = random.range(14, 20);
    const shape = i % 2 ? { type: "circle", radius: size / 2 } : { type: "box", width: size, height: size };
    world.createBody({ x: (i % 20) * 25 - 240 + random.range(-2, 2), y: -20 - Math.floor(i / 20) * 25, shape });
  }
  return { world };
}
