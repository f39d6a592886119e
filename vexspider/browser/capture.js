// Reads a document's visual token layer and returns it as one JSON string; vexspider/layer/layer.py names its parts.
// Frames of another origin cannot be entered from here: their layers are taken from the `vexspiderLayer` property
// of their frame elements, and `closedFrames` counts those that lack one.
// A page that is past one of the limits in `facts.most` gives the name of that limit instead.
// `unfold` is the function in unfold.js, and `facts.unfold` is false or the selectors to call it with.
// `grafting` is the function in graft.js.
// `rules` are those of vexspider/layer/markup.py.
// `unchanged` is what unchanged.js gives for the page, or nothing if all of it is to be measured.
(root, facts, unfold, grafting, rules, unchanged) => {
  const [IMAGE, SPACE, BREAK, UNSEEN, STRUCK] = [1, 2, 4, 8, 16];
  const PROPERTIES = [
    "display", "position", "fontFamily", "fontSize", "fontWeight", "fontStyle", "color", "backgroundColor",
    "textDecorationLine", "textTransform", "textAlign", "verticalAlign",
  ];
  const CSS_NAMES = PROPERTIES.map((name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`));
  const [POSITION, DECORATION] = ["position", "textDecorationLine"].map((name) => PROPERTIES.indexOf(name));
  const { lazySources: LAZY_SOURCES, lazySets: LAZY_SETS, lazyBackgrounds: LAZY_BACKGROUNDS } = rules;
  const IMAGE_FILE = new RegExp(rules.imageFile, "i");
  const [SKIPPED, OPAQUE, LONGEST_ATTRIBUTE] = [new Set(rules.skipped), new Set(rules.opaque), rules.longestAttribute];
  const INVISIBLE = new RegExp(rules.invisible, "g");
  const SAME_ON_EVERY_PAGE = /^(\/|[a-z][\w+.-]*:\/\/|data:)[ -~]*$/i;

  // A document or a form lets an element's name, as in <img name=title>, hide a property of its own.
  const getter = (type, name) => Object.getOwnPropertyDescriptor(type.prototype, name).get;
  const [typeOf, nextOf, tagOf] = [getter(Node, "nodeType"), getter(Node, "nextSibling"), getter(Element, "localName")];
  const unhidden = (node) => new Proxy(node, {
    get(_, name) {
      const value = Reflect.get(Object.getPrototypeOf(node), name, node);
      return typeof value === "function" ? value.bind(node) : value;
    },
  });

  const top = unhidden(root);
  const out = {
    version: 1, url: top.URL, title: top.title.toWellFormed(), language: top.documentElement?.lang ?? "",
    status: facts.status, scriptsPending: false, asksPassword: false, closedFrames: 0, properties: PROPERTIES,
    tags: [], attributes: [], parents: [], siblingIndex: [], elementEnd: [], tokenStart: [], tokenEnd: [],
    elementBoxes: [], styleIndex: [], styles: [], hrefs: [],
    texts: [], owners: [], links: [], flags: [], tokenBoxes: [], jsonLd: [], metas: [],
  };
  const styleIndex = new Map();
  let gap = BREAK; // what has come between the last visible text and the next
  let characters = 0;
  // Counts of what keeps the parts around it from being carried over to another page, and from being moved there.
  let [particular, pinned] = [0, 0];

  class Excess extends Error {}
  function check(limit, amount) {
    if (amount > facts.most[limit]) throw new Excess(limit);
  }

  // A link's query is written in its page's encoding, which `URL` knows nothing of. A page that layout.js has written
  // is in UTF-8 whatever it came in, and has a document of its true encoding beside it.
  function absolute(address, node) {
    const url = URL.parse(address.trim(), node.baseURI);
    const query = /[\u0080-\uffff]/.test(address) && /^[^?#]*(\?[^#]*)/.exec(address.trim())?.[1];
    if (url && query && /^(https?|file):$/.test(url.protocol)) {
      const page = unhidden(node.ownerDocument.vexspiderEncoder ?? node.ownerDocument);
      const link = page.createElementNS("http://www.w3.org/1999/xhtml", "a");
      link.href = `http://localhost/${query}`;
      if (link.search !== url.search) [url.search, out.encoding] = [link.search, page.characterSet];
    }
    return url?.href;
  }

  // Boxes are their exact edges until all is measured, so that one which is moved is rounded as if measured there.
  function pushBox(edges, rect, frame) {
    edges.push(rect.left + frame.x, rect.top + frame.y, rect.right + frame.x, rect.bottom + frame.y);
  }

  const rounded = (edges) => edges.map((edge, i) => Math.round(edge) - (i % 4 < 2 ? 0 : Math.round(edges[i - 2])));
  const edgesOf = (boxes) => boxes.map((length, i) => length + (i % 4 < 2 ? 0 : boxes[i - 2]));

  function internStyle(values) {
    const key = values.join("|");
    let index = styleIndex.get(key);
    if (index === undefined) styleIndex.set(key, (index = out.styles.push(values) - 1));
    return index;
  }

  const countText = (text) => check("page_bytes", (characters += text.length));
  const graft = grafting(out, internStyle, check, countText);

  function pushToken(text, flags, rect, context) {
    countText(text);
    out.texts.push(text);
    out.owners.push(context.element);
    out.links.push(context.link);
    out.flags.push(flags);
    pushBox(out.tokenBoxes, rect, context.frame);
  }

  // In a <pre>, each line is a text of its own.
  function visitText(node, context) {
    let start = 0;
    for (const line of context.pre ? node.data.split("\n") : [node.data]) {
      if (start) gap |= SPACE | BREAK;
      visitLine(node, line, start, context);
      start += line.length + 1;
    }
  }

  function visitLine(node, line, start, context) {
    const spaced = line.replace(INVISIBLE, "").replace(/\s{2,}|[^\S ]/g, " ");
    const text = spaced.trim();
    if (spaced[0] === " ") gap |= SPACE;
    if (!text || !context.visible) return;
    const range = context.frame.range;
    range.selectNodeContents(node);
    if (context.pre) {
      range.setStart(node, start + line.length - line.trimStart().length);
      range.setEnd(node, start + line.trimEnd().length);
    }
    const rect = range.getBoundingClientRect();
    if (!rect.width && !rect.height && !range.getClientRects().length) return;
    const unseen = context.unseen || !rect.width || !rect.height || isOffPage(rect, context.frame);
    pushToken(text.toWellFormed(), (unseen ? UNSEEN : gap) | (context.struck ? STRUCK : 0), rect, context);
    if (!unseen) gap = spaced.endsWith(" ") ? SPACE : 0;
  }

  // Right-to-left pages grow to the left, so only far-away text is off the page there.
  const isOffPage = (rect, frame) => rect.bottom + frame.y < 0 || rect.right + frame.x < (frame.rtl ? -5000 : 0);

  function isClipped(style, values, rect) {
    if (values[POSITION] === "absolute" || values[POSITION] === "fixed") {
      if (/^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath)) return true;
    }
    return (rect.width <= 1 || rect.height <= 1) && style.overflow !== "visible" && values[0] !== "contents";
  }

  const lazy = (attributes, names) => names.map((name) => attributes[name]).filter((value) => value && /[/.]/.test(value));

  // As it is written. A `data:` address is a placeholder wherever the markup has another.
  function imageAddress(node, tag, attributes) {
    if (tag === "img" || (tag === "input" && node.type === "image")) {
      const first = (set) => set?.trim().split(/,?\s+/)[0];
      const source = node.parentNode.localName === "picture" ? node.parentNode.querySelector("source") : null;
      const addresses = [
        ...lazy(attributes, LAZY_SOURCES), ...LAZY_SETS.map((name) => first(attributes[name])),
        ...LAZY_SETS.map((name) => first(source?.getAttribute(name))),
        node.getAttribute("src"), first(attributes.srcset), first(source?.getAttribute("srcset")),
        Object.values(attributes).find((value) => IMAGE_FILE.test(value)),
      ].filter(Boolean);
      return addresses.find((each) => !each.startsWith("data:")) ?? addresses[0] ?? "";
    }
    const background = LAZY_BACKGROUNDS.some((name) => name in attributes) && lazy(attributes, LAZY_BACKGROUNDS)[0];
    return background ? /url\(\s*["']?(.+?)["']?\s*\)/.exec(background)?.[1] ?? background : null;
  }

  function imageOf(node, tag, attributes, style) {
    const written = imageAddress(node, tag, attributes);
    const isStyled = written === null && node.getAttribute("style")?.includes("url(");
    if (isStyled || (written && !SAME_ON_EVERY_PAGE.test(written))) particular++;
    return isStyled ? /url\("(.+?)"\)/.exec(style.backgroundImage)?.[1] : written && absolute(written, node);
  }

  function readData() {
    for (const script of top.querySelectorAll('script[type="application/ld+json" i]')) {
      out.jsonLd.push(script.textContent.toWellFormed());
    }
    for (const meta of top.querySelectorAll("meta[content]")) {
      const name = meta.getAttribute("itemprop") ?? meta.getAttribute("property") ?? meta.getAttribute("name");
      if (name && meta.content.length <= LONGEST_ATTRIBUTE) out.metas.push([name.toWellFormed(), meta.content.toWellFormed()]);
    }
  }

  function renderedChildren(node, tag) {
    if (node.shadowRoot) return node.shadowRoot.childNodes;
    if (tag === "slot" && node.assignedNodes?.().length) return node.assignedNodes();
    if (tag === "details" && !node.open) return [...node.children].filter((child) => child.localName === "summary");
    const children = [];
    for (let child = node.firstChild; child; child = nextOf.call(child)) children.push(child);
    return children;
  }

  function visitElement(given, sibling, outer, twin) {
    const tag = tagOf.call(given);
    if (SKIPPED.has(tag)) return;
    const node = tag === "form" ? unhidden(given) : given;
    const style = outer.frame.view.getComputedStyle(given);
    const display = style.getPropertyValue("display");
    // Lazy images wait at opacity 0 for a script that fades them in.
    if (outer.element >= 0 && (display === "none" || (style.getPropertyValue("opacity") === "0" && tag !== "img"))) return;
    const rect = node.getBoundingClientRect();
    const attributes = {};
    for (const name of node.getAttributeNames()) {
      // layout.js may have put a blank into `srcset`.
      const value = name === "srcset" && "vexspiderSrcset" in node ? node.vexspiderSrcset : node.getAttribute(name);
      if (value !== null && name !== "style" && (name === "onclick" || !name.startsWith("on")) && value.length <= LONGEST_ATTRIBUTE) {
        attributes[name] = value.toWellFormed();
      }
    }
    const element = out.tags.push(tag) - 1;
    check("elements", element + 1);
    check("nesting", outer.depth + 1);
    out.attributes.push(attributes);
    out.parents.push(outer.element);
    out.siblingIndex.push(sibling);
    out.tokenStart.push(out.texts.length);
    out.tokenEnd.push(0);
    out.elementEnd.push(0);
    const values = [display];
    for (let index = 1; index < CSS_NAMES.length; index++) values.push(style.getPropertyValue(CSS_NAMES[index]));
    out.styleIndex.push(internStyle(values));
    pushBox(out.elementBoxes, rect, outer.frame);

    const href = tag === "a" && node.hasAttribute("href") && absolute(node.getAttribute("href"), node);
    if (href) out.hrefs.push([element, href]);
    const isPassword = tag === "input" && node.type === "password";
    out.asksPassword ||= isPassword;
    if (isPassword || (href && !("href" in attributes)) || node.shadowRoot || tag === "iframe" || tag === "frame") particular++;
    const hasNoBox = !rect.width && !rect.height && !rect.left && !rect.top;
    if (hasNoBox || (values[POSITION] !== "static" && values[POSITION] !== "relative")) pinned++;
    const context = {
      element,
      depth: outer.depth + 1,
      frame: outer.frame,
      link: href ? element : outer.link,
      visible: style.getPropertyValue("visibility") === "visible",
      // A rule may be one pixel high, and still ends a line.
      unseen: outer.unseen || (tag !== "html" && tag !== "body" && tag !== "hr" && isClipped(style, values, rect)),
      pre: outer.pre || tag === "pre",
      struck: outer.struck || values[DECORATION].includes("line-through"),
    };
    const gapBefore = gap;
    const breaks = tag === "br" || !(display.startsWith("inline") || display === "contents" || display === "ruby");
    if (breaks) gap |= BREAK;

    const image = context.visible && imageOf(node, tag, attributes, style);
    if (image) pushToken(image, IMAGE | (gap & BREAK) | (context.unseen ? UNSEEN : 0), rect, context);
    if (tag === "iframe" || tag === "frame") {
      if (context.visible && rect.width > 1 && rect.height > 1) visitFrame(node, rect, context);
    } else if (!OPAQUE.has(tag)) {
      if (unchanged && breaks && node.firstElementChild) visitPart(given, node, tag, rect, values, context, twin);
      else visitChildren(node, tag, context, twin);
    }

    if (context.unseen) gap = gapBefore;
    else if (breaks) gap |= BREAK;
    out.tokenEnd[element] = out.texts.length;
    out.elementEnd[element] = out.tags.length;
  }

  function visitChildren(node, tag, context, twin) {
    const twinOf = twin && unchanged.twinsIn(twin, context.depth);
    let index = 0;
    for (const child of renderedChildren(node, tag)) {
      const type = typeOf.call(child);
      if (type === Node.TEXT_NODE) visitText(child, context);
      else if (type === Node.ELEMENT_NODE) visitElement(child, index++, context, twinOf && twinOf(child));
    }
  }

  const sizes = () => ({ elements: out.tags.length, tokens: out.texts.length, hrefs: out.hrefs.length });

  // What is within a block is carried over from the last page if it can be, and is kept for the next.
  function visitPart(given, node, tag, rect, values, context, twin) {
    const [from, particularBefore, pinnedBefore, gapBefore] = [sizes(), particular, pinned, gap];
    const [x, y] = [rect.left + context.frame.x, rect.top + context.frame.y];
    const state = () => [values, rect.width, rect.height, gapBefore, context.visible, context.unseen, context.struck, x < 0 || y < 0];
    const part = twin && unchanged.find(given, twin, state(), x, y);
    if (part) {
      graft(part, x - part.x, y - part.y, context, (href, attributes) => absolute(attributes.href, node) ?? href);
      (out.carriedOver ??= []).push(context.element);
      gap = part.gap;
      pinned += !part.canMove;
    } else visitChildren(node, tag, context, twin);
    if (unchanged.isLarge(out.tags.length - from.elements)) {
      // A row's cells are as wide as other rows make them.
      const isWhole = particular === particularBefore && !/^table-.*(row|group)/.test(values[0]);
      const place = { x, y, bottom: y + rect.height, canMove: pinned === pinnedBefore };
      unchanged.keep(given, { layer: out, from, to: sizes(), state: state().join(), gap, isWhole, ...place });
    }
  }

  function visitFrame(node, rect, context) {
    const x = context.frame.x + rect.left + node.clientLeft, y = context.frame.y + rect.top + node.clientTop;
    if (node.contentDocument) visitDocument(unhidden(node.contentDocument), x, y, context);
    else if (node.vexspiderLayer) graftFrame(node.vexspiderLayer, Math.round(x), Math.round(y), context);
    else out.closedFrames++;
  }

  function graftFrame(captured, x, y, context) {
    if (captured in facts.most) throw new Excess(captured);
    const layer = JSON.parse(captured);
    [layer.elementBoxes, layer.tokenBoxes] = [edgesOf(layer.elementBoxes), edgesOf(layer.tokenBoxes)];
    const to = { elements: layer.tags.length, tokens: layer.texts.length, hrefs: layer.hrefs.length };
    graft({ layer, from: { elements: 0, tokens: 0, hrefs: 0 }, to }, x, y, context, (href) => href);
    out.scriptsPending ||= layer.scriptsPending;
  }

  function visitDocument(doc, x, y, context) {
    if (!doc.documentElement) return;
    check("elements", doc.getElementsByTagName("*").length);
    // A live page is captured many times, and is found open from the second on.
    if (facts.unfold && unfold(doc.documentElement.ownerDocument, facts.unfold)) doc.documentElement.vexspiderUnfolded = true;
    out.unfolded ||= doc.documentElement.vexspiderUnfolded;
    for (const animation of doc.getAnimations()) {
      if (animation.playbackRate && animation.effect?.getComputedTiming().endTime < Infinity) animation.finish();
    }
    out.scriptsPending ||= !facts.live && [...doc.scripts].some((script) => !/json|template/.test(script.type));
    const view = doc.defaultView;
    const rtl = view.getComputedStyle(doc.body ?? doc.documentElement).direction === "rtl";
    const frame = { view, rtl, range: doc.createRange(), x: x + view.scrollX, y: y + view.scrollY };
    visitElement(doc.documentElement, 0, { ...context, frame }, doc === top && unchanged?.rootTwin);
  }

  try {
    visitDocument(top, 0, 0, { element: -1, depth: 0, link: -1, unseen: false, struck: false });
    readData();
    if (facts.markup) out.markup = top.documentElement?.outerHTML.toWellFormed() ?? "";
    check("page_bytes", out.markup?.length);
  } catch (error) {
    if (error instanceof Excess) return error.message;
    throw error;
  }
  return JSON.stringify({ ...out, elementBoxes: rounded(out.elementBoxes), tokenBoxes: rounded(out.tokenBoxes) });
}
