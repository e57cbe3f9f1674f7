#!/usr/bin/env bash
# A compiler launcher for CMake: nvcc.sh NVCC HOST_COMPILER ARGUMENT... compiles as CUDA, with warnings as errors.
# -Wpedantic is left out, because it objects to the line markers in the code that nvcc generates.
# Nothing runs the objects, so they are not optimised.
exec "$1" -ccbin "$2" -x cu -arch=sm_90 --Ofast-compile=max --extended-lambda -Wext-lambda-captures-this \
  -Werror all-warnings -forward-unknown-to-host-compiler -Xcompiler -fopenmp,-Wall,-Wextra,-Wshadow,-Werror "${@:3}"
