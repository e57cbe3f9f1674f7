#include <cstdlib>
#include <stdexcept>

#include "ranks/ranks.hpp"

namespace md {

std::unique_ptr<Ranks> start_ranks() {
  // Each process would do the whole job, and all would write the same files.
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    const char* const size = std::getenv(variable);
    if (size != nullptr && std::strcmp(size, "1") != 0) {
      throw std::runtime_error("this build has no MPI; configure it with -Dteamprim_ENABLE_MPI=ON");
    }
  }
  return std::make_unique<Ranks>();
}

}  // namespace md
