// The page's only script tag. It is a file, not inline, so that a Content-Security-Policy can forbid inline scripts.
import { holder, showFault, showsPicture, showStandIn } from "./early/stand-in";
import { prepareEngine } from "./engine";
import { compile } from "./files";
import { followOptions, fragment, framed, restoreTheme } from "./options";
import { behaveAsGuest, untilInView } from "./frame";
import { format, loadMessages } from "./i18n";
import { keepForOffline } from "./offline";
import { restorePanes } from "./panes";
import init from "./skewlab-web.js";

/** How long the large downloads wait for the stand-in's small ones, which they would slow down. */
const HEAD_START_MILLIS = 3000;

async function start(): Promise<void> {
  followOptions();
  restoreTheme();
  restorePanes();
  if (location.protocol === "file:") throw "it has to be opened through a web server";
  if (framed) behaveAsGuest();
  await Promise.race([showStandIn(), new Promise((resolve) => setTimeout(resolve, HEAD_START_MILLIS))]);
  if (framed) await untilInView(holder);
  const [messages, page, engine] = [loadMessages(), compile("skewlab-web_bg.wasm"), prepareEngine()];
  // Without the engine, the live page has less to show than its stand-in, unless it is the list of lessons.
  const needsEngine = showsPicture() || fragment() !== "course";
  const [module] = await Promise.all([page, messages, needsEngine && engine]);
  await init({ module_or_path: module });
  if (!framed) keepForOffline();
}

start().catch((error: unknown) => showFault(format("page-not-started", { cause: String(error) })));
