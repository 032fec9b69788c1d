// Helpers that find and create elements. A string always goes in as a text node, never as markup.

// Returns the element with this id.
function byId(id) {
  return document.getElementById(id);
}

// Sets an element's attributes, appends its children, and returns it.
function fillElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// Creates an HTML element.
function htmlElement(name, attributes, ...children) {
  return fillElement(document.createElement(name), attributes, children);
}

// Creates an SVG element.
function svgElement(name, attributes, ...children) {
  return fillElement(document.createElementNS(byId("board").namespaceURI, name), attributes, children);
}

// Returns the CSS class that gives a player's colours, or those of a draw for NOBODY.
function playerClass(player) {
  return ["bob", "alice"][player] ?? "draw";
}
