// A system of atoms as a data file describes it, on the host.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace md {

constexpr std::int64_t max_atoms =
    std::numeric_limits<int>::max() - 1;  // atoms are numbered with int
constexpr int max_image = 1000000000;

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
  std::array<int, 3> image{};
};

struct TypeLabel {
  std::int64_t type = 0;
  std::string name;
  std::int64_t line = 0;  // in the data file
};

struct PairCutoff {
  double value = 0.0;
  std::string text;       // as the data file spells it
  std::int64_t line = 0;  // the first that has it
};

struct Configuration {
  std::string file;
  std::array<Bounds, 3> box;
  std::vector<double> masses;     // by type - 1
  std::vector<TypeLabel> labels;  // by rising type
  std::vector<AtomRecord> atoms;  // by rising id, so that the order of the lines changes no result
  std::optional<PairCutoff> cutoff;  // if the pair coefficients give one
};

inline std::int64_t replicated_count(const Configuration& unit, std::int64_t copies) {
  return static_cast<std::int64_t>(unit.atoms.size()) * copies * copies * copies;
}

inline double sphere_volume(double radius) {
  return 4.0 / 3.0 * 3.14159265358979324 * radius * radius * radius;
}

}  // namespace md
