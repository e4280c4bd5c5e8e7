import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { type Attendance, type Database, SCHEMA } from "./database.ts";

/** LangGraph's Postgres checkpointer, made to wait out an outage so that the search does not fail of it. */
export class PatientSaver extends PostgresSaver {
  constructor(
    private readonly database: Database,
    private readonly attendance: Attendance,
  ) {
    super(database.pool, undefined, { schema: SCHEMA });
  }

  override getTuple(...args: Parameters<PostgresSaver["getTuple"]>) {
    return this.database.persist(() => super.getTuple(...args), this.attendance);
  }

  override put(...args: Parameters<PostgresSaver["put"]>) {
    return this.database.persist(() => super.put(...args), this.attendance);
  }

  override deleteThread(id: string) {
    return this.database.persist(() => super.deleteThread(id), this.attendance);
  }
}
