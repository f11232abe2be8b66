// Findings: a document's outline, mistakes and figures, asked for again whenever it changes.
import type { ChangeSet } from "@codemirror/state";
import { batch, computed, effect, signal } from "@preact/signals";
import { ask, messageOf } from "../backend/ask";
import { isStopped } from "../backend/status";
import type { Checked, Figures, HoleFigures, Mistake, Outline, Texts, Whose } from "../messages";
import type { CourseDocument } from "./document";

const TYPING_MS = 35;

/** An answer, and every change to the text since the question. */
interface Placed<T> {
  found: T;
  since: { changes: ChangeSet; stop(): void };
}

/** Every line that may name a library. While these stay the same, so do the libraries needed. */
const usesIn = ({ files }: Texts) =>
  String(Object.entries(files).map(([path, text]) => [path, text.match(/\buse\b.*/gi)]));

export class Findings {
  readonly whose = signal<Whose>({ tee: null, golfer: null });
  /** The hole that is being painted. */
  readonly hole = signal<number | null>(null);
  /** The course as it would be if the brush were lifted now. */
  readonly stroke = signal<Texts | null>(null);
  /** These two are the last good ones. */
  readonly outline = signal<Outline | null>(null);
  readonly figures = signal<Figures | null>(null);
  /** The texts that `figures` are about. */
  readonly solved = signal<Texts | null>(null);
  /** Why there is no answer, such as its being cancelled. */
  readonly failure = signal<string | null>(null);

  /** What was found of a stroke stands in for these two until the whole course catches up. */
  readonly painted = computed(() => this.ofStroke.value?.hole ?? this.holeFigures.value);
  readonly mistakes = computed(() => {
    const [stroke, whole] = [this.ofStroke.value?.mistakes, this.allMistakes.value];
    return stroke?.length
      ? { found: stroke, at: (offset: number) => offset }
      : whole && {
          found: whole.found,
          at: (offset: number) => whole.since.changes.mapPos(offset),
        };
  });

  private readonly mapStarts = signal<Placed<number[]> | null>(null);
  private readonly ofStroke = signal<Checked | null>(null);
  private readonly holeFigures = signal<HoleFigures | null>(null);
  private readonly allMistakes = signal<Placed<Mistake[]> | null>(null);
  /** The texts that `allMistakes` are about. */
  private readonly checked = signal<Texts | null>(null);
  /** The `usesIn` the last course whose libraries have all been read. */
  private readonly uses = signal<string | null>(null);
  private readonly tries = signal(0);
  private readonly stops: (() => void)[];

  constructor(private readonly doc: CourseDocument) {
    const about = (course: Texts | null) =>
      course && usesIn(course) === this.uses.value
        ? { course, whose: this.whose.value, hole: this.hole.value }
        : null;
    this.stops = [
      this.follow(() => doc.course.value, this.readOutline),
      this.follow(() => about(doc.course.value), this.solve),
      this.follow(
        () => about(this.stroke.value),
        async (asked) => {
          // Whatever stops this will stop the whole course too, and be said then.
          const hole = asked.hole ?? 1;
          this.ofStroke.value = await ask("hole", { ...asked, hole }).catch(() => null);
        },
      ),
      effect(() => {
        if (this.ofStroke.value && !this.stroke.value && !this.isWorking)
          this.ofStroke.value = null;
      }),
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

  get isBroken(): boolean {
    return !this.isSound && !this.isWorking;
  }

  /** Where a map's opening quotes end, in the text as it is now. */
  mapStart(board: number): number {
    const starts = this.mapStarts.value;
    return starts?.since.changes.mapPos(starts.found[board] ?? 0, -1) ?? 0;
  }

  /** One question at a time, and only ever the latest. */
  private follow<T>(question: () => T | null, answer: (asked: T) => Promise<void>): () => void {
    let next: T | null = null;
    let isBusy = false;
    const run = async () => {
      isBusy = true;
      while (next) {
        // A click's question goes before the page is drawn again.
        await (this.doc.isTyping && new Promise((resolve) => setTimeout(resolve, TYPING_MS)));
        const asked: T | null = next;
        next = null;
        if (!asked) break;
        await answer(asked).catch((error) => {
          this.failure.value = messageOf(error);
        });
      }
      isBusy = false;
    };
    return effect(() => {
      void this.tries.value;
      next = isStopped.value ? null : question();
      if (!isBusy) void run();
    });
  }

  private readOutline = async (course: Texts) => {
    this.failure.value = null;
    const since = this.doc.track();
    const { uses, outline, map_starts } = await ask("outline", { course });
    await this.doc.use(uses);
    // With a library newly read, it is about to be asked again.
    const paths = (texts: Texts) => Object.keys(texts.files).join();
    if (paths(course) !== paths(this.doc.course.value)) return since.stop();
    batch(() => {
      this.uses.value = usesIn(course);
      if (!outline) return since.stop();
      this.outline.value = outline;
      this.mapStarts.value?.since.stop();
      this.mapStarts.value = { found: map_starts, since };
      const { tee, golfer } = this.whose.value;
      if ((tee && !(tee in outline.tees)) || (golfer && !outline.golfers.includes(golfer))) {
        this.whose.value = { tee: null, golfer: null };
      }
    });
  };

  private solve = async (asked: { course: Texts; whose: Whose; hole: number | null }) => {
    const since = this.doc.track();
    const { mistakes, figures, hole } = await ask("figures", asked);
    batch(() => {
      this.allMistakes.value?.since.stop();
      this.allMistakes.value = { found: mistakes, since };
      this.checked.value = asked.course;
      this.failure.value = null;
      if (!figures) return;
      this.figures.value = figures;
      this.holeFigures.value = hole;
      this.solved.value = asked.course;
    });
  };
}
