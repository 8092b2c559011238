"""A second build runs only what may have changed, and leaves no stale number."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from support.work import ROOT

PAGE = """---
jupytext: {{text_representation: {{extension: .md, format_name: myst}}}}
kernelspec: {{display_name: Python 3, language: python, name: python3}}
---
# {name}

{text}

```{{code-cell}} ipython3
import linclass
open("ran", "a").write("{name}")
print("value", end=" ", flush=True)  # A kernel may send a line in pieces, at any time.
print(linclass.VALUE)
```
"""


def test_only_what_changed_runs_again(tmp_path):
    for folder in ("_ext", "linclass", "linclass_course", "lessons", "exercises", "problems"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: a\nchapters: [{file: b}]")
    (tmp_path / "a.md").write_text(PAGE.format(name="a", text="See {eq}`eq-b`."))
    (tmp_path / "b.md").write_text(PAGE.format(name="b", text="$$ b $$ (eq-b)"))
    scripts = Path(sys.executable).parent
    environment = {"PATH": str(scripts), "PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1", "CI": ""}
    environment["LINCLASS_PLAIN"] = ""

    def build_after(file, old, new):
        """The pages that ran, and the first one's HTML."""
        text = (tmp_path / file).read_text(encoding="utf-8")
        assert old in text
        (tmp_path / file).write_text(text.replace(old, new), encoding="utf-8")
        (tmp_path / "ran").write_text("")
        command = [scripts / "jupyter-book", "build", tmp_path, "--quiet"]
        subprocess.run(command, env=os.environ | environment, check=True)
        page = (tmp_path / "_build/html/a.html").read_text(encoding="utf-8")
        return "".join(sorted((tmp_path / "ran").read_text())), page

    ran, page = build_after("linclass/__init__.py", "__all__ =", "VALUE = 1\n__all__ =")
    assert ran == "ab" and "value 1" in page and ">(1)</a>" in page
    (tmp_path / "linclass_course/gradebook/new.py").write_text("# No lesson depends on this.")
    ran, page = build_after("b.md", "$$ b", "$$ c $$ (eq-c)\n\n$$ b")
    assert ran == "" and ">(2)</a>" in page
    (tmp_path / "course.toml").write_text('title = "My course"')
    ran, page = build_after("a.md", "import linclass", ":tags: [remove-output]\nimport linclass")
    assert ran == "a" and "value 1" not in page
    assert b"My course" in (tmp_path / "_build/html/b.html").read_bytes()
    ran, _ = build_after("linclass/__init__.py", "VALUE = 1", "VALUE = 2")
    assert ran == "ab" and b"value 2" in (tmp_path / "_build/html/b.html").read_bytes()
