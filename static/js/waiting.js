// The tab's title says when something waits on its viewer, in any of their campaigns.

// A hidden tab has no stream, and browsers run its timers about once a minute anyway.
const POLL_MS = 60_000;
const SETTLE_MS = 1500;

const { title } = document;
const list = document.getElementById("waiting-on-me");
let soon;

async function check() {
  const response = await fetch(document.body.dataset.waiting, { redirect: "error" }).catch(() => null);
  if (!response?.ok) return;
  const notices = Object.assign(document.createElement("template"), { innerHTML: await response.text() }).content.children;
  document.title = notices.length ? `(${notices.length}) Waiting on you · ${title}` : title;
  list?.replaceChildren(...notices);
}

function checkSoon() {
  clearTimeout(soon);
  soon = setTimeout(check, SETTLE_MS);
}

setInterval(check, POLL_MS);
document.addEventListener("visibilitychange", check);
document.addEventListener("touched", ({ detail }) => ["calls", "fights", "roster"].some((name) => detail.includes(name)) && checkSoon());
checkSoon();
