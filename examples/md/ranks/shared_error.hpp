// Errors that all ranks meet together, so that they can end in order. Any other error aborts the
// run.
#pragma once

#include <stdexcept>

namespace md {

class SharedError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace md
