#include "input/options.hpp"

#include <algorithm>
#include <cstddef>

#include "default_data.hpp"
#include "input/words.hpp"

namespace md {
namespace {

[[noreturn]] void refuse(const std::string& option, const std::string& value, const std::string& wanted) {
  throw UsageError(option + " needs " + wanted + ", not " + quote(value));
}

void set_option(Options& options, const std::string& option, const std::string& value,
                const std::vector<std::string>& backends) {
  if (option == "--data") {
    if (value.empty()) refuse(option, value, "a file name");
    options.data = value;
  } else if (option == "--cutoff") {
    options.cutoff = to_real(value).value_or(0.0);
    if (options.cutoff <= 0.0) refuse(option, value, "a positive number");
  } else if (option == "--replicate") {
    options.replicate = to_integer(value).value_or(0);
    if (options.replicate < 1 || options.replicate > max_replicate) {
      refuse(option, value, "a whole number from 1 to " + std::to_string(max_replicate));
    }
  } else if (option == "--steps") {
    if (to_integer(value) != 0) refuse(option, value, "the value 0 (the example does not move the atoms)");
  } else {
    options.backend = lower_case(value);
    if (std::find(backends.begin(), backends.end(), options.backend) == backends.end()) {
      refuse(option, value, "one of the back ends that this build's Kokkos has (" + join(backends, ", ") + ")");
    }
  }
}

bool takes_value(const std::string& option) {
  return option == "--data" || option == "--cutoff" || option == "--replicate" || option == "--steps" ||
         option == "--backend";
}

bool starts_with(const std::string& text, const std::string& start) { return text.rfind(start, 0) == 0; }

}  // namespace

Options parse_options(const std::vector<std::string>& arguments, const std::vector<std::string>& backends) {
  Options options;
  options.data = default_data;
  options.backend = backends.at(0);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const std::size_t equals = argument.find('=');
    const std::string option = argument.substr(0, equals);
    if (argument == "--help" || argument == "-h") {
      options.help = true;
      break;
    }
    if (starts_with(argument, "--kokkos-")) {
      options.for_kokkos.push_back(argument);
    } else if (!starts_with(argument, "-")) {
      throw UsageError("unexpected argument " + quote(argument) + "; name a data file with --data FILE");
    } else if (!takes_value(option)) {
      throw UsageError("unknown option " + quote(argument));
    } else if (equals != std::string::npos) {
      set_option(options, option, argument.substr(equals + 1), backends);
    } else if (i + 1 < arguments.size() && !starts_with(arguments[i + 1], "--")) {
      set_option(options, option, arguments[++i], backends);
    } else {
      throw UsageError(option + " needs a value");
    }
  }
  return options;
}

std::string usage(const std::vector<std::string>& backends) {
  return "Usage: teamprim_md [options]\n"
         "\n"
         "Reads a LAMMPS data file, builds sorted neighbour lists with teamprim, and evaluates the\n"
         "Lennard-Jones system (epsilon = sigma = 1, skin 0.3, periodic box).\n"
         "\n"
         "  --data FILE      an atom_style atomic data file (default: a liquid of 2048 atoms)\n"
         "  --cutoff R       range of the potential (default: 2.5)\n"
         "  --replicate K    K x K x K copies of the system (default: 1)\n"
         "  --steps N        time steps; only 0 is supported\n"
         "  --backend NAME   one of: " +
         join(backends, ", ") + " (default: " + backends.at(0) +
         ")\n"
         "  --kokkos-...     passed to Kokkos; --kokkos-help lists them\n"
         "  --help           print this text\n";
}

}  // namespace md
