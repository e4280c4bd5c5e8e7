import { running } from "../state.ts";

interface Props {
  readonly label: string;
  readonly onSearch: () => void;
  readonly isUrged?: boolean;
  readonly disabled?: boolean;
}

/** Starts a search, and is its Stop button while it runs. */
export function SearchButton({ label, onSearch, isUrged = true, disabled }: Props) {
  const search = running.value;
  // The second click of a double click must not stop what the first began.
  const press = ({ detail }: MouseEvent) => detail < 2 && (search ? search.stop() : onSearch());
  return (
    <button
      type="button"
      class={isUrged || search ? "search primary" : "search"}
      data-landing
      disabled={disabled && !search}
      aria-disabled={search?.isStopping}
      onClick={press}
    >
      {search ? (search.isStopping ? "Stopping…" : "Stop") : label}
    </button>
  );
}
