// What every htmx request shares: its key and token, acting once, and resending when unanswered.
// Other modules hear of the outcome through the `done` and `notice` events. On a sheet, unsent.js
// follows each POST through `attempt`, `accepted`, `unanswered` and `answered`.

const RESEND_MS = 3000;
const DOUBLE_TAP_MS = 350;
const SIGNED_OUT = "You are signed out. What you typed is still here.";

const inFlight = new WeakSet();
// Actions that may or may not have landed, oldest first. Later ones wait here behind them.
const unanswered = [];
// Resends come from here, as a live update may have removed the button.
const resender = document.body.appendChild(Object.assign(document.createElement("span"), { id: "resender", hidden: true }));
let lastTap = {};
let asker, timer;

// Every page runs this script first, and the others use this too.
window.emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
window.outbox = { unanswered, resend };
const isCounter = (element) => element.getAttribute("hx-sync")?.endsWith("queue all");

// A proxy answers for a server that is away: Cloudflare with 520 to 530, or 429 when it is full.
const isUnanswered = (status) => [0, 429, 502, 503, 504].includes(status) || (status >= 520 && status <= 530);

// While offline, each tap counts on a counter, or on a button that uses something up (`data-each-tap`).
// Anything else, pressed again, is someone trying again. A button pressed after another is not: it may undo that one.
function isRetry({ elt, signature }) {
  if (isCounter(elt) || elt.hasAttribute("data-each-tap")) return false;
  return unanswered.slice(elt.matches("form") ? 0 : -1).some((each) => each.signature === signature);
}

// crypto.randomUUID does not exist over the plain HTTP of a local network.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Signing in again in another tab changes the cookie.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? document.body.dataset.csrf;

// A quick server has answered before a double tap ends, and may have put another button there.
// Only time and place tell it on an iPhone, which reports each tap as a single mouse click.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button[hx-post], :is([hx-post], [method=post]) button:not([type=button])");
  const { timeStamp: at, x, y, detail } = event;
  const isNear = detail && Math.hypot(x - lastTap.x, y - lastTap.y) < 12;
  if (!button || isCounter(button)) {
    // A tap elsewhere ends a double tap.
    if (detail && !isNear) lastTap = {};
    return;
  }
  const isSame = lastTap.button === button || isNear;
  if (detail > 1 || (isSame && at - lastTap.at < DOUBLE_TAP_MS)) {
    event.preventDefault();
    event.stopPropagation();
  }
  lastTap = { button, at, x, y };
}, true);

document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb, path } = event.detail;
  // Morphing can turn an action's button into a plain one, and its old listener stays.
  const isStale = elt.matches("button") && elt.getAttribute(`hx-${verb}`) !== path;
  if (isStale || inFlight.has(elt)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}, true);

document.addEventListener("htmx:configRequest", (event) => {
  const { detail } = event;
  const { elt, path, target, formData } = detail;
  if (detail.verb !== "post") return;
  const signature = path + [...formData].map(([name, value]) => [name, value.name ?? value]);
  const source = (elt.closest("#question") && asker) || elt;
  const attempt = elt === resender ? unanswered[0] : { key: newKey(), elt, source, path, target, formData, signature };
  if (elt !== resender) {
    emit("attempt", attempt);
    if (unanswered.length || attempt.waits) {
      event.preventDefault();
      if (!isRetry(attempt)) {
        unanswered.push(attempt);
        emit("accepted", attempt);
      }
      return resend();
    }
    emit("accepted", attempt);
  }
  // The server refuses it if someone else has signed in since this page was opened.
  const { account = "" } = document.body.dataset;
  Object.assign(detail.headers, { "X-CSRFToken": csrfToken(), "Idempotency-Key": attempt.key, "Polarhack-Account": account });
  if (elt.hasAttribute("hx-encoding")) detail.timeout = 0;
  detail.attempt = attempt;
});

function resend() {
  if (!unanswered.length || inFlight.has(resender)) return;
  const { elt, path, target, formData } = unanswered[0];
  resender.removeAttribute("hx-encoding");
  if (elt.hasAttribute("hx-encoding")) resender.setAttribute("hx-encoding", "multipart/form-data");
  htmx.ajax("POST", path, { source: resender, target, swap: elt.getAttribute("hx-swap"), values: formData }).catch(() => {});
}

// A dialog that was typed in meanwhile stays open when its answer comes.
document.addEventListener("input", ({ target }) => unanswered.forEach((each) => { each.edited ||= each.elt === target.form; }));

// The outcome is read off the request itself: a live update may have removed its button by then.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  const { attempt, formData } = requestConfig;
  if (attempt && !isCounter(elt)) inFlight.add(elt);
  const { source = elt, elt: sender = elt } = attempt ?? {};
  const pressed = requestConfig.triggeringEvent?.submitter ?? (elt.matches("button") ? elt : null);
  pressed?.toggleAttribute("data-pressed", true);
  let aborted = false;
  xhr.addEventListener("abort", () => { aborted = true; });
  xhr.addEventListener("loadend", () => {
    inFlight.delete(elt);
    pressed?.removeAttribute("data-pressed");
    if (aborted) return;
    // A fault in the server, or a broken upload, may never pass, so each gets one more try.
    const isLost = isUnanswered(xhr.status);
    const isSignedOut = xhr.status === 401;
    const goesAgain = elt === resender ? isSignedOut || (isLost && !sender.hasAttribute("hx-encoding")) : isLost || xhr.status === 500;
    if (attempt && goesAgain) {
      if (elt !== resender) unanswered.push(attempt);
      clearInterval(timer);
      timer = setInterval(resend, RESEND_MS);
      emit("unanswered");
      // A sheet lists what waits, unless a dialog covers it, so one notice is enough there.
      if (attempt.isKept && elt === resender && !isSignedOut && !document.querySelector("dialog[open]")) return;
      const text = isSignedOut ? SIGNED_OUT : `${reason(xhr)} This page keeps sending it, and it will count once.${attempt.isKept ? "" : " Leave the page open."}`;
      if (document.querySelector(".notice")?.firstChild.data !== text) emit("notice", { text, stays: true, signIn: isSignedOut });
      return;
    }
    if (elt === resender) {
      unanswered.shift();
      setTimeout(resend);
    }
    if (attempt) emit("answered", { attempt, xhr, hasWaited: elt === resender, reason: reason(xhr) });
    const spent = xhr.getResponseHeader("Polarhack-Done");
    const dialogs = ["#question", "#dialog"].filter((id) => !attempt?.edited && !source.closest("[data-stays]") && (sender.closest(id) || source.closest(id)));
    if (spent) emit("done", { source, dialogs, formData, spent, html: xhr.responseText });
    else if (xhr.getResponseHeader("HX-Retarget") === "#question") asker = source;
    else if (attempt && (isLost || xhr.status === 500)) emit("notice", { text: `${reason(xhr)} It may have been done, so look before you try again.`, stays: true });
    else if (isSignedOut) emit("notice", { text: SIGNED_OUT, signIn: true });
    else if (elt === resender || (reason(xhr) && !elt.matches("[data-region], #log, [data-optional]"))) emit("notice", { text: reason(xhr) });
  });
});

function reason(xhr) {
  if (xhr.status >= 400 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText;
  if (xhr.status === 404) return "That is no longer there.";
  if (xhr.status && (xhr.status < 400 || [409, 422].includes(xhr.status))) return "";
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  return page.querySelector("[data-reason]")?.textContent ?? (isUnanswered(xhr.status) ? "The server did not answer." : "The server could not finish that.");
}
