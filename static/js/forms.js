// Checking what was typed before it is sent, and clearing it afterwards.

const AMOUNT_KEPT_MS = 1500;
const RESUBMIT_MS = 5000;
const amountTimers = new WeakMap();

// Pressing again while the next page loads would drop the first answer, and its cookies with it.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  if (Date.now() - form.sentAt < RESUBMIT_MS) event.preventDefault();
  else form.sentAt = Date.now();
});

document.addEventListener("done", ({ detail: { source, formData } }) => {
  for (const message of document.querySelectorAll(".inline-form__message")) message.replaceChildren();
  // Someone may have typed on while the request was under way.
  const isAsSent = (field) => field.value === formData.get(field.name);
  if (source.matches("[data-editor]")) {
    if (isAsSent(source.querySelector("textarea"))) source.remove();
  } else if (source.matches("[data-resets]")) {
    for (const field of source.querySelectorAll(".form-control")) if (isAsSent(field)) field.value = "";
  }
  // A counter's amount outlasts a run of taps, then goes back to 1 so that it surprises nobody.
  const amount = source.closest(".counter")?.querySelector("input");
  if (amount) {
    clearTimeout(amountTimers.get(amount));
    amountTimers.set(amount, setTimeout(() => { if (isAsSent(amount)) amount.value = ""; }, AMOUNT_KEPT_MS));
  }
});

// Counters and roll options have no place for the server's messages, so the browser's own show
// beside them. Elsewhere it checks only for text in a number field, which would be sent as blank.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb } = event.detail;
  if (verb !== "post" || elt.id === "resender") return;
  const checked = [elt.closest(".counter"), document.getElementById("roll-options")].flatMap((box) => [...(box?.querySelectorAll("input:invalid") ?? [])]);
  const unreadable = [...(elt.closest("form")?.querySelectorAll("[type=number]") ?? [])].filter((field) => field.validity.badInput);
  const [bad] = [...unreadable, ...checked.filter((field) => field.offsetHeight && !elt.closest("dialog"))];
  if (!bad) return;
  event.preventDefault();
  bad.reportValidity();
});
