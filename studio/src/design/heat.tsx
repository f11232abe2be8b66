// The heat map: the strokes to go from each square, as a colour and as a number.
import { useMemo } from "preact/hooks";
import { type Grid, pair } from "../board/grid";

// Pale by the cup and darker with distance, as in the report.
const RAMP = [
  "#fffbe0",
  "#fee9a0",
  "#fdc877",
  "#f9a066",
  "#ec7a6a",
  "#cf5d7c",
  "#a34f8c",
  "#6f4486",
];
const TRAPPED = "#3a3a3a";
const MOST_NUMBERED = 2500;

export function Heat({ grid, toGo }: { grid: Grid; toGo: (number | null)[][] }) {
  return useMemo(() => {
    const known = [...grid.squares()].flatMap((square) => {
      const left = toGo[square[0]]?.[square[1]];
      return left ? [{ square, left }] : [];
    });
    const sorted = known
      .map(({ left }) => left)
      .filter((left) => left > 0)
      .sort((a, b) => a - b);
    const [low = 0, high = 1] = [sorted[0], sorted[Math.floor(sorted.length * 0.98)]];
    const band = (left: number) =>
      Math.min(Math.floor(((left - low) / Math.max(high - low, 1)) * RAMP.length), RAMP.length - 1);
    const paths = new Map<string, string>();
    for (const { square, left } of known) {
      const colour = left < 0 ? TRAPPED : (RAMP[band(left)] ?? TRAPPED);
      paths.set(colour, (paths.get(colour) ?? "") + grid.shape(square));
    }
    return (
      <g class="heat">
        {[...paths].map(([colour, d]) => (
          <path key={colour} d={d} fill={colour} />
        ))}
        {known.length <= MOST_NUMBERED &&
          known.map(({ square, left }) => {
            const [x, y] = pair(grid.centre(square)).split(" ");
            return (
              <text key={String(square)} x={x} y={y}>
                {left < 0 ? "✕" : left.toFixed(1)}
              </text>
            );
          })}
      </g>
    );
  }, [toGo, grid.width, grid.height]);
}
