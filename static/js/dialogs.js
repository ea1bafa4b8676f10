// Dialogs, confirmations and notices.

const NOTICE_MS = 9000;
const question = document.getElementById("question");

document.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
  if (!target?.matches("dialog")) return;
  dismissNotice();
  if (!target.open) target.showModal();
  target.querySelector(":is(input, select, textarea):is([aria-invalid], .is-invalid)")?.focus();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-close]")) target.closest("dialog").close();
  if (target.closest(".menu button")) target.closest(".menu").hidePopover();
  if (target.closest("[data-print]")) print();
});

document.addEventListener("done", ({ detail }) => {
  dismissNotice();
  for (const id of detail.dialogs) document.querySelector(id).close();
});

document.addEventListener("htmx:confirm", (event) => {
  const { elt, question: text, issueRequest } = event.detail;
  if (!text) return;
  event.preventDefault();
  question.replaceChildren(document.getElementById("confirmation").content.cloneNode(true));
  question.querySelector("h2").textContent = text;
  const yes = question.querySelector("[value=yes]");
  yes.textContent = elt.textContent;
  // It is for what was on the screen when it was asked, whatever a live update brings meanwhile.
  const asked = elt.getAttribute("hx-vals");
  yes.addEventListener("click", () => elt.getAttribute("hx-vals") === asked && issueRequest(true));
  question.showModal();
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
