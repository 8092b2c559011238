"""Mark a class: the machinery behind `linclass grade`, `export` and `totals`.

`files` and `layouts` find what was handed in, and by whom. `marking` has `runner` run it, and the
verdicts go into the `record`. `standings` joins the record with the teacher's roster and
`overrides`, and `exports` derives every output from that. `commands` takes these steps in order.
"""
