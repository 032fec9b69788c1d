// Fills in the texts that never change: the title, the players' names and the legend.

// Writes the title, and the players' names and letters wherever page.html asks for them.
function showNames() {
  document.title = `chase: ${data.title}`;
  byId("title").textContent = data.title;
  for (const element of document.querySelectorAll("[data-name]")) element.textContent = NAMES[element.dataset.name];
  for (const element of document.querySelectorAll("[data-letter]")) element.textContent = data.letters[element.dataset.letter];
  byId("goal").textContent = data.goal ?? "way out";
}

// Keeps only the keys and instructions that apply to this game, and adds a key for each mark.
// An element of page.html names its condition in the attribute data-if.
function showLegend() {
  const conditions = {
    "bobs-piece": !sharesToken && hasPieces(BOB),
    "alices-piece": hasPieces(ALICE),
    "token": sharesToken,
    "no-token": !sharesToken,
    "ways-out": data.waysOut.length > 0,
    "walls": hasBoard && data.walls.length > 0,
    "removed-edges": data.places.flat().some((place) => place.removedEdges.length > 0),
    "undirected": isUndirected,
    "draws": data.callsItADraw,
  };
  for (const element of document.querySelectorAll("[data-if]")) {
    if (!conditions[element.dataset.if]) element.remove();
  }
  for (const [colour, text] of textsOf(colouredMarks).entries()) {
    byId("mark-keys").append(htmlElement("span", {}, htmlElement("i", { class: `swatch mark-${colour}` }), ` ${text}`));
  }
  if (data.hiddenEdges > 0 && hasBoard) {
    const hints = isByMoves ? "" : "; arrows show the legal moves";
    byId("board-note").textContent = `The ${data.hiddenEdges.toLocaleString("en")} edges are left out${hints}.`;
  }
}
