// Bundled, and run in a new process or a page, so that each run has a kernel of its own.
import { loadKernel } from "thud2d";
import { createScene } from "./scene.js";

const EVENTS = [
  "collisionEnter",
  "collisionExit",
  "triggerEnter",
  "triggerExit",
  "sleep",
  "wake",
  "jointBreak",
  "tear",
];

/** Gives the hash after every 60th step, how often each event fired, and whether the supplied kernel was the one to run. */
export async function replay(recording, kernelBytes?) {
  const supplied = kernelBytes && (await WebAssembly.compile(kernelBytes));
  let ranSupplied = false;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module, imports]) {
      ranSupplied = module === supplied;
      return new Instance(module, imports);
    },
  });
  if (supplied) await loadKernel(supplied);

  const { world, apply } = createScene();
  const events = Object.fromEntries(EVENTS.map((name) => [name, 0]));
  for (const name of EVENTS) world.on(name, () => events[name]++);
  const hashes = [];
  for (const input of recording) {
    apply(input);
    world.step();
    if (world.stepCount % 60 === 0) hashes.push(world.hash());
  }
  return { hashes, events, ranSupplied };
}
