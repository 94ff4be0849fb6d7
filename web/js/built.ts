/** A file that the page fetches from the build's folder. */
export interface BuiltFile {
  /** In bytes, before any compression. */
  size: number;
  /** In base64. */
  sha256: string;
}

/** What the build tells the page, as the constant `BUILT`. */
export interface Built {
  files: Record<string, BuiltFile>;
  /** The names of the screens that were drawn. */
  pictures: string[];
  /** For each language, the few messages that are needed before its file has come. */
  earlyMessages: Record<string, string>;
}

/** In bytes. A sandboxed frame gets a file in pieces of this size, and so can tell how far it has come. */
export const PIECE = 1 << 20;

/** An element: its tag, its attributes and its children. */
export type Tree = [tag: string, attributes: Record<string, string>, ...children: (Tree | string)[]];

/** A screen as the page itself drew it during the build. */
export interface Picture {
  /** The document's. */
  title: string;
  tree: Tree;
  /** The editor's text. The course page has none. */
  text?: string;
  /** The fingerprint of the hosted file that it was drawn from, which may since have changed. */
  source?: string;
}

export const FIRST_SCREEN = "start";
export const COURSE_PAGE = "course";
export const lessonScreen = (id: string): string => `lessons/${id}`;
export const pictureFile = (language: string, screen: string): string => `pictures/${language}/${screen}.js`;
