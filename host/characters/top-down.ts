import { orDefault } from "../core/config.js";
import { boolean, finite, options } from "../input/check.js";
import { CharacterFlag, CharacterState, Characters } from "../kernel/generated/layout.js";
import type { TopDownInput } from "../types/characters.js";
import type { Vec2 } from "../types/common.js";
import { type CharacterDescription, CharacterHandle } from "./character.js";

const INPUTS = ["moveX", "moveY", "dash"];

export class TopDownHandle extends CharacterHandle implements TopDownInput {
  override get kind(): "topDown" {
    return "topDown";
  }

  get moveX(): number {
    return this.float(Characters.state, CharacterState.moveX);
  }

  set moveX(value: number) {
    this.steer(CharacterState.moveX, value, "moveX");
  }

  get moveY(): number {
    return this.float(Characters.state, CharacterState.moveY);
  }

  set moveY(value: number) {
    this.steer(CharacterState.moveY, value, "moveY");
  }

  get dash(): boolean {
    return this.has(CharacterFlag.Held);
  }

  set dash(value: boolean) {
    this.holdButton(boolean(value, "dash"));
  }

  get dashing(): boolean {
    return this.float(Characters.state, CharacterState.dashLeft) > 0;
  }

  get facing(): Vec2 {
    return this.vectorAt(CharacterState.facingX);
  }

  setInput(input: Partial<TopDownInput>): void {
    const { moveX, moveY, dash } = options(input, "a top-down character's input", INPUTS);
    this.replaceInput(
      finite(orDefault(moveX, 0), "moveX"),
      finite(orDefault(moveY, 0), "moveY"),
      boolean(orDefault(dash, false), "dash"),
      false,
    );
  }

  override describe(): CharacterDescription {
    return { ...super.describe(), input: { moveX: this.moveX, moveY: this.moveY, dash: this.dash } };
  }
}
