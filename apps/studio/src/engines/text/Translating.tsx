import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/controls";
import { useLibrary } from "../../ui/hooks";
import { attempt } from "../../workspace/messages";
import { beginTyping, busy, endTyping } from "../../workspace/queue";
import { versionOf } from "../../workspace/state";
import { plainAdvice, plainMessage } from "../../workspace/wording";
import { gameOf } from "./games";
import { Screens } from "./Screens";
import { keyOf, refused, translate } from "./sheets";
import { breaksLines, fontFile, loadPages, type Text } from "./texts";

/** The value, once it has stayed the same for a moment. */
function useSettled(value: string): string {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => settle(value), 200);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

interface Props {
  file: string;
  text: Text;
  twins: readonly Text[];
  goOn: () => void;
}

/** One text beside its original. The field belongs to the person while they type, and shows the file's text after. */
export function Translating({ file, text, twins, goOn }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const typed = useRef<{ words: string; isEntered: boolean }>(undefined);
  const [, redraw] = useState({});
  if (typed.current?.isEntered && !busy.value) typed.current = undefined;
  const words = typed.current?.words ?? refused.value.get(keyOf(text))?.words ?? text.translation;

  function type(next: string): void {
    if (!typed.current || typed.current.isEntered) {
      const own = { words: next, isEntered: false };
      function enter(): void {
        own.isEntered = true;
        attempt(translate({ file, text, twins, words: own.words }));
        redraw({});
      }
      function discard(): void {
        typed.current = undefined;
        redraw({});
      }
      beginTyping({ enter, discard });
      typed.current = own;
    }
    typed.current.words = next;
    redraw({});
  }
  const finish = (): void => void (typed.current?.isEntered === false && endTyping("enter"));
  useLayoutEffect(() => finish, []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    finish();
    goOn();
  }
  function copyOriginal(): void {
    type(text.text);
    field.current?.focus();
  }

  const shown = useSettled(words);
  const before = useLibrary(() => loadPages(text, file), keyOf(text), [gameOf(file).paths.join()]);
  const after = useLibrary(() => loadPages(text, file, shown), keyOf(text), [
    shown,
    versionOf(gameOf(file).paths),
    fontFile.value,
    breaksLines.value,
  ]);
  return (
    <div class="translating">
      <header>
        <h3>{[text.name, text.speaker].filter(Boolean).join(" · ")}</h3>
        <small>{[text.id, text.context || before.value?.box].filter(Boolean).join(" · ")}</small>
      </header>
      <section aria-label="The original">
        <textarea aria-label="Original" readOnly value={text.text} />
        <Button label="Copy it, with its tags" onClick={copyOriginal} />
        <Screens pages={before.value} />
      </section>
      <section aria-label="The translation">
        <textarea
          ref={field}
          id="translation"
          aria-label="Translation"
          placeholder="Empty keeps the original. Ctrl+Enter goes to the next text."
          value={words}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onBlur={finish}
          onKeyDown={onKeyDown}
        />
        <ul aria-label="Its findings">
          {after.value?.findings.map(({ severity, code, message, fix }) => (
            <li class={severity} title={code}>
              {plainMessage(message)}. {severity !== "note" && <small>{plainAdvice(fix)}</small>}
            </li>
          ))}
        </ul>
        {after.error && <p class="hint">{after.error}</p>}
        <Screens pages={after.value} />
      </section>
    </div>
  );
}
