// The document: one course's text, its one undo history, its libraries, and its saving.
import { isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { ChangeSet } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import { batch, computed, signal } from "@preact/signals";
import { ask, complain, messageOf, notify, Refusal } from "../backend/ask";
import { keep } from "../backend/storage";
import type { Texts } from "../messages";
import { type Change, changesBetween, merged } from "./changes";
import { makeEditor, showing } from "./editor";
import { save } from "./saving";

const SAVE_MS = 300;
const WATCH_MS = 1000;

export class CourseDocument {
  readonly view: EditorView;
  readonly path = signal("");
  readonly text = signal("");
  readonly libraries = signal<Record<string, string>>({});
  readonly course = computed<Texts>(() => ({
    path: this.path.value,
    files: { ...this.libraries.value, [this.path.value]: this.text.value },
  }));
  /** What the file holds. It is null for an example or a shared course, until that is changed. */
  readonly stored = signal<string | null>(null);
  /** Why the last save failed. */
  readonly trouble = signal<string | null>(null);
  readonly depths = signal({ undo: 0, redo: 0 });
  /** Whether the last change was typed, and so may be one of many. */
  isTyping = false;

  private readonly opening = signal("");
  private uses: string[] = [];
  private readonly draftKey: string;
  private readonly watch: number;
  private saveTimer = 0;
  private sending: string | null = null;
  private work: Promise<unknown> = Promise.resolve();
  private edits: Promise<unknown> = Promise.resolve();
  private readonly trackers = new Set<{ changes: ChangeSet }>();

  constructor(folder: string, course: Texts, isStored: boolean) {
    const { [course.path]: given = "", ...libraries } = course.files;
    this.view = makeEditor(given, (update) => this.changed(update));
    this.text.value = this.opening.value = this.view.state.doc.toString();
    this.path.value = course.path;
    this.libraries.value = libraries;
    this.stored.value = isStored ? given : null;
    this.draftKey = `${folder}:draft:${Date.now()}-${Math.random()}`;
    this.watch = window.setInterval(() => this.sync(), WATCH_MS);
  }

  get isUnsaved(): boolean {
    return this.text.value !== (this.stored.value ?? this.opening.value);
  }

  async close(): Promise<void> {
    clearInterval(this.watch);
    await this.edits;
    await this.sync();
    this.view.destroy();
  }

  undo = () => undo(this.view);
  redo = () => redo(this.view);

  /** The course as it would be after these changes. */
  courseWith(changes: Change[]): Texts {
    const [{ path, files }, { state }] = [this.course.value, this.view];
    return {
      path,
      files: { ...files, [path]: state.changes(changes).apply(state.doc).toString() },
    };
  }

  /** One step of the undo history, which the text pane points out. */
  change(changes: Change[]): void {
    const set = this.view.state.changes(changes);
    const annotations = isolateHistory.of("full");
    if (!set.empty) this.view.dispatch({ changes: set, annotations, effects: showing(set) });
  }

  replace(text: string): void {
    this.change(changesBetween(this.text.value, text));
  }

  /** Has Python make a change, in its turn, and again if the text has moved on meanwhile. */
  edit(change: string, details: object): Promise<boolean> {
    const attempt = async (): Promise<boolean> => {
      const course = this.course.value;
      const text = await ask("edit", { course, change, details });
      if (course.files[course.path] !== this.text.value) return attempt();
      this.replace(text);
      return true;
    };
    const done = this.edits.then(attempt).catch((error) => {
      complain(error);
      return false;
    });
    this.edits = done;
    return done;
  }

  /** Gathers every change from now on, so that a place in today's text can be found later. */
  track(): { changes: ChangeSet; stop(): void } {
    const tracker = {
      changes: ChangeSet.empty(this.view.state.doc.length),
      stop: () => void this.trackers.delete(tracker),
    };
    this.trackers.add(tracker);
    return tracker;
  }

  /** Reads these libraries, and follows them from now on. */
  async use(paths: string[]): Promise<void> {
    if (paths.join("\n") === this.uses.join("\n")) return;
    this.uses = paths;
    await this.readLibraries(complain);
  }

  private async readLibraries(refused: (error: unknown) => void): Promise<void> {
    // A shared course has only the libraries that came with it.
    if (this.stored.value === null) return;
    const [uses, found] = [this.uses, {} as Record<string, string>];
    for (const path of uses) {
      const text = await ask("read", { path }).catch((error) => {
        if (error instanceof Refusal && error.code === "stopped") throw error;
        return refused(error);
      });
      if (typeof text === "string") found[path] = text;
    }
    const isNew = JSON.stringify(found) !== JSON.stringify(this.libraries.value);
    if (isNew && uses === this.uses) this.libraries.value = found;
  }

  private changed({ state, changes, transactions }: ViewUpdate): void {
    for (const tracker of this.trackers) tracker.changes = tracker.changes.compose(changes);
    this.isTyping = transactions.some((t) => t.isUserEvent("input") || t.isUserEvent("delete"));
    batch(() => {
      this.text.value = state.doc.toString();
      this.depths.value = { undo: undoDepth(state), redo: redoDepth(state) };
    });
    this.keepDraft();
    clearTimeout(this.saveTimer);
    this.saveTimer = window.setTimeout(() => this.sync(), SAVE_MS);
  }

  private draft() {
    const stored = this.stored.value;
    const bases = stored === null ? [] : [stored, this.sending ?? stored];
    return { course: this.course.value, bases };
  }

  private keepDraft(): void {
    keep(this.draftKey, this.isUnsaved ? this.draft() : null);
  }

  private sync(): Promise<unknown> {
    this.work = this.work.then(async () => {
      try {
        await (this.isUnsaved ? this.write() : this.follow());
        this.trouble.value = null;
      } catch (error) {
        this.trouble.value = messageOf(error);
      }
      this.sending = null;
      this.keepDraft();
    });
    return this.work;
  }

  private async write(): Promise<void> {
    const [mine, was] = [this.text.value, this.path.value];
    this.sending = mine;
    const saved = await save(this.draft());
    const folder = saved.path.endsWith(`/${was}`) ? saved.path.slice(0, -was.length) : "";
    const libraries = Object.entries(this.libraries.value);
    batch(() => {
      this.path.value = saved.path;
      if (folder)
        this.libraries.value = Object.fromEntries(libraries.map(([p, t]) => [folder + p, t]));
      this.catchUp(mine, saved.text);
    });
  }

  private async follow(): Promise<void> {
    const [path, stored] = [this.path.value, this.stored.value];
    if (stored === null) return;
    const text = await ask("read", { path });
    // Some editors take a file away for a moment as they save it. The next change puts it back.
    if (text === null)
      return notifyOnce(this, `${path} is gone. Change anything to save it again.`);
    this.catchUp(stored, text);
    await this.readLibraries(() => {});
  }

  /** The file went from `was` to `now`. If typing since then clashes, the next save parts them. */
  private catchUp(was: string, now: string): void {
    const text = merged(was, this.text.value, now);
    this.stored.value = text === null ? was : now;
    if (text !== null) this.replace(text);
  }
}

const told = new WeakSet<object>();

function notifyOnce(about: object, text: string): void {
  if (!told.has(about)) notify(text);
  told.add(about);
}
