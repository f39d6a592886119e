// The markup that says where the page forwards to. With scripts on, what is in a <noscript> is only text.
() => {
  const all = Document.prototype.querySelectorAll.call(document, "base[href], meta[http-equiv=refresh i]");
  return [...all].map((element) => element.outerHTML).join("");
}
