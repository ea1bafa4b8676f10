// The three steps of making a character. They are one form, and the server places the rolls.

function go(form, step) {
  const lacksClass = step > 1 && !form.querySelector("[name=character_class]:checked");
  form.querySelector("#no-class").hidden = !lacksClass;
  if (lacksClass) return;
  // Nobody should name a character whose rolls they have not seen.
  const roll = step > 1 && form.querySelector("#roll-scores");
  form.dataset.at = roll ? 2 : step;
  for (const button of form.querySelectorAll("[data-to]")) button.ariaCurrent = button.dataset.to === form.dataset.at ? "step" : null;
  form.querySelector(`section[data-on="${form.dataset.at}"] h2`).focus({ preventScroll: true });
  scrollTo(0, 0);
  if (roll) roll.click();
  remember();
}

// The step and the choices are kept with this page's place in the history, which outlives a reload.
function remember() {
  const form = document.querySelector(".creation");
  history.replaceState({ at: form.dataset.at, values: [...new FormData(form)] }, "");
}

function resume({ at, values }) {
  const form = document.querySelector(".creation");
  for (const [name, value] of values) {
    const fields = [...form.elements].filter((field) => field.name === name);
    if (fields[0]?.type === "radio") fields.forEach((field) => { field.checked = field.value === value; });
    else if (fields[0]) fields[0].value = value;
    // Where the totals stood. The server draws them from these.
    else form.querySelector("#placing").append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.dispatchEvent(new Event("change", { bubbles: true }));
  if (at > 1) go(form, Number(at));
}

let typing;
const left = history.state;
addEventListener("load", () => {
  if (left?.values) resume(left);
  // Safari allows only so many changes to the history in a second.
  for (const type of ["input", "htmx:afterSwap"]) document.addEventListener(type, () => {
    clearTimeout(typing);
    typing = setTimeout(remember, 300);
  });
});

// It captures, so that own dice are on before the button sends its request.
document.addEventListener("click", ({ target }) => {
  const button = target.closest(".creation button");
  if (!button) return;
  const { form, dataset } = button;
  const ownDice = form.querySelector("[name=roll-own_dice]");
  if ("ownDice" in dataset && !ownDice.checked) ownDice.click();
  if ("next" in dataset) go(form, Number(form.dataset.at) + 1);
  if (dataset.to) go(form, Number(dataset.to));
}, true);

document.addEventListener("keydown", (event) => {
  const form = event.target.closest(".creation:not([data-at='3'])");
  if (!form || event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  if (event.target.name === "swap") event.target.click();
  else go(form, Number(form.dataset.at) + 1);
});

document.addEventListener("change", ({ target }) => {
  if (target.name === "character_class") target.form.querySelector("#no-class").hidden = true;
});

// A form that comes back with a message has a new box for own dice.
document.addEventListener("htmx:afterSwap", () => {
  document.querySelector("[name=roll-own_dice]").checked = localStorage.getItem("roll-own_dice") === "true";
});
