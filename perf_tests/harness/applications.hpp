// The cases of sweep/, md/, particles/, shortcuts/, sums/ and sparse/, which both programs have.

#pragma once

#include <string>
#include <vector>

#include "harness/suite.hpp"

namespace perf {

// These also add their contenders.
void append_sweep_cases(std::vector<Case>& cases);
void append_md_cases(std::vector<Case>& cases);
void append_particle_cases(std::vector<Case>& cases);
void append_shortcut_cases(std::vector<Case>& cases);
void append_sum_cases(std::vector<Case>& cases);
// Throws for a file that cannot be read.
void append_sparse_cases(std::vector<Case>& cases, const std::vector<std::string>& matrix_files);

}  // namespace perf
