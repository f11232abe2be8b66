// The state of the link to Python, which either kind of backend keeps up to date.
import { signal } from "@preact/signals";
import type { Reply } from "../messages";

/** Counts the times that a language server has become ready. It is 0 while there is none. */
export const languageServer = signal(0);
export const isStopped = signal(false);
/** What is being fetched or started, and the share that is done. */
export const loading = signal<{ words: string; share: number } | null>(null);

export function refused(code: string, message: string, hint = ""): Reply {
  return { error: [{ code, message, hint }] };
}
