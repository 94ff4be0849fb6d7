// What the dialog is given.

/** What a link to the text would hold, as `crates/playground/src/share.rs` writes it. */
export interface Contents {
  /** What follows the `#`. Null, with an empty `text`, if it would be too long. */
  fragment: string | null;
  /** With a placeholder for each private value. */
  text: string;
  placeholder: string;
  /** The objects in it, counted by kind. */
  kinds: Record<string, number>;
  steps: string[];
  files: string[];
  privateValues: number;
  /** The objects and files that have placeholders. */
  redacted: string[];
  hasErrors: boolean;
}

/** The page's side, from `web/src/share.rs`. */
export interface Page {
  /** {@link Contents} as JSON. */
  contents: string;
  title: string;
  /** The step that the board shows, and whether the cluster has settled after it. */
  step: number;
  isSettled: boolean;
  /** The fragment of the lesson that is open, which is then what is shared. */
  lesson: string | undefined;
  /** Calls back with the whole board as JSON, or with nothing if there is none. */
  askBoard: (answer: (board: string | undefined) => void) => void;
  hue: (colour: number) => string;
  downloadText: () => void;
}
