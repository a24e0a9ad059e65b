/** `npm run bench:cliffs`: what one change to a scene costs, as a multiple of the same scene without it. */
import { CLIFFS } from "./cliffs/catalogue.js";
import { describeCliffs, judgeCliffs } from "./cliffs/judge.js";
import { parseCommand, pick } from "./command.js";

const USAGE = `npm run bench:cliffs -- [NAME...]

  NAME  measure only the rows whose names contain this: ${Object.keys(CLIFFS).join(", ")}`;

const verdicts = judgeCliffs(pick(parseCommand(USAGE, {}).positionals, Object.keys(CLIFFS), "row"));
console.log(describeCliffs(verdicts));
if (!verdicts.every(({ ok }) => ok)) process.exitCode = 1;
