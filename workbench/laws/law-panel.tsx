import { chainsAgree, isSettled } from "../../src/evidence/agreement.ts";
import type { Line, Project } from "../../src/formats/project.ts";
import { nameOfLanguage } from "../../src/formats/project.ts";
import { remarksOn, STRENGTHS } from "../../src/reports/sections/laws.ts";
import { count, written } from "../../src/reports/wording.ts";
import { ORDER_NOTES } from "../../traces/inspection/orders.ts";
import { running } from "../state.ts";
import { pairOf, type weighingsOf } from "./law-evidence.ts";
import { Rivals } from "./rivals.tsx";
import { WordLinks } from "./word-links.tsx";

type Weighing = ReturnType<typeof weighingsOf>[number];

const Grade = ({ law: { strength } }: Weighing) => (
  <span class={`badge ${strength}`} title={STRENGTHS[strength]}>
    {strength}
  </span>
);

function Evidence({ project, list, at, law, isAlone }: Weighing & { project: Project; isAlone: boolean }) {
  const { laws, words, orders } = list.evidence;
  const cited = (indexes: readonly number[]) =>
    indexes.map((word) => ({
      word: list.words[word]!,
      label: pairOf(project, words[word]!),
    }));
  const binding = orders.filter(({ first, second }) => first === at || second === at);
  const doubted = law.chains && !isSettled(law.chains) ? law.chains : undefined;
  const rivals = [...new Set([doubted?.rival ?? [], law.rival?.rule ?? []].flat())];
  const Title = isAlone ? "h3" : "h4";
  return (
    <>
      {remarksOn(law).map((remark) => (
        <p key={remark} class="remark">
          {/* The editor numbers lines and not laws, so another law is quoted. */}
          This law {remark.replace(/\blaw (\d+)/g, (whole, number) => laws[number - 1]?.rule ?? whole)}
        </p>
      ))}
      {project.kind === "reflexes" && rivals.length > 0 && !running.value && (
        <Rivals project={project} line={list.laws[at]!.line.id} laws={rivals} />
      )}
      {Object.entries({ "Shown by": law.mends, Exceptions: law.counterexamples }).map(
        ([title, indexes]) =>
          indexes.length > 0 && (
            <section key={title}>
              <Title>
                {title} <span class="quiet">{count(indexes.length, "word")}</span>
              </Title>
              <WordLinks words={cited(indexes)} first={isAlone ? 12 : 5} />
            </section>
          ),
      )}
      {(isAlone || binding.length > 0) && <Title>Order</Title>}
      {isAlone && binding.length === 0 && <p class="quiet">No word says where it must stand.</p>}
      {binding.map(({ first, second, relation, standing, witness, reversed, stratum }) => (
        <p key={`${first} ${second} ${relation}`}>
          {first === at ? "Before" : "After"}{" "}
          <bdi class="law">{laws[first === at ? second : first]!.rule}</bdi>{" "}
          <span class="badge">{stratum ? `only the layer ${stratum} shows it` : relation}</span>
          <br />
          <WordLinks words={cited([witness])} />
          <span class="quiet">
            would be {written(reversed)} in the other order
            {ORDER_NOTES[standing] && `, but ${ORDER_NOTES[standing]}`}.
          </span>
        </p>
      ))}
    </>
  );
}

interface Props {
  readonly project: Project;
  readonly line: Line;
  readonly weighings: readonly Weighing[];
  /** Why the line cannot be read. */
  readonly fault?: string;
}

/** Why a law is there: its words, its exceptions, its rival and the orders that bind it, in each daughter. */
export function LawPanel({ project, line, weighings, fault }: Props) {
  const only = weighings.length === 1 ? weighings[0] : undefined;
  const chains = only?.law.chains;
  return (
    <>
      <h2>
        <bdi class="headline">{line.text}</bdi> {only && <Grade {...only} />}{" "}
        {line.locked && <span class="badge">locked</span>}
      </h2>
      {fault && <p class="bad">This law is left out: {fault}</p>}
      {!fault && weighings.length === 0 && (
        <p class="quiet">{line.off ? "This law is switched off." : "This law is left out."}</p>
      )}
      {only && (
        <p class="quiet">
          Support is {only.law.strength}: {STRENGTHS[only.law.strength]}.
          {chains &&
            chains.of > 0 &&
            chainsAgree(chains) &&
            ` The search was run ${count(chains.of, "more time")}, in chains that each left some words out, and ${chains.agree} of those found it too.`}
        </p>
      )}
      {weighings.map((weighing) => (
        <section key={weighing.list.daughter}>
          {!only && (
            <h3 class="daughter">
              In {nameOfLanguage(project, weighing.list.daughter!)} <Grade {...weighing} />
            </h3>
          )}
          <Evidence {...weighing} project={project} isAlone={only !== undefined} />
        </section>
      ))}
    </>
  );
}
