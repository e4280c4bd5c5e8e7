const HELPERS =
  "isNothing|isWordEdge|isMorphemeBoundary|isAnything|isVowel|isConsonant|is|has|anyOf|optional|zeroOrMore|" +
  "isSyllableEdge|where|sameAs|erase|to|eachTo|withFeatures|copyOf|atPlaceOf";

const STRING = /"(?:[^"\\\n]|\\.)*"/g;
const OPENING = String.raw`(?:(?:${HELPERS})\(|\[|\{|(?:\w+|""):)\s*`;
/** Only a comma or a closing bracket may follow a value, so nothing can call it or look inside it. */
const VALUE = String.raw`(?:${HELPERS}|true|false|\d+|""|[\])}])\s*(?:,\s*|(?=[\])}]))`;
const DECLARATION = new RegExp(String.raw`^new BasicAction\(\{\s*(?:${OPENING}|${VALUE})*\}\);?$`);

/**
 * Whether a program only calls helpers on literals. With no function, operator or property access in it,
 * it must end, it changes nothing, and it means the same for any words.
 */
export const isDeclaration = (code: string): boolean => DECLARATION.test(code.replace(STRING, '""'));
