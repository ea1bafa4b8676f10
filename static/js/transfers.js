// Long uploads and downloads show that they are working.

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  const file = elt.querySelector(":scope[hx-encoding] [type=file]");
  if (!file?.files.length) return;
  const bar = Object.assign(document.createElement("progress"), { className: "transfer", ariaLabel: "Upload" });
  const words = Object.assign(document.createElement("small"), { role: "status", textContent: "Uploading…" });
  file.after(bar, words);
  xhr.upload.addEventListener("progress", ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded }));
  xhr.upload.addEventListener("load", () => {
    bar.removeAttribute("value");
    words.textContent = "Uploaded. Working on it…";
  });
  xhr.addEventListener("loadend", () => [bar, words].forEach((each) => each.remove()));
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-slow]");
  if (!link) return;
  event.preventDefault();
  if (link.ariaBusy) return;
  const label = link.textContent;
  Object.assign(link, { ariaBusy: "true", textContent: "Preparing…" });
  const response = await fetch(link.href, { redirect: "error" }).catch(() => null);
  const file = response?.ok && (await response.blob().catch(() => null));
  Object.assign(link, { ariaBusy: null, textContent: label });
  if (!file) return void document.dispatchEvent(new CustomEvent("notice", { detail: { text: "The download failed. Reload the page and try again." } }));
  const save = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: link.download });
  save.click();
  setTimeout(() => URL.revokeObjectURL(save.href), 60_000);
});
