const HELPERS =
  "isNothing|isWordEdge|isMorphemeBoundary|isAnything|isVowel|isConsonant|is|has|anyOf|optional|zeroOrMore|" +
  "sameAs|erase|to|eachTo|withFeatures|copyOf|atPlaceOf";

const STRING = /"(?:[^"\\\n]|\\.)*"/g;
const VALUE = `(?:(?:${HELPERS}|true|false|\\d+)\\b|"")`;
/** Something that opens a list, or an item with the brackets that it closes. No `(` or `[` follows a value. */
const STEP = `(?:(?:(?:${HELPERS})\\(|\\[|\\{|(?:\\w+|""):)|(?:${VALUE}|[\\])}])(?:,|(?=[\\])}])))\\s*`;
const DECLARATION = new RegExp(`^new BasicAction\\(\\{\\s*(?:${STEP}|${VALUE}\\s+(?=\\}))*\\}\\);?$`);

/**
 * Whether a program only calls helpers on literals. With no function, operator or property access in it,
 * it must end, it changes nothing, and it means the same for any words.
 */
export const isDeclaration = (code: string): boolean => DECLARATION.test(code.replace(STRING, '""'));
