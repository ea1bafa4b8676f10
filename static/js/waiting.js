// The tab's title and the bar say when something waits on its viewer, in any of their campaigns.

// A hidden tab has no stream, and browsers run its timers about once a minute anyway.
const POLL_MS = 60_000;
const SLOWEST_POLL_MS = 30 * POLL_MS;
const SETTLE_MS = 1500;

const MAY_WAIT = /data-tag="(call|phase|fight|out-of|death|undo|note|whisper)/;

const waitsOnSheet = () => document.querySelectorAll("#sheet [data-waits]").length;
let { title } = document;
let soon, next, seenAt = Date.now(), count = 0, onSheet = waitsOnSheet();

function show(waiting) {
  count = waiting;
  document.title = count ? `(${count}) Waiting on you · ${title}` : title;
}

// The server pushes nothing to someone whose page is in sight.
async function check(event) {
  const { waiting } = document.body.dataset, badge = document.getElementById("waiting");
  const response = waiting && badge && await fetch(`${waiting}&path=${location.pathname}&hidden=${document.hidden}&on=${event?.type}`, { redirect: "manual" }).catch(() => null);
  if (!response?.ok) return;
  badge.innerHTML = await response.text();
  badge.hidden = !badge.children.length;
  show(+response.headers.get("Waiting"));
  emit("counted");
}

function checkSoon(event) {
  clearTimeout(soon);
  soon = setTimeout(check, SETTLE_MS, event);
}

// A forgotten tab slows down: it waits a tenth of the time that it has been hidden.
function poll(event) {
  if (!document.hidden) seenAt = Date.now();
  clearTimeout(next);
  next = setTimeout(poll, Math.min(SLOWEST_POLL_MS, Math.max(POLL_MS, (Date.now() - seenAt) / 10)));
  check(event);
}

next = setTimeout(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
document.addEventListener("entry", (event) => {
  if (MAY_WAIT.test(event.detail.outerHTML) || (count && !document.getElementById("sheet"))) checkSoon(event);
});
document.addEventListener("refreshed", () => {
  title = title.replace(/.*(?= · )/s, (name) => document.querySelector("[data-title]")?.textContent.trim() ?? name);
  if (onSheet !== waitsOnSheet()) checkSoon();
  count = Math.max(0, count + waitsOnSheet() - onSheet);
  onSheet = waitsOnSheet();
  show(count);
});
show(onSheet);
checkSoon();
