# A program of its own, because TEAMPRIM_ENABLE_CHECKS must be the same in all of a program's files.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
teamprim_add_test(checks SOURCES ${sources})
target_compile_definitions(teamprim_test_checks PRIVATE TEAMPRIM_ENABLE_CHECKS)
