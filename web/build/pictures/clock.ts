// Virtual time for a page under Node, so that it is drawn as fast as it computes, and the same on any machine.
import { setImmediate as turn } from "node:timers/promises";

/** In milliseconds. What the page puts off for longer, such as loading CodeMirror, is not of its first view. */
const LONGEST_WAIT = 1000;
/** A page that is still at work after so many timers never rests. */
const MOST_TIMERS = 5000;

interface Timer {
  due: number;
  run: () => void;
}

export class Clock {
  readonly #timers = new Map<number, Timer>();
  #now = 0;
  #serial = 0;

  #set(id: number, run: () => void, delay: number): number {
    if (delay <= LONGEST_WAIT) this.#timers.set(id, { due: this.#now + delay, run });
    return id;
  }

  setTimeout = (run: () => void, delay = 0): number => this.#set(++this.#serial, run, delay);

  setInterval = (run: () => void, delay = 0): number => {
    const id = ++this.#serial;
    const again = (): void => {
      this.#set(id, again, delay);
      run();
    };
    return this.#set(id, again, delay);
  };

  clear = (id: number): void => void this.#timers.delete(id);

  /** Runs the timers in order, each after the promises of the one before, until none is left. */
  async runOut(): Promise<void> {
    for (let count = 0; count < MOST_TIMERS; count++) {
      // jsdom and Node's streams do some of their work a turn later.
      await turn();
      await turn();
      const [next] = [...this.#timers].sort(([, a], [, b]) => a.due - b.due);
      if (!next) return;
      const [id, { due, run }] = next;
      this.#timers.delete(id);
      this.#now = due;
      run();
    }
    throw new Error("the page never came to rest");
  }
}
