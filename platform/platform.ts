/** The sandbox's thread, which answers each message with one message. Its first says that it is ready. */
export interface SandboxThread {
  post(message: unknown): void;
  /** The next message. It rejects if the thread dies first. */
  receive(): Promise<unknown>;
  /** Whether the thread keeps the process alive. */
  keepAlive(keep: boolean): void;
  terminate(): unknown;
}

/** All that a search needs of Node or of a browser. The import "#platform" gives the one that it runs on. */
export interface Platform {
  startSandboxThread(): SandboxThread;
  /** Waits for a turn of the event loop, in which timers fire and signals arrive. */
  yieldToEvents(): Promise<void>;
  /** A clock in ms that, where the platform allows, stands still while other programs have the processor. */
  cpuTime(): number;
  /** Lets any number of listeners wait on a signal without a warning. */
  allowListeners(signal: AbortSignal): void;
}
