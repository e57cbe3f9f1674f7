#!/usr/bin/env bash
# Runs an nvcc command for the device alone: -cubin takes the place of CMake's -c.
arguments=()
for argument; do
  [[ $argument != -c ]] || argument=-cubin
  arguments+=("$argument")
done
exec "${arguments[@]}"
