import { computed, signal } from "@preact/signals";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

export const dark = signal(systemDark.matches);
systemDark.onchange = ({ matches }) => (dark.value = matches);

const names = ["accent", "second", "soft", "line", "wave", "stage"] as const;

/** The style sheet's colours, for canvases and 3D. Reading it redraws the reader when the theme changes. */
export const colours = computed(() => {
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
  const style = getComputedStyle(document.documentElement);
  const entries = names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return Object.fromEntries(entries) as Record<(typeof names)[number], string>;
});

// Working the colours out is what applies the theme, so they are always kept current.
colours.subscribe(() => undefined);
