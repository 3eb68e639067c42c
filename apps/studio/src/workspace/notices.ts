import { signal } from "@preact/signals";

export interface Notice {
  /** A report is the command line's summary, whose columns need a fixed-width font. */
  kind: "error" | "info" | "report";
  text: string;
}

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** An error or a report stays until it is dismissed. Other news fades once there has been time to read it. */
export function notify(text: string, kind: Notice["kind"] = "info"): void {
  const notice = { kind, text: text.trimEnd() };
  notices.value = [...notices.value.filter((other) => other.text !== notice.text), notice].slice(-3);
  if (kind === "info") setTimeout(() => dismiss(notice), 3000 + 40 * text.length);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Lets work run on from an event handler, and shows its error if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => notify(messageOf(error), "error"));
}
