// The links: a hole's map during play, with the balls, their trails and the squares on offer.
import { boxAround, distance, type Point, pair, SIDE, same } from "../board/grid";
import { Ground, gridOf, Markers } from "../board/ground";
import { Stage } from "../board/stage";
import type { Hint, MapOutline, Option, RoundView, Square } from "../messages";
import { Ball, type Lying } from "./ball";

interface LinksProps {
  round: RoundView;
  map: MapOutline;
  balls: Lying[];
  shown: number;
  toPlay?: number;
  /** Those that have a square. */
  options: Option[];
  picked: Option | null;
  hints: Hint[] | null;
  onPick: (option: Option | null) => void;
  onPlay: (option: Option) => void;
}

// A finger is wider than a square, so it gets the nearest within this reach.
const REACH = 1.8 * SIDE;
const DICE_PIXELS = 60;
const ASIDE = 0.42 * SIDE;

const bearing = (a: Point, b: Point) => (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI;

export function Links({ round, map, balls, shown, options, ...props }: LinksProps) {
  const cells = map.rows.map((row) => [...row]);
  const grid = gridOf(cells, map);
  const centre = (square?: Square | null): Point => grid.centre(square ?? [0, 0]);
  const from = centre(balls[round.question?.ball ?? 0]?.square);
  const inPlay = [round.cup, ...balls.map((ball) => ball.square), ...options.map((o) => o.square)];
  const nearest = (at: Point, reach: number) => {
    const far = (option: Option) => distance(centre(option.square), at);
    return (
      options.filter((option) => far(option) < reach).sort((a, b) => far(a) - far(b))[0] ?? null
    );
  };
  const tap = (at: Point, byMouse: boolean) => {
    const option = nearest(at, byMouse ? 0.7 * SIDE : REACH);
    if (option && (byMouse || option === props.picked)) props.onPlay(option);
    else if (option) props.onPick(option);
  };
  const key = (event: KeyboardEvent) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const now = props.picked ? options.indexOf(props.picked) : -1;
    if (step) props.onPick(options.at((now + step) % options.length) ?? null);
    else if (event.key === "Enter" && props.picked) props.onPlay(props.picked);
    else return;
    event.preventDefault();
  };
  const best = props.hints?.[0];
  const hint = props.picked ? props.hints?.find((h) => h.answer === props.picked?.answer) : best;
  const tapped = [...options.map((o) => o.square), ...(best?.scatter.map(([at]) => at) ?? [])];
  return (
    <Stage
      label="The hole. Arrow keys go through the squares on offer, and Enter plays."
      focus={boxAround(inPlay.map(centre), 1.7 * SIDE)}
      core={tapped.length ? boxAround([from, ...tapped.map(centre)], SIDE) : undefined}
      bounds={grid.box}
      covered={DICE_PIXELS}
      onTap={tap}
      onHover={(at) => {
        const option = at && nearest(at, 0.7 * SIDE);
        if (option) props.onPick(option);
      }}
      onKeyDown={key}
    >
      <Ground map={map} cells={cells} />
      {round.beats.slice(0, shown).map(({ ball, path }, at) => (
        <path
          key={at}
          class={`trail ball-${ball % 4}`}
          d={path.length ? `M${path.map((square) => pair(centre(square))).join("L")}` : ""}
        />
      ))}
      {options.length > 0 && (
        <path class="to-cup" d={`M${pair(from)}L${pair(centre(round.cup))}`} />
      )}
      <Markers map={map} cells={cells} hole={round.hole} />
      {props.picked && (
        <path class="aim" d={`M${pair(from)}L${pair(centre(props.picked.square))}`} />
      )}
      {options.map((option) => (
        <g
          key={option.answer}
          class={`target ${option === props.picked ? "picked" : ""}`}
          data-answer={option.answer}
          transform={`translate(${pair(centre(option.square))})`}
        >
          {round.question?.kind === "aim" ? (
            <path
              d="M-14-7h12v-9l20 16-20 16v-9h-12z"
              transform={`rotate(${bearing(from, centre(option.square))}) scale(1.25)`}
            />
          ) : (
            <circle r={option === props.picked ? 15 : 11.5} />
          )}
          {option.answer === best?.answer && <text>★</text>}
        </g>
      ))}
      {hint?.scatter.map(([square, chance]) => (
        <g key={String(square)} class="scatter" transform={`translate(${pair(centre(square))})`}>
          <circle r={13 + 7 * Math.sqrt(chance)} />
          <text>{chance < 0.01 ? "<1" : Math.round(100 * chance)}%</text>
        </g>
      ))}
      {balls.map(({ square, score }, ball) => {
        const [x, y] = centre(square);
        const shares = (other: Lying, at: number) =>
          at !== ball && !other.score && same(other.square, square);
        const isAside = !score && ball !== props.toPlay && balls.some(shares);
        const [right, down] = isAside ? [ball % 2 ? 1 : -1, ball % 4 > 1 ? 1 : -1] : [0, 0];
        const at: Point = [x + ASIDE * right, y + ASIDE * down];
        return <Ball key={`${round.hole} ${ball}`} {...{ ball, at, isAside }} isDown={!!score} />;
      })}
    </Stage>
  );
}
