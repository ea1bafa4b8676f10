// The page's one stream. It emits `announcement` for each entry, `regions` for those that have
// changed, `signal` when it is lost or found, and `resync` after an outage.

// A browser allows six connections to a host, and streams must leave some for everything else.
const MAX_STREAMS = 3;
const POLL_MS = 1500;
// The server sends a beat every 15 s, and phones drop connections without a word.
const SILENCE_MS = 40_000;
const LONGEST_WAIT_MS = 4000;
// A proxy that buffers a stream never lets its greeting through.
const READY_MS = 3000;
const ANSWER_MS = 15_000;
const FALLBACK_MS = 600_000;

const pill = document.getElementById("live");
const tabs = new BroadcastChannel("streams");
const me = Math.random();
const newerTabs = new Set();
let { after } = document.body.dataset;
let source, request, timer, failures = 0, breaks = 0, missedSome = false, isWarned = false, hasPolled = false;

const mustPoll = () => newerTabs.size >= MAX_STREAMS || Date.now() < sessionStorage.pollUntil;

function show(state, text) {
  if (pill.dataset.state === state) return;
  pill.dataset.state = state;
  pill.textContent = text;
  emit("signal", state);
}

function close() {
  clearTimeout(timer);
  source?.close();
  source = request = null;
}

function later(step, ms) {
  clearTimeout(timer);
  timer = setTimeout(step, ms);
}

const on = {
  end,
  regions: (html) => emit("regions", html),
  beat() {
    breaks = 0;
    later(broken, SILENCE_MS);
  },
  entry(html) {
    after = html.match(/data-entry="([^"]+)"/)[1];
    emit("announcement", { html });
  },
  ready(newest) {
    show("live", "Live");
    // If the stream broke twice while polls got through, a proxy is in its way.
    if (breaks > 1) [sessionStorage.pollUntil, breaks] = [Date.now() + FALLBACK_MS, 0];
    if (source) later(broken, SILENCE_MS);
    else later(open, mustPoll() ? POLL_MS : 0);
    // The server names the newest entry when the page was too far behind to catch up.
    if (newest) after = newest;
    if (newest || missedSome) emit("resync", { withLog: Boolean(newest) });
    [failures, missedSome, isWarned] = [0, false, false];
  },
};

function url() {
  const query = new URLSearchParams({ after, as: pill.dataset.as });
  emit("subscribe", query);
  return `${pill.dataset.stream}?${query}`;
}

function open() {
  close();
  if (document.hidden) return;
  // Regions that were left for later are large, and only a poll is compressed.
  if (mustPoll() || (!hasPolled && document.querySelector('[data-digest=""]'))) return poll();
  source = new EventSource(url());
  later(broken, READY_MS);
  source.onerror = broken;
  for (const name in on) source.addEventListener(name, ({ data }) => on[name](data));
}

// An EventSource does not say why it failed. A poll does, and catches up meanwhile.
function broken() {
  breaks++;
  poll();
}

// The same events, in an ordinary response.
async function poll() {
  close();
  later(fail, ANSWER_MS);
  const mine = request = fetch(`${url()}&poll`, { redirect: "manual" }).catch(() => null);
  const answer = await mine;
  const text = answer?.ok && await answer.text().catch(() => "");
  if (request !== mine) return;
  if (answer?.status === 404) return end("seat");
  if (answer?.type === "opaqueredirect") return end("signed-out");
  if (!text) return fail();
  hasPolled = true;
  for (const [name, ...lines] of text.split("\n\n").map((event) => event.split("\n"))) {
    on[name.slice("event: ".length)]?.(lines.map((line) => line.slice("data: ".length)).join("\n"));
  }
}

function fail() {
  close();
  [missedSome, breaks] = [true, 0];
  show("offline", "Offline");
  later(open, Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++));
}

function end(reason) {
  close();
  missedSome = true;
  show("offline", "Offline");
  if (reason === "signed-out") emit("notice", { text: "You are signed out. What you typed is still here.", signIn: true });
  // A reload would lose the taps that wait, unless a sheet keeps them.
  else if (outbox.unanswered.some((tap) => !tap.isKept)) later(poll, POLL_MS);
  // The pause lets a page that is itself leaving or deleting the campaign go home instead.
  else if (!document.querySelector("[data-unsaved]")) later(() => location.reload(), 500);
  else {
    if (!isWarned) emit("notice", { text: "This page is out of date. Copy what you typed, then reload.", stays: true });
    isWarned = true;
    // The campaign or the seat may be restored.
    later(poll, LONGEST_WAIT_MS);
  }
}

// The tabs that were used last keep a stream each, and the others poll.
function claim() {
  newerTabs.clear();
  tabs.postMessage({ tab: me, streams: true });
  open();
}

function release() {
  close();
  tabs.postMessage({ tab: me, streams: false });
}

tabs.onmessage = ({ data: { tab, streams } }) => {
  if (streams) newerTabs.add(tab);
  else newerTabs.delete(tab);
  if (source && mustPoll()) poll();
};

document.addEventListener("visibilitychange", () => (document.hidden ? release() : claim()));
document.addEventListener("resubscribe", open);
addEventListener("pagehide", release);
addEventListener("pageshow", ({ persisted }) => persisted && claim());
addEventListener("focus", () => (newerTabs.size >= MAX_STREAMS || missedSome) && claim());
addEventListener("online", claim);
addEventListener("offline", fail);
if (!document.hidden) claim();
