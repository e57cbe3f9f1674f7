#!/usr/bin/env bash
# ruff on all Python, mypy on all but the tests, and the test of the plots, which scripts/test.sh may leave out.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

packages=(ruff==0.14.0 mypy==1.18.2 matplotlib==3.10.7)
install_packages() { quietly python3 -m pip install --only-binary=:all: --target "$1" "${packages[@]}"; }
installed=$ci_root/python-$(echo "${packages[@]}" | fingerprint)
once "$installed" install_packages
project_files '*.py' | xargs -0 "$installed/bin/ruff" check --no-cache
project_files '*.py' | xargs -0 "$installed/bin/ruff" format --no-cache --diff
PYTHONPATH=$installed python3 -m mypy --cache-dir "$ci_root/mypy"
PYTHONPATH=$installed:scripts python3 -B unit_tests/scripts/plots_test.py
