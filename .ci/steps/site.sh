#!/usr/bin/env bash
# The documentation site builds, with warnings and broken links as errors.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

scripts/site.sh
