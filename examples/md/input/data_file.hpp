// Reads LAMMPS data files of atom_style atomic. Whatever it cannot take is an InputError with file,
// line and cause. Memory follows the lines that are really there, never a count in the header.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

#include "input/configuration.hpp"
#include "input/line_reader.hpp"

namespace md {

Configuration read_data_file(const std::string& file);

// `file` is the name for messages. A pipe has no `file_size`.
Configuration read_data(std::istream& in, const std::string& file,
                        std::optional<std::uintmax_t> file_size);

}  // namespace md
