"""A problem as a form in Jupyter."""

from collections.abc import Callable
from html import escape
from itertools import count

import ipywidgets as w

from linclass._stand_in import show_with_stand_in

from ..catalogue import draw, first_light
from ..marking.marks import Result, rests_on
from ..parts import Part
from ..problem import Problem
from . import help, notices, saving
from .controls import MARKUP, PartBox
from .markup import STYLE, how_to_type
from .saving import Entries


class Form(w.VBox):
    """`problem` is the variant on show, and `result` its marks, or None if an entry has changed.

    A form that was given its seed is not `resumed`: the next one with no seed ignores its place.
    """

    def __init__(self, problem: Problem, resumed: bool) -> None:
        super().__init__()
        self.add_class("linclass-problem")
        self._resumed = resumed
        self._open(problem)

    def __repr__(self) -> str:
        return f"<{self.problem.name}: a form for Jupyter>"

    def _ipython_display_(self) -> None:
        show_with_stand_in(self, notices.NOT_RUNNING)

    def _open(self, problem: Problem) -> None:
        self._checked: tuple[Entries, Result] | None = None
        self._checked_steps: dict[int, tuple[list[str], str]] = {}  # The texts, and their verdict.
        try:
            self._saved, notice = saving.load(problem), ""
        except saving.CannotRead as error:
            self._saved, notice = saving.blank(problem), notices.not_saved(problem, error)
        self._show(problem, self._saved)
        self._notice.value = notice

    def _show(self, problem: Problem, entries: Entries) -> None:
        self.problem, say = problem, problem.say
        self._boxes: dict[str, PartBox] = {}
        self._stages, self._help = help.stages(problem, MARKUP), w.VBox()
        self._outcome, self._notice = w.HTML(), w.HTML()
        buttons = [
            _button(say("Check", "Verifica"), self._check),
            _button(say("Help me", "Aiutami"), self._go_on, 0),
            _button(say("Try another", "Provane un altro"), self._try_another),
            _button(say("Italiano", "English"), self._translate),
        ]
        buttons[0].button_style = "primary"
        summary = say("Worked solution", "Soluzione svolta")
        self.children = [
            w.HTML(f"<style>{STYLE}</style><h3>{escape(problem.draft.title)}</h3>"),
            w.HTML(MARKUP.statement(problem)),
            *(self._box(part, entries) for part in problem.draft.parts),
            w.HTML(f"<small>{how_to_type(say)}</small>"),
            w.HBox(buttons),
            self._notice,
            self._outcome,
            self._help,
            w.HTML(f"<details><summary>{summary}</summary>{MARKUP.solution(problem)}</details>"),
        ]
        for k, stage in enumerate(self._stages):
            if stage.key in entries:
                self._open_stage(k, entries)
        self._show_marks()

    def _box(self, part: Part, entries: Entries) -> PartBox:
        texts = entries.get(part.name) or [""] * len(part.fields())
        self._boxes[part.name] = PartBox(part, texts, self.problem.say, self._changed)
        return self._boxes[part.name]

    def _entries(self) -> Entries:
        opened = self._stages[: len(self._help.children)]
        return {stage.key: [] for stage in opened} | {k: x.texts for k, x in self._boxes.items()}

    def _open_stage(self, k: int, entries: Entries) -> None:
        """Show this stage of the help, if it is the next."""
        if k != len(self._help.children):
            return
        stage, say = self._stages[k], self.problem.say
        children = [w.HTML(stage.html)]
        if stage.part:
            check = _button(say("Check this step", "Verifica il passo"), self._check_step, k)
            show = _button(say("Show me", "Mostramelo"), self._go_on, k + 1)
            children += [self._box(stage.part, entries), w.HBox([check, show])]
        self._help.children += (w.VBox(children),)

    def _go_on(self, k: int) -> None:
        self._open_stage(k, {})
        self._changed()

    def _check_step(self, k: int) -> None:
        texts = self._boxes[self._stages[k].key].texts
        verdict, is_over = help.mark(self.problem, k, texts, MARKUP)
        self._checked_steps[k] = texts, verdict
        self._go_on(k + 1 if is_over else k)

    def _changed(self) -> None:
        self._show_marks()
        self._save()

    def _check(self) -> None:
        entries = {name: self._boxes[name].texts for name in self.problem.answers}
        self._checked = entries, self.problem.mark(entries)
        self._changed()

    def _try_another(self) -> None:
        # The next seed and not a random one, so that a variant can be found again with no file.
        self._open(
            first_light(self.problem.name, count(self.problem.seed + 1), self.problem.language)
        )
        self._save()

    def _translate(self) -> None:
        problem = draw(self.problem.name, self.problem.seed, self.problem.say("it", "en"))
        if self._checked:
            judged, _ = self._checked
            self._checked = judged, problem.mark(judged)
        for k, (texts, _) in self._checked_steps.items():
            verdict, _ = help.mark(problem, k, texts, MARKUP)
            self._checked_steps[k] = texts, verdict
        self._show(problem, self._entries())
        self._save()

    def _show_marks(self) -> None:
        """Show only those that still fit the entries."""
        self.result: Result | None = None
        entries, verdicts, outcome = self._entries(), {}, ""
        for k, (texts, verdict) in self._checked_steps.items():
            if entries[key := self._stages[k].key] == texts:
                verdicts[key] = verdict
        if self._checked:
            judged, result = self._checked
            for name, sources in rests_on(self.problem.draft.parts, result).items():
                if all(entries[source] == judged[source] for source in sources):
                    verdicts[name] = MARKUP.verdict(result.parts[name])
            if entries | judged == entries:
                self.result, outcome = result, MARKUP.outcome(result, self.problem.say)
        for name, box in self._boxes.items():
            box.verdict.value = verdicts.get(name, "")
        self._outcome.value = outcome

    def _save(self) -> None:
        entries = self._entries()
        try:
            saving.save(self.problem, entries, replacing=self._saved, resume_here=self._resumed)
        except (saving.CannotRead, saving.ChangedElsewhere, OSError) as error:
            self._notice.value = notices.not_saved(self.problem, error)
        else:
            self._saved, self._notice.value = entries, notices.saved(self.problem)


def _button(words: str, action: Callable[..., None], *arguments: int) -> w.Button:
    button = w.Button(description=words)
    button.on_click(lambda _: action(*arguments))
    return button
