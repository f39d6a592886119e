// Scrolls to a point, and returns how far it got. Bars that follow the reader would cover every screenful.
([left, top]) => {
  for (const element of left || top ? document.querySelectorAll("body *") : []) {
    const { position } = getComputedStyle(element);
    if (position === "fixed") element.style.setProperty("opacity", "0", "important");
    if (position === "sticky") element.style.setProperty("position", "static", "important");
  }
  scrollTo({ left, top, behavior: "instant" });
  return [Math.round(scrollX), Math.round(scrollY)];
}
