// A long list to pick from, such as a community's characters, gets a box that narrows it.

const LONG = 24;
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function addSieve(list) {
  const choices = [...list.querySelectorAll(":scope > .form-check")];
  if (choices.length <= LONG || list.classList.contains("sifted")) return;
  const box = Object.assign(document.createElement("input"), { type: "search", className: "form-control", placeholder: "Type a name" });
  box.setAttribute("aria-label", "Narrow the list");
  box.addEventListener("input", () => {
    // What is picked stays in sight, so that nothing is sent unseen.
    for (const each of choices) each.hidden = !plain(each.textContent).includes(plain(box.value.trim())) && !each.querySelector(":checked");
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  list.classList.add("sifted");
  list.before(box);
}

const addSieves = () => document.querySelectorAll("form fieldset > div").forEach(addSieve);
document.addEventListener("htmx:afterSettle", addSieves);
addSieves();
