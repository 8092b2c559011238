"""What "Help me" shows, a stage at a time, on the site and in Jupyter.

A stage is open once its key is among a variant's entries, so those are all that needs saving.
"""

from dataclasses import replace
from typing import NamedTuple

from ..parts import Part
from ..problem import Problem, Step
from .markup import Markup, figures


class Stage(NamedTuple):
    """The working of one step, and then the prompt and the part of the next. The last has none."""

    key: str
    html: str
    part: Part | None


def stage_key(step: Step) -> str:
    return f"step-{step.asks.name}"


def stages(problem: Problem, markup: Markup) -> list[Stage]:
    say, steps, working, made = problem.say, problem.steps, "", []
    for k, step in enumerate(steps, 1):
        place = say(f"Step {k} of {len(steps)}", f"Passo {k} di {len(steps)}")
        html = f'{working}<p class="step-number">{place}</p>{markup.block(step.prompt)}'
        part = replace(step.asks, name=stage_key(step), points=0)
        made.append(Stage(part.name, html, part))
        working = markup.block("\n\n".join(step.working))
    closing = say(
        "**That was the last step.** Now try the problem with new numbers, and no help.",
        "**Era l'ultimo passo.** Ora riprova con numeri nuovi, senza aiuto.",
    )
    html = working + figures([problem.draft.solved_picture]) + markup.block(closing)
    return [*made, Stage("steps-end", html, None)]


def mark(problem: Problem, k: int, texts: list[str], markup: Markup) -> tuple[str, bool]:
    """The verdict on a step's entry, and whether to go on to its working and the next step."""
    result = problem.mark_step(k, texts)
    (part,) = result.parts.values()
    verdict = f'<p class="verdict" data-status="{part.status}">{markup.verdict(part)}</p>'
    return verdict + markup.refutation(result), part.status in ("right", "wrong")
