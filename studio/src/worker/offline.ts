// The service worker: keeps the site's files, so that it opens with no network the next time.
import { cachePrefix } from "./site";

declare const self: ServiceWorkerGlobalScope;
// `golfc studio --build` puts this first, so each build is a new service worker to the browser.
declare const SITE: { version: string; shell: string[] };

const prefix = cachePrefix(new URL(".", location.href).pathname);
const name = prefix + SITE.version;

async function install(): Promise<void> {
  const cache = await caches.open(name);
  for (const file of SITE.shell) {
    if (!(await cache.match(file))) await cache.add(new Request(file, { cache: "no-cache" }));
  }
}

/** A new version waits for the old one's tabs to close, so a page never has parts of both. */
async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((key) => key.startsWith(prefix) && key !== name);
  await Promise.all(old.map((key) => caches.delete(key)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const file = url.origin + url.pathname.replace(/\/$/, "/index.html");
  return (await (await caches.open(name)).match(file)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
