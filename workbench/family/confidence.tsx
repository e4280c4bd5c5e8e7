import { percent } from "../../src/reports/wording.ts";

/** No reconstruction is certain. */
const HIGHEST = 0.99;

export const Confidence = ({ share }: { share?: number }) =>
  share === undefined ? null : (
    <span title="The chance that an expert would write the same, apart from the choice of symbols">
      {percent(Math.min(share, HIGHEST))}
    </span>
  );
