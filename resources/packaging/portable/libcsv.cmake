# Builds libcsv, whose own build needs Autotools.
cmake_minimum_required(VERSION 3.25)
project(libcsv C)
add_library(csv libcsv.c)
install(TARGETS csv)
install(FILES csv.h TYPE INCLUDE)
