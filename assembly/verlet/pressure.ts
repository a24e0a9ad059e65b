/** The area constraint, C = area − rest area, on the outline that a soft body's points make in their order. */

import { cross, dot } from "../math/vector";
import { substepsPerStiffnessTime } from "./distance-constraints";
import { addTo } from "./pairs";
import { SoftView } from "./view";

/** Where a point is now, measured from the first point's position. @inline */
function outlineX(soft: SoftView, point: i32): f32 {
  return soft.position[point].x - soft.position[0].x + soft.displacement[point].x;
}

/** @inline */
function outlineY(soft: SoftView, point: i32): f32 {
  return soft.position[point].y - soft.position[0].y + soft.displacement[point].y;
}

/** Signed by the winding. */
export function enclosedArea(soft: SoftView): f32 {
  const count = soft.state.pointCount;
  let twice: f64 = 0;
  for (let point = 0, last = count - 1; point < count; last = point++) {
    twice += cross<f64>(outlineX(soft, last), outlineY(soft, last), outlineX(soft, point), outlineY(soft, point));
  }
  return <f32>(twice / 2);
}

/**
 * Moves each point by λ w ∇C, and returns the inverse effective mass, Σ w |∇C|². At a point, ∇C is half the chord between
 * its neighbours, turned a quarter.
 */
function moveAlongGradient(soft: SoftView, lambda: f64): f64 {
  const count = soft.state.pointCount;
  const firstX = outlineX(soft, 0);
  const firstY = outlineY(soft, 0);
  let lastX = outlineX(soft, count - 1);
  let lastY = outlineY(soft, count - 1);
  let inverseEffectiveMass: f64 = 0;
  for (let point = 0; point < count; point++) {
    const gradientX: f64 = ((point + 1 < count ? outlineY(soft, point + 1) : firstY) - lastY) / 2;
    const gradientY: f64 = (lastX - (point + 1 < count ? outlineX(soft, point + 1) : firstX)) / 2;
    const inverseMass: f64 = soft.inverseMass[point].x;
    lastX = outlineX(soft, point);
    lastY = outlineY(soft, point);
    inverseEffectiveMass += inverseMass * dot(gradientX, gradientY, gradientX, gradientY);
    addTo(soft.displacement[point], <f32>(lambda * inverseMass * gradientX), <f32>(lambda * inverseMass * gradientY));
  }
  return inverseEffectiveMass;
}

/** λ = −C / (Σ w |∇C|² + compliance). At a pressure of 1, the area is as stiff as a link of stiffness 0.5. */
export function solvePressure(soft: SoftView): void {
  const substeps = substepsPerStiffnessTime(soft);
  const denominator = moveAlongGradient(soft, 0) * (1 + (substeps * substeps) / soft.state.pressure);
  if (denominator > 0) moveAlongGradient(soft, (soft.state.restArea - enclosedArea(soft)) / denominator);
}
