import { signal } from "@preact/signals";

const KEYS = [
  "view",
  "node",
  "proposal",
  "tab",
  "row",
  "show",
  "call",
  "word",
  "law",
  "agent",
  "verdict",
  "search",
] as const;

/** All that decides what the page shows. It is kept in the address, so every state has a link. */
export type Route = Partial<Record<(typeof KEYS)[number], string>>;

/** Browsers refuse a flood of changes to the address, as from a key that is held down. */
const SETTLE_MS = 150;

export function routeAt(address: string): Route {
  const parameters = new URLSearchParams(new URL(address).hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, parameters.get(key) ?? undefined]));
}

export const route = signal<Route>({});

/** False inside another page, whose address is its own. */
export const inAddress = signal(false);

export function keepInAddress() {
  inAddress.value = true;
  route.value = routeAt(location.href);
  // A late `adjust` can write over the address just before this event, so the event's own is used.
  addEventListener("hashchange", ({ newURL }) => adjust(routeAt(newURL)));
}

export const hashOf = (target: Route) =>
  `#${new URLSearchParams(KEYS.flatMap((key) => (target[key] ? [[key, target[key]]] : [])))}`;

export const linkTo = (change: Route) => hashOf({ ...route.value, ...change });

let settling: ReturnType<typeof setTimeout> | undefined;

function settle() {
  clearTimeout(settling);
  if (inAddress.value) history.replaceState(null, "", hashOf(route.value));
}

/** For links and clicks, which the Back button undoes. */
export function visit(change: Route) {
  settle();
  route.value = { ...route.value, ...change };
  if (inAddress.value) history.pushState(null, "", hashOf(route.value));
}

/** For typing and arrow keys, which should not fill the history. */
export function adjust(change: Route) {
  route.value = { ...route.value, ...change };
  clearTimeout(settling);
  settling = setTimeout(settle, SETTLE_MS);
}
