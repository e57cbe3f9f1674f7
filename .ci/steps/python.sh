#!/usr/bin/env bash
# ruff on all Python, and mypy on all but the tests.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

install_checkers() { quietly python3 -m pip install --only-binary=:all: --target "$1" ruff==0.14.0 mypy==1.18.2; }
once "$ci_root/python" install_checkers
project_files '*.py' | xargs -0 "$ci_root/python/bin/ruff" check --no-cache
project_files '*.py' | xargs -0 "$ci_root/python/bin/ruff" format --no-cache --diff
PYTHONPATH=$ci_root/python python3 -m mypy --cache-dir "$ci_root/mypy"
