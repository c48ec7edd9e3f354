// The Worker's entry point. It serves any number of sessions, each with its own instance of the engine.
import type { Request, Setup, ToWorker } from "../protocol.ts";
import { Budget } from "./checkpoint.ts";
import { Interpreter } from "./interpreter.ts";
import { Link } from "./link.ts";
import { listen, post } from "./platform.ts";

interface Session {
  link: Link;
  budget: Budget;
  interpreter?: Interpreter;
  /** The call that is under way. */
  serving?: Promise<void>;
}

const sessions = new Map<number, Session>();

function start(id: number, setup: Setup): void {
  const link: Link = new Link(
    (message) => post([id, message]),
    () => session.interpreter?.recording(),
  );
  const session: Session = { link, budget: new Budget(setup.budget) };
  sessions.set(id, session);
  session.interpreter = new Interpreter(setup, link, session.budget);
}

/** Idle sessions give way, so that the one in use has at least half of the budget to work with. */
function makeRoomFor(session: Session): void {
  const { budget } = session;
  for (const other of sessions.values()) {
    if (budget.used - budget.own <= budget.limit / 2) return;
    if (other !== session && !other.serving) other.interpreter?.dropCheckpoints();
  }
}

async function serve({ interpreter, link }: Session, { method, args }: Request): Promise<void> {
  try {
    if (!interpreter) throw new Error("The Worker has no engine.");
    const value = await (interpreter[method] as (...args: unknown[]) => unknown).apply(
      interpreter,
      args,
    );
    link.finish({ kind: "done", value });
  } catch (error) {
    const reason = interpreter?.recover(error) ?? error;
    const { name, message } = reason instanceof Error ? reason : new Error("Unknown");
    link.finish({ kind: "failed", name, message });
  }
}

async function receive(id: number, message: ToWorker): Promise<void> {
  const session = sessions.get(id);
  if (message.kind === "close") post([id, { kind: "closed" }]);
  if (!session) return;
  session.link.receive(message.kind === "close" ? { kind: "stop" } : message);
  if (message.kind === "call") {
    makeRoomFor(session);
    await (session.serving = serve(session, message.request));
    session.serving = undefined;
  } else if (message.kind === "close") {
    sessions.delete(id);
    await session.serving;
    session.budget.spend(-session.budget.own);
  }
}

listen(([id, message]) => {
  if (message.kind === "start") start(id, message.setup);
  else void receive(id, message);
});
