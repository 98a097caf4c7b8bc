const headings = [...document.querySelectorAll("thead th")];
headings.forEach((heading, column) => heading.querySelector("button")?.addEventListener("click", () => {
  const way = heading.ariaSort === "ascending" ? -1 : 1;
  headings.forEach(other => other.ariaSort = null);
  heading.ariaSort = way > 0 ? "ascending" : "descending";
  const isText = heading.className === "text";
  const value = row => isText ? row.cells[column].textContent.trim() : parseInt(row.cells[column].textContent);
  const isEmpty = value => isText ? value === "" : isNaN(value);
  const order = (a, b) => isEmpty(a) - isEmpty(b) || way * (isText ? a.localeCompare(b, "en", { numeric: true }) : a - b);
  for (const body of document.querySelectorAll("tbody")) {
    body.append(...[...body.querySelectorAll("tr:not(.group)")].sort((a, b) => order(value(a), value(b))));
  }
}));
