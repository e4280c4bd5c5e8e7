import type { Predictions } from "../../api/predict.ts";
import { headingOf } from "../../src/formats/header.ts";
import { table } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { confidenceText, listed, written } from "../../src/reports/wording.ts";

export const predictionsText = ({ predictions, rows }: Predictions): string =>
  asText(
    table(predictions, {
      Row: ({ row }) => row + 1,
      Language: ({ language }) => language,
      Predicted: ({ form }) => written(form),
      Confidence: ({ confidence }) => confidenceText(confidence),
      Or: ({ rivals }) => rivals.map(written).join(", "),
      "By the laws": ({ protoform, regular }) =>
        protoform && regular ? `*${written(protoform)} > ${written(regular)}` : "",
      From: ({ row }) => {
        const wanted = predictions.filter((other) => other.row === row).map(({ language }) => language);
        const cells = Object.entries(rows[row]!).filter(
          ([heading, cell]) => cell && !wanted.includes(heading),
        );
        return listed(
          cells.map(([heading, cell]) => (headingOf(heading) === "gloss" ? `‘${cell}’` : written(cell))),
          5,
        );
      },
    }),
  );
