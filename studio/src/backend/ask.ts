// Asking: typed questions to whichever backend this page has, and telling the user of refusals.
import { signal } from "@preact/signals";
import type { Backend, Problem, Questions } from "../messages";
import { BrowserBackend } from "./browser";
import { SocketBackend } from "./socket";

export const isInBrowser = document.documentElement.dataset.host === "browser";
export const backend: Backend = isInBrowser ? new BrowserBackend() : new SocketBackend();

/** How many questions have been waiting long enough to be worth cancelling. */
export const slowQuestions = signal(0);
export const notices = signal<string[]>([]);

const SLOW_MS = 1200;
let cancellings = 0;

export class Refusal extends Error {
  readonly code: string;

  constructor(problems: Problem[]) {
    const said = problems.slice(0, 3).map((problem) => `${problem.message} ${problem.hint}`.trim());
    super(said.join(" "));
    this.code = problems[0]?.code ?? "";
  }
}

export async function ask<Name extends keyof Questions>(
  name: Name,
  details: Questions[Name][0] = {},
): Promise<Questions[Name][1]> {
  const before = cancellings;
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    slowQuestions.value++;
  }, SLOW_MS);
  const reply = await backend.ask(name, details);
  clearTimeout(timer);
  if (isSlow) slowQuestions.value--;
  if ("result" in reply) return reply.result as Questions[Name][1];
  const cancelled = { code: "cancelled", message: "That was cancelled.", hint: "" };
  throw new Refusal(cancellings > before ? [cancelled] : reply.error);
}

export function cancel(): void {
  cancellings++;
  void backend.ask("cancel", {});
}

export function notify(text: string): void {
  notices.value = [...notices.value.filter((old) => old !== text), text].slice(-3);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function complain(error: unknown): void {
  notify(messageOf(error));
}
