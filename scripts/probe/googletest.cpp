#include <gtest/gtest.h>

// Messages pass std::string to the library, so one with another ABI does not link.
int main() { return static_cast<int>(testing::Message().GetString().size()); }
