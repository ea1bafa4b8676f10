// Long text stays in storage until it is saved or discarded. Safari on a phone unloads a page
// without warning, and never asks first.

const LONG = ":is(textarea, [data-draft])[name]";
const MAX_CHARACTERS = 200_000;
const seen = new WeakSet();

const key = (form) => `draft ${document.body.dataset.user} ${form.getAttribute("hx-post") ?? location.pathname}`;
const values = (form, selector) => [...form.querySelectorAll(selector)].map(({ name, value }) => [name, value]);
const forget = (form) => localStorage.removeItem(key(form));

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form || !target.matches(LONG)) return;
  const texts = { ...JSON.parse(localStorage.getItem(key(form)))?.texts, [target.name]: target.value };
  // With the version that it began from, saving it still finds a conflict with a later edit.
  const draft = JSON.stringify({ texts, versions: values(form, "[name$=version]") });
  if (draft.length < MAX_CHARACTERS) localStorage.setItem(key(form), draft);
  else forget(form);
});

function restore() {
  for (const field of document.querySelectorAll(`form ${LONG}`)) {
    if (seen.has(field)) continue;
    seen.add(field);
    const { texts, versions } = JSON.parse(localStorage.getItem(key(field.form))) ?? {};
    const text = texts?.[field.name];
    // A browser may send a text back with other line ends or without its last spaces.
    if (!text || text.trim() === field.value.trim()) continue;
    field.value = text;
    for (const [name, value] of versions) field.form.elements[name].value = value;
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    if (field.matches("textarea")) field.after(Object.assign(document.createElement("small"), { textContent: "Your unsaved draft is back." }));
  }
}

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig: { attempt } } }) => {
  const form = attempt?.source.closest("form");
  xhr.addEventListener("load", () => {
    const isSaved = xhr.getResponseHeader("Polarhack-Done") || xhr.getResponseHeader("HX-Redirect");
    // Someone may have typed on while the request was under way.
    if (form && isSaved && values(form, LONG).every(([name, value]) => value === attempt.formData.get(name))) forget(form);
  });
});

document.addEventListener("reset", ({ target }) => forget(target));
document.getElementById("dialog").addEventListener("close", ({ target }) => target.querySelectorAll("form").forEach(forget));

for (const type of ["refreshed", "htmx:afterSwap"]) document.addEventListener(type, restore);
restore();
