// Answers as one types. `/` leads to the box, the arrow keys choose a hit, and Escape closes the list.

import { showPart } from "./parts.js";

const PAUSE_MILLISECONDS = 120;
const form = /** @type {HTMLFormElement} */ (document.getElementById("search"));
const box = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const list = /** @type {HTMLElement} */ (document.getElementById("suggestions"));
let asking = new AbortController();

box.addEventListener("input", () => {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  list.hidden = !box.value.trim();
  list.textContent ||= "Searching…";
  const address = `/search?${new URLSearchParams({ q: box.value })}`;
  setTimeout(() => showPart(list, address, signal), PAUSE_MILLISECONDS);
});

form.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    const stops = [box, ...list.querySelectorAll("a")];
    const place = stops.findIndex((stop) => stop.matches(":focus"));
    stops.at((place + step) % stops.length)?.focus();
    event.preventDefault();
  } else if (event.key === "Escape") {
    list.hidden = true;
    box.focus();
  }
});

document.addEventListener("click", (event) => {
  list.hidden ||= !event.composedPath().includes(form);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !document.activeElement?.matches("input, textarea")) {
    box.select();
    event.preventDefault();
  }
});
