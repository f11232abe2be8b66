// The figures: the average, the distribution, the holes against par, and the card.
import type { Signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Figures, Outline, Whose } from "../messages";
import {
  capitalised,
  counted,
  HazardPicture,
  isDark,
  named,
  Select,
  signed,
  spoken,
} from "../parts";
import { type CardRow, Scorecard } from "../scorecard";
import type { Desk } from "../studio";
import { isWide } from "./tabs";

const MOST_BARS = 60;
const percent = (chance: number) => `${(100 * chance).toFixed(chance < 0.1 ? 1 : 0)}%`;

export function Strip({ desk: { findings } }: { desk: Desk }) {
  const [round, outline] = [findings.figures.value, findings.outline.value];
  const last = useRef({ mean: Number.NaN, change: 0 });
  if (round && round.mean !== last.current.mean) {
    last.current = { mean: round.mean, change: round.mean - last.current.mean };
  }
  const isStale = !!round && findings.isBroken;
  const change = Math.abs(last.current.change) >= 0.005 && signed(last.current.change);
  return (
    <section class={`strip ${isStale ? "stale" : ""}`} aria-label="How it plays">
      <div class="average">
        <h2>{isStale ? "Last good average" : "Average round"}</h2>
        <p aria-live="polite">
          <b id="mean">{round?.mean.toFixed(2) ?? "–"}</b>
          {change && <span title="Since the last change">{change}</span>}
        </p>
      </div>
      <div class="facts">
        <p id="par">{round ? `Par ${round.par}` : "Par"}</p>
        <p class="soft">{round ? `${percent(round.under_par)} beat par` : "\u00a0"}</p>
        {outline && <WhoseFigures outline={outline} whose={findings.whose} />}
      </div>
      {round && isWide.value && <Charts figures={round} />}
    </section>
  );
}

/** One list for both tee sets and golfers, since a phone has room for no more. */
function WhoseFigures({ outline, whose }: { outline: Outline; whose: Signal<Whose> }) {
  const several = (names: string[]) => (names.length > 1 ? names : [null]);
  const all = several(outline.golfers).flatMap((golfer) =>
    several(Object.keys(outline.tees)).map((tee) => ({ tee, golfer })),
  );
  const words = ({ tee, golfer }: Whose) =>
    capitalised(spoken([golfer, tee && `${tee} tees`].filter(Boolean).join(", ")));
  return (
    all.length > 1 && (
      <Select
        bare
        label="Figures for"
        value={words(whose.value) || words(all[0] as Whose)}
        options={all.map((each) => [words(each), words(each)])}
        onPick={(picked) => {
          whose.value = all.find((each) => words(each) === picked) as Whose;
        }}
      />
    )
  );
}

function Charts({ figures }: { figures: Figures }) {
  return (
    <>
      <Distribution round={figures} />
      <AgainstPar figures={figures} />
    </>
  );
}

function Distribution({ round }: { round: Figures }) {
  const { chances } = round;
  const [low = 0, high = 0] = [chances[0]?.[0], chances.at(-1)?.[0]];
  const step = Math.ceil((high - low + 1) / MOST_BARS);
  const bars = Array.from({ length: Math.floor((high - low) / step) + 1 }, () => 0);
  for (const [score, chance] of chances) {
    const at = Math.floor((score - low) / step);
    bars[at] = (bars[at] ?? 0) + chance;
  }
  const top = Math.max(...bars);
  const every = bars.length > 16 ? 5 * Math.ceil(bars.length / 40) : 1;
  const likely = `Nine rounds in ten score ${round.likely.join(" to ")}`;
  return (
    <figure class="chart">
      <figcaption>{likely}</figcaption>
      <div class="bars" role="img" aria-label={`The chance of each score. ${likely}.`}>
        {bars.map((chance, at) => {
          const score = low + at * step;
          const isPar = score <= round.par && round.par < score + step;
          const isClear = every === 1 || Math.abs(score - round.par) > 2 * step;
          const isTick = (step > 1 ? at : score) % every === 0 && isClear;
          return (
            <div key={at} title={`${score}: ${percent(chance)}`} class={isPar ? "par" : ""}>
              <i style={{ height: `${(100 * chance) / top}%` }} />
              <span>{isPar ? "par" : isTick && score}</span>
            </div>
          );
        })}
      </div>
    </figure>
  );
}

function AgainstPar({ figures: { holes } }: { figures: Figures }) {
  const overs = holes.map((hole) => hole.mean - hole.par);
  const [top, bottom] = [Math.max(0.25, ...overs), Math.min(0, ...overs)];
  const share = (strokes: number) => `${(100 * strokes) / (top - bottom)}%`;
  const hardest = overs.indexOf(Math.max(...overs));
  return (
    <figure class="chart">
      <figcaption>
        Strokes over par. Hole {hardest + 1} is hardest, at {signed(overs[hardest] ?? 0)}
      </figcaption>
      <div class="bars holes" role="img" aria-label="Each hole's average, less its par">
        {overs.map((over, at) => (
          <div key={at} title={`Hole ${at + 1}: ${signed(over)}`} class={over < 0 ? "under" : ""}>
            <i
              style={{ height: share(Math.abs(over)), bottom: share(Math.min(over, 0) - bottom) }}
            />
            <span>{(holes.length <= 18 || at % 9 === 0) && at + 1}</span>
          </div>
        ))}
      </div>
    </figure>
  );
}

export function Card({ desk, outline }: { desk: Desk; outline: Outline }) {
  const figures = desk.findings.figures.value;
  const { holes } = outline;
  const solved = figures?.holes ?? [];
  const tees: [string, string][] = Object.entries(outline.tees);
  const rows: CardRow[] = [];
  if (holes.some((hole) => hole.lengths.length)) {
    for (const [at, [tee, colour]] of (tees.length ? tees : [["", "#ffffff"] as const]).entries()) {
      const values = holes.map((hole) => hole.lengths[at] ?? hole.lengths[0]);
      const style = { background: colour, color: isDark(colour) ? "#fff" : "inherit" };
      rows.push({ label: named(tee || holes[0]?.unit || "")[1], cells: values, values, style });
    }
  }
  const [pars, means] = [solved.map((hole) => hole.par), solved.map((hole) => hole.mean)];
  rows.push({ label: "Par", cells: pars, values: pars, class: "par" });
  rows.push({ label: "Index", cells: solved.map((hole) => hole.index) });
  if (holes.some((hole) => hole.hazards.length)) {
    const cells = holes.map((hole) =>
      outline.hazards
        .filter((hazard) => hole.hazards.includes(hazard.name))
        .map((each) => <HazardPicture key={each.name} hazard={each} alt={spoken(each.name)} />),
    );
    rows.push({ label: "Hazards", cells });
  }
  const cells = means.map((mean) => mean.toFixed(2));
  rows.push({ label: "Average", cells, values: means, places: 2, class: "written" });
  return (
    <div class="card-panel">
      {figures && !isWide.value && <Charts figures={figures} />}
      <article class="paper">
        <header>
          <img src="emblem.svg" alt="" />
          <div>
            <h2>{outline.title}</h2>
            <p>
              <i>{capitalised(outline.game)}</i>
            </p>
            <p>
              <b>
                {counted(holes.length, "hole")}
                {figures && ` · Par ${figures.par}`}
                {figures && ` · Standard scratch score ${figures.mean.toFixed(1)}`}
              </b>
            </p>
          </div>
        </header>
        <Scorecard holes={holes.length} rows={rows} />
      </article>
    </div>
  );
}
