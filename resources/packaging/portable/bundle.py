"""Completes a staged wheel or archive with the libraries that it needs, and with their licences.

Usage: bundle.py wheel|archive TOOLS STAGE
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).parent
# What the user's system must have: glibc, and for the `cuda` backend the CUDA toolkit.
OF_THE_SYSTEM = re.compile(r"(lib(c|m|mvec|dl|rt|pthread|resolv|util|nvrtc)|ld-linux-x86-64)\.so")
# A build from source may lack these, but the archive must not.
OPTIONAL_PARTS = {"libloopscope_binaries.so"} | {
    f"libbackend_{name}.so" for name in ("llvm", "onednn", "onnxruntime", "ruy")
}
QT_PLUGINS = [
    "iconengines/libqsvgicon.so",
    "imageformats/libqsvg.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "platforms/libqoffscreen.so",
    "platforms/libqxcb.so",
]


def patchelf(*arguments: str | Path) -> str:
    return subprocess.check_output(["patchelf", *arguments], text=True)


def binaries_in(folder: Path) -> list[Path]:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return [path for path in files if path.read_bytes().startswith(b"\x7fELF")]


def needed_libraries(binaries: list[Path], tools: Path) -> dict[str, Path]:
    """By the name under which each is asked for. The binaries themselves are left out."""
    found: dict[str, Path] = {}
    own = {binary.name for binary in binaries}
    pending = list(binaries)
    while pending:
        for name in patchelf("--print-needed", pending.pop()).split():
            if name not in own and name not in found and not OF_THE_SYSTEM.match(name):
                found[name] = (tools / "lib" / name).resolve(strict=True)
                pending.append(found[name])
    return found


def write_notices(libraries: Iterable[Path], tools: Path, folder: Path) -> None:
    """Each package that a library is from, and each that is compiled in, gets a folder."""
    shutil.copytree(tools / "notices", folder)
    lines = [f"{one.name}: from Debian, https://sources.debian.org" for one in folder.iterdir()]
    unowned = {str(library.relative_to(tools)) for library in libraries}
    for record in sorted((tools / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        if unowned.isdisjoint(package["files"]) and package["name"] != "libstdcxx":
            continue
        unowned.difference_update(package["files"])
        info = Path(package["extracted_package_dir"], "info")
        texts = [info / "licenses", *(tools / "share/licenses").glob(package["name"] + "*")]
        for source in filter(Path.is_dir, texts):
            shutil.copytree(source, folder / package["name"], dirs_exist_ok=True)
        lines.append(
            f"{package['name']} {package['version']}: {package['license']}, from conda-forge, "
            f"https://anaconda.org/conda-forge/{package['name']}"
        )
    if unowned:
        sys.exit(f"No package, and so no licence, is known for {sorted(unowned)}")
    heading = "Loopscope comes with these parts by others. Each address leads to the source.\n\n"
    (folder / "README").write_text(heading + "\n".join(sorted(lines)) + "\n")


def complete_wheel(tools: Path, stage: Path) -> None:
    """auditwheel has copied the libraries, and put a hash into the name of each."""
    copies = [re.sub(r"-[0-9a-f]{8}\.so.*", ".so", copy.name) for copy in stage.glob("*.libs/*")]
    libraries = [min((tools / "lib").glob(f"{name}.*")).resolve() for name in copies]
    write_notices(libraries, tools, next(stage.glob("*.dist-info")) / "licenses" / "others")


def complete_archive(tools: Path, stage: Path) -> None:
    private = stage / "lib/loopscope"
    ours = binaries_in(stage)
    if missing := OPTIONAL_PARTS - {binary.name for binary in ours}:
        sys.exit(f"CMake has left out {sorted(missing)}, for want of their libraries")
    plugins = [private / "qt" / plugin for plugin in QT_PLUGINS]
    for name, copy in zip(QT_PLUGINS, plugins, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(tools / "lib/qt6/plugins" / name, copy)
    libraries = needed_libraries(ours + plugins, tools)
    # conda-forge's libraries look for each other in their own folder.
    for name, library in libraries.items():
        shutil.copy(library, private / name)
    for binary in ours + plugins:
        path = f"$ORIGIN/{os.path.relpath(private, binary.parent)}"
        if binary.name == "libbackend_cuda.so":
            path += ":/usr/local/cuda/lib64"
        patchelf("--force-rpath", "--set-rpath", path, binary)
    for name in ("qt.conf", "fonts.conf"):
        shutil.copy(HERE / name, private)
    shutil.copytree("/usr/share/fonts/truetype/dejavu", private / "fonts")
    notices = stage / "share/doc/loopscope/licences"
    write_notices(libraries.values(), tools, notices)
    shutil.copy("/usr/share/doc/fonts-dejavu-core/copyright", notices / "DejaVu")


if __name__ == "__main__":
    complete = {"wheel": complete_wheel, "archive": complete_archive}[sys.argv[1]]
    complete(Path(sys.argv[2]).resolve(), Path(sys.argv[3]))
