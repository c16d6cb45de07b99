# What `cmake --install` and CPack deliver. Every part finds the others by relative paths, so the
# prefix is free and may be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(private_dir ${CMAKE_INSTALL_LIBDIR}/loopscope)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Loopscope)

# The program.
file(RELATIVE_PATH bin_to_private /${CMAKE_INSTALL_BINDIR} /${private_dir})
set_target_properties(loopscope PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_private})
install(TARGETS loopscope)
foreach(target loopscope-worker loopscope-window loopscope_binaries loopscope_timer)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN)
    install(TARGETS ${target} DESTINATION ${private_dir})
  endif()
endforeach()
# The engine finds the bundled examples and tours through this link.
file(RELATIVE_PATH private_to_data /${private_dir} /${CMAKE_INSTALL_DATADIR}/loopscope)
file(CREATE_LINK ${private_to_data} ${CMAKE_CURRENT_BINARY_DIR}/resources SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/resources DESTINATION ${private_dir})
foreach(id llvm onednn onnxruntime ruy cuda)
  if(TARGET backend_${id})
    set_target_properties(backend_${id} PROPERTIES INSTALL_RPATH $ORIGIN/..)
    install(TARGETS backend_${id} DESTINATION ${private_dir}/backends)
  endif()
endforeach()
if(LOOPSCOPE_WINDOW)
  # As plain programs, so that packaging does not strip them.
  install(PROGRAMS ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/loopscope-example-attention
                   ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/loopscope-example-attention_tuned DESTINATION ${private_dir})
endif()
if(TARGET backend_cuda)
  # The toolkit is seldom where the system looks for libraries.
  set_target_properties(backend_cuda PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
# Debian 12's cpuinfo has the same name and another layout, and would put ruy on a slower path.
get_property(cpuinfo GLOBAL PROPERTY LOOPSCOPE_CPUINFO)
if(cpuinfo MATCHES "/build/ruy/")
  install(FILES ${cpuinfo} DESTINATION ${private_dir})
  foreach(package libcpuinfo0 libruy-dev)
    install(FILES ${PROJECT_SOURCE_DIR}/build/ruy/usr/share/doc/${package}/copyright
            DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/loopscope RENAME copyright.${package})
  endforeach()
endif()

# What a desktop and a shell look for, and the manual.
install(FILES loopscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES loopscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES loopscope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES loopscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES loopscope.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME loopscope)
install(FILES ../gpu_peaks.json DESTINATION ${CMAKE_INSTALL_DATADIR}/loopscope)
install(DIRECTORY ../demos ../embedding ../examples ../queries ../report ../spark
        DESTINATION ${CMAKE_INSTALL_DATADIR}/loopscope)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/loopscope)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md
              ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/loopscope)

# The engine, as the CMake package `Loopscope`.
set_target_properties(loopscope_engine PROPERTIES EXPORT_NAME engine INSTALL_RPATH $ORIGIN)
set_target_properties(loopscope_traces PROPERTIES EXPORT_NAME traces)
install(TARGETS loopscope_engine loopscope_traces engine_headers EXPORT LoopscopeTargets
        LIBRARY DESTINATION ${private_dir} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/loopscope)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/loopscope
        FILES_MATCHING PATTERN *.h PATTERN plugins EXCLUDE PATTERN cli EXCLUDE PATTERN python EXCLUDE)
install(EXPORT LoopscopeTargets NAMESPACE Loopscope:: DESTINATION ${package_dir})
write_basic_package_version_file(LoopscopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES LoopscopeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/LoopscopeConfigVersion.cmake
        DESTINATION ${package_dir})

# The Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME loopscope)
set(CPACK_PACKAGE_CONTACT "Loopscope's maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Opens traces, TVMScript and ONNX models, and shows where the time goes, on\nwhich loop, and what changed between two runs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# What is loaded or started by name, which no linker knows of.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, libqt6svg6, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, qt6-translations-l10n")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk, libdlpack-dev, libfmt-dev, libsimde-dev, nlohmann-json3-dev")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/optional_cuda.cmake)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
