// What happens when.

// The grid is drawn again only for other filters, as that takes the focus from its cell.
function showAddress() {
  if ((partsOf(location.hash).query ?? "") !== shownQuery) show(readAddress());
}

function onControls() {
  writeAddress(0);
  show(0);
}

// A link without filters of its own keeps those that are set.
function follow(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const link = event.currentTarget;
  const { place, query } = partsOf(link.hash);
  const filters = query ?? partsOf(location.hash).query;
  history.pushState(null, "", filters ? `#${place}?${filters}` : `#${place}`);
  showAddress();
  const target = byId(place);
  target.scrollIntoView();
  target.tabIndex = -1;
  const next = link.id === "find" ? byId("host") : query && grid.querySelector("tbody th");
  (next || target).focus({ preventScroll: true });
}

// Paper gets the grid in sheets, and what a click would unfold, except the commands that would fill pages.
function onPrint() {
  const closed = document.querySelectorAll("details:not([open], .long)");
  const setOpen = (open) => closed.forEach((details) => (details.open = open));
  setOpen(true);
  drawSheets();
  addEventListener("afterprint", () => (setOpen(false), byId("sheets").replaceChildren(), draw()), { once: true });
}

controls.addEventListener("input", onControls);
controls.addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", () => {
  FILTERS.forEach((id) => (byId(id).value = ""));
  onControls();
  byId("status").focus();
});
byId("previous").addEventListener("click", () => turnPage(-1));
byId("next").addEventListener("click", () => turnPage(1));
byId("close").addEventListener("click", () => dialog.close());
byId("scroller").addEventListener("scroll", hintAtScrolling);
grid.addEventListener("keydown", onGridKey);
grid.addEventListener("click", (event) => {
  const cell = event.target.closest("tbody tr > *");
  if (cell) openCell(cell);
});
dialog.addEventListener("close", leaveDialog);
document.querySelectorAll('a[href^="#"]').forEach((link) => link.addEventListener("click", follow));
addEventListener("popstate", () => (dialog.close(), showAddress()));
addEventListener("resize", hintAtScrolling);
addEventListener("beforeprint", onPrint);
closeOnClickOutside();

byId("no-script").hidden = true;
byId("explorer").hidden = false;
byId("find").hidden = false;
fillControls();
showAddress();
if (history.state === IN_DIALOG) history.replaceState(null, ""); // A reload has closed the dialog.
if (partsOf(location.hash).query !== null) byId(partsOf(location.hash).place)?.scrollIntoView();
