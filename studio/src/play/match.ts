// The match: the round being played at a desk. It is kept at every step, so a reload resumes it.
import { batch, signal } from "@preact/signals";
import { ask, complain, messageOf, notify } from "../backend/ask";
import { keep, recall } from "../backend/storage";
import type { Act, Answer, Hint, Player, RoundView, Texts } from "../messages";

// How long each stroke is shown for, when several come together.
const BEAT_MS = 900;
const BEGUN_ON = " begun on";

export class Match {
  readonly saved = signal<string | null>(null);
  readonly round = signal<RoundView | null>(null);
  /** How many of the hole's strokes have been shown. */
  readonly shown = signal(0);
  readonly hints = signal<Hint[] | null>(null);
  readonly isBusy = signal(false);
  /** Why the kept round could not be resumed. */
  readonly trouble = signal<string | null>(null);
  private key = "";
  private timer = 0;

  constructor(
    private readonly folder: string,
    place: string,
  ) {
    this.key = this.keyFor(place);
    this.saved.value = recall(this.key);
  }

  get isUnderWay(): boolean {
    return !!this.saved.value && !this.round.value?.finished;
  }

  get isShowing(): boolean {
    return this.shown.value < (this.round.value?.beats.length ?? 0);
  }

  close(): void {
    clearTimeout(this.timer);
  }

  moveTo(place: string): void {
    for (const part of ["", BEGUN_ON]) {
      const kept = recall(this.key + part);
      keep(this.key + part, null);
      keep(this.keyFor(place) + part, kept);
    }
    this.key = this.keyFor(place);
  }

  /** Whether the round was begun on some other version of this course. */
  predates(course: Texts): boolean {
    return (recall(this.key + BEGUN_ON) ?? markOf(course)) !== markOf(course);
  }

  /** Puts another round in this one's place, or none. */
  adopt(saved: string | null): void {
    keep(this.key, saved);
    keep(this.key + BEGUN_ON, null);
    batch(() => {
      [this.saved.value, this.round.value, this.trouble.value] = [saved, null, null];
    });
  }

  async start(course: Texts, format: string, players: Player[]): Promise<void> {
    const round = await ask("start", { course, format, players });
    keep(this.key + BEGUN_ON, markOf(course));
    this.show(round);
  }

  async act(act: Act, answer?: Answer): Promise<void> {
    const [round, kept] = [this.saved.value, recall<string>(this.key)];
    if (!round || this.isBusy.value) return;
    this.isBusy.value = true;
    try {
      // Another tab has played on, and this one must not take the round back.
      const isBehind = kept !== null && kept !== round;
      if (isBehind) notify("This round has gone on in another tab, so here it is as it stands.");
      this.show(
        await ask("play", isBehind ? { round: kept, act: "resume" } : { round, act, answer }),
      );
    } catch (error) {
      if (this.round.value) complain(error);
      else this.trouble.value = messageOf(error);
    }
    this.isBusy.value = false;
  }

  hint = async () => {
    const round = this.saved.value;
    const hints = round && (await ask("hint", { round }).catch(complain));
    if (hints && round === this.saved.value) this.hints.value = hints;
  };

  skip = () => {
    this.shown.value = this.round.value?.beats.length ?? 0;
  };

  private show(round: RoundView): void {
    if (!keep(this.key, round.saved)) {
      keep(this.key, null);
      notify(
        "This browser has no room to keep the round. To come back to it, save it from the card.",
      );
    }
    clearTimeout(this.timer);
    const isNewHole = round.hole !== this.round.value?.hole;
    batch(() => {
      [this.saved.value, this.round.value, this.hints.value] = [round.saved, round, null];
      this.trouble.value = null;
      this.shown.value = Math.min(round.old + (isNewHole ? 0 : 1), round.beats.length);
    });
    const next = () => {
      if (!this.isShowing) return;
      this.timer = window.setTimeout(() => {
        if (this.isShowing) this.shown.value++;
        next();
      }, BEAT_MS);
    };
    next();
  }

  /** A shared course's place is the whole of it, so that is hashed. */
  private keyFor(place: string): string {
    return `${this.folder}:round:${place.startsWith("shared=") ? hash(place) : place}`;
  }
}

function hash(text: string): number {
  return [...text].reduce((total, letter) => (total * 33 + letter.charCodeAt(0)) % 2 ** 47, 0);
}

const markOf = ({ files }: Texts) => hash(Object.values(files).sort().join());
