/** The playground's shell: it starts the demo that the address names, runs its loop, and wires up the controls. */
import type { DebugOptions } from "thud2d/debug";
import { DEMOS } from "./demos/index.js";
import { Camera } from "./shell/camera.js";
import type { Stage } from "./shell/demo.js";
import { byId, element } from "./shell/dom.js";
import { byName, droppedFiles } from "./shell/files.js";
import { Input } from "./shell/input.js";
import { paint } from "./shell/paint.js";
import { showError, showHelp, showSource, showStats, showTransport } from "./shell/panel.js";
import { Session } from "./shell/session.js";

const STATS_EVERY_MS = 500;

const canvas = byId<HTMLCanvasElement>("canvas");
const camera = new Camera();
const input = new Input(canvas, camera);
/** By label. They outlast a restart. */
const chosen = new Map<string, string>();
let files = new Map<string, Blob>();
let session: Session | null = null;
let starts = 0;
/** What the canvas shows, so that a paused picture is not painted again. */
let painted = "";

const links = DEMOS.map(({ name, title }) => element("a", { href: `#${name}` }, title));

function createStage(menus: HTMLElement[]): Stage {
  function choose<Choice extends string>(label: string, choices: readonly Choice[], restarts = false): () => Choice {
    const menu = element("select", {}, ...choices.map((value) => element("option", { value }, value)));
    menu.selectedIndex = Math.max(0, choices.indexOf(chosen.get(label) as Choice));
    menu.addEventListener("change", () => {
      chosen.set(label, menu.value);
      menu.blur();
      if (restarts) start();
    });
    if (choices.length > 1) menus.push(element("label", {}, label, menu));
    return () => choices[menu.selectedIndex];
  }
  return { input, files, choose, backdrop: byId("backdrop") };
}

async function start(): Promise<void> {
  const turn = ++starts;
  const demo = DEMOS.find(({ name }) => `#${name}` === location.hash) ?? DEMOS[0];
  for (const link of links) link.ariaCurrent = String(link.hash === `#${demo.name}`);
  session?.dispose();
  session = null;
  canvas.width = 0;
  byId("open").hidden = demo.name !== "levels";
  for (const id of ["status", "phases", "total", "counts", "clock"]) byId(id).textContent = "";
  showError(null);
  showHelp({});
  showSource(demo.source);
  const menus: HTMLElement[] = [];
  try {
    const started = new Session(await (await demo.load()).default(createStage(menus)), input);
    // Another demo may have been asked for while this one was loading.
    if (turn !== starts) return started.dispose();
    session = started;
    camera.reset();
    input.endStep();
    showHelp({ ...session.game.help, Wheel: "zoom" });
    // For the browser's console.
    Object.assign(window, { world: session.game.world, camera });
  } catch (error) {
    if (turn !== starts) return;
    showError(error);
  }
  byId("choices").replaceChildren(...menus);
}

function open(opened: Map<string, Blob>): void {
  if (!opened.size) return;
  files = opened;
  history.pushState(null, "", "#levels");
  start();
}

function debugOptions(): DebugOptions | null {
  const isOn = (id: string): boolean => byId<HTMLInputElement>(id).checked;
  const layers = { contacts: isOn("contacts"), joints: isOn("joints"), bounds: isOn("bounds") };
  return isOn("colliders") || Object.values(layers).includes(true) ? layers : null;
}

function repaint({ game, paused }: Session): void {
  camera.frame(game, canvas.clientWidth, canvas.clientHeight);
  const debug = debugOptions();
  const picture = JSON.stringify([starts, game.world.stepCount, game.world.alpha, camera, debug, devicePixelRatio]);
  if (!paused || picture !== painted) paint(canvas, game, camera, debug);
  painted = picture;
}

function runFrames(): void {
  let [lastFrame, lastStats] = [0, 0];
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const seconds = (now - lastFrame) / 1000;
    lastFrame = now;
    if (!session) return;
    session.advance(seconds);
    repaint(session);
    showTransport(session);
    if (now - lastStats < STATS_EVERY_MS) return;
    lastStats = now;
    showStats(session);
  });
}

function wireControls(): void {
  const onClick = (id: string, act: () => void): void => byId(id).addEventListener("click", act);
  onClick("pause", () => {
    if (session) session.paused = !session.paused;
  });
  onClick("step", () => session?.step());
  onClick("restart", start);
  onClick("show-source", () => {
    byId("show-source").ariaPressed = String(!byId("source").toggleAttribute("hidden"));
  });
  byId("rewind").addEventListener("input", () => session?.seek(byId<HTMLInputElement>("rewind").valueAsNumber));
  addEventListener("keydown", ({ code, ctrlKey, metaKey, target }) => {
    const button = { KeyP: "pause", Period: "step", KeyR: "restart" }[code];
    if (button && !ctrlKey && !metaKey && !(target instanceof HTMLSelectElement)) byId(button).click();
  });
  // After a click, the keys go back to the game. Someone who tabbed to a control keeps it.
  addEventListener("click", ({ detail, target }) => {
    const control = (target as Element).closest("label")?.control ?? document.activeElement;
    if (detail && control instanceof HTMLElement && !(control instanceof HTMLSelectElement)) {
      setTimeout(() => control.blur());
    }
  });
}

function wireFiles(): void {
  const picker = byId<HTMLInputElement>("files");
  picker.addEventListener("change", () => {
    open(byName(picker.files));
    picker.value = "";
  });
  for (const name of ["dragover", "dragleave", "drop"]) {
    addEventListener(name, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
    });
  }
  addEventListener("drop", ({ dataTransfer }) => dataTransfer && droppedFiles(dataTransfer).then(open, showError));
}

byId("demos").append(...links);
addEventListener("hashchange", start);
wireControls();
wireFiles();
runFrames();
start();
