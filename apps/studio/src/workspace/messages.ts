/** What the page has to tell. Problems stay until they are dismissed, and news until the next news. */
import { signal } from "@preact/signals";
import type { Finding } from "../library/types";
import { withoutScratch } from "./verbs";
import { plainAdvice, plainMessage } from "./wording";

export interface Message {
  severity: "error" | "warning" | "news";
  text: string;
  /** Long lists, which are folded away under their headings. */
  lists?: Record<string, readonly string[]>;
}

export const messages = signal<readonly Message[]>([]);

export function dismiss(message: Message): void {
  messages.value = messages.peek().filter((other) => other !== message);
}

/** The newest is first. One that is said again moves up, and isn't shown twice. */
export function show(message: Message): void {
  const isOutdated = ({ severity, text }: Message): boolean =>
    text === message.text || (severity === "news" && message.severity === "news");
  messages.value = [message, ...messages.peek().filter((other) => !isOutdated(other))];
}

export const tell = (text: string, lists?: Message["lists"]): void => show({ severity: "news", text, lists });
export const warn = (text: string, lists?: Message["lists"]): void => show({ severity: "warning", text, lists });

export const messageOf = (error: unknown): string =>
  plainMessage(error instanceof Error ? error.message : String(error));

export const reportFailure = (error: unknown): void => show({ severity: "error", text: messageOf(error) });

/** Lets work run on from an event handler, and shows its error if it fails. */
export function attempt(work: unknown): void {
  if (work instanceof Promise) work.catch(reportFailure);
}

/** A finding's file and member. What the command line places at an option has no file. */
export const placeOf = ({ file, member }: Finding): string =>
  [file.startsWith("-") ? "" : withoutScratch(file), member].filter(Boolean).join(": ");

/** Shows what a verb warned of. Many warnings of one kind are one message. */
export function reportFindings(findings: readonly Finding[]): void {
  const warnings = findings.filter(({ severity }) => severity !== "note");
  const sentence = (finding: Finding) => [placeOf(finding), plainMessage(finding.message)].filter(Boolean).join(": ");
  for (const code of new Set(warnings.map((finding) => finding.code))) {
    const [first, ...others] = warnings.filter((finding) => finding.code === code);
    if (first) warn(`${sentence(first)}\n${plainAdvice(first.fix)}`.trim(), { "More like it": others.map(sentence) });
  }
}
