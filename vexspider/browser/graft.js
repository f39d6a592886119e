// Makes the function that adds a stretch of another layer to `out`, within the context's element and moved by x and y.
// Boxes are given by their edges. `internStyle`, `check` and `countText` are those of capture.js.
(out, internStyle, check, countText) => ({ layer, from, to }, x, y, context, addressOf) => {
  const [elements, tokens] = [out.tags.length - from.elements, out.texts.length - from.tokens];
  check("elements", elements + to.elements);
  const within = (outer) => (e) => (e < from.elements ? outer : e + elements);
  const [same, moved, later] = [(value) => value, (edge, i) => edge + (i % 2 ? y : x), (t) => t + tokens];
  const styles = [];
  const add = (name, kind, change, width = 1) => {
    for (let i = width * from[kind]; i < width * to[kind]; i++) out[name].push(change(layer[name][i], i));
  };
  for (const name of ["tags", "attributes", "siblingIndex"]) add(name, "elements", same);
  add("parents", "elements", within(context.element));
  add("elementEnd", "elements", (e) => e + elements);
  add("tokenStart", "elements", later);
  add("tokenEnd", "elements", later);
  add("styleIndex", "elements", (s) => (styles[s] ??= internStyle(layer.styles[s])));
  add("elementBoxes", "elements", moved, 4);
  add("hrefs", "hrefs", ([e, href]) => [e + elements, addressOf(href, layer.attributes[e])]);
  add("texts", "tokens", (text) => (countText(text), text));
  add("flags", "tokens", same);
  add("owners", "tokens", within(context.element));
  add("links", "tokens", within(context.link));
  add("tokenBoxes", "tokens", moved, 4);
}
