// Building elements. A string is only ever a text node, so nothing from a site can become markup.

export const byId = (id) => document.getElementById(id);

/** Attributes named like `onclick` are listeners. Children that are false, null or undefined are left out. */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value || value === "" || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children.flat());
}

/** Replaces an element's children. The focus stays with the control of the same `data-key`. */
export function fill(element, children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child || child === 0) fragment.append(child);
  element.replaceChildren(fragment);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

export const button = (text, onclick, attributes = {}) =>
  make("button", { type: "button", "data-key": attributes["aria-label"] ?? text, onclick, ...attributes }, text);

/** The second click of a double one would hit whatever has moved into its place. */
export const cross = (label, onclick) => button("×", (event) => event.detail < 2 && onclick(), { class: "icon", "aria-label": label, title: label });

/** The class that gives a field its colour. The rows of a mapping have that of the mapping. */
export function colourOf({ fields }, path) {
  const own = fields.findIndex((field) => field.path === path);
  return `c${(own < 0 ? fields.findLastIndex((field) => path.startsWith(`${field.path}.`)) : own) % 10}`;
}

export const dot = (view, name) => make("span", { class: `dot ${colourOf(view, name)}` });

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const sentence = (text) => (/^\S+:|^\S*[_./]/.test(text) ? text : text[0].toUpperCase() + text.slice(1));
