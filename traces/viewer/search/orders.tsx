import type { Order } from "../../../src/evidence/ordering.ts";
import { written } from "../../../src/reports/wording.ts";
import type { Candidate } from "../../inspection/cascade.ts";
import { cascadeOf, nameOf } from "../../inspection/cascade.ts";
import { ORDER_NOTES, ordersAt } from "../../inspection/orders.ts";
import type { Words } from "../../inspection/words.ts";
import { Fold } from "../../ui/fold.tsx";
import { Form } from "../../ui/form.tsx";
import { linkTo } from "../route.ts";
import { routeTo, useViewer } from "../viewer.ts";

/** Past this many words times laws, the orders take long enough to wait for a click. */
const AT_ONCE = 20_000;

const HEADINGS: Record<Order["standing"], string> = {
  forced: "Forced",
  replaceable: "Replaceable",
  disputed: "Disputed",
};

interface Props {
  readonly cascade: Candidate;
  /** Only the orders that bind one of these laws. */
  readonly laws?: readonly number[];
}

function OrderList({ cascade, laws, words }: Props & { words: Words }) {
  const orders = ordersAt(words, cascade).filter(
    ({ first, second }) => !laws || laws.includes(first) || laws.includes(second),
  );
  const rule = (at: number) => <bdi class="law">{cascadeOf(cascade).laws[at]!.rule}</bdi>;
  const line = ({ first, second, relation, witness, reversed }: Order) => {
    const { input, target } = words.under(cascade)[witness]!;
    return (
      <p key={`${first} ${second}`} class="order">
        {rule(first)} before {rule(second)} <span class="badge">{relation}</span>
        <br />
        <a href={linkTo({ ...routeTo(cascade), row: String(witness) })}>
          <Form word={input} /> &gt; <Form word={target} />
        </a>{" "}
        <span class="quiet">would be</span> <bdi class="form">{written(reversed)}</bdi>{" "}
        <span class="quiet">in the other order.</span>
      </p>
    );
  };
  if (orders.length === 0) return <p class="quiet">No word forces {laws ? "its place" : "any order"}.</p>;
  return Object.entries(HEADINGS).map(([standing, heading]) => {
    const own = orders.filter((order) => order.standing === standing);
    const note = ORDER_NOTES[standing as Order["standing"]];
    return (
      own.length > 0 && (
        <section key={standing} aria-label={heading}>
          <h4>
            {heading}
            {note && <span class="quiet">: {note}</span>}
          </h4>
          {own.map(line)}
        </section>
      )
    );
  });
}

/** Why some laws must stand where they do, with the word that shows it. */
export function Orders(props: Props) {
  const words = useViewer().words.value;
  const { length } = cascadeOf(props.cascade).laws;
  if (!words?.haveOrders || length < 2 || props.laws?.length === 0) return null;
  const summary = (
    <h3>
      Orders that matter <span class="quiet">in the cascade of {nameOf(props.cascade)}</span>
    </h3>
  );
  return (
    <Fold open={words.given.length * length <= AT_ONCE} summary={summary}>
      {() => <OrderList {...props} words={words} />}
    </Fold>
  );
}
