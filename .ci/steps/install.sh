#!/usr/bin/env bash
# Installs the Debian 12 packages that the other steps use. Needs root.
set -euo pipefail

# A broken source of someone else's is no reason to stop: the installation fails if Debian's is the broken one.
apt-get -q -o Acquire::Retries=3 update || echo "apt-get update reported errors; going on."
DEBIAN_FRONTEND=noninteractive apt-get -q -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300 install --yes \
  --no-install-recommends ca-certificates clang-22 clang-format-14 clang-tidy-22 clang-tools-22 cmake \
  debian-archive-keyring g++ git libbenchmark-dev libclang-rt-22-dev libgmock-dev libgtest-dev libhwy-dev libomp-22-dev \
  libopenmpi-dev lld-22 ninja-build nlohmann-json3-dev openmpi-bin python3-pip shellcheck
