// Files that appear whole or not at all. Failures are std::runtime_errors that name the file and
// the cause.
#pragma once

#include <functional>
#include <ostream>
#include <string>

namespace md {

// Writes under a temporary name beside the file, and renames. An older file stays as it was until
// then, and passes on its permissions. A link is followed; a pipe or a device is written directly.
void write_whole_file(const std::string& file, const std::function<void(std::ostream&)>& write);

// Lets a run fail before its first step, and not after its last.
void require_writable(const std::string& file);

}  // namespace md
