find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent PrintSupport Svg Test Widgets)
find_package(QCustomPlotQt6 REQUIRED)
find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)

add_library(test_headers INTERFACE)
target_include_directories(test_headers INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/gui)
target_link_libraries(test_headers INTERFACE engine_headers Qt6::Test Qt6::Widgets)
target_compile_definitions(test_headers INTERFACE LOOPSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests take longer to optimise than to run.
target_compile_options(test_headers INTERFACE -O0)
loopscope_precompiled_header(test_pch LIBRARIES test_headers HEADERS <QTest>)

add_library(allocation_counter OBJECT harness/allocation_counter.cpp)
target_include_directories(allocation_counter PUBLIC ${PROJECT_SOURCE_DIR})

# A backend that misbehaves in the way that its file name asks for.
add_library(faulty_backend MODULE harness/faulty_backend.cpp)
target_include_directories(faulty_backend PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(faulty_backend PRIVATE loopscope_engine)

# One executable for all tests. Each file `x_test.cpp` is the CTest test `x`.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS engine/*.cpp gui/*.cpp)
add_executable(loopscope_tests harness/gpu_simulator.cpp harness/harness.cpp harness/traces.cpp
               ${test_sources})
set_target_properties(loopscope_tests PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 6)
target_link_libraries(loopscope_tests PRIVATE
  test_headers allocation_counter rapidcheck $<LINK_ONLY:loopscope_gui> $<TARGET_OBJECTS:gui_resources>)
# It writes its models with ONNX's parser, whose flags the precompiled header lacks.
set_source_files_properties(engine/frontend/onnx_test.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS "ONNX_ML=1;ONNX_NAMESPACE=onnx")
target_link_libraries(loopscope_tests PRIVATE $<LINK_ONLY:onnx>)
target_precompile_headers(loopscope_tests REUSE_FROM test_pch)
add_dependencies(loopscope_tests loopscope faulty_backend)

foreach(source IN LISTS test_sources)
  if(source MATCHES "/([a-z_]+)_test\\.cpp$")
    add_test(NAME ${CMAKE_MATCH_1} COMMAND loopscope_tests ${CMAKE_MATCH_1})
  endif()
endforeach()

get_property(layers GLOBAL PROPERTY LOOPSCOPE_LAYERS)
list(JOIN layers "," layers)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLAYERS=${layers}
                             -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

loopscope_sources(bench_sources bench)
add_executable(loopscope_bench ${bench_sources})
target_compile_definitions(loopscope_bench PRIVATE LOOPSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(loopscope_bench PRIVATE loopscope_gui allocation_counter benchmark::benchmark)
add_dependencies(loopscope_bench backends)
