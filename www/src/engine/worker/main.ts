// The Worker's entry point. All of a session's state is in its Link and its Interpreter.
import type { Request, ToWorker } from "../protocol.ts";
import { Interpreter } from "./interpreter.ts";
import { Link } from "./link.ts";
import { listen, post } from "./platform.ts";

const link = new Link(post);
let interpreter: Interpreter | undefined;

async function serve({ method, args }: Request): Promise<void> {
  try {
    if (!interpreter) throw new Error("The Worker has no engine.");
    const value = await (interpreter[method] as (...args: unknown[]) => unknown).apply(
      interpreter,
      args,
    );
    link.finish({ kind: "done", value });
  } catch (error) {
    const reason = interpreter?.recover(error) ?? error;
    link.finish({ kind: "failed", message: reason instanceof Error ? reason.message : "Unknown" });
  }
}

listen((message: ToWorker) => {
  link.receive(message);
  if (message.kind === "start") interpreter = new Interpreter(message.setup, link);
  else if (message.kind === "call") void serve(message.request);
});
