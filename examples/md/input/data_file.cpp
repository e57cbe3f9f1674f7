#include "input/data_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include "input/data_header.hpp"
#include "input/words.hpp"

namespace md {
namespace {

struct VelocityRecord {
  std::int64_t id;
  std::int64_t line;
  std::array<double, 3> velocity;
};

// The style that a comment such as "Atoms # atomic/kk" names, without an accelerator's suffix.
std::string style_hint(const LineReader& reader) {
  const auto words = split(lower_case(reader.comment()));
  if (words.empty()) return "";
  const std::string& style = words.front();
  const std::size_t slash = style.rfind('/');
  static const std::set<std::string> suffixes{"kk", "omp", "opt", "gpu", "intel"};
  return slash != std::string::npos && suffixes.count(style.substr(slash + 1)) != 0 ? style.substr(0, slash) : style;
}

bool is_another_atom_style(const std::string& style) {
  static const std::set<std::string> styles{
      "amoeba", "angle",    "body",      "bond", "bpm/sphere", "charge", "dielectric", "dipole",   "dpd",
      "edpd",   "electron", "ellipsoid", "full", "hybrid",     "line",   "mdpd",       "meso",     "molecular",
      "peri",   "smd",      "sph",       "spin", "sphere",     "tdpd",   "tri",        "template", "wavepacket"};
  return styles.count(style) != 0;
}

class DataFileParser {
 public:
  DataFileParser(std::istream& in, const std::string& file, std::optional<std::uintmax_t> file_size)
      : reader_(in, file), header_(read_header(reader_, file_size)), result_{file, header_.box, {}, {}, {}, {}} {}

  Configuration parse() && {
    while (!reader_.at_end()) read_section();
    if (result_.atoms.empty()) reader_.fail("the file ends without an Atoms section");
    if (masses_.empty()) reader_.fail("the file ends without a Masses section; every atom type needs a mass");
    sort_by_id(result_.atoms, "atom id ");
    sort_by_id(velocities_, "the velocity of atom ");
    for (AtomRecord& atom : result_.atoms) atom.mass = masses_.at(atom.type);
    for (const auto& [type, mass] : masses_) result_.masses.push_back(mass);
    for (const auto& [label, type] : labels_) result_.labels.emplace(type, label);
    attach_velocities();
    return std::move(result_);
  }

 private:
  void read_section() {
    const std::string name = join(reader_.words());
    const std::string key = lower_case(name);
    const std::string hint = style_hint(reader_);
    if (!sections_.insert(key).second) reader_.fail("a second " + name + " section");
    if (key == "atoms") {
      if (is_another_atom_style(hint)) reader_.fail("the atom style is " + hint + "; only atomic is supported");
      read_rows(name, header_.atoms, [&] { read_atom(); });
    } else if (key == "velocities") {
      read_rows(name, header_.atoms, [&] { read_velocity(); });
    } else if (key == "masses") {
      read_rows(name, header_.types, [&] { read_mass(); });
    } else if (key == "atom type labels") {
      read_rows(name, header_.types, [&] { read_label(); });
    } else if (key == "pair coeffs") {
      read_rows(name, header_.types, [&] { check_coefficients(1, hint); });
    } else if (key == "pairij coeffs") {
      read_rows(name, header_.types * (header_.types + 1) / 2, [&] { check_coefficients(2, hint); });
    } else {
      reader_.fail("the section " + quote(name) + " needs another atom style; only atom_style atomic is supported");
    }
  }

  template <class ReadRow>
  void read_rows(const std::string& name, std::int64_t count, const ReadRow& read_row) {
    const auto at_row = [&] { return !reader_.at_end() && !at_section_name(reader_); };
    const std::string expected = "the " + std::to_string(count) + " lines that the header calls for";
    std::int64_t rows = 0;
    for (reader_.advance(); rows < count && at_row(); reader_.advance(), ++rows) read_row();
    if (rows < count) reader_.fail("the " + name + " section ends after " + std::to_string(rows) + " of " + expected);
    if (at_row()) {
      reader_.fail(quote(join(reader_.words())) + " is no section name, and " + name + " already has " + expected);
    }
  }

  void require_columns(std::size_t count, const char* layout) const {
    if (reader_.words().size() == count) return;
    reader_.fail("found " + std::to_string(reader_.words().size()) + " columns, expected " + layout);
  }

  std::int64_t read_id() const {
    const std::int64_t id = reader_.integer(0, "the atom id");
    if (id < 1) reader_.fail("the atom id must be positive, not " + std::to_string(id));
    return id;
  }

  std::int64_t read_type(std::size_t column) const {
    const auto label = labels_.find(reader_.words().at(column));
    if (label != labels_.end()) return label->second;
    const std::int64_t type = reader_.integer(column, "an atom type that has no label above");
    if (type < 1 || type > header_.types) {
      reader_.fail("atom type " + std::to_string(type) + " is outside the header's 1 to " +
                   std::to_string(header_.types));
    }
    return type;
  }

  double read_coordinate(std::size_t axis) const {
    const double x = reader_.real(2 + axis, "a coordinate");
    const Bounds& bounds = header_.box[axis];
    if (x >= bounds.lo && x < bounds.hi) return x;
    const double length = bounds.hi - bounds.lo;
    if (std::abs(x - bounds.lo) > 1e9 * length) {
      reader_.fail("the coordinate " + format_real(x) + " is too far outside the box to be wrapped into it");
    }
    const double rest = std::fmod(x - bounds.lo, length);
    const double wrapped = bounds.lo + (rest < 0.0 ? rest + length : rest);
    return wrapped < bounds.hi ? wrapped : bounds.lo;
  }

  // With the box lengths by which the atom was wrapped to `inside`.
  int read_image(std::size_t axis, double inside) const {
    const std::int64_t flag = image_flags_ ? reader_.integer(5 + axis, "an image flag") : 0;
    const Bounds& bounds = header_.box[axis];
    const double wraps = std::round((reader_.real(2 + axis, "a coordinate") - inside) / (bounds.hi - bounds.lo));
    const double image = static_cast<double>(flag) + wraps;
    if (std::abs(image) > max_image) {
      reader_.fail("the image flag " + std::to_string(flag) + " puts the atom more than " + std::to_string(max_image) +
                   " box lengths away");
    }
    return static_cast<int>(image);
  }

  void read_atom() {
    // As in LAMMPS, all atoms have image flags or none has. That also shows up a last line cut off in its z.
    if (result_.atoms.empty()) image_flags_ = reader_.words().size() == 8;
    require_columns(image_flags_ ? 8 : 5, result_.atoms.empty()
                                              ? "those of atom_style atomic: id type x y z, and perhaps 3 image flags"
                                          : image_flags_ ? "8 like the first atom: id type x y z and 3 image flags"
                                                         : "5 like the first atom: id type x y z");
    AtomRecord atom{read_id(), read_type(1), reader_.line()};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      atom.position[axis] = read_coordinate(axis);
      atom.image[axis] = read_image(axis, atom.position[axis]);
    }
    result_.atoms.push_back(atom);
  }

  void read_velocity() {
    require_columns(4, "4: id vx vy vz");
    VelocityRecord record{read_id(), reader_.line(), {}};
    for (std::size_t axis = 0; axis < 3; ++axis) record.velocity[axis] = reader_.real(1 + axis, "a velocity");
    velocities_.push_back(record);
  }

  void read_mass() {
    require_columns(2, "2: type mass");
    const std::int64_t type = read_type(0);
    const double mass = reader_.real(1, "the mass");
    if (mass <= 0.0) reader_.fail("the mass must be positive, not " + format_real(mass));
    if (!masses_.emplace(type, mass).second) reader_.fail("atom type " + std::to_string(type) + " has a mass already");
  }

  void read_label() {
    require_columns(2, "2: type label");
    const std::string& label = reader_.words()[1];
    if (to_real(label)) reader_.fail("the label " + quote(label) + " is a number");
    if (!labels_.emplace(label, read_type(0)).second) reader_.fail("the label " + quote(label) + " is used twice");
  }

  // The potential is fixed, so coefficients matter only in that the user must hear when they are overruled.
  void check_coefficients(std::size_t type_columns, const std::string& style) {
    const auto& words = reader_.words();
    if (words.size() < type_columns) require_columns(type_columns, "two atom types and their coefficients");
    for (std::size_t column = 0; column < type_columns; ++column) read_type(column);
    const bool same = (style.empty() || style == "lj/cut") && words.size() == type_columns + 2 &&
                      to_real(words[type_columns]) == 1.0 && to_real(words[type_columns + 1]) == 1.0;
    if (same || !result_.warnings.empty()) return;
    result_.warnings.push_back(at_line(result_.file, reader_.line(),
                                       "the pair coefficients " + quote(join(words)) +
                                           " are ignored; all types use lj/cut with epsilon = sigma = 1 and --cutoff"));
  }

  template <class Record>
  void sort_by_id(std::vector<Record>& records, const std::string& subject) const {
    std::sort(records.begin(), records.end(),
              [](const Record& a, const Record& b) { return a.id != b.id ? a.id < b.id : a.line < b.line; });
    const auto twice = std::adjacent_find(records.begin(), records.end(),
                                          [](const Record& a, const Record& b) { return a.id == b.id; });
    if (twice == records.end()) return;
    throw InputError(result_.file, (twice + 1)->line,
                     subject + std::to_string(twice->id) + " was already given on line " + std::to_string(twice->line));
  }

  void attach_velocities() {
    for (const VelocityRecord& record : velocities_) {
      const auto atom = std::partition_point(result_.atoms.begin(), result_.atoms.end(),
                                             [&](const AtomRecord& other) { return other.id < record.id; });
      if (atom == result_.atoms.end() || atom->id != record.id) {
        throw InputError(result_.file, record.line, "the Atoms section has no atom " + std::to_string(record.id));
      }
      atom->velocity = record.velocity;
    }
  }

  LineReader reader_;
  DataHeader header_;
  Configuration result_;
  std::set<std::string> sections_;
  std::map<std::string, std::int64_t> labels_;
  std::map<std::int64_t, double> masses_;
  std::vector<VelocityRecord> velocities_;
  bool image_flags_ = false;
};

}  // namespace

Configuration read_data(std::istream& in, const std::string& file, std::optional<std::uintmax_t> file_size) {
  try {
    return DataFileParser(in, file, file_size).parse();
  } catch (const std::ios_base::failure& failure) {
    throw InputError(file, "cannot read the file: " + failure.code().message());
  }
}

Configuration read_data_file(const std::string& file) {
  std::error_code error;
  if (std::filesystem::is_directory(file, error)) throw InputError(file, "this is a directory, not a data file");
  std::ifstream in(file, std::ios::binary);
  if (!in) throw InputError(file, "cannot open the file: " + std::generic_category().message(errno));
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  return read_data(in, file, error ? std::nullopt : std::optional<std::uintmax_t>(size));
}

}  // namespace md
