import { boolean, finite, orDefault } from "../input/check.js";
import { type Option, Options } from "../input/options.js";
import { CharacterFlag, CharacterState, Characters } from "../kernel/generated/layout.js";
import type { TopDownInput } from "../types/characters.js";
import type { Vec2 } from "../types/common.js";
import { CharacterHandle } from "./character.js";

export const TOP_DOWN_INPUT = new Options({
  moveX: { check: finite, default: 0 },
  moveY: { check: finite, default: 0 },
  dash: { check: boolean, default: false },
} satisfies Record<keyof TopDownInput, Option>);

const INPUT = TOP_DOWN_INPUT.rows;

export class TopDownHandle extends CharacterHandle implements TopDownInput {
  override get kind(): "topDown" {
    return "topDown";
  }

  get moveX(): number {
    return this.float(Characters.state, CharacterState.moveX);
  }

  set moveX(value: number) {
    this.setAxis(CharacterState.moveX, INPUT.moveX.check(value, "moveX"));
  }

  get moveY(): number {
    return this.float(Characters.state, CharacterState.moveY);
  }

  set moveY(value: number) {
    this.setAxis(CharacterState.moveY, INPUT.moveY.check(value, "moveY"));
  }

  get dash(): boolean {
    return this.has(CharacterFlag.ButtonHeld);
  }

  set dash(value: boolean) {
    this.holdButton(INPUT.dash.check(value, "dash"));
  }

  get dashing(): boolean {
    return this.float(Characters.state, CharacterState.dashTimeLeft) > 0;
  }

  get facing(): Vec2 {
    return this.vectorAt(CharacterState.facingX);
  }

  setInput(input: Partial<TopDownInput>): void {
    const { moveX, moveY, dash } = TOP_DOWN_INPUT.only(input, "a top-down character's input");
    this.replaceInput(
      INPUT.moveX.check(orDefault(moveX, INPUT.moveX.default), "moveX"),
      INPUT.moveY.check(orDefault(moveY, INPUT.moveY.default), "moveY"),
      INPUT.dash.check(orDefault(dash, INPUT.dash.default), "dash"),
      false,
    );
  }
}
