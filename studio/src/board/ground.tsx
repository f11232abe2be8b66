// The ground: a map's terrains, tees and flags, in the colours and marks that it is printed in.
import { useId, useMemo, useRef } from "preact/hooks";
import type { MapOutline, Square, Swatch } from "../messages";
import { columnName, Grid, pair, SIDE } from "./grid";

/** A map's characters, by row and then by column. */
export type Cells = string[][];

const GREEN = "g";
export const cellAt = (cells: Cells, [row, column]: Square) => cells[row]?.[column];

export function gridOf(cells: Cells, map: MapOutline): Grid {
  const width = cells.reduce((most, row) => Math.max(most, row.length), 0);
  return new Grid(cells.length, width, map.is_hex);
}

/** What lies under a marker, and is left behind when it moves: green, or else the grass beside. */
export function groundUnder(square: Square, cells: Cells, map: MapOutline): string {
  const marker = map.markers.find((each) => each.character === cellAt(cells, square));
  if (marker?.kind === "cup") return GREEN;
  const beside = gridOf(cells, map).beside(square);
  const count = ({ character }: Swatch) =>
    beside.filter((s) => cellAt(cells, s) === character).length;
  const grasses = map.terrains.filter((terrain) => !terrain.edge);
  const [most] = (grasses.length ? grasses : [...map.terrains]).sort((a, b) => count(b) - count(a));
  return most?.character ?? GREEN;
}

/** The mark is golfc's own drawing, and holds none of the user's text. */
function Mark({ terrain, at = "0 0" }: { terrain: Swatch; at?: string }) {
  return (
    <g
      class="mark"
      transform={`translate(${at})`}
      style={{ color: terrain.colour }}
      stroke={terrain.ink}
      dangerouslySetInnerHTML={{ __html: terrain.mark }}
    />
  );
}

export function SwatchPicture({ terrain }: { terrain: Swatch }) {
  return (
    <svg class="swatch" viewBox="-20 -20 40 40" aria-hidden="true">
      <rect x="-20" y="-20" width="40" height="40" fill={terrain.ground} />
      <Mark terrain={terrain} />
    </svg>
  );
}

export function Ground({ map, cells }: { map: MapOutline; cells: Cells }) {
  const id = useId();
  const outlines = useRef(new Map<string, [key: string, path: string]>()).current;
  // Every answer brings the same map again, as another object.
  const drawn = JSON.stringify([{ ...map, rows: [] }, cells.map((row) => row.join(""))]);
  return useMemo(() => {
    const grid = gridOf(cells, map);
    const markers = new Set(map.markers.map((marker) => marker.character));
    const ground = cells.map((row, r) =>
      row.map((cell, c) => (markers.has(cell) ? groundUnder([r, c], cells, map) : cell)),
    );
    const patches = new Map<string | undefined, Square[]>();
    for (const square of grid.squares()) {
      const cell = cellAt(ground, square);
      if (!patches.has(cell)) patches.set(cell, []);
      patches.get(cell)?.push(square);
    }
    // Tracing is the slow part, and a stroke of the brush leaves most terrains as they were.
    const traced = (name: string, squares: Square[], isInside: (square: Square) => boolean) => {
      const key = `${map.is_hex} ${squares.map(([row, column]) => row * 1e4 + column)}`;
      if (outlines.get(name)?.[0] !== key)
        outlines.set(name, [key, grid.outline(squares, isInside)]);
      return outlines.get(name)?.[1];
    };
    const whole = traced("whole", [...grid.squares()], (square) => grid.has(square));
    const tile: Square[] = map.is_hex
      ? [
          [0, 0],
          [0, 1],
          [-1, 1],
          [0, -1],
          [-1, -1],
        ]
      : [[0, 0]];
    const pattern = { width: grid.period, height: SIDE, patternUnits: "userSpaceOnUse" };
    const known = new Set(map.terrains.map((terrain) => terrain.character));
    const strays = [...patches]
      .filter(([cell]) => !known.has(cell ?? ""))
      .flatMap(([, all]) => all);
    return (
      <g>
        <path class="table" d={whole} fill={map.grass} />
        {map.terrains.map((terrain, at) => {
          const isInside = (square: Square) => cellAt(ground, square) === terrain.character;
          const d = traced(terrain.character, patches.get(terrain.character) ?? [], isInside);
          return (
            <g key={terrain.character}>
              <pattern id={`${id}-${at}`} {...pattern}>
                {tile.map((square) => (
                  <Mark key={String(square)} terrain={terrain} at={pair(grid.centre(square))} />
                ))}
              </pattern>
              <path
                d={d}
                fill={terrain.ground}
                stroke={terrain.edge ?? "none"}
                stroke-width="1.3"
              />
              {terrain.mark && <path d={d} fill={`url(#${id}-${at})`} />}
            </g>
          );
        })}
        <pattern id={`${id}-rules`} {...pattern}>
          <path class="rules" d={tile.map((square) => grid.shape(square)).join("")} />
        </pattern>
        <path class="edge" d={whole} fill={`url(#${id}-rules)`} />
        {strays.slice(0, 2000).map((square) => (
          <g
            key={String(square)}
            class="stray"
            transform={`translate(${pair(grid.centre(square))})`}
          >
            <circle r="16" />
            <text>{cellAt(cells, square) ?? "?"}</text>
          </g>
        ))}
        <Coordinates grid={grid} />
      </g>
    );
  }, [drawn]);
}

function Coordinates({ grid }: { grid: Grid }) {
  const upTo = (count: number) => Array.from({ length: Math.min(count, 500) }, (_, at) => at);
  return (
    <g class="coordinates">
      {upTo(grid.width).map((column) => (
        <text key={column} x={grid.centre([0, column])[0]} y={-15}>
          {columnName(column)}
        </text>
      ))}
      {upTo(grid.height).map((row) => (
        <text key={`row ${row}`} x={-18} y={grid.centre([row, 0])[1]}>
          {row + 1}
        </text>
      ))}
    </g>
  );
}

export function findMarker(cells: Cells, character: string): Square | null {
  const row = cells.findIndex((each) => each.includes(character));
  return row < 0 ? null : [row, cells[row]?.indexOf(character) ?? 0];
}

/** Those that are not for `hole` are faint. */
export function Markers({ map, cells, hole }: { map: MapOutline; cells: Cells; hole: number }) {
  const grid = gridOf(cells, map);
  return (
    <g>
      {map.markers.map(({ character, kind, holes }) => {
        const square = findMarker(cells, character);
        return (
          square && (
            <g
              key={character}
              class={`marker ${kind} ${holes.includes(hole) ? "" : "other"}`}
              transform={`translate(${pair(grid.centre(square))})`}
            >
              {kind === "tee" ? (
                <rect x="-15" y="-15" width="30" height="30" rx="7" />
              ) : (
                <>
                  <ellipse cy="5" rx="9" ry="6" />
                  <path d="M0 5v-38h24l-4 9l4 9h-24" />
                </>
              )}
              <text x={kind === "tee" ? 0 : 10} y={kind === "tee" ? 0 : -24}>
                {holes.includes(hole) ? hole : holes[0]}
              </text>
            </g>
          )
        );
      })}
    </g>
  );
}
