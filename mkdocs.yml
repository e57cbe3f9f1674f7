# The documentation site. scripts/site.sh builds it.
site_name: teamprim
site_description: CUB-style parallel primitives for Kokkos teams
use_directory_urls: false
hooks: [scripts/site_pages.py]
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  features: [content.code.copy, search.highlight]
extra_css: [site.css]
plugins:
  - search:
      separator: '[\s,:;!=\[\]()<>"`/]+|\.(?!\d)|&[lg]t;'
markdown_extensions:
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      # The anchors that a repository's host gives the plain files.
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

nav:
  - Overview: index.md
  - tutorial.md
  - installing.md
  - porting.md
  - Reference:
      - All names: reference/README.md
      - reference/views.md
      - reference/teams.md
      - reference/tiles.md
      - reference/tags.md
      - reference/reduce.md
      - reference/scan.md
      - reference/select.md
      - reference/sort.md
      - reference/search.md
      - reference/histogram.md
      - reference/neighbours.md
      - reference/particles.md
      - reference/sparse.md
      - reference/sequences.md
      - reference/operators.md
      - reference/helpers.md
  - contracts.md
  - Guides:
      - Exact sums: exact.md
      - md-patterns.md
      - lammps.md
      - sparta.md
      - md-example.md
  - backends.md
  - performance.md
  - changelog.md
  - building.md
  - architecture.md
