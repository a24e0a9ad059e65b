import { orDefault } from "../core/config.js";
import { boolean, finite, options } from "../input/check.js";
import { CharacterFlag, CharacterState, Characters } from "../kernel/generated/layout.js";
import { i32 } from "../kernel/instance.js";
import type { PlatformerInput } from "../types/characters.js";
import { type CharacterDescription, CharacterHandle } from "./character.js";

const INPUTS = ["moveX", "jump", "down"];

export class PlatformerHandle extends CharacterHandle implements PlatformerInput {
  override get kind(): "platformer" {
    return "platformer";
  }

  get moveX(): number {
    return this.float(Characters.state, CharacterState.moveX);
  }

  set moveX(value: number) {
    this.steer(CharacterState.moveX, value, "moveX");
  }

  get jump(): boolean {
    return this.has(CharacterFlag.Held);
  }

  set jump(value: boolean) {
    this.holdButton(boolean(value, "jump"));
  }

  get down(): boolean {
    return this.has(CharacterFlag.Down);
  }

  set down(value: boolean) {
    const flag = boolean(value, "down") ? CharacterFlag.Down : 0;
    const word = this.editState() + CharacterState.flags;
    i32[word] = (i32[word] & ~CharacterFlag.Down) | flag;
  }

  get jumped(): boolean {
    return this.has(CharacterFlag.Jumped);
  }

  get landed(): boolean {
    return this.has(CharacterFlag.Landed);
  }

  setInput(input: Partial<PlatformerInput>): void {
    const { moveX, jump, down } = options(input, "a platformer's input", INPUTS);
    this.replaceInput(
      finite(orDefault(moveX, 0), "moveX"),
      0,
      boolean(orDefault(jump, false), "jump"),
      boolean(orDefault(down, false), "down"),
    );
  }

  override describe(): CharacterDescription {
    return { ...super.describe(), input: { moveX: this.moveX, jump: this.jump, down: this.down } };
  }
}
