#!/usr/bin/env bash
# The README's two commands on Kokkos 3.4, with warnings as errors. The simulator takes an H100's shapes.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

provide_python_packages
PYTHONPATH=$python_packages scripts/test.sh
scripts/demo.sh
