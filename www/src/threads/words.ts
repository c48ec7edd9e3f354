// Threads and locks in plain words, with the learner's own names for them.
import type { Lock, Thread } from "../engine/index.ts";

const LOCK_THAT = "a lock that ";

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** `threading` adds the target to a thread's name, which its stack tells anyway. */
export function shortName(name: string): string {
  return name.replace(/^(Thread-\d+) \(.*\)$/, "$1");
}

export function stateOf({ isRunning, waitsFor, waitsOn }: Thread, hasEnded: boolean): string {
  if (waitsFor === undefined) return hasEnded ? "Finished" : isRunning ? "Running" : "Ready to run";
  if (waitsFor === "its sleep to end") return "Sleeping";
  const reason = waitsFor.replace(/(Thread-\d+) \(.*?\)/, "$1");
  if (!waitsOn) return `Waits for ${reason}`;
  if (reason.startsWith(LOCK_THAT))
    return `Waits for ${waitsOn}, which ${reason.slice(LOCK_THAT.length)}`;
  return `Waits on ${waitsOn} for ${reason}`;
}

export function lockState(lock: Lock, nameOf: (thread: number) => string): string {
  const { kind, holder, count: number, waiters } = lock;
  const times = number > 1 ? `, ${number} times` : "";
  const states: Partial<Record<string, string>> = {
    Semaphore: `${count(number, "permit")} left`,
    Event: number ? "set" : "not set",
    Barrier: `${count(number, "thread")} arrived`,
    Queue: count(number, "item"),
  };
  const state =
    states[kind] ?? (holder === undefined ? "free" : `held by ${nameOf(holder)}${times}`);
  return waiters.length > 0 ? `${state}; awaited by ${waiters.map(nameOf).join(", ")}` : state;
}
