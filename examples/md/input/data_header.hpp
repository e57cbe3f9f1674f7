// The lines of a LAMMPS data file from its title up to its first section.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "input/configuration.hpp"
#include "input/line_reader.hpp"

namespace md {

struct DataHeader {
  std::int64_t atoms = 0;
  std::int64_t types = 0;
  std::array<Bounds, 3> box;
};

// Leaves `reader` at the first section's name. A file's size in bytes, where known, bounds its
// counts.
DataHeader read_header(LineReader& reader, std::optional<std::uintmax_t> file_size);

// Whether the reader's line names a section of the format, be it one that atom_style atomic has or
// not.
bool at_section_name(const LineReader& reader);

}  // namespace md
