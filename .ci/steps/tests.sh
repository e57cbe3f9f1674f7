#!/usr/bin/env bash
# The README's two commands on Kokkos 3.4, with warnings as errors.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

scripts/test.sh
scripts/demo.sh
