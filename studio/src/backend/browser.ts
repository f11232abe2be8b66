// The backend with nothing installed: files in the browser's storage, and Python in workers.
//
// One worker solves, and is ended to cancel. Another is started once the course is being edited,
// for the language server and the quick questions, so that those never wait for a solve.
import type { Backend, Reply } from "../messages";
import type { FromWorker, Site, ToWorker } from "../worker/site";
import { languageServer, loading, refused } from "./status";
import { keep, keysAfter, recall } from "./storage";

// The service worker fetches the site again, which must not slow the first course.
const OFFLINE_MS = 3000;
const FILE = "browser:file:";
const NO_ROOM = refused(
  "cannot-write",
  "This browser has no room to keep the course, or is set to keep nothing.",
  "Save it to a file.",
);

class PythonWorker {
  isReady = false;
  hasEnded = false;
  private readonly worker = new Worker("python.js", { type: "module" });
  private readonly waiting = new Map<number, (answer: string | null) => void>();
  private count = 0;
  /** Why it ended. */
  reason = "";

  constructor(site: Site, role: "solver" | "language", hear: (message: FromWorker) => void) {
    this.worker.onerror = () => this.end("Its worker could not be started.");
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("ready" in data) this.isReady = true;
      if ("failed" in data) this.end(data.failed);
      if ("id" in data) {
        this.waiting.get(data.id)?.(data.answer);
        this.waiting.delete(data.id);
      }
      hear(data);
    };
    this.post({ site, role });
  }

  post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  /** Null if it ends first. */
  call(message: { ask: string; details: string } | { task: string }): Promise<string | null> {
    this.post({ id: ++this.count, ...message });
    return new Promise((resolve) => this.waiting.set(this.count, resolve));
  }

  end(reason: string): void {
    [this.hasEnded, this.isReady, this.reason] = [true, false, reason];
    this.worker.terminate();
    for (const answer of this.waiting.values()) answer(null);
  }
}

export class BrowserBackend implements Backend {
  hear = (_: string) => {};
  private readonly site: Promise<Site> = fetch("site.json").then((response) => response.json());
  private solver?: PythonWorker;
  private language?: PythonWorker;
  private isEditing = false;
  private hasSolved = false;
  private starts = 0;

  async ask(ask: string, given: unknown): Promise<Reply> {
    const { path, text, was } = given as { path: string; text: string; was: string | null };
    if (ask === "list") return { result: keysAfter(FILE) };
    if (ask === "read") return { result: recall(FILE + path) };
    if (ask === "write") {
      if (recall(FILE + path) !== was) return { result: false };
      return keep(FILE + path, text) ? { result: true } : NO_ROOM;
    }
    if (ask === "cancel") {
      this.solver?.end("It was cancelled.");
      loading.value = null;
      return { result: null };
    }
    const site = await this.site;
    const isQuick = site.quick.includes(ask) && this.language?.isReady;
    const worker = (isQuick && this.language) || this.solving(site);
    if (ask in site.answers) return { result: site.answers[ask] };
    const answer = await worker.call({ ask, details: JSON.stringify(given) });
    if (answer === null) {
      loading.value = null;
      const hint = `It needs a browser from 2025 or later, and memory to spare. ${worker.reason}`;
      return refused("solver-stopped", "golfc has stopped in this browser.", hint);
    }
    if (ask === "figures") this.settle(site);
    return JSON.parse(answer);
  }

  prepare(): void {
    this.isEditing = true;
    if (this.hasSolved) void this.site.then((site) => this.settle(site));
  }

  tell(lsp: string): void {
    this.language?.post({ lsp });
  }

  private solving(site: Site): PythonWorker {
    if (this.solver && !this.solver.hasEnded) return this.solver;
    this.solver = new PythonWorker(site, "solver", (message) => {
      if ("loading" in message) loading.value = message.loading;
      const keepOffline = () => navigator.serviceWorker?.register("offline.js").catch(() => {});
      if ("ready" in message) setTimeout(keepOffline, OFFLINE_MS);
    });
    return this.solver;
  }

  /** The second worker waits for the first figures, so as not to slow them. */
  private settle(site: Site): void {
    this.hasSolved = true;
    if (!this.isEditing || this.language) return;
    this.language = new PythonWorker(site, "language", async (message) => {
      if ("lsp" in message) this.hear(message.lsp);
      if ("ready" in message) languageServer.value = ++this.starts;
      if ("failed" in message) languageServer.value = 0;
      if ("solve" in message) {
        // After a cancel, the language server must not start the same solve again.
        const reply = this.solver?.hasEnded
          ? null
          : await this.solving(site).call({ task: message.task });
        this.language?.post({ solved: message.solve, reply });
      }
    });
  }
}
