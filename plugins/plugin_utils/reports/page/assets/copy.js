// The buttons that copy commands.

function block(text) {
  return addCopyButton(element("div", { class: "block" }, element("pre", {}, element("code", {}, text))));
}

function addCopyButton(holder) {
  const button = element("button", { type: "button", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", () => (button.textContent = copy(holder.querySelector("code")) ? "Copied" : "Press Ctrl+C"));
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  holder.append(button);
  return holder;
}

// Not navigator.clipboard, which plain HTTP lacks. If the browser refuses this too, the text stays selected.
function copy(code) {
  const exactly = (event) => {
    event.clipboardData.setData("text/plain", code.textContent);
    event.preventDefault();
  };
  getSelection().selectAllChildren(code);
  addEventListener("copy", exactly);
  const copied = document.execCommand("copy");
  removeEventListener("copy", exactly);
  if (copied) getSelection().removeAllRanges();
  return copied;
}

document.querySelectorAll(".block").forEach(addCopyButton);
