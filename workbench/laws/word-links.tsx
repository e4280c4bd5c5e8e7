import { Shortened } from "../../traces/ui/shortened.tsx";

interface Props {
  readonly words: readonly { readonly word: number; readonly label: string }[];
  readonly onWord?: (word: number) => void;
  readonly first?: number;
}

/** Words in running text, each of which opens its derivation. */
export const WordLinks = ({ words, onWord, first = 12 }: Props) => (
  <Shortened items={words} first={first}>
    {(shown) =>
      shown.map(({ word, label }) => (
        <button key={word} type="button" class="word" disabled={!onWord} onClick={() => onWord?.(word)}>
          <bdi>{label}</bdi>
        </button>
      ))
    }
  </Shortened>
);
