// The scene: a picture of a hole in a game that has no map, with its hazards and the balls on it.
import type { Point } from "../board/grid";
import type { RoundView } from "../messages";
import { Ball, type Lying } from "./ball";

const TEE: Point = [150, 368];
const CUP: Point = [196, 78];
const TREES = [
  [34, 330, 24],
  [14, 286, 19],
  [52, 262, 15],
  [286, 350, 22],
  [318, 312, 18],
  [300, 214, 20],
  [326, 180, 15],
  [44, 64, 22],
  [84, 34, 16],
  [12, 104, 16],
  [300, 30, 18],
  [-40, 200, 26],
  [-70, 340, 20],
  [390, 120, 25],
  [400, 290, 21],
  [-90, 70, 22],
];
const ON_GREEN: Point[] = [
  [172, 100],
  [226, 96],
  [166, 66],
  [228, 62],
];
const BY_KIND: Record<string, Point> = { sand: [122, 116], water: [246, 166], rough: [92, 214] };

/** `aside` keeps it clear of the other balls. */
function placeOf({ lie, strokes, score }: Lying, ball: number, aside: number, par: number): Point {
  if (score) return CUP;
  if (lie === "green") return ON_GREEN[ball % 4] ?? CUP;
  if (!strokes) return [TEE[0] + aside, TEE[1]];
  const [x, y] = BY_KIND[/bunker/.test(lie) ? "sand" : lie] ?? [0, 0];
  if (x) return [x + aside / 1.5, y];
  const way = 1 - (1 - 1 / par) ** (1.7 * strokes);
  return [150 + 26 * way + aside, 340 - 210 * way];
}

export function Scene({ round, balls }: { round: RoundView; balls: Lying[] }) {
  const present = round.outline.holes[round.hole - 1]?.hazards ?? [];
  const has = (kind: string) =>
    round.outline.hazards.some((each) => each.kind === kind && present.includes(each.name));
  const par = round.balls[0]?.pars[round.hole - 1] ?? 4;
  // Every other hole bends the other way.
  const isMirrored = round.hole % 2 === 0;
  const turned = ([x, y]: Point): Point => [isMirrored ? 330 - x : x, y];
  const [cupX, cupY] = turned(CUP);
  return (
    <svg class="scene" viewBox="0 0 330 410" role="img" aria-label={round.heading[0]}>
      <g transform={isMirrored ? "matrix(-1 0 0 1 330 0)" : undefined}>
        <path
          class="fairway"
          d={
            par > 3
              ? "M150 322c-48 0-52-50-36-92s18-70 34-104c-14-70 20-96 56-94s66 44 36 92c-30 26-40 56-42 96s4 102-48 102z"
              : "M176 172c-34-4-38-28-32-50-10-66 24-92 60-90s66 44 36 92c-20 18-30 52-64 48z"
          }
        />
        <path class="green" d="M148 84c0-28 26-42 54-40s48 18 44 42-26 34-52 34-46-12-46-36z" />
        {has("sand") && (
          <path
            class="sand"
            d="M100 112c2-16 22-22 30-12s18 14 12 26-18 6-26 8-18-8-16-22zM254 62c8-12 24-4 24 10s-4 30-16 26-2-14-6-22-6-8-2-14z"
          />
        )}
        {has("water") && (
          <g class="water">
            <path d="M214 166c6-26 40-34 60-22s16 34 0 48-20 32-40 24-24-28-20-50z" />
            <path class="waves" d="M230 168q4-5 8 0t8 0t8 0M238 188q4-5 8 0t8 0" />
          </g>
        )}
        {has("bounds") && (
          <path class="stakes" d="M72 310v-14M66 240v-14M64 190v-14M68 140v-14M80 96v-14" />
        )}
        <rect class="fairway" x="104" y="348" width="92" height="40" rx="10" />
        {TREES.map(([x = 0, y = 0, r = 0]) => (
          <g key={x * y} class="tree" transform={`translate(${x} ${y}) scale(${r / 18})`}>
            <path d="M-6-14a7 7 0 0 1 12 0a7 7 0 0 1 9 9a7 7 0 0 1-1 12a7 7 0 0 1-9 8a7 7 0 0 1-11 0a7 7 0 0 1-8-9a7 7 0 0 1-1-12a7 7 0 0 1 9-8z" />
          </g>
        ))}
      </g>
      <g class="marker cup" transform={`translate(${cupX} ${cupY - 5})`}>
        <ellipse cy="5" rx="8" ry="5" />
        <path d="M0 5v-48h28l-5 10l5 10h-28" />
        <text x="12" y="-33">
          {round.hole}
        </text>
      </g>
      {balls.map((lying, ball) => (
        <Ball
          key={`${round.hole} ${ball}`}
          ball={ball}
          at={turned(placeOf(lying, ball, 27 * (ball - (balls.length - 1) / 2), par))}
          isDown={!!lying.score}
        />
      ))}
    </svg>
  );
}
