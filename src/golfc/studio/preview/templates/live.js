// Brings the page up to date without reloading it, so that the reader keeps their place.
"use strict";

const PAUSE = 300;
const part = (id, page = document) => page.getElementById(id);

async function fetchText(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

function show(fresh) {
  const scrolled = scrollY;
  const opened = [...document.querySelectorAll("details[open]")].map((details) => details.id);

  document.title = fresh.title;
  part("bar").replaceWith(part("bar", fresh));
  part("problems").replaceWith(part("problems", fresh));
  if (part("result").dataset.version !== part("result", fresh).dataset.version) {
    for (const id of opened) part(id, fresh)?.setAttribute("open", "");
    part("result").replaceWith(part("result", fresh));
  }
  scrollTo(scrollX, scrolled);
}

function showStopped() {
  part("bar").className = "stopped";
  part("bar").dataset.version = "";
  part("status").textContent = "Preview stopped";
}

async function follow() {
  try {
    if ((await fetchText("/version")) !== part("bar").dataset.version) {
      show(new DOMParser().parseFromString(await fetchText(location.pathname), "text/html"));
    }
    setTimeout(follow, PAUSE);
  } catch {
    showStopped();
    setTimeout(follow, 4 * PAUSE);
  }
}

follow();
