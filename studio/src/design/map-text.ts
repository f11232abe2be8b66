// A map in the text: its rows are read and rewritten here, so that painting waits for nothing.
import type { Cells } from "../board/ground";
import type { Square } from "../messages";
import { type Change, changesBetween } from "../text/changes";

const FENCE = '"""';

export class MapText {
  readonly cells: Cells;

  private constructor(
    private readonly text: string,
    private readonly rows: { from: number; to: number }[],
  ) {
    this.cells = rows.map(({ from, to }) => [...text.slice(from, to)]);
  }

  /** Null if no map's opening quotes end at `start`. */
  static at(text: string, start: number): MapText | null {
    const end = text.indexOf(FENCE, start);
    if (text.slice(start - FENCE.length, start) !== FENCE || end < 0) return null;
    const rows = [...text.slice(start, end).matchAll(/\S(.*\S)?/g)].map((row) => ({
      from: start + row.index,
      to: start + row.index + row[0].length,
    }));
    return rows.length ? new MapText(text, rows) : null;
  }

  squareAt(offset: number): Square | null {
    const row = this.rows.findIndex(({ from, to }) => from <= offset && offset < to);
    return row < 0 ? null : [row, [...this.text.slice(this.rows[row]?.from, offset)].length];
  }

  /** What makes the map these cells. New rows are indented as the last one is. */
  changesTo(cells: Cells): Change[] {
    const [first, last] = [this.rows[0]?.from ?? 0, this.rows.at(-1) ?? { from: 0, to: 0 }];
    if (cells.length !== this.rows.length) {
      const indent = /[^\S\n]*$/.exec(this.text.slice(Math.max(0, last.from - 200), last.from));
      const insert = cells.map((row) => row.join("")).join(`\n${indent}`);
      return [{ from: first, to: last.to, insert }];
    }
    return this.rows.flatMap(({ from, to }, row) =>
      changesBetween(this.text.slice(from, to), cells[row]?.join("") ?? "").map((change) => ({
        ...change,
        from: from + change.from,
        to: from + change.to,
      })),
    );
  }
}
