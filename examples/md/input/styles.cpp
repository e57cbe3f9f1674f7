#include "input/styles.hpp"

#include <cctype>
#include <cstddef>
#include <set>
#include <vector>

#include "input/words.hpp"

namespace md {
namespace {

// Runs of letters and digits, and each '='.
std::vector<std::string> title_words(const std::string& title) {
  std::string spaced;
  for (const char c : lower_case(title)) {
    spaced += c == '=' ? " = "
                       : std::string(1, std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : ' ');
  }
  return split(spaced);
}

}  // namespace

std::string units_hint(const std::string& title) {
  static const std::set<std::string> styles{"lj",  "real",     "metal", "si",
                                            "cgs", "electron", "micro", "nano"};
  const std::vector<std::string> words = title_words(title);
  std::string in_passing;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] != "units") continue;
    if (i + 2 < words.size() && words[i + 1] == "=") return words[i + 2];
    // "lj units, from real units" is about a file in lj units.
    const auto note = [&](const std::string& word) {
      if (in_passing != "lj" && styles.count(word) != 0) in_passing = word;
    };
    if (i > 0) note(words[i - 1]);
    if (i + 1 < words.size()) note(words[i + 1]);
  }
  return in_passing;
}

std::string style_hint(const std::string& comment) {
  static const std::set<std::string> suffixes{"/kk",  "/kk/device", "/kk/host", "/omp",
                                              "/opt", "/gpu",       "/intel"};
  const std::vector<std::string> words = split(lower_case(comment));
  if (words.empty()) return "";
  const std::string& style = words.front();
  for (const std::string& suffix : suffixes) {
    const std::size_t at = style.rfind(suffix);
    if (at != std::string::npos && at + suffix.size() == style.size()) return style.substr(0, at);
  }
  return style;
}

bool is_another_atom_style(const std::string& style) {
  static const std::set<std::string> styles{
      "amoeba",     "angle",  "apip",         "body",      "bond",     "bpm/sphere", "charge",
      "dielectric", "dipole", "dpd",          "edpd",      "electron", "ellipsoid",  "full",
      "hybrid",     "line",   "mdpd",         "meso",      "mesont",   "molecular",  "oxdna",
      "peri",       "rheo",   "rheo/thermal", "smd",       "sph",      "spin",       "sphere",
      "tdpd",       "tri",    "template",     "wavepacket"};
  return styles.count(style) != 0;
}

}  // namespace md
