// What dialogs and editors need once they are open: above all, that nothing typed is dropped unasked.

const UNSAVED = "Your changes here are not saved yet.";
const dialog = document.getElementById("dialog");

// Only a dialog that edits something, or takes a long text, has much to lose.
function typed() {
  const form = dialog.querySelector("form:has([name^=initial-], textarea)");
  return form && String([...new FormData(form)].filter(([name]) => !name.startsWith("initial-")));
}

let asOpened = typed();
const hasChanges = () => dialog.open && typed() !== asOpened;

document.addEventListener("htmx:afterSwap", ({ detail: { target, xhr } }) => {
  if (target === dialog && xhr.status === 200 && xhr.getResponseHeader("HX-Reswap") !== "none") asOpened = typed();
}, true);

function guard(event) {
  if (!hasChanges()) return;
  event.preventDefault();
  ask(UNSAVED, "Discard them", () => dialog.close());
}

// A browser lets only one `cancel` in a row be stopped, and a key always.
dialog.addEventListener("keydown", (event) => event.key === "Escape" && guard(event));
dialog.addEventListener("cancel", (event) => event.target === dialog && event.cancelable && guard(event));
dialog.addEventListener("click", (event) => event.target.closest("[data-close]") && guard(event));

dialog.addEventListener("htmx:confirm", ({ detail }) => {
  if (!detail.question && !detail.elt.closest("form") && hasChanges()) Object.assign(detail, { question: UNSAVED, answer: "Discard them" });
});

document.addEventListener("input", ({ target }) => target.closest("[data-editor]")?.setAttribute("data-unsaved", ""));

addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});

// Resetting it drops its stored draft.
function discard(editor) {
  editor.reset();
  editor.remove();
}

document.addEventListener("click", ({ target }) => {
  const editor = target.closest("[data-discard]")?.closest("[data-editor]");
  if (editor?.matches("[data-unsaved]")) ask(UNSAVED, "Discard them", () => discard(editor));
  else editor?.remove();
});

document.addEventListener("change", ({ target }) => {
  if (target.files?.[0]?.size > Number(target.dataset.maxBytes)) {
    const text = `That file is over ${target.dataset.maxBytes / 2 ** 20} MB.`;
    emit("notice", { text });
    target.value = "";
  }
});

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  const refused = detail.xhr?.status === 422 && !target.matches("dialog") && target.querySelector(".alert-danger, .invalid-feedback");
  (target.querySelector(":scope > [data-reveal]") || refused || null)?.scrollIntoView({ block: "center" });
});
