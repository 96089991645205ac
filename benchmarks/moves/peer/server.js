// Classic Kings Corner on boardgame.io, round after round, with hidden hands.
// Usage: node server.js [FOLDER], where a folder turns on the flat-file store.

const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Origins, Server } = require("boardgame.io/server");

const RANKS = "A23456789TJQK";
const DECK = [..."SHDC"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const SIDES = ["N", "E", "S", "W"];
const PILES = [...SIDES, "NE", "SE", "SW", "NW"];

const isRed = (card) => "HD".includes(card[1]);

function takes(G, name, card) {
  const top = G.piles[name].at(-1);
  if (!top) return SIDES.includes(name) || card[0] === "K";
  return RANKS.indexOf(top[0]) === RANKS.indexOf(card[0]) + 1 && isRed(top) !== isRed(card);
}

function canMove(G, from, to) {
  const [bottom] = G.piles[from];
  const toEmptySide = SIDES.includes(to) && !G.piles[to].length;
  return SIDES.includes(from) && !!bottom && !toEmptySide && takes(G, to, bottom);
}

function legal(G, seat) {
  if (G.over) return [{ type: "start" }];
  const plays = G.hands[seat].flatMap((card) =>
    PILES.filter((to) => takes(G, to, card)).map((to) => ({ type: "play", card, to })),
  );
  const moves = SIDES.flatMap((from) =>
    PILES.filter((to) => canMove(G, from, to)).map((to) => ({ type: "move", from, to })),
  );
  return [...plays, ...moves, { type: "end" }];
}

function deal(random, scores) {
  const stock = random.Shuffle(DECK);
  const hands = scores.map(() => stock.splice(0, 7));
  const piles = Object.fromEntries(
    PILES.map((name) => [name, stock.splice(0, SIDES.includes(name) ? 1 : 0)]),
  );
  return { stock, hands, piles, scores, passes: 0, acted: false, over: false };
}

function score(G) {
  G.over = true;
  for (const [seat, hand] of G.hands.entries()) {
    for (const card of hand) G.scores[seat] += card[0] === "K" ? 10 : 1;
  }
}

const moves = {
  play({ G, playerID }, { card, to }) {
    const hand = G.hands[playerID];
    if (G.over || !hand.includes(card) || !takes(G, to, card)) return INVALID_MOVE;
    G.piles[to].push(...hand.splice(hand.indexOf(card), 1));
    G.acted = true;
    if (!hand.length) score(G);
  },
  move({ G }, { from, to }) {
    if (G.over || !canMove(G, from, to)) return INVALID_MOVE;
    G.piles[to].push(...G.piles[from].splice(0));
    G.acted = true;
  },
  end({ G, playerID, events }) {
    if (G.over) return INVALID_MOVE;
    G.passes = G.acted || G.stock.length ? 0 : G.passes + 1;
    G.hands[playerID].push(...G.stock.splice(0, 1));
    G.acted = false;
    if (G.passes === G.hands.length) score(G);
    events.endTurn();
  },
  start: ({ G, random }) => (G.over ? deal(random, [...G.scores]) : INVALID_MOVE),
};

const game = {
  name: "kings-corner",
  // Its undo stack would copy the state at every move.
  disableUndo: true,
  setup: ({ ctx, random }) => deal(random, Array(ctx.numPlayers).fill(0)),
  moves,
  playerView: ({ G, ctx, playerID }) => ({
    piles: G.piles,
    scores: G.scores,
    stock: G.stock.length,
    cards: G.hands.map((hand) => hand.length),
    hand: G.hands[playerID] ?? [],
    legal: playerID === ctx.currentPlayer ? legal(G, playerID) : [],
  }),
};

const dir = process.argv[2];
const server = Server({
  games: [game],
  origins: [Origins.LOCALHOST],
  db: dir ? new FlatFile({ dir }) : undefined,
});

// `run` cannot be told to listen on loopback only.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(0).then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));
