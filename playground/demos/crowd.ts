// 20,000 bodies, drawn by PixiJS straight from the kernel's columns of poses.
import { autoDetectRenderer, Color, Graphics, Particle, ParticleContainer } from "pixi.js";
import { World } from "thud2d";
import { Random } from "thud2d/math";
import type { Game, Stage } from "../shell/demo.js";

const [WIDTH, HEIGHT] = [4400, 2700];
const [COLUMNS, ROWS, SPACING] = [250, 80, 17];
const SIZE = 14;

export default async function crowd({ input, choose, backdrop }: Stage): Promise<Game> {
  const round = choose("Shape", ["circles", "boxes"], true)() === "circles";
  const world = new World({ sleep: false, gravity: { x: 0, y: 400 } });
  const box = (width: number, height: number) => ({ type: "box", width, height }) as const;

  const walls = [
    { shape: box(2 * WIDTH, 400), offset: { x: WIDTH / 2, y: HEIGHT + 200 } },
    { shape: box(2 * WIDTH, 400), offset: { x: WIDTH / 2, y: -200 } },
    { shape: box(400, 2 * HEIGHT), offset: { x: -200, y: HEIGHT / 2 } },
    { shape: box(400, 2 * HEIGHT), offset: { x: WIDTH + 200, y: HEIGHT / 2 } },
  ];
  world.createBody({ type: "static", colliders: walls });
  const blade = { type: "capsule", halfHeight: 400, radius: 36 } as const;
  const rotors = [-1, 1].map((side) =>
    world.createBody({
      type: "kinematic",
      x: WIDTH * (0.5 + 0.24 * side),
      y: HEIGHT - 620,
      angularVelocity: 0.9 * side,
      colliders: [{ shape: blade }, { shape: blade, angle: Math.PI / 2 }],
      tags: ["lift"],
    }),
  );

  const random = new Random(1);
  const positions = Array.from({ length: COLUMNS * ROWS }, (_, i) => [
    85 + (i % COLUMNS) * SPACING + random.range(-1.5, 1.5),
    100 + Math.floor(i / COLUMNS) * SPACING,
  ]).flat();
  const shape = round ? ({ type: "circle", radius: SIZE / 2 } as const) : box(SIZE, SIZE);
  const bodies = world.createBodies({ shape, friction: 0.1 }, positions);

  world.on("beforeStep", () => {
    if (!input.held("Pointer")) return;
    const { x, y } = input.pointer;
    const near = world.queryRadius({ x, y }, 300).filter(({ type }) => type === "dynamic");
    world.setVelocities(
      near,
      near.flatMap((body) => [5 * (body.x - x), 5 * (body.y - y) - 600]),
    );
  });

  const renderer = await autoDetectRenderer({ background: "#1b2140", resolution: devicePixelRatio });
  const outline = round ? new Graphics().circle(0, 0, 16) : new Graphics().roundRect(0, 0, 32, 32, 3);
  const texture = renderer.generateTexture({ target: outline.fill("white"), resolution: 1, antialias: true });
  const particles = bodies.map((body) => {
    const tint = new Color({ h: (160 + (240 * body.x) / WIDTH) % 360, s: 85, l: 75 - body.y / 70 }).toNumber();
    return new Particle({ texture, tint, anchorX: 0.5, anchorY: 0.5, scaleX: SIZE / 32, scaleY: SIZE / 32 });
  });
  const stage = new ParticleContainer({ dynamicProperties: { position: true, rotation: !round } });
  for (const particle of particles) stage.addParticle(particle);
  const rows = bodies.map((body) => body.index);
  backdrop.append(renderer.canvas);

  return {
    world,
    area: { minX: 0, minY: 0, maxX: WIDTH, maxY: HEIGHT },
    help: { Click: "blow them away" },
    snapshotSteps: 20,
    painted: () => rotors,
    draw(_, { view, zoom }) {
      // One call, and then plain typed arrays: no handle is touched.
      const { x, y, angle } = world.renderPoses;
      for (let i = 0; i < particles.length; i++) {
        particles[i].x = x[rows[i]];
        particles[i].y = y[rows[i]];
        particles[i].rotation = angle[rows[i]];
      }
      const { clientWidth, clientHeight } = backdrop;
      if (renderer.screen.width !== clientWidth || renderer.screen.height !== clientHeight) {
        renderer.resize(clientWidth, clientHeight);
      }
      stage.scale.set(zoom);
      stage.position.set(-view.minX * zoom, -view.minY * zoom);
      renderer.render(stage);
    },
    dispose() {
      stage.destroy();
      renderer.destroy({ removeView: true });
    },
  };
}
