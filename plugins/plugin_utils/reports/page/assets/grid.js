// The grid of hosts by checks, a page at a time.

const PAGE_SIZE = 25;
const PRINTED_ROWS = 100;
const PRINTED_COLUMNS = 17;

const grid = byId("grid");
let view = { columns: [], rows: [], page: 0 };

function show(page) {
  view = { ...filtered(), page };
  if (!hasPage(page)) view.page = 0;
  draw();
}

function draw() {
  const start = view.page * PAGE_SIZE;
  const hosts = view.rows.slice(start, start + PAGE_SIZE);
  grid.replaceChildren(...gridParts(hosts, view.columns));
  grid.hidden = !hosts.length;
  grid.querySelector("tbody th")?.setAttribute("tabindex", 0);
  drawPager(start, hosts.length);
  hintAtScrolling();
}

// Paper does not scroll, so it gets a table for each run of columns that fits. It starts at the worst host.
function drawSheets() {
  const hosts = view.rows.slice(0, PRINTED_ROWS);
  const sheets = [];
  for (let first = 0; first < view.columns.length; first += PRINTED_COLUMNS) {
    const columns = view.columns.slice(first, first + PRINTED_COLUMNS);
    const concerned = hosts.filter((host) => columns.some((column) => worst(column.checks, host) !== NONE));
    sheets.push(element("table", { class: "grid" }, ...gridParts(concerned, columns)));
  }
  byId("sheets").replaceChildren(...sheets);
  drawPager(0, hosts.length);
}

function gridParts(hosts, columns) {
  const headings = columns.map(({ group, label, about, edge }) =>
    element("th", { scope: "col", title: about, class: edge }, element("span", {}, element("b", {}, group), label)),
  );
  return [
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Host"), ...headings)),
    element("tbody", {}, ...hosts.map((host) => gridRow(host, columns))),
  ];
}

function drawPager(start, length) {
  const filters = activeFilters().map((pair) => pair.join(" "));
  const range = `Rows ${start + 1} to ${start + length} of ${view.rows.length}, worst hosts first.`;
  byId("showing").textContent = (length ? range : whyEmpty()) + (filters.length ? ` Only ${filters.join(", ")}.` : "");
  byId("clear").hidden = !filters.length;
  for (const [id, step] of [["previous", -1], ["next", 1]]) {
    byId(id).hidden = view.rows.length <= PAGE_SIZE;
    byId(id).setAttribute("aria-disabled", !hasPage(view.page + step)); // A disabled button would lose the focus.
  }
}

function whyEmpty() {
  const unknown = ["check", "status"].find((id) => byId(id).selectedOptions[0].classList.contains("stray"));
  return unknown ? `This run has no ${unknown} called ${byId(unknown).value}.` : "No result matches.";
}

// Phones draw no scroll bar.
function hintAtScrolling() {
  const { scrollLeft, scrollWidth, clientWidth } = byId("scroller");
  byId("sideways").hidden = scrollWidth <= clientWidth;
  byId("scroller").classList.toggle("more", scrollLeft + clientWidth < scrollWidth - 1);
}

function gridRow(host, columns) {
  const name = element("div", {}, hostName(host), unseen.has(host) ? element("small", {}, " not probed") : "");
  const cells = columns.map((column) => gridCell(column, host));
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
