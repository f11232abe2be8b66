// Messages: every question that the page can ask, and its answer. golfc/studio/session.py answers
// those about golf, and the host those about files.

export type Square = [row: number, column: number];

/** A course's path, and its text and its libraries' by theirs. */
export interface Texts {
  path: string;
  files: Record<string, string>;
}

export interface Problem {
  code: string;
  message: string;
  hint: string;
}

export interface Hello {
  /** Null where courses are kept in the browser. */
  folder: string | null;
  key: string;
  front: { file?: string; example?: string; course?: Texts };
}

export interface Library {
  shipped: { kind: string; name: string; about: string; with: "dice" | "board"; text: string }[];
  starters: { kind: string; about: string; text: string }[];
  formats: { name: string; title: string; fewest: number; most: number; catch_up: boolean }[];
}

export interface Swatch {
  character: string;
  name: string;
  colour: string;
  ground: string;
  ink: string;
  edge: string | null;
  mark: string;
}

export interface MapOutline {
  rows: string[];
  is_hex: boolean;
  is_own: boolean;
  holes: number[];
  grass: string;
  terrains: Swatch[];
  markers: { character: string; kind: "tee" | "cup"; holes: number[] }[];
}

export interface HoleOutline {
  number: number;
  name: string | null;
  par: number[];
  unit: "yards" | "metres";
  lengths: number[];
  hazards: string[];
  green: string | null;
}

export interface Hazard {
  name: string;
  kind: string;
  svg?: string;
  letters?: string;
}

export interface Outline {
  title: string;
  game: string;
  on_board: boolean;
  /** Whether something lasts the round, so that no hole can be solved alone. */
  has_memory: boolean;
  tees: Record<string, string>;
  golfers: string[];
  hazards: Hazard[];
  greens: string[];
  holes: HoleOutline[];
  maps: MapOutline[];
}

export interface Mistake {
  severity: "error" | "warning";
  message: string;
  hint: string | null;
  where: string;
  span: [number, number] | false | null;
  fix: { from: number; to: number; insert: string } | false | null;
}

/** Whose figures are wanted. Null is the course's first. */
export interface Whose {
  tee: string | null;
  golfer: string | null;
}

export interface Figures {
  par: number;
  mean: number;
  under_par: number;
  /** Nine rounds in ten score from the one to the other. */
  likely: [number, number];
  chances: [score: number, chance: number][];
  holes: { par: number; mean: number; index: number }[];
}

/** The hole that is being painted. */
export interface HoleFigures {
  number: number;
  par: number;
  mean: number;
  /** Null where no ball rests, and negative where one may never be holed. */
  to_go: (number | null)[][];
}

export interface Checked {
  mistakes: Mistake[];
  hole: HoleFigures | null;
}

export interface RuleOffer {
  name: string;
  title: string;
  description: string | null;
  holes: number[];
  brings: string[];
}

/** A course that golfc has written or changed, and what it says of that. */
export interface Made {
  text: string;
  account: string[];
}

export interface Player {
  name: string;
  who: "person" | "best" | "casual";
  handicap: number;
  tee: string | null;
  golfer: string | null;
}

export interface Beat {
  ball: number;
  dice: { name: string; face: string; colour: string | null }[];
  lines: string[];
  path: Square[];
  lie: string | null;
  strokes: number;
  finished: Record<number, [score: number, term: string]>;
}

export type Answer = string | number;

export type Act = "resume" | "answer" | "undo" | "pick_up" | "concede";

export interface Option {
  answer: Answer;
  words: string;
  square: Square | null;
}

export interface Hint {
  answer: Answer;
  to_go: number | null;
  /** Where the ball may end, and how likely each place is. */
  scatter: [Square, number][];
}

export interface RoundView {
  saved: string;
  outline: Outline;
  format: string;
  hole: number;
  heading: string[];
  facts: string;
  balls: {
    name: string;
    pars: number[];
    scores: number[];
    received: number[];
    tee: Square | null;
  }[];
  cup: Square | null;
  beats: Beat[];
  /** How many of the beats the page has shown before. */
  old: number;
  question: {
    kind: string;
    ball: number;
    player: string;
    lie: string;
    options: Option[];
    /** What lasts from stroke to stroke, and what this one has shown so far. */
    counters: Record<string, Answer>;
    so_far: string;
    ways_out: ("pick_up" | "concede")[];
  } | null;
  closing: string[];
  finished: boolean;
  standing: string;
  can_undo: boolean;
}

type OfCourse<More = unknown> = { course: Texts } & More;
type OfWhose<More> = OfCourse<{ whose: Whose } & More>;

export interface Questions {
  hello: [unknown, Hello];
  list: [unknown, string[]];
  read: [{ path: string }, string | null];
  write: [{ path: string; text: string; was: string | null }, boolean];
  /** Stops whatever is being solved. */
  cancel: [unknown, null];

  library: [unknown, Library];
  decode: [{ name: string; data: string }, string];
  outline: [OfCourse, { uses: string[]; outline: Outline | null; map_starts: number[] }];
  edit: [OfCourse<{ change: string; details: object }>, string];
  rules: [OfCourse, RuleOffer[]];

  figures: [OfWhose<{ hole: number | null }>, Checked & { figures: Figures | null }];
  /** One hole of a board, which is quick enough to follow the brush. */
  hole: [OfWhose<{ hole: number }>, Checked];
  worth: [OfWhose<{ name: string; on: boolean }>, number];
  tune: [OfCourse<{ tee: string | null; target: number }>, Made];
  generate: [{ game: string; holes: number; difficulty: string }, Made];
  convert: [{ name: string; data: string; game: string; which: string; guess_pars: boolean }, Made];
  pages: [
    OfWhose<{ round: string | null; logo: string | null; [option: string]: unknown }>,
    string[],
  ];
  start: [OfCourse<{ format: string; players: Player[] }>, RoundView];
  play: [{ round: string; act: Act; answer?: Answer }, RoundView];
  hint: [{ round: string }, Hint[]];
}

export type Reply = { result: unknown } | { error: Problem[] };

/** All that the page knows of where Python runs. */
export interface Backend {
  ask(name: keyof Questions, details: unknown): Promise<Reply>;
  /** Says that the course is about to be edited, in case that needs anything started. */
  prepare(): void;
  /** The language server's messages, each way. */
  tell(message: string): void;
  hear: (message: string) => void;
}
