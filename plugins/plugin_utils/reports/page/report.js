"use strict";
// The grid, its evidence and the copy buttons. _grid.py describes the data. All text goes in as text nodes.

const PAGE_SIZE = 25;
const PRINTED_ROWS = 100;
const COMFORTABLE_COLUMNS = 32;
const HOST_MARK = "\0";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const statuses = Object.keys(data.statuses); // Worst first.
const QUIET = statuses.indexOf("pass");
const NONE = statuses.length;
const checks = data.checks.map(unpack);
const groups = [...new Set(checks.map((check) => check.group))];
const grid = byId("grid");
let view = { columns: [], rows: [], page: 0 };

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function unpack({ id, about, runs }) {
  const ranks = new Uint8Array(data.hosts.length).fill(NONE);
  for (const [wording, first, length] of runs) {
    const rank = statuses.indexOf(data.wordings[wording][0]);
    for (let host = first; host < first + length; host++) ranks[host] = Math.min(ranks[host], rank);
  }
  const group = id.split(".")[0];
  return { id, about, runs, ranks, group, name: id.slice(group.length + 1) };
}

const hostName = (host) => data.hosts[host] ?? "The whole cluster";
const worst = (some, host) => some.reduce((rank, check) => Math.min(rank, check.ranks[host]), NONE);

// Filters

function applyFilters() {
  const patterns = byId("host").value.split(/[\s,]+/).filter(Boolean).map(hostPattern);
  const group = byId("group").value;
  const wanted = statuses.indexOf(byId("status").value);
  const matches = (check, host) => (wanted < 0 ? check.ranks[host] !== NONE : check.ranks[host] === wanted);
  const named = [...data.hosts.keys()].filter((host) => !patterns.length || patterns.some((fits) => fits(hostName(host))));
  const shown = checks.filter((check) => (!group || check.group === group) && named.some((host) => matches(check, host)));
  const rows = named
    .filter((host) => shown.some((check) => matches(check, host)))
    .map((host) => ({ host, rank: data.hosts[host] === null ? -1 : Math.min(worst(shown, host), QUIET) }))
    .sort((one, other) => one.rank - other.rank || one.host - other.host)
    .map((row) => row.host);
  byId("fold").disabled = Boolean(group) || wanted >= 0; // Whoever asks for these wants to see each check.
  view = { columns: columnsOf(shown, rows, byId("fold").checked && !byId("fold").disabled), rows, page: 0 };
  draw();
}

// Part of a name, which may hold * or a range as the page writes them: node[1:6].example.com.
function hostPattern(text) {
  const range = /\[(\d+):(\d+)\]/.exec(text);
  const literal = (part) => part.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*");
  const parts = range ? [text.slice(0, range.index), text.slice(range.index + range[0].length)] : [text];
  const pattern = new RegExp(parts.map(literal).join("(\\d+)"), "i");
  return (name) => {
    const match = pattern.exec(name);
    return match && (!range || (Number(match[1]) >= Number(range[1]) && Number(match[1]) <= Number(range[2])));
  };
}

function columnsOf(shown, rows, fold) {
  return groups.flatMap((group) => {
    const members = shown.filter((check) => check.group === group);
    const quiet = members.filter((check) => fold && rows.every((host) => check.ranks[host] >= QUIET));
    const folded = quiet.length > 1 ? quiet : [];
    const columns = members
      .filter((check) => !folded.includes(check))
      .map((check) => ({ group, label: `.${check.name}`, about: check.about, checks: [check] }));
    if (folded.length) {
      const label = `: ${folded.length} ${columns.length ? "others" : "checks"}`;
      columns.push({ group, label, about: folded.map((check) => check.id).join(", "), checks: folded });
    }
    return columns.map((column, index) => ({ ...column, edge: index ? "" : "first" }));
  });
}

// The grid

function draw(size = PAGE_SIZE) {
  const { columns, rows, page } = view;
  const start = page * PAGE_SIZE;
  const hosts = rows.slice(start, start + size);
  const headings = columns.map(({ group, label, about, edge }) =>
    element("th", { scope: "col", title: about, className: edge }, element("span", {}, element("b", {}, group), label)),
  );
  grid.replaceChildren(
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Host"), ...headings)),
    element("tbody", {}, ...hosts.map(gridRow)),
  );
  grid.hidden = !hosts.length;
  grid.classList.toggle("wide", columns.length > COMFORTABLE_COLUMNS);
  grid.querySelector("tbody th")?.setAttribute("tabindex", 0);

  const filters = ["status", "host", "group"].filter((id) => byId(id).value.trim());
  const filtered = filters.length ? ` Only ${filters.map((id) => `${id} ${byId(id).value.trim()}`).join(", ")}.` : "";
  const range = `Rows ${start + 1} to ${start + hosts.length} of ${rows.length}, worst hosts first.`;
  byId("showing").textContent = (hosts.length ? range : "No result matches.") + filtered;
  for (const [id, step] of [["previous", -1], ["next", 1]]) {
    byId(id).hidden = rows.length <= PAGE_SIZE;
    byId(id).setAttribute("aria-disabled", !hasPage(page + step)); // A disabled button would lose the focus.
  }
}

function gridRow(host) {
  const cells = view.columns.map(({ group, label, edge, checks: some }) => {
    const status = statuses[worst(some, host)];
    if (!status) return element("td", { className: edge, tabIndex: -1 });
    const [sign, word] = data.statuses[status];
    const title = `${word}: ${group}${label}, ${hostName(host)}`;
    return element("td", { className: `${status} ${edge}`, tabIndex: -1, title, ariaLabel: title }, sign);
  });
  return element("tr", {}, element("th", { scope: "row", tabIndex: -1 }, element("div", {}, hostName(host))), ...cells);
}

const hasPage = (page) => page >= 0 && page * PAGE_SIZE < view.rows.length;

function turnPage(step) {
  if (!hasPage(view.page + step)) return;
  view.page += step;
  draw();
}

// The grid is one stop for the Tab key, and the arrow keys move within it.
function focusCell(cell) {
  grid.querySelector('[tabindex="0"]').tabIndex = -1;
  cell.tabIndex = 0;
  cell.focus();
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
  else if (event.key === "Enter" || event.key === " ") openEvidence(cell);
  else return;
  event.preventDefault();
}

// Evidence

function openEvidence(cell) {
  focusCell(cell);
  const host = view.rows[view.page * PAGE_SIZE + cell.parentElement.sectionRowIndex];
  const results = (view.columns[cell.cellIndex - 1]?.checks ?? checks)
    .flatMap((check) =>
      check.runs
        .filter(([, first, length]) => host >= first && host < first + length)
        .map(([wording]) => ({ check, wording: data.wordings[wording] })),
    )
    .sort((one, other) => statuses.indexOf(one.wording[0]) - statuses.indexOf(other.wording[0]));
  if (!results.length) return;
  byId("subject").textContent = hostName(host);
  byId("findings").replaceChildren(...results.map((result) => finding(result, hostName(host))));
  byId("evidence").showModal();
  byId("evidence").scrollTop = 0;
}

function finding({ check, wording: [status, summary, ...details] }, name) {
  const named = (text) => text.split(HOST_MARK).join(name);
  const [sign, word] = data.statuses[status];
  const badge = element("span", { className: `badge ${status}` }, element("span", { className: "sign", ariaHidden: true }, sign), word);
  const about = check.about && `Passes when: ${check.about}`;
  const fields = details.map(([label, text]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, data.verbatim.includes(label) ? block(named(text)) : named(text))),
  );
  return element(
    "article",
    {},
    element("p", { className: "kind" }, badge, element("code", {}, check.id), element("span", { className: "quiet" }, about)),
    element("h3", {}, named(summary)),
    element("dl", { className: "fields" }, ...fields),
  );
}

// Copying

function block(text) {
  return addCopyButton(element("div", { className: "block" }, element("pre", { tabIndex: 0 }, element("code", {}, text))));
}

function addCopyButton(holder) {
  const code = holder.querySelector("code");
  const button = element("button", { type: "button", ariaLive: "polite" }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(code);
      button.textContent = "Press Ctrl+C";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  holder.append(button);
  return holder;
}

// Start

document.querySelectorAll(".block").forEach(addCopyButton);
byId("status").append(...statuses.map((status) => new Option(data.statuses[status][1], status)));
byId("group").append(...groups.map((group) => new Option(group, group)));
byId("fold").checked = checks.length > COMFORTABLE_COLUMNS;
document.querySelector(".controls").addEventListener("input", applyFilters);
byId("previous").addEventListener("click", () => turnPage(-1));
byId("next").addEventListener("click", () => turnPage(1));
byId("close").addEventListener("click", () => byId("evidence").close());
grid.addEventListener("keydown", onGridKey);
grid.addEventListener("click", (event) => {
  const cell = event.target.closest("tbody tr > *");
  if (cell) openEvidence(cell);
});
addEventListener("beforeprint", () => draw(PRINTED_ROWS));
addEventListener("afterprint", () => draw());
applyFilters();
byId("no-script").hidden = true;
byId("explorer").hidden = false;
