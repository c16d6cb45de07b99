#pragma once

#include <QGlyphRun>
#include <QPainter>
#include <QRawFont>
#include <array>
#include <string_view>

namespace loopscope::gui {

/// Centres names in slices. Laying out text costs more than all the rest of a frame, so plain ASCII
/// goes straight to glyphs, and all of it is drawn in one call.
class LabelPainter {
 public:
  explicit LabelPainter(const QFont& font);

  const QFont& font() const { return font_; }
  int line_height() const { return metrics_.height(); }
  /// Below this width nothing readable fits.
  int least_width() const { return 2 * ellipsis_.advance; }

  /// It takes any character that is not ASCII to be as wide as an ellipsis.
  bool Fits(std::string_view text, int width) const;
  /// Cuts the text to fit.
  void Add(const QRect& room, std::string_view text);
  /// `as_text` keeps words as words, for a picture that can be searched.
  void Draw(QPainter& painter, const QColor& colour, bool as_text);

 private:
  struct Glyph {
    quint32 index = 0;
    int advance = 0;
  };
  struct Label {
    QRect room;
    std::string text;
  };

  Glyph GlyphOf(QChar character) const;
  /// Returns false if the text is not plain.
  bool AddGlyphs(const Label& label);

  QFont font_;
  QFontMetrics metrics_;
  QRawFont raw_font_;
  Glyph ellipsis_;
  std::array<Glyph, 128> ascii_;
  std::vector<Label> labels_;
  QList<quint32> indices_;
  QList<QPointF> positions_;
};

}  // namespace loopscope::gui
