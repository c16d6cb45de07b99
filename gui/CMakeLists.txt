find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent LinguistTools PrintSupport Svg Widgets)
find_package(QCustomPlotQt6 REQUIRED)  # Plain "QCustomPlot" is the Qt 5 build.

add_library(gui_headers INTERFACE)
target_include_directories(gui_headers INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gui_headers INTERFACE engine_headers Qt6::Concurrent Qt6::PrintSupport Qt6::Svg Qt6::Widgets)
# A bare string literal does not convert to QString, so text cannot skip tr() by accident.
target_compile_definitions(gui_headers INTERFACE QT_NO_CAST_FROM_ASCII)
loopscope_precompiled_header(gui_pch LIBRARIES gui_headers
  HEADERS <QAction> <QApplication> <QBoxLayout> <QHeaderView> <QLabel> <QPainter> <QTreeWidget> <QtEvents>)

# The application without its entry point, for the program and its tests to link.
add_library(loopscope_gui STATIC)
target_link_libraries(loopscope_gui PUBLIC gui_headers loopscope_cli loopscope_engine QCustomPlotQt6::QCustomPlotQt6)

# A folder may include from the engine and from the folders after USES, so views cannot reach
# each other.
function(gui_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  get_property(engine_folders GLOBAL PROPERTY LOOPSCOPE_ENGINE_FOLDERS)
  loopscope_layer(gui ${folder} ${arg_USES} ${engine_folders})
  loopscope_sources(sources ${folder})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  string(MAKE_C_IDENTIFIER gui_${folder} target)
  add_library(${target} OBJECT ${sources})
  # Each source includes its own moc file, which keeps that in the one translation unit.
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  target_link_libraries(${target} PRIVATE gui_headers)
  target_precompile_headers(${target} REUSE_FROM gui_pch)
  target_link_libraries(loopscope_gui PRIVATE ${target})
endfunction()

gui_folder(theme)
gui_folder(language)
gui_folder(document)
gui_folder(code USES document theme)
gui_folder(charts USES document theme)
gui_folder(commands USES theme)
gui_folder(demo USES commands document)
# Each folder in views/ is found by itself.
file(GLOB views CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} views/*)
foreach(view IN LISTS views)
  gui_folder(${view} USES charts code)
endforeach()
gui_folder(app USES demo language ${views})

add_library(gui_resources OBJECT)
target_link_libraries(gui_resources PRIVATE Qt6::Core)
set_target_properties(gui_resources PROPERTIES UNITY_BUILD OFF)
qt_add_resources(icon_sources ${PROJECT_SOURCE_DIR}/resources/resources.qrc)
target_sources(gui_resources PRIVATE ${icon_sources})
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
qt_add_translation(compiled_translations ${translations} OPTIONS -silent)
qt_add_resources(gui_resources translations PREFIX /translations
                 BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled_translations})

add_executable(loopscope-window app/main.cpp)
target_link_libraries(loopscope-window PRIVATE loopscope_gui gui_resources allocator)
target_compile_definitions(loopscope-window PRIVATE LOOPSCOPE_RETURNS_MEMORY)
set_target_properties(loopscope-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

# The program that the tour records, before and after its edit. Its debug information names the source
# relative to the program, where the installation has it too. It must be optimised in any build.
foreach(name attention attention_tuned)
  set(source ${PROJECT_SOURCE_DIR}/resources/examples/attention.c)
  set(program ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/loopscope-example-${name})
  add_custom_command(OUTPUT ${program} DEPENDS ${source} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND ${CMAKE_C_COMPILER} -O2 -g -Wall -Wextra -Werror -fopenmp-simd -fdebug-prefix-map=${PROJECT_SOURCE_DIR}=.
            $<$<STREQUAL:${name},attention_tuned>:-DTUNED> resources/examples/attention.c -o ${program} -lm)
  list(APPEND example_programs ${program})
endforeach()
add_custom_target(example_programs ALL DEPENDS ${example_programs})

add_dependencies(product loopscope-window example_programs)
