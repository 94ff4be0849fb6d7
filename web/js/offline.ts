// Hands the site to the service worker, which downloads the rest of it, once that no longer slows the first view.
import { hasNoOrigin, SITE } from "./files";

const QUIET_MILLIS = 1500;

async function register(): Promise<void> {
  await navigator.serviceWorker.register(new URL("service-worker.js", SITE));
  (await navigator.serviceWorker.ready).active?.postMessage("keep new lessons");
}

export function keepForOffline(): void {
  // Browsers have service workers only on HTTPS and on localhost.
  if (hasNoOrigin || !("serviceWorker" in navigator)) return;
  let wasIdle = false;
  const watch = setInterval(() => {
    const isIdle = document.querySelector('[aria-busy="false"]') !== null;
    if (isIdle && wasIdle) {
      clearInterval(watch);
      register().catch((error: unknown) => console.warn(`Skewlab will not work offline: ${String(error)}`));
    }
    wasIdle = isIdle;
  }, QUIET_MILLIS);
}
