// Evaluates a Lennard-Jones system from a LAMMPS data file. See docs/md-example.md.

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <exception>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

#include "input/data_file.hpp"
#include "input/options.hpp"
#include "simulation.hpp"

namespace {

void print(const md::Result& result) {
  const md::Thermo& thermo = result.thermo;
  std::cout << "Back end: " << result.backend << "\nAtoms: " << result.atoms << "\nStep Temp E_pair TotEng Press\n"
            << std::setw(8) << 0 << std::setprecision(12) << ' ' << thermo.temperature << ' ' << thermo.pair_energy
            << ' ' << thermo.total_energy << ' ' << thermo.pressure << "\nPairs: " << result.pairs << '\n'
            << std::fixed << std::setprecision(6);
  for (const md::Timing& timing : result.timings) {
    std::cout << "Time for " << timing.phase << ": " << timing.seconds << " s\n";
  }
}

void run(md::Options options) {
  const Kokkos::Timer timer;
  const md::Configuration configuration = md::read_data_file(options.data);
  const md::Timing reading{"reading", timer.seconds()};
  for (const std::string& warning : configuration.warnings) std::cerr << "teamprim_md: warning: " << warning << '\n';

  // Kokkos sees its own options only: it would also act on a data file named --help.
  std::string program = "teamprim_md";
  std::vector<char*> arguments{program.data()};
  for (std::string& argument : options.for_kokkos) arguments.push_back(argument.data());
  auto count = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  const Kokkos::ScopeGuard kokkos(count, arguments.data());
  // Kokkos removes the options that it knows. Old versions say nothing about the rest.
  for (int i = 1; i < count; ++i) std::cerr << "teamprim_md: warning: Kokkos ignores " << arguments.at(i) << '\n';

  md::Result result = md::simulate(configuration, options);
  result.timings.insert(result.timings.begin(), reading);
  print(result);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> backends = md::backend_names();
    const md::Options options = md::parse_options({argv + std::min(argc, 1), argv + argc}, backends);
    if (options.help) {
      std::cout << md::usage(backends);
    } else {
      run(options);
    }
    if (std::cout.flush()) return 0;
    std::cerr << "teamprim_md: error: cannot write the output\n";
  } catch (const md::UsageError& error) {
    std::cerr << "teamprim_md: error: " << error.what() << "\nTry --help.\n";
    return 2;
  } catch (const std::exception& error) {
    std::cerr << "teamprim_md: error: " << error.what() << '\n';
  }
  return 1;
}
