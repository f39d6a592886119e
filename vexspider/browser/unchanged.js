// Finds the parts of a page that are as on the tab's last one, such as menus and footers, so that capture.js can take
// their measures over. A part has the same markup, style and size, and all elements around it and before it have the
// same attributes. Only a rule that goes by other content, as `:has()` does, or a float can then make it differ.
// `kept` lasts from page to page. An element's twin is the one that had its place on the last page.
(kept, root, rules) => {
  const SMALLEST = 15; // elements within a part; fewer are measured as quickly as they are compared
  const DEEPEST = 24; // levels at which parts are looked for, since each compares all that is below it

  const getter = (name) => Object.getOwnPropertyDescriptor(Element.prototype, name).get;
  const [tagOf, attributesOf, firstOf, nextOf] = ["localName", "attributes", "firstElementChild", "nextElementSibling"].map(getter);
  const own = (name) => Reflect.get(Document.prototype, name, root);
  const sheets = [...own("styleSheets")].map((sheet) => [sheet.href ?? sheet.ownerNode.textContent, sheet.media.mediaText]);
  const { innerWidth, innerHeight } = own("defaultView");
  const origin = URL.parse(own("baseURI"))?.origin;
  const setting = JSON.stringify([sheets, own("compatMode"), innerWidth, innerHeight, origin]);

  const earlier = kept.setting === setting ? kept.parts : new Map();
  const [earlierRoot, parts] = [kept.root, new Map()];
  Object.assign(kept, { setting, parts, root: own("documentElement") });

  function areAlike(one, other) {
    const tag = tagOf.call(one);
    const written = (node) => JSON.stringify([...attributesOf.call(node)].map(({ name, value }) => [name, value]));
    return tag === tagOf.call(other) && (rules.skipped.includes(tag) || written(one) === written(other));
  }

  // Floats that hang out of a block are placed by what is around it.
  function overflows({ layer, from, to, bottom }) {
    for (let element = from.elements; element < to.elements; element++) {
      if (layer.elementBoxes[4 * element + 3] > bottom + 1) return true;
    }
    return false;
  }

  return {
    rootTwin: earlier.has(earlierRoot) && kept.root && areAlike(kept.root, earlierRoot) ? earlierRoot : null,

    // A function that gives the twin of each child in turn, up to the first that has none.
    twinsIn(twin, depth) {
      let next = depth < DEEPEST && earlier.has(twin) ? firstOf.call(twin) : null;
      return (child) => {
        const found = next && areAlike(child, next) ? next : null;
        next = found && nextOf.call(found);
        return found;
      };
    },

    // `state` is all else that the measures within an element depend on.
    find(node, twin, state, x, y) {
      const part = earlier.get(twin);
      const stays = part?.x === x && part?.y === y;
      const holds = part?.isWhole && (part.canMove || stays) && part.state === state.join();
      return holds && Node.prototype.isEqualNode.call(node, twin) && !overflows(part) ? part : null;
    },

    isLarge: (elements) => elements >= SMALLEST,
    keep: (node, part) => parts.set(node, part),
  };
}
