// The browser's side of the page: what `src/host.rs` imports.
export { Editor } from "./editor";
export { Engine } from "./engine";
export { Drafts } from "./drafts";
export { glide, rememberPlaces } from "./motion";
export { chooseLanguage, format, formatList, language } from "./i18n";
export { readBuilt, readText } from "./files";
export { isEmbed, isReadOnly, linkedStep, showsPane, withOptions } from "./options";
