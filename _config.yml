title: Linear Classification and Support Vector Machines
author: the linclass authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", _build, course, node_modules]

# For the Colab and Binder links, unless course.toml gives the address. See docs/course.md.
repository:
  url: ""

execute:
  execute_notebooks: cache  # _ext/book/execution.py keys it on the package too.
  exclude_patterns: ["exercises/*", "problems/*"]  # They have no outputs to show. The tests run them.
  stderr_output: error
  timeout: 600

bibtex_bibfiles: [docs/references.bib]

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

sphinx:
  extra_extensions: [sphinx_proof, sphinx.ext.autodoc, sphinx.ext.napoleon, sphinx.ext.viewcode]
  local_extensions:
    book: _ext
  config:
    html_favicon: _static/favicon.svg
    html_theme_options:
      home_page_in_toc: true
      use_fullscreen_button: false
      use_download_button: false  # It offers the source, in which a sheet is blank.
      navigation_with_keys: false  # The arrow keys move the points of a live figure.
      pygments_light_style: github-light-high-contrast
      pygments_dark_style: github-dark-high-contrast
    html_context: {default_mode: auto}
    myst_heading_anchors: 3
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    default_role: code
    add_module_names: false
    autodoc_member_order: bysource
    autodoc_typehints: none
    autodoc_inherit_docstrings: false
    napoleon_use_ivar: true
    strip_signature_backslash: true  # Keeps the underscore that ends a fitted attribute.
    toc_object_entries: false
    nb_execution_raise_on_error: true
    nb_code_prompt_show: Show the drawing code
    nb_code_prompt_hide: Hide the drawing code
    # The site has no kernel, so it shows a live figure's HTML and not its Jupyter widget.
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides: [[html, application/vnd.jupyter.widget-view+json, null]]
