// The first tee: who is playing, and in which format.
import { useSignal } from "@preact/signals";
import { messageOf } from "../backend/ask";
import { keep, recall } from "../backend/storage";
import type { Player } from "../messages";
import { counted, Icon, named, Select, Sentence, Tool } from "../parts";
import { type Desk, library } from "../studio";
import { BallBadge } from "./ball";

const MOST_PLAYERS = 4;
const WHO = [
  ["person", "Person"],
  ["casual", "Computer"],
  ["best", "Expert computer"],
] as const;

const entrant = (name: string, who: Player["who"]): Player => ({
  name,
  who,
  handicap: 0,
  tee: null,
  golfer: null,
});

export function Setup({ desk: { findings, match } }: { desk: Desk }) {
  const players = useSignal(recall<Player[]>("players") ?? [entrant("Player 1", "person")]);
  const chosen = useSignal("medal");
  const trouble = useSignal<string | null>(null);
  const isBusy = useSignal(false);
  const [outline, figures] = [findings.outline.value, findings.figures.value];
  const course = findings.solved.value;
  const count = players.value.length;
  const formats = library.value?.formats.filter((f) => f.fewest <= count && count <= f.most) ?? [];
  const format = formats.find((each) => each.name === chosen.value) ?? formats[0];
  const [tees, golfers] = [Object.keys(outline?.tees ?? {}), outline?.golfers ?? []];
  const among = (names: string[], name: string | null) =>
    names.find((each) => each === name) ?? names[0] ?? null;
  const fitted = players.value.map((player) => ({
    ...player,
    name: player.name.trim(),
    tee: among(tees, player.tee),
    golfer: among(golfers, player.golfer),
    handicap: format?.catch_up ? 0 : player.handicap,
  }));

  const change = (at: number, to: Partial<Player>) => {
    players.value = players.value.map((player, each) =>
      each === at ? { ...player, ...to } : player,
    );
  };
  const add = (stem: string, who: Player["who"]) => {
    const isTaken = (name: string) => players.value.some((player) => player.name === name);
    const names = [1, 2, 3, 4].map((n) => (n === 1 && who !== "person" ? stem : `${stem} ${n}`));
    players.value = [...players.value, entrant(names.find((name) => !isTaken(name)) ?? stem, who)];
  };
  const start = async (event: Event) => {
    event.preventDefault();
    if (!course || !format) return;
    isBusy.value = true;
    keep("players", players.value);
    await match.start(course, format.name, fitted).catch((error) => {
      trouble.value = messageOf(error);
    });
    isBusy.value = false;
  };
  const { isBroken } = findings;
  return (
    <main class="setup">
      <form class="paper" onSubmit={start}>
        <header>
          <img src="emblem.svg" alt="" />
          <div>
            <h2>{outline?.title ?? "The first tee"}</h2>
            <p>
              <i>{outline?.game ?? "\u00a0"}</i>
            </p>
            <p>
              <b>
                {figures
                  ? `${counted(figures.holes.length, "hole")} · Par ${figures.par}`
                  : "\u00a0"}
              </b>
            </p>
          </div>
        </header>
        <Select
          label="Format"
          value={format?.name ?? ""}
          options={formats.map((each) => [each.name, each.title])}
          onPick={(name) => {
            chosen.value = name;
          }}
        />
        {fitted.map((player, at) => (
          <fieldset key={at} aria-label={`Player ${at + 1}`}>
            <div class="who">
              <BallBadge ball={at} />
              <input
                aria-label="Name"
                required
                maxLength={20}
                value={players.value[at]?.name}
                onInput={(event) => change(at, { name: event.currentTarget.value })}
              />
              <Tool
                icon="close"
                label={`Remove ${player.name}`}
                disabled={count === 1}
                onClick={() => {
                  players.value = players.value.filter((_, each) => each !== at);
                }}
              />
            </div>
            <div class="row how">
              <Select
                bare
                label="Played by"
                value={player.who}
                options={[...WHO]}
                onPick={(who) => change(at, { who: who as Player["who"] })}
              />
              {(["tee", "golfer"] as const).map((field) => {
                const names = field === "tee" ? tees : golfers;
                return (
                  names.length > 1 && (
                    <Select
                      key={field}
                      bare
                      label={field === "tee" ? "Tees" : "Golfer"}
                      value={player[field] ?? ""}
                      options={names.map((name) => [
                        name,
                        named(name)[1] + (field === "tee" ? " tees" : ""),
                      ])}
                      onPick={(name) => change(at, { [field]: name })}
                    />
                  )
                );
              })}
              <label class="handicap">
                Handicap
                <input
                  type="number"
                  min="-99"
                  max="99"
                  step="any"
                  disabled={format?.catch_up}
                  defaultValue={String(player.handicap)}
                  key={player.name + count}
                  onInput={(event) => change(at, { handicap: Number(event.currentTarget.value) })}
                />
              </label>
            </div>
          </fieldset>
        ))}
        {count < MOST_PLAYERS && (
          <div class="row">
            <button type="button" aria-label="Add a friend" onClick={() => add("Player", "person")}>
              <Icon name="plus" />
              Friend
            </button>
            <button
              type="button"
              aria-label="Add the computer"
              onClick={() => add("Computer", "casual")}
            >
              <Icon name="plus" />
              Computer
            </button>
          </div>
        )}
        {isBroken && (
          <p class="refused">
            {findings.failure.value ?? "The course has a mistake, which Design shows."}
            {course && " You will play the last version that worked."}
          </p>
        )}
        {trouble.value && (
          <p class="refused" role="alert">
            <Sentence text={trouble.value} />
          </p>
        )}
        <button type="submit" class="primary big" disabled={!course || isBusy.value}>
          {course || isBroken ? "Tee off" : "Getting the course ready…"}
        </button>
      </form>
    </main>
  );
}
