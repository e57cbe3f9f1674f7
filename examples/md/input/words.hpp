// Words of the command line and of data files: as numbers, and as parts of messages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace md {

// A finite decimal number, with an optional E or (from Fortran) D exponent; nothing for any other
// word.
std::optional<double> to_real(std::string word);

// A whole number, also in the form that array libraries write (1.000e+00); nothing for any other
// word.
std::optional<std::int64_t> to_integer(const std::string& word);

std::vector<std::string> split(const std::string& text);
std::string join(const std::vector<std::string>& words, const std::string& separator = " ");
std::string lower_case(std::string text);

// As main gets them: pointers into `words`, and a null one after them.
std::vector<char*> c_arguments(std::vector<std::string>& words);

// The start of `text` in quotes, with bytes that a terminal would not show spelled out.
std::string quote(const std::string& text);

std::string format_real(double value, int digits = 6);

}  // namespace md
