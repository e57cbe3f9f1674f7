// Molecular dynamics of a Lennard-Jones system from a LAMMPS data file. See docs/md-example.md.

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <exception>
#include <iomanip>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "input/data_file.hpp"
#include "input/options.hpp"
#include "input/words.hpp"
#include "output/formats.hpp"
#include "output/whole_file.hpp"
#include "ranks/first_rank.hpp"
#include "ranks/resources.hpp"
#include "simulation.hpp"

namespace {

// In one piece, so that the lines of several ranks do not mix.
void say(const std::string& message) { std::cerr << "teamprim_md: " + message + "\n"; }

void print_row(const md::Result& result) {
  const md::Thermo& thermo = result.thermo;
  if (thermo.step == 0) {
    std::cout << "Back end: " << result.backend << "\nAtoms: " << result.atoms << '\n';
    const auto [fewest, most] = std::minmax_element(result.owned.begin(), result.owned.end());
    if (result.owned.size() > 1) {
      std::cout << "Ranks: " << result.owned.size() << ", with " << *fewest << " to " << *most
                << " atoms each\n";
    }
    std::cout << "Step Temp E_pair TotEng Press\n";
  }
  std::cout << std::setw(8) << thermo.step << std::setprecision(12) << ' ' << thermo.temperature
            << ' ' << thermo.pair_energy << ' ' << thermo.total_energy << ' ' << thermo.pressure
            << std::endl;
}

void finish(const md::Result& result, const md::Options& options) {
  std::cout << "Pairs: " << result.pairs << "\nRebuilds: " << result.rebuilds << '\n'
            << std::fixed << std::setprecision(6);
  for (const md::Timing& timing : result.timings) {
    std::cout << "Time for " << timing.phase << ": " << timing.seconds << " s\n";
  }
  std::cout.flush();
  if (!options.write.empty()) {
    md::write_whole_file(options.write, [&](std::ostream& out) {
      md::write_data(out, result.state, options.steps);
    });
  }
  if (!options.rdf.empty()) {
    md::write_whole_file(options.rdf,
                         [&](std::ostream& out) { md::write_rdf(out, result, options.cutoff); });
  }
}

// Kokkos sees its own options only: it would also act on a data file named --help.
std::unique_ptr<Kokkos::ScopeGuard> start_kokkos(const md::Ranks& ranks,
                                                 std::vector<std::string> options) {
  md::claim_resources(ranks, options);
  options.insert(options.begin(), "teamprim_md");
  std::vector<char*> arguments = md::c_arguments(options);
  auto count = static_cast<int>(options.size());
  auto kokkos = std::make_unique<Kokkos::ScopeGuard>(count, arguments.data());
  // Kokkos removes the options that it knows. Old versions say nothing about the rest.
  for (int i = 1; i < count && ranks.rank() == 0; ++i)
    say(std::string("warning: Kokkos ignores ") + arguments.at(i));
  return kokkos;
}

void run(const md::Ranks& ranks, const md::Options& options) {
  const Kokkos::Timer timer;
  md::Configuration configuration;
  md::on_first_rank(ranks, [&] {
    configuration = md::read_data_file(options.data);
    if (!options.write.empty()) md::require_writable(options.write);
    if (!options.rdf.empty()) md::require_writable(options.rdf);
  });
  md::broadcast(ranks, configuration);
  const md::Timing reading{"reading", timer.seconds()};

  const auto kokkos = start_kokkos(ranks, options.for_kokkos);
  md::Result result = md::simulate(ranks, configuration, options, [&](const md::Result& so_far) {
    if (ranks.rank() == 0) print_row(so_far);
  });
  result.timings.insert(result.timings.begin(), reading);
  md::on_first_rank(ranks, [&] { finish(result, options); });
}

int exit_status(const md::Ranks& ranks, const std::vector<std::string>& arguments) {
  const bool first = ranks.rank() == 0;
  const std::string own_error =
      ranks.size() > 1 ? "error on rank " + std::to_string(ranks.rank()) + ": " : "error: ";
  try {
    const std::vector<std::string> backends = md::backend_names();
    const md::Options options = md::parse_options(arguments, backends);
    if (!options.help) run(ranks, options);
    if (options.help && first) std::cout << md::usage(backends);
    if (std::cout.flush()) return 0;
    say("error: cannot write the output");
  } catch (const md::UsageError& error) {
    if (first) say(std::string("error: ") + error.what() + "\nTry --help.");
    return 2;
  } catch (const md::BlowUp& error) {
    say(own_error + error.what());
  } catch (const md::SharedError& error) {
    if (first) say(std::string("error: ") + error.what());
  } catch (const std::exception& error) {
    say(own_error + error.what());
    ranks.abort(1);
  }
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return exit_status(*md::start_ranks(), {argv + std::min(argc, 1), argv + argc});
  } catch (const std::exception& error) {
    say(std::string("error: ") + error.what());
    return 1;
  }
}
