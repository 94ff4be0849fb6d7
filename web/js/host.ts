// The browser's side of the page: what `src/host.rs` imports.
import type { Reviewed } from "./class/class";
import type { Encode } from "./class/protocol";
import type { Page } from "./share/shared";

export { Editor } from "./editor";
export { Engine } from "./engine";
export { stage, takeOver } from "./early/stand-in";
export { Drafts, keepTypedFile, takeTypedFile } from "./drafts";
export { afterPaint, glide, rememberPlaces, showNode } from "./motion";
export { chooseLanguage, format, formatList, language } from "./i18n";
export { readBuilt, readText } from "./files";
export { bringIntoView, keepFocusOnBoard } from "./attention";
export { copyText } from "./clipboard";
export { folderIn } from "./opening";
export { linkedCourse, readCourses } from "./courses";
export { closePane, isPaneClosed, paneSize, sizePane } from "./panes";
export { forgetProgress, isFinished, isStarted, markFinished, saveAttempt, savedAttempt } from "./progress";
export { fingerprintOf } from "./fingerprint";
export { forgetLinked, keepLinked, keepName, keepOwnLessons, keptName, ownLessons } from "./progress";
export { loadMarkdown, showMarkdown } from "./prose";
export { fragment, isEmbed, isReadOnly, keepPod, linkedPod, linkedStep, openWholePage, showsPane, wholePage, withOptions } from "./options";
export const condense = async (file: Blob, limit: number): Promise<string | undefined> => (await import("./condense")).condense(file, limit);
export const openHandIn = async (encode: Encode, id: string, source: string, attempt: string, choices: Uint32Array): Promise<void> =>
  (await import("./class/hand-in")).openHandIn(encode, { id, source, attempt, choices: [...choices] });
export const showClass = async (encode: Encode, page: HTMLElement): Promise<void> => (await import("./class/class")).showClass(encode, page);
export const addToClass = async (encode: Encode, names: string[], texts: string[]): Promise<void> => (await import("./class/class")).addToClass(encode, names, texts);
export const reviewed = async (encode: Encode, route: string): Promise<Reviewed | undefined> => (await import("./class/class")).reviewed(encode, route);
export const openShare = async (page: Page): Promise<void> => (await import("./share/share")).openShare(page);
