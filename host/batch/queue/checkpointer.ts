import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { type Database, SCHEMA, type Waiting } from "./database.ts";

/** LangGraph's Postgres checkpointer, made to wait out an outage so that the search does not fail of it. */
export class PatientSaver extends PostgresSaver {
  constructor(
    private readonly database: Database,
    private readonly waiting: Waiting,
  ) {
    super(database.pool, undefined, { schema: SCHEMA });
  }

  override getTuple(...args: Parameters<PostgresSaver["getTuple"]>) {
    return this.database.persist(() => super.getTuple(...args), this.waiting);
  }

  override put(...args: Parameters<PostgresSaver["put"]>) {
    return this.database.persist(() => super.put(...args), this.waiting);
  }

  override deleteThread(id: string) {
    return this.database.persist(() => super.deleteThread(id), this.waiting);
  }
}
