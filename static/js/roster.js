// What happens to characters inside a game is no news of the home, so its stream brings none of it.

const EVERY_MS = 15_000;

async function lookAgain() {
  const [address, shown] = [location.href, document.getElementById("everyone")];
  if (document.hidden || !shown.hasAttribute("data-anyone-away")) return;
  const response = await fetch(address, { redirect: "error" }).catch(() => null);
  const html = response?.ok && await response.text().catch(() => "");
  const copy = html && new DOMParser().parseFromString(html, "text/html").getElementById("everyone");
  // A search since then has put other rows in its place.
  if (copy && shown.isConnected) Idiomorph.morph(shown, copy);
}

setInterval(lookAgain, EVERY_MS);
document.addEventListener("visibilitychange", lookAgain);
