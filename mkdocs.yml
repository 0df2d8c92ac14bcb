site_name: conlat
site_description: Formal Concept Analysis for Python and the command line
use_directory_urls: false  # so that the site also opens from a folder
hooks: [docs/reference/generate.py]
exclude_docs: "*.py*"

theme:
  name: readthedocs
  highlightjs: false  # so that a page loads nothing from the network
  navigation_depth: 3
extra_css: [tables.css]

markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: numpy
            # Types stand in the signatures, and one entry may serve a group of keyword arguments.
            docstring_options: {warn_unknown_params: false, warn_missing_types: false}
            docstring_section_style: list
            filters: ["!^_", "!^(to|from)_state$"]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: true
            show_root_heading: true
            show_source: false

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - index.md
  - Start:
      - Contexts, concepts and lattices: start.md
      - A spreadsheet: guides/spreadsheet.md
      - Shopping baskets: guides/baskets.md
      - A questionnaire: guides/questionnaire.md
      - Coming from other libraries: other-libraries.md
  - Data:
      - formats.md
      - scaling.md
  - Theories:
      - constraints.md
      - update.md
      - reduction.md
      - Implications and association rules: rules.md
      - Three-way lattices and decision rules: three-way.md
      - triadic.md
      - fuzzy.md
  - Results:
      - drawing.md
      - measures.md
      - large.md
  - Reference:
      - reference/python.md
      - reference/commands.md
      - limits.md
      - papers.md
      - architecture.md
  - Performance:
      - Concepts and covers: performance.md
      - Beyond memory, clusters and estimates: performance/large.md
      - Constraints, updates and reduction: performance/constraints.md
      - Drawing: performance/drawing.md
      - Every function and command: performance/everything.md
      - Files: performance/files.md
      - Fuzzy concepts: performance/fuzzy.md
      - Measures: performance/measures.md
      - Rules: performance/rules.md
      - Three-way lattices: performance/three-way.md
      - Triadic concepts: performance/triadic.md
