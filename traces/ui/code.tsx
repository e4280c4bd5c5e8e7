import type { Json } from "../../src/json.ts";

/** Strings, numbers and keywords, in the order of the classes that colour them. */
const TOKEN =
  /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|\b(\d+(?:\.\d+)?)\b|\b(new|const|return|true|false|null)\b/;
const CLASSES = [undefined, "string", "number", "keyword"];

/** Longer text is shown whole, but without colours. */
const MOST_COLOURED = 20_000;

/** JavaScript or JSON. */
export function Code({ source }: { source: string }) {
  const pieces = source.length > MOST_COLOURED ? [source] : source.split(TOKEN);
  return (
    <pre class="code">
      {pieces.map(
        (piece, at) =>
          piece && (
            <span key={at} class={CLASSES[at % CLASSES.length]}>
              {piece}
            </span>
          ),
      )}
    </pre>
  );
}

export const JsonCode = ({ value }: { value: Json }) => <Code source={JSON.stringify(value, null, 2)} />;
