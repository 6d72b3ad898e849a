// The pieces that the overlay and the tablets share. `shot` is a picture message from the desk.

import { fitTexts, fitted, h, patch } from "./draw.js";
import { deskTime } from "./link.js";
import { assetUrl, letter, number, playerColour, say } from "./look.js";

const CRAMPED_NAME = 20;

export const token = location.hash.slice(1).replace(/[^\w-]/g, "");
export const inHand = (frame) => frame.phase !== "idle" && frame.phase !== "over";
export const contenders = (frame) => frame.seats.filter((seat) => seat.cards.length);
export const ranking = (frame) => [...frame.seats].sort((a, b) => a.place - b.place || a.seat - b.seat);
export const questionOf = (frame) => frame.questions.find((q) => q.number === frame.question && q.asked);
export const titleOf = (question) => [question.says.topic, question.says.note].filter(Boolean).join(" · ");
export const nameOf = (seat) => (seat.name.length > CRAMPED_NAME && seat.short) || seat.name;
export const wording = (question) => question.lines.join("\n") || question.text;
export const wordy = (question) => (question.options.some((text) => text.length > 40) ? " wordy" : "");

/** Hangs each caption on the part of the frame that it is about, and returns the frame. */
export function captioned({ picture: { frame }, captions }) {
  frame.says = captions;
  frame.seats.forEach((seat, index) => (seat.says = captions.seats[index]));
  frame.questions.forEach((question, index) => (question.says = captions.questions[index]));
  return frame;
}

export function face(shot, seat) {
  if (shot.picture.shot_clock && seat.seat === shot.picture.frame.to_act) return shotClock();
  const photo = seat.photo || shot.photos[seat.person];
  const style = { "background-color": playerColour(seat.seat), "background-image": assetUrl(photo) };
  return h(photo ? "face" : "face nobody", { style }); // An initial would read as an answer card.
}

export function cardFace({ side, letter, right }) {
  if (side !== "face") return h("card " + side, { key: side });
  return h("card open " + (right === null ? "" : right ? "right" : "wrong"), { key: "open" }, letter);
}

export function card(held) {
  const side = held.open ? "face" : held.logged ? "back" : "none";
  return cardFace({ side, letter: held.choice ? letter(held.choice) : "—", right: held.right });
}

export const cards = (held) => h("cards", held.map((each) => h("slot", card(each))));

export function seatClasses(seat) {
  const tone = seat.says.tone === "line" ? "muted" : seat.says.tone;
  return `seat ${seat.status} ${tone === "accent" || tone === "alert" ? "lit" : ""} tone-${tone}`;
}

export function pot(frame) {
  const chips = frame.says.pot;
  return h("pot plate",
    h("about", h("label", say(chips ? "game.pot" : "game.blinds")), fitted("hand", frame.says.hand)),
    fitted("amount figure", chips ? number(chips) : frame.says.stakes));
}

export function topics(frame) {
  return h("topics", { key: frame.hand }, frame.questions.map((question) => {
    const lit = inHand(frame) && question.number === frame.question;
    const note = question.says.note;
    return h(`topic plate ${lit ? "lit" : question.asked ? "played" : ""}`,
      h("badge", question.number), fitted("title", question.says.topic), note && h("tag", note));
  }));
}

/** The countdown's ring. `show` keeps it running. */
export const clock = () => h("clock ring", h("figure"));

export function board(picture, question, instead) {
  return h("board pointed", { style: { "--lines": question.lines.length } },
    h("tag", titleOf(question)),
    h("number ring", { style: { "--share": question.number / 3 } }, h("figure", question.number)),
    fitted("wording", wording(question) || instead),
    picture.countdown ? clock() : h("spare"));
}

export function options(question) {
  const letters = question.options.length ? "ABCDEF".slice(0, question.options.length) : question.correct;
  return h("options", Array.from(letters, (choice, index) => {
    const verdict = question.correct.includes(choice) ? "right" : question.announced ? "wrong" : "";
    return h("option pointed " + verdict, { style: { "--order": index } },
      h("badge", letter(choice)), fitted("wording", question.options[index] || "", "options"), h("tick"));
  }));
}

/** The contenders side by side, each with the card for this question. */
export function strip(frame, question) {
  const players = contenders(frame);
  const columns = players.length > 6 ? Math.ceil(players.length / 2) : Math.max(players.length, 4);
  return h("strip", { style: { "--columns": columns } }, players.map((seat) =>
    h(seatClasses(seat) + " plate", { key: seat.seat },
      fitted("name", nameOf(seat)),
      fitted("stack figure", seat.stack || seat.status !== "all_in" ? number(seat.stack) : say("game.status_all_in")),
      cards(question ? [seat.cards[question.number - 1]] : []))));
}

export const shotClock = () => h("face shot-clock ring", h("figure"));

/** A tie-break: its question, and the guesses against the answer. */
export function tiebreak(frame) {
  const says = frame.says.tiebreak;
  return h("question tiebreak", { key: [frame.hand, says.text].join() },
    h("board pointed", h("tag", say("air.tiebreak")), h("spare"), fitted("wording", says.text), h("spare")),
    h("answer pointed" + (says.answer ? " right" : ""), h("label", say("air.the_answer")), fitted("figure", says.answer || "?")),
    h("guesses", frame.tiebreak.guesses.map((guess, index) =>
      h("guess plate" + (guess.nearest ? " lit" : ""), { key: guess.seat },
        fitted("name", nameOf(frame.seats[guess.seat - 1])),
        fitted("value figure", says.guesses[index][0]),
        fitted("off", says.guesses[index][1])))));
}

const stage = document.getElementById("stage");
let clocks = {};

/** Draws these parts. A change that was reached by a correction plays no entrance. */
export function show(picture, ...parts) {
  clocks = picture ? { ".clock": picture.countdown || fullTime(picture.frame), ".shot-clock": picture.shot_clock } : {};
  patch(stage, h("", parts).children);
  fitTexts(stage, false);
  runClock();
  if (picture && picture.cut && document.getAnimations) {
    for (const playing of document.getAnimations()) playing.finish();
  }
}

const fullTime = ({ answer_seconds: seconds }) => ({ seconds, left: seconds, ends_at: null });

function runClock() {
  for (const selector of Object.keys(clocks)) runRing(selector, clocks[selector]);
}

function runRing(selector, countdown) {
  const ring = countdown && stage.querySelector(selector);
  if (!ring) return;
  const { left, ends_at: end, seconds } = countdown;
  const now = end === null ? left : Math.min(left, Math.max(0, end - deskTime()));
  ring.style.setProperty("--share", now / seconds);
  ring.classList.toggle("late", now <= 5);
  const over = !now && selector === ".clock";
  ring.classList.toggle("over", over);
  patch(ring.firstChild, [over ? say("air.time_up") : Math.ceil(now)]);
}

/** Calls `layOut` now and whenever the window or the fonts change. */
export function keepFitted(layOut) {
  const refit = () => {
    layOut(stage);
    fitTexts(stage, true);
  };
  refit();
  window.addEventListener("resize", refit);
  for (const weight of [600, 700, 900]) document.fonts.load(`${weight} 20px "Genium Inter"`).then(refit);
}

setInterval(runClock, 40);
