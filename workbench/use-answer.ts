import { useEffect, useMemo, useRef, useState } from "preact/hooks";

export interface Answer<T> {
  /** The last that came, which stays on screen until the next does. */
  readonly value?: T;
  readonly error?: string;
  readonly isCurrent: boolean;
}

/** Asks whenever the inputs change, one question at a time. Of those that pile up meanwhile only the last is asked. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: readonly unknown[], delayMs = 0): Answer<T> {
  const [answer, setAnswer] = useState<{ value?: T; error?: string; question?: unknown }>({});
  const question = useMemo(() => ask, inputs);
  const turn = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    const put = () => {
      turn.current = turn.current.then(() =>
        isWanted
          ? question().then(
              (value) => setAnswer({ value, question }),
              ({ message }) => setAnswer({ error: message, question }),
            )
          : undefined,
      );
    };
    const timer = setTimeout(put, delayMs);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [question]);
  return { ...answer, isCurrent: answer.question === question };
}
