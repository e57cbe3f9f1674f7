#include "harness/machine.hpp"

#include <fstream>

namespace perf {

std::string describe_processor() {
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line);) {
    if (line.rfind("model name", 0) == 0) return line.substr(line.find(':') + 2);
  }
  return "An unknown processor";
}

}  // namespace perf
