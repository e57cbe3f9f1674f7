#include "input/data_header.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "input/styles.hpp"
#include "input/words.hpp"

namespace md {
namespace {

constexpr std::array<const char*, 3> bounds_keywords{"xlo xhi", "ylo yhi", "zlo zhi"};
constexpr double largest_bound =
    1e15;  // beyond it, neighbouring doubles are a good part of an atom apart

bool starts_with_letter(const std::string& word) {
  return std::isalpha(static_cast<unsigned char>(word[0])) != 0;
}

// A header line is `values` words and then a keyword. As in LAMMPS, text may follow.
bool has_keyword(const LineReader& reader, std::size_t values, const std::string& keyword) {
  const auto& words = reader.words();
  if (words.size() <= values) return false;
  const std::string rest =
      lower_case(join({words.begin() + static_cast<std::ptrdiff_t>(values), words.end()}));
  return (rest + " ").rfind(keyword + " ", 0) == 0;
}

bool has_any_keyword(const LineReader& reader, std::size_t values,
                     std::initializer_list<const char*> keywords) {
  return std::any_of(keywords.begin(), keywords.end(),
                     [&](const char* one) { return has_keyword(reader, values, one); });
}

bool counts_another_style(const LineReader& reader) {
  return has_any_keyword(
      reader, 1,
      {"bonds", "angles", "dihedrals", "impropers", "bond types", "angle types", "dihedral types",
       "improper types", "ellipsoids", "lines", "triangles", "bodies"});
}

// These lines only make LAMMPS set memory aside.
bool reserves_room(const LineReader& reader) {
  return has_any_keyword(reader, 1,
                         {"extra bond per atom", "extra angle per atom", "extra dihedral per atom",
                          "extra improper per atom", "extra special per atom"});
}

// Each thing counted needs a line of at least `line_bytes` further down.
void read_count(const LineReader& reader, const std::string& things, std::uintmax_t line_bytes,
                std::optional<std::uintmax_t> file_size, std::int64_t& count) {
  if (count != 0) reader.fail("the number of " + things + " is given twice");
  count = reader.integer(0, "the count");
  const std::string claim = std::to_string(count) + " " + things;
  if (count < 1) reader.fail("the header says " + claim + "; at least 1 is needed");
  if (file_size && static_cast<std::uintmax_t>(count) > *file_size / line_bytes) {
    reader.fail("a file of " + std::to_string(*file_size) + " bytes cannot hold " + claim);
  }
  if (count > max_atoms)
    reader.fail(claim + " are more than the limit of " + std::to_string(max_atoms));
}

void read_bounds(const LineReader& reader, Bounds& bounds) {
  if (bounds.line != 0)
    reader.fail("these bounds were already given on line " + std::to_string(bounds.line));
  bounds = {reader.real(0, "the lower bound"), reader.real(1, "the upper bound"), reader.line()};
  if (bounds.hi <= bounds.lo)
    reader.fail("the box's upper bound must be greater than its lower bound");
  if (std::abs(bounds.lo) > largest_bound || std::abs(bounds.hi) > largest_bound) {
    reader.fail("the box's bounds must lie within " + format_real(largest_bound) +
                " of the origin");
  }
}

void read_header_line(const LineReader& reader, std::optional<std::uintmax_t> file_size,
                      DataHeader& header) {
  if (has_keyword(reader, 1, "atoms"))
    return read_count(reader, "atoms", 10, file_size, header.atoms);
  if (has_keyword(reader, 1, "atom types"))
    return read_count(reader, "atom types", 4, file_size, header.types);
  if (reserves_room(reader) && reader.integer(0, "the count") >= 0) return;
  if (counts_another_style(reader)) {
    if (reader.integer(0, "the count") == 0) return;
    reader.fail(quote(join(reader.words())) +
                " needs another atom style; only atom_style atomic is supported");
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (has_keyword(reader, 2, bounds_keywords[axis])) return read_bounds(reader, header.box[axis]);
  }
  if (has_keyword(reader, 3, "xy xz yz")) {
    if (reader.real(0, "a tilt") == 0.0 && reader.real(1, "a tilt") == 0.0 &&
        reader.real(2, "a tilt") == 0.0)
      return;
    reader.fail("the box is tilted (triclinic); only orthogonal boxes are supported");
  }
  if (has_any_keyword(reader, 3, {"avec", "bvec", "cvec", "abc origin"})) {
    reader.fail(
        "the box is general triclinic; only orthogonal boxes, given by xlo xhi and so on, are "
        "supported");
  }
  reader.fail(quote(join(reader.words())) +
              " is neither a header line nor a section name of a LAMMPS data file");
}

}  // namespace

bool at_section_name(const LineReader& reader) {
  static const std::set<std::string> names{"atoms",  "velocities", "masses",    "bonds",
                                           "angles", "dihedrals",  "impropers", "ellipsoids",
                                           "lines",  "triangles",  "bodies"};
  if (!starts_with_letter(reader.words().front())) return false;
  const std::string last = lower_case(reader.words().back());
  return reader.words().size() == 1 ? names.count(last) != 0 : last == "coeffs" || last == "labels";
}

DataHeader read_header(LineReader& reader, std::optional<std::uintmax_t> file_size) {
  if (const std::string units = units_hint(reader.title()); !units.empty() && units != "lj") {
    throw InputError(reader.file(), 1,
                     "the title says that the units are " + quote(units) +
                         "; only lj units are supported (if the numbers are in those, write 'units "
                         "= lj' there)");
  }
  DataHeader header;
  for (; !reader.at_end() && !at_section_name(reader); reader.advance())
    read_header_line(reader, file_size, header);

  const auto require = [&](bool given, const std::string& line) {
    if (!given)
      reader.fail("the header ends without the line '" + line +
                  "' (line 1 is a title, and no part of it)");
  };
  require(header.atoms != 0, "N atoms");
  require(header.types != 0, "N atom types");
  for (std::size_t axis = 0; axis < 3; ++axis) {
    require(header.box[axis].line != 0, std::string("LO HI ") + bounds_keywords[axis]);
  }
  return header;
}

}  // namespace md
