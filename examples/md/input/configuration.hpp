// A system of atoms as a data file describes it, on the host.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace md {

constexpr std::int64_t max_atoms = std::numeric_limits<int>::max() - 1;  // the most teams in one launch

struct Bounds {
  double lo = 0.0;
  double hi = 0.0;
  std::int64_t line = 0;  // in the data file
};

struct AtomRecord {
  std::int64_t id = 0;
  std::int64_t type = 0;
  std::int64_t line = 0;  // in the data file
  double mass = 0.0;
  std::array<double, 3> position{};  // inside the box
  std::array<double, 3> velocity{};
};

struct Configuration {
  std::string file;
  std::array<Bounds, 3> box;
  std::vector<AtomRecord> atoms;  // by rising id, so that the order of the lines changes no result
  std::vector<std::string> warnings;
};

}  // namespace md
