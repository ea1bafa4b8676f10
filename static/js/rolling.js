// The roll options travel with every action, and go back to plain after a roll.

const OWN_DICE = "roll-own_dice";
const BEARS_ON_CHANCES = ["roll-advantage", "roll-disadvantage", "roll-modifier"];

const options = () => document.getElementById("roll-options");
const changed = () => emit("options-changed");

// Someone who brought dice uses them all evening.
function recallOwnDice() {
  const toggle = options()?.elements[OWN_DICE];
  if (toggle) toggle.checked = localStorage.getItem(OWN_DICE) === "true";
}

// It captures, so that a request is complete before its key is chosen.
document.addEventListener("htmx:configRequest", ({ detail: { elt, verb, formData } }) => {
  // A question, or a resend, sends its request again as it was.
  if (!options() || elt.closest("#question, #resender")) return;
  for (const [name, value] of new FormData(options())) {
    if (value && !formData.has(name) && (verb === "post" || BEARS_ON_CHANCES.includes(name))) formData.set(name, value);
  }
}, true);

document.addEventListener("input", ({ target }) => {
  if (target.dataset.mirrors) options().elements[target.dataset.mirrors].click();
  if (target.name === OWN_DICE) localStorage.setItem(OWN_DICE, target.checked);
  if (BEARS_ON_CHANCES.includes(target.name)) changed();
  if (target.matches(".box [type=checkbox]")) target.form.elements.dice.focus();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-step]")) return;
  const field = target.parentElement.querySelector("input");
  field.stepUp(Number(target.dataset.step));
  if (field.value === "0") field.value = "";
  changed();
});

document.addEventListener("submit", (event) => event.target === options() && event.preventDefault());

document.addEventListener("done", ({ detail: { spent, formData } }) => {
  if (!options()) return;
  const isSpent = (name) => (spent === "options" ? name !== OWN_DICE : name === `roll-${spent}`);
  // Only what this roll used: the options for the next one may already be set.
  const used = [...options().elements].filter(({ name, value }) => isSpent(name) && value && formData.get(name) === value);
  for (const field of used) {
    if (field.type === "checkbox") field.checked = false;
    else field.value = "";
  }
  if (used.some(({ name }) => BEARS_ON_CHANCES.includes(name))) changed();
});

// Whatever will bear on the next roll stays in sight, on the fold's button and in every mirror.
function show() {
  if (!options()?.matches(".roll-options")) return;
  const { elements } = options();
  const modifier = Number(elements["roll-modifier"].value);
  const set = [
    modifier && (modifier > 0 ? `+${modifier}` : `−${-modifier}`),
    elements[OWN_DICE].checked && "Own",
    elements["roll-secret"].checked && "Secret",
    elements["roll-narration"].value && "“…”",
  ];
  for (const label of document.querySelectorAll(".roll-options__more span")) label.textContent = set.filter(Boolean).join(" ");
  for (const mirror of document.querySelectorAll("[data-mirrors]")) mirror.checked = elements[mirror.dataset.mirrors].checked;
}

recallOwnDice();
show();
for (const type of ["input", "options-changed", "done", "refreshed", "htmx:afterSwap"]) document.addEventListener(type, show);
