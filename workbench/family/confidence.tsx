import { confidenceText } from "../../src/reports/wording.ts";

export const Confidence = ({ share }: { share?: number }) =>
  share === undefined ? null : (
    <span title="The chance that an expert would write the same, apart from the choice of symbols">
      {confidenceText(share)}
    </span>
  );
