// The service worker of sheets. It always asks the server first, and opens the copy that
// kept-sheet.js saved only when no answer comes.

const PATIENCE_MS = 6000;
const SECURITY_HEADERS = ["Content-Security-Policy", "X-Frame-Options", "Referrer-Policy"];

// Its own response is kept for the headers, which every page of the site has too.
addEventListener("install", (event) => {
  event.waitUntil(caches.open("worker").then((cache) => cache.add(location.href)).then(() => skipWaiting()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request, pathname));
  else if (pathname.startsWith("/static/")) event.respondWith(file(request));
});

// Only files whose address changes with their content are ever kept.
const file = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

// A proxy answers for a server that is away.
const isAway = ({ status }) => status === 429 || status > 500;

async function page(request, path) {
  const cacheName = `sheet ${path}`;
  const [asked, kept] = [fetch(request), await caches.match(path, { cacheName })];
  if (!kept) return asked;
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asked.catch(() => null), tooLate]);
  if (!answer || isAway(answer)) return new Response(kept.body, { headers: await pageHeaders() });
  // Its reader has been signed out, or may no longer see it.
  if (answer.type === "opaqueredirect" || [403, 404].includes(answer.status)) await caches.delete(cacheName);
  return answer;
}

async function pageHeaders() {
  const own = await caches.match(location.href, { ignoreVary: true });
  const security = SECURITY_HEADERS.map((name) => [name, own?.headers.get(name)]).filter(([, value]) => value);
  return [["Content-Type", "text/html; charset=utf-8"], ["Cache-Control", "no-store"], ...security];
}
