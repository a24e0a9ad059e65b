// The energy and momentum of a stage in the plain frame, summed from what the interface shows.
import { World } from "thud2d";
import { add, at, cross, turned, ZERO } from "../generator/frame.js";

/** Found by striking a copy: a blow J through the origin gives the spin (J × centre) / inertia. */
function weigh(options) {
  const world = new World({ pixelsPerMeter: 1 });
  const body = world.createBody({ ...options, ...ZERO, angle: 0, fixedRotation: false });
  const spinAfter = (strike) => {
    body.angularVelocity = 0;
    strike();
    return body.angularVelocity;
  };
  const inertia = 1 / spinAfter(() => body.applyAngularImpulse(1));
  const [x, y] = [at(0, -1), at(1, 0)].map((blow) => inertia * spinAfter(() => body.applyImpulse(blow, ZERO)));
  const { mass, gravityScale } = body;
  world.dispose();
  return { mass, gravityScale, inertia, centre: at(x, y) };
}

/** Gives a function that lists every mass as it is now. */
function watchMasses({ world, bodies, softBodies }) {
  const dynamic = bodies.filter(({ handle }) => handle.type === "dynamic");
  const weights = dynamic.map(({ options }) => weigh(options));
  const rigid = () =>
    dynamic.map(({ handle: body }, i) => ({
      ...weights[i],
      place: add(body, turned(weights[i].centre, body.angle)),
      velocity: at(body.vx, body.vy),
      spin: body.angularVelocity,
    }));
  // Only a saved scene shows the velocities of points. One that is attached has that of its place on the body.
  function velocityOf({ x, y, vx = 0, vy = 0 }, body) {
    if (!body) return at(vx, vy);
    const { place, velocity, spin } = rigid()[dynamic.findIndex(({ handle }) => handle === body)];
    return add(velocity, at(place.y - y, x - place.x), spin);
  }
  const soft = () =>
    world.save().softBodies.flatMap(({ points }, i) =>
      points.map((point, k) => ({
        ...{ mass: softBodies[i].options.mass / points.length, gravityScale: 1, inertia: 0, spin: 0 },
        ...{ place: point, velocity: velocityOf(point, softBodies[i].loads?.[k]) },
      })),
    );
  return softBodies.length ? () => [...rigid(), ...soft()] : rigid;
}

/** Gives a function that sums the totals. Of the springs, `energy` counts only those that were given a stiffness. */
export function watchTotals(stage) {
  const masses = watchMasses(stage);
  const springs = stage.joints.filter(({ options }) => options.stiffness);
  const gravity = stage.world.gravity.y;
  return () => {
    const all = masses();
    const sum = (term) => all.reduce((total, each) => total + term(each), 0);
    const kinetic =
      sum(({ mass, velocity: v, inertia, spin }) => mass * (v.x ** 2 + v.y ** 2) + inertia * spin ** 2) / 2;
    let potential = sum(({ mass, gravityScale, place }) => -mass * gravityScale * gravity * place.y);
    for (const { handle, options } of springs)
      potential += (options.stiffness * (handle.position - handle.length) ** 2) / 2;
    return {
      mass: sum(({ mass }) => mass),
      kinetic,
      energy: kinetic + potential,
      momentum: at(...["x", "y"].map((axis) => sum(({ mass, velocity }) => mass * velocity[axis]))),
      angularMomentum: sum(
        ({ mass, place, velocity, inertia, spin }) => mass * cross(place, velocity) + inertia * spin,
      ),
    };
  };
}
