// Small systems, and short forms of a run.

#pragma once

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "default_data.hpp"
#include "input/data_file.hpp"
#include "simulation.hpp"

namespace md_test {

inline md::Configuration shipped(const char* name) {
  return md::read_data_file(
      std::filesystem::path(md::default_data).replace_filename(name).string());
}

// In a cube of side 10, with masses 1 and 3; the first atom is on line 11.
inline md::Configuration small(int count, const std::string& sections) {
  std::stringstream in;
  in << "\n"
     << count
     << " atoms\n2 atom types\n0 10 xlo xhi\n0 10 ylo yhi\n0 10 zlo zhi\nMasses\n1 1\n2 3\nAtoms\n"
     << sections;
  return md::read_data(in, "f", std::nullopt);
}

inline md::Result simulate(const md::Configuration& configuration, const std::string& backend,
                           const std::vector<std::string>& arguments) {
  md::Options options = md::parse_options(arguments, md::backend_names());
  options.backend = backend;
  return md::simulate(md::Ranks(), configuration, options, [](const md::Result& /*so_far*/) {});
}

inline std::string error_of(const md::Configuration& configuration, const std::string& backend,
                            const std::vector<std::string>& arguments = {"--steps=0"}) {
  try {
    simulate(configuration, backend, arguments);
  } catch (const md::SharedError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace md_test
