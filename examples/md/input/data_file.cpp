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
#include "input/styles.hpp"
#include "input/words.hpp"

namespace md {
namespace {

struct VelocityRecord {
  std::int64_t id;
  std::int64_t line;
  std::array<double, 3> velocity;
};

class DataFileParser {
 public:
  DataFileParser(std::istream& in, const std::string& file, std::optional<std::uintmax_t> file_size)
      : reader_(in, file), header_(read_header(reader_, file_size)), result_{file, header_.box,
                                                                             {},   {},
                                                                             {},   {}} {}

  Configuration parse() && {
    while (!reader_.at_end()) read_section();
    if (result_.atoms.empty()) reader_.fail("the file ends without an Atoms section");
    if (masses_.empty())
      reader_.fail("the file ends without a Masses section; every atom type needs a mass");
    sort_by_id(result_.atoms, "atom id ");
    sort_by_id(velocities_, "the velocity of atom ");
    for (AtomRecord& atom : result_.atoms) atom.mass = masses_.at(atom.type);
    for (const auto& [type, mass] : masses_) result_.masses.push_back(mass);
    std::stable_sort(result_.labels.begin(), result_.labels.end(),
                     [](const TypeLabel& a, const TypeLabel& b) { return a.type < b.type; });
    attach_velocities();
    return std::move(result_);
  }

 private:
  enum class Rows { use_labels, define_labels };

  void read_section() {
    const std::string name = join(reader_.words());
    const std::string key = lower_case(name);
    const std::string hint = style_hint(reader_.comment());
    if (!sections_.insert(key).second) reader_.fail("a second " + name + " section");
    if (key == "atoms") {
      if (is_another_atom_style(hint))
        reader_.fail("the atom style is " + hint + "; only atomic is supported");
      read_rows(name, header_.atoms, [&] { read_atom(); });
    } else if (key == "velocities") {
      read_rows(name, header_.atoms, [&] { read_velocity(); });
    } else if (key == "masses") {
      read_rows(name, header_.types, [&] { read_mass(); });
    } else if (key == "atom type labels") {
      read_rows(
          name, header_.types, [&] { read_label(); }, Rows::define_labels);
    } else if (key == "pair coeffs") {
      require_lennard_jones(hint);
      read_rows(name, header_.types, [&] { read_coefficients(1); });
    } else if (key == "pairij coeffs") {
      require_lennard_jones(hint);
      read_rows(name, header_.types * (header_.types + 1) / 2, [&] { read_coefficients(2); });
    } else {
      reader_.fail("the section " + quote(name) +
                   " needs another atom style; only atom_style atomic is supported");
    }
  }

  // Whether the line has the form of a row, be its values right or wrong.
  bool looks_like_row(Rows kind) const {
    const auto& words = reader_.words();
    if (kind == Rows::define_labels) return words.size() == 2 && to_real(words[0]);
    const auto is_value = [&](const std::string& word) {
      return to_real(word) || labels_.count(word) != 0;
    };
    return words.size() > 1 && to_real(words.back()) &&
           std::all_of(words.begin(), words.end(), is_value);
  }

  // Moves from a section's name to its first row. LAMMPS skips the line after the name, whatever it
  // holds; here a row in that place is kept, so no atom is lost. Returns a note on skipped text,
  // for the error if a row is then missing.
  std::string pass_name(Rows kind) {
    const std::int64_t next = reader_.line() + 1;
    reader_.advance();
    if (reader_.at_end() || reader_.line() != next || looks_like_row(kind)) return "";
    const std::string text = quote(join(reader_.words()));
    reader_.advance();
    return "; line " + std::to_string(next) + ", " + text +
           ", was skipped as text after the section's name";
  }

  template <class ReadRow>
  void read_rows(const std::string& name, std::int64_t count, const ReadRow& read_row,
                 Rows kind = Rows::use_labels) {
    const auto at_row = [&] { return !reader_.at_end() && !at_section_name(reader_); };
    const std::string expected =
        "the " + std::to_string(count) + " lines that the header calls for";
    const std::string skipped = pass_name(kind);
    std::int64_t rows = 0;
    for (; rows < count && at_row(); reader_.advance(), ++rows) read_row();
    if (rows < count) {
      reader_.fail("the " + name + " section ends after " + std::to_string(rows) + " of " +
                   expected + skipped);
    }
    if (at_row()) {
      reader_.fail(quote(join(reader_.words())) + " is no section name, and " + name +
                   " already has " + expected);
    }
  }

  void require_columns(std::size_t count, const char* layout) const {
    if (reader_.words().size() == count) return;
    reader_.fail("found " + std::to_string(reader_.words().size()) + " columns, expected " +
                 layout);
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
      reader_.fail("the coordinate " + format_real(x) +
                   " is too far outside the box to be wrapped into it");
    }
    const double rest = std::fmod(x - bounds.lo, length);
    const double wrapped = bounds.lo + (rest < 0.0 ? rest + length : rest);
    return wrapped < bounds.hi ? wrapped : bounds.lo;
  }

  // With the box lengths by which the atom was wrapped to `inside`.
  int read_image(std::size_t axis, double inside) const {
    const std::int64_t flag = image_flags_ ? reader_.integer(5 + axis, "an image flag") : 0;
    const Bounds& bounds = header_.box[axis];
    const double wraps =
        std::round((reader_.real(2 + axis, "a coordinate") - inside) / (bounds.hi - bounds.lo));
    const double image = static_cast<double>(flag) + wraps;
    if (std::abs(image) > max_image) {
      reader_.fail("the image flag " + std::to_string(flag) + " puts the atom more than " +
                   std::to_string(max_image) + " box lengths away");
    }
    return static_cast<int>(image);
  }

  void read_atom() {
    // As in LAMMPS, all atoms have image flags or none has. That also shows up a last line cut off
    // in its z.
    if (result_.atoms.empty()) image_flags_ = reader_.words().size() == 8;
    require_columns(image_flags_ ? 8 : 5,
                    result_.atoms.empty()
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
    for (std::size_t axis = 0; axis < 3; ++axis)
      record.velocity[axis] = reader_.real(1 + axis, "a velocity");
    velocities_.push_back(record);
  }

  void read_mass() {
    require_columns(2, "2: type mass");
    const std::int64_t type = read_type(0);
    const double mass = reader_.real(1, "the mass");
    if (mass <= 0.0) reader_.fail("the mass must be positive, not " + format_real(mass));
    if (!masses_.emplace(type, mass).second)
      reader_.fail("atom type " + std::to_string(type) + " has a mass already");
  }

  void read_label() {
    require_columns(2, "2: type label");
    const std::string& label = reader_.words()[1];
    if (to_real(label)) reader_.fail("the label " + quote(label) + " is a number");
    const std::int64_t type = read_type(0);
    if (!labels_.emplace(label, type).second)
      reader_.fail("the label " + quote(label) + " is used twice");
    result_.labels.push_back({type, label, reader_.line()});
  }

  void require_lennard_jones(const std::string& style) const {
    if (style.empty() || style == "lj/cut") return;
    reader_.fail("the comment names the pair style " + quote(style) + "; only lj/cut is supported");
  }

  // The potential is fixed, so the coefficients must be its own.
  void read_coefficients(std::size_t type_columns) {
    const auto& words = reader_.words();
    const std::size_t cutoff_column = type_columns + 2;
    if (words.size() < cutoff_column || words.size() > cutoff_column + 1 ||
        to_real(words[type_columns]) != 1.0 || to_real(words[type_columns + 1]) != 1.0) {
      reader_.fail("the pair coefficients " + quote(join(words)) +
                   " are not those of lj/cut with epsilon = sigma = 1, the only potential that is "
                   "supported");
    }
    for (std::size_t column = 0; column < type_columns; ++column) read_type(column);
    if (words.size() > cutoff_column) read_cutoff(cutoff_column);
  }

  void read_cutoff(std::size_t column) {
    const PairCutoff cutoff{reader_.real(column, "the cutoff"), reader_.words()[column],
                            reader_.line()};
    if (cutoff.value <= 0.0) reader_.fail("the cutoff must be positive, not " + cutoff.text);
    if (!result_.cutoff) result_.cutoff = cutoff;
    if (cutoff.value == result_.cutoff->value) return;
    reader_.fail("the cutoff " + cutoff.text + " differs from the " + result_.cutoff->text +
                 " on line " + std::to_string(result_.cutoff->line) +
                 "; only one cutoff for all pairs is supported");
  }

  template <class Record>
  void sort_by_id(std::vector<Record>& records, const std::string& subject) const {
    std::sort(records.begin(), records.end(), [](const Record& a, const Record& b) {
      return a.id != b.id ? a.id < b.id : a.line < b.line;
    });
    const auto twice =
        std::adjacent_find(records.begin(), records.end(),
                           [](const Record& a, const Record& b) { return a.id == b.id; });
    if (twice == records.end()) return;
    throw InputError(result_.file, (twice + 1)->line,
                     subject + std::to_string(twice->id) + " was already given on line " +
                         std::to_string(twice->line));
  }

  void attach_velocities() {
    for (const VelocityRecord& record : velocities_) {
      const auto atom =
          std::partition_point(result_.atoms.begin(), result_.atoms.end(),
                               [&](const AtomRecord& other) { return other.id < record.id; });
      if (atom == result_.atoms.end() || atom->id != record.id) {
        throw InputError(result_.file, record.line,
                         "the Atoms section has no atom " + std::to_string(record.id));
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

Configuration read_data(std::istream& in, const std::string& file,
                        std::optional<std::uintmax_t> file_size) {
  try {
    return DataFileParser(in, file, file_size).parse();
  } catch (const std::ios_base::failure& failure) {
    throw InputError(file, "cannot read the file: " + failure.code().message());
  }
}

Configuration read_data_file(const std::string& file) {
  std::error_code error;
  if (std::filesystem::is_directory(file, error))
    throw InputError(file, "this is a directory, not a data file");
  std::ifstream in(file, std::ios::binary);
  if (!in)
    throw InputError(file, "cannot open the file: " + std::generic_category().message(errno));
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  return read_data(in, file, error ? std::nullopt : std::optional<std::uintmax_t>(size));
}

}  // namespace md
