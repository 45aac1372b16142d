"use strict";

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator(undefined, { numeric: true });

// Only the rows on show are in the document, so a table of thousands stays quick.
function enhanceTable(section) {
  const body = section.querySelector("tbody");
  const search = section.querySelector("input[type=search]");
  const flaggedOnly = section.querySelector("input[type=checkbox]");
  const count = section.querySelector(".more output");
  const more = section.querySelector(".more button");
  const pageSize = Number(section.dataset.table);
  const rows = [...body.rows].map((element) => ({
    element,
    terms: fold(`${element.textContent} ${element.dataset.terms ?? ""}`),
  }));
  let limit = pageSize;

  function show(rowsWanted) {
    limit = rowsWanted;
    const words = fold(search.value).split(/\s+/);
    const matching = rows.filter(
      ({ element, terms }) =>
        words.every((word) => terms.includes(word)) && (!flaggedOnly?.checked || "flagged" in element.dataset),
    );
    const shown = matching.slice(0, limit).map((row) => row.element);
    for (const element of shown) element.hidden = false;
    body.replaceChildren(...shown);
    count.value = matching.length
      ? `Showing ${shown.length.toLocaleString("en")} of ${matching.length.toLocaleString("en")}.`
      : "No work matches.";
    more.hidden = shown.length === matching.length;
  }

  function sortBy(button) {
    const header = button.closest("th");
    const numeric = button.dataset.sort === "number";
    const descending = header.ariaSort ? header.ariaSort === "ascending" : numeric;
    for (const other of header.parentElement.cells) other.ariaSort = null;
    header.ariaSort = descending ? "descending" : "ascending";
    for (const row of rows) {
      const cell = row.element.cells[header.cellIndex];
      row.key = numeric ? Number(cell.dataset.value) : cell.textContent;
    }
    const compare = numeric ? (a, b) => a - b : collator.compare;
    rows.sort((a, b) => (descending ? compare(b.key, a.key) : compare(a.key, b.key)));
    show(pageSize);
  }

  section.querySelector(".controls").addEventListener("input", () => show(pageSize));
  more.addEventListener("click", () => show(limit + 5 * pageSize));
  for (const button of section.querySelectorAll("[data-sort]")) {
    button.addEventListener("click", () => sortBy(button));
  }
  show(pageSize);
}

// A button shows only the panels of its name. Pressed again it shows all, unless one is required.
function enhanceChoices(buttons) {
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const showAll = button.ariaPressed === "true" && !button.closest("[data-required]");
      for (const other of buttons) other.ariaPressed = String(other === button && !showAll);
      for (const panel of document.querySelectorAll("[data-panel]")) {
        panel.hidden = !showAll && panel.dataset.panel !== button.dataset.show;
      }
    });
  }
}

document.querySelectorAll("[data-table]").forEach(enhanceTable);
enhanceChoices(document.querySelectorAll("[data-show]"));
