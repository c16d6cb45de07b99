find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
find_package(rapidcheck REQUIRED)
set(LOOPSCOPE_TESTS "." CACHE STRING "Builds only the tests whose paths match this regular expression")

add_library(test_headers INTERFACE)
target_include_directories(test_headers INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(test_headers INTERFACE engine_headers Qt6::Test)
target_compile_definitions(test_headers INTERFACE LOOPSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.5)
  # Earlier ones give this themselves. An executable cannot use the precompiled header without it.
  target_compile_options(test_headers INTERFACE -fPIC)
endif()
# Tests take longer to optimise than to run.
target_compile_options(test_headers INTERFACE -O0)
loopscope_precompiled_header(test_pch LIBRARIES test_headers HEADERS <QTest>)

add_library(harness OBJECT harness/harness.cpp harness/program.cpp harness/recording.cpp harness/traces.cpp)
target_link_libraries(harness PRIVATE test_headers)
target_precompile_headers(harness REUSE_FROM test_pch)
target_compile_definitions(harness PRIVATE LOOPSCOPE_EMULATOR="${CMAKE_CROSSCOMPILING_EMULATOR}")

add_library(allocation_counter OBJECT harness/allocation_counter.cpp)
target_include_directories(allocation_counter PUBLIC ${PROJECT_SOURCE_DIR})

# A backend that misbehaves in the way that its file name asks for.
add_library(faulty_backend MODULE harness/faulty_backend.cpp)
target_include_directories(faulty_backend PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(faulty_backend PRIVATE loopscope_engine)

add_library(cuda_on_cpu OBJECT harness/gpu/cuda_on_cpu.cpp)
target_include_directories(cuda_on_cpu PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(cuda_on_cpu PRIVATE engine_headers)

add_library(node_cases OBJECT harness/node_cases.cpp)
target_include_directories(node_cases PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(node_cases PRIVATE engine_headers)

# Each file `x_test.cpp` is the CTest test `x`. Those of the engine and the command line are one
# executable, which links nothing of the window, and those of the window are another.
function(loopscope_test_program target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources INCLUDE REGEX ${LOOPSCOPE_TESTS})
  add_executable(${target} ${sources})
  set_target_properties(${target} PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 6)
  add_dependencies(${target} product faulty_backend)
  foreach(source IN LISTS sources)
    if(source MATCHES "/([a-z_]+)_test\\.cpp$")
      set(name ${CMAKE_MATCH_1})
      add_test(NAME ${name} COMMAND ${target} ${name} -o -,txt -o ${logs}/${name}.txt,txt)
      # Qt Test counts initTestCase and cleanupTestCase as passed, so with two passes no case has run.
      set_tests_properties(${name} PROPERTIES
        ENVIRONMENT LOOPSCOPE_ONNXRUNTIME=${python_for_tests}
        SKIP_REGULAR_EXPRESSION "\nTotals: [0-2] passed, 0 failed, [1-9][0-9]* skipped")
    endif()
  endforeach()
endfunction()

set(logs ${CMAKE_CURRENT_BINARY_DIR}/logs)
set(python_for_tests ${PROJECT_SOURCE_DIR}/build/onnxruntime-for-tests)
loopscope_test_program(loopscope_tests engine/*.cpp cli/*.cpp)
target_link_libraries(loopscope_tests PRIVATE
  test_headers harness allocation_counter cuda_on_cpu node_cases rapidcheck $<LINK_ONLY:loopscope_engine>)
# These write their models with ONNX's parser, whose flags the precompiled header lacks.
set_source_files_properties(engine/frontend/onnx_test.cpp engine/frontend/model_scopes_test.cpp
  engine/ops/deployed_operators_test.cpp engine/ops/operator_values_test.cpp
  engine/profiler/onnx_runtime_test.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS "ONNX_ML=1;ONNX_NAMESPACE=onnx")
target_link_libraries(loopscope_tests PRIVATE $<LINK_ONLY:onnx> $<LINK_ONLY:onnx_proto>
                      $<LINK_ONLY:protobuf::libprotobuf>)
target_precompile_headers(loopscope_tests REUSE_FROM test_pch)

add_executable(allocator_test harness/allocator_test.cpp)
target_link_libraries(allocator_test PRIVATE allocator)
add_test(NAME allocator COMMAND allocator_test)
add_dependencies(loopscope_tests allocator_test)

find_package(CUDAToolkit QUIET)
if(TARGET backend_cuda AND TARGET CUDA::cupti)
  # It has the driver's name, so it is kept out of every folder in which libraries are looked for.
  add_library(driver_double SHARED harness/gpu/cupti_double.cpp harness/gpu/driver_double.cpp)
  set_target_properties(driver_double PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/double)
  target_link_libraries(driver_double PRIVATE cuda_on_cpu loopscope_engine ${CUDA_nvrtc_LIBRARY})

  loopscope_sources(check_sources gpu)
  add_executable(loopscope_gpu_check ${check_sources})
  target_include_directories(loopscope_gpu_check PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(loopscope_gpu_check PRIVATE node_cases loopscope_engine ${CUDA_cupti_LIBRARY})
  add_dependencies(loopscope_gpu_check backend_cuda)

  # It calls the double as the driver's own header declares it, so it is a program of its own.
  add_executable(driver_rules_test harness/gpu/driver_rules_test.cpp)
  set_target_properties(driver_rules_test PROPERTIES AUTOMOC ON)
  target_link_libraries(driver_rules_test PRIVATE test_headers driver_double ${CUDA_nvrtc_LIBRARY})
  add_test(NAME driver_rules COMMAND driver_rules_test)

  foreach(target driver_double driver_rules_test loopscope_gpu_check)
    target_include_directories(${target} SYSTEM PRIVATE
      ${CUDAToolkit_INCLUDE_DIRS} $<TARGET_PROPERTY:CUDA::cupti,INTERFACE_INCLUDE_DIRECTORIES>)
    add_dependencies(loopscope_tests ${target})
  endforeach()
endif()

file(MAKE_DIRECTORY ${logs})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/CTestCustom.cmake @ONLY CONTENT [[
set(skips [=["@CMAKE_COMMAND@" "-DLOGS=@logs@"]=])
set(script [=[-P "@CMAKE_CURRENT_SOURCE_DIR@/skips.cmake"]=])
set(CTEST_CUSTOM_PRE_TEST "${skips} -DCLEAR=ON ${script}")
set(CTEST_CUSTOM_POST_TEST "${skips} ${script}")
]])

get_property(layers GLOBAL PROPERTY LOOPSCOPE_LAYERS)
list(JOIN layers "," layers)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLAYERS=${layers}
                             -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

add_test(NAME translations COMMAND python3 ${PROJECT_SOURCE_DIR}/translations/update.py --check)
# The sanitizers' libraries would have to be linked into the example too.
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install ${PROJECT_BINARY_DIR})
  # Nor can Python load a library that needs them.
  foreach(name package report_page)
    add_test(NAME ${name} COMMAND ${python_for_tests}/bin/python ${CMAKE_CURRENT_SOURCE_DIR}/python/${name}_test.py)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python
                         SKIP_RETURN_CODE 77)
  endforeach()
endif()

# Without libFuzzer they are only compiled, so that they keep up with the engine.
add_custom_target(fuzzers)
foreach(input script trace run model tensor perf recording)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer")
    add_executable(fuzz_${input} fuzz/${input}.cpp)
    target_link_options(fuzz_${input} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${input} OBJECT fuzz/${input}.cpp)
  endif()
  if(input MATCHES "perf|recording|trace")
    target_link_libraries(fuzz_${input} PRIVATE loopscope_traces)
  else()
    target_link_libraries(fuzz_${input} PRIVATE loopscope_engine)
  endif()
  add_dependencies(fuzzers fuzz_${input})
endforeach()
if(TARGET loopscope_binaries)
  add_dependencies(fuzz_perf loopscope_binaries)
endif()

if(NOT LOOPSCOPE_WINDOW)
  return()
endif()
find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent PrintSupport Svg Widgets)
find_package(QCustomPlotQt6 REQUIRED)
find_package(benchmark REQUIRED)

add_library(window_test_headers INTERFACE)
target_include_directories(window_test_headers INTERFACE ${PROJECT_SOURCE_DIR}/gui)
target_link_libraries(window_test_headers INTERFACE test_headers Qt6::Widgets)
loopscope_precompiled_header(window_test_pch LIBRARIES window_test_headers HEADERS <QTest> <QtWidgets>)
loopscope_test_program(loopscope_window_tests gui/*.cpp)
target_link_libraries(loopscope_window_tests PRIVATE
  window_test_headers harness $<LINK_ONLY:loopscope_gui> $<TARGET_OBJECTS:gui_resources>)
target_precompile_headers(loopscope_window_tests REUSE_FROM window_test_pch)

loopscope_sources(bench_sources bench)
add_executable(loopscope_bench ${bench_sources})
target_compile_definitions(loopscope_bench PRIVATE LOOPSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(loopscope_bench PRIVATE loopscope_gui allocation_counter benchmark::benchmark
                      $<TARGET_PROPERTY:allocator,INTERFACE_LINK_LIBRARIES>)
add_dependencies(loopscope_bench product)
