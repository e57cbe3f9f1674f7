#!/usr/bin/env bash
# ShellCheck on all shell code.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

project_files .ci/run '*.sh' ':!:*/lib/*' | xargs -0 -n 4 -P "$CMAKE_BUILD_PARALLEL_LEVEL" shellcheck --external-sources
# The files in lib/ folders share their variables with the scripts that source them.
project_files '*/lib/*.sh' | xargs -0 shellcheck --external-sources --exclude=SC2034,SC2154
