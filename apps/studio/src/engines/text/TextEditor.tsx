import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { fileName } from "../../library/paths";
import { Button } from "../../ui/controls";
import { Toggle } from "../../ui/fields";
import { useLibrary } from "../../ui/hooks";
import { openFiles } from "../../workspace/opening";
import { pickFiles } from "../../workspace/picking";
import { focusedFinding } from "../../workspace/selection";
import { versionOf } from "../../workspace/state";
import type { Item } from "../view";
import { gameOf, isHeavyIron } from "./games";
import { downloadFont, downloadSheet, keyOf, refused } from "./sheets";
import { breaksLines, fontFile, loadTexts, wantedText, type Text } from "./texts";
import { Translating } from "./Translating";

const mostRows = 400;

const plainWords = (text: string): string => text.replace(/\{[^}]*\}/g, " ").trim();

function Tools({ file }: { file: string }) {
  const choose = (accept: string) => () => openFiles(pickFiles({ accept, multiple: false }));
  return (
    <div class="toolbar stage-tools">
      <Button
        icon="save"
        label="Spreadsheet"
        hint="Download all texts as CSV"
        onClick={() => downloadSheet(file, "text.csv")}
      />
      <Button
        icon="save"
        label=".po"
        hint="Download all texts for Poedit or Weblate"
        onClick={() => downloadSheet(file, "text.po")}
      />
      <Button icon="file" label="Put a sheet in" onClick={choose(".csv,.tsv,.txt,.po")} />
      <Button
        icon="file"
        label={fontFile.value === undefined ? "Font for new letters" : fileName(fontFile.value)}
        onClick={choose(".ttf,.otf,.ttc")}
      />
      <Button
        icon="save"
        label="Font picture"
        hint="Paint in it, and drop it back here"
        onClick={() => downloadFont(file)}
      />
      {!isHeavyIron(file) && (
        <Toggle label="Break lines" value={breaksLines.value} onChange={(on) => (breaksLines.value = on)} />
      )}
    </div>
  );
}

export function TextEditor({ item: { file } }: { item: Item }) {
  const { value: texts = [], error } = useLibrary(() => loadTexts(file), file, [versionOf(gameOf(file).paths)]);
  const [query, setQuery] = useState("");
  const [picked, pick] = useState<string>();
  const keepsTyping = useRef(false);

  const sought = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found = texts.filter((text) => {
    const all = Object.values(text).join(" ").toLowerCase();
    return sought.length > 0 ? sought.every((word) => all.includes(word)) : plainWords(text.text) !== "";
  });
  const text = texts.find((each) => keyOf(each) === picked) ?? found[0];
  const index = text ? found.indexOf(text) : 0;
  const first = Math.max(Math.floor(index / (mostRows / 2)) * (mostRows / 2) - mostRows / 4, 0);

  const finding = focusedFinding.value;
  useLayoutEffect(() => {
    const position = /^\/messages\/(\d+)/.exec(finding?.pointer ?? "")?.[1];
    const about = texts.find(({ name }) => name === (position ? `message ${position}` : finding?.member));
    if (about) pick(keyOf(about));
  }, [finding, texts.length]);
  useLayoutEffect(() => {
    const wanted = texts.find(({ id }) => id === wantedText.peek());
    if (!wanted) return;
    wantedText.value = undefined;
    keepsTyping.current = true;
    pick(keyOf(wanted));
  }, [texts.length]);
  useLayoutEffect(() => {
    document.querySelector(".text-row[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    if (keepsTyping.current) document.getElementById("translation")?.focus();
    keepsTyping.current = false;
  }, [picked]);

  function goOn(): void {
    const next = found[index + 1];
    keepsTyping.current = next !== undefined;
    if (next) pick(keyOf(next));
  }
  const stateOf = (each: Text): string => (refused.value.has(keyOf(each)) ? "refused" : each.translation ? "done" : "");
  const worded = texts.filter((each) => plainWords(each.text) !== "");
  return (
    <main class="text-editor">
      <Tools file={file} />
      <nav aria-label="Texts">
        <input
          type="search"
          placeholder="Search the texts"
          aria-label="Search the texts"
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <small role="status">
          {worded.filter(({ translation }) => translation).length} of {worded.length} translated
        </small>
        <div class="scroll">
          {found.slice(first, first + mostRows).map((each) => (
            <button
              key={keyOf(each)}
              type="button"
              class={`text-row ${stateOf(each)}`}
              aria-current={each === text}
              onClick={() => pick(keyOf(each))}
            >
              <small>{[each.id, each.speaker || each.name].join(" · ")}</small>
              <span>{plainWords(each.translation || each.text) || each.text}</span>
            </button>
          ))}
          {found.length > mostRows && <p class="hint">Search, or pick the last one, to see the others.</p>}
        </div>
      </nav>
      {error && (
        <p class="stage-message" role="status">
          {error}
        </p>
      )}
      {text && (
        <Translating
          key={keyOf(text)}
          twins={texts.filter((each) => each.text === text.text)}
          {...{ file, text, goOn }}
        />
      )}
    </main>
  );
}
