// Hands the site to the service worker, which downloads the rest of it, once that no longer slows the first view.
import { hasNoOrigin, SITE } from "./files";
import { afterFirstView } from "./first-view";

async function register(): Promise<void> {
  await navigator.serviceWorker.register(new URL("service-worker.js", SITE));
  const registration = await navigator.serviceWorker.ready;
  registration.active?.postMessage("keep new lessons");
  // The browser looks for a newer one by itself, but only now and then. Offline, there is none to find.
  await registration.update().catch(() => undefined);
}

export function keepForOffline(): void {
  // Browsers have service workers only on HTTPS and on localhost.
  if (hasNoOrigin || !("serviceWorker" in navigator)) return;
  afterFirstView.then(register).catch((error: unknown) => console.warn(`Skewlab will not work offline: ${String(error)}`));
}
