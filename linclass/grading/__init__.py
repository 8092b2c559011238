"""Mark a class: the machinery behind `linclass grade`.

`submissions` and `cells` read what was handed in. `runner` watches over the `worker` process that
runs it. `marking` asks for the verdict on what comes back, and `results` writes it down.
"""
