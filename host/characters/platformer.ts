import { boolean, finite, orDefault } from "../input/check.js";
import { type Option, Options } from "../input/options.js";
import { CharacterFlag, CharacterState, Characters } from "../kernel/generated/layout.js";
import { i32 } from "../kernel/instance.js";
import type { PlatformerInput } from "../types/characters.js";
import { CharacterHandle } from "./character.js";

export const PLATFORMER_INPUT = new Options({
  moveX: { check: finite, default: 0 },
  jump: { check: boolean, default: false },
  down: { check: boolean, default: false },
} satisfies Record<keyof PlatformerInput, Option>);

const INPUT = PLATFORMER_INPUT.rows;

export class PlatformerHandle extends CharacterHandle implements PlatformerInput {
  override get kind(): "platformer" {
    return "platformer";
  }

  get moveX(): number {
    return this.float(Characters.state, CharacterState.moveX);
  }

  set moveX(value: number) {
    this.setAxis(CharacterState.moveX, INPUT.moveX.check(value, "moveX"));
  }

  get jump(): boolean {
    return this.has(CharacterFlag.ButtonHeld);
  }

  set jump(value: boolean) {
    this.holdButton(INPUT.jump.check(value, "jump"));
  }

  get down(): boolean {
    return this.has(CharacterFlag.DownHeld);
  }

  set down(value: boolean) {
    const flag = INPUT.down.check(value, "down") ? CharacterFlag.DownHeld : 0;
    const word = this.editState() + CharacterState.flags;
    i32[word] = (i32[word] & ~CharacterFlag.DownHeld) | flag;
  }

  get jumped(): boolean {
    return this.has(CharacterFlag.Jumped);
  }

  get landed(): boolean {
    return this.has(CharacterFlag.Landed);
  }

  setInput(input: Partial<PlatformerInput>): void {
    const { moveX, jump, down } = PLATFORMER_INPUT.only(input, "a platformer's input");
    this.replaceInput(
      INPUT.moveX.check(orDefault(moveX, INPUT.moveX.default), "moveX"),
      0,
      INPUT.jump.check(orDefault(jump, INPUT.jump.default), "jump"),
      INPUT.down.check(orDefault(down, INPUT.down.default), "down"),
    );
  }
}
