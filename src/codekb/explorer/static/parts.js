// Fills in the parts of a page that take longer to answer.

/**
 * Show the content of a page, which the server has escaped, inside an element.
 * @param {Element} holder
 * @param {string} address
 * @param {AbortSignal | null} signal
 */
export async function showPart(holder, address, signal = null) {
  const url = new URL(address, location.href);
  url.searchParams.set("part", "1");
  try {
    const response = await fetch(url, { signal });
    holder.innerHTML = await response.text();
  } catch {
    if (!signal?.aborted) {
      holder.textContent = "The explorer does not answer. Run codekb explore again.";
    }
  }
}

for (const holder of document.querySelectorAll("[data-part]")) {
  const show = () =>
    showPart(holder, holder.getAttribute("data-part") ?? "").then(() => holder.removeAttribute("data-part"));
  const fold = holder.closest("details:not([open])");
  if (fold) {
    fold.addEventListener("toggle", show, { once: true });
  } else {
    show();
  }
}

// A drawing can be wider than the window, and its subject is what the reader wants first.
document.querySelector(".subject")?.scrollIntoView({ block: "nearest", inline: "nearest" });
