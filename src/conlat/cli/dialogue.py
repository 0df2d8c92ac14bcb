"""An exploration in the terminal. The dialogue goes to standard error, beside the result."""

import sys
import unicodedata

import conlat
from conlat.core.display import printable
from conlat.core.records import as_text
from conlat.errors import ConlatError
from conlat.formats.arrows import split_names
from conlat.rules.exploration import Exploration, Question

_REPLIES = {
    **dict.fromkeys(["y", "yes", "是", "对"], "yes"),
    **dict.fromkeys(["n", "no", "否", "不"], "no"),
    **dict.fromkeys(["u", "undo"], "undo"),
    **dict.fromkeys(["q", "quit"], "quit"),
}


def _say(*lines: str, end: str = "\n") -> None:
    print(*map(printable, lines), sep="\n", end=end, file=sys.stderr, flush=True)


def _ask(prompt: str) -> str:
    _say(prompt, end=" ")
    try:
        reply = input()
        reply.encode()
    except UnicodeError:
        raise ConlatError("that is not text in the terminal's encoding; type it again") from None
    return reply.strip()


def _in_words(question: Question) -> str:
    holders = (
        f"every object with {as_text(question.premise)}" if question.premise else "every object"
    )
    return f"Does {holders} have {as_text(question.conclusion)}?"


class Dialogue:
    """Asks an exploration's questions, and saves it to `session` before each."""

    def __init__(self, exploration: Exploration, session: str) -> None:
        self.exploration, self.session = exploration, session

    def run(self) -> None:
        """Go on until no question is left, or the user quits."""
        exploration = self.exploration
        self._save()  # an unwritable place shows before any answer is given
        verb = "Resuming" if exploration.answers else "Saving each answer in"
        _say(f"{verb} {self.session}.", f"Attributes: {', '.join(exploration.context.attributes)}")
        try:
            while (question := exploration.question) is not None and self._settle(question):
                self._save()
        except EOFError:
            _say("")
        except KeyboardInterrupt:
            self._save()
            _say("", f"Your answers are in {self.session}; the same command resumes.")
            raise
        _say("", f"{exploration!r}.")
        if exploration.question is not None:
            _say(f"Your answers are in {self.session}; the same command resumes.")

    def _save(self) -> None:
        conlat.write(self.exploration, self.session)

    def _settle(self, question: Question) -> bool:
        """Ask until an answer is valid. Return False to quit."""
        while True:
            _say("", f"Question {self.exploration.answers + 1}. {_in_words(question)}")
            try:
                reply = unicodedata.normalize("NFKC", _ask("[y]es, [n]o, [u]ndo, [q]uit:"))
                match _REPLIES.get(reply.casefold()):
                    case "yes":
                        self.exploration.accept()
                    case "no":
                        self._take_counterexample()
                    case "undo":
                        self.exploration.undo()
                    case "quit":
                        return False
                    case _:
                        raise ConlatError(f"{reply!r} is none of y, n, u and q")
            except ConlatError as error:
                _say(f"Refused: {error}.".replace("?.", "?"))
            else:
                return True

    def _take_counterexample(self) -> None:
        name = _ask("Name a counterexample:")
        self.exploration.check_name(name)
        self.exploration.reject(name, split_names(_ask("All its attributes, with commas:")))
