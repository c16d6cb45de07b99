#pragma once

#include <QTextLayout>
#include <string_view>

namespace loopscope::gui {

/// The colours of one row of code in `language`, which is one of those of a `Listing`.
/// `open_quote` is that of the triple-quoted string that the row starts in, or null; it is then
/// set to that of the string that the row ends in.
QList<QTextLayout::FormatRange> ColourRow(const QString& text, std::string_view language,
                                          QChar& open_quote);

}  // namespace loopscope::gui
