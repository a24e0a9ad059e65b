// Holds every bit of a few scenes, so that a refactor can show that it changed nothing. It says nothing of what is
// right. After a change that is meant to move something, `npm run golden` records the scenes again.
import { expect, test } from "vitest";
import { record } from "./record.js";
import { characters, characterThrong } from "./scenes/characters.js";
import { edits, game, reloaded } from "./scenes/edits.js";
import { joints } from "./scenes/joints.js";
import { crowd, fastBodies, surfaces } from "./scenes/rigid.js";
import { softBodies } from "./scenes/soft.js";
import { digestStandalone } from "./standalone.js";

const SCENES = { surfaces, fastBodies, crowd, joints, characters, characterThrong, softBodies, edits, game, reloaded };

test("each scene gives the recorded state, motion, events and query results", async () => {
  const records = Object.fromEntries(Object.entries(SCENES).map(([name, create]) => [name, record(create())]));
  const text = JSON.stringify({ ...records, standalone: digestStandalone() }, null, 2);
  await expect(`${text}\n`).toMatchFileSnapshot("golden.json");
});
