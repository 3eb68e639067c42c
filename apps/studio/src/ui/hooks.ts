/** How an editor reaches the library, the transport and dropped files. */
import { batch } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { performance, playing, seek, time, type Performance } from "../playback/transport";
import { messageOf } from "../workspace/notices";
import { dropHandlers, type DropHandler } from "../workspace/opening";
import { files } from "../workspace/state";

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/** Runs `load` again whenever `inputs` or the open files change. The old value stays on show until the new is in. */
export function useLibrary<T>(load: () => Promise<T>, inputs: readonly unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLoaded({ value }),
      (error: unknown) => wanted && setLoaded({ error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [files.value, ...inputs]);
  return loaded;
}

/** Gives the transport something to play. It goes back to the start when `subject` changes, but not on an edit. */
export function usePerformance(subject: string, { duration, rate, firstTick, sound }: Performance): void {
  useEffect(() => {
    batch(() => {
      performance.value = { duration, rate, firstTick, sound };
      seek(time.peek());
    });
  }, [duration, rate, firstTick, sound]);
  useEffect(() => seek(0), [subject]);
  useEffect(
    () => () => {
      playing.value = false;
    },
    [],
  );
}

/** Offers this editor the dropped files that are no game's own: recordings, glTF scenes. */
export function useDrop(handler: DropHandler): void {
  const latest = useRef(handler);
  latest.current = handler;
  useEffect(() => {
    const current: DropHandler = (dropped) => latest.current(dropped);
    dropHandlers.add(current);
    return () => {
      dropHandlers.delete(current);
    };
  }, []);
}
