import type { ComponentChildren } from "preact";

/** Labelled values in a row. Those that are undefined are left out. */
export function Figures({ figures }: { figures: Record<string, ComponentChildren> }) {
  return (
    <dl class="figures">
      {Object.entries(figures)
        .filter(([, value]) => value !== undefined)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{typeof value === "number" ? value.toLocaleString("en") : value}</dd>
          </div>
        ))}
    </dl>
  );
}
