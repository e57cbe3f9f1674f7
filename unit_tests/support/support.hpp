// All the test support, and the library. Include it first.

#pragma once

#include "support/spaces.hpp"

#include "support/buffer.hpp"
#include "support/compare.hpp"
#include "support/items.hpp"
#include "support/launch.hpp"
#include "support/random.hpp"
