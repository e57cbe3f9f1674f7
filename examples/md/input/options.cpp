#include "input/options.hpp"

#include <getopt.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "default_data.hpp"
#include "input/words.hpp"

namespace md {
namespace {

// For an option with a value, getopt_long returns 0 and its place in this table.
constexpr option long_options[] = {
    {"data", required_argument, nullptr, 0},      {"cutoff", required_argument, nullptr, 0},
    {"replicate", required_argument, nullptr, 0}, {"steps", required_argument, nullptr, 0},
    {"thermo", required_argument, nullptr, 0},    {"rebuild-every", required_argument, nullptr, 0},
    {"write", required_argument, nullptr, 0},     {"rdf", required_argument, nullptr, 0},
    {"backend", required_argument, nullptr, 0},   {"exact", no_argument, nullptr, 'x'},
    {"help", no_argument, nullptr, 'h'},          {}};
// Arguments stay in their order, a missing value has a code of its own, and -h is --help.
constexpr const char* short_options = "-:h";
constexpr int not_an_option = 1;
constexpr int value_missing = ':';

[[noreturn]] void refuse(const std::string& option, const std::string& value,
                         const std::string& wanted) {
  throw UsageError(option + " needs " + wanted + ", not " + quote(value));
}

std::int64_t whole_number(const std::string& option, const std::string& value, std::int64_t least,
                          std::int64_t most) {
  const std::int64_t number = to_integer(value).value_or(least - 1);
  if (number < least || number > most) {
    refuse(option, value,
           "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return number;
}

void set_option(Options& options, const std::string& option, const std::string& value,
                const std::vector<std::string>& backends) {
  if (option == "--cutoff") {
    options.cutoff = to_real(value).value_or(0.0);
    if (options.cutoff <= 0.0) refuse(option, value, "a positive number");
  } else if (option == "--replicate") {
    options.replicate = whole_number(option, value, 1, max_replicate);
  } else if (option == "--steps") {
    options.steps = whole_number(option, value, 0, max_steps);
  } else if (option == "--thermo") {
    options.thermo = whole_number(option, value, 0, max_steps);
  } else if (option == "--rebuild-every") {
    options.rebuild_every = whole_number(option, value, 1, max_steps);
  } else if (option == "--backend") {
    options.backend = lower_case(value);
    if (std::find(backends.begin(), backends.end(), options.backend) == backends.end()) {
      refuse(option, value,
             "one of the back ends that this build's Kokkos has (" + join(backends, ", ") + ")");
    }
  } else {
    if (value.empty()) refuse(option, value, "a file name");
    (option == "--data" ? options.data : option == "--write" ? options.write : options.rdf) = value;
  }
}

// Pipes and devices do not count: what goes to them replaces nothing.
bool same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (a.empty() || b.empty() || fs::is_other(a, error)) return false;
  const auto full = [&](const std::string& name) {
    return fs::weakly_canonical(fs::absolute(name, error), error);
  };
  return full(a) == full(b) && !error;
}

// An installed program takes the file from its own prefix, wherever that has moved.
std::string shipped_liquid() {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path prefix = fs::read_symlink("/proc/self/exe", error).parent_path().parent_path();
  const fs::path installed = prefix / "share/teamprim/examples/md/data/liquid.data";
  return !error && fs::exists(installed, error) ? installed.string() : default_data;
}

bool starts_with(const std::string& text, const std::string& start) {
  return text.rfind(start, 0) == 0;
}

}  // namespace

Options parse_options(const std::vector<std::string>& arguments,
                      const std::vector<std::string>& backends) {
  Options options;
  options.data = shipped_liquid();
  options.backend = backends.at(0);
  std::vector<std::string> words{"teamprim_md"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv = c_arguments(words);
  const auto argc = static_cast<int>(words.size());

  optind = 0;  // makes getopt_long start afresh
  for (int next = 1; next < argc; next = optind) {
    const std::string& argument = words[next];
    const std::string name = argument.substr(0, argument.find('='));
    int place = -1;
    const int code = getopt_long(argc, argv.data(), short_options, long_options, &place);
    if (code == 'h' && (argument == "-h" || argument == "--help")) {
      options.help = true;
      return options;
    }
    if (starts_with(argument, "--kokkos-")) {
      options.for_kokkos.push_back(argument);
    } else if (argument == "--exact") {
      options.exact = true;
    } else if (name == "--exact") {
      throw UsageError("--exact takes no value");
    } else if (code == not_an_option) {
      throw UsageError("unexpected argument " + quote(argument) +
                       "; name a data file with --data FILE");
    } else if (code == value_missing ||
               (code == 0 && name == argument && starts_with(optarg, "--"))) {
      throw UsageError(name + " needs a value");
    } else if (code == 0 && name.substr(2) == long_options[place].name) {
      set_option(options, name, optarg, backends);
    } else {
      // Also an abbreviation, which a new option could make ambiguous.
      throw UsageError("unknown option " + quote(argument));
    }
  }
  if (same_file(options.rdf, options.data))
    throw UsageError("--rdf would overwrite the data file " + quote(options.data));
  if (same_file(options.rdf, options.write))
    throw UsageError("--write and --rdf name the same file");
  return options;
}

std::string usage(const std::vector<std::string>& backends) {
  return "Usage: teamprim_md [options]\n"
         "\n"
         "Reads a LAMMPS data file, and runs the Lennard-Jones system at constant energy with "
         "teamprim\n"
         "(lj units, epsilon = sigma = 1, periodic box, time step 0.005, skin 0.3).\n"
         "\n"
         "  --data FILE        an atom_style atomic data file (default: a liquid of 2048 atoms)\n"
         "  --cutoff R         range of the potential (default: 2.5)\n"
         "  --replicate K      K x K x K copies of the system (default: 1)\n"
         "  --steps N          time steps (default: 100)\n"
         "  --thermo N         print a row every N steps (default: the first and the last step "
         "only)\n"
         "  --rebuild-every N  new neighbour lists every N steps, as in benchmarks; this can miss "
         "pairs\n"
         "                     (default: whenever an atom has moved more than half the skin)\n"
         "  --exact            the same bits on every back end and any number of ranks; slower\n"
         "  --write FILE       save the final state as a LAMMPS data file\n"
         "  --rdf FILE         save the final state's pair distribution\n"
         "  --backend NAME     one of: " +
         join(backends, ", ") + " (default: " + backends.at(0) +
         ")\n"
         "  --kokkos-...       passed to Kokkos; --kokkos-help lists them\n"
         "  --help             print this text\n";
}

}  // namespace md
