"use strict";

// Controls appear only here, so that a page without scripts has none that do nothing.

const collator = new Intl.Collator(undefined, { numeric: true });
const announce = (text) => (document.querySelector("[role=status]").textContent = text);

function compare(a, b) {
  return "value" in a.dataset
    ? a.dataset.value - b.dataset.value
    : collator.compare(a.textContent, b.textContent);
}

function sortBy(heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const cell = (row) => row.cells[heading.cellIndex];
  const sign = ascending ? 1 : -1;
  body.append(...[...body.rows].sort((a, b) => sign * compare(cell(a), cell(b))));
}

async function copy(button) {
  const code = button.closest(".pane").querySelector("code");
  let outcome = "Copied";
  try {
    await navigator.clipboard.writeText(code?.textContent ?? "");
  } catch {
    // A page served over plain HTTP has no clipboard API.
    getSelection().selectAllChildren(code);
    if (!document.execCommand("copy")) outcome = "Selected";
  }
  button.textContent = outcome;
  announce(outcome);
  setTimeout(() => {
    button.textContent = "Copy";
    announce("");
  }, 2000);
}

function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches("details")) target.open = true;
}

for (const heading of document.querySelectorAll("thead tr:last-child th:not(.upright)")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  heading.append(button);
}

for (const button of document.querySelectorAll("button.copy")) {
  button.addEventListener("click", () => copy(button));
  button.hidden = false;
}

addEventListener("hashchange", openTarget);
openTarget();
