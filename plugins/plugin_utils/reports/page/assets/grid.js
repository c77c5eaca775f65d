// The grid of hosts by checks, a page at a time.

const PAGE_SIZE = 25;
const PRINTED_ROWS = 100;

const grid = byId("grid");
let view = { columns: [], rows: [], page: 0 };

function show(page) {
  view = { ...filtered(), page };
  if (!hasPage(page)) view.page = 0;
  draw();
}

function draw(size = PAGE_SIZE) {
  const { columns, rows, page } = view;
  const start = page * PAGE_SIZE;
  const hosts = rows.slice(start, start + size);
  const headings = columns.map(({ group, label, about, edge }) =>
    element("th", { scope: "col", title: about, class: edge }, element("span", {}, element("b", {}, group), label)),
  );
  grid.replaceChildren(
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Host"), ...headings)),
    element("tbody", {}, ...hosts.map(gridRow)),
  );
  grid.hidden = !hosts.length;
  grid.classList.toggle("wide", columns.length > COMFORTABLE_COLUMNS);
  grid.querySelector("tbody th")?.setAttribute("tabindex", 0);
  drawPager(start, hosts.length);
  hintAtScrolling();
}

function drawPager(start, length) {
  const filters = activeFilters().map((pair) => pair.join(" "));
  const range = `Rows ${start + 1} to ${start + length} of ${view.rows.length}, worst hosts first.`;
  byId("showing").textContent = (length ? range : "No result matches.") + (filters.length ? ` Only ${filters.join(", ")}.` : "");
  byId("clear").hidden = !filters.length;
  for (const [id, step] of [["previous", -1], ["next", 1]]) {
    byId(id).hidden = view.rows.length <= PAGE_SIZE;
    byId(id).setAttribute("aria-disabled", !hasPage(view.page + step)); // A disabled button would lose the focus.
  }
}

// Phones draw no scroll bar.
function hintAtScrolling() {
  const { scrollLeft, scrollWidth, clientWidth } = byId("scroller");
  byId("sideways").hidden = scrollWidth <= clientWidth;
  byId("scroller").classList.toggle("more", scrollLeft + clientWidth < scrollWidth - 1);
}

function gridRow(host) {
  const name = element("div", {}, hostName(host), unseen.has(host) ? element("small", {}, " not probed") : "");
  const cells = view.columns.map((column) => gridCell(column, host));
  return element("tr", {}, element("th", { scope: "row", tabindex: -1 }, name), ...cells);
}

function gridCell({ group, label, edge, checks: some }, host) {
  const outcome = outcomeOf(some, host);
  if (!outcome) return element("td", { class: edge, tabindex: -1 });
  const title = `${outcome.words}: ${group}${label}, ${hostName(host)}`;
  return element("td", { class: `${outcome.look} ${edge}`, tabindex: -1, title, "aria-label": title }, outcome.sign);
}

// A folded cell gets a tick only if each of its checks passed, on a host that was probed.
function outcomeOf(some, host) {
  const ranks = some.map((check) => check.ranks[host]).filter((rank) => rank !== NONE);
  if (!ranks.length) return null;
  const passed = ranks.filter((rank) => rank === PASS).length;
  if (some.length > 1 && passed && (passed < ranks.length || unseen.has(host))) {
    const words = `${passed} passed, ${ranks.length - passed} skipped`;
    return { look: "skipped part", sign: `${passed}/${ranks.length}`, words };
  }
  const status = statuses[Math.min(...ranks)];
  return { look: status, sign: data.statuses[status][0], words: data.statuses[status][1] };
}

const hasPage = (page) => page >= 0 && page * PAGE_SIZE < view.rows.length;

function turnPage(step) {
  if (!hasPage(view.page + step)) return;
  view.page += step;
  writeAddress(view.page);
  draw();
  byId("scroller").scrollTop = 0;
}

// The grid is one stop for the Tab key, and the arrow keys move within it.
function focusCell(cell) {
  grid.querySelector('[tabindex="0"]').tabIndex = -1;
  cell.tabIndex = 0;
  cell.focus();
}

function openCell(cell) {
  focusCell(cell);
  const host = view.rows[view.page * PAGE_SIZE + cell.parentElement.sectionRowIndex];
  openEvidence(host, view.columns[cell.cellIndex - 1]?.checks ?? checks);
}

function onGridKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const cell = event.target;
  const row = cell.parentElement;
  const moves = {
    ArrowLeft: cell.previousElementSibling,
    ArrowRight: cell.nextElementSibling,
    ArrowUp: row.previousElementSibling?.cells[cell.cellIndex],
    ArrowDown: row.nextElementSibling?.cells[cell.cellIndex],
    Home: row.firstElementChild,
    End: row.lastElementChild,
  };
  if (event.key in moves) focusCell(moves[event.key] ?? cell);
  else if (event.key === "Enter" || event.key === " ") openCell(cell);
  else return;
  event.preventDefault();
}
