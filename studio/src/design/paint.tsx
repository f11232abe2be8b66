// The painter: tools over one map. A stroke is drawn here at once, and is one edit when it ends.
import { signal, useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { notify } from "../backend/ask";
import { type Point, same, squareName } from "../board/grid";
import {
  type Cells,
  cellAt,
  findMarker,
  Ground,
  gridOf,
  Markers,
  SwatchPicture,
} from "../board/ground";
import { Stage } from "../board/stage";
import type { MapOutline, Outline, Square } from "../messages";
import { capitalised, Dialog, Select, Tick, Tool } from "../parts";
import type { Desk } from "../studio";
import { type Brush, markerAt, resized, stroked, TOOLS, type ToolName } from "./brushes";
import { Heat } from "./heat";
import { addHole } from "./holes";
import { MapText } from "./map-text";
import { isAddingHole } from "./tabs";

const ARROWS: Record<string, Square> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const LABEL =
  "The map. Arrow keys move, and Enter paints. Enter also starts and ends a line, a box or an " +
  "oval, and lifts and drops a tee or a cup.";

// A stroke shorter than this goes straight to the whole course's figures.
const DAB_MS = 150;
// Where a hole cannot be solved alone, its figures wait for the brush to rest this long.
const REST_MS = 400;

const brush = signal<Brush>({ tool: "brush", character: "", radius: 0 });
const showsHeat = signal(false);

export function Paint({ desk, outline }: { desk: Desk; outline: Outline }) {
  const { doc, findings } = desk;
  const hole = Math.min(findings.hole.value ?? 1, outline.holes.length);
  const board = Math.max(
    0,
    outline.maps.findIndex((each) => each.holes.includes(hole)),
  );
  const [map, start] = [outline.maps[board], findings.mapStart(board)];
  const text = useMemo(() => MapText.at(doc.text.value, start), [doc.text.value, start]);
  useEffect(() => {
    findings.hole.value ??= 1;
  }, [findings]);
  if (!map || !text) return <p class="empty">There is no map to paint until the text is mended.</p>;
  return <Painter key={board} {...{ desk, outline, hole, board, map, text }} />;
}

interface PainterProps {
  desk: Desk;
  outline: Outline;
  hole: number;
  board: number;
  map: MapOutline;
  text: MapText;
}

function Painter({ desk, outline, hole, board, map, text }: PainterProps) {
  const { doc, findings } = desk;
  const trail = useSignal<Square[] | null>(null);
  const begun = useRef(0);
  const cursor = useSignal<Square | null>(null);
  const isByKeys = useSignal(false);
  const newTee = useSignal<Square | null>(null);
  const isResizing = useSignal(false);
  const grid = gridOf(text.cells, map);
  const usual = map.terrains.find((each) => /water|pond/i.test(each.name)) ?? map.terrains[0];
  const terrain = map.terrains.find((each) => each.character === brush.value.character) ?? usual;
  const inHand = { ...brush.value, character: terrain?.character ?? "" };
  const cells = useMemo(
    () => (trail.value ? stroked(map, text.cells, inHand, trail.value) : text.cells),
    [trail.value, text],
  );

  useEffect(() => {
    const follow = () => {
      findings.stroke.value = trail.value && doc.courseWith(text.changesTo(cells));
    };
    const wait = outline.has_memory ? REST_MS : begun.current + DAB_MS - performance.now();
    const timer = setTimeout(follow, wait);
    return () => clearTimeout(timer);
  }, [cells]);

  const begin = (square: Square) => {
    [trail.value, begun.current] = [[square], performance.now()];
    const { holes = [] } = markerAt(map, text.cells, square) ?? {};
    if (holes[0] && !holes.includes(hole)) findings.hole.value = holes[0];
  };
  const extend = (square: Square) => {
    if (trail.value && !same(trail.value.at(-1), square)) trail.value = [...trail.value, square];
  };
  const drop = () => {
    trail.value = findings.stroke.value = null;
  };
  const end = () => {
    // The text may have changed under a long stroke.
    const [squares, now] = [trail.value, MapText.at(doc.text.value, findings.mapStart(board))];
    if (squares && now) doc.change(now.changesTo(stroked(map, now.cells, inHand, squares)));
    drop();
  };
  const giveUp = () => {
    drop();
    [isAddingHole.value, newTee.value] = [false, null];
  };
  useEffect(() => giveUp, []);
  const place = async (square: Square) => {
    const tee = newTee.value;
    if (!grid.has(square)) return;
    newTee.value = square;
    if (!tee) return;
    giveUp();
    if (await doc.edit("add_hole", { board, tee, cup: square })) {
      findings.hole.value = outline.holes.length + 1;
    }
  };
  const press = (at: Point) => {
    const square = grid.at(at);
    const isIdle = inHand.tool === "move" && !markerAt(map, cells, square);
    if (isAddingHole.value || isIdle || !grid.has(square)) return null;
    begin(square);
    return { move: (to: Point) => extend(grid.at(to)), end, drop };
  };
  const key = (event: KeyboardEvent) => {
    const [step, here] = [ARROWS[event.key], cursor.value ?? ([0, 0] as Square)];
    if (step) {
      const next: Square = cursor.value ? [here[0] + step[0], here[1] + step[1]] : here;
      cursor.value = grid.has(next) ? next : here;
      extend(cursor.value);
    } else if (event.key === "Escape") giveUp();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (isAddingHole.value) void place(here);
    else if (trail.value) end();
    else {
      begin(here);
      if (/brush|fill|move/.test(inHand.tool) && !markerAt(map, text.cells, here)) end();
    }
    isByKeys.value = true;
    event.preventDefault();
  };

  const painted = findings.painted.value?.number === hole ? findings.painted.value : null;
  const toGo = painted?.to_go ?? null;
  const placed = findings.mistakes.value;
  const faults = (placed?.found ?? []).flatMap(({ span }) => {
    const square = span && span[1] - span[0] <= 2 && text.squareAt(placed?.at(span[0]) ?? 0);
    return square ? [square] : [];
  });
  const solved = painted ?? findings.figures.value?.holes[hole - 1];
  const here = cursor.value;
  const pick = (change: Partial<Brush>) => {
    brush.value = { ...brush.value, ...change };
  };
  return (
    <div class="paint">
      <div class="toolbar brushes">
        {Object.entries(TOOLS).map(([tool, label]) => (
          <Tool
            key={tool}
            named
            icon={tool as ToolName}
            label={label}
            pressed={inHand.tool === tool}
            onClick={() => pick({ tool: tool as ToolName })}
          />
        ))}
        <Select
          bare
          label="Brush size"
          value={String(inHand.radius)}
          options={[
            ["0", "Fine"],
            ["1", "Mid"],
            ["2.3", "Big"],
          ]}
          onPick={(radius) => pick({ radius: Number(radius) })}
        />
        <span class="gap" />
        <Tool named icon="play" label="Add a hole" onClick={() => addHole(desk, outline)} />
        <Tool
          named
          icon="resize"
          label="Resize"
          onClick={() => {
            isResizing.value = true;
          }}
        />
      </div>
      <div class="under-prompt">
        <div class="palette">
          {map.terrains.map((each) => (
            <button
              key={each.character}
              type="button"
              aria-pressed={each === terrain}
              onClick={() =>
                pick({
                  character: each.character,
                  tool: inHand.tool === "move" ? "brush" : inHand.tool,
                })
              }
            >
              <SwatchPicture terrain={each} />
              {each.name}
            </button>
          ))}
        </div>
        {isAddingHole.value && (
          <p class="prompt" role="status">
            Choose a square for the {newTee.value ? "cup" : "tee"} of hole{" "}
            {outline.holes.length + 1}.
            <Tool icon="close" label="Do not add a hole" onClick={giveUp} />
          </p>
        )}
      </div>
      <Stage
        label={LABEL}
        focus={grid.box}
        keepInView={here && isByKeys.value ? grid.centre(here) : null}
        onPress={press}
        onTap={(at) => isAddingHole.value && place(grid.at(at))}
        onHover={(at) => {
          const square = at && grid.has(grid.at(at)) ? grid.at(at) : null;
          if (!same(square, cursor.value)) [cursor.value, isByKeys.value] = [square, false];
        }}
        onKeyDown={key}
      >
        <Ground map={map} cells={cells} />
        {showsHeat.value && toGo && <Heat grid={grid} toGo={toGo} />}
        <Markers map={map} cells={cells} hole={hole} />
        <path class="fault" d={faults.map((square) => grid.shape(square)).join("")} />
        {newTee.value && <path class="cursor new" d={grid.shape(newTee.value)} />}
        {here && <path class="cursor" d={grid.shape(here)} />}
      </Stage>
      <div class="toolbar foot">
        <Select
          bare
          label="Hole"
          value={String(hole)}
          options={outline.holes.map((h) => [
            String(h.number),
            h.name ? `${h.number}. ${h.name}` : `Hole ${h.number}`,
          ])}
          onPick={(number) => {
            findings.hole.value = Number(number);
          }}
        />
        <b id="hole-figures">{solved && `Par ${solved.par} · ${solved.mean.toFixed(2)}`}</b>
        <span class="gap soft" aria-live={isByKeys.value ? "polite" : "off"}>
          {here && describe(here, cells, map, toGo)}
        </span>
        <Tick
          label="Heat map"
          on={showsHeat.value}
          onTick={(on) => {
            showsHeat.value = on;
          }}
        />
      </div>
      {isResizing.value && (
        <Resizing
          map={map}
          cells={text.cells}
          onResize={(now) => doc.change(text.changesTo(now))}
          onClose={() => {
            isResizing.value = false;
          }}
        />
      )}
    </div>
  );
}

function describe(square: Square, cells: Cells, map: MapOutline, toGo: (number | null)[][] | null) {
  const marker = markerAt(map, cells, square);
  const terrain = map.terrains.find((each) => each.character === cellAt(cells, square));
  const what = marker ? `${marker.kind} ${marker.holes.join(", ")}` : terrain?.name.toLowerCase();
  const left = toGo?.[square[0]]?.[square[1]];
  const ahead = left && (left < 0 ? ", no sure way to the cup" : `, ${left.toFixed(2)} to go`);
  return `${squareName(square)}: ${what ?? "unknown"}${ahead || ""}`;
}

interface ResizingProps {
  map: MapOutline;
  cells: Cells;
  onResize: (cells: Cells) => void;
  onClose: () => void;
}

function Resizing({ map, cells, onResize, onClose }: ResizingProps) {
  const { width, height } = gridOf(cells, map);
  const resize = (edge: string, by: number) => {
    // One column more on the left would move every other column up or down.
    const step = map.is_hex && edge === "left" ? 2 * by : by;
    const fill = map.terrains[0]?.character ?? ".";
    const now = resized(cells, { top: 0, bottom: 0, left: 0, right: 0, [edge]: step }, fill);
    const lost = map.markers.find(
      (m) => findMarker(cells, m.character) && !findMarker(now, m.character),
    );
    if (lost) notify(`That would cut off a ${lost.kind}. Drag it away from the edge first.`);
    else if (now[0]?.length) onResize(now);
  };
  return (
    <Dialog title="Resize the map" onClose={onClose}>
      <p role="status">
        {width} across and {height} down.
      </p>
      {["top", "bottom", "left", "right"].map((edge) => (
        <div key={edge} class="row edge">
          <b>{capitalised(edge)}</b>
          <Tool icon="minus" label={`Less at the ${edge}`} onClick={() => resize(edge, -1)} />
          <Tool icon="plus" label={`More at the ${edge}`} onClick={() => resize(edge, 1)} />
        </div>
      ))}
    </Dialog>
  );
}
