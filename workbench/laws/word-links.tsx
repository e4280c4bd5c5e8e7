import { Shortened } from "../../traces/ui/shortened.tsx";
import { wordId } from "../document/word-ref.ts";
import type { WordLink } from "../engine/evidence.ts";
import { Link } from "../parts/button.tsx";
import { select } from "../state.ts";

/** Words in running text, each of which opens its derivation. */
export const WordLinks = ({ words, first = 12 }: { words: readonly WordLink[]; first?: number }) => (
  <Shortened items={words} first={first}>
    {(shown) =>
      shown.map(({ word, label }) => (
        <Link key={wordId(word)} onPress={() => select({ word })}>
          {label}
        </Link>
      ))
    }
  </Shortened>
);
