import { status } from "../state.ts";
import { KEY_GROUPS, shortcutFor, shown } from "./symbols.ts";
import { accept, offer, typeSymbol } from "./typing.ts";

/** A press on a key must leave the cursor where it is. */
export const keepCursor = (event: Event) => event.preventDefault();

function press(symbol: string) {
  if (!typeSymbol(symbol)) status.value = "Put the cursor in a word or a law first.";
}

/** Keys for what a keyboard lacks. */
export const IpaKeys = () => (
  <section class="ipa-keys" aria-label="IPA keys">
    {Object.entries(KEY_GROUPS).map(([name, symbols]) => (
      <div key={name}>
        {symbols.map((symbol) => (
          <button
            key={symbol}
            type="button"
            tabIndex={-1}
            title={shortcutFor(symbol)}
            onMouseDown={keepCursor}
            onClick={() => press(symbol)}
          >
            {shown(symbol)}
          </button>
        ))}
      </div>
    ))}
    <p class="quiet">
      Or type \ and a like key: \n offers ŋ, \h ʰ, \w ʷ and \j ʲ. \0 gives ∅, \: length and \_ the tie bar.
    </p>
  </section>
);

const SYMBOL_WIDTH = 42;
const HEIGHT = 60;

/** The symbols that a backslash and a key offer, beside the cursor. */
export function Offer() {
  if (!offer.value) return null;
  const { symbols, chosen, left, top, bottom } = offer.value;
  const place = {
    left: `${Math.max(0, Math.min(left, innerWidth - SYMBOL_WIDTH * (symbols.length + 1)))}px`,
    top: `${bottom + HEIGHT < innerHeight ? bottom + 2 : top - HEIGHT}px`,
  };
  return (
    <div class="offer" role="listbox" aria-label="Symbols" style={place}>
      {symbols.map((symbol, at) => (
        <button
          key={symbol}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={at === chosen}
          onMouseDown={keepCursor}
          onClick={() => accept(symbol)}
        >
          {shown(symbol)}
          <small aria-hidden>{at + 1}</small>
        </button>
      ))}
    </div>
  );
}
