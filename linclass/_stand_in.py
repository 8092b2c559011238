"""Show a widget with a stand-in, which takes its place when no kernel is behind it.

A notebook saves only a widget's id, and the widget ends with its kernel. JupyterLab then shows
"model not found", whatever else that output holds. Saving the widgets' state is no cure: it brings
back controls that do nothing, and the next save drops them. So the stand-in is an output of its
own, whose style sheet shows one of the two. An untrusted notebook has neither styles nor widgets.
"""

import atexit

import ipywidgets
from IPython.display import display

RUN_AGAIN = "This is not running. To start it, run the cells from the top down to this one."

# A widget is hidden only in JupyterLab, where this is tested. Elsewhere it stays under the note.
HTML = """\
<div class="stand-in-{id}"><p><b>{note}</b></p>{still}</div>
<style>
  body:has({live}) .stand-in-{id},
  body:has({live}) .jp-OutputArea-child:has(.stand-in-{id}),
  .jp-OutputArea-child:has(.stand-in-{id}) + .jp-OutputArea-child:not(:has({live})) {{
    display: none;
  }}
</style>"""


class Frame(ipywidgets.VBox):
    def __repr__(self) -> str:
        return ""  # Where this would be shown, the stand-in already is.


def show_with_stand_in(widget: ipywidgets.DOMWidget, note: str, still: str = "") -> None:
    """`note` says how to start the widget, and `still` is what to see meanwhile. Both are HTML."""
    frame = Frame([widget])
    frame.add_class(f"live-{frame.model_id}")
    atexit.register(frame.close)  # JupyterLab does not mark the widgets of a kernel that it ends.
    live = f".live-{frame.model_id}:not(.jupyter-widgets-disconnected)"
    html = HTML.format(id=frame.model_id, live=live, note=note, still=still)
    display({"text/html": html, "text/plain": repr(widget)}, raw=True)
    display(frame)
