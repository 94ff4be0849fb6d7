// The browser's side of the page: what `src/host.rs` imports.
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
export { readCourses } from "./courses";
export { forgetProgress, isFinished, isStarted, markFinished, saveAttempt, savedAttempt } from "./progress";
export { loadMarkdown, showMarkdown } from "./prose";
export { fragment, isEmbed, isReadOnly, keepPod, linkedPod, linkedStep, openWholePage, showsPane, wholePage, withOptions } from "./options";
export const condense = async (file: Blob, limit: number): Promise<string | undefined> => (await import("./condense")).condense(file, limit);
export const openShare = async (page: Page): Promise<void> => (await import("./share/share")).openShare(page);
