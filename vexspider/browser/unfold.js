// Opens a document's folded content, as a reader would by clicks: details, tabs, accordions and "Read more".
// Hidden text counts as folded only where the page shows a way to open it, so decoys stay hidden. So do menus, dialogs
// and copies for other screen sizes. Only inline styles change, `open` is set, and a teaser loses its ellipsis.
// What matches one of the `taught` selectors is opened whatever the page shows. It returns whether anything changed.
(root, taught) => {
  const DEEPEST = 3; // folds within folds
  const LONGEST_CONTROL = 40; // characters
  const NO_CONTENT = "script, style, template, noscript, form, option, iframe, svg, label, button, a";
  const APART = `nav, dialog, [popover], [aria-modal], :is(header, footer):not(:is(main, article, section) *), ${
    ["navigation", "menu", "menubar", "listbox", "tooltip", "dialog", "alertdialog", "alert"].map((role) => `[role=${role}]`)}`;
  const CONTROL = `button, label, [role=button], [role=tab], [onclick], [aria-expanded], [aria-controls],
    a:is(:not([href]), [href=""], [href^="#"], [href^="javascript:" i])`;
  const POPS_UP = "[aria-haspopup]:not([aria-haspopup=false]), [data-toggle=dropdown], [data-bs-toggle=dropdown]";
  const TITLE = "h1, h2, h3, h4, h5, h6, dt";
  const FOLD_NAME = /accordion|collaps|expand|toggle|spoiler|faq|(?<![a-z])tabs?[-_]*(pane|content)/i;
  const MORE = /(?<!\p{L})(more|full|all|expand|continue|mehr|weiterlesen|plus|suite|m[áa]s|mais|più|meer|mer|więcej|ещ[её]|далее)(?!\p{L})|もっと|続き|更多|展开|더보기/iu;
  const LESS = /(?<!\p{L})(less|fewer|hide|close|collapse|weniger|moins|menos|meno|minder|mniej|свернуть)(?!\p{L})|閉じる|收起|접기/iu;
  const ELLIPSIS = /\s*\[?(…|\.\.\.)\]?\s*$/;
  const INLINE = "span, b, i, em, strong, small, font";
  const DISPLAYS = { li: "list-item", table: "table", tbody: "table-row-group", tr: "table-row", td: "table-cell" };

  // An element's name, as in <input name=matches>, hides a property of its form or its document.
  const all = (selector) => Document.prototype.querySelectorAll.call(root, selector);
  const is = (element, selector) => Element.prototype.matches.call(element, selector);
  const getter = (type, name) => Object.getOwnPropertyDescriptor(type.prototype, name).get;
  const [viewOf, heightOf] = [getter(Document, "defaultView"), getter(Element, "clientHeight")];
  const styleOf = (element) => viewOf.call(root).getComputedStyle(element);
  const textOf = (node) => String(node.textContent).replace(/\s+/g, " ").trim();
  const namesOf = (element) => Element.prototype.getAttribute.call(element, "class") ?? "";
  const set = (element, styles) => Object.entries(styles).forEach(([name, value]) => element.style?.setProperty(name, value, "important"));

  function isHidden(element) {
    const options = { opacityProperty: true, visibilityProperty: true };
    if (!Element.prototype.checkVisibility.call(element, options)) return styleOf(element).display !== "contents";
    if (heightOf.call(element) || !element.firstChild) return false;
    const style = styleOf(element);
    return style.display !== "inline" && (style.overflowY !== "visible" || style.contentVisibility === "hidden");
  }

  // The outermost hidden elements, and the closed details.
  function closed() {
    const found = [];
    const walker = Document.prototype.createTreeWalker.call(root, root, NodeFilter.SHOW_ELEMENT);
    const pastChildren = () => {
      while (!walker.nextSibling()) if (!walker.parentNode()) return null;
      return walker.currentNode;
    };
    for (let element = walker.nextNode(); element; ) {
      const isClosed = isHidden(element) || (element.localName === "details" && !element.open);
      if (isClosed) found.push(element);
      element = isClosed ? pastChildren() : walker.nextNode();
    }
    return found.filter((element) => !is(element, NO_CONTENT) && !element.closest(APART) && /\S/.test(element.textContent));
  }

  // The shown controls, by each word in their attributes: an id among those is what one opens.
  function controlsByTarget() {
    const controls = new Map();
    for (const control of all(`${CONTROL}, [data-target], [data-bs-target], [data-tab]`)) {
      if (is(control, `${POPS_UP}, form`) || isHidden(control)) continue;
      for (const { name, value } of control.attributes) {
        if (/^(aria-controls|href|onclick|data-.*)$/.test(name)) value.match(/[\w-]+/g)?.forEach((word) => controls.set(word, control));
      }
    }
    return controls;
  }

  // The nearest shown sibling on one side that says more than an ellipsis. Bare text ends the search.
  function neighbour(element, side, memo) {
    const passed = [element];
    let found = null;
    for (let node = element[side]; node; node = node[side]) {
      const isElement = node.nodeType === Node.ELEMENT_NODE;
      if (memo.has(node)) found = memo.get(node);
      else if (node.nodeType === Node.COMMENT_NODE || (isElement && isHidden(node)) || !textOf(node).replace(ELLIPSIS, "")) {
        passed.push(node);
        continue;
      } else if (isElement) found = node;
      break;
    }
    passed.forEach((node) => memo.set(node, found));
    return found;
  }

  const says = (control, words) => textOf(control).length <= LONGEST_CONTROL && words.test(textOf(control));
  const isBareMore = (summary) => says(summary, MORE) && textOf(summary).split(" ").length <= 3 && !textOf(summary).endsWith("?");
  const hasHand = (element) => Boolean(element) && styleOf(element).cursor === "pointer";
  const isClickable = (element) => is(element, CONTROL) || (hasHand(element) && !hasHand(element.parentElement) && !is(element, "a"));
  // The element, or the one inside it that holds all its text, if that can be clicked.
  function controlIn(element) {
    const inner = element?.querySelector(CONTROL);
    const control = inner && textOf(inner) === textOf(element) ? inner : element;
    return control && isClickable(control) && !is(control, POPS_UP) ? control : null;
  }

  // True if what stands before the panel is the title of an accordion's section.
  function opens(title, panel, seen) {
    if (!title || is(panel, INLINE) || title.querySelector(POPS_UP) || is(title, POPS_UP)) return false;
    if (is(title, "[aria-expanded=false]:not([aria-controls]), :has(> [aria-expanded=false]:not([aria-controls]))")) return true;
    const isNamed = [title, panel, panel.parentElement].some((element) => FOLD_NAME.test(namesOf(element)));
    const isTitle = is(title, TITLE) || Boolean(title.querySelector(TITLE) && textOf(title.querySelector(TITLE)) === textOf(title));
    const clicks = Boolean(controlIn(title));
    const acts = /Sibling|next\(/.test(title.getAttribute("onclick") ?? "") || title.control?.matches("[type=checkbox], [type=radio]");
    return isNamed + isTitle + clicks > 1 || (clicks && (acts || isOneOfSeveral(title, panel, seen)));
  }

  // True if like panels follow controls that say different things, as questions do and "Add to cart" does not.
  function isOneOfSeveral(title, panel, seen) {
    const key = `${title.localName}.${title.classList[0]} ${panel.localName}`;
    if (!seen.varied.has(key)) {
      const isLike = (other) => other.classList[0] === title.classList[0] && other.nextElementSibling?.localName === panel.localName;
      const texts = [...all(CSS.escape(title.localName))].filter(isLike).map(textOf);
      seen.varied.set(key, new Set(texts).size === texts.length && texts.length > 1);
    }
    return seen.varied.get(key);
  }

  // True for one of several like panels of which one is shown, after a bar with a control for each.
  function isBehindBar(panel, seen) {
    const parent = panel.parentElement;
    const key = `${panel.localName}.${panel.classList[0]}`;
    if (!seen.bars.has(parent)) seen.bars.set(parent, new Map());
    if (!seen.bars.get(parent).has(key)) {
      const like = [...parent.children].filter((other) => `${other.localName}.${other.classList[0]}` === key);
      const before = [...parent.children].slice(0, [...parent.children].indexOf(like[0]));
      const bar = (before.length ? before : [parent.previousElementSibling]).filter((each) => each && !isHidden(each));
      const controls = bar.flatMap((each) => (is(each, CONTROL) ? [each] : [...each.querySelectorAll("*")].filter(isClickable)));
      const isOneShown = like.filter((other) => !isHidden(other)).length === 1;
      seen.bars.get(parent).set(key, isOneShown && like.length > 1 && controls.length === like.length);
    }
    return seen.bars.get(parent).get(key);
  }

  function isTaught(element) {
    try {
      return taught.some((selector) => is(element, selector) || element.querySelector(selector));
    } catch {
      return false; // a selector that was written by hand, and that this browser does not know
    }
  }

  // True for a tab that is known only by the name that it shares with the open one.
  function isOtherTab(panel, siblings) {
    const names = namesOf(panel).split(/\s+/).filter((name) => FOLD_NAME.test(name));
    return siblings.some((sibling) => sibling && names.some((name) => sibling.classList.contains(name)));
  }

  // True if the shown element has the start of the hidden one's text, cut short.
  function isTeaser(shown, whole) {
    const control = shown && [...shown.querySelectorAll(CONTROL)].find((each) => says(each, MORE));
    const text = shown ? textOf(shown).replace(control ? textOf(control) : "", "").trim() : "";
    const start = text.replace(ELLIPSIS, "");
    return start && (control || start !== text) && textOf(whole).length > start.length && textOf(whole).startsWith(start);
  }

  // What must be hidden once the element is shown, or null if it is no fold.
  function foldOf(element, seen) {
    if (element.localName === "details") return isHidden(element) ? null : [...element.querySelectorAll(":scope > summary")].filter(isBareMore);
    const isPanel = is(element, "[role=tabpanel], [hidden=until-found i]") || isTaught(element);
    if (is(element, CONTROL) && textOf(element).length <= LONGEST_CONTROL) return null;
    if (!isPanel && ["absolute", "fixed"].includes(styleOf(element).position)) return null;
    const parent = element.parentElement;
    if (!parent || is(element, "head, body")) return null;
    if (!seen.texts.has(parent)) seen.texts.set(parent, String(parent.innerText).replace(/\s+/g, ""));
    const isCopy = styleOf(element).display === "none" && seen.texts.get(parent).includes(textOf(element).replaceAll(" ", ""));
    const [before, after] = [neighbour(element, "previousSibling", seen.before), neighbour(element, "nextSibling", seen.after)];
    const named = element.id && (seen.controls ??= controlsByTarget()).get(element.id);
    const afterParent = !after && neighbour(parent, "nextSibling", seen.after);
    const more = [named, ...[before, after, afterParent].map((each) => each && controlIn(each))]
      .find((control) => control && says(control, MORE) && !control.closest(`${TITLE}, [role=tab]`));
    if (isTeaser(before, element)) return [before, more];
    if (named || isPanel) return [more, ...(more ? ellipsisBefore(element) : [])];
    if (isCopy) return null;
    if (opens(before, element, seen) || isOtherTab(element, [before, after]) || isBehindBar(element, seen)) return [];
    return more ? [more, ...ellipsisBefore(element)] : null;
  }

  function ellipsisBefore(element) {
    let node = element.previousSibling;
    while (node && !textOf(node)) node = node.previousSibling;
    const isOwn = node?.nodeType === Node.TEXT_NODE || (node && !textOf(node).replace(ELLIPSIS, ""));
    return isOwn && ELLIPSIS.test(textOf(node)) ? [node] : [];
  }

  // "Read more" beside a text that is only clipped to a few lines.
  function besideClipped() {
    const isClipped = (each) => each && each.scrollHeight > each.clientHeight + 1 && ["hidden", "clip"].includes(styleOf(each).overflowY);
    const isBeside = (control) => [control.previousElementSibling, control.parentElement].some(isClipped);
    return [...all(CONTROL)].filter((control) => says(control, MORE) && !control.closest(APART) && isBeside(control));
  }

  function show(element, isDisplayed) {
    if (element.localName === "details") {
      element.removeAttribute("name"); // of those that share one, the browser keeps only one open
      element.open = true;
      return;
    }
    if (!isDisplayed) set(element, { display: DISPLAYS[element.localName] ?? (is(element, INLINE) ? "inline" : "block") });
    set(element, {
      transition: "none", visibility: "visible", "content-visibility": "visible", opacity: "1", position: "static",
      height: "auto", "max-height": "none", overflow: "visible",
    });
  }

  function hide(node) {
    if (node.nodeType === Node.TEXT_NODE) node.data = node.data.replace(ELLIPSIS, "");
    else set(node, { display: "none" });
  }

  // All is looked at before anything changes, so that the page is laid out once in each round.
  let hasChanged = false;
  for (let round = 0; round < DEEPEST; round++) {
    const seen = { texts: new Map(), before: new Map(), after: new Map(), varied: new Map(), bars: new Map() };
    const folds = closed().map((element) => [element, foldOf(element, seen), styleOf(element).display !== "none"]).filter((fold) => fold[1]);
    const spent = round ? [] : besideClipped();
    for (const [element, others] of folds) {
      spent.push(...others.filter(Boolean), ...[...element.querySelectorAll(CONTROL)].filter((control) => says(control, LESS) && !control.closest(`${TITLE}, summary`)));
    }
    for (const [element, , isDisplayed] of folds) show(element, isDisplayed);
    spent.forEach(hide);
    hasChanged ||= folds.length + spent.length > 0;
    if (!folds.length) break;
  }
  return hasChanged;
}
