// Findings: a document's outline, mistakes and figures, asked for again whenever it changes.
import type { ChangeSet } from "@codemirror/state";
import { batch, effect, signal } from "@preact/signals";
import { ask, messageOf } from "../backend/ask";
import { isStopped } from "../backend/status";
import type { Figures, Mistake, Outline, Texts } from "../messages";
import type { CourseDocument } from "./document";

const TYPING_MS = 70;

/** An answer, and every change to the text since the question. */
interface Placed<T> {
  found: T;
  since: { changes: ChangeSet; stop(): void };
}

export class Findings {
  readonly tee = signal<string | null>(null);
  /** The hole whose heat map is wanted. */
  readonly hole = signal<number | null>(null);
  /** These two are the last good ones. */
  readonly outline = signal<Outline | null>(null);
  readonly figures = signal<Figures | null>(null);
  readonly mapStarts = signal<Placed<number[]> | null>(null);
  readonly mistakes = signal<Placed<Mistake[]> | null>(null);
  /** The texts that `mistakes` are about, and those that `figures` are. */
  readonly checked = signal<Texts | null>(null);
  readonly solved = signal<Texts | null>(null);
  /** Why there is no answer, such as its being cancelled. */
  readonly failure = signal<string | null>(null);

  private readonly outlined = signal<Texts | null>(null);
  private readonly tries = signal(0);
  private readonly stops: (() => void)[];

  constructor(private readonly doc: CourseDocument) {
    this.stops = [
      this.follow(
        () => doc.course.value,
        (course) => this.readOutline(course),
      ),
      this.follow(
        () => ({ course: this.outlined.value, tee: this.tee.value, hole: this.hole.value }),
        (question) => this.solve(question),
      ),
    ];
  }

  close(): void {
    for (const stop of this.stops) stop();
  }

  retry = () => {
    this.tries.value++;
  };

  get isSound(): boolean {
    return this.solved.value === this.doc.course.value;
  }

  get isWorking(): boolean {
    return this.checked.value !== this.doc.course.value && !this.failure.value;
  }

  /** One question at a time, and only ever the latest. */
  private follow<T>(question: () => T, answer: (asked: T) => Promise<void>): () => void {
    let next: [T] | null = null;
    let isBusy = false;
    const run = async () => {
      isBusy = true;
      await new Promise((resolve) => setTimeout(resolve, this.doc.isTyping ? TYPING_MS / 2 : 0));
      const [asked] = next as [T];
      next = null;
      await answer(asked).catch((error) => {
        this.failure.value = messageOf(error);
      });
      isBusy = false;
      if (next) void run();
    };
    return effect(() => {
      void this.tries.value;
      if (isStopped.value) return;
      next = [question()];
      if (!isBusy) void run();
    });
  }

  private async readOutline(course: Texts): Promise<void> {
    this.failure.value = null;
    const since = this.doc.track();
    const { uses, outline, map_starts } = await ask("outline", { course });
    await this.doc.use(uses);
    // With a library newly read, it is about to be asked again.
    const paths = (texts: Texts) => Object.keys(texts.files).join();
    if (paths(course) !== paths(this.doc.course.value)) return since.stop();
    batch(() => {
      this.outlined.value = course;
      if (!outline) return since.stop();
      this.outline.value = outline;
      this.mapStarts.value?.since.stop();
      this.mapStarts.value = { found: map_starts, since };
      if (this.tee.value && !(this.tee.value in outline.tees)) this.tee.value = null;
    });
  }

  private async solve(asked: { course: Texts | null; tee: string | null; hole: number | null }) {
    const { course } = asked;
    if (course !== this.doc.course.value) return;
    const since = this.doc.track();
    const { mistakes, figures } = await ask("figures", { ...asked, course });
    batch(() => {
      this.mistakes.value?.since.stop();
      this.mistakes.value = { found: mistakes, since };
      this.checked.value = course;
      this.failure.value = null;
      if (!figures) return;
      this.figures.value = figures;
      this.solved.value = course;
    });
  }
}
