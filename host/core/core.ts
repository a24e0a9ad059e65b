import type { BodyHandle } from "../bodies/body.js";
import type { ColliderHandle } from "../bodies/collider.js";
import type { CharacterHandle } from "../characters/character.js";
import { Events } from "../events/events.js";
import { PhysicsError } from "../input/error.js";
import type { JointHandle } from "../joints/joint.js";
import { type KernelExports, Settings, WorldState } from "../kernel/generated/layout.js";
import { f64, kernel, startKernel } from "../kernel/instance.js";
import { follow, Rows } from "../kernel/rows.js";
import type { SoftBodyHandle } from "../soft/soft-body.js";
import type { TilemapHandle } from "../tiles/tilemap.js";
import type { Vec2 } from "../types/common.js";
import type { Config } from "./config.js";
import { type Registered, Registry } from "./registry.js";

/** The address of the world that the kernel's calls act on. */
let entered = 0;
/** While a contact filter runs, the kernel is in the middle of a call. */
let filtering = false;

function enter(address: number): void {
  if (entered === address) return;
  kernel.enterWorld(address);
  entered = address;
}

function free(address: number): void {
  kernel.disposeWorld(address);
  entered = 0;
}

const dropped = new FinalizationRegistry<number>(free);

/** Until `endFiltering`, which takes what this returns, only properties may be read. */
export function startFiltering(): number {
  filtering = true;
  return entered;
}

export function endFiltering(interrupted: number): void {
  filtering = false;
  enter(interrupted);
}

/** The kernel, for a call that needs no world. */
export function idleKernel(): KernelExports {
  if (filtering) throw new PhysicsError("busy", "a contact filter may only read properties");
  return startKernel();
}

/** What a `World` and its handles share: the way into the kernel, and the host's own state. */
export class Core {
  readonly config: Config;
  readonly registries: Registry<Registered>[] = [];
  readonly bodies: Registry<BodyHandle>;
  readonly colliders: Registry<ColliderHandle>;
  readonly joints: Registry<JointHandle>;
  readonly tilemaps: Registry<TilemapHandle>;
  readonly characters: Registry<CharacterHandle>;
  readonly softBodies: Registry<SoftBodyHandle>;
  readonly events: Events;
  /** The words of the kernel's `WorldState` and `Settings`. */
  readonly world: number;
  readonly settings: number;
  /** As it was given, where the kernel rounds it. */
  gravity: Vec2;
  alpha = 1;
  resimulating = false;
  disposed = false;
  /** Counts the calls that may have changed the world, so that a view is filled only when it is stale. */
  edits = 0;
  #finalStepCount = 0;

  constructor(config: Config) {
    const { stepRate, substeps, pixelsPerMeter, maxSpeed, sleep, gravity } = config;
    const [sleepSpeed, sleepTime] = sleep ? [sleep.speed, sleep.time] : [-1, 0];
    const address = idleKernel().createWorld(1 / stepRate, substeps, pixelsPerMeter, maxSpeed, sleepSpeed, sleepTime);
    entered = address;
    dropped.register(this, address, this);
    kernel.setGravity(gravity.x, gravity.y);
    this.config = config;
    this.gravity = gravity;
    this.world = address >> 2;
    this.settings = follow(this.world + WorldState.settings);
    this.bodies = this.#addRegistry(WorldState.bodies, "body");
    this.colliders = this.#addRegistry(WorldState.parts, "collider");
    this.joints = this.#addRegistry(WorldState.joints, "joint");
    this.tilemaps = this.#addRegistry(WorldState.tilemaps, "tilemap");
    this.characters = this.#addRegistry(WorldState.characters, "character");
    this.softBodies = this.#addRegistry(WorldState.softBodies, "soft body");
    this.events = new Events(this);
  }

  #addRegistry<Handle extends Registered>(table: WorldState, noun: string): Registry<Handle> {
    const registry = new Registry<Handle>(this, new Rows(follow(this.world + table)), noun);
    this.registries.push(registry);
    return registry;
  }

  /** The kernel, for reading a property. Allowed in a contact filter. */
  peek(): KernelExports {
    if (this.disposed) throw new PhysicsError("destroyed", "this world has been disposed");
    enter(this.world << 2);
    return kernel;
  }

  /** The kernel, for a query. */
  ask(): KernelExports {
    idleKernel();
    return this.peek();
  }

  /** The kernel, for a change. */
  edit(): KernelExports {
    this.edits++;
    return this.ask();
  }

  get stepCount(): number {
    return this.disposed ? this.#finalStepCount : f64[(this.settings + Settings.stepCount) >> 1];
  }

  /** The id that the next handle gets. It is state, so that a restore hands out the same ones again. */
  get nextId(): number {
    return f64[(this.settings + Settings.nextId) >> 1];
  }

  set nextId(id: number) {
    f64[(this.settings + Settings.nextId) >> 1] = id;
  }

  takeId(): number {
    return this.nextId++;
  }

  dispose(): void {
    this.edit();
    for (const registry of this.registries) registry.freeze();
    this.#finalStepCount = this.stepCount;
    this.disposed = true;
    dropped.unregister(this);
    free(this.world << 2);
  }
}
