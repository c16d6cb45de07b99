#pragma once

#include <map>

#include "record/program_record.h"

namespace loopscope::inline record {

/// Puts new frames into a program's tree. Ids follow the order of the tree, so all frames get new
/// ones, and all in the program that refers to a frame is brought up to date.
///
/// `added` are in the order of their own trees, with ids above the program's. Each root among them
/// has a frame of the program as its parent, and becomes its last child. The result gives the new
/// id for each old one, of a frame or of a loop.
std::map<FrameId, FrameId> InsertFrames(ProgramRecord& program, std::vector<FrameRecord> added);

}  // namespace loopscope::inline record
