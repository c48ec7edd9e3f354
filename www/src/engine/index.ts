// vivarium.js: the interpreter in a Worker, without the editor or the views.
import { Client } from "./client.ts";
import type { Session, SessionOptions } from "./types.ts";

export type * from "./types.ts";

export async function createSession(options: SessionOptions = {}): Promise<Session> {
  const client = new Client(options);
  try {
    await client.start();
  } catch (error) {
    client.close();
    throw error;
  }
  return client.session;
}
