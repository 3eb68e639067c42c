/** How an editor reaches the library and the transport. */
import { batch } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Finding } from "../library/types";
import { performance, playing, seek, time, type Performance } from "../playback/transport";
import { editorFindings } from "../workspace/findings";
import { messageOf } from "../workspace/messages";
import { busy, queueEmpty, working } from "../workspace/queue";

export interface Loaded<T> {
  /** For this very subject. After an edit it is the old one, until the new is in. */
  value?: T;
  /** For any subject. A picture may go on showing it, but nothing may be edited through it. */
  last?: T;
  error?: string;
  /** Whether this subject has its value or its error. */
  isLoaded: boolean;
}

/**
 * Loads what an editor shows of a `subject`, and again whenever one of `inputs` changes. Name the files that it
 * reads with `versionOf`. It waits for the edits that are under way.
 */
export function useLibrary<T>(load: () => Promise<T>, subject: string, inputs: readonly unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<{ subject?: string; last?: T; error?: string }>({});
  useLayoutEffect(() => {
    let wanted = true;
    async function refresh(): Promise<void> {
      await queueEmpty();
      // The last edit's own redraw may still replace this load.
      await new Promise((resolve) => setTimeout(resolve));
      const outcome = !wanted
        ? undefined
        : await load().then(
            (last) => ({ last }),
            (error: unknown) => ({ error: messageOf(error) }),
          );
      if (wanted) setLoaded({ subject, ...outcome });
    }
    void working(refresh());
    return () => {
      wanted = false;
    };
  }, [subject, ...inputs]);
  const { last, error } = loaded;
  return loaded.subject === subject ? { value: last, last, error, isLoaded: true } : { last, isLoaded: false };
}

/** Lists findings that `check` has no file for, for as long as the editor is in view. */
export function useEditorFindings(found: readonly Finding[]): void {
  useEffect(() => {
    editorFindings.value = found;
    return () => void (editorFindings.value = []);
  }, [JSON.stringify(found)]);
}

/** An address for a PNG file, for as long as it is on show. */
export function usePictureUrl(png: Blob | undefined): string | undefined {
  const url = useMemo(() => png && URL.createObjectURL(png.slice(0, png.size, "image/png")), [png]);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  return url;
}

/** A value, or what the person has just set it to, until the page has caught up with that. */
export function usePending<T>(value: T): [shown: T, expect: (next: T) => void] {
  const pending = useRef<{ value: T }>(undefined);
  const [, redraw] = useState({});
  if (pending.current && !busy.value) pending.current = undefined;
  function expect(next: T): void {
    pending.current = { value: next };
    redraw({});
  }
  return [pending.current ? pending.current.value : value, expect];
}

/** Gives the transport something to play. It goes back to the start when `subject` changes, but not on an edit. */
export function usePerformance(subject: string, { duration, rate, firstTick, sound }: Performance): void {
  useLayoutEffect(() => {
    batch(() => {
      performance.value = { duration, rate, firstTick, sound };
      seek(time.peek());
    });
  }, [duration, rate, firstTick, sound]);
  useLayoutEffect(() => seek(0), [subject]);
  useEffect(
    () => () => {
      playing.value = false;
    },
    [],
  );
}

/** The reference for a dialog that is open for as long as it is drawn. The keyboard goes to it, or to `focused`. */
export function useModal(focused?: string) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    (focused ? element?.querySelector<HTMLElement>(focused) : element)?.focus();
    return () => element?.close();
  }, [focused]);
  return dialog;
}
