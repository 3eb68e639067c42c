import "./booth.css";

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { keyOf } from "../shell/page-events";
import { Button } from "../ui/controls";
import { useModal } from "../ui/hooks";
import { counted } from "../workspace/wording";
import type { ScriptLine } from "./script";
import { session, type Session } from "./session";
import { chosenOf, isUnstored, takesOf, type BoothTake } from "./takes";

interface Props {
  booth: Session;
}

const keys: Record<string, (booth: Session) => void> = {
  " ": (booth) => booth.toggleRecording(),
  enter: (booth) => booth.next(),
  o: (booth) => booth.hearOriginal(),
  p: (booth) => booth.choose((chosen) => chosen),
  arrowleft: (booth) => booth.choose((chosen) => chosen - 1),
  arrowright: (booth) => booth.choose((chosen) => chosen + 1),
  arrowup: (booth) => booth.step(-1),
  arrowdown: (booth) => booth.step(1),
  pageup: (booth) => booth.stepCharacter(-1),
  pagedown: (booth) => booth.stepCharacter(1),
  delete: (booth) => booth.remove(),
  "ctrl+z": (booth) => booth.restore(),
  "ctrl+s": (booth) => booth.save(),
  g: (booth) => booth.dub(),
  escape: (booth) => booth.escape(),
};

function chooseByNumber(booth: Session, number: number): void {
  const line = booth.line.peek();
  booth.choose(() => takesOf(line).findIndex((take) => take.number === number));
}

/** The booth has the whole keyboard, but for what a button or the menu needs once Tab has gone there. */
function useKeys(booth: Session): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      event.stopPropagation();
      const key = keyOf(event);
      const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
      const action =
        keys[key] ?? (digit && !key.startsWith("ctrl+") ? () => chooseByNumber(booth, Number(digit)) : undefined);
      const focused = event.target instanceof HTMLElement ? event.target.localName : "";
      const isTheirs =
        focused === "select" ? /^(arrow|page|enter| )/.test(key) : focused === "button" && /^(enter| )$/.test(key);
      if (!action || isTheirs || event.altKey) return;
      event.preventDefault();
      if (!event.repeat || key.startsWith("arrow")) action(booth);
    }
    function onLeave(event: Event): void {
      if (booth.isLive.peek() || isUnstored.peek()) event.preventDefault();
    }
    const listening = new AbortController();
    addEventListener("keydown", onKeyDown, { capture: true, signal: listening.signal });
    addEventListener("beforeunload", onLeave, { signal: listening.signal });
    return () => listening.abort();
  }, [booth]);
}

const isLeft = (line: ScriptLine): boolean => takesOf(line).length === 0;

function Part({ booth }: Props) {
  const [shown, part] = [booth.line.value, booth.part.value];
  const left = part.filter(isLeft);
  const minutes = left.reduce((sum, { seconds }) => sum + seconds, 0) / 60;
  const current = useRef<HTMLLIElement>(null);
  useEffect(() => current.current?.scrollIntoView({ block: "nearest" }), [shown]);
  function pick(menu: HTMLSelectElement): void {
    menu.blur();
    booth.showCharacter(menu.value);
  }
  return (
    <nav>
      <select aria-label="Character" value={shown.character} onChange={(event) => pick(event.currentTarget)}>
        {booth.game.script.characters.map(({ name }) => (
          <option value={name}>{`${name} (${booth.linesOf(name).filter(isLeft).length} left)`}</option>
        ))}
      </select>
      <progress aria-label="Lines recorded" value={part.length - left.length} max={part.length} />
      <small>{`${left.length} of ${counted(part.length, "line")} left, ${minutes.toFixed(1)} minutes`}</small>
      <ol class="scroll" aria-label="Lines">
        {part.map((line) => (
          <li aria-current={line === shown} ref={line === shown ? current : null} onClick={() => booth.show(line)}>
            <b>{line.name}</b>
            <small class="done">{isLeft(line) ? "" : counted(takesOf(line).length, "take")}</small>
            <small class="words">{line.words}</small>
          </li>
        ))}
      </ol>
    </nav>
  );
}

function remarkOn({ peak, seconds }: BoothTake, { limit }: ScriptLine): string {
  if (peak >= 0.998) return "Too loud: turn the microphone down";
  if (peak < 0.03) return "Very quiet: check the microphone";
  return limit !== null && seconds > limit ? "Longer than the limit, with its silence" : "";
}

function Takes({ booth }: Props) {
  const line = booth.line.value;
  return (
    <ul class="takes" aria-label="Takes">
      {takesOf(line).map((take) => (
        <li>
          <Button
            icon="play"
            label={`Take ${take.number}, ${take.seconds.toFixed(1)} s`}
            pressed={take === chosenOf(line)}
            onClick={() => chooseByNumber(booth, take.number)}
          />
          <small>{remarkOn(take, line)}</small>
        </li>
      ))}
    </ul>
  );
}

function Level({ booth }: Props) {
  const meter = useRef<HTMLMeterElement>(null);
  useEffect(() => {
    const timer = setInterval(() => meter.current && (meter.current.value = Math.sqrt(booth.sound.level())), 50);
    return () => clearInterval(timer);
  }, [booth]);
  return <meter ref={meter} aria-label="The microphone's level" high={0.95} optimum={0.5} />;
}

function Prompt({ booth }: Props) {
  const { name, level, conversation, cue, words, seconds, limit, kind } = booth.line.value;
  const isLive = booth.isLive.value;
  const noWords =
    kind === "cutscene"
      ? "A cutscene needs its whole mix, with music and effects. Make that in an audio editor."
      : "The game shows no words for this line. Listen to the original.";
  return (
    <section class={`prompt scroll ${isLive ? "live" : ""}`}>
      <h3>
        {name} <small>{`${level} ${conversation}`}</small>
      </h3>
      <p class="cue" dir="auto">
        {cue}
      </p>
      <p class={words ? "words" : "cue"} dir="auto">
        {words || noWords}
      </p>
      <p class="hint">
        {seconds > 0 && `The original lasts ${seconds.toFixed(1)} s. `}
        {limit !== null && <b>The game cuts this line off after {limit.toFixed(1)} s.</b>}
      </p>
      <div class="row">
        <Button
          primary
          icon="microphone"
          label={isLive ? "Stop (Space)" : "Record (Space)"}
          onClick={() => booth.toggleRecording()}
        />
        <Button icon="play" label="Original (O)" onClick={() => booth.hearOriginal()} />
        <Button icon="forward" label="Next line (Enter)" onClick={() => booth.next()} />
        <Button label="Remove the take (Delete)" disabled={isLeft(booth.line.value)} onClick={() => booth.remove()} />
        <Level booth={booth} />
      </div>
      <Takes booth={booth} />
    </section>
  );
}

function OpenBooth({ booth }: Props) {
  const dialog = useModal();
  useKeys(booth);
  const { text, isProblem } = booth.status.value;
  return (
    <dialog ref={dialog} class="booth" aria-label="Recording booth" tabIndex={-1} onCancel={() => booth.leave()}>
      <header class="row">
        <h2>Recording booth</h2>
        <span class="spacer" />
        <Button icon="save" label="Save the takes (Ctrl+S)" onClick={() => booth.save()} />
        <Button label="Put them into the game (G)" onClick={() => booth.dub()} />
        <Button icon="close" label="Leave (Esc)" onClick={() => booth.leave()} />
      </header>
      <Part booth={booth} />
      <Prompt booth={booth} />
      <footer>
        <p role={isProblem ? "alert" : "status"}>{booth.isLive.value ? "Recording…" : text}</p>
        {isUnstored.value && (
          <p role="alert">This browser can't keep your takes. Save them before you close the page.</p>
        )}
        <p class="hint">
          ↑ ↓ another line · Page Up, Page Down another character · 1 to 9 or ← → choose a take · P hear it
        </p>
      </footer>
    </dialog>
  );
}

/** Records a character's lines, one after another, by keyboard alone. */
export const Booth = () => (session.value ? <OpenBooth booth={session.value} /> : null);
