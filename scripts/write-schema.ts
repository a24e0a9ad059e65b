// `npm run schema`: writes schema/scene.schema.json. A test fails while the committed one is out of date.
import { writeFileSync } from "node:fs";
import { sceneSchema } from "./scene-schema.js";

writeFileSync("schema/scene.schema.json", JSON.stringify(sceneSchema()));
