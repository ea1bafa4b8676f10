// Dialogs, confirmations and notices.

const NOTICE_MS = 9000;
const UNSAVED = "Your changes here are not saved yet.";
const dialog = document.getElementById("dialog");
const question = document.getElementById("question");

document.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
  if (!target?.matches("dialog")) return;
  dismissNotice();
  if (!target.open) target.showModal();
  target.querySelector(":is(input, select, textarea):is([aria-invalid], .is-invalid)")?.focus();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("#dialog [data-close]")) leaveDialog(event);
  else if (target.closest("[data-close]")) target.closest("dialog").close();
  if (target.closest(".menu button")) target.closest(".menu").hidePopover();
  if (target.closest("[data-print]")) print();
});

document.addEventListener("done", ({ detail }) => {
  dismissNotice();
  for (const id of detail.dialogs) document.querySelector(id).close();
});

function ask(text, answer, proceed) {
  question.replaceChildren(document.getElementById("confirmation").content.cloneNode(true));
  question.querySelector("h2").textContent = text;
  const yes = question.querySelector("[value=yes]");
  yes.textContent = answer;
  yes.addEventListener("click", proceed);
  question.showModal();
}

// A dialog that edits something, and holds changes that leaving it would lose.
dialog.addEventListener("input", ({ target }) => target.form?.toggleAttribute("data-typed", true));
const hasChanges = () => dialog.querySelector("form:is([data-typed], :has(.invalid-feedback)):has([name^=initial-], textarea)");

function leaveDialog(event) {
  if (!hasChanges()) return dialog.close();
  event.preventDefault();
  ask(UNSAVED, "Discard them", () => dialog.close());
}

dialog.addEventListener("keydown", (event) => event.key === "Escape" && hasChanges() && leaveDialog(event));

document.addEventListener("htmx:confirm", (event) => {
  const { elt, question: own, issueRequest } = event.detail;
  const losesChanges = dialog.contains(elt) && !elt.closest("form") && hasChanges();
  if (!own && !losesChanges) return;
  event.preventDefault();
  // It is for what was on the screen when it was asked, whatever a live update brings meanwhile.
  const asked = elt.getAttribute("hx-vals");
  const answer = own ? elt.textContent : "Discard them";
  ask(own || UNSAVED, answer, () => elt.getAttribute("hx-vals") === asked && issueRequest(true));
});

document.addEventListener("notice", ({ detail: { text, signIn, stays } }) => {
  dismissNotice();
  const notice = Object.assign(document.createElement("div"), { className: "notice", popover: "manual", role: "alert" });
  const close = Object.assign(document.createElement("button"), { className: "button button--quiet", textContent: "✕", ariaLabel: "Dismiss" });
  close.addEventListener("click", dismissNotice);
  notice.append(text);
  if (signIn) {
    const link = { className: "button", href: document.body.dataset.signIn, target: "_blank", textContent: "Sign in" };
    notice.append(Object.assign(document.createElement("a"), link));
  } else if (!stays) setTimeout(() => notice.remove(), NOTICE_MS);
  notice.append(close);
  // Whatever is outside a modal dialog can be neither pressed nor heard.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(notice);
  notice.showPopover();
});

document.addEventListener("resync", dismissNotice);

function dismissNotice() {
  document.querySelector(".notice")?.remove();
}
