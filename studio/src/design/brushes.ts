// Brushes: what each painting tool makes of a map, from the squares that it has been dragged over.
import { same } from "../board/grid";
import { type Cells, cellAt, gridOf, groundUnder } from "../board/ground";
import type { MapOutline, Square } from "../messages";

export const TOOLS = {
  brush: "Brush",
  fill: "Fill",
  line: "Line",
  box: "Box",
  oval: "Oval",
  move: "Move",
};
export type ToolName = keyof typeof TOOLS;

export interface Brush {
  tool: ToolName;
  character: string;
  radius: number;
}

export function markerAt(map: MapOutline, cells: Cells, square: Square) {
  return map.markers.find((marker) => marker.character === cellAt(cells, square));
}

function withCells(cells: Cells, changes: [Square, string][]): Cells {
  const copy = cells.map((row) => [...row]);
  for (const [[row, column], character] of changes) {
    const line = copy[row];
    if (line && column >= 0 && column <= line.length) line[column] = character;
  }
  return copy;
}

/** A stroke that starts on a tee or a cup drags it. No stroke paints over one. */
export function stroked(map: MapOutline, cells: Cells, brush: Brush, trail: Square[]): Cells {
  const grid = gridOf(cells, map);
  const [first, last] = [trail[0], trail.at(-1)] as [Square, Square];
  const isFree = (square: Square) => grid.has(square) && !markerAt(map, cells, square);
  const marker = markerAt(map, cells, first);
  if (marker) {
    const to = trail.findLast((square) => isFree(square) || same(square, first)) ?? first;
    return withCells(cells, [
      [first, groundUnder(first, cells, map)],
      [to, marker.character],
    ]);
  }
  const thick = (squares: Square[]) => squares.flatMap((s) => grid.around(s, brush.radius));
  const covered = {
    brush: () => thick(trail.flatMap((to, at) => grid.line(trail[at - 1] ?? to, to))),
    line: () => thick(grid.line(first, last)),
    box: () => grid.block(first, last),
    oval: () => grid.oval(first, last),
    fill: () => grid.flood(first, (square) => cellAt(cells, square) === cellAt(cells, first)),
    move: () => [],
  }[brush.tool]();
  return withCells(
    cells,
    covered.filter(isFree).map((square) => [square, brush.character]),
  );
}

type Margins = Record<"top" | "bottom" | "left" | "right", number>;

/** With rows and columns added at each edge, or taken away for a negative number. */
export function resized(cells: Cells, by: Margins, fill: string): Cells {
  const width = cells.reduce((most, row) => Math.max(most, row.length), 0) + by.left + by.right;
  return Array.from({ length: cells.length + by.top + by.bottom }, (_, row) =>
    Array.from({ length: width }, (_, column) => cells[row - by.top]?.[column - by.left] ?? fill),
  );
}
