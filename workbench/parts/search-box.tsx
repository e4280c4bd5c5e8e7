/** Text as it is searched: without case, spaces, asterisks and tie bars, and with the keyboard's g and colon. */
const plain = (text: string) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\s*]|\u0361|\u035c/gu, "")
    .replaceAll("ɡ", "g")
    .replaceAll("ː", ":");

export const matches = (query: string, texts: readonly (string | undefined)[]) =>
  query === "" || texts.some((text) => text !== undefined && plain(text).includes(plain(query)));

interface Props {
  readonly label: string;
  readonly query: string;
  readonly onQuery: (query: string) => void;
  readonly onEnter?: () => void;
}

export const SearchBox = ({ label, query, onQuery, onEnter }: Props) => (
  <input
    class="aside"
    type="search"
    data-ipa
    spellcheck={false}
    aria-label={label}
    placeholder={label}
    value={query}
    onInput={({ currentTarget }) => onQuery(currentTarget.value)}
    onKeyDown={({ key }) => key === "Enter" && onEnter?.()}
  />
);
