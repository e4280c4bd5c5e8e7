/** Divides a word at the longest symbols, as Lexurgy and Brassica both do. */
export function symbolsOf(word: string, symbols: readonly string[]): string[] {
  if (word === "") return [];
  const longest = symbols.filter((symbol) => word.startsWith(symbol)).sort((a, b) => b.length - a.length)[0];
  const first = longest ?? [...word][0]!;
  return [first, ...symbolsOf(word.slice(first.length), symbols)];
}
