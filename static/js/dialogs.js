// Dialogs, confirmations and notices.

const NOTICE_MS = 9000;
const dialog = document.getElementById("dialog");
const question = document.getElementById("question");

document.addEventListener("htmx:afterSwap", ({ detail: { target, xhr } }) => {
  // A request may aim at the dialog in case it needs one, and then be answered without.
  if (!target?.matches("dialog") || xhr.getResponseHeader("HX-Reswap") === "none") return;
  dismissNotice();
  if (!target.open) target.showModal();
  if (target.querySelector("[data-region]")) document.dispatchEvent(new CustomEvent("resubscribe"));
  // What is typed replaces a suggested value.
  if (xhr.status === 200) target.querySelector("input[autofocus]:focus")?.select();
  target.querySelector(":is(input, select, textarea):is([aria-invalid], .is-invalid)")?.focus();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-close]") && !event.defaultPrevented) target.closest("dialog").close();
  if (target.closest("[data-print]")) print();
});

document.addEventListener("done", ({ detail }) => {
  dismissNotice();
  for (const id of detail.dialogs) document.querySelector(id).close();
});

// A dialog that is one region closes when the viewer may no longer see it.
document.addEventListener("refreshed", () => dialog.querySelector(":scope > [data-region]:empty") && dialog.close());
dialog.addEventListener("close", () => !dialog.open && dialog.querySelector("[data-region]") && dialog.replaceChildren());

window.ask = (text, answer, proceed) => {
  question.replaceChildren(document.getElementById("confirmation").content.cloneNode(true));
  question.querySelector("h2").textContent = text;
  const yes = question.querySelector("[value=yes]");
  yes.textContent = answer;
  yes.addEventListener("click", proceed);
  question.showModal();
};

document.addEventListener("htmx:confirm", (event) => {
  const { elt, question: text, answer = elt.dataset.answer ?? elt.textContent, issueRequest } = event.detail;
  if (!text) return;
  event.preventDefault();
  // If a live update changes the button's values meanwhile, the confirmation no longer counts.
  const asked = elt.getAttribute("hx-vals");
  ask(text, answer, () => elt.getAttribute("hx-vals") === asked && issueRequest(true));
});

document.addEventListener("notice", ({ detail: { text, signIn, stays } }) => {
  dismissNotice();
  if (!text) return;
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
