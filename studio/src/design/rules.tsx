// House rules to tick, each with what it would do to the average, and tuning to a target.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask, complain, messageOf, Refusal } from "../backend/ask";
import type { Made, Outline, RuleOffer, Texts } from "../messages";
import { counted, Sentence, signed, spoken } from "../parts";
import type { Desk } from "../studio";

// Typing is left to settle, since each rule's worth is a solve of the whole course.
const SETTLE_MS = 250;

export function Rules({ desk, outline }: { desk: Desk; outline: Outline }) {
  const { doc, findings } = desk;
  const offers = useSignal<RuleOffer[] | null>(null);
  const worths = useSignal<Record<string, number | string>>({});
  const ticked = useSignal<Record<string, boolean>>({});
  const [course, whose] = [findings.isSound ? findings.solved.value : null, findings.whose.value];

  useEffect(() => {
    if (!course) return;
    let isWanted = true;
    const weigh = async () => {
      const found = await ask("rules", { course });
      if (!isWanted) return;
      [offers.value, worths.value, ticked.value] = [found, {}, {}];
      for (const { name, holes } of found) {
        const worth = await ask("worth", { course, whose, name, on: !holes.length }).catch(
          (error) => {
            if (error instanceof Refusal && /^(cancelled|stopped)$/.test(error.code)) throw error;
            return messageOf(error);
          },
        );
        if (!isWanted) return;
        worths.value = { ...worths.value, [name]: worth };
      }
    };
    const timer = setTimeout(() => weigh().catch(complain), offers.value ? SETTLE_MS : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [course, whose]);

  const tick = async (name: string, on: boolean) => {
    ticked.value = { ...ticked.value, [name]: on };
    if (!(await doc.edit("rule", { name, on }))) ticked.value = {};
  };
  return (
    <div class="rules">
      <Tuning desk={desk} outline={outline} />
      <h2>House rules</h2>
      <p class="soft">
        {offers.value || findings.isWorking || course
          ? "Beside each is what ticking it, or unticking it, would do to the average."
          : "These are listed once the mistake is mended."}
      </p>
      <ul>
        {offers.value?.map((offer) => {
          const { name, holes } = offer;
          const isPartly = holes.length > 0 && holes.length < outline.holes.length;
          return (
            <li key={name}>
              <label class="choice">
                <input
                  type="checkbox"
                  checked={ticked.value[name] ?? holes.length > 0}
                  onChange={(event) => tick(name, event.currentTarget.checked)}
                />
                <b>
                  {offer.title} {isPartly && <small>on {counted(holes.length, "hole")}</small>}
                </b>
                <span>
                  {offer.description}
                  {offer.brings.length > 0 && ` (Choose its ${offer.brings.join(", ")} in Holes.)`}
                </span>
                <Worth worth={course ? worths.value[name] : undefined} isOn={holes.length > 0} />
              </label>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function Worth({ worth, isOn }: { worth?: number | string; isOn: boolean }) {
  const without = isOn ? " without" : "";
  if (typeof worth === "number") {
    const way = Math.abs(worth) < 0.005 ? "level" : worth > 0 ? "harder" : "easier";
    return (
      <em class={`worth ${way}`}>
        {signed(worth)} <small>{way === "level" ? "no change" : way + without}</small>
      </em>
    );
  }
  return (
    <em class="worth" title={worth}>
      {worth ? <small>would not work{without}</small> : "…"}
    </em>
  );
}

function Tuning({ desk: { doc, findings }, outline }: { desk: Desk; outline: Outline }) {
  const target = useSignal("");
  const outcome = useSignal<{ course: Texts; found: Made | string | null } | null>(null);
  const tune = async (event: Event) => {
    event.preventDefault();
    const course = doc.course.value;
    outcome.value = { course, found: null };
    const question = { course, tee: findings.whose.value.tee, target: Number(target.value) };
    outcome.value = { course, found: await ask("tune", question).catch(messageOf) };
  };
  const discard = () => {
    outcome.value = null;
  };
  // A proposal is for the text that it was made from.
  const found = outcome.value?.course === doc.course.value ? outcome.value.found : undefined;
  return (
    <form class="tuning" onSubmit={tune}>
      <h2>Tune to a target</h2>
      <p class="soft">
        golfc finds a few {outline.on_board ? "tees to move" : "hazards or rules to change"}, and
        shows you first.
        {outline.golfers.length > 1 &&
          ` The target is for the ${spoken(outline.golfers[0] ?? "")} golfer.`}
      </p>
      <div class="row">
        <label class="labelled">
          <span>Target average</span>
          <input
            type="number"
            required
            min="1"
            step="any"
            placeholder={String(findings.figures.value?.par ?? "")}
            value={target.value}
            onInput={(event) => {
              target.value = event.currentTarget.value;
            }}
          />
        </label>
        <button type="submit" disabled={!findings.isSound || found === null}>
          {found === null ? "Tuning…" : "Show the changes"}
        </button>
      </div>
      <div role="status">
        {typeof found === "string" && (
          <p class="refused">
            <Sentence text={found} />
          </p>
        )}
        {found && typeof found === "object" && (
          <div class="proposal">
            {found.account.map((line) => (
              <p key={line}>{line}</p>
            ))}
            <Difference old={doc.text.value} now={found.text} />
            <div class="row">
              <button type="button" class="primary" onClick={() => doc.replace(found.text)}>
                Apply
              </button>
              <button type="button" onClick={discard}>
                Leave it as it is
              </button>
            </div>
          </div>
        )}
      </div>
    </form>
  );
}

function Difference({ old, now }: { old: string; now: string }) {
  const lines = (text: string) => text.split("\n").map((line) => line.trim().replace(/ +/g, " "));
  const only = (these: string, those: string) => {
    const others = new Set(lines(those));
    return lines(these).filter((line) => !others.has(line));
  };
  return (
    <pre class="difference">
      {only(old, now).map((line) => (
        <del key={line}>− {line}</del>
      ))}
      {only(now, old).map((line) => (
        <ins key={line}>+ {line}</ins>
      ))}
    </pre>
  );
}
