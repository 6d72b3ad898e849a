// The host's tablet, the commentators' page and the players' screen. With no connection they show nothing of the game.

import { fitted, h } from "./draw.js";
import { connect } from "./link.js";
import { applyTheme, number, say, setLanguage } from "./look.js";
import { screen } from "./media.js";
import * as parts from "./parts.js";

const PHONE_PIXELS = 560;
const view = location.pathname.slice(1);

function header(frame) {
  const cells = [frame.says.hand, frame.says.round, `${say("game.blinds")} ${frame.says.stakes}`];
  return h("header",
    h("tag secret", say(frame.rehearsal ? "game.rehearsal" : view === "players" ? "air.studio_only" : "air.secret")),
    h("facts plate", fitted("", cells.filter(Boolean).join("  ·  ")), h("live", say("remote.page_live"))));
}

function foot({ frame, shot_clock: clock }) {
  const announces = view === "host" && frame.says.clip_waits;
  const acting = !frame.to_tell && !announces && frame.seats[frame.to_act - 1];
  const owes = [frame.says.owed, view === "players" && frame.says.least_raise].filter(Boolean).join(" · ");
  const turn = acting
    ? h("turn plate lit", clock ? parts.shotClock() : h("label", say("game.to_act")), fitted("name", parts.nameOf(acting)), h("owed", owes))
    : h("next plate", fitted("", frame.says.next || frame.says.round));
  return h("foot", turn, parts.pot(frame));
}

function table(kind, head, rows) {
  return h("table " + kind, h("head row", head), h("rows", rows));
}

function standings(shot) {
  const frame = shot.picture.frame;
  const head = [h("label wide", say("air.standings")), h("label", say("air.right_answers")), h("label"), h("label", say("air.stack"))];
  return table("standings", head, parts.ranking(frame).map((seat) =>
    h(`row plate ${seat.status} ${seat.change > 0 ? "lit" : ""}`, { key: seat.seat },
      h("place figure", seat.place),
      parts.face(shot, seat),
      fitted("name", seat.name),
      fitted("record", seat.answers ? say("air.out_of", { part: seat.right_answers, whole: seat.answers }) : ""),
      fitted(`change figure tone-${seat.change > 0 ? "right" : "alert"}`,
        seat.change ? (seat.change > 0 ? "+" : "") + number(seat.change) : ""),
      fitted("stack figure", number(seat.stack)))));
}

const note = (question) => question.note && h("note plate", fitted("", question.note));

function host(shot) {
  const frame = shot.picture.frame;
  const last = parts.questionOf(frame);
  const question = frame.questions[frame.says.recalled - 1] || last;
  if (!question) return [parts.topics(frame), parts.strip(frame)];
  const key = [frame.hand, question.number].join();
  const style = { "--option-rows": Math.ceil(question.options.length / 2) || 1 };
  const media = question === last && screen(shot, { view, token: parts.token });
  return [
    h(media ? "question with-media" : "question", { key, style }, media,
      parts.board(shot.picture, question, media ? question.says.topic : say("remote.page_paper")), parts.options(question), note(question)),
    parts.strip(frame, question),
  ];
}

function insider(shot) {
  const frame = shot.picture.frame;
  const question = parts.questionOf(frame);
  const head = [
    h("label wide", say("air.players")),
    frame.questions.map((each) => h(`subject plate ${each.number === frame.question ? "lit" : ""}`,
      fitted("", parts.titleOf(each)),
      h("key", each.says.key))),
    h("label", say("air.score")),
    h("label", say("air.chance")),
  ];
  const rows = parts.contenders(frame).map((seat) =>
    h("row plate " + parts.seatClasses(seat), { key: seat.seat },
      parts.face(shot, seat),
      fitted("name", parts.nameOf(seat)),
      h("chips", fitted("stack figure", number(seat.stack)), fitted("said", seat.says.said)),
      seat.cards.map((held) => h("slot", parts.card(held))),
      h("score figure", seat.score),
      h("chance figure", { style: { "--share": seat.equity || 0 } }, seat.says.chance)));
  const asked = question && h("asked" + parts.wordy(question), { key: [frame.hand, question.number].join() },
    h("brief", fitted("wording", question.text || question.says.topic), shot.picture.countdown && parts.clock()),
    parts.options(question),
    note(question));
  return [asked, table("cards-table", head, rows)];
}

function body(shot) {
  const frame = shot.picture.frame;
  const payouts = frame.says.payouts.map(([title, sentence], index) =>
    h("payout plate" + (index + 1 === frame.paying ? " lit" : ""), fitted("label", title), fitted("", sentence)));
  if (payouts.length > 3 || (payouts.length && parts.inHand(frame))) return [payouts, h("gap"), parts.strip(frame)];
  if (!parts.inHand(frame)) return [payouts, standings(shot)];
  return frame.tiebreak ? parts.tiebreak(frame) : view === "insider" ? insider(shot) : host(shot);
}

function draw(shot) {
  const frame = parts.captioned(shot);
  setLanguage(shot.picture.language);
  document.title = say("game.view_" + view);
  const told = shot.picture.message && h("message plate lit", fitted("", shot.picture.message));
  parts.show(shot.picture, h(`page ${view} ${view === "players" ? "host" : ""}`, header(frame), told, body(shot), foot(shot.picture)));
}

function notice(kind, title, hint) {
  parts.show(null, h("notice " + kind, { key: kind }, h("sign"), h("title", say(title)), hint && h("hint", say(hint))));
}

parts.keepFitted((stage) => {
  const upright = innerHeight > innerWidth;
  const phone = Math.min(innerWidth, innerHeight) < PHONE_PIXELS;
  const [width, height] = phone ? [upright ? 560 : 1300, 1] : upright ? [1080, 1440] : [1500, 1080];
  const scale = Math.min(innerWidth / width, innerHeight / height);
  stage.classList.toggle("upright", upright);
  stage.classList.toggle("phone", phone);
  stage.style.width = innerWidth / scale + "px";
  stage.style.height = innerHeight / scale + "px";
  stage.style.transform = `scale(${scale})`;
});

notice("connecting", "remote.page_connecting");
connect(view, parts.token, {
  look: (message) => applyTheme(message.theme),
  picture: draw,
  lost: () => notice("lost", "remote.page_lost", "remote.page_lost_hint"),
  denied: () => notice("denied", "remote.page_denied", "remote.page_denied_hint"),
});
window.addEventListener("hashchange", () => location.reload());
