// Copying a link, a recap or an entry.

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target, document.querySelector(target.dataset.copy).textContent);
  if (target.matches("[data-copy-entry]")) copy(target, asText(target.closest(".entry")));
});

function asText(entry) {
  const lines = [...entry.querySelectorAll(".line, .entry__narration")].map((line) => {
    const faces = [...line.querySelectorAll(".die")].map((die) => die.getAttribute("aria-label")).join("; ");
    const words = [line.querySelector(".line__text") ?? line, line.querySelector("small")].map((part) => part?.textContent);
    return [...words, faces].filter(Boolean).join(" · ").replaceAll("\u00a0", " ");
  });
  return lines.join("\n");
}

// navigator.clipboard does not exist over the plain HTTP of a local network.
function copy(button, text) {
  const field = Object.assign(document.createElement("textarea"), { className: "visually-hidden", value: text, readOnly: true });
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  if (!copied || button.dataset.label) return;
  [button.dataset.label, button.textContent] = [button.textContent, "Copied"];
  setTimeout(() => {
    button.textContent = button.dataset.label;
    delete button.dataset.label;
  }, 1500);
}
