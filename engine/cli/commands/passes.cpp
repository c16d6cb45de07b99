
#include "report/results/passes.h"
#include "cli/output.h"
#include "cli/subcommands.h"
#include "record/pipeline.h"

namespace loopscope::cli {

int PassesCommand(Options& options) {
  options.Add("all", Tr("Also lists nested builds, and passes that changed nothing."));
  options.Add("diff", Tr("Prints the changes of the first pass with this in its name."), "NAME");
  AddFormatOptions(options);
  const std::string folder = options.Parse("FOLDER", Tr("A folder that TVM's DumpIR wrote."))[0];
  if (options.Has("diff") && options.Has("json")) throw InputError("--diff has no JSON form");
  const std::vector<Listing> dumps = ReadPipeline(folder, {});
  if (dumps.empty())
    throw InputError("this is not a folder with two or more files such as 012_FuseOps.py")
        .InFile(folder);
  Print(options.Has("diff") ? report::PassDiffReport(dumps, options.Text("diff"))
                            : report::PassesReport(dumps, options.Has("all")),
        options);
  return kExitDone;
}

}  // namespace loopscope::cli
