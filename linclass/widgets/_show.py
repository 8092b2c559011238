"""The stand-in of a live figure, for any other widget."""

import ipywidgets

from .._stand_in import RUN_AGAIN, show_with_stand_in


def show(widget: ipywidgets.DOMWidget) -> None:
    """Display sliders, or any widget, so that a reopened notebook says how to start them again.

    Without this, JupyterLab shows an error in their place. A live figure does it by itself.
    """
    show_with_stand_in(widget, RUN_AGAIN)
