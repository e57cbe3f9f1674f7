#include "checks.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

#include "input/line_reader.hpp"
#include "input/words.hpp"
#include "simulation.hpp"

namespace md {
namespace {

double length_of(const Bounds& bounds) { return bounds.hi - bounds.lo; }

}  // namespace

void check_size(const Configuration& configuration, const Options& options) {
  const std::int64_t atoms = replicated_count(configuration, options.replicate);
  if (atoms > max_atoms) {
    throw InputError(configuration.file, "--replicate " + std::to_string(options.replicate) +
                                             " gives " + std::to_string(atoms) +
                                             " atoms, more than the limit of " +
                                             std::to_string(max_atoms));
  }

  const std::int64_t copies_in_all = options.replicate * options.replicate * options.replicate;
  if (const AtomRecord& last = configuration.atoms.back();
      last.id > std::numeric_limits<std::int64_t>::max() / copies_in_all) {
    throw InputError(configuration.file, last.line,
                     "the id " + std::to_string(last.id) +
                         " is too large to number the copies that --replicate makes");
  }

  // In a shorter box an atom could reach two images of another.
  const double needed = 2.0 * (options.cutoff + skin);
  const Bounds& shortest = *std::min_element(
      configuration.box.begin(), configuration.box.end(),
      [](const Bounds& a, const Bounds& b) { return length_of(a) < length_of(b); });
  const double length = length_of(shortest) * static_cast<double>(options.replicate);
  if (length >= needed) return;
  const double copies = std::ceil(needed / length_of(shortest));
  throw InputError(
      configuration.file, shortest.line,
      "the box is too small for the cutoff: this side is " + format_real(length, 12) +
          " long and needs 2 * (cutoff + skin) = " + format_real(needed, 12) + "; lower --cutoff" +
          (copies <= max_replicate ? " or use --replicate " + format_real(copies) : ""));
}

void check_cutoff(const Configuration& configuration, const Options& options) {
  const std::optional<PairCutoff>& own = configuration.cutoff;
  if (!own || own->value == options.cutoff) return;
  throw InputError(configuration.file, own->line,
                   "the pair coefficients have the cutoff " + own->text + ", and the run has " +
                       format_real(options.cutoff, 15) + "; use --cutoff " + own->text);
}

void check_labels(const Configuration& configuration) {
  const auto beyond_ascii = [](unsigned char c) { return c >= 0x80; };
  const TypeLabel* previous = nullptr;
  for (const TypeLabel& label : configuration.labels) {
    const auto refuse = [&](const std::string& fault) {
      throw InputError(configuration.file, label.line,
                       "--write would make a file that LAMMPS refuses: the label " +
                           quote(label.name) + " " + fault +
                           "; change that line, or run without --write");
    };
    const auto first = static_cast<unsigned char>(label.name.at(0));
    if (std::isdigit(first) != 0 || first == '*') refuse("starts with a digit or *");
    if (std::any_of(label.name.begin(), label.name.end(), beyond_ascii)) refuse("is not ASCII");
    if (previous != nullptr && previous->type == label.type) {
      refuse("is a second one for atom type " + std::to_string(label.type) +
             ", so another type has none");
    }
    previous = &label;
  }
}

double estimate_bytes(const Configuration& configuration, const Options& options) {
  constexpr double bytes_per_atom =
      304.0;  // its state, a copy for reordering, its mark, force, cell and row
  constexpr double bytes_per_candidate = 27.0 * 8.0;  // it can be in the lists of 27 cells
  auto density = static_cast<double>(configuration.atoms.size());
  for (const Bounds& bounds : configuration.box) density /= length_of(bounds);
  const double neighbors = density * sphere_volume(options.cutoff + skin);
  return static_cast<double>(replicated_count(configuration, options.replicate)) *
         (bytes_per_atom + bytes_per_candidate + neighbors * sizeof(int));
}

void report_overlap(const Configuration& configuration, std::size_t atom) {
  const AtomRecord& first = configuration.atoms.at(atom);
  const AtomRecord* nearest = &first;
  double least = std::numeric_limits<double>::infinity();
  for (const AtomRecord& other : configuration.atoms) {
    double squared = 0.0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double gap = std::remainder(other.position[axis] - first.position[axis],
                                        length_of(configuration.box[axis]));
      squared += gap * gap;
    }
    if (&other == &first || squared >= least) continue;
    least = squared;
    nearest = &other;
  }
  throw InputError(configuration.file, first.line,
                   "atom " + std::to_string(first.id) + " lies on atom " +
                       std::to_string(nearest->id) + " of line " + std::to_string(nearest->line) +
                       ", or on a periodic image of it, so the energy is infinite");
}

}  // namespace md
