find_package(dlpack REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Protobuf REQUIRED)  # ONNX's package needs it first.
find_package(ONNX REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(trace_libraries REQUIRED IMPORTED_TARGET libisal liblz4 libzstd re2 sqlite3)
find_library(CSV_LIBRARY csv REQUIRED)

# What every folder, and every user of the engine, compiles with.
add_library(engine_headers INTERFACE)
target_include_directories(engine_headers INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(engine_headers INTERFACE fmt::fmt dlpack::dlpack nlohmann_json::nlohmann_json)
loopscope_precompiled_header(engine_pch LIBRARIES engine_headers)

# One shared library holds all folders but the plugins, so that each registry exists once.
add_library(loopscope_engine SHARED)
target_link_libraries(loopscope_engine PUBLIC engine_headers)
target_link_libraries(loopscope_engine PRIVATE PkgConfig::trace_libraries ${CSV_LIBRARY} Threads::Threads)
target_link_options(loopscope_engine PRIVATE LINKER:--no-undefined)

function(engine_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  loopscope_layer(engine ${folder} ${arg_USES})
  set_property(GLOBAL APPEND PROPERTY LOOPSCOPE_ENGINE_FOLDERS ${folder})
  loopscope_sources(sources ${folder})
  add_library(engine_${folder} OBJECT ${sources})
  target_link_libraries(engine_${folder} PRIVATE engine_headers ${arg_LIBRARIES})
  # A library may bring compiler flags of its own, which a shared precompiled header lacks.
  if(NOT arg_LIBRARIES)
    target_precompile_headers(engine_${folder} REUSE_FROM engine_pch)
  endif()
  target_link_libraries(loopscope_engine PRIVATE engine_${folder})
endfunction()

engine_folder(support)
engine_folder(object USES support)
engine_folder(runtime USES object LIBRARIES OpenMP::OpenMP_CXX)
engine_folder(ir USES runtime)
engine_folder(builder USES ir)
engine_folder(frontend USES builder LIBRARIES onnx_proto)
engine_folder(passes USES builder)
engine_folder(backend USES passes)
engine_folder(vm USES backend)
engine_folder(trace USES support)
engine_folder(formats USES trace)
engine_folder(analysis USES trace)
engine_folder(record USES formats)
engine_folder(profiler USES vm frontend record)
engine_folder(attribution USES record analysis)
# The probe of peak speed needs its multiplications and additions fused.
set_source_files_properties(profiler/roofs.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=fast
                            SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
target_compile_definitions(engine_profiler PRIVATE LOOPSCOPE_VERSION="${PROJECT_VERSION}")

loopscope_layer(engine plugins vm)
find_package(LLVM 19.1 CONFIG REQUIRED)
loopscope_sources(llvm_sources plugins/llvm)
add_library(backend_llvm MODULE ${llvm_sources})
target_include_directories(backend_llvm SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(backend_llvm PRIVATE loopscope_engine LLVM)
target_link_options(backend_llvm PRIVATE LINKER:--no-undefined)
set_target_properties(backend_llvm PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/backends)
