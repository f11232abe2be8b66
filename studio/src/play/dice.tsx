// Dice as they fell: pips for one to six, and otherwise the face's own words.
import type { Beat } from "../messages";
import { isDark } from "../parts";

// The places of the pips on a face, in a grid of three by three.
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

export function Dice({ beat, stroke }: { beat?: Beat; stroke: string }) {
  return (
    <div class="dice" aria-hidden="true">
      {beat?.dice.map(({ name, face, colour }, at) => {
        const pips = /^[1-6]$/.test(face) ? PIPS[Number(face) - 1] : null;
        const style = colour ? { background: colour, color: isDark(colour) ? "#fff" : "#111" } : {};
        return (
          <figure key={`${stroke} ${at} ${face}`} style={{ animationDelay: `${at * 70}ms` }}>
            <div class={`die ${face.length > 3 ? "wordy" : ""}`} style={style}>
              {pips ? (
                <svg viewBox="-2 -2 4 4" aria-hidden="true">
                  {[...pips].map(Number).map((pip) => (
                    <circle key={pip} cx={(pip % 3) - 1} cy={Math.floor(pip / 3) - 1} r="0.38" />
                  ))}
                </svg>
              ) : (
                face
              )}
            </div>
            <figcaption>{name.length > 1 && name}</figcaption>
          </figure>
        );
      })}
    </div>
  );
}
