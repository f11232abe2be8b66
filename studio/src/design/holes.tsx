// The table of holes. Each box makes one small edit to the text.
import type { HoleOutline, Outline } from "../messages";
import { capitalised, Field, HazardPicture, Icon, named, Select, spoken, Tool } from "../parts";
import type { Desk } from "../studio";
import { isAddingHole, tab } from "./tabs";

/** On a shared board, the painter asks where the new hole goes. */
export async function addHole({ doc, findings }: Desk, outline: Outline): Promise<void> {
  if (outline.on_board && !outline.maps.at(-1)?.is_own) {
    isAddingHole.value = true;
    tab.value = "Paint";
  } else if (await doc.edit("add_hole", {})) {
    if (outline.on_board) findings.hole.value = outline.holes.length + 1;
  }
}

export function Holes({ desk, outline }: { desk: Desk; outline: Outline }) {
  const tees = Object.keys(outline.tees);
  const unit = capitalised(outline.holes[0]?.unit ?? "yards");
  return (
    <div class="holes">
      <Field
        class="title"
        label="The course's title"
        value={outline.title}
        onCommit={(title) => desk.doc.edit("title", { title })}
      />
      <table>
        <thead>
          <tr>
            <th scope="col">Hole</th>
            <th scope="col">Name</th>
            <th scope="col">Par</th>
            <th scope="col">
              {unit} {tees.length > 1 && <small>{tees.map(spoken).join(", ")}</small>}
            </th>
            <th scope="col">
              {outline.hazards.length > 0 && "Hazards"}
              {!outline.on_board && outline.greens.length > 0 && <small>and kind of green</small>}
            </th>
            <th scope="col">Average</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {outline.holes.map((hole) => (
            <HoleRow key={hole.number} desk={desk} outline={outline} hole={hole} />
          ))}
        </tbody>
      </table>
      <footer>
        <button type="button" onClick={() => addHole(desk, outline)}>
          <Icon name="plus" />
          Add a hole
        </button>
        {outline.hazards.map((hazard) => (
          <span key={hazard.name} class="soft">
            <HazardPicture hazard={hazard} /> {named(hazard.name)[1]}
          </span>
        ))}
      </footer>
    </div>
  );
}

function HoleRow({ desk, outline, hole }: { desk: Desk; outline: Outline; hole: HoleOutline }) {
  const { number } = hole;
  const solved = desk.findings.figures.value?.holes[number - 1];
  const tees = Object.keys(outline.tees);
  const edit = (change: string, details: object) => desk.doc.edit(change, { number, ...details });
  const figures = (field: string, values: number[], isPerTee: boolean, placeholder: string) =>
    (isPerTee ? tees : [null]).map((tee, at) => (
      <Field
        key={tee}
        numeric
        class={field === "par" ? "par" : "length"}
        label={`${capitalised(field)} of hole ${number}${tee ? ` from the ${spoken(tee)} tees` : ""}`}
        placeholder={placeholder}
        value={values[at] ?? values[0]}
        onCommit={(text) =>
          edit("figure", { field, value: text.trim() ? Number(text) : null, tee: tee && at })
        }
      />
    ));
  return (
    <tr>
      <th scope="row">{number}</th>
      <td class="name">
        <Field
          label={`Name of hole ${number}`}
          placeholder="Name"
          value={hole.name}
          onCommit={(name) => edit("name", { name })}
        />
      </td>
      <td data-label="Par">
        {figures("par", hole.par, hole.par.length > 1, String(solved?.par ?? ""))}
      </td>
      <td data-label={capitalised(hole.unit)}>
        {figures(hole.unit, hole.lengths, tees.length > 1, "–")}
      </td>
      <td class="hazards">
        {outline.hazards.map((hazard) => {
          const on = hole.hazards.includes(hazard.name);
          return (
            <button
              key={hazard.name}
              type="button"
              aria-pressed={on}
              aria-label={`${named(hazard.name)[1]} on hole ${number}`}
              title={named(hazard.name)[1]}
              onClick={() => edit("hazard", { name: hazard.name, on: !on })}
            >
              <HazardPicture hazard={hazard} />
            </button>
          );
        })}
        {!outline.on_board && outline.greens.length > 0 && (
          <Select
            bare
            label={`Green of hole ${number}`}
            value={hole.green ?? ""}
            options={[["", "Plain"], ...outline.greens.map(named)]}
            onPick={(kind) => edit("green", { kind })}
          />
        )}
      </td>
      <td class="mean">{solved?.mean.toFixed(2)}</td>
      <td class="remove">
        <Tool
          icon="close"
          label={`Remove hole ${number}`}
          onClick={() => edit("remove_hole", {})}
        />
      </td>
    </tr>
  );
}
