"""Mark a class: `linclass grade`, `export` and `totals`. Start reading at `commands`.

    intake      a download, into each student's code
    marking     which work to run, and its verdicts; the code itself runs in the `sandbox`
    record      marks.json, which holds those verdicts, and the journal of a run
    class_list  the record joined with the roster, which `platforms` reads: a row for each student
    decisions   overrides and typed grades, applied to those rows: the results
    reports     every other file, as a function of the results
    term        the results of sheets and the marks of exams, added up

`storage` reads and writes tables, and changes a folder all at once.
"""
