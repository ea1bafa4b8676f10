// What happens to characters inside a game is no news of the home, so its stream brings none of it.

const EVERY_MS = 15_000;

async function lookAgain() {
  const [address, shown] = [location.href, document.getElementById("everyone")];
  if (document.hidden || !shown.hasAttribute("data-anyone-away")) return;
  const response = await fetch(address, { redirect: "error" }).catch(() => null);
  const html = response?.ok && await response.text().catch(() => "");
  const copy = html && new DOMParser().parseFromString(html, "text/html").getElementById("everyone");
  // A search since then has put other rows in its place, and a keyboard must not lose its way.
  const isFree = shown.isConnected && !shown.contains(document.activeElement);
  if (copy && isFree && !copy.isEqualNode(shown)) shown.replaceWith(copy);
}

setInterval(lookAgain, EVERY_MS);
document.addEventListener("visibilitychange", lookAgain);
