import { signal } from "@preact/signals";

const system = matchMedia("(prefers-color-scheme: dark)");

export const isDark = signal(system.matches);

export function setDark(dark: boolean) {
  // Before the signal, so that canvases which redraw on it read the new colours.
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  isDark.value = dark;
}

setDark(system.matches);
system.addEventListener("change", () => setDark(system.matches));

/** A colour of the style sheet, for a canvas. */
export const colour = (name: string) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

export const canvasFont = (pixels: number) => `${pixels}px ${getComputedStyle(document.body).fontFamily}`;
