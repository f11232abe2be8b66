// The stage: a drawing that can be zoomed and panned, and that hands other gestures to its owner.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Tool } from "../parts";
import { type Box, distance, type Point, towards } from "./grid";

/** What one finger or the mouse is doing. It is dropped if a second finger comes down. */
interface Gesture {
  move(to: Point): void;
  end(): void;
  drop(): void;
}

interface StageProps {
  label: string;
  /** What is kept in view, until the user looks elsewhere. */
  focus: Box;
  /** The part of it that is to be tapped, which is kept large enough for that. */
  core?: Box;
  /** All that there is to see, and the pixels at the foot that something else covers. */
  bounds?: Box;
  covered?: number;
  /** Whatever must not be out of view, such as the keyboard's cursor. */
  keepInView?: Point | null;
  /** With no gesture, dragging pans. */
  onPress?: (at: Point) => Gesture | null;
  onTap?: (at: Point, byMouse: boolean) => void;
  onHover?: (at: Point | null) => void;
  onKeyDown?: (event: KeyboardEvent) => void;
  children: ComponentChildren;
}

interface Camera {
  middle: Point;
  scale: number;
}

const TAP_PIXELS = 8;
const BUTTONS = 42;
const FOR_FINGERS = 0.7;
const LEGIBLE = 0.45;
const LARGEST_FIT = 1.5;

/** Clear of the zoom buttons, which lie along whichever side has room, and with no needless blank. */
function fit(props: StageProps, size: Point, isTall: boolean): Camera {
  const { focus, bounds = focus, core = focus } = props;
  const [top, right, foot] = isTall ? [BUTTONS, 0, props.covered ?? 0] : [0, BUTTONS, 0];
  const [width, height] = [Math.max(size[0] - right, 50), Math.max(size[1] - top - foot, 50)];
  const fitting = (box: Box) => Math.min(width / box.width, height / box.height, LARGEST_FIT);
  const [whole, near] = [fitting(focus), Math.min(fitting(core), FOR_FINGERS)];
  // Seeing the cup is worth somewhat smaller squares.
  const scale = whole > 0.7 * near ? whole : near;
  const middle = (start: "x" | "y", length: "width" | "height", room: number) => {
    const centre = (box: Box) => box[start] + box[length] / 2;
    const near = (at: number, box: Box, spare: number) =>
      Math.min(Math.max(at, centre(box) - spare / 2), centre(box) + spare / 2);
    const onMap = near(centre(focus), bounds, Math.max(0, bounds[length] - room / scale));
    return near(onMap, core, Math.max(0, room / scale - core[length]));
  };
  const [x, y] = [middle("x", "width", width), middle("y", "height", height)];
  return { middle: [x + right / 2 / scale, y + (foot - top) / 2 / scale], scale };
}

export function Stage(props: StageProps) {
  const { focus } = props;
  const own = useRef<HTMLDivElement>(null);
  const size = useSignal<Point | null>(null);
  const chosen = useSignal<Camera | null>(null);
  const fingers = useRef(new Map<number, Point>());
  const gesture = useRef<Gesture | null>(null);
  const tapFrom = useRef<Point | null>(null);

  useLayoutEffect(() => {
    const element = own.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      if (element.clientWidth) size.value = [element.clientWidth, element.clientHeight];
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    chosen.value = null;
  }, [JSON.stringify([focus, props.core])]);

  const [width, height] = size.value ?? [1, 1];
  const isTall = height / focus.height > width / focus.width;
  const fitted = fit(props, [width, height], isTall);
  const camera = () => chosen.value ?? fitted;
  const onScreen = (event: MouseEvent): Point => {
    const { left, top } = (own.current as HTMLElement).getBoundingClientRect();
    return [event.clientX - left - width / 2, event.clientY - top - height / 2];
  };
  const inDrawing = ([x, y]: Point): Point => {
    const { middle, scale } = camera();
    return [middle[0] + x / scale, middle[1] + y / scale];
  };
  /** Brings what was at one place on the screen to another, and zooms about it. */
  const look = (from: Point, to: Point, zoom = 1) => {
    const [x, y] = inDrawing(from);
    const scale = Math.min(Math.max(camera().scale * zoom, fitted.scale / 5), 3);
    chosen.value = { middle: [x - to[0] / scale, y - to[1] / scale], scale };
  };

  useEffect(() => {
    const { middle, scale } = camera();
    const point = props.keepInView;
    if (!point) return;
    const isOut = (axis: 0 | 1, room: number) =>
      Math.abs(point[axis] - middle[axis]) * scale > room / 2;
    if (isOut(0, width) || isOut(1, height)) chosen.value = { middle: point, scale };
  }, [String(props.keepInView)]);

  const press = (event: PointerEvent) => {
    event.currentTarget instanceof Element &&
      event.currentTarget.setPointerCapture(event.pointerId);
    const at = onScreen(event);
    fingers.current.set(event.pointerId, at);
    const isAlone = fingers.current.size === 1 && event.button === 0;
    gesture.current?.drop();
    gesture.current = (isAlone && props.onPress?.(inDrawing(at))) || null;
    tapFrom.current = isAlone ? at : null;
  };
  const move = (event: PointerEvent) => {
    const [from, to] = [fingers.current.get(event.pointerId), onScreen(event)];
    if (event.pointerType === "mouse") props.onHover?.(inDrawing(to));
    if (!from) return;
    if (gesture.current) return gesture.current.move(inDrawing(to));
    if (tapFrom.current && distance(tapFrom.current, to) < TAP_PIXELS) return;
    tapFrom.current = null;
    fingers.current.set(event.pointerId, to);
    const other = [...fingers.current].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return look(from, to);
    const zoom = distance(other, to) / (distance(other, from) || 1);
    look(towards(other, from, 0.5), towards(other, to, 0.5), zoom);
  };
  const lift = (event: PointerEvent) => {
    if (!fingers.current.delete(event.pointerId)) return;
    if (event.type === "pointercancel") gesture.current?.drop();
    else if (gesture.current) gesture.current.end();
    else if (tapFrom.current)
      props.onTap?.(inDrawing(tapFrom.current), event.pointerType === "mouse");
    gesture.current = tapFrom.current = null;
  };
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    look(onScreen(event), onScreen(event), Math.exp(-Math.sign(event.deltaY) * 0.12));
  };

  const { middle, scale } = camera();
  const [x, y] = [width / 2 - middle[0] * scale, height / 2 - middle[1] * scale];
  return (
    <div class="stage" ref={own}>
      <svg
        role="application"
        aria-label={props.label}
        tabindex={0}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={lift}
        onPointerCancel={lift}
        onPointerLeave={() => props.onHover?.(null)}
        // Or a quick stroke is a fling to the browser, which then swallows the next tap.
        onTouchMove={(event) => event.preventDefault()}
        onWheel={wheel}
        onKeyDown={props.onKeyDown}
      >
        {size.value && (
          <g
            class={`camera ${chosen.value ? "" : "fitted"} ${scale < LEGIBLE ? "distant" : ""}`}
            style={{
              transform: `translate(${x}px, ${y}px) scale(${scale})`,
              "--larger": Math.max(1, FOR_FINGERS / scale),
            }}
          >
            {props.children}
          </g>
        )}
      </svg>
      <div class={isTall ? "zoom along" : "zoom"}>
        <Tool icon="plus" label="Zoom in" onClick={() => look([0, 0], [0, 0], 1.4)} />
        <Tool icon="minus" label="Zoom out" onClick={() => look([0, 0], [0, 0], 1 / 1.4)} />
        <Tool
          icon="fit"
          label="Fit"
          onClick={() => {
            chosen.value = null;
          }}
        />
      </div>
    </div>
  );
}
