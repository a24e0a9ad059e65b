import type { Vec2 } from "thud2d";
import type { Camera } from "./camera.js";

const ALIASES: Record<string, string> = { KeyA: "ArrowLeft", KeyD: "ArrowRight", KeyW: "ArrowUp", KeyS: "ArrowDown" };

/** Keys by their `code`, and the pointer's buttons as "Pointer" and "SecondPointer". W, A, S and D count as arrows. */
export class Input {
  readonly #camera: Camera;
  readonly #down = new Set<string>();
  /** A tap can begin and end between two steps, so it is kept until one has seen it. */
  readonly #tapped = new Set<string>();
  #onScreen: Vec2 = { x: 0, y: 0 };
  #pressedOnScreen: Vec2 = { x: 0, y: 0 };

  constructor(canvas: HTMLElement, camera: Camera) {
    this.#camera = camera;
    this.#listenToKeys();
    this.#listenToPointer(canvas);
    addEventListener("blur", () => this.#down.clear());
  }

  held(code: string): boolean {
    return this.#down.has(code) || this.#tapped.has(code);
  }

  /** Whether it went down since the last step. */
  pressed(code: string): boolean {
    return this.#tapped.has(code);
  }

  get moveX(): number {
    return Number(this.held("ArrowRight")) - Number(this.held("ArrowLeft"));
  }

  get moveY(): number {
    return Number(this.held("ArrowDown")) - Number(this.held("ArrowUp"));
  }

  /** In the world. */
  get pointer(): Vec2 {
    return this.#camera.toWorld(this.#onScreen);
  }

  /** Where the pointer last went down. */
  get pressedAt(): Vec2 {
    return this.#camera.toWorld(this.#pressedOnScreen);
  }

  endStep(): void {
    this.#tapped.clear();
  }

  #press(code: string): void {
    if (!this.#down.has(code)) this.#tapped.add(code);
    this.#down.add(code);
  }

  #listenToKeys(): void {
    addEventListener("keydown", (event) => {
      // A control that has the focus keeps its keys.
      if (event.target !== document.body || event.ctrlKey || event.metaKey) return;
      if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
      this.#press(ALIASES[event.code] ?? event.code);
    });
    addEventListener("keyup", ({ code }) => this.#down.delete(ALIASES[code] ?? code));
    for (const button of Array.from(document.querySelectorAll<HTMLElement>("[data-key]"))) {
      const code = button.dataset.key as string;
      button.addEventListener("pointerdown", () => this.#press(code));
      button.addEventListener("pointerleave", () => this.#down.delete(code));
      button.addEventListener("pointerup", () => this.#down.delete(code));
    }
  }

  #listenToPointer(canvas: HTMLElement): void {
    canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y }) => {
      this.#onScreen = { x, y };
    });
    canvas.addEventListener("pointerdown", ({ offsetX: x, offsetY: y, pointerId, button, shiftKey }) => {
      canvas.setPointerCapture(pointerId);
      this.#onScreen = this.#pressedOnScreen = { x, y };
      this.#press(button || shiftKey ? "SecondPointer" : "Pointer");
    });
    for (const name of ["pointerup", "pointercancel"]) {
      canvas.addEventListener(name, () => {
        this.#down.delete("Pointer");
        this.#down.delete("SecondPointer");
      });
    }
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#camera.magnify(2 ** (-event.deltaY / 400), this.pointer);
    });
  }
}
