#!/usr/bin/env bash
# ruff and mypy on all Python.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

provide_python_packages
provide_mkdocs
project_files '*.py' | xargs -0 "$python_packages/bin/ruff" check --no-cache
project_files '*.py' | xargs -0 "$python_packages/bin/ruff" format --no-cache --diff
project_files '*.py' | PYTHONPATH=$python_packages:$mkdocs_packages xargs -0 python3 -m mypy --cache-dir "$ci_root/mypy"
