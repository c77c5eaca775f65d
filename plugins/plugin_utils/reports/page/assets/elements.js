"use strict";
// What every script uses. A page's scripts are joined into one, and this is the first.

const byId = (id) => document.getElementById(id);

// All text goes in as text nodes.
function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  made.append(...children);
  return made;
}
