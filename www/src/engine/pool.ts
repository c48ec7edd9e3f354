// Gives each session a place in a Worker: one of its own, or one of a few that sessions share.
import { startThread, type Thread } from "./platform.ts";
import type { FromWorker, ToWorker } from "./protocol.ts";

const SHARED_WORKERS = 3;
/** For the checkpoints of a session that is alone, or of all the shared sessions together. */
const CHECKPOINT_BYTES = 200_000_000;
/** A Worker that ignores Stop for this long is in work that cannot be interrupted, and is ended. */
export const LAST_RESORT_MS = 2000;

export interface Seat {
  /** The Worker's part of the checkpoint budget, in bytes. */
  budget: number;
  post(message: ToWorker): void;
  setBusy(busy: boolean): void;
  /** A shared Worker stays for other sessions, unless this one has it `stuck`. */
  leave(stuck?: boolean): void;
}

interface Guest {
  receive(message: FromWorker): void;
  /** A bystander has lost its run through no fault of its own. */
  fail(reason: string, isBystander: boolean): void;
  /** It would rather lose its run than wait for another's long native operation. */
  canMove: boolean;
  busy?: boolean;
}

const LOST = "Another program had to be ended, and this run was lost with it.";

const pool = new Set<Room>();
let nextId = 0;

class Room {
  readonly #guests = new Map<number, Guest>();
  /** The sessions that left in mid-call, until the Worker has let go of them. */
  readonly #leaving = new Map<number, ReturnType<typeof setTimeout>>();
  /** The session whose present call has kept the Worker from its messages. */
  #holder?: Guest;
  readonly #budget: number;
  readonly #thread: Thread = startThread(
    ([id, message]) => this.#receive(id, message),
    (reason) => this.#end(reason),
  );

  constructor(budget: number) {
    this.#budget = budget;
  }

  get #busy(): boolean {
    return [...this.#guests.values()].some(({ busy }) => busy);
  }

  /** A busy Worker counts as more crowded than any idle one, and a held one more so. */
  get crowding(): number {
    return this.#guests.size + (this.#holder ? 1e9 : this.#busy ? 1e6 : 0);
  }

  admit(guest: Guest): Seat {
    const id = nextId++;
    this.#guests.set(id, guest);
    return {
      budget: this.#budget,
      post: (message) => this.#thread.post([id, message]),
      setBusy: (busy) => {
        guest.busy = busy;
        if (this.#holder === guest) this.#holder = undefined;
        this.#thread.setBusy(this.#busy);
      },
      leave: (stuck) => {
        if (!this.#guests.delete(id)) return;
        if (this.#holder === guest) this.#holder = undefined;
        if (stuck || !pool.has(this)) return this.#end(LOST);
        if (guest.busy)
          this.#leaving.set(
            id,
            setTimeout(() => this.#end(LOST), LAST_RESORT_MS),
          );
        this.#thread.post([id, { kind: "close" }]);
        this.#thread.setBusy(this.#busy);
      },
    };
  }

  #receive(id: number, message: FromWorker): void {
    const guest = this.#guests.get(id);
    if (guest && message.kind === "recorded" && message.holding) this.#clearWayFor(guest);
    if (message.kind !== "closed") return guest?.receive(message);
    clearTimeout(this.#leaving.get(id));
    this.#leaving.delete(id);
  }

  /** Sends those who wait behind the holder to another Worker, if one is free. */
  #clearWayFor(holder: Guest): void {
    this.#holder = holder;
    if (pool.size === SHARED_WORKERS && [...pool].every((room) => room.#holder)) return;
    for (const [id, guest] of this.#guests) {
      if (guest === holder || !guest.busy || !guest.canMove) continue;
      this.#guests.delete(id);
      this.#thread.post([id, { kind: "close" }]);
      guest.fail("Another program held up this run, so it was given up.", true);
    }
  }

  #end(reason: string): void {
    for (const timer of this.#leaving.values()) clearTimeout(timer);
    pool.delete(this);
    this.#thread.terminate();
    const guests = [...this.#guests.values()];
    this.#guests.clear();
    for (const guest of guests) guest.fail(reason, reason === LOST || !guest.busy);
  }
}

export function takeSeat(shared: boolean, guest: Guest): Seat {
  if (!shared) return new Room(CHECKPOINT_BYTES).admit(guest);
  if (pool.size < SHARED_WORKERS) pool.add(new Room(CHECKPOINT_BYTES / SHARED_WORKERS));
  return [...pool]
    .reduce((best, room) => (room.crowding < best.crowding ? room : best))
    .admit(guest);
}
