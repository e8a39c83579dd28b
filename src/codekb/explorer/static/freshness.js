// Follows rebuilds, and says when the graph is older than the files.

const POLL_MILLISECONDS = 1500;
const banner = /** @type {HTMLElement} */ (document.getElementById("freshness"));

/** @param {string} text */
function tell(text) {
  banner.textContent = text;
  banner.hidden = !text;
}

/** @param {string} address */
async function ask(address) {
  return (await fetch(address)).text();
}

/** A reload would lose what the reader has typed, or start a review again. */
function mayReload() {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input, textarea"));
  return location.pathname !== "/review" && [...fields].every((field) => field.value === field.defaultValue);
}

async function follow() {
  try {
    if (!document.hidden && (await ask("/generation")) !== document.documentElement.dataset.generation) {
      if (mayReload()) {
        location.reload();
      }
      tell(location.pathname === "/review" ? "" : "The graph was rebuilt. Reload to see it.");
      return;
    }
  } catch {
    tell("The explorer has stopped. Run codekb explore again.");
  }
  setTimeout(follow, POLL_MILLISECONDS);
}

setTimeout(() => ask("/staleness").then(tell).finally(follow), POLL_MILLISECONDS);
