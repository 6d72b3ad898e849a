// The overlay: the lower third, or the question while it is the picture on air.

import { fitted, h } from "./draw.js";
import { connect } from "./link.js";
import { applyTheme, number, say, setLanguage } from "./look.js";
import * as parts from "./parts.js";

// Long enough for a crashed desk to come back unseen.
const KEEP_WHEN_LOST_MS = 20000;
const COLUMN = 5;
const only = new URLSearchParams(location.search).get("show");

function tile(shot, seat, order) {
  const frame = shot.picture.frame;
  const said = seat.says.said;
  return h(parts.seatClasses(seat), { key: seat.seat, data: { seat: seat.seat }, style: { "--order": order } },
    h("plate",
      parts.face(shot, seat),
      fitted(said ? "name" : "name alone", parts.nameOf(seat)),
      fitted("stack figure", number(seat.stack)),
      said && fitted("said", said)),
    parts.cards(seat.cards.filter((_, index) => frame.questions[index].asked)));
}

function headline({ says: { headline: said } }) {
  if (!said || !said.about) return null;
  return h("headline " + said.kind, { key: said.kind + said.about },
    h("tag", said.word), h(said.about.length > 24 ? "about long" : "about", said.about));
}

function lowerThird(shot) {
  const frame = shot.picture.frame;
  let players = frame.seats.filter((seat) => seat.cards.length || seat.won);
  if (!players.length) players = frame.seats.filter((seat) => seat.status !== "out");
  const split = players.length <= COLUMN ? players.length : Math.ceil(players.length / 2);
  const tiles = (seats) => seats.map((seat, order) => tile(shot, seat, order));
  return h("lower-third",
    h("column on-left", headline(frame), tiles(players.slice(0, split))),
    h("column on-right", tiles(players.slice(split))),
    parts.pot(frame),
    parts.topics(frame));
}

function questionScene(picture, question) {
  const frame = picture.frame;
  const size = question.text.length > 140 ? " long" : "";
  return h("question" + size + parts.wordy(question), { key: [frame.hand, question.number].join() },
    parts.board(picture, question, say("air.question_of", question)),
    parts.options(question),
    only !== "question" && h("foot", parts.strip(frame, question), parts.pot(frame)));
}

function scene(shot) {
  const picture = shot.picture;
  const frame = picture.frame;
  const question = parts.questionOf(frame);
  const layout = picture.layout || frame.layout;
  if (frame.tiebreak && layout === "question" && only !== "lower_third") return parts.tiebreak(frame);
  const answered = layout === "showdown" && parts.inHand(frame) && question && question.announced;
  if (question && (layout === "question" || answered) && only !== "lower_third") {
    return questionScene(picture, question);
  }
  return only !== "question" && lowerThird(shot);
}

let clearing = null;

function draw(shot) {
  const picture = shot.picture;
  clearTimeout(clearing);
  clearing = null;
  setLanguage(picture.language);
  if (!parts.captioned(shot).seats.length) parts.show(null); // a covered game is not sent
  else parts.show(picture, scene(shot), picture.frame.rehearsal && h("rehearsal tag", say("game.rehearsal")));
}

parts.keepFitted((stage) => {
  const scale = Math.min(innerWidth / 1920, innerHeight / 1080);
  const [left, top] = [(innerWidth - 1920 * scale) / 2, innerHeight - 1080 * scale];
  stage.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
});

connect("audience", "", {
  look: (message) => applyTheme(message.theme),
  picture: draw,
  lost() {
    clearing = clearing || setTimeout(() => parts.show(null), KEEP_WHEN_LOST_MS);
  },
});

// CasparCG calls these on a template.
for (const name of ["play", "stop", "next", "update"]) window[name] = () => {};
