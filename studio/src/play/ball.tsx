// Balls: where each lies after the strokes shown so far, and how each is told from the others.
import type { Point } from "../board/grid";
import type { RoundView, Square } from "../messages";

export interface Lying {
  square: Square | null;
  lie: string;
  strokes: number;
  /** Its score and what that is called, once it is finished. */
  score?: [number, string];
}

export function lyings(round: RoundView, shown: number): Lying[] {
  const balls: Lying[] = round.balls.map(({ tee }) => ({ square: tee, lie: "tee", strokes: 0 }));
  for (const beat of round.beats.slice(0, shown)) {
    const ball = balls[beat.ball] as Lying;
    ball.square = beat.path.at(-1) ?? ball.square;
    ball.lie = beat.lie ?? ball.lie;
    ball.strokes = beat.strokes;
    for (const [which, score] of Object.entries(beat.finished)) {
      (balls[Number(which)] as Lying).score = score;
    }
  }
  return balls;
}

/** A ball has a number as well as a colour. */
export function BallBadge({ ball }: { ball: number }) {
  return (
    <span class={`badge ball-${ball % 4}`} aria-hidden="true">
      {ball + 1}
    </span>
  );
}

interface BallProps {
  ball: number;
  at: Point;
  isDown: boolean;
  /** Whether it has made way for another on its square. */
  isAside?: boolean;
}

export function Ball({ ball, at, isDown, isAside }: BallProps) {
  return (
    <g
      class={`ball ball-${ball % 4} ${isDown ? "down" : isAside ? "aside" : ""}`}
      style={{ transform: `translate(${at[0]}px, ${at[1]}px)` }}
    >
      <g>
        <circle class="shadow" cx="2" cy="3" r="12" />
        <circle r="12" />
        <text>{ball + 1}</text>
      </g>
    </g>
  );
}
