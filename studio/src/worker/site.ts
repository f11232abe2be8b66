// What `golfc studio --build` writes in site.json, and what passes between page and worker.

export interface Part {
  file: string;
  bytes: number;
  /** The top-level modules in it. */
  modules: string[];
  /** What is said while it loads. */
  words: string;
}

export interface Site {
  /** Changes with any of the site's files. */
  version: string;
  /** The folder of Pyodide's own files. */
  runtime: string;
  /** The first is loaded at the start, and each other when one of its modules is first imported. */
  parts: Part[];
  /** The answers that need no Python. */
  answers: Record<string, unknown>;
  /** The questions that solve nothing. */
  quick: string[];
}

export type ToWorker =
  | { site: Site; role: "solver" | "language" }
  | { id: number; ask: string; details: string }
  | { id: number; task: string }
  | { lsp: string }
  | { solved: number; reply: string | null };

export type FromWorker =
  | { loading: { words: string; share: number } | null }
  | { id: number; answer: string | null }
  | { lsp: string }
  | { solve: number; task: string }
  | { ready: true }
  | { failed: string };

/** Sites in different folders of one host must not clear each other's caches. */
export const cachePrefix = (folder: string) => `golfc ${folder} `;
