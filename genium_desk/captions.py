"""The words on air and their tones. The painter, the browser pages and the feeds all use these."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from genium_desk.frames import Frame, GuessFrame, Phase, QuestionFrame, SeatFrame
from genium_desk.text import Words

Tone = Literal["accent", "alert", "bet", "right", "muted", "line"]
"""The name of a theme's colour."""
_ACTION_TONES: dict[str, Tone] = {"check": "muted", "call": "right", "bet": "bet", "raise": "bet"}
_MOMENT_TONES: dict[str, Tone] = {"winner": "accent", "all_in": "alert", "player_out": "alert"}


class Headline(NamedTuple):
    word: str
    about: str
    tone: Tone
    kind: str


def names(seats: Iterable[SeatFrame]) -> str:
    return ", ".join(seat.short or seat.name for seat in seats)


def percent(chance: float) -> int:
    """A chance that is neither nil nor certain is never rounded to look so."""
    return min(99, max(1, round(chance * 100))) if 0 < chance < 1 else round(chance * 100)


def round_name(phase: Phase, asked: int, street: int, words: Words) -> str:
    """Where a hand stands. Between bets it may be further on than its last betting round."""
    if phase == "showdown":
        return words("game.showdown")
    if phase == "betting" or asked <= street:
        return words(f"game.round_{street}")
    return words("game.question", number=asked)


def figure(value: float, words: Words) -> str:
    """A guess or its answer. It may be a year, so only five digits or more are grouped."""
    whole, _, part = f"{abs(Decimal(str(value))):f}".partition(".")
    text = words.number(int(whole)) if len(whole) > 4 else whole
    if part := part.rstrip("0"):
        text += ("," if words.language == "ru" else ".") + part
    return f"−{text}" if value < 0 else text


class Captions(NamedTuple):
    frame: Frame
    words: Words

    @property
    def hand(self) -> str:
        frame = self.frame
        if frame.last_hand and frame.in_hand and frame.hand != frame.max_hands:
            return self.words("air.last_hand")
        if frame.max_hands and frame.hand:
            return self.words("air.hand_of", number=frame.hand, last=frame.max_hands)
        return self.short_hand

    @property
    def short_hand(self) -> str:
        frame = self.frame
        if frame.last_hand and frame.in_hand:
            return self.words("air.last_hand_short")
        return self.words("game.hand", number=frame.hand) if frame.hand else ""

    @property
    def round(self) -> str:
        frame = self.frame
        return (
            round_name(frame.phase, frame.round, frame.street, self.words) if frame.in_hand else ""
        )

    @property
    def blinds(self) -> str:
        return " / ".join(map(self.words.number, self.frame.blinds))

    @property
    def stakes(self) -> str:
        """The blinds with the ante."""
        ante = self.frame.ante
        return f"{self.blinds} · {self.words('game.ante', amount=ante)}" if ante else self.blinds

    @property
    def owed(self) -> str:
        owed = self.frame.to_call
        return self.words("air.to_call", amount=owed) if owed else self.words("air.may_check")

    @property
    def headline(self) -> Headline | None:
        """The big moment in a word, and whom or what it is about."""
        words, by_kind = self.words, {str(m.kind): m for m in self.frame.moments}
        if not self.frame.in_hand and (news := self.news):
            return news
        for kind, tone in _MOMENT_TONES.items():
            if kind in by_kind:
                seats = [seat for seat in self.frame.seats if seat.seat in by_kind[kind].seats]
                key = f"air.{kind}s" if len(seats) > 1 and kind != "all_in" else f"air.{kind}"
                return Headline(words(key), names(seats), tone, kind)
        if "blinds_up" in by_kind:
            return Headline(words("air.blinds_up"), self.stakes, "bet", "blinds_up")
        if "topics" in by_kind:
            return Headline(words("air.topics"), "", "accent", "topics")
        return None

    @property
    def news(self) -> Headline | None:
        news, words = self.frame.news, self.words
        if not news or self.frame.phase == "over":
            return None
        if news.seat is None:
            about = words("game.hand", number=news.hand)
            return Headline(words("air.last_hand"), about, "alert", news.kind)
        chips = words.number(news.amount, signed=news.kind == "rebuy")
        about = f"{names([self.frame.seats[news.seat - 1]])} · {chips}"
        return Headline(words(f"air.news_{news.kind}"), about, "right", news.kind)

    @property
    def tiebreak_text(self) -> str:
        return (self.frame.tiebreak and self.frame.tiebreak.text) or self.words("air.tiebreak_rule")

    @property
    def tiebreak_answer(self) -> str:
        answer = self.frame.tiebreak.answer if self.frame.tiebreak else None
        return "" if answer is None else figure(answer, self.words)

    def guess(self, guess: GuessFrame) -> tuple[str, str]:
        """The guess, and how far off it is."""
        if not guess.open:
            return "• • •" if guess.logged else "?", ""
        if guess.value is None or guess.off_by is None:
            return "—", ""
        off_by = self.words("air.off_by", amount=figure(guess.off_by, self.words))
        return figure(guess.value, self.words), off_by if guess.off_by else self.words("air.exact")

    @property
    def what_next(self) -> str:
        """For the host, while nobody is to act."""
        frame, words, players = self.frame, self.words, self.frame.contenders
        if frame.phase == "over":
            first = [seat for seat in frame.seats if seat.place == 1]
            return f"{words('air.winners' if first[1:] else 'air.winner')}: {names(first)}"
        if not frame.in_hand:
            won = (f"{names([seat])} {self.state(seat)[0]}" for seat in frame.seats if seat.won)
            last = [words("air.last_hand_next")] if frame.last_hand else []
            return ", ".join([*won, *last]) or words("remote.page_waiting")
        if frame.tiebreak:
            return words("air.tiebreak")
        if frame.phase == "reveal":
            return words("air.answer_next")
        if len(players) == 1:
            return words("air.takes_pot", name=players[0].name)
        for coming in frame.questions if frame.phase == "question" else ():
            if not coming.asked:
                said = words("air.next_question", number=coming.number)
                return f"{said}: {coming.topic}" if coming.topic else said
        best = max((seat.score or 0 for seat in players), default=0)
        if not best:
            return words("game.showdown")
        leaders = names(seat for seat in players if seat.score == best)
        return f"{words('game.points', n=best)}: {leaders}"

    def state(self, seat: SeatFrame) -> tuple[str, Tone]:
        """What to say of a player now."""
        words = self.words
        if seat.won:
            return words("air.wins", amount=seat.won), "accent"
        if seat.seat == self.frame.to_act:
            return self.owed if self.frame.to_call else words("game.to_act"), "accent"
        if seat.status == "all_in" and self.frame.in_hand:
            return words("game.status_all_in"), "alert"
        if seat.status in ("folded", "away", "out"):
            return words(f"game.status_{seat.status}"), "line"
        if seat.action and seat.action in _ACTION_TONES:
            return words(f"game.action_{seat.action}"), _ACTION_TONES[seat.action]
        return "", "line"

    def state_with_bet(self, seat: SeatFrame) -> str:
        """For a picture that has no chips in front of the player."""
        said = self.state(seat)[0]
        if not seat.bet or seat.seat == self.frame.to_act or seat.status == "folded":
            return said
        said = said or (self.words(f"game.action_{seat.action}") if seat.action else "")
        return f"{said} {self.words.number(seat.bet)}".strip()

    def topic(self, question: QuestionFrame) -> str:
        return question.topic or self.words("game.question", number=question.number)

    def topic_note(self, question: QuestionFrame) -> str:
        """What sets this question apart from an ordinary one."""
        if question.dropped:
            return self.words("air.dropped")
        return self.words("game.points", n=question.points) if question.points != 1 else ""

    def key(self, question: QuestionFrame) -> str:
        return ", ".join(map(self.words.letter, question.correct))

    def for_pages(self) -> dict[str, Any]:
        """All of them as JSON data. The lists are in the frame's order."""
        frame, headline = self.frame, self.headline
        return {
            "hand": self.hand,
            "round": self.round,
            "stakes": self.stakes,
            "owed": self.owed,
            "next": self.what_next if frame.view != "audience" else "",
            "headline": headline and headline._asdict(),
            "pot": frame.pot_shown,
            "tiebreak": frame.tiebreak
            and {
                "text": self.tiebreak_text,
                "answer": self.tiebreak_answer,
                "guesses": [self.guess(guess) for guess in frame.tiebreak.guesses],
            },
            "seats": [
                {
                    "said": self.state_with_bet(seat),
                    "tone": self.state(seat)[1],
                    "chance": "" if seat.chance is None else f"{percent(seat.chance)}%",
                }
                for seat in frame.seats
            ],
            "questions": [
                {"topic": self.topic(each), "note": self.topic_note(each), "key": self.key(each)}
                for each in frame.questions
            ],
        }
