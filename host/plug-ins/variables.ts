/** `${NAME}`, `${NAME:-default}` and `${env:NAME}`, as other MCP clients write them. */
const REFERENCE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

/** A shorter value is no secret, and hiding it would garble a message. */
const SHORTEST_SECRET = 8;

/** The environment variables that one configuration refers to. */
export class Variables {
  private readonly used = new Map<string, string>();

  readonly expand = (text: string): string =>
    text.replace(REFERENCE, (_, name: string, fallback?: string) => {
      const value = process.env[name];
      if (value) this.used.set(name, value);
      const expanded = value || (fallback ?? value);
      if (expanded === undefined) throw new Error(`the environment variable ${name} is not set`);
      return expanded;
    });

  /** For a message that may be printed or traced. A value is often a key. */
  hide(message: string): string {
    return [...this.used]
      .filter(([, value]) => value.length >= SHORTEST_SECRET)
      .reduce((text, [name, value]) => text.replaceAll(value, () => `\${${name}}`), message);
  }
}
