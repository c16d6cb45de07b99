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
target_link_libraries(loopscope_gui PUBLIC gui_headers loopscope_engine QCustomPlotQt6::QCustomPlotQt6)

# A folder may include from the engine and from the folders after USES, so views cannot reach
# each other.
function(gui_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  get_property(engine_folders GLOBAL PROPERTY LOOPSCOPE_ENGINE_FOLDERS)
  loopscope_layer(gui ${folder} ${arg_USES} ${engine_folders})
  loopscope_sources(sources ${folder})
  list(FILTER sources EXCLUDE REGEX "/(main|operator_new)\\.cpp$")
  add_library(gui_${folder} OBJECT ${sources})
  # Each source includes its own moc file, which keeps that in the one translation unit.
  set_target_properties(gui_${folder} PROPERTIES AUTOMOC ON)
  target_link_libraries(gui_${folder} PRIVATE gui_headers)
  target_precompile_headers(gui_${folder} REUSE_FROM gui_pch)
  target_link_libraries(loopscope_gui PRIVATE gui_${folder})
endfunction()

gui_folder(theme)
gui_folder(language)
gui_folder(document)
gui_folder(reports USES document)
gui_folder(cli USES language reports)
gui_folder(code USES document theme)
gui_folder(explorer USES code)
gui_folder(listings USES code)
gui_folder(replay USES code)
gui_folder(loops USES document theme)
gui_folder(graph USES document theme)
gui_folder(nodes USES document theme)
gui_folder(roofline USES document theme)
gui_folder(tensors USES document theme)
gui_folder(inspector USES document theme)
gui_folder(timeline USES document theme)
gui_folder(charts USES reports theme)
gui_folder(overview USES charts)
gui_folder(summary USES charts)
gui_folder(gpu USES charts)
gui_folder(flame USES charts)
gui_folder(memory_use USES charts)
gui_folder(ranks USES charts)
gui_folder(compare USES charts)
gui_folder(problems USES document theme)
gui_folder(marks USES document theme)
gui_folder(commands USES theme)
gui_folder(demo USES commands document)
gui_folder(app USES cli commands compare demo explorer flame gpu graph inspector listings loops
           marks memory_use nodes overview problems ranks replay roofline summary tensors timeline)

add_library(gui_resources OBJECT)
target_link_libraries(gui_resources PRIVATE Qt6::Core)
set_target_properties(gui_resources PROPERTIES UNITY_BUILD OFF)
qt_add_resources(example_sources ${PROJECT_SOURCE_DIR}/resources/resources.qrc)
target_sources(gui_resources PRIVATE ${example_sources})
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
qt_add_translation(compiled_translations ${translations} OPTIONS -silent)
qt_add_resources(gui_resources translations PREFIX /translations
                 BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled_translations})

add_executable(loopscope app/main.cpp)
target_link_libraries(loopscope PRIVATE loopscope_gui gui_resources allocator)
add_dependencies(loopscope backends)
# A large program is millions of small objects, and opens a quarter sooner with this allocator.
# The sanitizers bring their own.
add_library(allocator INTERFACE)
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
  target_link_libraries(allocator INTERFACE ${MIMALLOC_LIBRARY})
  target_sources(loopscope PRIVATE app/operator_new.cpp)
endif()
