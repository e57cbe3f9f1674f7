// The one place that holds the version; CMake reads it from here.
#pragma once

#define TEAMPRIM_VERSION_MAJOR 0
#define TEAMPRIM_VERSION_MINOR 2
#define TEAMPRIM_VERSION_PATCH 0

/// For comparisons: 1.2.3 is 10203.
#define TEAMPRIM_VERSION \
  (TEAMPRIM_VERSION_MAJOR * 10000 + TEAMPRIM_VERSION_MINOR * 100 + TEAMPRIM_VERSION_PATCH)
