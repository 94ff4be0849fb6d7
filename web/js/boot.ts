// The page's only script tag. It is a file, not inline, so that a Content-Security-Policy can forbid inline scripts.
import init from "./skewlab-web.js";

init().catch((error: unknown) => {
  const notice = document.querySelector(".boot");
  if (notice) notice.textContent = `Skewlab could not start: ${String(error)}`;
});
