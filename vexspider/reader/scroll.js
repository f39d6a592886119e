// Scrolls down to `top`, and returns how far it got. Bars that follow the reader would cover every screenful.
(top) => {
  for (const element of top ? document.querySelectorAll("body *") : []) {
    const { position } = getComputedStyle(element);
    if (position === "fixed") element.style.setProperty("opacity", "0", "important");
    if (position === "sticky") element.style.setProperty("position", "static", "important");
  }
  scrollTo({ top, behavior: "instant" });
  return scrollY;
}
