// Renders the replay steps that the server computed. This file implements no game rules.

const getById = (id) => document.getElementById(id);
const { deck, steps } = JSON.parse(getById("replay-data").textContent);
const slotCoordinates = JSON.parse(getById("slot-coordinates-data").textContent);
const slider = getById("position");
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

const formatCard = (card) => card[0].replace("T", "10") + SUITS[card[1]];
const formatSeconds = (milliseconds) => (milliseconds === null ? "" : `${(milliseconds / 1000).toFixed(2)} s`);

function createElement(tag, text, classes = {}) {
  const element = document.createElement(tag);
  element.textContent = text;
  for (const [name, enabled] of Object.entries(classes)) element.classList.toggle(name, enabled);
  return element;
}

function createCardElement(card, { covered = false, ...classes }) {
  const isFaceUp = !covered || getById("show-hidden").checked;
  const red = isFaceUp && "DH".includes(card[1]);
  return createElement("span", isFaceUp ? formatCard(card) : "", { card: true, red, covered, ...classes });
}

function drawTableau(step, next) {
  const cards = step.tableau.flatMap((visibleCard, slot) => {
    if (visibleCard === null) return [];
    const card = createCardElement(deck[slot], {
      covered: visibleCard === "??",
      playable: step.playable.includes(slot),
      next: next?.slot === slot,
    });
    const [row, column] = slotCoordinates[slot];
    card.style.gridArea = `${row + 1} / ${column + 1} / span 2 / span 2`;
    return [card];
  });
  getById("tableau").replaceChildren(...cards);
}

function drawPiles(step, next) {
  const stock = deck
    .slice(deck.length - step.stock_left)
    .map((card, index) => createCardElement(card, { covered: true, next: index === 0 && next?.slot === null }));
  const pile = createElement("div", "", { stock: true });
  pile.append(...stock);
  getById("piles").replaceChildren(createCardElement(step.waste, { waste: true }), pile);
}

function describeMove(index) {
  const { slot, waste } = steps[index];
  return index === 0 ? "Opening" : `${slot === null ? "Draw" : "Play"} ${formatCard(waste)}`;
}

function formatPause(index) {
  const [previous, current] = [steps[index - 1]?.milliseconds ?? null, steps[index].milliseconds];
  if (previous === null || current === null) return "";
  return previous === current && index > 1 ? "same request" : formatSeconds(current - previous);
}

const rows = steps.map((step, index) => {
  const row = createElement("tr", "");
  const cells = [index, describeMove(index), formatSeconds(step.milliseconds), formatPause(index), step.score];
  row.append(...cells.map((text) => createElement("td", text)));
  row.addEventListener("click", () => showStep(index));
  return row;
});

function showStep(requestedIndex) {
  const index = Math.max(0, Math.min(requestedIndex, steps.length - 1));
  const [step, next] = [steps[index], steps[index + 1]];
  slider.value = index;
  drawTableau(step, next);
  drawPiles(step, next);
  getById("caption").textContent =
    `Move ${index} of ${steps.length - 1}: ${describeMove(index)}. ` +
    `Score ${step.score}, streak ${step.streak}, ${step.stock_left} in the stock.`;
  rows.forEach((row, rowIndex) => row.classList.toggle("selected", rowIndex === index));
  const list = rows[index].closest(".moves");
  list.scrollTop = rows[index].offsetTop - list.clientHeight / 2;
}

const stepBy = (delta) => showStep(slider.valueAsNumber + delta);

slider.max = steps.length - 1;
getById("moves").append(...rows);
getById("back").addEventListener("click", () => stepBy(-1));
getById("forward").addEventListener("click", () => stepBy(1));
for (const control of [slider, getById("show-hidden")]) control.addEventListener("input", () => stepBy(0));
document.addEventListener("keydown", ({ key, target }) => {
  const delta = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (delta && !target.matches("input[type=text], input[type=range]")) stepBy(delta);
});
showStep(0);
