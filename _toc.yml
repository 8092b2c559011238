format: jb-book
root: index
parts:
  - caption: The lectures, step by step
    chapters:
      - file: walkthrough/it/index
        sections:
          - glob: walkthrough/it/[0-9]*
          - file: walkthrough/it/figures
      - file: walkthrough/en/index
        sections:
          - glob: walkthrough/en/[0-9]*
          - file: walkthrough/en/figures
  - caption: Geometry
    numbered: 1
    chapters:
      - file: lessons/01-vectors
      - file: lessons/02-hyperplanes
  - caption: Linear classification
    numbered: 1
    chapters:
      - file: lessons/03-classification
      - file: lessons/04-three-approaches
      - file: lessons/05-multiclass
      - file: lessons/06-beyond-lines
  - caption: Support vector machines
    numbered: 1
    chapters:
      - file: lessons/07-margins
      - file: lessons/08-canonical-hyperplane
      - file: lessons/09-why-wide-margins
      - file: lessons/10-primal
      - file: lessons/11-dual
      - file: lessons/12-soft-margin
      - file: lessons/13-kernels
      - file: lessons/14-smo
      - file: lessons/15-in-practice
      - file: lessons/16-rare-classes
  - caption: Practice
    chapters:
      - file: revision/progress
      - file: problems/index
        sections:
          - glob: problems/[0-9]*
      - file: exercises/index
        sections:
          - file: exercises/01-vectors
          - file: exercises/02-hyperplanes
          - file: exercises/03-classification
          - file: exercises/04-three-approaches
          - file: exercises/05-multiclass
          - file: exercises/06-beyond-lines
          - file: exercises/07-margins
          - file: exercises/08-canonical-hyperplane
          - file: exercises/09-why-wide-margins
          - file: exercises/10-primal
          - file: exercises/11-dual
          - file: exercises/12-soft-margin
          - file: exercises/13-kernels
          - file: exercises/14-smo
          - file: exercises/15-in-practice
          - file: exercises/16-rare-classes
          - file: exercises/A1-linear-classifiers
          - file: exercises/A2-margins-and-duality
          - file: exercises/A3-kernel-machines
      - file: project
  - caption: Revision
    chapters:
      - file: revision/plans
      - file: revision/mock-1
      - file: revision/mock-2
      - file: revision/oral
  - caption: Reference
    chapters:
      - file: docs/notation
      - file: docs/formulas
      - file: docs/glossary
      - file: docs/lectures
      - file: docs/bibliography
      - file: docs/api
      - file: docs/running
      - file: docs/index
        sections:
          - file: docs/teaching
          - file: docs/course
          - file: docs/platforms
          - file: docs/exams
          - file: docs/sheets
          - file: docs/marking
          - file: docs/results
          - file: docs/publishing
          - file: docs/contributing
          - file: docs/benchmarks
