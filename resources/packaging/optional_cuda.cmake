# Read by CPack. Without NVRTC only the CUDA backend is missing, so the package must not depend on
# it, whether it came from Debian or from NVIDIA.
execute_process(COMMAND dpkg-query --show "--showformat=-x\${Package};" libnvrtc* cuda-nvrtc*
                OUTPUT_VARIABLE exclusions ERROR_QUIET)
set(SHLIBDEPS_EXECUTABLE dpkg-shlibdeps ${exclusions})
