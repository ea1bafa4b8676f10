// A tab that lost its page, as when its campaign was deleted, comes back once the page is restored.

const QUICKEST_MS = 2000;
const SLOWEST_MS = 60_000;

let timer, seenAt = Date.now();

// A forgotten tab slows down: it waits a tenth of the time that it has been open.
function wait() {
  clearTimeout(timer);
  timer = setTimeout(check, Math.min(SLOWEST_MS, QUICKEST_MS + (Date.now() - seenAt) / 10));
}

async function check() {
  if (document.hidden) return;
  const answer = await fetch(location, { redirect: "error" }).catch(() => null);
  if (answer?.ok) location.reload();
  else wait();
}

function checkNow() {
  seenAt = Date.now();
  check();
}

// Only a page that was reloaded was ever there. Asking again for a mistyped invite would count as guessing.
if (performance.getEntriesByType("navigation")[0]?.type === "reload" && !location.pathname.startsWith("/join/")) {
  document.addEventListener("visibilitychange", checkNow);
  addEventListener("focus", checkNow);
  wait();
}
