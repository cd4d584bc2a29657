"use strict";

/**
 * @typedef {{id: string, operator: string, location: string, original: string, replacement: string, text: string}} Fom
 * @typedef {{id: string, foms: Fom[], kind: string, verdict: string, evidence: number[]}} Mutant
 * @typedef {{words: string[], foms: number[][], mutants: [string, number[], number, number, number[]][]}} Listing
 * @typedef {(column: number, sign: number) => void} Sort
 */

const PAGE_SIZE = 25;
const byText = new Intl.Collator("en", { numeric: true }).compare;

/**
 * Users' text only ever becomes text nodes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Makes each heading a button that calls sort(column, 1 or -1).
 * @param {HTMLTableElement} table
 * @param {Sort} sort
 */
function sortOnClick(table, sort) {
  const headings = [...table.rows[0].cells];
  headings.forEach((heading, column) => {
    heading.append(element("button", {}, ...heading.childNodes));
    heading.addEventListener("click", () => {
      const ascending = heading.ariaSort !== "ascending";
      headings.forEach((other) => (other.ariaSort = null));
      heading.ariaSort = ascending ? "ascending" : "descending";
      sort(column, ascending ? 1 : -1);
    });
  });
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  sortOnClick(table, (column, sign) => {
    const body = table.tBodies[0];
    /** @type {(a: HTMLElement, b: HTMLElement) => number} */
    const compare = (a, b) => {
      // Empty cells come last in either direction.
      if (!a.textContent || !b.textContent) return Number(!a.textContent) - Number(!b.textContent);
      const numeric = a.dataset.value !== undefined && b.dataset.value !== undefined;
      return sign * (numeric ? Number(a.dataset.value) - Number(b.dataset.value) : byText(a.textContent, b.textContent));
    };
    const rows = [...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column]));
    rows.forEach((row) => body.append(row));
  });
}

/**
 * Only one page of rows is ever in the document, so the list's length hardly matters.
 * @param {Element} box
 */
function showMutants(box) {
  /** @type {Listing} */
  const data = JSON.parse(box.getElementsByTagName("script")[0].text);
  /** @param {number} number */
  const word = (number) => data.words[number];
  const foms = data.foms.map((fields) => {
    const [id, operator, location, original, replacement] = fields.map(word);
    return { id, operator, location, original, replacement, text: fields.map(word).join("\n").toLowerCase() };
  });
  const all = data.mutants.map(([id, parts, kind, verdict, evidence]) => ({
    id, foms: parts.map((number) => foms[number]), kind: word(kind), verdict: word(verdict), evidence,
  }));
  let shown = all;
  let page = 0;

  /** @type {(className: string, text: string) => HTMLElement} */
  const line = (className, text) => element("div", { className }, text);
  /** @type {(sign: string, text: string) => string} */
  const signed = (sign, text) => text.split("\n").map((each) => `${sign} ${each}`).join("\n");
  /** @param {Fom} fom */
  const diff = (fom) => [
    line("place", `${fom.operator} at ${fom.location}`),
    line("removed", signed("-", fom.original)),
    line("added", signed("+", fom.replacement)),
  ];
  /** @param {Mutant} mutant */
  const evidence = (mutant) => {
    const [expected, actual, ...steps] = mutant.evidence.map(word);
    if (steps.length === 0) return [];
    return [line("witness", `killed by: ${steps.join("  ")}\nwhich should end in ${expected}, and ends in ${actual}`)];
  };
  /** @param {Mutant} mutant */
  const row = (mutant) => element("tr", {},
    ...[mutant.id, String(mutant.foms.length), mutant.kind, mutant.verdict].map((text) => element("td", {}, text)),
    element("td", { className: "diff" }, ...mutant.foms.flatMap(diff), ...evidence(mutant)));

  const filter = element("input", { type: "search", placeholder: "Filter by id, operator, place, text or verdict", ariaLabel: "Filter" });
  const previous = element("button", { onclick: () => turnTo(page - 1) }, "Previous");
  const next = element("button", { onclick: () => turnTo(page + 1) }, "Next");
  const status = element("span", { className: "status", role: "status" });
  const headings = ["Id", "Degree", "Class", "Verdict", "Changes"].map((text) => element("th", {}, text));
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...headings)), element("tbody", {}));

  /** @param {number} wanted */
  function turnTo(wanted) {
    page = wanted;
    const first = page * PAGE_SIZE;
    const rows = shown.slice(first, first + PAGE_SIZE);
    const [from, to, total] = [first + 1, first + rows.length, shown.length].map((n) => n.toLocaleString("en"));
    table.tBodies[0].replaceChildren(...rows.map(row));
    status.textContent = rows.length ? `${from} to ${to} of ${total}` : "None matches";
    previous.disabled = page === 0;
    next.disabled = first + PAGE_SIZE >= shown.length;
  }

  function applyFilter() {
    const terms = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    /** @type {(mutant: Mutant, term: string) => boolean} */
    const has = (mutant, term) => [mutant.id, mutant.kind, mutant.verdict].some((text) => text.includes(term))
      || mutant.foms.some((fom) => fom.text.includes(term));
    shown = all.filter((mutant) => terms.every((term) => has(mutant, term)));
    turnTo(0);
  }

  /** @type {((mutant: Mutant) => string | number)[]} */
  const keys = [(m) => m.id, (m) => m.foms.length, (m) => m.kind, (m) => m.verdict, (m) => m.foms[0].location];
  sortOnClick(table, (column, sign) => {
    const key = keys[column];
    all.sort((a, b) => sign * (Number(key(a) > key(b)) - Number(key(a) < key(b))));
    applyFilter();
  });
  filter.addEventListener("input", applyFilter);
  box.replaceChildren(element("div", { className: "controls" }, filter, previous, next, status), table);
  turnTo(0);
}

[...document.getElementsByTagName("table")].filter((table) => table.matches(".scroll > *")).forEach(makeSortable);
document.querySelectorAll(".mutants").forEach(showMutants);
