// The play view: the hole above, and all that is tapped below, where a thumb can reach it.
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { download, pickFiles } from "../files";
import { receive } from "../importing";
import type { Option, RoundView } from "../messages";
import { capitalised, Dialog, Icon, Select, Sentence, signed, spoken, sum, Tool } from "../parts";
import { type CardRow, Scorecard } from "../scorecard";
import { type Desk, go } from "../studio";
import { fileNameFor } from "../text/saving";
import { BallBadge, type Lying, lyings } from "./ball";
import { Dice } from "./dice";
import { Links } from "./links";
import type { Match } from "./match";
import { Scene } from "./scene";
import { Setup } from "./setup";

export function Play({ desk }: { desk: Desk }) {
  const { match } = desk;
  const [saved, round, trouble] = [match.saved.value, match.round.value, match.trouble.value];
  useEffect(() => {
    if (saved && !round) void match.act("resume");
  }, [saved, round]);
  const isOld = useSignal(match.predates(desk.doc.course.value));
  if (saved && isOld.value) {
    const choose = (isNew: boolean) => {
      if (isNew) match.adopt(null);
      isOld.value = false;
    };
    return (
      <main class="setup">
        <div class="paper">
          <h2>The course has changed since your round began</h2>
          <footer>
            <button type="button" onClick={() => choose(false)}>
              Go on, as it was
            </button>
            <button type="button" class="primary" onClick={() => choose(true)}>
              New round
            </button>
          </footer>
        </div>
      </main>
    );
  }
  if (round) return <Round match={match} round={round} onLeave={() => go(desk.place, "design")} />;
  if (!saved) return <Setup desk={desk} />;
  return (
    <main class="setup">
      <div class="paper">
        <p class={trouble ? "refused" : ""} role="status">
          <Sentence text={trouble ?? "Finding your round…"} />
        </p>
        {trouble && (
          <button type="button" onClick={() => match.act("resume")}>
            Try again
          </button>
        )}
        {trouble && <RoundTools match={match} saved={saved} title="round" />}
      </div>
    </main>
  );
}

function Round({ match, round, onLeave }: { match: Match; round: RoundView; onLeave: () => void }) {
  const picking = useSignal<Option | null>(null);
  const isCardOpen = useSignal(false);
  const story = useRef<HTMLDivElement>(null);
  const [shown, hints] = [match.shown.value, match.hints.value];
  const balls = lyings(round, shown);
  const beats = round.beats.slice(0, shown);
  const question = match.isShowing ? null : round.question;
  const isOver = !match.isShowing && !round.question;
  const onMap = question?.options.filter((option) => option.square) ?? [];
  const hinted = onMap.find((option) => option.answer === hints?.[0]?.answer) ?? null;
  const picked = onMap.find((option) => option === picking.value) ?? hinted;
  const map = round.outline.maps.find((each) => each.holes.includes(round.hole));
  const hole = round.outline.holes[round.hole - 1];
  const toPlay = question?.ball ?? (isOver ? -1 : round.beats[shown - 1]?.ball);
  const play = (option: Option) => match.act("answer", option.answer);
  const pick = (option: Option | null) => {
    picking.value = option;
  };
  useLayoutEffect(() => story.current?.scrollTo(0, story.current.scrollHeight));
  useEffect(() => pick(null), [hints]);

  const cheers = Object.entries(beats.at(-1)?.finished ?? {})[0];
  return (
    <main class="play" data-asking={String(match.isBusy.value)}>
      <header>
        <b class="number">
          <span class="unseen">Hole </span>
          {round.hole}
        </b>
        <h2>
          {hole?.name ?? `Hole ${round.hole}`}
          <small>{round.facts}</small>
        </h2>
        <Tool
          named
          icon="undo"
          label="Undo"
          disabled={!round.can_undo}
          onClick={() => match.act("undo")}
        />
        <Tool
          named
          icon="card"
          label="Card"
          onClick={() => {
            isCardOpen.value = true;
          }}
        />
        <span class="leave">
          <Tool named icon="close" label="Leave" onClick={onLeave} />
        </span>
      </header>
      <ul class="players">
        {round.balls.map((ball, at) => (
          <li key={at} aria-current={at === toPlay}>
            <BallBadge ball={at} />
            <b>{ball.name}</b>
            <span>{progress(round, at, balls[at] as Lying)}</span>
          </li>
        ))}
      </ul>
      <div class="field">
        {map ? (
          <Links
            {...{ round, map, balls, shown, toPlay, picked, hints }}
            options={onMap}
            onPick={pick}
            onPlay={play}
          />
        ) : (
          <Scene round={round} balls={balls} />
        )}
        {cheers && (
          <p class="cheer" key={`${round.hole} ${shown}`} aria-hidden="true">
            <b>{cheers[1][0]}</b>
            {capitalised(cheers[1][1])}
            {balls.length > 1 && <BallBadge ball={Number(cheers[0])} />}
          </p>
        )}
        <Dice beat={beats.at(-1)} stroke={`${round.hole} ${shown}`} />
        <ul class="counters">
          {Object.entries(round.question?.counters ?? {}).map(([name, value]) => (
            <li key={name}>
              {capitalised(spoken(name))} <b>{value}</b>
            </li>
          ))}
        </ul>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="story" ref={story} role="log" aria-label="Commentary" tabIndex={0}>
        {[
          round.heading,
          ...beats.map((beat) => beat.lines),
          isOver ? round.closing : [],
          question?.so_far ? [question.so_far] : [],
        ]
          .filter((lines) => lines.length)
          .map((lines, at) => (
            <p key={`${round.hole} ${at}`}>
              {lines.map((line) => line.replace(/([^.!:?])$/, "$1.")).join(" ")}
            </p>
          ))}
        {isOver && round.finished && <p class="result">{round.standing}.</p>}
      </div>
      <Controls
        {...{ match, round, picked }}
        onPick={pick}
        onCard={() => {
          isCardOpen.value = true;
        }}
      />
      {isCardOpen.value && (
        <Dialog
          title={round.outline.title}
          onClose={() => {
            isCardOpen.value = false;
          }}
        >
          <p>
            <i>{round.format}.</i> <b id="standing">{round.standing}.</b>
          </p>
          <Scorecard holes={round.outline.holes.length} rows={cardRows(round)} />
          <div class="row">
            {question?.ways_out.map((way) => (
              <button
                key={way}
                type="button"
                onClick={() => {
                  isCardOpen.value = false;
                  void match.act(way);
                }}
              >
                {way === "pick_up" ? "Pick up the ball" : "Concede the hole"}
              </button>
            ))}
          </div>
          <RoundTools match={match} saved={round.saved} title={round.outline.title} />
        </Dialog>
      )}
    </main>
  );
}

/** Strokes on this hole, and the round against par: `Lies 2 · +3`. */
function progress(round: RoundView, ball: number, { strokes, score }: Lying): string {
  const { scores = [], pars = [] } = round.balls[ball] ?? {};
  const played = round.hole - (score ? 0 : 1);
  const over = sum(scores.slice(0, played)) - sum(pars.slice(0, played));
  const now = score ? `Made ${score[0]}` : strokes ? `Lies ${strokes}` : "On the tee";
  return played ? `${now} · ${over ? signed(over, 0) : "level"}` : now;
}

interface ControlsProps {
  match: Match;
  round: RoundView;
  picked: Option | null;
  onPick: (option: Option | null) => void;
  onCard: () => void;
}

function Controls({ match, round, picked, onPick, onCard }: ControlsProps) {
  const own = useRef<HTMLDivElement>(null);
  const question = match.isShowing ? null : round.question;
  const hints = match.hints.value;
  const onMap = question?.options.filter((option) => option.square) ?? [];
  const buttons = question?.options.filter((option) => !option.square) ?? [];
  // The button that was pressed may have gone, and the keyboard must not be left nowhere.
  useEffect(() => {
    if (document.activeElement === document.body && matchMedia("(hover: hover)").matches) {
      own.current?.querySelector<HTMLElement>("select, .big")?.focus({ preventScroll: true });
    }
  }, [round, question]);

  const worth = ({ answer }: Option) => {
    const hint = hints?.find((each) => each.answer === answer);
    const left = hint?.to_go?.toFixed(2) ?? "no way";
    return hint ? `${hint === hints?.[0] ? "★ " : ""}${left} to go` : "";
  };
  const main = (words: string, act: (() => void) | null, icon?: "dice") => (
    <button key="main" type="button" class="primary big" disabled={!act} onClick={act ?? undefined}>
      {icon && <Icon name={icon} />}
      {words}
    </button>
  );
  const who = round.balls.length > 1 && question ? `${question.player}: ` : "";
  const verb = question?.lie === "green" && !round.cup ? "putt" : "throw";
  const choice =
    question?.kind === "club"
      ? `pick a club${hints ? " (strokes to go)" : ""}`
      : (buttons.find((o) => o.answer === "yes")?.words ?? "");
  const isChoice = onMap.length + buttons.length > 0;
  return (
    <div class="controls" ref={own}>
      <div class="ask">
        {onMap.length > 0 ? (
          <Select
            bare
            label="Where to play"
            value={String(picked?.answer ?? "")}
            options={[
              [
                "",
                capitalised(
                  `${who}tap ${question?.kind === "aim" ? "an arrow to aim" : "a ring on the map"}`,
                ),
              ],
              ...onMap.map(
                (o) => [String(o.answer), `${capitalised(o.words)} ${worth(o)}`.trim()] as const,
              ),
            ]}
            onPick={(answer) => onPick(onMap.find((o) => String(o.answer) === answer) ?? null)}
          />
        ) : (
          <p>{question && capitalised(`${who}${isChoice ? choice : `your ${verb}`}`)}</p>
        )}
        {isChoice && <Tool named icon="hint" label="Hint" pressed={!!hints} onClick={match.hint} />}
      </div>
      <div class="answers">
        {match.isShowing
          ? main("Skip ahead", match.skip)
          : round.finished
            ? main("See the card", onCard)
            : !question
              ? main("Next hole", () => match.act("resume"))
              : onMap.length > 0
                ? main(
                    question.kind === "aim" ? "Aim and throw" : "Play it",
                    picked && (() => match.act("answer", picked.answer)),
                  )
                : !isChoice && main(capitalised(verb), () => match.act("answer"), "dice")}
        {buttons.map((option) => (
          <button
            key={option.answer}
            type="button"
            class="big option"
            title={option.words}
            onClick={() => match.act("answer", option.answer)}
          >
            {capitalised(option.words.split(": ")[0] ?? "")}
            <small>
              {buttons.length > 3 ? worth(option).replace(" to go", "") : worth(option)}
            </small>
          </button>
        ))}
      </div>
    </div>
  );
}

function cardRows({ balls }: RoundView): CardRow[] {
  const pars = balls[0]?.pars ?? [];
  const kinds = ["eagle", "birdie", "", "bogey", "worse"];
  return [
    { label: "Par", cells: pars, values: pars, class: "par" },
    ...balls.map(({ name, scores, received, pars }) => ({
      label: name,
      values: scores,
      class: "written",
      cells: pars.map((par, hole) => {
        const score = scores[hole];
        const kind = score === undefined ? "" : kinds[Math.max(-2, Math.min(2, score - par)) + 2];
        return (
          <span key={hole} class={`score ${kind}`} title={kind}>
            {score}
            {(received[hole] ?? 0) > 0 && <sup title="A handicap stroke">•</sup>}
          </span>
        );
      }),
    })),
  ];
}

function RoundTools({ match, saved, title }: { match: Match; saved: string; title: string }) {
  const leave = () => {
    if (!match.isUnderWay || confirm("Give up this round, and start another?")) match.adopt(null);
  };
  return (
    <footer>
      <button
        type="button"
        onClick={() => download(fileNameFor(title).replace(/\.golf$/, "-round.json"), saved)}
      >
        Save the round
      </button>
      <button type="button" onClick={() => pickFiles(receive)}>
        Open a round
      </button>
      <button type="button" class="primary" onClick={leave}>
        New round
      </button>
    </footer>
  );
}
