import type { ComponentProps } from "preact";
import { RowList } from "../ui/row-list.tsx";
import { adjust, hashOf, type Route, visit } from "./route.ts";

type Props<Row> = Omit<ComponentProps<typeof RowList<Row>>, "keyOf" | "onSelect"> & {
  readonly routeOf: (row: Row) => Route;
};

/** The main list of a view, whose selection is part of the address. */
export const RoutedList = <Row,>({ routeOf, ...props }: Props<Row>) => (
  <RowList
    {...props}
    shortcuts
    keyOf={(row) => hashOf(routeOf(row))}
    onSelect={(row, by) => (by === "click" ? visit : adjust)(routeOf(row))}
  />
);
