import { written } from "../../../src/reports/wording.ts";
import type { Candidate } from "../../inspection/cascade.ts";
import { cascadeOf } from "../../inspection/cascade.ts";
import { ORDER_NOTES, ordersAt } from "../../inspection/orders.ts";
import type { Words } from "../../inspection/words.ts";
import { Fold } from "../../ui/fold.tsx";
import { Form } from "../../ui/form.tsx";
import { linkTo } from "../route.ts";
import { routeTo, useViewer } from "../viewer.ts";

/** Past this many words times laws, the orders take long enough to wait for a click. */
const AT_ONCE = 20_000;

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
  if (orders.length === 0) return <p class="quiet">No word forces {laws ? "its place" : "any order"}.</p>;
  return orders.map(({ first, second, relation, standing, witness, reversed }) => {
    const { input, target } = words.under(cascade)[witness]!;
    return (
      <p key={`${first} ${second}`} class="order">
        {rule(first)} before {rule(second)} <span class="badge">{relation}</span>
        <br />
        <a href={linkTo({ ...routeTo(cascade), row: String(witness) })}>
          <Form word={input} /> &gt; <Form word={target} />
        </a>{" "}
        <span class="quiet">would be</span> <bdi class="form">{written(reversed)}</bdi>{" "}
        <span class="quiet">
          in the other order{ORDER_NOTES[standing] && `, but ${ORDER_NOTES[standing]}`}.
        </span>
      </p>
    );
  });
}

/** Why some laws must stand where they do, with the word that shows it. */
export function Orders(props: Props) {
  const words = useViewer().words.value;
  const { length } = cascadeOf(props.cascade).laws;
  if (!words?.haveOrders || length < 2 || props.laws?.length === 0) return null;
  return (
    <Fold open={words.given.length * length <= AT_ONCE} summary={<h3>Forced orders</h3>}>
      {() => <OrderList {...props} words={words} />}
    </Fold>
  );
}
