/** One visit to the recording booth. A key acts on the line that was on show when it was pressed. */
import { computed, signal } from "@preact/signals";
import { serial } from "../library/serial";
import { playing } from "../playback/transport";
import { zipNamed } from "../workspace/destinations";
import { attempt, messageOf } from "../workspace/messages";
import { inTurn, working } from "../workspace/queue";
import { stopRecording } from "../workspace/recording";
import { counted } from "../workspace/wording";
import type { BoothGame, ScriptLine } from "./script";
import { BoothSound } from "./sound";
import { addTake, chooseTake, chosenOf, filesForTeam, loadTakes, removeTake, restoreTake, takesOf } from "./takes";

type EndTake = Awaited<ReturnType<BoothSound["record"]>>;

const teamZip = "troupe-takes.zip";

export class Session {
  readonly line;
  /** The lines of the character on show. */
  readonly part = computed(() => this.linesOf(this.line.value.character));
  readonly isLive = signal(false);
  readonly status = signal({ text: "", isProblem: false });
  readonly sound = new BoothSound();

  private readonly inOrder = serial();
  /** The take that is being recorded, from the key on. The microphone may need a moment more. */
  private running?: { line: ScriptLine; end: Promise<EndTake | undefined> };
  /** Lines with a take that is on its way into the list. */
  private readonly arriving = new Set<ScriptLine>();

  constructor(
    readonly game: BoothGame,
    first: ScriptLine,
  ) {
    this.line = signal(first);
    this.inTurn(loadTakes);
  }

  linesOf(character: string): ScriptLine[] {
    return this.game.script.lines.filter((line) => line.character === character);
  }

  show(line: ScriptLine | undefined): void {
    this.stop();
    this.sound.silence();
    if (line) this.line.value = line;
  }

  step(by: number): void {
    const part = this.part.peek();
    this.show(part[part.indexOf(this.line.peek()) + by]);
  }

  /** Goes to the next line that has no take, from the top again if need be. */
  next(): void {
    this.stop();
    const [part, shown] = [this.part.peek(), this.line.peek()];
    const after = part.indexOf(shown) + 1;
    const left = this.firstLeft([...part.slice(after), ...part.slice(0, after)]);
    this.show(left);
    if (!left) this.inTurn(() => `Every line of ${shown.character} has a take. Save them with Ctrl+S.`);
  }

  showCharacter(name: string | undefined): void {
    const part = this.linesOf(name ?? "");
    this.show(this.firstLeft(part) ?? part[0]);
  }

  stepCharacter(by: number): void {
    const { characters } = this.game.script;
    const at = characters.findIndex(({ name }) => name === this.line.peek().character);
    this.showCharacter(characters.at((at + by) % characters.length)?.name);
  }

  toggleRecording(): void {
    if (this.running) this.stop();
    else this.record();
  }

  private record(): void {
    const start = async (): Promise<EndTake> => {
      const end = await this.sound.record(() => this.stop());
      this.isLive.value = this.running === take;
      return end;
    };
    const failed = (error: unknown): undefined => {
      if (this.running === take) this.running = undefined;
      this.fail(error);
      return undefined;
    };
    const take = { line: this.line.peek(), end: this.inOrder(start).catch(failed) };
    this.running = take;
  }

  /** Ends the running take, if there is one. */
  stop(keeps = true): void {
    if (!this.running) return;
    const { line, end } = this.running;
    this.running = undefined;
    this.isLive.value = false;
    if (keeps) this.arriving.add(line);
    const ended = end.then((finish) => finish?.());
    this.inTurn(async () => {
      const sound = await ended;
      const take = keeps && sound && (await addTake(line, sound));
      this.arriving.delete(line);
      if (take) return `Kept take ${take.number} of ${line.name}.`;
      return (await end) && (keeps ? "That was too short for a take." : "That recording was thrown away.");
    });
  }

  hearOriginal(): void {
    this.stop();
    working(this.sound.play(this.game.original(this.line.peek()))).catch((error: unknown) => this.fail(error));
  }

  /** `pick` is given the chosen take's place in the list, and returns the place of the one to choose and hear. */
  choose(pick: (chosen: number) => number): void {
    this.stop();
    const line = this.line.peek();
    this.inTurn(async () => {
      const take = takesOf(line)[pick(takesOf(line).findIndex((each) => each === chosenOf(line)))];
      if (!take) return undefined;
      await chooseTake(take);
      if (line === this.line.peek() && !this.running) await this.sound.play(take.wav);
      return `Chose take ${take.number} of ${line.name}.`;
    });
  }

  remove(): void {
    this.show(undefined);
    const line = this.line.peek();
    this.inTurn(async () => {
      const take = chosenOf(line);
      if (take) await removeTake(take);
      return take && `Removed take ${take.number} of ${line.name}. Ctrl+Z brings it back.`;
    });
  }

  restore(): void {
    this.inTurn(async () => (await restoreTake()) && "The take is back.");
  }

  save(): void {
    this.stop();
    this.inTurn(async () => {
      const files = filesForTeam(this.game.script);
      if (files.size === 0) return "There is no take to save yet.";
      await zipNamed(teamZip)(files);
      return `Downloaded ${teamZip}, with ${counted([...files.keys()].filter((path) => path.endsWith(".wav")).length, "take")}.`;
    });
  }

  /** Leaves the booth, where the messages about the dub can be seen. */
  dub(): void {
    this.stop();
    this.inTurn(() => {
      const chosen = this.game.script.lines.flatMap((line) => {
        const take = chosenOf(line);
        return take ? [[line.file, take.wav] as const] : [];
      });
      if (chosen.length === 0) return "There is no take to put into the game yet.";
      this.leave();
      attempt(this.game.dub(new Map(chosen)));
      return undefined;
    });
  }

  escape(): void {
    if (this.running) this.stop(false);
    else this.leave();
  }

  leave(): void {
    if (session.peek() !== this) return;
    this.stop();
    session.value = undefined;
    this.inTurn(() => this.sound.close());
  }

  private firstLeft(lines: readonly ScriptLine[]): ScriptLine | undefined {
    return lines.find((line) => takesOf(line).length === 0 && !this.arriving.has(line));
  }

  /** Runs a task after those before it, and shows the text that it returns, or its error. */
  private inTurn(task: () => unknown): void {
    const run = async (): Promise<void> => {
      const text = await task();
      if (typeof text === "string") this.status.value = { text, isProblem: false };
    };
    working(this.inOrder(run)).catch((error: unknown) => this.fail(error));
  }

  private fail(error: unknown): void {
    this.status.value = { text: messageOf(error), isProblem: true };
  }
}

export const session = signal<Session>();

/** Starts at the line with this ID, if the script has it. The game is loaded after the edits that are under way. */
export function enterBooth(id: string, load: () => Promise<BoothGame>): Promise<void> {
  playing.value = false;
  stopRecording();
  return inTurn(async () => {
    const game = await load();
    const first = game.script.lines.find((line) => line.id === id) ?? game.script.lines[0];
    if (first && !session.peek()) session.value = new Session(game, first);
  });
}
