// What visitors usually do, as the requests that the page makes for it. They are those of `crates/view`, in serde's JSON.

/** Gives what `rehearse_reply` of `crates/wasm/src/rehearsal.rs` does. It throws if the engine knows no such request. */
export type Ask = (request: unknown) => unknown;

interface Thing {
  id: unknown;
}

interface Splice {
  from: number;
  to: number;
  insert: string;
}

interface Board {
  zones: { name: string; nodes: { name: string; pods: Thing[]; disks: Thing[] }[]; disks: Thing[] }[];
  pending: Thing[];
  workloads: Thing[];
  rules: Thing[];
  classes: { name: string }[];
}

/** A moment past the last. */
const moment = 2 ** 32 - 1;

const nodesOf = (board: Board) => board.zones.flatMap((zone) => zone.nodes);

function subjectsOf(board: Board): unknown[] {
  const nodes = nodesOf(board);
  const pods = [...nodes.flatMap((node) => node.pods.slice(0, 2)), ...board.pending.slice(0, 3)];
  const disks = [...board.zones, ...nodes].flatMap((place) => place.disks.slice(0, 1));
  return [...nodes.map(({ name }) => ({ Node: name })), ...pods.map(({ id }) => ({ Pod: id })), ...disks.map(({ id }) => ({ Disk: id }))];
}

function actionsOn(board: Board): unknown[] {
  const [nodes, zone] = [nodesOf(board), board.zones[1]?.name];
  return [
    ...board.rules.map(({ id }) => ({ FlipSpread: id })),
    ...board.classes.map(({ name }) => ({ FlipBinding: { class: name } })),
    ...nodes.map(({ name }) => ({ MoveNode: { node: name, zone } })),
    ...board.workloads.slice(0, 2).flatMap(({ id }) => [...[1, -1].map((by) => ({ Scale: { workload: id, by } })), { Restart: id }]),
    { DeletePod: nodes[0]?.pods[0]?.id },
    ...["Cordon", "Drain", "Fail"].map((action) => ({ Nodes: [{ One: nodes[0]?.name }, action] })),
    { AddNode: { zone } },
  ];
}

export class Visitor {
  #text = "";

  constructor(readonly ask: Ask) {}

  /** Its board, unless it has errors. */
  open(text: string): Board | null {
    this.#text = text;
    return this.#settle(this.ask({ Load: text }) as Board | null);
  }

  openLesson(text: string): void {
    this.ask({ Lesson: { Open: text } });
    this.#lookAt(this.open(text));
    this.ask({ Lesson: { Judge: text } });
  }

  /** Tries each control by itself in both modes, and then all of them in a row. */
  explore(text: string): void {
    const board = this.open(text);
    if (!board) throw new Error(`a text that is rehearsed has errors:\n${text.slice(0, 200)}`);
    this.ask({ Lesson: { Open: text } });
    this.ask({ OpenLink: this.ask({ Link: null }) });
    this.ask({ Show: 0 });
    this.#tryLink();
    this.#lookAt(board);
    for (const { id } of nodesOf(board).flatMap((node) => node.pods)) this.ask({ Carry: { moment, pod: id } });
    const actions = actionsOn(board);
    this.ask({ Preview: actions });
    for (const mode of ["Setup", "Running"]) {
      for (const action of actions) {
        this.open(text);
        this.#act(action, mode);
      }
    }
    this.open(text);
    for (const action of actions) {
      this.#act(action, null);
      this.#tryLink();
    }
  }

  /** Has each line half typed, in turn. */
  type(text: string): void {
    this.open(text);
    for (const { 0: end, index } of text.matchAll(/.{4}$/gm)) {
      this.#edit({ from: index, to: index + end.length, insert: "" });
      this.#edit({ from: index, to: index, insert: end });
    }
  }

  #act(action: unknown, mode: string | null): void {
    const splice = this.ask({ Act: { action, mode, moment } });
    if (splice) this.#lookAt(this.#edit(splice as Splice));
  }

  #edit(splice: Splice): Board | null {
    this.#text = this.#text.slice(0, splice.from) + splice.insert + this.#text.slice(splice.to);
    return this.#settle(this.ask({ Edit: splice }) as Board | null);
  }

  /** What the page asks by itself after each change. */
  #settle(board: Board | null): Board | null {
    [{ Link: null }, "Prepare", { Answer: "Findings" }].forEach((request) => this.ask(request));
    return board;
  }

  /** As the page does once the text stands still. */
  #tryLink(): void {
    this.ask({ Share: { text: this.#text, keeps_comments: false } });
  }

  #lookAt(board: Board | null): void {
    for (const subject of board ? subjectsOf(board) : []) this.ask({ Inspect: { moment, subject } });
  }
}
