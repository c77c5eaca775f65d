// What happens when.

const controls = document.querySelector(".controls");
const showAddress = () => show(readAddress());

function onControls() {
  writeAddress(0);
  show(0);
}

function followIntoGrid(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", event.currentTarget.hash);
  showAddress();
  byId("results").scrollIntoView();
  grid.querySelector("tbody th")?.focus({ preventScroll: true });
}

// Paper gets more rows, and what a click would unfold.
function onPrint() {
  const closed = document.querySelectorAll("details:not([open])");
  const setOpen = (open) => closed.forEach((details) => (details.open = open));
  setOpen(true);
  draw(PRINTED_ROWS);
  addEventListener("afterprint", () => (setOpen(false), draw()), { once: true });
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
document.querySelectorAll(`a[href^="${GRID_ADDRESS}"]`).forEach((link) => link.addEventListener("click", followIntoGrid));
document.querySelectorAll(".block").forEach(addCopyButton);
addEventListener("popstate", () => (dialog.close(), showAddress()));
addEventListener("resize", hintAtScrolling);
addEventListener("beforeprint", onPrint);
closeOnClickOutside();

byId("no-script").hidden = true;
byId("explorer").hidden = false;
fillControls();
showAddress();
if (location.hash.startsWith(GRID_ADDRESS)) byId("results").scrollIntoView();
