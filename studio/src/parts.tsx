// Parts: the small controls that every view is made of.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Hazard } from "./messages";

const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  design: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  play: "M7 21V3l11 4-11 5M3 21h10",
  print: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  save: "M12 3v12M7 10l5 5 5-5M4 17v4h16v-4",
  open: "M3 19V5h6l2 3h10v11z",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  resize: "M4 20V10h10v10zM11 13l9-9M14 4h6v6",
  brush: "M20 4 10 12l2 2zM10 12c-4 0-3 5-6 7 5 1 8-1 8-5",
  fill: "M5 11l7-7 7 7-7 7zM5 11h14M20 16c2 3 1 4 0 4s-2-1 0-4",
  line: "M5 19 19 5",
  box: "M4 6h16v12H4z",
  oval: "M3 12a9 6.5 0 1 0 18 0a9 6.5 0 1 0-18 0",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  card: "M3 5h18v14H3zM3 10h18M9 5v14M15 10v9",
  tick: "m5 13 4 4L19 7",
  warning: "M12 3 2 20h20zM12 10v5M12 17.5v.1",
  error: "M8 3h8l5 5v8l-5 5H8l-5-5V8zM9 9l6 6M15 9l-6 6",
  dice: "M4 4h16v16H4zM8.5 8.5h.1M15.5 15.5h.1M12 12h.1",
  wand: "M4 20 16 8M18 2v4M20 4h-4M20 10v4M22 12h-4M9 3v4M11 5H7",
};
type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ToolProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  pressed?: boolean;
  /** Whether the label is shown beside the picture. */
  named?: boolean;
}

export function Tool({ icon, label, pressed, named, ...rest }: ToolProps) {
  return (
    <button type="button" class="tool" title={label} aria-pressed={pressed} {...rest}>
      <Icon name={icon} />
      <span class={named ? "name" : "unseen"}>{label}</span>
    </button>
  );
}

interface FieldProps {
  label: string;
  value: string | number | null | undefined;
  /** Resolves once the text has been changed, or has not. */
  onCommit: (text: string) => Promise<unknown>;
  placeholder?: string;
  numeric?: boolean;
  class?: string;
}

/** A box that keeps what is being typed in it, whatever arrives meanwhile. */
export function Field({ label, value, onCommit, numeric, ...rest }: FieldProps) {
  const typed = useSignal<string | null>(null);
  const box = useRef<HTMLInputElement>(null);
  const isDirty = useRef(false);
  useEffect(() => {
    if (!isDirty.current) typed.value = null;
  }, [value]);
  const commit = async () => {
    if (!isDirty.current || !box.current?.reportValidity()) return;
    isDirty.current = false;
    const isDone = await onCommit(typed.value ?? "");
    // A change that was made is cleared when its outline arrives. One that made no difference has none.
    setTimeout(
      () => {
        if (!isDirty.current) typed.value = null;
      },
      isDone ? 2000 : 0,
    );
  };
  return (
    <input
      {...rest}
      ref={box}
      aria-label={label}
      inputMode={numeric ? "numeric" : "text"}
      pattern={numeric ? " *[0-9]{0,9} *" : undefined}
      title={numeric ? "A whole number" : undefined}
      value={typed.value ?? value ?? ""}
      onInput={(event) => {
        isDirty.current = true;
        typed.value = event.currentTarget.value;
      }}
      onChange={commit}
    />
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: (readonly [value: string, words: string])[];
  onPick: (value: string) => void;
  bare?: boolean;
}

export function Select({ label, value, options, onPick, bare }: SelectProps) {
  const id = useId();
  return (
    <span class="labelled">
      <label for={id} class={bare ? "unseen" : ""}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {options.map(([each, words]) => (
          <option key={each} value={each}>
            {words}
          </option>
        ))}
      </select>
    </span>
  );
}

export function Tick(props: { label: string; on: boolean; onTick: (on: boolean) => void }) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={props.on}
        onChange={(event) => props.onTick(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const own = useRef<HTMLDialogElement>(null);
  useEffect(() => own.current?.showModal(), []);
  return (
    <dialog ref={own} aria-label={props.title} onClose={props.onClose}>
      <header>
        <h2>{props.title}</h2>
        <Tool icon="close" label="Close" onClick={() => own.current?.close()} />
      </header>
      {props.children}
    </dialog>
  );
}

/** golfc puts names in backquotes. */
export function Sentence({ text }: { text: string }) {
  return <>{text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

export function HazardPicture({ hazard, alt = "" }: { hazard: Hazard; alt?: string }) {
  return hazard.svg ? (
    <img class="hazard" alt={alt} src={`data:image/svg+xml,${encodeURIComponent(hazard.svg)}`} />
  ) : (
    <span class="hazard letters" role="img" aria-label={alt} aria-hidden={!alt}>
      {hazard.letters}
    </span>
  );
}

export const spoken = (name: string) => name.replaceAll("-", " ");
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const named = (name: string) => [name, capitalised(spoken(name))] as const;
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

export function signed(number: number, places = 2): string {
  const text = Math.abs(number).toFixed(places);
  return Number(text) ? `${number < 0 ? "−" : "+"}${text}` : text;
}

export function isDark(colour: string): boolean {
  const part = (at: number) => Number.parseInt(colour.slice(at, at + 2), 16);
  return 0.299 * part(1) + 0.587 * part(3) + 0.114 * part(5) < 135;
}
