#!/usr/bin/env bash
# Builds the documentation site in build/site, with warnings and broken links as errors. See docs/building.md.
set -euo pipefail
# shellcheck source=scripts/lib/project.sh
source "$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/lib/project.sh"

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
  printf '%s\n' "Usage: $0 [serve]" "Builds the documentation site. With 'serve', shows it on this machine instead."
  exit
fi
[[ $# -le 1 && ${1:-serve} == serve ]] || die "the only argument is serve."
python3 -m pip --version >/dev/null 2>&1 || die "the site needs python3 with pip (Debian: python3-pip)."

provide_mkdocs
cd -- "$source_root"
export PYTHONPATH=$mkdocs_packages PYTHONDONTWRITEBYTECODE=1
(($# == 0)) || exec python3 -m mkdocs serve
python3 -m mkdocs build --site-dir "$build_root/site"
say "The site is in $build_root/site"
