// The grid as it is drawn: where each square or hex lies, and which of them a tool covers.
import type { Square } from "../messages";

export type Point = [x: number, y: number];
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A square's height in the drawing. */
export const SIDE = 40;
const HALF_EDGE = SIDE / Math.sqrt(12);
const ROUNDING = 7;
// Each corner from the centre, clockwise from the top left, in the grid's whole units.
const SQUARE_CORNERS: Point[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const HEX_CORNERS: Point[] = [
  [-1, -1],
  [1, -1],
  [2, 0],
  [1, 1],
  [-1, 1],
  [-2, 0],
];

export const same = (a?: Square | null, b?: Square | null) =>
  !!a && !!b && a[0] === b[0] && a[1] === b[1];

export function columnName(column: number): string {
  const before = column < 26 ? "" : columnName(Math.floor(column / 26) - 1);
  return before + String.fromCharCode(65 + (column % 26));
}

export const squareName = ([row, column]: Square) => `${columnName(column)}${row + 1}`;

export function boxAround(points: Point[], margin: number): Box {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

export class Grid {
  /** The width of one of the whole units that corners are counted in. Their height is SIDE / 2. */
  private readonly unit: number;

  constructor(
    readonly height: number,
    readonly width: number,
    readonly isHex: boolean,
  ) {
    this.unit = isHex ? HALF_EDGE : SIDE / 2;
  }

  /** The whole map, with its letters and numbers. */
  get box(): Box {
    const width = this.isHex ? (3 * this.width + 1) * HALF_EDGE : this.width * SIDE;
    const height = (this.height + (this.isHex ? 0.5 : 0)) * SIDE;
    return { x: -SIDE, y: -SIDE, width: width + 1.4 * SIDE, height: height + 1.4 * SIDE };
  }

  /** The width after which the pattern of squares repeats. */
  get period(): number {
    return this.isHex ? 6 * HALF_EDGE : SIDE;
  }

  has([row, column]: Square): boolean {
    return row >= 0 && row < this.height && column >= 0 && column < this.width;
  }

  *squares(): Generator<Square> {
    for (let row = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column++) yield [row, column];
    }
  }

  centre(square: Square): Point {
    return this.scaled(this.whole(square));
  }

  /** It may be off the map. */
  at([x, y]: Point): Square {
    const guess: Square = [
      Math.floor(y / SIDE),
      Math.floor(x / (this.isHex ? 3 * HALF_EDGE : SIDE)),
    ];
    const far = (square: Square) => distance(this.centre(square), [x, y]);
    return [guess, ...this.beside(guess)].reduce((a, b) => (far(b) < far(a) ? b : a));
  }

  /** The square beyond each side, clockwise from the top, on the map or off. */
  beside([r, c]: Square): Square[] {
    if (!this.isHex)
      return [
        [r - 1, c],
        [r, c + 1],
        [r + 1, c],
        [r, c - 1],
      ];
    const low = r + (c & 1);
    return [
      [r - 1, c],
      [low - 1, c + 1],
      [low, c + 1],
      [r + 1, c],
      [low, c - 1],
      [low - 1, c - 1],
    ];
  }

  /** One square's outline, as SVG path data. */
  shape(square: Square): string {
    return `M${this.corners(square)
      .map((corner) => pair(this.scaled(corner)))
      .join("L")}z`;
  }

  /** The outline of a patch of squares, with its corners rounded. */
  outline(squares: Square[], isInside: (square: Square) => boolean): string {
    const onward = new Map<number, Point[]>();
    const key = ([x, y]: Point) => x * 1e7 + y;
    const starts: Point[] = [];
    for (const square of squares) {
      this.beside(square).forEach((beyond, side) => {
        if (isInside(beyond)) return;
        const corners = this.corners(square);
        const [from, to] = [corners[side], corners[(side + 1) % corners.length]] as [Point, Point];
        onward.set(key(from), [...(onward.get(key(from)) ?? []), to]);
        starts.push(from);
      });
    }
    let path = "";
    for (const start of starts) {
      const loop: Point[] = [];
      for (let at = onward.get(key(start))?.pop(); at; at = onward.get(key(at))?.pop()) {
        loop.push(this.scaled(at));
      }
      path += rounded(loop);
    }
    return path;
  }

  line(from: Square, to: Square): Square[] {
    const [a, b] = [this.centre(from), this.centre(to)];
    const steps = Math.ceil((distance(a, b) / SIDE) * 2) || 1;
    return Array.from({ length: steps + 1 }, (_, step) => this.at(towards(a, b, step / steps)));
  }

  /** The squares whose centres are within this many squares of one. */
  around(middle: Square, radius: number): Square[] {
    const [[row, column], reach] = [middle, Math.ceil(radius) + 1];
    const isNear = (square: Square) =>
      distance(this.centre(square), this.centre(middle)) <= radius * SIDE + 1;
    return this.block([row - reach, column - reach], [row + reach, column + reach]).filter(isNear);
  }

  block(from: Square, to: Square): Square[] {
    const found: Square[] = [];
    for (let row = Math.min(from[0], to[0]); row <= Math.max(from[0], to[0]); row++) {
      for (let column = Math.min(from[1], to[1]); column <= Math.max(from[1], to[1]); column++) {
        found.push([row, column]);
      }
    }
    return found;
  }

  oval(from: Square, to: Square): Square[] {
    const { x, y, width, height } = boxAround([this.centre(from), this.centre(to)], SIDE * 0.4);
    return this.block(from, to).filter((square) => {
      const [across, down] = this.centre(square);
      return Math.hypot((across - x) / width - 0.5, (down - y) / height - 0.5) <= 0.5;
    });
  }

  flood(start: Square, isAlike: (square: Square) => boolean): Square[] {
    const found = new Map([[String(start), start]]);
    for (const square of found.values()) {
      for (const next of this.beside(square)) {
        if (this.has(next) && !found.has(String(next)) && isAlike(next))
          found.set(String(next), next);
      }
    }
    return [...found.values()];
  }

  private whole([row, column]: Square): Point {
    return this.isHex
      ? [3 * column + 2, 2 * row + 1 + (column & 1)]
      : [2 * column + 1, 2 * row + 1];
  }

  private corners(square: Square): Point[] {
    const [x, y] = this.whole(square);
    return (this.isHex ? HEX_CORNERS : SQUARE_CORNERS).map(([dx, dy]) => [x + dx, y + dy]);
  }

  private scaled([x, y]: Point): Point {
    return [x * this.unit, (y * SIDE) / 2];
  }
}

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const pair = ([x, y]: Point) => `${+x.toFixed(1)} ${+y.toFixed(1)}`;

export function towards(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

function rounded(loop: Point[]): string {
  const parts = loop.map((corner, at) => {
    const [before, after] = [loop.at(at - 1), loop[(at + 1) % loop.length]] as [Point, Point];
    const share = ((loop.length > 4 ? 1.5 : 1) * ROUNDING) / distance(before, corner);
    const [enter, leave] = [towards(corner, before, share), towards(corner, after, share)];
    return `${at ? "L" : "M"}${pair(enter)}Q${pair(corner)} ${pair(leave)}`;
  });
  return loop.length ? `${parts.join("")}z` : "";
}
