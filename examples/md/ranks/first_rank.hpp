// Work that rank 0 does for all: reading and writing files.
#pragma once

#include <exception>
#include <string>

#include "input/configuration.hpp"
#include "ranks/ranks.hpp"
#include "ranks/shared_error.hpp"

namespace md {

// If the work fails, every rank throws.
template <class Work>
void on_first_rank(const Ranks& ranks, const Work& work) {
  std::string failure;
  try {
    if (ranks.rank() == 0) work();
  } catch (const std::exception& error) {
    failure = error.what();
  }
  ranks.broadcast(failure);
  if (!failure.empty()) throw SharedError(failure);
}

// The labels and the cutoff stay with rank 0.
inline void broadcast(const Ranks& ranks, Configuration& configuration) {
  configuration.box = ranks.gather(configuration.box).front();
  ranks.broadcast(configuration.file);
  ranks.broadcast(configuration.masses);
  ranks.broadcast(configuration.atoms);
}

}  // namespace md
