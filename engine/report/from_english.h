#pragma once

#include <string>
#include <string_view>

#include "report/message.h"
#include "support/error.h"

// Errors, blockers, problems, notes and advice are English strings: that is how they are saved,
// sent by the worker and given to programs. They are translated only when a person is shown them,
// so a run reads in its reader's language, whoever saved it.
//
// translations/stored_messages.py collects their format strings as patterns. A message is matched
// against those, and its arguments are put into the translation:
//
//   cannot apply 'split q 4': there is no loop q; the loops are i, j
//   cannot apply '%1': %E2    there is no loop %1; the loops are %2
//
// `%1` is the user's text or a number, and is copied. `%T1` must itself be a message. `%E1` is a
// message, which may follow a file's name and a line, or else foreign text, which is copied. What
// no pattern matches, or what can be read in two ways, stays English.

namespace loopscope::report {

/// `english` is a message of the engine, and never just a name. In English it is shown as it is.
Message FromEnglish(std::string english);

/// Reads like `error.what()`.
Message ErrorText(const Error& error);

/// What `FromEnglish` shows in `language`.
std::string TranslateStored(std::string_view english, const Language& language);

/// A line for each pattern, with a tab before its translation. The build generates this function.
std::string_view StoredCatalogue(std::string_view language_code);

}  // namespace loopscope::report
