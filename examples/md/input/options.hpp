// The command line of the example.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace md {

constexpr std::int64_t max_replicate = 1290;  // the cube of one more passes the limit on atoms
constexpr std::int64_t max_steps = 1000000000;

struct Options {
  std::string data;     // the shipped liquid unless --data is given
  std::string backend;  // in lower case
  std::string write;    // empty for none
  std::string rdf;      // empty for none
  double cutoff = 2.5;
  std::int64_t steps = 100;
  std::int64_t thermo = 0;  // 0 for the first and the last step only
  std::int64_t replicate = 1;
  std::optional<std::int64_t> rebuild_every;  // without it, once an atom has moved half the skin
  bool exact = false;
  bool help = false;
  std::vector<std::string> for_kokkos;  // every --kokkos-* argument, as typed
};

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// `arguments` leaves out the program's name; `backends` names those of this build, the default
// first.
// Throws UsageError. One thread at a time may call it, since getopt_long has global state.
Options parse_options(const std::vector<std::string>& arguments,
                      const std::vector<std::string>& backends);

std::string usage(const std::vector<std::string>& backends);

}  // namespace md
