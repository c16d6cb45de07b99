# A program of its own on the installed engine:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/embedding
cmake_minimum_required(VERSION 3.25)
project(Embedding LANGUAGES CXX)

find_package(Loopscope 0.1 REQUIRED)

add_executable(embedding main.cpp)
target_link_libraries(embedding PRIVATE Loopscope::engine)
