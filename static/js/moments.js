// Shows a card for a stigma, tarring, a fall, a death or a Level. The page counts each, and a
// card is due while its count is above the one last seen here. So an undo withdraws a card, and a
// phone that was asleep still gets it. The server is told when one is put aside, and then sends it to
// no other device.

const CALM_MS = 900;
const ROOM_MS = 9000;

const dialog = document.getElementById("dialog");
const isRoom = Boolean(document.querySelector("#moments[data-room]"));
// The room's screen is not told afterwards of what it missed.
const seen = isRoom ? {} : JSON.parse(localStorage.getItem("moments") ?? "{}");
let showing, timer, roomTimer;

const marks = () => [...document.querySelectorAll("#moments [data-moment]")];
const keyOf = (mark) => `${mark.parentElement.dataset.of} ${mark.dataset.moment}`;
const countOf = (mark) => Number(mark.dataset.count);
const mustDefend = () => document.querySelector("#prompts [id^=defence]");
const isBusy = () => mustDefend() || document.querySelector("dialog[open], .menu:popover-open, :is(textarea, .form-control):focus");
const save = () => isRoom || localStorage.setItem("moments", JSON.stringify(seen));

function check() {
  // What a character had when this page first met them is no news. Their Level is listed last.
  for (const mark of marks()) {
    const isKnown = `${mark.parentElement.dataset.of} level` in seen;
    if (!isKnown || countOf(mark) < seen[keyOf(mark)]) seen[keyOf(mark)] = countOf(mark);
  }
  if (showing && dialog.querySelector(".moment")) {
    const stands = marks().some((mark) => keyOf(mark) === showing.key && countOf(mark) >= showing.count);
    // It comes back once the defence is made.
    if (stands && mustDefend()) seen[showing.key] = showing.count - 1;
    if (!stands || mustDefend()) {
      showing = null;
      dialog.close();
    }
  }
  save();
  if (!timer) wait();
}

function wait() {
  clearTimeout(timer);
  timer = due() && setTimeout(show, CALM_MS);
}

const due = () => marks().find((mark) => countOf(mark) > (seen[keyOf(mark)] ?? 0));

function show() {
  const mark = due();
  if (!mark || isBusy() || document.hidden) return wait();
  timer = null;
  if (!isRoom) return htmx.ajax("GET", mark.dataset.url, { source: mark, target: dialog });
  dialog.replaceChildren(mark.content.cloneNode(true));
  dialog.showModal();
  opened(mark);
  roomTimer = setTimeout(() => dialog.close(), ROOM_MS);
}

function opened(mark, card) {
  showing = { key: keyOf(mark), count: countOf(mark), url: mark.dataset.url, card };
  seen[showing.key] = showing.count;
  save();
  // A tap that was already on its way must not dismiss it unread.
  dialog.animate({ pointerEvents: ["none", "none"] }, CALM_MS);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const mark = detail.requestConfig.elt;
  if (!mark.dataset.moment) return;
  if (detail.xhr.status === 204) {
    seen[keyOf(mark)] = countOf(mark);
    save();
  }
  detail.shouldSwap &&= !timer && !isBusy();
  if (detail.shouldSwap) opened(mark, detail.xhr.getResponseHeader("Polarhack-Card"));
  else wait();
});

dialog.addEventListener("close", () => {
  if (showing?.card) navigator.sendBeacon(showing.url, new URLSearchParams({ card: showing.card, csrfmiddlewaretoken: document.body.dataset.csrf }));
  showing = null;
  clearTimeout(roomTimer);
  wait();
});

for (const type of ["pointerdown", "pointerup", "keydown"]) document.addEventListener(type, wait);
document.addEventListener("refreshed", check);
check();
