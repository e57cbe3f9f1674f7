#include "input/words.hpp"

#include <cctype>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <iomanip>
#include <sstream>

namespace md {

std::optional<double> to_real(std::string word) {
  // strtod alone would also take hexadecimal numbers, "nan" and leading blanks.
  if (word.empty() || word.find_first_not_of("0123456789+-.eEdD") != std::string::npos)
    return std::nullopt;
  for (char& c : word) {
    if (c == 'd' || c == 'D') c = 'e';
  }
  char* end = nullptr;
  const double value = std::strtod(word.c_str(), &end);
  if (*end != '\0' || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<std::int64_t> to_integer(const std::string& word) {
  std::int64_t value = 0;
  const char* const end = word.data() + word.size();
  const auto parsed = std::from_chars(word.data(), end, value);
  if (parsed.ec == std::errc() && parsed.ptr == end) return value;

  constexpr double exact_below = 0x1p53;
  const auto real = to_real(word);
  if (!real || std::abs(*real) >= exact_below || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

std::vector<std::string> split(const std::string& text) {
  const char* const blanks = " \t\v\f\x1a";  // DOS tools end a file with 0x1a
  std::vector<std::string> words;
  for (std::size_t first = text.find_first_not_of(blanks); first != std::string::npos;) {
    const std::size_t end = text.find_first_of(blanks, first);
    words.push_back(text.substr(first, end - first));
    first = text.find_first_not_of(blanks, end);
  }
  return words;
}

std::string join(const std::vector<std::string>& words, const std::string& separator) {
  std::string text;
  for (const std::string& word : words) {
    if (!text.empty()) text += separator;
    text += word;
  }
  return text;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::vector<char*> c_arguments(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::string quote(const std::string& text) {
  constexpr std::size_t longest = 60;
  std::ostringstream out;
  out << '\'' << std::hex << std::setfill('0');
  for (const char c : text.substr(0, longest)) {
    const int byte = static_cast<unsigned char>(c);
    if (std::isprint(byte) != 0) {
      out << c;
    } else {
      out << "\\x" << std::setw(2) << byte;
    }
  }
  out << (text.size() > longest ? "...'" : "'");
  return out.str();
}

std::string format_real(double value, int digits) {
  std::ostringstream out;
  out << std::setprecision(digits) << value;
  return out.str();
}

}  // namespace md
