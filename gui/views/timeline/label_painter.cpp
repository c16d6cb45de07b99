#include "views/timeline/label_painter.h"

#include "document/qt_text.h"

namespace loopscope::gui {

LabelPainter::LabelPainter(const QFont& font)
    : font_(font), metrics_(font), raw_font_(QRawFont::fromFont(font)), ellipsis_(GlyphOf(u'…')) {
  for (size_t code = 0; code < ascii_.size(); ++code)
    ascii_[code] = GlyphOf(QChar(static_cast<char16_t>(std::max<size_t>(code, ' '))));
}

LabelPainter::Glyph LabelPainter::GlyphOf(QChar character) const {
  return {raw_font_.glyphIndexesForString(character).value(0),
          metrics_.horizontalAdvance(character)};
}

bool LabelPainter::Fits(std::string_view text, int width) const {
  for (const char byte : text) {
    const auto code = static_cast<uint8_t>(byte);
    if (!IsContinuationByte(byte))
      width -= (code < ascii_.size() ? ascii_[code] : ellipsis_).advance;
    if (width < 0) return false;
  }
  return true;
}

void LabelPainter::Add(const QRect& room, std::string_view text) {
  // No character is narrower than two pixels, and a kernel's name may have thousands.
  labels_.push_back({room, std::string(text.substr(0, static_cast<size_t>(room.width()) / 2))});
}

bool LabelPainter::AddGlyphs(const Label& label) {
  constexpr std::string_view kEllipsis = "…";
  const bool lacks_start = label.text.starts_with(kEllipsis);
  const std::string_view text =
      std::string_view(label.text).substr(lacks_start ? kEllipsis.size() : 0);
  const auto glyph_at = [&](size_t index) { return ascii_[static_cast<uint8_t>(text[index])]; };
  size_t count = 0;
  int width = lacks_start ? ellipsis_.advance : 0;
  for (; count < text.size() && width <= label.room.width(); ++count) {
    if (static_cast<uint8_t>(text[count]) >= ascii_.size()) return false;
    width += glyph_at(count).advance;
  }
  // Where it must be cut, its letters are worth more than the sign that it was shortened.
  const bool is_cut = width > label.room.width();
  if (is_cut && !lacks_start) width += ellipsis_.advance;
  while (width > label.room.width() && count > 0) width -= glyph_at(--count).advance;
  QPoint pen(label.room.left() + (label.room.width() - width) / 2,
             label.room.top() + (label.room.height() - metrics_.height()) / 2 + metrics_.ascent());
  const auto put = [&](Glyph glyph) {
    indices_.push_back(glyph.index);
    positions_.push_back(pen);
    pen.rx() += glyph.advance;
  };
  if (lacks_start && !is_cut) put(ellipsis_);
  for (size_t index = 0; index < count; ++index) put(glyph_at(index));
  if (is_cut) put(ellipsis_);
  return true;
}

void LabelPainter::Draw(QPainter& painter, const QColor& colour, bool as_text) {
  painter.setPen(colour);
  painter.setFont(font_);
  for (const Label& label : labels_) {
    if (!as_text && AddGlyphs(label)) continue;
    painter.drawText(label.room, Qt::AlignCenter | Qt::TextDontClip,
                     metrics_.elidedText(ToQt(Printable(label.text, "\n\r\t")).simplified(),
                                         Qt::ElideRight, label.room.width()));
  }
  if (!indices_.empty()) {
    QGlyphRun run;
    run.setRawFont(raw_font_);
    run.setRawData(indices_.data(), positions_.data(), static_cast<int>(indices_.size()));
    painter.drawGlyphRun({}, run);
  }
  labels_.clear();
  indices_.clear();
  positions_.clear();
}

}  // namespace loopscope::gui
