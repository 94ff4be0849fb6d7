// Keeps the site for offline use, and never stands between a reader and a newer one.
//
// Whatever can change, `index.html` and lessons, is asked of the server first. `index.html` names one build's folder,
// whose files never change, so those come from the cache, and a page can never get a file of another build.
import type { Manifest } from "./manifest";

declare const self: ServiceWorkerGlobalScope;
declare const MANIFEST: Manifest;

const SITE = self.registration.scope;
/** Caches belong to the whole origin, which may hold other sites and other copies of this one. */
const PREFIX = `skewlab ${SITE} `;
const CACHE = PREFIX + MANIFEST.folder;
const PAGE = "index.html";
const LESSONS = "lessons/";
const LESSON_INDEX = `${LESSONS}index.json`;
/** How long a server may stay silent before the kept copy is used. */
const PATIENCE_MILLIS = 4000;

interface LessonIndex {
  courses: { lessons: (string | { file: string })[] }[];
}

const fresh = (request: Request | string): Promise<Response> => fetch(request, { cache: "no-cache" });

/** Keeps the index, and each lesson in it that is not kept yet. One that is missing spoils nothing else. */
async function keepLessons(): Promise<void> {
  const [cache, index] = await Promise.all([caches.open(CACHE), fresh(LESSON_INDEX)]);
  if (!index.ok) return;
  await cache.put(LESSON_INDEX, index.clone());
  const { courses } = (await index.json()) as LessonIndex;
  const named = courses.flatMap((course) => course.lessons).map((lesson) => (typeof lesson === "string" ? lesson : lesson.file));
  const keep = async (path: string): Promise<unknown> => (await cache.match(path)) ?? cache.add(new Request(path, { cache: "no-cache" }));
  await Promise.allSettled(named.map((name) => keep(LESSONS + name)));
}

/** Fails unless the server has the whole of this build, as it may not during an upload. The next visit tries again. */
async function install(): Promise<void> {
  const page = await fresh(PAGE);
  const html = await page.text();
  if (!html.includes(MANIFEST.folder)) throw new Error("the server's index.html is of another build");
  const cache = await caches.open(CACHE);
  // What the first view has just loaded is not downloaded twice.
  const built = Object.entries(MANIFEST.built).map(
    ([name, integrity]) => new Request(MANIFEST.folder + name, { integrity, cache: "force-cache" }),
  );
  await cache.addAll(built).catch(() => cache.addAll(built.map((request) => new Request(request, { cache: "reload" }))));
  await Promise.allSettled([...MANIFEST.hosted.map((path) => cache.add(path)), keepLessons()]);
  // A new response, since one that was redirected may not answer a navigation.
  await cache.put(PAGE, new Response(html, { headers: page.headers }));
  await self.skipWaiting();
}

/** The build before this one stays, for tabs that still run it and have yet to load a part. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const isWhole = await Promise.all(older.map((cacheName) => caches.match(PAGE, { cacheName })));
  const previous = older.filter((_, index) => isWhole[index]).pop();
  await Promise.all(older.filter((name) => name !== previous).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function serverFirst(request: Request, path: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path, { ignoreVary: true });
  const answer = fresh(request).then((response) => {
    // A newer page is kept by its own service worker, together with its build.
    if (response.ok && path !== PAGE) cache.put(path, response.clone()).catch(() => undefined);
    return response;
  });
  if (!kept) return answer;
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MILLIS));
  const response = await Promise.race([answer.catch(() => undefined), silence]);
  return response && response.status < 500 ? response : kept;
}

async function cacheFirst(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(keepLessons().catch(() => undefined)));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SITE)) return;
  const path = request.url.slice(SITE.length).replace(/[?#].*/s, "") || PAGE;
  // Other pages may live in the same folder, and are left alone.
  if (path.startsWith("build/")) event.respondWith(cacheFirst(request));
  else if (path === PAGE || path.startsWith(LESSONS) || MANIFEST.hosted.includes(path)) {
    event.respondWith(serverFirst(request, path));
  }
});
