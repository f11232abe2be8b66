// The scorecard on a screen: a table for each nine, as on paper.
import type { ComponentChildren } from "preact";
import { sum } from "./parts";

export interface CardRow {
  label: ComponentChildren;
  cells: ComponentChildren[];
  /** What each hole adds to the total, if the row has one. */
  values?: (number | undefined)[];
  places?: number;
  class?: string;
  style?: Record<string, string>;
}

export function Scorecard({ holes, rows }: { holes: number; rows: CardRow[] }) {
  const nines = Array.from({ length: Math.ceil(holes / 9) }, (_, nine) =>
    Array.from({ length: Math.min(9, holes - 9 * nine) }, (_, at) => 9 * nine + at),
  );
  const total = ({ values, places = 0 }: CardRow, from: number, to: number) => {
    const known = values?.slice(from, to).filter((value) => value !== undefined) ?? [];
    return known.length ? sum(known).toFixed(places) : "";
  };
  return (
    <div class="scorecard">
      {nines.map((nine, number) => {
        const name =
          nines.length === 2 ? ["Out", "In"][number] : nines.length > 1 ? "Nine" : "Total";
        const hasTotal = number > 0 && number === nines.length - 1;
        return (
          <table key={number}>
            <thead>
              <tr>
                <th scope="row">Hole</th>
                {nine.map((hole) => (
                  <th key={hole} scope="col">
                    {hole + 1}
                  </th>
                ))}
                <th scope="col" class="total">
                  {name}
                </th>
                {hasTotal && (
                  <th scope="col" class="total">
                    Total
                  </th>
                )}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, at) => (
                <tr key={at} class={row.class} style={row.style}>
                  <th scope="row">{row.label}</th>
                  {nine.map((hole) => (
                    <td key={hole}>{row.cells[hole]}</td>
                  ))}
                  <td class="total">{total(row, 9 * number, 9 * number + 9)}</td>
                  {hasTotal && <td class="total">{total(row, 0, holes)}</td>}
                </tr>
              ))}
            </tbody>
          </table>
        );
      })}
    </div>
  );
}
