import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { fileName } from "../library/paths";
import { Button } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { attempt } from "../workspace/messages";
import { closeFiles, pickFile } from "../workspace/opening";
import { inTurn } from "../workspace/queue";
import { readFiles } from "../workspace/reading";
import { choose, items, selected, type ListedItem } from "../workspace/selection";
import { gameFiles, openFile, pathsWhere, unread, unsaved } from "../workspace/state";
import { counted } from "../workspace/wording";
import { reveal, revealSections, sectionPath, treeOf, unfold, unfolded, type Folder } from "./tree";

const mostRows = 500;

/** This many files are shown unfolded from the start. */
const fewFiles = 4;

const moves: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

type Rows = ReadonlyMap<string, readonly ListedItem[]>;

function rowsBy(listed: readonly ListedItem[], heading: (item: ListedItem) => string | undefined): Rows {
  const rows = new Map<string, ListedItem[]>();
  for (const item of listed) {
    const name = heading(item);
    if (name !== undefined)
      rows
        .set(name, rows.get(name) ?? [])
        .get(name)
        ?.push(item);
  }
  return rows;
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
      onClick={() => choose(item)}
    >
      <span title={item.name}>{item.name}</span>
      <small>{item.detail}</small>
      {item.words && <small class="words">{item.words}</small>}
    </button>
  );
}

function RowList({ rows }: { rows: readonly ListedItem[] }) {
  return (
    <>
      {rows.slice(0, mostRows).map((item) => (
        <Row key={item.id} item={item} />
      ))}
      {rows.length > mostRows && <p class="hint">Search to see the other {rows.length - mostRows}.</p>}
    </>
  );
}

interface BranchProps {
  path: string;
  name: string;
  /** Missing where there is nothing to unfold. */
  isOpen?: boolean;
  isUnsaved: boolean;
  onClick: () => void;
  close?: () => Promise<void>;
  children: ComponentChildren;
}

/** A folder or a file. */
function Branch({ path, name, isOpen, isUnsaved, onClick, close, children }: BranchProps) {
  return (
    <div class="branch" role="group" aria-label={path}>
      <div class="file">
        <button type="button" title={path} aria-expanded={isOpen} onClick={onClick}>
          <Icon name={isOpen === undefined ? "file" : isOpen ? "down" : "forward"} />
          <span>{name}</span>
        </button>
        {isUnsaved && <span class="dot" role="img" aria-label="unsaved" title="Unsaved" />}
        {close && <Button compact icon="close" label={`Close ${path}`} onClick={close} />}
      </div>
      {isOpen && children}
    </div>
  );
}

/** Items under their own headings, of which only those of the selected one are unfolded at first. */
function Sections({ rows, depth, showsAll }: { rows: readonly ListedItem[]; depth: number; showsAll: boolean }) {
  return (
    <>
      <RowList rows={rows.filter(({ sections }) => sections?.length === depth)} />
      {[...rowsBy(rows, ({ sections }) => sections?.[depth])].map(([name, own]) => {
        const path = sectionPath(own[0]?.sections?.slice(0, depth + 1) ?? []);
        const isOpen = showsAll || (unfolded.value.get(path) ?? false);
        return (
          <Branch key={path} isUnsaved={false} onClick={() => unfold(path, !isOpen)} {...{ path, name, isOpen }}>
            <Sections rows={own} depth={depth + 1} showsAll={showsAll} />
          </Branch>
        );
      })}
    </>
  );
}

interface TreeProps {
  rows: Rows;
  /** While searching, all that matches is unfolded. */
  showsAll: boolean;
}

function FileBranch({ path, rows, showsAll }: TreeProps & { path: string }) {
  const own = rows.get(path) ?? [];
  const isUnread = unread.value.includes(path);
  const isWanted = showsAll || (unfolded.value.get(path) ?? rows.size <= fewFiles);
  const isOpen = isUnread ? false : own.length > 0 ? isWanted : undefined;
  function onClick(): void {
    unfold(path, !isOpen);
    if (!isOpen) attempt(pickFile(path));
  }
  const isUnsaved = unsaved.value.includes(path);
  return (
    <Branch name={fileName(path)} close={() => closeFiles([path])} {...{ path, isOpen, isUnsaved, onClick }}>
      <RowList rows={own} />
    </Branch>
  );
}

function FolderContents({ folder, ...tree }: TreeProps & { folder: Folder }) {
  const hasRows = (path: string): boolean => tree.rows.has(path) || unread.value.includes(path);
  const plain = folder.files.filter((path) => !hasRows(path));
  const foldsPlain = plain.length > fewFiles && !tree.showsAll;
  const files = (paths: readonly string[]) => (
    <>
      {paths.slice(0, mostRows).map((path) => (
        <FileBranch key={path} path={path} {...tree} />
      ))}
      {paths.length > mostRows && <p class="hint">Search to see the other {paths.length - mostRows}.</p>}
    </>
  );
  return (
    <>
      {folder.folders.map((inner) => {
        const { path, below } = inner;
        const isOpen =
          tree.showsAll || (unfolded.value.get(path) ?? (folder.path === "" || folder.below.length <= fewFiles));
        return (
          <Branch
            key={path}
            name={path.slice(folder.path.length, -1)}
            isUnsaved={!isOpen && below.some((file) => unsaved.value.includes(file))}
            onClick={() => unfold(path, !isOpen)}
            close={() => closeFiles(pathsWhere(() => true).filter((file) => file.startsWith(path)))}
            {...{ path, isOpen }}
          >
            <FolderContents folder={inner} {...tree} />
          </Branch>
        );
      })}
      {files(foldsPlain ? folder.files.filter(hasRows) : folder.files)}
      {foldsPlain && (
        <details class="loose">
          <summary>{counted(plain.length, "file")}</summary>
          {files(plain)}
        </details>
      )}
    </>
  );
}

export function FileList() {
  const query = useSignal("");
  const words = query.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (...texts: (string | undefined)[]): boolean => {
    const text = texts.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const current = selected.value;
  const found = items.value.filter((item) =>
    words.length > 0
      ? matches(item.sections?.at(-1) ?? item.file, item.key, item.name, item.detail, item.words)
      : !item.quiet || item === current,
  );
  const listed = words.length > 0 ? found.slice(0, mostRows) : found;
  const rows = rowsBy(listed, ({ group, sections, file }) => (group === undefined && !sections ? file : undefined));
  const paths = useComputed(() => [...new Set([...gameFiles.value, ...unsaved.value])]).value;
  const shown = paths.filter((path) => rows.has(path) || matches(path));
  useLayoutEffect(() => {
    if (current?.sections) revealSections(current.sections);
    else if (current && !current.group) reveal(current.file);
  }, [current?.id]);

  function onKeyDown(event: KeyboardEvent): void {
    const move = event.key === "Enter" && event.target instanceof HTMLInputElement ? 0 : moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const next = found[Math.max(found.findIndex(({ id }) => id === selected.peek()?.id) + move, 0)];
    if (next) choose(next);
  }

  return (
    <nav class="files" aria-label="Files" onKeyDown={onKeyDown}>
      <input
        id="search"
        type="search"
        placeholder="Search  ( / )"
        aria-label="Search"
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
      <div class="scroll">
        <Sections rows={listed} depth={0} showsAll={words.length > 0} />
        {[...rowsBy(listed, ({ group }) => group)].map(([heading, own]) => (
          <div key={heading} role="group" aria-label={heading}>
            <div class="file heading">{heading}</div>
            <RowList rows={own} />
          </div>
        ))}
        <FolderContents folder={treeOf(shown)} rows={rows} showsAll={words.length > 0} />
        {listed.length + shown.length === 0 && <p class="hint">Nothing matches.</p>}
        {found.length > listed.length && <p class="hint">Type more to see the other {found.length - listed.length}.</p>}
        {unread.value.length > 0 && (
          <div class="hint">
            <p>Search and findings cover only the files that have been read.</p>
            <Button
              label={`Read the other ${counted(unread.value.length, "file")}`}
              onClick={() => inTurn(() => readFiles([...openFile.peek().keys()]))}
            />
          </div>
        )}
      </div>
    </nav>
  );
}
