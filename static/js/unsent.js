// A sheet's taps stay on the device until the server has answered them, so they outlive a reload.
// Those that wait are listed, and so are those that the server then refused.

const { account, keptAt } = document.body.dataset;
const pill = document.getElementById("live");
const panel = document.getElementById("unsent");
const { unanswered, resend } = window.outbox;
// The stream's address stands for the campaign.
const [TAP, REFUSED] = ["tap", "refused"].map((kind) => `${kind} ${account} ${pill.dataset.stream} `);
const OPTIONS_FOR_THE_SERVER = ["roll-advantage", "roll-disadvantage", "roll-modifier", "roll-own_dice"];

const isSignedInHere = () => localStorage.account === account;
const isCutOff = () => pill.dataset.state === "offline" || (keptAt && pill.dataset.state !== "live");
const element = (name, values, ...children) => {
  const made = Object.assign(document.createElement(name), values);
  made.append(...children);
  return made;
};

function stored(prefix) {
  const names = Object.keys(localStorage).filter((name) => isSignedInHere() && name.startsWith(prefix));
  return names.map((name) => JSON.parse(localStorage.getItem(name))).sort((a, b) => a.at - b.at);
}

function labelOf({ source, formData }) {
  const button = source.matches("form") ? source.querySelector("button:not([type=button])") : source;
  const name = (button?.getAttribute("aria-label") ?? button?.textContent ?? "").trim();
  const heading = source.closest("dialog")?.querySelector("h2")?.textContent.trim();
  const amount = formData.has("sign") ? formData.get("amount") || 1 : formData.get("picked") ?? formData.get("name");
  return [heading, name, amount].filter(Boolean).join(" · ");
}

// The one rule that runs on the device. The server says which faces pass, and logs the roll against
// the score that was shown, even if that has changed by then.
function roll(attempt) {
  const { ability, target, highestPass, shownEdge: edge } = attempt.elt.dataset;
  const faces = [...crypto.getRandomValues(new Uint32Array(edge ? 2 : 1))].map((bits) => (bits % 20) + 1);
  const face = edge === "disadvantage" ? Math.max(...faces) : Math.min(...faces);
  const values = { "roll-own_dice": "on", "roll-faces": faces.join(" "), "shown-target": target, "shown-edge": edge };
  for (const name in values) attempt.formData.set(name, values[name]);
  const passed = face <= Number(highestPass);
  attempt.tone = passed ? "pass" : "fail";
  attempt.label = `${passed ? "Passes" : "Fails"} ${ability} ${target} with ${face}${edge && ` (${faces.join(" and ")}, ${edge})`}`;
  // Each roll counts, even one that shows the same face as the last.
  attempt.signature = attempt.key;
}

document.addEventListener("attempt", ({ detail: attempt }) => {
  attempt.at = performance.timeOrigin + performance.now();
  attempt.label = labelOf(attempt);
  attempt.waits = isCutOff();
  // The server refuses a tap for a character who has moved to another campaign since.
  attempt.formData.set("sent-from", pill.dataset.stream);
  const isPlainTest = attempt.elt.dataset.highestPass && !OPTIONS_FOR_THE_SERVER.some((name) => attempt.formData.get(name));
  // After one lost answer, the same test again is someone retrying it: the server may have rolled it.
  const isBehind = unanswered.length && unanswered.at(-1).signature !== attempt.signature;
  if (isPlainTest && (attempt.waits || isBehind)) roll(attempt);
});

function keep(attempt) {
  const { key, at, label, tone, path, signature, elt, target, formData } = attempt;
  // A file cannot be stored, so its upload waits only while the page is open.
  if (!isSignedInHere() || elt.hasAttribute("hx-encoding")) return;
  const place = { target: target.id, swap: elt.getAttribute("hx-swap") };
  localStorage.setItem(TAP + key, JSON.stringify({ key, at, label, tone, path, signature, place, sheet: location.pathname, values: [...formData] }));
  attempt.isKept = true;
}

function revived({ place, values, ...tap }) {
  const [elt, formData] = [element("span"), new FormData()];
  const target = document.getElementById(place.target);
  elt.setAttribute("hx-swap", target ? place.swap ?? "innerHTML" : "none");
  for (const [name, value] of values) formData.append(name, value);
  return { ...tap, elt, source: elt, target: target ?? document.getElementById("resender"), formData, isKept: true };
}

// The answer may be a sentence, a question, or a form with errors.
function problemIn({ responseText }) {
  const { body } = new DOMParser().parseFromString(responseText, "text/html");
  const problem = body.querySelector(".alert-danger, .invalid-feedback, #question-title")?.textContent ?? body.firstChild?.data;
  return problem?.trim() || "The server did not accept it.";
}

document.addEventListener("accepted", ({ detail: attempt }) => {
  keep(attempt);
  // Answering the question that stopped a tap sends that tap again.
  const asked = attempt.elt.closest("#question") && stored(REFUSED).findLast(({ path }) => path === attempt.path);
  if (asked) localStorage.removeItem(REFUSED + asked.key);
  show();
});

document.addEventListener("answered", ({ detail: { attempt, xhr, hasWaited, reason } }) => {
  const { key, at, label, path } = attempt;
  localStorage.removeItem(TAP + key);
  if (hasWaited && (!xhr.status || xhr.status >= 400) && isSignedInHere()) {
    const verdict = xhr.status >= 400 && xhr.status < 500 ? "Not done" : "Perhaps not done";
    localStorage.setItem(REFUSED + key, JSON.stringify({ key, at, path, label: `${verdict}: ${label}`, why: reason || problemIn(xhr) }));
  }
  show();
});

function refusal({ key, label, why }) {
  const onclick = () => {
    localStorage.removeItem(REFUSED + key);
    show();
  };
  const dismiss = element("button", { className: "button button--quiet", ariaLabel: `Dismiss ${label}`, onclick }, "✕");
  return element("li", { className: "unsent__refused" }, element("span", {}, element("b", {}, label), element("small", {}, why)), dismiss);
}

function show() {
  const waiting = isSignedInHere() ? unanswered : [];
  const when = keptAt && new Date(Number(keptAt)).toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" });
  const state = [
    keptAt && isCutOff() && `No signal. This is the sheet as it stood on ${when}.`,
    waiting.length && `${waiting.length} ${waiting.length > 1 ? "taps wait" : "tap waits"} to be sent.`,
  ].filter(Boolean).join(" ");
  const taps = waiting.map(({ label, tone }) => element("li", { className: tone ? `unsent__${tone}` : "" }, label)).reverse();
  const items = [...stored(REFUSED).map(refusal), ...taps];
  const parts = [state && element("p", {}, state), items.length && element("ul", { tabIndex: 0 }, ...items)].filter(Boolean);
  // A screen reader would hear it all again after each failed try.
  if (parts.map((part) => part.textContent).join("") !== panel.textContent) panel.replaceChildren(...parts);
}

document.addEventListener("unanswered", show);
document.addEventListener("signal", () => {
  show();
  if (!isCutOff()) resend();
});
addEventListener("storage", ({ key }) => {
  // Another tab has signed out.
  if (key === null) unanswered.length = 0;
  show();
});

document.getElementById("dock").prepend(panel);
// This sheet's taps from a campaign that it has left are sent too, to learn if they had landed.
for (const [name, text] of Object.entries(localStorage)) {
  const tap = name.startsWith(`tap ${account} `) && JSON.parse(text);
  if (tap.sheet !== location.pathname) continue;
  localStorage.removeItem(name);
  localStorage.setItem(TAP + tap.key, text);
}
unanswered.push(...stored(TAP).map(revived));
show();
resend();
