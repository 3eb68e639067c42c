import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { fileName } from "../library/bytes";
import { Button } from "../ui/controls";
import { closeFile } from "../workspace/opening";
import { items, select, selected, type ListedItem } from "../workspace/selection";
import { infos, unsaved } from "../workspace/state";

const mostRows = 500;
const mostLooseFiles = 3;
const moves: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function matching(query: string): ListedItem[] {
  const words = query.toLowerCase().split(/\s+/);
  return items.value.filter((item) => {
    const text = [item.file, item.key, item.name, item.detail, item.words].join(" ").toLowerCase();
    return query ? words.every((word) => text.includes(word)) : !item.quiet || item.id === selected.value?.id;
  });
}

function Row({ item }: { item: ListedItem }) {
  const row = useRef<HTMLButtonElement>(null);
  const current = item.id === selected.value?.id;
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <button
      ref={row}
      type="button"
      class="item"
      aria-current={current}
      tabIndex={current ? 0 : -1}
      onClick={() => select(item)}
    >
      <span title={item.name}>{item.name}</span>
      <small>{item.detail}</small>
      {item.words && <small class="words">{item.words}</small>}
    </button>
  );
}

function FileGroup({ path, rows }: { path: string; rows: readonly ListedItem[] }) {
  return (
    <div role="group" aria-label={path}>
      <div class="file">
        <span title={path}>{fileName(path)}</span>
        {unsaved.value.includes(path) && <span class="dot" role="img" aria-label="unsaved" title="Unsaved" />}
        <Button compact icon="close" label={`Close ${fileName(path)}`} onClick={() => closeFile(path)} />
      </div>
      {rows.map((item) => (
        <Row key={item.id} item={item} />
      ))}
    </div>
  );
}

function HeadedGroup({ heading, rows }: { heading: string; rows: readonly ListedItem[] }) {
  return (
    <div role="group" aria-label={heading}>
      <div class="file heading">{heading}</div>
      {rows.map((item) => (
        <Row key={item.id} item={item} />
      ))}
    </div>
  );
}

/** The files that head no rows. Many of them are folded away. */
function LooseFiles({ paths }: { paths: readonly string[] }) {
  const groups = paths.slice(0, mostRows).map((path) => <FileGroup key={path} path={path} rows={[]} />);
  if (paths.length <= mostLooseFiles) return <>{groups}</>;
  return (
    <details class="loose">
      <summary>{paths.length} files</summary>
      {groups}
    </details>
  );
}

export function FileList() {
  const query = useSignal("");
  const found = matching(query.value);
  const shown = found.slice(0, mostRows);
  const headings = new Set(shown.map(({ group, file }) => group ?? file));
  const loose = query.value ? [] : infos.value.map(({ path }) => path).filter((path) => !headings.has(path));

  function onKeyDown(event: KeyboardEvent): void {
    const move = event.key === "Enter" && event.target instanceof HTMLInputElement ? 0 : moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const next = found[Math.max(found.findIndex(({ id }) => id === selected.value?.id) + move, 0)];
    if (next) select(next);
  }

  return (
    <nav class="files" aria-label="Files" onKeyDown={onKeyDown}>
      <input
        id="search"
        type="search"
        placeholder="Search names and words  ( / )"
        aria-label="Search"
        value={query.value}
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
      <div class="scroll">
        {[...headings].map((heading) => {
          const rows = shown.filter(({ group, file }) => (group ?? file) === heading);
          if (rows[0]?.group === undefined) return <FileGroup key={heading} path={heading} rows={rows} />;
          return <HeadedGroup key={heading} heading={heading} rows={rows} />;
        })}
        <LooseFiles paths={loose} />
        {headings.size + loose.length === 0 && <p class="hint">Nothing matches.</p>}
        {found.length > mostRows && <p class="hint">Search to see the other {found.length - mostRows}.</p>}
      </div>
    </nav>
  );
}
