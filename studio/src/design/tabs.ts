// Which of the design view's tools is in hand, which the tools themselves may change.
import { signal } from "@preact/signals";

const wide = matchMedia("(min-width: 900px)");

/** Whether there is room for the text beside the controls. */
export const isWide = signal(wide.matches);
export const tab = signal<string | null>(null);
/** Whether the painter is asking where a new hole goes. */
export const isAddingHole = signal(false);

wide.addEventListener("change", () => {
  isWide.value = wide.matches;
});
