// The page's only script tag. It is a file, not inline, so that a Content-Security-Policy can forbid inline scripts.
import { compile } from "./files";
import { followOptions } from "./options";
import { behaveAsGuest } from "./frame";
import { format, loadMessages } from "./i18n";
import { keepForOffline } from "./offline";
import init from "./skewlab-web.js";

async function start(): Promise<void> {
  followOptions();
  const [page] = await Promise.all([compile("skewlab-web_bg.wasm"), loadMessages()]);
  await init({ module_or_path: page });
  if (top === self) keepForOffline();
  else behaveAsGuest();
}

start().catch(async (error: unknown) => {
  const notice = document.querySelector(".boot");
  const cause = location.protocol === "file:" ? "it has to be opened through a web server" : String(error);
  // The messages may be the very thing that could not be fetched.
  const words = await loadMessages().then(
    () => format("page-not-started", { cause }),
    () => `Skewlab could not start: ${cause}`,
  );
  if (notice) notice.textContent = words;
});
