// What every htmx request shares: its key and token, acting once, and saying when it failed.
// Other modules hear of the outcome through the `done` and `notice` events.

const RETRY_WINDOW_MS = 60_000;
const DOUBLE_TAP_MS = 350;

const inFlight = new WeakSet();
const unanswered = new Map();
let lastTap = {};
let asker = null;

const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const isCounter = (element) => element.getAttribute("hx-sync")?.endsWith("queue all");

// crypto.randomUUID does not exist over the plain HTTP of a local network.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Signing in again in another tab changes the cookie.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? document.body.dataset.csrf;

// A quick server has answered before the second half of a double click arrives.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || isCounter(button) || button.matches("[data-step]")) return;
  const doubleTap = event.pointerType === "touch" && lastTap.button === button && event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
  lastTap = { button, at: event.timeStamp };
  if ((event.detail > 1 || doubleTap) && button.matches("[hx-post], [hx-post] :not([type=button])")) {
    event.preventDefault();
    event.stopPropagation();
  }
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

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.headers["X-CSRFToken"] = csrfToken();
  if (detail.elt.hasAttribute("hx-encoding")) detail.timeout = 0;
  // A request that got no answer may still have landed, so trying it again reuses its key.
  const signature = `${detail.path}?${new URLSearchParams(detail.formData)}`;
  const earlier = !isCounter(detail.elt) && unanswered.get(signature);
  const key = earlier && Date.now() - earlier.at < RETRY_WINDOW_MS ? earlier.key : newKey();
  detail.headers["Idempotency-Key"] = key;
  detail.attempt = { signature, key };
});

// The outcome is read off the request itself: a live update may have removed its button by then.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  const { attempt, formData } = requestConfig;
  if (attempt && !isCounter(elt)) inFlight.add(elt);
  const source = elt.closest("#question") && asker ? asker : elt;
  const dialogs = ["#question", "#dialog"].filter((id) => elt.closest(id) || source.closest(id));
  const pressed = requestConfig.triggeringEvent?.submitter ?? (elt.matches("button") ? elt : null);
  pressed?.toggleAttribute("data-pressed", true);
  let aborted = false;
  xhr.addEventListener("abort", () => { aborted = true; });
  xhr.addEventListener("loadend", () => {
    inFlight.delete(elt);
    pressed?.removeAttribute("data-pressed");
    if (aborted) return;
    if (attempt && (xhr.status === 0 || xhr.status >= 500)) unanswered.set(attempt.signature, { ...attempt, at: Date.now() });
    else unanswered.delete(attempt?.signature);

    const spent = xhr.getResponseHeader("Polarhack-Done");
    if (spent) emit("done", { source, dialogs, formData, spent, html: xhr.responseText });
    else if (xhr.getResponseHeader("HX-Retarget") === "#question") asker = source;
    else if (!elt.matches("[data-region], #log") || xhr.status === 401) explain(xhr);
  });
});

function explain(xhr) {
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (xhr.status === 0) emit("notice", { text: "The server did not answer. What you typed is still here: try again." });
  else if (xhr.status === 401) emit("notice", { text: "You are signed out. What you typed is still here.", signIn: true });
  else if (xhr.status >= 400 && isText) emit("notice", { text: xhr.responseText });
  else if (xhr.status === 404) emit("notice", { text: "That is no longer there." });
  else if (xhr.status >= 400 && ![409, 422].includes(xhr.status)) {
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    emit("notice", { text: page.querySelector("[data-reason]")?.textContent ?? "The server could not do that. Try again." });
  }
}
