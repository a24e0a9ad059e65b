// What happened in a run, in the scene's own metres whatever the frame, and where two runs part.
import { EDGES, times } from "../../support/stage.js";
import { at, distance } from "../generator/frame.js";
import { run } from "../generator/scene.js";

/** A body is followed by its origin and by a point this far along its y axis, which a mirror leaves alone. */
const ARM = 0.3;

function placesOf({ frame, bodies, softBodies }, time) {
  const places = new Map();
  const note = (name, points) =>
    places.set(
      name,
      points.map((point) => frame.back(point, time)),
    );
  for (const { handle } of bodies.filter(({ handle }) => handle.alive && handle.enabled && !handle.tilemap)) {
    const { x, y, angle, data } = handle;
    note(data, [at(x, y), at(x - ARM * frame.scale * Math.sin(angle), y + ARM * frame.scale * Math.cos(angle))]);
  }
  for (const { handle } of softBodies) {
    const { points, pointCount, data } = handle;
    note(
      data,
      times(pointCount, (i) => at(points[2 * i], points[2 * i + 1])),
    );
  }
  return places;
}

/** Gives the places at each sixtieth of a second, and the events of the stage's own things, timed in sixtieths. */
export function historyOf(stage, seconds) {
  const { world } = stage;
  const own = new Set([...stage.bodies, ...stage.joints, ...stage.softBodies].map(({ handle }) => handle));
  const [places, events, stride] = [[], [], world.stepRate / 60];
  function hear(name, ...handles) {
    if (!handles.some((handle) => own.has(handle))) return;
    const what = [name, ...handles.map(({ data }) => data).sort()].join(" ");
    events.push({ what, tick: Math.ceil(world.stepCount / stride) });
  }
  for (const name of EDGES) world.on(name, ({ self, other }) => hear(name, self, other));
  for (const name of ["sleep", "wake", "jointBreak"]) world.on(name, (handle) => hear(name, handle));
  world.on("tear", ({ softBody }) => hear("tear", softBody));
  run(stage, seconds, (time) => world.stepCount % stride || places.push(placesOf(stage, time)));
  return { places, events };
}

/** The first tick at which something is more than `metresAt(tick)` from where it is in the other run. */
export function placesPart(first, second, metresAt) {
  for (const [i, places] of first.places.entries()) {
    for (const [name, points] of places) {
      const others = second.places[i].get(name);
      const gap = Math.max(...points.map((point, k) => distance(point, others[k])));
      if (!(gap <= metresAt(i + 1))) return { tick: i + 1, why: `${name} is ${gap} m off` };
    }
  }
  return null;
}

/** The first event of either run that the other does not have within `ticks` of it. The end of a run cuts that short. */
export function eventsPart(first, second, ticks) {
  const unmatched = (these, those, where) =>
    these
      .filter(({ tick }) => tick + ticks <= first.places.length)
      .filter(({ what, tick }) => !those.some((other) => other.what === what && Math.abs(other.tick - tick) <= ticks))
      .map(({ what, tick }) => ({ tick, why: `"${what}" is only in the ${where} run` }));
  return earliest(
    ...unmatched(first.events, second.events, "first"),
    ...unmatched(second.events, first.events, "second"),
  );
}

/** Keeps only the first time that each pair meets, and that each thing breaks. A resting touch may flicker after that. */
export function beginnings({ places, events }) {
  const begins = ({ what }, i) =>
    /Enter|Break|tear/.test(what) && events.findIndex((other) => other.what === what) === i;
  return { places, events: events.filter(begins) };
}

export const earliest = (...partings) => partings.filter(Boolean).sort((a, b) => a.tick - b.tick)[0] ?? null;
